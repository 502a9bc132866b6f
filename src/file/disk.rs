//! Reading within a limit, and writing all or nothing.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use super::ReadError;

/// Room for the largest tour as RON, with a million holes, even after conversion to UTF-16.
const MAX_BYTES: u64 = 256 << 20;

/// The contents of a file. One past the limit is refused before any of it is read.
pub fn read_file(path: &Path) -> Result<Vec<u8>, ReadError> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    read_within_limit(file, length)
}

/// Everything that a stream holds, within the same limit as a file.
pub fn read_all(stream: impl Read) -> Result<Vec<u8>, ReadError> {
    read_within_limit(stream, 0)
}

fn read_within_limit(stream: impl Read, expected: u64) -> Result<Vec<u8>, ReadError> {
    if expected > MAX_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(expected as usize);
    // One byte more than the limit shows that the stream goes past it.
    let length = stream.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if length as u64 > MAX_BYTES {
        return Err(too_large());
    }
    Ok(bytes)
}

fn too_large() -> ReadError {
    ReadError::unreadable(format!("it is larger than the limit of {} MiB", MAX_BYTES >> 20))
}

/// Writes a new file beside `path`, and puts it in place only once it is whole.
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let old = fs::metadata(path).ok();
    if let Some(old) = &old {
        // A device or a pipe must be written to, not replaced. For a folder, this fails.
        if !old.is_file() {
            return write_buffered(&File::create(path)?, write);
        }
        if old.permissions().readonly() {
            return Err(io::Error::other("the file is read-only"));
        }
    }

    // Saving through a link changes the file that it points to.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let new = temporary_file_beside(&path)?;
    if let Some(old) = old {
        new.as_file().set_permissions(old.permissions())?;
    }
    write_buffered(new.as_file(), write)?;
    new.as_file().sync_all()?;
    new.persist(&path)?;
    Ok(())
}

fn temporary_file_beside(path: &Path) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(path);
    if !folder.is_dir() {
        return Err(io::Error::other(format!("there is no folder {}", folder.display())));
    }
    // `File::create_new` gives the usual permissions. By default, only its owner could read the file.
    tempfile::Builder::new().prefix(".knights-tour").make_in(folder, |path| File::create_new(path))
}

fn write_buffered(file: &File, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, file);
    write(&mut out)?;
    out.flush()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::file::cause;

    #[test]
    fn a_write_that_fails_half_way_leaves_only_the_old_file() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("tour.ron");
        fs::write(&path, "old")?;
        let result = write_atomically(&path, |out| {
            out.write_all(&[b'x'; 200_000])?;
            Err(io::Error::other("the disk is full"))
        });
        assert_eq!(result.map_err(|error| cause(&error)), Err("the disk is full".to_owned()));
        assert_eq!(fs::read_to_string(&path)?, "old");
        assert_eq!(fs::read_dir(folder.path())?.count(), 1);
        Ok(())
    }
}
