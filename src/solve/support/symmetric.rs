//! Closed tours that a half or a quarter turn leaves unchanged.
//!
//! Fold the board, so that squares which the turn maps onto each other count as one. Walk the folded
//! board by Warnsdorff's rule, and flip the path when the knight is stuck. Then flip until its end is a
//! move from the turned image of its start. That path, repeated and turned each time, is the tour.

use rand::{RngExt, SeedableRng};

use super::flips::{FlipPath, FoldedBoard, Form, Node, Random};
use crate::board::{Rotation, Square};
use crate::solve::Problem;
use crate::solve::theory::{central_moves, has_parts_in_a_row};
use crate::stop::{Stopped, Watch};

/// The largest board to search. A flip may renumber the whole path, which on a larger one takes too long.
pub const MOST_SQUARES: usize = 500 * 500;

/// How strongly flips draw the end of the path to its goal.
const PULL: f32 = 0.7;
/// After so many flips in vain, the other end of the path gets a turn.
const FLIPS_FOR_EACH_END: usize = 1000;

/// A symmetric tour, or `None` if the search gives up. That proves nothing.
/// Theory must see no obstacle to the problem.
pub fn find(
    problem: &Problem,
    rotation: Rotation,
    seed: u64,
    watch: &mut dyn Watch,
) -> Result<Option<Vec<Square>>, Stopped> {
    let size = problem.board().size();
    let board = FoldedBoard::new(size, problem.board().squares(), Some(rotation));
    let mut forms = Vec::new();
    if has_parts_in_a_row(problem.board(), rotation) {
        forms.push(Form::Loop);
    }
    if let Some(ends) = central_moves(problem.board()) {
        forms.push(Form::ThroughCentre(ends.map(|square| board.node(square))));
    }

    let mut random = Random::seed_from_u64(seed);
    // Attempts on a small board are cheap, and fail more often.
    let attempts = (100_000 / board.orbit_count()).clamp(6, 400);
    let most_flips = 500 * usize::from(size.rows() + size.cols());
    for &form in forms.iter().cycle().take(attempts) {
        let path = first_nodes(&board, form, problem, &mut random);
        let mut attempt = Attempt { path, most_flips, random: &mut random };
        if attempt.visit_all(watch)? && attempt.close(form, watch)? {
            let tour = form.unfold(&attempt.path, problem.start(), problem.end());
            if tour.last().is_some_and(|&last| problem.may_end_on(last)) {
                return Ok(Some(tour));
            }
        }
    }
    Ok(None)
}

/// What the path grows from: two nodes that must stay together, or else any one.
fn first_nodes<'a>(
    board: &'a FoldedBoard,
    form: Form,
    problem: &Problem,
    random: &mut Random,
) -> FlipPath<'a> {
    let tied = match form {
        Form::ThroughCentre(tied) => Some(tied),
        Form::Open | Form::Loop => problem.end().map(|end| [board.node(end), board.node(problem.start())]),
    };
    if let Some([one, other]) = tied
        && board.orbit(one) != board.orbit(other)
    {
        let mut path = FlipPath::new(board, [one, other]);
        path.tie(one, other);
        return path;
    }
    FlipPath::new(board, [random.random_range(0..board.node_count() as Node)])
}

/// One try at a tour.
struct Attempt<'a, 'r> {
    path: FlipPath<'a>,
    /// How many flips it tries in a row before it gives up.
    most_flips: usize,
    random: &'r mut Random,
}

impl Attempt<'_, '_> {
    /// Returns whether the path came to visit every orbit.
    fn visit_all(&mut self, watch: &mut dyn Watch) -> Result<bool, Stopped> {
        while !self.path.is_complete() {
            if let Some(next) = best_move(&self.path) {
                self.path.push(next);
                continue;
            }
            if !self.flip_until(|path| best_move(path).is_some(), nearest_unvisited, watch)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Returns whether the complete path came to stand for a tour.
    fn close(&mut self, form: Form, watch: &mut dyn Watch) -> Result<bool, Stopped> {
        self.flip_until(|path| form.closing(path).is_some(), |path| form.closing_candidates(path), watch)
    }

    /// Flips the end towards the nearer of two `goals`. Returns whether `is_done` came true.
    fn flip_until(
        &mut self,
        is_done: impl Fn(&FlipPath) -> bool,
        goals: impl Fn(&FlipPath) -> [Node; 2],
        watch: &mut dyn Watch,
    ) -> Result<bool, Stopped> {
        for _ in 0..self.most_flips.div_ceil(FLIPS_FOR_EACH_END) {
            watch.check()?;
            let goals = goals(&self.path);
            for _ in 0..FLIPS_FOR_EACH_END {
                if is_done(&self.path) {
                    return Ok(true);
                }
                self.path.flip_towards(goals, PULL, self.random);
            }
            self.path.turn_round();
        }
        Ok(false)
    }
}

/// Warnsdorff's rule, with ties to the square farthest from the centre.
fn best_move(path: &FlipPath) -> Option<Node> {
    let board = path.board();
    let exits = |node: Node| board.neighbours(node).iter().copied().filter(|&next| !path.visits(next));
    exits(path.end()).min_by_key(|&node| {
        // The farther a square is from the centre, the farther it is from its opposite.
        let opposite = board.turned(node, board.parts() / 2);
        (exits(node).count(), std::cmp::Reverse(board.squared_distance(node, opposite)))
    })
}

/// The goals of a stuck path: the nearest unvisited square that its end could move to.
///
/// A flip never changes the colour of the end, so only the other colour is within its reach.
/// Under a quarter turn a flip may carry the end half round the board, so there are two copies to aim at.
fn nearest_unvisited(path: &FlipPath) -> [Node; 2] {
    let board = path.board();
    let end = path.end();
    let is_wanted =
        |&node: &Node| !path.visits(node) && board.square(node).is_light() != board.square(end).is_light();
    let wanted = (0..board.node_count() as Node).filter(is_wanted);
    let nearest = wanted.min_by_key(|&node| board.squared_distance(end, node)).unwrap_or(end);
    [nearest, board.turned(nearest, 2)]
}
