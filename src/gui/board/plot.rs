//! A plot whose points and bars can be chosen, by pointer or by keyboard.

use egui::{Align2, CursorIcon, Id, Key, Modifiers, Role, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2};

use super::figure::FigureArea;
use super::painter::rect_to_egui;
use crate::gui::focus;
use crate::gui::theme::{self, Paint};
use crate::picture::{Plot, Value};

/// A point or bar is hit from this far away.
const REACH: f32 = 14.0;
/// With more values than this, screen readers are told of the keyboard's value only.
const MOST_NAMED: usize = 400;

/// Fills the room that is left, and returns the tag of a value that was clicked.
///
/// The plot stands in for the board, and so has the keyboard unless a control has taken it.
pub fn show<T: Copy + PartialEq + Send + Sync + 'static>(
    ui: &mut Ui,
    plot: &Plot<T>,
    presenting: bool,
) -> Option<T> {
    // 1. Find room, and the place of each value in it.
    let area = FigureArea::take(ui, focus::board_id(), Sense::click(), presenting);
    let mut places = Vec::new();
    for (value, place) in plot.places(area.rect, area.text_size) {
        places.push((value, rect_to_egui(place)));
    }

    // 2. Take keys. The cursor is not kept as an index, since values come in between others as a plot fills.
    let cursor_id = Id::unique("plot cursor");
    let identity = |index: usize| (places[index].0.tag, places[index].0.is_hollow);
    let kept: Option<(T, bool)> = ui.data(|data| data.get_temp(cursor_id)).flatten();
    let mut cursor = (0..places.len()).find(|&index| Some(identity(index)) == kept);
    let mut picked = None;
    if focus::is_on_board(ui.ctx()) {
        cursor = moved_by_keys(ui, cursor, places.len());
        if focus::presses(ui, Modifiers::NONE, Key::Enter) > 0 {
            picked = cursor;
        }
    }

    // 3. Take the pointer.
    let pointed = nearest_to_pointer(ui, &area, &places);
    if pointed.is_some() {
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        if ui.input(|input| input.pointer.is_moving()) {
            cursor = None;
        }
    }
    if let Some(clicked) = name_values(ui, &places) {
        picked = pointed.or(Some(clicked));
    } else if area.response.clicked_by(egui::PointerButton::Primary) {
        picked = pointed;
    }
    ui.data_mut(|data| data.insert_temp(cursor_id, cursor.map(identity)));

    // 4. Paint.
    area.paint(ui, plot);
    if let Some(index) = cursor {
        area.response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, &places[index].0.words));
    }
    if let Some(index) = cursor.or(pointed) {
        let (value, place) = places[index];
        highlight(ui, &area, place, &value.words);
    }
    picked.map(|index| places[index].0.tag)
}

/// The arrows go through the values from left to right, and round again.
fn moved_by_keys(ui: &Ui, cursor: Option<usize>, count: usize) -> Option<usize> {
    focus::keep_arrows(ui, focus::board_id());
    let presses = |key| focus::presses(ui, Modifiers::NONE, key);
    let forward = presses(Key::ArrowRight) + presses(Key::ArrowDown);
    let back = presses(Key::ArrowLeft) + presses(Key::ArrowUp);
    if forward == back || count == 0 {
        return cursor;
    }
    let before_the_first = if forward > back { -1 } else { 0 };
    let here = cursor.map_or(before_the_first, |index| index as i32);
    Some((here + forward - back).rem_euclid(count as i32) as usize)
}

fn nearest_to_pointer<T>(ui: &Ui, area: &FigureArea, places: &[(&Value<T>, egui::Rect)]) -> Option<usize> {
    if !area.response.contains_pointer() {
        return None;
    }
    let pointer = ui.ctx().pointer_interact_pos()?;
    let mut nearest = None;
    let mut least = (REACH, 0.0);
    for (index, (_, place)) in places.iter().enumerate() {
        // Of markers that overlap under the pointer, the one whose middle is nearest wins.
        let distance = (place.distance_to_pos(pointer), place.center().distance(pointer));
        if distance < least {
            nearest = Some(index);
            least = distance;
        }
    }
    nearest
}

/// Makes each value a named button, and returns the one that was clicked.
fn name_values<T>(ui: &Ui, places: &[(&Value<T>, egui::Rect)]) -> Option<usize> {
    if places.len() > MOST_NAMED {
        return None;
    }
    let mut clicked = None;
    for (index, (value, place)) in places.iter().enumerate() {
        let response = ui.interact(*place, focus::board_id().with(("value", index)), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &value.words));
        if response.clicked() {
            clicked = Some(index);
        }
    }
    clicked
}

/// Rings a value, and puts its words beside it, inside the plot.
fn highlight(ui: &Ui, area: &FigureArea, place: egui::Rect, words: &str) {
    let palette = theme::palette(ui);
    let bounds = area.response.rect;
    let painter = ui.painter_at(bounds);
    painter.rect_stroke(place.expand(3.0), 4, Stroke::new(2.0, palette.text.paint()), StrokeKind::Outside);

    let size = area.text_size as f32;
    let width = (22.0 * size).min(bounds.width() - 24.0);
    let text = painter.layout(words.to_owned(), theme::regular(size), palette.text.paint(), width);
    let padding = vec2(9.0, 6.0);
    let label_size = text.size() + 2.0 * padding;
    let mut label = Align2::CENTER_BOTTOM.anchor_size(place.center_top() - vec2(0.0, 12.0), label_size);
    if label.top() < bounds.top() {
        label = Align2::CENTER_TOP.anchor_size(place.center_top() + vec2(0.0, size + 12.0), label_size);
    }
    let shift = (bounds.left() - label.left()).max(0.0) + (bounds.right() - label.right()).min(0.0);
    let label = label.translate(vec2(shift, 0.0));
    let border = Stroke::new(1.0, palette.border.paint());
    painter.rect(label, theme::RADIUS, palette.panel.paint(), border, StrokeKind::Inside);
    painter.galley(label.min + padding, text, palette.text.paint());
}
