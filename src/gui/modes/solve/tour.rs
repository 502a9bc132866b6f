//! The kind of tour that Solve is asked for, and the button for another.

use egui::{Button, Ui};

use crate::board::Rotation;
use crate::gui::controls::{method, setup};
use crate::gui::{Actions, widgets};
use crate::solve::Setting;
use crate::state::modes::solve::{Solve, SolveCommand};
use crate::state::{Edit, State};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Any,
    Closed,
    Symmetric,
}

pub fn show(ui: &mut Ui, solve: &Solve, state: &State, actions: &mut Actions) {
    widgets::heading(ui, "Tour");
    kind(ui, state, actions);
    setup::tools(ui, state, actions);
    if state.setup().is_a_problem() {
        widgets::row(ui, if has_seed(state) { "Seed" } else { "" }, |ui| {
            another(ui, solve, state, actions);
        });
    }
}

/// Whether Another tour is the next seed of what is running. That seed then stands beside the button.
pub fn has_seed(state: &State) -> bool {
    state.context().tour().shuffle.is_some() || state.settings().method.strategy.reads(Setting::Aim)
}

fn kind(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let goal = state.setup().goal;
    let current = match goal.symmetry {
        Some(_) => Kind::Symmetric,
        None if goal.closed => Kind::Closed,
        None => Kind::Any,
    };
    let kinds = [(Kind::Any, "Any tour"), (Kind::Closed, "Closed"), (Kind::Symmetric, "Symmetric")];
    match widgets::segmented(ui, current, &kinds) {
        Some(Kind::Symmetric) => actions.push(Edit::Symmetric(Rotation::Half).into()),
        Some(kind) => actions.push(Edit::Closed(kind == Kind::Closed).into()),
        None => {}
    }
    let rotations = Rotation::ALL.map(|rotation| (rotation, rotation.name()));
    if let Some(rotation) = goal.symmetry
        && let Some(chosen) = widgets::segmented(ui, rotation, &rotations)
    {
        actions.push(Edit::Symmetric(chosen).into());
    }
}

fn another(ui: &mut Ui, solve: &Solve, state: &State, actions: &mut Actions) {
    let is_offered = solve.offers_another(state.context());
    if ui.add_enabled(is_offered, Button::new("Another tour")).on_hover_text("Key: R").clicked() {
        actions.push(SolveCommand::AnotherTour.into());
    }
    if has_seed(state)
        && let Some(typed) =
            method::typed_seed(ui, "Seed", 84.0, Some(state.context().method().seed), actions)
    {
        actions.push(SolveCommand::Shuffle(typed).into());
    }
}
