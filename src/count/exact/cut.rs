//! Cutting a board across its middle, and planning the sweep of each half.

use std::collections::{BTreeMap, BTreeSet};

use super::Forecast;
use super::frontier::{SLOTS, Slot};
use super::loops::POINTS;
use crate::board::{Board, Size, Square};
use crate::count::question::Symmetry;
use crate::count::{Question, Tours};

/// No board with a narrow cut is larger than this, unless it is nearly all holes.
const MOST_SQUARES: usize = 12 * Size::MAX_SIDE as usize;

const MIRROR: Symmetry = Symmetry { flip_rows: false, flip_cols: true, transpose: false };
const FLIP: Symmetry = Symmetry { flip_rows: true, flip_cols: false, transpose: false };
const TURN: Symmetry = Symmetry { flip_rows: true, flip_cols: true, transpose: false };

/// The choice of a square's remaining moves.
pub struct Step {
    pub slot: Slot,
    /// The squares that it can still be linked to.
    pub onward: Vec<Slot>,
    pub end: Option<End>,
    /// A square of the cut need not get both its moves in this half.
    pub on_cut: bool,
}

/// How the tour may end on a square.
#[derive(Clone, Copy)]
pub struct End {
    pub light: bool,
    pub required: bool,
    /// How many ends of that colour there may be by then.
    pub quota: u8,
    /// Both halves offer an end on the middle row, so it has a weight of 1 in each. Any other has 2.
    pub doubled: bool,
}

/// The sweep of one half.
pub struct Half {
    pub steps: Vec<Step>,
    /// The slot of each square of the cut.
    pub cut_slots: Vec<Slot>,
}

/// A board in two halves, with no move from one to the other except by way of the cut's squares.
pub struct Cut {
    /// One half, if the other is its image.
    pub halves: Vec<Half>,
    /// The place in the cut of each of its squares' images: in the other half, and left to right.
    pub swap: Option<Vec<usize>>,
    pub mirror: Option<Vec<usize>>,
    /// How many ends a whole tour has.
    pub ends: u8,
    tours: Tours,
    size: Size,
}

impl Cut {
    /// The most squares that a cut may have. The ends of open tours multiply the frontiers.
    pub fn widest(tours: Tours) -> usize {
        if tours == Tours::Closed { POINTS } else { POINTS - 2 }
    }

    /// The cheaper of the cuts across and down the board, if either is narrow enough.
    pub fn best(question: &Question) -> Option<Self> {
        if question.board.square_count() > MOST_SQUARES {
            return None;
        }
        let cuts = [false, true].into_iter().filter_map(|transpose| Layout::new(question, transpose)?.cut());
        cuts.min_by(|one, other| one.forecast().seconds.total_cmp(&other.forecast().seconds))
    }

    /// From curves fitted to measured counts: frontiers and pairs multiply with each square of the cut.
    pub fn forecast(&self) -> Forecast {
        let (width, steps) = (self.halves[0].cut_slots.len() as f64, self.halves[0].steps.len() as f64);
        let with_ends = match self.tours {
            Tours::Closed => 1.0,
            Tours::From(_) => 2.5,
            Tours::All => 4.5,
        };
        // A short half cannot reach every frontier, and its first rows make only small tables.
        let reach = ((f64::from(self.size.rows()) / 2.0 - 2.0) / 3.0).clamp(0.15, 1.0).powi(2);
        let busy_steps = (steps - 3.0 * f64::from(self.size.cols())).max(6.0);
        let frontiers = 1.2e6 * 3.55_f64.powf(width - 12.0) * with_ends * reach * self.halves.len() as f64;
        let limbs = 1.0 + (steps / 64.0).floor();
        let sweep = frontiers * busy_steps * (110.0 + 8.0 * limbs) * 1e-9 + steps * 1e-4;
        let join =
            frontiers * 1e-7 * 1.4_f64.powf(width - 13.0) * if self.mirror.is_some() { 1.0 } else { 2.0 };
        Forecast {
            seconds: sweep + join,
            bytes: frontiers * 12.0 * (2.0 + limbs),
            sweeping: (sweep / (sweep + join)) as f32,
        }
    }
}

