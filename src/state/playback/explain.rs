//! Asks a run's strategy what it is doing, and why.

use super::{Ending, Run};
use crate::board::{Board, Notation};
use crate::solve::{Beat, Goal, Marks, Method, Moment, Outcome, Stack, Step, Strategy};

impl Run {
    /// The method, unless the path came from a file.
    pub fn method(&self) -> Option<Method> {
        let (_, method) = self.search.as_ref()?;
        Some(*method)
    }

    pub fn strategy(&self) -> Option<Strategy> {
        Some(self.method()?.strategy)
    }

    /// Which of its tours Find all has on the board, if it has one there.
    pub fn number_of_tour_shown(&self) -> Option<u64> {
        let now = self.timeline.cursor();
        let counted = self.timeline.position().tours;
        if self.timeline.step(now) == Some(Step::Tour) {
            return Some(counted);
        }
        if self.timeline.step(now + 1) == Some(Step::Tour) {
            return Some(counted + 1);
        }
        None
    }

    /// The conditions that the steps work under. A search from the end has no end to reach.
    pub fn goal(&self) -> Goal {
        let Some((problem, method)) = &self.search else { return Goal::default() };
        match problem.backwards() {
            Some(backwards) if !method.finds_all() => backwards.goal(),
            _ => problem.goal(),
        }
    }

    fn moment<'a>(&'a self, board: &'a Board, notation: Notation) -> Option<Moment<'a>> {
        let now = self.timeline.cursor();
        Some(Moment {
            board,
            goal: self.goal(),
            method: self.method().unwrap_or_default(),
            notation,
            position: self.timeline.position(),
            step: self.timeline.step(now)?,
            next_step: self.timeline.step(now + 1),
        })
    }

    /// The words for the present step.
    pub fn sentences(&self, board: &Board, notation: Notation) -> Vec<String> {
        let Some(moment) = self.moment(board, notation) else { return Vec::new() };
        match self.strategy() {
            Some(_) if moment.step == Step::Reverse => vec![moment.plain_sentence()],
            Some(strategy) => (strategy.about().sentences)(&moment),
            None => vec![moment.following("the path that was opened")],
        }
    }

    /// What the strategy draws round the knight.
    pub fn marks(&self, board: &Board, notation: Notation) -> Marks {
        match (self.strategy(), self.moment(board, notation)) {
            (Some(strategy), Some(moment)) => (strategy.about().marks)(&moment),
            _ => Marks::default(),
        }
    }

    /// The top `depth` entries of the strategy's stack, if it keeps one.
    pub fn stack(&self, board: &Board, notation: Notation, depth: usize) -> Option<Stack> {
        (self.strategy()?.about().stack)(&self.moment(board, notation)?, depth)
    }

    /// The line of pseudocode to light.
    pub fn beat(&self) -> Option<Beat> {
        if let Some(Ending::Searched(report)) = self.ending_shown() {
            let is_found = matches!(report.outcome, Outcome::Found(_));
            // Find all ends by running out of moves.
            return Some(if is_found && report.tours == 0 { Beat::Succeed } else { Beat::Fail });
        }
        let Some(step) = self.timeline.step(self.timeline.cursor()) else {
            return if self.ending_shown().is_none() { Some(Beat::Think) } else { None };
        };
        if let Some(Step::Prune(_)) = self.timeline.step(self.timeline.cursor() + 1) {
            return Some(Beat::Prune);
        }
        Some(match step {
            Step::Start(_) if !self.timeline.is_walking() => Beat::Start,
            Step::Start(_) | Step::Place(_) => Beat::Place,
            Step::TakeBack(_) | Step::Prune(_) | Step::Flip(_) => Beat::Retreat,
            Step::Tour => Beat::Count,
            Step::Lift(_) => Beat::Fail,
            Step::Reverse => Beat::Succeed,
            Step::Cut(_) => Beat::Cut,
            Step::Lay => Beat::Lay,
            Step::Join => Beat::Join,
            Step::Anneal(snapshot) => snapshot.beat(),
        })
    }
}
