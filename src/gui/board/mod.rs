//! The clickable board, and figures on the same canvas.

pub mod figure;
mod input;
mod painter;
pub mod plot;

use egui::emath::easing::sin_in_out;
use egui::{
    Align2, Button, Context, CursorIcon, Event, PointerButton, Pos2, Response, Role, Sense, Ui, WidgetInfo,
    vec2,
};

use self::input::{Brush, Camera, Cursor, Grip};
use self::painter::{Textures, WindowCanvas, to_egui};
pub use self::painter::{from_egui, rect_to_egui};
use super::theme::{self, Paint};
use super::{Actions, focus};
use crate::board::{Move, Square};
use crate::picture::{Filling, Knight, Rect, Scene, View};
use crate::solve::roget::System;
use crate::solve::{Badge, Candidate, Standing, Term};
use crate::state::{Action, State, Tool};
use crate::words::{counted, grouped, listed, ordinal};

/// What the board remembers between frames. None of it is part of the tour.
#[derive(Default)]
pub struct BoardView {
    camera: Camera,
    textures: Textures,
    cursor: Cursor,
    glide: Glide,
    brush: Brush,
    grip: Grip,
    pointer: PointerActivity,
}

impl BoardView {
    /// Fills the room that is left. Of several boards side by side, the one at `index` 0 has the keyboard.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        state: &State,
        index: usize,
        mut scene: Scene,
        actions: &mut Actions,
    ) {
        // 1. Find room, and fit the board into it.
        let (area, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
        let labels_to_the_height = if state.presenting { 36.0 } else { 48.0 };
        let label_size = f64::from(area.height() / labels_to_the_height).clamp(11.0, 18.0).round();
        let fitted = scene.fit(Rect::from_points(from_egui(area.min), from_egui(area.max)), label_size);
        let view = self.camera.view(fitted);

        // 2. Take clicks and keys.
        let has_keyboard = index == 0;
        let response = if has_keyboard {
            ui.interact(rect_to_egui(view.shown()), focus::board_id(), Sense::click_and_drag())
        } else {
            ui.interact(rect_to_egui(view.shown()), focus::board_id().with(index), Sense::CLICK | Sense::DRAG)
        };
        let pointed = pointer_over(ui, &response).and_then(|pointer| view.square_at(pointer));
        let mut picked = if has_keyboard { name_squares(ui, &scene, &view) } else { None };
        if picked.is_none() && response.clicked_by(PointerButton::Primary) {
            picked = pointed;
        }
        let was_holding = self.grip.is_holding();
        picked = self.grip.follow(ui, &response, &scene, &view).or(picked);
        if was_holding {
            // A knight that has been carried to its square does not glide there again.
            self.glide = Glide::default();
        }
        self.cursor.follow(&scene);
        let is_typed_on = scene.filling.is_some();
        if let Some(square) = pointed
            && ui.input(|input| input.pointer.secondary_clicked())
            && let Some(at) = ui.input(|input| input.pointer.interact_pos())
            && is_typed_on
        {
            self.cursor.put_on(square);
            ui.data_mut(|data| data.insert_temp(focus::board_id(), Some(RightClick(square, at))));
            ui.ctx().request_repaint();
        }
        if let Some(square) = picked {
            if is_typed_on { self.cursor.put_on(square) } else { self.cursor.hide() }
        } else if has_keyboard && focus::is_on_board(ui.ctx()) {
            picked = self.cursor.read_keys(ui, &view, &mut self.camera);
        }
        if let Some(square) = picked {
            actions.push(Action::Pick(square));
        }

        // 3. Take drags. While holes are painted, only the other buttons pan.
        if state.context().tool == Tool::Hole && response.dragged_by(PointerButton::Primary) {
            actions.extend(self.brush.paint(ui, scene.board, &view));
        } else if self.grip.is_holding() {
            ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        } else {
            self.brush.lift();
            self.pan_and_zoom(ui, &response, &view);
        }

        // 4. Name it, and paint it.
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, self.name(&scene)));
        let view = self.camera.view(fitted);
        let zoomed_part = if self.camera.is_zoomed() { Some(view.shown_part()) } else { None };
        if has_keyboard && zoomed_part != state.context().zoomed_part {
            actions.push(Action::ZoomedTo(zoomed_part));
        }
        scene.knight = match ui.ctx().pointer_interact_pos() {
            Some(pointer) if was_holding => Knight::Carried { at: from_egui(pointer) },
            _ => self.glide.knight(ui, &scene, state.shown().rate),
        };
        if self.pointer.update(ui, state.presenting) {
            scene.pointed = pointed;
        } else if state.presenting && pointed.is_some() {
            ui.ctx().set_cursor_icon(CursorIcon::None);
        }
        scene.cursor = self.cursor.square();
        scene.held_knight = held_knight(state, &scene);
        if has_keyboard {
            ui.data_mut(|data| data.insert_temp(focus::board_id(), scene.cursor));
        }
        let painter = ui.painter_at(area.expand(4.0));
        scene.draw(&view, theme::palette(ui), &mut WindowCanvas::new(painter, &mut self.textures));
        name_selected_square(ui, &scene, &view);
        self.offer_to_fit(ui, &view);
    }

    fn name(&self, scene: &Scene) -> String {
        match self.cursor.square() {
            Some(square) => format!("The {}, on {}", scene.board, describe(scene, square)),
            None => format!("The {}", scene.board),
        }
    }

    fn pan_and_zoom(&mut self, ui: &Ui, response: &Response, view: &View) {
        if response.dragged() {
            let by = response.drag_delta();
            self.camera.pan(view, (f64::from(by.x), f64::from(by.y)).into());
        }
        let Some(pointer) = pointer_over(ui, response) else { return };
        let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y / 120.0).exp());
        if factor != 1.0 {
            self.camera.zoom_at(view, pointer, factor.into());
        }
        let is_grabbing = response.dragged() && self.camera.is_zoomed();
        ui.ctx().set_cursor_icon(if is_grabbing { CursorIcon::Grabbing } else { CursorIcon::PointingHand });
    }

    fn offer_to_fit(&mut self, ui: &mut Ui, view: &View) {
        if !self.camera.is_zoomed() {
            return;
        }
        let corner = rect_to_egui(view.frame()).right_top() + vec2(-10.0, 10.0);
        let rect = Align2::RIGHT_TOP.anchor_size(corner, vec2(112.0, theme::CONTROL_HEIGHT));
        if ui.place(rect, Button::new("Whole board")).on_hover_text("Key: 0").clicked() {
            self.camera.fit();
            ui.ctx().request_repaint();
        }
    }
}

