//! Reading facts off a run.

use super::fact::{OfRun, Value};
use crate::board::{Board, Square};
use crate::solve::{Step, open_moves};
use crate::state::Run;
use crate::state::playback::cut_off_since;

/// Facts that go through every square are for boards of up to this area.
const MOST_SEARCHED: usize = 200 * 200;

/// A measure of the run at its present step, if it has that.
pub fn of_run(measure: OfRun, run: &Run, board: &Board) -> Option<Value> {
    let position = run.timeline.position();
    let trail = &position.trail;
    let squares_where = |is_wanted: &dyn Fn(Square) -> bool| {
        if board.size().area() > MOST_SEARCHED {
            return None;
        }
        Some(Value::Squares(board.squares().filter(|&square| is_wanted(square)).collect()))
    };
    match measure {
        OfRun::Here => Some(Value::Squares(vec![trail.head()?])),
        OfRun::Next => Some(Value::Squares(vec![next_square(run)?])),
        OfRun::Moves => {
            let moves = open_moves(board, run.goal(), trail);
            Some(Value::Squares(moves.iter().map(|candidate| candidate.square).collect()))
        }
        OfRun::Pivots => {
            let end = trail.head()?;
            let is_pivot = |&square: &Square| trail.next(square).is_some_and(|next| next != end);
            Some(Value::Squares(board.neighbours(end).filter(is_pivot).collect()))
        }
        OfRun::CutOff => squares_where(&|square| cut_off_since(square, board, trail).is_some()),
        OfRun::Missed => squares_where(&|square| trail.number(square).is_none()),
        OfRun::CutSince => {
            let squares = board.squares().take(MOST_SEARCHED);
            Value::number(squares.filter_map(|square| cut_off_since(square, board, trail)).min()?)
        }
        OfRun::Colour => {
            Some(Value::Words(if trail.head()?.is_light() { "light" } else { "dark" }.to_owned()))
        }
        OfRun::Visited => Value::number(trail.len()),
        OfRun::Placements => Value::number(position.placements),
        OfRun::Backtracks => Value::number(position.backtracks),
        OfRun::Flips => Value::number(run.annealing().map_or(position.flips, |snapshot| snapshot.flips)),
        OfRun::Tours => Value::number(position.tours),
        OfRun::Tiles => Value::number(position.plan.as_ref()?.tile_count()),
        OfRun::TileKinds => Value::number(position.plan.as_ref()?.pattern_count()),
        OfRun::Score => Value::number(run.annealing()?.score),
        OfRun::Best => Value::number(run.annealing()?.best_score),
        OfRun::Setbacks => {
            let now = run.annealing()?;
            let scores: Vec<i32> =
                now.history().filter(|shown| shown.path_is_a_tour()).map(|shown| shown.score).collect();
            Value::number(
                scores.array_windows().filter(|&&[later, earlier]| now.aim.loss(later - earlier) > 0).count(),
            )
        }
        OfRun::Outcome => Some(Value::Words(run.verdict()?.1.to_lowercase())),
    }
}

/// The step after the present one.
pub fn next_step(run: &Run) -> Option<Step> {
    run.timeline.step(run.timeline.cursor() + 1)
}

/// Where the knight stands after the next step.
fn next_square(run: &Run) -> Option<Square> {
    let trail = run.trail();
    let here = trail.head()?;
    match next_step(run)? {
        Step::Place(knight_move) => Some(here.after(knight_move)),
        Step::TakeBack(_) | Step::Prune(_) => trail.previous(here),
        Step::Flip(pivot) => trail.next(pivot),
        _ => None,
    }
}
