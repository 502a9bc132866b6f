//! Reading within a limit.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::Path;

use super::ReadError;

/// Room for the largest tour as RON, with a million holes, even after conversion to UTF-16.
pub const MAX_BYTES: u64 = 256 << 20;
/// The limit for anything but RON, which takes far less memory to read.
pub const MAX_FREE_TEXT: u64 = 64 << 20;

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

/// Whether `write` gives at most `limit` bytes. They are not kept, and it is cut short at the limit.
pub fn is_within(limit: u64, write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<bool> {
    let mut counter = ByteCounter { count: 0, limit };
    let result = write(&mut counter);
    if counter.count > limit {
        return Ok(false);
    }
    result.map(|()| true)
}

struct ByteCounter {
    count: u64,
    limit: u64,
}

impl Write for ByteCounter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.count += bytes.len() as u64;
        if self.count > self.limit { Err(io::ErrorKind::FileTooLarge.into()) } else { Ok(bytes.len()) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_is_within_a_limit_up_to_the_last_byte() -> io::Result<()> {
        let write = |out: &mut dyn Write| write!(out, "{:>10}", 1);
        assert_eq!([is_within(10, write)?, is_within(9, write)?], [true, false]);
        assert!(is_within(10, |_| Err(io::Error::other("it was stopped"))).is_err());
        Ok(())
    }
}
