//! How a program has done so far, and the sentences that say so.

use std::process::ExitStatus;
use std::time::Duration;

use super::fault::Fault;
use super::language::Language;
use super::order::Needs;
use super::skips::Cause;
use super::trace::Line;
use crate::board::{Phrase, Square, phrase};
use crate::solve::Problem;
use crate::tour::Tour;
use crate::words::{counted, grouped, printable, roughly, shortened};

/// A program that makes no placement for this long is told so.
const LONG_SILENCE: Duration = Duration::from_secs(3);

/// In a shorter run, a sound program could shun an edge or a move by chance.
const PLACEMENTS_BEFORE_A_SUSPICION: u64 = 10_000;

/// Why no more of a trace will come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The program ended by itself.
    Exited(ExitStatus),
    /// A saved trace or a pipe ended. It may have been cut short.
    TraceEnded,
    /// The user or the time limit stopped it.
    Stopped,
    IllegalLine,
    /// The first line is not on the start that was given.
    OtherStart(Line),
    Repeats {
        period: u64,
    },
    /// The compiler's message is the output.
    NotBuilt,
    /// It could not be run or read, for the reason in this sentence.
    Refused(String),
}

/// All that can be said about a program at one moment.
#[derive(Clone)]
pub struct Diagnosis {
    pub problem: Problem,
    pub language: Option<&'static Language>,
    pub is_building: bool,
    pub ending: Option<Ending>,
    /// The end of what it has printed besides the trace.
    pub output: String,
    /// The first square of its latest path.
    pub start: Option<Square>,
    pub placements: u64,
    pub longest: usize,
    pub tours: u64,
    /// Its first tour, and the placement that completed it.
    pub first_tour: Option<(Tour, u64)>,
    pub fault: Option<Fault>,
    pub(super) cause: Option<Cause>,
    pub(super) suspicion: Option<Cause>,
    /// Whether the moves that were untried at its end have been judged.
    pub(super) is_ending_judged: bool,
    /// Whether the proof's budget left some skipped move undecided.
    pub(super) has_undecided_skips: bool,
    /// `None` unless it has been plain backtracking.
    pub(super) needs: Option<Needs>,
    /// Placements a second, if a program is being run.
    pub(super) rate: Option<f64>,
    /// How long it has gone without a placement, and without any output.
    pub(super) since_placement: Duration,
    pub(super) since_output: Duration,
}

impl Diagnosis {
    /// Before anything has happened.
    pub fn new(problem: Problem, language: Option<&'static Language>) -> Self {
        Self {
            problem,
            language,
            is_building: false,
            ending: None,
            output: String::new(),
            start: None,
            placements: 0,
            longest: 0,
            tours: 0,
            first_tour: None,
            fault: None,
            cause: None,
            suspicion: None,
            is_ending_judged: false,
            has_undecided_skips: false,
            needs: None,
            rate: None,
            since_placement: Duration::ZERO,
            since_output: Duration::ZERO,
        }
    }

    /// The likely cause, if the fault is a missed tour.
    pub fn cause(&self) -> Option<Cause> {
        self.fault.as_ref()?.missed_tour().and(self.cause)
    }

    /// How many placements plain backtracking takes to its first tour, if that is known.
    pub fn needs(&self) -> Option<u64> {
        match self.needs {
            Some(Needs::ToATour(placements)) if self.fault.is_none() => Some(placements),
            _ => None,
        }
    }

    /// Whether the program has had its chance, and printed no trace line.
    pub fn lacks_a_trace(&self) -> bool {
        let has_ended = matches!(self.ending, Some(Ending::Exited(_) | Ending::TraceEnded));
        self.placements == 0 && (has_ended || self.is_silent())
    }

    pub fn is_silent(&self) -> bool {
        self.since_placement >= LONG_SILENCE && matches!(self.ending, None | Some(Ending::Stopped))
    }

    /// Whether there is more to say than that all is well so far.
    pub fn has_news(&self) -> bool {
        self.fault.is_some() || self.is_silent() || self.tours > 0 || self.forecast().is_some()
    }

    /// The fault and its likely cause.
    pub fn reason(&self) -> Option<Phrase> {
        let sentence = self.fault.as_ref()?.sentence(self.problem.board());
        Some(match self.cause() {
            Some(cause) => phrase![sentence, " ", cause.question()],
            None => sentence,
        })
    }

    /// All that the student should read, the most useful first.
    pub fn summary(&self) -> Phrase {
        let trouble = self.trouble();
        let search = if trouble.is_none() { self.about_the_search() } else { None };
        let mut summary = Phrase::default();
        for sentence in [self.reason(), trouble, search, self.about_the_start()].into_iter().flatten() {
            if summary != Phrase::default() {
                summary.push(" ");
            }
            summary.push(sentence);
        }
        summary
    }

