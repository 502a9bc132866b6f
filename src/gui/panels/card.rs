//! A lesson's card, across the top of the window or beside the board.

use egui::text::LayoutJob;
use egui::{
    Align, Button, Color32, FontSelection, Label, Layout, RichText, ScrollArea, TextWrapMode, Ui, vec2,
};

use crate::gui::command::with_system_keys;
use crate::gui::{Actions, theme, widgets};
use crate::state::{CardWords, LessonAction, LessonProgress, State, Tone};

/// The card keeps room for so many lines, so that the board seldom moves from one card to the next.
const LINES: f32 = 3.0;
const LINE_HEIGHT: f32 = 1.3;

pub fn across(ui: &mut Ui, state: &State, progress: &LessonProgress, actions: &mut Actions) {
    let words = progress.words();
    let size = text_size(ui, state);
    ui.spacing_mut().item_spacing.y = 4.0;
    ui.allocate_ui_with_layout(vec2(ui.available_width(), 0.0), Layout::right_to_left(Align::Center), |ui| {
        buttons(ui, progress, words.next, actions);
        way_back(ui, state, progress, actions);
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            ui.add(heading(&words, size).truncate()).accessible_name(&words.heading);
        });
    });

    // Only a teacher's very long card has to scroll.
    let most_height = 0.45 * ui.ctx().content_rect().height();
    ScrollArea::vertical().max_height(most_height).min_scrolled_height(most_height).show(ui, |ui| {
        ui.set_min_size(vec2(ui.available_width(), LINES * LINE_HEIGHT * size + 8.0));
        body(ui, state, progress, &words, size, actions);
    });
}

/// The buttons stay at the foot of the column, whatever the card says.
pub fn beside(ui: &mut Ui, state: &State, progress: &LessonProgress, actions: &mut Actions) {
    let words = progress.words();
    // The longest card of the course fits a column at this size.
    let fitting = (ui.available_width() * ui.available_height()).sqrt() / 24.0;
    let size = fitting.floor().clamp(15.0, 22.0);
    ui.spacing_mut().item_spacing.y = 8.0;
    ui.add_space(6.0);
    ui.add(heading(&words, size).wrap()).accessible_name(&words.heading);
    widgets::foot(ui, "card buttons", |ui| {
        let row = vec2(ui.available_width(), 0.0);
        ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
            buttons(ui, progress, words.next, actions);
        });
    });
    ScrollArea::vertical().show(ui, |ui| {
        body(ui, state, progress, &words, size, actions);
        way_back(ui, state, progress, actions);
    });
}

fn heading(words: &CardWords, size: f32) -> Label {
    let text = RichText::new(words.heading.to_uppercase()).font(theme::strong((0.66 * size).round()));
    Label::new(text.extra_letter_spacing(0.4).weak())
}

fn body(
    ui: &mut Ui,
    state: &State,
    progress: &LessonProgress,
    words: &CardWords,
    size: f32,
    actions: &mut Actions,
) {
    if progress.at.is_recap() {
        recap(ui, state, progress, size, actions);
    } else {
        question_and_answer(ui, words, size, !progress.is_working(), actions);
    }
}

/// The question stays once it is answered, and the verdict leads the explanation.
fn question_and_answer(ui: &mut Ui, words: &CardWords, size: f32, can_answer: bool, actions: &mut Actions) {
    let text = RichText::new(with_system_keys(ui, &words.text)).size(size);
    ui.label(if words.explanation.is_some() { text.weak() } else { text });
    if let Some(question) = &words.question {
        let tone = if words.explanation.is_some() { Tone::Stopped } else { Tone::Warning };
        ui.label(strong(ui, question, size, tone));
    }
    if !words.answers.is_empty() {
        answers(ui, words, size, can_answer, actions);
    }

    let mut parts = Vec::new();
    if let Some((tone, verdict)) = &words.verdict {
        parts.push(strong(ui, &format!("{verdict} "), size, *tone));
    }
    if let Some(explanation) = &words.explanation {
        parts.push(RichText::new(with_system_keys(ui, explanation)).size(size));
    }
    let mut paragraph = LayoutJob::default();
    for part in parts {
        part.append_to(&mut paragraph, ui.style(), FontSelection::Default, Align::Max);
    }
    if !paragraph.is_empty() {
        ui.label(paragraph);
    }
}

/// The points to remember, and the student's answers.
fn recap(ui: &mut Ui, state: &State, progress: &LessonProgress, size: f32, actions: &mut Actions) {
    let lesson = &progress.at.lesson;
    for point in &lesson.recap {
        ui.horizontal_top(|ui| {
            ui.label(RichText::new("•").size(size));
            ui.add(Label::new(RichText::new(with_system_keys(ui, point)).size(size)).wrap());
        });
    }
    // A class has no answers of its own to hand in.
    if state.presenting {
        return;
    }
    let notebook = &state.lessons.notebook;
    let Some(score) = notebook.score(lesson) else { return };
    ui.add_space(4.0);
    ui.label(strong(ui, &score, size, Tone::Plain));
    ui.horizontal_wrapped(|ui| {
        let room = vec2(ui.available_width().min(260.0), theme::CONTROL_HEIGHT);
        let field =
            ui.allocate_ui(room, |ui| widgets::long_field(ui, "Your name", "Your name", notebook.name()));
        if let Some(name) = field.inner {
            actions.push(LessonAction::Sign(name).into());
        }
        if ui.button("Save my answers…").on_hover_text("A text file to hand in").clicked() {
            actions.push(LessonAction::SaveAnswers.into());
        }
        if ui.add(Button::new("Clear my answers").frame_when_inactive(false)).clicked() {
            actions.push(LessonAction::ClearAnswers.into());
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
fn buttons(ui: &mut Ui, progress: &LessonProgress, next: &str, actions: &mut Actions) {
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
}

/// What is offered only now and then: the way back after exploring, and word of a run under way.
fn way_back(ui: &mut Ui, state: &State, progress: &LessonProgress, actions: &mut Actions) {
    if !state.lessons.is_on_script(&state.workspace)
        && ui.button("Return to the card").on_hover_text("Backspace").clicked()
    {
        actions.push(LessonAction::Return.into());
    }
    if progress.is_working() {
        widgets::caption(ui, "Working out the numbers…").on_hover_text("Esc stops it");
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

fn strong(ui: &Ui, text: &str, size: f32, tone: Tone) -> RichText {
    RichText::new(text).font(theme::strong(size)).color(theme::tone_colour(ui, tone))
}
