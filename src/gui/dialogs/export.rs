//! The box in which an export is chosen.

use egui::Ui;

use crate::file::{Format, Options};
use crate::gui::widgets;

const FORMATS: [(Format, &str); 7] = [
    (Format::Png, "PNG picture"),
    (Format::Svg, "SVG picture"),
    (Format::Gif, "Animated GIF"),
    (Format::Grid, "Numbered grid"),
    (Format::Moves, "List of moves"),
    (Format::Csv, "CSV"),
    (Format::Json, "JSON"),
];

pub fn choices(ui: &mut Ui, format: &mut Format, options: &mut Options) {
    let name = |wanted| {
        FORMATS.iter().find(|&&(format, _)| format == wanted).map_or("", |&(_, name)| name).to_owned()
    };
    let formats = FORMATS.map(|(format, _)| format);
    *format = widgets::row(ui, "Format", |ui| {
        widgets::dropdown(ui, "Export format", 260.0, *format, formats, name)
    })
    .unwrap_or(*format);
    let pair = |ui: &mut Ui, label, value: bool, names: [&str; 2]| {
        let bar = |ui: &mut Ui| widgets::segmented(ui, value, &[(false, names[0]), (true, names[1])]);
        widgets::row(ui, label, |ui| ui.allocate_ui(egui::vec2(260.0, 30.0), bar).inner).unwrap_or(value)
    };
    if format.is_picture() {
        let sizes = [480, 720, 1024, 1440, 2048, 4096];
        let list = |ui: &mut Ui| {
            widgets::dropdown(ui, "Picture size", 260.0, options.pixels, sizes, |pixels| {
                format!("{pixels} pixels")
            })
        };
        options.pixels = widgets::row(ui, "Longer side", list).unwrap_or(options.pixels);
        options.print = pair(ui, "Style", options.print, ["Colour", "For printing"]);
    }
}
