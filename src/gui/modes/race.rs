//! A race: who enters, and the transport.

use egui::Ui;

use super::ModeView;
use crate::gui::Actions;
use crate::gui::controls::{lineup, method, playback};
use crate::state::{ModeAction, Race, State};

pub struct RaceView;

impl ModeView for RaceView {
    fn sidebar(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        let mut entrants = state.modes.race.entrants.clone();
        lineup::show(ui, "In the race", &mut entrants, Race::ENTRANTS);
        ui.add_space(4.0);
        method::shared_options(ui, state, &entrants, actions);
        if entrants != state.modes.race.entrants {
            actions.push(ModeAction::Entrants(entrants).into());
        }
        method::start_paused(ui, state, actions);
    }

    fn controls(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        playback::show(ui, state, actions);
    }
}
