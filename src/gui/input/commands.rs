//! The commands that every mode shares. One table serves the keys themselves, the menus and the help.

use egui::{Context, Key, KeyboardShortcut};

use crate::file::Format;
use crate::gui::command::{CTRL, CTRL_SHIFT, Command, PLAIN, SHIFT, command};
use crate::gui::{focus, layout};
use crate::picture::Look;
use crate::state::{
    Action, Edit, ExportChoice, FileAction, Layer, LessonAction, Notice, Prompt, Purpose, Source, State,
    Tool, Transport, ZoomLevel,
};
use crate::tour::Transform;

pub const OPEN: Command =
    command("Open…", CTRL, Key::O, |_, _| Some(FileAction::Ask(Purpose::Open).into()));
pub const SAVE: Command = command("Save", CTRL, Key::S, |_, _| Some(FileAction::Save.into()));
pub const SAVE_AS: Command =
    command("Save As…", CTRL_SHIFT, Key::S, |_, _| Some(FileAction::Ask(Purpose::Save).into()));
pub const EXPORT: Command = command("Export…", CTRL, Key::E, |_, state| {
    let choice = ExportChoice { source: Source::Screen, ..state.files.export_choice };
    Some(FileAction::ChooseExport(choice).into())
});
pub const COPY_PICTURE: Command = command("Copy Picture", CTRL_SHIFT, Key::C, |_, state| {
    let choice = ExportChoice { source: Source::Screen, format: Format::Png, ..state.files.export_choice };
    Some(FileAction::CopyPicture(choice).into())
});
pub const NOTES: Command = command("Title and Note…", PLAIN, Key::F2, |_, state| {
    let label = state.document().label();
    Some(Prompt::Notes { old_title: label.title.clone(), old_note: label.note.clone() }.into())
});
pub const QUIT: Command = command("Quit", CTRL, Key::Q, |_, _| Some(Action::Quit));
pub const UNDO: Command =
    command("Undo", CTRL, Key::Z, |_, state| state.document().can_undo().then_some(Action::Undo));
pub const REDO: Command =
    command("Redo", CTRL_SHIFT, Key::Z, |_, state| state.document().can_redo().then_some(Action::Redo));
pub const NEXT_LOOK: Command = command("Board, line or regions", PLAIN, Key::V, |_, state| {
    let next = Look::ALL[(state.settings().look as usize + 1) % Look::ALL.len()];
    change_look(state, next)
});
pub const SIDEBAR: Command = command("Left Panel", PLAIN, Key::F8, layout::toggle_sidebar);
pub const DETAILS: Command = command("Right Panel", PLAIN, Key::F9, layout::toggle_details);
pub const PRESENT: Command =
    command("Present", PLAIN, Key::F5, |_, state| Some(Action::Present(!state.presenting)));
pub const KEYS: Command = command("Keys", PLAIN, Key::F1, |_, _| Some(Prompt::Keys.into()));
pub const MANUAL: Command = command("Manual", SHIFT, Key::F1, |_, _| Some(Action::OpenManual));

/// What makes another tour out of the one in view.
pub const TRANSFORMS: &[Command] = &[
    command("Turn Clockwise", SHIFT, Key::R, |_, state| transform(state, Transform::Turn)),
    command("Mirror", SHIFT, Key::M, |_, state| transform(state, Transform::Mirror)),
    command("Reverse", SHIFT, Key::V, |_, state| transform(state, Transform::Reverse)),
    command("Start Here…", SHIFT, Key::S, |_, state| {
        if state.shown().tour.as_ref()?.is_closed() {
            return Some(vec![Action::Notify(None), Action::Tool(Tool::NewStart)].into());
        }
        let why =
            "Only a closed tour can start on another square, and this one is open. Choose Closed to get one.";
        Some(Notice::warning(why).into())
    }),
];

/// The size of text and controls. These keys work under a dialog too.
pub const ZOOM: [Command; 3] = [
    ZOOM_IN,
    command("Zoom Out", CTRL, Key::Minus, |_, state| zoom_to(state, state.settings().zoom.smaller())),
    command("Reset Zoom", CTRL, Key::Num0, |_, state| zoom_to(state, ZoomLevel::default())),
];
const ZOOM_IN: Command =
    command("Zoom In", CTRL, Key::Plus, |_, state| zoom_to(state, state.settings().zoom.larger()));
/// On many keyboards, + is the shifted = key.
pub const ZOOM_IN_ALIAS: Command = Command { shortcut: KeyboardShortcut::new(CTRL, Key::Equals), ..ZOOM_IN };

