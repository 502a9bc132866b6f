//! Solve: the strategies, the transport, and the explanation of each step.

mod code;
mod details;
mod plot;
mod tour;
mod tree;

use egui::{Button, RichText, TextStyle, Ui};

use super::ModeView;
use crate::gui::controls::{method, playback, setup};
use crate::gui::{Actions, theme};
use crate::state::{Edit, State};

pub struct SolveView;

impl ModeView for SolveView {
    fn setup(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        setup::board(ui, state, actions);
        tour::show(ui, state, actions);
    }

    fn sidebar(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        let running = state.context().method();
        let finds_all = running.finds_all();
        if state.setup().goal.end.is_some() && !finds_all {
            setup::start(ui, state, actions);
        }
        let problem =
            state.setup().any_problem().map(|problem| problem.with_symmetry(state.setup().goal.symmetry));
        method::strategy_and_options(ui, state, problem, running.strategy, actions);
        if !tour::has_seed(state) {
            method::shared_options(ui, state, &[running], actions);
        }
        let is_from_everywhere = state.setup().start.is_none() && state.setup().is_a_problem();
        if finds_all
            && ui.add_enabled(!is_from_everywhere, Button::new("Find all from every square")).clicked()
        {
            actions.push(Edit::StartAnywhere.into());
        }
        method::start_paused(ui, state, actions);
    }

    fn beside_the_board(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        tree::show(ui, state, actions);
    }

    fn controls(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        playback::show(ui, state, actions);
    }

    fn details(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        details::show(ui, state, actions);
    }

    /// The status names an opened tour, but not a demonstration.
    fn presented_title(&self, ui: &mut Ui, state: &State) {
        let is_search = state.modes.solve.method(&state.context()).is_some();
        if is_search && !state.info().title.is_empty() {
            let size = TextStyle::Body.resolve(ui.style()).size + 1.0;
            let title = RichText::new(state.info().heading()).font(theme::strong(size));
            ui.label(title.color(ui.visuals().hyperlink_color));
        }
    }

    fn presented_code(&self, ui: &mut Ui, state: &State) {
        if let Some(method) = state.modes.solve.method(&state.context()) {
            code::fill(ui, state, &method);
        }
    }
}
