//! One description of what a board looks like, for any [`Canvas`] to paint.

mod canvas;
mod knight;
mod layers;
mod overlay;
mod palette;
mod raster;
mod svg;
mod view;

pub use canvas::{Bitmap, Canvas, Pen, REGULAR_FONT, STRONG_FONT, Text};
pub use knight::{app_icon, knight_bitmap};
pub use layers::tiles::Tiling;
pub use overlay::{Key, Overlay, Sign};
pub use palette::{Colour, Palette};
pub use raster::{RasterCanvas, write_png};
pub use svg::SvgCanvas;
pub use view::{Point, Rect, View};

use self::layers::{choices, coordinates, marks, path, squares, tiles};
use crate::board::{Board, Square};
use crate::solve::{Candidate, Marked};
use crate::tour::Trail;

/// A board and everything on it.
pub struct Scene<'a> {
    pub board: &'a Board,
    pub trail: Option<&'a Trail>,
    /// The chosen start and end, shown until the path reaches them.
    pub start: Option<Square>,
    pub end: Option<Square>,
    pub numbers: bool,
    /// The number shown on the first square of the path: 0 or 1.
    pub first_number: usize,
    pub lines: bool,
    /// Whether the path is black, for printing.
    pub in_ink: bool,
    /// Whether to add up each row and column. That needs a margin on the right and above.
    pub sums: bool,
    pub knight: Knight,
    pub candidates: Vec<Candidate>,
    pub dead_end: bool,
    pub emphasis: Emphasis<'a>,
    pub change: Option<Change>,
    pub tiling: Option<Tiling<'a>>,
    pub overlay: Option<Box<dyn Overlay + 'a>>,
}

/// What the latest step did, where the path alone would not show it.
#[derive(Clone, Copy)]
pub enum Change {
    TakenBack {
        from: Square,
    },
    Flipped {
        pivot: Square,
        old_end: Square,
    },
    Joined,
    /// A file claims that the knight goes here next, and it cannot.
    Refused {
        to: Square,
    },
}

/// Where to draw the knight.
#[derive(Clone, Copy, PartialEq)]
pub enum Knight {
    /// On the path's last square.
    Standing,
    /// On its way there, with this share of the way behind it.
    Gliding { from: Square, progress: f64 },
}

/// Squares to draw attention to.
#[derive(Clone, Copy)]
pub enum Emphasis<'a> {
    None,
    /// The squares that a reason is about.
    Reason(&'a Marked),
    /// The square on which a game went wrong.
    Square(Square),
    /// The squares that a stuck knight has missed.
    Unvisited,
}

impl<'a> Scene<'a> {
    /// A board with a path, its numbers and nothing else.
    pub fn new(board: &'a Board, trail: Option<&'a Trail>) -> Self {
        Self {
            board,
            trail,
            start: None,
            end: None,
            numbers: true,
            first_number: 1,
            lines: true,
            in_ink: false,
            sums: false,
            knight: Knight::Standing,
            candidates: Vec::new(),
            dead_end: false,
            emphasis: Emphasis::None,
            change: None,
            tiling: None,
            overlay: None,
        }
    }

    /// The whole scene, as large as fits `area`.
    pub fn fit(&self, area: Rect, label_size: f64) -> View {
        let room = if self.sums { label_size } else { 0.0 };
        View::fit(
            self.board.size(),
            Rect { y0: area.y0 + 2.0 * room, x1: area.x1 - 3.6 * room, ..area },
            label_size,
        )
    }

    /// Paints the part in view. The work depends on the size of the view, not of the board.
    pub fn draw(&self, view: &View, palette: &Palette, canvas: &mut impl Canvas) {
        coordinates::draw(view, palette, canvas);
        coordinates::draw_sums(self, view, palette, canvas);
        canvas.clip(view.frame());
        let detail = Detail::of(self, view);
        squares::draw(self, view, detail, palette, canvas);
        if detail >= Detail::Lines {
            marks::draw_under_path(self, view, palette, canvas);
            tiles::draw(self, view, canvas);
            marks::draw_change(self, view, canvas);
            path::draw(self, view, detail, canvas);
            overlay::draw(self, view, canvas);
            if self.knight == Knight::Standing {
                choices::draw(self, view, canvas);
            }
        }
        marks::draw_over_path(self, view, detail, canvas);
    }

    fn has_path(&self) -> bool {
        self.trail.is_some_and(|trail| trail.len() > 0)
    }

    fn number(&self, square: Square) -> Option<usize> {
        self.trail?.number(square)
    }

    /// The number that is shown on the path's `number`th square.
    pub fn label(&self, number: usize) -> usize {
        number + self.first_number - 1
    }

    /// The colour of the path at its `number`th square.
    fn path_colour(&self, number: usize) -> Colour {
        if self.in_ink {
            return Colour::INK;
        }
        Colour::along_path((number - 1) as f32 / (self.board.square_count() - 1).max(1) as f32)
    }

    #[inline]
    fn is_emphasised(&self, square: Square) -> bool {
        match self.emphasis {
            Emphasis::None => false,
            Emphasis::Reason(marked) => marked.contains(square),
            Emphasis::Square(marked) => marked == square,
            Emphasis::Unvisited => self.number(square).is_none(),
        }
    }
}

/// How much of the path can be made out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Detail {
    /// Squares coloured by move number.
    Colours,
    Lines,
    Numbers,
}

impl Detail {
    fn of(scene: &Scene, view: &View) -> Self {
        // The caps on squares in view keep a frame quick on the largest screens.
        let (cell, in_view) = (view.cell(), view.visible().count());
        if in_view <= 1700 && cell >= 18.0 && path::number_size(scene, cell) >= 8.0 {
            Self::Numbers
        } else if in_view <= 12_500 && cell >= 3.5 {
            Self::Lines
        } else {
            Self::Colours
        }
    }
}
