//! The table of answers: its totals, which also filter it, its headings, which sort it, and its rows.

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Button, Color32, Frame, Id, Key, Margin, Modifiers, Rangef, Rect, RichText, Role, ScrollArea, Sense,
    TextEdit, Ui, WidgetInfo, pos2, vec2,
};

use crate::check::Verdict;
use crate::gui::theme::{self, Paint};
use crate::gui::widgets::Icon;
use crate::gui::{Actions, focus, widgets};
use crate::state::{CheckAction, Column, Marking, Order, Row, State, Transport, verdict_name, verdict_tone};
use crate::words::{counted, grouped};

const ROW_HEIGHT: f32 = 24.0;
const TEXT_SIZE: f32 = 13.0;
const ANSWER_WIDTH: f32 = 66.0;
const VERDICT_WIDTH: f32 = 112.0;
const WIDEST_FILE: f32 = 260.0;
/// In a narrower table, the reason is read above the board.
const ROOM_FOR_REASONS: f32 = 440.0;

pub fn show(ui: &mut Ui, state: &State, marking: &Marking, actions: &mut Actions) {
    let frame = Frame::new().fill(theme::palette(ui).panel.paint()).corner_radius(theme::RADIUS + 2);
    frame.inner_margin(Margin::same(10)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        summary(ui, state, marking, actions);
        totals(ui, state, marking, actions);
        name_filter(ui, state, actions);
        headings(ui, state.modes.check.listing.order, actions);
        rows(ui, state, actions);
    });
    read_arrows(ui, actions);
}

fn summary(ui: &mut Ui, state: &State, marking: &Marking, actions: &mut Actions) {
    let passed = grouped(marking.total(Verdict::Tour));
    let text = format!("Right: {passed} of {}", counted(marking.rows.len(), "answer"));
    egui::Sides::new().height(theme::CONTROL_HEIGHT).show(
        ui,
        |ui| ui.label(RichText::new(text).font(theme::strong(15.0))),
        |ui| {
            if state.modes.check.selected.is_some()
                && ui.button("Assignment").on_hover_text("Show its empty board").clicked()
            {
                actions.push(CheckAction::Select(None).into());
            }
        },
    );
    if let Some(why) = &marking.shortfall {
        ui.label(RichText::new(why).color(theme::palette(ui).warning.paint()));
    }
}

/// A click on a total shows only those answers, and a second click all again.
fn totals(ui: &mut Ui, state: &State, marking: &Marking, actions: &mut Actions) {
    let mut filter = state.modes.check.listing.filter.clone();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.spacing_mut().button_padding = vec2(7.0, 3.0);
        for verdict in Verdict::ALL {
            let is_chosen = filter.verdict == Some(verdict);
            let total = marking.total(verdict);
            let text = RichText::new(format!("{} {}", verdict_name(verdict), grouped(total))).size(TEXT_SIZE);
            if ui.add_enabled(total > 0 || is_chosen, Button::new(text).selected(is_chosen)).clicked() {
                filter.verdict = if is_chosen { None } else { Some(verdict) };
                actions.push(CheckAction::Filter(filter.clone()).into());
            }
        }
    });
}

fn name_filter(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let mut filter = state.modes.check.listing.filter.clone();
    let edit = TextEdit::singleline(&mut filter.name).hint_text("Find a file").char_limit(200);
    let edit = edit.desired_width(f32::INFINITY).margin(Margin::symmetric(8, 4));
    if ui.add(edit).accessible_name("Find a file").changed() {
        actions.push(CheckAction::Filter(filter).into());
    }
}

/// The columns that fit a line, each with its name and its place.
fn columns(line: Rangef) -> Vec<(Column, &'static str, Rangef)> {
    let shared = line.span() - ANSWER_WIDTH - VERDICT_WIDTH;
    let has_reasons = line.span() >= ROOM_FOR_REASONS;
    let file_width = if has_reasons { (0.56 * shared).min(WIDEST_FILE) } else { shared };
    let mut widths = vec![
        (Column::File, "File", file_width),
        (Column::Answer, "Answer", ANSWER_WIDTH),
        (Column::Verdict, "Verdict", VERDICT_WIDTH),
    ];
    if has_reasons {
        widths.push((Column::Reason, "Reason", shared - file_width));
    }
    let mut columns = Vec::new();
    let mut left = line.min;
    for (column, name, width) in widths {
        columns.push((column, name, Rangef::new(left, left + width)));
        left += width;
    }
    columns
}

fn headings(ui: &mut Ui, order: Order, actions: &mut Actions) {
    let palette = theme::palette(ui);
    let (id, line) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    for (column, name, across) in columns(line.x_range()) {
        let rect = Rect::from_x_y_ranges(across, line.y_range());
        let response = ui.interact(rect, id.with(name), Sense::click());
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Button, true, format!("Sort by {}", name.to_lowercase()))
        });
        let is_sorted = order.column == column;
        if response.clicked() {
            actions.push(
                CheckAction::Sort(Order { column, is_reversed: is_sorted && !order.is_reversed }).into(),
            );
        }
        if response.hovered() {
            ui.painter().rect_filled(rect, 4, palette.control.paint());
        }
        let text_end = cell(ui, rect, name, palette.faint_text.paint());
        if is_sorted {
            let icon = if order.is_reversed { Icon::Down } else { Icon::Up };
            icon.paint(ui.painter(), pos2(text_end + 9.0, rect.center().y), 3.5, palette.text.paint());
        }
        widgets::focus_ring(ui, &response);
    }
    ui.painter().hline(line.x_range(), line.bottom() + 2.0, (1.0, palette.border.paint()));
}

