//! Finding a tour.

use egui::Key;
use egui_kittest::kittest::Queryable;
use knights_tour::Square;

use crate::user::User;

#[test]
fn one_click_animates_a_tour() {
    let mut user = User::new();
    assert!(user.sees("Click a square"));
    user.click("e4").wait_for("10 of 64 squares");
    assert_eq!(user.path("8").len(), 10);
    let path = user.wait_for("Found").path("8");
    assert_eq!((path.len(), path[0]), (64, Square::new(4, 4)));
}

#[test]
fn an_idle_window_does_not_repaint() {
    let mut user = User::new();
    user.click("e4").press(Key::End).settle().harness.remove_cursor();
    assert!(user.frames(20).harness.try_run().is_ok());
    user.click("Backtracking").press(Key::Space).settle();
    // The solver runs a little ahead before it has to wait.
    let comes_to_rest = (0..1000).any(|_| user.harness.run_ok().is_some());
    assert!(comes_to_rest && user.sees("Paused"));
}

#[test]
fn the_keyboard_alone_picks_a_square_and_steps() {
    let mut user = User::new();
    user.press(Key::Num4)
        .press(Key::ArrowDown)
        .press(Key::ArrowRight)
        .press(Key::ArrowRight)
        .press(Key::Enter);
    user.press(Key::Space).press(Key::Home).settle();
    assert_eq!(user.path("8"), [Square::new(1, 2)]);
    assert!(user.press(Key::Period).press(Key::Period).sees("Paused  Warnsdorff from c7 · 3 of 64 squares"));
    assert_eq!(user.press(Key::Comma).path("8").len(), 2);
}

#[test]
fn backtracking_visibly_takes_moves_back() {
    let mut user = User::new();
    user.resize("4").click("Backtracking").click("a4").press(Key::Home).settle();
    let lengths: Vec<usize> = (0..20).map(|_| user.click("Step forward").path("4").len()).collect();
    assert!(
        lengths.windows(2).all(|pair| pair[0].abs_diff(pair[1]) == 1) && !lengths.is_sorted(),
        "{lengths:?}"
    );
    assert!(user.sees("This board has no tour"), "theory speaks at once");
    assert!(user.choose("Speed", "Full speed").click("Play").wait_for("Impossible").sees("2,223 placements"));
}

#[test]
fn impossible_stuck_and_stopped_read_differently() {
    let mut user = User::new();
    user.resize("5").click("b5").wait_for("Impossible");
    assert!(user.sees("13 light squares and 12 dark"));

    user.resize("8").click("Warnsdorff").click("e6").press(Key::End).wait_for("Stuck");
    assert!(user.sees("after 60 of 64 squares. A tour may still exist."));

    user.click("Iterative DFS").press(Key::End).wait_for("Searching").press(Key::Escape).wait_for("Stopped");
    assert!(user.sees("nothing is decided"));
}

#[test]
fn a_new_click_size_or_strategy_leaves_nothing_of_the_old_search() {
    let mut user = User::new();
    user.full_speed().click("Backtracking").click("d5").wait_for("placements");
    assert_eq!(user.click("b2").wait_for("placements").path("8")[0], Square::new(6, 1));
    assert_eq!(user.click("Auto").wait_for("Found").frames(5).path("8").len(), 64);
    assert!(user.click("Backtracking").resize("6x7").wait_for("of 42 squares").sees("Backtracking from b2"));
    assert!(user.resize("1x7").frames(5).path("1x7").is_empty());
    assert!(user.sees("The 1×7 board"));
}

#[test]
fn a_drag_of_the_size_slider_keeps_the_start_and_is_one_undo() {
    let mut user = User::new();
    user.press(Key::P).click("e4").resize("9");
    let slider = user.harness.get_by_label("Side").rect();
    user.harness.hover_at(slider.center());
    user.frames(1).harness.drag_at(slider.center());
    for share in [0.3, 0.0, 0.6] {
        user.frames(2).harness.hover_at(slider.lerp_inside([share, 0.5]));
    }
    user.frames(2).harness.drop_at(slider.lerp_inside([0.6, 0.5]));
    assert!(user.settle().sees("Auto from e4") && !user.sees("The 9×9 board"));
    assert!(user.press_with(egui::Modifiers::COMMAND, Key::Z).sees("The 9×9 board"));
}

#[test]
fn the_move_order_and_the_seed_change_the_run() {
    let mut user = User::at_size(1280.0, 1200.0);
    user.full_speed().click("Warnsdorff").click("a8").settle();
    assert_eq!(user.path("8")[1], Square::new(2, 1));
    user.click("Move order").frames(10).click("Try 1 down, 2 right earlier").settle();
    assert_eq!(user.path("8")[1], Square::new(1, 2));

    let first = user.choose("Tie-break", "Random").enter("Seed", "41").settle().path("8");
    assert_ne!(user.click("Next").settle().path("8"), first);
    assert_eq!(user.enter("Seed", "41").settle().path("8"), first);
}

#[test]
fn sizes_at_and_past_the_limits_are_handled() {
    let mut user = User::at_size(900.0, 600.0);
    assert!(user.resize("7").frames(5).sees("Click a square"), "Enter in a field picks no square");
    assert!(user.resize("5,6").frames(5).sees("5×6 board"));
    assert!(user.resize("1").click("a1").wait_for("Found").sees("1 of 1 square"));
    assert!(user.resize("10001").wait_for("must be from 1 to 10,000").sees("The 1×1 board"));
    user.resize("100").press(Key::Enter).press(Key::End).wait_for("10,000 of 10,000 squares");
    assert!(user.press(Key::Num2).settle().sees("Iterative DFS is the same search at any size"));
}

#[test]
fn a_small_window_folds_its_panels_and_keeps_every_control_in_view() {
    use egui_kittest::kittest::Queryable;
    // 900×600 at 150%.
    let mut user = User::at_size(600.0, 400.0);
    assert!(!user.sees("STRATEGY") && user.click("Show the left panel").sees("STRATEGY"));
    user.click("a8").settle();
    for (tab, last_control) in [(Key::Num1, "Speed"), (Key::Num2, "New game")] {
        let rect = user.press_with(egui::Modifiers::COMMAND, tab).harness.get_by_label(last_control).rect();
        assert!(rect.right() <= 600.0 && rect.bottom() <= 400.0, "{last_control}");
    }
}

#[test]
fn the_longest_path_is_offered_beside_the_reason_and_can_be_saved_and_undone() {
    let mut user = User::new();
    user.resize("4").click("a4").wait_for("Impossible").click("Longest path").settle();
    assert!(user.sees("has 15 of 16 squares. That is proved.") && user.sees("six pieces"));
    assert_eq!(user.path("4").len(), 15);
    user.save_as("longest");
    assert_eq!(knights_tour::Document::open(user.file("longest.ron")).unwrap().tour.len(), 15);
    user.press_with(egui::Modifiers::COMMAND, Key::Z).wait_for("Impossible");
    assert_eq!(
        user.resize("3").settle().press_with(egui::Modifiers::SHIFT, Key::L).settle().path("3").len(),
        8
    );
}
