//! The overlay of Every start.

use crate::board::Square;
use crate::picture::{Colour, Key, Overlay, Sign};
use crate::state::modes::survey::{StartOutcome, Survey};
use crate::words::{counted, grouped, rounded};

/// Each start by its outcome, and each tour by the effort that it took.
pub struct OutcomeMap<'a> {
    survey: &'a Survey,
}

impl<'a> OutcomeMap<'a> {
    pub fn of(survey: &'a Survey) -> Self {
        Self { survey }
    }

    /// The placements at the two ends of the colour scale. There is no scale until two tours differ.
    fn scale(&self) -> Option<(u64, u64)> {
        self.survey.effort_range.filter(|(fewest, most)| fewest < most)
    }

    /// Efforts differ a millionfold, so the scale is logarithmic.
    fn effort_colour(&self, placements: u64) -> Colour {
        let Some((fewest, most)) = self.scale() else { return colour(StartOutcome::Found) };
        let log = |effort: u64| (effort as f64).ln_1p();
        let share = (log(placements) - log(fewest)) / (log(most) - log(fewest));
        Colour::effort(share as f32)
    }
}

fn colour(outcome: StartOutcome) -> Colour {
    match outcome {
        StartOutcome::Found => Colour::GREEN,
        StartOutcome::Stuck => Colour::AMBER,
        StartOutcome::Impossible => Colour::PALE_RED,
        StartOutcome::OverBudget => Colour::PALE_GREY,
    }
}

fn sign(outcome: StartOutcome) -> Sign {
    match outcome {
        StartOutcome::Found => Sign::Tick,
        StartOutcome::Stuck => Sign::Exclamation,
        StartOutcome::Impossible => Sign::Cross,
        StartOutcome::OverBudget => Sign::Question,
    }
}

impl Overlay for OutcomeMap<'_> {
    fn tint(&self, square: Square) -> Option<(Colour, f32)> {
        let finding = self.survey.findings.get(&square)?;
        if finding.outcome == StartOutcome::Found {
            return Some((self.effort_colour(finding.placements), 0.85));
        }
        Some((colour(finding.outcome), 0.85))
    }

    fn sign(&self, square: Square) -> Option<Sign> {
        Some(sign(self.survey.findings.get(&square)?.outcome))
    }

    fn value(&self, square: Square) -> Vec<String> {
        let Some(finding) = self.survey.findings.get(&square) else { return Vec::new() };
        if finding.outcome == StartOutcome::OverBudget || finding.placements == 0 {
            return Vec::new();
        }
        vec![grouped(finding.placements), rounded(finding.placements as f64)]
    }

    fn describe(&self, square: Square) -> Option<String> {
        let finding = self.survey.findings.get(&square)?;
        Some(format!("{} after {}", finding.outcome.name(), counted(finding.placements, "placement")))
    }

    fn legend(&self) -> Vec<Key> {
        let tours = match self.scale() {
            Some((fewest, most)) => Key::Scale {
                colour: Colour::effort,
                low: grouped(fewest),
                high: grouped(most),
                meaning: "placements to a tour",
            },
            None => Key::Swatch(
                colour(StartOutcome::Found),
                sign(StartOutcome::Found),
                "a tour, with its placements",
            ),
        };
        let mut keys = vec![tours];
        for outcome in [StartOutcome::Stuck, StartOutcome::OverBudget, StartOutcome::Impossible] {
            keys.push(Key::Swatch(colour(outcome), sign(outcome), outcome.name()));
        }
        keys
    }
}
