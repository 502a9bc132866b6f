//! `check` and `convert`.

use std::io;
use std::path::Path;

use super::args::OutputArgs;
use super::exit::{Exit, Failure, say};
use super::output::print;
use crate::file::{self, Document, Import, ReadError};
use crate::stop::Unwatched;
use crate::tour::Tour;
use crate::words::sentence;

pub fn check(path: &Path) -> Result<Exit, Failure> {
    let (verdict, exit) = match read(path) {
        Ok(document) => (sentence(&document.tour), exit_for(&document)),
        Err(error) if error.is_illegal_path() => (format!("Not a tour: {error}."), Exit::No),
        Err(error) => return Err(failure(path, &error)),
    };
    print(|out| writeln!(out, "{verdict}"))?;
    Ok(exit)
}

pub fn convert(path: &Path, output: &OutputArgs) -> Result<Exit, Failure> {
    let document = read(path).map_err(|error| failure(path, &error))?;
    output.write_document(&document)?;
    say(sentence(&document.tour));
    Ok(exit_for(&document))
}

/// The board and the start that a file gives.
pub fn read_mask(path: &Path) -> Result<Tour, Failure> {
    match read(path) {
        Ok(document) => Ok(document.tour),
        // An illegal path in a mask is a bad argument, not the answer "no".
        Err(error) => Err(Failure::trouble(failure(path, &error).message)),
    }
}

/// Reads a file, or standard input for `-`, and says what had to be assumed.
fn read(path: &Path) -> Result<Document, ReadError> {
    let bytes = if path == "-" { file::read_all(io::stdin().lock())? } else { file::read_file(path)? };
    let Import { document, remarks, .. } = file::import(&bytes, &mut Unwatched)?;
    for remark in remarks {
        say(remark);
    }
    Ok(document)
}

fn exit_for(document: &Document) -> Exit {
    if document.tour.is_complete() { Exit::Yes } else { Exit::No }
}

fn failure(path: &Path, error: &ReadError) -> Failure {
    let name = if path == "-" { "standard input".into() } else { path.to_string_lossy() };
    if error.is_illegal_path() {
        Failure { exit: Exit::No, message: format!("{name} is not a tour: {error}") }
    } else {
        Failure::trouble(format!("cannot read {name}: {error}"))
    }
}
