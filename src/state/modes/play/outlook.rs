//! Whether a game can still be finished.

use crate::board::Square;
use crate::job::Outbox;
use crate::solve::{Goal, Longest, Problem, roget};
use crate::state::GameContent;
use crate::stop::{Stopped, Watch};
use crate::tour::Tour;

/// What is known about the position.
#[derive(Clone)]
pub enum Outlook {
    Unknown,
    /// This tour begins with the moves played.
    Open(Tour),
    /// No tour does. `since` is the number of the square that spoilt it, once that is known.
    Lost {
        since: Option<usize>,
    },
    /// No tour starts on the first square, so the game is for the longest path from there.
    NoTour {
        target: Longest,
        /// The longest that begins with the moves played.
        best: Longest,
    },
}

impl Outlook {
    /// Whether there is nothing more to work out.
    pub fn is_settled(&self) -> bool {
        matches!(self, Self::Open(_) | Self::Lost { since: Some(_) } | Self::NoTour { .. })
    }

    /// Whether what was found out about the path `before` is true of the path `now` too.
    pub fn still_holds(&self, before: &[Square], now: &[Square]) -> bool {
        match self {
            Self::Open(tour) => begins_with(tour, now),
            Self::NoTour { best, .. } => now.starts_with(before) && begins_with(&best.path, now),
            Self::Lost { since: Some(since) } => now.starts_with(&before[..*since]),
            Self::Lost { since: None } | Self::Unknown => false,
        }
    }
}

fn begins_with(tour: &Tour, path: &[Square]) -> bool {
    !path.is_empty() && tour.squares().take(path.len()).eq(path.iter().copied())
}

/// Works the outlook out, and sends a loss as soon as it is certain. `target` is given if it is known already.
pub fn assess(
    content: &GameContent,
    target: Option<Longest>,
    outbox: &mut Outbox<Outlook>,
) -> Result<Outlook, Stopped> {
    let path = &content.played[..];
    if target.is_none()
        && let Some(tour) = finish(content, path, outbox)?
    {
        return Ok(Outlook::Open(tour));
    }
    if content.setup.goal == Goal::default()
        && let Some(problem) = content.setup.problem_from(path[0])
        && (target.is_some() || finish(content, &path[..1], outbox)?.is_none())
    {
        return without_a_tour(&problem, path, target, outbox);
    }
    outbox.send(Outlook::Lost { since: None })?;
    // A lost position stays lost, so the first one can be found by halving.
    let mut open: usize = 0;
    let mut lost = path.len();
    while lost - open > 1 {
        let middle = open.midpoint(lost);
        if finish(content, &path[..middle], outbox)?.is_some() {
            open = middle;
        } else {
            lost = middle;
        }
    }
    Ok(Outlook::Lost { since: Some(lost) })
}

fn without_a_tour(
    problem: &Problem,
    path: &[Square],
    target: Option<Longest>,
    watch: &mut impl Watch,
) -> Result<Outlook, Stopped> {
    let target = target.unwrap_or_else(|| problem.longest_path(watch));
    let mut best = target.clone();
    if !begins_with(&target.path, path) {
        best = problem.longest_beginning_with(path, watch).ok_or(Stopped)?;
    }
    watch.check()?;
    Ok(Outlook::NoTour { target, best })
}

/// A tour that begins with `path`, or `None` if there is none.
fn finish(content: &GameContent, path: &[Square], watch: &mut impl Watch) -> Result<Option<Tour>, Stopped> {
    // On the chessboard, hints follow a method that the player can learn, for as long as it works.
    let board = &content.setup.board;
    if roget::suits(board)
        && content.setup.goal == Goal::default()
        && let Some(squares) = roget::finish(path)
    {
        return Ok(Tour::from_squares(board.clone(), squares).ok());
    }
    match path.first().and_then(|&start| content.setup.problem_from(start)) {
        Some(problem) => problem.tour_beginning_with(path, watch),
        None => Ok(None),
    }
}
