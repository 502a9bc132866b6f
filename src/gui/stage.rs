//! The middle of the window: the status, the board or boards, and a legend.

use egui::{Align, Layout, Mesh, Panel, RichText, Sense, Ui, UiBuilder, Vec2, vec2};

use super::board::BoardView;
use super::painter::{Textures, WindowCanvas, from_egui};
use super::theme::{self, Paint, SMALL};
use super::{Actions, count, race, status};
use crate::picture::{Colour, Key};
use crate::state::{Mode, State, Tool};

/// One view for each board that can be on stage.
#[derive(Default)]
pub struct Stage {
    boards: [BoardView; 4],
}

impl Stage {
    /// With `explaining`, no right panel is there to say what each step does.
    pub fn show(&mut self, ui: &mut Ui, state: &State, explaining: bool, actions: &mut Actions) {
        // On a projector the words stand beside the board, which then has the whole height.
        let spare = ui.available_width() - ui.available_height();
        let is_wide =
            state.race.is_some() || state.setup.board.size().cols() > 2 * state.setup.board.size().rows();
        if state.presenting && spare >= 280.0 && !is_wide {
            let column = Panel::left("words")
                .resizable(false)
                .show_separator_line(false)
                .exact_size((spare - 40.0).min(420.0));
            column.frame(egui::Frame::new().inner_margin(12)).show(ui, |ui| {
                ui.style_mut().text_styles.extend([
                    (egui::TextStyle::Body, theme::regular(19.0)),
                    (egui::TextStyle::Heading, theme::strong(26.0)),
                ]);
                words(ui, state, explaining, actions);
            });
        } else {
            words(ui, state, explaining, actions);
        }
        let (rate, painting) = (state.rate(), state.tool == Tool::Hole);

        if let Some(race) = &state.race {
            foot(ui, "race table", |ui| race::table(ui, race, actions));
            let rects =
                race::lanes(ui.available_rect_before_wrap(), race.lanes.len(), state.setup.board.size());
            for (index, ((entrant, run), rect)) in race.lanes.iter().zip(rects).enumerate() {
                ui.scope_builder(UiBuilder::new().max_rect(rect), |ui| {
                    race::caption(ui, *entrant, run);
                    self.boards[index].show(ui, index, state.scene_of(run), rate, painting, actions);
                });
            }
        } else {
            let scene = state.scene();
            if let Some(overlay) = &scene.overlay {
                foot(ui, "legend", |ui| legend(ui, &overlay.legend()));
            }
            self.boards[0].show(ui, 0, scene, rate, painting, actions);
        }
    }
}

fn words(ui: &mut Ui, state: &State, explaining: bool, actions: &mut Actions) {
    match state.counting.as_ref().filter(|_| state.mode == Mode::Count) {
        Some(counting) => {
            status::show(ui, state, explaining, 0.0, actions);
            count::figure(ui, counting, actions);
        }
        // Room for a remark is always kept, so that the board does not jump when one comes.
        None => status::show(
            ui,
            state,
            explaining,
            if ui.available_width() < 560.0 { 92.0 } else { 74.0 },
            actions,
        ),
    }
}

/// A strip along the bottom, as tall as its contents.
fn foot(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    let frame = egui::Frame::new().inner_margin(egui::Margin::symmetric(0, 4));
    Panel::bottom(name).resizable(false).show_separator_line(false).frame(frame).show(ui, contents);
}

fn legend(ui: &mut Ui, keys: &[Key]) {
    let small =
        |ui: &mut Ui, text: &str| _ = ui.add(egui::Label::new(RichText::new(text).size(SMALL)).extend());
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 18.0),
        Layout::left_to_right(Align::Center).with_main_wrap(true),
        |ui| {
            ui.spacing_mut().item_spacing = vec2(6.0, 4.0);
            for key in keys {
                match key {
                    Key::Swatch(colour, sign, meaning) => {
                        let (rect, _) = ui.allocate_exact_size(Vec2::splat(18.0), Sense::hover());
                        ui.painter().rect_filled(rect, 3, colour.paint());
                        sign.draw(
                            from_egui(rect.center()),
                            5.0,
                            &mut WindowCanvas::new(ui.painter().clone(), &mut Textures::default()),
                        );
                        small(ui, meaning);
                    }
                    Key::Scale { colour, low, high, meaning } => {
                        small(ui, low);
                        gradient(ui, *colour);
                        small(ui, &format!("{high} {meaning}"));
                    }
                }
                ui.add_space(8.0);
            }
        },
    );
}

fn gradient(ui: &mut Ui, colour: fn(f32) -> Colour) {
    const STRIPES: u32 = 12;
    let (rect, _) = ui.allocate_exact_size(vec2(96.0, 14.0), Sense::hover());
    let mut mesh = Mesh::default();
    for stripe in 0..=STRIPES {
        let share = stripe as f32 / STRIPES as f32;
        [0.0, 1.0]
            .into_iter()
            .for_each(|down| mesh.colored_vertex(rect.lerp_inside(vec2(share, down)), colour(share).paint()));
    }
    (0..2 * STRIPES).for_each(|corner| mesh.add_triangle(corner, corner + 1, corner + 2));
    ui.painter().add(mesh);
    ui.painter().rect_stroke(rect, 0, (1.0, theme::palette(ui).border.paint()), egui::StrokeKind::Outside);
}