    /// What keeps it from going on, other than a fault.
    fn trouble(&self) -> Option<Phrase> {
        let sentence = match &self.ending {
            Some(Ending::NotBuilt) => {
                format!(
                    "Your program did not build: {}",
                    telling_line(self.output.lines()).unwrap_or_default()
                )
            }
            Some(Ending::Refused(why)) if self.placements == 0 && !self.output.is_empty() => {
                format!("{why} {}", self.asking_for_a_trace())
            }
            Some(Ending::Refused(why)) => why.clone(),
            Some(Ending::Exited(status)) if !status.success() => {
                let message = telling_line(self.output.lines().rev()).unwrap_or_default();
                let crash = format!("Your program failed ({status}). {message}");
                if self.placements > 0 { crash } else { format!("{crash} {}", self.asking_for_a_trace()) }
            }
            Some(Ending::Repeats { period }) => format!(
                "Your program makes the same {} over and over, so it was stopped. \
                 When it comes back to a square, does it go on with the next move?",
                if *period == 1 { "placement".to_owned() } else { counted(period, "placement") }
            ),
            Some(Ending::OtherStart(line)) => {
                return Some(phrase![
                    format!("The trace begins with \"{line}\", but the start is "),
                    self.problem.board().mention(self.problem.start()),
                    ". Does your program read its start from the input, and print the line for the start too?"
                ]);
            }
            None if self.is_silent() => self.about_silence(),
            Some(_) if self.is_silent() && self.placements > 0 => self.about_silence(),
            Some(_) if self.placements == 0 && self.fault.is_none() => self.asking_for_a_trace(),
            Some(_) | None => return None,
        };
        Some(sentence.trim_end().into())
    }

    fn asking_for_a_trace(&self) -> String {
        let line = self.language.unwrap_or(Language::PYTHON).trace_line;
        format!("There is no trace. Add this line where the knight is put on a square: {line}")
    }

    fn about_silence(&self) -> String {
        let seconds = self.since_placement.as_secs();
        let what = if self.since_output >= LONG_SILENCE { "nothing" } else { "no trace line" };
        let question = if self.placements == 0 {
            self.asking_for_a_trace()
        } else {
            "Is it in a loop that places no knight, or is its output held in a buffer?".to_owned()
        };
        format!("Your program has printed {what} for {seconds} s. {question}")
    }

    fn about_the_search(&self) -> Option<Phrase> {
        if let Some((_, placement)) = self.first_tour {
            return Some(self.about_tours(placement).into());
        }
        if self.fault.is_some() || self.placements == 0 {
            return None;
        }
        if self.has_undecided_skips {
            return Some(
                "Your program skips some moves. Checking whether they lead to a tour took too long, so nothing was proved."
                    .into(),
            );
        }
        if self.is_ending_judged {
            let start = self.problem.board().mention(self.start?);
            return Some(phrase![
                "Your program ended with no tour, and it is right: none starts on ",
                start,
                "."
            ]);
        }
        if let Some(cause) = self.suspicion
            && self.placements >= PLACEMENTS_BEFORE_A_SUSPICION
        {
            return Some(
                format!("No fault is proved so far, but your program skips moves. {}", cause.question())
                    .into(),
            );
        }
        let sentence = self.forecast().unwrap_or_else(|| "No fault has been found so far.".to_owned());
        if self.ending == Some(Ending::TraceEnded) {
            return Some(phrase![
                "The trace ends before the search does, so it may have been cut short. ",
                sentence
            ]);
        }
        Some(sentence.into())
    }

    fn about_tours(&self, placement: u64) -> String {
        let found = format!("found a tour at placement {}", grouped(placement));
        if self.fault.is_some() {
            return format!("It {found}.");
        }
        let mut sentences = if placement == self.placements {
            format!("Your program {found}.")
        } else {
            format!(
                "Your program {found}, and went on: {} in all. Unless it is meant to list them all, it has not noticed. \
                 Is its test for \"done\" right, and does each call return true to its caller?",
                counted(self.tours, "tour")
            )
        };
        if self.has_undecided_skips {
            sentences += " Checking the moves that it skips took too long, so nothing was proved about them.";
        }
        sentences
    }

    fn forecast(&self) -> Option<String> {
        let wait = |placements: u64, opening: &str| match self.rate {
            Some(rate) if placements > self.placements => {
                format!("{opening} {} more", roughly((placements - self.placements) as f64 / rate))
            }
            _ => String::new(),
        };
        let needs = match self.needs? {
            Needs::ToATour(all) => {
                format!("In this move order it needs {}{}.", counted(all, "placement"), wait(all, ":"))
            }
            Needs::ToFindNone(all) => format!(
                "There is no tour, and it needs {} to find that out{}.",
                counted(all, "placement"),
                wait(all, ":")
            ),
            Needs::MoreThan(least) => format!(
                "In the move order seen so far it needs over {}{}. Pruning or Warnsdorff's rule would help.",
                counted(least, "placement"),
                wait(least, ", and that many take")
            ),
            Needs::Unknown => return None,
        };
        Some(format!("This is plain backtracking, and it is right. {needs}"))
    }

    fn about_the_start(&self) -> Option<Phrase> {
        let start = self.start?;
        if self.problem.starts_anywhere() || start == self.problem.start() {
            return None;
        }
        let name = |square| self.problem.board().mention(square);
        Some(phrase!["It starts on ", name(start), ", and not on ", name(self.problem.start()), "."])
    }
}

/// The first of these lines that speaks of an error, or else the first that has any text.
pub fn telling_line<'a>(lines: impl Iterator<Item = &'a str> + Clone) -> Option<String> {
    let speaks_of_an_error = |line: &&str| {
        let line = line.to_lowercase();
        ["error", "exception", "panicked"].iter().any(|word| line.contains(word))
    };
    let mut lines = lines.map(str::trim).filter(|line| !line.is_empty());
    let line = lines.clone().find(speaks_of_an_error).or(lines.next())?;
    Some(printable(&shortened(line, 200)))
}
