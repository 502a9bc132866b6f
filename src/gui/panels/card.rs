//! A lesson's card, across the top of the window.

use egui::{Align, Button, Color32, Label, Layout, RichText, ScrollArea, TextWrapMode, Ui, vec2};

use crate::gui::command::with_system_keys;
use crate::gui::{Actions, theme, widgets};
use crate::state::{CardWords, LessonAction, LessonProgress, State, Tone};

/// The card keeps room for so many lines, so that the board seldom moves from one card to the next.
const LINES: f32 = 3.0;
const LINE_HEIGHT: f32 = 1.3;

pub fn show(ui: &mut Ui, state: &State, progress: &LessonProgress, actions: &mut Actions) {
    let words = progress.words();
    let size = text_size(ui, state);
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 0.0), Layout::right_to_left(Align::Center), |ui| {
        buttons(ui, state, progress, words.next, actions);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let heading =
                RichText::new(words.heading.to_uppercase()).font(theme::strong((0.66 * size).round()));
            ui.add(Label::new(heading.extra_letter_spacing(0.4).weak()).truncate())
                .accessible_name(&words.heading);
        });
    });

    // Only a teacher's very long card has to scroll.
    let most_height = 0.4 * ui.ctx().content_rect().height();
    ScrollArea::vertical().max_height(most_height).min_scrolled_height(most_height).show(ui, |ui| {
        ui.set_min_size(vec2(ui.available_width(), LINES * LINE_HEIGHT * size + 8.0));
        ui.label(RichText::new(with_system_keys(ui, &words.text)).size(size));
        if let Some(question) = &words.question {
            strong_line(ui, question, size, Tone::Warning);
        }
        if !words.answers.is_empty() {
            answers(ui, &words, size, !progress.is_working(), actions);
        }
        if let Some((tone, verdict)) = &words.verdict {
            strong_line(ui, verdict, size, *tone);
        }
    });
}

/// A presented card is read from the back row.
fn text_size(ui: &Ui, state: &State) -> f32 {
    let window = ui.ctx().content_rect();
    let (least, most) = if state.presenting { (20.0, 28.0) } else { (15.0, 20.0) };
    let fitting = if state.presenting { window.width() / 50.0 } else { window.width() / 72.0 };
    fitting.min(window.height() / 32.0).clamp(least, most).round()
}

/// From the right.
fn buttons(ui: &mut Ui, state: &State, progress: &LessonProgress, next: &str, actions: &mut Actions) {
    if ui.add(Button::new("Leave").frame_when_inactive(false)).on_hover_text("Leave the lesson (Q)").clicked()
    {
        actions.push(LessonAction::Leave.into());
    }
    if widgets::primary_button(ui, next).on_hover_text("Page Down").clicked() {
        actions.push(LessonAction::Next.into());
    }
    if ui.add_enabled(progress.at.place > 0, Button::new("Back")).on_hover_text("Page Up").clicked() {
        actions.push(LessonAction::Back.into());
    }
    if !state.lessons.is_on_script(&state.workspace)
        && ui.button("Return to the card").on_hover_text("Backspace").clicked()
    {
        actions.push(LessonAction::Return.into());
    }
    if progress.is_working() {
        widgets::caption(ui, "Working out the figures…").on_hover_text("Esc stops it");
    }
}

/// Each answer has the digit that chooses it.
fn answers(ui: &mut Ui, words: &CardWords, size: f32, can_answer: bool, actions: &mut Actions) {
    let widest = ui.available_width() - 60.0;
    ui.horizontal_wrapped(|ui| {
        for (place, answer) in words.answers.iter().enumerate() {
            let key = RichText::new((place + 1).to_string()).size(0.7 * size).weak();
            let text =
                ui.painter().layout(answer.clone(), theme::regular(0.9 * size), Color32::PLACEHOLDER, widest);
            let button = Button::new((key, text)).wrap_mode(TextWrapMode::Extend);
            if ui.add_enabled(can_answer, button).accessible_name(answer).clicked() {
                actions.push(LessonAction::Choose(place).into());
            }
        }
    });
}

fn strong_line(ui: &mut Ui, text: &str, size: f32, tone: Tone) {
    ui.label(RichText::new(text).font(theme::strong(size)).color(theme::tone_colour(ui, tone)));
}
