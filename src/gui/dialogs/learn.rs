//! The lessons and the gallery, each with its key.

use egui::{Button, Key, Ui, vec2};

use crate::gui::input::learn;
use crate::gui::widgets;
use crate::state::{Action, State};

/// The lessons stand on the left, and the rest on the right.
pub fn show(ui: &mut Ui, state: &State) -> Option<Action> {
    let mut chosen = None;
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.columns(2, |columns| {
        for (index, (heading, entries)) in learn::groups(state).into_iter().enumerate() {
            let ui = &mut columns[index.min(1)];
            widgets::heading(ui, heading);
            for entry in entries {
                let button = Button::new(&entry.name).shortcut_text(entry.key.map_or("", Key::name));
                let is_pressed = entry.key.is_some_and(|key| ui.input(|input| input.key_pressed(key)));
                if ui.add(button.min_size(vec2(ui.available_width(), 0.0))).clicked() || is_pressed {
                    chosen = Some(entry.action);
                }
            }
        }
    });
    chosen
}
