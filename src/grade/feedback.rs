//! A page for each student, with a picture of the first fault.

use std::collections::HashSet;
use std::path::Path;
use std::{fs, io};

use super::gradebook::earned;
use super::report::{escaped, given, score_in_words};
use super::{Case, CaseResult, Gradebook, Halt, Marks};
use crate::board::{Notation, Square};
use crate::check::Verdict;
use crate::file::{Flaw, cause, write_atomically};
use crate::picture::{Change, Emphasis, Page, Scene};
use crate::stop::{Stopped, Watch};
use crate::tour::{Tour, Trail};
use crate::words::{sentence, shortened};

const PICTURE_PIXELS: u16 = 480;
/// In characters, of which each may take four of the 255 bytes that a file's name can have.
const LONGEST_FILE_NAME: usize = 55;
const STYLE: &str = "body { font: 16px/1.5 system-ui, sans-serif; max-width: 46em; margin: 2em auto; padding: 0 1em }
h2 { font-size: 1.1em; margin: 1.5em 0 0 } p { margin: .4em 0 } svg { max-width: 100%; height: auto }
pre { background: #f3f3f3; padding: .6em; overflow: auto; max-height: 24em } .pass { color: #17692c } .fail { color: #b3261e }";

/// Writes `STUDENT.html` for everybody into a folder, which is made if need be.
pub fn write_feedback(gradebook: &Gradebook, folder: &Path, watch: &mut dyn Watch) -> Result<(), Halt> {
    let failed = |path: &Path, error: io::Error| {
        Halt::Refused(format!("Cannot write {}: {}.", path.display(), cause(&error)))
    };
    fs::create_dir_all(folder).map_err(|error| failed(folder, error))?;
    let mut taken = HashSet::new();
    for (done, marks) in gradebook.students.iter().enumerate() {
        watch.progress(done as f32 / gradebook.students.len() as f32)?;
        let page = page(gradebook, marks, watch)?;
        let path = folder.join(file_name(&marks.student, &mut taken));
        write_atomically(&path, |out| out.write_all(page.as_bytes()))
            .map_err(|error| failed(&path, error))?;
    }
    Ok(())
}

/// A name that every system allows, and that differs from those taken in more than its case.
fn file_name(student: &str, taken: &mut HashSet<String>) -> String {
    let is_forbidden = |letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter);
    let stem = shortened(student, LONGEST_FILE_NAME).replace(is_forbidden, "_");
    let mut name = format!("{stem}.html");
    let mut number = 1;
    while !taken.insert(name.to_lowercase()) {
        number += 1;
        name = format!("{stem} ({number}).html");
    }
    name
}

fn page(gradebook: &Gradebook, marks: &Marks, watch: &mut dyn Watch) -> Result<String, Stopped> {
    let student = escaped(&marks.student);
    let title = escaped(&gradebook.assignment.title);
    let score = escaped(&score_in_words(gradebook, marks));
    let mut html = format!(
        r#"<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width">
<title>{student}</title>
<style>{STYLE}</style>
<h1>{student}</h1>
<p>{title}</p>
<p><strong>{score}</strong></p>
"#
    );
    let mut has_a_picture = false;
    for (name, case, result) in gradebook.results(marks) {
        if result.verdict == Verdict::DidNotBuild {
            html += &format!("<h2 class=\"fail\">{}</h2>\n", result.verdict.word());
            return Ok(html + &paragraph(&sentence(&result.reason)) + &listing(&result.output));
        }
        let class = if result.passed() { "pass" } else { "fail" };
        let points = format!("{} of {}", earned(case, result), case.points);
        html +=
            &format!("<h2 class=\"{class}\">{}: {} ({points})</h2>\n", escaped(name), result.verdict.word());
        if result.passed() {
            continue;
        }
        html += &paragraph(&sentence(&result.reason));
        for remark in &result.remarks {
            html += &paragraph(remark);
        }
        if !has_a_picture && let Some(picture) = Picture::of(result) {
            html += &picture.draw(name, case, watch)?;
            has_a_picture = true;
        }
        html += &paragraph(&given(&gradebook.assignment, case));
        html += &listing(&result.output);
    }
    Ok(html)
}

