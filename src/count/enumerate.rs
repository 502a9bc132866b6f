//! Counting as it is first taught: walk every path, and count those that are tours.

use super::{CountError, Question, Tours, Workers};
use crate::board::Square;
use crate::stop::Stopped;

/// A set of squares is one machine word. No board near this size would ever finish anyway.
pub const MAX_SQUARES: usize = 64;

pub fn count(question: &Question, workers: &Workers) -> Result<u128, CountError> {
    let board = &question.board;
    if board.square_count() > MAX_SQUARES {
        return Err(CountError::OutOfReach(format!(
            "walking every path of more than {MAX_SQUARES} squares would never end"
        )));
    }
    let squares: Vec<Square> = board.squares().collect();
    let set = |members: &mut dyn Iterator<Item = Square>| {
        members.filter_map(|square| squares.binary_search(&square).ok()).map(|index| 1 << index).sum()
    };
    let neighbours: Vec<u64> = squares.iter().map(|&square| set(&mut board.neighbours(square))).collect();
    let (all, closed): (u64, _) = (set(&mut squares.iter().copied()), question.tours == Tours::Closed);

    let starts = question.starts().iter().filter_map(|start| squares.binary_search(start).ok()).collect();
    let counts = workers.share(
        starts,
        || 0,
        |count, start: usize| {
            let last_squares = if closed { neighbours[start] } else { all };
            *count += Walk { neighbours: &neighbours, last_squares, placements: 0, workers }
                .tours(start, all ^ 1 << start)?;
            Ok(())
        },
    )?;
    // A cycle is walked once in each direction. Two squares are a move and its reverse, and no cycle.
    Ok(counts.into_iter().sum::<u128>() / if closed { 2 } else { 1 })
}

struct Walk<'a> {
    neighbours: &'a [u64],
    last_squares: u64,
    placements: u32,
    workers: &'a Workers<'a>,
}

impl Walk<'_> {
    /// In how many ways a knight on `here` can visit all the `free` squares.
    fn tours(&mut self, here: usize, free: u64) -> Result<u128, Stopped> {
        if free == 0 {
            return Ok((self.last_squares >> here & 1).into());
        }
        self.placements = self.placements.wrapping_add(1);
        if self.placements.is_multiple_of(1 << 20) {
            self.workers.check()?;
        }
        let (mut moves, mut tours) = (self.neighbours[here] & free, 0);
        while moves != 0 {
            let next = moves.trailing_zeros() as usize;
            moves &= moves - 1;
            tours += self.tours(next, free ^ 1 << next)?;
        }
        Ok(tours)
    }
}
