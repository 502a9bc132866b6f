//! One run, from building the program to the last word on it.

use std::fs::File;
use std::io::{self, Cursor};
use std::ops::ControlFlow;
use std::process::Command;
use std::thread;
use std::time::{Duration, Instant};

use super::diagnosis::{Diagnosis, Ending};
use super::follower::Follower;
use super::output::{Event, Output, PATIENCE, Tail};
use super::process::{self, Process};
use super::source::{Program, Source, cannot_run, filled_input};
use super::trace::Line;
use crate::board::Size;
use crate::file::cause;
use crate::solve::{Observer, Problem};
use crate::stop::{Deadline, Stopped, Watch};
use crate::words::grouped;

const LONGEST_LINE: usize = 1 << 20;
/// The most output between one trace line and the next.
const MOST_OTHER_OUTPUT: usize = 64 << 20;
const LONGEST_BUILD: Duration = Duration::from_secs(120);
const NEWS_INTERVAL: Duration = Duration::from_millis(200);
/// A program that ends sooner needs no forecast, and nor does a saved trace before its end.
const TIME_BEFORE_A_FORECAST: Duration = Duration::from_secs(1);

/// What to watch, and on which board.
#[derive(Clone)]
pub struct Request {
    pub program: Program,
    /// If it may start anywhere, the trace's rows and columns count from 0.
    pub problem: Problem,
    /// See [`filled_input`].
    pub input: String,
    /// Building does not count towards it.
    pub time_limit: Option<Duration>,
}

/// Sees a program's steps, and how it is doing.
pub trait Viewer: Observer {
    /// Called a few times a second. It speaks only of steps that have been reported.
    fn news(&mut self, diagnosis: &Diagnosis) -> Result<(), Stopped>;

    /// Whether the program should be held.
    fn is_paused(&self) -> bool {
        false
    }
}

/// Builds and runs a program, or reads a trace, to its end.
pub fn watch(request: &Request, viewer: &mut impl Viewer) -> Result<Diagnosis, Stopped> {
    let mut diagnosis = Diagnosis::new(request.problem.clone(), request.program.language());
    // The source's folder holds the built program, so it is kept until the end.
    let (output, _source) = match begin(request, &mut diagnosis, viewer) {
        Ok(begun) => begun,
        Err(Ending::Stopped) => return Err(Stopped),
        Err(ending) => return Ok(Diagnosis { ending: Some(ending), is_building: false, ..diagnosis }),
    };
    let session = Session {
        request,
        follower: Follower::new(&request.problem),
        diagnosis,
        unfinished_lines: Default::default(),
        traced_stream: None,
        tail: Tail::default(),
        bytes_since_placement: 0,
        running_time: Duration::ZERO,
    };
    session.run(output, viewer)
}

fn begin(
    request: &Request,
    diagnosis: &mut Diagnosis,
    viewer: &mut impl Viewer,
) -> Result<(Output, Option<Source>), Ending> {
    let size = request.problem.board().size();
    if size.area() > Size::LARGE_AREA {
        let most = grouped(Size::LARGE_AREA);
        return Err(Ending::Refused(format!("A program is watched on boards of up to {most} squares.")));
    }
    let input = filled_input(&request.input, size, request.problem.start());
    let run = |command: &mut Command| match Process::start(command, &input) {
        Ok(process) => Ok(Output::of_process(process)),
        Err(error) => Err(Ending::Refused(cannot_run(&command.get_program().to_string_lossy(), &error))),
    };
    let output = match &request.program {
        Program::Source(path) => {
            let source = Source::find(path).map_err(Ending::Refused)?;
            diagnosis.language = Some(source.language);
            build(&source, diagnosis, viewer)?;
            let process = source.start(source.language.run, &input).map_err(Ending::Refused)?;
            return Ok((Output::of_process(process), Some(source)));
        }
        Program::Command(words) => {
            let name = words.first().cloned().unwrap_or_default();
            run(Command::new(name).args(words.iter().skip(1)))?
        }
        Program::Shell(line) => run(&mut process::shell(line))?,
        Program::TraceFile(path) => {
            let cannot_read =
                |error| Ending::Refused(format!("Cannot read {}: {}.", path.display(), cause(&error)));
            Output::of_saved(File::open(path).map_err(cannot_read)?)
        }
        Program::TraceText(text) => Output::of_saved(Cursor::new(format!("{text}\n"))),
        Program::Recorded(trace, ending) => Output::of_recorded(Cursor::new(trace.clone()), ending.clone()),
        Program::StandardInput => Output::of_saved(io::stdin()),
    };
    Ok((output, None))
}

