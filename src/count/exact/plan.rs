//! All that is fixed before a count begins: the cut, each half's steps, and how the halves fit together.

use std::fmt;

use num_bigint::BigUint;

use super::cut::{Cut, Ends, Side};
use super::decisions;
use super::degrees::{Bounds, Degrees, ENDS, FIRST_OF_CUT, SLOTS, Slot, TIE};
use super::forecast::Forecast;
use super::half::Half;
use crate::board::{Size, Square};
use crate::count::Question;
use crate::count::question::Symmetry;

/// No board with a narrow cut is larger than this, unless it is nearly all holes.
const LARGEST_BOARD: usize = 12 * Size::MAX_SIDE as usize;
/// A part chooses the degrees of all but this many squares of the cut, and of at least that many.
const MOST_OPEN_IN_A_PART: usize = 13;
const FEWEST_CHOSEN_IN_A_PART: usize = 2;

pub struct Plan {
    pub cut: Cut,
    /// The squares of the cut, in the order of their slots.
    settled: Vec<Square>,
    /// The upper half, and then the lower one, unless that is the upper one's image.
    pub halves: Vec<Half>,
    /// The shared slots are settled from the highest down, one or two squares at a time.
    /// This is the lowest slot of each such stage.
    pub stages: Vec<Slot>,
    /// What the two halves have between them in a tour.
    whole: Degrees,
    swap: Option<Relabelling>,
    mirror: Option<Relabelling>,
}

/// The slot that each slot goes to under a symmetry.
struct Relabelling([Slot; SLOTS]);

impl Plan {
    /// The cheaper of the plans across and down the board, if either has a narrow enough cut.
    pub fn best(question: &Question) -> Option<Self> {
        if question.board.square_count() > LARGEST_BOARD {
            return None;
        }
        let cuts = [false, true].into_iter().filter_map(|transpose| Cut::new(question, transpose));
        let plans = cuts.filter_map(Self::new);
        plans.min_by_key(|plan| (plan.cut.is_for_a_cluster(), (Forecast::of(plan).seconds * 1e6) as u64))
    }

    pub fn new(cut: Cut) -> Option<Self> {
        let mut settled = Vec::new();
        let mut stages = vec![TIE];
        for square in settling_order(&cut) {
            if settled.contains(&square) {
                continue;
            }
            settled.push(square);
            // A square and its image have slots side by side.
            if let Some(swap) = cut.swap
                && cut.image(swap, square) != square
            {
                settled.push(cut.image(swap, square));
            }
            stages.push(FIRST_OF_CUT + 1 - settled.len());
        }

        let mut halves = vec![Half::new(&cut, &decisions::of(&cut, Side::Upper, &settled), &settled)?];
        if cut.swap.is_none() {
            halves.push(Half::new(&cut, &decisions::of(&cut, Side::Lower, &settled), &settled)?);
        }

        let [first_kind, second_kind] = cut.ends.quotas();
        let mut whole = Degrees::default().plus(ENDS[0], first_kind).plus(ENDS[1], second_kind);
        whole = whole.plus(TIE, first_kind + second_kind);
        for index in 0..settled.len() {
            whole = whole.plus(FIRST_OF_CUT - index, 2);
        }
        let swap = cut.swap.map(|symmetry| Relabelling::new(&cut, symmetry, &settled));
        let mirror = cut.mirror.map(|symmetry| Relabelling::new(&cut, symmetry, &settled));
        Some(Self { cut, settled, halves, stages, whole, swap, mirror })
    }

    /// The lowest slot of the first stage after that of the ends.
    pub fn first_stage_of_cut(&self) -> Slot {
        self.stages.get(1).copied().unwrap_or(TIE)
    }

