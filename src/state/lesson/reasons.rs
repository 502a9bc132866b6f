//! Why a square that was clicked is the wrong one. No reason gives the right one away.

use super::fact::OfRun;
use super::measures::next_step;
use crate::board::{Board, Move, Notation, Square};
use crate::experiment::RunOutcome;
use crate::solve::{Badge, Candidate, Standing, Step, Term};
use crate::state::Run;
use crate::state::modes::Survey;
use crate::words::{counted, ordinal};

pub fn in_a_run(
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

pub fn among_starts(square: Square, survey: &Survey, notation: Notation) -> Option<String> {
    let name = notation.square(survey.subject.setup.board.size(), square);
    let colour = if square.is_light() { "light" } else { "dark" };
    Some(match survey.findings.get(&square)?.outcome {
        RunOutcome::Found => format!("A tour is found from {name}, which is a {colour} square."),
        RunOutcome::Impossible => format!("No tour starts on {name}, which is a {colour} square."),
        RunOutcome::Stuck => format!("From {name} the knight gets stuck."),
        RunOutcome::OverBudget => format!("From {name} the search uses up its budget."),
    })
}
