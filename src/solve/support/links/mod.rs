//! A complete search that chooses links between squares instead of moving a knight.
//!
//! A tour gives every square two links, and those links form one loop (a Hamiltonian cycle).
//! The two conditions are met one after the other:
//!
//! 1. [`graph`] restates the problem so that an open tour is a loop too.
//! 2. [`cover`] gives every square two links. That is a matching problem, and quick.
//! 3. [`loops`] joins the cover's loops where they run side by side.
//! 4. If several remain, [`search`] picks a link between two, and tries with it and then without.
//!    [`choices`] works out what each such decision forces.
//!
//! On a huge board, [`mod@patch`] runs this search on a small [`region`] alone.

mod choices;
mod cover;
mod graph;
mod loops;
mod patch;
mod region;
mod search;
mod union_find;

use self::graph::Graph;
pub use self::patch::patch;
pub use self::search::MOST_SQUARES;
use self::search::{Decision, decide};
use crate::board::{Move, Square};
use crate::solve::Problem;
use crate::solve::outcome::Claim;
use crate::stop::{Stopped, Watch};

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
    let graph = Graph::new(problem, watch)?;
    match decide(problem, &graph, forced, suggested, watch)? {
        Decision::Tour(squares) => Ok(Claim::Built(Move::along(&squares))),
        Decision::Impossible(reason) => Ok(Claim::Impossible(reason)),
    }
}