    /// The choices of degrees in a stage that can follow those chosen before it.
    /// Those that have no tour, or that mirror another, are left out.
    pub fn choices(&self, chosen: Degrees, stage: usize) -> Vec<Degrees> {
        let lowest = self.stages[stage];
        let end = if stage == 0 { SLOTS } else { self.stages[stage - 1] };
        let Bounds { least, most } = self.bounds(Side::Upper);
        let mut choices = vec![chosen];
        for slot in (lowest..end).rev() {
            let mut longer = Vec::new();
            for choice in choices {
                for degree in least.of(slot)..=most.of(slot) {
                    longer.push(choice.plus(slot, degree));
                }
            }
            choices = longer;
        }
        choices.retain(|choice| choice.of(TIE) == choice.of(ENDS[0]) + choice.of(ENDS[1]));
        if let Some(side) = self.cut.side_of_start() {
            choices.retain(|choice| choice.of(ENDS[0]) == u64::from(side == Side::Upper));
        }
        if self.cut.is_folded {
            choices.retain(|choice| choice.of(ENDS[1]) == 1);
        }
        choices.retain(|&choice| self.multiplicity(choice, lowest) > 0);
        choices
    }

    /// How many stages have their degrees chosen in a part.
    pub fn stages_of_a_part(&self) -> usize {
        let squares = self.settled.len().saturating_sub(MOST_OPEN_IN_A_PART).max(FEWEST_CHOSEN_IN_A_PART);
        let last = self.stages.iter().position(|&lowest| lowest + squares <= TIE);
        last.map_or(self.stages.len(), |last| last + 1)
    }

    /// The passes that a journal records, in order. They depend on nothing but the question.
    pub fn parts(&self) -> Vec<Degrees> {
        let mut parts = vec![Degrees::default()];
        for stage in 0..self.stages_of_a_part() {
            parts = parts.into_iter().flat_map(|part| self.choices(part, stage)).collect();
        }
        parts
    }

    /// The upper half's ends of each kind, and then its degree for each chosen square: `10-2011`.
    pub fn name_of_part(&self, part: Degrees) -> String {
        let mut name = format!("{}{}-", part.of(ENDS[0]), part.of(ENDS[1]));
        for slot in (self.stages[self.stages_of_a_part() - 1]..TIE).rev() {
            name += &part.of(slot).to_string();
        }
        name
    }

    /// What is counted, in words that suit a file's name.
    pub fn title(&self) -> String {
        let size = self.cut.board.size();
        let tours = match self.cut.ends {
            Ends::None => "closed".to_owned(),
            Ends::ByColour(_) => "all".to_owned(),
            Ends::Start { start, .. } => format!("from-{}", self.cut.board.name(start)),
        };
        format!("{}x{}-{tours}", size.rows(), size.cols())
    }

    /// The number of tours, from the sum of all passes.
    pub fn tours(&self, weighted: BigUint) -> BigUint {
        let paths = weighted / self.cut.weight_of_a_tour();
        // A path from a given start is one tour. Any other is a tour in both directions.
        if matches!(self.cut.ends, Ends::ByColour(_)) { paths * 2_u8 } else { paths }
    }

    pub fn half(&self, side: Side) -> &Half {
        if side == Side::Upper { &self.halves[0] } else { &self.halves[self.halves.len() - 1] }
    }

    /// The degrees that a half can reach, and that the other can complete.
    pub fn bounds(&self, side: Side) -> Bounds {
        let most = |side| Degrees(self.whole.down_to(TIE).0 + self.half(side).most.0);
        Bounds { least: self.partner(most(side.other())), most: most(side) }
    }

    /// The degrees that complete the upper half's, as the sweep of the lower half has them.
    pub fn partner(&self, upper: Degrees) -> Degrees {
        let lower = Degrees(self.whole.0 - upper.0);
        match &self.swap {
            Some(swap) => swap.apply(lower),
            None => lower,
        }
    }

    /// The lower slot of each two that the sweep of the lower half has the other way round.
    pub fn swapped_slots(&self) -> Vec<Slot> {
        let Some(Relabelling(swap)) = &self.swap else { return Vec::new() };
        (0..TIE).filter(|&slot| swap[slot] > slot).collect()
    }

