//! Where the board is cut in two, and which of its symmetries the cut keeps.

use std::collections::{BTreeMap, BTreeSet};

use crate::board::{Board, Size, Square};
use crate::count::question::Symmetry;
use crate::count::{Question, Tours};

/// The most squares that a cut may have.
const MOST_SQUARES: usize = 20;
/// A count with a wider cut than this is work for a cluster, so it needs a journal.
const MOST_FOR_ONE_COMPUTER: usize = 18;

const MIRROR: Symmetry = Symmetry { flip_rows: false, flip_cols: true, transpose: false };
const FLIP: Symmetry = Symmetry { flip_rows: true, flip_cols: false, transpose: false };
const TURN: Symmetry = Symmetry { flip_rows: true, flip_cols: true, transpose: false };

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Side {
    Upper,
    Lower,
}

impl Side {
    pub fn other(self) -> Self {
        if self == Self::Upper { Self::Lower } else { Self::Upper }
    }
}

/// Where a tour may end. Its ends are of two kinds, which are counted apart.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Ends {
    /// The tour is closed.
    None,
    /// So many on light squares, and so many on dark ones. The colours of the board settle that.
    ByColour([u64; 2]),
    /// One on this square, and the other on any square of this colour.
    Start { start: Square, other_is_light: bool },
}

impl Ends {
    fn new(board: &Board, tours: Tours) -> Self {
        let (light, dark) = board.colour_counts();
        match tours {
            Tours::Closed => Self::None,
            Tours::All if light > dark => Self::ByColour([2, 0]),
            Tours::All if light < dark => Self::ByColour([0, 2]),
            Tours::All => Self::ByColour([1, 1]),
            Tours::From(start) => Self::Start { start, other_is_light: start.is_light() == (light != dark) },
        }
    }

    /// How many ends of each kind a tour has.
    pub fn quotas(self) -> [u64; 2] {
        match self {
            Self::None => [0, 0],
            Self::ByColour(quotas) => quotas,
            Self::Start { .. } => [1, 1],
        }
    }

    /// Whether a tour may have an end on a square, other than the one that is given.
    fn may_be_on(self, square: Square) -> bool {
        match self {
            Self::None => false,
            Self::ByColour(quotas) => quotas[self.kind_on(square)] > 0,
            Self::Start { other_is_light, .. } => square.is_light() == other_is_light,
        }
    }

    /// The kind of such an end. A given start is of the first kind.
    pub fn kind_on(self, square: Square) -> usize {
        match self {
            Self::Start { .. } => 1,
            _ => usize::from(!square.is_light()),
        }
    }
}

/// A board with squares across its middle that no knight can jump over.
pub struct Cut {
    /// It has no empty edge, and is turned so that the cut runs across it.
    pub board: Board,
    pub ends: Ends,
    pub squares: BTreeSet<Square>,
    /// A symmetry that exchanges the halves, and one that keeps each.
    pub swap: Option<Symmetry>,
    pub mirror: Option<Symmetry>,
    /// The start lies on the cut, and the board can be flipped. Each tour then has a twin with its other end
    /// in the other half, so only those that end in the upper half are counted.
    pub is_folded: bool,
    /// Settling some squares a row early takes a third of the memory.
    pub may_settle_early: bool,
    /// The half that decides each move between two squares of the cut.
    owners: BTreeMap<[Square; 2], Side>,
}

