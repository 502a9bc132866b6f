//! Watching and cancelling a search, as the library offers it.

use std::ops::ControlFlow;

use super::{Method, Observer, Outcome, Problem, Report, SolveError, Step};
use crate::board::Square;
use crate::stop::{Stopped, Watch};

/// Something that a search did to the knight's path. See [`Method::solve_watched`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SearchEvent {
    /// This square was added to the end of the path. The first one is the start.
    Placed(Square),
    /// This square, the last of the path, was removed.
    TakenBack(Square),
    /// The part of the path after this square was reversed.
    Flipped(Square),
    /// The path is as it was, and the search goes on. This is a chance to cancel.
    Working,
}

impl Method {
    /// Searches, and tells `on_event` of every change to the knight's path.
    ///
    /// For every strategy:
    ///
    /// - If the outcome has a [path](Outcome::path), the events build just that from an empty one.
    ///   Kinds of event that are added later will leave the path alone, and can be ignored.
    /// - A strategy that builds its tour without moving the knight places the squares at the end.
    ///   Until then it sends [`SearchEvent::Working`] regularly. How often is not fixed.
    /// - Once `on_event` returns [`ControlFlow::Break`], it is not called again, and the outcome is
    ///   [`Outcome::Stopped`]. Otherwise the report is the one that [`Self::solve`] gives.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    ///
    /// use knights_tour::{Board, Method, Problem, SearchEvent, Size, Square, Strategy};
    ///
    /// let problem = Problem::new(Board::new(Size::new(5, 5)?), Square::new(0, 0))?;
    /// let mut path = Vec::new();
    /// let report = Method::new(Strategy::Backtracking).solve_watched(&problem, |event| {
    ///     match event {
    ///         SearchEvent::Placed(square) => path.push(square),
    ///         SearchEvent::TakenBack(_) => path.truncate(path.len() - 1),
    ///         SearchEvent::Flipped(pivot) => {
    ///             let place = path.iter().position(|&square| square == pivot).unwrap();
    ///             path[place + 1..].reverse();
    ///         }
    ///         _ => {}
    ///     }
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert!(report.outcome.path().unwrap().squares().eq(path));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the strategy declines the problem.
    pub fn solve_watched(
        &self,
        problem: &Problem,
        on_event: impl FnMut(SearchEvent) -> ControlFlow<()>,
    ) -> Result<Report, SolveError> {
        let mut sender = EventSender { on_event, path: Vec::new() };
        let mut report = self.observe(problem, &mut sender, |_, _| {})?;

        let knight_has_moved = !sender.path.is_empty();
        if !knight_has_moved
            && let Some(tour) = report.outcome.path()
            && tour.squares().try_for_each(|square| sender.send(SearchEvent::Placed(square))).is_err()
        {
            report.outcome = Outcome::Stopped;
        }
        Ok(report)
    }
}

/// Turns a strategy's steps, which speak of moves, into events, which speak of squares.
struct EventSender<F> {
    on_event: F,
    /// The path that the steps so far have made.
    path: Vec<Square>,
}

impl<F: FnMut(SearchEvent) -> ControlFlow<()>> EventSender<F> {
    fn send(&mut self, event: SearchEvent) -> Result<(), Stopped> {
        match (self.on_event)(event) {
            ControlFlow::Continue(()) => Ok(()),
            ControlFlow::Break(()) => Err(Stopped),
        }
    }

    /// Makes a step on the path, and returns the event for it if the path changed.
    fn apply(&mut self, step: Step) -> Option<SearchEvent> {
        match step {
            Step::Start(square) => {
                self.path.push(square);
                Some(SearchEvent::Placed(square))
            }
            Step::Place(knight_move) => {
                let square = self.path.last()?.after(knight_move);
                self.path.push(square);
                Some(SearchEvent::Placed(square))
            }
            Step::TakeBack(_) | Step::Prune(_) | Step::Lift(_) => {
                let square = self.path.pop()?;
                Some(SearchEvent::TakenBack(square))
            }
            Step::Flip(pivot) => {
                let place = self.path.iter().rposition(|&square| square == pivot)?;
                self.path[place + 1..].reverse();
                Some(SearchEvent::Flipped(pivot))
            }
            // The library asks for no search that has to be reversed.
            Step::Tour | Step::Reverse | Step::Cut(_) | Step::Lay | Step::Join | Step::Anneal(_) => None,
        }
    }
}

impl<F: FnMut(SearchEvent) -> ControlFlow<()>> Watch for EventSender<F> {
    fn check(&mut self) -> Result<(), Stopped> {
        self.send(SearchEvent::Working)
    }
}

impl<F: FnMut(SearchEvent) -> ControlFlow<()>> Observer for EventSender<F> {
    fn step(&mut self, step: Step) -> Result<(), Stopped> {
        match self.apply(step) {
            Some(event) => self.send(event),
            None => Ok(()),
        }
    }
}
