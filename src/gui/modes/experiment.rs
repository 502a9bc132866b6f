//! An experiment: its design, its plot, and how far it is.

use egui::{Align, Button, Layout, RichText, Ui, vec2};

use super::ModeView;
use crate::gui::board::plot;
use crate::gui::controls::{bar, lineup, method};
use crate::gui::focus::SIZE_FIELD;
use crate::gui::{Actions, widgets};
use crate::state::modes::experiment::{Chart, Design, Experiment, ExperimentCommand, ReadyExperiment};
use crate::state::{Action, Notice, State, Transport};
use crate::words::{grouped, sentence};

/// A plot has a colour and a shape of marker for each of this many.
const MOST_METHODS: usize = 6;
const RUNS: [u64; 6] = [10, 100, 1000, 10_000, 100_000, 1_000_000];
const BUDGETS: [u64; 7] = [1000, 10_000, 100_000, 1_000_000, 20_000_000, 100_000_000, 1_000_000_000];
const FIELD_WIDTH: f32 = 170.0;

impl ModeView for Experiment {
    /// An experiment has boards of its own, so the ready-made ones stand here instead.
    fn setup(&self, ui: &mut Ui, _: &State, actions: &mut Actions) {
        widgets::heading(ui, "Ready-made");
        ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
            ui.spacing_mut().item_spacing.y = 4.0;
            for ready in ReadyExperiment::ALL {
                let design = (ready.design)();
                let text = RichText::new(ready.name).size(13.0);
                if ui.add(Button::new(text).wrap().selected(design == self.design)).clicked() {
                    actions.push(ExperimentCommand::Redesign(design).into());
                    actions.push(ExperimentCommand::Show(ready.chart).into());
                }
            }
        });
    }

    fn sidebar(&self, ui: &mut Ui, _: &State, actions: &mut Actions) {
        let mut design = self.design.clone();
        widgets::heading(ui, "What to run");
        boards_runs_and_budget(ui, &mut design, actions);
        lineup::show(ui, "Methods", &mut design.methods, 1..=MOST_METHODS);
        method::seed_and_order(ui, &mut design.seed, &mut design.move_order, &design.methods, actions);
        if design != self.design {
            actions.push(ExperimentCommand::Redesign(design).into());
        }
    }

    fn in_place_of_boards(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        if let Some(plot) = self.plot()
            && let Some(run) = plot::show(ui, &plot, state.presenting)
        {
            actions.push(self.open(run, state.context()).into());
        }
    }

    fn controls(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        bar::show(ui, state, actions, |ui, actions| {
            choice_of_plot(ui, self, actions);
            progress(ui, self, actions);
        });
    }
}

fn boards_runs_and_budget(ui: &mut Ui, design: &mut Design, actions: &mut Actions) {
    widgets::row(ui, "Boards", |ui| {
        let field = ui.scope(|ui| widgets::field(ui, SIZE_FIELD, FIELD_WIDTH, &design.sizes.to_string()));
        field.response.on_hover_text("Such as: 3x4, 5 to 8, 10 to 100 by 10");
        match field.inner.map(|text| text.parse()) {
            Some(Ok(sizes)) => {
                design.sizes = sizes;
                actions.push(Action::Notify(None));
            }
            Some(Err(error)) => actions.push(Notice::error(sentence(error)).into()),
            None => {}
        }
    });
    let choices: Vec<_> = std::iter::once(None).chain(RUNS.map(Some)).collect();
    let label = |runs: Option<u64>| {
        runs.map_or("1 from each square".to_owned(), |runs| format!("{} per board", grouped(runs)))
    };
    widgets::list_row(ui, ["Runs", "Runs"], FIELD_WIDTH, &mut design.runs, &choices, label);
    let label = |budget| format!("{} per run", grouped(budget));
    widgets::list_row(ui, ["Budget", "Budget"], FIELD_WIDTH, &mut design.budget, &BUDGETS, label);
    widgets::caption(ui, "A run is stopped when it has put the knight down that many times.");
}

fn choice_of_plot(ui: &mut Ui, experiment: &Experiment, actions: &mut Actions) {
    let switch =
        ui.allocate_ui(vec2(276.0, 30.0), |ui| widgets::segmented(ui, experiment.chart, &Chart::ALL));
    if let Some(chart) = switch.inner {
        actions.push(ExperimentCommand::Show(chart).into());
    }
    let sizes = experiment.design.sizes.list();
    if experiment.chart == Chart::Lengths && sizes.len() > 1 {
        let shown = experiment.board_of_lengths();
        let label = |size| format!("on {size}");
        if let Some(size) =
            widgets::dropdown(ui, "Board of the histogram", 100.0, shown, sizes.iter().copied(), label)
        {
            actions.push(ExperimentCommand::ShowLengthsOn(size).into());
        }
    }
}

fn progress(ui: &mut Ui, experiment: &Experiment, actions: &mut Actions) {
    let Some(results) = experiment.results() else { return };
    if results.is_whole() {
        return;
    }
    let name = if results.is_running() { "Stop" } else { "Continue" };
    if ui.add(Button::new(name).min_size(vec2(64.0, 0.0))).on_hover_text("Key: Space").clicked() {
        actions.push(Transport::PlayOrPause.into());
    }
    let done = results.runs_made() as f32 / results.runs_planned() as f32;
    widgets::progress_bar(ui, done, ui.available_width() - 40.0);
}
