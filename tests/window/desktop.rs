//! What the desktop does to the window: covering it, closing it, and zooming it.

use std::time::{Duration, Instant};

use egui::{Key, Modifiers, RawInput, ViewportCommand, ViewportEvent, ViewportId};

use crate::user::User;

/// One frame of a covered window, as eframe runs it. Returns what the app asks of the window.
fn covered_frame(user: &mut User, events: Vec<ViewportEvent>) -> Vec<ViewportCommand> {
    let mut input = RawInput::default();
    let window = input.viewports.entry(ViewportId::ROOT).or_default();
    window.occluded = Some(true);
    window.events = events;

    let ctx = user.harness.ctx.clone();
    let app = user.harness.state_mut().as_mut().unwrap();
    let mut output = ctx.run_logic(&input, |ctx| app.advance(ctx, Duration::from_millis(100)));
    output.viewport_commands.remove(&ViewportId::ROOT).unwrap_or_default()
}

#[test]
fn closing_a_covered_window_asks_about_a_game() {
    let mut user = User::new();
    user.click("Play").click("a1").click("b3");
    let commands = covered_frame(&mut user, vec![ViewportEvent::Close]);
    assert!(commands.contains(&ViewportCommand::CancelClose));
    assert!(commands.contains(&ViewportCommand::Focus));
    assert!(!commands.contains(&ViewportCommand::Close));
    user.wait_for("Cancel");
}

#[test]
fn a_covered_window_with_nothing_to_lose_closes() {
    let mut user = User::new();
    assert!(covered_frame(&mut user, vec![ViewportEvent::Close]).contains(&ViewportCommand::Close));
    // The app's own command comes back as one more request.
    assert!(!covered_frame(&mut user, vec![ViewportEvent::Close]).contains(&ViewportCommand::CancelClose));
}

#[test]
fn a_search_goes_on_in_a_covered_window() {
    let mut user = User::new();
    user.click("e4");
    let began = Instant::now();
    while user.harness.state().as_ref().unwrap().is_working() {
        assert!(began.elapsed() < Duration::from_secs(30));
        covered_frame(&mut user, Vec::new());
    }
    assert_eq!(user.frames(1).path("8").len(), 64);
}

#[test]
fn the_users_zoom_comes_back_after_a_presentation() {
    let mut user = User::new();
    user.press_with(Modifiers::COMMAND, Key::Plus).press_with(Modifiers::COMMAND, Key::Equals);
    assert_eq!(user.harness.ctx.zoom_factor(), 1.2);
    user.press(Key::F5).frames(2);
    assert!(user.harness.ctx.zoom_factor() > 1.2);
    user.press(Key::F5).frames(2);
    assert_eq!(user.harness.ctx.zoom_factor(), 1.2);
    user.press_with(Modifiers::COMMAND, Key::Num0).frames(1);
    assert_eq!(user.harness.ctx.zoom_factor(), 1.0);
}

#[test]
fn on_macos_no_key_is_called_ctrl() {
    let mut user = User::new();
    user.harness.ctx.set_os(egui::os::OperatingSystem::Mac);
    assert!(user.press(Key::F1).frames(2).sees("Copy or paste a tour") && !user.sees("Ctrl"));
    user.press(Key::Escape).press(Key::G).press(Key::Num1);
    while !user.sees("takes a move back") {
        user.press(Key::PageDown).settle();
    }
    assert!(!user.sees("Ctrl"));
}
