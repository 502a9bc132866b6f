//! The engine's own answer to a question. Its budgets count work and not time, so every machine agrees.

use serde::{Deserialize, Serialize};

use super::Conditions;
use crate::board::{Board, Move, Phrase, Square};
use crate::count::{BigUint, CountError, CountMethod, Limits, QUICK_BYTES, Question, Tours};
use crate::file::MOST_ANSWERS;
use crate::puzzle::Solutions;
use crate::solve::{Method, Observer, Outcome, Problem, Step, Strategy};
use crate::stop::{Allowance, Stopped, Watch};
use crate::tour::Tour;
use crate::words::grouped;

/// The checks of its watch that a search may make. Backtracking makes 4,096 placements between two.
const MOST_CHECKS: usize = 20_000;

/// What a question asks for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Asks {
    /// A tour, or the word that there is none.
    #[default]
    Tour,
    /// Every tour, each once.
    AllTours,
    /// The number of tours.
    Count,
}

/// The right answer.
#[derive(Clone, Debug)]
pub enum Expected {
    /// There is a tour, such as this one.
    Tour(Tour),
    /// There is none, for this reason. It is a sentence.
    NoTour(Phrase),
    /// Every tour. If the conditions ask for loops, these are the ones from the board's first square.
    AllTours(Vec<Tour>),
    /// The number of tours. If the conditions ask for loops, each loop counts once.
    Count(BigUint),
}

/// Why the engine has no answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Undecided {
    /// The watch stopped the work.
    #[error("it was stopped")]
    Stopped,
    /// The question cannot be decided. The text says why, with no capital and no full stop.
    #[error("{0}")]
    OutOfReach(String),
}

impl From<Stopped> for Undecided {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl From<CountError> for Undecided {
    fn from(error: CountError) -> Self {
        if error == CountError::Stopped { Self::Stopped } else { out_of_reach(error) }
    }
}

fn out_of_reach(why: impl ToString) -> Undecided {
    Undecided::OutOfReach(why.to_string())
}

impl Expected {
    /// Works the answer out. The conditions must have a board.
    pub fn of(
        conditions: &Conditions,
        asks: Asks,
        watch: &mut (impl Watch + Send),
    ) -> Result<Self, Undecided> {
        match asks {
            Asks::Tour => Self::any_tour(conditions, watch),
            Asks::AllTours => Ok(Self::AllTours(all_tours(conditions, watch)?)),
            Asks::Count => Ok(Self::Count(count(conditions, watch)?)),
        }
    }

