//! `convert`, and the reading of masks and clues.

use std::io;
use std::num::NonZeroUsize;
use std::path::Path;

use clap::{Args, ValueEnum};

use super::output::OutputArgs;
use super::{Exit, Failure, say};
use crate::file::{self, Clues, Document, Given, ReadError};
use crate::stop::Unwatched;
use crate::tour::{Tour, Transform};
use crate::words::{counted, printable, sentence};

/// What `convert` does to the tour, in this order.
#[derive(Args)]
pub struct TransformArgs {
    /// Turn the board and the tour clockwise, by so many degrees
    #[arg(long, value_name = "DEGREES")]
    turn: Option<Degrees>,
    /// Exchange left and right, after any turn
    #[arg(long)]
    mirror: bool,
    /// Go from the end to the start
    #[arg(long)]
    reverse: bool,
    /// Begin a closed tour on this square of the result, in the same direction
    #[arg(long, value_name = "SQUARE")]
    start: Option<String>,
}

/// Each is its number of quarter turns.
#[derive(Clone, Copy, ValueEnum)]
enum Degrees {
    #[value(name = "90")]
    Quarter = 1,
    #[value(name = "180")]
    Half = 2,
    #[value(name = "270")]
    ThreeQuarters = 3,
}

impl TransformArgs {
    fn apply(&self, mut document: Document) -> Result<Document, Failure> {
        let mut transforms = vec![Transform::Turn; self.turn.map_or(0, |degrees| degrees as usize)];
        if self.mirror {
            transforms.push(Transform::Mirror);
        }
        if self.reverse {
            transforms.push(Transform::Reverse);
        }
        for transform in transforms {
            document = document.transformed(transform).map_err(Failure::trouble)?;
        }
        if let Some(name) = &self.start {
            let start = document.tour.board().size().parse_square(name)?;
            document = document.transformed(Transform::StartOn(start)).map_err(Failure::trouble)?;
        }
        Ok(document)
    }
}

pub fn convert(
    path: &Path,
    answer: Option<NonZeroUsize>,
    changes: &TransformArgs,
    output: &OutputArgs,
) -> Result<Exit, Failure> {
    output.check()?;
    let document = changes.apply(read(path, answer)?)?;
    output.write_document(&document)?;
    if let Some(puzzle) = &document.puzzle
        && !document.tour.is_complete()
    {
        // A puzzle is whole without a tour.
        say(format!("A puzzle on the {}, with {}.", puzzle.board(), counted(puzzle.clues().len(), "clue")));
        return Ok(Exit::Yes);
    }
    say(sentence(&document.tour));
    Ok(if document.tour.is_complete() { Exit::Yes } else { Exit::No })
}

/// The board and the start that a file gives.
pub fn read_mask(path: &Path) -> Result<Tour, Failure> {
    // An illegal path in a mask is a bad argument, not the answer "no".
    let document = read(path, None).map_err(|failure| Failure::trouble(failure.message))?;
    Ok(document.tour)
}

/// The puzzle that a file gives.
pub fn read_clues(path: &Path) -> Result<Clues, Failure> {
    let clues = bytes_of(path).and_then(|bytes| file::read_clues(&bytes, &mut Unwatched));
    clues.map_err(|error| Failure::trouble(failure(path, &error).message))
}

/// Reads a file, or the one of its answers that is chosen, and says what had to be assumed.
fn read(path: &Path, answer: Option<NonZeroUsize>) -> Result<Document, Failure> {
    let failed = |error: ReadError| failure(path, &error);
    let bytes = bytes_of(path).map_err(failed)?;
    let import = if let Some(number) = answer {
        let mut answers = file::answers(&bytes, &Given::default(), &mut Unwatched).map_err(failed)?;
        if number.get() > answers.len() {
            let (name, held) = (name(path), counted(answers.len(), "answer"));
            return Err(Failure::trouble(format!("{name} has {held}, so there is no answer {number}")));
        }
        answers.swap_remove(number.get() - 1).result.map_err(failed)?
    } else {
        file::import(&bytes, &mut Unwatched).map_err(failed)?
    };
    for remark in import.remarks {
        say(remark);
    }
    Ok(import.document)
}

fn bytes_of(path: &Path) -> Result<Vec<u8>, ReadError> {
    if is_standard_input(path) { file::read_all(io::stdin().lock()) } else { file::read_file(path) }
}

pub fn is_standard_input(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// What a message calls the file.
fn name(path: &Path) -> String {
    if is_standard_input(path) { "standard input".to_owned() } else { printable(&path.to_string_lossy()) }
}

/// How the program ends for a file that gave no document.
fn failure(path: &Path, error: &ReadError) -> Failure {
    let name = name(path);
    if error.is_illegal_path() {
        Failure { exit: Exit::No, message: format!("{name} is not a tour: {error}") }
    } else {
        Failure::trouble(format!("cannot read {name}: {error}"))
    }
}
