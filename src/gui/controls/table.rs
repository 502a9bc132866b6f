//! A mode's results in rows and columns, with a button that copies them.

use egui::{Align, Align2, Button, Frame, Label, Layout, Margin, Rect, RichText, Ui, UiBuilder, vec2};

use crate::gui::Actions;
use crate::gui::theme::{self, Paint, SMALL};
use crate::state::{Action, Table};

/// Room on the right for the button.
const BUTTON_WIDTH: f32 = 64.0;
/// The first column holds names, and is this many times as wide as the others.
const FIRST_COLUMN: f32 = 1.5;
/// The column that takes the colour of its row's tone. Numbers follow it.
const OUTCOME_COLUMN: usize = 1;

pub fn show(ui: &mut Ui, table: &Table, actions: &mut Actions) {
    let frame = Frame::new()
        .fill(theme::palette(ui).panel.paint())
        .corner_radius(theme::RADIUS + 2)
        .inner_margin(Margin::symmetric(12, 8));
    frame.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        line(ui, table.columns.iter().map(|&name| RichText::new(name).size(SMALL).weak()).collect());
        for (tone, cells) in &table.rows {
            let mut cells: Vec<RichText> = cells.iter().map(|cell| RichText::new(cell).size(13.0)).collect();
            cells[OUTCOME_COLUMN] = cells[OUTCOME_COLUMN].clone().color(theme::tone_colour(ui, *tone));
            line(ui, cells);
        }
        let size = vec2(BUTTON_WIDTH - 10.0, theme::CONTROL_HEIGHT);
        let corner = Align2::RIGHT_CENTER.align_size_within_rect(size, ui.min_rect());
        if ui.place(corner, Button::new("Copy")).on_hover_text("Copy the table (Ctrl+C)").clicked() {
            actions.push(Action::Copy(table.tabbed()));
        }
    });
}

fn line(ui: &mut Ui, cells: Vec<RichText>) {
    let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 19.0));
    let width = (rect.width() - BUTTON_WIDTH) / (cells.len() as f32 - 1.0 + FIRST_COLUMN);
    let mut left = rect.left();
    for (column, cell) in cells.into_iter().enumerate() {
        let right = left + if column == 0 { FIRST_COLUMN * width } else { width };
        let layout = if column <= OUTCOME_COLUMN {
            Layout::left_to_right(Align::Center)
        } else {
            Layout::right_to_left(Align::Center)
        };
        let place = UiBuilder::new().max_rect(Rect::from_x_y_ranges(left..=right, rect.y_range()));
        ui.new_child(place.layout(layout)).add(Label::new(cell).truncate());
        left = right;
    }
}
