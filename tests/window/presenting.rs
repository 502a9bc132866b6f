//! A presentation, as the back row sees it.

use egui::Key;
use egui_kittest::kittest::Queryable;

use crate::user::User;

const PROJECTORS: [(f32, f32); 2] = [(1024.0, 768.0), (1920.0, 1080.0)];

#[test]
fn no_coordinate_is_cut_off_at_any_size_or_zoom() {
    for (width, height) in PROJECTORS {
        let mut user = User::at_size(width, height);
        user.press(Key::F5).frames(5);
        for size in ["100", "1000", "10000", "3x1001", "1000x3", "40x801"] {
            user.press(Key::B).enter("Board size", size).frames(3);
            let texts = user.painted_texts();
            assert!(
                ["a", "1"].iter().all(|label| texts.iter().any(|painted| painted.text == *label)),
                "{size}"
            );
            for key in [Key::Num0, Key::Plus, Key::Plus, Key::Plus, Key::Plus, Key::Plus] {
                user.press(key).assert_no_text_is_cut_off();
            }
        }
    }
}

#[test]
fn a_resting_pointer_leaves_no_label_on_the_board() {
    let has_label = |user: &User| user.painted_texts().iter().any(|painted| painted.text.starts_with("c3, "));
    let mut user = User::new();
    user.resize("5").click("Count").settle().press(Key::F5).frames(5);
    for key in [None, Some(Key::Period)] {
        user.harness.get_by_label_contains("c3, ").hover();
        assert!(has_label(user.frames(20)));
        match key {
            Some(key) => user.press(key),
            None => user.frames(50),
        };
        assert!(!has_label(&user));
    }
}

#[test]
fn the_gallery_is_presented_with_whole_sentences() {
    use Key::{A, B, C, D, E, F, H, I, J, K};
    for (width, height) in PROJECTORS {
        let mut user = User::at_size(width, height);
        user.press(Key::F5).frames(5);
        for _with_and_without_code in 0..2 {
            user.press(Key::F9);
            for item in [A, B, C, D, E, F, H, I, J, K] {
                user.press(Key::G).press(item).settle().frames(5).assert_no_text_is_cut_off();
                for key in [Key::Period, Key::Period, Key::D, Key::Period, Key::Period] {
                    user.press(key).settle().frames(5).assert_no_text_is_cut_off();
                }
            }
        }
    }
}

#[test]
fn the_stack_and_the_sentence_can_be_read_from_the_back() {
    for (width, height) in PROJECTORS {
        let mut user = User::at_size(width, height);
        user.press(Key::F5).frames(5).press(Key::G).press(Key::B).settle();
        let texts = user.press(Key::F9).press(Key::D).settle().frames(5).painted_texts();
        let frames: Vec<_> = texts.iter().filter(|painted| painted.text.contains(")  ")).collect();
        let sentence =
            texts.iter().find(|painted| painted.text.contains("h8 is") && painted.text.ends_with('.'));
        assert!(frames.len() >= 6, "{frames:?}");
        assert!(frames[0].size >= height / 45.0, "{frames:?}");
        assert!(sentence.unwrap().size >= height / 40.0, "{sentence:?}");
    }
}

#[test]
fn the_strategy_its_pruning_and_the_size_are_changed_without_leaving() {
    let mut user = User::at_size(1024.0, 768.0);
    user.press(Key::F5).frames(5).click("Change the board or the strategy").resize("5");
    user.click("Backtracking").click("Prune");
    user.click("Close").click("a5").press(Key::End).wait_for("Found\nBacktracking, pruned, from a5");
    assert!(user.press(Key::F8).frames(2).sees("STRATEGY") && !user.press(Key::Escape).sees("STRATEGY"));
    assert!(user.sees("End the presentation"));
}

/// The side of a board of 5×5, in pixels.
fn board_side(user: &User) -> f32 {
    5.0 * user.harness.get_by_label_contains("c3, ").rect().width() * user.harness.ctx.pixels_per_point()
}

#[test]
fn with_code_and_tree_on_a_small_screen_the_board_still_has_room() {
    let mut user = User::at_size(1024.0, 768.0);
    user.resize("5").press(Key::P).press(Key::Num2).click("a5").press(Key::D).settle();
    user.press(Key::Y).press(Key::F9).frames(3);
    assert!(board_side(&user) >= 330.0, "{}", board_side(&user));

    user.press(Key::F5).frames(5).press(Key::F9).frames(3).assert_no_text_is_cut_off();
    assert!(board_side(&user) >= 400.0, "{}", board_side(&user));
    assert!(["Now: return false", "no move left", "b2: a dead end"].iter().all(|part| user.sees(part)));
}

#[test]
fn in_a_low_window_a_card_stands_beside_the_board() {
    let mut user = User::at_size(900.0, 600.0);
    user.press(Key::G).press(Key::Num2).settle().press(Key::PageDown).settle().assert_no_text_is_cut_off();
    let card = user.harness.get_by_label_contains("The simplest plan").rect();
    assert!(card.right() < user.harness.get_by_label_contains("a5, ").rect().left());
    assert!(board_side(&user) >= 330.0, "{}", board_side(&user));
}

#[test]
fn a_presented_race_has_large_boards_and_large_results() {
    // The least side of a board, in pixels, for two, three and four lanes.
    for ((width, height), sides) in PROJECTORS.into_iter().zip([[420.0, 280.0, 220.0], [590.0, 550.0, 390.0]])
    {
        let mut user = User::at_size(width, height);
        user.resize("5").click("Compare").click("a5");
        for (added, side) in sides.into_iter().enumerate() {
            if added > 0 {
                user.press(Key::F5).frames(5).click("Add a method");
            }
            user.press(Key::End).wait_for("Race over").press(Key::F5).frames(5).assert_no_text_is_cut_off();
            let scale = user.harness.ctx.pixels_per_point();
            for board in user.harness.get_all_by_label_contains("The 5×5 board") {
                assert!(board.rect().width() * scale >= side, "{:?} for {side}", board.rect());
            }
            let texts = user.painted_texts();
            let result = texts.iter().find(|painted| painted.text == "8,840 placements").unwrap();
            assert!(texts.iter().all(|painted| painted.size <= result.size), "{result:?}");
        }
    }
}
