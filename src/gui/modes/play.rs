//! Play: what the board shows, and the buttons of a game.

use egui::{Button, Ui};

use super::ModeView;
use crate::gui::controls::{bar, layers};
use crate::gui::{Actions, widgets};
use crate::state::{Action, Help, Layer, ModeAction, State, Transport};

pub struct PlayView;

impl ModeView for PlayView {
    fn sidebar(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        widgets::heading(ui, "Show");
        layers::checkboxes(ui, state, &[Layer::Numbers, Layer::Path, Layer::Exits], actions);
    }

    fn controls(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        bar::show(ui, state, actions, |ui, actions| buttons(ui, state, actions));
    }
}

fn buttons(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let game = state.modes.play.game();
    let has_begun = !state.setup().played.is_empty();
    let is_unfinished = has_begun && game.is_some_and(|game| !game.is_won());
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
    button(has_begun, "New game", "Home", Transport::HOME.into());
}
