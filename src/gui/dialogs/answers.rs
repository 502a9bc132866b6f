//! The box in which one of a file's answers is chosen.

use egui::{Button, ScrollArea, Ui, vec2};

use crate::gui::theme;
use crate::state::{Action, Answers, State};
use crate::words::counted;

pub fn show(ui: &mut Ui, state: &State, several: &Answers, list: ScrollArea) -> Option<Action> {
    let mut chosen = None;
    ui.heading("Which answer?");
    ui.label(format!("{} holds {}.", several.name, counted(several.answers.len(), "answer")));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        let size = vec2(ui.available_width(), theme::CONTROL_HEIGHT);
        list.show_rows(ui, size.y, several.answers.len(), |ui, places| {
            for place in places {
                let (line, answer) = &several.answers[place];
                let text =
                    format!("Line {line}: {}", several.describe(place).written_in(state.settings().notation));
                let button = Button::new(&text).right_text("").truncate().min_size(size);
                if ui.add_enabled(answer.is_ok(), button).on_hover_text(text).clicked() {
                    chosen = answer.as_ref().ok().map(|opened| several.show(opened));
                }
            }
        });
    });
    let mark_all = Action::Mark(vec![several.source.clone()]);
    super::buttons(ui, [("Check them all", mark_all)]).or(chosen)
}
