//! Puzzles in Play, and what Play says about a losing move.

use egui::{Event, Key, Modifiers};
use egui_kittest::kittest::Queryable;
use knights_tour::{Document, Size, Square};

use crate::exporting::{open_box, write};
use crate::user::User;

/// Exactly one tour fits it. It begins a3 c2 a1 b3 d2.
const SMALL: &str = " 1 . . .\n12 . . 5\n . . . .\n";
const SWITCH: &str = "Warn me of a losing move";

fn made(size: &str, level: &str) -> User {
    let mut user = User::new();
    user.click("Play").resize(size).click("Puzzle").settle();
    user.enter("Puzzle seed", "7").settle().click(level).settle();
    user
}

fn paste<'a>(user: &'a mut User, text: &str) -> &'a mut User {
    user.harness.event(Event::Paste(text.to_owned()));
    user.settle()
}

fn pasted(text: &str, choice: &str) -> User {
    let mut user = User::new();
    paste(&mut user, text).click(choice).settle();
    user
}

/// The given numbers, read from the names of the squares.
fn clues(user: &User, size: &str) -> Vec<(usize, Square)> {
    let size: Size = size.parse().unwrap();
    let clue = |line: &str| {
        let (_, number) = line.split_once(", given as ")?;
        Some((number.split(", ").next()?.parse().ok()?, size.parse_square(line.split(", ").next()?).ok()?))
    };
    user.text().lines().filter_map(clue).collect()
}

/// Whether the name of a square has all of these parts.
fn has(user: &User, square: &str, parts: &[&str]) -> bool {
    let text = user.text();
    let line = text.lines().find(|line| line.split(", ").next() == Some(square)).unwrap();
    parts.iter().all(|part| line.split(", ").any(|other| other == *part))
}

fn type_in<'a>(user: &'a mut User, digits: &str) -> &'a mut User {
    user.harness.event(Event::Text(digits.to_owned()));
    user.frames(2)
}

fn solve_by_hints(user: &mut User) -> &mut User {
    while !user.sees("Solved") {
        user.press(Key::H).wait_for("a reason for the hint").click("Fill it in");
    }
    user
}

#[test]
fn hints_solve_a_puzzle_and_the_tour_fits_its_clues() {
    let mut user = made("5", "Hard");
    let given = clues(&user, "5");
    assert!(user.sees("Exactly one tour fits") && !user.sees("Can still be finished") && given.len() > 1);
    let path = solve_by_hints(&mut user).path("5");
    assert!(path.len() == 25 && given.iter().all(|&(number, square)| path[number - 1] == square));
    assert!(
        clues(&user, "5") == given && user.sees(" hints") && user.sees("with no hints to set a best time")
    );
    assert_ne!(clues(user.click("Next puzzle").settle(), "5"), given);
}

#[test]
fn only_a_puzzle_that_is_solved_unaided_sets_a_best_time() {
    let mut user = made("5", "Easy");
    let solution = user.click("Finish it").wait_for("Solution shown").path("5");
    assert!(!user.sees("Solved") && !user.sees("Best time"));
    user.click("Next puzzle").settle().enter("Puzzle seed", "7").settle();
    assert!(user.sees("squares · 0:") && !user.click("Clock").sees("squares · 0:"));
    let given = clues(&user, "5");
    for (number, square) in (1..).zip(solution) {
        if !given.contains(&(number, square)) {
            user.click(&Size::new(5, 5).unwrap().name(square));
        }
    }
    assert!(user.settle().sees("with no hints") && user.sees("That is your best time for easy puzzles"));
    assert!(
        user.click("Next puzzle").settle().sees("Best time: 0:")
            && !user.click("Medium").settle().sees("Best time")
    );
}

