//! The middle of the window: the status, the board or boards, and a legend or a table.

use egui::{
    Align, Frame, Label, Layout, Margin, Panel, Rect, RichText, ScrollArea, TextStyle, Ui, UiBuilder, Vec2,
    vec2,
};

use crate::board::Size;
use crate::gui::board::{BoardView, figure};
use crate::gui::controls::table;
use crate::gui::theme::{self, Paint};
use crate::gui::{Actions, layout, modes, widgets};
use crate::state::{Caption, State};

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
            presented_words(ui, state, panes.len(), actions);
        } else {
            modes::view(state).words(ui, state, explaining, actions);
            if has_code_beside_the_board(ui, state) {
                column(ui, CODE_WIDTH, |ui| modes::view(state).presented_code(ui, state));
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
        } else {
            let overlay = panes.first().and_then(|pane| pane.scene.overlay.as_ref());
            // An empty line stands in for a legend, so that switching one on does not move the board.
            if overlay.is_some() || !state.presenting && state.lessons.progress.is_none() {
                let keys = overlay.map(|overlay| overlay.legend()).unwrap_or_default();
                widgets::foot(ui, "legend", |ui| figure::legend(ui, keys));
            }
        }

        if self.boards.len() < panes.len() {
            self.boards.resize_with(panes.len(), BoardView::default);
        }
        let area = ui.available_rect_before_wrap();
        let places = share_out(area, panes.len(), state.setup().board.size(), results_in_captions);
        let mut captions = Vec::new();
        for (pane, place) in panes.iter().zip(&places) {
            if let Some(caption) = &pane.caption {
                captions.push((caption, place.caption));
            }
        }
        show_captions(ui, &captions, results_in_captions);
        for (index, pane) in panes.into_iter().enumerate() {
            ui.scope_builder(UiBuilder::new().max_rect(places[index].board), |ui| {
                self.boards[index].show(ui, state, index, pane.scene, actions);
            });
        }
    }
}

fn has_code_beside_the_board(ui: &Ui, state: &State) -> bool {
    layout::has_code_column(state) && !layout::has_code_over_tree(ui.ctx(), state)
}

/// The least and the most width of a column of words, of pseudocode, and of both.
const WORDS_WIDTH: (f32, f32) = (290.0, 420.0);
const CODE_WIDTH: (f32, f32) = (276.0, 400.0);
const SHARED_WIDTH: (f32, f32) = (480.0, 600.0);
/// A column of words may take this much width from the board.
const BOARD_GIVES_UP: f32 = 80.0;

/// Takes room from the top or the left of the stage, and leaves the rest for so many `boards`.
///
/// The words stand in a column beside the board, which then has the whole height. With the pseudocode
/// that column must be wide to hold both, and on a narrow screen the words go across the top instead.
fn presented_words(ui: &mut Ui, state: &State, boards: usize, actions: &mut Actions) {
    let view = modes::view(state);
    set_sizes(ui, 21.0, 16.0);
    ui.style_mut().text_styles.insert(TextStyle::Small, theme::regular(15.0));
    let size = state.setup().board.size();
    let leaves_a_side_free = boards == 1 && size.cols() <= 2 * size.rows();
    let spare = spare_width(ui);

    if has_code_beside_the_board(ui, state) {
        let shares_column = leaves_a_side_free && spare >= SHARED_WIDTH.0;
        if !shares_column {
            words_across(ui, state, actions);
        }
        column(ui, if shares_column { SHARED_WIDTH } else { CODE_WIDTH }, |ui| {
            view.presented_title(ui, state);
            if shares_column {
                words_across(ui, state, actions);
            }
            view.presented_code(ui, state);
        });
    } else if leaves_a_side_free && spare >= WORDS_WIDTH.0 - BOARD_GIVES_UP {
        column(ui, WORDS_WIDTH, |ui| {
            set_sizes(ui, theme::COLUMN_HEADLINE, 19.0);
            view.presented_title(ui, state);
            ScrollArea::vertical().show(ui, |ui| view.words(ui, state, true, actions));
        });
    } else {
        words_across(ui, state, actions);
    }
}

/// The words push down what follows them. Only a note of many paragraphs has to scroll.
fn words_across(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let area = ScrollArea::vertical().max_height(0.7 * ui.available_height()).auto_shrink([false, true]);
    area.show(ui, |ui| modes::view(state).words(ui, state, true, actions));
}

/// The width that is left beside a square board and its coordinates.
fn spare_width(ui: &Ui) -> f32 {
    ui.available_width() - ui.available_height() - 10.0
}

fn column(ui: &mut Ui, (least, most): (f32, f32), contents: impl FnOnce(&mut Ui)) {
    let width = spare_width(ui).clamp(least, most);
    let panel = Panel::left("words").resizable(false).show_separator_line(false).exact_size(width);
    panel
        .frame(Frame::new().inner_margin(Margin { left: 0, right: 16, top: 0, bottom: 4 }))
        .show(ui, contents);
}

fn set_sizes(ui: &mut Ui, headline: f32, body: f32) {
    let styles = &mut ui.style_mut().text_styles;
    styles.insert(TextStyle::Heading, theme::strong(headline));
    styles.insert(TextStyle::Body, theme::regular(body));
}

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
struct Place {
    caption: Rect,
    board: Rect,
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
fn share_out(area: Rect, count: usize, board: Size, with_results: bool) -> Vec<Place> {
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
fn show_captions(ui: &mut Ui, captions: &[(&Caption, Rect)], with_results: bool) {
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
        show_name(&mut ui, caption, name_size, align);
        if with_results {
            let result = RichText::new(&caption.result).font(theme::strong(result_size));
            ui.add(Label::new(result.color(theme::tone_colour(&ui, caption.tone))).wrap());
        }
    }
}

fn show_name(ui: &mut Ui, caption: &Caption, size: f32, align: Align) {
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
