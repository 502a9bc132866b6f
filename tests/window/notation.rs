//! Numbering from 0, and naming squares by row and column.

use egui::{Event, Key, Modifiers};

use crate::user::User;

const BY_ROW: &str = "Name squares by row and column";
const FROM_ZERO: &str = "Number moves from 0";

fn paste<'a>(user: &'a mut User, text: &str) -> &'a mut User {
    user.harness.event(Event::Paste(text.to_owned()));
    user.frames(1).settle()
}

fn copy(user: &mut User, entry: &str) -> String {
    user.choose("Edit", entry).settle().copied.clone()
}

/// Whether a word is a small letter and a number, as `e4` is.
fn is_chess_name(word: &str) -> bool {
    let rank = word.strip_prefix(|file: char| file.is_ascii_lowercase());
    rank.is_some_and(|rank| rank.parse::<u16>().is_ok())
}

/// Waits for some words, and checks that nothing in the window then names a square as in chess.
#[track_caller]
fn expect(user: &mut User, words: &str) {
    let text = user.wait_for(words).text();
    for line in text.lines() {
        let mut words = line.split(|c: char| !c.is_alphanumeric());
        assert!(!words.any(is_chess_name), "a chess name in {line:?}");
    }
}

#[test]
fn by_row_and_column_no_chess_name_is_left_anywhere() {
    let mut user = User::new();
    user.choose("View", BY_ROW).press(Key::P);
    every_strategy(&mut user);
    every_outcome(&mut user);
    opened_tours(&mut user);
    comparing_and_counting(&mut user);
    playing(&mut user);
}

fn every_strategy(user: &mut User) {
    user.resize("6");
    let strategies = ["Auto", "Backtracking", "Iterative DFS", "Warnsdorff", "Euler's repair"];
    for strategy in strategies {
        user.click(strategy).click("(0, 0)").settle();
        expect(user, &format!("{strategy} from (0, 0)"));
        for key in [Key::Period, Key::D, Key::Period, Key::End] {
            expect(user.press(key).settle(), "from (0, 0)");
        }
        expect(user, "tour from (0, 0) to (");
    }
    expect(user.save_as("tour"), "Saved tour.ron");
    user.resize("16").click("Divide and conquer").click("(0, 0)").settle();
    expect(user.enter("Step number", "6").settle(), "Where the tour went (");
}

fn every_outcome(user: &mut User) {
    user.resize("8").click("Warnsdorff").click("(2, 4)").press(Key::End);
    expect(user, "The knight is stuck on (");
    user.click("Euler's repair").settle().press(Key::D).settle().press(Key::Period);
    expect(user, "is reversed");
    user.click("Backtracking").click("(3, 3)").settle().press(Key::Escape);
    expect(user, "You stopped the search");

    expect(user.resize("3").click("Auto").click("(0, 0)"), "no knight's move leads to or from (1, 1)");
    expect(user.resize("5").click("(0, 1)"), "No tour starts on (0, 1)");
    expect(user.click_to("choose the end").click("(1, 0)"), "No tour leads from (0, 1) to (1, 0)");
    expect(user, "Ends on (1, 0)");
    user.resize("5").click_to("make holes").click("(1, 2)").click_to("choose the start").click("(1, 2)");
    expect(user, "(1, 2) is a hole.");
    expect(user.click("(2, 2)"), "(0, 0) and (0, 4) each have only one neighbour");
    user.click("Clear").click("Discard");
}

fn opened_tours(user: &mut User) {
    expect(paste(user, "1 4 7 10\n12 8 2 5\n3 6 11 9"), "7 to 8 is not a knight's move ((0, 2) to (1, 1))");
    expect(paste(user, "1 4 7 10\n12 9 2 5\n3 6 11 9"), "no square has the number 8");
    expect(paste(user, "1 4 7 10\n12 7 2 5\n3 6 11 8"), "7 stands on both (0, 2) and (1, 1)");
    expect(paste(user, "0 3 6 9\n11 8 1 4\n2 5 10 7"), "The 0 on (0, 0) was read as the start.");
    expect(paste(user, "a3 c2 a1 b3 d2 b1 d2"), "(1, 3) is visited twice");
    let damaged = r#"KnightsTour(version: 1, rows: 8, cols: 8, path: Squares(["a1 b3 a1"]))"#;
    expect(paste(user, damaged), "(7, 0) is visited twice");
    expect(user.click("Show it").settle(), "Not a tour");
}

