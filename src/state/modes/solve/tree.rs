//! The search tree in Solve: when it is on offer, and what the board shows while a node is pointed at.

use super::Solve;
use crate::picture::{Scene, TreeFigure};
use crate::state::playback::{MOST_WITH_A_TREE, Preview};
use crate::state::{Layer, Mode, ModeContext, Status, Tone, TreeAction};
use crate::words::{counted, grouped};

impl Solve {
    /// Whether the tree, or another layer that is read from it, is switched on and can be shown.
    pub fn shows_from_tree(&self, layer: Layer, context: &ModeContext) -> bool {
        let is_small_enough = context.setup.board.size().area() <= MOST_WITH_A_TREE;
        context.settings.shows(layer) && self.offers_tree(context) && is_small_enough
    }

    /// The tree at the present step, if it is shown and the knight has been placed.
    pub fn tree(&self, context: &ModeContext) -> Option<TreeFigure> {
        if !self.shows_from_tree(Layer::Tree, context) {
            return None;
        }
        self.explorer.figure(self.run()?, self.notation(context))
    }

    pub(in crate::state) fn explore(&mut self, action: TreeAction, context: &ModeContext) {
        let notation = self.notation(context);
        if let Some(run) = self.run.get() {
            self.explorer.apply(action, run, notation);
        }
    }
}

impl Preview {
    /// Puts the position on an empty board.
    pub(super) fn scene<'a>(&'a self, mut scene: Scene<'a>) -> Scene<'a> {
        scene.trail = Some(&self.trail);
        scene.dead_end = self.is_dead_end;
        scene.doomed.clone_from(&self.doomed);
        scene
    }

    pub(super) fn status(&self, context: &ModeContext) -> Status {
        let squares = counted(context.setup.board.square_count(), "square");
        let mut facts = format!("{} of {squares}", grouped(self.trail.len()));
        if let Some(step) = self.step {
            facts = format!("Step {} · {facts}", grouped(step));
        }
        Status::new(Tone::Plain, "Preview", facts, self.remark.trim_end())
    }
}
