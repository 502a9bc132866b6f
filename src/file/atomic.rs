//! Writing all or nothing.

use std::fs::{self, File, Permissions};
use std::io::{self, BufWriter, ErrorKind, Seek, Write};
use std::path::{Path, PathBuf};

use tempfile::TempPath;

use super::descriptor;

/// As many links in a row as Linux follows.
const MOST_LINKS: usize = 40;
const TEMPORARY_PREFIX: &str = ".knights-tour";

/// Writes a new file, and puts it at `path` only once it is whole.
///
/// Until then the new file has no name, so the system removes it if the program is killed.
/// A device, a pipe or an open descriptor such as `/dev/stdout` is written to, not replaced.
pub fn write_atomically(path: &Path, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let path = follow_links(path)?;
    if descriptor::is_named_by(&path) {
        return write_buffered(&descriptor::open(&path)?, write);
    }

    let mut old_permissions = None;
    if let Ok(old) = fs::metadata(&path) {
        if !old.is_file() {
            // For a folder, this fails.
            return write_buffered(&File::create(&path)?, write);
        }
        if old.permissions().readonly() {
            return Err(io::Error::other("the file is read-only"));
        }
        old_permissions = Some(old.permissions());
    }

    let folder = path.parent().unwrap_or(&path);
    if !folder.is_dir() {
        return Err(io::Error::other(format!("there is no folder {}", folder.display())));
    }
    let unnamed = tempfile::tempfile_in(folder)?;
    write_buffered(&unnamed, write)?;
    let named = match link_into(folder, &unnamed, old_permissions.clone()) {
        Ok(named) => named,
        Err(error) if error.kind() == ErrorKind::Unsupported => copy_into(folder, &unnamed, old_permissions)?,
        Err(error) => return Err(error),
    };
    named.persist(&path)?;
    sync_folder(folder)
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
        if !path.is_symlink() || descriptor::is_named_by(&path) {
            return Ok(path);
        }
        let target = fs::read_link(&path)?;
        // A relative target starts from the link's folder. An absolute one replaces the whole path.
        path.pop();
        path.push(target);
    }
    Err(io::Error::other("its links form a loop"))
}

fn write_buffered(file: &File, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, file);
    write(&mut out)?;
    out.flush()
}

/// Gives an unnamed file a temporary name. Only Linux can, and not on every file system.
#[cfg(target_os = "linux")]
fn link_into(folder: &Path, unnamed: &File, permissions: Option<Permissions>) -> io::Result<TempPath> {
    use std::os::fd::AsRawFd;

    use rustix::fs::{AtFlags, CWD, linkat};

    if let Some(permissions) = permissions {
        unnamed.set_permissions(permissions)?;
    }
    // The slow sync comes first, so that the temporary name exists only for a moment.
    unnamed.sync_all()?;
    let source = format!("/proc/self/fd/{}", unnamed.as_raw_fd());
    let link = |name: &Path| Ok(linkat(CWD, &source, CWD, name, AtFlags::SYMLINK_FOLLOW)?);
    let Ok(named) = tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, link) else {
        return Err(ErrorKind::Unsupported.into());
    };
    // Btrfs does not sync a file that has no name.
    unnamed.sync_all()?;
    Ok(named.into_temp_path())
}

#[cfg(not(target_os = "linux"))]
fn link_into(_: &Path, _: &File, _: Option<Permissions>) -> io::Result<TempPath> {
    Err(ErrorKind::Unsupported.into())
}

/// Copies an unnamed file to a temporary name.
fn copy_into(folder: &Path, mut unnamed: &File, permissions: Option<Permissions>) -> io::Result<TempPath> {
    // `File::create_new` gives the usual permissions. By default, only its owner could read the file.
    let create = |name: &Path| File::create_new(name);
    let mut named = tempfile::Builder::new().prefix(TEMPORARY_PREFIX).make_in(folder, create)?;
    if let Some(permissions) = permissions {
        named.as_file().set_permissions(permissions)?;
    }
    unnamed.rewind()?;
    io::copy(&mut unnamed, named.as_file_mut())?;
    named.as_file().sync_all()?;
    Ok(named.into_temp_path())
}

/// Makes a rename survive a power cut, where the system allows it.
fn sync_folder(folder: &Path) -> io::Result<()> {
    // Windows does not open a folder this way, and a folder for handing work in may be write-only.
    let Ok(folder) = File::open(folder) else { return Ok(()) };
    match folder.sync_all() {
        Err(error) if matches!(error.kind(), ErrorKind::InvalidInput | ErrorKind::Unsupported) => Ok(()),
        result => result,
    }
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

    #[test]
    fn a_file_has_no_name_while_it_is_written() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        write_atomically(&folder.path().join("tour.ron"), |out| {
            out.write_all(&[b'x'; 200_000])?;
            // Windows lists the file until it is closed.
            assert!(cfg!(windows) || fs::read_dir(folder.path())?.count() == 0);
            Ok(())
        })
    }

    #[test]
    fn a_file_that_cannot_be_linked_is_copied_whole() -> io::Result<()> {
        let folder = tempfile::tempdir()?;
        let mut unnamed = tempfile::tempfile_in(folder.path())?;
        unnamed.write_all(b"tour")?;
        let named = copy_into(folder.path(), &unnamed, None)?;
        assert_eq!(fs::read_to_string(&named)?, "tour");
        Ok(())
    }
}
