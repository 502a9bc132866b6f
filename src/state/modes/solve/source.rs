//! A program's source, read again whenever it is saved.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use crate::job::{Job, Waker};
use crate::stop::Watch;
use crate::words::shortened;

/// Looking at one file this often costs nothing, and works with any editor and on any drive.
const INTERVAL: Duration = Duration::from_millis(200);
const MOST_BYTES_SHOWN: u64 = 1 << 20;
const LONGEST_LINE_SHOWN: usize = 300;

pub struct SourceFile {
    job: Job<Vec<String>>,
    /// `None` until it has first been read.
    pub lines: Option<Vec<String>>,
}

impl SourceFile {
    pub fn follow(path: PathBuf, waker: &Waker) -> Self {
        let job = Job::spawn(waker, move |outbox| {
            let mut last_version = None;
            loop {
                // While an editor replaces the file, it may be missing for a moment.
                let version = fs::metadata(&path).ok().map(|file| (file.modified().ok(), file.len()));
                if last_version.is_none() || (version.is_some() && last_version != Some(version)) {
                    last_version = Some(version);
                    outbox.send(read_lines(&path))?;
                }
                outbox.check()?;
                thread::sleep(INTERVAL);
            }
        });
        Self { job, lines: None }
    }

    /// Takes in any news, and returns whether the file has been saved since the last call.
    pub fn poll(&mut self) -> bool {
        let mut was_saved = false;
        while let Some(lines) = self.job.poll() {
            was_saved |= self.lines.replace(lines).is_some();
        }
        was_saved
    }
}

/// A file that cannot be read shows nothing. Running it says why.
fn read_lines(path: &Path) -> Vec<String> {
    let mut bytes = Vec::new();
    let _ = File::open(path).and_then(|file| file.take(MOST_BYTES_SHOWN).read_to_end(&mut bytes));
    crate::file::decode(&bytes).map(|decoded| lines_of(&decoded.text)).unwrap_or_default()
}

pub fn lines_of(source: &str) -> Vec<String> {
    source.lines().map(|line| shortened(&line.replace('\t', "    "), LONGEST_LINE_SHOWN)).collect()
}
