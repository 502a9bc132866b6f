//! A complete search that chooses links between squares instead of moving a knight.
//!
//! A tour gives every square two links, and those links form one loop (a Hamiltonian cycle).
//! The two conditions are met one after the other:
//!
//! 1. [`graph`] restates the problem so that an open tour is a loop too.
//! 2. [`cover`] gives every square two links. That is a matching problem, and quick.
//! 3. [`loops`] joins the cover's loops where they run side by side.
//! 4. If several remain, backtracking picks a link between two, and tries with it and then without.
//!    [`choices`] works out what each such decision forces.
//!
//! On a huge board, [`mod@patch`] runs this search on a small region alone.
//!
//! Invariant: a link is forbidden only once it is shown that no tour has it together with the
//! guesses before it. So a dead end with no guess left to take back proves that there is no tour.
//!
//! For example: guess link p, guess q, and meet a dead end. Then q is forbidden for as long as p
//! stands. After another dead end, p is taken back and forbidden for good, and q is open again.

mod choices;
mod cover;
mod graph;
mod loops;
mod patch;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use self::choices::{Checkpoint, Choice, Choices, Conflict};
use self::cover::Cover;
use self::graph::{Graph, Link, Vertex};
use self::loops::{Joined, Loops};
pub use self::patch::patch;
use crate::board::{Move, Phrase, Square, phrase};
use crate::solve::outcome::Claim;
use crate::solve::{Marked, Problem, Reason};
use crate::stop::{Stopped, Watch};
use crate::words::counted;

/// Decides a problem to which theory sees no obstacle, using every move in `forced`.
/// The search starts from as many of the `suggested` moves as fit.
pub fn solve(
    problem: &Problem,
    forced: &[[Square; 2]],
    suggested: impl IntoIterator<Item = [Square; 2]>,
    watch: &mut dyn Watch,
) -> Result<Claim, Stopped> {
    if problem.board().square_count() == 1 {
        return Ok(Claim::Built(Vec::new()));
    }
    let graph = Graph::new(problem, problem.board().squares().collect(), [], watch)?;
    match decide(problem, &graph, forced, suggested, watch)? {
        Decision::Tour(squares) => Ok(Claim::Built(Move::along(&squares))),
        Decision::Impossible(reason) => Ok(Claim::Impossible(reason)),
    }
}

/// The search takes about 100 bytes a square, so larger boards than this are only patched.
pub const MOST_SQUARES: usize = 1024 * 1024;

/// How many dead ends the first attempt may meet. Each restart allows half as many again.
const FIRST_DEAD_END_LIMIT: u64 = 16;
/// A reason names up to this many squares, and counts any more.
const MOST_NAMED: usize = 4;

/// Whether a graph has a tour.
enum Decision {
    /// The graph's squares, in the order of a tour.
    Tour(Vec<Square>),
    Impossible(Reason),
}

/// Looks for a tour with every move in `forced`, starting from as many `suggested` ones as fit.
fn decide(
    problem: &Problem,
    graph: &Graph,
    forced: &[[Square; 2]],
    suggested: impl IntoIterator<Item = [Square; 2]>,
    watch: &mut dyn Watch,
) -> Result<Decision, Stopped> {
    let mut choices = Choices::new(graph);
    let suggested = suggested.into_iter().filter_map(|pair| graph.link_between_squares(pair));
    let mut cover = Cover::greedy(graph, suggested, watch)?;
    if !cover.complete(&choices, watch)? {
        let crowded = cover.crowded_squares(&choices);
        return Ok(Decision::Impossible(too_few_neighbours(problem, crowded)));
    }

    let beginning = choices.checkpoint();
    let forced = forced.iter().filter_map(|&pair| graph.link_between_squares(pair));
    if let Err(Conflict(vertex)) = choices.begin(forced) {
        return Ok(Decision::Impossible(no_way_through(problem, graph, vertex)));
    }
    cover.follow(&choices, beginning);

    // A bad early guess can cost a long search, so restart now and then. The growing limit keeps
    // the search complete, and the cover carries over the progress made.
    let mut search =
        LinkSearch { choices, cover, loops: Loops::new(graph), random: Pcg64Mcg::seed_from_u64(0) };
    let mut dead_end_limit = FIRST_DEAD_END_LIMIT;
    loop {
        match search.attempt(dead_end_limit, watch)? {
            Attempt::Found => return Ok(Decision::Tour(search.cover.squares_from(problem.start()))),
            Attempt::Exhausted => return Ok(Decision::Impossible(Reason::exhausted(problem))),
            Attempt::GaveUp => dead_end_limit = dead_end_limit.saturating_add(dead_end_limit / 2),
        }
    }
}

