//! What an overlay's colours and signs mean.

use egui::{Align, Color32, Label, Layout, Mesh, RichText, Sense, StrokeKind, TextStyle, Ui, Vec2, vec2};

use super::painter::{Textures, WindowCanvas, from_egui};
use crate::gui::theme::{self, Paint};
use crate::picture::{Colour, Key, Sign};

const SWATCH_SIDE: f32 = 18.0;
const GRADIENT_WIDTH: f32 = 96.0;

/// The entries in a line, or in several if it is narrow.
pub fn show(ui: &mut Ui, keys: &[Key]) {
    let layout = Layout::left_to_right(Align::Center).with_main_wrap(true);
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 18.0), layout, |ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 4.0);
        for key in keys {
            if width(ui, key) > ui.available_size_before_wrap().x && ui.cursor().left() > ui.max_rect().left()
            {
                ui.end_row();
            }
            match key {
                Key::Swatch(colour, sign, meaning) => {
                    swatch(ui, *colour, *sign);
                    words(ui, meaning);
                }
                Key::Words(meaning) => words(ui, meaning),
                Key::Scale { colour, low, high, meaning } => {
                    words(ui, low);
                    gradient(ui, *colour);
                    words(ui, &format!("{high} {meaning}"));
                }
            }
            ui.add_space(8.0);
        }
    });
}

/// The room that an entry needs, if it is to stay on one line.
fn width(ui: &Ui, key: &Key) -> f32 {
    let (picture_width, text) = match key {
        Key::Swatch(_, _, meaning) => (SWATCH_SIDE, (*meaning).to_owned()),
        Key::Words(meaning) => (0.0, meaning.clone()),
        Key::Scale { low, high, meaning, .. } => (GRADIENT_WIDTH, format!("{low} {high} {meaning}")),
    };
    let text = ui.painter().layout_no_wrap(text, TextStyle::Small.resolve(ui.style()), Color32::PLACEHOLDER);
    picture_width + text.size().x + 2.0 * ui.spacing().item_spacing.x
}

fn words(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).small()).wrap());
}

fn swatch(ui: &mut Ui, colour: Colour, sign: Sign) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(SWATCH_SIDE), Sense::hover());
    ui.painter().rect_filled(rect, 3, colour.paint());
    let mut textures = Textures::default();
    sign.draw(from_egui(rect.center()), 5.0, &mut WindowCanvas::new(ui.painter().clone(), &mut textures));
}

fn gradient(ui: &mut Ui, colour: fn(f32) -> Colour) {
    const STRIPES: u32 = 12;
    let (rect, _) = ui.allocate_exact_size(vec2(GRADIENT_WIDTH, 14.0), Sense::hover());
    let mut mesh = Mesh::default();
    for stripe in 0..=STRIPES {
        let share = stripe as f32 / STRIPES as f32;
        for down in [0.0, 1.0] {
            mesh.colored_vertex(rect.lerp_inside(vec2(share, down)), colour(share).paint());
        }
    }
    for corner in 0..2 * STRIPES {
        mesh.add_triangle(corner, corner + 1, corner + 2);
    }
    ui.painter().add(mesh);
    ui.painter().rect_stroke(rect, 0, (1.0, theme::palette(ui).border.paint()), StrokeKind::Outside);
}
