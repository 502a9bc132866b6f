//! Whether a game can still be finished.

use crate::board::Square;
use crate::job::Outbox;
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
    match path.first().and_then(|&start| content.setup.problem_from(start)) {
        Some(problem) => problem.tour_beginning_with(path, watch),
        None => Ok(None),
    }
}
