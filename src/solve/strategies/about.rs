//! What a strategy says about itself. Nothing outside a strategy's own module knows how it works.

use crate::solve::{Beat, Marks, Method, Moment, Problem, Stack};

/// A line of pseudocode, with the kind of step that it stands for, if any.
pub type CodeLine = (&'static str, Option<Beat>);

/// The table that each strategy fills in.
pub struct About {
    /// Its word on the command line and in files.
    pub key: &'static str,
    pub name: &'static str,
    pub summary: &'static str,
    pub approach: Approach,
    /// The parts of a [`Method`](crate::Method) that it reads.
    pub settings: &'static [Setting],
    /// A few lines, which follow the method's options.
    pub pseudocode: fn(&Method) -> Vec<CodeLine>,
    /// For a board of N squares.
    pub cost: &'static str,
    /// Why it cannot take a problem on, if so.
    pub declines: fn(&Problem) -> Option<&'static str>,
    /// The words for a step. They are about the same move as its marks.
    pub sentences: fn(&Moment) -> Vec<String>,
    /// What to draw round the knight after a step.
    pub marks: fn(&Moment) -> Marks,
    /// So many entries from the top of its stack, if it keeps one.
    pub stack: fn(&Moment, usize) -> Option<Stack>,
}

/// How a strategy comes by its tour.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Approach {
    /// It moves the knight, and may meet dead ends. It runs even where theory rules a tour out,
    /// since watching it fail is a lesson too.
    Walks,
    /// It puts a tour together, which the knight then follows.
    Builds,
    /// It begins with a whole tour, and changes that.
    Improves,
}

/// A choice that only some strategies take notice of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Setting {
    MoveOrder,
    /// Its random kind also reads the seed.
    TieBreak,
    /// The rule that it follows.
    Rule,
    /// The options of a depth-first search: an order by rule, pruning, and Find all.
    DepthFirst,
    /// Whether its tour is to depend on the seed.
    Shuffle,
    /// What makes a tour better. It also reads the seed.
    Aim,
}
