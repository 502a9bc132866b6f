//! A half's decisions as steps: in terms of slots, and no longer of squares.

use std::collections::BTreeMap;

use super::decisions::{Decision, Neighbour};
use super::degrees::{Bounds, Degrees, ENDS, FIRST_OF_CUT, SLOTS, Slot, TIE};
use super::pairing::{Change, Place};
use crate::board::Square;

/// The steps across one half.
pub struct Half {
    pub steps: Vec<Step>,
    /// After how many steps each slot stays as it is.
    settled_after: [usize; SLOTS],
}

/// One decision, and the ways in which it can go.
pub struct Step {
    pub choices: Vec<Choice>,
    /// Both bits of the slot whose square is finished, if one is.
    pub finished: u64,
    pub after: Outlook,
}

impl Step {
    fn changes(&self, slot: Slot) -> bool {
        self.choices.iter().any(|choice| Degrees(choice.adds | choice.removes).of(slot) > 0)
    }
}

/// One way for a decision to go.
#[derive(Clone, Copy)]
pub struct Choice {
    /// The degree that the finished square must have. Its slot is then emptied.
    pub removes: u64,
    pub adds: u64,
    /// The slots that get linked, the lower first. Two moves through a finished square are one such link.
    link: Option<[Slot; 2]>,
    pub weight: u64,
}

impl Choice {
    const NO_MOVE: Self = Self { removes: 0, adds: 0, link: None, weight: 1 };

    /// What it does to the pairings of a group.
    #[inline]
    pub fn change(&self, degrees: Degrees) -> Option<Change> {
        let place =
            |slot: Slot| Place { points_below: degrees.points_below(slot), is_loose: degrees.of(slot) == 1 };
        let [lower, higher] = self.link?;
        Some(Change::Link(place(lower), place(higher)))
    }
}

/// What each slot holds between two steps, and what can still happen to it.
#[derive(Clone, Copy)]
pub struct Outlook {
    holders: [Holder; SLOTS],
    /// How many of its possible moves are decided, and how many are still to come.
    pub decided: [u8; SLOTS],
    to_come: [u8; SLOTS],
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Holder {
    Nothing,
    /// A square that has to get both its moves in this half.
    Inside,
    /// A square of the cut, the tie, or a count of ends.
    Shared,
}

impl Outlook {
    pub const FIRST: Self =
        Self { holders: [Holder::Nothing; SLOTS], decided: [0; SLOTS], to_come: [0; SLOTS] };

    /// The degrees from which the half can still end up within `last`.
    pub fn bounds(&self, last: Bounds) -> Bounds {
        let mut bounds = Bounds { least: Degrees::default(), most: Degrees::default() };
        for slot in 0..SLOTS {
            let (least, most) = match self.holders[slot] {
                Holder::Nothing => continue,
                Holder::Inside => (2, 2),
                Holder::Shared => (last.least.of(slot), last.most.of(slot)),
            };
            bounds.least = bounds.least.plus(slot, least.saturating_sub(self.to_come[slot].into()));
            bounds.most = bounds.most.plus(slot, most);
        }
        bounds
    }
}

impl Half {
    /// `None` if the frontier has too few slots. The squares of the cut have theirs in the order given.
    ///
    /// It goes backwards, so that a square of the cut lends its slot out until it needs it.
    pub fn new(decisions: &[Decision], cut: &[Square]) -> Option<Self> {
        let mut decided: BTreeMap<Square, u8> = BTreeMap::new();
        for square in decisions.iter().flat_map(Decision::squares) {
            *decided.entry(square).or_default() += 1;
        }
        let mut slots = Slots { squares: [None; SLOTS], outlook: Outlook::FIRST };
        slots.outlook.holders[TIE..].fill(Holder::Shared);
        for (index, &square) in cut.iter().enumerate() {
            if let Some(&moves) = decided.get(&square) {
                slots.give(FIRST_OF_CUT - index, square, Holder::Shared, moves);
            }
        }

        let mut steps = Vec::new();
        for decision in decisions.iter().rev() {
            let after = slots.outlook;
            let mut finished = 0;
            if let Decision::Finish(square, _) = *decision {
                let slot = slots.outlook.holders.iter().position(|&holder| holder == Holder::Nothing)?;
                slots.give(slot, square, Holder::Inside, decided[&square]);
                finished = Degrees::default().plus(slot, 3).0;
            }
            steps.push(Step { choices: slots.choices(decision)?, finished, after });
            slots.step_back(decision)?;
        }
        steps.reverse();
        let settled_after = std::array::from_fn(|slot| {
            steps.iter().rposition(|step| step.changes(slot)).map_or(0, |last| last + 1)
        });
        Some(Self { steps, settled_after })
    }

