//! A race: who enters, and the transport.

use egui::Ui;

use super::ModeView;
use crate::gui::Actions;
use crate::gui::controls::{lineup, method, playback};
use crate::state::modes::race::Race;
use crate::state::{Settings, State};

impl ModeView for Race {
    fn sidebar(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        let mut entrants = state.settings().entrants.clone();
        lineup::show(ui, "In the race", &mut entrants, Settings::ENTRANTS);
        ui.add_space(4.0);
        method::shared_options(ui, state, &entrants, actions);
        if entrants != state.settings().entrants {
            actions.push(state.settings().changed(|settings| settings.entrants = entrants));
        }
        method::start_paused(ui, state, actions);
    }

    fn controls(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        playback::show(ui, state, actions);
    }

    fn has_empty_controls(&self, state: &State) -> bool {
        playback::is_hidden(state)
    }
}
