//! What a program prints or a file holds, read on other threads and within limits.

use std::collections::VecDeque;
use std::io::{self, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread;
use std::time::Duration;

use super::diagnosis::Ending;
use super::process::Process;
use super::trace::decoded;
use crate::file::cause;

/// How long to wait for output, before looking at whatever else may have happened.
pub const PATIENCE: Duration = Duration::from_millis(20);
/// After a program has ended, a stream that stays quiet so many times is held open by a stray child.
const MOST_WAITS_AFTER_THE_END: u32 = 50;
const PIECE_BYTES: usize = 1 << 16;
const SMALL_PIECE_BYTES: usize = 1 << 12;
const WAITING_PIECES: usize = 4;
/// How much of the output besides the trace is kept.
const KEPT_BYTES: usize = 1 << 15;

/// The number of a stream, and the next of its bytes.
type Piece = (usize, io::Result<Vec<u8>>);

pub enum Event {
    /// From stream 0 or 1.
    Bytes(usize, Vec<u8>),
    Nothing,
    Ended(Ending),
}

/// A program's two streams, or one saved trace.
///
/// The streams are kept apart. In one pipe, a line of one could land in the middle of a line of the other.
pub struct Output {
    pub process: Option<Process>,
    pieces: Receiver<Piece>,
    waits_after_the_end: u32,
    /// What the end of a saved trace means.
    ending: Ending,
}

impl Output {
    pub fn of_process(mut process: Process) -> Self {
        let (sender, pieces) = mpsc::sync_channel(WAITING_PIECES);
        if let Some((stdout, stderr)) = process.take_streams() {
            read_in_the_background(0, stdout, &sender);
            read_in_the_background(1, stderr, &sender);
        }
        Self { process: Some(process), pieces, waits_after_the_end: 0, ending: Ending::TraceEnded }
    }

    pub fn of_saved(trace: impl Read + Send + 'static) -> Self {
        Self::of_recorded(trace, Ending::TraceEnded)
    }

    /// The trace of a run that is known to have ended so.
    pub fn of_recorded(trace: impl Read + Send + 'static, ending: Ending) -> Self {
        let (sender, pieces) = mpsc::sync_channel(WAITING_PIECES);
        read_in_the_background(0, decoded(trace), &sender);
        Self { process: None, pieces, waits_after_the_end: 0, ending }
    }

    /// What happens next. It waits no longer than [`PATIENCE`].
    pub fn next(&mut self) -> Event {
        let refused = |error: io::Error| {
            Event::Ended(Ending::Refused(format!("Cannot read the trace: {}.", cause(&error))))
        };
        let is_closed = match self.pieces.recv_timeout(PATIENCE) {
            Ok((stream, Ok(bytes))) => return Event::Bytes(stream, bytes),
            Ok((_, Err(error))) => return refused(error),
            Err(error) => error == RecvTimeoutError::Disconnected,
        };
        match self.process.as_mut().map(Process::status) {
            None if is_closed => return Event::Ended(self.ending.clone()),
            Some(Err(error)) => return refused(error),
            Some(Ok(Some(status))) if is_closed || self.waits_after_the_end >= MOST_WAITS_AFTER_THE_END => {
                return Event::Ended(Ending::Exited(status));
            }
            Some(Ok(Some(_))) => self.waits_after_the_end += 1,
            // A program closes its streams a moment before it has ended.
            Some(Ok(None)) if is_closed => thread::sleep(PATIENCE / 10),
            Some(Ok(None)) | None => {}
        }
        Event::Nothing
    }
}

fn read_in_the_background(number: usize, mut stream: impl Read + Send + 'static, sender: &SyncSender<Piece>) {
    let own_sender = sender.clone();
    let spawned = thread::Builder::new().spawn(move || {
        let mut buffer = vec![0; PIECE_BYTES];
        loop {
            let piece = match stream.read(&mut buffer) {
                Ok(0) => return,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                read => read.map(|length| buffer[..length].to_vec()),
            };
            let is_small = piece.as_ref().is_ok_and(|bytes| bytes.len() < SMALL_PIECE_BYTES);
            if own_sender.send((number, piece)).is_err() {
                return;
            }
            // Being woken for every word would slow the program down several times.
            if is_small {
                thread::sleep(Duration::from_millis(1));
            }
        }
    });
    if let Err(error) = spawned {
        let _ = sender.try_send((number, Err(error)));
    }
}

/// The last of the output besides the trace.
#[derive(Default)]
pub struct Tail {
    bytes: VecDeque<u8>,
}

impl Tail {
    pub fn push(&mut self, bytes: &[u8]) {
        self.bytes.extend(bytes);
        self.bytes.drain(..self.bytes.len().saturating_sub(KEPT_BYTES));
    }

    /// For a compiler, whose first message matters most.
    pub fn push_unless_full(&mut self, bytes: &[u8]) {
        self.bytes.extend(bytes);
        self.bytes.truncate(KEPT_BYTES);
    }

    /// With no colours, and nothing else that could steer a terminal.
    pub fn text(&self) -> String {
        let bytes = Vec::from_iter(self.bytes.iter().copied());
        let text = anstream::adapter::strip_str(&String::from_utf8_lossy(&bytes)).to_string();
        text.replace(|letter: char| letter.is_control() && !matches!(letter, '\n' | '\t'), "")
    }
}
