//! Where finished chunks are kept: in memory while there is room, and otherwise in temporary files.
//!
//! The files have no names, so the system removes them however the program ends.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::ops::Range;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, Weak};

use super::chunk::{Chunk, Lengths};
use super::memory::{Budget, Claim};
use crate::count::CountError;
use crate::words::bytes_rounded_up;
use crate::workers::lock;

/// A file is removed once none of its chunks is needed, so smaller files give the disk back sooner.
const BYTES_PER_FILE: u64 = 1 << 28;
/// Chunks that were read lately may take one part in this many of the memory.
const SHARE_FOR_RECENT: usize = 32;
const SHARE_IN_RESERVE: usize = 8;

/// The folder for temporary files.
fn folder() -> PathBuf {
    // Many Linux systems keep `/tmp` in memory, and have `/var/tmp` for large files.
    if cfg!(target_os = "linux") && std::env::var_os("TMPDIR").is_none() {
        return PathBuf::from("/var/tmp");
    }
    std::env::temp_dir()
}

/// Fails unless the disk has room for temporary files of so many bytes. It passes if that cannot be told.
pub fn check_room(bytes: f64) -> Result<(), CountError> {
    if bytes > 0.0
        && let Ok(free) = fs4::available_space(folder())
        && (free as f64) < bytes
    {
        return Err(CountError::Disk(format!(
            "the count needs about {} of temporary files, and {} has only {} free",
            bytes_rounded_up(bytes),
            folder().display(),
            bytes_rounded_up(free as f64),
        )));
    }
    Ok(())
}

pub struct Store<'a> {
    pub budget: &'a Budget,
    /// The memory that layers leave free, for reading chunks back and for adding up large groups.
    reserve: usize,
    /// The file that is being filled.
    file: Mutex<Weak<Mutex<File>>>,
    /// Several choices of a step read the same chunk, so it stays in memory for a while.
    recent: Mutex<Recent<'a>>,
}

/// Where a new layer's chunks go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shelf {
    MemoryIfThereIsRoom,
    Disk,
}

struct Recent<'a> {
    chunks: VecDeque<Arc<Loaded<'a>>>,
    bytes: usize,
    most_bytes: usize,
}

/// A chunk in memory, which takes no more than it has claimed.
pub struct Loaded<'a> {
    pub chunk: Chunk,
    _claim: Claim<'a>,
}

/// Where one chunk is.
pub enum Place<'a> {
    Memory(Arc<Loaded<'a>>),
    Disk { file: Arc<Mutex<File>>, span: Range<u64>, lengths: Lengths, copy: Mutex<Weak<Loaded<'a>>> },
}

impl<'a> Store<'a> {
    /// For a count whose largest group takes so many bytes to work on.
    pub fn new(budget: &'a Budget, bytes_for_a_group: usize) -> Self {
        let reserve = budget.limit() / SHARE_IN_RESERVE + bytes_for_a_group.min(budget.limit() / 2);
        let recent =
            Recent { chunks: VecDeque::new(), bytes: 0, most_bytes: budget.left() / SHARE_FOR_RECENT };
        Self { budget, reserve, file: Mutex::default(), recent: Mutex::new(recent) }
    }

    /// The shelf for a layer of about this size that will wait for several passes, one after another.
    ///
    /// The memory does more good to the layers of those passes, since they are many.
    pub fn shelf_to_wait_on(&self, bytes: usize) -> Shelf {
        if 3 * bytes > self.budget.left() { Shelf::Disk } else { Shelf::MemoryIfThereIsRoom }
    }

    /// Keeps a copy of a chunk.
    pub fn keep(&self, chunk: &Chunk, shelf: Shelf) -> Result<Place<'a>, CountError> {
        let bytes = chunk.lengths().bytes();
        if shelf == Shelf::Disk || self.budget.left() < bytes + self.reserve {
            return self.write(chunk).map_err(disk_error);
        }
        let claim = self.budget.claim(bytes)?;
        Ok(Place::Memory(Arc::new(Loaded { chunk: chunk.copy(), _claim: claim })))
    }

    fn write(&self, chunk: &Chunk) -> io::Result<Place<'a>> {
        let bytes = chunk.packed();
        let mut current = lock(&self.file);
        let file = match current.upgrade() {
            Some(file) => file,
            None => Arc::new(Mutex::new(tempfile::tempfile_in(folder())?)),
        };
        let offset = {
            let mut file = lock(&file);
            let offset = file.seek(SeekFrom::End(0))?;
            file.write_all(&bytes)?;
            offset
        };
        *current = if offset < BYTES_PER_FILE { Arc::downgrade(&file) } else { Weak::new() };
        let span = offset..offset + bytes.len() as u64;
        Ok(Place::Disk { file, span, lengths: chunk.lengths(), copy: Mutex::default() })
    }

    pub fn load(&self, place: &Place<'a>) -> Result<Arc<Loaded<'a>>, CountError> {
        let (file, span, lengths, copy) = match place {
            Place::Memory(loaded) => return Ok(loaded.clone()),
            Place::Disk { file, span, lengths, copy } => (file, span, *lengths, copy),
        };
        let mut copy = lock(copy);
        if let Some(loaded) = copy.upgrade() {
            return Ok(loaded);
        }
        let claim = self.budget.claim(lengths.bytes())?;
        let bytes = read(&mut lock(file), span).map_err(disk_error)?;
        let chunk = Chunk::unpacked(&bytes, lengths).map_err(disk_error)?;
        let loaded = Arc::new(Loaded { chunk, _claim: claim });
        *copy = Arc::downgrade(&loaded);
        lock(&self.recent).add(loaded.clone());
        Ok(loaded)
    }
}

impl<'a> Recent<'a> {
    fn add(&mut self, loaded: Arc<Loaded<'a>>) {
        self.bytes += loaded.chunk.lengths().bytes();
        self.chunks.push_back(loaded);
        while self.bytes > self.most_bytes
            && let Some(oldest) = self.chunks.pop_front()
        {
            self.bytes -= oldest.chunk.lengths().bytes();
        }
    }
}

fn read(file: &mut File, span: &Range<u64>) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; (span.end - span.start) as usize];
    file.seek(SeekFrom::Start(span.start))?;
    file.read_exact(&mut bytes)?;
    Ok(bytes)
}

fn disk_error(error: io::Error) -> CountError {
    CountError::Disk(format!(
        "the count could not keep its temporary files in {}: {error}",
        folder().display()
    ))
}
