//! A half's decisions as steps: in terms of slots, and no longer of squares.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::cut::Cut;
use super::decisions::{Decision, Node, Rule};
use super::degrees::{Bounds, Degrees, ENDS, FIRST_OF_CUT, SLOTS, Slot, TIE};
use super::pairing::{Change, Place};
use crate::board::Square;

/// The steps across one half.
pub struct Half {
    pub steps: Vec<Step>,
    /// After how many steps each slot stays as it is.
    settled_after: [usize; SLOTS],
    /// How many moves it can give each square of the cut, up to two.
    pub most: Degrees,
}

/// One decision, and the ways in which it can go.
pub struct Step {
    pub choices: Vec<Choice>,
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
    /// It is open to degrees that have `wants` in the bits of `tests`.
    tests: u64,
    wants: u64,
    /// What a finished square had. Its slot is emptied.
    removes: u64,
    adds: u64,
    /// The slots that get linked, the lower first. Two moves through a square are one such link.
    link: Option<[Slot; 2]>,
    pub weight: u32,
}

impl Choice {
    #[inline]
    pub fn fits(&self, degrees: Degrees) -> bool {
        degrees.0 & self.tests == self.wants
    }

    /// The degrees after it. They mean nothing unless it fits.
    #[inline]
    pub fn apply(&self, degrees: Degrees) -> Degrees {
        Degrees(degrees.0.wrapping_sub(self.removes).wrapping_add(self.adds))
    }

    /// The degrees that it takes into a range, if there are any.
    pub fn undo(&self, range: &RangeInclusive<Degrees>) -> Option<RangeInclusive<Degrees>> {
        let low = (range.start().0 + self.removes).saturating_sub(self.adds);
        let high = (range.end().0 + self.removes).checked_sub(self.adds)?;
        Some(Degrees(low)..=Degrees(high))
    }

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
    pub fn new(cut: &Cut, decisions: &[Decision], settled: &[Square]) -> Option<Self> {
        let mut decided: BTreeMap<Square, u8> = BTreeMap::new();
        for square in decisions.iter().flat_map(Decision::squares) {
            *decided.entry(square).or_default() += 1;
        }
        let mut slots = Slots { cut, squares: [None; SLOTS], outlook: Outlook::FIRST };
        slots.outlook.holders[TIE..].fill(Holder::Shared);
        for (index, &square) in settled.iter().enumerate() {
            if let Some(&moves) = decided.get(&square) {
                slots.give(FIRST_OF_CUT - index, square, Holder::Shared, moves);
            }
        }

        let mut steps = Vec::new();
        for decision in decisions.iter().rev() {
            let after = slots.outlook;
            if let (Rule::Finish, Node::Square(square)) = (decision.rule, decision.from) {
                let slot = slots.outlook.holders.iter().position(|&holder| holder == Holder::Nothing)?;
                slots.give(slot, square, Holder::Inside, decided[&square]);
            }
            steps.push(Step { choices: slots.choices(decision)?, after });
            slots.step_back(decision)?;
        }
        steps.reverse();
        let settled_after = std::array::from_fn(|slot| {
            steps.iter().rposition(|step| step.changes(slot)).map_or(0, |last| last + 1)
        });
        let mut most = Degrees::default();
        for (index, &square) in settled.iter().enumerate() {
            let moves: u64 = decisions.iter().map(|decision| decision.moves_of(square)).sum();
            most = most.plus(FIRST_OF_CUT - index, moves.min(2));
        }
        Some(Self { steps, settled_after, most })
    }

    /// The outlook once so many steps are taken.
    pub fn outlook(&self, taken: usize) -> &Outlook {
        if taken == 0 { &Outlook::FIRST } else { &self.steps[taken - 1].after }
    }

    /// After how many steps no slot from `lowest` up changes any more.
    pub fn steps_to_settle(&self, lowest: Slot) -> usize {
        self.settled_after[lowest..].iter().copied().max().unwrap_or(0)
    }

    /// After how many steps a pass divides by those slots.
    ///
    /// Each new pass can take the last step for itself, as no two of them make the same frontier.
    pub fn steps_to_divide(&self, lowest: Slot) -> usize {
        self.steps_to_settle(lowest).saturating_sub(1)
    }
}

