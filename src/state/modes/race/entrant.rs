//! Who can enter a race.

use crate::solve::{Method, Setting, Strategy, TieBreak};

/// A strategy, with a tie-break if it takes one.
#[derive(Clone, Copy, PartialEq)]
pub struct Entrant {
    pub strategy: Strategy,
    pub tie_break: TieBreak,
}

impl Entrant {
    /// Every strategy, once for each tie-break that makes a difference to it.
    pub fn all() -> Vec<Self> {
        let mut all = Vec::new();
        for &strategy in Strategy::ALL {
            for &tie_break in TieBreak::ALL {
                if tie_break == TieBreak::default() || strategy.reads(Setting::TieBreak) {
                    all.push(Self { strategy, tie_break });
                }
            }
        }
        all
    }

    /// All entrants share the move order and seed of `base`.
    pub fn method(self, base: Method) -> Method {
        Method { strategy: self.strategy, tie_break: self.tie_break, ..base }
    }

    /// Such as `Warnsdorff, Roth`.
    pub fn name(self) -> String {
        let name = self.strategy.about().name;
        if self.tie_break == TieBreak::default() {
            return name.to_owned();
        }
        format!("{name}, {}", self.tie_break.short_name())
    }
}
