//! Copying other people's files out of a zip or a folder, within limits. Links and junk are left behind.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::{Component, Path, PathBuf};

use zip::ZipArchive;

use crate::program::{MOST_FILES, files_below, is_junk};
use crate::stop::{Stopped, Watch};
use crate::words::{grouped, quoted};

/// How much may be copied, and how much has been.
pub struct Quota {
    most_files: usize,
    most_bytes: u64,
    files: usize,
    pub bytes: u64,
}

impl Quota {
    pub fn for_a_class() -> Self {
        Self { most_files: MOST_FILES, most_bytes: 512 << 20, files: 0, bytes: 0 }
    }

    pub fn for_a_student() -> Self {
        Self { most_files: 2000, most_bytes: 32 << 20, files: 0, bytes: 0 }
    }

    pub fn take(&mut self, files: usize, bytes: u64) -> io::Result<()> {
        self.files = self.files.saturating_add(files);
        self.bytes = self.bytes.saturating_add(bytes);
        let limit = if self.files > self.most_files {
            format!("{} files", grouped(self.most_files))
        } else if self.bytes > self.most_bytes {
            format!("{} MiB", self.most_bytes >> 20)
        } else {
            return Ok(());
        };
        Err(io::Error::other(format!("it holds more than the limit of {limit}")))
    }
}

pub fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

pub fn open_zip(path: &Path) -> io::Result<ZipArchive<BufReader<File>>> {
    let archive = ZipArchive::new(BufReader::new(File::open(path)?));
    archive.map_err(|_| io::Error::other("it is not a zip, or it is damaged"))
}

/// Unpacks a zip. If it is over the quota, or names a place outside the folder, nothing is written.
pub fn unpack(zip: &Path, folder: &Path, quota: &mut Quota, watch: &mut dyn Watch) -> io::Result<()> {
    let mut archive = open_zip(zip)?;
    // Junk is free of the quota, but it too takes time to go through.
    Quota::for_a_class().take(archive.len(), 0)?;
    let mut wanted = Vec::new();
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index)?;
        // Many archivers write UTF-8 without saying so.
        let name = str::from_utf8(entry.name_raw()).unwrap_or(entry.name());
        let Some(path) = enclosed(name) else {
            return Err(io::Error::other(format!("it names {}, which is outside its folder", quoted(name))));
        };
        if entry.is_symlink() || path.iter().any(|part| is_junk(part.as_ref())) {
            continue;
        }
        quota.take(1, entry.size())?;
        wanted.push((index, folder.join(path), entry.is_dir(), quoted(name)));
    }

    for (index, path, is_folder, name) in wanted {
        watch.check().map_err(stopped)?;
        let mut write = || {
            if is_folder {
                return fs::create_dir_all(&path);
            }
            let mut entry = archive.by_index(index)?;
            let stated = entry.size();
            write_file(&mut entry, stated, &path)
        };
        write().map_err(|error| io::Error::other(format!("{name} in it cannot be unpacked: {error}")))?;
    }
    Ok(())
}

/// The name of a zip's entry as a path, unless it could lead out of a folder.
fn enclosed(name: &str) -> Option<PathBuf> {
    // Some archivers on Windows part folders with a backslash.
    let name = name.replace('\\', "/");
    let mut path = PathBuf::new();
    for component in Path::new(&name).components() {
        match component {
            // On Windows, a part such as `C:` would replace all that stands before it.
            Component::Normal(part) => path.push(part.to_str()?.replace(':', "_")),
            Component::CurDir => {}
            Component::ParentDir | Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    Some(path)
}

/// Copies a file, or a folder with all that is in it.
pub fn copy(from: &Path, to: &Path, quota: &mut Quota, watch: &mut dyn Watch) -> io::Result<()> {
    watch.check().map_err(stopped)?;
    // A link could name any file of the teacher's, or another student's program.
    let metadata = fs::symlink_metadata(from)?;
    if metadata.is_dir() {
        for file in files_below(from)? {
            copy(&from.join(&file), &to.join(&file), quota, watch)?;
        }
    } else if metadata.is_file() {
        quota.take(1, metadata.len())?;
        write_file(&mut File::open(from)?, metadata.len(), to)?;
    }
    Ok(())
}

fn write_file(contents: &mut impl Read, stated_length: u64, path: &Path) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let length = io::copy(&mut contents.take(stated_length + 1), &mut File::create(path)?)?;
    if length > stated_length {
        return Err(io::Error::other("it is longer than it says"));
    }
    Ok(())
}

fn stopped(_: Stopped) -> io::Error {
    io::Error::other("it was stopped")
}
