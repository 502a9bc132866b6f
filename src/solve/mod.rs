//! Finding tours: the problem, the strategies, their steps and their outcomes.
//!
//! A strategy is an ordinary function that tells an [`Observer`] what it does.

mod aim;
mod any_start;
mod finish;
mod longest;
mod method;
mod narration;
mod outcome;
mod problem;
pub mod roget;
mod rule;
mod step;
mod strategies;
mod support;
mod theory;
mod watched;

pub use self::aim::{Aim, Record};
pub use self::longest::Longest;
pub use self::method::{Method, SolveError};
pub use self::narration::{Badge, Beat, Candidate, Marks, Moment, Stack, Standing, open_moves};
pub use self::outcome::{Marked, Outcome, Reason, Report};
pub use self::problem::{Goal, Problem};
pub use self::rule::{Preference, Rule, Score, Surroundings, Term, TieBreak};
pub use self::step::{Observer, Position, Step};
pub use self::strategies::{Approach, Event, Plan, Seam, Setting, Snapshot, Strategy, Tile};
pub use self::support::choice::moves_in_order;
pub use self::support::grid::Grid;
pub use self::support::pruning::{Hopeless, hopeless};
pub use self::theory::{can_start, obstacle};
pub use self::watched::SearchEvent;
pub use crate::board::choice_named;
