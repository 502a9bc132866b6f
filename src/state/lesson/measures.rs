//! Reading facts off a run, and why a square that was clicked is the wrong one.

use super::fact::{OfRun, Value};
use crate::board::{Board, Move, Notation, Size, Square};
use crate::experiment::RunOutcome;
use crate::program::{Cause, Fault};
use crate::solve::{Badge, Candidate, Standing, Step, Term, open_moves};
use crate::state::Run;
use crate::state::modes::Survey;
use crate::state::playback::cut_off_since;
use crate::words::{counted, ordinal};

/// A measure of the run at its present step, if it has that.
pub fn of_run(measure: OfRun, run: &Run, board: &Board) -> Option<Value> {
    let position = run.timeline.position();
    let trail = &position.trail;
    let squares_where = |is_wanted: &dyn Fn(Square) -> bool| {
        if !board.size().is_small() {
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
            let squares = board.squares().take(Size::SMALL_AREA);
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
        OfRun::Bug => {
            let diagnosis = run.diagnosis()?;
            let kind = diagnosis.fault.as_ref().map_or("none", Fault::key);
            Some(Value::Words(diagnosis.cause().map_or(kind, Cause::key).to_owned()))
        }
        OfRun::BugSquare => {
            Some(Value::Squares(vec![run.diagnosis()?.fault.as_ref()?.square(board.size())?]))
        }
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

/// No reason gives the right square away.
pub fn why_not_in_a_run(
    measure: OfRun,
    square: Square,
    run: &Run,
    board: &Board,
    notation: Notation,
) -> Option<String> {
    let name_of = |square| notation.square(board.size(), square);
    let trail = run.trail();
    let here = trail.head()?;
    let name = name_of(square);
    let is_visited = trail.number(square).is_some();
    let is_a_move_away = Move::between(here, square).is_some();
    let too_far = || {
        format!(
            "A knight goes two squares one way and one across, so it cannot go from {} to {name}.",
            name_of(here)
        )
    };
    let goes_back = next_step(run).is_some_and(|step| step.move_undone().is_some());
    let flips = matches!(next_step(run), Some(Step::Flip(_)));

    Some(match measure {
        _ if square == here => format!("The knight is on {name} now."),
        OfRun::Next if goes_back => {
            format!("Only the latest move is taken back, and it did not come from {name}.")
        }
        OfRun::Next if flips => format!("The new end is the square just after the link, and {name} is not."),
        OfRun::Next | OfRun::Moves | OfRun::Pivots if !is_a_move_away => too_far(),
        OfRun::Pivots if is_visited => format!("The knight came from {name}, so that link is there already."),
        OfRun::Pivots => format!("{name} is not on the path."),
        OfRun::Next | OfRun::Moves | OfRun::CutOff | OfRun::Missed if is_visited => {
            format!("{name} has been visited already.")
        }
        OfRun::Next => {
            let candidates = run.marks(board, notation).candidates;
            why_passed_over(candidates.iter().find(|candidate| candidate.square == square)?, &name)?
        }
        OfRun::CutOff if is_a_move_away => format!("The knight can still go to {name}, this very move."),
        OfRun::CutOff => {
            let way_in = board.neighbours(square).find(|&neighbour| trail.number(neighbour).is_none())?;
            format!("{name} still has a way in, from {}.", name_of(way_in))
        }
        _ => return None,
    })
}

/// Why the strategy does not make a move that it could.
fn why_passed_over(candidate: &Candidate, name: &str) -> Option<String> {
    Some(match (candidate.standing, candidate.badge) {
        (Standing::Tried, _) => format!("{name} has been tried already, and everything from there failed."),
        (Standing::Tied, _) => format!("{name} is as good as the best, but it loses the tie-break."),
        (_, Badge::Score(score)) if score.term == Term::Exits => {
            format!("{name} has {}, and the rule likes another square better.", counted(score, "exit"))
        }
        (_, Badge::Score(score)) => {
            format!("{name} scores {score}, and the rule likes another square better.")
        }
        (_, Badge::PlaceInOrder(place)) => {
            format!("{name} is {} in the move order, and a free square comes before it.", ordinal(place))
        }
        (_, Badge::Blank) => return None,
    })
}

pub fn why_not_among_starts(square: Square, survey: &Survey, notation: Notation) -> Option<String> {
    let name = notation.square(survey.subject.setup.board.size(), square);
    let colour = if square.is_light() { "light" } else { "dark" };
    Some(match survey.findings.get(&square)?.outcome {
        RunOutcome::Found => format!("A tour is found from {name}, which is a {colour} square."),
        RunOutcome::Impossible => format!("No tour starts on {name}, which is a {colour} square."),
        RunOutcome::Stuck => format!("From {name} the knight gets stuck."),
        RunOutcome::OverBudget => format!("From {name} the search uses up its budget."),
    })
}
