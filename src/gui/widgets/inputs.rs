//! Controls that are clicked, or give a value. Each sizes, interacts, names itself, then paints.

use std::ops::RangeInclusive;

use egui::{
    Align2, Color32, ComboBox, Margin, Rect, Response, RichText, Role, Sense, Slider, Stroke, StrokeKind,
    TextEdit, Ui, Vec2, WidgetInfo, pos2, vec2,
};

use super::icons::Icon;
use crate::gui::focus::field_id;
use crate::gui::theme::{self, BODY, CONTROL_HEIGHT, Paint, RADIUS, SMALL};

/// Shows where the keyboard is, and keeps that in view.
pub fn focus_ring(ui: &Ui, response: &Response) {
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
    if response.has_focus() {
        let stroke = Stroke::new(2.0, theme::palette(ui).accent.paint());
        ui.painter().rect_stroke(response.rect.expand(1.0), RADIUS, stroke, StrokeKind::Outside);
    }
}

/// A bar of options across the available width. Returns a newly chosen one.
pub fn segmented<T: Copy + PartialEq>(ui: &mut Ui, current: T, options: &[(T, &str)]) -> Option<T> {
    let palette = theme::palette(ui);
    let (bar, whole) =
        ui.allocate_exact_size(vec2(ui.available_width(), CONTROL_HEIGHT + 2.0), Sense::hover());
    ui.painter().rect_filled(bar, RADIUS + 1, palette.control.paint());
    let widths = segment_widths(ui, bar.width() - 4.0, options);
    let mut corner = bar.min + vec2(2.0, 2.0);
    let mut chosen = None;
    for (index, &(option, label)) in options.iter().enumerate() {
        let rect = Rect::from_min_size(corner, vec2(widths[index], bar.height() - 4.0));
        corner.x = rect.right();
        let response = ui.interact(rect, whole.id.with(index), Sense::click());
        let selected = option == current;
        response.widget_info(|| WidgetInfo::selected(Role::RadioButton, ui.is_enabled(), selected, label));
        if selected {
            ui.painter().rect_filled(rect, RADIUS - 1, palette.selected.paint());
        } else if response.hovered() {
            ui.painter().rect_filled(rect, RADIUS - 1, palette.control_hovered.paint());
        }
        let (font, ink) = if selected {
            (theme::strong(13.0), palette.text)
        } else {
            (theme::regular(13.0), palette.faint_text)
        };
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, label, font, ink.paint());
        focus_ring(ui, &response);
        if response.clicked() && !selected {
            chosen = Some(option);
        }
    }
    chosen
}

/// Equal widths, unless a label would be cramped. Then each label gets an equal share of what they leave.
fn segment_widths<T>(ui: &Ui, total: f32, options: &[(T, &str)]) -> Vec<f32> {
    const LEAST_PADDING: f32 = 8.0;
    let count = options.len() as f32;
    let mut labels = Vec::new();
    for &(_, label) in options {
        let text = ui.painter().layout_no_wrap(label.to_owned(), theme::strong(13.0), Color32::PLACEHOLDER);
        labels.push(text.size().x);
    }
    if labels.iter().all(|label| label + LEAST_PADDING <= total / count) {
        return vec![total / count; options.len()];
    }
    let padding = (total - labels.iter().sum::<f32>()) / count;
    labels.iter().map(|label| label + padding).collect()
}

/// An entry of a [`menu_list`], with a line under its name. With a refusal it is greyed out, and says why.
pub fn option_card(ui: &mut Ui, selected: bool, name: &str, line: Result<&str, &str>) -> Response {
    const PADDING: Vec2 = vec2(10.0, 4.0);
    const NAME_HEIGHT: f32 = 18.0;
    const TICK_ROOM: f32 = 12.0;
    let enabled = line.is_ok();
    let (Ok(words) | Err(words)) = line;
    let palette = theme::palette(ui);
    let width = ui.available_width() - 2.0 * PADDING.x;
    let line =
        ui.painter().layout(words.to_owned(), theme::regular(SMALL), palette.faint_text.paint(), width);
    let height = NAME_HEIGHT + line.size().y + 2.0 * PADDING.y;
    let sense = if enabled { Sense::click() } else { Sense::hover() };
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), height), sense);
    let label = if enabled { format!("{name}, {words}") } else { format!("{name}, unavailable: {words}") };
    response.widget_info(|| WidgetInfo::selected(Role::RadioButton, enabled, selected, &label));

    let painter = ui.painter();
    if selected {
        painter.rect_filled(rect, RADIUS, palette.selected.paint());
        Icon::Tick.paint(painter, rect.right_top() + vec2(-TICK_ROOM, TICK_ROOM), 4.5, palette.text.paint());
    } else if response.hovered() && enabled {
        painter.rect_filled(rect, RADIUS, palette.control.paint());
    }
    let ink = if enabled { palette.text } else { palette.faint_text };
    let font = if enabled { theme::strong(13.0) } else { theme::regular(13.0) };
    let corner = rect.min + PADDING;
    painter.text(corner, Align2::LEFT_TOP, name, font, ink.paint());
    painter.galley(corner + vec2(0.0, NAME_HEIGHT), line, palette.faint_text.paint());
    focus_ring(ui, &response);
    response
}

