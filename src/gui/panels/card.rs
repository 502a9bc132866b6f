//! A lesson's card, across the top of the window.

use egui::{Align, Button, Label, Layout, RichText, ScrollArea, Ui, vec2};

use crate::gui::widgets::{Icon, IconButton};
use crate::gui::{Actions, theme, widgets};
use crate::state::{CardWords, LessonAction, Sitting, State};

/// The card keeps room for so many lines, so that the board seldom moves from one card to the next.
const LINES: f32 = 3.0;
const LINE_HEIGHT: f32 = 1.3;

pub fn show(ui: &mut Ui, state: &State, sitting: &Sitting, actions: &mut Actions) {
    let words = sitting.words();
    let size = text_size(ui, state);
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 0.0), Layout::right_to_left(Align::Center), |ui| {
        buttons(ui, state, sitting, words.next, actions);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            let heading =
                RichText::new(words.heading.to_uppercase()).font(theme::strong((0.66 * size).round()));
            ui.add(Label::new(heading.extra_letter_spacing(0.4).weak()).truncate())
                .accessible_name(&words.heading);
        });
    });

    // Only a teacher's very long card has to scroll.
    let most_height = 0.35 * ui.ctx().content_rect().height();
    ScrollArea::vertical().max_height(most_height).min_scrolled_height(most_height).show(ui, |ui| {
        ui.set_min_size(vec2(ui.available_width(), LINES * LINE_HEIGHT * size + 8.0));
        ui.label(RichText::new(&words.text).size(size));
        prompt_and_answers(ui, &words, size, !sitting.is_working(), actions);
    });
}

/// A presented card is read from the back row.
fn text_size(ui: &Ui, state: &State) -> f32 {
    let window = ui.ctx().content_rect();
    let (widths_to_a_letter, most) = if state.presenting { (54.0, 26.0) } else { (72.0, 20.0) };
    (window.width() / widths_to_a_letter).min(window.height() / 36.0).clamp(15.0, most).round()
}

/// From the right.
fn buttons(ui: &mut Ui, state: &State, sitting: &Sitting, next: &str, actions: &mut Actions) {
    let leave = IconButton { side: 26.0, ..IconButton::new(Icon::Cross, "Leave the lesson") };
    if ui.add(leave).on_hover_text("Leave the lesson (Q)").clicked() {
        actions.push(LessonAction::Leave.into());
    }
    if widgets::primary_button(ui, next).on_hover_text("Page Down").clicked() {
        actions.push(LessonAction::Next.into());
    }
    if ui.add_enabled(sitting.at.place > 0, Button::new("Back")).on_hover_text("Page Up").clicked() {
        actions.push(LessonAction::Back.into());
    }
    if !state.is_on_script() && ui.button("Return to the card").on_hover_text("Backspace").clicked() {
        actions.push(LessonAction::Return.into());
    }
}

/// The answers follow the question on its line, if they fit.
fn prompt_and_answers(ui: &mut Ui, words: &CardWords, size: f32, can_answer: bool, actions: &mut Actions) {
    let Some((tone, prompt)) = &words.prompt else { return };
    ui.horizontal_wrapped(|ui| {
        ui.label(RichText::new(prompt).font(theme::strong(size)).color(theme::tone_colour(ui, *tone)));
        for (place, answer) in words.answers.iter().enumerate() {
            let key = RichText::new((place + 1).to_string()).size(0.7 * size).weak();
            let button = Button::new((key, RichText::new(answer).size(0.9 * size)))
                .wrap_mode(egui::TextWrapMode::Extend);
            if ui.add_enabled(can_answer, button).accessible_name(answer).clicked() {
                actions.push(LessonAction::Choose(place).into());
            }
        }
    });
}
