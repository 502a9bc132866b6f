//! Closed tours, ends, holes, and the strategies that build or repair.

use egui::{Key, Modifiers};
use knights_tour::{Document, Square};

use crate::user::User;

#[test]
fn a_tour_can_be_closed_or_given_an_end() {
    let mut user = User::new();
    user.full_speed()
        .click("Warnsdorff")
        .click("Closed")
        .click("a8")
        .wait_for("is not where the tour must finish");
    assert!(user.click("Euler's repair").wait_for("Found").sees("A closed tour"));
    let path = user
        .click("Auto")
        .click("Any tour")
        .click_to("choose the end")
        .click("d4")
        .wait_for("Found")
        .path("8");
    assert_eq!((path[0], path[63]), (Square::new(0, 0), Square::new(4, 3)));
    assert!(user.click("Strategy").sees("Divide and conquer, unavailable: It takes no holes"));
    user.press(Key::Escape);
    assert!(user.click("e4").wait_for("Impossible").sees("must start on one colour and end on the other"));
}

#[test]
fn holes_are_painted_undone_and_cleared() {
    let mut user = User::new();
    assert!(user.click_to("make holes").drag("b4", "g4").sees("board with 6 holes"));
    assert!(user.click("a1").sees("board with 7 holes") && user.click("c4").sees("board with 6 holes"));
    user.click("Undo").click("Undo");
    assert!(user.sees("board with 6 holes") && user.sees("c4, a hole"));
    assert!(!user.press_with(Modifiers::COMMAND, Key::Z).sees("a hole"), "one drag is one undo");
    assert!(user.press_with(Modifiers::COMMAND, Key::Y).sees("board with 6 holes"));
    assert_eq!(
        user.click_to("choose the start").click("a8").press(Key::End).wait_for("Found").path("8").len(),
        58
    );
    assert!(!user.click("Clear").click("Discard").sees("a hole"));
}

#[test]
fn a_painted_board_is_saved_without_a_path_and_guarded_until_then() {
    let mut user = User::new();
    user.click_to("make holes")
        .click("d5")
        .press_with(Modifiers::COMMAND, Key::Q)
        .wait_for("Save your work first?")
        .click("Cancel");
    assert!(user.resize("5").click("Discard").press_with(Modifiers::COMMAND, Key::Z).sees("d5, a hole"));
    user.save_as("board.ron");
    assert!(Document::open(user.file("board.ron")).unwrap().tour.board().holes().eq([Square::new(3, 3)]));
    assert!(!user.press_with(Modifiers::COMMAND, Key::Q).sees("Save your work first?"));
}

#[test]
fn a_shape_can_be_toured() {
    let mut user = User::new();
    user.choose("Shape", "Cross").press(Key::O).settle();
    // The shape has a closed tour, so each of its squares starts one.
    assert_eq!(user.text().matches(", can start a tour").count(), 64);
    assert_eq!(user.click("e5").press(Key::End).settle().path("10").len(), 64);
}

#[test]
fn the_squares_that_can_start_a_tour_are_marked() {
    let mut user = User::new();
    user.resize("5").press(Key::O).settle();
    assert_eq!(user.text().matches(", can start a tour").count(), 13);
    assert!(user.sees("c3, can start a tour") && user.sees("b3, starts no tour"));
    assert!(!user.click("Closed").settle().sees(", can start a tour"));

    // Every tour of 5×5 has an end in a corner, so one that ends in the centre starts in a corner.
    user.click("Any tour").click_to("choose the end").click("c3").settle();
    assert_eq!(user.text().matches(", can start a tour").count(), 4);
    let says = |square: &str, what: &str| {
        user.text().lines().any(|line| line.starts_with(&format!("{square},")) && line.ends_with(what))
    };
    assert!(says("a1", "can start a tour") && says("b2", "starts no tour"));
}

#[test]
fn tiles_appear_and_are_joined_before_the_knight_sets_out() {
    let mut user = User::new();
    user.resize("16").click("Divide and conquer").click("a1");
    for stage in ["1 of 4 tiles toured", "4 of 4 tiles toured", "2 of 4 tiles joined", "4 of 4 tiles joined"]
    {
        assert!(user.wait_for(stage).path("16").is_empty());
    }
    assert_eq!(user.press(Key::End).wait_for("Found").path("16").len(), 256);
}

#[test]
fn a_huge_board_is_solved_zoomed_saved_and_opened() {
    let mut user = User::new();
    user.resize("2001").press(Key::Enter).press(Key::End).wait_for("4,004,001 of 4,004,001 squares");
    for _ in 0..9 {
        user.press(Key::Plus);
    }
    assert!(user.sees("a2001, number 1\n"));
    user.save_as("huge.ron").resize("8").open("huge.ron").wait_for("An open tour of the 2001×2001 board");
}
