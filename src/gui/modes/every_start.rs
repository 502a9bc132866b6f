//! Every start: the method, its budget, and how far the survey is.

use egui::{Button, Ui, vec2};

use super::ModeView;
use crate::gui::controls::{bar, method};
use crate::gui::{Actions, widgets};
use crate::state::modes::every_start::EveryStart;
use crate::state::{State, Transport};
use crate::words::grouped;

const BUDGETS: [u64; 5] = [10_000, 1_000_000, 20_000_000, 100_000_000, 1_000_000_000];

impl ModeView for EveryStart {
    fn sidebar(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        let chosen = state.settings().method;
        let problem = state.setup().any_problem();
        method::strategy_and_options(ui, state, problem, Some(chosen.strategy), false, actions);
        method::shared_options(ui, state, &[chosen], actions);
    }

    fn controls(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        bar::show(ui, state, actions, |ui, actions| survey_controls(ui, self, state, actions));
    }
}

fn survey_controls(ui: &mut Ui, every_start: &EveryStart, state: &State, actions: &mut Actions) {
    let Some(survey) = every_start.survey() else { return };
    let (name, transport) =
        if survey.is_running() { ("Stop", Transport::Stop) } else { ("Run again", Transport::PlayOrPause) };
    // One width for both, so that the list beside it does not move from under the pointer.
    if ui.add(Button::new(name).min_size(vec2(96.0, 0.0))).clicked() {
        actions.push(transport.into());
    }
    let label = |budget| format!("Give up after {} placements", grouped(budget));
    if let Some(budget) = widgets::dropdown(ui, "Budget", 310.0, state.settings().budget, BUDGETS, label) {
        actions.push(state.settings().changed(|settings| settings.budget = budget));
    }
    if survey.is_running() {
        let done = survey.findings.len() as f32 / state.setup().board.square_count() as f32;
        widgets::progress_bar(ui, done, ui.available_width() - 40.0);
    }
}