impl Cut {
    /// `None` if the board is too short to cut, or the cut would be too wide.
    pub fn new(question: &Question, transpose: bool) -> Option<Self> {
        let (board, tours) = trimmed(question, transpose)?;
        let rows = board.size().rows();
        // The two middle rows; or the one, with every second square of the rows beside it.
        let is_on_cut = |square: &Square| match (2 * square.row() + 1).abs_diff(rows) {
            0 | 1 => true,
            distance => distance == 2 && square.col() % 2 == 1,
        };
        let squares: BTreeSet<Square> = board.squares().filter(is_on_cut).collect();
        if rows < 4 || squares.len() > MOST_SQUARES {
            return None;
        }

        let ends = Ends::new(&board, tours);
        // The ends must be chosen before any square is settled, and choosing two so early doubles the work.
        let may_settle_early = !matches!(ends, Ends::ByColour(_));
        let mut cut = Self {
            board,
            ends,
            squares,
            swap: None,
            mirror: None,
            is_folded: false,
            may_settle_early,
            owners: BTreeMap::new(),
        };
        if let Ends::Start { start, .. } = ends {
            cut.is_folded = cut.squares.contains(&start) && rows % 2 == 1 && FLIP.preserves(&cut.board);
        }
        let from_best_to_worst = [
            (Some(FLIP), Some(MIRROR)),
            (Some(FLIP), None),
            (Some(TURN), None),
            (None, Some(MIRROR)),
            (None, None),
        ];
        for (swap, mirror) in from_best_to_worst {
            // Settling both sides by turns widens the frontier by a square, to more points than a rank can hold.
            if mirror.is_some() && cut.is_for_a_cluster() {
                continue;
            }
            cut.swap = swap;
            cut.mirror = mirror;
            if swap.into_iter().chain(mirror).all(|symmetry| cut.is_kept_by(symmetry))
                && let Some(owners) = cut.share_inner_moves()
            {
                cut.owners = owners;
                return Some(cut);
            }
        }
        None
    }

    pub fn is_for_a_cluster(&self) -> bool {
        self.squares.len() > MOST_FOR_ONE_COMPUTER
    }

    pub fn image(&self, symmetry: Symmetry, square: Square) -> Square {
        symmetry.apply(self.board.size(), square)
    }

    /// The given start, if there is one, and its images under the mirror and the fold.
    ///
    /// They all have equally many tours. To count them together is less work than to do without the symmetry.
    pub fn starts(&self) -> BTreeSet<Square> {
        let Ends::Start { start, .. } = self.ends else { return BTreeSet::new() };
        let mut starts = BTreeSet::from([start]);
        for symmetry in self.mirror.into_iter().chain(self.fold()) {
            for start in starts.clone() {
                starts.insert(self.image(symmetry, start));
            }
        }
        starts
    }

    pub fn fold(&self) -> Option<Symmetry> {
        self.is_folded.then_some(FLIP)
    }

    /// The half that ties the start, if one is given.
    pub fn side_of_start(&self) -> Option<Side> {
        let Ends::Start { start, .. } = self.ends else { return None };
        Some(if self.is_folded { Side::Lower } else { self.side_of(start) })
    }

    /// Whether a half may put an end on a square, other than the one that is given.
    pub fn may_end_on(&self, square: Square, side: Side) -> bool {
        let is_left_to_its_twin = self.is_folded && side == Side::Lower;
        self.side_of(square) == side && self.ends.may_be_on(square) && !is_left_to_its_twin
    }

    fn is_kept_by(&self, symmetry: Symmetry) -> bool {
        if let Ends::Start { start, .. } = self.ends
            && (symmetry != MIRROR || self.image(symmetry, start).is_light() != start.is_light())
        {
            return false;
        }
        let keeps_the_cut =
            self.squares.iter().all(|&square| self.squares.contains(&self.image(symmetry, square)));
        keeps_the_cut && symmetry.preserves(&self.board)
    }

    /// Gives each move within the cut to one half, unless the symmetries contradict each other.
    fn share_inner_moves(&self) -> Option<BTreeMap<[Square; 2], Side>> {
        let image =
            |symmetry, [from, to]: [Square; 2]| ordered(self.image(symmetry, from), self.image(symmetry, to));
        let mut owners = BTreeMap::new();
        for &from in &self.squares {
            for to in self.board.neighbours(from).filter(|to| self.squares.contains(to)) {
                let link = ordered(from, to);
                let side = *owners.entry(link).or_insert(self.best_owner(link));

                let mut implied = vec![(link, side)];
                if let Some(mirror) = self.mirror {
                    implied.push((image(mirror, link), side));
                }
                if let Some(swap) = self.swap {
                    for (twin, _) in implied.clone() {
                        implied.push((image(swap, twin), side.other()));
                    }
                }
                for (link, side) in implied {
                    if *owners.entry(link).or_insert(side) != side {
                        return None;
                    }
                }
            }
        }
        Some(owners)
    }

