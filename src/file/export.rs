//! The formats that a tour can be written in.

use std::io::{self, Write};
use std::path::Path;

use clap::ValueEnum;
use serde::{Serialize, Serializer};

use super::Document;
use crate::board::Square;
use crate::stop::unwatched;
use crate::tour::{Tour, Trail};

/// A way of writing a tour down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// The board, with each square's move number
    Grid,
    /// The squares in order, by name
    Moves,
    /// For other programs
    Json,
    /// This program's own files
    Ron,
    /// Nothing but the summary
    None,
}

/// The number of the first square in a grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum First {
    #[value(name = "0")]
    Zero,
    #[default]
    #[value(name = "1")]
    One,
}

impl Format {
    /// The format that a file name's extension stands for.
    pub fn of_path(path: &Path) -> Option<Self> {
        let format = Self::from_str(path.extension()?.to_str()?, true).ok();
        format.filter(|&format| format != Self::None)
    }

    pub fn write(self, document: &Document, first: First, out: &mut dyn Write) -> io::Result<()> {
        match self {
            Self::Grid => write_grid(&document.tour, first, out),
            Self::Moves => write_moves(&document.tour, out),
            Self::Json => write_json(&document.tour, None, out),
            Self::Ron => document.write_ron(out),
            Self::None => Ok(()),
        }
    }
}

/// Numbers in columns, with `#` for a hole and `.` for an unvisited square.
fn write_grid(tour: &Tour, first: First, out: &mut dyn Write) -> io::Result<()> {
    let (board, trail) = (tour.board(), unwatched(|watch| Trail::of(tour, watch)));
    let shift = usize::from(first == First::Zero);
    let width = tour.len().saturating_sub(shift).to_string().len();
    for square in board.size().squares() {
        let gap = if square.col() + 1 == board.size().cols() { '\n' } else { ' ' };
        match trail.number(square) {
            Some(number) => write!(out, "{:>width$}{gap}", number - shift)?,
            None => write!(out, "{:>width$}{gap}", if board.contains(square) { '.' } else { '#' })?,
        }
    }
    Ok(())
}

fn write_moves(tour: &Tour, out: &mut dyn Write) -> io::Result<()> {
    for (number, square) in (1..).zip(tour.squares()) {
        let gap = if number == tour.len() { '\n' } else { ' ' };
        write!(out, "{}{gap}", tour.board().name(square))?;
    }
    Ok(())
}

/// What the JSON of a search says beside the path.
#[derive(Serialize)]
pub struct Summary {
    pub outcome: &'static str,
    pub placements: u64,
    pub reason: Option<String>,
}

pub fn write_json(tour: &Tour, summary: Option<Summary>, out: &mut dyn Write) -> io::Result<()> {
    #[derive(Serialize)]
    struct Json<'a> {
        #[serde(flatten)]
        summary: Option<Summary>,
        rows: u16,
        cols: u16,
        holes: Vec<[u16; 2]>,
        closed: bool,
        #[serde(serialize_with = "pairs")]
        path: &'a Tour,
    }
    fn pair(square: Square) -> [u16; 2] {
        [square.row(), square.col()]
    }
    fn pairs<S: Serializer>(tour: &Tour, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(tour.squares().map(pair))
    }

    let (size, holes) = (tour.board().size(), tour.board().holes().map(pair).collect());
    let json =
        Json { summary, rows: size.rows(), cols: size.cols(), holes, closed: tour.ends_meet(), path: tour };
    serde_json::to_writer(&mut *out, &json)?;
    writeln!(out)
}
