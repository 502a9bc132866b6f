//! Where the board lies on the canvas.

use std::ops::Range;

use kurbo::Vec2;
pub use kurbo::{Point, Rect};

use crate::board::{Size, Square};

/// A long, thin board is drawn at least this thick, or it could be neither seen nor clicked.
const THINNEST: f64 = 10.0;

/// A board at some zoom, seen through a frame.
#[derive(Clone, Copy, PartialEq)]
pub struct View {
    size: Size,
    frame: Rect,
    /// The board's top-left corner.
    origin: Point,
    /// The side of a square.
    cell: f64,
    label_size: f64,
}

impl View {
    /// The whole board, as large as fits `area` together with coordinates of `label_size`.
    pub fn fit(size: Size, area: Rect, label_size: f64) -> Self {
        let rank_digits = f64::from(size.rows().ilog10() + 1);
        let (left, below) = (label_size * (0.65 * rank_digits + 1.0), label_size * 2.0);
        let frame = Rect::new(
            area.x0 + left,
            area.y0,
            area.x1.max(area.x0 + left + 1.0),
            (area.y1 - below).max(area.y0 + 1.0),
        );
        let cell = (frame.width() / f64::from(size.cols())).min(frame.height() / f64::from(size.rows()));
        // Whole pixels give every square the same size.
        let cell = if cell >= 24.0 { cell.floor() } else { cell };
        Self { size, frame, origin: frame.origin(), cell, label_size }.settled()
    }

    /// The same view with squares `zoom` times as large, centred on `focus`, in board coordinates.
    pub fn zoomed(self, zoom: f64, focus: Point) -> Self {
        let zoomed = Self { cell: self.cell * zoom, ..self };
        Self { origin: self.frame.center() - zoomed.extent(focus.x, focus.y), ..zoomed }.settled()
    }

    /// The width and height of so many squares across and down.
    #[inline]
    fn extent(&self, across: f64, down: f64) -> Vec2 {
        let pitch = |squares: u16| self.cell.max(THINNEST / f64::from(squares));
        Vec2::new(across * pitch(self.size.cols()), down * pitch(self.size.rows()))
    }

    /// Centres the board along any side that fits the frame, and otherwise leaves no gap.
    fn settled(self) -> Self {
        let whole = self.extent(self.size.cols().into(), self.size.rows().into());
        let settle = |origin: f64, length: f64, low: f64, high: f64| {
            if length <= high - low {
                ((low + high - length) / 2.0).round()
            } else {
                origin.clamp(high - length, low)
            }
        };
        let x = settle(self.origin.x, whole.x, self.frame.x0, self.frame.x1);
        let y = settle(self.origin.y, whole.y, self.frame.y0, self.frame.y1);
        Self { origin: Point::new(x, y), ..self }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn cell(&self) -> f64 {
        self.cell
    }

    pub fn label_size(&self) -> f64 {
        self.label_size
    }

    pub fn frame(&self) -> Rect {
        self.frame
    }

    /// The part of the frame that the board covers.
    pub fn shown(&self) -> Rect {
        self.canvas_from_block(&(0..self.size.rows()), &(0..self.size.cols())).intersect(self.frame)
    }

    /// Board coordinates count squares from the top-left corner.
    pub fn board_from_canvas(&self, point: Point) -> Point {
        let (offset, square) = (point - self.origin, self.extent(1.0, 1.0));
        Point::new(offset.x / square.x, offset.y / square.y)
    }

    #[inline]
    pub fn centre(&self, square: Square) -> Point {
        self.origin + self.extent(f64::from(square.col()) + 0.5, f64::from(square.row()) + 0.5)
    }

    pub fn rect(&self, square: Square) -> Rect {
        Rect::from_center_size(self.centre(square), self.extent(1.0, 1.0).to_size())
    }

    pub fn canvas_from_block(&self, rows: &Range<u16>, cols: &Range<u16>) -> Rect {
        let corner = |row: u16, col: u16| self.origin + self.extent(col.into(), row.into());
        Rect::from_points(corner(rows.start, cols.start), corner(rows.end, cols.end))
    }

    pub fn square_at(&self, point: Point) -> Option<Square> {
        let place = self.board_from_canvas(point);
        self.shown().contains(point).then(|| self.size.square_at(place.y as u64, place.x as u64))?
    }

    /// The squares that are at least partly in the frame.
    pub fn visible(&self) -> Block {
        self.visible_with_margin(0.0)
    }

    /// The visible squares, and those a knight's move away, whose lines may cross the frame.
    pub fn nearby(&self) -> Block {
        self.visible_with_margin(2.0)
    }

    fn visible_with_margin(&self, margin: f64) -> Block {
        let (first, last) = (
            self.board_from_canvas(self.frame.origin()),
            self.board_from_canvas(Point::new(self.frame.x1, self.frame.y1)),
        );
        let span = |from: f64, to: f64, side: u16| {
            ((from - margin) as u16).min(side - 1)..((to + margin).ceil() as u16).min(side)
        };
        Block { rows: span(first.y, last.y, self.size.rows()), cols: span(first.x, last.x, self.size.cols()) }
    }
}

/// A rectangle of squares.
pub struct Block {
    pub rows: Range<u16>,
    pub cols: Range<u16>,
}

impl Block {
    pub fn count(&self) -> usize {
        self.rows.len() * self.cols.len()
    }

    pub fn squares(self) -> impl Iterator<Item = Square> {
        self.rows.flat_map(move |row| self.cols.clone().map(move |col| Square::new(row, col)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_row_of_a_long_thin_board_can_be_clicked() {
        let view = View::fit(Size::new(3, 10_000).unwrap(), Rect::new(0.0, 0.0, 700.0, 600.0), 12.0);
        let shown = view.shown();
        let row_at = |down: f64| view.square_at(Point::new(300.0, shown.y0 + down)).map(Square::row);
        assert_eq!([1.0, 5.0, 9.0, 11.0].map(row_at), [Some(0), Some(1), Some(2), None]);
    }
}
