//! Euler's repair (1759): follow Warnsdorff's rule, and when the knight is stuck, flip the path.
//!
//! A flip links the stuck end to an earlier square a knight's move away, and reverses everything
//! after that square. The same squares are visited, but the path has a new end. Graph theory knows
//! this as a Pósa rotation. If E is a move from B, then A B C D E becomes A B E D C.

use std::collections::HashMap;

use super::{About, Approach, Setting};
use crate::board::Square;
use crate::solve::outcome::Claim;
use crate::solve::support::choice;
use crate::solve::support::chooser::Chooser;
use crate::solve::support::grid::Grid;
use crate::solve::{Beat, Method, Moment, Observer, Problem, Step};
use crate::stop::Stopped;
use crate::tour::Trail;

/// A flip renumbers up to the whole path, which on larger boards is too slow to watch.
const MAX_AREA: usize = 2000 * 2000;

pub const ABOUT: About = About {
    key: "euler",
    name: "Euler's repair",
    summary: "Rearranges the path when it is stuck",
    approach: Approach::Walks,
    settings: &[Setting::MoveOrder, Setting::TieBreak],
    pseudocode: |_| {
        vec![
            ("go to start; mark it", &[Beat::Start]),
            ("until the tour is done:", &[]),
            ("  if a move is free:", &[]),
            ("    go where exits are fewest", &[Beat::Place]),
            ("    mark that square", &[Beat::Place]),
            ("  else:", &[Beat::DeadEnd]),
            ("    if no flip helps: give up", &[Beat::Fail]),
            ("    link the end to a pivot", &[Beat::DeadEnd, Beat::Retreat]),
            ("    reverse what follows it", &[Beat::Retreat]),
            ("return the tour", &[Beat::Succeed]),
        ]
    },
    cost: "time O(N), plus O(N) for each flip · space O(N)",
    declines,
    sentences,
    marks: choice::marks,
    stack: |_, _| None,
};

pub fn solve(problem: &Problem, method: &Method, observer: &mut impl Observer) -> Result<Claim, Stopped> {
    let mut chooser = Chooser::new(method);
    let mut grid = Grid::new(problem);
    let mut trail = Trail::new(problem.board().size());
    let mut here = grid.cell(problem.start());
    grid.visit(here);
    trail.begin(problem.start());
    observer.step(Step::Start(problem.start()))?;

    let mut repair = None;
    while !grid.is_toured(here) {
        if let Some(knight_move) = chooser.best(&grid, here) {
            here = grid.after(here, knight_move);
            grid.visit(here);
            trail.push(knight_move);
            repair = None;
            observer.step(Step::Place(knight_move))?;
        } else {
            let repair = repair.get_or_insert_with(|| Repair::new(problem, &grid, grid.square(here)));
            let Some(pivot) = repair.choose(&grid, &trail) else { return Ok(Claim::Stuck(trail.moves())) };
            here = grid.cell(trail.flip(pivot));
            observer.step(Step::Flip(pivot))?;
            observer.check()?;
        }
    }
    Ok(Claim::Walked(trail.moves()))
}

/// The flips that try to free one stuck end.
struct Repair<'a> {
    problem: &'a Problem,
    /// The square that the end should come next to.
    target: Option<Square>,
    /// How often each square has been the end. Avoiding those keeps the flips from going in circles.
    been: HashMap<Square, u32>,
    flips_left: u32,
}

impl<'a> Repair<'a> {
    fn new(problem: &'a Problem, grid: &Grid, end: Square) -> Self {
        let size = problem.board().size();
        // A flip never changes the colour of the end, so only the other colour is within reach.
        let within_reach = |square: &Square| square.is_light() != end.is_light();
        let wanted = size.squares().filter(within_reach).filter(|&square| grid.can_visit(grid.cell(square)));
        let mut target = wanted.min_by_key(|&square| distance(square, end));
        if target.is_none() && problem.is_closed() && within_reach(&problem.start()) {
            target = Some(problem.start());
        }
        let flips_left = 100 * (u32::from(size.rows()) + u32::from(size.cols()));
        Self { problem, target, been: HashMap::new(), flips_left }
    }

    /// The square to flip at: one that frees the end if there is any, or else nears the target.
    fn choose(&mut self, grid: &Grid, trail: &Trail) -> Option<Square> {
        let target = self.target?;
        let end = trail.head()?;
        self.flips_left = self.flips_left.checked_sub(1)?;
        *self.been.entry(end).or_default() += 1;

        let mut best = None;
        for pivot in trail.size().neighbours(end) {
            let Some(new_end) = trail.next(pivot) else { continue };
            if new_end == end {
                continue;
            }
            let visits = self.been.get(&new_end).copied().unwrap_or(0);
            let cost = (self.is_stuck(grid, new_end), distance(new_end, target) + 3 * visits);
            if best.is_none_or(|(_, lowest)| cost < lowest) {
                best = Some((pivot, cost));
            }
        }
        best.map(|(pivot, _)| pivot)
    }

    /// Whether a path that ended on `end` could neither go on nor count as a tour.
    fn is_stuck(&self, grid: &Grid, end: Square) -> bool {
        let mut neighbours = self.problem.board().size().neighbours(end);
        let can_go_on = neighbours.any(|next| grid.can_visit(grid.cell(next)));
        !can_go_on && !grid.is_toured(grid.cell(end))
    }
}

fn distance(one: Square, other: Square) -> u32 {
    u32::from(one.row().abs_diff(other.row()) + one.col().abs_diff(other.col()))
}

fn sentences(moment: &Moment) -> Vec<String> {
    let Step::Flip(pivot) = moment.step else { return choice::sentences(moment) };
    let old_end = moment.name(moment.trail().next(pivot).unwrap_or(moment.here()));
    let pivot = moment.name(pivot);
    let flip =
        format!("The stuck end, {old_end}, is linked to {pivot}, and the path after {pivot} is reversed.");
    vec![flip, choice::next_move(moment)]
}

fn declines(problem: &Problem) -> Option<&'static str> {
    if problem.board().size().area() > MAX_AREA {
        return Some("Flips are too slow past 4 million squares. Auto takes any size.");
    }
    None
}
