//! Depth-first search with its options (an order by rule, pruning, Find all), and its words, marks and stack.
//!
//! Backtracking and Iterative DFS make the same steps, so they share this. It keeps nothing but the
//! path: back on a square, it ranks the moves again and takes the one after that which failed.

use super::choice::{self, Choice};
use super::chooser::Chooser;
use super::grid::{Cell, Grid};
use super::pruning::{Hopeless, Pruner, hopeless};
use crate::board::{Move, Square};
use crate::solve::outcome::Claim;
use crate::solve::{Badge, Marks, Method, Moment, Observer, Problem, Stack, Standing, Step};
use crate::stop::Stopped;
use crate::words::{grouped, ordinal};

/// The search. With Find all, the claim is the first tour.
pub fn solve(problem: &Problem, method: &Method, observer: &mut impl Observer) -> Result<Claim, Stopped> {
    let mut chooser = Chooser::new(method);
    let mut grid = Grid::new(problem);
    let start = grid.cell(problem.start());
    grid.visit(start);
    observer.step(Step::Start(problem.start()))?;

    let pruner = if method.prune { Some(Pruner::new(problem, &grid, observer)?) } else { None };
    let mut path = Path { grid, pruner, here: start, moves: Vec::new() };
    if path.is_hopeless() {
        return Ok(Claim::Exhausted);
    }

    let mut first_tour = None;
    let mut just_undone = None;
    loop {
        if path.grid.is_toured(path.here) {
            if !method.find_all {
                return Ok(Claim::Walked(path.moves));
            }
            observer.step(Step::Tour)?;
            first_tour.get_or_insert_with(|| path.moves.clone());
        }

        let next = match just_undone.take() {
            None => chooser.best(&path.grid, path.here),
            Some(undone) => chooser.best_after(&path.grid, path.here, undone),
        };
        if let Some(knight_move) = next {
            path.go(knight_move);
            observer.step(Step::Place(knight_move))?;
            if path.is_hopeless() {
                just_undone = path.take_back();
                observer.step(Step::Prune(knight_move))?;
            }
        } else if let Some(undone) = path.take_back() {
            just_undone = Some(undone);
            observer.step(Step::TakeBack(undone))?;
        } else {
            return Ok(first_tour.map_or(Claim::Exhausted, Claim::Walked));
        }
    }
}

/// The knight's path, and all that has to change with it.
struct Path<'a> {
    grid: Grid<'a>,
    pruner: Option<Pruner<'a>>,
    here: Cell,
    moves: Vec<Move>,
}

impl Path<'_> {
    #[inline]
    fn go(&mut self, knight_move: Move) {
        let next = self.grid.after(self.here, knight_move);
        self.grid.visit(next);
        if let Some(pruner) = &mut self.pruner {
            pruner.note_move(&self.grid, self.here, next);
        }
        self.moves.push(knight_move);
        self.here = next;
    }

    /// Undoes the last move, and returns it. On the start there is none.
    #[inline]
    fn take_back(&mut self) -> Option<Move> {
        let undone = self.moves.pop()?;
        let previous = self.grid.after(self.here, undone.reversed());
        if let Some(pruner) = &mut self.pruner {
            pruner.note_take_back(&self.grid, previous, self.here);
        }
        self.grid.leave(self.here);
        self.here = previous;
        Some(undone)
    }

    #[inline]
    fn is_hopeless(&self) -> bool {
        self.pruner.as_ref().is_some_and(|pruner| pruner.is_hopeless(&self.grid))
    }
}

/// What the marks show: the move that was just taken back, if any, and the move to try next.
pub fn sentences(moment: &Moment) -> Vec<String> {
    let mut sentences = Vec::new();
    match moment.step {
        Step::Tour => {
            return vec![format!("That is tour {}. The search goes on.", grouped(moment.position.tours))];
        }
        Step::Lift(_) => return vec![moment.plain_sentence()],
        Step::Start(_) => sentences.push(moment.plain_sentence()),
        Step::TakeBack(undone) => {
            let left = moment.name(moment.here().after(undone));
            let why = if moment.method.find_all { "has no more tours" } else { "leads to no tour" };
            sentences.push(format!("{left} {why}, so that move is taken back."));
        }
        Step::Prune(undone) => {
            let pruned = moment.name(moment.here().after(undone));
            sentences.push(format!("{pruned} is pruned: it is taken back with no move from it tried."));
        }
        _ => {}
    }

    if is_pruned(moment) {
        let why = why_pruned(moment).map(|why| why.sentence(|square| moment.name(square)));
        sentences.push(why.unwrap_or_else(|| "Some square can no longer be part of a tour.".to_owned()));
        sentences.push(format!("So the path to {} is hopeless.", moment.name(moment.here())));
    } else {
        sentences.append(&mut next_move(moment));
    }
    sentences
}

/// Whether the search gives this path up without trying a move from it.
fn is_pruned(moment: &Moment) -> bool {
    match moment.step {
        Step::Start(_) => moment.method.prune && why_pruned(moment).is_some(),
        _ => matches!(moment.next_step, Some(Step::Prune(_))),
    }
}

fn why_pruned(moment: &Moment) -> Option<Hopeless> {
    hopeless(moment.board, moment.goal, moment.trail())
}

