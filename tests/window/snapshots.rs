//! What each mode draws, against pictures in `tests/snapshots` that have been looked at.
//!
//! After a change that is meant, `UPDATE_SNAPSHOTS=1 cargo test snapshots` rewrites them.

use std::fs;
use std::path::Path;

use egui::Key;

use crate::user::User;

#[track_caller]
fn assert_shows(user: &mut User, name: &str) {
    user.settle().frames(10).assert_numbers_are_painted();
    let pictures = user.harness.state().as_ref().unwrap().pictures();
    assert!(!pictures.is_empty());
    for (index, svg) in pictures.iter().enumerate() {
        let suffix = if pictures.len() > 1 { format!("-{}", index + 1) } else { String::new() };
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("tests/snapshots/{name}{suffix}.svg"));
        if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
            fs::write(&path, svg).unwrap();
        }
        let reviewed = fs::read_to_string(&path).unwrap_or_default().replace("\r\n", "\n");
        assert!(*svg == reviewed, "the picture is no longer {}", path.display());
    }
}

#[test]
fn solve_shows_starts_a_tour_and_its_sums() {
    let mut user = User::new();
    assert_shows(user.resize("5").press(Key::O), "solve-starts");
    user.press(Key::O).click("c3").press(Key::End).choose("View", "Row and column sums");
    assert_shows(&mut user, "solve-found");
    assert_shows(user.click("b3"), "solve-impossible");
    assert_shows(user.choose("View", "Row and column sums").resize("4").click("a4"), "solve-pieces");
}

#[test]
fn solve_shows_backtracking_at_work() {
    let mut user = User::new();
    user.resize("5").press(Key::P).click("Backtracking").click("a5");
    assert_shows(user.press(Key::D), "backtracking-dead-end");
    assert_shows(user.press(Key::Period).press(Key::Period), "backtracking-taken-back");
    assert_shows(user.press(Key::M).press(Key::End), "backtracking-heat");
}

#[test]
fn solve_shows_the_search_tree() {
    let mut user = User::new();
    user.resize("5").press(Key::P).click("Backtracking").press(Key::Y).press(Key::X).click("a5");
    assert_shows(user.press(Key::End).settle().enter("Step number", "14784"), "tree");
}

#[test]
fn solve_shows_the_heuristics_at_work() {
    let mut user = User::new();
    user.resize("6").press(Key::P).click("Warnsdorff").click("d3");
    assert_shows(&mut user, "warnsdorff-tie");
    assert_shows(user.press(Key::End), "warnsdorff-stuck");
    assert_shows(user.click("Euler's repair").press(Key::D).settle().press(Key::Period), "euler-flip");
}

#[test]
fn solve_shows_tiles_being_joined() {
    let mut user = User::new();
    user.resize("3x14").press(Key::P).click("Divide and conquer").click("a3");
    assert_shows(user.enter("Step number", "4"), "divide-join");
}

#[test]
fn solve_shows_a_symmetric_tour_growing_and_a_flip_of_annealing() {
    let mut user = User::new();
    user.resize("6").press(Key::P).click("Symmetric").click("Quarter turn").click("a6");
    assert_shows(user.enter("Step number", "5"), "symmetric-growing");
    assert_shows(user.click("Closed").click("Annealing").enter("Step number", "2"), "anneal-flip");
}

#[test]
fn solve_shows_the_fault_in_an_opened_tour() {
    let mut user = User::new();
    assert_shows(user.drop_file("wrong.txt", "0 3 6 9\n11 7 1 4\n2 5 10 8\n"), "opened-fault");
}

#[test]
fn play_shows_holes_the_end_and_a_hint() {
    let mut user = User::new();
    user.click("Play")
        .resize("5")
        .click_to("make holes")
        .click("a5")
        .click("b5")
        .click_to("choose the end")
        .click("e1");
    assert_shows(user.click_to("move the knight").click("c5").settle().click("Hint"), "play-hint");
}

#[test]
fn compare_shows_a_race_and_every_start() {
    let mut user = User::new();
    user.resize("5").press(Key::P).click("Backtracking").click("Compare").click("a5");
    assert_shows(user.settle().enter("Step number", "25"), "race");
    assert_shows(
        user.click("Every start").choose("Budget", "Give up after 10,000 placements"),
        "every-start",
    );
}

#[test]
fn count_shows_the_tours_from_each_square() {
    let mut user = User::new();
    assert_shows(user.resize("5").click("Count"), "count");
}
