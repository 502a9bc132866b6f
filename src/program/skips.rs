//! What the moves that a program skips have in common, and the slip that this points to.

use crate::board::{Move, MoveSet, Size, Square};
use crate::words::listed;

/// An outer row or column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edge {
    Top,
    Bottom,
    Left,
    Right,
}

impl Edge {
    const ALL: [Self; 4] = [Self::Top, Self::Bottom, Self::Left, Self::Right];

    fn name(self) -> &'static str {
        ["top", "bottom", "left", "right"][self as usize]
    }

    #[inline]
    fn holds(self, square: Square, size: Size) -> bool {
        match self {
            Self::Top => square.row() == 0,
            Self::Bottom => square.row() == size.rows() - 1,
            Self::Left => square.col() == 0,
            Self::Right => square.col() == size.cols() - 1,
        }
    }
}

/// The likely reason for a missed tour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    StopsShort,
    NeverBacktracks,
    NotTakenBack,
    EdgeNeverEntered(Edge),
    MoveNeverMade(MoveSet),
}

impl Cause {
    /// Its name in JSON and in lessons.
    pub fn key(self) -> &'static str {
        match self {
            Self::StopsShort => "stops-short",
            Self::NeverBacktracks => "never-backtracks",
            Self::NotTakenBack => "not-taken-back",
            Self::EdgeNeverEntered(_) => "edge-never-entered",
            Self::MoveNeverMade(_) => "move-never-made",
        }
    }

    /// What was seen, and what to look at. It is a question, since it is not proved.
    pub fn question(self) -> String {
        match self {
            Self::StopsShort => "It stopped one square short. Is its test for \"done\" off by one?".to_owned(),
            Self::NeverBacktracks => {
                "It never took a step back. Does it return from inside its loop, or follow a rule with no fallback?"
                    .to_owned()
            }
            Self::NotTakenBack => {
                "Every square that it skipped had been visited before. Is the square cleared when a move is taken back?"
                    .to_owned()
            }
            Self::EdgeNeverEntered(edge) => {
                let edge = edge.name();
                format!("Every square that it skipped lies on the {edge} edge. Is its test of the bounds off by one?")
            }
            Self::MoveNeverMade(moves) => {
                let moves = listed(moves.iter().map(|knight_move| format!("({})", knight_move.in_words())));
                format!("It never moved {moves}. Does its list have all eight moves?")
            }
        }
    }
}

/// How a program ended, if its untried moves count as skipped.
#[derive(Clone, Copy)]
pub struct Closing {
    /// Whether it stopped with one square left, and was not merely stuck.
    pub is_one_short: bool,
    /// Whether no fault had been proved before.
    pub is_the_only_fault: bool,
}

/// A summary of all the skipped moves, and of the placements that they are compared with.
#[derive(Clone)]
pub struct Skips {
    size: Size,
    /// For each square, whether the knight has ever been on it.
    was_visited: Vec<bool>,
    has_entered_a_square_twice: bool,
    moves_made: MoveSet,
    moves_skipped: MoveSet,
    all_were_visited: bool,
    /// For each edge: whether every skipped square lies on it, and whether any move has led there.
    all_lie_on: [bool; 4],
    has_entered: [bool; 4],
    pub has_stepped_back: bool,
    pub closing: Option<Closing>,
}

impl Skips {
    pub fn new(size: Size) -> Self {
        Self {
            size,
            was_visited: vec![false; size.area()],
            has_entered_a_square_twice: false,
            moves_made: MoveSet::NONE,
            moves_skipped: MoveSet::NONE,
            all_were_visited: true,
            all_lie_on: [true; 4],
            has_entered: [false; 4],
            has_stepped_back: false,
            closing: None,
        }
    }

    #[inline]
    pub fn note_placement(&mut self, square: Square, arrival: Option<Move>) {
        let was_visited = &mut self.was_visited[self.size.index(square)];
        self.has_entered_a_square_twice |= *was_visited;
        *was_visited = true;
        if let Some(arrival) = arrival {
            self.moves_made.insert(arrival);
            for edge in Edge::ALL {
                self.has_entered[edge as usize] |= edge.holds(square, self.size);
            }
        }
    }

    pub fn note_skipped(&mut self, from: Square, moves: MoveSet) {
        for knight_move in moves.iter() {
            let square = from.after(knight_move);
            self.moves_skipped.insert(knight_move);
            self.all_were_visited &= self.was_visited[self.size.index(square)];
            for edge in Edge::ALL {
                self.all_lie_on[edge as usize] &= edge.holds(square, self.size);
            }
        }
    }

    /// A cause that is worth a question even with no proof: an edge or a move that the program always shuns.
    pub fn suspicion(&self) -> Option<Cause> {
        let cause = self.cause()?;
        let is_shunned = match cause {
            Cause::MoveNeverMade(_) => true,
            Cause::EdgeNeverEntered(edge) => !self.has_entered[edge as usize],
            Cause::StopsShort | Cause::NeverBacktracks | Cause::NotTakenBack => false,
        };
        if is_shunned { Some(cause) } else { None }
    }

    /// The first cause that fits every skipped move.
    pub fn cause(&self) -> Option<Cause> {
        if self.moves_skipped.is_empty() {
            return None;
        }
        if self.closing.is_some_and(|closing| closing.is_one_short) {
            return Some(Cause::StopsShort);
        }
        if !self.has_stepped_back {
            return Some(Cause::NeverBacktracks);
        }
        // A right search that merely gives up has also been everywhere, but it does clear its squares.
        let gave_up = self.closing.is_some_and(|closing| closing.is_the_only_fault);
        if self.all_were_visited && !(gave_up && self.has_entered_a_square_twice) {
            return Some(Cause::NotTakenBack);
        }
        if let Some(edge) = Edge::ALL.into_iter().find(|&edge| self.all_lie_on[edge as usize]) {
            return Some(Cause::EdgeNeverEntered(edge));
        }
        if self.moves_skipped.without(self.moves_made) == self.moves_skipped {
            return Some(Cause::MoveNeverMade(self.moves_skipped));
        }
        None
    }
}
