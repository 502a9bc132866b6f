//! A line of the bar along the bottom.

use egui::{Align, Layout, Ui, vec2};

use crate::gui::widgets::{Icon, IconButton};
use crate::gui::{Actions, layout};
use crate::state::{Action, Details, Layer, Prompt, State};

pub const HEIGHT: f32 = 32.0;

/// A line with `contents` on the left.
pub fn show(ui: &mut Ui, state: &State, actions: &mut Actions, contents: impl FnOnce(&mut Ui, &mut Actions)) {
    line(ui, Layout::left_to_right(Align::Center), |ui| {
        contents(ui, actions);
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| presenter_buttons(ui, state, actions));
    });
}

pub fn line(ui: &mut Ui, layout: Layout, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), HEIGHT), layout, contents);
}

/// A presentation has no menus, so its own buttons stand in the bar's right corner.
pub fn presenter_buttons(ui: &mut Ui, state: &State, actions: &mut Actions) {
    if !state.presenting {
        return;
    }
    let mut button = |icon: Icon, name: &str, key: &str| {
        ui.add(IconButton::new(icon, name)).on_hover_text(format!("{name} ({key})")).clicked()
    };
    if button(Icon::Cross, "End the presentation", "F5") {
        actions.push(Action::Present(false));
    }
    let name = if state.settings().presented_code { "Hide the pseudocode" } else { "Show the pseudocode" };
    if state.shown().details != Details::None && button(Icon::RightPanel, name, "F9") {
        actions.push(layout::toggle_presented_code(state));
    }
    let name =
        if state.settings().shows(Layer::Tree) { "Hide the search tree" } else { "Show the search tree" };
    if state.shown().offers_tree && button(Icon::Tree, name, "Y") {
        actions.push(state.settings().changed(|settings| settings.toggle(Layer::Tree)));
    }
    if button(Icon::LeftPanel, "Change the board or the strategy", "F8") {
        actions.push(Prompt::Setup.into());
    }
}
