//! Turns key presses into actions.

use egui::{Context, Key, KeyboardShortcut, Modifiers};

use super::commands;
use crate::file::Format;
use crate::gui::command::Command;
use crate::gui::focus::{self, Focus, presses};
use crate::gui::{Actions, modes};
use crate::solve::Strategy;
use crate::state::{Action, DocumentKind, FileAction, LessonAction, LessonProgress, ModeKind, State};

/// The key of a list's item, counted from 0, as the digits lie on a keyboard. Only ten items have one.
pub fn digit(index: usize) -> Option<Key> {
    use Key::{Num0, Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9};
    [Num1, Num2, Num3, Num4, Num5, Num6, Num7, Num8, Num9, Num0].get(index).copied()
}

/// The shortcut of a tab of modes.
pub fn tab_shortcut(index: usize) -> Option<KeyboardShortcut> {
    Some(KeyboardShortcut::new(Modifiers::COMMAND, digit(index)?))
}

/// The keys that are no [`Command`], for the help.
pub fn other_keys() -> Vec<(&'static str, String)> {
    vec![
        ("Choose a square", "Arrows".to_owned()),
        ("Ten squares at a time", "Shift+Arrows".to_owned()),
        ("Click that square", "Enter".to_owned()),
        ("Choose a strategy", format!("1 to {}", Strategy::ALL.len())),
        ("Zoom the board", "+ and −".to_owned()),
        ("Whole board", "0".to_owned()),
        ("Larger or smaller text", "Ctrl + and −".to_owned()),
        ("Copy or paste a tour", "Ctrl+C, Ctrl+V".to_owned()),
        ("Go through the answers", "Up and Down".to_owned()),
        ("Choose a point of a plot", "Arrows".to_owned()),
        ("Open that run or board", "Enter".to_owned()),
        ("Previous or next plot", "Comma, Period".to_owned()),
        ("Choose a lesson's answer", "1 to 5".to_owned()),
        ("Next control", "Tab".to_owned()),
        ("Open a menu", "Alt+its letter, or F10".to_owned()),
    ]
}

/// What a request to copy means here: the table, or else the path.
pub fn copy(state: &State) -> Action {
    if let Some(table) = state.workspace.mode().table(state.context()) {
        return Action::Copy(table.tabbed());
    }
    let format = if state.shown().shows_a_path { Format::Grid } else { Format::Csv };
    FileAction::CopyAs(format).into()
}

pub fn read(ctx: &Context, state: &State, actions: &mut Actions) {
    for command in commands::ZOOM.iter().chain([&commands::ZOOM_IN_ALIAS]) {
        read_command(ctx, command, state, actions);
    }
    let focus = Focus::lately(ctx);
    if state.messages.prompt.is_some() || focus.covered {
        return;
    }
    let mut all: Vec<&Command> = modes::view(state).commands().iter().chain(commands::all()).collect();
    // A shortcut without Shift would match a press with it too, so those with Shift go first.
    all.sort_by_key(|command| !command.shortcut.modifiers.shift);
    for command in all {
        if is_free(ctx, command.shortcut, focus) {
            read_command(ctx, command, state, actions);
        }
    }
    if !focus.typing {
        read_digits(ctx, state, actions);
    }
}

fn read_command(ctx: &Context, command: &Command, state: &State, actions: &mut Actions) {
    for _ in 0..presses(ctx, command.shortcut.modifiers, command.shortcut.logical_key) {
        actions.extend((command.action)(ctx, state));
    }
}

/// Whether a shortcut means its command, and is not wanted by the control that has the keyboard.
fn is_free(ctx: &Context, shortcut: KeyboardShortcut, focus: Focus) -> bool {
    match shortcut.logical_key {
        Key::Space => focus::is_on_board(ctx),
        Key::O | Key::S | Key::E | Key::Q if shortcut.modifiers.command => true,
        _ => !focus.typing,
    }
}

fn read_digits(ctx: &Context, state: &State, actions: &mut Actions) {
    for (index, tab) in ModeKind::tabs().enumerate() {
        if let Some(shortcut) = tab_shortcut(index)
            && presses(ctx, shortcut.modifiers, shortcut.logical_key) > 0
        {
            // The key of the tab in view goes round its modes.
            let modes = &state.workspace.modes;
            actions.push(Action::Enter(match tab.iter().position(|&kind| kind == modes.kind()) {
                Some(place) => tab[(place + 1) % tab.len()],
                None => modes.latest_of(tab),
            }));
        }
    }
    if state.lessons.progress.as_ref().is_some_and(LessonProgress::wants_a_choice)
        && state.lessons.is_on_script(&state.workspace)
    {
        for (place, key) in (0..).map_while(digit).enumerate() {
            if presses(ctx, Modifiers::NONE, key) > 0 {
                actions.push(LessonAction::Choose(place).into());
            }
        }
        return;
    }
    // Only the tour has a strategy.
    if state.document().id().kind != DocumentKind::Tour {
        return;
    }
    for (index, &strategy) in Strategy::ALL.iter().enumerate() {
        if let Some(key) = digit(index)
            && presses(ctx, Modifiers::NONE, key) > 0
        {
            actions.push(Action::Choose(strategy));
        }
    }
}
