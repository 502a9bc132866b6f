//! Moving the knight by hand.

use egui::{Key, Modifiers};
use knights_tour::{Document, Size, Square};

use crate::user::User;

fn game(size: &str, moves: &str) -> User {
    let mut user = User::new();
    user.click("Play").resize(size);
    moves.split(' ').for_each(|name| _ = user.click(name));
    user.settle();
    user
}

#[test]
fn legal_moves_are_marked_and_an_illegal_click_says_why() {
    let mut user = game("8", "a1 b3");
    assert_eq!(user.text().matches("a possible move").count(), 5);
    assert!(user.click("Exits of each move").sees("d4, a possible move with 7 exits"));
    assert!(user.click("b4").sees("The knight cannot go from b3 to b4: a knight's move goes two"));
    assert!(user.click("Hint").settle().sees("Hint: ") && !user.sees("cannot go"));
    assert_eq!(user.click("Undo").path("8").len(), 1);
    assert_eq!(user.click("Redo").path("8").len(), 2);
}

#[test]
fn the_move_that_spoilt_a_game_is_named() {
    // On 3×4, the only tours from a3 begin a3 c2 a1 b3.
    let mut user = game("3x4", "a3 c2 a1");
    assert!(user.sees("Can still be finished"));
    user.click("b3").click("c1").click("a2").settle();
    assert!(
        user.sees("Can no longer be finished") && user.sees("wrong at move 5, to c1."),
        "{}",
        user.text()
    );
    assert!(user.click("Back to before move 5").settle().sees("Can still be finished"));
    assert!(game("5", "b5").click("Closed").settle().sees("no tour of this kind starts on b5"));
}

#[test]
fn following_the_hints_gives_a_closed_tour() {
    let mut user = game("6", "c3");
    user.click("Closed");
    for _ in 1..36 {
        let text = user.press(Key::H).wait_for("Hint: ").text();
        user.click(&text.split("Hint: ").nth(1).unwrap()[..2]);
    }
    assert!(user.wait_for("Complete").sees("A closed tour"));
}

#[test]
fn finishing_keeps_the_moves_played_and_can_be_undone() {
    let mut user = game("8", "e4 f6 g8");
    let (played, finished) = (user.path("8"), user.click("Finish it").wait_for("Complete").path("8"));
    assert!(finished.len() == 64 && finished.starts_with(&played));
    assert_eq!(user.click("Undo").path("8"), played);
}

#[test]
fn a_game_is_guarded_saved_and_opened() {
    let mut user = game("8", "e4 f6 g8");
    assert_eq!(user.resize("6").click("Discard").press_with(Modifiers::COMMAND, Key::Z).path("8").len(), 3);
    assert!(user.choose("Learn", "Beverley, 1848").settle().sees("Opened  Beverley"));
    user.press_with(Modifiers::COMMAND, Key::Num2)
        .click("Puzzle")
        .wait_for("your work on the game in Play")
        .click("Save")
        .type_path("game");
    assert!(user.settle().sees("Exactly one tour fits"));
    assert_eq!(
        Document::open(user.file("game.ron")).unwrap().tour.end(),
        Size::CHESS.parse_square("g8").ok()
    );
    assert!(user.open("game.ron").sees("Can still be finished"));
    assert_eq!(user.click("Undo").path("8"), [Square::new(4, 4), Square::new(2, 5)]);
}

#[test]
fn a_stuck_path_is_continued_by_hand() {
    let mut user = User::new();
    user.click("Warnsdorff").click("e6").press(Key::End).wait_for("Stuck").click("Continue in Play").settle();
    assert!(user.sees("Can no longer be finished  60 of 64"));
    user.press_with(Modifiers::SHIFT, Key::D).press(Key::End).wait_for("Complete");
}

