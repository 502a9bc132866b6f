//! What the reader is told, and what it finds.

use crate::board::{Board, Numbering, Phrase, Square};
use crate::file::{Document, ReadError};

/// What is known before a text is read, and so is not guessed. By default, nothing is.
#[derive(Clone, Default)]
pub struct Given {
    pub board: Option<Board>,
    /// It only settles how numbers are meant. A path that starts elsewhere is read as it stands.
    pub start: Option<Square>,
}

/// One of the answers in a text.
pub struct Answer {
    /// The line on which it begins, from 1.
    pub line: usize,
    pub result: Result<Import, ReadError>,
    /// A guess about the board without which it would be no tour. It reads on from "if".
    pub proviso: Option<Phrase>,
}

/// A document, and anything that had to be assumed to read it.
pub struct Import {
    pub document: Document,
    /// How the text numbers its squares, if it does.
    pub numbering: Option<Numbering>,
    pub remarks: Vec<Phrase>,
}