#[test]
fn numbers_go_on_in_either_direction_and_pieces_join() {
    let mut user = pasted(SMALL, "Play it");
    assert!(user.sees("Reach the 5 on d2 in 4 moves."));
    assert!(has(user.drag("a2, given as 12", "c1"), "c1", &["number 11", "the knight"]));
    assert!(
        user.click("d2").sees("Click d2 again to count down.")
            && has(user.click("d2").click("b3"), "b3", &["number 4"])
    );
    user.click("a1").click("c2");
    assert!(has(&user, "c2", &["number 2"]) && has(&user, "d2", &["the knight"]));
    assert!(has(user.click("Undo"), "a3", &["the knight"]));
}

#[test]
fn any_number_is_typed_anywhere_and_a_clash_is_marked() {
    let mut user = pasted(SMALL, "Play it");
    assert!(type_in(&mut user, "3").sees("Choose a square first"));
    type_in(type_in(user.click("d3"), "1"), "0");
    assert!(has(&user, "d3", &["number 10"]) && !user.sees("clash"));
    assert!(!has(user.click("Undo"), "d3", &["number 1"]) && has(user.click("Redo"), "d3", &["number 10"]));
    assert!(
        type_in(user.click("a1"), "10").sees("10 is on both d3 and a1.") && has(&user, "d3", &["a clash"])
    );
    assert!(type_in(&mut user, "4").sees("1 on a3 cannot reach 4 on a1 in 3 moves"));
    assert!(!user.press(Key::Delete).sees("clash"));
    assert!(type_in(user.click("d2"), "7").sees("d2 is given as 5."));
    assert!(user.click("Hint").settle().sees("a reason for the hint") && !user.sees("d2 is given as 5."));
}

#[test]
fn pencil_marks_are_made_by_keyboard_and_by_mouse_and_are_saved() {
    let mut user = pasted(SMALL, "Play it");
    type_in(user.press(Key::P).click("b3"), "1").press(Key::Space);
    type_in(&mut user, "10");
    assert!(has(&user, "b3", &["pencilled 1 and 10"]), "{}", user.text());
    user.press(Key::P).harness.get_by_label("d1").click_secondary();
    user.frames(4).click("7").click("8").click("9").click("7").press(Key::Escape);
    assert!(has(&user, "d1", &["pencilled 8 and 9"]));
    assert!(
        user.press(Key::Z)
            .wait_for("your work on the puzzle")
            .click("Cancel")
            .save_as("marks")
            .sees("0 numbers written")
    );
    user.resize("8").open("marks.ron");
    assert!(has(&user, "d1", &["pencilled 8 and 9"]) && has(&user, "b3", &["pencilled 1 and 10"]));
}

#[test]
fn a_puzzle_of_ones_own_says_how_many_tours_fit_and_is_guarded() {
    let mut user = pasted(SMALL, "Play it");
    assert!(user.click("Change the clues").settle().sees("One tour fits  3 clues"));
    assert!(
        user.click("a2").press(Key::Delete).click("d2").press(Key::Delete).settle().sees("Several tours fit")
    );
    assert!(type_in(user.click("d3"), "9").settle().sees("No tour fits"));
    type_in(user.press(Key::Delete).click("a2"), "12").settle().click("Play it").settle();
    assert!(clues(&user, "3x4").len() == 2 && user.sees("Exactly one tour fits"));
    // The next puzzle is random. On so small a board it can be the very same, and then nothing is lost.
    let own = clues(&user, "3x4");
    solve_by_hints(&mut user).click("Next puzzle").settle();
    assert!(user.sees("your work on the puzzle") || (user.sees("Your turn") && clues(&user, "3x4") == own));
}

#[test]
fn undo_brings_back_a_puzzle_that_another_or_a_change_replaced() {
    let mut user = made("6", "Medium");
    let first = clues(&user, "6");
    assert_ne!(clues(user.press(Key::Z).settle(), "6"), first);
    assert_eq!(clues(user.click("Undo"), "6"), first);
    assert!(user.press(Key::C).sees("no conditions but its clues") && clues(&user, "6") == first);
    assert_eq!(
        clues(user.click("Solve").resize("7").click("e4").press_with(Modifiers::COMMAND, Key::Num2), "6"),
        first
    );
    assert!(clues(user.click("Free game"), "6").is_empty());
    assert!(user.resize("4").click("Puzzle").settle().sees("No puzzle can be made. This board has no tour"));
    assert!(user.resize("12").click("Puzzle").settle().sees("a puzzle has 1 to 128 squares"));
}

