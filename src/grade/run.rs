//! One run of a program or a compiler to its end, within limits, and what it printed.

use std::mem;
use std::process::ExitStatus;
use std::time::Duration;

use super::Halt;
use super::meter::Meter;
use super::sandbox::{MOST_MEMORY, READY_LINE, Started};
use crate::program::{Ending, Event, Output, Tail, TraceLine};
use crate::stop::{Deadline, Watch};

/// The most standard output, not counting a trace.
pub const MOST_ANSWER_BYTES: usize = 16 << 20;
/// So much of a trace is kept for a diagnosis: about a million placements.
const MOST_TRACE_BYTES: usize = 16 << 20;
/// A longer line is no trace line, so its end need not be waited for.
const LONGEST_TRACE_LINE: usize = 1 << 12;
const LONGEST_SANDBOX_START: Duration = Duration::from_secs(60);
/// How a shell reports that the system stopped a program at its limit of processor time.
const OUT_OF_PROCESSOR_TIME: i32 = 128 + 24;
const STANDARD_OUTPUT: usize = 0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum End {
    Exited(ExitStatus),
    OutOfTime,
    OutOfMemory,
    TooMuchOutput,
}

pub struct Run {
    pub end: End,
    pub time: Duration,
    pub printed: Printed,
}

impl Run {
    pub fn succeeded(&self) -> bool {
        matches!(self.end, End::Exited(status) if status.success())
    }

    /// Reads a program's output until it ends, or passes a limit. Nothing of it is running afterwards.
    pub fn to_its_end(started: Started, limit: Duration, watch: &mut dyn Watch) -> Result<Self, Halt> {
        let Started { process, is_sandboxed, mut container } = started;
        let seen = if container.is_some() { None } else { Some(process.id()) };
        let mut output = Output::of_process(process);
        let mut printed = Printed { awaits_the_sandbox: is_sandboxed, ..Printed::default() };
        let mut meter = Meter::start(seen);
        let mut start_deadline = Deadline::after(Some(LONGEST_SANDBOX_START));
        let end = loop {
            watch.check()?;
            match output.next() {
                Event::Bytes(stream, bytes) => {
                    meter.note_output(bytes.len());
                    printed.take_bytes(stream, &bytes);
                }
                Event::Nothing => {}
                Event::Ended(Ending::Exited(status)) => {
                    if let Some(container) = &mut container {
                        container.has_ended = true;
                    }
                    let is_out_of_time = is_sandboxed && status.code() == Some(OUT_OF_PROCESSOR_TIME);
                    break if is_out_of_time { End::OutOfTime } else { End::Exited(status) };
                }
                Event::Ended(_) => {
                    return Err(Halt::Refused("The program's output cannot be read.".to_owned()));
                }
            }
            if printed.awaits_the_sandbox && start_deadline.check().is_ok() {
                meter = Meter::start(seen);
                continue;
            }
            meter.update();
            if meter.used() >= limit {
                break End::OutOfTime;
            } else if meter.memory > MOST_MEMORY {
                break End::OutOfMemory;
            } else if printed.answer.len() > MOST_ANSWER_BYTES {
                break End::TooMuchOutput;
            }
        };
        let time = meter.total();
        drop(output);
        printed.finish(matches!(end, End::Exited(status) if status.success()));
        if printed.awaits_the_sandbox {
            let message = printed.beginning.text();
            let message = message.lines().next().unwrap_or("it gave no reason").trim_end_matches('.');
            return Err(Halt::Refused(format!("The sandbox did not start: {message}.")));
        }
        Ok(Self { end, time, printed })
    }
}

/// A program's output, sorted into the answer, the trace, and what a person should see.
#[derive(Default)]
pub struct Printed {
    /// Standard output, without the trace.
    pub answer: Vec<u8>,
    /// The first and the last of both streams, without the trace.
    pub beginning: Tail,
    pub end: Tail,
    trace: Vec<u8>,
    is_trace_cut: bool,
    /// Which streams have had a trace line.
    is_traced: [bool; 2],
    /// For each stream, what has come since its last end of a line.
    unfinished_lines: [Vec<u8>; 2],
    /// Until the sandbox says that it is ready, any output is its own.
    awaits_the_sandbox: bool,
}

