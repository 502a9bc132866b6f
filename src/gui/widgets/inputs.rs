//! Controls that give a value.

use std::ops::RangeInclusive;

use egui::{Align2, ComboBox, Margin, Slider, Stroke, TextEdit, Ui};

use super::buttons::focus_ring;
use super::icons::Icon;
use crate::gui::focus::field_id;
use crate::gui::theme::{self, Paint};

/// A slider across the available width. Returns a newly chosen value.
pub fn slider(
    ui: &mut Ui,
    name: &str,
    value: u64,
    range: RangeInclusive<u64>,
    logarithmic: bool,
) -> Option<u64> {
    let palette = theme::palette(ui);
    let shown = value.clamp(*range.start(), *range.end());
    let mut chosen = shown;
    ui.scope(|ui| {
        ui.spacing_mut().slider_width = ui.available_width();
        let visuals = ui.visuals_mut();
        visuals.selection.bg_fill = palette.accent.paint();
        visuals.widgets.inactive.bg_fill = palette.border.paint();
        // egui fills the handle like the rail; a thick outline gives it a colour of its own.
        for widget in [
            &mut visuals.widgets.inactive,
            &mut visuals.widgets.hovered,
            &mut visuals.widgets.active,
            &mut visuals.widgets.noninteractive,
        ] {
            widget.expansion = -5.5;
            widget.fg_stroke = Stroke::new(6.0, palette.accent.paint());
        }
        let slider = Slider::new(&mut chosen, range)
            .logarithmic(logarithmic)
            .smart_aim(false)
            .show_value(false)
            .trailing_fill(true);
        let response = ui.add(slider.handle_shape(egui::style::HandleShape::Circle)).accessible_name(name);
        focus_ring(ui, &response);
    });
    if chosen == shown { None } else { Some(chosen) }
}

/// A drop-down list. Returns a newly chosen option.
pub fn dropdown<T: Copy + PartialEq>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    current: T,
    options: impl IntoIterator<Item = T>,
    label: impl Fn(T) -> String,
) -> Option<T> {
    let mut chosen = current;
    let list = ComboBox::from_id_salt(name).width(width).selected_text(label(current)).icon(
        |ui, rect, visuals, _| {
            Icon::Down.paint(ui.painter(), rect.center(), 4.0, visuals.text_color());
        },
    );
    let response = list.show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for option in options {
            if ui.selectable_value(&mut chosen, option, label(option)).clicked() {
                ui.close();
            }
        }
    });
    response.response.accessible_name(name);
    if chosen == current { None } else { Some(chosen) }
}

/// A one-line field that shows `value` until it is edited. Returns the text once that is entered.
pub fn field(ui: &mut Ui, name: &str, width: f32, value: &str) -> Option<String> {
    let id = field_id(name);
    let draft: Option<String> = ui.data_mut(|data| data.remove_temp(id));
    let mut text = draft.clone().unwrap_or_else(|| value.to_owned());
    let edit = TextEdit::singleline(&mut text)
        .id(id)
        .char_limit(40)
        .desired_width(width)
        .margin(Margin::symmetric(6, 5))
        .align(Align2::CENTER_CENTER);
    let mut output = edit.show(ui);
    let response = output.response.response.clone().accessible_name(name);
    if response.has_focus() {
        if draft.is_none() {
            // Typing replaces the old value.
            output.state.cursor.set_char_range(Some(egui::text::CCursorRange::select_all(&output.galley)));
            output.state.store(ui.ctx(), id);
        }
        ui.data_mut(|data| data.insert_temp(id, text));
        return None;
    }
    let cancelled = ui.input(|input| input.key_pressed(egui::Key::Escape));
    if draft.is_some() && !cancelled && text != value { Some(text) } else { None }
}

/// A [`dropdown`] in a row. The row shows `label`, and screen readers call the list `name`.
pub fn list_row<T: Copy + PartialEq>(
    ui: &mut Ui,
    [label, name]: [&str; 2],
    width: f32,
    value: &mut T,
    options: &[T],
    text: impl Fn(T) -> String,
) {
    let list = |ui: &mut Ui| dropdown(ui, name, width, *value, options.iter().copied(), text);
    if let Some(chosen) = super::row(ui, label, list) {
        *value = chosen;
    }
}
