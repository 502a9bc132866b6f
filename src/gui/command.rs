//! Something that has a name and a key.

use egui::{Context, Key, KeyboardShortcut, Modifiers};

use crate::state::{Action, State};

/// It gives no action while it does not apply.
pub struct Command {
    pub name: &'static str,
    pub shortcut: KeyboardShortcut,
    pub action: fn(&Context, &State) -> Option<Action>,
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

/// Text that names keys with Ctrl, as this system names them. On macOS that key is Cmd.
pub fn with_system_keys(ctx: &Context, text: &str) -> String {
    text.replace("Ctrl", &ctx.format_modifiers(CTRL))
}
