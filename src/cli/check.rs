//! `check`, and what it prints about the answers: text, JSON or CSV, a file at a time.

use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use serde::Serialize;

use super::args::CheckArgs;
use super::board::drawn_board;
use super::output::ReportFormat;
use super::read::{is_standard_input, read_clues};
use super::{Exit, Failure, say};
use crate::board::{Board, Notation, Size, Square};
use crate::check::{self, Asks, Conditions, Expected, Mark, MarkedAnswer, Verdict, Walk};
use crate::file::{self, JsonPath, ReadError, Records, write_csv_row};
use crate::solve::Goal;
use crate::stop::{Unwatched, unwatched};
use crate::tour::{Symmetry, Tour};
use crate::words::{counted, grouped, printable};

pub fn run(args: &CheckArgs) -> Result<Exit, Failure> {
    args.output.check()?;
    let conditions = conditions(args)?;
    let expected = expected(args, &conditions)?;
    let mut report = Report::new(args.output.format());
    args.output.write("Checked answers", |out| {
        let mut written = report.begin(out);
        for_each_file(args, |path, bytes| {
            let mut answers = match (bytes, &expected) {
                (Ok(bytes), Some(expected)) => {
                    unwatched(|watch| check::mark_against(&bytes, &conditions, expected, watch))
                }
                (Ok(bytes), None) => unwatched(|watch| check::mark_all(&bytes, &conditions, watch)),
                (Err(error), _) => vec![MarkedAnswer::unreadable(error)],
            };
            if conditions.board.is_none() {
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

/// The conditions that the arguments state.
fn conditions(args: &CheckArgs) -> Result<Conditions, Failure> {
    if let Some(path) = &args.clues {
        let puzzle = read_clues(path)?.puzzle;
        let board = puzzle.board().clone();
        if let Some(asked) = args.board
            && asked != board.size()
        {
            return Err(Failure::trouble(format!("the grid of clues is {}, not {asked}", board.size())));
        }
        let named = named_conditions(args, &board)?;
        return Ok(Conditions { board: Some(board), clues: Some(Arc::new(puzzle)), ..named });
    }
    if args.board.is_some() || args.mask.file.is_some() {
        let (board, marked_start) = drawn_board(args.board, &args.mask)?;
        let named = named_conditions(args, &board)?;
        return Ok(Conditions { board: Some(board), start: named.start.or(marked_start), ..named });
    }
    // Without a board, a name means a square only once an answer is read. Here it is only checked.
    let named = named_conditions(args, &Board::new(Size::new(Size::MAX_SIDE, Size::MAX_SIDE)?))?;
    Ok(Conditions { start: None, goal: Goal { end: None, ..named.goal }, ..named })
}

/// What the options ask of a tour, with the start and the end as squares of this board.
fn named_conditions(args: &CheckArgs, board: &Board) -> Result<Conditions, Failure> {
    let start = square_of(board, args.start.as_deref())?;
    let end = square_of(board, args.end.as_deref())?;
    let goal = Goal { closed: args.closed, end, symmetry: None };
    Ok(Conditions { start, goal, open: args.open, ..Conditions::default() })
}

/// All the tours or their number, if a file must give that.
fn expected(args: &CheckArgs, conditions: &Conditions) -> Result<Option<Expected>, Failure> {
    let (asks, option) = match (args.all, args.count) {
        (true, _) => (Asks::AllTours, "--all"),
        (_, true) => (Asks::Count, "--count"),
        _ => return Ok(None),
    };
    if conditions.board.is_none() {
        return Err(Failure::trouble(format!("{option} needs --board, --mask or --clues")));
    }
    match Expected::of(conditions, asks, &mut Unwatched) {
        Ok(expected) => Ok(Some(expected)),
        Err(why) => Err(Failure::trouble(format!("{option} cannot be marked, since {why}"))),
    }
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
    for answer in answers.iter_mut().filter(|answer| answer.is_complete()) {
        let Some(tour) = answer.legal_path() else { continue };
        let (verdict, reason) = match named_conditions(args, tour.board()) {
            Ok(conditions) => conditions.judge(tour),
            Err(failure) => (Verdict::NotAsAsked, failure.message.into()),
        };
        if verdict != Verdict::Tour {
            answer.mark.verdict = verdict;
            answer.mark.reason = reason;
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

/// A report that is being written. It keeps nothing but its totals.
struct Report {
    format: ReportFormat,
    files: usize,
    /// How many answers have each verdict, in the order of [`Verdict::ALL`].
    totals: [usize; Verdict::ALL.len()],
    is_first: bool,
}

impl Report {
    fn new(format: ReportFormat) -> Self {
        Self { format, files: 0, totals: [0; Verdict::ALL.len()], is_first: true }
    }

    fn begin(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.format {
            ReportFormat::Text | ReportFormat::Pdf => Ok(()),
            ReportFormat::Json => write!(out, "["),
            ReportFormat::Csv => Records::new(Mark::COLUMNS, Vec::new()).write_csv(out),
        }
    }

    /// Adds the answers of one file to the totals.
    fn count(&mut self, answers: &[MarkedAnswer]) {
        self.files += 1;
        for answer in answers {
            self.totals[answer.mark.verdict as usize] += 1;
        }
    }

    /// Writes the answers of one file.
    fn write(&mut self, path: &Path, answers: &[MarkedAnswer], out: &mut dyn Write) -> io::Result<()> {
        let name = path.to_string_lossy();
        let safe_name = printable(&name);
        for (number, answer) in (1..).zip(answers) {
            match self.format {
                ReportFormat::Text | ReportFormat::Pdf => write_line(&safe_name, answer, out)?,
                ReportFormat::Json => {
                    if !self.is_first {
                        writeln!(out, ",")?;
                    }
                    write_object(&name, answer, out)?;
                }
                ReportFormat::Csv => {
                    let record = answer.mark.record(&safe_name, number, Notation::default());
                    write_csv_row(&record, out)?;
                }
            }
            self.is_first = false;
        }
        out.flush()
    }

    fn end(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.format == ReportFormat::Json {
            writeln!(out, "]")?;
        }
        Ok(())
    }

    /// Gives the totals on standard error.
    fn say_totals(&self) {
        let mut totals = Vec::new();
        for (verdict, count) in Verdict::ALL.into_iter().zip(self.totals) {
            if count > 0 {
                totals.push(format!("{} {}", grouped(count), verdict.word()));
            }
        }
        if totals.is_empty() {
            totals.push("nothing to mark".to_owned());
        }
        say(format_args!("{}: {}.", counted(self.files, "file"), totals.join(", ")));
    }

    /// The exit code for the worst verdict. With nothing to mark, nothing has passed.
    fn exit(&self) -> Exit {
        match Verdict::ALL.into_iter().rfind(|&verdict| self.totals[verdict as usize] > 0) {
            Some(Verdict::Unreadable) | None => Exit::Trouble,
            Some(verdict) if verdict.passes() => Exit::Yes,
            Some(_) => Exit::No,
        }
    }
}

/// Such as `a/out.txt:3: illegal: 7 to 8 is not a knight's move (c3 to b2).`
fn write_line(name: &str, answer: &MarkedAnswer, out: &mut dyn Write) -> io::Result<()> {
    let mark = &answer.mark;
    write!(out, "{name}")?;
    if let Some(line) = mark.line {
        write!(out, ":{line}")?;
    }
    write!(out, ": {}: {}.", mark.verdict.word(), mark.reason)?;
    for remark in &mark.remarks {
        write!(out, " {remark}")?;
    }
    if let Some(shape) = answer.shape_in_words() {
        write!(out, " {shape}")?;
    }
    writeln!(out)
}

#[derive(Serialize)]
struct JsonAnswer<'a> {
    file: &'a str,
    line: Option<usize>,
    verdict: &'static str,
    reason: Option<String>,
    remarks: Vec<String>,
    rows: Option<u16>,
    cols: Option<u16>,
    holes: Vec<[u16; 2]>,
    closed: bool,
    path: JsonPath<'a>,
    crossings: Option<usize>,
    turns: Option<usize>,
    symmetry: Option<&'static str>,
}

fn write_object(file: &str, answer: &MarkedAnswer, out: &mut dyn Write) -> io::Result<()> {
    let mark = &answer.mark;
    let path = answer.legal_path();
    let size = path.map(|path| path.board().size());
    let shape = mark.shape;
    let object = JsonAnswer {
        file,
        line: mark.line,
        verdict: mark.verdict.word(),
        reason: if mark.verdict.passes() { None } else { Some(mark.reason.to_string()) },
        remarks: mark.remarks.iter().map(ToString::to_string).collect(),
        rows: size.map(|size| size.rows()),
        cols: size.map(|size| size.cols()),
        holes: path.iter().flat_map(|path| path.board().holes()).map(Square::pair).collect(),
        closed: path.is_some_and(Tour::is_closed),
        path: JsonPath(path),
        crossings: shape.map(|shape| shape.crossings),
        turns: shape.map(|shape| shape.turns),
        symmetry: shape.and_then(|shape| shape.symmetry).map(Symmetry::word),
    };
    let mut serializer = serde_json::Serializer::with_formatter(out, WithoutControls);
    Ok(object.serialize(&mut serializer)?)
}

/// Also escapes the control characters that JSON allows in a string, since a terminal may obey them.
struct WithoutControls;

impl serde_json::ser::Formatter for WithoutControls {
    fn write_string_fragment<W: ?Sized + Write>(&mut self, out: &mut W, fragment: &str) -> io::Result<()> {
        for character in fragment.chars() {
            if character.is_control() {
                write!(out, "\\u{:04x}", u32::from(character))?;
            } else {
                write!(out, "{character}")?;
            }
        }
        Ok(())
    }
}
