//! Pruning, a rule of one's own, Find all, and an end with no start.

use std::fs;

use egui::{Key, Modifiers};
use knights_tour::{Document, Size};

use crate::user::User;

#[test]
fn pruning_shows_in_the_code_the_words_and_the_marks() {
    let mut user = User::new();
    user.press(Key::P).click("Backtracking").click("a8");
    assert!(!user.sees("hopeless"));
    user.click("Prune").settle();
    // The first dead end is an ordinary one.
    user.press(Key::D).wait_for("h8 is a dead end").press(Key::D).wait_for("Now: if hopeless: return false");
    assert!(user.sees("makes the path hopeless"));
    assert!(user.sees("is cut off") || user.sees("only one can be last"));
    user.press(Key::Period)
        .wait_for("is pruned")
        .press(Key::End)
        .wait_for("Found")
        .wait_for("952 placements");
}

#[test]
fn a_rule_is_built_from_words_and_the_sentence_says_which_term_decided() {
    let mut user = User::at_size(1280.0, 1100.0);
    user.press(Key::P).click("Your own rule").click("d5").wait_for("so the move order decides");
    user.click("Add a tie-break").choose("Preference 2", "the nearest to the edge");
    user.choose("Preference 1", "the most exits");
    // From d5, only e3, f4, f6 and c3 have seven exits, and all are two squares from the edge.
    user.wait_for("which has the most exits (7)").wait_for("so the move order decides");

    user.choose("Preset", "Roth").click("a7").wait_for("c8, which has the fewest exits (3)");
    user.click("e6").press(Key::End).wait_for("Found").save_as("roth.ron");
    assert!(fs::read_to_string(user.file("roth.ron")).unwrap().contains("rule: \"exits,-centre\""));
    user.click("Auto").open("roth.ron").wait_for("Your own rule, Roth");

    user.click("Your own rule").choose("Preset", "Fixed table").click("Add a tie-break");
    user.choose("Preference 2", "the farthest from the centre").click("c8");
    user.wait_for("a7, which has the fewest neighbours (3)");
    user.choose("Preference 1", "the nearest to the edge").click("b7");
    user.wait_for("It ties with").wait_for("so the move order decides");
    user.click("c7").wait_for("but is the farthest from the centre (24.5)");
}

#[test]
fn find_all_counts_the_tours_of_five_by_five() {
    let mut user = User::at_size(1280.0, 1000.0);
    user.resize("5").press(Key::P).click("Backtracking").click("Prune").click("Find all tours");
    user.click("a5").settle().click("Next tour").wait_for("That is tour 1.");
    let first = user.path("5");
    let second = user.press(Key::A).wait_for("That is tour 2.").path("5");
    assert!(second.len() == 25 && second != first);

    user.save_as("second.ron");
    let saved = Document::from_bytes(&fs::read(user.file("second.ron")).unwrap()).unwrap();
    assert!(saved.tour.squares().eq(second));

    assert_eq!(user.press_with(Modifiers::SHIFT, Key::A).wait_for("That is tour 1.").path("5"), first);
    user.press(Key::End).wait_for("304 tours in all");
    user.click("Search from every square").settle().press(Key::End).wait_for("1,728 tours in all");
    assert_eq!(user.press(Key::Home).settle().press(Key::A).wait_for("That is tour 1.").path("5"), first);
}

#[test]
fn an_end_alone_is_enough_to_ask_for() {
    let end = Size::CHESS.parse_square("e4").unwrap();
    for strategy in ["Auto", "Warnsdorff"] {
        let mut user = User::new();
        user.click(strategy).click_to("choose the end").click("e4").press(Key::End).wait_for("Found");
        let path = user.path("8");
        assert_eq!((path.len(), path.last()), (64, Some(&end)));
        user.press(Key::Comma).settle().press(Key::Period).wait_for("Found");
        assert_eq!(user.path("8"), path);
    }
}
