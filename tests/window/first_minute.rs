//! What a newcomer meets: few controls, a knight, a board that holds still, and tours that differ.

use std::collections::BTreeSet;

use egui::{Key, Rect, Role, Shape};
use egui_kittest::kittest::{NodeT, Queryable};
use knights_tour::{Size, Square};

use crate::user::{STRATEGIES, User};

fn board_place(user: &User) -> Rect {
    let board = user.harness.query_all_by_role(Role::Canvas).find(|node| {
        node.accesskit_node().label().is_some_and(|name| name.starts_with("The ") && name.contains(" board"))
    });
    board.unwrap().rect()
}

/// The names of all the controls of some kinds, apart from the squares.
fn controls(user: &User, roles: &[Role]) -> Vec<String> {
    let nodes = user.harness.query_all_by(|node| roles.contains(&node.role()));
    let names = nodes.map(|node| node.accesskit_node().label().unwrap_or_default());
    names.filter(|name| Size::CHESS.parse_square(name).is_err()).collect()
}

/// The lines of a path's drawing, with the one that closes it.
fn drawing(path: &[[u16; 2]]) -> BTreeSet<[[u16; 2]; 2]> {
    let pairs = path.iter().zip(path.iter().cycle().skip(1));
    let moves = pairs.filter(|(from, to)| from[0].abs_diff(to[0]) * from[1].abs_diff(to[1]) == 2);
    moves.map(|(&from, &to)| [from.min(to), from.max(to)]).collect()
}

/// The same for every turn and mirror image of a drawing on a square board.
fn family(path: &[Square], side: u16) -> BTreeSet<BTreeSet<[[u16; 2]; 2]>> {
    let mut path: Vec<[u16; 2]> = path.iter().map(|square| [square.row(), square.col()]).collect();
    let mut drawings = BTreeSet::new();
    for _ in 0..4 {
        path = path.iter().map(|&[row, col]| [col, row]).collect();
        drawings.insert(drawing(&path));
        path = path.iter().map(|&[row, col]| [side - 1 - row, col]).collect();
        drawings.insert(drawing(&path));
    }
    drawings
}

#[test]
fn the_first_screen_has_few_controls_and_the_bar_comes_with_the_run() {
    use Role::{Button, CheckBox, ComboBox, Link, RadioButton, Slider, TextInput};
    let mut user = User::new();
    let all = controls(&user, &[Button, CheckBox, ComboBox, Link, RadioButton, Slider, TextInput]);
    assert!(all.len() <= 22 && !user.sees("Step forward"), "{all:?}");

    user.click("Strategy");
    let entries: Vec<String> = controls(&user, &[RadioButton]);
    let named: Vec<&str> = entries.iter().filter_map(|entry| Some(entry.split_once(", ")?.0)).collect();
    assert_eq!(named, STRATEGIES);

    let path = user.press(Key::Escape).click("e4").press(Key::End).wait_for("Found").path("8");
    assert!(user.sees(&format!("tour from e4 to {}: ", Size::CHESS.name(path[63]))));
    assert!(user.sees("Step forward") && !user.sees("crossings"));
}

#[test]
fn no_mode_makes_the_left_panel_wider_than_the_first_screen_has_it() {
    let right_edge = |user: &User| {
        let is_control =
            |role| [Role::Button, Role::ComboBox, Role::RadioButton, Role::TextInput].contains(&role);
        let places = user.harness.query_all_by(|node| is_control(node.role())).map(|node| node.rect());
        let in_the_panel =
            places.filter(|place| place.left() < 250.0 && (50.0..700.0).contains(&place.top()));
        in_the_panel.map(|place| place.right()).fold(0.0, f32::max)
    };
    let mut user = User::new();
    let usual = right_edge(&user);
    for mode in ["Play", "Puzzle", "Compare", "Every start", "Experiment", "Count", "Check", "Programs"] {
        let edge = right_edge(user.click(mode));
        assert!((200.0..usual + 0.5).contains(&edge), "{mode}: {edge}, not {usual}");
    }
}

