//! How a run stands, in words.

use super::{Ending, Run};
use crate::board::Notation;
use crate::solve::Outcome;
use crate::state::Tone;
use crate::tour::Tour;
use crate::words::{counted, sentence};

impl Run {
    /// How the run ended, in a word, if the board is showing that.
    pub fn verdict(&self) -> Option<(Tone, &'static str)> {
        Some(match self.ending_shown()? {
            Ending::Searched(report) => match report.outcome {
                Outcome::Found(_) => (Tone::Success, "Found"),
                Outcome::Impossible(_) => (Tone::Refusal, "Impossible"),
                Outcome::Stuck(_) => (Tone::Warning, "Stuck"),
                Outcome::Stopped if report.gave_up => (Tone::Warning, "Undecided"),
                Outcome::Stopped => (Tone::Stopped, "Stopped"),
            },
            Ending::Opened(tour) if tour.is_complete() => (Tone::Success, "Opened"),
            Ending::Opened(_) => (Tone::Warning, "Unfinished"),
            Ending::Stopped => (Tone::Stopped, "Stopped"),
            Ending::Failed(_) => (Tone::Refusal, "Cannot search"),
        })
    }

    /// The tone of its verdict, which is plain until there is one.
    pub fn tone(&self) -> Tone {
        self.verdict().map_or(Tone::Plain, |(tone, _)| tone)
    }

    /// How the run ended, in a sentence, or else what theory has to say.
    pub fn remark(&self, notation: Notation) -> Option<String> {
        let describe = |tour: &Tour| sentence(tour.description().written_in(notation));
        match self.ending_shown() {
            Some(Ending::Searched(report)) => match &report.outcome {
                Outcome::Found(_) if report.tours > 0 => {
                    Some(format!("Every way has been tried: {} in all.", counted(report.tours, "tour")))
                }
                Outcome::Found(tour) => Some(describe(tour)),
                Outcome::Impossible(_) | Outcome::Stuck(_) | Outcome::Stopped => {
                    Some(report.reason()?.written_in(notation))
                }
            },
            Some(Ending::Opened(tour)) => Some(describe(tour)),
            Some(Ending::Failed(why)) => Some(why.clone()),
            Some(Ending::Stopped) if self.tour().is_some() => {
                Some("You stopped the search, and this is its best tour so far.".to_owned())
            }
            Some(Ending::Stopped) if self.timeline.position().tours > 0 => {
                Some("You stopped the search, so there may be more tours. Space starts it again.".to_owned())
            }
            Some(Ending::Stopped) if self.obstacle.is_none() => {
                Some("You stopped the search, so nothing is decided. Space starts it again.".to_owned())
            }
            Some(Ending::Stopped) | None => Some(self.obstacle.as_ref()?.sentence().written_in(notation)),
        }
    }

    /// What the run is doing, in a word.
    pub fn activity(&self) -> &'static str {
        if !self.is_busy() {
            "Paused"
        } else if !self.can_stop() {
            if self.timeline.last() == 0 { "Opening" } else { "Replaying" }
        } else if self.timeline.is_walking() {
            "Touring"
        } else if self.annealing().is_some() {
            "Annealing"
        } else if self.timeline.position().plan.is_some() {
            "Building"
        } else {
            "Searching"
        }
    }
}
