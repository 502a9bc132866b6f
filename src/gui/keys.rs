//! The keyboard. One table serves the keys themselves, the menus and the help.

use egui::{Context, Id, Key, KeyboardShortcut, Modifiers};

use super::{Actions, board, details, sidebar, widgets};
use crate::solve::Strategy;
use crate::state::{Action, Edit, FileAction, Prompt, Purpose, State, Tool, Transport};

/// Something with a name and a key.
pub struct Command {
    pub name: &'static str,
    pub shortcut: KeyboardShortcut,
    pub action: fn(&Context, &State) -> Option<Action>,
}

const fn command(
    name: &'static str,
    modifiers: Modifiers,
    key: Key,
    action: fn(&Context, &State) -> Option<Action>,
) -> Command {
    Command { name, shortcut: KeyboardShortcut::new(modifiers, key), action }
}

const PLAIN: Modifiers = Modifiers::NONE;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

pub const OPEN: Command =
    command("Open…", CTRL, Key::O, |_, _| Some(FileAction::Ask(Purpose::Open).into()));
pub const SAVE: Command = command("Save", CTRL, Key::S, |_, _| Some(FileAction::Save.into()));
pub const SAVE_AS: Command =
    command("Save As…", CTRL_SHIFT, Key::S, |_, _| Some(FileAction::Ask(Purpose::Save).into()));
pub const NOTES: Command = command("Title and Note…", PLAIN, Key::F2, |_, state| {
    Some(Prompt::Notes { title: state.files.title.clone(), note: state.files.note.clone() }.into())
});
pub const QUIT: Command = command("Quit", CTRL, Key::Q, |_, _| Some(FileAction::Quit.into()));
pub const UNDO: Command =
    command("Undo", CTRL, Key::Z, |_, state| state.history.can_undo().then_some(Action::Undo));
pub const REDO: Command =
    command("Redo", CTRL_SHIFT, Key::Z, |_, state| state.history.can_redo().then_some(Action::Redo));
pub const DETAILS: Command = command("Right Panel", PLAIN, Key::F9, |ctx, state| {
    Some(state.settings.changed(|settings| settings.details = Some(!details::is_open(ctx, state))))
});
pub const KEYS: Command = command("Keys", PLAIN, Key::F1, |_, _| Some(Prompt::Keys.into()));

/// The commands by topic. A shortcut with Shift stands before its twin without, which would match too.
pub const TOPICS: &[(&str, &[Command])] = &[
    (
        "Playback",
        &[
            command("Play or pause", PLAIN, Key::Space, |_, _| Some(Transport::PlayOrPause.into())),
            command("Step back", PLAIN, Key::Comma, |_, _| Some(Transport::Back.into())),
            command("Step forward", PLAIN, Key::Period, |_, _| Some(Transport::Forward.into())),
            command("To the start", PLAIN, Key::Home, |_, _| Some(Transport::HOME.into())),
            command("To the end", PLAIN, Key::End, |_, _| Some(Transport::END.into())),
            command("Stop", PLAIN, Key::Escape, |_, state| Some(escape(state))),
            command("Slower", PLAIN, Key::S, |_, state| {
                Some(state.settings.changed(|settings| {
                    settings.speed = settings.speed.slower(state.setup.board.square_count())
                }))
            }),
            command("Faster", PLAIN, Key::F, |_, state| {
                Some(state.settings.changed(|settings| {
                    settings.speed = settings.speed.faster(state.setup.board.square_count())
                }))
            }),
        ],
    ),
    (
        "Set-up",
        &[
            command("Type a board size", PLAIN, Key::B, |ctx, _| focus(ctx, sidebar::SIZE_FIELD)),
            command("Closed, or any tour", PLAIN, Key::C, |_, state| {
                Some(Edit::Closed(!state.setup.closed).into())
            }),
            command("Set start, end or holes", PLAIN, Key::T, |_, state| {
                Some(Action::Tool(match state.tool {
                    Tool::Start => Tool::End,
                    Tool::End => Tool::Hole,
                    Tool::Hole => Tool::Start,
                }))
            }),
            REDO,
            Command { shortcut: KeyboardShortcut::new(CTRL, Key::Y), ..REDO },
            UNDO,
        ],
    ),
    ("Files", &[OPEN, SAVE_AS, SAVE, NOTES, QUIT]),
    ("Window", &[DETAILS, KEYS]),
];

