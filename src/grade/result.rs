//! What one run of a program is worth, and why.

use std::process::ExitStatus;
use std::sync::Arc;

use super::run::{End, MOST_ANSWER_BYTES, Run};
use super::sandbox::MOST_MEMORY;
use super::{Assignment, Case};
use crate::board::{Naming, Notation};
use crate::check::{self, Expected, Judgement, Verdict};
use crate::program::{self, Counting, Diagnosis, Ending, Program, Request, TraceLine, Viewer, telling_line};
use crate::solve::{Observer, Step};
use crate::stop::{Stopped, Watch};
use crate::tour::{Tour, Trail};

/// So much of a program's output is kept with its result.
const MOST_SHOWN_BYTES: usize = 4000;

/// One student's result on one case.
#[derive(Clone)]
pub struct CaseResult {
    pub verdict: Verdict,
    /// It has no capital and no full stop.
    pub reason: String,
    /// What had to be assumed to read its answer, and what its trace shows, as sentences.
    pub remarks: Vec<String>,
    /// Without the time spent waiting for a processor.
    pub seconds: f64,
    /// The end of what it printed besides a trace, or the beginning of the compiler's message.
    pub output: String,
    /// If it got as far as an answer.
    pub judgement: Option<Judgement>,
    /// If the case failed, and the program has the trace line.
    pub diagnosis: Option<Diagnosis>,
    /// Where that trace ended. After an illegal line, it is the path before that line.
    pub traced_path: Option<Tour>,
}

impl CaseResult {
    pub fn passed(&self) -> bool {
        self.verdict.passes()
    }

    /// The nearest to the program's own way of naming squares. A trace has rows and columns.
    pub fn notation(&self) -> Notation {
        match &self.judgement {
            Some(judgement) if judgement.path.is_some() => judgement.notation,
            _ => Notation { naming: Naming::RowAndColumn, ..Notation::default() },
        }
    }

    pub(super) fn not_built(message: &str, output: String) -> Self {
        Self {
            verdict: Verdict::DidNotBuild,
            reason: format!("it did not build: {}", message.trim_end_matches('.')),
            remarks: Vec::new(),
            seconds: 0.0,
            output,
            judgement: None,
            diagnosis: None,
            traced_path: None,
        }
    }

    pub(super) fn of_failed_build(run: &Run) -> Self {
        let mut output = run.printed.beginning.text();
        output.truncate(output.floor_char_boundary(MOST_SHOWN_BYTES));
        let message = match run.end {
            End::Exited(status) => telling_line(output.lines()).unwrap_or_else(|| how_it_failed(status)),
            End::OutOfTime => "the compiler ran out of time".to_owned(),
            End::OutOfMemory => "the compiler ran out of memory".to_owned(),
            End::TooMuchOutput => "the compiler printed too much".to_owned(),
        };
        Self::not_built(&message, output)
    }

    pub(super) fn of_run(
        run: Run,
        assignment: &Assignment,
        case: &Case,
        expected: &Expected,
        watch: &mut impl Watch,
    ) -> Result<Self, Stopped> {
        let output = last_lines(&run.printed.end.text());
        let mut judgement = None;
        if let End::Exited(status) = run.end
            && signal_of(status).is_none()
        {
            let judged = check::judge(&run.printed.answer, &case.conditions(), expected, watch)?;
            // Many programs say "no tour" with an exit code too.
            if status.success() || judged.verdict.passes() || judged.verdict == Verdict::Missed {
                judgement = Some(judged);
            }
        }
        let (verdict, reason) = match &judgement {
            Some(judgement) => (judgement.verdict, judgement.reason.clone()),
            None => without_an_answer(run.end, assignment, &output),
        };

        let seconds = (run.time.as_secs_f64() * 1000.0).round() / 1000.0;
        let remarks = judgement.iter().flat_map(|judgement| judgement.remarks.clone()).collect();
        let mut result =
            Self { verdict, reason, remarks, seconds, output, judgement, diagnosis: None, traced_path: None };
        // With no start to go by, a trace is taken to count from 0.
        let is_counting_known = assignment.first == 0 || !case.problem().starts_anywhere();
        if !result.passed()
            && is_counting_known
            && let Some((trace, ending)) = run.printed.into_trace(run.end)
        {
            result.diagnose(trace, ending, case, watch)?;
        }
        Ok(result)
    }

