//! Auto: construct where it can, and search where it must.

use std::collections::VecDeque;

use super::{About, Approach, Setting, divide, euler};
use crate::board::{Board, Move, Rotation, Square};
use crate::solve::outcome::Claim;
use crate::solve::step::{ChecksOnly, PlacementCounter};
use crate::solve::support::grid::Grid;
use crate::solve::support::narrow::Strip;
use crate::solve::support::{links, shuffle, symmetric};
use crate::solve::{Beat, Marked, Marks, Method, Moment, Problem, Reason, Strategy, TieBreak, obstacle};
use crate::stop::{Stopped, Watch};
use crate::words::counted;

pub const ABOUT: About = About {
    key: "auto",
    name: "Auto",
    summary: "Finds a tour quickly, if there is one",
    approach: Approach::Builds,
    settings: &[Setting::Shuffle],
    pseudocode: |_| {
        vec![
            ("if no tour can exist: say why", &[Beat::Fail]),
            ("if the board can be tiled:", &[]),
            ("  join the tours of its tiles", &[Beat::Think]),
            ("else: search for a tour", &[Beat::Think]),
            ("move the knight along it", &[Beat::Place]),
            ("return the tour", &[Beat::Succeed]),
        ]
    },
    cost: "time O(N), or far more with holes or a chosen end · space O(N)",
    declines,
    sentences,
    marks: |_| Marks::default(),
    stack: |_, _| None,
};

/// It reports no steps: what Auto shows is the finished tour, whichever method it picked.
pub fn solve(problem: &Problem, method: &Method, watch: &mut dyn Watch) -> Result<Claim, Stopped> {
    let claim = match problem.symmetry() {
        Some(rotation) => symmetric_tour(problem, rotation, method, watch)?,
        None => any_tour(problem, watch)?,
    };
    shuffle::if_asked(method, problem, claim, watch)
}

fn any_tour(problem: &Problem, watch: &mut dyn Watch) -> Result<Claim, Stopped> {
    if (divide::ABOUT.declines)(problem).is_none() {
        return divide::solve(problem, &Method::default(), &mut ChecksOnly(watch));
    }
    if let Some(reason) = cut_off_part(problem, watch)? {
        return Ok(Claim::Impossible(reason));
    }
    if let Some(strip) = Strip::of(problem) {
        return search_then_sweep(problem, &strip, watch);
    }
    if problem.board().size().area() <= links::MOST_SQUARES {
        return search_by_links(problem, watch);
    }
    // On a board this large, a tour starts on every light square.
    let first = Square::new(problem.start().row() & !1, problem.start().col() & !1);
    let full_tour = tour_of_the_full_board(problem, first, watch)?;
    if let Some(moves) = links::patch(problem, first, &full_tour, watch)? {
        return Ok(Claim::Built(moves));
    }
    repair_until_found(problem, watch)
}

/// The search for a symmetry is not complete. So if it fails, all that can be proved is that there is no
/// closed tour at all.
fn symmetric_tour(
    problem: &Problem,
    rotation: Rotation,
    method: &Method,
    watch: &mut dyn Watch,
) -> Result<Claim, Stopped> {
    let seed = if method.shuffle { method.seed.wrapping_add(1) } else { 0 };
    if let Some(squares) = symmetric::find(problem, rotation, seed, watch)? {
        return Ok(Claim::Built(Move::along(&squares)));
    }
    Ok(match any_tour(&problem.clone().with_symmetry(None), watch)? {
        Claim::Built(_) => Claim::Undecided,
        no_tour => no_tour,
    })
}

/// The complete search, with the full board's tour as its first guess.
fn search_by_links(problem: &Problem, watch: &mut dyn Watch) -> Result<Claim, Stopped> {
    let corner = Square::default();
    let moves = tour_of_the_full_board(problem, corner, watch)?;
    let squares: Vec<Square> = corner.path(&moves).collect();
    let suggested = squares.windows(2).map(|pair| [pair[0], pair[1]]);
    links::solve(problem, &[], suggested, watch)
}

