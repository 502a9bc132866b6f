//! The middle of the window: the status, the board or boards, and a legend or a table.

use egui::{Align, Layout, Rect, Ui, UiBuilder, Vec2, vec2};

use super::presented;
use crate::board::Size;
use crate::gui::board::{BoardView, legend};
use crate::gui::controls::table;
use crate::gui::theme::{self, Paint};
use crate::gui::{Actions, modes, widgets};
use crate::state::{Caption, State};

/// One view for each board that has been on stage.
#[derive(Default)]
pub struct Stage {
    boards: Vec<BoardView>,
}

impl Stage {
    /// With `explaining`, no right panel is there to say what each step does.
    pub fn show(&mut self, ui: &mut Ui, state: &State, explaining: bool, actions: &mut Actions) {
        let panes = state.mode().panes(&state.context());
        if state.presenting {
            presented::show(ui, state, panes.len(), actions);
        } else {
            modes::view(state).words(ui, state, explaining, actions);
        }
        if let Some(table) = state.mode().table() {
            widgets::foot(ui, "table", |ui| table::show(ui, &table, actions));
        } else if let Some(overlay) = panes.first().and_then(|pane| pane.scene.overlay.as_ref()) {
            widgets::foot(ui, "legend", |ui| legend::show(ui, &overlay.legend()));
        }

        if self.boards.len() < panes.len() {
            self.boards.resize_with(panes.len(), BoardView::default);
        }
        let places = share_out(ui.available_rect_before_wrap(), panes.len(), state.setup().board.size());
        for (index, pane) in panes.into_iter().enumerate() {
            ui.scope_builder(UiBuilder::new().max_rect(places[index]), |ui| {
                if let Some(text) = &pane.caption {
                    caption(ui, text);
                }
                self.boards[index].show(ui, state, index, pane.scene, actions);
            });
        }
    }
}

/// Shares `area` out among `count` boards, in the grid that makes them largest.
fn share_out(area: Rect, count: usize, board: Size) -> Vec<Rect> {
    /// Room round each board for its coordinates and its caption.
    const MARGINS: Vec2 = vec2(36.0, 56.0);
    if count == 1 {
        return vec![area];
    }
    let squares = vec2(board.cols().into(), board.rows().into());
    let room = |across: usize| area.size() / vec2(across as f32, count.div_ceil(across) as f32);
    let cell = |across: usize| ((room(across) - MARGINS) / squares).min_elem();
    let across = (1..=count).max_by(|&one, &other| cell(one).total_cmp(&cell(other))).unwrap_or(1);

    // No taller than its board needs, so that a caption stays next to it.
    let height = room(across).y.min(cell(across) * squares.y + MARGINS.y + 4.0);
    let size = vec2(room(across).x, height);
    let spare_height = area.height() - height * count.div_ceil(across) as f32;
    let corner = area.min + vec2(0.0, spare_height / 2.0);
    let mut places = Vec::new();
    for index in 0..count {
        let offset = size * vec2((index % across) as f32, (index / across) as f32);
        places.push(Rect::from_min_size(corner + offset, size).shrink2(vec2(4.0, 0.0)));
    }
    places
}

fn caption(ui: &mut Ui, caption: &Caption) {
    ui.spacing_mut().item_spacing = vec2(6.0, 4.0);
    let ink = theme::palette(ui).text.paint();
    let text = ui.painter().layout_no_wrap(caption.text.clone(), theme::strong(theme::BODY), ink);
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 20.0),
        Layout::left_to_right(Align::Center),
        |ui| {
            ui.add_space(((ui.available_width() - text.size().x) / 2.0).max(0.0));
            ui.label(text);
            widgets::badge(ui, caption.tone, 16.0);
        },
    );
}
