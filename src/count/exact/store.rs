//! Where finished chunks are kept: in memory while there is room, plain or packed, and otherwise in temporary files.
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
use crate::words::{bytes_rounded_up, grouped};
use crate::workers::lock;

/// A file takes one part in this many of what the whole count would take. It is removed once none of its chunks
/// is needed, so smaller files give the disk back sooner. But a program may have only a few hundred open.
const SHARE_PER_FILE: usize = 128;
/// Chunks that were read lately may take one part in this many of the memory, and of what the whole count would take.
const SHARE_FOR_RECENT: usize = 32;
const SHARE_OF_COUNT_FOR_RECENT: usize = 64;
/// A waiting layer is large if it has so many bytes, and one part in this many of what the whole count would take.
const FEWEST_BYTES_OF_A_LARGE_LAYER: usize = 64 << 20;
const SHARE_OF_A_LARGE_LAYER: usize = 32;
const SHARE_IN_RESERVE: usize = 8;
/// Work on the largest group takes up to one part in this many of what the whole count would take.
const SHARE_FOR_A_GROUP: usize = 8;
/// Packed chunks leave one part in this many to the plain layers that follow.
const SHARE_FOR_PLAIN: usize = 4;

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
        return Err(too_little_room(bytes, free));
    }
    Ok(())
}

fn too_little_room(needed: f64, free: u64) -> CountError {
    CountError::Disk(format!(
        "the count needs about {} of temporary files, and {} has only {} MB free",
        bytes_rounded_up(needed),
        folder().display(),
        grouped(free / 1_000_000),
    ))
}

pub struct Store<'a> {
    pub budget: &'a Budget,
    /// The memory that layers leave free, for reading chunks back and for adding up large groups.
    pub reserve: usize,
    bytes_of_a_large_layer: usize,
    bytes_per_file: u64,
    /// The file that is being filled.
    file: Mutex<Weak<Mutex<File>>>,
    /// Several choices of a step read the same chunk, so it stays in memory for a while.
    recent: Mutex<Recent<'a>>,
}

/// When a new layer's chunks are packed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Packing {
    IfShortOfRoom,
    Always,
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
    Plain(Arc<Loaded<'a>>),
    Packed { bytes: PackedBytes<'a>, lengths: Lengths, copy: Mutex<Weak<Loaded<'a>>> },
}

/// Where a packed chunk's bytes are.
pub enum PackedBytes<'a> {
    Memory { bytes: Vec<u8>, _claim: Claim<'a> },
    Disk { file: Arc<Mutex<File>>, span: Range<u64> },
}

impl<'a> Store<'a> {
    /// For a count that would take so many bytes if it had memory to spare.
    pub fn new(budget: &'a Budget, bytes_of_count: usize) -> Self {
        let for_a_group = (bytes_of_count / SHARE_FOR_A_GROUP).min(budget.limit() / 2);
        let reserve = budget.limit() / SHARE_IN_RESERVE + for_a_group;
        let for_recent = (budget.left() / SHARE_FOR_RECENT).min(bytes_of_count / SHARE_OF_COUNT_FOR_RECENT);
        Self {
            budget,
            reserve,
            bytes_of_a_large_layer: FEWEST_BYTES_OF_A_LARGE_LAYER
                .max(bytes_of_count / SHARE_OF_A_LARGE_LAYER),
            bytes_per_file: (bytes_of_count / SHARE_PER_FILE) as u64,
            file: Mutex::default(),
            recent: Mutex::new(Recent { chunks: VecDeque::new(), bytes: 0, most_bytes: for_recent }),
        }
    }

    /// The packing for a layer of about this size that will wait for several passes, one after another.
    ///
    /// Waiting layers make up most of a count's memory, and little of its work.
    pub fn packing_to_wait_in(&self, bytes: usize) -> Packing {
        let crowds_its_passes = 3 * bytes > self.budget.left();
        if crowds_its_passes || bytes > self.bytes_of_a_large_layer {
            Packing::Always
        } else {
            Packing::IfShortOfRoom
        }
    }

