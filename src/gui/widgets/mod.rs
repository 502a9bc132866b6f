//! The controls that the panels are made of. Each sizes, interacts, names itself, then paints.

pub mod icons;

use std::ops::RangeInclusive;

use egui::{
    Align, Align2, ComboBox, Frame, Layout, Margin, Rect, Response, RichText, Role, ScrollArea, Sense,
    Slider, Stroke, StrokeKind, TextEdit, Ui, Vec2, WidgetInfo, pos2, vec2,
};

use self::icons::Icon;
use super::Actions;
use super::theme::{self, BODY, CONTROL_HEIGHT, Paint, RADIUS, SMALL};
use crate::state::{Layer, State};

/// The scrolling body of a side panel.
pub fn side_panel(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let margin = Margin { left: 16, right: 16, top: 4, bottom: 16 };
    ScrollArea::vertical()
        .auto_shrink(false)
        .show(ui, |ui| Frame::new().inner_margin(margin).show(ui, contents));
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(12.0);
    ui.label(RichText::new(text.to_uppercase()).font(theme::strong(11.0)).extra_letter_spacing(0.4).weak());
}

pub fn caption(ui: &mut Ui, text: impl Into<String>) -> Response {
    ui.add(egui::Label::new(RichText::new(text).size(SMALL).weak()).wrap())
}

/// A label with controls to its right, which are laid out from the right.
pub fn row<R>(ui: &mut Ui, label: &str, controls: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2(ui.available_width(), CONTROL_HEIGHT);
    ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
        if !label.is_empty() {
            ui.label(RichText::new(label).weak());
        }
        ui.with_layout(Layout::right_to_left(Align::Center), controls).inner
    })
    .inner
}

/// A sunken box, a little wider than the text around it.
pub fn well(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new()
        .fill(theme::palette(ui).backdrop.paint())
        .stroke((1.0, theme::palette(ui).control.paint()))
        .corner_radius(RADIUS)
        .inner_margin(Margin::symmetric(0, 5));
    frame.outer_margin(Margin::symmetric(-6, 0)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        contents(ui);
    });
}

/// Spaces the entries of a menu.
pub fn menu_spacing(ui: &mut Ui, width: f32) {
    ui.set_min_width(width);
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.spacing_mut().button_padding = vec2(10.0, 5.0);
}

/// Names and values, one pair to a line.
pub fn facts(ui: &mut Ui, facts: impl IntoIterator<Item = (&'static str, String)>) {
    for (name, value) in facts {
        egui::Sides::new().height(16.0).show(
            ui,
            |ui| ui.label(RichText::new(name).weak()),
            |ui| ui.label(value),
        );
    }
}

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
    let width = (bar.width() - 4.0) / options.len() as f32;
    let mut chosen = None;
    for (index, &(option, label)) in options.iter().enumerate() {
        let rect = Rect::from_min_size(
            bar.min + vec2(2.0 + width * index as f32, 2.0),
            vec2(width, bar.height() - 4.0),
        );
        let response = ui.interact(rect, whole.id.with(index), Sense::click());
        let selected = option == current;
        response.widget_info(|| WidgetInfo::selected(Role::RadioButton, ui.is_enabled(), selected, label));
        if selected || response.hovered() {
            ui.painter().rect_filled(
                rect,
                RADIUS - 1,
                if selected { palette.selected } else { palette.control_hovered }.paint(),
            );
        }
        let (font, ink) = if selected {
            (theme::strong(13.0), palette.text)
        } else {
            (theme::regular(13.0), palette.faint_text)
        };
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, label, font, ink.paint());
        focus_ring(ui, &response);
        chosen = chosen.or((response.clicked() && !selected).then_some(option));
    }
    chosen
}

