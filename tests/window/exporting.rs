//! Export writes what is on the screen.

use std::fs;

use egui::{Key, Modifiers};
use knights_tour::Document;

use crate::user::User;

pub fn open_box(user: &mut User) -> &mut User {
    user.press_with(Modifiers::COMMAND, Key::E).frames(2)
}

/// Writes what the open box shows, in a format, and gives the file's contents.
pub fn write(user: &mut User, format: &str, name: &str) -> Vec<u8> {
    user.choose("Export format", format)
        .click("Export…")
        .name_file(name)
        .wait_for(&format!("Exported {name}"));
    fs::read(user.file(name)).unwrap()
}

fn text(user: &mut User, format: &str, name: &str) -> String {
    String::from_utf8(write(open_box(user), format, name)).unwrap()
}

/// The words and numbers in an SVG, in the order in which they are drawn.
fn words(svg: &str) -> Vec<&str> {
    svg.lines().filter_map(|line| line.strip_suffix("</text>")?.rsplit('>').next()).collect()
}

/// Checks that the exported picture has all the words of each board on screen, in their order.
#[track_caller]
fn exported_boards(user: &mut User, name: &str) -> String {
    let boards = user.settle().harness.state().as_ref().unwrap().pictures();
    let svg = text(user, "SVG picture", name);
    let mut exported = words(&svg).into_iter();
    for word in boards.iter().flat_map(|board| words(board)) {
        assert!(exported.any(|other| other == word), "{name} lacks {word}");
    }
    svg
}

pub fn at_a_dead_end() -> User {
    let mut user = User::new();
    user.resize("5").press(Key::P).click("Backtracking").click("a5").press(Key::D).settle();
    user
}

#[test]
fn a_paused_search_is_exported_at_its_step_and_the_finished_tour_is_one_choice_away() {
    let mut user = at_a_dead_end();
    let svg = exported_boards(&mut user, "step.svg");
    assert!(words(&svg).contains(&"dead end") && !words(&svg).contains(&"25"));
    let grid = text(&mut user, "Numbered grid", "step.txt");
    assert!(Document::from_bytes(grid.as_bytes()).unwrap().tour.squares().eq(user.path("5")));

    open_box(&mut user).wait_for(&format!("Preview: {}", grid.trim_end())).click("The finished tour");
    let finished = write(&mut user, "Numbered grid", "whole.txt");
    let tour = user.press(Key::End).wait_for("Found").path("5");
    assert!(Document::from_bytes(&finished).unwrap().tour.squares().eq(tour));
}

#[test]
fn a_zoomed_board_is_exported_as_far_as_it_is_in_view() {
    let mut user = User::new();
    user.resize("20").click("a20").press(Key::End).wait_for("Found");
    let numbers = |svg: &str| words(svg).iter().filter(|word| word.parse::<u32>().is_ok()).count();
    assert!(numbers(&text(&mut user, "SVG picture", "whole.svg")) >= 400);

    user.press(Key::Plus).press(Key::Plus).wait_for("Whole board");
    let part = text(&mut user, "SVG picture", "part.svg");
    assert!((25..100).contains(&numbers(&part)), "{part}");
    assert!(part.contains("clip-path"));
}

#[test]
fn overlays_and_their_legends_are_exported() {
    let mut user = at_a_dead_end();
    let heat = exported_boards(user.press(Key::End).press(Key::M), "heat.svg");
    assert!(heat.contains("placements on a square"));
    let starts = exported_boards(
        user.click("Compare").click("Every start").choose("Budget", "Give up after 10,000 placements"),
        "starts.svg",
    );
    assert!(starts.contains(">8,840<") && starts.contains("over budget"));
    let counts = exported_boards(user.click("Count"), "counts.svg");
    assert!(counts.contains(">304<") && counts.contains("1,728") && counts.contains("tours from a square"));
}

