//! A move as it is drawn.

use crate::board::{Move, Size, Square};

/// The straight line between two squares a knight's move apart. It has no direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line {
    upper: Square,
    lower: Square,
}

impl Line {
    pub fn new(one: Square, other: Square) -> Self {
        Self { upper: one.min(other), lower: one.max(other) }
    }

    /// The upper end, and then the lower.
    pub fn ends(self) -> [Square; 2] {
        [self.upper, self.lower]
    }

    /// Whether the two meet at a point that is an end of neither.
    fn crosses(self, other: Self) -> bool {
        self.separates(other) && other.separates(self)
    }

    /// The lines of a full board that cross this one. There are at most nine.
    pub fn crossing_lines(self, size: Size) -> Vec<Self> {
        /// Lines that cross have their upper ends at most so many columns apart.
        const REACH: u16 = 3;
        let mut found = Vec::new();
        for row in self.upper.row().saturating_sub(1)..self.lower.row() {
            for col in self.upper.col().saturating_sub(REACH)..=self.upper.col() + REACH {
                let upper = Square::new(row, col);
                if !size.contains(upper) {
                    continue;
                }
                for lower in size.neighbours(upper) {
                    if lower > upper && self.crosses(Self { upper, lower }) {
                        found.push(Self { upper, lower });
                    }
                }
            }
        }
        found
    }

    /// The lines of a full board that go straight on from either end.
    pub fn continuations(self, size: Size) -> Vec<Self> {
        let mut found = Vec::new();
        for (from, to) in [(self.upper, self.lower), (self.lower, self.upper)] {
            if let Some(knight_move) = Move::between(from, to)
                && let Some(beyond) = size.step(to, knight_move)
            {
                found.push(Self::new(to, beyond));
            }
        }
        found
    }

    /// Whether the other's ends lie strictly on opposite sides of this line, however far it is extended.
    fn separates(self, other: Self) -> bool {
        self.side(other.upper) * self.side(other.lower) < 0
    }

    /// A cross product: positive on one side of the line, negative on the other, and 0 on it.
    fn side(self, square: Square) -> i32 {
        let down = |end: Square| i32::from(end.row()) - i32::from(self.upper.row());
        let across = |end: Square| i32::from(end.col()) - i32::from(self.upper.col());
        down(self.lower) * across(square) - across(self.lower) * down(square)
    }
}
