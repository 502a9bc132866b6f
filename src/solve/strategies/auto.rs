//! Auto: construct where it can, and search where it must.

use super::{About, Approach, divide, euler};
use crate::board::{Board, Move, Square};
use crate::solve::outcome::Claim;
use crate::solve::step::PlacementCounter;
use crate::solve::support::narrow::Strip;
use crate::solve::support::{links, reach};
use crate::solve::{Beat, Marks, Method, Observer, Problem, Strategy, TieBreak, obstacle};
use crate::stop::{Stopped, Watch};

pub const ABOUT: About = About {
    key: "auto",
    name: "Auto",
    summary: "Picks the quickest sure method",
    approach: Approach::Builds,
    settings: &[],
    pseudocode: |_| {
        vec![
            ("if no tour can exist: say why", Some(Beat::Fail)),
            ("plan the whole tour first:", Some(Beat::Think)),
            ("  join tours of small blocks,", None),
            ("  or else search for one", None),
            ("move the knight along it", Some(Beat::Place)),
            ("the tour is complete", Some(Beat::Succeed)),
        ]
    },
    cost: "time O(N), or far more with holes or a chosen end · space O(N)",
    declines: |_| None,
    sentences: |moment| vec![moment.following("the tour that was built")],
    marks: |_| Marks::default(),
    stack: |_, _| None,
};

pub fn solve(problem: &Problem, method: &Method, observer: &mut impl Observer) -> Result<Claim, Stopped> {
    // What Auto shows is the finished tour, not the workings of the method that it picked.
    let mut silenced = Quiet(observer);
    let quiet = &mut PlacementCounter::new(&mut silenced);
    if (divide::ABOUT.declines)(problem).is_none() {
        return divide::solve(problem, method, quiet);
    }
    if let Some(reason) = reach::cut_off_part(problem, quiet)? {
        return Ok(Claim::Impossible(reason));
    }
    if let Some(strip) = Strip::of(problem) {
        return search_then_sweep(problem, &strip, quiet);
    }
    if problem.board().size().area() <= links::MOST_SQUARES {
        return search_by_links(problem, quiet);
    }
    // On a board this large, a tour starts on every light square.
    let first = Square::new(problem.start().row() & !1, problem.start().col() & !1);
    let full_tour = tour_of_the_full_board(problem, first, quiet)?;
    if let Some(moves) = links::patch(problem, first, &full_tour, quiet)? {
        return Ok(Claim::Built(moves));
    }
    repair_until_found(problem, quiet)
}

/// The complete search, with the full board's tour as its first guess.
fn search_by_links(problem: &Problem, observer: &mut impl Observer) -> Result<Claim, Stopped> {
    let corner = Square::default();
    let moves = tour_of_the_full_board(problem, corner, observer)?;
    let squares: Vec<Square> = corner.path(&moves).collect();
    let suggested = squares.windows(2).map(|pair| [pair[0], pair[1]]);
    links::solve(problem, &[], suggested, observer)
}

/// On a narrow board the search can be lost for hours, so it gets one turn. The sweep then decides.
fn search_then_sweep(problem: &Problem, strip: &Strip, watch: &mut impl Watch) -> Result<Claim, Stopped> {
    let mut turn = strip.turn(watch);
    let claim = search_by_links(problem, &mut turn);
    if !turn.is_used_up() {
        return claim;
    }
    Ok(match strip.tour(watch)? {
        Some((_, moves)) => Claim::Built(moves),
        None => Claim::Exhausted,
    })
}

/// The last resort: Euler's repair, with other ties each time.
fn repair_until_found(problem: &Problem, observer: &mut impl Observer) -> Result<Claim, Stopped> {
    let mut method = Method::new(Strategy::Euler).with_tie_break(TieBreak::Roth);
    loop {
        observer.check()?;
        if let Claim::Walked(moves) = euler::solve(problem, &method, observer)? {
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
    observer: &mut impl Observer,
) -> Result<Vec<Move>, Stopped> {
    let Ok(full) = Problem::new(Board::new(problem.board().size()), first) else { return Ok(Vec::new()) };
    if obstacle(&full).is_some() {
        return Ok(Vec::new());
    }
    match divide::solve(&full, &Method::default(), observer)? {
        Claim::Built(moves) => Ok(moves),
        _ => Ok(Vec::new()),
    }
}

/// Passes on the checks, and none of the steps.
struct Quiet<'a, W>(&'a mut W);

impl<W: Watch> Watch for Quiet<'_, W> {
    fn check(&mut self) -> Result<(), Stopped> {
        self.0.check()
    }
}

impl<W: Watch> Observer for Quiet<'_, W> {}
