//! Choosing a size of text that fits its room.

use std::ops::RangeInclusive;

use egui::{FontId, RichText, TextStyle, TextWrapMode, Ui, Vec2, WidgetText};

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
