//! The best few readings of a text, and whether they agree.

use super::reading::Reading;
use crate::board::Square;
use crate::file::ReadError;
use crate::file::text::line_at;

/// So few are kept that a text of a million grids takes no more memory than one of ten.
const MOST_KEPT: usize = 8;

/// Readings with their knight's moves, the most first. Of equals, the earlier offer comes first.
#[derive(Default)]
pub struct Shortlist(Vec<(usize, Reading)>);

impl Shortlist {
    pub fn offer(&mut self, reading: Reading) {
        let moves = reading.knight_moves();
        let place = self.0.partition_point(|&(better, _)| better >= moves);
        if !self.0[..place].iter().any(|(_, better)| repeats(&reading, better)) {
            self.0.insert(place, (moves, reading));
            self.0.truncate(MOST_KEPT);
        }
    }

    /// The best reading, unless another part of the text is nearly as much of a tour, and differs.
    pub fn winner(self, text: &str) -> Result<Option<Reading>, ReadError> {
        let mut readings = self.0.into_iter();
        let Some((most, best)) = readings.next() else { return Ok(None) };
        let is_rival = |(moves, other): &(usize, Reading)| {
            let is_elsewhere = other.span.end <= best.span.start || best.span.end <= other.span.start;
            is_elsewhere && 4 * moves >= 3 * most && !repeats(other, &best)
        };
        match readings.find(is_rival).filter(|_| best.is_convincing()) {
            Some((_, rival)) => {
                let [one, other] = [&best, &rival].map(|reading| line_at(text, reading.span.start));
                Err(ReadError::unreadable(format!(
                    "it holds different tours, at line {} and at line {}; keep just the one that is meant",
                    one.min(other),
                    one.max(other)
                )))
            }
            None => Ok(Some(best)),
        }
    }
}

/// Whether `part` is `whole` or a beginning of it, perhaps turned or mirrored.
fn repeats(part: &Reading, whole: &Reading) -> bool {
    part.squares.len() <= whole.squares.len()
        && distances(&part.squares).zip(distances(&whole.squares)).all(|(one, other)| one == other)
}

/// The square of each square's distance from the first, which no symmetry changes.
fn distances(squares: &[Square]) -> impl Iterator<Item = u64> + '_ {
    let squared = |one: u16, other: u16| u64::from(one.abs_diff(other)).pow(2);
    squares
        .iter()
        .map(move |square| squared(square.row(), squares[0].row()) + squared(square.col(), squares[0].col()))
}
