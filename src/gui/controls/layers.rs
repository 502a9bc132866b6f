//! Switches for what is shown on the board and beside it.

use egui::Ui;

use crate::gui::{Actions, widgets};
use crate::state::{Layer, State};

pub fn checkboxes(ui: &mut Ui, state: &State, layers: &[Layer], actions: &mut Actions) {
    for &layer in layers {
        let is_shown = state.settings().shows(layer);
        if widgets::checkbox(ui, is_shown, layer.name()).clicked() {
            actions.push(state.settings().changed(|settings| settings.toggle(layer)));
        }
        if is_shown && let Some(why) = layer.obstacle(state.setup()) {
            widgets::caption(ui, why);
        }
    }
}

/// The switch for the tree, if the search is one. That for the squares that are cut off comes with it.
pub fn of_the_tree(ui: &mut Ui, state: &State, actions: &mut Actions) {
    if !state.shown().offers_tree {
        return;
    }
    checkboxes(ui, state, &[Layer::Tree], actions);
    if state.settings().shows(Layer::Tree) || state.settings().shows(Layer::CutOff) {
        checkboxes(ui, state, &[Layer::CutOff], actions);
    }
}
