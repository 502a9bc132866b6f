//! The box that asks what a grid with gaps in its numbers is for.

use egui::Ui;

use crate::board::Notation;
use crate::gui::widgets;
use crate::state::{Action, ClueGrid, State, Transport};

pub fn show(ui: &mut Ui, state: &State, grid: &ClueGrid) -> Option<Action> {
    ui.heading("Is this a puzzle?");
    ui.label(format!("{} has gaps in its numbers. It could be {}.", grid.name, grid.description));
    let chosen = state.settings().notation;
    if grid.numbering != chosen.numbering {
        let own = Notation { numbering: grid.numbering, ..chosen }.number(1);
        let shown = chosen.number(1);
        widgets::caption(
            ui,
            format!("It counts from {own}. The board counts from {shown}, as chosen in View."),
        );
    }

    let play = ("Play it", grid.as_puzzle.clone());
    let solve = ("Solve it", vec![grid.as_puzzle.clone(), Transport::END.into()].into());
    match grid.as_tour.clone() {
        Some(as_tour) => super::buttons(ui, [play, solve, ("Read it as a tour", as_tour)]),
        None => super::buttons(ui, [play, solve]),
    }
}
