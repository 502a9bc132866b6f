//! The right panel: what the strategy is doing, and why.

use egui::{RichText, Ui, vec2};

use super::{code, plot};
use crate::gui::controls::layers;
use crate::gui::{Actions, theme, widgets};
use crate::solve::{Record, Setting};
use crate::state::modes::solve::Solve;
use crate::state::{Layer, Run, State};
use crate::tour::{Shape, Symmetry, Tour};
use crate::words::{duration, grouped};

/// A fixed height keeps everything below the sentence still while that changes.
const SENTENCE_HEIGHT: f32 = 88.0;

pub fn show(ui: &mut Ui, solve: &Solve, state: &State, actions: &mut Actions) {
    let run = solve.run().filter(|run| run.timeline.last() > 0);
    // A taller window shows more of the stack.
    let stack_depth = ((ui.available_height() - 880.0) / 19.0).clamp(5.0, 24.0) as usize;
    widgets::side_panel(ui, |ui| {
        notes(ui, state);
        if let Some(run) = run {
            this_step(ui, state, run);
        }
        if let Some(method) = solve.method(state.context()) {
            code::algorithm(ui, solve, state, &method);
            if let Some(rule) = method.rule_in_use()
                && !method.strategy.reads(Setting::TieBreak)
            {
                widgets::caption(ui, format!("Prefer {}.", rule.in_words()));
            }
            widgets::caption(ui, format!("For N squares: {}", method.strategy.about().cost));
            code::stack(ui, solve, state, stack_depth);
            if let Some(snapshot) = run.and_then(Run::annealing) {
                widgets::heading(ui, "Score and temperature");
                widgets::well(ui, |ui| plot::cooling(ui, state, snapshot, 170.0));
            } else if let Some(run) = run {
                plot::depth(ui, run, actions);
                figures(ui, run);
            }
        }
        if let Some((tour, shape)) = solve.measurer.measured() {
            measures(ui, tour, shape);
        }
        widgets::heading(ui, "Show");
        ui.spacing_mut().item_spacing.y = 5.0;
        let all = [Layer::Numbers, Layer::Path, Layer::Choices, Layer::Starts, Layer::Heat];
        layers::checkboxes(ui, state, &all, actions);
    });
}

fn notes(ui: &mut Ui, state: &State) {
    let document = state.document();
    if document.label().has_title_or_note() {
        ui.add_space(12.0);
        ui.label(RichText::new(document.heading()).font(theme::strong(15.0)));
        ui.label(RichText::new(document.label().note_start()).size(13.0));
    }
}

fn this_step(ui: &mut Ui, state: &State, run: &Run) {
    widgets::heading(ui, "This step");
    let mut text = run.sentences(&state.setup().board, state.shown().notation).join("\n");
    if text.is_empty() || !state.shown().is_readable() {
        text = "Pause or slow down, and each step is explained here.".to_owned();
    }
    ui.allocate_ui(vec2(ui.available_width(), SENTENCE_HEIGHT), |ui| {
        ui.set_min_height(SENTENCE_HEIGHT);
        ui.label(RichText::new(text).size(13.0));
    });
}

fn figures(ui: &mut Ui, run: &Run) {
    let position = run.timeline.position();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        widgets::fact(ui, "Placements", grouped(position.placements));
        widgets::fact(ui, "Backtracks", grouped(position.backtracks));
        if let Some(plan) = &position.plan {
            widgets::fact(ui, "Kinds of tile searched", grouped(plan.pattern_count()));
        }
        widgets::fact(ui, "Elapsed", duration(run.elapsed));
        if let Some(time) = run.solver_time {
            widgets::fact(ui, "Solver time", duration(time));
        }
    });
}

/// A tour's crossings, turns and symmetry, beside the published records.
fn measures(ui: &mut Ui, tour: &Tour, shape: Shape) {
    widgets::heading(ui, "This tour");
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        widgets::fact(ui, "Crossings", grouped(shape.crossings));
        widgets::fact(ui, "Turns", grouped(shape.turns));
        widgets::fact(ui, "Symmetry", shape.symmetry.map_or("none", Symmetry::name).to_owned());
        for record in Record::all_for(tour) {
            let name = format!("{}, published", record.aim.name());
            widgets::caption(ui, format!("{name}: {} ({})", record.value, record.standing))
                .on_hover_text(record.source);
        }
    });
}
