//! Another tour, symmetric tours, annealing, and tours as drawings.

use egui::{Key, Modifiers};
use knights_tour::{Document, Square};

use crate::user::User;

fn saved_path(user: &mut User, name: &str) -> Vec<Square> {
    user.save_as(name);
    Document::open(user.file(name)).unwrap().tour.squares().collect()
}

#[test]
fn another_tour_differs_is_undone_and_repeats_by_its_seed() {
    let mut user = User::new();
    assert!(!user.sees("Another tour"));
    let first = user.click("Warnsdorff").click("e4").press(Key::End).wait_for("Found").path("8");
    let second = user.click("Another tour").settle().wait_for("seed 1").path("8");
    let third = user.press(Key::R).settle().wait_for("seed 2").path("8");
    assert!(first != second && second != third && third.len() == 64 && third[0] == first[0]);
    assert_eq!(saved_path(&mut user, "third.ron"), third);

    assert_eq!(user.press_with(Modifiers::COMMAND, Key::Z).settle().path("8"), second);
    assert_eq!(user.press_with(Modifiers::COMMAND, Key::Z).settle().path("8"), first);
    assert_eq!(user.press(Key::R).settle().enter("Seed", "2").settle().path("8"), third);
    assert_eq!(user.click("Warnsdorff").settle().path("8"), first);
}

#[test]
fn another_tour_skips_a_repeat_and_says_when_there_is_none() {
    let mut user = User::new();
    let mut shown = user.resize("3x4").click("a3").press(Key::End).settle().path("3x4");
    for _ in 0..6 {
        let next = user.press(Key::R).settle().path("3x4");
        assert!(next != shown && next.len() == 12);
        shown = next;
    }
    user.click_to("choose the end")
        .click("a2")
        .press(Key::End)
        .settle()
        .press(Key::R)
        .wait_for("No other tour");
}

#[test]
fn a_symmetric_tour_grows_in_parts_and_opens_as_it_was_saved() {
    let mut user = User::new();
    user.press(Key::P).click("Symmetric").click("Quarter turn").click("a8").wait_for("odd number of moves");
    user.resize("6").wait_for("4 parts, 1 square each").wait_for("of 10");
    assert!(user.click("Strategy").sees("Backtracking, unavailable") && !user.sees("Annealing, unavailable"));
    user.press(Key::Escape);
    let tour = user.press(Key::End).wait_for("quarter-turn symmetry").path("6");
    assert_eq!(saved_path(&mut user, "turned.ron"), tour);

    user.click("Any tour").wait_for("1 of 36 squares").open("turned.ron").wait_for("quarter-turn symmetry");
    assert!(user.sees("Quarter turn") && user.path("6") == tour);
}

#[test]
fn annealing_shows_single_flips_and_always_has_its_best_tour_to_save() {
    let mut user = User::new();
    user.resize("6")
        .press(Key::P)
        .click("Closed")
        .click("Annealing")
        .click("a6")
        .wait_for("Any tour will do");
    let first = user.path("6");
    user.press(Key::Period).wait_for("Link the end").wait_for("Score and temperature over time");
    assert_eq!(user.press(Key::Comma).settle().path("6"), first);
    let finished = saved_path(&mut user, "early.ron");

    user.enter("Step number", "20").settle().press(Key::Escape).wait_for("its best tour so far");
    let best_so_far = user.path("6");
    assert!(best_so_far.len() == 36 && best_so_far[0] == first[0]);
    assert_eq!(saved_path(&mut user, "stopped.ron"), best_so_far);

    user.press(Key::Space).press(Key::End).wait_for("It has 52 crossings");
    assert_eq!(user.path("6"), finished);
    user.press(Key::R).wait_for("seed 1").wait_for("Found").press_with(Modifiers::COMMAND, Key::Z).settle();
    assert_eq!(user.path("6"), finished);
    user.press_with(Modifiers::COMMAND, Key::E)
        .choose("Export format", "Animated GIF")
        .wait_for("evenly sampled");
}

#[test]
fn a_closed_tour_of_the_chessboard_stands_beside_the_published_records() {
    let mut user = User::new();
    user.click("Closed").click("a8").press(Key::End).wait_for("A closed tour from a8 to ");
    assert!(!user.sees("crossings") && !user.sees("record"));
    user.choose("View", "Crossings, turns and records")
        .wait_for("fewest crossings 69, most crossings 126, fewest turns 45 (proved)");
    user.press(Key::F9).wait_for("Fewest crossings, published: 69 (proved)");
    assert!(!user.click("Any tour").resize("7").press(Key::End).wait_for("It has").sees("published"));
}

#[test]
fn the_line_and_the_regions_export_as_posters() {
    let mut user = User::new();
    user.resize("5")
        .click("a5")
        .press(Key::End)
        .settle()
        .press(Key::V)
        .press(Key::V)
        .wait_for("Only a closed tour has regions");
    user.resize("6").click("Closed").press(Key::End).settle();
    user.press_with(Modifiers::COMMAND, Key::E)
        .choose("Export format", "SVG picture")
        .click("Export…")
        .type_path("poster.svg");
    let poster = std::fs::read_to_string(user.file("poster.svg")).unwrap();
    assert!(poster.contains("evenodd") && poster.contains("A closed knight's tour of the 6×6 board"));
    assert_eq!(poster.matches("<text").count(), 1);
}
