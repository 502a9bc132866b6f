//! Menus and options, with no pointer.

use egui::{Key, Modifiers};

use crate::user::User;

#[test]
fn a_menu_opens_with_alt_and_is_used_with_the_arrows() {
    let mut user = User::new();
    user.resize("5").click("a5").press(Key::End).settle();
    let before = user.text();
    for (key, entry) in [(Key::F, "Save As…"), (Key::E, "Undo"), (Key::V, "Dark"), (Key::L, "Open a Lesson…")]
    {
        assert!(user.press_with(Modifiers::ALT, key).frames(2).sees(entry), "{entry}");
        assert_eq!(user.press(Key::Escape).frames(2).text(), before, "{entry}");
    }
    // No letter does its own work while Alt is held.
    for key in [Key::S, Key::C, Key::N, Key::G, Key::Num2, Key::Home] {
        assert_eq!(user.press_with(Modifiers::ALT, key).settle().text(), before, "{key:?}");
    }

    user.press(Key::F10).frames(2).press(Key::ArrowLeft).frames(2).wait_for("About");
    user.press(Key::ArrowLeft).frames(2).press(Key::ArrowDown).press(Key::ArrowDown).press(Key::Enter);
    user.wait_for("Lesson 2 · Backtracking");
}

#[test]
fn pruning_and_find_all_have_keys() {
    let mut user = User::new();
    user.resize("3x4").press(Key::Num2).click("a3").press_with(Modifiers::SHIFT, Key::P);
    user.wait_for("Backtracking, pruned,").press_with(Modifiers::SHIFT, Key::F);
    user.press(Key::End).wait_for("2 tours in all");
    assert!(!user.press_with(Modifiers::SHIFT, Key::P).settle().sees("pruned,"));
}
