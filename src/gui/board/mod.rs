//! The clickable board.

pub mod camera;
pub mod legend;
pub mod names;
pub mod painter;

use std::collections::BTreeSet;

use egui::{
    Align2, CursorIcon, EventFilter, Key, Modifiers, PointerButton, Response, Role, Sense, Stroke,
    StrokeKind, Ui, WidgetInfo, vec2,
};

use self::camera::Camera;
use self::names::{describe, name_squares};
use self::painter::{Textures, WindowCanvas, from_egui, rect_to_egui, to_egui};
use super::Actions;
use super::theme::{self, Paint};
use crate::board::{Move, Size, Square};
use crate::picture::{Colour, Knight, Point, Rect, Scene, View};
use crate::state::{Action, Edit, State, Tool};

/// Faster than this many steps a second, the knight jumps instead of gliding.
const FASTEST_GLIDE: f64 = 25.0;

/// What the board remembers between frames. None of it is part of the tour.
#[derive(Default)]
pub struct BoardView {
    camera: Camera,
    textures: Textures,
    /// The square that the arrow keys have reached.
    cursor: Option<Square>,
    /// The board, and the square on it from which the cursor sets out.
    anchor: Option<(Size, Option<Square>)>,
    glide: Option<Glide>,
    /// Where a painting drag has got to, and whether it makes holes or fills them.
    stroke: Option<(Point, bool)>,
}

/// The knight's latest move.
#[derive(Clone, Copy)]
struct Glide {
    from: Square,
    to: Square,
    began: f64,
}

pub fn id() -> egui::Id {
    egui::Id::unique("board")
}

