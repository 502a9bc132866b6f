//! Diamonds and squares: Roget's method, by which a person can tour the chessboard from any square.
//!
//! Each 4×4 quarter falls into four cycles of four moves: two diamonds and two squares. The same cycle in
//! all four quarters is a system. The rules are:
//!
//! 1. Finish a cycle. Go round it so that there is a way on from its last square. If both ways have one, or
//!    neither, end nearer the centre.
//! 2. Go on to the same system in another quarter.
//! 3. After all four, change from a system of diamonds to one of squares, or back.

use crate::board::{Board, Move, Phrase, Size, Square, phrase};

/// The side of a quarter.
pub const QUARTER: u16 = 4;

/// The same cycle in all four quarters. A and B are diamonds, and C and D squares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum System {
    A,
    B,
    C,
    D,
}

impl System {
    pub const ALL: [Self; 4] = [Self::A, Self::B, Self::C, Self::D];

    pub fn of(square: Square) -> Self {
        use System::{A, B, C, D};
        const IN_A_QUARTER: [[System; 4]; 4] = [[A, C, D, B], [D, B, A, C], [C, A, B, D], [B, D, C, A]];
        IN_A_QUARTER[usize::from(square.row() % QUARTER)][usize::from(square.col() % QUARTER)]
    }

    pub fn is_diamond(self) -> bool {
        matches!(self, Self::A | Self::B)
    }

    pub fn letter(self) -> &'static str {
        ["A", "B", "C", "D"][self as usize]
    }

    /// Such as `diamond A`.
    pub fn name(self) -> String {
        format!("{} {}", if self.is_diamond() { "diamond" } else { "square" }, self.letter())
    }
}

/// Whether the method is for this board.
pub fn suits(board: &Board) -> bool {
    board.size() == Size::CHESS && board.is_full()
}

/// A square's quarter, from 0 to 3 in row order.
pub fn quarter_of(square: Square) -> usize {
    usize::from(square.row() / QUARTER * 2 + square.col() / QUARTER)
}

pub fn share_a_cycle(one: Square, other: Square) -> bool {
    System::of(one) == System::of(other) && quarter_of(one) == quarter_of(other)
}

/// What the rules ask for next.
enum Stage {
    FinishTheCycle,
    NextQuarter,
    NextSystem,
}

impl Stage {
    fn after(path: &[Square], here: Square) -> Self {
        if unvisited(path).any(|square| share_a_cycle(square, here)) {
            Self::FinishTheCycle
        } else if unvisited(path).any(|square| System::of(square) == System::of(here)) {
            Self::NextQuarter
        } else {
            Self::NextSystem
        }
    }

    fn allows(&self, here: Square, next: Square) -> bool {
        match self {
            Self::FinishTheCycle => share_a_cycle(here, next),
            Self::NextQuarter => System::of(here) == System::of(next),
            Self::NextSystem => System::of(here).is_diamond() != System::of(next).is_diamond(),
        }
    }
}

fn unvisited(path: &[Square]) -> impl Iterator<Item = Square> {
    Size::CHESS.squares().filter(|square| !path.contains(square))
}

/// What to do next, as a sentence.
pub fn task(path: &[Square]) -> Option<String> {
    let &here = path.last()?;
    let system = System::of(here);
    Some(match Stage::after(path, here) {
        Stage::FinishTheCycle => format!("Go round {} in this quarter.", system.name()),
        Stage::NextQuarter => format!("Go on to {} in another quarter.", system.name()),
        Stage::NextSystem if system.is_diamond() => "Change from diamonds to a square, C or D.".to_owned(),
        Stage::NextSystem => "Change from squares to a diamond, A or B.".to_owned(),
    })
}

/// Why the method does not go on to `next`, as a sentence, if it does not.
pub fn objection(path: &[Square], next: Square) -> Option<Phrase> {
    let &here = path.last()?;
    let name = |square| Phrase::square(Size::CHESS, square);
    if path.contains(&next) {
        return Some(phrase![name(next), " has been visited already."]);
    }
    if Move::between(here, next).is_none() {
        return Some(phrase![name(next), " is no knight's move from ", name(here), "."]);
    }
    if !Stage::after(path, here).allows(here, next) {
        return Some(phrase![name(next), format!(" is on {}. {}", System::of(next).name(), task(path)?)]);
    }

    // On a cycle's first square there are two ways round. Each ends where the other begins.
    let rest: Vec<Square> = unvisited(path).filter(|&square| share_a_cycle(square, here)).collect();
    let &end = rest.iter().find(|&&square| square != next && Move::between(here, square).is_some())?;
    let after_the_cycle = [path, &rest].concat();
    let has_a_way_on = |last: Square| {
        let stage = Stage::after(&after_the_cycle, last);
        Size::CHESS.neighbours(last).any(|on| !after_the_cycle.contains(&on) && stage.allows(last, on))
    };
    let that_way = phrase!["That way round ends on ", name(end)];
    if has_a_way_on(next) && !has_a_way_on(end) {
        return Some(phrase![that_way, ", from where the method has no way on."]);
    }
    if has_a_way_on(next) == has_a_way_on(end) && distance_from_centre(next) < distance_from_centre(end) {
        return Some(phrase![that_way, ", and the other way ends nearer the centre."]);
    }
    None
}

/// The square of the distance, in half squares.
fn distance_from_centre(square: Square) -> u16 {
    let along = |line: u16| (2 * line + 1).abs_diff(2 * QUARTER);
    along(square.row()).pow(2) + along(square.col()).pow(2)
}

/// The moves that the method allows. Any of them leads to a tour, if it has been followed so far.
pub fn moves(path: &[Square]) -> Vec<Square> {
    let Some(&here) = path.last() else { return Vec::new() };
    Size::CHESS.neighbours(here).filter(|&next| objection(path, next).is_none()).collect()
}

/// A tour that begins with `path` and goes on by the method, unless that gets stuck.
pub fn finish(path: &[Square]) -> Option<Vec<Square>> {
    let mut tour = path.to_vec();
    while tour.len() < Size::CHESS.area() {
        tour.push(*moves(&tour).first()?);
    }
    Some(tour)
}

#[cfg(test)]
mod tests {
    use std::collections::{BTreeSet, HashSet};

    use super::*;
    use crate::tour::Tour;

    /// The rules look only at the knight and at which squares are visited, so each such position is tried once.
    #[test]
    fn every_choice_that_the_rules_allow_leads_to_a_tour_from_every_square() {
        let mut tried = HashSet::new();
        let mut paths: Vec<Vec<Square>> = Size::CHESS.squares().map(|start| vec![start]).collect();
        while let Some(path) = paths.pop() {
            if !tried.insert((path[path.len() - 1], BTreeSet::from_iter(path.clone()))) {
                continue;
            }
            let moves = moves(&path);
            if moves.is_empty() {
                assert!(Tour::from_squares(Board::new(Size::CHESS), path.clone()).unwrap().is_complete());
            }
            paths.extend(moves.into_iter().map(|next| [&path[..], &[next]].concat()));
        }
        assert!(tried.len() > 1000);
    }
}