fn too_few_neighbours(problem: &Problem, crowded: Vec<Square>) -> Reason {
    let squares = if crowded.len() <= MOST_NAMED {
        Phrase::squares(problem.board().size(), &crowded)
    } else {
        format!("each of the {}", counted(crowded.len(), "marked square")).into()
    };
    let because = phrase![
        "the knight must arrive at and leave ",
        squares,
        ", and there are too few neighbours for that"
    ];
    Reason::for_ends(problem, because, Marked::squares(crowded))
}

fn no_way_through(problem: &Problem, graph: &Graph, vertex: Vertex) -> Reason {
    let Some(square) = graph.square(vertex) else { return Reason::exhausted(problem) };
    let because = phrase![
        "a square with just two usable neighbours must use both, and following such forced moves leaves ",
        problem.board().mention(square),
        " with no way through",
    ];
    Reason::for_ends(problem, because, Marked::squares([square]))
}

/// How the search ends between two restarts.
enum Attempt {
    /// The cover is a tour.
    Found,
    /// There is no tour.
    Exhausted,
    /// It met too many dead ends, and has taken its guesses back.
    GaveUp,
}

/// A link that is taken on trial.
struct Guess {
    link: Link,
    /// Where to return to if it fails.
    before: Checkpoint,
}

struct LinkSearch<'a> {
    choices: Choices<'a>,
    cover: Cover<'a>,
    loops: Loops<'a>,
    random: Pcg64Mcg,
}

impl LinkSearch<'_> {
    fn attempt(&mut self, dead_end_limit: u64, watch: &mut dyn Watch) -> Result<Attempt, Stopped> {
        let mut guesses: Vec<Guess> = Vec::new();
        let mut dead_ends = 0;
        let mut is_consistent = true;
        loop {
            watch.check()?;
            let joined = if is_consistent { self.cover_and_join(watch)? } else { Joined::DeadEnd };
            match joined {
                Joined::OneLoop => return Ok(Attempt::Found),
                Joined::Several { .. } if dead_ends >= dead_end_limit => {
                    if let Some(first) = guesses.first() {
                        self.choices.undo_to(first.before);
                    }
                    return Ok(Attempt::GaveUp);
                }
                Joined::Several { way_out } => {
                    guesses.push(Guess { link: way_out, before: self.choices.checkpoint() });
                    is_consistent = self.choose(way_out, Choice::Taken);
                }
                Joined::DeadEnd => {
                    let Some(guess) = guesses.pop() else { return Ok(Attempt::Exhausted) };
                    dead_ends += 1;
                    self.choices.undo_to(guess.before);
                    is_consistent = self.choose(guess.link, Choice::Forbidden);
                }
            }
        }
    }

    /// Gives every vertex its links, and joins as many of the loops as it can.
    fn cover_and_join(&mut self, watch: &mut dyn Watch) -> Result<Joined, Stopped> {
        if !self.cover.complete(&self.choices, watch)? {
            return Ok(Joined::DeadEnd);
        }
        self.loops.join(&mut self.cover, &self.choices, &mut self.random, watch)
    }

    /// Takes or forbids a link. Returns false if that leads to a conflict.
    fn choose(&mut self, link: Link, choice: Choice) -> bool {
        let before = self.choices.checkpoint();
        if self.choices.choose(link, choice).is_err() {
            return false;
        }
        self.cover.follow(&self.choices, before);
        true
    }
}
