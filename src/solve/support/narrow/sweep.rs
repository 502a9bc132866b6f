//! The frontiers that can be reached, column by column, and the way back through them.
//!
//! There are only some tens of thousands of frontiers, however long the strip is. So each gets a
//! number, and what a kind of square does to it is worked out once.

use std::rc::Rc;

use foldhash::HashMap;

use super::frontier::{Frontier, Kind, Links, WIDTH};
use crate::stop::{Stopped, Watch};

/// The squares across the strip.
pub type Column = [Kind; WIDTH];

/// The links that each square takes in some tour, if there is one.
pub fn choose_links(
    columns: &[Column],
    free_ends: u8,
    watch: &mut dyn Watch,
) -> Result<Option<Vec<Links>>, Stopped> {
    let mut sweep = Sweep::default();
    let mut sets = Numbering::default();
    sweep.frontiers[0].number(Frontier::first(free_ends));
    let mut reached = sets.number(Set::packed(&[true]));

    // Along a plain stretch the sets soon repeat, and then a column costs one look-up.
    let mut remembered = HashMap::default();
    let mut reached_before = Vec::with_capacity(columns.len());
    for column in columns {
        watch.check()?;
        reached_before.push(reached);
        let next = remembered.entry((reached, column));
        reached = *next.or_insert_with(|| sets.number(sweep.cross(&sets.items[reached], column)));
    }

    let mut frontier = sweep.frontiers[0].number(Frontier::last());
    if !sets.items[reached].contains(frontier) {
        return Ok(None);
    }
    for table in sweep.tables.values_mut() {
        watch.check()?;
        table.transitions.sort_unstable_by_key(|transition| (transition.to, transition.from));
    }
    let mut chosen = Vec::new();
    for (column, &before) in columns.iter().zip(&reached_before).rev() {
        watch.check()?;
        let earlier = sweep.way_back(column, frontier, &sets.items[before], &mut chosen);
        frontier = earlier.unwrap_or_else(|| unreachable!("each frontier was reached from an earlier one"));
    }
    chosen.reverse();
    Ok(Some(chosen))
}

/// Gives each different item the next free number.
struct Numbering<T> {
    items: Vec<T>,
    numbers: HashMap<T, usize>,
}

impl<T> Default for Numbering<T> {
    fn default() -> Self {
        Self { items: Vec::new(), numbers: HashMap::default() }
    }
}

impl<T: Clone + Eq + std::hash::Hash> Numbering<T> {
    fn number(&mut self, item: T) -> usize {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }
}

/// Some frontiers, at a bit for each number. The last byte is never 0, so that equal sets look alike.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Set(Rc<[u8]>);

impl Set {
    fn packed(members: &[bool]) -> Self {
        let length = members.iter().rposition(|&is_member| is_member).map_or(0, |last| last + 1);
        let byte = |bits: &[bool]| bits.iter().rfold(0, |byte, &bit| byte << 1 | u8::from(bit));
        Self(members[..length].chunks(8).map(byte).collect())
    }

    fn contains(&self, number: usize) -> bool {
        self.0.get(number / 8).is_some_and(|byte| byte >> (number % 8) & 1 == 1)
    }
}

/// One way past a square, from frontier to frontier.
struct Transition {
    from: u32,
    to: u32,
}

/// What one kind of square, in one row, does to frontiers.
#[derive(Default)]
struct Table {
    transitions: Vec<Transition>,
    /// For each frontier, whether its transitions are listed yet.
    is_listed: Vec<bool>,
}

#[derive(Default)]
struct Sweep {
    /// The frontiers that have been met before a square of each row.
    frontiers: [Numbering<Frontier>; WIDTH],
    tables: HashMap<(usize, Kind), Table>,
}

impl Sweep {
    /// The frontiers that can be reached after a column.
    fn cross(&mut self, before: &Set, column: &Column) -> Set {
        let numbers = 0..self.frontiers[0].items.len();
        let mut reached: Vec<bool> = numbers.map(|number| before.contains(number)).collect();
        for (row, &kind) in column.iter().enumerate() {
            reached = self.pass(row, kind, &reached);
        }
        Set::packed(&reached)
    }

    /// For each frontier, whether it can be reached after one more square.
    fn pass(&mut self, row: usize, kind: Kind, reached: &[bool]) -> Vec<bool> {
        let next_row = (row + 1) % WIDTH;
        let table = self.tables.entry((row, kind)).or_default();
        table.is_listed.resize(reached.len(), false);
        for (from, (&is_reached, is_listed)) in reached.iter().zip(&mut table.is_listed).enumerate() {
            if is_reached & !*is_listed {
                *is_listed = true;
                let frontier = self.frontiers[row].items[from];
                for next in kind.moves.choices().filter_map(|links| frontier.after(kind.role, links)) {
                    let to = self.frontiers[next_row].number(next);
                    table.transitions.push(Transition { from: from as u32, to: to as u32 });
                }
            }
        }

        let mut reached_next = vec![false; self.frontiers[next_row].items.len()];
        for transition in &table.transitions {
            reached_next[transition.to as usize] |= reached[transition.from as usize];
        }
        reached_next
    }

    /// A frontier in `before` from which these first squares of a column lead to the frontier `to`.
    ///
    /// Their links are added to `chosen`, last square first. The transitions must be sorted by `to`.
    fn way_back(&self, squares: &[Kind], to: usize, before: &Set, chosen: &mut Vec<Links>) -> Option<usize> {
        let Some((&kind, earlier_squares)) = squares.split_last() else {
            return if before.contains(to) { Some(to) } else { None };
        };
        let row = earlier_squares.len();
        let target = self.frontiers[(row + 1) % WIDTH].items[to];
        let transitions = &self.tables[&(row, kind)].transitions;
        let first = transitions.partition_point(|transition| (transition.to as usize) < to);
        for transition in transitions[first..].iter().take_while(|transition| transition.to as usize == to) {
            let from = transition.from as usize;
            let frontier = self.frontiers[row].items[from];
            chosen
                .push(kind.moves.choices().find(|&links| frontier.after(kind.role, links) == Some(target))?);
            if let Some(found) = self.way_back(earlier_squares, from, before, chosen) {
                return Some(found);
            }
            chosen.pop();
        }
        None
    }
}
