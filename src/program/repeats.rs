//! Noticing that a program makes the same placements over and over, in a few bytes.
//!
//! One path is kept as a landmark, and is replaced ever more rarely, as in Brent's cycle detection. A round
//! lasts from one return to the landmark until the next. Paths and rounds are compared by their hashes.

use crate::board::Square;

/// A search that restarts at random repeats a round now and then, but not this often in a row.
const LEAST_ROUNDS: u64 = 20;
const LEAST_PLACEMENTS: u64 = 1000;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Round {
    placements: u64,
    hash: u64,
}

#[derive(Default)]
pub struct Repeats {
    /// The hash of each beginning of the path.
    hashes: Vec<u64>,
    placements: u64,
    landmark: u64,
    next_landmark_at: u64,
    round: Round,
    last_round: Round,
    equal_rounds: u64,
}

impl Repeats {
    /// Takes a placement after the path's first `kept` squares. Returns the length of a round, once it is sure.
    #[inline]
    pub fn note(&mut self, square: Square, kept: usize) -> Option<u64> {
        self.hashes.truncate(kept);
        let square = u64::from(square.row()) << 16 | u64::from(square.col());
        let path = mixed(self.hashes.last().copied().unwrap_or(1), square);
        self.hashes.push(path);
        self.placements += 1;
        self.round = Round { placements: self.round.placements + 1, hash: mixed(self.round.hash, path) };

        if path == self.landmark {
            let round = std::mem::take(&mut self.round);
            self.equal_rounds = if round == self.last_round { self.equal_rounds + 1 } else { 0 };
            self.last_round = round;
            if self.equal_rounds >= LEAST_ROUNDS && self.equal_rounds * round.placements >= LEAST_PLACEMENTS {
                return Some(round.placements);
            }
        }
        // A landmark that is being repeated is kept, unless its round has overrun.
        let is_promising = self.equal_rounds > 0 && self.round.placements < self.last_round.placements;
        if self.placements >= self.next_landmark_at && !is_promising {
            self.landmark = path;
            self.next_landmark_at = self.placements + self.placements / 2 + 1;
            self.round = Round::default();
            self.last_round = Round::default();
            self.equal_rounds = 0;
        }
        None
    }
}

#[inline]
fn mixed(hash: u64, value: u64) -> u64 {
    const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
    (hash.rotate_left(23) ^ value).wrapping_add(1).wrapping_mul(ODD)
}
