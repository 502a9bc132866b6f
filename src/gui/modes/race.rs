//! A race: who enters, where each board goes, and the table.

use egui::{Align, Frame, Layout, Margin, Rect, RichText, Ui, UiBuilder, vec2};

use crate::board::Size;
use crate::gui::Actions;
use crate::gui::panels::status;
use crate::gui::theme::{self, Paint, SMALL};
use crate::gui::widgets::icons::Icon;
use crate::gui::widgets::{self, IconButton};
use crate::state::{Action, Entrant, Race, Run, State, Tone};

const FEWEST: usize = 2;
const MOST: usize = 4;

/// The sidebar's list of entrants.
pub fn entrants(ui: &mut Ui, state: &State, actions: &mut Actions) {
    widgets::heading(ui, "In the race");
    let mut entrants = state.entrants.clone();
    for (index, &entrant) in state.entrants.iter().enumerate() {
        let name = format!("Lane {}", index + 1);
        widgets::row(ui, "", |ui| {
            let leaves = ui
                .add_enabled(
                    state.entrants.len() > FEWEST,
                    IconButton::new(Icon::Cross, &format!("Remove {name}")),
                )
                .clicked();
            match widgets::dropdown(ui, &name, ui.available_width(), entrant, Entrant::all(), Entrant::name) {
                Some(other) => entrants[index] = other,
                None if leaves => _ = entrants.remove(index),
                None => {}
            }
        });
    }
    if ui.add_enabled(entrants.len() < MOST, egui::Button::new("Add a method")).clicked() {
        entrants.extend(Entrant::all().filter(|entrant| !state.entrants.contains(entrant)).nth(1));
    }
    actions.extend((entrants != state.entrants).then_some(Action::Entrants(entrants)));
}

/// Shares `area` out in the grid that makes the boards largest.
pub fn lanes(area: Rect, count: usize, board: Size) -> impl Iterator<Item = Rect> {
    let lane = move |across: usize| area.size() / vec2(across as f32, count.div_ceil(across) as f32);
    let cell = |&across: &usize| {
        ((lane(across) - vec2(36.0, 56.0)) / vec2(board.cols().into(), board.rows().into())).min_elem()
    };
    let across = (1..=count).max_by(|one, other| cell(one).total_cmp(&cell(other))).unwrap_or(1);
    // No taller than its board needs, so that a caption stays next to it.
    let size = vec2(lane(across).x, lane(across).y.min(cell(&across) * f32::from(board.rows()) + 60.0));
    let corner = area.min + vec2(0.0, (area.height() - size.y * count.div_ceil(across) as f32) / 2.0);
    (0..count).map(move |index| {
        Rect::from_min_size(corner + size * vec2((index % across) as f32, (index / across) as f32), size)
            .shrink2(vec2(4.0, 0.0))
    })
}

pub fn caption(ui: &mut Ui, entrant: Entrant, run: &Run) {
    ui.spacing_mut().item_spacing = vec2(6.0, 4.0);
    let name = ui.painter().layout_no_wrap(
        entrant.name(),
        theme::strong(theme::BODY),
        theme::palette(ui).text.paint(),
    );
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 20.0),
        Layout::left_to_right(Align::Center),
        |ui| {
            ui.add_space(((ui.available_width() - name.size().x) / 2.0).max(0.0));
            ui.label(name);
            status::badge(ui, run.verdict().map_or(Tone::Plain, |(tone, _)| tone), 16.0);
        },
    );
}

pub fn table(ui: &mut Ui, race: &Race, actions: &mut Actions) {
    /// Where each column begins, as a share of the width.
    const EDGES: [f32; 6] = [0.0, 0.27, 0.44, 0.63, 0.82, 1.0];
    const BUTTON: f32 = 64.0;
    let frame = Frame::new()
        .fill(theme::palette(ui).panel.paint())
        .corner_radius(theme::RADIUS + 2)
        .inner_margin(Margin::symmetric(12, 8));
    frame.show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        let line = |ui: &mut Ui, cells: [RichText; 5]| {
            let (_, rect) = ui.allocate_space(vec2(ui.available_width(), 19.0));
            for (column, cell) in cells.into_iter().enumerate() {
                let [from, to] =
                    [column, column + 1].map(|edge| rect.left() + (rect.width() - BUTTON) * EDGES[edge]);
                let layout = if column < 2 {
                    Layout::left_to_right(Align::Center)
                } else {
                    Layout::right_to_left(Align::Center)
                };
                let place = UiBuilder::new()
                    .max_rect(Rect::from_x_y_ranges(from..=to, rect.y_range()))
                    .layout(layout);
                ui.new_child(place).add(egui::Label::new(cell).truncate());
            }
        };
        line(ui, Race::COLUMNS.map(|name| RichText::new(name).size(SMALL).weak()));
        for (tone, cells) in race.table() {
            let mut cells = cells.map(|cell| RichText::new(cell).size(13.0));
            cells[1] = cells[1].clone().color(theme::tone_colour(ui, tone));
            line(ui, cells);
        }
        let corner = egui::Align2::RIGHT_CENTER
            .align_size_within_rect(vec2(BUTTON - 10.0, theme::CONTROL_HEIGHT), ui.min_rect());
        if ui.place(corner, egui::Button::new("Copy")).on_hover_text("Copy the table (Ctrl+C)").clicked() {
            actions.push(Action::Copy(race.table_text()));
        }
    });
}
