//! Rewinding, explaining, comparing and presenting.

use egui::{Key, Modifiers};
use knights_tour::Square;

use crate::user::User;

#[test]
fn a_long_search_is_scrubbed_both_ways() {
    let mut user = User::new();
    user.press(Key::P).click("Backtracking").click("a8").settle();
    assert_eq!(user.path("8").len(), 1);
    let middle = user.enter("Step number", "5,000,000").settle().path("8");
    assert!(user.press(Key::End).wait_for("Found").sees("of 16,501,402\n"));
    assert_eq!(user.enter("Step number", "5000000").settle().path("8"), middle);
    assert_ne!(user.click("Timeline").settle().path("8"), middle);
}

#[test]
fn dead_ends_are_jumped_to_and_explained() {
    let mut user = User::new();
    user.press(Key::P).click("Backtracking").click("a8").click("Next dead end").settle();
    let first = user.path("8");
    assert!(user.sees("is a dead end") && user.sees("Now: return false") && !user.sees("placements"));
    assert!(user.sees("  no move left\n"));
    assert!(
        user.press(Key::Period).sees("so that move is taken back")
            && user.sees("Now: unmark next")
            && user.sees("already tried")
    );
    assert_ne!(user.press(Key::D).settle().path("8"), first);
    assert_eq!(user.click("Previous dead end").settle().path("8"), first);
}

#[test]
fn the_two_stacks_show_the_same_search() {
    let mut user = User::new();
    user.press(Key::P).click("Backtracking").click("a8").enter("Step number", "5").settle();
    // a8 b6 c4 d2 by the first move; from d2 that leaves the board, so f1 is by the second.
    assert!(user.sees("Now: 5 extend(f1)  next: h2\n4 extend(d2)  next: f1\n3 extend(c4)  next: d2"));
    user.click("Iterative DFS").settle().enter("Step number", "5").settle();
    assert!(user.sees("Now: 5 (f1, i=3)  next: h2\n4 (d2, i=2)  next: f1\n3 (c4, i=1)  next: d2"));
}

#[test]
fn warnsdorff_shows_its_exits_and_ties() {
    let mut user = User::new();
    user.press(Key::P).click("Warnsdorff").click("a8").settle();
    assert!(user.sees("b6, the chosen move with 5 exits") && user.sees("c7, a tied move with 5 exits"));
    assert!(user.sees("From a8 the knight will go to b6, which has the fewest exits (5)."));
    assert!(user.sees("It ties with c7, so the move order decides."));
    assert!(
        user.press(Key::Period).sees("From b6 the knight will go to c8, which has the fewest exits (3).")
    );
    assert!(user.sees("c8, the chosen move with 3 exits"));
}

#[test]
fn a_depth_first_search_shows_the_move_order_and_no_exits() {
    let mut user = User::new();
    user.press(Key::P);
    for strategy in ["Backtracking", "Iterative DFS"] {
        user.click(strategy).click("a8").settle();
        assert!(user.sees("b6, the chosen move, 1st in the move order"));
        assert!(user.sees("c7, a possible move, 2nd in the move order") && !user.sees("exit"));
    }
}

#[test]
fn the_heat_map_adds_up_to_the_placements() {
    let mut user = User::new();
    user.resize("5").click("Backtracking").click("a5").press(Key::End).press(Key::M).wait_for("Found");
    let text = user.text();
    let heat =
        text.lines().filter(|line| line.contains(", number ") && !line.starts_with("The")).map(|line| {
            line.rsplit(", ")
                .next()
                .unwrap()
                .split(' ')
                .next()
                .unwrap()
                .replace(',', "")
                .parse::<u64>()
                .unwrap()
        });
    assert_eq!(heat.sum::<u64>(), 8840);
    assert!(user.sees("placements on a square"));
}

#[test]
fn a_race_goes_placement_for_placement() {
    let mut user = User::new();
    user.resize("5")
        .click("Compare")
        .click("Add a method")
        .click("Prune")
        .choose("Strategy", "Iterative DFS");
    user.press(Key::P).click("a5").settle().enter("Step number", "20").settle();
    assert_eq!(
        user.click("Copy").copied.lines().filter(|line| line.contains("\tSearching\t20\t")).count(),
        3,
        "{}",
        user.copied
    );
    user.press(Key::End).wait_for("Warnsdorff found a tour with 25 placements; Iterative DFS needed 8,840.");
    assert!(user.click("Copy").sees("Race over"));
    assert!(user.copied.starts_with(
        "Method\tOutcome\tPlacements\tBacktracks\tSolver time\nBacktracking\tFound\t8,840\t8,815\t"
    ));
    assert!(user.copied.contains("\nWarnsdorff\tFound\t25\t0\t"));
    assert_eq!(user.press(Key::Home).settle().path("5").len(), 1);
}

