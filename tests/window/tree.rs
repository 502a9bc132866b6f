//! The search tree beside the board.

use egui::{Event, Key, Modifiers, Pos2, Rect, vec2};
use egui_kittest::kittest::Queryable;

use crate::user::User;

/// The first 7,403 placements from a5 on 5×5 end in a dead end, after 22 moves.
const DEAD_END: &str = "14784";
const FIRST_FAILURE: &str = "Move 8, d1: failed after 1,826 placements";
const STRIP: &str = "The whole search · 8,840 placements";

impl User {
    fn with_a_tree(size: &str, start: &str) -> Self {
        let mut user = Self::new();
        user.resize(size).press(Key::P).click("Backtracking").press(Key::Y).click(start).settle();
        user
    }

    fn at_the_dead_end() -> Self {
        let mut user = Self::with_a_tree("5", "a5");
        user.press(Key::End).settle().enter("Step number", DEAD_END).settle();
        user
    }

    #[track_caller]
    fn place_of(&self, name: &str) -> Rect {
        let node = self.harness.query_all_by_label(name).next();
        node.unwrap_or_else(|| panic!("no {name:?} in:\n{}", self.text())).rect()
    }

    fn point_at(&mut self, place: Pos2) -> &mut Self {
        self.harness.hover_at(place);
        self.frames(3)
    }

    fn click_at(&mut self, place: Pos2) -> &mut Self {
        self.point_at(place);
        for pressed in [true, false] {
            let button = egui::PointerButton::Primary;
            self.harness.event(Event::PointerButton {
                pos: place,
                button,
                pressed,
                modifiers: Modifiers::NONE,
            });
        }
        self.settle()
    }

    fn step(&self) -> u64 {
        let field = self.harness.get_by_role_and_label(egui::Role::TextInput, "Step number");
        field.value().unwrap().replace(',', "").parse().unwrap()
    }
}

#[test]
fn the_tree_is_offered_only_for_a_search_that_is_a_tree() {
    let mut user = User::new();
    assert!(!user.press(Key::Y).sees("Search tree") && !user.sees("SEARCH TREE"));
    user.click("Iterative DFS").press(Key::Y).wait_for("The tree grows here");
    user.press(Key::P).click("a8").press(Key::Period).wait_for("Move 2, b6: on the path");
    user.press(Key::F5).wait_for("Move 2, b6: on the path").click("Hide the search tree");
    assert!(!user.sees("SEARCH TREE"));
    user.click("Show the search tree").press(Key::F5).click("Warnsdorff");
    assert!(!user.sees("SEARCH TREE"));
    user.click("Iterative DFS").resize("201").wait_for("This is only for boards of up to 200×200.");
}

#[test]
fn pointing_shows_a_position_and_a_click_goes_there() {
    let mut user = User::at_the_dead_end();
    let path = user.path("5");
    assert!(user.sees("Move 22, e4: a dead end") && user.sees("Move 8, b1: still to try"));

    let move_nine = user.place_of("Move 9, b4: on the path").center();
    assert_eq!(user.point_at(move_nine).path("5"), path[..9]);
    assert!(user.sees("Preview") && user.sees("b4 is on the path."));
    assert_eq!(user.point_at(Pos2::ZERO).path("5"), path);

    assert_eq!(user.click_at(move_nine).path("5"), path[..9]);
    assert!(!user.sees("Preview") && !user.sees("Move 22"));
    // Seven moves, four branches there and back, and two more moves.
    assert_eq!(user.step(), 7 + 2 * (1826 + 1792 + 1835 + 1850) + 2);
}

#[test]
fn a_branch_unfolds_and_folds_again() {
    let mut user = User::at_the_dead_end();
    let branches = |user: &User| user.text().matches("Move 9, ").count();
    assert_eq!(branches(&user), 1);
    let triangle = user.place_of(FIRST_FAILURE).center();
    assert!(branches(user.click_at(triangle)) > 1);
    assert_eq!(user.step().to_string(), DEAD_END);

    let minus = user.place_of(FIRST_FAILURE).left_center() - vec2(9.0, 0.0);
    assert_eq!(branches(user.click_at(minus)), 1);
    let name = user.place_of(FIRST_FAILURE).left_center() - vec2(20.0, 0.0);
    assert_eq!(user.click_at(name).step(), 8);
}

#[test]
fn the_tree_and_the_strip_work_by_keyboard() {
    let mut user = User::at_the_dead_end();
    user.press(Key::I).wait_for("In the tree: Move 22, e4: a dead end");
    for _ in 0..14 {
        user.press(Key::ArrowUp);
    }
    for _ in 0..5 {
        user.press(Key::ArrowLeft);
    }
    user.wait_for(&format!("In the tree: {FIRST_FAILURE}"));
    assert_eq!(user.path("5").len(), 8);
    user.press(Key::U).press(Key::ArrowDown).wait_for("In the tree: Move 9, ");
    assert_eq!(user.press(Key::Enter).settle().step(), 9);

    let before = user.place_of("Move 7, c3: on the path");
    let zoomed = user.press(Key::Plus).place_of("Move 7, c3: on the path");
    assert!(zoomed.width() > before.width());
    let panned = user.press_with(Modifiers::SHIFT, Key::ArrowRight).place_of("Move 7, c3: on the path");
    assert!(panned.left() < zoomed.left());
    assert_eq!(user.press(Key::Num0).place_of("Move 7, c3: on the path"), before);

    assert_eq!(user.press(Key::Tab).press(Key::ArrowRight).settle().step(), 9 + 177);
    user.press(Key::Plus).wait_for("Placements 57 to ").press(Key::Num0).wait_for(STRIP);
}

#[test]
fn the_strip_is_scrubbed_and_zoomed() {
    let mut user = User::at_the_dead_end();
    let strip = user.place_of(STRIP);
    let previewed = user.point_at(strip.center()).path("5");
    assert!(user.click_at(strip.center()).step().abs_diff(17_655 / 2) < 20);
    assert_eq!(user.path("5"), previewed);

    user.harness.event(Event::Zoom(100.0));
    user.wait_for(" of 8,840").click_at(strip.left_center() + vec2(1.0, 0.0));
    assert!(user.step().abs_diff(17_655 / 2 - 88) < 25);
    user.click("All steps").wait_for(STRIP);
}

#[test]
fn a_pruned_search_is_seen_whole_and_says_why() {
    let mut user = User::with_a_tree("5", "a5");
    user.click("Prune").settle().press(Key::D).wait_for(": pruned, ");
    user.press(Key::I).press(Key::ArrowUp).press(Key::ArrowDown).wait_for(" is pruned. ");

    user.resize("3x4").click("Prune").settle().click("Unfold all").wait_for("Move 12, ");
    assert!(user.sees("tried later") && user.path("3x4").len() == 1);
    user.press(Key::End).wait_for(": a tour").click("Fold all").wait_for("Unfold all");
}

#[test]
fn cut_off_squares_say_since_when() {
    let mut user = User::at_the_dead_end();
    user.press(Key::X).wait_for("cut off since move ").press(Key::Home).wait_for("No square is cut off.");
}

#[test]
fn the_tree_is_exported_beside_the_board() {
    let mut user = User::at_the_dead_end();
    user.press_with(Modifiers::COMMAND, Key::E)
        .choose("Export format", "SVG picture")
        .settle()
        .click("Export…")
        .type_path("tree.svg");
    let svg = std::fs::read_to_string(user.file("tree.svg")).unwrap();
    assert!(svg.contains(">1,826<") && svg.contains(STRIP) && svg.contains("dead end"));
}
