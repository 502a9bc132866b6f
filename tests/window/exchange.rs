//! Pasting, copying, exporting and recent files.

use egui::{Event, Key, Modifiers};

use crate::user::User;

fn paste<'a>(user: &'a mut User, text: &str) -> &'a mut User {
    user.harness.event(Event::Paste(text.to_owned()));
    user.frames(1).settle()
}

#[test]
fn a_pasted_tour_is_checked_at_once() {
    let mut user = User::new();
    let nested = "[[0, 11, 2, 17, 20], [3, 16, 19, 12, 7], [10, 1, 6, 21, 18], [15, 4, 23, 8, 13], [24, 9, 14, 5, 22]]";
    assert!(paste(&mut user, nested).sees("An open tour of the 5×5 board"));
    assert!(
        paste(&mut user, "nothing of use").sees("Cannot read the pasted text") && user.sees("a1, number 24")
    );

    assert!(paste(&mut user, "1 4 7 10\n12 8 2 5\n3 6 11 9").sees("7 to 8 is not a knight's move"));
    assert!(user.sees("b2, the first fault, listed as 8") && user.path("3x4").len() == 7);
    assert!(user.click("Continue in Play").press(Key::End).wait_for("Complete").sees("12 of 12"));
}

#[test]
fn what_is_copied_pastes_as_the_same_tour() {
    let mut user = User::new();
    let path = user.choose("Shape", "Cross").click("e5").press(Key::End).settle().path("10");
    for kind in ["Copy as Grid", "Copy as Moves"] {
        let text = user.choose("Edit", kind).settle().copied.clone();
        assert_eq!(paste(user.resize("4"), &text).path("10"), path);
        assert!(user.sees("with 36 holes"));
    }
}

#[test]
fn a_picture_is_exported_and_an_imported_file_is_never_saved_over() {
    let mut user = User::new();
    user.drop_file("theirs.txt", "a3 c2 a1 b3 d2 b1 c3 d1 b2 d3 c1 a2");
    user.press_with(Modifiers::COMMAND, Key::E)
        .choose("Export format", "SVG picture")
        .click("Export…")
        .type_path("slide");
    assert!(std::fs::read_to_string(user.file("slide.svg")).unwrap().contains(">11</text>"));

    user.press_with(Modifiers::COMMAND, Key::S).type_path("mine");
    assert!(std::fs::read_to_string(user.file("theirs.txt")).unwrap().starts_with("a3 c2"));
    assert!(user.resize("8").click("File").sees("Recent files\nmine.ron") && user.sees("\ntheirs.txt"));
    assert!(!user.press(Key::Escape).sees("Recent files"), "Esc closes a menu");
    assert!(user.choose("Help", "About").sees(env!("CARGO_PKG_VERSION")));
}

#[test]
fn a_wrong_tour_from_0_keeps_its_own_numbers_on_the_board() {
    let mut user = User::new();
    paste(&mut user, "0 3 6 9\n11 7 1 4\n2 5 10 8");
    assert!(user.sees("6 to 7 is not a knight's move (c3 to b2)"));
    assert!(
        user.sees("a3, number 0")
            && user.sees("c3, number 6")
            && user.sees("b2, the first fault, listed as 7")
    );
}

#[test]
fn undo_brings_back_a_tour_that_a_stray_click_replaced() {
    let mut user = User::new();
    let path = user.choose("Learn", "Beverley, 1848").settle().path("8");
    for stray in ["a8", "d5", "Warnsdorff"] {
        assert!(!user.click(stray).sees("Beverley"));
        user.press_with(Modifiers::COMMAND, Key::Z).settle();
        assert!(user.sees("Opened  Beverley") && user.path("8") == path, "{stray}");
    }
    paste(&mut user, "1 4 7 10\n12 8 2 5\n3 6 11 9").press_with(Modifiers::COMMAND, Key::Z).settle();
    assert_eq!(user.path("8"), path);
    assert!(user.press_with(Modifiers::COMMAND, Key::Y).settle().sees("7 to 8 is not a knight's move"));
}
