//! Switches for what the board shows.

use egui::Ui;

use crate::gui::{Actions, widgets};
use crate::state::{Layer, State};

pub fn checkboxes(ui: &mut Ui, state: &State, layers: &[Layer], actions: &mut Actions) {
    for &layer in layers {
        let is_shown = state.settings.shows(layer);
        if widgets::checkbox(ui, is_shown, layer.name()).clicked() {
            actions.push(state.settings.changed(|settings| settings.toggle(layer)));
        }
        if is_shown && let Some(why) = state.modes.solve.obstacle_to(layer, state.setup()) {
            widgets::caption(ui, why);
        }
    }
}
