//! Posters, worksheets and slides in the Export box, and titles that run from the right.

use std::fs;

use egui::accesskit::Role;
use egui::{Event, Key};
use egui_kittest::kittest::Queryable;

use crate::exporting::{open_box, write};
use crate::pdf::pages;
use crate::user::User;

const PDF: &str = "PDF for printing";

fn type_title(user: &mut User, title: &str) {
    user.harness.get_by_role_and_label(Role::TextInput, "Title").focus();
    for letter in title.chars() {
        user.frames(2).harness.event(Event::Text(letter.to_string()));
    }
    user.frames(2);
}

#[test]
fn a_poster_gets_its_look_colours_and_title_in_the_box() {
    let mut user = User::new();
    user.resize("5").click("a5").press(Key::End).wait_for("Found");
    open_box(&mut user).click("Poster").click("Filled regions").wait_for("Preview: Only a closed tour");
    user.click("The line alone").choose("Poster colours", "Midnight");
    type_title(&mut user, "Our <tour>");
    let svg = String::from_utf8(write(&mut user, "SVG picture", "poster.svg")).unwrap();
    assert!(svg.contains(">Our &lt;tour&gt;</text>") && svg.contains(r##"fill="#101b33""##));
    assert_eq!(svg.matches("<text").count(), 2, "it has no numbers");

    // The title is the tour's own, and the board still has its numbers.
    user.save_as("tour.ron").assert_numbers_are_painted();
    assert!(fs::read_to_string(user.file("tour.ron")).unwrap().contains("Our <tour>"));
}

#[test]
fn a_worksheet_is_made_for_the_board_in_view() {
    let mut user = User::new();
    open_box(user.resize("5")).click("Worksheet").click("Letter").click("Medium").click("Other puzzles");
    let sheet = pages(&write(&mut user, PDF, "sheet.pdf"));
    assert_eq!((sheet.len(), sheet[0].size), (2, (612.0, 792.0)));
    assert!(
        sheet[0].words().contains("6. Medium puzzle, seed 11\n") && !sheet[0].words().contains("answers")
    );
    assert_eq!(sheet[1].words().matches("\n25\n").count(), 6);

    open_box(user.resize("4")).click("Worksheet").wait_for("Preview: No puzzle can be made").click("Cancel");
    assert!(!open_box(user.resize("12")).sees("Worksheet"));
    assert!(!open_box(user.click("Cancel").resize("5").click("Count").settle()).sees("Worksheet"));
}

#[test]
fn a_worksheet_begins_with_the_puzzle_in_view() {
    let mut user = User::new();
    user.click("Play").resize("5").click("Puzzle").settle().enter("Puzzle seed", "7").settle();
    open_box(&mut user).click("Worksheet").choose("Number of puzzles", "2 puzzles");
    let sheet = pages(&write(&mut user, PDF, "sheet.pdf"));
    let words = sheet[0].words();
    assert!(words.contains("1. Easy puzzle, seed 7\n") && words.contains("2. Easy puzzle, seed 8\n"));
    assert_eq!(sheet[1].words().matches("\n25\n").count(), 2);
}

#[test]
fn a_slide_has_the_pseudocode_and_the_stack_that_the_window_shows() {
    let mut user = crate::exporting::at_a_dead_end();
    let squeezed = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
    let in_window = user.text();
    let lit: Vec<String> =
        in_window.lines().filter_map(|line| line.strip_prefix("Now: ")).map(squeezed).collect();
    assert!(lit.len() >= 2, "a line of code, and the top of the stack");

    let plain = squeezed(&pages(&write(open_box(&mut user), PDF, "plain.pdf"))[0].words());
    open_box(&mut user).click("Include the pseudocode and stack");
    let slide = squeezed(&pages(&write(&mut user, PDF, "slide.pdf"))[0].words());
    for line in lit {
        assert!(slide.contains(&line) && !plain.contains(&line), "{line} in {slide}");
    }
}

/// A real window finds one among the system's fonts by itself.
#[cfg(target_os = "linux")]
fn add_hebrew_font(user: &User) {
    use egui::epaint::text::{FontInsert, FontPriority, InsertFontFamily};

    let mut fonts = resvg::usvg::fontdb::Database::new();
    fonts.load_system_fonts();
    let face =
        fonts.faces().find(|face| face.post_script_name == "DejaVuSans").expect("install fonts-dejavu-core");
    let bytes = fonts.with_face_data(face.id, |bytes, _| bytes.to_vec()).unwrap();
    let families = user.harness.ctx.fonts(|fonts| fonts.definitions().families.clone());
    let families =
        families.into_keys().map(|family| InsertFontFamily { family, priority: FontPriority::Lowest });
    user.harness.ctx.add_font(FontInsert::new(
        "Hebrew",
        egui::FontData::from_owned(bytes),
        families.collect(),
    ));
}

/// The letters of each text that has `words` in it, as they are painted from left to right.
#[cfg(target_os = "linux")]
fn painted_from_the_left(user: &User, words: &str) -> Vec<String> {
    let mut rows = Vec::new();
    for painted in &user.harness.output().shapes {
        let egui::Shape::Text(shape) = &painted.shape else { continue };
        if shape.galley.text().contains(words) {
            let row = &shape.galley.rows[0];
            let mut glyphs = row.glyphs.clone();
            glyphs.retain(|glyph| !glyph.uv_rect.is_nothing());
            let left = |first_vertex: u32| row.visuals.mesh.vertices[first_vertex as usize].pos.x;
            glyphs.sort_by(|one, other| left(one.first_vertex).total_cmp(&left(other.first_vertex)));
            rows.push(String::from_iter(glyphs.iter().map(|glyph| glyph.chr)));
        }
    }
    rows
}

#[test]
#[cfg(target_os = "linux")]
fn words_that_run_from_the_right_are_painted_in_reading_order() {
    const TITLE: &str = "אב (גד) Tour 12 הו";
    let mut user = User::new();
    add_hebrew_font(&user);
    type_title(user.press(Key::F2).frames(2), TITLE);
    let rows = painted_from_the_left(&user, TITLE);
    let expected = String::from_iter(['ו', 'ה', 'T', 'o', 'u', 'r', '1', '2', '(', 'ד', 'ג', ')', 'ב', 'א']);
    assert!(!rows.is_empty() && rows.iter().all(|row| *row == expected), "{rows:?}");
}

#[test]
#[cfg(target_os = "linux")]
fn a_title_that_runs_from_the_right_leaves_the_facts_beside_it_in_order() {
    let mut user = User::new();
    add_hebrew_font(&user);
    user.drop_file("tour.txt", "1 4 7 10\n12 9 2 5\n3 6 11 8\n");
    type_title(user.press(Key::F2).frames(2), "אב");
    user.click("Done").press(Key::End).settle();
    let rows = painted_from_the_left(&user, "12 of 12 squares");
    let expected = format!("Opened{}·12of12squares", String::from_iter(['ב', 'א']));
    assert!(rows.iter().any(|row| row.starts_with(&expected)), "{rows:?}");
}
