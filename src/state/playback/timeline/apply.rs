//! What each step does to a position, and how to undo it.

use std::sync::Arc;

use crate::board::{Size, Square};
use crate::solve::{Position, Snapshot, Step};
use crate::stop::unwatched;
use crate::tour::Trail;

impl Position {
    pub fn new(size: Size) -> Self {
        Self {
            trail: Trail::new(size),
            placements: 0,
            backtracks: 0,
            flips: 0,
            tours: 0,
            heat: vec![0; heated(size)],
            plan: None,
            laid: 0,
            joined: 0,
            annealing: None,
        }
    }

    /// The memory that a position takes.
    pub fn bytes(size: Size) -> usize {
        size_of::<Self>() + size.area() * size_of::<u32>() + heated(size) * size_of::<u64>()
    }

    /// Takes a step, and returns roughly how many squares that touched.
    #[inline]
    pub fn apply(&mut self, step: Step) -> usize {
        match step {
            Step::Start(square) => {
                self.trail.begin(square);
                self.count_placement(1);
            }
            Step::Place(knight_move) => {
                self.trail.push(knight_move);
                self.count_placement(1);
            }
            Step::TakeBack(_) | Step::Prune(_) => {
                self.trail.pop();
                self.backtracks += 1;
            }
            Step::Tour => self.tours += 1,
            Step::Lift(_) => self.trail.pop(),
            Step::Reverse => return self.reverse(),
            Step::Flip(pivot) => {
                self.flips += 1;
                return self.flip(pivot);
            }
            Step::Cut(plan) => self.plan = Some(plan),
            Step::Lay => self.laid += 1,
            Step::Join => self.joined += 1,
            Step::Anneal(snapshot) => return self.show(Some(snapshot)),
        }
        1
    }

    /// The opposite of [`Self::apply`].
    #[inline]
    pub fn undo(&mut self, step: Step) -> usize {
        match step {
            Step::Start(_) | Step::Place(_) => {
                self.count_placement(-1);
                self.trail.pop();
            }
            Step::TakeBack(knight_move) | Step::Prune(knight_move) => {
                self.trail.push(knight_move);
                self.backtracks -= 1;
            }
            Step::Tour => self.tours -= 1,
            Step::Lift(start) => self.trail.begin(start),
            Step::Reverse => return self.reverse(),
            Step::Flip(pivot) => {
                self.flips -= 1;
                return self.flip(pivot);
            }
            Step::Cut(_) => self.plan = None,
            Step::Lay => self.laid -= 1,
            Step::Join => self.joined -= 1,
            Step::Anneal(snapshot) => return self.show(snapshot.previous.clone()),
        }
        1
    }

    #[inline]
    fn count_placement(&mut self, change: i64) {
        self.placements = self.placements.wrapping_add_signed(change);
        if let Some(head) = self.trail.head()
            && let Some(heat) = self.heat.get_mut(self.trail.size().index(head))
        {
            *heat = heat.wrapping_add_signed(change);
        }
    }

    fn show(&mut self, snapshot: Option<Arc<Snapshot>>) -> usize {
        self.trail = match &snapshot {
            Some(snapshot) => unwatched(|watch| Trail::of(&snapshot.path, watch)),
            None => Trail::new(self.trail.size()),
        };
        self.annealing = snapshot;
        self.trail.len()
    }

    fn reverse(&mut self) -> usize {
        self.trail.reverse();
        self.trail.len()
    }

    fn flip(&mut self, pivot: Square) -> usize {
        self.trail.flip(pivot);
        self.trail.len() - self.trail.number(pivot).unwrap_or(0)
    }
}

fn heated(size: Size) -> usize {
    if size.is_small() { size.area() } else { 0 }
}
