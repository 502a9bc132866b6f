//! Your own rule: Warnsdorff's walk, with any rule in place of his.

use super::{About, Approach, Setting};
use crate::solve::Beat;
use crate::solve::support::choice;
pub use crate::solve::support::greedy::walk as solve;

pub const ABOUT: About = About {
    key: "greedy",
    name: "Your own rule",
    summary: "Say which move to prefer",
    approach: Approach::Walks,
    settings: &[Setting::MoveOrder, Setting::Rule],
    pseudocode: |_| {
        vec![
            ("put the knight on the start", Some(Beat::Start)),
            ("while a square is unvisited:", None),
            ("  score each move by the rule", None),
            ("  if there is no move: stuck", Some(Beat::Fail)),
            ("  go to the best of them", Some(Beat::Place)),
            ("the tour is complete", Some(Beat::Succeed)),
        ]
    },
    cost: "time O(N) · space O(N)",
    declines: |_| None,
    sentences: choice::sentences,
    marks: choice::marks,
    stack: |_, _| None,
};
