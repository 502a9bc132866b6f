//! A complete search that chooses links between squares instead of moving a knight.
//!
//! A tour gives every square two links, and those links form one loop. The first half is a
//! matching problem, and quick: see [`Cover`]. For the second half, the cover's loops are joined
//! where they run side by side. If several remain, the search picks a link that leaves one of
//! them, and tries first with that link and then without. See [`Choices`] for what each forces.

mod choices;
mod cover;
mod graph;
mod loops;
mod patch;
mod region;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use self::choices::{Choices, Conflict};
use self::cover::Cover;
use self::graph::{Graph, Link};
use self::loops::{Loops, Verdict};
pub use self::patch::patch;
use crate::board::{Move, Square};
use crate::solve::outcome::Claim;
use crate::solve::{Marked, Problem, Reason};
use crate::stop::{Stopped, Watch};
use crate::words::{counted, listed};

/// The search takes about 100 bytes a square, so larger boards than this are only patched.
pub const MOST_SQUARES: usize = 1024 * 1024;

/// Decides a problem to which theory sees no obstacle, using every move in `forced`.
/// The search starts from as many of the `suggested` moves as fit.
pub fn solve(
    problem: &Problem,
    forced: &[[Square; 2]],
    suggested: impl IntoIterator<Item = [Square; 2]>,
    watch: &mut impl Watch,
) -> Result<Claim, Stopped> {
    if problem.board().square_count() == 1 {
        return Ok(Claim::Built(Vec::new()));
    }
    let graph = Graph::new(problem, watch)?;
    Ok(match search(problem, &graph, forced, suggested, watch)? {
        Ok(squares) => {
            Claim::Built(squares.windows(2).filter_map(|pair| Move::between(pair[0], pair[1])).collect())
        }
        Err(reason) => Claim::Impossible(reason),
    })
}

/// The graph's squares in the order of a tour, or the reason why it has none.
fn search(
    problem: &Problem,
    graph: &Graph,
    forced: &[[Square; 2]],
    suggested: impl IntoIterator<Item = [Square; 2]>,
    watch: &mut impl Watch,
) -> Result<Result<Vec<Square>, Reason>, Stopped> {
    let impossible = |because: &str, squares: Vec<Square>| {
        Ok(Err(Reason::for_ends(problem, because, Marked::squares(squares))))
    };
    let mut choices = Choices::new(graph);
    let suggested = suggested.into_iter().filter_map(|pair| graph.link_between_squares(pair));
    let mut cover = Cover::greedy(graph, suggested, watch)?;
    if !cover.mend(&choices, watch)? {
        let crowd = cover.crowded_squares(&choices);
        let squares = match crowd.len() {
            ..=4 => listed(crowd.iter().map(|&square| problem.board().name(square))),
            many => format!("each of the {}", counted(many, "marked square")),
        };
        let because = format!(
            "the knight must arrive at and leave {squares}, and there are too few neighbours for that"
        );
        return impossible(&because, crowd);
    }

    let forced = forced.iter().filter_map(|&pair| graph.link_between_squares(pair));
    if let Err(Conflict(vertex)) = choices.begin(forced) {
        let Some(square) = graph.square(vertex) else { return Ok(Err(Reason::exhausted(problem))) };
        let because = format!(
            "a square with just two usable neighbours must use both, and following such forced moves leaves {} \
             with no way through",
            problem.board().name(square)
        );
        return impossible(&because, vec![square]);
    }
    cover.obey(&choices, 0);

    // An early guess can spoil a long search. Starting afresh with more patience keeps the
    // search complete, and the cover carries over the progress made.
    let mut search = Search { choices, cover, loops: Loops::new(graph), random: Pcg64Mcg::seed_from_u64(0) };
    let mut patience = 16_u64;
    loop {
        match search.attempt(patience, watch)? {
            Some(true) => return Ok(Ok(search.cover.squares_from(problem.start()))),
            Some(false) => return Ok(Err(Reason::exhausted(problem))),
            None => patience = patience.saturating_add(patience / 2),
        }
    }
}

struct Search<'a> {
    choices: Choices<'a>,
    cover: Cover<'a>,
    loops: Loops<'a>,
    random: Pcg64Mcg,
}

impl Search<'_> {
    /// Whether a tour exists, or `None` after `patience` dead ends.
    fn attempt(&mut self, mut patience: u64, watch: &mut impl Watch) -> Result<Option<bool>, Stopped> {
        // Each link taken on trial, with the point to return to if it fails.
        let mut guesses: Vec<(usize, Link)> = Vec::new();
        let mut consistent = true;
        loop {
            watch.check()?;
            let verdict = if consistent && self.cover.mend(&self.choices, watch)? {
                self.loops.join(&mut self.cover, &self.choices, &mut self.random, watch)?
            } else {
                Verdict::DeadEnd
            };
            let (mark, result) = match verdict {
                Verdict::OneLoop => return Ok(Some(true)),
                Verdict::Try(_) if patience == 0 => {
                    if let Some(&(mark, _)) = guesses.first() {
                        self.choices.undo_to(mark);
                    }
                    return Ok(None);
                }
                Verdict::Try(link) => {
                    let mark = self.choices.mark();
                    guesses.push((mark, link));
                    (mark, self.choices.take(link))
                }
                Verdict::DeadEnd => {
                    let Some((mark, link)) = guesses.pop() else { return Ok(Some(false)) };
                    patience = patience.saturating_sub(1);
                    self.choices.undo_to(mark);
                    (mark, self.choices.forbid(link))
                }
            };
            consistent = result.is_ok();
            if consistent {
                self.cover.obey(&self.choices, mark);
            }
        }
    }
}
