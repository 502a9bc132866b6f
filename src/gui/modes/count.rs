//! Count mode: the figure above the board, and the controls below it.

use egui::{Label, RichText, ScrollArea, Ui};

use crate::gui::{Actions, theme, widgets};
use crate::state::{Action, Calculation, Counts, Mode, State, Transport, roughly};
use crate::words::duration;

pub fn figure(ui: &mut Ui, counting: &Counts, actions: &mut Actions) {
    let top = ui.cursor().top();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        // A count can run to thousands of digits.
        ScrollArea::vertical()
            .id_salt("figure")
            .max_height(ui.available_height() * 0.35)
            .min_scrolled_height(0.0)
            .show(ui, |ui| {
                if let Some(figure) = counting.figure() {
                    let size = (ui.available_width() / (0.6 * figure.chars().count() as f32))
                        .clamp(15.0, 36.0)
                        .floor();
                    let label = Label::new(RichText::new(&figure).font(theme::strong(size)))
                        .wrap()
                        .sense(egui::Sense::CLICK);
                    actions.extend(
                        ui.add(label)
                            .on_hover_text("Click to copy")
                            .clicked()
                            .then_some(Action::Copy(figure)),
                    );
                }
                for note in counting.notes() {
                    ui.add(Label::new(RichText::new(note).size(13.0).weak()).wrap());
                }
            });
    });
    ui.add_space((top + 66.0 - ui.cursor().top()).max(2.0));
}

pub fn controls(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let Some(counting) = &state.counting else { return };
    if let Some(start) = state.setup.start
        && ui
            .button(format!("Solve from {}", state.setup.board.name(start)))
            .on_hover_text("Key: Ctrl+1")
            .clicked()
    {
        actions.push(Action::Mode(Mode::Solve));
    }
    if let Some((done, time)) = counting.progress() {
        ui.ctx().request_repaint_after_secs(0.2);
        actions.extend(ui.button("Stop").clicked().then_some(Transport::Stop.into()));
        widgets::progress_bar(ui, done, ui.available_width() - 170.0);
        ui.label(RichText::new(format!("{:.0}% · {}", 100.0 * done.min(1.0), duration(time))).weak());
    }
    for (index, (task, seconds)) in counting.offers().into_iter().enumerate() {
        let name = match task {
            Calculation::Total => "Count exactly".to_owned(),
            Calculation::BySquare => format!("Count from each square ({})", roughly(seconds)),
            Calculation::Estimate => "Estimate".to_owned(),
        };
        let button = if index == 0 {
            widgets::primary_button(ui, &name).on_hover_text("Key: Space")
        } else {
            ui.button(name)
        };
        actions.extend(button.clicked().then_some(Action::Count(task)));
    }
    if state.setup.start.is_none() && !counting.is_running() && ui.available_width() > 260.0 {
        ui.label(RichText::new("Click a square to solve from there.").weak());
    }
}
