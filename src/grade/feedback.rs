//! A page for each student, with a picture of the first fault.

use std::collections::HashSet;
use std::path::Path;
use std::{fs, io};

use super::gradebook::earned;
use super::report::{escaped, given, score_in_words};
use super::{Case, Gradebook, Halt, Marks, Picture};
use crate::check::Verdict;
use crate::file::{cause, write_atomically};
use crate::picture::{Medium, Page};
use crate::stop::{Stopped, Watch};
use crate::tour::Trail;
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
            html += &figure(&picture, name, case, watch)?;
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

/// A picture as SVG, with its caption. A board too large to make out has none.
fn figure(picture: &Picture, name: &str, case: &Case, watch: &mut dyn Watch) -> Result<String, Stopped> {
    if !picture.path.board().size().is_small() {
        return Ok(String::new());
    }
    let trail = Trail::of(picture.path, watch)?;
    let description = format!("{name}: {}", picture.caption);
    let page =
        Page { description, boards: vec![(String::new(), picture.scene(&trail, case))], ..Page::default() };
    let size = page.size(Medium::Pixels(PICTURE_PIXELS));
    let svg = page.draw(size, false).svg;
    Ok(format!("<figure>\n{svg}<figcaption>{}</figcaption>\n</figure>\n", picture.caption))
}