impl BoardView {
    /// Fills the room that is left. Of several boards side by side, the one in `lane` 0 answers to the keyboard.
    pub fn show(&mut self, ui: &mut Ui, state: &State, lane: usize, mut scene: Scene, actions: &mut Actions) {
        let (area, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
        let lines_of_labels = if state.presenting { 36.0 } else { 48.0 };
        let label_size = f64::from(area.height() / lines_of_labels).clamp(11.0, 18.0).round();
        let fitted = scene.fit(Rect::from_points(from_egui(area.min), from_egui(area.max)), label_size);
        let view = self.camera.view(fitted);
        let (id, sense) = if lane == 0 {
            (id(), Sense::click_and_drag())
        } else {
            (id().with(lane), Sense::CLICK | Sense::DRAG)
        };
        let response = ui.interact(rect_to_egui(view.shown()), id, sense);
        // The cursor goes back to the knight when something else has put that elsewhere.
        let anchor = (scene.board.size(), scene.start.or(scene.trail.and_then(|trail| trail.head())));
        if self.anchor.replace(anchor) != Some(anchor) {
            self.cursor = self.cursor.filter(|&square| Some(square) == anchor.1);
        }

        let pointed = ui
            .ctx()
            .pointer_hover_pos()
            .filter(|_| response.contains_pointer())
            .and_then(|at| view.square_at(from_egui(at)));
        let clicked = (lane == 0)
            .then(|| name_squares(ui, &scene, &view))
            .flatten()
            .or(pointed.filter(|_| response.clicked_by(PointerButton::Primary)));
        if clicked.is_some() {
            self.cursor = None;
        }
        actions.extend(clicked.or_else(|| (lane == 0).then(|| self.read_keys(ui, &view))?).map(Action::Pick));
        // While holes are painted, only the other buttons pan.
        if state.tool == Tool::Hole && response.dragged_by(PointerButton::Primary) {
            actions.extend(self.paint(ui, &scene, &view));
        } else {
            self.stroke = None;
            self.follow_pointer(ui, &response, &view);
        }
        response.widget_info(|| {
            let cursor =
                self.cursor.map(|square| format!(", on {}", describe(&scene, square))).unwrap_or_default();
            WidgetInfo::labeled(Role::Canvas, true, format!("The {}{cursor}", scene.board))
        });

        let view = self.camera.view(fitted);
        scene.knight = self.knight(ui, &scene, state.rate());
        scene.draw(
            &view,
            theme::palette(ui),
            &mut WindowCanvas::new(ui.painter_at(area.expand(4.0)), &mut self.textures),
        );
        self.mark_squares(ui, &scene, &view, pointed);
        self.offer_to_fit(ui, &view);
    }

    /// Paints every square between the pointer's last place and its present one.
    fn paint(&mut self, ui: &Ui, scene: &Scene, view: &View) -> Option<Action> {
        let (pressed, to) = ui.input(|input| input.pointer.press_origin().zip(input.pointer.latest_pos()))?;
        let (pressed, to, is_new) = (from_egui(pressed), from_egui(to), self.stroke.is_none());
        let (from, hole) =
            self.stroke.or_else(|| Some((pressed, scene.board.contains(view.square_at(pressed)?))))?;
        self.stroke = Some((to, hole));

        let samples = (2.0 * from.distance(to) / view.cell()).ceil().max(1.0);
        let crossed = (0..=samples as u32)
            .filter_map(|sample| view.square_at(from.lerp(to, f64::from(sample) / samples)));
        let squares: BTreeSet<Square> =
            crossed.filter(|&square| scene.board.contains(square) == hole).collect();
        let edit = (!squares.is_empty()).then_some(Edit::Paint { squares, hole })?;
        Some(if is_new { Action::Edit(edit) } else { Action::Amend(edit) })
    }

    fn follow_pointer(&mut self, ui: &Ui, response: &Response, view: &View) {
        if response.dragged() {
            let by = response.drag_delta();
            self.camera.pan(view, (f64::from(by.x), f64::from(by.y)).into());
        }
        if let Some(pointer) = ui.ctx().pointer_hover_pos().filter(|_| response.contains_pointer()) {
            let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 120.0).exp());
            if factor != 1.0 {
                self.camera.zoom_at(view, from_egui(pointer), factor.into());
            }
            let grabbing = response.dragged() && self.camera.is_zoomed();
            ui.ctx().set_cursor_icon(if grabbing { CursorIcon::Grabbing } else { CursorIcon::PointingHand });
        }
    }

    /// Arrows move the cursor, and Enter picks its square, unless another control has the keyboard.
    fn read_keys(&mut self, ui: &Ui, view: &View) -> Option<Square> {
        if !super::input::keys::board_has_keyboard(ui.ctx()) {
            return None;
        }
        let arrows = EventFilter { horizontal_arrows: true, vertical_arrows: true, ..EventFilter::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(id(), arrows));
        let presses = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)) as i32;
        let home = self.anchor.and_then(|(_, square)| square).unwrap_or_default();

        let (down, right) = (
            presses(Key::ArrowDown) - presses(Key::ArrowUp),
            presses(Key::ArrowRight) - presses(Key::ArrowLeft),
        );
        if (down, right) != (0, 0) {
            let stride = if ui.input(|input| input.modifiers.shift) { 10 } else { 1 };
            let (from, size) = (self.cursor.unwrap_or(home), view.size());
            let shift = |place: u16, by: i32, side: u16| {
                (i32::from(place) + by * stride).clamp(0, i32::from(side) - 1) as u16
            };
            let to = Square::new(shift(from.row(), down, size.rows()), shift(from.col(), right, size.cols()));
            self.cursor = Some(to);
            self.camera.reveal(view, to);
            ui.memory_mut(|memory| {
                memory.request_focus(id());
                memory.move_focus(egui::FocusDirection::None);
            });
        }

        let zoom = presses(Key::Plus) + presses(Key::Equals) - presses(Key::Minus);
        if zoom != 0 {
            let anchor = self.cursor.map_or(view.frame().center(), |square| view.centre(square));
            self.camera.zoom_at(view, anchor, 2_f64.powi(zoom));
        }
        if presses(Key::Num0) > 0 {
            self.camera.fit();
        }
        (presses(Key::Enter) > 0).then(|| *self.cursor.get_or_insert(home))
    }

    /// The knight glides to suit `rate`, in steps a second.
    fn knight(&mut self, ui: &Ui, scene: &Scene, rate: f64) -> Knight {
        let now = ui.input(|input| input.time);
        let head = scene.trail.and_then(|trail| trail.head());
        self.glide = head.map(|to| match self.glide {
            Some(glide) if glide.to == to => glide,
            earlier => Glide { from: earlier.map_or(to, |glide| glide.to), to, began: now },
        });
        let Some(Glide { from, to, began }) = self.glide else { return Knight::Standing };
        let share = (now - began) / (0.85 / rate).min(0.3);
        if share >= 1.0 || rate > FASTEST_GLIDE || Move::between(from, to).is_none() {
            return Knight::Standing;
        }
        ui.ctx().request_repaint();
        Knight::Gliding { from, progress: egui::emath::easing::sin_in_out(share as f32).into() }
    }

    /// Outlines the squares under the pointer and the cursor, and names one that shows no number.
    fn mark_squares(&self, ui: &Ui, scene: &Scene, view: &View, pointed: Option<Square>) {
        let painter = ui.painter_at(rect_to_egui(view.frame()));
        let outline = |square, width: f32, colour: Colour| {
            let rect = rect_to_egui(view.rect(square));
            let rect = rect.union(egui::Rect::from_center_size(rect.center(), vec2(10.0, 10.0)));
            painter.rect_stroke(rect, 2, Stroke::new(width, colour.paint()), StrokeKind::Inside);
        };
        if let Some(square) = pointed {
            outline(square, 2.0, Colour::along_path(0.0));
        }
        if let Some(square) = self.cursor {
            outline(square, 4.0, Colour::WHITE);
            outline(square, 2.5, Colour::INK);
        }
        let is_crowded = view.cell() < 24.0 && view.visible().count() > 150;
        let has_more_to_say = scene.overlay.is_some() && pointed.is_some();
        if let Some(square) = self.cursor.or(pointed).filter(|_| is_crowded || has_more_to_say) {
            let palette = theme::palette(ui);
            let text = painter.layout_no_wrap(
                describe(scene, square),
                theme::regular(theme::SMALL),
                palette.text.paint(),
            );
            let rect = Align2::LEFT_BOTTOM
                .anchor_size(to_egui(view.centre(square)) + vec2(16.0, -14.0), text.size());
            let overhang = vec2(
                (rect.right() + 8.0 - painter.clip_rect().right()).max(0.0),
                (rect.top() - 6.0 - painter.clip_rect().top()).min(0.0),
            );
            let rect = rect.translate(-overhang);
            painter.rect_filled(rect.expand2(vec2(7.0, 4.0)), theme::RADIUS, palette.panel.paint());
            painter.galley(rect.min, text, palette.text.paint());
        }
    }

    fn offer_to_fit(&mut self, ui: &mut Ui, view: &View) {
        let corner = rect_to_egui(view.frame()).right_top() + vec2(-10.0, 10.0);
        let rect = Align2::RIGHT_TOP.anchor_size(corner, vec2(112.0, theme::CONTROL_HEIGHT));
        if self.camera.is_zoomed()
            && ui.place(rect, egui::Button::new("Whole board")).on_hover_text("Key: 0").clicked()
        {
            self.camera.fit();
            ui.ctx().request_repaint();
        }
    }
}
