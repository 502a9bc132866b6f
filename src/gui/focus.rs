//! Who has the keyboard: the board, a field, or something that covers both.

use egui::{Context, Event, EventFilter, FocusDirection, Id, Key, Modifiers};

/// The fields that a key can send the keyboard to.
pub const SIZE_FIELD: &str = "Board size";
pub const STEP_FIELD: &str = "Step number";

pub fn board_id() -> Id {
    Id::unique("board")
}

pub fn tree_id() -> Id {
    Id::unique("tree")
}

pub fn field_id(name: &str) -> Id {
    Id::unique(("field", name))
}

/// Where keys go.
#[derive(Clone, Copy, Default)]
pub struct Focus {
    on_control: bool,
    pub typing: bool,
    /// A menu or a box is open.
    pub covered: bool,
}

impl Focus {
    fn now(ctx: &Context) -> Self {
        let on_control = ctx.memory(|memory| memory.focused().is_some_and(|id| id != board_id()));
        Self { on_control, typing: ctx.text_edit_focused(), covered: ctx.any_popup_open() }
    }

    /// Now, or when the last frame ended. Enter and Esc take the keyboard from a field, and must
    /// not then also pick a square or stop the search.
    pub fn lately(ctx: &Context) -> Self {
        let now = Self::now(ctx);
        let before: Self = ctx.data(|data| data.get_temp(Id::NULL)).unwrap_or_default();
        Self {
            on_control: now.on_control || before.on_control,
            typing: now.typing || before.typing,
            covered: now.covered || before.covered,
        }
    }
}

/// To be called at the end of each frame.
pub fn remember(ctx: &Context, has_prompt: bool) {
    let mut focus = Focus::now(ctx);
    focus.covered |= has_prompt;
    ctx.data_mut(|data| data.insert_temp(Id::NULL, focus));
}

/// Whether no control but the board would answer to Space, Enter or the arrows.
pub fn is_on_board(ctx: &Context) -> bool {
    let focus = Focus::lately(ctx);
    !focus.on_control && !focus.covered
}

/// Sends the keyboard to a field.
pub fn send_to(ctx: &Context, field: &str) {
    release(ctx);
    ctx.memory_mut(|memory| memory.request_focus(field_id(field)));
}

/// Takes the keyboard from whatever has it, after a key has sent it elsewhere.
pub fn release(ctx: &Context) {
    // The key's own letter must not land in a field.
    ctx.input_mut(|input| input.events.retain(|event| !matches!(event, Event::Text(_))));
    ctx.memory_mut(|memory| {
        memory.stop_text_input();
        memory.move_focus(FocusDirection::None);
    });
}

/// How often a key was pressed in this frame. Nothing else then sees those presses.
pub fn presses(ctx: &Context, modifiers: Modifiers, key: Key) -> i32 {
    // egui would take Alt+F for F.
    let has_other_alt = |event: &Event| {
        matches!(event, Event::Key { key: pressed, modifiers: held, pressed: true, .. }
        if *pressed == key && held.alt != modifiers.alt)
    };
    ctx.input_mut(|input| {
        if input.events.iter().any(has_other_alt) {
            return 0;
        }
        input.count_and_consume_key(modifiers, key) as i32
    })
}

/// How often + was pressed, less how often − was.
pub fn zoom_presses(ctx: &Context) -> i32 {
    let presses = |key| presses(ctx, Modifiers::NONE, key);
    presses(Key::Plus) + presses(Key::Equals) - presses(Key::Minus)
}

/// Gives the arrow keys to a widget, and the keyboard too once one is pressed. Call it before reading them.
pub fn keep_arrows(ctx: &Context, id: Id) {
    let arrows = [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight];
    let is_pressed = arrows.into_iter().any(|key| ctx.input(|input| input.key_pressed(key)));
    let filter = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
    ctx.memory_mut(|memory| {
        memory.set_focus_lock_filter(id, filter);
        if is_pressed {
            if !memory.has_focus(id) {
                memory.request_focus(id);
            }
            memory.move_focus(FocusDirection::None);
        }
    });
}