/// The keys that the board and egui read for themselves, for the help.
pub const OTHER_KEYS: &[(&str, &str)] = &[
    ("Choose a square", "Arrows"),
    ("Ten squares at a time", "Shift+Arrows"),
    ("Click that square", "Enter"),
    ("Choose a strategy", "1, 2, 3 …"),
    ("Zoom the board", "+ and −"),
    ("Whole board", "0"),
    ("Larger or smaller text", "Ctrl + and −"),
    ("Next control", "Tab"),
];

/// Who had the keyboard when the last frame ended. Enter and Esc take it from a field, and must
/// not then also pick a square or stop the search.
#[derive(Clone, Copy, Default)]
struct Focus {
    on_control: bool,
    typing: bool,
}

impl Focus {
    fn now(ctx: &Context) -> Self {
        let on_control = ctx.memory(|memory| memory.focused().is_some_and(|id| id != board::id()));
        Self { on_control: on_control || is_covered(ctx), typing: ctx.text_edit_focused() }
    }

    fn lately(ctx: &Context) -> Self {
        let (now, before) =
            (Self::now(ctx), ctx.data(|data| data.get_temp::<Self>(Id::NULL)).unwrap_or_default());
        Self { on_control: now.on_control || before.on_control, typing: now.typing || before.typing }
    }
}

/// To be called at the end of each frame.
pub fn remember_focus(ctx: &Context) {
    let focus = Focus::now(ctx);
    ctx.data_mut(|data| data.insert_temp(Id::NULL, focus));
}

/// Whether no control but the board would answer to Space, Enter or the arrows.
pub fn board_has_keyboard(ctx: &Context) -> bool {
    !Focus::lately(ctx).on_control
}

fn is_covered(ctx: &Context) -> bool {
    ctx.any_popup_open() || ctx.memory(|memory| memory.top_modal_layer().is_some())
}

pub fn read(ctx: &Context, state: &State, actions: &mut Actions) {
    let typing = Focus::lately(ctx).typing;
    if state.prompt.is_some() || is_covered(ctx) {
        return;
    }
    for Command { shortcut, action, .. } in TOPICS.iter().flat_map(|&(_, commands)| commands) {
        let is_free = match shortcut.logical_key {
            Key::Space => board_has_keyboard(ctx),
            Key::O | Key::S | Key::Q if shortcut.modifiers.command => true,
            _ => !typing,
        };
        if is_free {
            let presses =
                ctx.input_mut(|input| input.count_and_consume_key(shortcut.modifiers, shortcut.logical_key));
            actions.extend((0..presses).filter_map(|_| action(ctx, state)));
        }
    }
    for (&strategy, key) in
        Strategy::ALL.iter().zip([Key::Num1, Key::Num2, Key::Num3, Key::Num4, Key::Num5, Key::Num6])
    {
        if !typing && ctx.input_mut(|input| input.consume_key(PLAIN, key)) {
            actions.push(state.settings.changed(|settings| settings.method.strategy = strategy));
        }
    }
}

/// Esc ends the nearest thing that can be ended.
fn escape(state: &State) -> Action {
    if state.files.progress().is_some() {
        FileAction::Cancel.into()
    } else if state.has_background_work() || state.run.as_ref().is_some_and(|run| run.can_stop()) {
        Transport::Stop.into()
    } else {
        Action::Notify(None)
    }
}

fn focus(ctx: &Context, field: &str) -> Option<Action> {
    // The key's own letter must not land in the field.
    ctx.input_mut(|input| input.events.retain(|event| !matches!(event, egui::Event::Text(_))));
    ctx.memory_mut(|memory| memory.request_focus(widgets::field_id(field)));
    None
}
