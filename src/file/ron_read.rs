//! Reading RON.

use ron::error::{Error, SpannedError};

use super::ron_schema::{KnightsTour, Path, Text, options};
use super::text::located;
use super::{Document, Flaw, Origin, ReadError};
use crate::board::{Board, Move, Size, Square};
use crate::solve::{Goal, Method};
use crate::stop::Watch;
use crate::tour::{Fault, Tour};
use crate::words::{printable, quoted, shortened};

pub fn read(text: &str, watch: &mut impl Watch) -> Result<Document, ReadError> {
    let file: KnightsTour<Vec<Text>> =
        options().from_str(text).map_err(|error| syntax_error(text, &error))?;
    let size = Size::new(file.rows, file.cols)?;
    let reader = Reader { text, size };

    let holes = reader.squares(&file.holes.unwrap_or_default(), Board::MAX_HOLES + 1)?;
    let board = Board::with_holes(size, holes)?;
    let end = file.must_end_on.map(|name| reader.end(&board, &name.0)).transpose()?;
    let tour = match &file.path {
        Path::Squares(lines) => reader.named_path(board, lines)?,
        Path::Moves { start, digits } => reader.digit_path(board, &start.0, digits, watch)?,
    };
    let origin = file.found_by.map(|by| Origin {
        method: Method {
            strategy: by.strategy,
            tie_break: by.tie_break,
            move_order: by.move_order,
            seed: by.seed,
        },
        placements: by.placements,
    });
    let goal = Goal { closed: file.must_close, end };
    Ok(Document { tour, title: file.title.into(), note: file.note.into(), goal, origin, is_game: file.game })
}

fn syntax_error(text: &str, error: &SpannedError) -> ReadError {
    let (start, end) = (error.span.start, error.span.end);
    let last_line = text.trim_end().lines().count();
    let is_unclosed = text.matches('(').count() > text.matches(')').count();
    let cut_short =
        matches!(error.code, Error::Eof | Error::ExpectedStringEnd) || (is_unclosed && end.line >= last_line);
    ReadError::unreadable(if cut_short {
        format!(
            "line {last_line}: the file ends too soon; it was cut short, or a closing bracket or quote is missing"
        )
    } else {
        let cause = shortened(&error.code.to_string(), 300);
        let place = if start.line == end.line { start } else { end };
        format!("line {}, column {}: {}", place.line, place.col, printable(&cause))
    })
}

/// Turns the strings of a file into squares, and says where in the file a bad one stands.
struct Reader<'a> {
    text: &'a str,
    size: Size,
}

impl Reader<'_> {
    fn square(&self, name: &str) -> Result<Square, ReadError> {
        self.size.parse_square(name).map_err(|error| ReadError::unreadable(located(self.text, name, error)))
    }

    fn squares(&self, lines: &[Text], most: usize) -> Result<Vec<Square>, ReadError> {
        names(lines).take(most).map(|name| self.square(name)).collect()
    }

    fn end(&self, board: &Board, name: &str) -> Result<Square, ReadError> {
        let is_a_hole =
            || ReadError::unreadable(located(self.text, name, format!("the end, {name}, is a hole")));
        Some(self.square(name)?).filter(|&end| board.contains(end)).ok_or_else(is_a_hole)
    }

    fn named_path(&self, board: Board, lines: &[Text]) -> Result<Tour, ReadError> {
        // A well-formed name off the board is a fault of the path; anything else is not understood.
        let square = |name| {
            self.square(name)
                .map_err(|error| ReadError { illegal_path: Size::file_and_rank(name).is_some(), ..error })
        };
        let squares: Vec<Square> =
            names(lines).take(board.square_count() + 1).map(square).collect::<Result<_, _>>()?;
        Tour::from_squares(board.clone(), squares.iter().copied()).map_err(|fault| {
            let part = names(lines).nth(fault.number() - 1);
            self.damaged(board, squares.iter().copied(), part, &fault)
        })
    }

    fn digit_path(
        &self,
        board: Board,
        start: &str,
        lines: &[Text],
        watch: &mut impl Watch,
    ) -> Result<Tour, ReadError> {
        let mut moves = Vec::with_capacity(lines.iter().map(|line| line.0.len()).sum());
        for Text(line) in lines {
            watch.check()?;
            if let Some(at) = line.bytes().position(|byte| !matches!(byte, b'0'..=b'7')) {
                let stray: String = line[at..].chars().take(1).collect();
                let message = format!("{} is not a move: moves are the digits 0 to 7", quoted(&stray));
                return Err(ReadError::unreadable(located(self.text, &line[at..], message)));
            }
            moves.extend(line.bytes().map(Move::from_bits));
        }
        let first = self.square(start)?;
        Tour::verified(board.clone(), first, moves, watch)?.map_err(|fault| {
            let digits = || lines.iter().flat_map(|Text(line)| (0..line.len()).map(|at| &line[at..]));
            let part = fault.number().checked_sub(2).map_or(Some(start), |index| digits().nth(index));
            let mut moves = digits().map(|digit| Move::from_bits(digit.as_bytes()[0]));
            let squares = std::iter::successors(Some(first), |square| Some(square.after(moves.next()?)));
            self.damaged(board, squares, part, &fault)
        })
    }

    /// The error for a path through `squares`, whose fault stands at `part` of the file.
    fn damaged(
        &self,
        board: Board,
        mut squares: impl Iterator<Item = Square>,
        part: Option<&str>,
        fault: &Fault,
    ) -> ReadError {
        let legal = Tour::from_squares(board, squares.by_ref().take(fault.number() - 1)).ok();
        let flaw = legal
            .map(|tour| Box::new(Flaw { is_damage: true, ..Flaw::new(tour, squares, std::iter::empty()) }));
        ReadError { flaw, ..ReadError::illegal(located(self.text, part.unwrap_or_default(), fault)) }
    }
}

fn names<'a>(lines: &'a [Text]) -> impl Iterator<Item = &'a str> {
    lines.iter().flat_map(|line| line.0.split_whitespace())
}
