//! The overlay of Every start.

use crate::board::Square;
use crate::experiment::RunOutcome;
use crate::picture::{Colour, Key, Overlay, Sign};
use crate::state::modes::survey::Survey;
use crate::words::{counted, grouped, rounded};

/// Each start by its outcome, and by the effort that its tour took or the number of its tours.
pub struct OutcomeMap<'a> {
    survey: &'a Survey,
}

impl<'a> OutcomeMap<'a> {
    pub fn of(survey: &'a Survey) -> Self {
        Self { survey }
    }

    /// The figures at the two ends of the colour scale. There is no scale until two differ.
    fn scale(&self) -> Option<(u64, u64)> {
        self.survey.figure_range.filter(|(fewest, most)| fewest < most)
    }

    /// Figures differ a millionfold, so the scale is logarithmic.
    fn figure_colour(&self, figure: u64) -> Colour {
        let Some((fewest, most)) = self.scale() else { return colour(RunOutcome::Found) };
        let log = |figure: u64| (figure as f64).ln_1p();
        let share = (log(figure) - log(fewest)) / (log(most) - log(fewest));
        Colour::effort(share as f32)
    }
}

fn colour(outcome: RunOutcome) -> Colour {
    match outcome {
        RunOutcome::Found => Colour::GREEN,
        RunOutcome::Stuck => Colour::AMBER,
        RunOutcome::Impossible => Colour::PALE_RED,
        RunOutcome::OverBudget => Colour::PALE_GREY,
    }
}

fn sign(outcome: RunOutcome) -> Sign {
    match outcome {
        RunOutcome::Found => Sign::Tick,
        RunOutcome::Stuck => Sign::Exclamation,
        RunOutcome::Impossible => Sign::Cross,
        RunOutcome::OverBudget => Sign::Question,
    }
}

impl Overlay for OutcomeMap<'_> {
    fn tint(&self, square: Square) -> Option<(Colour, f32)> {
        let finding = self.survey.findings.get(&square)?;
        if finding.outcome == RunOutcome::Found {
            return Some((self.figure_colour(finding.figure()), 0.85));
        }
        Some((colour(finding.outcome), 0.85))
    }

    fn sign(&self, square: Square) -> Option<Sign> {
        Some(sign(self.survey.findings.get(&square)?.outcome))
    }

    fn value(&self, square: Square) -> Vec<String> {
        let Some(finding) = self.survey.findings.get(&square) else { return Vec::new() };
        if finding.outcome == RunOutcome::OverBudget || finding.placements == 0 {
            return Vec::new();
        }
        vec![grouped(finding.figure()), rounded(finding.figure() as f64)]
    }

    fn describe(&self, square: Square) -> Option<String> {
        let finding = self.survey.findings.get(&square)?;
        let what = match (finding.tours, finding.outcome) {
            (Some(tours), RunOutcome::Found) => counted(tours, "tour"),
            (Some(tours), RunOutcome::OverBudget) => {
                format!("over budget with {} so far", counted(tours, "tour"))
            }
            (_, outcome) => outcome.name().to_owned(),
        };
        Some(format!("{what} after {}", counted(finding.placements, "placement")))
    }

    fn legend(&self) -> Vec<Key> {
        let (of_scale, of_swatch) = if self.survey.subject.method.finds_all() {
            ("tours from a square", "tours, with their number")
        } else {
            ("placements to a tour", "a tour, with its placements")
        };
        let tours = match self.scale() {
            Some((fewest, most)) => Key::Scale {
                colour: Colour::effort,
                low: grouped(fewest),
                high: grouped(most),
                meaning: of_scale,
            },
            None => Key::Swatch(colour(RunOutcome::Found), sign(RunOutcome::Found), of_swatch),
        };
        let mut keys = vec![tours];
        for outcome in [RunOutcome::Stuck, RunOutcome::OverBudget, RunOutcome::Impossible] {
            keys.push(Key::Swatch(colour(outcome), sign(outcome), outcome.name()));
        }
        keys
    }
}
