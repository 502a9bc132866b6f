//! Play: the choice of a puzzle, what the board shows, and the buttons of a game.

use std::sync::Arc;

use egui::{Button, Ui};

use super::ModeView;
use crate::gui::controls::{bar, layers, setup};
use crate::gui::{Actions, widgets};
use crate::puzzle::{Level, Puzzle};
use crate::state::{Action, Edit, Help, Layer, ModeAction, Notice, PuzzleAction, State, Tool, Transport};
use crate::words::counted;

pub struct PlayView;

impl ModeView for PlayView {
    fn setup(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        let puzzle = state.setup().puzzle.as_ref();
        ui.add_space(12.0);
        match widgets::segmented(ui, puzzle.is_some(), &[(false, "Free game"), (true, "Puzzle")]) {
            Some(true) => actions.push(state.modes.play.another_puzzle(state.setup())),
            Some(false) => actions.push(Edit::Puzzle(None).into()),
            None => {}
        }
        setup::board(ui, state, actions);
        // A puzzle has no conditions but its clues. A tool that its key has put in hand is still shown.
        if puzzle.is_none() || state.editor.tool != Tool::Start {
            setup::conditions(ui, state, actions);
        }
        if let Some(puzzle) = puzzle {
            puzzle_options(ui, state, puzzle, actions);
        }
    }

    fn sidebar(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        widgets::heading(ui, "Show");
        layers::checkboxes(ui, state, &[Layer::Numbers, Layer::Path, Layer::Exits], actions);
        outlook_switch(ui, state, actions);
    }

    fn controls(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        bar::show(ui, state, actions, |ui, actions| buttons(ui, state, actions));
    }
}

fn puzzle_options(ui: &mut Ui, state: &State, puzzle: &Arc<Puzzle>, actions: &mut Actions) {
    let play = &state.modes.play;
    let level = play.game().and_then(|game| game.solving.level());
    widgets::heading(ui, "Puzzle");
    let levels: Vec<_> = Level::ALL.iter().map(|&level| (Some(level), level.name())).collect();
    if let Some(Some(chosen)) = widgets::segmented(ui, level, &levels) {
        actions.push(PuzzleAction::Make(chosen, puzzle.seed).into());
    }

    widgets::row(ui, "Seed", |ui| {
        if ui.button("Another").on_hover_text("Another puzzle. Key: Z").clicked() {
            actions.push(play.another_puzzle(state.setup()));
        }
        let seed = puzzle.seed.map(|seed| seed.to_string()).unwrap_or_default();
        if let Some(text) = widgets::field(ui, "Puzzle seed", 100.0, &seed) {
            actions.push(match text.trim().parse() {
                Ok(typed) => PuzzleAction::Make(play.next_level(), Some(typed)).into(),
                Err(_) => Notice::error("A seed is a whole number, 0 or more.").into(),
            });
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
fn outlook_switch(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let is_on = state.modes.play.always_tells();
    if is_on && state.setup().played.is_empty() && state.setup().puzzle.is_none() {
        return;
    }
    if widgets::checkbox(ui, is_on, "Whether it can be finished").clicked() {
        actions.push(state.modes.play.toggle_telling(&state.context()));
    }
}

fn buttons(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let game = state.modes.play.game();
    let setup = state.setup();
    let has_begun = setup.played != setup.opening();
    let is_puzzle = setup.puzzle.is_some();
    let is_unfinished = (has_begun || is_puzzle) && game.is_some_and(|game| !game.is_won());
    let mut button = |enabled: bool, name: &str, key: &str, action: Action| {
        if ui.add_enabled(enabled, Button::new(name)).on_hover_text(format!("Key: {key}")).clicked() {
            actions.push(action);
        }
    };
    button(state.can_undo(), "Undo", "Ctrl+Z", Action::Undo);
    button(state.editor.can_redo(), "Redo", "Ctrl+Y", Action::Redo);
    if let Some(number) = game.and_then(|game| game.mistake()) {
        let name = format!("Back to before move {}", state.notation().number(number));
        button(true, &name, "Shift+D", Transport::PreviousDeadEnd.into());
    } else {
        button(is_unfinished, "Hint", "H", ModeAction::Help(Help::Hint).into());
        button(is_unfinished, "Finish it", "End", Transport::END.into());
    }
    let restart = if is_puzzle { "Start again" } else { "New game" };
    button(has_begun, restart, "Home", Transport::HOME.into());
}
