//! Play: the choice of a puzzle, what the board shows, and the buttons of a game.

mod puzzle;

use egui::{Button, Key, Ui, vec2};

use super::{MenuSwitch, ModeView};
use crate::gui::command::{Command, PLAIN, SHIFT, command, with_system_keys};
use crate::gui::controls::{bar, layers, setup};
use crate::gui::{Actions, focus, widgets};
use crate::solve::roget;
use crate::state::modes::play::{Game, Play, PlayCommand, PuzzleCommand};
use crate::state::{Action, Layer, Notice, State, Transport};
use crate::words::sentence;

const SQUARE_FIELD: &str = "Square to move to";
const LEGAL_MOVES: &str = "Legal moves";
const OUTLOOK: &str = "Warn me of a losing move";
const CLOCK: &str = "Clock";
const BLINDFOLD: &str = "Blindfold";

const COMMANDS: &[Command] = &[
    command("Type a square", PLAIN, Key::J, |ctx, state| {
        state.workspace.modes.play.game()?;
        focus::send_to(ctx, SQUARE_FIELD);
        None
    }),
    command(LEGAL_MOVES, SHIFT, Key::E, |_, state| toggle_legal_moves(state)),
    command(BLINDFOLD, SHIFT, Key::B, |_, state| toggle_blindfold(state)),
    command(Layer::Systems.name(), PLAIN, Key::R, |_, state| toggle_systems(state)),
    command(OUTLOOK, SHIFT, Key::H, |_, _| Some(PlayCommand::ToggleTelling.into())),
    command("Hint", PLAIN, Key::H, |_, _| Some(PlayCommand::Hint.into())),
    command("Pencil, or pen", PLAIN, Key::P, |_, _| Some(PuzzleCommand::TogglePencil.into())),
    command(CLOCK, SHIFT, Key::T, |_, state| toggle_clock(state)),
    command("Make your own puzzle, or play it", SHIFT, Key::Z, |_, state| {
        let is_setting = state.context().game().is_setting;
        Some(if is_setting { PlayCommand::PlayOwnPuzzle } else { PlayCommand::SetOwnPuzzle }.into())
    }),
    command("A new puzzle", PLAIN, Key::Z, |_, state| {
        Some(state.workspace.modes.play.another_puzzle(state.context()))
    }),
];

impl ModeView for Play {
    fn setup(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        let puzzle = state.context().game().puzzle.as_ref();
        ui.add_space(12.0);
        match widgets::segmented(ui, puzzle.is_some(), &[(false, "Free game"), (true, "Puzzle")]) {
            Some(true) => actions.push(self.another_puzzle(state.context())),
            Some(false) => actions.push(PlayCommand::Begin(None).into()),
            None => {}
        }
        setup::board(ui, state, actions);
        match puzzle {
            Some(puzzle) => puzzle::options(ui, self, state, puzzle, actions),
            None => setup::conditions(ui, state, actions),
        }
    }

    fn sidebar(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        widgets::heading(ui, "Show");
        let game = state.context().game();
        let layers: &[_] =
            if game.puzzle.is_some() { &[Layer::Path] } else { &[Layer::Numbers, Layer::Path, Layer::Exits] };
        layers::checkboxes(ui, state, layers, actions);
        if !game.is_setting {
            outlook_switch(ui, self, state, actions);
        }
        // These appear with the first move, unless they have been changed.
        let has_begun = game.has_begun() || game.puzzle.is_some();
        for (switch, is_on_at_first) in switches(self, state) {
            if (has_begun || switch.is_on != is_on_at_first)
                && let Some(action) = switch.action
                && widgets::checkbox(ui, switch.is_on, switch.name).clicked()
            {
                actions.push(action);
            }
        }
    }

    fn controls(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        bar::show(ui, state, actions, |ui, actions| buttons(ui, self, state, actions));
    }

    fn commands(&self) -> &'static [Command] {
        COMMANDS
    }

    fn other_keys(&self) -> &'static [(&'static str, &'static str)] {
        &[
            ("Write a puzzle's number", "Digits"),
            ("Begin another pencil mark", "Space"),
            ("Rub it out", "Delete"),
        ]
    }

    fn view_menu(&self, state: &State) -> Vec<MenuSwitch> {
        let own = switches(self, state).into_iter().map(|(switch, _)| switch);
        own.chain([MenuSwitch::of_measures(state)]).collect()
    }
}

/// What else the board can show or hide, and whether each is on at first.
fn switches(play: &Play, state: &State) -> Vec<(MenuSwitch, bool)> {
    let settings = state.settings();
    let switch = |name, is_on, action| MenuSwitch { name, is_on, action };
    vec![
        (switch(LEGAL_MOVES, !settings.hides_legal_moves, toggle_legal_moves(state)), true),
        (switch(BLINDFOLD, play.is_blindfold, toggle_blindfold(state)), false),
        (switch(Layer::Systems.name(), settings.shows(Layer::Systems), toggle_systems(state)), false),
        (switch(CLOCK, !settings.hides_clock, toggle_clock(state)), true),
    ]
}

