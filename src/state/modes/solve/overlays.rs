//! Things to paint over the squares.

use std::collections::HashMap;

use crate::board::{Size, Square};
use crate::file::Flaw;
use crate::picture::{Colour, Key, Overlay, Sign};
use crate::solve::Position;
use crate::solve::can_start;
use crate::state::modes::every_start::survey::{StartOutcome, Survey};
use crate::words::{counted, grouped, rounded};

/// The squares that can start a tour.
pub enum Starts<'a> {
    /// Theory covers full boards with a free end.
    Known {
        size: Size,
        closed: bool,
    },
    Surveyed(&'a Survey),
}

impl Starts<'_> {
    fn can_start(&self, square: Square) -> Option<bool> {
        match self {
            Self::Known { size, closed } => Some(can_start(*size, *closed, square)),
            Self::Surveyed(survey) => match survey.findings.get(&square)?.verdict {
                StartOutcome::Found => Some(true),
                StartOutcome::Impossible => Some(false),
                StartOutcome::Stuck | StartOutcome::OverBudget => None,
            },
        }
    }
}

impl Overlay for Starts<'_> {
    fn tint(&self, square: Square) -> Option<(Colour, f32)> {
        self.can_start(square)?.then_some((Colour::GREEN, 0.55))
    }

    fn sign(&self, square: Square) -> Option<Sign> {
        match self.can_start(square) {
            Some(can) => can.then_some(Sign::Tick),
            None => Some(Sign::Question),
        }
    }

    fn describe(&self, square: Square) -> Option<String> {
        Some(
            self.can_start(square)
                .map_or("not known", |can| if can { "can start a tour" } else { "starts no tour" })
                .to_owned(),
        )
    }

    fn legend(&self) -> Vec<Key> {
        vec![Key::Swatch(Colour::GREEN, Sign::Tick, "a tour can start here")]
    }
}

/// Where a value lies between 1 and `most`, on a scale of powers: efforts differ a millionfold.
fn log_share(value: u64, most: u64) -> f32 {
    (value.max(1) as f32).ln() / (most.max(2) as f32).ln()
}

fn spellings(value: u64) -> Vec<String> {
    vec![grouped(value), rounded(value as f64)]
}

/// How often a search has put the knight on each square.
pub struct Heat<'a> {
    position: &'a Position,
    size: Size,
    most: u64,
}

impl<'a> Heat<'a> {
    pub fn of(position: &'a Position, size: Size) -> Option<Self> {
        Some(Self { position, size, most: position.heat.iter().copied().max()?.max(2) })
    }

    /// The walk of a known path is not counted square by square, but visits each once.
    fn at(&self, square: Square) -> u64 {
        self.position.heat[self.size.index(square)].max(self.position.trail.number(square).is_some().into())
    }
}

impl Overlay for Heat<'_> {
    fn tint(&self, square: Square) -> Option<(Colour, f32)> {
        Some(self.at(square))
            .filter(|&heat| heat > 0)
            .map(|heat| (Colour::heat(((heat - 1) as f32 / self.most as f32).sqrt()), 0.95))
    }

    fn value(&self, square: Square) -> Vec<String> {
        if self.at(square) > 0 { spellings(self.at(square)) } else { Vec::new() }
    }

    fn describe(&self, square: Square) -> Option<String> {
        Some(counted(self.at(square), "placement"))
    }

    fn legend(&self) -> Vec<Key> {
        vec![Key::Scale {
            colour: Colour::heat,
            low: "1".to_owned(),
            high: grouped(self.most),
            meaning: "placements on a square",
        }]
    }
}

impl StartOutcome {
    fn look(self) -> (Colour, Sign, &'static str) {
        match self {
            Self::Found => (Colour::GREEN, Sign::Tick, "found"),
            Self::Stuck => (Colour::AMBER, Sign::Exclamation, "stuck"),
            Self::Impossible => (Colour::ALARM.mix(Colour::WHITE, 0.55), Sign::Cross, "no tour"),
            Self::OverBudget => (Colour::INK.mix(Colour::WHITE, 0.72), Sign::Question, "over budget"),
        }
    }
}

/// Each start by its outcome, and each tour by the effort that it took.
impl Overlay for &Survey {
    fn tint(&self, square: Square) -> Option<(Colour, f32)> {
        let finding = self.findings.get(&square)?;
        let effort = || Colour::effort(log_share(finding.placements, self.subject.budget));
        Some((if finding.verdict == StartOutcome::Found { effort() } else { finding.verdict.look().0 }, 0.85))
    }

    fn sign(&self, square: Square) -> Option<Sign> {
        self.findings.get(&square).map(|finding| finding.verdict.look().1)
    }

    fn value(&self, square: Square) -> Vec<String> {
        let finding = self
            .findings
            .get(&square)
            .filter(|finding| finding.verdict != StartOutcome::OverBudget && finding.placements > 0);
        finding.map(|finding| spellings(finding.placements)).unwrap_or_default()
    }

    fn describe(&self, square: Square) -> Option<String> {
        self.findings.get(&square).map(|finding| {
            format!("{} after {}", finding.verdict.look().2, counted(finding.placements, "placement"))
        })
    }

    fn legend(&self) -> Vec<Key> {
        let found = Key::Scale {
            colour: Colour::effort,
            low: "1".to_owned(),
            high: rounded(self.subject.budget as f64),
            meaning: "placements to a tour",
        };
        let others =
            [StartOutcome::Stuck, StartOutcome::OverBudget, StartOutcome::Impossible].map(StartOutcome::look);
        [found]
            .into_iter()
            .chain(others.map(|(colour, sign, meaning)| Key::Swatch(colour, sign, meaning)))
            .collect()
    }
}

/// The part of a wrong tour from its fault on, with the places that the file gives those squares.
pub struct Unreached {
    fault: Option<Square>,
    numbers: HashMap<Square, usize>,
}

impl Unreached {
    pub fn of(flaw: &Flaw) -> Self {
        // Backwards, so that a square that is listed twice keeps its first number.
        Self { fault: flaw.square(), numbers: flaw.rest.iter().copied().rev().collect() }
    }
}

impl Overlay for Unreached {
    fn tint(&self, square: Square) -> Option<(Colour, f32)> {
        (Some(square) == self.fault).then(|| (StartOutcome::Impossible.look().0, 1.0))
    }

    fn sign(&self, square: Square) -> Option<Sign> {
        (Some(square) == self.fault).then_some(Sign::Cross)
    }

    fn value(&self, square: Square) -> Vec<String> {
        self.numbers.get(&square).map(usize::to_string).into_iter().collect()
    }

    fn describe(&self, square: Square) -> Option<String> {
        let number = self.numbers.get(&square)?;
        Some(format!(
            "{}listed as {number}",
            if Some(square) == self.fault { "the first fault, " } else { "" }
        ))
    }

    fn legend(&self) -> Vec<Key> {
        vec![Key::Swatch(
            StartOutcome::Impossible.look().0,
            Sign::Cross,
            "the first fault; the squares listed after it have small numbers",
        )]
    }
}
