//! The middle of the window: the status, the board or boards, and a legend or a table.

use egui::{Ui, UiBuilder};

use super::{lanes, presented};
use crate::gui::board::{BoardView, figure};
use crate::gui::controls::table;
use crate::gui::{Actions, layout, modes, widgets};
use crate::state::State;

/// One view for each board that has been on stage.
#[derive(Default)]
pub struct Stage {
    boards: Vec<BoardView>,
}

impl Stage {
    /// With `explaining`, no right panel is there to say what each step does.
    pub fn show(&mut self, ui: &mut Ui, state: &State, explaining: bool, actions: &mut Actions) {
        let panes = state.workspace.panes();
        modes::view(state).beside_the_board(ui, state, actions);
        if state.presenting {
            presented::show(ui, state, panes.len(), actions);
        } else {
            modes::view(state).words(ui, state, explaining, actions);
            if layout::has_code_column(state) {
                presented::code_column(ui, state);
            }
        }
        if panes.is_empty() {
            modes::view(state).in_place_of_boards(ui, state, actions);
            return;
        }
        // In a presentation the captions give the results, and the boards get the table's room.
        let results_in_captions = state.presenting && panes.len() > 1;
        if !results_in_captions && let Some(table) = state.workspace.mode().table(state.context()) {
            widgets::foot(ui, "table", |ui| table::show(ui, &table, actions));
        } else if let Some(overlay) = panes.first().and_then(|pane| pane.scene.overlay.as_ref()) {
            widgets::foot(ui, "legend", |ui| figure::legend(ui, overlay.legend()));
        }

        if self.boards.len() < panes.len() {
            self.boards.resize_with(panes.len(), BoardView::default);
        }
        let area = ui.available_rect_before_wrap();
        let places = lanes::share_out(area, panes.len(), state.setup().board.size(), results_in_captions);
        let mut captions = Vec::new();
        for (pane, place) in panes.iter().zip(&places) {
            if let Some(caption) = &pane.caption {
                captions.push((caption, place.caption));
            }
        }
        lanes::captions(ui, &captions, results_in_captions);
        for (index, pane) in panes.into_iter().enumerate() {
            ui.scope_builder(UiBuilder::new().max_rect(places[index].board), |ui| {
                self.boards[index].show(ui, state, index, pane.scene, actions);
            });
        }
    }
}
