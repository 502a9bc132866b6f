//! The questions that opening a text can raise: which of its answers, and whether it is a puzzle.

use egui::{Button, ScrollArea, Ui, vec2};

use crate::board::Notation;
use crate::gui::{theme, widgets};
use crate::state::{Action, Answers, ClueGrid, State, Transport};
use crate::words::counted;

pub fn answers(ui: &mut Ui, state: &State, several: &Answers, list: ScrollArea) -> Option<Action> {
    let mut chosen = None;
    ui.heading("Which answer?");
    ui.label(format!("{} holds {}.", several.name, counted(several.answers.len(), "answer")));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        let size = vec2(ui.available_width(), theme::CONTROL_HEIGHT);
        list.show_rows(ui, size.y, several.answers.len(), |ui, places| {
            for place in places {
                let (line, answer) = &several.answers[place];
                let text =
                    format!("Line {line}: {}", several.describe(place).written_in(state.settings().notation));
                let button = Button::new(&text).right_text("").truncate().min_size(size);
                if ui.add_enabled(answer.is_ok(), button).on_hover_text(text).clicked() {
                    chosen = answer.as_ref().ok().map(|opened| several.show(opened));
                }
            }
        });
    });
    let mark_all = Action::Mark(vec![several.source.clone()]);
    super::buttons(ui, [("Check them all", mark_all)]).or(chosen)
}

pub fn clues(ui: &mut Ui, state: &State, grid: &ClueGrid) -> Option<Action> {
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
