//! Several boards on the stage, each with a caption.

use egui::{Align, Label, Layout, Rect, RichText, Ui, UiBuilder, Vec2, vec2};

use crate::board::Size;
use crate::gui::theme::{self, Paint};
use crate::gui::widgets;
use crate::state::Caption;

/// Room round each board for its coordinates.
const COORDINATES: Vec2 = vec2(22.0, 26.0);
const GAP: f32 = 8.0;

/// The room that a caption takes: above its board, or beside it.
const NAME_ABOVE: Vec2 = vec2(0.0, 26.0);
const RESULT_ABOVE: Vec2 = vec2(0.0, 54.0);
const RESULT_BESIDE: Vec2 = vec2(160.0, 0.0);

/// The height of a caption's first line.
const NAME_HEIGHT: f32 = 22.0;
const BADGE: f32 = 18.0;

/// Where a board and its caption go.
pub struct Place {
    pub caption: Rect,
    pub board: Rect,
}

/// One way to arrange the boards.
struct Grid {
    across: usize,
    /// The room for one board with its caption, and the part of it that the caption takes.
    room: Vec2,
    caption: Vec2,
    /// The side of a square.
    cell: f32,
}

/// Shares `area` out among `count` boards, in the grid that makes them largest.
pub fn share_out(area: Rect, count: usize, board: Size, with_results: bool) -> Vec<Place> {
    if count == 1 {
        return vec![Place { caption: Rect::NOTHING, board: area }];
    }
    let squares = vec2(board.cols().into(), board.rows().into());
    let captions: &[Vec2] = if with_results { &[RESULT_ABOVE, RESULT_BESIDE] } else { &[NAME_ABOVE] };
    let mut grids = Vec::new();
    for across in 1..=count {
        let room = area.size() / vec2(across as f32, count.div_ceil(across) as f32);
        for &caption in captions {
            let cell = ((room - caption - COORDINATES - vec2(GAP, 0.0)) / squares).min_elem();
            grids.push(Grid { across, room, caption, cell });
        }
    }
    let Some(grid) = grids.iter().max_by(|one, other| one.cell.total_cmp(&other.cell)) else {
        return Vec::new();
    };

    // No taller than its board needs, so that a caption stays next to it.
    let board_size = grid.cell.max(0.0) * squares + COORDINATES;
    let needed_height = (board_size.y + grid.caption.y).max(2.0 * RESULT_ABOVE.y);
    let size = vec2(grid.room.x, grid.room.y.min(needed_height));
    let spare_height = area.height() - size.y * count.div_ceil(grid.across) as f32;
    let corner = area.min + vec2(0.0, spare_height / 2.0);
    let mut places = Vec::new();
    for index in 0..count {
        let offset = size * vec2((index % grid.across) as f32, (index / grid.across) as f32);
        let lane = Rect::from_min_size(corner + offset, size).shrink2(vec2(GAP / 2.0, 0.0));
        places.push(split(lane, grid.caption, board_size.x));
    }
    places
}

fn split(lane: Rect, caption: Vec2, board_width: f32) -> Place {
    if caption.x == 0.0 {
        let (above, board) = lane.split_top_bottom_at_y(lane.top() + caption.y);
        return Place { caption: above.with_min_x(above.left() + COORDINATES.x), board };
    }
    let both = Rect::from_center_size(lane.center(), vec2(board_width + caption.x, lane.height()));
    let (board, beside) = both.split_left_right_at_x(both.right() - caption.x);
    Place { caption: beside.with_min_x(beside.left() + GAP), board }
}

/// Each board's name. `with_results`, its result follows, in one size for all.
pub fn captions(ui: &mut Ui, captions: &[(&Caption, Rect)], with_results: bool) {
    let mut name_size: f32 = if with_results { 17.0 } else { theme::BODY };
    let mut result_size = f32::INFINITY;
    for (caption, rect) in captions {
        let name_room = vec2(rect.width() - BADGE - GAP, NAME_HEIGHT + 2.0);
        let result_room = vec2(rect.width(), rect.height() - NAME_HEIGHT);
        name_size =
            name_size.min(widgets::fitting_size(ui, &caption.text, theme::strong, 11..=17, name_room));
        result_size =
            result_size.min(widgets::fitting_size(ui, &caption.result, theme::strong, 13..=24, result_room));
    }

    for &(caption, rect) in captions {
        let is_beside = rect.height() > RESULT_ABOVE.y;
        let align = if is_beside { Align::Min } else { Align::Center };
        let mut ui = ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::top_down(align)));
        ui.spacing_mut().item_spacing = vec2(6.0, 0.0);
        name(&mut ui, caption, name_size, align);
        if with_results {
            let result = RichText::new(&caption.result).font(theme::strong(result_size));
            ui.add(Label::new(result.color(theme::tone_colour(&ui, caption.tone))).wrap());
        }
    }
}

fn name(ui: &mut Ui, caption: &Caption, size: f32, align: Align) {
    let ink = theme::palette(ui).text.paint();
    let text = ui.painter().layout_no_wrap(caption.text.clone(), theme::strong(size), ink);
    let line = vec2(ui.available_width(), NAME_HEIGHT);
    let spare = (line.x - text.size().x).max(0.0);
    // The name stays where it is when its badge appears, unless that needs the room.
    let indent = (spare * align.to_factor()).min(spare - BADGE - GAP).max(0.0);
    ui.allocate_ui_with_layout(line, Layout::left_to_right(Align::Center), |ui| {
        ui.add_space(indent);
        ui.label(text);
        widgets::badge(ui, caption.tone, BADGE);
    });
}
