//! How a path looks when it is drawn: its crossings, its turns and its symmetry.
//!
//! The move that closes a closed tour counts like any other.

use std::fmt;
use std::sync::LazyLock;

use super::{CHUNK, Tour};
use crate::board::{Move, Rotation, Size, Square};
use crate::stop::{Stopped, Watch, unwatched};
use crate::words::counted;

/// A turn or a reflection of the board that leaves a tour's drawing as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symmetry {
    Quarter,
    Half,
    Mirror,
}

impl Symmetry {
    /// Its spelling in JSON.
    pub fn word(self) -> &'static str {
        match self {
            Self::Quarter => "quarter",
            Self::Half => "half",
            Self::Mirror => "mirror",
        }
    }

    /// What sentences call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Quarter => "quarter-turn",
            Self::Half => "half-turn",
            Self::Mirror => "mirror",
        }
    }
}

/// The measures of a path's drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shape {
    /// How many pairs of moves meet at a point that is an end of neither.
    pub crossings: usize,
    /// On how many squares the path does not go straight on. The ends of an open path are no turns.
    pub turns: usize,
    /// The first of a quarter turn, a half turn and a reflection that a complete tour has.
    pub symmetry: Option<Symmetry>,
}

impl Shape {
    /// Measures a path.
    pub fn of(tour: &Tour) -> Self {
        unwatched(|watch| Self::measure(tour, watch))
    }

    /// Like [`Self::of`], for a tour so long that the work may have to be stopped.
    pub fn measure(tour: &Tour, watch: &mut dyn Watch) -> Result<Self, Stopped> {
        let lines = Lines::of(tour, watch)?;
        let mut shape = Self { crossings: 0, turns: 0, symmetry: None };
        for (count, square) in tour.squares().enumerate() {
            if count.is_multiple_of(CHUNK) {
                watch.check()?;
            }
            shape.crossings += lines.crossings_from(square);
            shape.turns += usize::from(lines.turns_on(square));
        }
        if tour.is_complete() && tour.len() > 1 {
            shape.symmetry = lines.symmetry();
        }
        Ok(shape)
    }
}

/// Such as `98 crossings, 56 turns and no symmetry`.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symmetry = self.symmetry.map_or("no", Symmetry::name);
        write!(
            f,
            "{}, {} and {symmetry} symmetry",
            counted(self.crossings, "crossing"),
            counted(self.turns, "turn")
        )
    }
}

impl Tour {
    /// The line under its poster.
    pub(crate) fn caption(&self, shape: Shape) -> String {
        let kind = if self.is_closed() { "A closed" } else { "An open" };
        let mut parts = vec![format!("{kind} knight's tour of the {}", self.board())];
        parts.push(counted(shape.crossings, "crossing"));
        parts.push(counted(shape.turns, "turn"));
        if let Some(symmetry) = shape.symmetry {
            parts.push(format!("{} symmetry", symmetry.name()));
        }
        parts.join(" · ")
    }

    /// Whether it is a complete tour that the rotation leaves unchanged.
    pub(crate) fn is_unchanged_by(&self, rotation: Rotation) -> bool {
        self.is_complete() && unwatched(|watch| Lines::of(self, watch)).are_kept_by_rotation(rotation)
    }

    /// How many of its first squares it takes until they and their turned copies cover the board.
    pub(crate) fn squares_that_determine(&self, rotation: Rotation) -> usize {
        let size = self.board().size();
        let mut is_covered = vec![false; size.area()];
        let mut needed = 0;
        for (count, square) in (1..).zip(self.squares()) {
            if !is_covered[size.index(square)] {
                needed = count;
            }
            for image in rotation.images(size, square) {
                is_covered[size.index(image)] = true;
            }
        }
        needed
    }
}

/// A line that crosses another: how far its upper end lies from the other's, and its move.
struct Crosser {
    down: u16,
    right: i16,
    knight_move: Move,
}

/// For each move, the lines that cross it and come later in reading order. That counts each pair once.
/// A line is known by its downward move, so the upward ones have none.
static CROSSERS: LazyLock<[Vec<Crosser>; 8]> = LazyLock::new(|| {
    // The pattern is the same everywhere, so it is read off one square with room all round.
    let from = Square::new(2, 4);
    let Ok(room) = Size::new(9, 9) else { return Default::default() };
    Move::ALL.map(|own_move| {
        let line = Line::new(from, from.after(own_move));
        let mut crossers = Vec::new();
        for other in line.crossing_lines(room) {
            let [upper, lower] = other.ends();
            if line.ends()[0] == from
                && other > line
                && let Some(knight_move) = Move::between(upper, lower)
            {
                let right = upper.col() as i16 - from.col() as i16;
                crossers.push(Crosser { down: upper.row() - from.row(), right, knight_move });
            }
        }
        crossers
    })
});

/// For each square, one bit for each move along which a line leaves it.
struct Lines {
    size: Size,
    bits: Vec<u8>,
}

impl Lines {
    fn of(tour: &Tour, watch: &mut dyn Watch) -> Result<Self, Stopped> {
        let size = tour.board().size();
        let mut lines = Self { size, bits: vec![0; size.area()] };
        let Some(start) = tour.start() else { return Ok(lines) };
        let mut here = start;
        for chunk in tour.moves().chunks(CHUNK) {
            watch.check()?;
            for &knight_move in chunk {
                here = lines.draw(here, knight_move);
            }
        }
        if tour.is_closed()
            && let Some(closing_move) = Move::between(here, start)
        {
            lines.draw(here, closing_move);
        }
        Ok(lines)
    }

