//! Puzzles in Play, and what Play says about a losing move.

use egui::{Event, Key, Modifiers};
use knights_tour::{Document, Size, Square};

use crate::exporting::{open_box, write};
use crate::user::User;

/// Exactly one tour fits it. It begins a3 c2 a1 b3 d2.
const SMALL: &str = " 1 . . .\n12 . . 5\n . . . .\n";
const SWITCH: &str = "Whether it can be finished";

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
        Some((number.parse().ok()?, size.parse_square(line.split(", ").next()?).ok()?))
    };
    user.text().lines().filter_map(clue).collect()
}

#[test]
fn hints_solve_a_puzzle_and_the_tour_fits_its_clues() {
    let mut user = made("5", "Hard");
    let given = clues(&user, "5");
    assert!(user.sees("Exactly one tour fits") && !user.sees("Can still be finished") && given.len() > 1);
    for _ in 1..25 {
        let text = user.press(Key::H).wait_for("Hint: ").text();
        user.click(&text.split("Hint: ").nth(1).unwrap()[..2]);
    }
    let path = user.wait_for("Solved").path("5");
    assert!(path.len() == 25 && given.iter().all(|&(number, square)| path[number - 1] == square));
    assert!(clues(&user, "5") == given && user.sees(" crossings"));
    assert_eq!(user.click("Start again").click("Discard").path("5").len(), 1);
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
fn a_move_that_contradicts_a_clue_is_refused_with_the_reason() {
    let mut user = pasted(SMALL, "Play it");
    assert!(user.sees("Reach the 5 on d2 in 4 moves."));
    assert!(user.click("b1").click("d2").sees("d2 is given as 5, so it cannot be 3."));
    assert!(
        user.click("c3").click("d1").sees("4 on d1 cannot reach 5 on d2 in 1 move, since it takes at least")
    );
    assert_eq!(user.path("3x4").len(), 3);

    let mut user = pasted("1 . . .\n. . 2 5\n. . . .\n", "Play it");
    assert!(user.click("b1").sees("2 is given on c2, so it cannot be on b1."));
}

#[test]
fn a_puzzle_keeps_quiet_about_a_mistake_until_it_is_asked() {
    let mut user = pasted(SMALL, "Play it");
    user.click("b1").settle();
    assert!(user.sees("Your turn") && !user.sees("went wrong") && !user.sees("Back to before"));
    assert!(user.click(SWITCH).sees("It went wrong at move 2, to b1."));
    assert!(!user.press_with(Modifiers::SHIFT, Key::H).sees("went wrong"));
    assert!(user.click("Hint").sees("Take back move 2 first."));
    assert!(user.click("Back to before move 2").settle().sees("Your turn  1 of 12"));
}

#[test]
fn a_free_game_shows_the_square_that_was_cut_off_unless_that_is_turned_off() {
    let mut user = User::new();
    assert!(!user.click("Play").sees(SWITCH));
    // The corners a1 and a8 each lose one of their two neighbours.
    for name in ["b3", "d4", "b5", "c7", "d5"] {
        user.click(name);
    }
    assert!(user.settle().sees("at move 5, to d5. After that move, a8 and a1 have one way in each"));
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
    assert_eq!((clues(&user, "3x4"), user.path("3x4").len()), (given, 3));
    assert_eq!(user.click("Undo").click("Undo").path("3x4").len(), 1);
}

#[test]
fn a_pasted_grid_is_solved_and_its_number_of_solutions_is_said() {
    let mut user = pasted(SMALL, "Solve it");
    assert!(user.sees("Solved") && user.sees("Exactly one tour fits") && user.path("3x4").len() == 12);

    user = pasted(". . . .\n. . . 5\n. . . .\n", "Play it");
    assert!(user.sees("Click the square on which 1 belongs. More than one tour fits the clues: "));
    assert_eq!(user.click("Finish it").wait_for("Solved").path("3x4")[4], Square::new(1, 3));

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
