//! What a run shows at its present step: its explanation, its status and its scene.

use super::overlays::Heat;
use super::{Ending, Run};
use crate::board::{Board, Notation, Square};
use crate::picture::{Change, Emphasis, Scene, Tiling};
use crate::solve::{Beat, Event, Goal, Marks, Method, Moment, Outcome, Problem, Stack, Step, Strategy};
use crate::state::{Layer, Settings, Tone};
use crate::tour::Tour;
use crate::words::{counted, sentence};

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
        let Some((problem, method)) = &self.search else {
            return self.problem().map(Problem::goal).unwrap_or_default();
        };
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
            None if self.diagnosis().is_some() => vec![moment.plain_sentence()],
            None => vec![moment.following("the path that was opened")],
        }
    }

    /// What the strategy draws round the knight.
    pub fn marks(&self, board: &Board, notation: Notation) -> Marks {
        match (self.strategy(), self.moment(board, notation)) {
            (Some(strategy), Some(moment)) => (strategy.about().marks)(&moment),
            (None, Some(moment)) if self.diagnosis().is_some() => moment.marks(),
            _ => Marks::default(),
        }
    }

    /// The top `depth` entries of the strategy's stack, if it keeps one.
    pub fn stack(&self, board: &Board, notation: Notation, depth: usize) -> Option<Stack> {
        (self.strategy()?.about().stack)(&self.moment(board, notation)?, depth)
    }

    /// What the lit lines of pseudocode do. It is what the sentences say.
    pub fn beat(&self) -> Option<Beat> {
        let board = self.problem()?.board();
        let marks = self.marks(board, Notation::default());
        if !marks.doomed.is_empty() {
            return Some(Beat::Prune);
        }
        if let Some(Ending::Searched(report)) = self.ending_shown() {
            let is_found = matches!(report.outcome, Outcome::Found(_));
            // Find all ends by running out of moves.
            return Some(if is_found && report.tours == 0 { Beat::Succeed } else { Beat::Fail });
        }
        let Some(moment) = self.moment(board, Notation::default()) else {
            return if self.ending_shown().is_none() { Some(Beat::Think) } else { None };
        };
        Some(match &moment.step {
            _ if matches!(moment.next_step, Some(Step::Prune(_))) => Beat::Prune,
            Step::Start(_) | Step::Place(_) if marks.dead_end => Beat::DeadEnd,
            Step::Start(_) | Step::Place(_) if moment.is_toured() && moment.method.finds_all() => Beat::Count,
            Step::Place(_) if moment.is_toured() => Beat::Succeed,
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

    /// How the run ended, in a word, if the board is showing that.
    pub fn verdict(&self) -> Option<(Tone, &'static str)> {
        Some(match self.ending_shown()? {
            Ending::Searched(report) => match report.outcome {
                Outcome::Found(_) => (Tone::Success, "Found"),
                Outcome::Impossible(_) => (Tone::Refusal, "Impossible"),
                Outcome::Stuck(_) => (Tone::Warning, "Stuck"),
                Outcome::Stopped if report.gave_up => (Tone::Warning, "Undecided"),
                Outcome::Stopped => (Tone::Stopped, "Stopped"),
            },
            Ending::Opened(tour) if tour.is_complete() => (Tone::Success, "Opened"),
            Ending::Opened(_) => (Tone::Warning, "Unfinished"),
            Ending::Watched => (Tone::Plain, "Ended"),
            Ending::Stopped => (Tone::Stopped, "Stopped"),
            Ending::Failed(_) => (Tone::Refusal, "Cannot search"),
        })
    }

    /// The tone of its verdict, which is plain until there is one.
    pub fn tone(&self) -> Tone {
        self.verdict().map_or(Tone::Plain, |(tone, _)| tone)
    }

    /// How the run ended, in a sentence, or else what theory has to say.
    pub fn remark(&self, notation: Notation) -> Option<String> {
        let describe = |tour: &Tour| sentence(tour.description().written_in(notation));
        match self.ending_shown() {
            Some(Ending::Searched(report)) => match &report.outcome {
                Outcome::Found(_) if report.tours > 0 => {
                    Some(format!("Every path has been tried: {} in all.", counted(report.tours, "tour")))
                }
                Outcome::Found(tour) => Some(what_was_found(tour, notation)),
                Outcome::Impossible(_) | Outcome::Stuck(_) | Outcome::Stopped => {
                    Some(report.reason()?.written_in(notation))
                }
            },
            Some(Ending::Opened(tour)) => Some(describe(tour)),
            Some(Ending::Failed(why)) => Some(why.clone()),
            Some(Ending::Stopped) if self.tour().is_some() => {
                Some("You stopped the search, and this is its best tour so far.".to_owned())
            }
            Some(Ending::Stopped) if self.timeline.position().tours > 0 => {
                Some("You stopped the search, so there may be more tours. Space starts it again.".to_owned())
            }
            Some(Ending::Stopped) if self.obstacle.is_none() => {
                Some("You stopped the search, so nothing is decided. Space starts it again.".to_owned())
            }
            Some(Ending::Stopped | Ending::Watched) | None => {
                Some(self.obstacle.as_ref()?.sentence().written_in(notation))
            }
        }
    }

    /// What the run is doing, in a word.
    pub fn activity(&self) -> &'static str {
        if !self.is_busy() {
            "Paused"
        } else if !self.can_stop() {
            if self.timeline.last() == 0 { "Opening" } else { "Replaying" }
        } else if self.timeline.is_walking() {
            "Touring"
        } else if self.annealing().is_some() {
            "Annealing"
        } else if self.timeline.position().plan.is_some() {
            "Building"
        } else {
            "Searching"
        }
    }

    /// Puts the present step on an empty board. Marks are left out unless they can be read.
    pub fn scene<'a>(&'a self, mut scene: Scene<'a>, settings: &Settings, is_readable: bool) -> Scene<'a> {
        let position = self.timeline.position();
        let has_ended = self.ending_shown().is_some();
        scene.trail = Some(self.trail());
        scene.rotation = self.rotation();
        scene.emphasis = self.emphasis();
        if !has_ended {
            scene.change = self.change();
        }
        if let Some(plan) = &position.plan
            && !matches!(self.ending_shown(), Some(Ending::Searched(_)))
        {
            scene.tiling = Some(Tiling { plan, laid: position.laid, joined: position.joined });
        }
        if is_readable && settings.shows(Layer::Choices) {
            let marks = self.marks(scene.board, scene.notation);
            scene.dead_end = marks.dead_end;
            scene.doomed = marks.doomed;
            if !has_ended {
                scene.candidates = marks.candidates;
            }
        }
        if settings.shows(Layer::Heat)
            && let Some(heat) = Heat::of(position)
        {
            scene.overlay = Some(Box::new(heat));
            // Two numbers on a square would be mistaken for each other.
            scene.numbers = false;
        }
        scene
    }

    fn emphasis(&self) -> Emphasis<'_> {
        if let Some(Ending::Searched(report)) = self.ending_shown() {
            match &report.outcome {
                Outcome::Stuck(_) => return Emphasis::Unvisited,
                Outcome::Impossible(reason) => return Emphasis::Reason(reason.marked()),
                Outcome::Found(_) | Outcome::Stopped => {}
            }
        }
        match &self.obstacle {
            Some(reason) => Emphasis::Reason(reason.marked()),
            None => Emphasis::None,
        }
    }

    fn change(&self) -> Option<Change> {
        let trail = &self.timeline.position().trail;
        match self.timeline.step(self.timeline.cursor())? {
            Step::TakeBack(knight_move) | Step::Prune(knight_move) => {
                Some(Change::TakenBack { from: trail.head()?.after(knight_move) })
            }
            Step::Flip(pivot) => {
                Some(Change::Flipped { pivot, old_end: trail.next(pivot)?, follower: trail.head()? })
            }
            Step::Join => Some(Change::Joined),
            Step::Anneal(snapshot) => match snapshot.event {
                Event::Proposed { end, pivot, is_made: false, .. } => {
                    Some(Change::Declined { from: end, to: pivot })
                }
                Event::Proposed { end, pivot, follower, .. } => {
                    Some(Change::Flipped { pivot, old_end: end, follower })
                }
                Event::Begun | Event::Reopened | Event::Cooled | Event::Reheated | Event::Finished => None,
            },
            Step::Start(_)
            | Step::Place(_)
            | Step::Tour
            | Step::Lift(_)
            | Step::Reverse
            | Step::Cut(_)
            | Step::Lay => None,
        }
    }
}

/// A tour that has been found, in words that need no glossary.
fn what_was_found(tour: &Tour, notation: Notation) -> String {
    let name = |square: Option<Square>| notation.square(tour.board().size(), square.unwrap_or_default());
    let (start, end) = (name(tour.start()), name(tour.end()));
    if tour.is_closed() {
        return format!(
            "A closed tour from {start} to {end}: the knight visits every square once, and ends a move from its start."
        );
    }
    format!("A tour from {start} to {end}: the knight visits every square once.")
}
