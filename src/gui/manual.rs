//! Showing the manual in the user's browser. The build script makes it from `docs`.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::file::{cause, write_atomically};
use crate::job::{Halt, Task, Waker};
use crate::state::Notice;

const HTML: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/manual.html"));

/// Where the Debian package puts it. Ubuntu's browsers may read this folder, but no hidden one.
const INSTALLED: &str = "/usr/share/doc/knights-tour/manual.html";

/// Opens the manual on another thread.
pub struct Manual {
    /// Where a copy can be written for the browser.
    pub folder: Option<PathBuf>,
    waker: Waker,
    opening: Task<()>,
}

impl Manual {
    pub fn new(waker: Waker) -> Self {
        Self { folder: None, waker, opening: Task::default() }
    }

    pub fn open(&mut self) {
        let folder = self.folder.clone();
        self.opening = Task::spawn(&self.waker, |_| show(folder).map_err(Halt::Failed));
    }

    /// Says so, once, if it could not be opened.
    pub fn poll(&mut self) -> Option<Notice> {
        if !self.opening.poll() {
            return None;
        }
        self.opening.failure().map(Notice::error)
    }
}

fn show(folder: Option<PathBuf>) -> Result<(), String> {
    let folder = folder.ok_or("There is no folder to put the manual in.")?;
    let path = file_to_show(&folder)
        .map_err(|error| format!("Cannot put the manual in {}: {}.", folder.display(), cause(&error)))?;
    open::that_detached(&path)
        .map_err(|_| format!("No browser could be started. The manual is the file {}", path.display()))
}

fn file_to_show(folder: &Path) -> io::Result<PathBuf> {
    if fs::read(INSTALLED).is_ok_and(|installed| installed == HTML) {
        return Ok(INSTALLED.into());
    }
    let path = folder.join("manual.html");
    fs::create_dir_all(folder)?;
    write_atomically(&path, |out| out.write_all(HTML))?;
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The values of an attribute, wherever it occurs.
    fn values_of(attribute: &str) -> Vec<&'static str> {
        let html = str::from_utf8(HTML).unwrap();
        let start = format!(" {attribute}=\"");
        html.split(&start).skip(1).map(|rest| rest.split('"').next().unwrap()).collect()
    }

    #[test]
    fn every_page_is_there_once() {
        let ids = values_of("id");
        for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/docs")).unwrap() {
            let name = entry.unwrap().file_name().into_string().unwrap();
            if let Some(page) = name.strip_suffix(".md") {
                assert_eq!(ids.iter().filter(|&&id| id == page).count(), 1, "{name}");
            }
        }
    }

    #[test]
    fn every_link_leads_somewhere_and_no_picture_needs_a_network() {
        let (ids, links, pictures) = (values_of("id"), values_of("href"), values_of("src"));
        assert!(links.contains(&"#counting/estimates") && !pictures.is_empty());
        for link in links {
            assert!(link.starts_with("https://") || ids.contains(&&link[1..]), "{link} leads nowhere");
        }
        for picture in pictures {
            assert!(picture.starts_with("data:image/"), "{picture}");
        }
    }
}
