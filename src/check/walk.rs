//! The files below some paths.

use std::collections::HashSet;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::file::{ReadError, is_system_file};

/// Goes through files and folders in name order, and lists a folder only on reaching it.
///
/// Each item is a path, with an error if it should not be opened. Links are followed, and nothing is
/// visited twice by any of its paths, so a loop of links ends. System files are left out, and so is
/// whatever is hidden inside a folder.
#[derive(Default)]
pub struct Walk {
    /// The paths that are still to be visited. The next is the last.
    waiting: Vec<(PathBuf, Source)>,
    /// The real path of everything that has been visited.
    visited: HashSet<PathBuf>,
}

/// Whether a path was named by the caller, or found in a folder.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Source {
    Named,
    InFolder,
}

impl Walk {
    /// The files at and below `path` that this walk has not yet given.
    pub fn below(&mut self, path: &Path) -> &mut Self {
        self.waiting.push((path.to_owned(), Source::Named));
        self
    }

    /// Notes that a path is not to be visited again, and returns whether it is new.
    pub fn pass_over(&mut self, path: &Path) -> bool {
        // A pipe or a missing file has no real path.
        let real_path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        self.visited.insert(real_path)
    }

    /// Adds a folder's entries, to be visited next.
    fn enter(&mut self, folder: &Path, source: Source) -> io::Result<()> {
        let mut entries = Vec::new();
        for entry in fs::read_dir(folder)? {
            let path = entry?.path();
            if !is_hidden(&path) && !is_system_file(&path) {
                entries.push(path);
            }
        }
        if entries.is_empty() && source == Source::Named {
            return Err(io::Error::other("the folder is empty, or holds only hidden and system files"));
        }
        entries.sort();
        self.waiting.extend(entries.into_iter().rev().map(|path| (path, Source::InFolder)));
        Ok(())
    }

    /// Enters a folder, or else returns `true` for a file to open.
    fn visit(&mut self, path: &Path, source: Source) -> io::Result<bool> {
        let kind = fs::metadata(path)?.file_type();
        if kind.is_dir() {
            self.enter(path, source)?;
            return Ok(false);
        }
        if !kind.is_file() && source == Source::InFolder {
            // Opening a pipe or a device could wait for ever.
            return Err(io::Error::other("it is a pipe, a socket or a device, so it was not opened"));
        }
        Ok(true)
    }
}

impl Iterator for Walk {
    type Item = (PathBuf, Result<(), ReadError>);

    fn next(&mut self) -> Option<Self::Item> {
        while let Some((path, source)) = self.waiting.pop() {
            // A shell's `*` names system files too, and so does Select All.
            if is_system_file(&path) || !self.pass_over(&path) {
                continue;
            }
            match self.visit(&path, source) {
                Ok(false) => {}
                Ok(true) => return Some((path, Ok(()))),
                Err(error) => return Some((path, Err(error.into()))),
            }
        }
        None
    }
}

fn is_hidden(path: &Path) -> bool {
    path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."))
}
