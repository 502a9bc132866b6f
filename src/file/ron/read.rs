//! Reading RON.

use std::sync::Arc;
use std::time::Duration;

use ron::error::{Error, SpannedError};

use super::schema::{self, Excerpt, FoundBy, KnightsTour, Path, Word, options};
use crate::board::{Board, Move, Size, Square};
use crate::file::document::Facts;
use crate::file::text::error_at;
use crate::file::{Document, Flaw, ReadError};
use crate::puzzle::{Effort, Entries, Progress, Puzzle};
use crate::solve::Goal;
use crate::stop::Watch;
use crate::tour::{Fault, Tour};
use crate::words::{printable, quoted, shortened};

pub fn read(text: &str, watch: &mut impl Watch) -> Result<Document, ReadError> {
    let file: KnightsTour<Vec<Excerpt>> =
        options().from_str(text).map_err(|error| syntax_error(text, &error))?;
    let size = Size::new(file.rows, file.cols)?;
    let reader = Reader { text, size };

    let hole_lines = file.holes.unwrap_or_default();
    let holes = names(&hole_lines).take(Board::MAX_HOLES + 1).map(|name| reader.square(name));
    let board = Board::with_holes(size, holes.collect::<Result<Vec<_>, _>>()?)?;
    let symmetry = file.must_have_symmetry.map(|Word(rotation)| rotation);
    let mut goal = Goal { closed: file.must_close || symmetry.is_some(), end: None, symmetry };
    if let Some(Excerpt(name)) = &file.must_end_on {
        goal.end = Some(reader.end(&board, name)?);
    }
    let tour = match &file.path {
        Path::Squares(lines) => reader.named_path(board, lines)?,
        Path::Moves { start, digits } => reader.digit_path(board, &start.0, digits, watch)?,
    };
    let origin = file.found_by.map(FoundBy::origin);
    let mut facts = Facts { goal, origin, is_game: file.game, ..Facts::default() };
    if let Some(puzzle) = &file.puzzle {
        if goal != Goal::default() {
            return Err(ReadError::unreadable(
                "a puzzle cannot have must_close, must_end_on or must_have_symmetry",
            ));
        }
        let clues = reader.puzzle(puzzle, &tour)?;
        facts.progress = reader.progress(puzzle, &clues, &tour)?;
        facts.puzzle = Some(Arc::new(clues));
        facts.is_game = true;
    }
    let mut document = Document::with_facts(tour, facts);
    document.title = file.title.into();
    document.note = file.note.into();
    Ok(document)
}

/// The parser's error, with its place in the file.
pub(super) fn syntax_error(text: &str, error: &SpannedError) -> ReadError {
    let span = &error.span;
    let last_line = text.trim_end().lines().count();
    let ran_out = matches!(error.code, Error::Eof | Error::ExpectedStringEnd);
    let is_unclosed = text.matches('(').count() > text.matches(')').count();
    if ran_out || (is_unclosed && span.end.line >= last_line) {
        let cause = "the file ends too soon; it was cut short, or a closing bracket or quote is missing";
        return ReadError::on_line(last_line, cause);
    }
    let cause = shortened(&error.code.to_string(), 300);
    let place = if span.start.line == span.end.line { span.start } else { span.end };
    ReadError::at(place.line, place.col, printable(&cause))
}

/// Turns the strings of a file into squares, and says where in the file a bad one stands.
struct Reader<'a> {
    text: &'a str,
    size: Size,
}

