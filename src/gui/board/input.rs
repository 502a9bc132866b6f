//! What the pointer and the keys do on a board: zoom and pan, move the cursor, drag the knight, and paint holes.

use std::collections::BTreeSet;

use egui::{Key, Modifiers, PointerButton, Response, Ui};
use kurbo::Vec2;

use super::painter::from_egui;
use crate::board::{Board, Size, Square};
use crate::gui::focus;
use crate::picture::{Point, Scene, View};
use crate::state::{Action, Edit};

/// Zooming ends when a square is this large.
const LARGEST_CELL: f64 = 160.0;

/// Which part of a board is in view.
#[derive(Clone, Copy)]
pub struct Camera {
    size: Size,
    /// 1 shows the whole board.
    zoom: f64,
    /// The point in the middle of the frame, in board coordinates.
    focus: Point,
}

impl Default for Camera {
    fn default() -> Self {
        Self { size: Size::CHESS, zoom: 1.0, focus: Point::ZERO }
    }
}

impl Camera {
    /// What is seen, given the view that fits. A board of another size starts out whole.
    pub fn view(&mut self, fitted: View) -> View {
        if self.size != fitted.size() {
            *self = Self { size: fitted.size(), ..Self::default() };
        }
        self.zoom = self.zoom.min(LARGEST_CELL / fitted.cell()).max(1.0);
        let view = fitted.zoomed(self.zoom, self.focus);
        self.focus = view.board_from_canvas(view.frame().center());
        view
    }

    pub fn is_zoomed(&self) -> bool {
        self.zoom > 1.0
    }

    pub fn fit(&mut self) {
        self.zoom = 1.0;
    }

    /// Zooms so that what lies under `anchor` stays there.
    pub fn zoom_at(&mut self, view: &View, anchor: Point, factor: f64) {
        let factor = factor.min(LARGEST_CELL / view.cell()).max(1.0 / self.zoom);
        self.zoom *= factor;
        self.focus = view.board_from_canvas(anchor).lerp(self.focus, 1.0 / factor);
    }

    pub fn pan(&mut self, view: &View, by: Vec2) {
        self.focus -= by / view.cell();
    }

    /// Pans just enough to bring a square into view.
    pub fn reveal(&mut self, view: &View, square: Square) {
        let frame = view.frame();
        let rect = view.rect(square);
        let shift =
            |past_low_edge: f64, inside_high_edge: f64| past_low_edge.max(0.0) + inside_high_edge.min(0.0);
        let right = shift(frame.x0 - rect.x0, frame.x1 - rect.x1);
        let down = shift(frame.y0 - rect.y0, frame.y1 - rect.y1);
        self.pan(view, Vec2::new(right, down));
    }
}

/// The square that the arrow keys have reached.
#[derive(Default)]
pub struct Cursor {
    square: Option<Square>,
    /// The knight's square, from which the cursor sets out, and the board that it is on.
    home: Option<Square>,
    size: Option<Size>,
}

impl Cursor {
    pub fn square(&self) -> Option<Square> {
        self.square
    }

    pub fn hide(&mut self) {
        self.square = None;
    }

    pub fn put_on(&mut self, square: Square) {
        self.square = Some(square);
    }

    /// The cursor goes back to the knight when something else has put that elsewhere.
    /// On a puzzle it stays, since numbers are typed there.
    pub fn follow(&mut self, scene: &Scene) {
        let home = scene.start.or(scene.trail.and_then(|trail| trail.head())).or(scene.knight_square());
        let size = Some(scene.board.size());
        let has_moved = home != self.home && scene.filling.is_none();
        if (has_moved || size != self.size) && self.square != home {
            self.hide();
        }
        self.home = home;
        self.size = size;
    }

    /// Arrows move the cursor, + and − zoom on it, and Enter picks its square.
    pub fn read_keys(&mut self, ui: &Ui, view: &View, camera: &mut Camera) -> Option<Square> {
        focus::keep_arrows(ui, focus::board_id());
        let presses = |key| focus::presses(ui, Modifiers::NONE, key);
        let here = self.square.or(self.home).unwrap_or_default();

        let stride = if ui.input(|input| input.modifiers.shift) { 10 } else { 1 };
        let down = stride * (presses(Key::ArrowDown) - presses(Key::ArrowUp));
        let right = stride * (presses(Key::ArrowRight) - presses(Key::ArrowLeft));
        if down != 0 || right != 0 {
            let row = shifted(here.row(), down, view.size().rows());
            let col = shifted(here.col(), right, view.size().cols());
            self.square = Some(Square::new(row, col));
            camera.reveal(view, Square::new(row, col));
        }

        let zoom = focus::zoom_presses(ui);
        if zoom != 0 {
            let anchor = self.square.map_or(view.frame().center(), |square| view.centre(square));
            camera.zoom_at(view, anchor, 2_f64.powi(zoom));
        }
        if presses(Key::Num0) > 0 {
            camera.fit();
        }

        if presses(Key::Enter) == 0 {
            return None;
        }
        Some(*self.square.get_or_insert(here))
    }
}

/// A row or column moved along a side, stopping at its ends.
fn shifted(place: u16, by: i32, side: u16) -> u16 {
    (i32::from(place) + by).clamp(0, i32::from(side) - 1) as u16
}

/// The square from which the knight is being dragged, if it is.
#[derive(Default)]
pub struct Grip {
    from: Option<Square>,
}

impl Grip {
    pub fn is_holding(&self) -> bool {
        self.from.is_some()
    }

    /// A drag is a click on the square where it begins, unless the knight is there, and one where it ends.
    /// Returns the square that this frame clicks.
    pub fn follow(&mut self, ui: &Ui, response: &Response, scene: &Scene, view: &View) -> Option<Square> {
        if response.drag_started_by(PointerButton::Primary) {
            let origin = from_egui(ui.input(|input| input.pointer.press_origin())?);
            self.from = view.square_at(origin).filter(|square| scene.handles.contains(square));
            return self.from.filter(|&from| scene.knight_square() != Some(from));
        }
        if response.dragged_by(PointerButton::Primary) {
            return None;
        }
        let from = self.from.take()?;
        // Esc calls a drag off while the button is still down.
        if !ui.input(|input| input.pointer.primary_released()) {
            return None;
        }
        let dropped_at = ui.input(|input| input.pointer.interact_pos())?;
        view.square_at(from_egui(dropped_at)).filter(|&to| to != from)
    }
}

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
