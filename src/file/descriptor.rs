//! Paths such as `/dev/fd/1`, which name a file that the shell has already opened for this program.

use std::fs::{self, File};
use std::io;
use std::path::Path;

/// The folders in which a process finds its own file descriptors.
const FOLDERS: [&str; 3] = ["/dev/fd", "/proc/self/fd", "/proc/thread-self/fd"];

/// Whether an absolute path names one of this process's descriptors.
pub fn is_named_by(path: &Path) -> bool {
    let Some(parent) = path.parent() else { return false };
    let Ok(parent) = fs::canonicalize(parent) else { return false };
    cfg!(unix) && FOLDERS.iter().flat_map(fs::canonicalize).any(|folder| folder == parent)
}

/// Opens a descriptor so that writing keeps what its file already holds.
pub fn open(path: &Path) -> io::Result<File> {
    // A duplicate shares its position in the file with whatever writes there next.
    #[cfg(unix)]
    {
        use std::os::fd::AsFd;

        if path.ends_with("1") {
            return Ok(io::stdout().as_fd().try_clone_to_owned()?.into());
        }
        if path.ends_with("2") {
            return Ok(io::stderr().as_fd().try_clone_to_owned()?.into());
        }
    }
    File::options().append(true).open(path)
}
