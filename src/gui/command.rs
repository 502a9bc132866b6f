//! Something that has a name and a key.

use egui::{Context, Key, KeyboardShortcut, Modifiers, Ui};

use super::Actions;
use super::widgets::IconButton;
use crate::state::{Action, State};

/// It gives no action while it does not apply.
pub struct Command {
    pub name: &'static str,
    pub shortcut: KeyboardShortcut,
    pub action: fn(&Context, &State) -> Option<Action>,
}

impl Command {
    /// Shows a button that gives this command, greyed out while it does not apply.
    pub fn button(&self, ui: &mut Ui, state: &State, button: IconButton, actions: &mut Actions) {
        let action = (self.action)(ui.ctx(), state);
        let tip = format!("{} ({})", button.name, ui.ctx().format_shortcut(&self.shortcut));
        if ui.add_enabled(action.is_some(), button).on_hover_text(tip).clicked()
            && let Some(action) = action
        {
            actions.push(action);
        }
    }
}

pub const fn command(
    name: &'static str,
    modifiers: Modifiers,
    key: Key,
    action: fn(&Context, &State) -> Option<Action>,
) -> Command {
    Command { name, shortcut: KeyboardShortcut::new(modifiers, key), action }
}

pub const PLAIN: Modifiers = Modifiers::NONE;
pub const SHIFT: Modifiers = Modifiers::SHIFT;
pub const CTRL: Modifiers = Modifiers::COMMAND;
pub const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);
