//! Making a puzzle: take a random tour, and remove its numbers while it stays the only one that fits.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::graph::{Bits, Graph};
use super::places::Places;
use super::search::Search;
use super::{Level, Puzzle, Solutions};
use crate::board::{Board, BoardError, Move, Phrase, Square, phrase};
use crate::solve::{Method, Outcome, Problem, Reason};
use crate::stop::{Allowance, Stopped, Watch};
use crate::tour::Tour;

/// A clue stays if this many guesses do not prove that it can go. A count, unlike a time, lets a seed repeat.
const GUESSES_PER_CLUE: usize = 1000;
/// The finished puzzle has to be solved from scratch within this many, so that opening it is quick.
const GUESSES_TO_SOLVE: usize = 10_000;
/// A tiny board may have no puzzle of the level that is asked for. This many tours are tried.
const MOST_TRIES: usize = 50;
const FLIPS_PER_SQUARE: usize = 100;

/// A puzzle that exactly one tour fits.
pub struct Made {
    pub puzzle: Puzzle,
    /// It is lower than was asked for if the board gave nothing harder.
    pub level: Level,
}

impl Made {
    /// A sentence, if the puzzle is easier than the level that was `asked` for.
    pub fn shortfall(&self, asked: Level) -> Option<String> {
        if self.level == asked {
            return None;
        }
        Some(format!("No {asked} puzzle was found on this board, so this one is {}.", self.level))
    }
}

/// Why there is no puzzle.
pub enum NotMade {
    BadBoard(BoardError),
    NoTour(Reason),
    Stopped,
}

impl NotMade {
    pub fn sentence(&self) -> Phrase {
        match self {
            Self::BadBoard(error) => phrase!["No puzzle can be made: ", error.clone(), "."],
            Self::NoTour(reason) => phrase!["No puzzle can be made. ", reason.sentence()],
            Self::Stopped => "No puzzle was made, since the search for a tour ended undecided.".into(),
        }
    }
}

impl From<BoardError> for NotMade {
    fn from(error: BoardError) -> Self {
        Self::BadBoard(error)
    }
}

impl From<Stopped> for NotMade {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// The puzzle of this level and seed. Its first number is always given, on `start` if there is one.
pub fn make(
    board: &Board,
    start: Option<Square>,
    level: Level,
    seed: u64,
    watch: &mut dyn Watch,
) -> Result<Made, NotMade> {
    let blank = Puzzle { seed: Some(seed), ..Puzzle::new(board.clone())? };
    let path = any_tour(board, start, watch)?.squares().collect();
    // Each level has tours of its own, so that an easy puzzle does not give the hard one away.
    let random = Pcg64Mcg::seed_from_u64(seed.rotate_left(2) ^ level as u64);
    let mut maker = Maker { graph: Graph::of(board), blank, path, keeps_start: start.is_some(), random };

    let mut best = maker.try_another_tour(level, watch)?;
    for _ in 1..MOST_TRIES {
        if best.level == level {
            break;
        }
        let made = maker.try_another_tour(level, watch)?;
        if made.level > best.level {
            best = made;
        }
    }
    Ok(best)
}

fn any_tour(board: &Board, start: Option<Square>, watch: &mut dyn Watch) -> Result<Tour, NotMade> {
    let problem = match start {
        Some(start) => Problem::new(board.clone(), start)?,
        None => Problem::from_any_start(board.clone())?,
    };
    let report = Method::default().solve_under(&problem, watch).map_err(|_| NotMade::Stopped)?;
    match report.outcome {
        Outcome::Found(tour) => Ok(tour),
        Outcome::Impossible(reason) => Err(NotMade::NoTour(reason)),
        Outcome::Stuck(_) | Outcome::Stopped => Err(NotMade::Stopped),
    }
}

fn is_quickly_solved(puzzle: &Puzzle, watch: &mut dyn Watch) -> Result<bool, Stopped> {
    let solutions = puzzle.solve(&mut Allowance::new(GUESSES_TO_SOLVE, watch));
    watch.check()?;
    Ok(matches!(solutions, Ok(Solutions::One(_))))
}

struct Maker {
    graph: Graph,
    blank: Puzzle,
    /// The tour that is to be the solution.
    path: Vec<Square>,
    keeps_start: bool,
    random: Pcg64Mcg,
}

impl Maker {
    /// A puzzle that is no harder than `level`.
    fn try_another_tour(&mut self, level: Level, watch: &mut dyn Watch) -> Result<Made, Stopped> {
        for _ in 0..FLIPS_PER_SQUARE * self.path.len() {
            self.flip();
        }
        let mut puzzle = self.blank.clone();
        puzzle.clues = (1..).zip(self.path.iter().copied()).collect();

        let mut to_try: Vec<(usize, Square)> = puzzle.clues().skip(1).collect();
        to_try.shuffle(&mut self.random);
        let mut removed = Vec::new();
        for (number, square) in to_try {
            watch.check()?;
            puzzle.clues.remove(&number);
            let can_go = match level {
                Level::Easy => puzzle.is_solved_clue_by_clue(&self.graph),
                Level::Medium => puzzle.is_solved_by_reasoning(&self.graph),
                Level::Hard => self.must_stand_on(&puzzle, number, square, watch)?,
            };
            if can_go {
                removed.push((number, square));
            } else {
                puzzle.clues.insert(number, square);
            }
        }
        // If it has become too hard to solve from scratch, the last clues to go are put back.
        while !is_quickly_solved(&puzzle, watch)?
            && let Some((number, square)) = removed.pop()
        {
            puzzle.clues.insert(number, square);
        }
        Ok(Made { level: puzzle.level(), puzzle })
    }

    /// A Pósa rotation: joins an end to a random neighbour, and turns the part beyond that round.
    fn flip(&mut self) {
        if !self.keeps_start && self.random.random() {
            self.path.reverse();
        }
        let end = self.path[self.path.len() - 1];
        let Some(&knight_move) = Move::ALL.choose(&mut self.random) else { return };
        if let Some(pivot) = self.path.iter().position(|&square| square == end.after(knight_move)) {
            self.path[pivot + 1..].reverse();
        }
    }

    /// Whether a search proves that no tour fits with `number` on another square.
    /// The solution was unique with that clue, so then it is still unique without it.
    fn must_stand_on(
        &self,
        puzzle: &Puzzle,
        number: usize,
        square: Square,
        watch: &mut dyn Watch,
    ) -> Result<bool, Stopped> {
        let mut places = Places::new(puzzle, &self.graph);
        places.restrict(number - 1, self.graph.all() - Bits::only(self.graph.vertex(square)));
        let mut search = Search::for_tours(1);
        let mut allowance = Allowance::new(GUESSES_PER_CLUE, watch);
        match search.run(places, &mut allowance) {
            Ok(()) => Ok(search.found.is_empty()),
            Err(Stopped) if allowance.is_used_up() => Ok(false),
            Err(Stopped) => Err(Stopped),
        }
    }
}
