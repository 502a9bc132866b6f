//! Warnsdorff's rule (1823): always move to the square with the fewest exits, and never go back.

pub use super::greedy::solve;
use super::{About, Approach, Setting};
use crate::solve::Beat;
use crate::solve::support::choice;

pub const ABOUT: About = About {
    key: "warnsdorff",
    name: "Warnsdorff",
    summary: "Goes where the fewest exits are left",
    approach: Approach::Walks,
    settings: &[Setting::MoveOrder, Setting::TieBreak],
    pseudocode: |_| {
        vec![
            ("put the knight on the start", Some(Beat::Start)),
            ("while a square is unvisited:", None),
            ("  count each move's exits", None),
            ("  if there is no move: stuck", Some(Beat::Fail)),
            ("  go where they are fewest", Some(Beat::Place)),
            ("the tour is complete", Some(Beat::Succeed)),
        ]
    },
    cost: "time O(N) · space O(N)",
    declines: |_| None,
    sentences: choice::sentences,
    marks: choice::marks,
    stack: |_, _| None,
};
