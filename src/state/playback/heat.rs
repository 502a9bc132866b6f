//! Where a search has spent its time.

use crate::board::Square;
use crate::picture::{Colour, Key, Overlay};
use crate::solve::Position;
use crate::words::{counted, grouped, rounded};

/// How often a search has put the knight on each square.
pub struct Heat<'a> {
    position: &'a Position,
    most: u64,
}

impl<'a> Heat<'a> {
    /// `None` on a board too large for its placements to be counted square by square.
    pub fn of(position: &'a Position) -> Option<Self> {
        let most = position.heat.iter().copied().max()?;
        Some(Self { position, most: most.max(2) })
    }

    fn at(&self, square: Square) -> u64 {
        let trail = &self.position.trail;
        let placements = self.position.heat[trail.size().index(square)];
        // The walk of a known path is not counted square by square, but visits each once.
        if placements == 0 && trail.number(square).is_some() { 1 } else { placements }
    }
}

impl Overlay for Heat<'_> {
    fn tint(&self, square: Square) -> Option<(Colour, f32)> {
        let repeats = self.at(square).checked_sub(1)?;
        let share = repeats as f32 / self.most as f32;
        Some((Colour::heat(share.sqrt()), 1.0))
    }

    fn value(&self, square: Square) -> Vec<String> {
        match self.at(square) {
            0 => Vec::new(),
            placements => vec![grouped(placements), rounded(placements as f64)],
        }
    }

    fn is_foremost(&self) -> bool {
        true
    }

    fn describe(&self, square: Square) -> Option<String> {
        Some(counted(self.at(square), "placement"))
    }

    fn legend(&self) -> Vec<Key> {
        let high = grouped(self.most);
        vec![Key::Scale {
            colour: Colour::heat,
            low: "1".to_owned(),
            high,
            meaning: "placements on a square",
        }]
    }
}