fn paragraph(text: &str) -> String {
    format!("<p>{}</p>\n", escaped(text))
}

fn listing(output: &str) -> String {
    if output.trim().is_empty() {
        paragraph("It printed nothing.")
    } else {
        format!("<pre>\n{}</pre>\n", escaped(output))
    }
}

/// A path, and where it goes wrong.
struct Picture<'a> {
    path: &'a Tour,
    mark: Mark,
    caption: &'static str,
    notation: Notation,
}

#[derive(Clone, Copy)]
enum Mark {
    Nothing,
    /// The knight cannot go there next.
    Refused(Square),
    Square(Square),
    Unvisited,
}

impl<'a> Picture<'a> {
    /// What the trace proves comes first, since the wrong answer follows from that.
    fn of(result: &'a CaseResult) -> Option<Self> {
        Self::of_trace(result).or_else(|| Self::of_answer(result))
    }

    fn of_trace(result: &'a CaseResult) -> Option<Self> {
        let diagnosis = result.diagnosis.as_ref()?;
        let fault = diagnosis.fault.as_ref()?;
        let square = fault.square(diagnosis.problem.board().size());
        let notation = result.notation();
        if let Some(path) = fault.missed_tour() {
            let caption = "A tour that your program missed. It never tried the marked square.";
            return Some(Self { path, mark: square.map_or(Mark::Nothing, Mark::Square), caption, notation });
        }
        let caption = "Your program's path, as far as its first illegal move.";
        let mark = square.map_or(Mark::Nothing, Mark::Refused);
        Some(Self { path: result.traced_path.as_ref()?, mark, caption, notation })
    }

    fn of_answer(result: &'a CaseResult) -> Option<Self> {
        let judgement = result.judgement.as_ref()?;
        let marked = |square: Option<Square>, mark: fn(Square) -> Mark| square.map_or(Mark::Nothing, mark);
        let (mark, caption) = match judgement.verdict {
            Verdict::Illegal => {
                let square = judgement.flaw.as_ref().and_then(Flaw::square);
                (marked(square, Mark::Refused), "Your answer, as far as its first illegal move.")
            }
            Verdict::Unfinished => (Mark::Unvisited, "Your answer, with the squares that it leaves out."),
            Verdict::Missed => (Mark::Nothing, "A tour that your program missed."),
            _ => (marked(judgement.wrong_square, Mark::Square), "Your answer."),
        };
        Some(Self { path: judgement.path.as_ref()?, mark, caption, notation: judgement.notation })
    }

    /// As SVG. A board too large to make out has no picture.
    fn draw(&self, name: &str, case: &Case, watch: &mut dyn Watch) -> Result<String, Stopped> {
        let board = self.path.board();
        if !board.size().is_small() {
            return Ok(String::new());
        }
        let trail = Trail::of(self.path, watch)?;
        let mut scene = Scene::new(board, Some(&trail));
        scene.notation = self.notation;
        if board == case.problem().board() {
            scene.end = case.problem().end();
        }
        match self.mark {
            Mark::Refused(to) if board.size().contains(to) => {
                scene.change = Some(Change::Refused { to });
                scene.emphasis = Emphasis::Square(to);
            }
            Mark::Square(square) => scene.emphasis = Emphasis::Square(square),
            Mark::Unvisited => scene.emphasis = Emphasis::Unvisited,
            Mark::Refused(_) | Mark::Nothing => {}
        }
        let description = format!("{name}: {}", self.caption);
        let page = Page { description, boards: vec![(String::new(), scene)], ..Page::default() };
        let size = page.size(PICTURE_PIXELS);
        let svg = page.draw(size, false).svg;
        Ok(format!("<figure>\n{svg}<figcaption>{}</figcaption>\n</figure>\n", self.caption))
    }
}
