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
