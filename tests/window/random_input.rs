//! Seeded random keys and clicks in every mode. Nothing may panic, and the window must stay usable.

use egui::{Key, Modifiers, Role};
use egui_kittest::kittest::{NodeT, Queryable};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::user::User;

const KEYS: &str = "Space Comma Period Home End Escape Enter Tab Backspace PageUp PageDown ArrowUp ArrowDown ArrowLeft \
                    ArrowRight Plus Minus F1 F2 F5 F8 F9 0 1 2 3 4 5 6 7 8 A B C D E F G H I J K L M N O P Q R S T U V W X Y Z";
const COMMAND_KEYS: &str = "1 2 3 4 5 Z Y S E";
const TEXTS: [&str; 9] = ["3", "5", "6", "3x7", "0", "-1", "a1", "99999999999999999999", "Étude"];
const PASTES: [&str; 4] = [
    "1 4 7 10\n12 9 2 5\n3 6 11 8",
    "a1 b3 c5 a1",
    "1 . . . .\n. . . . .\n. . 25 . .\n. . . . .\n. . . . .",
    "{\"",
];

fn random_key(names: &str, random: &mut Pcg64Mcg) -> Key {
    let names: Vec<&str> = names.split_whitespace().collect();
    Key::from_name(names.choose(random).unwrap()).unwrap()
}

fn do_something(user: &mut User, random: &mut Pcg64Mcg) {
    // Whatever is written goes to the test's own folder.
    if user.harness.query_by_role_and_label(Role::TextInput, "File path").is_some() {
        user.name_file(&format!("{}.ron", random.random_range(0..3)));
        return;
    }
    match random.random_range(0..100) {
        0..40 => _ = user.press(random_key(KEYS, random)),
        40..52 => _ = user.press_with(Modifiers::COMMAND, random_key(COMMAND_KEYS, random)),
        52..55 => user.harness.event(egui::Event::Text(TEXTS.choose(random).unwrap().to_string())),
        55..57 => user.harness.event(egui::Event::Paste(PASTES.choose(random).unwrap().to_string())),
        _ => {
            let roles = [Role::Button, Role::RadioButton, Role::CheckBox, Role::ComboBox, Role::Link];
            let controls: Vec<_> = user.harness.query_all_by(|node| roles.contains(&node.role())).collect();
            if let Some(control) = controls.choose(random)
                && !control.accesskit_node().label().is_some_and(|name| name.starts_with("Quit"))
            {
                control.click();
            }
        }
    }
    user.frames(1);
}

fn discard_everything(user: &mut User) {
    while user.sees("Save your work first?") {
        user.click("Discard");
    }
}

/// Closes whatever is open, and does the main job.
fn assert_still_works(user: &mut User) {
    for _ in 0..4 {
        user.press(Key::Escape);
    }
    user.press(Key::Q);
    discard_everything(user);
    user.drop_file("fresh.txt", "1 4 7 10\n12 9 2 5\n3 6 11 8");
    discard_everything(user);
    user.wait_until("the tour, opened or marked", |user| {
        user.sees("An open tour of the 3×4") || user.sees("fresh.txt")
    });
}

#[test]
fn random_input_never_breaks_the_window() {
    // For a longer run: `SEEDS=200 cargo test random_input`.
    let seeds = std::env::var("SEEDS").map_or(10, |seeds| seeds.parse().unwrap());
    for seed in 0..seeds {
        println!("seed {seed}");
        let random = &mut Pcg64Mcg::seed_from_u64(seed);
        let mut user = if seed % 3 == 0 { User::at_size(900.0, 600.0) } else { User::new() };
        let tab = random_key(&(1 + seed % 5).to_string(), random);
        user.resize(["5", "6"][seed as usize % 2]).press_with(Modifiers::COMMAND, tab);
        for _ in 0..150 {
            do_something(&mut user, random);
        }
        assert_still_works(&mut user);
    }
}
