//! The bar below the board: play, step, stop, and how fast.

use egui::{Align, Layout, Ui, vec2};

use super::Actions;
use super::icons::Icon;
use super::widgets::{self, IconButton};
use crate::state::{Run, Speed, State, Transport};

const BUTTON: f32 = 34.0;

pub fn show(ui: &mut Ui, state: &State, actions: &mut Actions) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), BUTTON),
        Layout::left_to_right(Align::Center),
        |ui| {
            buttons(ui, state.run.as_ref(), actions);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                let speeds = [Speed::Fitted].into_iter().chain(Speed::fixed());
                let chosen = widgets::dropdown(ui, "Speed", 160.0, state.settings.speed, speeds, Speed::name);
                actions.extend(chosen.map(|speed| state.settings.changed(|settings| settings.speed = speed)));
            });
        },
    );
}

fn buttons(ui: &mut Ui, run: Option<&Run>, actions: &mut Actions) {
    let can_go_back = run.is_some_and(|run| run.timeline.cursor() > run.timeline.first().max(1));
    let can_go_on = run.is_some_and(|run| run.ending_shown().is_none());
    let (play_icon, play) =
        if run.is_some_and(Run::is_busy) { (Icon::Pause, "Pause") } else { (Icon::Play, "Play") };
    let buttons = [
        (Icon::Home, "To the start", "Home", Transport::HOME, can_go_back),
        (Icon::Back, "Step back", "comma", Transport::Back, can_go_back),
        (play_icon, play, "Space", Transport::PlayOrPause, run.is_some()),
        (Icon::Forward, "Step forward", "full stop", Transport::Forward, can_go_on),
        (Icon::End, "To the end", "End", Transport::END, can_go_on),
        (Icon::Stop, "Stop", "Esc", Transport::Stop, run.is_some_and(Run::can_stop)),
    ];
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (icon, name, key, transport, enabled) in buttons {
            let button =
                IconButton { icon, name, side: BUTTON, primary: transport == Transport::PlayOrPause };
            if ui.add_enabled(enabled, button).on_hover_text(format!("{name} ({key})")).clicked() {
                actions.push(transport.into());
            }
        }
    });
}