/// A board without empty edges, turned so that the cut runs across it.
struct Layout {
    board: Board,
    tours: Tours,
    cut: Vec<Square>,
}

/// A move, with its squares in order.
type Link = [Square; 2];

impl Layout {
    fn new(question: &Question, transpose: bool) -> Option<Self> {
        let turn = |square: Square| if transpose { Square::new(square.col(), square.row()) } else { square };
        let squares: Vec<Square> = question.board.squares().map(turn).collect();
        let (rows, cols) =
            (squares.iter().map(|square| square.row()), squares.iter().map(|square| square.col()));
        let (top, left) = (rows.clone().min()?, cols.clone().min()?);
        let size =
            Size::new(rows.max()? - top + 1, cols.max()? - left + 1).ok().filter(|size| size.rows() >= 4)?;
        let shift = |square: Square| Square::new(square.row() - top, square.col() - left);
        let squares: BTreeSet<Square> = squares.into_iter().map(shift).collect();

        // The two middle rows; or the one, with every second square of the rows beside it.
        let is_on_cut = |square: &Square| match (2 * square.row() + 1).abs_diff(size.rows()) {
            0 | 1 => true,
            distance => distance == 2 && square.col() % 2 == 1,
        };
        let cut: Vec<Square> = squares.iter().copied().filter(is_on_cut).collect();
        let board =
            Board::with_holes(size, size.squares().filter(|square| !squares.contains(square))).ok()?;
        let tours = match question.tours {
            Tours::From(start) => Tours::From(shift(turn(start))),
            tours => tours,
        };
        (cut.len() <= Cut::widest(tours)).then_some(Self { board, tours, cut })
    }

    /// Tries the most symmetry first.
    fn cut(&self) -> Option<Cut> {
        let options =
            [(Some(FLIP), true), (Some(FLIP), false), (Some(TURN), false), (None, true), (None, false)];
        options.into_iter().find_map(|(swap, mirror)| {
            let places = |symmetry: Symmetry| {
                self.cut
                    .iter()
                    .map(|&square| self.cut.binary_search(&self.image(symmetry, square)).ok())
                    .collect::<Option<Vec<_>>>()
            };
            let checked = |symmetry: Option<Symmetry>| match symmetry {
                Some(symmetry) => self.is_symmetric(symmetry).then(|| places(symmetry))?.map(Some),
                None => Some(None),
            };
            let (swap_places, mirror_places) = (checked(swap)?, checked(mirror.then_some(MIRROR))?);
            let owners = self.share_inner_links(swap, mirror)?;
            let sides: &[bool] = if swap.is_some() { &[true] } else { &[true, false] };
            let halves = sides
                .iter()
                .map(|&upper| self.half(upper, &owners, swap.is_some()))
                .collect::<Option<_>>()?;
            let ends = if self.tours == Tours::Closed { 0 } else { 2 };
            Some(Cut {
                halves,
                swap: swap_places,
                mirror: mirror_places,
                ends,
                tours: self.tours,
                size: self.board.size(),
            })
        })
    }

    fn image(&self, symmetry: Symmetry, square: Square) -> Square {
        symmetry.apply(self.board.size(), square)
    }

    fn is_symmetric(&self, symmetry: Symmetry) -> bool {
        match self.tours {
            Tours::From(start) if symmetry != MIRROR || self.image(symmetry, start) != start => false,
            _ => symmetry.preserves(&self.board),
        }
    }