fn next_move(moment: &Moment) -> Vec<String> {
    if moment.candidates().is_empty() {
        return vec![moment.why_no_move()];
    }
    let here = moment.name(moment.here());
    let untried = untried_moves(moment);
    let Some(&next) = untried.first() else {
        return vec![format!("Every move from {here} has been tried.")];
    };
    let square = moment.name(moment.here().after(next));
    let has_tried_some = moment.step.move_undone().is_some();

    let Some(choice) = choice_among(moment, &untried) else {
        let which = if has_tried_some { "next" } else { "first" };
        let place = ordinal(place_in_order(moment, next));
        return vec![format!(
            "From {here} the knight will try {square}, the {which} free square. It is {place} in the move order."
        )];
    };
    let left = if has_tried_some { " left" } else { "" };
    if untried.len() == 1 {
        return vec![format!("From {here} the only move{left} is to {square}.")];
    }
    let of_those = if has_tried_some { " of those left" } else { "" };
    let mut sentences =
        vec![format!("From {here} the knight will try {}{of_those}.", choice.in_words(moment))];
    if let Some(tie) = choice.tie(moment) {
        sentences.push(tie);
    }
    sentences
}

/// The moves that the knight's own square has yet to try, in order.
fn untried_moves(moment: &Moment) -> Vec<Move> {
    let mut moves = moment.moves_in_order();
    if let Some(undone) = moment.step.move_undone()
        && let Some(place) = moves.iter().position(|&knight_move| knight_move == undone)
    {
        moves.drain(..=place);
    }
    moves
}

/// How the rule, if there is one, picks the first of the `untried` moves.
fn choice_among(moment: &Moment, untried: &[Move]) -> Option<Choice> {
    let rule = moment.method.rule_in_use()?;
    let squares: Vec<Square> = untried.iter().map(|&knight_move| moment.here().after(knight_move)).collect();
    Some(Choice::new(moment, rule, *squares.first()?, squares.iter().copied()))
}

/// The open moves, with their scores or their places in the move order. Those that have failed are crossed out.
pub fn marks(moment: &Moment) -> Marks {
    if is_pruned(moment) {
        let doomed = why_pruned(moment).map(Hopeless::squares).unwrap_or_default();
        return Marks { doomed, ..Marks::default() };
    }
    let mut marks = moment.marks();
    let untried = untried_moves(moment);
    for candidate in &mut marks.candidates {
        candidate.badge = Badge::PlaceInOrder(place_in_order(moment, candidate.knight_move));
        if !untried.contains(&candidate.knight_move) {
            candidate.standing = Standing::Tried;
        }
    }
    if let Some(rule) = moment.method.rule_in_use() {
        choice::show_scores(moment, rule, &mut marks.candidates);
    }
    if let Some(choice) = choice_among(moment, &untried) {
        choice.mark(moment, &mut marks.candidates);
    }
    marks
}

/// From 1 to 8.
fn place_in_order(moment: &Moment, knight_move: Move) -> usize {
    moment.method.move_order.rank(knight_move) + 1
}

/// The top `depth` entries. `entry` words one, from its square and how many moves its loop has counted.
pub fn stack(
    moment: &Moment,
    depth: usize,
    heading: &'static str,
    entry: fn(&str, usize) -> String,
) -> Stack {
    let trail = moment.trail();
    let mut lines = Vec::new();
    for square in trail.backwards().take(depth) {
        let (counter, note) = match trail.next(square).and_then(|next| trail.arrival(next)) {
            Some(made) => progress_before(moment, square, made),
            None => progress_at_the_top(moment),
        };
        let number = moment.notation.number(trail.len() - lines.len());
        let arguments = moment.notation.arguments(trail.size(), square);
        lines.push(format!("{number:>3} {}  {note}", entry(&arguments, counter)));
    }
    Stack { heading, more: trail.len() - lines.len(), lines }
}

/// The loop's counter on the knight's own square, and a note that agrees with the step's sentences.
fn progress_at_the_top(moment: &Moment) -> (usize, String) {
    if moment.is_toured() {
        return (0, "tour is done".to_owned());
    }
    if is_pruned(moment) {
        return (0, "hopeless".to_owned());
    }
    let here = moment.here();
    let Some(&next) = untried_moves(moment).first() else {
        return (Move::ALL.len(), "no move left".to_owned());
    };
    match moment.step.move_undone() {
        Some(undone) => (counter(moment, here, undone), format!("undo: {}", moment.name(here.after(undone)))),
        None => progress_before(moment, here, next),
    }
}

/// The same, for a square whose loop has come to this move.
fn progress_before(moment: &Moment, square: Square, next: Move) -> (usize, String) {
    (counter(moment, square, next), format!("next: {}", moment.name(square.after(next))))
}

/// A move's place among those from `square`, from 1. A rule ranks the free moves first.
fn counter(moment: &Moment, square: Square, knight_move: Move) -> usize {
    if moment.method.rule_in_use().is_none() {
        return place_in_order(moment, knight_move);
    }
    let ranked = choice::moves_on_arrival(moment.board, moment.goal, &moment.method, moment.trail(), square);
    ranked.iter().take_while(|&&other| other != knight_move).count() + 1
}
