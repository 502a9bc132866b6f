//! The box that asks what a grid with gaps in its numbers is for.

use egui::Ui;

use crate::board::Notation;
use crate::gui::widgets;
use crate::state::{Action, ClueUse, FileAction, State};

pub fn show(ui: &mut Ui, state: &State) -> Option<Action> {
    let grid = state.files.clue_grid.as_ref()?;
    ui.heading("Is this a puzzle?");
    ui.label(format!("{} has gaps in its numbers. It could be {}.", grid.name, grid.puzzle.description()));
    let chosen = state.settings.notation;
    if grid.numbering != chosen.numbering {
        let own = Notation { numbering: grid.numbering, ..chosen }.number(1);
        let shown = chosen.number(1);
        widgets::caption(
            ui,
            format!("It counts from {own}. The board counts from {shown}, as chosen in View."),
        );
    }

    let play = ("Play it", FileAction::UseClues(ClueUse::Play).into());
    let solve = ("Solve it", FileAction::UseClues(ClueUse::Solve).into());
    if grid.as_tour.is_none() {
        return super::buttons(ui, [play, solve]);
    }
    super::buttons(ui, [play, solve, ("Read it as a tour", FileAction::UseClues(ClueUse::AsTour).into())])
}
