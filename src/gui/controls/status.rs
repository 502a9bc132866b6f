//! The sentence above the board, and the passing messages that stand in for it.

use std::ops::RangeInclusive;

use egui::text::LayoutJob;
use egui::{Align, Frame, Id, Label, Layout, Margin, RichText, TextFormat, TextStyle, Ui, Vec2, vec2};

use crate::board::Notation;
use crate::gui::theme::{self, Paint};
use crate::gui::widgets::{Icon, IconButton, badge};
use crate::gui::{Actions, widgets};
use crate::state::{
    Action, Bookmark, Button, COURSE, FileAction, LessonAction, Notice, Progress, State, Status, Tone, Tool,
};

/// How long good news stays, in seconds. Bad news stays until it is dismissed or outdated.
const GOOD_NEWS_TIME: f64 = 5.0;
/// The sizes that a remark may have, in the window and in a presentation.
const USUAL_SIZES: RangeInclusive<u8> = 12..=14;
const PRESENTED_SIZES: RangeInclusive<u8> = 15..=18;
/// What a button takes from the room of a remark, beside it or below it.
const BUTTON_ROOM: Vec2 = vec2(140.0, 40.0);

/// Like [`show`], but the board below does not jump when a remark comes or goes.
pub fn show_with_room_for_a_remark(ui: &mut Ui, state: &State, explaining: bool, actions: &mut Actions) {
    let bottom = ui.cursor().top() + usual_height(ui, state);
    show_above(ui, state, explaining, bottom, actions);
    if !is_large(ui) {
        ui.add_space((bottom + ui.spacing().item_spacing.y - ui.cursor().top()).max(0.0));
    }
}

/// The room for a headline and most remarks.
fn usual_height(ui: &Ui, state: &State) -> f32 {
    if is_large(ui) {
        return ui.available_height();
    }
    if state.presenting {
        // Beside a table or under a lesson's card there is little to say, and the boards need the room.
        let is_crowded =
            state.workspace.mode().table(state.context()).is_some() || state.lessons.progress.is_some();
        let lines = if is_crowded { 1.0 } else { 3.0 };
        let wrapped_headline = if ui.available_width() < 600.0 { 24.0 } else { 0.0 };
        return 24.0 + wrapped_headline + 24.0 * lines;
    }
    let lines = if ui.available_height() < 330.0 || state.lessons.progress.is_some() {
        1.0
    } else if ui.available_width() < 560.0 {
        3.8
    } else {
        2.8
    };
    25.0 + 18.0 * lines
}

/// With `explaining`, no right panel is there to say what each step does.
pub fn show(ui: &mut Ui, state: &State, explaining: bool, actions: &mut Actions) {
    show_above(ui, state, explaining, ui.max_rect().bottom(), actions);
}

/// A long remark is set smaller, so as to end above `bottom`.
fn show_above(ui: &mut Ui, state: &State, explaining: bool, bottom: f32, actions: &mut Actions) {
    let status = state.lessons.status(&state.workspace, explaining);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = if is_large(ui) { 10.0 } else { 4.0 };
        headline(ui, &status);
        if let Some(transfer) = state.files.progress(state.context()) {
            progress(ui, &transfer, actions);
        } else if let Some(message) = &state.messages.notice {
            notice(ui, message, state.settings().notation, actions);
        } else if state.context().tool == Tool::NewStart {
            ask_for_a_new_start(ui, actions);
        } else if is_first_screen(state) {
            offer_a_lesson(ui, state, actions);
        } else {
            remark(ui, state, &status, bottom, actions);
        }
    });
    if has_expired(ui, state.messages.notice.as_ref()) {
        actions.push(Action::Notify(None));
    }
}

/// Whether the board is empty, and there is nothing else to say about it.
fn is_first_screen(state: &State) -> bool {
    let setup = state.setup();
    let is_untouched = state.shown().awaits_a_start && setup.board.is_full() && !setup.goal.closed;
    is_untouched && state.lessons.progress.is_none() && !state.presenting
}

fn offer_a_lesson(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let (line, keys) = match &state.lessons.left_at {
        Some(at) => (at.offer_to_resume(), "Key: G, then R"),
        None => ("New to knight's tours? Take the first lesson.".to_owned(), "Key: G, then 1"),
    };
    if ui.link(RichText::new(line).size(13.0)).on_hover_text(keys).clicked()
        && let Some(at) = state.lessons.left_at.clone().or(COURSE.first().map(Bookmark::start_of))
    {
        actions.push(LessonAction::Open(at).into());
    }
}

fn button(ui: &mut Ui, button: Option<&Button>, actions: &mut Actions) {
    if let Some(button) = button
        && ui.button(button.name).clicked()
    {
        actions.push(Action::clone(&button.action));
    }
}

