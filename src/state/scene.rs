//! The state as a picture.

use super::overlays::Starts;
use super::{Ending, Run, State};
use crate::picture::{Change, Emphasis, Overlay, Scene, Tiling};
use crate::solve::{Outcome, Reason, Report, Step};

impl State {
    /// The board as it is now.
    pub fn scene(&self) -> Scene<'_> {
        let scene = Scene {
            start: self.setup.start,
            end: self.setup.end,
            numbers: !self.settings.hide_numbers,
            lines: !self.settings.hide_lines,
            overlay: self.starts_overlay(),
            ..Scene::new(&self.setup.board, None)
        };
        match &self.run {
            Some(run) => run.dress(scene),
            None => scene,
        }
    }

    fn starts_overlay(&self) -> Option<Box<dyn Overlay + '_>> {
        match &self.starts {
            _ if !self.settings.show_starts => None,
            Some(survey) => Some(Box::new(Starts::Surveyed(survey))),
            None if self.theory_knows_starts() => {
                Some(Box::new(Starts::Known { size: self.setup.board.size(), closed: self.setup.closed }))
            }
            None => None,
        }
    }
}

impl Run {
    /// Puts the run's present step on a board.
    pub fn dress<'a>(&'a self, scene: Scene<'a>) -> Scene<'a> {
        let position = self.timeline.position();
        let ending = self.ending_shown();
        let emphasis = match ending {
            Some(Ending::Searched(Report { outcome: Outcome::Stuck(_), .. })) => Emphasis::Unvisited,
            Some(Ending::Searched(Report { outcome: Outcome::Impossible(reason), .. })) => {
                Emphasis::Reason(reason.marked())
            }
            _ => self.obstacle.as_ref().map(Reason::marked).map_or(Emphasis::None, Emphasis::Reason),
        };
        let tiling = position.plan.as_deref().filter(|_| !matches!(ending, Some(Ending::Searched(_))));
        Scene {
            trail: Some(&position.trail),
            emphasis,
            change: self.change().filter(|_| ending.is_none()),
            tiling: tiling.map(|plan| Tiling { plan, laid: position.laid, joined: position.joined }),
            ..scene
        }
    }

    fn change(&self) -> Option<Change> {
        let trail = &self.timeline.position().trail;
        match self.timeline.step(self.timeline.cursor())? {
            Step::TakeBack(knight_move) => Some(Change::TakenBack { from: trail.head()?.after(knight_move) }),
            Step::Flip(pivot) => Some(Change::Flipped { pivot, old_end: trail.next(pivot)? }),
            Step::Join => Some(Change::Joined),
            Step::Start(_) | Step::Place(_) | Step::Cut(_) | Step::Lay => None,
        }
    }
}