#[test]
fn a_knight_follows_the_pointer_until_it_is_put_down() {
    let mut user = User::new();
    let is_knight_on = |user: &User, name: &str| {
        let square = user.harness.get_by_label(name).rect();
        user.harness.output().shapes.iter().any(|painted| match &painted.shape {
            Shape::Mesh(mesh) => {
                mesh.texture_id != Default::default() && square.contains_rect(mesh.calc_bounds())
            }
            _ => false,
        })
    };
    for tab in ["Solve", "Play", "Compare"] {
        assert!(is_knight_on(user.click(tab), "a8"));
        for name in ["e4", "h1"] {
            user.harness.get_by_label(name).hover();
            assert!(is_knight_on(user.frames(2), name) && !is_knight_on(&user, "a8"), "{tab}");
        }
    }
    user.click("Solve").press(Key::P).click("e4").settle().harness.get_by_label("h1").hover();
    assert!(!is_knight_on(user.frames(2), "h1"));
}

#[test]
fn the_menu_of_strategies_stays_where_it_is() {
    let mut user = User::new();
    let place = |user: &mut User| user.frames(2).harness.get_by_label("STRATEGY").rect().top();
    let before = place(&mut user);
    // A button is a pixel taller than an empty row.
    assert!((place(user.click("a8").settle()) - before).abs() <= 1.0);
    assert!((place(user.press(Key::Num9)) - before).abs() <= 1.0, "with a program in place of a strategy");
}

/// The search tree is left out, since it is a panel that shares the board's room.
#[test]
fn no_option_moves_the_board() {
    for (width, height) in [(1280.0, 800.0), (900.0, 600.0)] {
        let mut user = User::at_size(width, height);
        user.resize("6").press(Key::P);
        let place = board_place(&user);
        let check = |user: &mut User, what: &str| {
            assert_eq!(board_place(user.frames(2)), place, "after {what}, at {width}×{height}");
        };
        check(user.click("a6").settle(), "the first click");
        for strategy in STRATEGIES {
            check(user.click(strategy), strategy);
            for switch in controls(&user, &[Role::CheckBox]) {
                let is_in_view = user.harness.get_by_label(&switch).rect().bottom() < height;
                let is_of_this_strategy = strategy == "Backtracking" || switch.contains("rule");
                if is_in_view && is_of_this_strategy && switch != "Search tree" {
                    check(user.click(&switch), &switch);
                    user.click(&switch);
                }
            }
        }
        user.click("Auto");
        for option in ["Closed", "Symmetric", "Quarter turn", "Any tour", "Another tour"] {
            check(user.click(option).press(Key::End).settle(), option);
        }
        for entry in ["Dark", "Crossings, turns and records", "Name squares by row and column"] {
            check(user.choose("View", entry), entry);
        }
        for key in [Key::N, Key::L, Key::E, Key::O, Key::M, Key::V, Key::V, Key::V, Key::F, Key::T, Key::T] {
            check(user.press(key), key.name());
        }
        check(user.choose("Shape", "Rectangle"), "Rectangle");
    }
}

#[test]
fn each_start_has_a_tour_of_its_own_that_repeats() {
    let mut user = User::new();
    let mut tour_from = |name: &str| user.click(name).press(Key::End).settle().path("8");
    let names = ["a8", "b8", "h1", "e4", "d5", "c3"];
    let tours = names.map(&mut tour_from);
    let families: BTreeSet<_> = tours.iter().map(|tour| family(tour, 8)).collect();
    assert_eq!(families.len(), names.len());
    assert_eq!(tour_from("e4"), tours[3]);
}

#[test]
fn another_tour_is_never_a_mirror_image_of_the_last() {
    let mut user = User::new();
    // This problem has only five drawings, so the same one would soon come twice running.
    user.resize("6").click("Symmetric").click("Quarter turn").click("a6");
    let mut last = family(&user.press(Key::End).settle().path("6"), 6);
    for _ in 0..12 {
        let next = family(&user.press(Key::R).settle().path("6"), 6);
        assert_ne!(next, last);
        last = next;
    }

    // Round the hole there is one loop, which can only be run backwards.
    user.click("Any tour").resize("3").click_to("make holes").click("b2").click_to("choose the start");
    let only = user.click("a3").press(Key::End).settle().path("3");
    assert_eq!(user.press(Key::R).wait_for("No other tour").settle().path("3"), only);
}
