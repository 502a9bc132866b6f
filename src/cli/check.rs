//! `check`.

use std::io;
use std::path::Path;

use super::args::CheckArgs;
use super::board::drawn_board;
use super::exit::{Exit, Failure};
use super::read::is_standard_input;
use super::report::Report;
use crate::board::{Board, Size, Square};
use crate::check::{self, Assignment, MarkedAnswer, Verdict, Walk};
use crate::file::{self, ReadError};
use crate::solve::Goal;
use crate::stop::unwatched;

pub fn run(args: &CheckArgs) -> Result<Exit, Failure> {
    let assignment = assignment(args)?;
    let mut report = Report::new(args.output.format());
    args.output.write(|out| {
        let mut written = report.begin(out);
        for_each_file(args, |path, bytes| {
            let mut answers = match bytes {
                Ok(bytes) => unwatched(|watch| check::mark_all(&bytes, &assignment, watch)),
                Err(error) => vec![MarkedAnswer::unreadable(error)],
            };
            if assignment.board.is_none() {
                check_named_ends(args, &mut answers);
            }
            // The output may be closed early, and the exit code is still for all files.
            report.count(&answers);
            if written.is_ok() {
                written = report.write(path, &answers, out);
            }
        });
        written?;
        report.end(out)
    })?;
    report.say_totals();
    Ok(report.exit())
}

/// The assignment that the arguments state.
fn assignment(args: &CheckArgs) -> Result<Assignment, Failure> {
    if args.board.is_some() || args.mask.file.is_some() {
        let (board, marked_start) = drawn_board(args.board, &args.mask)?;
        let named = named_conditions(args, &board)?;
        return Ok(Assignment { board: Some(board), start: named.start.or(marked_start), ..named });
    }
    // Without a board, a name means a square only once an answer is read. Here it is only checked.
    named_conditions(args, &Board::new(Size::new(Size::MAX_SIDE, Size::MAX_SIDE)?))?;
    Ok(Assignment { goal: Goal { closed: args.closed, ..Goal::default() }, ..Assignment::default() })
}

/// The start and the goal that the options name, as squares of this board.
fn named_conditions(args: &CheckArgs, board: &Board) -> Result<Assignment, Failure> {
    let start = square_of(board, args.start.as_deref())?;
    let end = square_of(board, args.end.as_deref())?;
    Ok(Assignment { board: None, start, goal: Goal { closed: args.closed, end, symmetry: None } })
}

/// Reads the files one at a time, and gives the contents of each to `take`.
fn for_each_file(args: &CheckArgs, mut take: impl FnMut(&Path, Result<Vec<u8>, ReadError>)) {
    let mut walk = Walk::default();
    if let Some(report) = &args.output.output {
        // An earlier report may lie among the answers.
        walk.pass_over(report);
    }
    let mut has_read_input = false;
    for path in &args.paths {
        if !is_standard_input(path) {
            for (file, access) in walk.below(path) {
                take(&file, access.and_then(|()| file::read_file(&file)));
            }
        } else if !has_read_input {
            has_read_input = true;
            take(path, file::read_all(io::stdin().lock()));
        }
    }
}

/// Checks each tour's start and end against their names, read on that tour's own board.
fn check_named_ends(args: &CheckArgs, answers: &mut [MarkedAnswer]) {
    for MarkedAnswer { mark, result } in answers {
        let Ok(import) = result else { continue };
        let tour = &import.document.tour;
        if !tour.is_complete() {
            continue;
        }
        let (verdict, reason) = match named_conditions(args, tour.board()) {
            Ok(conditions) => conditions.judge(tour),
            Err(failure) => (Verdict::NotAsAsked, failure.message.into()),
        };
        if verdict != Verdict::Tour {
            mark.verdict = verdict;
            mark.reason = reason;
        }
    }
}

/// The square of the board that has this name, if one is named.
fn square_of(board: &Board, name: Option<&str>) -> Result<Option<Square>, Failure> {
    let Some(name) = name else { return Ok(None) };
    let square = board.size().parse_square(name)?;
    if !board.contains(square) {
        return Err(Failure::trouble(format!("{} is a hole", board.name(square))));
    }
    Ok(Some(square))
}