/// The layers of the board, each with its key.
pub const LAYERS: [(Layer, Command); 7] = [
    (Layer::Numbers, command(Layer::Numbers.name(), PLAIN, Key::N, |_, state| toggle(state, Layer::Numbers))),
    (Layer::Path, command(Layer::Path.name(), PLAIN, Key::L, |_, state| toggle(state, Layer::Path))),
    (
        Layer::Choices,
        command(Layer::Choices.name(), PLAIN, Key::E, |_, state| {
            toggle(state, state.shown().candidate_layer)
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
        let slower = state.settings().speed.slower(state.setup().board.square_count());
        Some(state.settings().changed(|settings| settings.speed = slower))
    }),
    command("Faster", PLAIN, Key::F, |_, state| {
        let faster = state.settings().speed.faster(state.setup().board.square_count());
        Some(state.settings().changed(|settings| settings.speed = faster))
    }),
    command("Start paused", PLAIN, Key::P, |_, state| {
        Some(state.settings().changed(|settings| settings.start_paused = !settings.start_paused))
    }),
];

const SETUP: &[Command] = &[
    command("Type a board size", PLAIN, Key::B, type_a_size),
    command("Closed, or any tour", PLAIN, Key::C, |_, state| {
        Some(Edit::Closed(!state.setup().goal.closed).into())
    }),
    command("Change what a click does", PLAIN, Key::T, |_, state| next_tool(state)),
    UNDO,
    REDO,
];

const LESSON: &[Command] = &[
    command("Lessons and gallery", PLAIN, Key::G, |_, _| Some(Prompt::Learn.into())),
    // Presenters' remote controls send the page keys.
    command("Next card, or step forward", PLAIN, Key::PageDown, |_, state| {
        Some(in_lesson(state, LessonAction::Next).unwrap_or(Transport::Forward.into()))
    }),
    command("Previous card, or step back", PLAIN, Key::PageUp, |_, state| {
        Some(in_lesson(state, LessonAction::Back).unwrap_or(Transport::Back.into()))
    }),
    command("Return to the card", PLAIN, Key::Backspace, |_, state| in_lesson(state, LessonAction::Return)),
    command("Leave the lesson", PLAIN, Key::Q, |_, state| in_lesson(state, LessonAction::Leave)),
];

const WINDOW: &[Command] = &[
    PRESENT,
    SIDEBAR,
    DETAILS,
    MANUAL,
    KEYS,
    command("Press a message's button", CTRL, Key::Enter, |_, state| {
        Some(*state.messages.notice.as_ref()?.button.clone()?.action)
    }),
];

const FILES: &[Command] = &[OPEN, SAVE, SAVE_AS, EXPORT, COPY_PICTURE, NOTES, QUIT];

/// Second keys, which the help leaves out.
const ALIASES: &[Command] = &[Command { shortcut: KeyboardShortcut::new(CTRL, Key::Y), ..REDO }];

/// The topic under which the help lists the modes too.
pub const WINDOW_TOPIC: &str = "Window";

/// The commands by topic.
pub fn topics() -> [(&'static str, Vec<&'static Command>); 7] {
    let all = |commands: &'static [Command]| commands.iter().collect();
    let layers = LAYERS.iter().map(|(_, command)| command).chain([&NEXT_LOOK]).collect();
    [
        ("Playback", all(PLAYBACK)),
        (WINDOW_TOPIC, all(WINDOW)),
        ("Files", all(FILES)),
        ("Set-up", all(SETUP)),
        ("Show", layers),
        ("A finished tour", all(TRANSFORMS)),
        ("Learn", all(LESSON)),
    ]
}

/// Every command that all the modes have.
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

fn transform(state: &State, transform: Transform) -> Option<Action> {
    state.shown().tour.is_some().then_some(Action::Transform(transform))
}

fn toggle(state: &State, layer: Layer) -> Option<Action> {
    Some(state.settings().changed(|settings| settings.toggle(layer)))
}

/// Only a mode that shows one path can show it as a drawing.
pub fn change_look(state: &State, look: Look) -> Option<Action> {
    if !state.shown().shows_a_path {
        return None;
    }
    Some(state.settings().changed(|settings| settings.look = look))
}

fn toggle_if_tree(state: &State, layer: Layer) -> Option<Action> {
    if state.shown().offers_tree { toggle(state, layer) } else { None }
}

fn zoom_to(state: &State, zoom: ZoomLevel) -> Option<Action> {
    if zoom == state.settings().zoom {
        return None;
    }
    Some(state.settings().changed(|settings| settings.zoom = zoom))
}

fn type_a_step(ctx: &Context, state: &State) -> Option<Action> {
    if state.shown().playback?.last > 0 {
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
    let tools = state.shown().tools;
    let place = tools.iter().position(|&(tool, _)| tool == state.context().tool).unwrap_or(0);
    let &(next, _) = tools.get(place + 1).or(tools.first())?;
    Some(Action::Tool(next))
}

/// Esc ends the nearest thing that can be ended.
fn escape(state: &State) -> Action {
    let shown = state.shown();
    let can_stop =
        shown.playback.is_some_and(|playback| playback.can_stop && (playback.busy || !state.presenting));
    if state.files.is_busy() {
        FileAction::Cancel.into()
    } else if state.context().tool == Tool::NewStart {
        Action::Tool(Tool::Start)
    } else if can_stop || shown.is_working || shown.is_moving || state.lessons.is_working() {
        Transport::Stop.into()
    } else if state.messages.notice.is_some() {
        Action::Notify(None)
    } else {
        Action::Present(false)
    }
}
