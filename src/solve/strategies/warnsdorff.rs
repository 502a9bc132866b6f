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
            ("go to start; mark it", &[Beat::Start]),
            ("until the tour is done:", &[]),
            ("  if no move is free: give up", &[Beat::DeadEnd, Beat::Fail]),
            ("  count each free move's exits", &[]),
            ("  go where they are fewest", &[Beat::Place]),
            ("  mark that square", &[Beat::Place]),
            ("return the tour", &[Beat::Succeed]),
        ]
    },
    cost: "time O(N) · space O(N)",
    declines: |_| None,
    sentences: choice::sentences,
    marks: choice::marks,
    stack: |_, _| None,
};
