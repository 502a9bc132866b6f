//! A race: who enters, and the transport.

use egui::{Button, Ui};

use super::ModeView;
use crate::gui::controls::{method, playback};
use crate::gui::widgets::{Icon, IconButton};
use crate::gui::{Actions, widgets};
use crate::solve::Method;
use crate::state::{Entrant, ModeAction, State};

pub struct RaceView;

impl ModeView for RaceView {
    fn sidebar(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        entrants(ui, state, actions);
        let entrants = state.modes.race.entrants.iter();
        let methods: Vec<Method> = entrants.map(|entrant| entrant.method(state.settings.method)).collect();
        ui.add_space(4.0);
        method::shared_options(ui, state, &methods, actions);
        method::start_paused(ui, state, actions);
    }

    fn controls(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        playback::show(ui, state, actions);
    }
}

fn entrants(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let race = &state.modes.race;
    let mut entrants = race.entrants.clone();
    widgets::heading(ui, "In the race");
    for (index, &entrant) in race.entrants.iter().enumerate() {
        let name = format!("Lane {}", index + 1);
        widgets::row(ui, "", |ui| {
            let remove = format!("Remove {name}");
            let removed = ui.add_enabled(race.can_remove_entrant(), IconButton::new(Icon::Cross, &remove));
            let width = ui.available_width();
            if let Some(other) = widgets::dropdown(ui, &name, width, entrant, Entrant::all(), Entrant::name) {
                entrants[index] = other;
            } else if removed.clicked() {
                entrants.remove(index);
            }
        });
    }
    if ui.add_enabled(race.can_add_entrant(), Button::new("Add a method")).clicked() {
        // The first is Auto, which shows no search, and so is no use as a suggestion.
        let mut absent =
            Entrant::all().into_iter().skip(1).filter(|entrant| !race.entrants.contains(entrant));
        if let Some(entrant) = absent.next() {
            entrants.push(entrant);
        }
    }
    if entrants != race.entrants {
        actions.push(ModeAction::Entrants(entrants).into());
    }
}
