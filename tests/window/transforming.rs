//! Turn, Mirror, Reverse and Start Here.

use egui::{Key, Modifiers};
use knights_tour::{Document, Square};

use crate::user::User;

fn images(path: &[Square], image: impl Fn(u16, u16) -> (u16, u16)) -> Vec<Square> {
    let places = path.iter().map(|square| image(square.row(), square.col()));
    places.map(|(row, col)| Square::new(row, col)).collect()
}

#[test]
fn a_tour_is_changed_in_mid_run_saved_and_undone() {
    let mut user = User::new();
    let first = user.resize("5x6").click("Closed").click("a5").press(Key::End).settle().path("5x6");
    let turned = user.press(Key::Home).choose("Edit", "Turn Clockwise").wait_for("Turned").path("6x5");
    assert_eq!(turned, images(&first, |row, col| (col, 4 - row)));
    let mirrored = user.press_with(Modifiers::SHIFT, Key::M).wait_for("Mirrored").path("6x5");
    assert_eq!(mirrored, images(&first, |row, col| (col, row)));
    let reversed = user.choose("Edit", "Reverse").wait_for("Reversed").path("6x5");
    assert!(reversed.iter().eq(mirrored.iter().rev()));

    assert!(!user.press_with(Modifiers::SHIFT, Key::S).press(Key::Escape).sees("should start"));
    let restarted = user.choose("Edit", "Start Here…").click("c3").wait_for("New start").path("6x5");
    let place = reversed.iter().position(|&square| square == Square::new(3, 2)).unwrap();
    assert_eq!(restarted, [&reversed[place..], &reversed[..place]].concat());

    user.save_as("changed.ron");
    assert!(Document::open(user.file("changed.ron")).unwrap().tour.squares().eq(restarted));
    for _ in 0..4 {
        user.press_with(Modifiers::COMMAND, Key::Z);
    }
    assert_eq!(user.press(Key::End).settle().path("5x6"), first);
}

#[test]
fn an_opened_tour_keeps_its_title_and_its_file_is_left_alone() {
    let mut user = User::new();
    let mut document = Document::from_bytes(b"1 4 7 10\n12 9 2 5\n3 6 11 8").unwrap();
    document.title = "The smallest".to_owned();
    document.save(user.file("small.ron")).unwrap();
    user.open("small.ron").press_with(Modifiers::SHIFT, Key::S).wait_for("this one is open");

    user.press_with(Modifiers::SHIFT, Key::V).wait_for("Reversed");
    user.press_with(Modifiers::COMMAND, Key::S).type_path("reversed.ron");
    let saved = Document::open(user.file("reversed.ron")).unwrap();
    assert_eq!((saved.title.as_str(), saved.tour.start()), ("The smallest", document.tour.end()));
    assert_eq!(Document::open(user.file("small.ron")).unwrap(), document);
}

#[test]
fn a_finished_game_is_turned_with_its_holes() {
    let mut user = User::new();
    user.full_speed()
        .click("Play")
        .resize("3x4")
        .click_to("make holes")
        .click("d1")
        .click_to("move the knight");
    let played = user.click("a3").settle().press(Key::End).wait_for("Complete").path("3x4");
    let turned = user.press_with(Modifiers::SHIFT, Key::R).settle().path("4x3");
    assert_eq!(turned, images(&played, |row, col| (col, 2 - row)));
    assert!(user.sees("a1, a hole") && user.sees("Complete"));
    assert_eq!(user.click("Undo").settle().path("3x4"), played);
}
