//! The box in which an export is chosen, beside its preview.

use std::sync::Arc;

use egui::{
    Align, Align2, Button, Color32, FontId, Id, Layout, Rect, Role, Sense, TextureHandle, TextureOptions, Ui,
    Vec2, WidgetInfo, pos2, vec2,
};

use crate::file::Format;
use crate::gui::theme::{self, Paint};
use crate::gui::widgets;
use crate::picture::Bitmap;
use crate::state::{Action, ExportChoice, FileAction, Preview, Purpose, Source, State};
use crate::words::grouped;

pub const WIDTH: f32 = 760.0;
const CHOICES_WIDTH: f32 = 330.0;
const CONTROL_WIDTH: f32 = 230.0;
const PICTURE_SIZES: [u16; 6] = [480, 720, 1024, 1440, 2048, 4096];
const FRAME_COUNTS: [u16; 4] = [25, 50, 100, 200];

/// The preview is a square of up to `height`, or of the width that the choices leave.
pub fn show(ui: &mut Ui, state: &State, height: f32) -> Option<Action> {
    let before = state.files.export_choice;
    let mut choice = before;
    let preview = state.files.preview();
    ui.heading("Export");
    let side = height.min(ui.available_width() - CHOICES_WIDTH - 16.0);
    ui.horizontal_top(|ui| {
        show_preview(ui, side, preview);
        ui.add_space(8.0);
        ui.with_layout(Layout::top_down(Align::Min), |ui| choices(ui, state, &mut choice));
    });
    if choice != before {
        // The buttons are still drawn, so that the box keeps its size.
        buttons(ui, choice, false);
        return Some(FileAction::ChooseExport(choice).into());
    }
    buttons(ui, choice, !matches!(preview, Some(Preview::Nothing(_))))
}

fn buttons(ui: &mut Ui, choice: ExportChoice, is_possible: bool) -> Option<Action> {
    let mut chosen = None;
    super::button_row(ui, "Cancel", |ui| {
        ui.add_enabled_ui(is_possible, |ui| {
            if super::main_button(ui, "Export…") && is_possible {
                chosen = Some(FileAction::Ask(Purpose::Export(choice.format)).into());
            }
            let is_still = matches!(choice.format, Format::Png | Format::Svg);
            if ui.add_enabled(is_still, Button::new("Copy Picture")).clicked() {
                chosen = Some(FileAction::CopyPicture(choice).into());
            }
        });
    });
    chosen
}

fn choices(ui: &mut Ui, state: &State, choice: &mut ExportChoice) {
    let sources = Source::all_possible(&state.workspace);
    if sources.len() > 1
        && let Some(source) = widgets::segmented(ui, choice.source, &sources)
    {
        choice.source = source;
    }
    let is_table = choice.source == Source::Screen && !state.shown().shows_a_path;
    let formats = choice.source.formats(&state.workspace);
    let name = |format| format_name(format, is_table).to_owned();
    widgets::list_row(ui, ["Format", "Export format"], CONTROL_WIDTH, &mut choice.format, &formats, name);
    if !choice.format.is_picture() {
        return;
    }

    let name = |pixels| format!("{pixels} pixels");
    let labels = ["Longer side", "Picture size"];
    widgets::list_row(ui, labels, CONTROL_WIDTH, &mut choice.pixels, &PICTURE_SIZES, name);
    widgets::row(ui, "Style", |ui| {
        ui.allocate_ui(vec2(CONTROL_WIDTH, 30.0), |ui| {
            if let Some(print) =
                widgets::segmented(ui, choice.print, &[(false, "Colour"), (true, "For printing")])
            {
                choice.print = print;
            }
        });
    });
    if choice.format == Format::Gif {
        animation(ui, state, choice);
    }
}

fn animation(ui: &mut Ui, state: &State, choice: &mut ExportChoice) {
    if choice.source != Source::Screen {
        widgets::caption(ui, "The path is drawn from its start, in about 100 frames at most.");
        return;
    }
    widgets::list_row(ui, ["Length", "Frames"], CONTROL_WIDTH, &mut choice.frames, &FRAME_COUNTS, |frames| {
        format!("Up to {frames} frames")
    });
    let steps = choice.steps(&state.workspace);
    if let (Some(&first), Some(&last), Some(playback)) = (steps.first(), steps.last(), state.shown().playback)
    {
        let span = format!("{}s {} to {}", playback.unit, grouped(first), grouped(last));
        let how = if last - first < steps.len() as u64 { "one to a frame" } else { "evenly sampled" };
        widgets::caption(ui, format!("{span}, {how}. The preview is the first."));
    }
}

fn format_name(format: Format, is_table: bool) -> &'static str {
    match format {
        Format::Png => "PNG picture",
        Format::Svg => "SVG picture",
        Format::Gif => "Animated GIF",
        Format::Grid => "Numbered grid",
        Format::Moves => "List of moves",
        Format::Csv if is_table => "Table as CSV",
        Format::Csv => "CSV",
        Format::Json => "JSON",
        Format::Ron | Format::None => format.name(),
    }
}

fn show_preview(ui: &mut Ui, side: f32, preview: Option<&Preview>) {
    let palette = theme::palette(ui);
    let (frame, response) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
    ui.painter().rect_filled(frame, theme::RADIUS, palette.control.paint());
    let inside = frame.shrink(8.0);
    let painter = ui.painter_at(inside);
    let note = |text: &str| {
        let font = theme::regular(theme::BODY);
        let galley = painter.layout(text.to_owned(), font, palette.text.paint(), inside.width());
        let corner = Align2::CENTER_CENTER.anchor_size(inside.center(), galley.size()).min;
        painter.galley(corner, galley, Color32::PLACEHOLDER);
    };

    let described = match preview {
        None => {
            note("Working it out…");
            "not ready yet"
        }
        Some(Preview::Nothing(why)) => {
            note(why);
            why
        }
        Some(Preview::Text(text)) => {
            // A list of moves is one long line, and is wrapped. A grid's rows are not.
            let width = if text.lines().count() <= 2 { inside.width() } else { f32::INFINITY };
            let galley =
                painter.layout(text.clone(), FontId::monospace(theme::SMALL), palette.text.paint(), width);
            painter.galley(inside.min, galley, Color32::PLACEHOLDER);
            text
        }
        Some(Preview::Picture(bitmap)) => {
            let size = vec2(bitmap.width as f32, bitmap.height as f32);
            let rect = Rect::from_center_size(inside.center(), size * (inside.size() / size).min_elem());
            let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
            painter.image(texture(ui, bitmap).id(), rect, whole, Color32::WHITE);
            "a picture"
        }
    };
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, format!("Preview: {described}")));
}

/// The bitmap on the graphics card. It is sent there once, and stays until another takes its place.
fn texture(ui: &Ui, bitmap: &Arc<Bitmap>) -> TextureHandle {
    let id = Id::unique("export preview");
    let kept: Option<(Arc<Bitmap>, TextureHandle)> = ui.data(|data| data.get_temp(id));
    if let Some((old, texture)) = kept
        && Arc::ptr_eq(&old, bitmap)
    {
        return texture;
    }
    let texture = ui.ctx().load_texture("export preview", theme::image(bitmap), TextureOptions::LINEAR);
    ui.data_mut(|data| data.insert_temp(id, (bitmap.clone(), texture.clone())));
    texture
}