/// Over an empty board the knight follows the pointer or the cursor. Until then it waits in the corner.
fn held_knight(state: &State, scene: &Scene) -> Option<Square> {
    if !state.shown().awaits_the_knight || state.context().tool != Tool::Start {
        return None;
    }
    if let Some(square) = scene.pointed.or(scene.cursor) {
        return scene.board.contains(square).then_some(square);
    }
    // In a corner it would seem to be part of what a card or an overlay is showing.
    if state.lessons.progress.is_some() || scene.overlay.is_some() {
        return None;
    }
    scene.board.squares().next()
}

/// The square that has the keyboard's cursor, as of the last frame.
pub fn cursor(ctx: &Context) -> Option<Square> {
    ctx.data(|data| data.get_temp(focus::board_id())).flatten()
}

#[derive(Clone)]
struct RightClick(Square, Pos2);

/// The square of a puzzle that was clicked with the right button in the last frame, and where.
pub fn take_right_click(ctx: &Context) -> Option<(Square, Pos2)> {
    let RightClick(square, at) = ctx.data_mut(|data| data.remove_temp(focus::board_id())).flatten()?;
    Some((square, at))
}

fn pointer_over(ui: &Ui, response: &Response) -> Option<crate::picture::Point> {
    if !response.contains_pointer() {
        return None;
    }
    ui.ctx().pointer_hover_pos().map(from_egui)
}

