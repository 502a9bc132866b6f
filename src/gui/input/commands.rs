//! Everything that has a key. One table serves the keys themselves, the menus and the help.

use egui::{Context, Key, KeyboardShortcut, Modifiers, Ui};

use super::keys::focus;
use crate::file::{Format, Options};
use crate::gui::Actions;
use crate::gui::panels::{self, sidebar, transport};
use crate::gui::widgets::IconButton;
use crate::state::{
    Action, Edit, FileAction, Game, Help, Layer, Mode, Prompt, Purpose, State, Tool, Transport,
};

/// Something with a name and a key. It gives no action while it does not apply.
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
        if ui.add_enabled(action.is_some(), button).on_hover_text(tip).clicked() {
            actions.extend(action);
        }
    }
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
const SHIFT: Modifiers = Modifiers::SHIFT;
const CTRL: Modifiers = Modifiers::COMMAND;
const CTRL_SHIFT: Modifiers = Modifiers::COMMAND.plus(Modifiers::SHIFT);

pub const OPEN: Command =
    command("Open…", CTRL, Key::O, |_, _| Some(FileAction::Ask(Purpose::Open).into()));
pub const SAVE: Command = command("Save", CTRL, Key::S, |_, _| Some(FileAction::Save.into()));
pub const SAVE_AS: Command =
    command("Save As…", CTRL_SHIFT, Key::S, |_, _| Some(FileAction::Ask(Purpose::Save).into()));
pub const EXPORT: Command =
    command("Export…", CTRL, Key::E, |_, _| Some(Prompt::Export(Format::Png, Options::default()).into()));
pub const NOTES: Command = command("Title and Note…", PLAIN, Key::F2, |_, state| {
    Some(Prompt::Notes { title: state.info().title.clone(), note: state.info().note.clone() }.into())
});
pub const QUIT: Command = command("Quit", CTRL, Key::Q, |_, _| Some(FileAction::Quit.into()));
pub const UNDO: Command = command("Undo", CTRL, Key::Z, |_, state| state.can_undo().then_some(Action::Undo));
pub const REDO: Command =
    command("Redo", CTRL_SHIFT, Key::Z, |_, state| state.can_redo().then_some(Action::Redo));
pub const PLAY_ON: Command =
    command("Continue in Play", PLAIN, Key::K, |_, state| state.unfinished_path().map(|_| Action::PlayOn));
pub const SIDEBAR: Command = command("Left Panel", PLAIN, Key::F8, panels::toggle_sidebar);
pub const DETAILS: Command = command("Right Panel", PLAIN, Key::F9, panels::toggle_details);
pub const PRESENT: Command =
    command("Present", PLAIN, Key::F5, |_, state| Some(Action::Present(!state.presenting)));
pub const KEYS: Command = command("Keys", PLAIN, Key::F1, |_, _| Some(Prompt::Keys.into()));

/// The layers of the board, each with its key.
pub const LAYERS: [(Layer, Command); 5] = [
    (Layer::Numbers, command(Layer::Numbers.name(), PLAIN, Key::N, |_, state| toggle(state, Layer::Numbers))),
    (Layer::Path, command(Layer::Path.name(), PLAIN, Key::L, |_, state| toggle(state, Layer::Path))),
    (
        Layer::Choices,
        command(Layer::Choices.name(), PLAIN, Key::E, |_, state| {
            toggle(state, if state.mode == Mode::Play { Layer::Exits } else { Layer::Choices })
        }),
    ),
    (Layer::Starts, command(Layer::Starts.name(), PLAIN, Key::O, |_, state| toggle(state, Layer::Starts))),
    (Layer::Heat, command(Layer::Heat.name(), PLAIN, Key::M, |_, state| toggle(state, Layer::Heat))),
];

const PLAYBACK: &[Command] = &[
    command("Play or pause", PLAIN, Key::Space, |_, _| Some(Transport::PlayOrPause.into())),
    command("Step back", PLAIN, Key::Comma, |_, state| Some(in_play(state, Action::Undo, Transport::Back))),
    command("Step forward", PLAIN, Key::Period, |_, state| {
        Some(in_play(state, Action::Redo, Transport::Forward))
    }),
    command("To the start, or new game", PLAIN, Key::Home, |_, state| {
        Some(in_play(state, Edit::Played([].into()).into(), Transport::HOME))
    }),
    command("To the end, or finish it", PLAIN, Key::End, |_, state| {
        Some(in_play(state, Action::Help(Help::Finish), Transport::END))
    }),
    command("Previous dead end", SHIFT, Key::D, |_, state| {
        Some(
            state
                .game
                .as_ref()
                .and_then(Game::mistake)
                .map_or(Transport::PreviousDeadEnd.into(), |(_, before)| before.into()),
        )
    }),
    command("Next dead end", PLAIN, Key::D, |_, _| Some(Transport::NextDeadEnd.into())),
    command("Type a step number", PLAIN, Key::J, |ctx, state| {
        if state.playback().is_some_and(|at| at.last > 0) {
            focus(ctx, transport::STEP_FIELD);
        }
        None
    }),
    command("Stop", PLAIN, Key::Escape, |_, state| Some(escape(state))),
    command("Slower", PLAIN, Key::S, |_, state| {
        Some(
            state
                .settings
                .changed(|settings| settings.speed = settings.speed.slower(state.setup.board.square_count())),
        )
    }),
    command("Faster", PLAIN, Key::F, |_, state| {
        Some(
            state
                .settings
                .changed(|settings| settings.speed = settings.speed.faster(state.setup.board.square_count())),
        )
    }),
    command("Start paused", PLAIN, Key::P, |_, state| {
        Some(state.settings.changed(|settings| settings.start_paused ^= true))
    }),
    command("Hint", PLAIN, Key::H, |_, _| Some(Action::Help(Help::Hint))),
    PLAY_ON,
];