#[test]
fn an_endless_race_can_be_stopped() {
    let mut user = User::new();
    user.click("Compare")
        .click("d5")
        .press(Key::End)
        .wait_for("Found")
        .press(Key::Escape)
        .wait_for("Race over");
    assert!(user.sees("Stopped"));
}

#[test]
fn every_start_shows_warnsdorff_failing_from_e6_alone() {
    let mut user = User::new();
    user.click("Warnsdorff").click("Compare").click("Every start").settle();
    assert!(user.sees("It finds a tour from 63 squares; it gets stuck from e6 alone."));
    assert!(user.click("e6").press(Key::End).wait_for("Stuck").sees("Warnsdorff from e6"));

    user.resize("5")
        .click("Backtracking")
        .click("Compare")
        .click("Every start")
        .choose("Budget", "Give up after 10,000 placements")
        .settle();
    assert!(
        user.sees("a5, found after 8,840 placements")
            && user.sees("b5, no tour")
            && user.sees("over budget after 10,000")
    );
}

#[test]
fn demonstrations_open_paused_and_tours_replay() {
    let mut user = User::new();
    assert!(
        user.choose("Learn", "Euler rescues it").settle().sees("Paused  Euler's repair from e6 · 1 of 64")
    );
    assert!(user.press(Key::D).settle().sees("60 of 64") && user.press(Key::Period).sees("is reversed"));
    assert!(user.press(Key::End).wait_for("Found").sees("Euler rescues it"));

    assert!(user.press(Key::G).press(Key::I).settle().sees("Opened  The Turk"));
    assert_eq!(
        user.press(Key::Home).press(Key::Period).settle().path("8"),
        [Square::new(4, 3), Square::new(3, 5)]
    );
}

#[test]
fn presenting_leaves_the_board_and_the_transport() {
    let mut user = User::new();
    user.press(Key::F5).press(Key::Num4).press(Key::Enter).press(Key::Space).press(Key::Period).settle();
    assert!(!user.sees("STRATEGY") && user.sees("Step forward") && user.sees("fewest exits"));
    assert!(
        !user.sees("mark that square")
            && user.click("Show the pseudocode").sees("Now: go where they are fewest")
    );
    assert!(user.press(Key::B).enter("Board size", "6").sees("The 6×6 board"));
    assert!(user.press(Key::End).settle().press(Key::Escape).frames(2).sees("STRATEGY"));
    assert!(user.press_with(Modifiers::NONE, Key::F1).frames(2).sees("Next dead end"));
}

#[test]
fn every_row_and_column_of_beverleys_tour_shows_its_sum() {
    let mut user = User::new();
    user.press(Key::G).press(Key::J).settle();
    let sums = |user: &User| user.harness.state().as_ref().unwrap().pictures()[0].matches(">260<").count();
    assert_eq!(sums(&user), 16);
    assert_eq!(sums(user.choose("View", "Row and column sums")), 0);
}

#[test]
fn a_single_tile_is_said_to_be_too_small_to_divide_at_every_step() {
    let mut user = User::new();
    user.press(Key::P).click("Divide and conquer").click("a8").settle();
    for key in [Key::Home, Key::Period, Key::Period, Key::Period, Key::End] {
        assert!(user.press(key).settle().sees("This board is too small to divide"));
        assert!(user.sees("from a8 · too small to divide") && !user.sees("1 tile"));
    }
}

#[test]
fn every_start_names_the_tie_rule() {
    let mut user = User::new();
    user.resize("5").click("Warnsdorff").click("Compare").click("Every start").settle();
    assert!(user.sees("Warnsdorff, ties by move order · 25 of 25 starts"));
    assert!(user.choose("Tie-break", "Random").settle().sees("Warnsdorff, ties at random (seed 0)"));
    assert!(user.click("Auto").settle().sees("Auto · 25 of 25 starts"));
}
