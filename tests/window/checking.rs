//! Marking a class in Check.

use std::fs;

use egui::{Key, Modifiers};
use knights_tour::{Size, Square};

use crate::user::User;

const RIGHT: &str = "1 4 7 10\n12 9 2 5\n3 6 11 8\n";
const MIRRORED: &str = "10 7 4 1\n5 2 9 12\n8 11 6 3\n";
const ILLEGAL: &str = "1 4 7 10\n12 8 2 5\n3 6 11 9\n";
const STUCK: &str = "1 4 7 -\n- - 2 5\n3 6 - 8\n";

/// The assignment is a tour of 3×4 from a3, and five students have handed in.
fn class() -> User {
    let mut user = User::new();
    let files: [(&str, &[u8]); 5] = [
        ("=1+1", RIGHT.as_bytes()),
        ("bea.txt", MIRRORED.as_bytes()),
        ("cy/out.txt", ILLEGAL.as_bytes()),
        ("dev.txt", STUCK.as_bytes()),
        ("eli.exe", &[0, 1, 2, 0, 0, 0, 255]),
    ];
    fs::create_dir_all(user.file("class/cy")).unwrap();
    for (name, contents) in files {
        fs::write(user.file("class").join(name), contents).unwrap();
    }
    let folder = user.file("class");
    user.click("Check").resize("3x4").click("a3").drop_paths([folder]);
    user
}

/// Each row's file and verdict, from the top.
fn table(user: &User) -> Vec<String> {
    let mut rows = Vec::new();
    for line in user.text().lines() {
        if let [file, answer, rest] = line.splitn(3, ", ").collect::<Vec<_>>()[..]
            && answer.contains(" of ")
            && let Some((verdict, _)) = rest.split_once(": ")
        {
            rows.push(format!("{file} {verdict}"));
        }
    }
    rows
}

fn paste<'a>(user: &'a mut User, text: &str) -> &'a mut User {
    user.harness.event(egui::Event::Paste(text.to_owned()));
    user.settle()
}

#[test]
fn a_folder_is_marked_and_marked_again_when_the_assignment_changes() {
    let mut user = class();
    let verdicts = [
        "=1+1 Tour",
        "bea.txt Not as asked",
        "cy/out.txt Illegal",
        "dev.txt Unfinished",
        "eli.exe Unreadable",
    ];
    assert_eq!(table(&user), verdicts);
    assert!(user.sees("Right: 1 of 5 answers") && user.sees("Illegal 1"));
    assert!(user.click("Start anywhere").settle().sees("Right: 2 of 5 answers"));
    assert!(user.click("Closed").settle().sees("Right: 0 of 5 answers"));
    assert!(user.press_with(Modifiers::COMMAND, Key::Z).settle().sees("Right: 2 of 5 answers"));
    assert!(user.resize("5").settle().sees("Right: 0 of 5 answers"));
    assert!(user.click("Any board").settle().sees("bea.txt, 1 of 1, Tour"));
}

#[test]
fn the_arrows_go_through_the_answers_and_each_shows_its_first_fault() {
    let mut user = class();
    assert!(user.sees("Tour  =1+1") && user.path("3x4").len() == 12);
    assert!(user.press(Key::ArrowDown).settle().sees("it starts on d3, not on a3"));
    assert!(user.press(Key::ArrowDown).settle().sees("b2, the first fault, listed as 8"));
    assert_eq!(user.path("3x4").len(), 7);
    assert!(user.press(Key::End).settle().sees("Unreadable  eli.exe") && user.path("3x4").is_empty());
    assert!(user.press(Key::ArrowUp).settle().sees("Unfinished  dev.txt"));
    assert!(user.click("bea.txt").settle().sees("Not as asked  bea.txt"));
    assert!(user.click("Assignment").settle().sees("a tour of the 3×4 board, from a3"));
}

#[test]
fn the_table_is_sorted_filtered_and_exported_as_it_is_shown() {
    let mut user = class();
    assert_eq!(
        table(user.click("Sort by verdict").click("Sort by verdict"))[..2],
        ["eli.exe Unreadable", "cy/out.txt Illegal"]
    );
    user.click("Export CSV…").click("Export…").type_path("marks.csv");
    let csv = fs::read_to_string(user.file("marks.csv")).unwrap();
    let lines: Vec<&str> = csv.lines().collect();
    assert_eq!(
        (lines.len(), lines[0]),
        (6, "\u{feff}file,answer,line,verdict,reason,remarks,crossings,turns,symmetry")
    );
    assert!(lines[5].starts_with("'=1+1,1,1,tour,"), "{csv}");

    assert_eq!(table(user.click("Illegal 1")), ["cy/out.txt Illegal"]);
    assert_eq!(table(user.click("Illegal 1").enter("Find a file", "BEA")), ["bea.txt Not as asked"]);
}

