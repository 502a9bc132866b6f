//! The finished parts of one count, as lines in a journal's files. `docs/long-counts.md` has the format.

use std::collections::BTreeMap;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use num_bigint::BigUint;

use super::degrees::Degrees;
use super::plan::Plan;
use crate::count::CountError;

/// No count's records come near this size.
const MOST_BYTES: u64 = 64_000_000;

pub struct Records<'p> {
    plan: &'p Plan,
    description: String,
    counts: BTreeMap<Degrees, BigUint>,
    pub ignored_lines: usize,
}

/// A file that records are appended to.
pub struct RecordFile {
    file: File,
    path: PathBuf,
}

impl<'p> Records<'p> {
    /// What all the files of a folder say of a count.
    pub fn read(folder: &Path, plan: &'p Plan) -> Result<Self, CountError> {
        let mut records =
            Self { plan, description: plan.to_string(), counts: BTreeMap::new(), ignored_lines: 0 };
        let parts: BTreeMap<String, Degrees> =
            plan.parts().into_iter().map(|part| (plan.name_of_part(part), part)).collect();
        for path in records.files(folder).map_err(|error| failure(folder, error))? {
            let text = read_text(&path).map_err(|error| failure(&path, error))?;
            for line in text.lines().map(str::trim) {
                if line.is_empty() || line.starts_with('#') {
                    continue;
                }
                let Some((part, count)) = records.parse(line, &parts) else {
                    records.ignored_lines += 1;
                    continue;
                };
                if *records.counts.entry(part).or_insert(count.clone()) != count {
                    let name = plan.name_of_part(part);
                    let why =
                        format!("part {name} has two different counts; remove its lines to count it again");
                    return Err(failure(&path, io::Error::other(why)));
                }
            }
        }
        Ok(records)
    }

    pub fn len(&self) -> usize {
        self.counts.len()
    }

    pub fn has(&self, part: Degrees) -> bool {
        self.counts.contains_key(&part)
    }

    pub fn sum(&self) -> BigUint {
        self.counts.values().sum()
    }

    /// Opens a file for more records. The suffix tells it from other writers' files.
    pub fn open(&self, folder: &Path, suffix: &str) -> Result<RecordFile, CountError> {
        let path = folder.join(format!("{}{suffix}.tsv", self.stem()));
        let open = || {
            fs::create_dir_all(folder)?;
            let mut file = OpenOptions::new().append(true).create(true).open(&path)?;
            if file.metadata()?.len() == 0 {
                file.write_all(format!("# {}\n", self.description).as_bytes())?;
            } else if !read_text(&path)?.ends_with('\n') {
                // A torn line must not spoil the next one.
                file.write_all(b"\n")?;
            }
            Ok(file)
        };
        let file = open().map_err(|error| failure(&path, error))?;
        Ok(RecordFile { file, path })
    }

    /// Adds a record, and waits until the disk has it.
    pub fn append(&mut self, to: &mut RecordFile, part: Degrees, count: BigUint) -> Result<(), CountError> {
        let line = self.line(&self.plan.name_of_part(part), &count.to_string()) + "\n";
        let written = to.file.write_all(line.as_bytes()).and_then(|()| to.file.sync_data());
        written.map_err(|error| failure(&to.path, error))?;
        self.counts.insert(part, count);
        Ok(())
    }

    /// The checksum covers the plan too, so the line is valid for no other.
    fn line(&self, name: &str, count: &str) -> String {
        let checksum = crc32fast::hash(format!("{}\t{name}\t{count}", self.description).as_bytes());
        format!("{name}\t{count}\t{checksum:08x}")
    }

    fn parse(&self, line: &str, parts: &BTreeMap<String, Degrees>) -> Option<(Degrees, BigUint)> {
        let (name, rest) = line.split_once('\t')?;
        let (count, _) = rest.split_once('\t')?;
        if line != self.line(name, count) {
            return None;
        }
        Some((*parts.get(name)?, count.parse().ok()?))
    }

    /// How the names of this count's files begin.
    fn stem(&self) -> String {
        format!("{}-{:08x}", self.plan.title(), crc32fast::hash(self.description.as_bytes()))
    }

    fn files(&self, folder: &Path) -> io::Result<Vec<PathBuf>> {
        let mut paths = Vec::new();
        if !folder.try_exists()? {
            return Ok(paths);
        }
        let stem = self.stem();
        for entry in fs::read_dir(folder)? {
            let entry = entry?;
            if entry.file_name().to_string_lossy().starts_with(&stem) {
                paths.push(entry.path());
            }
        }
        paths.sort();
        Ok(paths)
    }
}

fn read_text(path: &Path) -> io::Result<String> {
    if fs::metadata(path)?.len() > MOST_BYTES {
        return Err(io::Error::other(format!("it is larger than {} MB", MOST_BYTES / 1_000_000)));
    }
    Ok(String::from_utf8_lossy(&fs::read(path)?).into_owned())
}

fn failure(path: &Path, error: io::Error) -> CountError {
    CountError::Journal(format!("the journal {} cannot be used: {error}", path.display()))
}
