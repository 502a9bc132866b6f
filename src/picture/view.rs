//! Where the board lies on the canvas.

use std::ops::Range;

use kurbo::Vec2;
pub use kurbo::{Point, Rect};

use crate::board::{Size, Square};

/// A long, thin board is drawn at least this thick, or it could be neither seen nor clicked.
const THINNEST: f64 = 10.0;

/// The room for one character of a coordinate, as a multiple of its size.
pub const LABEL_CHARACTER_WIDTH: f64 = 0.65;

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
    /// How much of each square's height is drawn in, from the top: 1 for all of it.
    share_used: f64,
}

impl View {
    /// The whole board, as large as fits `area` together with coordinates of `label_size`.
    pub fn fit(size: Size, area: Rect, label_size: f64) -> Self {
        let rank_digits = f64::from(size.rows().ilog10() + 1);
        let left = area.x0 + label_size * (LABEL_CHARACTER_WIDTH * rank_digits + 1.0);
        let right = area.x1.max(left + 1.0);
        let bottom = (area.y1 - label_size * 2.0).max(area.y0 + 1.0);
        let frame = Rect::new(left, area.y0, right, bottom);

        let widest = frame.width() / f64::from(size.cols());
        let tallest = frame.height() / f64::from(size.rows());
        let mut cell = widest.min(tallest);
        if cell >= 24.0 {
            // Whole pixels give every square the same size.
            cell = cell.floor();
        }
        Self { size, frame, origin: frame.origin(), cell, label_size, share_used: 1.0 }.kept_in_frame()
    }

    /// The same view with squares `zoom` times as large, centred on `focus`, in board coordinates.
    pub fn zoomed(mut self, zoom: f64, focus: Point) -> Self {
        self.cell *= zoom;
        self.origin = self.frame.center() - self.extent(focus.x, focus.y);
        self.kept_in_frame()
    }

    /// The same view with each square shrunk towards the middle of its top edge.
    /// Whatever is drawn through it leaves the foot of each square free.
    pub fn upper_parts(mut self, share: f64) -> Self {
        self.share_used = share;
        self
    }

    /// The same view, zoomed until `part`, in board coordinates, fills the frame.
    pub fn zoomed_to(self, part: Rect) -> Self {
        let cell = (self.frame.width() / part.width()).min(self.frame.height() / part.height());
        self.zoomed((cell / self.cell).max(1.0), part.center())
    }

    /// The part of the board that is shown, in board coordinates.
    pub fn shown_part(&self) -> Rect {
        let shown = self.shown();
        let far_corner = Point::new(shown.x1, shown.y1);
        Rect::from_points(self.board_from_canvas(shown.origin()), self.board_from_canvas(far_corner))
    }

    /// The width and height of so many squares across and down.
    #[inline]
    fn extent(&self, across: f64, down: f64) -> Vec2 {
        let square_width = self.cell.max(THINNEST / f64::from(self.size.cols()));
        let square_height = self.cell.max(THINNEST / f64::from(self.size.rows()));
        Vec2::new(across * square_width, down * square_height)
    }

    fn kept_in_frame(mut self) -> Self {
        let whole = self.extent(self.size.cols().into(), self.size.rows().into());
        self.origin.x = start_in_frame(self.origin.x, whole.x, self.frame.x0..self.frame.x1);
        self.origin.y = start_in_frame(self.origin.y, whole.y, self.frame.y0..self.frame.y1);
        self
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// The side of a square.
    pub fn cell(&self) -> f64 {
        self.cell * self.share_used
    }

    /// The size of the coordinates, or 0 for none.
    pub fn label_size(&self) -> f64 {
        self.label_size
    }

    /// What the least size of the knight and other marks is multiplied by.
    /// It is 1 in any window, and less on a tiny picture, where they would hide the board.
    pub fn mark_scale(&self) -> f64 {
        const SMALLEST_WINDOW: f64 = 350.0;
        (self.frame.size().max_side() / SMALLEST_WINDOW).min(1.0)
    }

    /// The part of the canvas that the board may cover.
    pub fn frame(&self) -> Rect {
        self.frame
    }

    /// The part of the frame that the board covers.
    pub fn shown(&self) -> Rect {
        let whole = self.rect_of_range(&(0..self.size.rows()), &(0..self.size.cols()));
        whole.intersect(self.frame)
    }

    /// Board coordinates count squares from the top-left corner.
    pub fn board_from_canvas(&self, point: Point) -> Point {
        let offset = point - self.origin;
        let square = self.extent(1.0, 1.0);
        Point::new(offset.x / square.x, offset.y / square.y)
    }

    #[inline]
    pub fn centre(&self, square: Square) -> Point {
        self.origin
            + self.extent(f64::from(square.col()) + 0.5, f64::from(square.row()) + self.share_used / 2.0)
    }

    pub fn rect(&self, square: Square) -> Rect {
        Rect::from_center_size(self.centre(square), self.extent(self.share_used, self.share_used).to_size())
    }

    /// Where the squares in these rows and columns lie.
    pub fn rect_of_range(&self, rows: &Range<u16>, cols: &Range<u16>) -> Rect {
        let top_left = self.origin + self.extent(cols.start.into(), rows.start.into());
        let bottom_right = self.origin + self.extent(cols.end.into(), rows.end.into());
        Rect::from_points(top_left, bottom_right)
    }

    /// The square that is shown at a point of the canvas.
    pub fn square_at(&self, point: Point) -> Option<Square> {
        if !self.shown().contains(point) {
            return None;
        }
        let place = self.board_from_canvas(point);
        self.size.square_at(place.y as u64, place.x as u64)
    }

    /// The squares that are at least partly in the frame.
    pub fn visible(&self) -> SquareRange {
        self.visible_with_margin(0.0)
    }

    /// The visible squares, and those a knight's move away, whose lines may cross the frame.
    pub fn nearby(&self) -> SquareRange {
        self.visible_with_margin(2.0)
    }

    fn visible_with_margin(&self, margin: f64) -> SquareRange {
        let top_left = self.board_from_canvas(self.frame.origin());
        let bottom_right = self.board_from_canvas(Point::new(self.frame.x1, self.frame.y1));
        SquareRange {
            rows: lines_between(top_left.y - margin, bottom_right.y + margin, self.size.rows()),
            cols: lines_between(top_left.x - margin, bottom_right.x + margin, self.size.cols()),
        }
    }
}

/// Where the board starts along one axis: centred if its `length` fits the frame,
/// and otherwise as near to `wanted` as leaves no gap.
fn start_in_frame(wanted: f64, length: f64, frame: Range<f64>) -> f64 {
    if length <= frame.end - frame.start {
        ((frame.start + frame.end - length) / 2.0).round()
    } else {
        wanted.clamp(frame.end - length, frame.start)
    }
}

/// Those of `count` rows or columns that lie at least partly between two board coordinates.
fn lines_between(from: f64, to: f64, count: u16) -> Range<u16> {
    let first = (from as u16).min(count - 1);
    let end = (to.ceil() as u16).min(count);
    first..end
}

/// A rectangle of squares.
pub struct SquareRange {
    pub rows: Range<u16>,
    pub cols: Range<u16>,
}

impl SquareRange {
    pub fn count(&self) -> usize {
        self.rows.len() * self.cols.len()
    }

    /// The squares, row by row.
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
