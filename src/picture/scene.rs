//! What is on the board.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use kurbo::Vec2;
use serde::{Deserialize, Serialize};

use super::canvas::cross;
use super::view::SquareRange;
use super::{Canvas, Colour, Filling, Key, Pen, Point, Rect, Text, View};
use crate::board::{Board, Move, Notation, Rotation, Size, Square};
use crate::puzzle::Puzzle;
use crate::solve::{Candidate, Marked, Plan, Tile};
use crate::tour::Trail;

/// A board and everything on it.
pub struct Scene<'a> {
    pub board: &'a Board,
    pub trail: Option<&'a Trail>,
    /// The symmetry that the path has or is growing into. Each part gets a colour of its own.
    pub rotation: Option<Rotation>,
    pub look: Look,
    /// The chosen start and end, shown until the path reaches them.
    pub start: Option<Square>,
    pub end: Option<Square>,
    /// The puzzle whose clues are marked.
    pub puzzle: Option<&'a Puzzle>,
    /// What is written on it, in place of a path.
    pub filling: Option<Filling>,
    pub numbers: bool,
    /// How the path is numbered, and the rows and columns are labelled.
    pub notation: Notation,
    pub lines: bool,
    /// Whether the path is black, for printing.
    pub in_ink: bool,
    /// Whether to add up each row and column. That needs a margin on the right and above.
    pub sums: bool,
    pub knight: Knight,
    /// Where the knight is held over an empty board, before it has been put down.
    pub held_knight: Option<Square>,
    /// The squares from which the user can drag the knight.
    pub handles: Vec<Square>,
    /// Whether the diamonds and squares of Roget's method are marked.
    pub systems: bool,
    pub candidates: Vec<Candidate>,
    pub dead_end: bool,
    /// The squares that make the path hopeless.
    pub doomed: Vec<Square>,
    pub emphasis: Emphasis<'a>,
    pub change: Option<Change>,
    pub tiling: Option<Tiling<'a>>,
    pub overlay: Option<Box<dyn Overlay + 'a>>,
    /// The square under the pointer, and the one that the arrow keys have reached.
    pub pointed: Option<Square>,
    pub cursor: Option<Square>,
}

