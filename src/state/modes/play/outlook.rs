//! Whether a game can still be finished.

use crate::board::{Board, Square};
use crate::job::Outbox;
use crate::solve::{Method, Outcome, Problem};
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
}

impl Outlook {
    /// Whether there is nothing more to work out.
    pub fn is_settled(&self) -> bool {
        matches!(self, Self::Open(_) | Self::Lost { since: Some(_) })
    }

    /// Whether what was found out about the path `before` is true of the path `now` too.
    pub fn still_holds(&self, before: &[Square], now: &[Square]) -> bool {
        match self {
            Self::Open(tour) => !now.is_empty() && tour.squares().take(now.len()).eq(now.iter().copied()),
            Self::Lost { since: Some(since) } => now.starts_with(&before[..*since]),
            Self::Lost { since: None } | Self::Unknown => false,
        }
    }
}

/// Works the outlook out, and sends a loss as soon as it is certain.
pub fn assess(content: &GameContent, outbox: &mut Outbox<Outlook>) -> Result<Outlook, Stopped> {
    let path = &content.played[..];
    if let Some(tour) = finish(content, path, outbox)? {
        return Ok(Outlook::Open(tour));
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

/// A tour that begins with `path`, or `None` if there is none.
fn finish(content: &GameContent, path: &[Square], watch: &mut impl Watch) -> Result<Option<Tour>, Stopped> {
    if let Some(puzzle) = &content.puzzle {
        return puzzle.finish(path, watch);
    }
    let setup = &content.setup;
    let Some((&head, behind)) = path.split_last() else { return Ok(None) };
    let Some(whole) = setup.problem_from(path[0]) else { return Ok(None) };
    let holes = setup.board.holes().chain(behind.iter().copied());
    let Ok(rest) = Board::with_holes(setup.board.size(), holes) else { return Err(Stopped) };
    // What is left is a tour of the remaining squares. To close, it must end next to the first square.
    let ends: Vec<Option<Square>> = if setup.goal.closed {
        setup.board.neighbours(path[0]).filter(|&end| whole.may_end_on(end)).map(Some).collect()
    } else {
        vec![setup.goal.end]
    };
    for end in ends {
        let Ok(problem) = Problem::new(rest.clone(), head).and_then(|problem| problem.ending_on(end)) else {
            continue;
        };
        let Ok(report) = Method::default().solve_under(&problem, watch) else {
            return Err(Stopped);
        };
        match report.outcome {
            Outcome::Found(tail) => {
                let squares = behind.iter().copied().chain(tail.squares());
                let tour = Tour::from_squares(setup.board.clone(), squares).map_err(|_| Stopped)?;
                return Ok(Some(tour));
            }
            Outcome::Impossible(_) => {}
            Outcome::Stuck(_) | Outcome::Stopped => return Err(Stopped),
        }
    }
    Ok(None)
}