#[test]
fn a_game_does_not_take_the_title_of_what_was_open_before() {
    let mut user = User::new();
    user.choose("Learn", "Warnsdorff gets stuck")
        .press_with(Modifiers::COMMAND, Key::Num2)
        .click("a1")
        .click("b3")
        .save_as("game");
    let game = Document::open(user.file("game.ron")).unwrap();
    assert_eq!((game.tour.len(), game.title.as_str(), game.note.as_str()), (2, "", ""));
}

#[test]
fn a_game_and_an_opened_tour_keep_their_own_titles_and_files() {
    let (mut user, saved) = (User::new(), include_str!("../data/version-1-squares.ron"));
    user.drop_file("well.ron", saved).press_with(Modifiers::COMMAND, Key::Num2).click("a1").click("b3");
    user.press(Key::F2).enter("Title", "My game").save_as("game");
    user.press_with(Modifiers::COMMAND, Key::Num1).press_with(Modifiers::COMMAND, Key::S).settle();
    assert_eq!(std::fs::read_to_string(user.file("well.ron")).unwrap(), saved);

    let game = std::fs::read_to_string(user.file("game.ron")).unwrap();
    user.drop_file("game.txt", &game).save_as("again");
    assert!(game.contains("My game") && std::fs::read_to_string(user.file("again.ron")).unwrap() == game);
}

#[test]
fn play_has_a_board_of_its_own_on_which_a_visited_square_stays() {
    let mut user = game("8", "e4 f6 g8");
    assert_eq!(user.click("Count").resize("5").click("Play").path("8").len(), 3);
    assert!(user.click_to("make holes").click("f6").sees("f6 has been visited, so it cannot be a hole."));
    assert_eq!(user.click("New game").click("Cancel").path("8").len(), 3);
}

#[test]
fn the_knight_is_dragged_typed_and_sent_back() {
    let mut user = game("8", "a1");
    assert_eq!(user.drag("a1, number 1", "b3, a possible move").path("8").len(), 2);
    assert_eq!(user.drag("h8", "d4, a possible move").path("8").len(), 2);
    assert!(user.drag("b3, number 2", "b4").sees("cannot go from b3 to b4"));
    assert_eq!(user.enter("Square to move to", "D4").enter("Square to move to", "(2, 4)").path("8").len(), 4);
    assert!(user.enter("Square to move to", "z9").sees("z9"));
    assert_eq!(user.click("b3").path("8").len(), 2);
    assert_eq!(user.click("Undo").path("8").len(), 4);
}

#[test]
fn blindfold_shows_only_the_knight_until_the_tour_is_complete() {
    let mut user = game("5", "a1 b3 c5");
    assert!(!user.click("Legal moves").sees("a possible move") && user.path("5").len() == 3);
    assert!(user.click("Blindfold").path("5").is_empty() && user.sees("c5, the knight"));
    assert!(user.click("b3").sees("b3 has been visited already, as number 2"));
    assert_eq!(user.click("Undo").settle().click("Finish it").wait_for("Complete").path("5").len(), 25);
}

#[test]
fn where_no_tour_starts_the_longest_path_is_the_target() {
    let mut user = game("4", "a4");
    assert!(user.sees("No tour starts on a4, so aim for the longest path from there: 15 squares."));
    assert!(user.click("b2").click("c4").click("d2").settle().sees("Your turn"));
    assert!(user.click("b3").settle().sees("From here, no path has more than 14 squares."));
    user.click("a4");
    for _ in 1..15 {
        let text = user.press(Key::H).wait_for("Hint: ").text();
        user.click(&text.split("Hint: ").nth(1).unwrap()[..2]);
    }
    assert_eq!(user.wait_for("Target reached").path("4").len(), 15);
}

#[test]
fn diamonds_and_squares_are_offered_on_the_chessboard_alone() {
    assert!(!User::new().click("Play").sees("Diamonds and squares"));
    assert!(!game("6", "a1").sees("Diamonds and squares"));
    let mut user = game("8", "a8 c7 d5 b6");
    assert!(user.click("Diamonds and squares").sees("Go on to diamond A in another quarter."));
    assert!(user.sees("b8, on square C") && user.click("Hint").settle().sees("Hint: a4"));
}
