//! Solve: the strategies, the transport, and the explanation of each step.

mod code;
mod details;
mod plot;

use egui::{FontId, Frame, Margin, RichText, ScrollArea, TextStyle, Ui};

use super::ModeView;
use crate::gui::controls::{method, playback};
use crate::gui::{Actions, theme, widgets};
use crate::state::State;

pub struct SolveView;

impl ModeView for SolveView {
    fn sidebar(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        method::strategy_and_options(ui, state, actions);
        method::start_paused(ui, state, actions);
    }

    fn controls(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        playback::show(ui, state, actions);
    }

    fn details(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        details::show(ui, state, actions);
    }

    fn presented_column(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        let strategy = state.modes.solve.strategy(&state.context());
        if let Some(strategy) = strategy
            && state.settings.presented_code
        {
            ui.style_mut().text_styles.extend([
                (TextStyle::Body, theme::regular(16.0)),
                (TextStyle::Heading, theme::strong(21.0)),
                (TextStyle::Monospace, FontId::monospace(14.0)),
            ]);
            widgets::foot(ui, "code", |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                Frame::new().inner_margin(Margin::symmetric(6, 0)).show(ui, |ui| {
                    code::algorithm(ui, state, strategy);
                    code::stack(ui, state, 3);
                });
            });
        }
        ScrollArea::vertical().show(ui, |ui| {
            // The status names an opened tour, but not a demonstration.
            if strategy.is_some() && !state.info().title.is_empty() {
                let size = TextStyle::Body.resolve(ui.style()).size + 1.0;
                let title = RichText::new(state.info().heading()).font(theme::strong(size));
                ui.label(title.color(ui.visuals().hyperlink_color));
            }
            self.words(ui, state, true, actions);
        });
    }
}