impl Reader<'_> {
    fn square(&self, name: &str) -> Result<Square, ReadError> {
        self.size.parse_square(name).map_err(|error| error_at(self.text, name, error))
    }

    fn end(&self, board: &Board, name: &str) -> Result<Square, ReadError> {
        let end = self.square(name)?;
        if !board.contains(end) {
            return Err(error_at(self.text, name, format!("the end, {name}, is a hole")));
        }
        Ok(end)
    }

    /// The clues, none of which the path so far may contradict.
    fn puzzle(&self, written: &schema::Puzzle, tour: &Tour) -> Result<Puzzle, ReadError> {
        let mut puzzle = Puzzle::new(tour.board().clone())?;
        puzzle.seed = written.seed;
        for (number, Excerpt(name)) in &written.clues {
            let square = self.square(name)?;
            puzzle.give(*number, square).map_err(|error| error_at(self.text, name, error))?;
            for (place, visited) in (1..).zip(tour.squares()) {
                if (place == *number) != (visited == square) {
                    let visited = self.size.name(visited);
                    let cause = format!("{number} is given on {name}, but the path has {place} on {visited}");
                    return Err(error_at(self.text, name, cause));
                }
            }
        }
        Ok(puzzle)
    }

    /// The entries may clash with anything, but a square has just one number.
    fn progress(
        &self,
        written: &schema::Puzzle,
        puzzle: &Puzzle,
        tour: &Tour,
    ) -> Result<Progress, ReadError> {
        if written.being_set && (!written.clues.is_empty() || !tour.is_empty()) {
            return Err(ReadError::unreadable(
                "a puzzle that is being set has numbers, but no clues and no path",
            ));
        }
        let entry = |number: usize, name: &str| {
            let square = self.square(name)?;
            let last = puzzle.last_number();
            let cause = if !puzzle.board().contains(square) {
                format!("{name} is a hole")
            } else if puzzle.number_on(square).is_some() {
                format!("{name} has a clue, so nothing can be written on it")
            } else if !(1..=last).contains(&number) {
                format!("{number} on {name} is out of range: the numbers go from 1 to {last}")
            } else {
                return Ok((square, number));
            };
            Err(error_at(self.text, name, cause))
        };
        let mut entries = Entries::default();
        for (number, Excerpt(name)) in &written.numbers {
            let (square, number) = entry(*number, name)?;
            if entries.numbers.insert(square, number).is_some()
                || tour.squares().any(|visited| visited == square)
            {
                return Err(error_at(self.text, name, format!("{name} has two numbers")));
            }
        }
        for (number, Excerpt(name)) in &written.marks {
            entries.marks.insert(entry(*number, name)?);
        }
        let time = written.seconds.map(Duration::from_secs);
        let effort = Effort { time, hints: written.hints, is_revealed: written.solution_shown };
        Ok(Progress { entries, effort, is_setting: written.being_set })
    }

    fn named_path(&self, board: Board, lines: &[Excerpt]) -> Result<Tour, ReadError> {
        let mut squares = Vec::new();
        // A path longer than the board must repeat a square, so there is no need to read on.
        for name in names(lines).take(board.square_count() + 1) {
            match self.square(name) {
                Ok(square) => squares.push(square),
                Err(mut error) => {
                    // A well-formed name off the board makes the path illegal. Anything else is not understood.
                    error.illegal_path = Size::file_and_rank(name).is_some();
                    return Err(error);
                }
            }
        }
        Tour::from_squares(board.clone(), squares.iter().copied()).map_err(|fault| {
            let name = names(lines).nth(fault.number() - 1);
            self.damaged(board, squares.into_iter(), name, fault)
        })
    }

    fn digit_path(
        &self,
        board: Board,
        start: &str,
        lines: &[Excerpt],
        watch: &mut impl Watch,
    ) -> Result<Tour, ReadError> {
        let mut moves = Vec::with_capacity(lines.iter().map(|line| line.0.len()).sum());
        for Excerpt(line) in lines {
            watch.check()?;
            if let Some(at) = line.bytes().position(|byte| !matches!(byte, b'0'..=b'7')) {
                let stray: String = line[at..].chars().take(1).collect();
                let message = format!("{} is not a move: moves are the digits 0 to 7", quoted(&stray));
                return Err(error_at(self.text, &line[at..], message));
            }
            // The low three bits of an ASCII digit are its value.
            moves.extend(line.bytes().map(Move::from_bits));
        }
        let first = self.square(start)?;
        let fault = match Tour::verified(board.clone(), first, moves, watch)? {
            Ok(tour) => return Ok(tour),
            Err(fault) => fault,
        };

        // The first digit leads to the second square.
        let part = match fault.number() {
            1 => Some(start),
            number => digit_at(lines, number - 2),
        };
        let mut moves = lines.iter().flat_map(|Excerpt(line)| line.bytes()).map(Move::from_bits);
        let squares = std::iter::successors(Some(first), |square| Some(square.after(moves.next()?)));
        Err(self.damaged(board, squares, part, fault))
    }

    /// The error for a path through `squares`, whose fault stands at `part` of the file.
    fn damaged(
        &self,
        board: Board,
        mut squares: impl Iterator<Item = Square>,
        part: Option<&str>,
        fault: Fault,
    ) -> ReadError {
        let mut error = error_at(self.text, part.unwrap_or_default(), fault.phrase());
        let legal = squares.by_ref().take(fault.number() - 1);
        if let Ok(tour) = Tour::from_squares(board, legal) {
            let mut flaw = Flaw::new(tour, squares, std::iter::empty());
            flaw.is_damage = true;
            error.flaw = Some(Box::new(flaw));
        }
        error.illegal_path = true;
        error.fault = Some(fault);
        error
    }
}

/// The rest of the line that holds the digit with this index, from that digit on.
fn digit_at<'a>(lines: &'a [Excerpt], mut index: usize) -> Option<&'a str> {
    for Excerpt(line) in lines {
        if index < line.len() {
            return line.get(index..);
        }
        index -= line.len();
    }
    None
}

fn names<'a>(lines: &'a [Excerpt]) -> impl Iterator<Item = &'a str> {
    lines.iter().flat_map(|line| line.0.split_whitespace())
}
