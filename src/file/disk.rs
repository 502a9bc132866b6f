//! Reading within a limit.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use super::ReadError;

/// Room for the largest tour as RON, with a million holes, even after conversion to UTF-16.
const MAX_BYTES: u64 = 256 << 20;

/// The contents of a file. One past the limit is refused before any of it is read.
pub fn read_file(path: &Path) -> Result<Vec<u8>, ReadError> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    read_within_limit(file, length)
}

/// Everything that a stream holds, within the same limit as a file.
pub fn read_all(stream: impl Read) -> Result<Vec<u8>, ReadError> {
    read_within_limit(stream, 0)
}

fn read_within_limit(stream: impl Read, expected: u64) -> Result<Vec<u8>, ReadError> {
    if expected > MAX_BYTES {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(expected as usize);
    // One byte more than the limit shows that the stream goes past it.
    let length = stream.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    if length as u64 > MAX_BYTES {
        return Err(too_large());
    }
    Ok(bytes)
}

fn too_large() -> ReadError {
    ReadError::unreadable(format!("it is larger than the limit of {} MiB", MAX_BYTES >> 20))
}
