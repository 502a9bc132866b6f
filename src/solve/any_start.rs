//! Searches whose start is left to the solver.

use super::method::outcome_of;
use super::outcome::Claim;
use super::step::ChecksOnly;
use super::support::narrow::Strip;
use super::support::shuffle;
use super::{
    Approach, Method, Observer, Outcome, Problem, Reason, Report, SolveError, Step, Strategy, obstacle,
};
use crate::stop::{Stopped, Watch};

/// A narrow board is searched from this many starts divided by its area, since each start takes a pass over it.
const STARTS_BY_AREA: usize = 2_000_000;

/// A given end is searched from. Otherwise the squares take turns as the start.
pub fn search<O: Observer>(
    method: &Method,
    problem: &Problem,
    observer: &mut O,
    warn: impl FnOnce(&mut O, &Reason),
) -> Result<Report, SolveError> {
    match problem.backwards() {
        Some(backwards) if !method.finds_all() => from_the_end(method, &backwards, observer, warn),
        None if method.strategy == Strategy::Auto && problem.symmetry().is_none() => {
            by_auto(method, problem, observer)
        }
        _ => from_each_start(method, problem, usize::MAX, observer),
    }
}

/// On a narrow board the searches from the first few starts share one allowance. After that, one sweep decides for them all.
fn by_auto(method: &Method, problem: &Problem, watch: &mut dyn Watch) -> Result<Report, SolveError> {
    let Some(strip) = Strip::of(problem) else {
        return from_each_start(method, problem, usize::MAX, &mut ChecksOnly(watch));
    };
    let most_starts = STARTS_BY_AREA / problem.board().size().area();
    let mut allowance = strip.search_allowance(watch);
    let mut report = from_each_start(method, problem, most_starts, &mut ChecksOnly(&mut allowance))?;
    let no_start = Outcome::Impossible(Reason::no_start(problem));
    let has_starts_left = report.outcome == no_start && most_starts < problem.board().square_count();
    if !allowance.is_used_up() && !has_starts_left {
        return Ok(report);
    }
    report.outcome = match strip.tour(watch) {
        Ok(Some((start, moves))) => {
            report.placements = moves.len() as u64 + 1;
            let problem = problem.starting_on(start);
            match shuffle::if_asked(method, &problem, Claim::Built(moves), watch) {
                Ok(claim) => outcome_of(claim, &problem, None, watch)?,
                Err(Stopped) => Outcome::Stopped,
            }
        }
        Ok(None) => no_start,
        Err(Stopped) => Outcome::Stopped,
    };
    Ok(report)
}

fn from_the_end<O: Observer>(
    method: &Method,
    backwards: &Problem,
    observer: &mut O,
    warn: impl FnOnce(&mut O, &Reason),
) -> Result<Report, SolveError> {
    let warn_backwards = |observer: &mut O, reason: &Reason| warn(observer, &reason.clone().backwards());
    let mut report = method.observe_from_start(backwards, observer, warn_backwards)?;
    report.obstacle = report.obstacle.map(Reason::backwards);
    report.outcome = match report.outcome {
        Outcome::Found(tour) => {
            let has_walked = method.strategy.about().approach != Approach::Builds;
            if has_walked && observer.step(Step::Reverse).is_err() {
                Outcome::Stopped
            } else {
                Outcome::Found(tour.reversed())
            }
        }
        Outcome::Impossible(reason) => Outcome::Impossible(reason.backwards()),
        undecided => undecided,
    };
    Ok(report)
}

/// Goes through the squares in row order, and passes over those that theory rules out.
fn from_each_start(
    method: &Method,
    problem: &Problem,
    most_starts: usize,
    observer: &mut impl Observer,
) -> Result<Report, SolveError> {
    let mut total = Report::of(Outcome::Impossible(Reason::no_start(problem)));
    let mut previous_start = None;
    for start in problem.board().squares().take(most_starts) {
        let from_here = problem.starting_on(start);
        let obstacle = obstacle(&from_here);
        if let Some(reason) = &obstacle
            && reason.is_for_board
        {
            return Ok(Report { outcome: Outcome::Impossible(reason.clone()), obstacle, ..total });
        }
        if observer.check().is_err() {
            return Ok(Report { outcome: Outcome::Stopped, ..total });
        }
        if obstacle.is_some() {
            continue;
        }
        if let Some(previous) = previous_start.replace(start)
            && method.strategy.about().approach == Approach::Walks
            && let Err(Stopped) = observer.step(Step::Lift(previous))
        {
            return Ok(Report { outcome: Outcome::Stopped, ..total });
        }

        let report = method.observe_from_start(&from_here, observer, |_, _| {})?;
        let is_first_with_tours = total.tours == 0;
        total.placements += report.placements;
        total.tours += report.tours;
        // A closed tour passes through every square, so one start decides for all.
        let decides_all = problem.is_closed() && problem.end().is_none();
        match report.outcome {
            Outcome::Found(_) if method.finds_all() => {
                if is_first_with_tours {
                    total.outcome = report.outcome;
                }
            }
            Outcome::Impossible(reason) if reason.is_for_board => {
                return Ok(Report { outcome: Outcome::Impossible(reason), ..total });
            }
            Outcome::Impossible(_) if decides_all => break,
            Outcome::Impossible(_) => {}
            outcome => return Ok(Report { outcome, gave_up: report.gave_up, ..total }),
        }
    }
    Ok(total)
}
