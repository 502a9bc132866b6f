//! Saving and opening.

use std::fs;

use egui::{Key, Modifiers};
use knights_tour::Document;

use crate::user::User;

const SAVED: &str = include_str!("../data/version-1-squares.ron");

#[test]
fn a_saved_tour_opens_again() {
    let mut user = User::new();
    let path = user.resize("6").click("c3").press(Key::End).wait_for("Found").path("6");
    user.press(Key::F2).enter("Title", "Mine").press_with(Modifiers::COMMAND, Key::S).type_path("mine");
    assert!(user.sees("Saved mine.ron"));
    let document = Document::open(user.file("mine.ron")).unwrap();
    assert_eq!((document.tour.squares().collect(), document.title.as_str()), (path.clone(), "Mine"));

    assert!(!user.resize("9").sees("Mine"));
    assert!(user.open("mine.ron").sees("Opened  Mine"));
    assert_eq!(user.path("6"), path);
}

#[test]
fn an_opened_file_is_saved_with_nothing_lost() {
    let mut user = User::new();
    assert!(user.drop_file("well.ron", SAVED).sees("b2, a hole"));
    user.save_as("copy.ron");
    assert_eq!(fs::read_to_string(user.file("copy.ron")).unwrap(), SAVED);
}

#[test]
fn a_stopped_search_saves_the_path_on_the_board() {
    let mut user = User::new();
    let path = user
        .click("Backtracking")
        .click("e5")
        .wait_for("12 of 64")
        .press(Key::Escape)
        .save_as("part.ron")
        .path("8");
    assert!(Document::open(user.file("part.ron")).unwrap().tour.squares().eq(path));
    assert!(user.open("part.ron").sees("Unfinished"));
}

#[test]
fn replacing_a_file_is_asked_about_and_a_new_search_forgets_the_old_file() {
    let mut user = User::new();
    user.drop_file("old.ron", SAVED).resize("8").click("a1").press(Key::End).settle();
    user.press_with(Modifiers::COMMAND, Key::S).type_path("old").click("Cancel");
    assert_eq!(fs::read_to_string(user.file("old.ron")).unwrap(), SAVED);
    user.save_as("old").click("Replace").settle();
    assert_eq!(Document::open(user.file("old.ron")).unwrap().tour.len(), 64);
}

#[test]
fn a_bad_file_or_a_failed_save_says_why_and_leaves_the_board() {
    let mut user = User::new();
    let path = user.click("e4").press(Key::End).wait_for("Found").path("8");
    assert!(
        user.drop_file("cut.ron", &SAVED[..200]).sees("Cannot open cut.ron: line 12: the file ends too soon")
    );
    assert!(user.drop_file("bad.ron", SAVED.replace("b1 c3", "b1 b3")).sees("2 to 3 is not a knight's move"));
    assert!(user.save_as("nowhere/tour.ron").sees("Cannot save tour.ron: there is no folder"));
    assert_eq!(user.path("8"), path);
}

#[test]
fn a_damaged_file_is_shown_on_request_and_never_saved_over() {
    let (mut user, damaged) = (User::new(), SAVED.replace("b1 c3", "b1 b3"));
    assert!(
        user.drop_file("bad.ron", &damaged)
            .click("Show it")
            .settle()
            .sees("b3, the first fault, listed as 3")
    );
    user.press_with(Modifiers::COMMAND, Key::S).type_path("part.ron");
    assert_eq!(fs::read_to_string(user.file("bad.ron")).unwrap(), damaged);
}

#[test]
fn a_note_being_typed_survives_a_dropped_file() {
    let mut user = User::new();
    user.press(Key::F2).frames(2).harness.event(egui::Event::Text("Half a thou".to_owned()));
    assert!(user.frames(2).drop_file("well.ron", SAVED).click("Cancel").sees("Half a thou"));
}

#[test]
fn work_done_by_hand_is_not_lost_by_opening() {
    let mut user = User::new();
    user.click("a1").press(Key::F2).enter("Title", "Precious").drop_file("well.ron", SAVED);
    assert!(user.sees("Save your work first?") && user.click("Cancel").sees("Precious"));
    user.drop_file("well.ron", SAVED).click("Save").type_path("kept.ron").wait_for("Opened");
    assert_eq!(Document::open(user.file("kept.ron")).unwrap().title, "Precious");
}

#[test]
fn a_large_damaged_file_is_shown_on_request_too() {
    let (mut user, damaged) =
        (User::new(), r#"(version: 1, rows: 5, cols: 5, path: Moves(start: "a5", digits: ["0040"]))"#);
    user.drop_file("bad.ron", damaged).click("Show it").settle();
    assert!(user.sees("b3 is visited twice") && user.path("5").len() == 3);
}

#[test]
fn a_full_path_can_be_typed_after_the_folder_that_is_offered() {
    let mut user = User::new();
    let path = user.file("well.ron");
    fs::write(&path, SAVED).unwrap();
    user.press_with(Modifiers::COMMAND, Key::O).enter("File path", &format!("/offered/{}", path.display()));
    assert!(user.settle().sees("b2, a hole"));
}

#[test]
fn the_tour_is_what_is_saved_from_the_other_modes() {
    for mode in ["Count", "Compare"] {
        let mut user = User::new();
        user.drop_file("well.ron", SAVED).click(mode).save_as("copy");
        assert_eq!(fs::read_to_string(user.file("copy.ron")).unwrap(), SAVED, "{mode}");
    }
}

#[test]
fn undo_brings_a_tour_back_under_its_latest_title() {
    let mut user = User::new();
    user.drop_file("well.ron", SAVED).press(Key::F2).enter("Title", "Newer");
    user.press_with(Modifiers::COMMAND, Key::S).settle().click("c1").press_with(Modifiers::COMMAND, Key::Z);
    assert!(user.settle().sees("Opened  Newer"));
}

#[test]
fn a_note_is_kept_however_its_box_is_closed_unless_it_is_discarded() {
    let mut user = User::new();
    user.press(Key::F2).frames(2).harness.event(egui::Event::Text("Kept".to_owned()));
    assert!(user.frames(2).press(Key::Escape).sees("Kept") && user.title.starts_with("*Untitled"));
    user.press(Key::F2).frames(2).harness.event(egui::Event::Text(" not".to_owned()));
    assert!(user.frames(2).click("Discard changes").sees("Kept") && !user.sees("Kept not"));
}
