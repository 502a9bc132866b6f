//! Experiments, and the methods that can be compared.

use egui::{Key, Modifiers};

use crate::user::User;

/// The first ready experiment, cut down to 5×5.
fn at_a_small_experiment(mut user: User) -> User {
    user.click("Compare").click("Experiment").resize("5").choose("Budget", "10,000 per run").settle();
    user
}

fn export(user: &mut User, format: &str, name: &str) -> String {
    String::from_utf8(crate::exporting::write(crate::exporting::open_box(user), format, name)).unwrap()
}

#[test]
fn a_point_opens_its_run_and_the_experiment_is_there_to_come_back_to() {
    let mut user = User::new();
    user.resize("7").click("Closed");
    let mut user = at_a_small_experiment(user);
    assert!(user.sees("75 runs") && user.sees("36 runs from squares that start no tour"));
    let text = user.text();
    let point =
        text.lines().find(|line| line.starts_with("Backtracking, pruned on 5×5: a median of ")).unwrap();
    let median = point.split(' ').nth(7).unwrap();

    user.click(point).press(Key::End).wait_for("Found").wait_for(&format!("{median} placements"));
    assert_eq!(user.path("5").len(), 25);
    assert!(user.press_with(Modifiers::COMMAND, Key::Z).sees("The 7×7 board"));
    assert!(user.click("Compare").sees(point));
}

#[test]
fn a_bar_opens_a_walk_of_its_length_by_keyboard() {
    let mut user = User::new();
    user.click("Compare").click("Experiment").click("1,000 random walks").settle();
    let text = user.text();
    let mut bars = Vec::new();
    for line in text.lines().filter_map(|line| line.strip_prefix("Rule: Random walk on 8×8: ")) {
        let numbers: Vec<usize> = line.split(' ').filter_map(|word| word.parse().ok()).collect();
        bars.push((numbers[0], numbers[1]));
    }
    assert_eq!(bars.iter().map(|(runs, _)| runs).sum::<usize>(), 1000);

    user.press(Key::Escape).press(Key::ArrowLeft).press(Key::ArrowLeft).press(Key::Enter);
    let (_, length) = bars[bars.len() - 2];
    assert_eq!(user.press(Key::End).wait_for("Stuck").path("8").len(), length);
}

#[test]
fn each_plot_is_exported_as_a_picture_and_as_a_table() {
    let mut user = at_a_small_experiment(User::new());
    let svg = export(&mut user, "SVG picture", "placements.svg");
    assert!(svg.contains(">the budget of 10,000<") && svg.contains("stopped at the budget"), "{svg}");
    assert!(svg.contains(">Backtracking, pruned<") && svg.contains("start no tour"));

    let table = export(user.click("Success"), "Table as CSV", "success.csv");
    assert!(table.contains("\nWarnsdorff,5,5,25,") && table.lines().count() == 4, "{table}");
    user.harness.event(egui::Event::Copy);
    assert_eq!(format!("\u{feff}{}", user.frames(2).settle().copied), table);
    let lengths = export(user.click("How far"), "Table as CSV", "lengths.csv");
    assert!(
        lengths.starts_with("\u{feff}method,rows,cols,outcome,length,runs\nBacktracking,5,5,stopped,"),
        "{lengths}"
    );
}

#[test]
fn an_experiment_can_be_stopped_and_goes_on_after_a_visit_elsewhere() {
    let mut user = User::new();
    user.click("Compare").click("Experiment").resize("20").choose("Budget", "1,000,000,000 per run");
    user.wait_for("Running").click("Solve").settle();
    user.click("Compare").wait_for("Running").click("Stop").settle();
    assert!(user.sees("Stopped") && user.sees("0 of 1,200 runs"));
    user.click("Continue").wait_for("Running").press(Key::Escape).press(Key::Escape).wait_for("Stopped");
    assert!(user.click("Continue").press_with(Modifiers::COMMAND, Key::Q).frames(2).has_quit);
}

#[test]
fn boards_that_cannot_be_tried_are_explained() {
    let mut user = at_a_small_experiment(User::at_size(900.0, 600.0));
    assert!(user.resize("8 to 5").sees("is not a range") && user.sees("75 runs"));
    user.choose("Runs", "10 per board").resize("60").settle();
    assert!(user.sees("Backtracking cannot take 60×60 on") && user.sees("Warnsdorff on 60×60: a median"));
}

#[test]
fn pruning_races_plain_backtracking_to_all_304_tours() {
    let mut user = User::new();
    user.resize("5").click("Compare").click("Method 1").click("Find all tours");
    user.click("Method 2").choose("Strategy", "Iterative DFS").click("Prune").click("Find all tours");
    user.click("a5").press(Key::End).wait_for("Iterative DFS, pruned, all tours found all 304 tours with ");
    assert!(user.sees("Backtracking, all tours needed 1,735,079."));
    assert_eq!(user.click("Copy").copied.matches("\t304\n").count(), 2, "{}", user.copied);
}

#[test]
fn find_all_from_every_start_counts_1728_tours() {
    let mut user = User::new();
    user.resize("5").click("Backtracking").click("Prune").click("Find all tours");
    user.click("Compare").click("Every start").settle();
    assert!(user.sees("It finds 1,728 tours from 13 squares") && user.sees("c3, 64 tours after "));
    let table = export(&mut user, "Table as CSV", "starts.csv");
    assert_eq!(table.matches(",304\n").count(), 4, "{table}");
}