    /// Gives each move between two squares of the cut to the upper half or the lower, in keeping with the symmetries.
    fn share_inner_links(&self, swap: Option<Symmetry>, mirror: bool) -> Option<BTreeMap<Link, bool>> {
        let image = |symmetry, link: Link| ordered(link.map(|square| self.image(symmetry, square)));
        let mut owners = BTreeMap::new();
        for link in self.cut.iter().flat_map(|&from| {
            self.board.neighbours(from).filter(|to| self.cut.contains(to)).map(move |to| ordered([from, to]))
        }) {
            let upper =
                *owners.entry(link).or_insert(link[0].row() + link[1].row() < self.board.size().rows());
            for twin in [link].into_iter().chain(mirror.then(|| image(MIRROR, link))) {
                for (link, upper) in
                    [(twin, upper)].into_iter().chain(swap.map(|swap| (image(swap, twin), !upper)))
                {
                    if *owners.entry(link).or_insert(upper) != upper {
                        return None;
                    }
                }
            }
        }
        Some(owners)
    }

    /// Plans a half from its far edge inwards. With `shared_ends`, the middle row's ends are offered by both halves.
    fn half(&self, upper: bool, owners: &BTreeMap<Link, bool>, shared_ends: bool) -> Option<Half> {
        let rows = self.board.size().rows();
        let is_here = |square: Square| (2 * square.row() < rows) == upper;
        let mut order: Vec<Square> =
            self.board.squares().filter(|&square| is_here(square) && !self.cut.contains(&square)).collect();
        if !upper {
            order.reverse();
        }
        order.extend(&self.cut);
        let position: BTreeMap<Square, usize> = order.iter().copied().zip(0..).collect();

        let mut slots: [Option<Square>; SLOTS] = [None; SLOTS];
        let mut steps = Vec::new();
        for (index, &square) in order.iter().enumerate() {
            let is_ours = |next: &Square| {
                position.get(next).is_some_and(|&later| later > index)
                    && owners.get(&ordered([square, *next])).is_none_or(|&owner| owner == upper)
            };
            let slot = claim(&mut slots, square)?;
            let onward = self
                .board
                .neighbours(square)
                .filter(is_ours)
                .map(|next| claim(&mut slots, next))
                .collect::<Option<_>>()?;
            let is_shared = shared_ends && 2 * square.row() + 1 == rows;
            let start_is_behind =
                matches!(self.tours, Tours::From(start) if is_here(start) && position[&start] <= index);
            let end = self.end(square, start_is_behind, !is_shared).filter(|_| is_here(square) || is_shared);
            let on_cut = self.cut.contains(&square);
            let step = Step { slot, onward, end, on_cut };
            steps.extend((!on_cut || !step.onward.is_empty() || step.end.is_some()).then_some(step));
            slots[usize::from(slot)] = Some(square).filter(|_| on_cut);
        }
        Some(Half {
            steps,
            cut_slots: self.cut.iter().map(|&square| claim(&mut slots, square)).collect::<Option<_>>()?,
        })
    }

    /// The colours settle where the ends can be: one on each, or both on the commoner.
    fn end(&self, square: Square, start_is_behind: bool, doubled: bool) -> Option<End> {
        let ((light_squares, dark_squares), light) = (self.board.colour_counts(), square.is_light());
        let (own, other) = if light { (light_squares, dark_squares) } else { (dark_squares, light_squares) };
        let quota = (own + 1).saturating_sub(other) as u8;
        let (required, kept_for_start) = match self.tours {
            Tours::Closed => return None,
            Tours::All => (false, false),
            Tours::From(start) => (start == square, start.is_light() == light && !start_is_behind),
        };
        let quota = quota.saturating_sub(kept_for_start.into());
        (quota > 0 || required).then_some(End { light, required, quota, doubled })
    }
}

fn ordered([one, other]: Link) -> Link {
    [one.min(other), one.max(other)]
}

/// The square's slot, which is a free one if it has none yet.
fn claim(slots: &mut [Option<Square>], square: Square) -> Option<Slot> {
    let slot = slots
        .iter()
        .position(|&held| held == Some(square))
        .or_else(|| slots.iter().position(Option::is_none))?;
    slots[slot] = Some(square);
    Some(slot as Slot)
}
