//! The bar along the top.

use egui::{Align, Button, Layout, MenuBar, Ui};

use super::icons::Icon;
use super::keys::{self, Command};
use super::widgets::{self, IconButton};
use super::{Actions, details};
use crate::state::{State, Theme};

pub fn show(ui: &mut Ui, state: &State, actions: &mut Actions) {
    MenuBar::new().ui(ui, |ui| {
        ui.set_min_height(30.0);
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding = egui::vec2(10.0, 6.0);
        menu(ui, "File", |ui| {
            items(ui, &[keys::OPEN, keys::SAVE, keys::SAVE_AS], state, actions);
            ui.separator();
            items(ui, &[keys::NOTES, keys::QUIT], state, actions);
        });
        menu(ui, "Edit", |ui| items(ui, &[keys::UNDO, keys::REDO], state, actions));
        menu(ui, "View", |ui| view(ui, state, actions));
        menu(ui, "Help", |ui| items(ui, &[keys::KEYS], state, actions));

        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let name = if details::is_open(ui.ctx(), state) {
                "Hide the right panel"
            } else {
                "Show the right panel"
            };
            if ui.add(IconButton::new(Icon::Panel, name)).on_hover_text(format!("{name} (F9)")).clicked() {
                actions.extend((keys::DETAILS.action)(ui.ctx(), state));
            }
        });
    });
}

fn menu(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    ui.menu_button(name, |ui| {
        widgets::menu_spacing(ui, 220.0);
        contents(ui);
    });
}

fn items(ui: &mut Ui, commands: &[Command], state: &State, actions: &mut Actions) {
    for command in commands {
        let action = (command.action)(ui.ctx(), state);
        let button = Button::new(command.name).shortcut_text(ui.ctx().format_shortcut(&command.shortcut));
        if ui.add_enabled(action.is_some(), button).clicked() {
            actions.extend(action);
            ui.close();
        }
    }
}

fn view(ui: &mut Ui, state: &State, actions: &mut Actions) {
    for (theme, name) in
        [(Theme::System, "Follow the System"), (Theme::Light, "Light"), (Theme::Dark, "Dark")]
    {
        if ui.add(Button::selectable(state.settings.theme == theme, name)).clicked() {
            actions.push(state.settings.changed(|settings| settings.theme = theme));
            ui.close();
        }
    }
    ui.separator();
    items(ui, &[keys::DETAILS], state, actions);
    egui::gui_zoom::zoom_menu_buttons(ui);
}