#[test]
fn answers_are_added_by_pasting_and_opening_and_kept_behind_other_modes() {
    let mut user = class();
    assert!(paste(&mut user, ILLEGAL).sees("Illegal  Pasted text 1"));
    fs::write(user.file("class/dev.txt"), RIGHT).unwrap();
    assert!(user.open("class/dev.txt").sees("Right: 2 of 6 answers"), "the same file is one row");
    assert!(user.click("Count").click("Check").settle().sees("Right: 2 of 6 answers"));
    assert!(table(user.click("Clear the table")).is_empty());
}

#[test]
fn a_long_table_follows_the_selection() {
    let mut user = User::new();
    let paths: Vec<_> = (0..300).map(|number| user.file(&format!("{number:03}.txt"))).collect();
    for path in &paths {
        fs::write(path, RIGHT).unwrap();
    }
    assert!(
        user.drop_paths(paths).resize("3x4").settle().sees("Right: 300 of 300 answers"),
        "several files go to Check"
    );
    assert!(table(&user).len() < 40);
    assert_eq!(table(user.press(Key::End).settle().frames(20)).last().unwrap(), "299.txt Tour");
}

#[test]
fn the_assignment_can_be_a_mask_either_way_round() {
    let mut user = User::new();
    fs::write(user.file("mask.txt"), "s##\n#.#\n###\n").unwrap();
    user.click("Check")
        .click("Board from a file…")
        .type_path("mask.txt")
        .choose("Shape", "Swap squares and holes");
    assert!(user.sees("a tour of the 3×3 board with 1 hole, from a3"));
    assert!(paste(&mut user, "1 6 3\n4 0 8\n7 2 5\n").sees("Right: 1 of 1 answer"));
}

#[test]
fn opening_a_file_with_several_answers_lets_one_choose() {
    let mut user = User::new();
    let both = format!("First try\n{ILLEGAL}\nSecond try\n{MIRRORED}");
    assert!(user.drop_file("two.txt", &both).sees("two.txt holds 2 answers"));
    user.click("Line 7: an open tour of the 3×4 board").settle();
    assert_eq!(user.path("3x4")[0], Square::new(0, 3));
    user.drop_file("two.txt", &both).click("Check them all").resize("3x4").settle();
    assert_eq!(table(&user), ["two.txt Illegal", "two.txt Tour"]);
}

#[test]
fn the_word_that_there_is_no_tour_is_marked_and_a_missed_tour_is_shown() {
    let mut user = User::new();
    user.click("Check").resize("4");
    assert!(paste(&mut user, "Size? No solution exists.").sees("No tour  Pasted text 1"));
    assert!(user.sees("Right: 1 of 1 answer") && user.path("4").is_empty());
    assert!(user.resize("5").settle().sees("Missed  Pasted text 1") && user.sees("Right: 0 of 1 answer"));
    let tour = user.path("5");
    let names: Vec<String> = tour.iter().map(|&square| Size::new(5, 5).unwrap().name(square)).collect();
    assert!(tour.len() == 25 && user.sees(&format!("but there is one: {}.", names.join(" "))));
    user.assert_no_text_is_cut_off();
}

#[test]
fn an_unreadable_answer_shows_its_text_in_place_of_the_board() {
    let mut user = class();
    paste(&mut user, "Traceback (most recent call last):\n\u{7}IndexError: list index out of range");
    assert!(
        user.sees("Unreadable  Pasted text 1") && user.sees("2  \\u{7}IndexError: list index out of range")
    );
    assert!(!user.click("bea.txt").settle().sees("IndexError") && user.path("3x4").len() == 12);
}

#[test]
fn a_reason_is_painted_whole_or_not_at_all() {
    let mut user = class();
    user.click("bea.txt").settle();
    let reasons: Vec<_> =
        user.painted_texts().into_iter().filter(|painted| painted.text.contains(", but ")).collect();
    let [reason] = &reasons[..] else { panic!("{reasons:?}") };
    assert!(reason.text.contains("it starts on d3, not on a3.") && reason.clip.contains_rect(reason.rect));
}
