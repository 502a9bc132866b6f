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
    /// Keeps a reading, if it is among the best and does not repeat a better one.
    pub fn offer(&mut self, reading: Reading) {
        let moves = reading.knight_moves();
        let place = self.0.partition_point(|&(better, _)| better >= moves);
        let is_repeat = self.0[..place].iter().any(|(_, better)| repeats(&reading, better));
        if !is_repeat {
            self.0.insert(place, (moves, reading));
            self.0.truncate(MOST_KEPT);
        }
    }

    /// The best reading, unless another part of the text is nearly as much of a tour, and differs.
    pub fn winner(self, text: &str) -> Result<Option<Reading>, ReadError> {
        let mut readings = self.0.into_iter();
        let Some((most_moves, best)) = readings.next() else { return Ok(None) };
        for (moves, other) in readings {
            let is_elsewhere = other.span.end <= best.span.start || best.span.end <= other.span.start;
            let is_nearly_as_long = 4 * moves >= 3 * most_moves;
            if is_elsewhere && is_nearly_as_long && best.is_convincing() && !repeats(&other, &best) {
                return Err(different_tours(text, &best, &other));
            }
        }
        Ok(Some(best))
    }
}

fn different_tours(text: &str, one: &Reading, other: &Reading) -> ReadError {
    let earlier = line_at(text, one.span.start.min(other.span.start));
    let later = line_at(text, one.span.start.max(other.span.start));
    ReadError::unreadable(format!(
        "it holds different tours, at line {earlier} and at line {later}; keep just the one that is meant"
    ))
}

/// Whether `part` is `whole` or a beginning of it, perhaps turned or mirrored.
/// No symmetry changes how far each square is from the first.
fn repeats(part: &Reading, whole: &Reading) -> bool {
    if part.squares.len() > whole.squares.len() {
        return false;
    }
    let mut pairs = part.squares.iter().zip(&whole.squares);
    pairs.all(|(&one, &other)| {
        squared_distance(part.squares[0], one) == squared_distance(whole.squares[0], other)
    })
}

fn squared_distance(from: Square, to: Square) -> u64 {
    let down = u64::from(from.row().abs_diff(to.row()));
    let across = u64::from(from.col().abs_diff(to.col()));
    down * down + across * across
}
