//! Count by size: the table above its plot, and the long counts on offer below.

use egui::{Align, FontId, Frame, Label, Layout, Margin, Rect, RichText, Ui, UiBuilder, vec2};

use super::ModeView;
use crate::gui::board::plot;
use crate::gui::controls::{bar, counting, status};
use crate::gui::theme::{self, Paint};
use crate::gui::{Actions, widgets};
use crate::state::{State, Table, Transport};

/// Each column's width, as a multiple of the size of the text. They are fixed, so that none moves as rows come.
const WIDTHS: [f32; 5] = [3.4, 14.0, 11.0, 11.2, 11.0];
/// The height of a row, as such a multiple.
const ROW_HEIGHT: f32 = 1.4;
/// The most of the stage's height that the table takes.
const TABLE_SHARE: f32 = 0.46;

pub struct CountBySizeView;

impl ModeView for CountBySizeView {
    /// The table has boards of its own.
    fn setup(&self, _: &mut Ui, _: &State, _: &mut Actions) {}

    fn sidebar(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        counting::long_counts(ui, state, actions);
        widgets::heading(ui, "Reading the table");
        for words in [
            "Quick counts are computed here as you watch. Long ones wait for their button, and show the \
             published count until then.",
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
        let by_size = &state.modes.count_by_size;
        if let Some(rows) = state.mode().table(&state.context()) {
            table(ui, &rows, state.presenting);
        }
        if let Some(entry) = plot::show(ui, &by_size.plot(&state.context()), state.presenting) {
            actions.extend(by_size.open(entry));
        }
    }

    fn controls(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        let by_size = &state.modes.count_by_size;
        let is_in_the_bar = by_size.shows_a_long_count() && !by_size.is_filling();
        if !is_in_the_bar {
            counting::other_long_count(ui, state, actions);
        }
        bar::show(ui, state, actions, |ui, actions| {
            if is_in_the_bar {
                counting::long_count(ui, state, "Stop", actions);
            } else if by_size.is_filling() && ui.button("Stop filling").clicked() {
                actions.push(Transport::Stop.into());
            }
            counting::offers(ui, by_size.offers(&state.context()), actions);
        });
    }
}

/// The text is as large as the room allows.
fn table(ui: &mut Ui, table: &Table, presenting: bool) {
    let fill = theme::palette(ui).panel.paint();
    let frame =
        Frame::new().fill(fill).corner_radius(theme::RADIUS + 2).inner_margin(Margin::symmetric(12, 6));
    frame.show(ui, |ui| {
        let for_width = ui.available_width() / WIDTHS.iter().sum::<f32>();
        let for_height = TABLE_SHARE * ui.available_height() / (table.rows.len() + 1) as f32 / ROW_HEIGHT;
        let largest = if presenting { 24.0 } else { 15.0 };
        let size = for_width.min(for_height).clamp(9.0, largest).floor();

        ui.spacing_mut().item_spacing.y = 0.0;
        line(ui, table.columns, theme::strong(size));
        for (_, cells) in &table.rows {
            line(ui, cells, theme::regular(size));
        }
    });
}

/// Numbers are set to the right, and how they are known follows them, fainter.
fn line(ui: &mut Ui, cells: &[impl AsRef<str>], font: FontId) {
    let (_, row) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT * font.size));
    let scale = row.width() / WIDTHS.iter().sum::<f32>();
    let mut left = row.left();
    for (column, cell) in cells.iter().enumerate() {
        let mut place = Rect::from_x_y_ranges(left..=left + scale * WIDTHS[column], row.y_range());
        left = place.right();
        let mut text = RichText::new(cell.as_ref()).font(font.clone());
        let mut layout = Layout::left_to_right(Align::Center);
        if column % 2 == 1 {
            layout = Layout::right_to_left(Align::Center);
        } else if column > 0 {
            text = text.size(0.9 * font.size).weak();
            place.min.x += font.size;
        }
        ui.new_child(UiBuilder::new().max_rect(place).layout(layout)).add(Label::new(text).truncate());
    }
}