#[test]
fn a_race_is_exported_with_every_lane_and_its_table() {
    let mut user = User::new();
    user.resize("5").click("Compare").click("a5").press(Key::End).wait_for("Race over");
    let svg = exported_boards(&mut user, "race.svg");
    assert_eq!(words(&svg).iter().filter(|&&word| word == "24").count(), 2);
    assert!(svg.contains(">8,815<"));
    let csv = text(&mut user, "Table as CSV", "race.csv");
    assert!(
        csv.starts_with(
            "\u{feff}method,outcome,placements,backtracks,seconds\nBacktracking,found,8840,8815,0."
        ),
        "{csv}"
    );
}

#[test]
fn maps_are_exported_as_tables() {
    let mut user = User::new();
    user.click("Warnsdorff").click("Compare").click("Every start").settle();
    let starts = text(&mut user, "Table as CSV", "starts.csv");
    assert_eq!(starts.matches(",found,64\n").count(), 63);
    assert!(starts.contains("\ne6,2,4,stuck,60\n"));

    let counts = text(user.resize("5").click("Count").settle(), "Table as CSV", "counts.csv");
    let tours = |line: &str| line.split(',').nth(3).unwrap().parse::<u32>().unwrap();
    assert!(counts.starts_with(
        "\u{feff}start,row,column,tours,kind,margin,source\nall,,,1728,exact,,\na5,0,0,304,exact,,\n"
    ));
    assert_eq!(counts.lines().skip(2).map(tours).sum::<u32>(), 1728);
}

#[test]
fn a_running_search_holds_still_while_its_export_is_chosen() {
    let mut user = User::new();
    open_box(user.click("Backtracking").click("d5").wait_for("5 of 64"));
    let path = user.frames(30).path("8");
    let moves = write(&mut user, "List of moves", "moves.txt");
    assert!(Document::from_bytes(&moves).unwrap().tour.squares().eq(path.iter().copied()));
    user.wait_until("more moves", |user| user.path("8").len() > path.len());
}

#[test]
fn a_tour_that_does_not_exist_is_not_exported() {
    let mut user = User::new();
    open_box(user.resize("5").click("b5").settle()).click("The finished tour");
    assert!(!user.wait_for("Preview: No tour starts on b5").press(Key::Enter).sees("File path"));
}

/// Each frame of a GIF as it is seen, on top of those before it.
fn frames(gif: &[u8]) -> Vec<Vec<u8>> {
    let mut decoder = gif::DecodeOptions::new().read_info(gif).unwrap();
    let mut frames: Vec<Vec<u8>> = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let mut seen = frames.last().cloned().unwrap_or(frame.buffer.to_vec());
        for (old, &new) in seen.iter_mut().zip(frame.buffer.iter()) {
            if Some(new) != frame.transparent {
                *old = new;
            }
        }
        frames.push(seen);
    }
    frames
}

#[test]
fn a_gif_shows_the_search_step_by_step_from_here() {
    let mut user = at_a_dead_end();
    open_box(&mut user).choose("Picture size", "480 pixels").choose("Export format", "Animated GIF");
    assert!(user.choose("Frames", "Up to 25 frames").sees("Steps 21 to 45, one to a frame"));
    let search = frames(&write(&mut user, "Animated GIF", "search.gif"));
    assert_eq!(search.len(), 25);
    assert!(search.windows(2).all(|pair| pair[0] != pair[1]), "take-backs are frames too");

    user.enter("Step number", "17,650").settle();
    assert!(open_box(&mut user).sees("Steps 17,650 to 17,655"));
    assert_eq!(frames(&write(&mut user, "Animated GIF", "end.gif")).len(), 6);
}

#[test]
fn the_picture_can_be_copied() {
    let mut user = at_a_dead_end();
    user.choose("Edit", "Copy Picture").wait_for("Copied the picture.");
    let picture = user.copied_picture.take().unwrap();
    assert_eq!(picture.resolution().into_iter().max(), Some(1024));
    let dead_end_red = egui::Color32::from_rgb(0xb3, 0x26, 0x1e);
    assert!(picture.pixels().contains(&dead_end_red));

    open_box(&mut user).click("The finished tour").click("Copy Picture").settle();
    assert!(!user.copied_picture.unwrap().pixels().contains(&dead_end_red));
}