    /// Returns the square that the line leads to.
    fn draw(&mut self, from: Square, knight_move: Move) -> Square {
        let to = from.after(knight_move);
        self.bits[self.size.index(from)] |= 1 << knight_move.index();
        self.bits[self.size.index(to)] |= 1 << knight_move.reversed().index();
        to
    }

    #[inline]
    fn has(&self, from: Square, knight_move: Move) -> bool {
        self.size.contains(from) && self.bits[self.size.index(from)] & (1 << knight_move.index()) != 0
    }

    /// The moves along which lines leave a square.
    fn moves_from(&self, square: Square) -> impl Iterator<Item = Move> {
        let bits = self.bits[self.size.index(square)];
        Move::ALL.into_iter().filter(move |knight_move| bits & (1 << knight_move.index()) != 0)
    }

    fn crossings_from(&self, square: Square) -> usize {
        let mut crossings = 0;
        for knight_move in self.moves_from(square) {
            for crosser in &CROSSERS[knight_move.index()] {
                let col = square.col().wrapping_add_signed(crosser.right);
                let upper = Square::new(square.row() + crosser.down, col);
                crossings += usize::from(self.has(upper, crosser.knight_move));
            }
        }
        crossings
    }

    fn turns_on(&self, square: Square) -> bool {
        let bits = self.bits[self.size.index(square)];
        // Opposite moves are four bits apart.
        bits.count_ones() == 2 && bits.rotate_left(4) != bits
    }

    fn symmetry(&self) -> Option<Symmetry> {
        if self.are_kept_by_rotation(Rotation::Quarter) {
            return Some(Symmetry::Quarter);
        }
        if self.are_kept_by_rotation(Rotation::Half) {
            return Some(Symmetry::Half);
        }
        let bottom = self.size.rows() - 1;
        let right = self.size.cols() - 1;
        let is_square = bottom == right;
        let is_mirrored = self.are_kept_by(|square| Square::new(bottom - square.row(), square.col()))
            || self.are_kept_by(|square| Square::new(square.row(), right - square.col()))
            || (is_square && self.are_kept_by(|square| Square::new(square.col(), square.row())))
            || (is_square
                && self.are_kept_by(|square| Square::new(right - square.col(), bottom - square.row())));
        if is_mirrored { Some(Symmetry::Mirror) } else { None }
    }

    fn are_kept_by_rotation(&self, rotation: Rotation) -> bool {
        rotation.fits(self.size) && self.are_kept_by(|square| rotation.image(self.size, square))
    }

    /// Whether the image of every line is a line too.
    fn are_kept_by(&self, image: impl Fn(Square) -> Square) -> bool {
        for from in self.size.squares() {
            for knight_move in self.moves_from(from) {
                let image_move = Move::between(image(from), image(from.after(knight_move)));
                if !image_move.is_some_and(|image_move| self.has(image(from), image_move)) {
                    return false;
                }
            }
        }
        true
    }
}

/// The straight line between two squares a knight's move apart. It has no direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Line {
    upper: Square,
    lower: Square,
}

impl Line {
    pub fn new(one: Square, other: Square) -> Self {
        Self { upper: one.min(other), lower: one.max(other) }
    }

    /// The upper end, and then the lower.
    pub fn ends(self) -> [Square; 2] {
        [self.upper, self.lower]
    }

    /// Whether the two meet at a point that is an end of neither.
    fn crosses(self, other: Self) -> bool {
        self.separates(other) && other.separates(self)
    }

    /// The lines of a full board that cross this one. There are at most nine.
    pub fn crossing_lines(self, size: Size) -> Vec<Self> {
        /// Lines that cross have their upper ends at most so many columns apart.
        const REACH: u16 = 3;
        let mut found = Vec::new();
        for row in self.upper.row().saturating_sub(1)..self.lower.row() {
            for col in self.upper.col().saturating_sub(REACH)..=self.upper.col() + REACH {
                let upper = Square::new(row, col);
                if !size.contains(upper) {
                    continue;
                }
                for lower in size.neighbours(upper) {
                    if lower > upper && self.crosses(Self { upper, lower }) {
                        found.push(Self { upper, lower });
                    }
                }
            }
        }
        found
    }

    /// The lines of a full board that go straight on from either end.
    pub fn continuations(self, size: Size) -> Vec<Self> {
        let mut found = Vec::new();
        for (from, to) in [(self.upper, self.lower), (self.lower, self.upper)] {
            if let Some(knight_move) = Move::between(from, to)
                && let Some(beyond) = size.step(to, knight_move)
            {
                found.push(Self::new(to, beyond));
            }
        }
        found
    }

    /// Whether the other's ends lie strictly on opposite sides of this line, however far it is extended.
    fn separates(self, other: Self) -> bool {
        self.side(other.upper) * self.side(other.lower) < 0
    }

    /// A cross product: positive on one side of the line, negative on the other, and 0 on it.
    fn side(self, square: Square) -> i32 {
        let down = |end: Square| i32::from(end.row()) - i32::from(self.upper.row());
        let across = |end: Square| i32::from(end.col()) - i32::from(self.upper.col());
        down(self.lower) * across(square) - across(self.lower) * down(square)
    }
}