    /// How many different upper halves the symmetries make of these degrees, or 0 if another of them comes first.
    /// They all have equally many tours, so only the first is counted.
    ///
    /// The slots below `lowest` may be unknown. The answer is then 0 only if that is certain.
    pub fn multiplicity(&self, upper: Degrees, lowest: Slot) -> u64 {
        let mut symmetries = 1;
        let mut unchanged = 1;
        let mut compare = |image: Degrees, known: Slot| {
            symmetries += 1;
            unchanged += u64::from(image == upper);
            image.down_to(known) < upper.down_to(known)
        };
        if self.swap.is_some() && compare(self.partner(upper), lowest) {
            return 0;
        }
        if let Some(mirror) = &self.mirror {
            let known = mirror.closed_down_to(lowest);
            let mirrored = mirror.apply(upper);
            if compare(mirrored, known) || (self.swap.is_some() && compare(self.partner(mirrored), known)) {
                return 0;
            }
        }
        symmetries / unchanged
    }
}

/// Says all that the count of a part depends on, so that two plans that say the same can share a journal.
impl fmt::Display for Plan {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let cut = &self.cut;
        write!(f, "journal 1; {}; holes", self.title())?;
        for hole in cut.board.holes() {
            write!(f, " {}", cut.board.name(hole))?;
        }
        write!(f, "; cut")?;
        for &square in &self.settled {
            write!(f, " {}", cut.board.name(square))?;
        }
        write!(f, "; upper moves")?;
        for [from, to] in cut.inner_moves_of(Side::Upper) {
            write!(f, " {}-{}", cut.board.name(from), cut.board.name(to))?;
        }
        write!(f, "; symmetries")?;
        for symmetry in [cut.swap, cut.fold(), cut.mirror].into_iter().flatten() {
            write!(
                f,
                " a1>{}",
                cut.board.name(cut.image(symmetry, Square::new(cut.board.size().rows() - 1, 0)))
            )?;
        }
        Ok(())
    }
}

/// Column by column. With a mirror, the columns go in pairs from the outside in, so that it is soon of use.
/// The squares that can be settled a row early come first.
fn settling_order(cut: &Cut) -> Vec<Square> {
    let last_col = cut.board.size().cols() - 1;
    let mut squares: Vec<Square> = cut.squares.iter().copied().collect();
    if cut.mirror.is_some() {
        squares.sort_by_key(|square| (square.col().min(last_col - square.col()), square.col()));
    } else {
        squares.sort_by_key(|square| square.col());
    }
    squares.sort_by_key(|&square| !cut.settles_early(square));
    squares
}

impl Relabelling {
    fn new(cut: &Cut, symmetry: Symmetry, settled: &[Square]) -> Self {
        let mut slots = std::array::from_fn(|slot| slot);
        for (index, &square) in settled.iter().enumerate() {
            if let Some(place) = settled.iter().position(|&other| other == cut.image(symmetry, square)) {
                slots[FIRST_OF_CUT - index] = FIRST_OF_CUT - place;
            }
        }
        let changes_colours = !cut.image(symmetry, Square::new(0, 0)).is_light();
        if changes_colours && matches!(cut.ends, Ends::ByColour(_)) {
            slots.swap(ENDS[0], ENDS[1]);
        }
        Self(slots)
    }

    fn apply(&self, degrees: Degrees) -> Degrees {
        let mut image = Degrees::default();
        for (from, &to) in self.0.iter().enumerate() {
            image = image.plus(to, degrees.of(from));
        }
        image
    }

    /// The lowest slot, not below `lowest`, from which on the slots only go to each other.
    fn closed_down_to(&self, lowest: Slot) -> Slot {
        (lowest..SLOTS).find(|&from| self.0[from..].iter().all(|&to| to >= from)).unwrap_or(SLOTS)
    }
}