/// What the latest step did, where the path alone would not show it.
#[derive(Clone, Copy)]
pub enum Change {
    TakenBack {
        from: Square,
    },
    /// The pivot was linked to the old end, and cut from its follower.
    Flipped {
        pivot: Square,
        old_end: Square,
        follower: Square,
    },
    /// A flip would have linked these two, and was not made.
    Declined {
        from: Square,
        to: Square,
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
    /// Under the pointer, which is dragging it.
    Carried { at: Point },
}

impl Knight {
    /// The centre of the knight, when `head` is the path's last square.
    pub(super) fn centre(self, view: &View, head: Square) -> Point {
        match self {
            Self::Standing => view.centre(head),
            Self::Gliding { from, progress } => view.centre(from).lerp(view.centre(head), progress),
            Self::Carried { at } => at,
        }
    }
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
            rotation: None,
            look: Look::default(),
            start: None,
            end: None,
            puzzle: None,
            filling: None,
            numbers: true,
            notation: Notation::default(),
            lines: true,
            in_ink: false,
            sums: false,
            knight: Knight::Standing,
            held_knight: None,
            handles: Vec::new(),
            systems: false,
            candidates: Vec::new(),
            dead_end: false,
            doomed: Vec::new(),
            emphasis: Emphasis::None,
            change: None,
            tiling: None,
            overlay: None,
            pointed: None,
            cursor: None,
        }
    }

    /// The whole scene, as large as fits `area`.
    pub fn fit(&self, mut area: Rect, label_size: f64) -> View {
        if self.sums {
            area.y0 += 2.0 * label_size;
            area.x1 -= 3.6 * label_size;
        }
        View::fit(self.board.size(), area, label_size)
    }

    /// The number that is shown on the path's `number`th square.
    pub fn label(&self, number: usize) -> usize {
        self.notation.number(number)
    }

    /// The number that is shown as given on a square, if one is.
    pub fn clue(&self, square: Square) -> Option<usize> {
        let (number, _) = self.clues().find(|&(_, given_on)| given_on == square)?;
        Some(self.label(number))
    }

    /// The puzzle's clues, or those of one that is being set.
    pub(super) fn clues(&self) -> impl Iterator<Item = (usize, Square)> {
        let being_set = self.filling.iter().filter(|filling| filling.are_clues);
        let placed =
            being_set.flat_map(|filling| &filling.entries.numbers).map(|(&square, &number)| (number, square));
        self.puzzle.into_iter().flat_map(Puzzle::clues).chain(placed)
    }

    /// The pieces that the board falls into, if a reason speaks of them, each with its letter.
    pub fn pieces(&self) -> Vec<(char, &'a BTreeSet<Square>)> {
        let Emphasis::Reason(Marked::Cut { pieces, .. }) = self.emphasis else { return Vec::new() };
        ('A'..='Z').zip(pieces).collect()
    }

    /// The square that the knight stands on.
    pub fn knight_square(&self) -> Option<Square> {
        let on_a_puzzle = self.filling.as_ref().and_then(|filling| filling.knight);
        self.head().or(self.start).or(on_a_puzzle.map(|(square, _)| square))
    }

    pub(super) fn has_path(&self) -> bool {
        self.head().is_some()
    }

    /// Whether the path is drawn by itself, without its board.
    pub fn is_art(&self) -> bool {
        self.look != Look::Board && self.has_path() && self.look.obstacle(self.board.size()).is_none()
    }

    /// Whether the path is a closed tour.
    pub(super) fn is_closed(&self) -> bool {
        let Some(trail) = self.trail else { return false };
        let ends_meet = trail.head().zip(trail.start()).and_then(|(head, start)| Move::between(head, start));
        trail.len() == self.board.square_count() && ends_meet.is_some()
    }

    /// Which part of a symmetric path a square is in: how many turns it lies from the earliest of its copies.
    pub(super) fn part(&self, square: Square) -> Option<usize> {
        let rotation = self.rotation?;
        let mut earliest = None;
        for (turns, image) in rotation.images(self.board.size(), square).enumerate() {
            if let Some(number) = self.number(image)
                && earliest.is_none_or(|(lowest, _)| number < lowest)
            {
                earliest = Some((number, turns));
            }
        }
        earliest.map(|(_, turns)| turns)
    }

    /// Whether the path is faded, so that the overlay stands out.
    pub(super) fn is_path_faded(&self) -> bool {
        self.overlay.as_ref().is_some_and(|overlay| overlay.is_foremost())
    }

    /// The path's last square.
    pub(super) fn head(&self) -> Option<Square> {
        self.trail?.head()
    }

    /// The square's place in the path, counted from 1.
    pub(super) fn number(&self, square: Square) -> Option<usize> {
        self.trail?.number(square)
    }

    /// The colour of the path at `square`, which is its `number`th.
    pub(super) fn colour_on(&self, square: Square, number: usize) -> Colour {
        if self.is_path_faded() {
            return Colour::FADED_PATH;
        }
        if self.in_ink {
            return Colour::INK;
        }
        if let Some(part) = self.part(square) {
            return Colour::PARTS[part];
        }
        Colour::of_number(number, self.board.square_count())
    }

    #[inline]
    pub(super) fn is_emphasised(&self, square: Square) -> bool {
        match self.emphasis {
            Emphasis::None => false,
            Emphasis::Reason(marked) => marked.contains(square),
            Emphasis::Square(marked) => marked == square,
            Emphasis::Unvisited => self.number(square).is_none(),
        }
    }
}

/// The line alone is drawn up to the area of a square board with this side. A larger tour would be a grey mass.
const LARGEST_ART_SIDE: usize = 110;

/// Whether a tour is shown on its board, or as its line alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Look {
    #[default]
    Board,
    /// Its line, with no numbers or squares.
    Line,
    /// The same, and the regions of a closed tour are filled alternately.
    Regions,
}

