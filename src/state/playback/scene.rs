//! A run as a picture.

use super::heat::Heat;
use super::{Ending, Run};
use crate::picture::{Change, Emphasis, Scene, Tiling};
use crate::solve::{Event, Outcome, Step};
use crate::state::{Layer, Settings};

impl Run {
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