    /// A tour, or the reason that there is none.
    pub(super) fn any_tour(conditions: &Conditions, watch: &mut dyn Watch) -> Result<Self, Undecided> {
        let problem = problem(conditions)?;
        within_budget("whether there is such a tour", watch, |budget| search(conditions, &problem, budget))
    }
}

/// The conditions that the solver knows of: all but `open` and the clues.
fn problem(conditions: &Conditions) -> Result<Problem, Undecided> {
    let Some(board) = conditions.board.clone() else { return Err(out_of_reach("no board is stated")) };
    let problem = match conditions.given().start {
        Some(start) => Problem::new(board, start),
        None => Problem::from_any_start(board),
    };
    let problem = problem.and_then(|problem| problem.ending_on(conditions.goal.end)).map_err(out_of_reach)?;
    Ok(problem.closed(conditions.goal.closed))
}

/// Does work that finds out `what`, unless that takes more than the budget.
fn within_budget<T>(
    what: &str,
    watch: &mut dyn Watch,
    work: impl FnOnce(&mut dyn Watch) -> Result<T, Stopped>,
) -> Result<T, Undecided> {
    if let Ok(result) = work(&mut Allowance::new(MOST_CHECKS, watch)) {
        return Ok(result);
    }
    watch.check()?;
    Err(out_of_reach(format!("it would take too long to find out {what}")))
}

fn search(conditions: &Conditions, problem: &Problem, watch: &mut dyn Watch) -> Result<Expected, Stopped> {
    let first_try = match &conditions.clues {
        Some(puzzle) => match puzzle.solve(watch)? {
            Solutions::None(why) => Expected::NoTour(why),
            Solutions::One(tour) | Solutions::Several(tour, _) | Solutions::AtLeastOne(tour) => {
                Expected::Tour(tour)
            }
        },
        None => solve(problem, watch)?,
    };
    if !matches!(&first_try, Expected::Tour(tour) if !conditions.are_met_by(tour)) {
        return Ok(first_try);
    }

    let mut found = None;
    if conditions.clues.is_some() {
        for_each_tour(conditions, problem, watch, &mut |tour| {
            found = Some(tour);
            false
        })?;
    } else if !conditions.goal.closed {
        found = open_tour(problem, watch)?;
    }
    Ok(match found {
        Some(tour) => Expected::Tour(tour),
        None => Expected::NoTour("There are tours, but none meets every condition.".into()),
    })
}

fn solve(problem: &Problem, watch: &mut dyn Watch) -> Result<Expected, Stopped> {
    let Ok(report) = Method::default().solve_under(problem, watch) else { return Err(Stopped) };
    match report.outcome {
        Outcome::Found(tour) => Ok(Expected::Tour(tour)),
        Outcome::Impossible(reason) => Ok(Expected::NoTour(reason.sentence())),
        Outcome::Stuck(_) | Outcome::Stopped => Err(Stopped),
    }
}

/// A tour between any two ends that are no knight's move apart.
fn open_tour(problem: &Problem, watch: &mut dyn Watch) -> Result<Option<Tour>, Stopped> {
    let board = problem.board();
    let starts = board.squares().filter(|&start| problem.starts_anywhere() || start == problem.start());
    for start in starts {
        for end in board.squares().filter(|&end| problem.may_end_on(end)) {
            watch.check()?;
            if Move::between(start, end).is_none()
                && let Ok(between) = problem.starting_on(start).ending_on(Some(end))
                && let Expected::Tour(tour) = solve(&between, watch)?
            {
                return Ok(Some(tour));
            }
        }
    }
    Ok(None)
}

fn all_tours(conditions: &Conditions, watch: &mut (dyn Watch + Send)) -> Result<Vec<Tour>, Undecided> {
    let most = grouped(MOST_ANSWERS);
    let too_many = || out_of_reach(format!("there are too many tours to list: the limit is {most}"));
    let mut problem = problem(conditions)?;
    match quick_count(conditions, problem.board(), watch) {
        Ok(Some(count)) if count == BigUint::ZERO => return Ok(Vec::new()),
        Ok(Some(count)) if count > MOST_ANSWERS.into() => return Err(too_many()),
        Err(Undecided::OutOfReach(_)) if problem.board().is_full() => return Err(too_many()),
        Ok(_) | Err(_) => watch.check()?,
    }
    if conditions.ask_for_loops() {
        problem = problem.starting_on(problem.start());
    }
    let mut tours = Vec::new();
    within_budget("what all the tours are", watch, |budget| {
        if let Some(puzzle) = &conditions.clues
            && let Solutions::One(tour) = puzzle.solve(budget)?
        {
            tours.extend(Some(tour).filter(|tour| conditions.are_met_by(tour)));
            return Ok(());
        }
        for_each_tour(conditions, &problem, budget, &mut |tour| {
            tours.push(tour);
            tours.len() <= MOST_ANSWERS
        })
    })?;
    if tours.len() > MOST_ANSWERS { Err(too_many()) } else { Ok(tours) }
}

fn count(conditions: &Conditions, watch: &mut (dyn Watch + Send)) -> Result<BigUint, Undecided> {
    let problem = problem(conditions)?;
    if let Some(count) = quick_count(conditions, problem.board(), watch)? {
        return Ok(count);
    }
    let mut count = 0_u64;
    within_budget("how many such tours there are", watch, |budget| {
        for_each_tour(conditions, &problem, budget, &mut |_| {
            count += 1;
            true
        })
    })?;
    Ok(count.into())
}

/// The number of tours by the exact counter, or `None` for conditions that it does not take.
fn quick_count(
    conditions: &Conditions,
    board: &Board,
    watch: &mut (dyn Watch + Send),
) -> Result<Option<BigUint>, Undecided> {
    // A tour that ends on a square is one that starts there, backwards.
    let tours = match (conditions.start, conditions.goal.end) {
        _ if conditions.clues.is_some() => return Ok(None),
        (Some(_), Some(_)) => return Ok(None),
        (Some(square), None) | (None, Some(square)) => Tours::From(square),
        (None, None) => Tours::All,
    };
    let mut count = |tours| -> Result<BigUint, Undecided> {
        let question = Question { board: board.clone(), tours };
        let memory = QUICK_BYTES as usize;
        if !question.forecast(memory).is_ok_and(|forecast| forecast.is_quick()) {
            return Err(out_of_reach(format!("it would take too long to count the tours of the {board}")));
        }
        let limits = Limits { threads: None, memory: Some(memory) };
        Ok(limits.run(watch, |workers| CountMethod::Auto.count(&question, workers))?)
    };
    // A loop is walked in two directions from each start.
    let walks_of_a_loop = if tours == Tours::All { 2 * board.square_count() } else { 2 };
    Ok(Some(match (conditions.goal.closed, conditions.open) {
        (true, true) => BigUint::ZERO,
        (true, false) if conditions.ask_for_loops() => count(Tours::Closed)?,
        (true, false) => count(Tours::Closed)? * walks_of_a_loop,
        (false, true) => count(tours)? - count(Tours::Closed)? * walks_of_a_loop,
        (false, false) => count(tours)?,
    }))
}

/// Gives each tour that meets the conditions to `take`, for as long as that returns `true`.
fn for_each_tour(
    conditions: &Conditions,
    problem: &Problem,
    watch: &mut dyn Watch,
    take: &mut dyn FnMut(Tour) -> bool,
) -> Result<(), Stopped> {
    if let Expected::NoTour(_) = solve(problem, watch)? {
        return Ok(());
    }
    let mut wants_more = true;
    let mut take_if_as_asked = |tour: Tour| {
        if conditions.are_met_by(&tour) {
            wants_more = take(tour);
        }
        if wants_more { Ok(()) } else { Err(Stopped) }
    };
    let method = Method { find_all: true, prune: true, ..Method::new(Strategy::Iterative) };
    let mut lister = Lister::new(problem.board(), watch, &mut take_if_as_asked);
    let report = method.observe(problem, &mut lister, |_, _| {});
    let is_finished = report.is_ok_and(|report| report.outcome != Outcome::Stopped);
    if is_finished || !wants_more { Ok(()) } else { Err(Stopped) }
}

/// Follows the knight's path in a search for all tours, and hands each tour on.
pub struct Lister<'a> {
    board: &'a Board,
    start: Square,
    moves: Vec<Move>,
    watch: &'a mut dyn Watch,
    take: &'a mut dyn FnMut(Tour) -> Result<(), Stopped>,
}

impl<'a> Lister<'a> {
    pub fn new(
        board: &'a Board,
        watch: &'a mut dyn Watch,
        take: &'a mut dyn FnMut(Tour) -> Result<(), Stopped>,
    ) -> Self {
        Self { board, start: Square::default(), moves: Vec::new(), watch, take }
    }

    fn hand_on(&mut self) -> Result<(), Stopped> {
        let tour = Tour::from_moves(self.board.clone(), self.start, self.moves.clone());
        (self.take)(tour.map_err(|_| Stopped)?)
    }
}

impl Watch for Lister<'_> {
    fn check(&mut self) -> Result<(), Stopped> {
        self.watch.check()
    }
}

impl Observer for Lister<'_> {
    #[inline]
    fn step(&mut self, step: Step) -> Result<(), Stopped> {
        match step {
            Step::Start(square) => self.start = square,
            Step::Place(knight_move) => self.moves.push(knight_move),
            Step::TakeBack(_) | Step::Prune(_) => _ = self.moves.pop(),
            Step::Tour => self.hand_on()?,
            _ => {}
        }
        Ok(())
    }
}