/// Names the square under the cursor or the pointer, if it shows too little by itself.
fn name_selected_square(ui: &Ui, scene: &Scene, view: &View) {
    let Some(square) = scene.cursor.or(scene.pointed) else { return };
    let is_crowded = view.cell() < 24.0 && view.visible().count() > 150;
    let has_more_to_say = scene.overlay.is_some() && scene.pointed.is_some();
    if is_crowded || has_more_to_say {
        label_square(ui, view, square, describe(scene, square));
    }
}

/// A label above and to the right of a square, kept inside the frame.
fn label_square(ui: &Ui, view: &View, square: Square, text: String) {
    let palette = theme::palette(ui);
    let painter = ui.painter_at(rect_to_egui(view.frame()));
    let text = painter.layout_no_wrap(text, theme::regular(theme::SMALL), palette.text.paint());
    let rect = Align2::LEFT_BOTTOM.anchor_size(to_egui(view.centre(square)) + vec2(16.0, -14.0), text.size());
    let past_right = (rect.right() + 8.0 - painter.clip_rect().right()).max(0.0);
    let past_top = (painter.clip_rect().top() - rect.top() + 6.0).max(0.0);
    let rect = rect.translate(vec2(-past_right, past_top));
    painter.rect_filled(rect.expand2(vec2(7.0, 4.0)), theme::RADIUS, palette.panel.paint());
    painter.galley(rect.min, text, palette.text.paint());
}

/// In a presentation, a pointer that has been still for this many seconds is hidden.
const TIME_TO_REST: f64 = 3.0;

/// When the pointer last did something, unless a key has been pressed since.
#[derive(Default)]
pub struct PointerActivity {
    used_at: Option<f64>,
}

impl PointerActivity {
    /// Takes in this frame's input, and returns whether the pointer is in use.
    pub fn update(&mut self, ui: &Ui, presenting: bool) -> bool {
        let now = ui.input(|input| input.time);
        // Shortcuts have been taken out of the other list of events by now.
        for event in ui.input(|input| input.raw.events.clone()) {
            match event {
                Event::PointerMoved(_) | Event::PointerButton { .. } | Event::MouseWheel { .. } => {
                    self.used_at = Some(now);
                }
                Event::Key { pressed: true, .. } => self.used_at = None,
                _ => {}
            }
        }
        let Some(used_at) = self.used_at else { return false };
        if !presenting {
            return true;
        }
        let time_left = used_at + TIME_TO_REST - now;
        if time_left > 0.0 {
            ui.ctx().request_repaint_after_secs(time_left as f32);
        }
        time_left > 0.0
    }
}

/// With more squares than this in view, screen readers are told of the keyboard's square only.
const MOST_NAMED_SQUARES: usize = 400;

/// Makes each square a named button, and returns the one that was clicked.
fn name_squares(ui: &Ui, scene: &Scene, view: &View) -> Option<Square> {
    if view.visible().count() > MOST_NAMED_SQUARES {
        return None;
    }
    let mut clicked = None;
    for square in view.visible().squares() {
        let rect = rect_to_egui(view.rect(square).intersect(view.frame()));
        let response = ui.interact(rect, focus::board_id().with(square), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, describe(scene, square)));
        if response.clicked() {
            clicked = Some(square);
        }
    }
    clicked
}