const SETUP: &[Command] = &[
    command("Type a board size", PLAIN, Key::B, |ctx, state| {
        focus(ctx, sidebar::SIZE_FIELD);
        (!panels::has_sidebar(ctx, state)).then(|| Prompt::Size(String::new()).into())
    }),
    command("Closed, or any tour", PLAIN, Key::C, |_, state| {
        Some(Edit::Closed(!state.setup.goal.closed).into())
    }),
    command("Set start, end or holes", PLAIN, Key::T, |_, state| {
        Some(Action::Tool(match state.tool {
            Tool::Start if state.mode == Mode::Count => Tool::Hole,
            Tool::Start => Tool::End,
            Tool::End => Tool::Hole,
            Tool::Hole => Tool::Start,
        }))
    }),
    REDO,
    UNDO,
];

const WINDOW: &[Command] = &[
    command("Solve", CTRL, Key::Num1, |_, _| Some(Action::Mode(Mode::Solve))),
    command("Play", CTRL, Key::Num2, |_, _| Some(Action::Mode(Mode::Play))),
    command("Race, or every start", CTRL, Key::Num3, |_, state| {
        Some(Action::Mode(if state.mode == Mode::Race { Mode::EveryStart } else { Mode::Race }))
    }),
    command("Count", CTRL, Key::Num4, |_, _| Some(Action::Mode(Mode::Count))),
    command("Gallery", PLAIN, Key::G, |_, _| Some(Prompt::Gallery.into())),
    PRESENT,
    SIDEBAR,
    DETAILS,
    KEYS,
];

const FILES: &[Command] = &[OPEN, SAVE_AS, SAVE, EXPORT, NOTES, QUIT];

/// Second keys, which the help leaves out. Presenters' remote controls send the page keys.
pub const ALIASES: &[Command] = &[
    Command { shortcut: KeyboardShortcut::new(CTRL, Key::Y), ..REDO },
    command("Step back", PLAIN, Key::PageUp, |_, _| Some(Transport::Back.into())),
    command("Step forward", PLAIN, Key::PageDown, |_, _| Some(Transport::Forward.into())),
];

/// The commands by topic. A shortcut with Shift stands before its twin without, which would match too.
pub fn topics() -> [(&'static str, Vec<&'static Command>); 5] {
    let all = |commands: &'static [Command]| commands.iter().collect();
    let layers = LAYERS.iter().map(|(_, command)| command).collect();
    [
        ("Playback", all(PLAYBACK)),
        ("Window", all(WINDOW)),
        ("Files", all(FILES)),
        ("Set-up", all(SETUP)),
        ("Show", layers),
    ]
}

/// The keys that the board and egui read for themselves, for the help.
pub const OTHER_KEYS: &[(&str, &str)] = &[
    ("Choose a square", "Arrows"),
    ("Ten squares at a time", "Shift+Arrows"),
    ("Click that square", "Enter"),
    ("Choose a strategy", "1 to 6"),
    ("Zoom the board", "+ and −"),
    ("Whole board", "0"),
    ("Larger or smaller text", "Ctrl + and −"),
    ("Copy or paste a tour", "Ctrl+C, Ctrl+V"),
    ("Next control", "Tab"),
];

fn toggle(state: &State, layer: Layer) -> Option<Action> {
    Some(state.settings.changed(|settings| settings.toggle(layer)))
}

fn in_play(state: &State, action: Action, otherwise: Transport) -> Action {
    if state.mode == Mode::Play { action } else { otherwise.into() }
}

/// Esc ends the nearest thing that can be ended.
fn escape(state: &State) -> Action {
    let can_stop =
        state.playback().is_some_and(|playback| playback.can_stop && (playback.busy || !state.presenting));
    if state.files.progress().is_some() {
        FileAction::Cancel.into()
    } else if can_stop || state.has_background_work() || state.is_busy() {
        Transport::Stop.into()
    } else if state.notice.is_some() {
        Action::Notify(None)
    } else {
        Action::Present(false)
    }
}