    /// A move adds the fewest frontiers to the half on whose side it has its outer square.
    fn best_owner(&self, [one, other]: [Square; 2]) -> Side {
        let cols = self.board.size().cols();
        let how_far_out = |square: Square| (self.distance_to(square), (2 * square.col() + 1).abs_diff(cols));
        self.side_of(if how_far_out(one) >= how_far_out(other) { one } else { other })
    }

    /// The side that a square lies on. A middle row counts as upper.
    pub fn side_of(&self, square: Square) -> Side {
        if 2 * square.row() < self.board.size().rows() { Side::Upper } else { Side::Lower }
    }

    /// How far a square is from the middle of the board, in half rows.
    pub fn distance_to(&self, square: Square) -> u16 {
        (2 * square.row() + 1).abs_diff(self.board.size().rows())
    }

    /// Whether a square of the cut is settled a row before the last, to which it has no move.
    pub fn settles_early(&self, square: Square) -> bool {
        self.may_settle_early && self.distance_to(square) == 0 && square.col() % 2 == 1
    }

    pub fn settles_any_early(&self) -> bool {
        self.squares.iter().any(|&square| self.settles_early(square))
    }

    /// The half that decides a move between two squares of the cut.
    pub fn owner(&self, from: Square, to: Square) -> Option<Side> {
        self.owners.get(&ordered(from, to)).copied()
    }

    /// The moves between two squares of the cut that one half decides.
    pub fn inner_moves_of(&self, side: Side) -> Vec<[Square; 2]> {
        self.owners.iter().filter(|(_, owner)| **owner == side).map(|(link, _)| *link).collect()
    }

    /// If the upper half stands for the lower one too, an end on the middle row is its own image.
    /// It has a weight of 1, and any other has 2.
    pub fn weight_of_an_end(&self, square: Square) -> u32 {
        if self.shares_a_middle_row() && self.distance_to(square) > 0 { 2 } else { 1 }
    }

    /// How many times over the passes count each tour.
    pub fn weight_of_a_tour(&self) -> u64 {
        match self.ends {
            Ends::ByColour(_) if self.shares_a_middle_row() => 4,
            Ends::Start { .. } => self.starts().len() as u64,
            _ => 1,
        }
    }

    fn shares_a_middle_row(&self) -> bool {
        (self.swap.is_some() || self.is_folded) && self.board.size().rows() % 2 == 1
    }
}

fn ordered(one: Square, other: Square) -> [Square; 2] {
    [one.min(other), one.max(other)]
}

/// The question on its board without empty edges, and with rows and columns exchanged if asked.
fn trimmed(question: &Question, transpose: bool) -> Option<(Board, Tours)> {
    let turned = |square: Square| if transpose { Square::new(square.col(), square.row()) } else { square };
    let squares: Vec<Square> = question.board.squares().map(turned).collect();
    let top = squares.iter().map(|square| square.row()).min()?;
    let left = squares.iter().map(|square| square.col()).min()?;
    let shifted = |square: Square| Square::new(square.row() - top, square.col() - left);
    let squares: BTreeSet<Square> = squares.into_iter().map(shifted).collect();

    let rows = squares.iter().map(|square| square.row()).max()? + 1;
    let cols = squares.iter().map(|square| square.col()).max()? + 1;
    let size = Size::new(rows, cols).ok()?;
    let board = Board::with_holes(size, size.squares().filter(|square| !squares.contains(square))).ok()?;
    let tours = match question.tours {
        Tours::From(start) => Tours::From(shifted(turned(start))),
        tours => tours,
    };
    Some((board, tours))
}
