//! Your program on the board.

use egui::{Key, Modifiers};
use knights_tour::Document;

use crate::student::{Slip, Student};
use crate::user::User;

fn watching(slip: Slip) -> User {
    let trace = Student { slip, ..Student::plain(5, 5) }.run().trace(1, 0);
    let mut user = User::new();
    user.resize("5").drop_file("trace.txt", trace + "No solution\n");
    assert!(user.sees("Click its start"));
    user.click("a5");
    user
}

fn saved(user: &mut User, name: &str) -> Vec<knights_tour::Square> {
    user.save_as(name);
    Document::from_bytes(&std::fs::read(user.file(name)).unwrap()).unwrap().tour.squares().collect()
}

#[test]
fn the_line_to_add_is_offered_in_each_language() {
    let mut user = User::new();
    user.click("Your program").click("Copy the line");
    assert_eq!(user.copied, r#"print("knight", row, col, number)"#);
    user.choose("Language", "Java").click("Copy");
    assert!(user.copied.starts_with("System.err.println"));

    user.click("Save a starter file…").type_path("Mine");
    assert!(user.wait_for("Write the search here").sees("to run Mine.java from there"));
    user.click("Warnsdorff").click("a8").press(Key::End).wait_for("Found");
}

#[test]
fn a_fault_is_read_visited_and_saved_as_it_is_shown() {
    let mut user = watching(Slip::NeverClears);
    user.wait_for("Is the square cleared when a move is taken back?").wait_for("No solution");
    let (_, path) = Student { slip: Slip::NeverClears, ..Student::plain(5, 5) }.run().missed.unwrap();
    let shown = user.click("Go there").settle().path("5");
    assert_eq!(Vec::from_iter(shown.iter().map(|square| (square.row().into(), square.col().into()))), path);
    assert_eq!(saved(&mut user, "path.ron"), shown);

    user.click("Dismiss").click("Show that tour");
    let tour = user.path("5");
    assert!(tour.len() == 25 && tour.starts_with(&shown));
    assert_eq!(saved(&mut user, "missed.ron"), tour);
    assert_eq!(user.click("Dismiss").click("Back to the run").path("5"), shown);
}

#[test]
fn a_sound_run_has_a_tree_an_export_and_its_tour_to_save() {
    let mut user = watching(Slip::None);
    user.wait_for("found a tour at placement 8,840").click("Go there").wait_for("Found");
    let tour = user.path("5");
    user.press(Key::Home).press(Key::D).click("Search tree").wait_for("a dead end");
    assert_eq!(saved(&mut user, "tour.ron"), tour);
    user.press_with(Modifiers::COMMAND, Key::E)
        .choose("Export format", "SVG picture")
        .click("Export…")
        .type_path("step.svg");
    assert!(std::fs::read_to_string(user.file("step.svg")).unwrap().contains("trace.txt"));
}

#[test]
fn a_source_runs_only_after_a_click_and_again_when_it_is_saved() {
    let mut user = User::new();
    user.resize("5").click("a5").drop_file("tour.rs", "fn main() { oops }");
    assert!(user.wait_for("fn main() { oops }").sees("to run tour.rs from there"));
    user.click("c3").wait_for("did not build").wait_for("cannot find value `oops`");

    let echo = r#"fn main() { println!("knight {}", std::io::stdin().lines().next().unwrap().unwrap()); }"#;
    user.enter("Input", "{row} {col} 1");
    std::fs::write(user.file("tour.rs"), echo).unwrap();
    user.wait_for("ended without trying").wait_for("from c3");
}

/// The program adds to a file for as long as it runs, from a child of its own.
#[cfg(unix)]
#[test]
fn pause_and_another_tab_hold_a_program_and_stop_ends_it() {
    let mut user = User::new();
    let file = user.file("alive");
    let length = || std::fs::metadata(&file).map_or(0, |file| file.len());
    let await_growth = |user: &mut User| {
        let before = length();
        user.wait_until("the program to run", |_| length() > before);
    };
    let await_rest = |user: &mut User| {
        user.wait_until("the program to rest", |_| {
            let before = length();
            std::thread::sleep(std::time::Duration::from_millis(200));
            length() == before
        });
    };
    let command = format!("echo knight 0 0 1; (while echo >>{}; do sleep 0.01; done) & wait", file.display());
    user.click("Your program").enter("Command", &command).click("a8").wait_for("1 placement");

    await_growth(&mut user);
    await_rest(user.click("Pause"));
    await_growth(user.press(Key::Space));
    await_rest(user.click("Count"));
    await_growth(user.click("Solve"));
    await_rest(user.click("Stop").wait_for("Stopped"));
    await_growth(user.click("a8"));
    await_rest(user.click("Auto"));
}