impl Printed {
    fn take_bytes(&mut self, stream: usize, bytes: &[u8]) {
        let mut text = mem::take(&mut self.unfinished_lines[stream]);
        text.extend_from_slice(bytes);
        // What lies between trace lines is taken in one piece, since a flood may have very short lines.
        let mut untaken = 0;
        let mut line_start = 0;
        for newline in memchr::memchr_iter(b'\n', &text) {
            let line = &text[line_start..=newline];
            if self.awaits_the_sandbox && line.trim_ascii_end() == READY_LINE.as_bytes() {
                self.awaits_the_sandbox = false;
                untaken = newline + 1;
            } else if line.len() <= LONGEST_TRACE_LINE && TraceLine::parse(line).is_some() {
                self.take_text(stream, &text[untaken..line_start]);
                self.take_trace_line(stream, line);
                untaken = newline + 1;
            }
            line_start = newline + 1;
        }
        if text.len() - line_start > LONGEST_TRACE_LINE {
            line_start = text.len();
        }
        self.take_text(stream, &text[untaken..line_start]);
        text.drain(..line_start);
        self.unfinished_lines[stream] = text;
    }

    fn take_text(&mut self, stream: usize, text: &[u8]) {
        if text.is_empty() {
            return;
        }
        if stream == STANDARD_OUTPUT {
            self.answer.extend_from_slice(text);
        }
        self.beginning.push_unless_full(text);
        self.end.push(text);
    }

    fn take_trace_line(&mut self, stream: usize, line: &[u8]) {
        self.is_traced[stream] = true;
        if self.trace.len() < MOST_TRACE_BYTES {
            self.trace.extend_from_slice(line);
        } else {
            self.is_trace_cut = true;
        }
    }

    /// Takes the lines that have no end. Unless the program chose to end, they may have been cut short.
    fn finish(&mut self, chose_to_end: bool) {
        for (stream, text) in mem::take(&mut self.unfinished_lines).iter().enumerate() {
            if TraceLine::parse(text).is_none() {
                self.take_text(stream, text);
            } else if chose_to_end {
                self.take_trace_line(stream, text);
            } else {
                self.is_trace_cut = true;
            }
        }
    }

    /// The trace and how it ended, unless there is none, or it is on both streams and its order is lost.
    pub fn into_trace(self, end: End) -> Option<(Vec<u8>, Ending)> {
        if self.is_traced[0] == self.is_traced[1] {
            return None;
        }
        // Moves that were untried at the end prove something only if that end is the program's own.
        let ending = match end {
            End::Exited(status) if !self.is_trace_cut => Ending::Exited(status),
            _ => Ending::Stopped,
        };
        Some((self.trace, ending))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn the_answer_and_the_trace_are_parted_wherever_the_pieces_end(
            is_trace in prop::collection::vec(any::<bool>(), 0..40),
            piece in 1_usize..50,
        ) {
            let [mut all, mut answer, mut trace] = [const { String::new() }; 3];
            for (number, is_trace) in is_trace.into_iter().enumerate() {
                let line = if is_trace { format!("knight 1 2 {number}\r\n") } else { format!("1 2 {number}\n") };
                all += &line;
                *(if is_trace { &mut trace } else { &mut answer }) += &line;
            }
            let mut printed = Printed::default();
            for bytes in (all + "done").as_bytes().chunks(piece) {
                printed.take_bytes(STANDARD_OUTPUT, bytes);
            }
            printed.finish(true);
            prop_assert_eq!(printed.answer, (answer + "done").into_bytes());
            prop_assert_eq!(printed.trace, trace.into_bytes());
        }
    }
}
