//! Who gets a key: a field, the board, or a command.

use egui::{Context, Id, Key, Modifiers};

use super::commands::{self, Command};
use crate::gui::{Actions, board, widgets};
use crate::solve::Strategy;
use crate::state::State;

pub const DIGITS: [Key; 10] = [
    Key::Num1,
    Key::Num2,
    Key::Num3,
    Key::Num4,
    Key::Num5,
    Key::Num6,
    Key::Num7,
    Key::Num8,
    Key::Num9,
    Key::Num0,
];

/// Who had the keyboard when the last frame ended. Enter and Esc take it from a field, and must
/// not then also pick a square or stop the search.
#[derive(Clone, Copy, Default)]
struct Focus {
    on_control: bool,
    typing: bool,
    /// A menu or a box is open.
    covered: bool,
}

impl Focus {
    fn now(ctx: &Context) -> Self {
        let on_control = ctx.memory(|memory| memory.focused().is_some_and(|id| id != board::id()));
        let covered = ctx.any_popup_open();
        Self { on_control, typing: ctx.text_edit_focused(), covered }
    }

    fn lately(ctx: &Context) -> Self {
        let (now, before) =
            (Self::now(ctx), ctx.data(|data| data.get_temp::<Self>(Id::NULL)).unwrap_or_default());
        Self {
            on_control: now.on_control || before.on_control,
            typing: now.typing || before.typing,
            covered: now.covered || before.covered,
        }
    }
}

/// To be called at the end of each frame.
pub fn remember_focus(ctx: &Context, state: &State) {
    let mut focus = Focus::now(ctx);
    focus.covered |= state.prompt.is_some();
    ctx.data_mut(|data| data.insert_temp(Id::NULL, focus));
}

/// Whether no control but the board would answer to Space, Enter or the arrows.
pub fn board_has_keyboard(ctx: &Context) -> bool {
    let focus = Focus::lately(ctx);
    !focus.on_control && !focus.covered
}

pub fn read(ctx: &Context, state: &State, actions: &mut Actions) {
    let Focus { typing, covered, .. } = Focus::lately(ctx);
    if state.prompt.is_some() || covered {
        return;
    }
    for Command { shortcut, action, .. } in
        commands::topics().into_iter().flat_map(|(_, commands)| commands).chain(commands::ALIASES)
    {
        let is_free = match shortcut.logical_key {
            Key::Space => board_has_keyboard(ctx),
            Key::O | Key::S | Key::E | Key::Q if shortcut.modifiers.command => true,
            _ => !typing,
        };
        if is_free {
            let presses =
                ctx.input_mut(|input| input.count_and_consume_key(shortcut.modifiers, shortcut.logical_key));
            actions.extend((0..presses).filter_map(|_| action(ctx, state)));
        }
    }
    for (&strategy, key) in Strategy::ALL.iter().zip(DIGITS) {
        if !typing && ctx.input_mut(|input| input.consume_key(Modifiers::NONE, key)) {
            actions.push(state.settings.changed(|settings| settings.method.strategy = strategy));
        }
    }
}

/// Sends the keyboard to a field.
pub fn focus(ctx: &Context, field: &str) {
    // The key's own letter must not land in the field.
    ctx.input_mut(|input| input.events.retain(|event| !matches!(event, egui::Event::Text(_))));
    ctx.memory_mut(|memory| memory.request_focus(widgets::field_id(field)));
}