fn ask_for_a_new_start(ui: &mut Ui, actions: &mut Actions) {
    banner(ui, Tone::Plain, "Click the square on which this tour should start.", |ui| {
        if ui.button("Cancel").clicked() {
            actions.push(Action::Tool(Tool::Start));
        }
    });
}

fn progress(ui: &mut Ui, progress: &Progress, actions: &mut Actions) {
    ui.ctx().request_repaint_after_secs(0.05);
    banner(ui, Tone::Plain, &progress.text, |ui| {
        if ui.button("Cancel").clicked() {
            actions.push(FileAction::Cancel.into());
        }
        if progress.can_settle && ui.button("Save the path so far").clicked() {
            actions.push(FileAction::SavePathSoFar.into());
        }
        if let Some(done) = progress.done {
            let room = vec2(ui.available_width() * 0.3, 20.0);
            ui.allocate_ui_with_layout(room, Layout::left_to_right(Align::Center), |ui| {
                widgets::progress_bar(ui, done, room.x);
            });
        }
    });
}

fn notice(ui: &mut Ui, notice: &Notice, notation: Notation, actions: &mut Actions) {
    banner(ui, notice.tone, &notice.text.written_in(notation), |ui| {
        if ui.add(IconButton { side: 22.0, ..IconButton::new(Icon::Cross, "Dismiss") }).clicked() {
            actions.push(Action::Notify(None));
        }
        button(ui, notice.button.as_ref(), actions);
    });
}

/// Whether the words are set large, in a column beside a presented board.
fn is_large(ui: &Ui) -> bool {
    TextStyle::Heading.resolve(ui.style()).size >= theme::COLUMN_HEADLINE
}

fn remark(ui: &mut Ui, state: &State, status: &Status, bottom: f32, actions: &mut Actions) {
    let mut button = |ui: &mut Ui| button(ui, status.button.as_ref(), actions);
    let mut room = vec2(ui.available_width(), bottom - ui.cursor().top());
    if status.button.is_some() {
        room -= if is_large(ui) { vec2(0.0, BUTTON_ROOM.y) } else { vec2(BUTTON_ROOM.x, 0.0) };
    }
    let sizes = if state.presenting { PRESENTED_SIZES } else { USUAL_SIZES };
    let size = widgets::fitting_size(ui, &status.remark, theme::regular, sizes, room);
    let text = RichText::new(&status.remark).size(size);
    if is_large(ui) {
        ui.label(text);
        button(ui);
    } else {
        text_and_buttons(ui, text, button);
    }
}

fn headline(ui: &mut Ui, status: &Status) {
    let large = TextStyle::Heading.resolve(ui.style());
    let small = TextStyle::Body.resolve(ui.style());
    let facts = if is_large(ui) {
        format!("\n{}", status.facts.replacen(" · ", "\n", 1))
    } else {
        format!("  {}", status.facts)
    };
    ui.horizontal_top(|ui| {
        badge(ui, status.tone, large.size * 1.2);
        let mut line = LayoutJob::default();
        let format = |font, colour| TextFormat { valign: Align::Center, ..TextFormat::simple(font, colour) };
        line.append(&status.headline, 0.0, format(large, theme::tone_colour(ui, status.tone)));
        line.append(&facts, 2.0, format(small, theme::palette(ui).faint_text.paint()));
        ui.add(Label::new(line).wrap());
    });
}

/// Text that wraps in the room left by the buttons on its right.
fn text_and_buttons(ui: &mut Ui, text: impl Into<RichText>, buttons: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 0.0), Layout::right_to_left(Align::Min), |ui| {
        buttons(ui);
        ui.with_layout(Layout::top_down(Align::Min), |ui| ui.add(Label::new(text.into()).wrap()));
    });
}

fn banner(ui: &mut Ui, tone: Tone, text: &str, buttons: impl FnOnce(&mut Ui)) {
    let frame = Frame::new()
        .fill(theme::palette(ui).panel.paint())
        .stroke((1.0, theme::tone_colour(ui, tone).gamma_multiply(0.6)));
    frame.corner_radius(theme::RADIUS).inner_margin(Margin::symmetric(8, 5)).show(ui, |ui| {
        ui.spacing_mut().button_padding.y = 2.0;
        ui.horizontal_top(|ui| {
            badge(ui, tone, 19.0);
            text_and_buttons(ui, text, buttons);
        });
    });
}

fn has_expired(ui: &Ui, notice: Option<&Notice>) -> bool {
    let id = Id::unique("good news since");
    let now = ui.input(|input| input.time);
    let since = ui.data_mut(|data| data.remove_temp::<f64>(id)).unwrap_or(now);
    if notice.is_none_or(|notice| notice.tone != Tone::Success) {
        return false;
    }
    ui.data_mut(|data| data.insert_temp(id, since));
    ui.ctx().request_repaint_after_secs((since + GOOD_NEWS_TIME - now).max(0.0) as f32);
    now - since >= GOOD_NEWS_TIME
}
