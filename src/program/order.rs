//! Recognising plain backtracking by its move order, and saying how many placements it needs.

use crate::board::{Move, MoveOrder, MoveSet, Square};
use crate::solve::{Method, Outcome, Problem, Strategy};
use crate::stop::{Stopped, Watch};
use crate::tour::Tour;

/// The engine makes this many placements in a second or two.
pub const MOST_PLACEMENTS: u64 = 100_000_000;

/// How many placements a plain search takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needs {
    ToATour(u64),
    /// There is no tour, and it takes this many to try everything.
    ToFindNone(u64),
    MoreThan(u64),
    /// It depends on a part of the move order that the program has not shown yet.
    Unknown,
}

/// For each move, some moves that come after it.
type Later = [MoveSet; 8];

/// What the program's choices have shown of its move order.
#[derive(Default)]
pub struct OrderSeen {
    later: Later,
    /// Whether it has done something that plain backtracking never does.
    is_ruled_out: bool,
    /// Once there is a tour: the placements that it took, if the search was plain until then.
    settled: Option<Option<u64>>,
    /// The engine's own search, in an order that fitted when it was made.
    trial: Option<Trial>,
}

struct Trial {
    order: MoveOrder,
    needs: Needs,
    tour: Option<Tour>,
}

impl OrderSeen {
    #[inline]
    pub fn rule_out(&mut self) {
        self.is_ruled_out = true;
    }

    /// The program made one move, when all these were free and untried.
    #[inline]
    pub fn note_choice(&mut self, chosen: Move, untried: MoveSet) {
        self.is_ruled_out |= !untried.contains(chosen);
        self.later[chosen.index()].extend(untried.without(MoveSet::only(chosen)));
    }

    pub fn note_first_tour(&mut self, placements: u64) {
        self.settled = Some(self.fitting_order().map(|_| placements));
    }

    /// What the search needs, if it has been plain backtracking. Without `may_search`, that may stay unknown.
    pub fn needs(
        &mut self,
        problem: &Problem,
        start: Square,
        may_search: bool,
        watch: &mut dyn Watch,
    ) -> Result<Option<Needs>, Stopped> {
        if let Some(placements) = self.settled {
            return Ok(placements.map(Needs::ToATour));
        }
        let Some(order) = self.fitting_order() else { return Ok(None) };
        let later = self.closure();
        self.trial.take_if(|trial| !fits(trial.order, &later));
        if self.trial.is_none() && may_search {
            self.trial = Some(Trial::run(&problem.starting_on(start), order, watch)?);
        }
        Ok(Some(match &self.trial {
            Some(trial) if trial.tour.as_ref().is_none_or(|tour| is_forced(tour, &later)) => trial.needs,
            Some(_) | None => Needs::Unknown,
        }))
    }

    /// All that follows from the choices: if a is before b, and b before c, then a is before c.
    fn closure(&self) -> Later {
        let mut later = self.later;
        for middle in Move::ALL {
            for first in Move::ALL {
                if later[first.index()].contains(middle) {
                    let after_middle = later[middle.index()];
                    later[first.index()].extend(after_middle);
                }
            }
        }
        later
    }

    /// An order that explains every choice, if there is one.
    fn fitting_order(&self) -> Option<MoveOrder> {
        let later = self.closure();
        // A move has more moves after it than any of those has.
        let order = MoveOrder::sorted_by(|knight_move| 8 - later[knight_move.index()].iter().count());
        if !self.is_ruled_out && fits(order, &later) { Some(order) } else { None }
    }
}

fn fits(order: MoveOrder, later: &Later) -> bool {
    Move::ALL
        .into_iter()
        .all(|first| later[first.index()].iter().all(|next| order.rank(first) < order.rank(next)))
}

/// Whether every fitting order comes to this tour first, and so after as many placements.
///
/// A branch with no tour is searched whole in any order. So only the choices along the tour matter.
fn is_forced(tour: &Tour, later: &Later) -> bool {
    let board = tour.board();
    let mut is_visited = vec![false; board.size().area()];
    for (square, &chosen) in tour.squares().zip(tour.moves()) {
        is_visited[board.size().index(square)] = true;
        for other in Move::ALL {
            let next = square.after(other);
            let is_free = board.contains(next) && !is_visited[board.size().index(next)];
            let is_ordered = later[chosen.index()].contains(other) || later[other.index()].contains(chosen);
            if is_free && other != chosen && !is_ordered {
                return false;
            }
        }
    }
    true
}

impl Trial {
    fn run(problem: &Problem, order: MoveOrder, watch: &mut dyn Watch) -> Result<Self, Stopped> {
        let is_too_deep = Strategy::Backtracking.declines(problem).is_some();
        let strategy = if is_too_deep { Strategy::Iterative } else { Strategy::Backtracking };
        let report = Method::new(strategy).with_move_order(order).solve_for(problem, MOST_PLACEMENTS, watch);
        watch.check()?;
        let (needs, tour) = match report.map(|report| (report.outcome, report.placements)) {
            Ok((Outcome::Found(tour), placements)) => (Needs::ToATour(placements), Some(tour)),
            Ok((Outcome::Impossible(_), placements)) => (Needs::ToFindNone(placements), None),
            Ok((Outcome::Stopped, _)) => (Needs::MoreThan(MOST_PLACEMENTS), None),
            Ok((Outcome::Stuck(_), _)) | Err(_) => (Needs::Unknown, None),
        };
        Ok(Self { order, needs, tour })
    }
}
