//! What strategies report as they work, and the position that their steps lead to.

use std::sync::Arc;

use super::{Plan, Snapshot};
use crate::board::{Move, Square};
use crate::stop::{Stopped, Unwatched, Watch};
use crate::tour::Trail;

/// About a tenth of a millisecond of searching.
pub(super) const PLACEMENTS_PER_CHECK: u64 = 4096;

/// One small thing that a strategy did. Each holds what is needed to undo it.
#[derive(Clone, Debug, PartialEq)]
pub enum Step {
    /// The knight is put on its first square.
    Start(Square),
    /// The knight makes a move.
    Place(Move),
    /// The last move, which was this one, is taken back.
    TakeBack(Move),
    /// The last move, which was this one, is taken back at once, since no tour can follow it.
    Prune(Move),
    /// The path is a tour. It is counted, and the search goes on.
    Tour,
    /// The knight is taken off this start, to try another.
    Lift(Square),
    /// The whole path is turned round: it was searched for backwards, from its end.
    Reverse,
    /// The path's end is linked to this earlier square, and all that came after it is reversed.
    Flip(Square),
    /// The board is cut into tiles.
    Cut(Arc<Plan>),
    /// The plan's next tile gets its tour.
    Lay,
    /// The plan's next tile is spliced into its parent.
    Join,
    /// Annealing has come to this state.
    Anneal(Arc<Snapshot>),
}

impl Step {
    /// Whether the step puts the knight on a square.
    #[inline]
    pub fn is_placement(&self) -> bool {
        matches!(self, Self::Start(_) | Self::Place(_))
    }

    /// The move that the step takes back, if any.
    #[inline]
    pub fn move_undone(&self) -> Option<Move> {
        match *self {
            Self::TakeBack(knight_move) | Self::Prune(knight_move) => Some(knight_move),
            _ => None,
        }
    }

    /// Whether the step takes the last square off the path.
    #[inline]
    pub fn is_removal(&self) -> bool {
        matches!(self, Self::TakeBack(_) | Self::Prune(_) | Self::Lift(_))
    }

    /// Whether the step backs out of a dead end.
    #[inline]
    pub fn is_retreat(&self) -> bool {
        matches!(self, Self::TakeBack(_) | Self::Prune(_) | Self::Flip(_))
    }
}

/// Sees every step of a strategy. It may make the strategy wait, or stop it.
///
/// A strategy that moves the knight is generic over it, since a step takes only nanoseconds.
/// The others take it as `dyn`, so that they are compiled once.
pub trait Observer: Watch {
    /// Takes note of a step.
    #[inline]
    fn step(&mut self, _step: Step) -> Result<(), Stopped> {
        Ok(())
    }
}

impl Observer for Unwatched {}

/// Passes checks on to a watch, and ignores steps. The strategies are compiled once for all such watches.
pub(super) struct ChecksOnly<'a>(pub &'a mut dyn Watch);

impl Watch for ChecksOnly<'_> {
    fn check(&mut self) -> Result<(), Stopped> {
        self.0.check()
    }
}

impl Observer for ChecksOnly<'_> {}

/// Counts placements and tours on their way to another observer, and has it checked regularly.
pub(super) struct PlacementCounter<'a, O> {
    pub observer: &'a mut O,
    pub placements: u64,
    pub tours: u64,
}

impl<'a, O> PlacementCounter<'a, O> {
    pub fn new(observer: &'a mut O) -> Self {
        Self { observer, placements: 0, tours: 0 }
    }
}

impl<O: Observer> Watch for PlacementCounter<'_, O> {
    fn check(&mut self) -> Result<(), Stopped> {
        self.observer.check()
    }
}

impl<O: Observer> Observer for PlacementCounter<'_, O> {
    #[inline]
    fn step(&mut self, step: Step) -> Result<(), Stopped> {
        if step.is_placement() {
            self.placements += 1;
            if self.placements.is_multiple_of(PLACEMENTS_PER_CHECK) {
                self.observer.check()?;
            }
        } else if matches!(step, Step::Tour) {
            self.tours += 1;
        }
        self.observer.step(step)
    }
}

/// The board after some number of steps.
#[derive(Clone, Debug, PartialEq)]
pub struct Position {
    pub trail: Trail,
    pub placements: u64,
    pub backtracks: u64,
    pub flips: u64,
    /// How many tours Find all has counted.
    pub tours: u64,
    /// The placements on each square, row by row, or nothing on a large board.
    pub heat: Vec<u64>,
    /// The tiles of a divided board, how many are laid, and how many are joined to the first.
    pub plan: Option<Arc<Plan>>,
    pub laid: usize,
    pub joined: usize,
    pub annealing: Option<Arc<Snapshot>>,
}
