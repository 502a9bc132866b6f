//! Count: the figure above the board, and the controls below it.

use egui::{Label, RichText, ScrollArea, Sense, Ui};

use super::ModeView;
use crate::gui::command::with_system_keys;
use crate::gui::controls::{bar, counting, status};
use crate::gui::{Actions, theme, widgets};
use crate::state::modes::count::Count;
use crate::state::{Action, Counts, ModeKind, State, Transport};

/// The figure and its notes always get this much room, so that the board does not jump as they come.
const LEAST_HEIGHT: f32 = 84.0;

impl ModeView for Count {
    fn sidebar(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        counting::long_counts(ui, state, actions);
        widgets::heading(ui, "Method");
        widgets::caption(
            ui,
            "Tours are not tried one by one. The board is cut in two, the ways to cover each half are counted, \
             and the counts of halves that fit together are multiplied. On larger boards, random walks give an \
             estimate.",
        );
    }

    fn controls(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        if !self.shows_a_long_count() {
            counting::other_long_count(ui, state, actions);
        }
        bar::show(ui, state, actions, |ui, actions| buttons(ui, self, state, actions));
    }

    fn words(&self, ui: &mut Ui, state: &State, explaining: bool, actions: &mut Actions) {
        status::show(ui, state, explaining, actions);
        let Some(counts) = self.counts(state.context()) else { return };
        let top = ui.cursor().top();
        // A count can run to thousands of digits.
        let area = ScrollArea::vertical().id_salt("figure").min_scrolled_height(0.0);
        let share = if state.presenting { 0.9 } else { 0.35 };
        area.max_height(ui.available_height() * share).show(ui, |ui| figure(ui, counts, actions));
        ui.add_space((top + LEAST_HEIGHT - ui.cursor().top()).max(2.0));
    }
}

fn figure(ui: &mut Ui, counts: &Counts, actions: &mut Actions) {
    ui.spacing_mut().item_spacing.y = 3.0;
    if let Some(figure) = counts.figure() {
        let fitting_size = ui.available_width() / (0.6 * figure.chars().count() as f32);
        let text = RichText::new(&figure).font(theme::strong(fitting_size.clamp(15.0, 36.0).floor()));
        if ui.add(Label::new(text).wrap().sense(Sense::CLICK)).on_hover_text("Click to copy").clicked() {
            actions.push(Action::Copy(match counts.caveat() {
                Some(caveat) => format!("{figure} ({caveat})"),
                None => figure,
            }));
        }
    }
    for note in counts.notes() {
        ui.add(Label::new(RichText::new(note).size(13.0).weak()).wrap());
    }
}

fn buttons(ui: &mut Ui, count: &Count, state: &State, actions: &mut Actions) {
    let Some(counts) = count.counts(state.context()) else { return };
    let setup = state.setup();
    if let Some(start) = setup.start {
        let solve = ui.button(format!("Solve from {}", state.context().name(state.setup(), start)));
        if solve.on_hover_text(with_system_keys(ui, "Key: Ctrl+1")).clicked() {
            actions.push(Action::Enter(ModeKind::Solve));
        }
    }
    let offers = count.offers(state.context());
    let is_idle = offers.is_empty() && !counts.is_running();
    counting::offers(ui, offers, actions);
    if let Some(progress) = counts.progress() {
        counting::progress(ui, progress, "Stop", Transport::Stop.into(), actions);
    } else if counts.is_estimating() && ui.button("Stop estimating").clicked() {
        actions.push(Transport::Stop.into());
    }
    if setup.start.is_none() && is_idle && ui.available_width() > 260.0 {
        ui.label(RichText::new("Click a square to solve from there.").weak());
    }
}
