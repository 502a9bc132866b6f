//! Reading within a limit, and writing all or nothing.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use super::ReadError;

/// Room for the largest tour as RON, with a million holes, even after conversion to UTF-16.
pub const MAX_BYTES: usize = 256 << 20;
/// The limit for anything but RON, which takes far less memory to read.
pub const MAX_FREE_TEXT: usize = 64 << 20;
/// The limit for a lesson, a record or a grid of clues.
pub const MAX_SMALL_FILE: usize = 1 << 20;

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
    if expected > MAX_BYTES as u64 {
        return Err(too_large(MAX_BYTES, "any file"));
    }
    let mut bytes = Vec::with_capacity(expected as usize);
    // One byte more than the limit shows that the stream goes past it.
    let length = stream.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if length > MAX_BYTES {
        return Err(too_large(MAX_BYTES, "any file"));
    }
    Ok(bytes)
}

/// The error for a text of some kind that is over its limit.
pub fn too_large(limit: usize, kind: &str) -> ReadError {
    ReadError::unreadable(format!("it is larger than the limit of {} MiB for {kind}", limit >> 20))
}

/// Whether `write` gives at most `limit` bytes. They are not kept, and it is cut short at the limit.
pub fn is_within(limit: usize, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<bool> {
    let mut counter = ByteCounter { count: 0, limit };
    let result = write(&mut counter);
    if counter.count > limit {
        return Ok(false);
    }
    result.map(|()| true)
}

struct ByteCounter {
    count: usize,
    limit: usize,
}

impl Write for ByteCounter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.count += bytes.len();
        if self.count > self.limit { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes.len()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// What operating systems and archivers leave among people's files.
const SYSTEM_NAMES: [&str; 9] = [
    ".DS_Store",
    "__MACOSX",
    "Icon\r",
    "desktop.ini",
    "Thumbs.db",
    "$RECYCLE.BIN",
    "System Volume Information",
    "@eaDir",
    "lost+found",
];

/// Whether a system or an archiver made the file, and not a person.
pub fn is_system_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_about_another_file =
        name.starts_with("._") || name.starts_with("~$") || name.ends_with("Zone.Identifier");
    is_about_another_file || SYSTEM_NAMES.iter().any(|known| name.eq_ignore_ascii_case(known))
}

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// Writes a hidden file beside `path`, and renames it to `path` once it is whole.
///
/// A device, a pipe or an open descriptor such as `/dev/fd/7` is added to, not replaced.
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let path = follow_links(path)?;
    let old = fs::metadata(&path).ok();
    if is_descriptor(&path) || old.as_ref().is_some_and(|old| !old.is_file()) {
        // For a folder, this fails.
        return write_buffered(&File::options().append(true).open(&path)?, write);
    }
    if old.as_ref().is_some_and(|old| old.permissions().readonly()) {
        return Err(io::Error::other("the file is read-only"));
    }
    let folder = path.parent().unwrap_or(&path);
    if !folder.is_dir() {
        return Err(io::Error::other(format!("there is no folder {}", folder.display())));
    }

    // With tempfile's own way of creating it, only its owner could read the file.
    let new =
        tempfile::Builder::new().prefix(".knights-tour").make_in(folder, |name| File::create_new(name))?;
    if let Some(old) = old {
        // A network share may have no permissions to set.
        let _ = new.as_file().set_permissions(old.permissions());
    }
    write_buffered(new.as_file(), write)?;
    sync(new.as_file())?;

    // Unlike tempfile's `persist`, `fs::rename` takes Windows paths of 260 characters and more.
    let mut new = new.into_temp_path();
    fs::rename(&new, &path)?;
    new.disable_cleanup(true);
    // This makes the rename survive a power cut. Windows opens no folder, and a drop box cannot be read.
    let _ = File::open(folder).and_then(|folder| sync(&folder));
    Ok(())
}

/// Waits until the file is stored. On macOS, `sync_all` is `F_FULLFSYNC`, which network shares refuse.
#[cfg(unix)]
fn sync(file: &File) -> io::Result<()> {
    use rustix::io::Errno;

    match rustix::fs::fsync(file) {
        // These say that the file system has no such thing, not that the write failed.
        Err(error) if [Errno::INVAL, Errno::NOTSUP, Errno::OPNOTSUPP].contains(&error) => Ok(()),
        result => Ok(result?),
    }
}

/// Waits until the file is stored.
#[cfg(not(unix))]
fn sync(file: &File) -> io::Result<()> {
    file.sync_all()
}

/// Makes a write past `ulimit -f` fail with an error. By default, the system kills the program.
pub fn survive_size_limit() {
    // Any handler will do, so the flag is never read.
    #[cfg(unix)]
    let _ = signal_hook::flag::register(signal_hook::consts::SIGXFSZ, std::sync::Arc::default());
}

/// The absolute path at the end of any links, whether or not there is a file yet.
fn follow_links(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..=MOST_LINKS {
        if !path.is_symlink() || is_descriptor(&path) {
            return Ok(path);
        }
        let target = fs::read_link(&path)?;
        // A relative target starts from the link's folder. An absolute one replaces the whole path.
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its links form a loop"))
}

/// Whether the path names a file that the shell has already opened for this program.
fn is_descriptor(path: &Path) -> bool {
    path.starts_with("/dev/fd") || path.starts_with("/proc/self/fd")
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
    fn a_write_is_within_a_limit_up_to_the_last_byte() -> io::Result<()> {
        let write = |out: &mut dyn Write| write!(out, "{:>10}", 1);
        assert_eq!([is_within(10, write)?, is_within(9, write)?], [true, false]);
        assert!(is_within(10, |_| Err(io::Error::other("it was stopped"))).is_err());
        Ok(())
    }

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

    #[test]
    fn a_file_deep_in_folders_is_written_and_replaced() -> io::Result<()> {
        let root = tempfile::tempdir()?;
        let folder = root.path().join("a".repeat(150)).join("b".repeat(150));
        fs::create_dir_all(&folder)?;
        for contents in ["old", "new"] {
            write_atomically(&folder.join("tour.ron"), |out| out.write_all(contents.as_bytes()))?;
            assert_eq!(fs::read_to_string(folder.join("tour.ron"))?, contents);
            assert_eq!(fs::read_dir(&folder)?.count(), 1);
        }
        Ok(())
    }
}
