//! Play: the choice of a puzzle, what the board shows, and the buttons of a game.

use std::sync::Arc;

use egui::{Button, Key, Ui};

use super::ModeView;
use crate::gui::command::{Command, PLAIN, SHIFT, command, with_system_keys};
use crate::gui::controls::{bar, layers, method, setup};
use crate::gui::{Actions, widgets};
use crate::puzzle::{Level, Puzzle};
use crate::state::modes::play::{Game, Play, PlayCommand};
use crate::state::{Action, Layer, State, Transport};
use crate::words::counted;

const COMMANDS: &[Command] = &[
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
    }

    fn controls(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        bar::show(ui, state, actions, |ui, actions| buttons(ui, self, state, actions));
    }

    fn commands(&self) -> &'static [Command] {
        COMMANDS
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
}
