//! Reasoning without guessing: the squares on which each number can still stand.
//!
//! This is constraint propagation. Three rules strike squares out, until none applies:
//!
//! 1. A square can have number k only if one neighbour can have k − 1, and another k + 1.
//! 2. If a number has one square left, no other number can have that square.
//! 3. If a square has one number left, that number can have no other square.
//!
//! For example, with 1 on a1 and 3 on a5, rule 1 leaves only b3 for the 2, since c2 is no move from a5.
//! No rule ever strikes out the square that a number has in some solution.

use super::Puzzle;
use super::graph::{Bits, Graph};
use crate::board::Square;

/// A number has no square left, or a square no number, so no tour fits.
pub struct Contradiction;

/// The vertices that are left for each number. Here numbers count from 0.
#[derive(Clone)]
pub struct Places<'a> {
    graph: &'a Graph,
    of_number: Vec<Bits>,
    /// The numbers to which rule 1 has to be applied again.
    pending: Bits,
    /// The vertices to which rule 2 has been applied.
    taken: Bits,
}

impl<'a> Places<'a> {
    /// Each clue on its square, and every other number anywhere.
    pub fn new(puzzle: &Puzzle, graph: &'a Graph) -> Self {
        let count = puzzle.last_number();
        let mut of_number = vec![graph.all(); count];
        for (number, square) in puzzle.clues() {
            of_number[number - 1] = Bits::only(graph.vertex(square));
        }
        Self { graph, of_number, pending: Bits::below(count), taken: Bits::EMPTY }
    }

    /// The pencil marks of a player who has placed nothing but the clues: empty squares, narrowed by rule 1 alone.
    pub fn pencilled_in(puzzle: &Puzzle, graph: &'a Graph) -> Self {
        let mut places = Self::new(puzzle, graph);
        let empty = puzzle.empty_squares(graph);
        for number in 0..puzzle.last_number() {
            if puzzle.square_of(number + 1).is_none() {
                places.restrict(number, empty);
            }
        }
        while let Some(number) = places.pending.iter().next() {
            places.restrict(number, places.with_way_in_and_out(number));
            places.pending = places.pending - Bits::only(number);
        }
        places
    }

    /// The vertices on which a number can still stand.
    pub fn of(&self, number: usize) -> Bits {
        self.of_number[number]
    }

    /// How many neighbours of a vertex have no number yet.
    pub fn exits(&self, vertex: usize) -> usize {
        (self.graph.neighbours(vertex) - self.taken).len()
    }

    /// The numbers that still have a choice of squares.
    pub fn open_numbers(&self) -> impl Iterator<Item = usize> {
        (0..self.of_number.len()).filter(|&number| self.of(number).has_several())
    }

    /// The tour, once [`Self::narrow`] has left no number open.
    pub fn path(&self) -> Vec<Square> {
        let vertices = self.of_number.iter().flat_map(|places| places.iter());
        vertices.map(|vertex| self.graph.square(vertex)).collect()
    }

    /// Strikes out all of a number's vertices but those that are `allowed`.
    pub fn restrict(&mut self, number: usize, allowed: Bits) {
        let left = self.of(number) & allowed;
        if left == self.of(number) {
            return;
        }
        self.of_number[number] = left;
        self.pending.insert(number);
        if number > 0 {
            self.pending.insert(number - 1);
        }
        if number + 1 < self.of_number.len() {
            self.pending.insert(number + 1);
        }
    }

    /// Applies the rules until none changes anything.
    pub fn narrow(&mut self) -> Result<(), Contradiction> {
        while !self.pending.is_empty() {
            for number in self.pending.iter() {
                self.restrict(number, self.with_way_in_and_out(number));
                self.pending = self.pending - Bits::only(number);
                self.take_if_single(number)?;
            }
            self.fill_squares_with_one_number()?;
        }
        Ok(())
    }

    /// Rule 1.
    fn with_way_in_and_out(&self, number: usize) -> Bits {
        let before = number.checked_sub(1).map(|previous| self.of(previous));
        let after = self.of_number.get(number + 1).copied();
        let mut possible = Bits::EMPTY;
        for vertex in self.of(number).iter() {
            let neighbours = self.graph.neighbours(vertex);
            let is_possible = match (before, after) {
                (Some(before), Some(after)) => {
                    let ways_in = neighbours & before;
                    let ways_out = neighbours & after;
                    // The way out must not be the same square as the way in.
                    !ways_in.is_empty() && !ways_out.is_empty() && (ways_in | ways_out).has_several()
                }
                (Some(only_side), None) | (None, Some(only_side)) => !(neighbours & only_side).is_empty(),
                (None, None) => true,
            };
            if is_possible {
                possible.insert(vertex);
            }
        }
        possible
    }

    /// Rule 2.
    fn take_if_single(&mut self, number: usize) -> Result<(), Contradiction> {
        let place = self.of(number);
        if place.is_empty() {
            return Err(Contradiction);
        }
        if place.has_several() || !(place & self.taken).is_empty() {
            return Ok(());
        }
        self.taken = self.taken | place;
        let elsewhere = self.graph.all() - place;
        for other in 0..self.of_number.len() {
            if other != number {
                self.restrict(other, elsewhere);
            }
        }
        Ok(())
    }

    /// Rule 3.
    fn fill_squares_with_one_number(&mut self) -> Result<(), Contradiction> {
        let mut with_any = Bits::EMPTY;
        let mut with_several = Bits::EMPTY;
        for &places in &self.of_number {
            with_several = with_several | (with_any & places);
            with_any = with_any | places;
        }
        if with_any != self.graph.all() {
            return Err(Contradiction);
        }
        for number in 0..self.of_number.len() {
            let its_alone = self.of(number) - with_several;
            if its_alone.has_several() {
                return Err(Contradiction);
            }
            if !its_alone.is_empty() {
                self.restrict(number, its_alone);
            }
        }
        Ok(())
    }
}