    /// Keeps a copy of a chunk.
    pub fn keep(&self, chunk: &Chunk, packing: Packing) -> Result<Place<'a>, CountError> {
        let lengths = chunk.lengths();
        if packing == Packing::IfShortOfRoom && self.has_room_for(lengths.bytes()) {
            let claim = self.budget.claim(lengths.bytes())?;
            return Ok(Place::Plain(Arc::new(Loaded { chunk: chunk.copy(), _claim: claim })));
        }
        let packed = chunk.packed();
        let bytes = if self.has_room_for(packed.len() + self.budget.limit() / SHARE_FOR_PLAIN) {
            // A copy has no spare room, and leaves the allocator fewer gaps than shrinking would.
            PackedBytes::Memory { _claim: self.budget.claim(packed.len())?, bytes: packed.to_vec() }
        } else {
            self.write(&packed).map_err(disk_error)?
        };
        Ok(Place::Packed { bytes, lengths, copy: Mutex::default() })
    }

    fn has_room_for(&self, bytes: usize) -> bool {
        self.budget.left() >= bytes + self.reserve
    }

    fn write(&self, bytes: &[u8]) -> io::Result<PackedBytes<'a>> {
        let mut current = lock(&self.file);
        let file = match current.upgrade() {
            Some(file) => file,
            None => Arc::new(Mutex::new(tempfile::tempfile_in(folder())?)),
        };
        let offset = {
            let mut file = lock(&file);
            let offset = file.seek(SeekFrom::End(0))?;
            file.write_all(bytes)?;
            offset
        };
        *current = if offset < self.bytes_per_file { Arc::downgrade(&file) } else { Weak::new() };
        Ok(PackedBytes::Disk { file, span: offset..offset + bytes.len() as u64 })
    }

    pub fn load(&self, place: &Place<'a>) -> Result<Arc<Loaded<'a>>, CountError> {
        let (bytes, lengths, copy) = match place {
            Place::Plain(loaded) => return Ok(loaded.clone()),
            Place::Packed { bytes, lengths, copy } => (bytes, *lengths, copy),
        };
        let mut copy = lock(copy);
        if let Some(loaded) = copy.upgrade() {
            return Ok(loaded);
        }
        let claim = self.budget.claim(lengths.bytes())?;
        let chunk = bytes.unpack(lengths).map_err(disk_error)?;
        let loaded = Arc::new(Loaded { chunk, _claim: claim });
        *copy = Arc::downgrade(&loaded);
        lock(&self.recent).add(loaded.clone());
        Ok(loaded)
    }
}

impl PackedBytes<'_> {
    fn unpack(&self, lengths: Lengths) -> io::Result<Chunk> {
        match self {
            Self::Memory { bytes, .. } => Chunk::unpacked(bytes, lengths),
            Self::Disk { file, span } => {
                let bytes = read(&mut lock(file), span)?;
                Chunk::unpacked(&bytes, lengths)
            }
        }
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_count_of_any_size_has_enough_files_to_give_the_disk_back_and_few_enough_to_keep_open() {
        let budget = Budget::new(0);
        for bytes_of_count in [100_000, 10_000_000] {
            let store = Store::new(&budget, bytes_of_count);
            let piece = vec![0; bytes_of_count / 1000];
            let mut files = Vec::new();
            for _ in 0..1000 {
                let PackedBytes::Disk { file, .. } = store.write(&piece).unwrap() else { unreachable!() };
                files.push(file);
            }
            files.dedup_by(|one, other| Arc::ptr_eq(one, other));
            assert!((50..200).contains(&files.len()), "{} files", files.len());
        }
    }

    #[test]
    fn a_refusal_does_not_round_the_free_space_up_to_what_is_needed() {
        let why = too_little_room(2e9, 1_999_900_000).to_string();
        assert!(why.contains("about 2 GB") && why.ends_with("has only 1,999 MB free"), "{why}");
        assert!(matches!(check_room(1e18), Err(CountError::Disk(_))));
    }
}
