//! Painting holes by dragging.

use std::collections::BTreeSet;

use egui::Ui;

use super::painter::from_egui;
use crate::board::Board;
use crate::picture::{Point, View};
use crate::state::{Action, Edit};

/// The drag in progress, if any.
#[derive(Default)]
pub struct Brush {
    drag: Option<Drag>,
}

#[derive(Clone, Copy)]
struct Drag {
    /// Where it has got to.
    at: Point,
    /// A drag that begins on a square makes holes, and one that begins on a hole fills them.
    makes_holes: bool,
}

impl Brush {
    /// Paints every square between the pointer's last place and its present one.
    pub fn paint(&mut self, ui: &Ui, board: &Board, view: &View) -> Option<Action> {
        let to = from_egui(ui.input(|input| input.pointer.latest_pos())?);
        let is_new = self.drag.is_none();
        if is_new {
            let at = from_egui(ui.input(|input| input.pointer.press_origin())?);
            self.drag = Some(Drag { at, makes_holes: board.contains(view.square_at(at)?) });
        }
        let Drag { at: from, makes_holes } = self.drag?;
        self.drag = Some(Drag { at: to, makes_holes });

        // Two samples to a square miss none on the way.
        let samples = (2.0 * from.distance(to) / view.cell()).ceil().max(1.0);
        let mut squares = BTreeSet::new();
        for sample in 0..=samples as u32 {
            if let Some(square) = view.square_at(from.lerp(to, f64::from(sample) / samples))
                && board.contains(square) == makes_holes
            {
                squares.insert(square);
            }
        }
        if squares.is_empty() {
            return None;
        }
        let edit = Edit::Paint { squares, hole: makes_holes };
        Some(if is_new { Action::Edit(edit) } else { Action::Amend(edit) })
    }

    /// Ends the drag.
    pub fn lift(&mut self) {
        self.drag = None;
    }
}
