//! The state as a picture.

pub mod overlays;

use self::overlays::{Heat, Starts, Unreached};
use super::every_start::survey::MOST_SURVEYED;
use crate::picture::{Change, Emphasis, Overlay, Scene, Tiling};
use crate::solve::{Marks, Outcome, Reason, Report, Step};
use crate::state::{Ending, Layer, Mode, Run, State};

impl State {
    /// The board as it is now.
    pub fn scene(&self) -> Scene<'_> {
        let scene = self.bare_scene();
        match (self.mode, &self.run, &self.game, &self.survey) {
            (Mode::Solve, Some(run), ..) => match self.fault_shown() {
                Some((_, flaw)) => Scene {
                    change: flaw
                        .square()
                        .filter(|&to| self.setup.board.size().contains(to))
                        .map(|to| Change::Refused { to }),
                    overlay: Some(Box::new(Unreached::of(flaw))),
                    ..self.scene_of(run)
                },
                None => self.scene_of(run),
            },
            (Mode::Solve, None, ..) => Scene { overlay: self.starts_overlay(), ..scene },
            (Mode::Play, _, Some(game), _) => game.dress(scene, self.settings.shows(Layer::Exits)),
            (Mode::EveryStart, .., Some(survey)) => {
                Scene { overlay: Some(Box::new(survey)), start: None, ..scene }
            }
            (Mode::Count, ..) => {
                let map = self.counting.as_ref().and_then(|counting| counting.map());
                Scene {
                    overlay: map.map(|map| Box::new(map) as Box<dyn Overlay>),
                    start: None,
                    end: None,
                    ..scene
                }
            }
            _ => scene,
        }
    }

    fn bare_scene(&self) -> Scene<'_> {
        Scene {
            start: self.setup.start,
            end: self.setup.goal.end,
            numbers: self.settings.shows(Layer::Numbers),
            lines: self.settings.shows(Layer::Path),
            sums: self.show_sums && self.can_show_sums(),
            ..Scene::new(&self.setup.board, None)
        }
    }

    /// The board at a run's present step.
    pub fn scene_of<'a>(&'a self, run: &'a Run) -> Scene<'a> {
        let (position, ending) = (run.timeline.position(), run.ending_shown());
        let emphasis = match ending {
            Some(Ending::Searched(Report { outcome: Outcome::Stuck(_), .. })) => Emphasis::Unvisited,
            Some(Ending::Searched(Report { outcome: Outcome::Impossible(reason), .. })) => {
                Emphasis::Reason(reason.marked())
            }
            _ => run.obstacle.as_ref().map(Reason::marked).map_or(Emphasis::None, Emphasis::Reason),
        };
        let tiling = position.plan.as_deref().filter(|_| !matches!(ending, Some(Ending::Searched(_))));
        let mut marks = Marks::default();
        if self.is_readable() && self.settings.shows(Layer::Choices) {
            marks = run.marks(&self.setup.board);
        }
        let flaw = self.setup.fault().filter(|_| run.search.is_none());
        let heat =
            self.settings.shows(Layer::Heat).then(|| Heat::of(position, self.setup.board.size())).flatten();
        Scene {
            trail: Some(&position.trail),
            // A fault is named by the file's own numbers, so the board shows those.
            first_number: flaw.map_or(1, |(_, flaw)| flaw.first_number),
            emphasis,
            change: change(run).filter(|_| ending.is_none()),
            tiling: tiling.map(|plan| Tiling { plan, laid: position.laid, joined: position.joined }),
            candidates: if ending.is_none() { marks.candidates } else { Vec::new() },
            dead_end: marks.dead_end,
            overlay: heat.map(|heat| Box::new(heat) as Box<dyn Overlay>).or_else(|| self.starts_overlay()),
            ..self.bare_scene()
        }
    }

    fn starts_overlay(&self) -> Option<Box<dyn Overlay + '_>> {
        match &self.starts {
            _ if !self.settings.shows(Layer::Starts) => None,
            Some(survey) => Some(Box::new(Starts::Surveyed(survey))),
            None if self.setup.is_covered_by_theory() => Some(Box::new(Starts::Known {
                size: self.setup.board.size(),
                closed: self.setup.goal.closed,
            })),
            None => None,
        }
    }

    /// Why a layer cannot be shown on this board, if so.
    pub fn obstacle_to(&self, layer: Layer) -> Option<&'static str> {
        let area = self.setup.board.size().area();
        match layer {
            Layer::Starts if area > MOST_SURVEYED && !self.setup.is_covered_by_theory() => {
                Some("With holes or an end, this takes a search from each square, so it stops at 200×200.")
            }
            Layer::Heat if area > crate::solve::MOST_HEATED => Some("The heat map stops at 200×200."),
            _ => None,
        }
    }

    /// Sums have room beside small boards only.
    pub fn can_show_sums(&self) -> bool {
        let size = self.setup.board.size();
        self.mode == Mode::Solve && size.rows().max(size.cols()) <= 12
    }
}

fn change(run: &Run) -> Option<Change> {
    let trail = &run.timeline.position().trail;
    match run.timeline.step(run.timeline.cursor())? {
        Step::TakeBack(knight_move) => Some(Change::TakenBack { from: trail.head()?.after(knight_move) }),
        Step::Flip(pivot) => Some(Change::Flipped { pivot, old_end: trail.next(pivot)? }),
        Step::Join => Some(Change::Joined),
        Step::Start(_) | Step::Place(_) | Step::Cut(_) | Step::Lay => None,
    }
}
