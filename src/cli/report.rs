//! What `check` prints about the answers: text, JSON or CSV, a file at a time.

use std::io::{self, Write};
use std::path::Path;

use serde::Serialize;

use super::exit::{Exit, say};
use super::output::ReportFormat;
use crate::board::{Notation, Square};
use crate::check::{Mark, MarkedAnswer, Verdict};
use crate::file::{JsonPath, Records, write_csv_row};
use crate::tour::{Symmetry, Tour};
use crate::words::{counted, grouped, printable};

/// A report that is being written. It keeps nothing but its totals.
pub struct Report {
    format: ReportFormat,
    files: usize,
    /// How many answers have each verdict, in the order of [`Verdict::ALL`].
    totals: [usize; Verdict::ALL.len()],
    is_first: bool,
}

impl Report {
    pub fn new(format: ReportFormat) -> Self {
        Self { format, files: 0, totals: [0; Verdict::ALL.len()], is_first: true }
    }

    pub fn begin(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.format {
            ReportFormat::Text => Ok(()),
            ReportFormat::Json => write!(out, "["),
            ReportFormat::Csv => Records { columns: Mark::COLUMNS, rows: Vec::new() }.write_csv(out),
        }
    }

    /// Adds the answers of one file to the totals.
    pub fn count(&mut self, answers: &[MarkedAnswer]) {
        self.files += 1;
        for answer in answers {
            self.totals[answer.mark.verdict as usize] += 1;
        }
    }

    /// Writes the answers of one file.
    pub fn write(&mut self, path: &Path, answers: &[MarkedAnswer], out: &mut dyn Write) -> io::Result<()> {
        let name = path.to_string_lossy();
        let safe_name = printable(&name);
        for (number, answer) in (1..).zip(answers) {
            match self.format {
                ReportFormat::Text => write_line(&safe_name, answer, out)?,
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

    pub fn end(&self, out: &mut dyn Write) -> io::Result<()> {
        if self.format == ReportFormat::Json {
            writeln!(out, "]")?;
        }
        Ok(())
    }

    /// Gives the totals on standard error.
    pub fn say_totals(&self) {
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
    pub fn exit(&self) -> Exit {
        match Verdict::ALL.into_iter().rfind(|&verdict| self.totals[verdict as usize] > 0) {
            Some(Verdict::Tour) => Exit::Yes,
            Some(Verdict::NotAsAsked | Verdict::Unfinished | Verdict::Illegal) => Exit::No,
            Some(Verdict::Unreadable) | None => Exit::Trouble,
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
        reason: if mark.verdict == Verdict::Tour { None } else { Some(mark.reason.to_string()) },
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