fn toggle_legal_moves(state: &State) -> Option<Action> {
    Some(state.settings().changed(|settings| settings.hides_legal_moves = !settings.hides_legal_moves))
}

fn toggle_clock(state: &State) -> Option<Action> {
    let game = state.context().game();
    if game.puzzle.is_none() || game.is_setting {
        return None;
    }
    Some(state.settings().changed(|settings| settings.hides_clock = !settings.hides_clock))
}

fn toggle_blindfold(state: &State) -> Option<Action> {
    state.context().game().puzzle.is_none().then(|| PlayCommand::ToggleBlindfold.into())
}

fn toggle_systems(state: &State) -> Option<Action> {
    let game = state.context().game();
    if game.puzzle.is_some() || !roget::suits(&game.setup.board) {
        return None;
    }
    Some(state.settings().changed(|settings| settings.toggle(Layer::Systems)))
}

/// A field for the next square. It appears with the first move, or when its key is pressed.
fn square_field(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let id = focus::field_id(SQUARE_FIELD);
    if state.context().game().played.is_empty()
        && !ui.memory(|memory| memory.has_focus(id) || memory.had_focus_last_frame(id))
    {
        return;
    }
    let field = ui.allocate_ui(vec2(112.0, bar::HEIGHT), |ui| {
        widgets::long_field(ui, SQUARE_FIELD, "Type a square", "")
    });
    // A click elsewhere ends the typing too, and makes its own move.
    if let Some(text) = field.inner
        && ui.input(|input| input.key_pressed(Key::Enter))
    {
        actions.push(match state.setup().board.size().parse_square(text.trim_matches([' ', '(', ')'])) {
            Ok(square) => Action::Pick(square),
            Err(error) => Notice::warning(sentence(error)).into(),
        });
        focus::send_to(ui.ctx(), SQUARE_FIELD);
    }
}

/// The switch appears with the first move. Each puzzle begins with it off.
fn outlook_switch(ui: &mut Ui, play: &Play, state: &State, actions: &mut Actions) {
    let is_on = play.always_tells(state.context());
    if is_on && state.context().game().played.is_empty() && state.context().game().puzzle.is_none() {
        return;
    }
    if widgets::checkbox(ui, is_on, OUTLOOK).clicked() {
        actions.push(PlayCommand::ToggleTelling.into());
    }
}

fn buttons(ui: &mut Ui, play: &Play, state: &State, actions: &mut Actions) {
    let content = state.context().game();
    let mut button = |enabled: bool, name: &str, key: &str, action: Action| {
        if ui
            .add_enabled(enabled, Button::new(name))
            .on_hover_text(with_system_keys(ui, &format!("Key: {key}")))
            .clicked()
        {
            actions.push(action);
        }
    };
    button(state.document().can_undo(), "Undo", "Ctrl+Z", Action::Undo);
    button(state.document().can_redo(), "Redo", "Ctrl+Y", Action::Redo);
    let Some(puzzle) = play.puzzle() else {
        let is_unfinished = content.has_begun() && play.game().is_some_and(|game| !game.is_won());
        if let Some(number) = play.game().and_then(Game::mistake) {
            let name = format!("Back to before move {}", state.shown().notation.number(number));
            button(true, &name, "Shift+D", Transport::PreviousDeadEnd.into());
        } else {
            button(is_unfinished, "Hint", "H", PlayCommand::Hint.into());
            button(is_unfinished, "Finish it", "End", Transport::END.into());
        }
        button(content.has_begun(), "New game", "Home", Transport::HOME.into());
        return square_field(ui, state, actions);
    };

    button(content.has_begun(), "Start again", "Home", Transport::HOME.into());
    let is_unsolved = puzzle.solved_tour().is_none();
    if !content.is_setting {
        button(is_unsolved, "Finish it", "End", Transport::END.into());
        let pencil = ui.add_enabled(is_unsolved, Button::new("Pencil").selected(puzzle.is_pencil()));
        if pencil.on_hover_text("Typed numbers are pencil marks. So is a right click. Key: P").clicked() {
            actions.push(PuzzleCommand::TogglePencil.into());
        }
        // It comes last, since its name changes.
        let hint = ui.add_enabled(is_unsolved, Button::new(puzzle.name_of_hint_button()));
        if hint.on_hover_text("Key: H").clicked() {
            actions.push(PlayCommand::Hint.into());
        }
    }
    if is_unsolved {
        puzzle::read_input(ui, puzzle, state, actions);
    }
}