#[test]
fn a_puzzle_keeps_quiet_about_a_mistake_until_it_is_asked() {
    let mut user = pasted(SMALL, "Play it");
    user.click("b1").settle();
    assert!(user.sees("Your turn") && !user.sees("wrong"));
    assert!(user.click(SWITCH).settle().sees("The 2 on b1 is wrong."));
    assert!(!user.press_with(Modifiers::SHIFT, Key::H).sees("wrong"));
    assert!(user.click("Hint").settle().sees("The 2 on b1 is wrong."));
    assert!(user.click("Rub it out").settle().sees("Your turn  3 of 12"));
}

#[test]
fn a_free_game_shows_the_square_that_was_cut_off_unless_that_is_turned_off() {
    let mut user = User::new();
    assert!(!user.click("Play").sees(SWITCH));
    // The corners a1 and a8 each lose one of their two neighbours.
    for name in ["b3", "d4", "b5", "c7", "d5"] {
        user.click(name);
    }
    assert!(user.settle().sees("at move 5, to d5. After that move, a8 and a1 each have a way in"));
    assert!(user.sees("a1, makes the path hopeless") && user.sees("a8, makes the path hopeless"));
    assert!(user.click(SWITCH).sees("Your turn") && !user.sees("hopeless"));
    assert!(user.click("New game").click("Discard").click("a1").settle().sees("Your turn"));
}

#[test]
fn a_puzzle_is_saved_with_its_progress_and_exported_with_none_or_all() {
    let mut user = pasted(SMALL, "Play it");
    user.click("c2").click("a1").save_as("puzzle");
    let given = clues(&user, "3x4");

    let worksheet = write(open_box(&mut user).click("Worksheet"), "Numbered grid", "worksheet.txt");
    assert!(String::from_utf8(worksheet).unwrap().split_whitespace().eq(SMALL.split_whitespace()));
    let solution = write(open_box(&mut user).click("Solution"), "Numbered grid", "solution.txt");
    let solution: Vec<Square> = Document::from_bytes(&solution).unwrap().tour.squares().collect();
    assert!(solution.len() == 12 && given.iter().all(|&(number, square)| solution[number - 1] == square));

    // The next puzzle is not saved over this one.
    user.click("Another").settle().press_with(Modifiers::COMMAND, Key::S).type_path("next");
    user.resize("8").click("Solve").open("puzzle.ron");
    assert!(clues(&user, "3x4") == given && has(&user, "a1", &["number 3"]));
    assert!(user.click("Undo").click("Undo").sees("3 of 12"));
}

#[test]
fn a_pasted_grid_is_solved_and_its_number_of_solutions_is_said() {
    let mut user = pasted(SMALL, "Solve it");
    assert!(
        user.sees("Solution shown") && user.sees("Exactly one tour fits") && user.path("3x4").len() == 12
    );

    user = pasted(". . . .\n. . . 5\n. . . .\n", "Play it");
    assert!(user.sees("More than one tour fits the clues: "));
    assert_eq!(user.click("Finish it").wait_for("Solution shown").path("3x4")[4], Square::new(1, 3));

    user = pasted("1 . . 9\n. . . .\n. . . .\n", "Solve it");
    assert!(user.sees("No solution") && user.sees("every move changes colour"));
    assert!(!open_box(&mut user).sees("Solution"));
}

#[test]
fn a_grid_with_gaps_can_still_be_read_as_a_tour() {
    assert!(pasted(SMALL, "Read it as a tour").sees("no square has the number 2"));
    let mut user = User::new();
    let one_slip = " 1 4 7 10\n12 9 2  .\n 3 6 11 8\n";
    assert!(paste(&mut user, one_slip).sees("no square has the number 5") && !user.sees("Is this a puzzle?"));
}
