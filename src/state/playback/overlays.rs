//! The overlays of a search: where it has spent its placements, and which squares it has cut off.

use std::collections::BTreeMap;

use super::timeline::Timeline;
use crate::board::{Board, Notation, Square};
use crate::picture::{Colour, Key, Overlay, Sign};
use crate::solve::Position;
use crate::tour::Trail;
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
        let low = "1".to_owned();
        let high = grouped(self.most);
        vec![Key::Scale { colour: Colour::heat, low, high, meaning: "placements on a square" }]
    }
}

/// Squares that the knight can no longer reach, and what the search has spent since it cut them off.
///
/// This is why plain backtracking thrashes: it does not look, and so tries every path below the move.
pub struct CutOff<'a> {
    timeline: &'a Timeline,
    /// The step at which the search has this path, if it has tried it.
    step: Option<u64>,
    notation: Notation,
    /// For each, the place in the path of the move that cut it off.
    since: BTreeMap<Square, usize>,
}

impl<'a> CutOff<'a> {
    pub fn of(
        timeline: &'a Timeline,
        trail: &Trail,
        step: Option<u64>,
        board: &Board,
        notation: Notation,
    ) -> Self {
        let mut since = BTreeMap::new();
        for square in board.squares() {
            if let Some(place) = cut_off_since(square, board, trail) {
                since.insert(square, place);
            }
        }
        Self { timeline, step, notation, since }
    }

    /// Such as `cut off since move 23, so the last 1,204 placements were wasted`.
    fn in_words(&self, place: usize) -> String {
        let since = format!("cut off since move {}", grouped(self.notation.number(place)));
        let timeline = self.timeline;
        let Some(step) = self.step.filter(|&step| step >= timeline.first()) else { return since };
        let now = timeline.mark(step);
        let (wasted, is_exact) = match timeline.last_shallower(now, place as u32) {
            Some(before) => (now.tally.placements - before.tally.placements - 1, true),
            None => (now.tally.placements - timeline.mark(timeline.first()).tally.placements, false),
        };
        let at_least = if is_exact { "" } else { "at least " };
        match wasted {
            0 => since,
            1 => format!("{since}, so {at_least}the last placement was wasted"),
            _ => format!("{since}, so {at_least}the last {} placements were wasted", grouped(wasted)),
        }
    }
}

/// An unvisited square is cut off once the knight has visited its last neighbour, and gone elsewhere.
pub fn cut_off_since(square: Square, board: &Board, trail: &Trail) -> Option<usize> {
    if trail.number(square).is_some() {
        return None;
    }
    let mut last_neighbour = 0;
    for neighbour in board.neighbours(square) {
        last_neighbour = last_neighbour.max(trail.number(neighbour)?);
    }
    if last_neighbour < trail.len() { Some(last_neighbour + 1) } else { None }
}

impl Overlay for CutOff<'_> {
    fn tint(&self, square: Square) -> Option<(Colour, f32)> {
        self.since.get(&square)?;
        Some((Colour::PALE_RED, 1.0))
    }

    fn sign(&self, square: Square) -> Option<Sign> {
        self.since.get(&square)?;
        Some(Sign::Cross)
    }

    fn value(&self, square: Square) -> Vec<String> {
        let Some(&place) = self.since.get(&square) else { return Vec::new() };
        let number = self.notation.number(place);
        vec![format!("since {number}"), number.to_string()]
    }

    fn is_on_empty_squares(&self) -> bool {
        true
    }

    fn describe(&self, square: Square) -> Option<String> {
        Some(self.in_words(*self.since.get(&square)?))
    }

    fn legend(&self) -> Vec<Key> {
        let earliest = self.since.iter().min_by_key(|&(_, place)| place);
        let Some((&square, &place)) = earliest else {
            return vec![Key::Words("No square is cut off.".to_owned())];
        };
        let name = self.notation.square(self.timeline.position().trail.size(), square);
        vec![Key::Words(format!("{name} has been {}.", self.in_words(place)))]
    }
}
