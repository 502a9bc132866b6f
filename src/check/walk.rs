//! The files below some paths.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::file::ReadError;

/// Goes through files and folders in name order, and lists a folder only on reaching it.
///
/// Each item is a path, with an error if it should not be opened. Links are followed, but no folder is
/// entered twice, so a loop of links ends.
pub struct Walk {
    named: std::vec::IntoIter<PathBuf>,
    /// What is left of the folders that have been entered. The next entry is the last.
    waiting: Vec<PathBuf>,
    /// The real paths of those folders.
    entered: HashSet<PathBuf>,
}

impl Walk {
    /// A walk over these paths, in the order given.
    pub fn new(paths: Vec<PathBuf>) -> Self {
        Self { named: paths.into_iter(), waiting: Vec::new(), entered: HashSet::new() }
    }

    /// Puts a folder's entries next in line, unless it has been entered before.
    fn enter(&mut self, folder: &Path) -> io::Result<()> {
        let is_new = self.entered.insert(fs::canonicalize(folder)?);
        if !is_new {
            return Ok(());
        }
        let mut entries = Vec::new();
        for entry in fs::read_dir(folder)? {
            entries.push(entry?.path());
        }
        entries.sort();
        self.waiting.extend(entries.into_iter().rev());
        Ok(())
    }
}

impl Iterator for Walk {
    type Item = (PathBuf, Result<(), ReadError>);

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            let is_named = self.waiting.is_empty();
            let path = if is_named { self.named.next()? } else { self.waiting.pop()? };
            let kind = match fs::metadata(&path) {
                Ok(metadata) => metadata.file_type(),
                Err(error) => return Some((path, Err(error.into()))),
            };
            if kind.is_dir() {
                if let Err(error) = self.enter(&path) {
                    return Some((path, Err(error.into())));
                }
                if is_named && self.waiting.is_empty() {
                    return Some((path, Err(refusal("the folder is empty, or has been marked already"))));
                }
            } else if kind.is_file() || is_named {
                return Some((path, Ok(())));
            } else {
                // Opening a pipe or a device could wait for ever.
                return Some((
                    path,
                    Err(refusal("it is a pipe, a socket or a device, so it was not opened")),
                ));
            }
        }
    }
}

fn refusal(cause: &str) -> ReadError {
    io::Error::other(cause).into()
}