/// A square's name and all that is shown on it, such as `e4, number 12`.
fn describe(scene: &Scene, square: Square) -> String {
    let name = scene.notation.square(scene.board.size(), square);
    if !scene.board.contains(square) {
        return format!("{name}, a hole");
    }
    let mut parts = vec![name];
    if let Some(number) = scene.trail.and_then(|trail| trail.number(square)) {
        parts.push(format!("number {}", grouped(scene.label(number))));
    } else if let Some(candidate) = scene.candidates.iter().find(|candidate| candidate.square == square) {
        parts.push(describe_candidate(candidate));
    }
    if let Some(filling) = &scene.filling {
        parts.extend(describe_filling(scene, filling, square));
    } else if scene.trail.is_none() && scene.handles == [square] {
        parts.push("the knight".to_owned());
    }
    if scene.systems {
        parts.push(format!("on {}", System::of(square).name()));
    }
    if let Some(number) = scene.clue(square) {
        parts.push(format!("given as {number}"));
    }
    if scene.doomed.contains(&square) {
        parts.push("makes the path hopeless".to_owned());
    }
    for (letter, piece) in scene.pieces() {
        if piece.contains(&square) {
            parts.push(format!("in piece {letter}"));
        }
    }
    if let Some(words) = scene.overlay.as_ref().and_then(|overlay| overlay.describe(square)) {
        parts.push(words);
    }
    parts.join(", ")
}

fn describe_filling(scene: &Scene, filling: &Filling, square: Square) -> Vec<String> {
    let mut parts = Vec::new();
    if let Some(&number) = filling.entries.numbers.get(&square)
        && !filling.are_clues
    {
        parts.push(format!("number {}", scene.label(number)));
    }
    let marks = filling.marks_on(square);
    if !marks.is_empty() {
        parts.push(format!("pencilled {}", listed(marks.iter().map(|&number| scene.label(number)))));
    }
    if let Some(&(number, _)) = filling.hinted.iter().find(|&&(_, hinted)| hinted == square) {
        parts.push(format!("hinted as {}", scene.label(number)));
    }
    let states = [
        (scene.knight_square() == Some(square), "the knight"),
        (filling.moves.contains(&square), "a possible move"),
        (filling.clashes.contains(&square), "a clash"),
        (filling.rests_on.contains(&square), "a reason for the hint"),
    ];
    for (holds, words) in states {
        if holds {
            parts.push(words.to_owned());
        }
    }
    parts
}

fn describe_candidate(candidate: &Candidate) -> String {
    let standing = match candidate.standing {
        Standing::Open => "a possible move",
        Standing::Chosen => "the chosen move",
        Standing::Tied => "a tied move",
        Standing::Tried => "already tried",
    };
    match candidate.badge {
        Badge::Blank => standing.to_owned(),
        Badge::Score(score) if score.term == Term::Exits => {
            format!("{standing} with {}", counted(score, "exit"))
        }
        Badge::Score(score) => format!("{standing} that scores {score}"),
        Badge::PlaceInOrder(place) => format!("{standing}, {} in the move order", ordinal(place)),
    }
}

/// Faster than this many steps a second, the knight jumps instead of gliding.
const FASTEST_GLIDE: f64 = 25.0;
/// A glide takes this share of a step's time, and at most so many seconds.
const SHARE_OF_A_STEP: f64 = 0.85;
const LONGEST_GLIDE: f64 = 0.3;

/// The knight's latest move.
#[derive(Default)]
struct Glide {
    from: Option<Square>,
    to: Option<Square>,
    began: f64,
}

impl Glide {
    /// Where to draw the knight now, at `rate` steps a second.
    fn knight(&mut self, ui: &Ui, scene: &Scene, rate: f64) -> Knight {
        let now = ui.input(|input| input.time);
        let head = scene.trail.and_then(|trail| trail.head());
        if head != self.to {
            *self = Self { from: self.to, to: head, began: now };
        }
        let (Some(from), Some(to)) = (self.from, self.to) else { return Knight::Standing };
        let share = (now - self.began) / (SHARE_OF_A_STEP / rate).min(LONGEST_GLIDE);
        if share >= 1.0 || rate > FASTEST_GLIDE || Move::between(from, to).is_none() {
            return Knight::Standing;
        }
        ui.ctx().request_repaint();
        Knight::Gliding { from, progress: sin_in_out(share as f32).into() }
    }
}
