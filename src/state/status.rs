//! What happened, in words.

use super::{Ending, Run, State, Tool};
use crate::solve::Outcome;
use crate::tour::Tour;
use crate::words::{counted, duration, grouped, sentence};

/// The mood of a message. Each has its own colour and its own sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Success,
    Warning,
    Refusal,
    Stopped,
}

/// The words above the board.
pub struct Status {
    pub tone: Tone,
    pub headline: String,
    /// Short facts, beside the headline.
    pub facts: String,
    /// A sentence below them.
    pub remark: String,
}

impl Status {
    pub fn new(tone: Tone, headline: &str, facts: impl Into<String>, remark: impl Into<String>) -> Self {
        Self { tone, headline: headline.to_owned(), facts: facts.into(), remark: remark.into() }
    }
}

/// A passing message, such as the result of saving.
#[derive(Clone)]
pub struct Notice {
    pub tone: Tone,
    pub text: String,
}

impl Notice {
    pub fn success(text: impl Into<String>) -> Self {
        Self { tone: Tone::Success, text: text.into() }
    }

    pub fn warning(text: impl Into<String>) -> Self {
        Self { tone: Tone::Warning, text: text.into() }
    }

    pub fn error(text: impl Into<String>) -> Self {
        Self { tone: Tone::Refusal, text: text.into() }
    }
}

impl State {
    pub fn status(&self) -> Status {
        let Some(run) = &self.run else {
            let what_then = match self.tool {
                Tool::Start => "and the knight will tour the board from there.",
                Tool::End => "for the tour to end on.",
                Tool::Hole => "or drag, to make holes. Then set a start.",
            };
            return Status::new(Tone::Plain, "Click a square", what_then, "");
        };
        let facts = self.facts(run);
        let obstacle = run.obstacle.as_ref().map(ToString::to_string);
        match run.ending_shown() {
            Some(Ending::Searched(report)) => {
                let reason = report.reason().unwrap_or_default();
                match &report.outcome {
                    Outcome::Found(tour) => Status::new(Tone::Success, "Found", facts, sentence(tour)),
                    Outcome::Impossible(_) => Status::new(Tone::Refusal, "Impossible", facts, reason),
                    Outcome::Stuck(_) => Status::new(Tone::Warning, "Stuck", facts, reason),
                    Outcome::Stopped => Status::new(Tone::Stopped, "Stopped", facts, reason),
                }
            }
            Some(Ending::Opened(tour)) => opened(tour, self.files.heading()),
            Some(Ending::Stopped) => {
                let remark = obstacle.unwrap_or_else(|| {
                    "You stopped the search, so nothing is decided. Play starts it again.".into()
                });
                Status::new(Tone::Stopped, "Stopped", facts, remark)
            }
            Some(Ending::Failed(why)) => Status::new(Tone::Refusal, "Cannot search", "", why),
            None => {
                let headline = match (run.is_busy(), run.can_stop()) {
                    (false, _) => "Paused",
                    (true, false) => "Replaying",
                    (true, true) if run.timeline.is_walking() => "Touring",
                    (true, true) if run.timeline.position().plan.is_some() => "Building",
                    (true, true) => "Searching",
                };
                Status::new(Tone::Plain, headline, facts, obstacle.unwrap_or_default())
            }
        }
    }

    fn facts(&self, run: &Run) -> String {
        let (board, position) = (&self.setup.board, run.timeline.position());
        let mut facts = vec![match &run.search {
            Some((problem, method)) => {
                format!("{} from {}", method.strategy.about().name, board.name(problem.start()))
            }
            None => self.files.heading(),
        }];
        if position.placements > 0 {
            facts.push(format!(
                "{} of {}",
                grouped(position.trail.len()),
                counted(board.square_count(), "square")
            ));
        }
        if let Some(plan) = position.plan.as_ref().filter(|_| position.placements == 0) {
            let (done, verb) =
                if position.joined > 0 { (position.joined + 1, "joined") } else { (position.laid, "toured") };
            facts.push(format!("{} of {} {verb}", grouped(done), counted(plan.tile_count(), "tile")));
        }
        if position.flips > 0 {
            facts.push(counted(position.flips, "flip"));
        }
        if position.backtracks > 0 {
            facts.push(counted(position.placements, "placement"));
        }
        if run.ending_shown().is_none() && run.can_stop() && run.elapsed.as_secs() > 0 {
            facts.push(duration(run.elapsed));
        }
        facts.join(" · ")
    }
}

fn opened(tour: &Tour, name: String) -> Status {
    let (tone, headline) =
        if tour.is_complete() { (Tone::Success, "Opened") } else { (Tone::Warning, "Unfinished") };
    Status::new(tone, headline, name, sentence(tour))
}
