//! Zooming and panning.

use kurbo::Vec2;

use crate::board::{Size, Square};
use crate::picture::{Point, View};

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
