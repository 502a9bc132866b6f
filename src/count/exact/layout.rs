//! Where the cut goes, which symmetries it keeps, and in what order each half is swept.

use std::collections::{BTreeMap, BTreeSet};

use super::cut::{Cut, End, Half, Step};
use super::frontier::{SLOTS, Slot};
use crate::board::{Board, Size, Square};
use crate::count::question::Symmetry;
use crate::count::{Question, Tours};

const MIRROR: Symmetry = Symmetry { flip_rows: false, flip_cols: true, transpose: false };
const FLIP: Symmetry = Symmetry { flip_rows: true, flip_cols: false, transpose: false };
const TURN: Symmetry = Symmetry { flip_rows: true, flip_cols: true, transpose: false };

/// A board without empty edges, turned so that the cut runs across it.
pub struct Layout {
    board: Board,
    tours: Tours,
    cut: Vec<Square>,
}

/// A move, with its squares in order.
type Link = [Square; 2];

impl Layout {
    /// `None` if the board is too short to cut, or the cut would be too wide.
    pub fn new(question: &Question, transpose: bool) -> Option<Self> {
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

    /// The cut that keeps the most symmetry.
    pub fn cut(&self) -> Option<Cut> {
        let options = [
            (Some(FLIP), Some(MIRROR)),
            (Some(FLIP), None),
            (Some(TURN), None),
            (None, Some(MIRROR)),
            (None, None),
        ];
        options.into_iter().find_map(|(swap, mirror)| self.cut_with(swap, mirror))
    }

    /// The cut whose halves `swap` exchanges and `mirror` keeps, if the question has those symmetries.
    fn cut_with(&self, swap: Option<Symmetry>, mirror: Option<Symmetry>) -> Option<Cut> {
        if !swap.iter().chain(&mirror).all(|&symmetry| self.is_symmetric(symmetry)) {
            return None;
        }
        let owners = self.share_inner_links(swap, mirror)?;
        let mut halves = vec![self.half(true, &owners, swap.is_some())?];
        if swap.is_none() {
            halves.push(self.half(false, &owners, false)?);
        }
        Some(Cut {
            halves,
            swap: swap.and_then(|swap| self.places_of_images(swap)),
            mirror: mirror.and_then(|mirror| self.places_of_images(mirror)),
            ends: if self.tours == Tours::Closed { 0 } else { 2 },
            tours: self.tours,
            size: self.board.size(),
        })
    }

    /// The place in the cut of each of its squares' images, if they all lie in it.
    fn places_of_images(&self, symmetry: Symmetry) -> Option<Vec<usize>> {
        self.cut.iter().map(|&square| self.cut.binary_search(&self.image(symmetry, square)).ok()).collect()
    }

    fn image(&self, symmetry: Symmetry, square: Square) -> Square {
        symmetry.apply(self.board.size(), square)
    }

    fn is_symmetric(&self, symmetry: Symmetry) -> bool {
        match self.tours {
            Tours::From(start) if symmetry != MIRROR || self.image(symmetry, start) != start => false,
            _ => symmetry.preserves(&self.board) && self.places_of_images(symmetry).is_some(),
        }
    }

    /// Gives each move between two squares of the cut to the upper half or the lower, in keeping with the symmetries.
    fn share_inner_links(
        &self,
        swap: Option<Symmetry>,
        mirror: Option<Symmetry>,
    ) -> Option<BTreeMap<Link, bool>> {
        let image = |symmetry, link: Link| ordered(link.map(|square| self.image(symmetry, square)));
        let links = self.cut.iter().flat_map(|&from| {
            self.board.neighbours(from).filter(|to| self.cut.contains(to)).map(move |to| ordered([from, to]))
        });
        let mut owners = BTreeMap::new();
        for link in links {
            let upper =
                *owners.entry(link).or_insert(link[0].row() + link[1].row() < self.board.size().rows());
            for twin in [link].into_iter().chain(mirror.map(|mirror| image(mirror, link))) {
                let opposite = swap.map(|swap| (image(swap, twin), !upper));
                for (link, upper) in [(twin, upper)].into_iter().chain(opposite) {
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
