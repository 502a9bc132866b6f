//! Play: the choice of a puzzle, what the board shows, and the buttons of a game.

use std::sync::Arc;

use egui::{Button, Key, Ui, vec2};

use super::{MenuSwitch, ModeView};
use crate::gui::command::{Command, PLAIN, SHIFT, command, with_system_keys};
use crate::gui::controls::{bar, layers, method, setup};
use crate::gui::{Actions, focus, widgets};
use crate::puzzle::{Level, Puzzle};
use crate::solve::roget;
use crate::state::modes::play::{Game, Play, PlayCommand};
use crate::state::{Action, Layer, Notice, State, Transport};
use crate::words::{counted, sentence};

const SQUARE_FIELD: &str = "Square to move to";
const LEGAL_MOVES: &str = "Legal moves";
const BLINDFOLD: &str = "Blindfold";

const COMMANDS: &[Command] = &[
    command("Type a square", PLAIN, Key::J, |ctx, _| {
        focus::send_to(ctx, SQUARE_FIELD);
        None
    }),
    command(LEGAL_MOVES, SHIFT, Key::E, |_, state| toggle_legal_moves(state)),
    command(BLINDFOLD, SHIFT, Key::B, |_, state| toggle_blindfold(state)),
    command(Layer::Systems.name(), PLAIN, Key::R, |_, state| toggle_systems(state)),
    command("Whether it can be finished", SHIFT, Key::H, |_, _| Some(PlayCommand::ToggleTelling.into())),
    command("Hint", PLAIN, Key::H, |_, _| Some(PlayCommand::Hint.into())),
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
            Some(puzzle) => puzzle_options(ui, self, state, puzzle, actions),
            None => setup::conditions(ui, state, actions),
        }
    }

    fn sidebar(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        widgets::heading(ui, "Show");
        layers::checkboxes(ui, state, &[Layer::Numbers, Layer::Path, Layer::Exits], actions);
        outlook_switch(ui, self, state, actions);
        // These appear with the first move, unless they have been changed.
        let has_begun = !state.context().game().played.is_empty();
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

    fn view_menu(&self, state: &State) -> Vec<MenuSwitch> {
        switches(self, state).into_iter().map(|(switch, _)| switch).collect()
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
    ]
}

fn toggle_legal_moves(state: &State) -> Option<Action> {
    Some(state.settings().changed(|settings| settings.hides_legal_moves = !settings.hides_legal_moves))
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
    let field =
        ui.allocate_ui(vec2(76.0, bar::HEIGHT), |ui| widgets::long_field(ui, SQUARE_FIELD, "Square", ""));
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

fn puzzle_options(ui: &mut Ui, play: &Play, state: &State, puzzle: &Arc<Puzzle>, actions: &mut Actions) {
    let level = play.game().and_then(Game::level);
    widgets::heading(ui, "Puzzle");
    let levels: Vec<_> = Level::ALL.iter().map(|&level| (Some(level), level.name())).collect();
    if let Some(Some(chosen)) = widgets::segmented(ui, level, &levels) {
        actions.push(PlayCommand::MakePuzzle(chosen, puzzle.seed).into());
    }

    widgets::row(ui, "Seed", |ui| {
        if ui.button("Another").on_hover_text("Another puzzle. Key: Z").clicked() {
            actions.push(play.another_puzzle(state.context()));
        }
        if let Some(seed) = method::typed_seed(ui, "Puzzle seed", 100.0, puzzle.seed, actions) {
            actions.push(PlayCommand::MakePuzzle(play.next_level(), Some(seed)).into());
        }
    });

    let mut about = format!("{}, in frames.", counted(puzzle.clues().len(), "clue"));
    if let Some(level) = level {
        about = format!("{about} {}.", level.summary());
    }
    widgets::caption(ui, about);
    if let Some(shortfall) = play.shortfall(puzzle) {
        widgets::caption(ui, shortfall);
    }
}

/// The switch appears with the first move. Each puzzle begins with it off.
fn outlook_switch(ui: &mut Ui, play: &Play, state: &State, actions: &mut Actions) {
    let is_on = play.always_tells(state.context());
    if is_on && state.context().game().played.is_empty() && state.context().game().puzzle.is_none() {
        return;
    }
    if widgets::checkbox(ui, is_on, "Whether it can be finished").clicked() {
        actions.push(PlayCommand::ToggleTelling.into());
    }
}

fn buttons(ui: &mut Ui, play: &Play, state: &State, actions: &mut Actions) {
    let game = play.game();
    let content = state.context().game();
    let has_begun = content.played != content.opening();
    let is_puzzle = content.puzzle.is_some();
    let is_unfinished = (has_begun || is_puzzle) && game.is_some_and(|game| !game.is_won());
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
    if let Some(number) = game.and_then(|game| game.mistake()) {
        let name = format!("Back to before move {}", state.shown().notation.number(number));
        button(true, &name, "Shift+D", Transport::PreviousDeadEnd.into());
    } else {
        button(is_unfinished, "Hint", "H", PlayCommand::Hint.into());
        button(is_unfinished, "Finish it", "End", Transport::END.into());
    }
    let restart = if is_puzzle { "Start again" } else { "New game" };
    button(has_begun, restart, "Home", Transport::HOME.into());
    square_field(ui, state, actions);
}