    fn diagnose(
        &mut self,
        trace: Vec<u8>,
        ending: Ending,
        case: &Case,
        watch: &mut dyn Watch,
    ) -> Result<(), Stopped> {
        let problem = case.problem().clone();
        let first_line = trace.split(|&byte| byte == b'\n').next().and_then(TraceLine::parse);
        let counting = first_line.and_then(|line| Counting::of(line, &problem));
        let mut viewer = PathViewer { trail: Trail::new(problem.board().size()), watch };
        let program = Program::Recorded(Arc::from(trace), ending);
        let request = Request { program, problem, input: String::new(), time_limit: None };
        let diagnosis = program::watch(&request, &mut viewer)?;

        // The proof knows nothing of open tours, and a closed one would not have been an answer.
        let missed = diagnosis.fault.as_ref().and_then(|fault| fault.missed_tour());
        if case.conditions().open && missed.is_some_and(Tour::is_closed) {
            return Ok(());
        }
        let notation = self.notation();
        let first = counting.map_or(0, |counting| counting.first_index);
        self.remarks.push(diagnosis.summary().written_with(notation, |size, square| match notation.naming {
            Naming::Chess => size.name(square),
            Naming::RowAndColumn => {
                format!("({}, {})", i64::from(square.row()) + first, i64::from(square.col()) + first)
            }
        }));
        self.traced_path = viewer.trail.to_tour(case.problem().board()).ok();
        self.diagnosis = Some(diagnosis);
        Ok(())
    }
}

/// Keeps the path that a trace has come to.
struct PathViewer<'a> {
    trail: Trail,
    watch: &'a mut dyn Watch,
}

impl Watch for PathViewer<'_> {
    fn check(&mut self) -> Result<(), Stopped> {
        self.watch.check()
    }
}

impl Observer for PathViewer<'_> {
    fn step(&mut self, step: Step) -> Result<(), Stopped> {
        match step {
            Step::Start(square) => self.trail.begin(square),
            Step::Place(knight_move) => self.trail.push(knight_move),
            Step::TakeBack(_) | Step::Prune(_) | Step::Lift(_) => self.trail.pop(),
            _ => {}
        }
        Ok(())
    }
}

impl Viewer for PathViewer<'_> {
    fn news(&mut self, _: &Diagnosis) -> Result<(), Stopped> {
        Ok(())
    }
}

fn without_an_answer(end: End, assignment: &Assignment, output: &str) -> (Verdict, String) {
    match end {
        End::OutOfTime => (Verdict::TimedOut, format!("it was still running after {} s", assignment.seconds)),
        End::OutOfMemory => {
            (Verdict::Crashed, format!("it was stopped for using over {} MiB of memory", MOST_MEMORY >> 20))
        }
        End::TooMuchOutput => {
            (Verdict::Crashed, format!("it was stopped for printing over {} MiB", MOST_ANSWER_BYTES >> 20))
        }
        End::Exited(status) => {
            let mut reason = how_it_failed(status);
            if let Some(line) = telling_line(output.lines().rev()) {
                reason += &format!(": {}", line.trim_end_matches('.'));
            }
            (Verdict::Crashed, reason)
        }
    }
}

fn how_it_failed(status: ExitStatus) -> String {
    match (signal_of(status), status.code()) {
        (Some(6), _) => "it aborted".to_owned(),
        (Some(8), _) => "it was ended by an arithmetic error, such as a division by zero".to_owned(),
        (Some(11), _) => "it was ended by a segmentation fault".to_owned(),
        (Some(25), _) => "it was ended for writing too large a file".to_owned(),
        (Some(signal), _) => format!("it was ended by signal {signal}"),
        (None, code) => format!("it failed with exit code {}", code.unwrap_or_default()),
    }
}

/// The signal that ended a program. A shell or a sandbox passes one on as 128 more than its number.
fn signal_of(status: ExitStatus) -> Option<i32> {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return Some(signal);
    }
    status.code().filter(|code| (129..160).contains(code)).map(|code| code - 128)
}

/// The end of a text, from the start of a line if it has one.
fn last_lines(text: &str) -> String {
    if text.len() <= MOST_SHOWN_BYTES {
        return text.to_owned();
    }
    let end = &text[text.ceil_char_boundary(text.len() - MOST_SHOWN_BYTES)..];
    match end.split_once('\n') {
        Some((_, whole_lines)) if !whole_lines.is_empty() => format!("…\n{whole_lines}"),
        _ => format!("…{end}"),
    }
}
