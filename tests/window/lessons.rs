//! Lessons, as a student and a teacher meet them.

use egui::{Key, Modifiers};

use crate::user::User;

const SAMPLE: &str = include_str!("../data/lesson-version-1.ron");

#[test]
fn the_empty_board_offers_the_first_lesson_which_asks_before_it_tells() {
    let mut user = User::new();
    user.click("New to knight's tours? Take the first lesson.").wait_for("Lesson 1 · The puzzle · 1 of 8");
    user.press(Key::PageDown).settle().wait_for("Click any square");
    assert!(!user.sees("it has 8 moves"));
    user.click("d5").wait_for("cannot go from d4 to d5");
    user.click("e6")
        .wait_for("Click any square that it can reach in one move.\nRight. From d4 it has 8 moves");
    assert_eq!(user.path("8").len(), 1);

    user.click("Next").click("Next").settle().press(Key::Num2).wait_for("Is 25 odd?").click("Light").settle();
    assert!(user.sees("It ends on a light square") && user.path("5").len() == 25);
    user.press(Key::PageUp).wait_for("3 of 8");
}

#[test]
fn the_board_does_not_give_the_answer_away() {
    let mut user = User::new();
    user.press(Key::G).press(Key::Num4).settle().wait_for("Click the square that the knight will choose");
    let is_chosen =
        |user: &User| user.text().lines().any(|line| line.starts_with("a7, ") && line.contains("chosen"));
    assert!(!user.sees("will go to") && !is_chosen(&user), "{}", user.text());
    assert!(user.click("e7").wait_for("e7 has 5 exits").sees("In 1823"));
    user.click("Tell me").settle().wait_for("It goes to a7");
    assert_eq!(user.path("8").len(), 4);
}

#[test]
fn a_lesson_is_left_and_resumed_and_the_work_behind_it_is_kept() {
    let mut user = User::new();
    user.click_to("make holes")
        .click("d4")
        .press(Key::G)
        .press(Key::Num2)
        .press_with(Modifiers::COMMAND, Key::Q)
        .wait_for("your work on the tour in Solve")
        .click("Cancel");
    user.settle().press(Key::PageDown).press(Key::PageDown).settle().wait_for("2 of 8");
    assert!(!user.sees("Return to the card"));
    let at_the_card = user.path("5");
    user.press(Key::End).settle().click("Return to the card").settle();
    assert_eq!(user.path("5"), at_the_card);

    user.press(Key::Q).wait_for("Board size");
    assert!(!user.sees("2 of 8") && user.sees("8×8 board with 1 hole"));
    user.click("c3").choose("Learn", "Resume Backtracking, card 2").settle();
    assert_eq!(user.path("5"), at_the_card);
}

#[test]
fn a_student_saves_the_answers_as_they_were_first_given() {
    let mut user = User::new();
    user.drop_file("corners.ron", SAMPLE).click("a4").click("b3").wait_for("Right.");
    user.click("Next").settle().click("Back").settle().click("c4").wait_for("Right.");
    user.click("Next").settle().click("Yes").settle().click("Next").wait_for("Right at the first try: 1/2");
    user.enter("Your name", "Ada").click("Save my answers…").type_path("ada").wait_for("Saved your answers");
    let expected = "Corners\nName: Ada\nRight at the first try: 1/2\n\n\
        1. The knight is in a corner. Click a square that it can reach.\n   × a4\n   ✓ b3\n\n\
        2. This is Warnsdorff's rule. Will it find a tour?\n   ✓ Yes\n";
    assert_eq!(std::fs::read_to_string(user.file("ada.txt")).unwrap(), expected);

    assert!(user.click("Clear my answers").click("Cancel").sees("1/2"));
    assert!(user.click("Clear my answers").click("Clear").sees("0/2"));
}

#[test]
fn a_teacher_opens_a_lesson_and_copies_a_view_into_it() {
    let mut user = User::new();
    user.drop_file("broken.ron", SAMPLE.replace("{#moves}", "{#mvoes}"))
        .wait_for("line 11")
        .wait_for("not a fact");

    user.resize("6").press(Key::P).click("Warnsdorff").click("d3").enter("Step number", "9").settle();
    let shown = user.path("6");
    user.choose("Learn", "Copy This View for a Lesson File").wait_for("Copied this view");
    let lesson = SAMPLE.replacen("cards: [", &format!("cards: [{}", user.copied), 1);
    std::fs::write(user.file("mine.ron"), lesson).unwrap();

    user.resize("8").choose("Learn", "Open a Lesson…").type_path("mine.ron").wait_for("Corners · 1 of 3");
    assert_eq!(user.path("6"), shown);
    for _ in 0..6 {
        user.press(Key::PageDown).settle();
    }
    assert!(!user.sees("Corners ·"));
    user.press_with(Modifiers::COMMAND, Key::Q);
    assert!(user.has_quit);
}
