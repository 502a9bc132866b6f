//! The runs of one method on one board.

use super::ExperimentError;
use crate::board::{Board, BoardError, Size, Square};
use crate::solve::{Method, Problem, SolveError};

/// Runs that differ only in their start and their seed. They are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Series {
    pub size: Size,
    /// The method of run 0.
    pub method: Method,
    pub starts: Starts,
    pub runs: u64,
    /// The most placements in any one run.
    pub budget: u64,
}

/// Where the runs start.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Starts {
    /// On each square in row order, going round again as needed.
    InOrder,
    /// The same, but too few runs to go round are spread over the board, and do not just fill its top rows.
    Spread,
    On(Square),
}

impl Series {
    /// The start and board of a run.
    pub fn problem(&self, run: u64) -> Result<Problem, BoardError> {
        Problem::new(Board::new(self.size), self.start(run))
    }

    /// The method of a run, which has a seed of its own.
    pub fn method(&self, run: u64) -> Method {
        self.method.with_seed(self.method.seed.wrapping_add(run))
    }

    /// Fails if the start is off the board, or the strategy declines the board.
    pub fn check(&self) -> Result<(), ExperimentError> {
        let about = self.method.strategy.about();
        if let Some(why) = (about.declines)(&self.problem(0)?) {
            return Err(
                SolveError::Declined(format!("{} cannot take {} on. {why}", about.name, self.size)).into()
            );
        }
        Ok(())
    }

    fn start(&self, run: u64) -> Square {
        let area = self.size.area() as u64;
        let place = match self.starts {
            Starts::On(square) => return square,
            Starts::Spread if self.runs < area => run * spreading_stride(area) % area,
            Starts::Spread | Starts::InOrder => run % area,
        };
        let cols = u64::from(self.size.cols());
        Square::new((place / cols) as u16, (place % cols) as u16)
    }
}

/// Steps of the golden ratio's share of a circle leave the most even gaps. A stride with no factor
/// in common with the area meets no square twice, and keeps to no column or colour.
fn spreading_stride(area: u64) -> u64 {
    const GOLDEN_SHARE: f64 = 0.618_033_988_75;
    let mut stride = (area as f64 * GOLDEN_SHARE) as u64;
    while greatest_common_divisor(area, stride) > 1 {
        stride += 1;
    }
    stride
}

fn greatest_common_divisor(one: u64, other: u64) -> u64 {
    if other == 0 { one } else { greatest_common_divisor(other, one % other) }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn spread_starts_differ_and_reach_every_quarter_of_the_board() {
        for side in 10..=100 {
            let size = Size::new(side, side).unwrap();
            let series =
                Series { size, method: Method::default(), starts: Starts::Spread, runs: 99, budget: 1 };
            let starts: BTreeSet<Square> = (0..series.runs).map(|run| series.start(run)).collect();
            assert_eq!(starts.len(), 99);

            let mut quarters = [0; 4];
            for start in starts {
                quarters[usize::from(2 * (2 * start.row() / side) + 2 * start.col() / side)] += 1;
            }
            assert!(quarters.iter().all(|&count| count >= 15), "{size}: {quarters:?}");
        }
    }
}