pub fn checkbox(ui: &mut Ui, checked: bool, label: &str) -> Response {
    let palette = theme::palette(ui);
    let width = ui.available_width() - 26.0;
    let text = ui.painter().layout(label.to_owned(), theme::regular(BODY), palette.text.paint(), width);
    let (rect, response) =
        ui.allocate_exact_size(vec2(26.0 + text.size().x, text.size().y.max(20.0)), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, ui.is_enabled(), checked, label));
    let mark = Rect::from_center_size(pos2(rect.left() + 8.0, rect.center().y), Vec2::splat(16.0));
    if checked {
        ui.painter().rect_filled(mark, 4, palette.accent.paint());
        Icon::Tick.paint(ui.painter(), mark.center(), 4.5, palette.on_accent.paint());
    } else {
        let ink = if response.hovered() { palette.text } else { palette.faint_text };
        ui.painter().rect_stroke(mark, 4, Stroke::new(1.3, ink.paint()), StrokeKind::Inside);
    }
    let corner = pos2(rect.left() + 26.0, rect.center().y - text.size().y / 2.0);
    ui.painter().galley(corner, text, palette.text.paint());
    focus_ring(ui, &response);
    response
}

/// A square button with a sign on it.
pub struct IconButton<'a> {
    pub icon: Icon,
    pub name: &'a str,
    pub side: f32,
    pub primary: bool,
}

impl<'a> IconButton<'a> {
    pub fn new(icon: Icon, name: &'a str) -> Self {
        Self { icon, name, side: CONTROL_HEIGHT, primary: false }
    }
}

impl egui::Widget for IconButton<'_> {
    fn ui(self, ui: &mut Ui) -> Response {
        let palette = theme::palette(ui);
        let (rect, response) = ui.allocate_exact_size(Vec2::splat(self.side), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), self.name));
        let (fill, ink) =
            if self.primary { (palette.accent, palette.on_accent) } else { (palette.control, palette.text) };
        let highlight = if response.hovered() { 0.1 } else { 0.0 };
        ui.painter().rect_filled(rect, RADIUS, fill.mix(ink, highlight).paint());
        self.icon.paint(ui.painter(), rect.center(), self.side * 0.19, ink.paint());
        focus_ring(ui, &response);
        response
    }
}

/// The main button of a box or a panel.
pub fn primary_button(ui: &mut Ui, text: &str) -> Response {
    let palette = theme::palette(ui);
    let text = RichText::new(text).font(theme::strong(BODY)).color(palette.on_accent.paint());
    let response = ui.add(egui::Button::new(text).fill(palette.accent.paint()));
    focus_ring(ui, &response);
    response
}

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
    menu_list(ui, name, width, &label(current), |ui| {
        for option in options {
            if ui.selectable_value(&mut chosen, option, label(option)).clicked() {
                ui.close();
            }
        }
    });
    if chosen == current { None } else { Some(chosen) }
}

/// A drop-down list that shows `current` while it is closed, and `entries` while it is open.
pub fn menu_list(ui: &mut Ui, name: &str, width: f32, current: &str, entries: impl FnOnce(&mut Ui)) {
    let list =
        ComboBox::from_id_salt(name).width(width).selected_text(current).icon(|ui, rect, visuals, _| {
            Icon::Down.paint(ui.painter(), rect.center(), 4.0, visuals.text_color());
        });
    let list = list.show_ui(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        entries(ui);
    });
    list.response.accessible_name(name);
}

/// A one-line field that shows `value` until it is edited. Returns the text once that is entered.
pub fn field(ui: &mut Ui, name: &str, width: f32, value: &str) -> Option<String> {
    styled_field(ui, name, value, |edit| {
        edit.char_limit(40).desired_width(width).align(Align2::CENTER_CENTER)
    })
}

/// A [`field`] for a line of text, as wide as there is room. It shows `hint` while it is empty.
pub fn long_field(ui: &mut Ui, name: &str, hint: &str, value: &str) -> Option<String> {
    styled_field(ui, name, value, |edit| edit.hint_text(hint.to_owned()).desired_width(f32::INFINITY))
}

fn styled_field(
    ui: &mut Ui,
    name: &str,
    value: &str,
    style: impl FnOnce(TextEdit) -> TextEdit,
) -> Option<String> {
    let id = field_id(name);
    let draft: Option<String> = ui.data_mut(|data| data.remove_temp(id));
    let mut text = draft.clone().unwrap_or_else(|| value.to_owned());
    let edit = style(TextEdit::singleline(&mut text).id(id).margin(Margin::symmetric(6, 5)));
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