    /// The outlook once so many steps are taken.
    pub fn outlook(&self, taken: usize) -> &Outlook {
        if taken == 0 { &Outlook::FIRST } else { &self.steps[taken - 1].after }
    }

    /// After how many steps no slot from `lowest` up changes any more.
    pub fn steps_to_settle(&self, lowest: Slot) -> usize {
        self.settled_after[lowest..].iter().copied().max().unwrap_or(0)
    }
}

/// Who has which slot, at the step that the planning has come back to.
struct Slots {
    squares: [Option<Square>; SLOTS],
    outlook: Outlook,
}

impl Slots {
    fn give(&mut self, slot: Slot, square: Square, holder: Holder, decided: u8) {
        self.squares[slot] = Some(square);
        self.outlook.holders[slot] = holder;
        self.outlook.decided[slot] = decided;
        self.outlook.to_come[slot] = 0;
    }

    fn slot_of(&self, neighbour: Neighbour) -> Option<Slot> {
        match neighbour {
            Neighbour::Square(square) => self.squares.iter().position(|&held| held == Some(square)),
            Neighbour::Tie { .. } => Some(TIE),
        }
    }

    fn choices(&self, decision: &Decision) -> Option<Vec<Choice>> {
        let own = Neighbour::Square(decision.square());
        match decision {
            Decision::Forced(_, other) => Some(vec![self.link(own, *other)?]),
            Decision::Optional(_, other) => Some(vec![Choice::NO_MOVE, self.link(own, *other)?]),
            Decision::Finish(_, neighbours) => {
                let one_move = Degrees::default().plus(self.slot_of(own)?, 1).0;
                let mut choices = vec![Choice { removes: 2 * one_move, ..Choice::NO_MOVE }];
                for (index, &neighbour) in neighbours.iter().enumerate() {
                    let second_move = self.link(own, neighbour)?;
                    choices.push(Choice {
                        removes: one_move,
                        adds: second_move.adds - one_move,
                        ..second_move
                    });
                    for &other in &neighbours[..index] {
                        choices.push(self.link(neighbour, other)?);
                    }
                }
                Some(choices)
            }
        }
    }

    fn link(&self, one: Neighbour, other: Neighbour) -> Option<Choice> {
        let mut link = [self.slot_of(one)?, self.slot_of(other)?];
        link.sort_unstable();
        let mut adds = Degrees::default().plus(link[0], 1).plus(link[1], 1);
        let mut link_weight = 1;
        for neighbour in [one, other] {
            if let Neighbour::Tie { kind, weight } = neighbour {
                adds = adds.plus(ENDS[kind], 1);
                link_weight = weight;
            }
        }
        Some(Choice { removes: 0, adds: adds.0, link: Some(link), weight: link_weight })
    }

    /// Goes back to before a decision. A square that has had no move by then gives its slot up.
    fn step_back(&mut self, decision: &Decision) -> Option<()> {
        let outlook = &mut self.outlook;
        for &neighbour in decision.neighbours() {
            if let Neighbour::Tie { kind, .. } = neighbour {
                for slot in [TIE, ENDS[kind]] {
                    outlook.to_come[slot] = outlook.to_come[slot].saturating_add(1);
                }
            }
        }
        for square in decision.squares() {
            let slot = self.slot_of(Neighbour::Square(square))?;
            let moves = if square == decision.square() { decision.neighbours().len() } else { 1 };
            self.outlook.to_come[slot] += moves as u8;
            self.outlook.decided[slot] -= 1;
            if self.outlook.decided[slot] == 0 {
                self.squares[slot] = None;
                self.outlook.holders[slot] = Holder::Nothing;
            }
        }
        Some(())
    }
}
