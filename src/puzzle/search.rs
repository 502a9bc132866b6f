//! Finding the tours that fit a puzzle, by trial and error where reasoning gets no further.

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use super::Puzzle;
use super::graph::{Bits, Graph};
use super::places::Places;
use crate::board::{Phrase, Square, phrase};
use crate::stop::{Allowance, Stopped, Watch};
use crate::tour::Tour;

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

/// The guesses that a search may make before it first starts again.
const FIRST_ALLOWANCE: usize = 200;
/// With one tour in hand, no new search for another begins after this many guesses.
const MOST_GUESSES_FOR_ANOTHER: u64 = 500_000;

/// The tours that fit a puzzle. Each has been verified.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Solutions {
    /// None does, for this reason. It is a sentence.
    None(Phrase),
    One(Tour),
    /// These two do, and perhaps more.
    Several(Tour, Tour),
    /// This one does, and the search for another ended undecided.
    AtLeastOne(Tour),
}

impl Solutions {
    /// A tour that fits, if any does.
    pub fn tour(&self) -> Option<&Tour> {
        match self {
            Self::None(_) => None,
            Self::One(tour) | Self::Several(tour, _) | Self::AtLeastOne(tour) => Some(tour),
        }
    }

    /// Says how many there are.
    pub fn sentence(&self) -> Phrase {
        match self {
            Self::None(reason) => reason.clone(),
            Self::One(_) => "Exactly one tour fits the clues.".into(),
            Self::Several(one, other) => several(one, other),
            Self::AtLeastOne(_) => "A tour fits the clues. Whether another does is undecided.".into(),
        }
    }
}

/// Names the first number on which two tours differ.
fn several(one: &Tour, other: &Tour) -> Phrase {
    let mut sentence = Phrase::from("More than one tour fits the clues");
    for (index, (here, there)) in one.squares().zip(other.squares()).enumerate() {
        if here != there {
            let here = one.board().mention(here);
            let there = one.board().mention(there);
            sentence.push(phrase![": ", Phrase::number(index + 1), " can be on ", here, " or on ", there]);
            break;
        }
    }
    phrase![sentence, "."]
}

impl Puzzle {
    /// Finds out whether no tour fits, one, or several. It checks `watch` once a guess.
    pub fn solve(&self, watch: &mut dyn Watch) -> Result<Solutions, Stopped> {
        if let Some(reason) = self.obstacle() {
            return Ok(Solutions::None(reason));
        }
        let mut search = Search::for_tours(2);
        let ending = self.search_with_restarts(&mut search, watch);
        let mut tours = search.found.into_iter().map(|path| self.verified(path));
        Ok(match (tours.next(), tours.next()) {
            (Some(one), Some(other)) => Solutions::Several(one, other),
            (Some(tour), None) if ending.is_ok() => Solutions::One(tour),
            (Some(tour), None) => Solutions::AtLeastOne(tour),
            (None, _) => {
                ending?;
                Solutions::None("No tour fits the clues: a complete search tried every way.".into())
            }
        })
    }

    /// A tour that fits, or `None` if there is none.
    pub(super) fn any_tour(&self, watch: &mut dyn Watch) -> Result<Option<Tour>, Stopped> {
        if self.obstacle().is_some() {
            return Ok(None);
        }
        let mut search = Search::for_tours(1);
        self.search_with_restarts(&mut search, watch)?;
        Ok(search.found.pop().map(|path| self.verified(path)))
    }

    /// One bad early guess can cost a search hours. So it starts again and again, with more guesses each time.
    fn search_with_restarts(&self, search: &mut Search, watch: &mut dyn Watch) -> Result<(), Stopped> {
        let graph = Graph::of(&self.board);
        let mut guesses = FIRST_ALLOWANCE;
        loop {
            let mut allowance = Allowance::new(guesses, watch);
            let ending = search.run(Places::new(self, &graph), &mut allowance);
            let has_tried_enough = !search.found.is_empty() && search.guesses > MOST_GUESSES_FOR_ANOTHER;
            if !allowance.is_used_up() || has_tried_enough {
                return ending;
            }
            guesses = guesses.saturating_add(guesses / 2);
        }
    }

    fn verified(&self, path: Vec<Square>) -> Tour {
        Tour::from_squares(self.board.clone(), path)
            .unwrap_or_else(|fault| unreachable!("a puzzle's solution is a legal path, but {fault}"))
    }
}