/// A radio button with a summary, or greyed out with the reason.
pub fn option_card(ui: &mut Ui, selected: bool, name: &str, summary: Result<&str, &str>) -> Response {
    let (enabled, Ok(summary) | Err(summary)) = (summary.is_ok(), summary);
    let palette = theme::palette(ui);
    let summary = ui.painter().layout(
        summary.to_owned(),
        theme::regular(SMALL),
        palette.faint_text.paint(),
        ui.available_width() - 26.0,
    );
    let (rect, response) = ui.allocate_exact_size(
        vec2(ui.available_width(), 30.0 + summary.size().y),
        if enabled { Sense::click() } else { Sense::hover() },
    );
    response.widget_info(|| {
        WidgetInfo::selected(
            Role::RadioButton,
            enabled,
            selected,
            if enabled { name.to_owned() } else { format!("{name}, unavailable: {}", summary.text()) },
        )
    });

    let (painter, card) = (ui.painter(), rect.expand2(vec2(7.0, 0.0)));
    if selected {
        let fill = palette.selected.mix(palette.panel, 0.35).paint();
        painter.rect(card, RADIUS + 2, fill, Stroke::new(1.0, palette.accent.paint()), StrokeKind::Inside);
    } else if response.hovered() && enabled {
        painter.rect_filled(card, RADIUS + 2, palette.control.paint());
    }
    let dot = pos2(rect.left() + 10.0, rect.center().y);
    let (ring, ink) = match (enabled, selected) {
        (false, _) => (palette.border, palette.faint_text),
        (true, true) => (palette.accent, palette.text),
        (true, false) => (palette.faint_text, palette.text),
    };
    painter.circle_stroke(dot, 7.0, Stroke::new(1.5, ring.paint()));
    if selected {
        painter.circle_filled(dot, 4.0, palette.accent.paint());
    }
    painter.text(rect.min + vec2(27.0, 6.0), Align2::LEFT_TOP, name, theme::regular(BODY), ink.paint());
    painter.galley(rect.min + vec2(27.0, 24.0), summary, palette.faint_text.paint());
    focus_ring(ui, &response.clone().with_new_rect(card));
    response
}

pub fn checkbox(ui: &mut Ui, checked: bool, label: &str) -> Response {
    let palette = theme::palette(ui);
    let text = ui.painter().layout(
        label.to_owned(),
        theme::regular(BODY),
        palette.text.paint(),
        ui.available_width() - 26.0,
    );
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
    ui.painter().galley(
        pos2(rect.left() + 26.0, rect.center().y - text.size().y / 2.0),
        text,
        palette.text.paint(),
    );
    focus_ring(ui, &response);
    response
}

pub fn layer_checkbox(ui: &mut Ui, state: &State, layer: Layer, actions: &mut Actions) {
    let shown = state.settings.shows(layer);
    if checkbox(ui, shown, layer.name()).clicked() {
        actions.push(state.settings.changed(|settings| settings.toggle(layer)));
    }
    if let Some(why) = state.obstacle_to(layer).filter(|_| shown) {
        caption(ui, why);
    }
}

pub fn progress_bar(ui: &mut Ui, done: f32, width: f32) {
    ui.scope(|ui| {
        ui.visuals_mut().extreme_bg_color = theme::palette(ui).border.paint();
        let bar = egui::ProgressBar::new(done).desired_width(width.max(20.0)).desired_height(6.0);
        ui.add(bar.fill(theme::palette(ui).accent.paint())).accessible_name("Progress");
    });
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
        ui.painter().rect_filled(
            rect,
            RADIUS,
            fill.mix(ink, if response.hovered() { 0.1 } else { 0.0 }).paint(),
        );
        self.icon.paint(ui.painter(), rect.center(), self.side * 0.19, ink.paint());
        focus_ring(ui, &response);
        response
    }
}

/// The button that a box or a panel leads up to.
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
    let (palette, shown) = (theme::palette(ui), value.clamp(*range.start(), *range.end()));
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
    (chosen != shown).then_some(chosen)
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
    (chosen != current).then_some(chosen)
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
    (draft.is_some() && !cancelled && text != value).then_some(text)
}

/// Lets a key send the keyboard to a [`field`].
pub fn field_id(name: &str) -> egui::Id {
    egui::Id::unique(("field", name))
}
