//! `check`.

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use super::args::{CheckArgs, CheckFormat};
use super::board::drawn_board;
use super::exit::{Exit, Failure, say};
use super::output::print;
use super::read::{failure, is_standard_input};
use super::report::Report;
use crate::board::{Board, Size, Square};
use crate::check::{self, Assignment, MarkedAnswer, Verdict, Walk};
use crate::file;
use crate::solve::Goal;
use crate::stop::unwatched;
use crate::words::sentence;

pub fn run(args: &CheckArgs) -> Result<Exit, Failure> {
    let marker = Marker::new(args)?;
    // Files are read one at a time, as the report asks for them.
    let mut files = args.paths.iter().flat_map(|path| marker.mark_below(path)).peekable();

    let has_no_options = args.format.is_none() && marker.is_empty();
    if let [path] = &args.paths[..]
        && has_no_options
        && let Some((file, answers)) = files.peek()
        && file == path
        && let [answer] = &answers[..]
    {
        return print_lone(path, answer);
    }

    let mut report = Report::new(args.format.unwrap_or(CheckFormat::Text));
    print(|out| {
        report.begin(out)?;
        for (path, answers) in &mut files {
            report.add(&path, &answers, out)?;
        }
        report.end(out)
    })?;
    // The output may have been closed early, and the exit code is for all files.
    for (path, answers) in files {
        report.add(&path, &answers, &mut io::sink()).map_err(Failure::trouble)?;
    }
    Ok(exit_for(report.worst()))
}

/// The verdict on a file's only answer, as a sentence.
fn print_lone(path: &Path, answer: &MarkedAnswer) -> Result<Exit, Failure> {
    let mark = &answer.mark;
    let verdict = match &answer.result {
        Ok(_) => sentence(&mark.reason),
        Err(error) if error.is_illegal_path() => format!("Not a tour: {error}."),
        Err(error) => return Err(failure(path, error)),
    };
    for remark in &mark.remarks {
        say(remark);
    }
    print(|out| writeln!(out, "{verdict}"))?;
    // Scripts rely on what this form prints, so only a person at a terminal is told more.
    if io::stderr().is_terminal()
        && let Some(shape) = answer.shape_in_words()
    {
        say(shape);
    }
    Ok(exit_for(mark.verdict))
}

fn exit_for(verdict: Verdict) -> Exit {
    match verdict {
        Verdict::Tour => Exit::Yes,
        Verdict::NotAsAsked | Verdict::Unfinished | Verdict::Illegal => Exit::No,
        Verdict::Unreadable => Exit::Trouble,
    }
}

/// Marks files under the assignment that the arguments state.
struct Marker<'a> {
    assignment: Assignment,
    /// The arguments, if they name a start or an end but no board. Such a name means a square only
    /// once an answer is read.
    names: Option<&'a CheckArgs>,
}

impl<'a> Marker<'a> {
    fn new(args: &'a CheckArgs) -> Result<Self, Failure> {
        let goal = Goal { closed: args.closed, ..Goal::default() };
        let mut assignment = Assignment { goal, ..Assignment::default() };
        if args.board.is_none() && args.mask.file.is_none() {
            if args.start.is_none() && args.end.is_none() {
                return Ok(Self { assignment, names: None });
            }
            let largest = Size::new(Size::MAX_SIDE, Size::MAX_SIDE)?;
            for name in args.start.iter().chain(&args.end) {
                largest.parse_square(name)?;
            }
            return Ok(Self { assignment, names: Some(args) });
        }

        let (board, marked_start) = drawn_board(args.board, &args.mask)?;
        assignment.start = square_of(&board, args.start.as_deref())?.or(marked_start);
        assignment.goal.end = square_of(&board, args.end.as_deref())?;
        assignment.board = Some(board);
        Ok(Self { assignment, names: None })
    }

    fn is_empty(&self) -> bool {
        self.assignment == Assignment::default() && self.names.is_none()
    }

    /// The marked answers of each file that a path stands for.
    fn mark_below(&self, path: &Path) -> Box<dyn Iterator<Item = (PathBuf, Vec<MarkedAnswer>)> + '_> {
        if is_standard_input(path) {
            let answers = match file::read_all(io::stdin().lock()) {
                Ok(bytes) => unwatched(|watch| check::mark_all(&bytes, &self.assignment, watch)),
                Err(error) => vec![MarkedAnswer::unreadable(error)],
            };
            return Box::new(std::iter::once((path.to_owned(), self.with_named_ends(answers))));
        }
        Box::new(Walk::new(vec![path.to_owned()]).map(|(file, access)| {
            let answers = match access {
                Ok(()) => unwatched(|watch| check::mark_file(&file, &self.assignment, watch)),
                Err(error) => vec![MarkedAnswer::unreadable(error)],
            };
            (file, self.with_named_ends(answers))
        }))
    }

    /// Holds each tour to the start and the end that were named without a board, on its own board.
    fn with_named_ends(&self, mut answers: Vec<MarkedAnswer>) -> Vec<MarkedAnswer> {
        let Some(args) = self.names else { return answers };
        for MarkedAnswer { mark, result } in &mut answers {
            let Ok(import) = result else { continue };
            let tour = &import.document.tour;
            if !tour.is_complete() {
                continue;
            }
            let start = square_of(tour.board(), args.start.as_deref());
            let end = square_of(tour.board(), args.end.as_deref());
            let (verdict, reason) = match (start, end) {
                (Ok(start), Ok(end)) => {
                    let goal = Goal { closed: args.closed, end, symmetry: None };
                    Assignment { board: None, start, goal }.judge(tour)
                }
                (Err(failure), _) | (_, Err(failure)) => (Verdict::NotAsAsked, failure.message.into()),
            };
            if verdict != Verdict::Tour {
                mark.verdict = verdict;
                mark.reason = reason;
            }
        }
        answers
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