impl Look {
    pub const ALL: [Self; 3] = [Self::Board, Self::Line, Self::Regions];

    /// Why a tour of this board cannot have the look, if so.
    pub fn obstacle(self, size: Size) -> Option<&'static str> {
        static TOO_LARGE: LazyLock<String> = LazyLock::new(|| {
            format!("The line alone is drawn on boards of up to {LARGEST_ART_SIDE}×{LARGEST_ART_SIDE}.")
        });
        if self != Self::Board && size.area() > LARGEST_ART_SIDE.pow(2) {
            return Some(&TOO_LARGE);
        }
        None
    }
}

/// A plan, and how far it has been carried out.
#[derive(Clone, Copy)]
pub struct Tiling<'a> {
    pub plan: &'a Plan,
    /// How many tiles have their tour.
    pub laid: usize,
    /// How many tiles have been joined to the first.
    pub joined: usize,
}

impl Tiling<'_> {
    /// Loose tiles have colours of their own, and take on the first one's as they are joined.
    pub(super) fn colour(&self, tile: Tile) -> Option<Colour> {
        let rank = self.plan.rank(tile);
        if rank >= self.laid {
            None
        } else if rank <= self.joined {
            Some(Colour::along_path(0.0))
        } else {
            // Four colours in a 2×2 pattern keep neighbours apart.
            Some(Colour::LOOSE_TILES[(tile.down % 2) * 2 + tile.across % 2])
        }
    }

    /// The tiles that cover some squares, row by row.
    pub(super) fn tiles(&self, squares: &SquareRange) -> impl Iterator<Item = Tile> + use<> {
        let first = self.plan.tile_at(Square::new(squares.rows.start, squares.cols.start));
        let last = self.plan.tile_at(Square::new(squares.rows.end - 1, squares.cols.end - 1));
        let row_of_tiles = move |down| (first.across..=last.across).map(move |across| Tile { down, across });
        (first.down..=last.down).flat_map(row_of_tiles)
    }
}

/// Gives squares a tint. A sign or a value repeats its meaning, for people who cannot tell colours apart.
pub trait Overlay {
    /// A colour, and how much of the square's own colour it replaces.
    fn tint(&self, square: Square) -> Option<(Colour, f32)>;

    /// The mark on the square, if any.
    fn sign(&self, _square: Square) -> Option<Sign> {
        None
    }

    /// The square's value, in full and rounded. The first that fits is shown.
    fn value(&self, _square: Square) -> Vec<String> {
        Vec::new()
    }

    /// Whether the path is faded, and moved aside so that it covers no value.
    fn is_foremost(&self) -> bool {
        false
    }

    /// Whether it marks only squares that the path has not visited. Its values then have the whole square.
    fn is_on_empty_squares(&self) -> bool {
        false
    }

    /// The same in words, for a tooltip or a screen reader.
    fn describe(&self, square: Square) -> Option<String>;

    /// What the tints and signs mean.
    fn legend(&self) -> Vec<Key>;
}

/// A mark on a square.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Sign {
    Tick,
    Cross,
    Exclamation,
    Question,
}

impl Sign {
    /// Paints the sign within about `reach` of `centre`.
    pub fn draw(self, centre: Point, reach: f64, canvas: &mut dyn Canvas) {
        let pen = Pen::solid((reach * 0.36).max(1.3), Colour::INK);
        let text_size = (reach * 2.4).max(9.0);
        match self {
            Self::Exclamation => canvas.text(centre, Text::strong("!", text_size, Colour::INK)),
            Self::Question => canvas.text(centre, Text::strong("?", text_size, Colour::INK)),
            Self::Cross => cross(centre, reach * 0.75, pen, canvas),
            Self::Tick => {
                let left = centre + Vec2::new(-1.0, 0.05) * reach;
                let foot = centre + Vec2::new(-0.3, 0.75) * reach;
                let right = centre + Vec2::new(1.0, -0.75) * reach;
                canvas.line(left, foot, pen);
                canvas.line(foot, right, pen);
                canvas.disc(foot, pen.width / 2.0, pen.colour);
            }
        }
    }
}
