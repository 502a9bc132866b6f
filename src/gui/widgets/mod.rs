//! The pieces that panels are made of. They know nothing of tours.

mod icons;
mod inputs;

use std::ops::RangeInclusive;

use egui::{
    Align, FontId, Frame, Layout, Margin, Panel, Response, RichText, ScrollArea, Sense, Sides, TextStyle,
    TextWrapMode, Ui, Vec2, WidgetText, vec2,
};

pub use self::icons::Icon;
pub use self::inputs::{
    IconButton, checkbox, dropdown, field, focus_ring, list_row, long_field, menu_list, option_card,
    primary_button, segmented, slider,
};
use crate::gui::theme::{self, CONTROL_HEIGHT, Paint, RADIUS, SMALL};
use crate::state::Tone;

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
        ui.set_min_height(CONTROL_HEIGHT);
        if !label.is_empty() {
            ui.label(RichText::new(label).weak());
        }
        ui.with_layout(Layout::right_to_left(Align::Center), controls).inner
    })
    .inner
}

/// Code or output in a box, with one line lit. Only the lines in view are laid out.
pub fn listing(ui: &mut Ui, area: ScrollArea, height: f32, lines: &[&str], lit: Option<usize>) {
    well(ui, |ui| {
        let area = area.max_height(height).min_scrolled_height(height).auto_shrink([false, true]);
        Frame::new().inner_margin(Margin::symmetric(8, 0)).show(ui, |ui| {
            area.show_rows(ui, ui.text_style_height(&egui::TextStyle::Monospace), lines.len(), |ui, rows| {
                for row in rows {
                    let mut text = RichText::new(lines[row]).monospace();
                    if lit == Some(row) {
                        text = text.background_color(theme::palette(ui).selected.paint());
                    }
                    ui.add(egui::Label::new(text).extend());
                }
            });
        });
    });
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

/// A name on the left, and its value on the right.
pub fn fact(ui: &mut Ui, name: &str, value: String) {
    Sides::new().height(16.0).show(ui, |ui| ui.label(RichText::new(name).weak()), |ui| ui.label(value));
}

/// A strip along the bottom, as tall as its contents.
pub fn foot(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().inner_margin(Margin::symmetric(0, 4));
    Panel::bottom(name).resizable(false).show_separator_line(false).frame(frame).show(ui, contents);
}

/// The sign of a tone, so that it is never told by colour alone.
pub fn badge(ui: &mut Ui, tone: Tone, side: f32) {
    if Icon::of(tone).is_some() {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
        paint_badge(ui, tone, rect.center(), side);
    }
}

/// The same sign, at a place that has been chosen already.
pub fn paint_badge(ui: &Ui, tone: Tone, centre: egui::Pos2, side: f32) {
    if let Some(icon) = Icon::of(tone) {
        ui.painter().circle_filled(centre, side / 2.0, theme::tone_colour(ui, tone));
        icon.paint(ui.painter(), centre, side * 0.24, theme::palette(ui).on_accent.paint());
    }
}

pub fn progress_bar(ui: &mut Ui, done: f32, width: f32) {
    ui.scope(|ui| {
        ui.visuals_mut().extreme_bg_color = theme::palette(ui).border.paint();
        let bar = egui::ProgressBar::new(done).desired_width(width.max(20.0)).desired_height(6.0);
        ui.add(bar.fill(theme::palette(ui).accent.paint())).accessible_name("Progress");
    });
}

/// The largest of `sizes` at which the wrapped `text` fits `room`, or else the smallest.
pub fn fitting_size(
    ui: &Ui,
    text: &str,
    font: fn(f32) -> FontId,
    sizes: RangeInclusive<u8>,
    room: Vec2,
) -> f32 {
    let smallest = *sizes.start();
    for size in sizes.rev() {
        let text = WidgetText::from(RichText::new(text).font(font(size.into())));
        let galley = text.into_galley(ui, Some(TextWrapMode::Wrap), room.x, TextStyle::Body);
        if galley.size().y <= room.y {
            return size.into();
        }
    }
    smallest.into()
}
