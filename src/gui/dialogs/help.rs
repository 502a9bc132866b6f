//! The list of keys, and About.

use egui::{Context, RichText, Ui, vec2};

use crate::gui::input::{commands, keys};
use crate::gui::modes::TABS;
use crate::gui::{NAME, theme, widgets};

const NARROWEST_COLUMN: f32 = 300.0;

pub fn about(ui: &mut Ui) {
    ui.heading(format!("{NAME} {}", env!("CARGO_PKG_VERSION")));
    ui.label("Watch a knight's tour being found, check one, count them all, and teach backtracking and heuristics.");
    widgets::caption(
        ui,
        "Every tour shown has been verified, and every count is computed here. Published counts come from the OEIS. \
         Made with egui. The typeface is Inter, under the SIL Open Font License.",
    );
}

/// What each key does and its name, by topic.
fn topics(ctx: &Context) -> Vec<(&'static str, Vec<(&'static str, String)>)> {
    let mut topics = vec![("Board", keys::other_keys())];
    for (topic, commands) in commands::topics() {
        let mut lines = Vec::new();
        if topic == commands::WINDOW_TOPIC {
            for (index, tab) in TABS.iter().enumerate() {
                if let Some(shortcut) = keys::tab_shortcut(index) {
                    lines.push((tab.key_name, ctx.format_shortcut(&shortcut)));
                }
            }
        }
        for command in commands {
            lines.push((command.name, ctx.format_shortcut(&command.shortcut)));
        }
        // The table has Redo before Undo only so that its longer shortcut is matched first.
        if let Some(redo) = lines.iter().position(|&(name, _)| name == commands::REDO.name) {
            lines.swap(redo, redo + 1);
        }
        if topic == commands::TREE_TOPIC {
            lines.extend(keys::TREE_KEYS.map(|(name, key)| (name, key.to_owned())));
        }
        topics.push((topic, lines));
    }
    topics
}

/// Every key, each topic in the column that is shortest so far.
pub fn keys(ui: &mut Ui) {
    let topics = topics(ui.ctx());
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
                let key = RichText::new(key).font(theme::strong(theme::SMALL)).weak();
                let line = egui::Sides::new().height(18.0).spacing(6.0);
                line.show(ui, |ui| ui.label(name.trim_end_matches('…')), |ui| ui.label(key));
            }
        }
    });
}
