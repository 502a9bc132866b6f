//! The box in which an export is chosen, beside its preview.

use std::sync::Arc;

use egui::{
    Align, Align2, Button, Color32, FontId, Id, Layout, Margin, Rect, Role, Sense, TextEdit, TextureHandle,
    TextureOptions, Ui, Vec2, WidgetInfo, pos2, vec2,
};

use crate::file::{Format, Worksheet};
use crate::gui::theme::{self, Paint};
use crate::gui::{focus, widgets};
use crate::picture::{Bitmap, Look, Paper, PosterPalette};
use crate::puzzle::Level;
use crate::state::{Action, ExportChoice, FileAction, Preview, Purpose, Source, State};
use crate::words::{counted, grouped};

pub const WIDTH: f32 = 800.0;
const CHOICES_WIDTH: f32 = 370.0;
const CONTROL_WIDTH: f32 = 230.0;
const PICTURE_SIZES: [u16; 6] = [480, 720, 1024, 1440, 2048, 4096];
const FRAME_COUNTS: [u16; 4] = [25, 50, 100, 200];
const PUZZLE_COUNTS: [u16; 6] = [1, 2, 4, 6, 12, 24];
const BLACK: &str = "Black on white";

/// The preview is a square of up to `height`, or of the width that the choices leave.
pub fn show(ui: &mut Ui, state: &State, height: f32) -> Option<Action> {
    let before = state.files.export_choice;
    let mut choice = before;
    let label = state.document().label();
    let mut title = label.title.clone();
    let preview = state.files.preview();
    ui.heading("Export");
    let side = height.min(ui.available_width() - CHOICES_WIDTH - 16.0);
    ui.horizontal_top(|ui| {
        show_preview(ui, side, preview);
        ui.add_space(8.0);
        ui.with_layout(Layout::top_down(Align::Min), |ui| choices(ui, state, &mut choice, &mut title));
    });
    if choice != before || title != label.title {
        // The buttons are still drawn, so that the box keeps its size.
        buttons(ui, choice, false);
        let describe = Action::Describe { title, note: label.note.clone() };
        return Some(vec![describe, FileAction::ChooseExport(choice).into()].into());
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

fn choices(ui: &mut Ui, state: &State, choice: &mut ExportChoice, title: &mut String) {
    let sources = Source::all_possible(&state.workspace);
    if sources.len() > 1
        && let Some(source) = widgets::segmented(ui, choice.source, &sources)
    {
        choice.source = source;
        if source == Source::Worksheet {
            choice.format = Format::Pdf;
        }
    }
    let is_table = choice.source == Source::Screen && !state.shown().shows_a_path;
    let formats = choice.source.formats(&state.workspace);
    let name = |format| format_name(format, is_table).to_owned();
    widgets::list_row(ui, ["Format", "Export format"], CONTROL_WIDTH, &mut choice.format, &formats, name);
    if !choice.format.is_picture() {
        return;
    }

    if choice.format == Format::Pdf {
        segmented_row(ui, "Paper", &mut choice.paper, &Paper::ALL.map(|paper| (paper, paper.name())));
    } else {
        let name = |pixels| format!("{pixels} pixels");
        let labels = ["Longer side", "Picture size"];
        widgets::list_row(ui, labels, CONTROL_WIDTH, &mut choice.pixels, &PICTURE_SIZES, name);
    }
    if choice.source == Source::Poster {
        poster(ui, choice, title);
    } else {
        segmented_row(ui, "Colours", &mut choice.print, &[(false, "Colour"), (true, BLACK)]);
    }
    if choice.is_a_sheet_of_puzzles() {
        worksheet(ui, state, choice, title);
    }
    if choice.source == Source::Screen
        && state.workspace.mode().code(state.context()).is_some()
        && widgets::checkbox(ui, choice.with_code, "Include the pseudocode and stack").clicked()
    {
        choice.with_code = !choice.with_code;
    }
    if choice.format == Format::Gif {
        animation(ui, state, choice);
    }
}

fn segmented_row<T: Copy + PartialEq>(ui: &mut Ui, label: &str, value: &mut T, options: &[(T, &str)]) {
    widgets::row(ui, label, |ui| {
        ui.allocate_ui(vec2(CONTROL_WIDTH, 30.0), |ui| {
            if let Some(chosen) = widgets::segmented(ui, *value, options) {
                *value = chosen;
            }
        });
    });
}

/// It is the document's own title, as in Title and Note.
fn title_row(ui: &mut Ui, title: &mut String) {
    widgets::row(ui, "Title", |ui| {
        let edit = TextEdit::singleline(title).id(focus::field_id("Export title"));
        let edit = edit.desired_width(CONTROL_WIDTH).margin(Margin::symmetric(8, 6));
        ui.add(edit).accessible_name("Title");
    });
}

fn poster(ui: &mut Ui, choice: &mut ExportChoice, title: &mut String) {
    segmented_row(
        ui,
        "Look",
        &mut choice.look,
        &[(Look::Line, "The line alone"), (Look::Regions, "Filled regions")],
    );

    // `None` stands for black on white, which every other picture offers too.
    let mut palettes = PosterPalette::ALL.map(Some).to_vec();
    palettes.push(None);
    let mut palette = if choice.print { None } else { Some(choice.palette) };
    let name = |palette: Option<PosterPalette>| palette.map_or(BLACK, PosterPalette::name).to_owned();
    widgets::list_row(ui, ["Colours", "Poster colours"], CONTROL_WIDTH, &mut palette, &palettes, name);
    choice.print = palette.is_none();
    choice.palette = palette.unwrap_or(choice.palette);

    title_row(ui, title);
}

fn worksheet(ui: &mut Ui, state: &State, choice: &mut ExportChoice, title: &mut String) {
    let name = |count| counted(count, "puzzle");
    widgets::list_row(
        ui,
        ["Puzzles", "Number of puzzles"],
        CONTROL_WIDTH,
        &mut choice.puzzles,
        &PUZZLE_COUNTS,
        name,
    );
    let has_puzzle = Source::has_puzzle(&state.workspace);
    if !has_puzzle {
        let levels: Vec<_> = Level::ALL.iter().map(|&level| (level, level.name())).collect();
        segmented_row(ui, "Level", &mut choice.level, &levels);
    }
    title_row(ui, title);
    if !has_puzzle {
        widgets::row(ui, "First seed", |ui| {
            if ui.button("Other puzzles").clicked() {
                choice.seed = choice.seed.wrapping_add(choice.puzzles.into());
            }
            let typed = widgets::field(ui, "First seed", 90.0, &choice.seed.to_string());
            if let Some(seed) = typed.and_then(|text| text.trim().parse().ok()) {
                choice.seed = seed;
            }
        });
    }

    let pages = counted(usize::from(choice.puzzles).div_ceil(Worksheet::MOST_TO_A_PAGE), "page");
    let mut words = format!("{pages} of puzzles, and then {pages} of answers.");
    if has_puzzle {
        words += " The first puzzle is the one on your board.";
    }
    widgets::caption(ui, words);
}

fn animation(ui: &mut Ui, state: &State, choice: &mut ExportChoice) {
    if choice.source != Source::Screen {
        widgets::caption(ui, "The path is drawn move by move. A long one gets several moves to a frame.");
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
        widgets::caption(ui, format!("{span}, {how}. The preview shows the first."));
    }
}

fn format_name(format: Format, is_table: bool) -> &'static str {
    match format {
        Format::Png => "PNG picture",
        Format::Svg => "SVG picture",
        Format::Pdf => "PDF for printing",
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
            note("Making the preview…");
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