/// Who has which slot, at the step that the planning has come back to.
struct Slots<'a> {
    cut: &'a Cut,
    squares: [Option<Square>; SLOTS],
    outlook: Outlook,
}

impl Slots<'_> {
    fn give(&mut self, slot: Slot, square: Square, holder: Holder, decided: u8) {
        self.squares[slot] = Some(square);
        self.outlook.holders[slot] = holder;
        self.outlook.decided[slot] = decided;
        self.outlook.to_come[slot] = 0;
    }

    fn slot_of(&self, node: Node) -> Option<Slot> {
        match node {
            Node::Square(square) => self.squares.iter().position(|&held| held == Some(square)),
            Node::Tie => Some(TIE),
        }
    }

    /// The slot that counts an end which a decision puts on a square.
    fn slot_of_end(&self, decision: &Decision, end: Square) -> Slot {
        if decision.rule == Rule::Start { ENDS[0] } else { ENDS[self.cut.ends.kind_on(end)] }
    }

    fn choices(&self, decision: &Decision) -> Option<Vec<Choice>> {
        if decision.rule == Rule::Start {
            return decision.to.iter().map(|&start| self.choice(decision, &[start])).collect();
        }
        let mut choices = vec![self.choice(decision, &[])?];
        for (index, &one) in decision.to.iter().enumerate() {
            choices.push(self.choice(decision, &[one])?);
            for &other in &decision.to[..index] {
                choices.push(self.choice(decision, &[one, other])?);
            }
        }
        Some(choices)
    }

    /// The choice of moves to none, one or two nodes.
    fn choice(&self, decision: &Decision, chosen: &[Node]) -> Option<Choice> {
        let own_slot = self.slot_of(decision.from)?;
        let in_own_slot = |degree: usize| Degrees::default().plus(own_slot, degree as u64).0;
        let mut adds = Degrees::default();
        let mut weight = 1;
        for &node in chosen {
            adds = adds.plus(self.slot_of(node)?, 1);
            if let Some(end) = end_of_move(decision.from, node) {
                adds = adds.plus(self.slot_of_end(decision, end), 1);
                if decision.rule != Rule::Start {
                    weight *= self.cut.weight_of_an_end(end);
                }
            }
        }
        let link = match *chosen {
            [one] => Some([own_slot, self.slot_of(one)?]),
            [one, other] => Some([self.slot_of(one)?, self.slot_of(other)?]),
            _ => None,
        };
        let link = link.map(|[one, other]| [one.min(other), one.max(other)]);

        let mut choice = Choice { tests: 0, wants: 0, removes: 0, adds: adds.0, link, weight };
        if decision.rule == Rule::Finish || chosen.len() == 2 {
            choice.tests = in_own_slot(3);
            choice.wants = in_own_slot(2 - chosen.len());
        }
        if decision.rule == Rule::Finish {
            choice.removes = choice.wants;
        } else {
            choice.adds += in_own_slot(chosen.len());
        }
        Some(choice)
    }

    /// Goes back to before a decision. A square that has had no move by then gives its slot up.
    fn step_back(&mut self, decision: &Decision) -> Option<()> {
        for &node in &decision.to {
            let mut slots = vec![self.slot_of(decision.from)?, self.slot_of(node)?];
            if let Some(end) = end_of_move(decision.from, node) {
                slots.push(self.slot_of_end(decision, end));
            }
            for slot in slots {
                self.outlook.to_come[slot] = self.outlook.to_come[slot].saturating_add(1);
            }
        }
        for square in decision.squares() {
            let slot = self.slot_of(Node::Square(square))?;
            self.outlook.decided[slot] -= 1;
            if self.outlook.decided[slot] == 0 {
                self.squares[slot] = None;
                self.outlook.holders[slot] = Holder::Nothing;
            }
        }
        Some(())
    }
}

/// The square that a move makes an end of the tour, if it is a move to or from the tie.
fn end_of_move(one: Node, other: Node) -> Option<Square> {
    match (one, other) {
        (Node::Square(square), Node::Tie) | (Node::Tie, Node::Square(square)) => Some(square),
        _ => None,
    }
}
