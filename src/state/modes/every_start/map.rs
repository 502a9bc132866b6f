//! The overlay of Every start.

use crate::board::Square;
use crate::picture::{Colour, Key, Overlay, Sign};
use crate::state::modes::survey::{StartOutcome, Survey};
use crate::words::{counted, grouped, rounded};

/// Each start by its outcome, and each tour by the effort that it took.
pub struct OutcomeMap<'a> {
    survey: &'a Survey,
    /// The placements at the top of the colour scale.
    most: u64,
}

impl<'a> OutcomeMap<'a> {
    pub fn of(survey: &'a Survey) -> Self {
        Self { survey, most: survey.subject.budget }
    }

    /// Efforts differ a millionfold, so the scale is logarithmic.
    fn effort_colour(&self, placements: u64) -> Colour {
        Colour::effort((placements.max(1) as f32).ln() / (self.most.max(2) as f32).ln())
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
        let mut keys = vec![Key::Scale {
            colour: Colour::effort,
            low: "1".to_owned(),
            high: rounded(self.most as f64),
            meaning: "placements to a tour",
        }];
        for outcome in [StartOutcome::Stuck, StartOutcome::OverBudget, StartOutcome::Impossible] {
            keys.push(Key::Swatch(colour(outcome), sign(outcome), outcome.name()));
        }
        keys
    }
}