fn build(source: &Source, diagnosis: &mut Diagnosis, viewer: &mut impl Viewer) -> Result<(), Ending> {
    let Some(command) = source.language.build else { return Ok(()) };
    viewer.news(&Diagnosis { is_building: true, ..diagnosis.clone() }).map_err(|Stopped| Ending::Stopped)?;
    let mut output = Output::of_process(source.start(command, "").map_err(Ending::Refused)?);
    let mut messages = Tail::default();
    let mut deadline = Deadline::after(Some(LONGEST_BUILD));
    loop {
        viewer.check().map_err(|Stopped| Ending::Stopped)?;
        if deadline.check().is_err() {
            return Err(Ending::Refused(format!("Building took over {} s.", LONGEST_BUILD.as_secs())));
        }
        match output.next() {
            Event::Bytes(_, bytes) => messages.push_unless_full(&bytes),
            Event::Nothing => {}
            Event::Ended(Ending::Exited(status)) if status.success() => return Ok(()),
            Event::Ended(_) => {
                diagnosis.output = messages.text();
                return Err(Ending::NotBuilt);
            }
        }
    }
}

/// A trace that is being read.
struct Session<'a> {
    request: &'a Request,
    follower: Follower<'a>,
    diagnosis: Diagnosis,
    /// For each stream, what has come since its last end of a line.
    unfinished_lines: [Vec<u8>; 2],
    traced_stream: Option<usize>,
    tail: Tail,
    bytes_since_placement: usize,
    /// The time for which the program has been free to run.
    running_time: Duration,
}