fn comparing_and_counting(user: &mut User) {
    user.resize("5").click("Compare").click("(0, 1)");
    expect(user, "No tour starts on (0, 1)");
    expect(user.click("(0, 0)").settle().press(Key::End), "Race over");
    expect(user.resize("8").click("Every start").click("Warnsdorff"), "stuck from (2, 4) alone");
    expect(user.resize("5").click("Count").click("(2, 2)").settle(), "Solve from (2, 2)");
}

fn playing(user: &mut User) {
    user.press_with(Modifiers::COMMAND, Key::Num2).resize("5").click("(0, 1)");
    expect(user, "starts on (0, 1)");
    expect(user.click("New game").click("(0, 0)").click("(1, 1)"), "cannot go from (0, 0) to (1, 1)");
    expect(user.click("(2, 1)").click("Blindfold").click("(0, 0)"), "(0, 0) has been visited already");
    expect(user.click("Blindfold").click("Hint"), "Hint: (");
    expect(user.press(Key::End), "An open tour of the 5×5 board, from (0, 0)");
}

#[test]
fn a_change_of_notation_rewords_the_window_and_keeps_the_search() {
    let mut user = User::new();
    user.resize("5").press(Key::P).click("Backtracking").click("b5").enter("Step number", "3");
    assert!(user.settle().sees("No tour starts on b5") && user.sees("1 extend(b5)"));
    user.choose("View", BY_ROW).choose("View", FROM_ZERO);
    assert!(user.sees("No tour starts on (0, 1)") && user.sees("0 extend(0, 1)"));
    assert!(user.sees("(0, 1), number 0") && user.sees("3 of 25 squares"));

    user.press_with(Modifiers::COMMAND, Key::Num2)
        .resize("5")
        .click("Closed")
        .click("(0, 1)")
        .wait_for("wrong at move 0");
    assert!(user.sees("Back to before move 0"));
    assert!(
        user.click("(2, 0)")
            .click("Blindfold")
            .click("(0, 1)")
            .sees("(0, 1) has been visited already, as number 0.")
    );
    user.choose("View", BY_ROW).choose("View", FROM_ZERO);
    assert!(user.sees("b5 has been visited already, as number 1."));
}

#[test]
fn copies_follow_the_notation_and_paste_as_the_same_tour() {
    let mut user = User::new();
    let list = "a3 c2 a1 b3 d2 b1 d2";
    assert!(paste(user.choose("View", FROM_ZERO), list).sees("d2 is visited twice, as 4 and as 6"));

    user.resize("3x4").click("Backtracking").click("a3").press(Key::End).settle().choose("View", BY_ROW);
    let grid = copy(&mut user, "Copy as Grid");
    assert!(grid.starts_with(" 0  3  6  9\n"));
    let moves = copy(&mut user, "Copy as Moves");
    assert!(moves.starts_with("# 3x4 board, squares as (row, column) from 0\n(0, 0) (1, 2) "));
    assert_eq!(copy(paste(user.resize("8"), &moves), "Copy as Grid"), grid);
}

#[test]
fn an_opened_grid_keeps_its_own_numbering() {
    let from_zero = " 0  3  6  9\n11  8  1  4\n 2  5 10  7\n";
    let from_one = " 1  4  7 10\n12  9  2  5\n 3  6 11  8\n";
    let mut user = User::new();
    assert!(paste(&mut user, from_zero).sees("a3, number 0"));
    assert_eq!(copy(&mut user, "Copy as Grid"), from_zero);
    assert!(paste(user.choose("View", FROM_ZERO), from_one).sees("a3, number 1\n"));
    assert_eq!(copy(&mut user, "Copy as Grid"), from_one);
    assert!(user.click("a3").settle().sees("a3, number 0"), "a new search takes the chosen numbering");
}

#[test]
fn an_opened_tour_says_how_it_was_found() {
    let mut user = User::new();
    user.resize("5").click("Backtracking").click("a5").press(Key::End).wait_for("Found").save_as("found");
    user.click("Auto").resize("8").open("found.ron");
    assert!(user.sees("Opened  found.ron · 25 of 25 squares · Backtracking · 8,840 placements"));
}
