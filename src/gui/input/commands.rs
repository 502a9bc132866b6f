//! Everything that has a key. One table serves the keys themselves, the menus and the help.

use egui::{Context, Key, KeyboardShortcut, Modifiers, Ui};

use crate::board::Rotation;
use crate::file::Format;
use crate::gui::widgets::IconButton;
use crate::gui::{Actions, focus, layout};
use crate::picture::Look;
use crate::state::{
    Action, Edit, ExportChoice, FileAction, Help, Layer, LessonAction, LessonProgress, ModeAction, ModeKind,
    Prompt, Purpose, Source, State, Transport, ZoomLevel,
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
        if ui.add_enabled(action.is_some(), button).on_hover_text(tip).clicked()
            && let Some(action) = action
        {
            actions.push(action);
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
pub const EXPORT: Command = command("Export…", CTRL, Key::E, |_, state| {
    let choice = ExportChoice { source: Source::Screen, ..state.files.export_choice };
    Some(FileAction::ChooseExport(choice).into())
});
/// The toolkit reports this shortcut as a request to copy, and never as a key.
pub const COPY_PICTURE: Command = command("Copy Picture", CTRL_SHIFT, Key::C, |_, state| {
    let choice = ExportChoice { source: Source::Screen, format: Format::Png, ..state.files.export_choice };
    Some(FileAction::CopyPicture(choice).into())
});
pub const NOTES: Command = command("Title and Note…", PLAIN, Key::F2, |_, state| {
    Some(Prompt::Notes { title: state.info().title.clone(), note: state.info().note.clone() }.into())
});
pub const QUIT: Command = command("Quit", CTRL, Key::Q, |_, _| Some(FileAction::Quit.into()));
pub const UNDO: Command = command("Undo", CTRL, Key::Z, |_, state| state.can_undo().then_some(Action::Undo));
pub const REDO: Command =
    command("Redo", CTRL_SHIFT, Key::Z, |_, state| state.editor.can_redo().then_some(Action::Redo));
pub const PLAY_ON: Command = command("Continue in Play", PLAIN, Key::K, |_, state| {
    state.mode().unfinished_path(state.setup())?;
    Some(Action::PlayOn)
});
pub const ANOTHER: Command = command("Another Tour", PLAIN, Key::R, |_, state| {
    let is_offered =
        state.modes.kind() == ModeKind::Solve && state.modes.solve.offers_another(&state.context());
    is_offered.then_some(Action::AnotherTour)
});
pub const NEXT_LOOK: Command = command("Board, line or regions", PLAIN, Key::V, |_, state| {
    let next = Look::ALL[(state.settings.look as usize + 1) % Look::ALL.len()];
    change_look(state, next)
});
pub const SIDEBAR: Command = command("Left Panel", PLAIN, Key::F8, layout::toggle_sidebar);
pub const DETAILS: Command = command("Right Panel", PLAIN, Key::F9, layout::toggle_details);
pub const PRESENT: Command =
    command("Present", PLAIN, Key::F5, |_, state| Some(Action::Present(!state.presenting)));
pub const KEYS: Command = command("Keys", PLAIN, Key::F1, |_, _| Some(Prompt::Keys.into()));

/// The size of text and controls. These keys work under a dialog too.
pub const ZOOM: [Command; 3] = [
    ZOOM_IN,
    command("Zoom Out", CTRL, Key::Minus, |_, state| zoom_to(state, state.settings.zoom.smaller())),
    command("Reset Zoom", CTRL, Key::Num0, |_, state| zoom_to(state, ZoomLevel::default())),
];
const ZOOM_IN: Command =
    command("Zoom In", CTRL, Key::Plus, |_, state| zoom_to(state, state.settings.zoom.larger()));
/// On many keyboards, + is the shifted = key.
pub const ZOOM_IN_ALIAS: Command = Command { shortcut: KeyboardShortcut::new(CTRL, Key::Equals), ..ZOOM_IN };

/// The layers of the board, each with its key.
pub const LAYERS: [(Layer, Command); 7] = [
    (Layer::Numbers, command(Layer::Numbers.name(), PLAIN, Key::N, |_, state| toggle(state, Layer::Numbers))),
    (Layer::Path, command(Layer::Path.name(), PLAIN, Key::L, |_, state| toggle(state, Layer::Path))),
    (
        Layer::Choices,
        command(Layer::Choices.name(), PLAIN, Key::E, |_, state| {
            toggle(state, state.mode().candidate_layer())
        }),
    ),
    (Layer::Starts, command(Layer::Starts.name(), PLAIN, Key::O, |_, state| toggle(state, Layer::Starts))),
    (Layer::Heat, command(Layer::Heat.name(), PLAIN, Key::M, |_, state| toggle(state, Layer::Heat))),
    (
        Layer::CutOff,
        command(Layer::CutOff.name(), PLAIN, Key::X, |_, state| toggle_if_tree(state, Layer::CutOff)),
    ),
    (Layer::Tree, command(Layer::Tree.name(), PLAIN, Key::Y, |_, state| toggle_if_tree(state, Layer::Tree))),
];

const IN_THE_TREE: &[Command] = &[command("Into the tree, or out", PLAIN, Key::I, enter_the_tree)];

const PLAYBACK: &[Command] = &[
    command("Play, pause or count", PLAIN, Key::Space, |_, _| Some(Transport::PlayOrPause.into())),
    command("Step back", PLAIN, Key::Comma, |_, _| Some(Transport::Back.into())),
    command("Step forward", PLAIN, Key::Period, |_, _| Some(Transport::Forward.into())),
    command("To the start, or new game", PLAIN, Key::Home, |_, _| Some(Transport::HOME.into())),
    command("To the end, or finish it", PLAIN, Key::End, |_, _| Some(Transport::END.into())),
    command("Previous dead end", SHIFT, Key::D, |_, _| Some(Transport::PreviousDeadEnd.into())),
    command("Next dead end", PLAIN, Key::D, |_, _| Some(Transport::NextDeadEnd.into())),
    command("Previous tour, in Find all", SHIFT, Key::A, |_, _| Some(Transport::PreviousTour.into())),
    command("Next tour, in Find all", PLAIN, Key::A, |_, _| Some(Transport::NextTour.into())),
    command("Type a step number", PLAIN, Key::J, type_a_step),
    command("Stop", PLAIN, Key::Escape, |_, state| Some(escape(state))),
    command("Slower", PLAIN, Key::S, |_, state| {
        let slower = state.settings.speed.slower(state.setup().board.square_count());
        Some(state.settings.changed(|settings| settings.speed = slower))
    }),
    command("Faster", PLAIN, Key::F, |_, state| {
        let faster = state.settings.speed.faster(state.setup().board.square_count());
        Some(state.settings.changed(|settings| settings.speed = faster))
    }),
    command("Start paused", PLAIN, Key::P, |_, state| {
        Some(state.settings.changed(|settings| settings.start_paused = !settings.start_paused))
    }),
    command("Whether it can be finished", SHIFT, Key::H, |_, state| {
        in_play(state, state.modes.play.toggle_telling(&state.context()))
    }),
    command("Hint", PLAIN, Key::H, |_, _| Some(ModeAction::Help(Help::Hint).into())),
    PLAY_ON,
];

const SETUP: &[Command] = &[
    command("Type a board size", PLAIN, Key::B, type_a_size),
    command("Closed, or any tour", PLAIN, Key::C, |_, state| {
        Some(Edit::Closed(!state.setup().goal.closed).into())
    }),
    command("Half, quarter or no symmetry", PLAIN, Key::W, |_, state| next_symmetry(state)),
    Command { name: "Another tour", ..ANOTHER },
    command("A new puzzle, in Play", PLAIN, Key::Z, |_, state| {
        in_play(state, state.modes.play.another_puzzle(state.setup()))
    }),
    command("Set start, end or holes", PLAIN, Key::T, |_, state| next_tool(state)),
    REDO,
    UNDO,
];

const LESSON: &[Command] = &[
    command("Lessons and gallery", PLAIN, Key::G, |_, _| Some(Prompt::Learn.into())),
    // Presenters' remote controls send the page keys.
    command("Next card, or else step", PLAIN, Key::PageDown, |_, state| {
        Some(in_lesson(state, LessonAction::Next).unwrap_or(Transport::Forward.into()))
    }),
    command("Previous card, or else step", PLAIN, Key::PageUp, |_, state| {
        Some(in_lesson(state, LessonAction::Back).unwrap_or(Transport::Back.into()))
    }),
    command("Return to the card", PLAIN, Key::Backspace, |_, state| in_lesson(state, LessonAction::Return)),
    command("Leave the lesson", PLAIN, Key::Q, |_, state| in_lesson(state, LessonAction::Leave)),
];

const WINDOW: &[Command] = &[PRESENT, SIDEBAR, DETAILS, KEYS];

const FILES: &[Command] = &[OPEN, SAVE_AS, SAVE, EXPORT, COPY_PICTURE, NOTES, QUIT];

/// Second keys, which the help leaves out.
const ALIASES: &[Command] = &[Command { shortcut: KeyboardShortcut::new(CTRL, Key::Y), ..REDO }];

/// The topic under which the help lists the modes too.
pub const WINDOW_TOPIC: &str = "Window";
/// The topic under which it lists the keys that work inside the tree.
pub const TREE_TOPIC: &str = "Tree";

/// The commands by topic. A shortcut with Shift stands before its twin without, which would match too.
pub fn topics() -> [(&'static str, Vec<&'static Command>); 7] {
    let all = |commands: &'static [Command]| commands.iter().collect();
    let layers = LAYERS.iter().map(|(_, command)| command).chain([&NEXT_LOOK]).collect();
    [
        ("Playback", all(PLAYBACK)),
        (WINDOW_TOPIC, all(WINDOW)),
        ("Files", all(FILES)),
        ("Set-up", all(SETUP)),
        ("Show", layers),
        ("Learn", all(LESSON)),
        (TREE_TOPIC, all(IN_THE_TREE)),
    ]
}

/// Every command, in the order in which keys are matched.
pub fn all() -> Vec<&'static Command> {
    let mut all = Vec::new();
    for (_, commands) in topics() {
        all.extend(commands);
    }
    all.extend(ALIASES);
    all
}

fn in_lesson(state: &State, action: LessonAction) -> Option<Action> {
    if state.lessons.progress.is_some() { Some(action.into()) } else { None }
}

fn toggle(state: &State, layer: Layer) -> Option<Action> {
    Some(state.settings.changed(|settings| settings.toggle(layer)))
}

/// Only a mode that shows one path can show it as a drawing.
pub fn change_look(state: &State, look: Look) -> Option<Action> {
    if !state.mode().shows_a_path() {
        return None;
    }
    Some(state.settings.changed(|settings| settings.look = look))
}

fn in_play(state: &State, action: Action) -> Option<Action> {
    if state.modes.kind() == ModeKind::Play { Some(action) } else { None }
}

fn next_symmetry(state: &State) -> Option<Action> {
    if state.modes.kind() != ModeKind::Solve {
        return None;
    }
    let edit = match state.setup().goal.symmetry {
        None => Edit::Symmetric(Rotation::Half),
        Some(Rotation::Half) => Edit::Symmetric(Rotation::Quarter),
        Some(Rotation::Quarter) => Edit::Closed(true),
    };
    Some(edit.into())
}

fn toggle_if_tree(state: &State, layer: Layer) -> Option<Action> {
    if state.mode().offers_tree(&state.context()) { toggle(state, layer) } else { None }
}

/// Moves the keyboard between the board and the tree.
fn enter_the_tree(ctx: &Context, state: &State) -> Option<Action> {
    if !state.mode().offers_tree(&state.context()) || state.modes.solve.tree(&state.context()).is_none() {
        return None;
    }
    ctx.memory_mut(|memory| {
        let is_inside = memory.has_focus(focus::tree_id());
        memory.request_focus(if is_inside { focus::board_id() } else { focus::tree_id() });
    });
    None
}

fn zoom_to(state: &State, zoom: ZoomLevel) -> Option<Action> {
    if zoom == state.settings.zoom {
        return None;
    }
    Some(state.settings.changed(|settings| settings.zoom = zoom))
}

fn type_a_step(ctx: &Context, state: &State) -> Option<Action> {
    if state.mode().playback()?.last > 0 {
        focus::send_to(ctx, focus::STEP_FIELD);
    }
    None
}

fn type_a_size(ctx: &Context, state: &State) -> Option<Action> {
    focus::send_to(ctx, focus::SIZE_FIELD);
    if layout::has_sidebar(ctx, state) {
        return None;
    }
    Some(Prompt::Size(String::new()).into())
}

fn next_tool(state: &State) -> Option<Action> {
    let tools = state.mode().tools();
    let place = tools.iter().position(|&(tool, _)| tool == state.editor.tool).unwrap_or(0);
    let &(next, _) = tools.get(place + 1).or(tools.first())?;
    Some(Action::Tool(next))
}

/// Esc ends the nearest thing that can be ended.
fn escape(state: &State) -> Action {
    let can_stop = state
        .mode()
        .playback()
        .is_some_and(|playback| playback.can_stop && (playback.busy || !state.presenting));
    if state.files.is_busy() {
        FileAction::Cancel.into()
    } else if can_stop
        || state.lessons.progress.as_ref().is_some_and(LessonProgress::is_working)
        || state.modes.has_background_work()
        || state.mode().is_moving()
    {
        Transport::Stop.into()
    } else if state.messages.notice.is_some() {
        Action::Notify(None)
    } else {
        Action::Present(false)
    }
}