/// On a narrow board the search can take hours, so it is cut short, and the sweep decides.
fn search_then_sweep(problem: &Problem, strip: &Strip, watch: &mut dyn Watch) -> Result<Claim, Stopped> {
    let mut allowance = strip.search_allowance(watch);
    let claim = search_by_links(problem, &mut allowance);
    if !allowance.is_used_up() {
        return claim;
    }
    Ok(match strip.tour(watch)? {
        Some((_, moves)) => Claim::Built(moves),
        None => Claim::Exhausted,
    })
}

/// The last resort: Euler's repair, with other ties each time.
fn repair_until_found(problem: &Problem, watch: &mut dyn Watch) -> Result<Claim, Stopped> {
    let mut method = Method::new(Strategy::Euler).with_tie_break(TieBreak::Roth);
    loop {
        watch.check()?;
        if let Claim::Walked(moves) =
            euler::solve(problem, &method, &mut PlacementCounter::new(&mut ChecksOnly(watch)))?
        {
            return Ok(Claim::Built(moves));
        }
        method.tie_break = TieBreak::Random;
        method.seed += 1;
    }
}

/// A tour from `first` that ignores holes and ends. Most of it can stay as it is.
fn tour_of_the_full_board(
    problem: &Problem,
    first: Square,
    watch: &mut dyn Watch,
) -> Result<Vec<Move>, Stopped> {
    let Ok(full) = Problem::new(Board::new(problem.board().size()), first) else { return Ok(Vec::new()) };
    if obstacle(&full).is_some() {
        return Ok(Vec::new());
    }
    match divide::solve(&full, &Method::default(), &mut ChecksOnly(watch))? {
        Claim::Built(moves) => Ok(moves),
        _ => Ok(Vec::new()),
    }
}

fn declines(problem: &Problem) -> Option<&'static str> {
    if problem.symmetry().is_some() && problem.board().size().area() > symmetric::MOST_SQUARES {
        return Some("A symmetry is looked for on boards of up to 250,000 squares.");
    }
    None
}

fn sentences(moment: &Moment) -> Vec<String> {
    let step = moment.following("the tour that was built");
    let is_complete = moment.trail().len() == moment.board.square_count();
    match moment.goal.symmetry {
        Some(_) if is_complete => {
            vec!["Each part leads on to the next, so together they make one tour.".to_owned()]
        }
        Some(rotation) => vec![step, format!("Each move is copied, a {rotation} turn round the centre.")],
        None => vec![step],
    }
}

/// A larger part than this is counted, but not marked on the board.
const MOST_MARKED: usize = 1 << 19;
const SQUARES_PER_CHECK: usize = 1 << 14;

/// Why there is no tour, if holes leave some squares that cannot be reached from the start at all.
fn cut_off_part(problem: &Problem, watch: &mut dyn Watch) -> Result<Option<Reason>, Stopped> {
    if problem.board().is_full() {
        return Ok(None);
    }
    let board = problem.board();
    let mut grid = Grid::new(problem);
    let reached = flood_fill(&mut grid, problem.start(), watch)?;
    let missed = board.square_count() - reached;
    if missed == 0 {
        return Ok(None);
    }

    // The reason speaks of the smaller part.
    let smaller = reached.min(missed);
    if smaller > MOST_MARKED {
        let because = format!("no move joins {} to the rest", counted(smaller, "square"));
        return Ok(Some(Reason::for_board(problem, because, Marked::Nothing)));
    }
    let marks_missed = smaller == missed;
    let is_missed = |square: Square| grid.is_free(grid.cell(square));
    let marked = board.squares().filter(|&square| is_missed(square) == marks_missed);
    let because = format!("no move joins the {} to the rest", counted(smaller, "marked square"));
    Ok(Some(Reason::for_board(problem, because, Marked::squares(marked))))
}

/// Visits every square that can be reached from `start`, breadth first, and returns how many there are.
fn flood_fill(grid: &mut Grid, start: Square, watch: &mut dyn Watch) -> Result<usize, Stopped> {
    let start = grid.cell(start);
    grid.visit(start);
    let mut queue = VecDeque::from([start]);
    let mut reached: usize = 0;
    while let Some(cell) = queue.pop_front() {
        reached += 1;
        if reached.is_multiple_of(SQUARES_PER_CHECK) {
            watch.check()?;
        }
        for knight_move in Move::ALL {
            let next = grid.after(cell, knight_move);
            if grid.is_free(next) {
                grid.visit(next);
                queue.push_back(next);
            }
        }
    }
    Ok(reached)
}
