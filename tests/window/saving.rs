//! Saving in mid-search, and work that waits its turn.

use egui::{Key, Modifiers};
use knights_tour::{Document, Square};

use crate::user::User;

fn saved_path(user: &User, name: &str) -> Vec<Square> {
    Document::open(user.file(name)).unwrap().tour.squares().collect()
}

fn save(user: &mut User) -> &mut User {
    user.press_with(Modifiers::COMMAND, Key::S)
}

/// Backtracking from d5 does not end in any test's lifetime.
fn held_up_save(name: &str) -> User {
    let mut user = User::new();
    user.press(Key::P).click("Backtracking").click("d5").settle().enter("Step number", "20").settle();
    save(&mut user).name_file(name).wait_for(&format!("Waiting for the search to end, to save {name}"));
    user
}

#[test]
fn saving_during_a_search_writes_the_finished_tour() {
    for strategy in ["Backtracking", "Warnsdorff", "Divide and conquer", "Auto"] {
        let mut user = User::new();
        user.press(Key::P).click(strategy).click("a8").press(Key::Period);
        save(&mut user).type_path("early.ron");
        assert!(user.path("8").len() < 3 && user.title.starts_with("early.ron"), "{strategy}");
        let tour = user.press(Key::End).wait_for("Found").path("8");
        assert_eq!(saved_path(&user, "early.ron"), tour, "{strategy}");
        assert!(user.title.starts_with("early.ron"));
    }
}

#[test]
fn a_save_that_has_to_wait_offers_the_path_so_far() {
    let mut user = held_up_save("part.ron");
    assert!(!user.file("part.ron").exists());
    user.click("Save the path so far").settle();
    assert_eq!(saved_path(&user, "part.ron"), user.path("8"));
    assert_eq!(user.path("8").len(), 20);
    assert!(user.press(Key::Escape).frames(2).title.starts_with("part.ron"), "it was stopped there");
    assert!(user.press(Key::Comma).settle().title.starts_with("*part.ron"));
}

#[test]
fn a_fragment_never_replaces_a_finished_tour_unasked() {
    let mut user = User::new();
    user.press(Key::P).click("Backtracking").click("a8").settle();
    save(&mut user).type_path("whole.ron").press(Key::Period).click("Stop");
    assert!(user.title.starts_with("*whole.ron"));
    save(&mut user).type_path("whole.ron").click("Cancel");
    assert_eq!(saved_path(&user, "whole.ron").len(), 64);
}

#[test]
fn quitting_asks_once_the_finished_tour_differs_from_its_file() {
    let mut user = User::new();
    user.press(Key::P).click("Warnsdorff").click("a8").settle().press(Key::Period).click("Stop");
    save(&mut user).type_path("part.ron").press(Key::Space).press(Key::End).wait_for("Found");
    assert_eq!(saved_path(&user, "part.ron").len(), 2);
    user.press_with(Modifiers::COMMAND, Key::Q).click("Save").wait_until("the end", |user| user.has_quit);
    assert_eq!(saved_path(&user, "part.ron").len(), 64);
}

#[test]
fn a_search_with_no_tour_saves_its_start_and_says_so() {
    let mut user = User::new();
    save(user.resize("5").click("b5").settle()).type_path("none.ron");
    assert!(user.sees("with only the board and the start. No tour starts on b5"));
    assert_eq!(saved_path(&user, "none.ron"), [Square::new(0, 1)]);
}

#[test]
fn queued_work_is_shown_and_all_done_before_quitting() {
    let mut user = held_up_save("first.ron");
    user.press_with(Modifiers::COMMAND, Key::Num2).click("a1").click("b3");
    save(&mut user).name_file("game.ron");
    user.press_with(Modifiers::COMMAND, Key::E).click("Export…").name_file("slide.png");
    user.press_with(Modifiers::COMMAND, Key::Q).wait_for("Next: save game.ron, export slide.png and quit.");
    assert!(!user.has_quit);

    user.click("Save the path so far").wait_until("the end", |user| user.has_quit);
    assert_eq!(saved_path(&user, "first.ron").len(), 20);
    assert_eq!(saved_path(&user, "game.ron").len(), 2);
    assert!(user.file("slide.png").exists());
}

#[test]
fn a_failure_in_the_queue_calls_quitting_off_and_stays_in_view() {
    let mut user = held_up_save("first.ron");
    user.press_with(Modifiers::COMMAND, Key::Num2).click("a1").click("b3");
    save(&mut user).name_file("nowhere/game.ron");
    user.press_with(Modifiers::COMMAND, Key::E).click("Export…").name_file("slide.png");
    user.press_with(Modifiers::COMMAND, Key::Q).click("Save the path so far").settle();
    assert!(user.sees("Cannot save game.ron") && user.sees("Exported slide.png") && !user.has_quit);
}

#[test]
fn a_game_is_unsaved_exactly_while_it_differs_from_its_file() {
    let mut user = User::new();
    save(user.click("Play").click("a1").click("b3")).type_path("game.ron");
    let undo = |user: &mut User| user.press_with(Modifiers::COMMAND, Key::Z).frames(1).title.clone();
    for change in ["c5", "Closed"] {
        assert!(user.click(change).title.starts_with("*game.ron"), "{change}");
        assert!(undo(&mut user).starts_with("game.ron"), "{change}");
    }
    assert!(undo(&mut user).starts_with("*game.ron"));
}
