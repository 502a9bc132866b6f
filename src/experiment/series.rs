//! The runs of one method on one board, each within a budget.

use super::ExperimentError;
use crate::board::{Board, BoardError, Size, Square};
use crate::solve::{Method, Observer, Outcome, Problem, Report, SolveError, Step};
use crate::stop::{Stopped, Watch};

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

/// Auto makes no placements while it searches, so a run is also over budget after this many checks
/// without one. That takes seconds, and unlike a time limit it is the same on every machine.
const MOST_IDLE_CHECKS: u32 = 50_000;

/// How a run ended, without its path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum RunOutcome {
    Found,
    Stuck,
    /// No tour starts there, so it is not a failure of the method.
    Impossible,
    OverBudget,
}

impl RunOutcome {
    /// Of a search that only its budget could stop.
    fn of(report: &Report) -> Self {
        match report.outcome {
            Outcome::Found(_) => Self::Found,
            Outcome::Impossible(_) => Self::Impossible,
            Outcome::Stuck(_) | Outcome::Stopped if report.obstacle.is_some() => Self::Impossible,
            Outcome::Stuck(_) => Self::Stuck,
            Outcome::Stopped => Self::OverBudget,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Found => "found",
            Self::Impossible => "no tour",
            Self::Stuck => "stuck",
            Self::OverBudget => "over budget",
        }
    }
}

/// What is kept of a run. Experiments and the map of every start are both made of these.
#[derive(Clone, Copy)]
pub struct Trial {
    pub outcome: RunOutcome,
    pub placements: u64,
    /// The most squares that it had visited at once.
    pub length: u64,
    /// How many tours there were, if the method finds them all.
    pub tours: Option<u64>,
}

impl Trial {
    /// Searches, unless theory rules the start out.
    pub fn run(
        problem: &Problem,
        method: &Method,
        budget: u64,
        watch: &mut dyn Watch,
    ) -> Result<Self, ExperimentError> {
        let mut meter = Meter {
            watch,
            placements_left: budget,
            left_at_last_check: budget,
            idle_checks: 0,
            length: 0,
            longest: 0,
        };
        let report = method.observe(problem, &mut meter, |meter, _| meter.placements_left = 0)?;
        // A search that the watch cut short must not be counted.
        meter.watch.check()?;

        let mut trial = Self {
            outcome: RunOutcome::of(&report),
            // The report includes the placement that the meter refused.
            placements: if report.obstacle.is_some() { 0 } else { report.placements.min(budget) },
            length: meter.longest,
            tours: if method.finds_all() { Some(report.tours) } else { None },
        };
        if trial.outcome == RunOutcome::Found {
            // A tour that is built has no steps for the meter to see, but walking it counts like any other.
            trial.length = budget.min(problem.board().square_count() as u64);
            if report.placements > budget {
                trial.outcome = RunOutcome::OverBudget;
            }
        }
        Ok(trial)
    }

    /// The number that a map shows: the tours if they are counted, or else the placements.
    pub fn figure(&self) -> u64 {
        self.tours.unwrap_or(self.placements)
    }
}

/// Follows the length of the path, and stops a search that has used up its budget.
struct Meter<'a> {
    watch: &'a mut dyn Watch,
    placements_left: u64,
    left_at_last_check: u64,
    /// How many checks in a row have come with no placement between them.
    idle_checks: u32,
    length: u64,
    longest: u64,
}

impl Watch for Meter<'_> {
    fn check(&mut self) -> Result<(), Stopped> {
        if self.placements_left != self.left_at_last_check {
            self.left_at_last_check = self.placements_left;
            self.idle_checks = 0;
        }
        if self.idle_checks == MOST_IDLE_CHECKS {
            return Err(Stopped);
        }
        self.idle_checks += 1;
        self.watch.check()
    }
}

impl Observer for Meter<'_> {
    #[inline]
    fn step(&mut self, step: Step) -> Result<(), Stopped> {
        if step.is_placement() {
            self.placements_left = self.placements_left.checked_sub(1).ok_or(Stopped)?;
            self.length += 1;
            self.longest = self.longest.max(self.length);
        } else if step.is_removal() {
            self.length -= 1;
        }
        Ok(())
    }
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
