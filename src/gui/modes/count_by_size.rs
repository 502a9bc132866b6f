//! Count by size: the table above its plot, and the long counts on offer below.

use egui::Ui;

use super::ModeView;
use crate::gui::board::plot;
use crate::gui::controls::table::{self, Cell, Column, TableView};
use crate::gui::controls::{bar, counting, status};
use crate::gui::{Actions, widgets};
use crate::state::modes::count_by_size::CountBySize;
use crate::state::{State, Table, Transport};

/// Each column's width, as a multiple of the size of the text. They are fixed, so that none moves as rows come.
const WIDTHS: [f32; 5] = [3.9, 18.0, 9.6, 12.8, 9.6];
/// The height of a row, as such a multiple.
const ROW_HEIGHT: f32 = 1.4;
/// The most of the stage's height that the table takes.
const TABLE_SHARE: f32 = 0.46;

impl ModeView for CountBySize {
    /// The table has boards of its own.
    fn setup(&self, _: &mut Ui, _: &State, _: &mut Actions) {}

    fn sidebar(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        counting::long_counts(ui, state, actions);
        widgets::heading(ui, "Reading the table");
        for words in [
            "Quick counts are computed here as you watch. Long ones wait for their button, and show the \
             published or recorded count until then.",
            "Boards too large to count get an estimate from random walks, with its 95% margin.",
            "Click a point of the plot to see its board.",
        ] {
            widgets::caption(ui, words);
        }
    }

    fn words(&self, ui: &mut Ui, state: &State, explaining: bool, actions: &mut Actions) {
        status::show(ui, state, explaining, actions);
    }

    fn in_place_of_boards(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        if let Some(rows) = state.workspace.mode().table(state.context()) {
            counts(ui, &rows, state.presenting);
        }
        if let Some(entry) = plot::show(ui, &self.plot(state.context()), state.presenting) {
            actions.push(self.open(entry).into());
        }
    }

    fn controls(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        let is_in_the_bar = self.shows_a_long_count() && !self.is_filling();
        if !is_in_the_bar {
            counting::other_long_count(ui, state, actions);
        }
        bar::show(ui, state, actions, |ui, actions| {
            if is_in_the_bar {
                counting::long_count(ui, state, "Stop", actions);
            } else if self.is_filling() && ui.button("Stop counting").clicked() {
                actions.push(Transport::Stop.into());
            }
            counting::offers(ui, self.offers(state.context()), actions);
        });
    }
}

/// A board, and then twice a count and how it is known. The text is as large as the room allows.
fn counts(ui: &mut Ui, counts: &Table, presenting: bool) {
    table::frame(ui).show(ui, |ui| {
        let for_width = ui.available_width() / WIDTHS.iter().sum::<f32>();
        let for_height = TABLE_SHARE * ui.available_height() / (counts.rows.len() + 1) as f32 / ROW_HEIGHT;
        let largest = if presenting { 24.0 } else { 15.0 };
        let text_size = for_width.min(for_height).clamp(9.0, largest).floor();
        let mut view = TableView { columns: Vec::new(), text_size, row_height: ROW_HEIGHT * text_size };
        for (index, &name) in counts.columns.iter().enumerate() {
            view.columns.push(Column { name, width: WIDTHS[index], is_right_aligned: index % 2 == 1 });
        }

        ui.spacing_mut().item_spacing.y = 0.0;
        view.headings(ui);
        for (_, texts) in &counts.rows {
            let mut cells = Vec::new();
            for (index, text) in texts.iter().cloned().enumerate() {
                let is_source = index > 0 && index % 2 == 0;
                cells.push(if is_source { Cell::Faint(text) } else { Cell::Plain(text) });
            }
            view.row(ui, &cells);
        }
    });
}