/// Only the rows in view are laid out.
fn rows(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let check = &state.modes.check;
    ui.spacing_mut().item_spacing.y = 0.0;
    let area = ScrollArea::vertical().id_salt("answers").auto_shrink(false);
    area.show_rows(ui, ROW_HEIGHT, check.listing.rows.len(), |ui, places| {
        if let Some(place) = newly_selected_place(ui, state) {
            let top = ui.cursor().top() + (place as f32 - places.start as f32) * ROW_HEIGHT;
            ui.scroll_to_rect(Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + ROW_HEIGHT), None);
        }
        for answer in places.filter_map(|place| check.row(place)) {
            if row(ui, state, answer) {
                actions.push(CheckAction::Select(Some(answer.id.clone())).into());
                // The arrows then go through the table, and not over the board.
                ui.memory_mut(|memory| memory.surrender_focus(focus::board_id()));
            }
        }
    });
}

/// The selected row's place, in the one frame after it or the order has changed.
fn newly_selected_place(ui: &Ui, state: &State) -> Option<usize> {
    let check = &state.modes.check;
    let id = Id::unique("selected answer");
    let now = (check.selected.clone(), check.listing.order);
    let is_new = ui.data(|data| data.get_temp(id)) != Some(now.clone());
    ui.data_mut(|data| data.insert_temp(id, now));
    if is_new { check.selected_place() } else { None }
}

/// Returns whether it was clicked.
fn row(ui: &mut Ui, state: &State, row: &Row) -> bool {
    let palette = theme::palette(ui);
    let (line, response) = ui.allocate_exact_size(vec2(ui.available_width(), ROW_HEIGHT), Sense::CLICK);
    let is_selected = state.modes.check.selected.as_ref() == Some(&row.id);
    let name = &row.id.file.name;
    let answer = format!("{} of {}", grouped(row.id.number), grouped(row.answers_in_file));
    let verdict = verdict_name(row.mark.verdict);
    let reason = row.mark.reason.written_in(state.settings.notation);
    let described = format!("{name}, {answer}, {verdict}: {reason}");
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, &described));

    if is_selected {
        ui.painter().rect_filled(line, 4, palette.selected.paint());
    } else if response.hovered() {
        ui.painter().rect_filled(line, 4, palette.control.paint());
    }
    let ink = palette.text.paint();
    for (column, _, across) in columns(line.x_range()) {
        let rect = Rect::from_x_y_ranges(across, line.y_range());
        match column {
            Column::File => cell(ui, rect, &without_its_middle(ui, name, rect.width()), ink),
            Column::Answer => cell(ui, rect, &answer, palette.faint_text.paint()),
            Column::Verdict => {
                widgets::paint_badge(
                    ui,
                    verdict_tone(row.mark.verdict),
                    rect.left_center() + vec2(12.0, 0.0),
                    14.0,
                );
                cell(ui, rect.with_min_x(rect.left() + 19.0), verdict, ink)
            }
            Column::Reason => cell(ui, rect, &reason, palette.faint_text.paint()),
        };
    }
    // A tooltip under a resting pointer would stay on the projector.
    if state.presenting { response.clicked() } else { response.on_hover_text(described).clicked() }
}

/// A path that is too long loses its middle, since a student's name may be at either end.
fn without_its_middle(ui: &Ui, name: &str, width: f32) -> String {
    let full_width =
        ui.painter().layout_no_wrap(name.to_owned(), theme::regular(TEXT_SIZE), Color32::WHITE).size().x;
    let letters: Vec<char> = name.chars().collect();
    if full_width <= width - 10.0 {
        return name.to_owned();
    }
    let half = (letters.len() as f32 * (width - 28.0) / full_width / 2.0) as usize;
    let beginning: String = letters[..half].iter().collect();
    let ending: String = letters[letters.len() - half..].iter().collect();
    format!("{beginning}…{ending}")
}

/// Paints one line of text, cut off at the cell's edge. Returns where it ends.
fn cell(ui: &Ui, rect: Rect, text: &str, ink: Color32) -> f32 {
    let mut job = LayoutJob::simple_singleline(text.to_owned(), theme::regular(TEXT_SIZE), ink);
    job.wrap = TextWrapping::truncate_at_width(rect.width() - 8.0);
    let galley = ui.painter().layout_job(job);
    let corner = pos2(rect.left() + 5.0, rect.center().y - galley.size().y / 2.0);
    let end = corner.x + galley.size().x;
    ui.painter().galley(corner, galley, ink);
    end
}

/// Up and Down go through the table, unless the keyboard is in a menu, a box or on the board's cursor.
fn read_arrows(ui: &Ui, actions: &mut Actions) {
    let is_on_cursor = ui.memory(|memory| memory.has_focus(focus::board_id()));
    if is_on_cursor || focus::Focus::lately(ui.ctx()).covered {
        return;
    }
    for (key, transport) in [(Key::ArrowUp, Transport::Back), (Key::ArrowDown, Transport::Forward)] {
        for _ in 0..ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) {
            actions.push(transport.into());
            ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        }
    }
}
