//! The list of keys, and About.

use egui::{Context, RichText, Ui, vec2};

use crate::gui::command::with_system_keys;
use crate::gui::input::{commands, keys};
use crate::gui::{NAME, modes, theme, widgets};
use crate::state::{ModeKind, State};

const NARROWEST_COLUMN: f32 = 300.0;

pub fn about(ui: &mut Ui) {
    ui.heading(format!("{NAME} {}", env!("CARGO_PKG_VERSION")));
    ui.label("Watch a knight's tour being found, check one, count them all, and teach backtracking and heuristics.");
    widgets::caption(
        ui,
        "Every tour shown has been verified, and every count is computed here unless it says otherwise. \
         Made with egui. The typeface is Inter, under the SIL Open Font License.",
    );
}

/// What each key does and its name, by topic.
fn topics(ctx: &Context, state: &State) -> Vec<(&'static str, Vec<(&'static str, String)>)> {
    let mut topics = vec![("Board", keys::other_keys())];
    for (topic, commands) in commands::topics() {
        let mut lines = Vec::new();
        if topic == commands::WINDOW_TOPIC {
            for (index, tab) in ModeKind::tabs().enumerate() {
                if let Some(shortcut) = keys::tab_shortcut(index) {
                    lines.push((tab[0].about().tab, ctx.format_shortcut(&shortcut)));
                }
            }
        }
        for command in commands {
            lines.push((command.name, ctx.format_shortcut(&command.shortcut)));
        }
        topics.push((topic, lines));
    }
    for &kind in ModeKind::ALL {
        let view = modes::view_of(kind, state);
        let mut lines = Vec::new();
        for command in view.commands() {
            lines.push((command.name, ctx.format_shortcut(&command.shortcut)));
        }
        for &(name, key) in view.other_keys() {
            lines.push((name, key.to_owned()));
        }
        if !lines.is_empty() {
            topics.push((kind.about().name, lines));
        }
    }
    topics
}

/// Every key, each topic in the column that is shortest so far.
pub fn keys(ui: &mut Ui, state: &State) {
    let topics = topics(ui.ctx(), state);
    ui.spacing_mut().item_spacing = vec2(28.0, 5.0);
    // The scroll bar floats over the right edge.
    ui.set_max_width(ui.available_width() - 16.0);
    ui.columns(((ui.available_width() / NARROWEST_COLUMN) as usize).max(1), |columns| {
        for (topic, keys) in topics {
            let Some(ui) = columns.iter_mut().min_by_key(|column| column.min_rect().height() as u32) else {
                return;
            };
            widgets::heading(ui, topic);
            for (name, key) in keys {
                let key = RichText::new(with_system_keys(ui, &key)).font(theme::strong(theme::SMALL)).weak();
                let line = egui::Sides::new().height(18.0).spacing(6.0);
                line.show(ui, |ui| ui.label(name.trim_end_matches('…')), |ui| ui.label(key));
            }
        }
    });
}
