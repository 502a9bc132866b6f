//! Trial and error, where reasoning alone gets no further.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use super::bits::Bits;
use super::places::Places;
use crate::board::Square;
use crate::stop::{Stopped, Watch};

/// A backtracking search that narrows the places after every guess. It checks its watch once a guess.
pub struct Search {
    /// The different tours that have been found.
    pub found: Vec<Vec<Square>>,
    pub guesses: u64,
    /// It ends once it has found this many.
    wanted: usize,
    /// For each number, how often all of its squares have been tried in vain.
    failures: [usize; Bits::CAPACITY],
    /// Settles ties, so that a second try goes another way.
    random: Pcg64Mcg,
}

impl Search {
    /// A search for up to so many tours.
    pub fn for_tours(wanted: usize) -> Self {
        Self {
            found: Vec::new(),
            guesses: 0,
            wanted,
            failures: [0; Bits::CAPACITY],
            random: Pcg64Mcg::seed_from_u64(0),
        }
    }

    /// Searches until it has enough tours, or has tried everything.
    pub fn run(&mut self, mut places: Places, watch: &mut dyn Watch) -> Result<(), Stopped> {
        if places.narrow().is_err() {
            return Ok(());
        }
        let Some(number) = self.number_to_guess(&places) else {
            let path = places.path();
            if !self.found.contains(&path) {
                self.found.push(path);
            }
            return Ok(());
        };

        // As in Warnsdorff's rule, the square with the fewest exits comes first.
        let mut vertices: Vec<usize> = places.of(number).iter().collect();
        vertices.shuffle(&mut self.random);
        vertices.sort_by_key(|&vertex| places.exits(vertex));
        for vertex in vertices {
            watch.check()?;
            self.guesses += 1;
            let mut guessed = places.clone();
            guessed.restrict(number, Bits::only(vertex));
            self.run(guessed, watch)?;
            if self.found.len() == self.wanted {
                return Ok(());
            }
        }
        self.failures[number] += 1;
        Ok(())
    }

    /// The open number with the fewest squares for each of its failures. Numbers that fail
    /// often come to be guessed first, so a contradiction is not found again under every other guess.
    fn number_to_guess(&mut self, places: &Places) -> Option<usize> {
        let mut open: Vec<usize> = places.open_numbers().collect();
        open.shuffle(&mut self.random);
        let ease = |number: usize| places.of(number).len() as f64 / (1 + self.failures[number]) as f64;
        open.into_iter().min_by(|&one, &other| ease(one).total_cmp(&ease(other)))
    }
}