impl Session<'_> {
    fn run(mut self, mut output: Output, viewer: &mut impl Viewer) -> Result<Diagnosis, Stopped> {
        let mut deadline = Deadline::after(self.request.time_limit);
        let mut last_news = Instant::now();
        let ending = loop {
            viewer.check()?;
            if deadline.check().is_err() {
                break Ending::Stopped;
            }
            if let Some(process) = &mut output.process {
                let is_paused = viewer.is_paused();
                process.hold(is_paused);
                // A program that has ended already is read to its end, so that its diagnosis is known.
                if is_paused && !matches!(process.status(), Ok(Some(_))) {
                    thread::sleep(PATIENCE);
                    continue;
                }
            }
            if let ControlFlow::Break(ending) = self.take_event(&mut output, viewer)? {
                break ending;
            }
            if last_news.elapsed() >= NEWS_INTERVAL {
                let is_saved = matches!(self.request.program, Program::TraceFile(_) | Program::TraceText(_));
                self.update(!is_saved && self.running_time >= TIME_BEFORE_A_FORECAST, viewer)?;
                viewer.news(&self.diagnosis)?;
                last_news = Instant::now();
            }
        };
        drop(output);
        self.finish(ending, viewer)
    }

    fn take_event(
        &mut self,
        output: &mut Output,
        viewer: &mut impl Viewer,
    ) -> Result<ControlFlow<Ending>, Stopped> {
        let began = Instant::now();
        let placements_before = self.follower.placements;
        let event = output.next();
        let flow = match &event {
            Event::Bytes(stream, bytes) => self.take_bytes(*stream, bytes, viewer)?,
            Event::Nothing => ControlFlow::Continue(()),
            Event::Ended(ending) => ControlFlow::Break(ending.clone()),
        };

        // Any longer time went on a proof, or on waiting for the viewer, and is not the program's.
        let time = began.elapsed().min(2 * PATIENCE);
        self.running_time += time;
        self.diagnosis.since_placement += time;
        self.diagnosis.since_output += time;
        if self.follower.placements > placements_before {
            self.diagnosis.since_placement = Duration::ZERO;
        }
        if matches!(event, Event::Bytes(..)) {
            self.diagnosis.since_output = Duration::ZERO;
        }
        Ok(flow)
    }

    fn take_bytes(
        &mut self,
        stream: usize,
        bytes: &[u8],
        viewer: &mut impl Viewer,
    ) -> Result<ControlFlow<Ending>, Stopped> {
        let mut text = std::mem::take(&mut self.unfinished_lines[stream]);
        let old_length = text.len();
        text.extend_from_slice(bytes);
        let mut line_start = 0;
        for offset in memchr::memchr2_iter(b'\n', b'\r', bytes) {
            let line_end = old_length + offset + 1;
            let flow = self.take_line(stream, &text[line_start..line_end], viewer)?;
            if flow.is_break() {
                return Ok(flow);
            }
            line_start = line_end;
        }
        text.drain(..line_start);
        let is_line_too_long = text.len() > LONGEST_LINE;
        self.unfinished_lines[stream] = text;

        let why = if is_line_too_long {
            format!("A line of output went past the limit of {} MiB.", LONGEST_LINE >> 20)
        } else if self.bytes_since_placement > MOST_OTHER_OUTPUT {
            format!("The output went past the limit of {} MiB with no trace line.", MOST_OTHER_OUTPUT >> 20)
        } else {
            return Ok(ControlFlow::Continue(()));
        };
        Ok(ControlFlow::Break(Ending::Refused(why)))
    }

    #[inline]
    fn take_line(
        &mut self,
        stream: usize,
        text: &[u8],
        viewer: &mut impl Viewer,
    ) -> Result<ControlFlow<Ending>, Stopped> {
        let Some(line) = Line::parse(text) else {
            let ends_a_trace_line = text == b"\n" && self.bytes_since_placement == 0;
            if !ends_a_trace_line {
                self.tail.push(text);
            }
            self.bytes_since_placement += text.len();
            return Ok(ControlFlow::Continue(()));
        };
        self.bytes_since_placement = 0;
        if *self.traced_stream.get_or_insert(stream) != stream {
            let why = "The trace is on both standard output and standard error, so its order is lost. Print it to one.";
            return Ok(ControlFlow::Break(Ending::Refused(why.to_owned())));
        }
        self.follower.follow(line, viewer)
    }

    fn finish(mut self, mut ending: Ending, viewer: &mut impl Viewer) -> Result<Diagnosis, Stopped> {
        let chose_to_end = matches!(&ending, Ending::Exited(status) if status.success());
        // An exit code other than 0 may mean "no tour" as well as a crash.
        let may_have_chosen = match &ending {
            Ending::Exited(status) => status.code().is_some_and(|code| (0..128).contains(&code)),
            other => *other == Ending::TraceEnded,
        };
        for (stream, text) in std::mem::take(&mut self.unfinished_lines).iter().enumerate() {
            let is_doubtful =
                |line| !may_have_chosen || (!chose_to_end && self.follower.may_be_cut_short(line));
            if !Line::parse(text).is_some_and(is_doubtful)
                && let ControlFlow::Break(last) = self.take_line(stream, text, viewer)?
            {
                ending = last;
            }
        }
        if may_have_chosen && matches!(ending, Ending::Exited(_) | Ending::TraceEnded) {
            self.follower.finish(chose_to_end, viewer)?;
        }
        self.update(matches!(ending, Ending::Stopped | Ending::TraceEnded), viewer)?;
        Ok(Diagnosis { ending: Some(ending), ..self.diagnosis })
    }

    /// Brings the diagnosis up to date. A forecast can take seconds, so it is made only if it is wanted.
    fn update(&mut self, wants_a_forecast: bool, watch: &mut dyn Watch) -> Result<(), Stopped> {
        let Self { follower, diagnosis, .. } = self;
        diagnosis.output = self.tail.text();
        diagnosis.start = follower.start();
        diagnosis.placements = follower.placements;
        diagnosis.longest = follower.longest;
        diagnosis.tours = follower.tours;
        diagnosis.first_tour.clone_from(&follower.first_tour);
        diagnosis.fault.clone_from(&follower.fault);
        diagnosis.cause = follower.skips.cause();
        diagnosis.suspicion = follower.skips.suspicion();
        diagnosis.is_ending_judged = follower.skips.closing.is_some();
        diagnosis.has_undecided_skips = follower.prover.has_given_up;
        if self.request.program.is_run() {
            diagnosis.rate = Some(follower.placements as f64 / self.running_time.as_secs_f64());
        }
        let Some(start) = diagnosis.start else { return Ok(()) };
        let is_in_mid_search = follower.skips.has_stepped_back && !diagnosis.is_ending_judged;
        let may_search = wants_a_forecast && is_in_mid_search && follower.fault.is_none();
        diagnosis.needs = follower.order.needs(&self.request.problem, start, may_search, watch)?;
        Ok(())
    }
}
