//! The transport: its buttons, the timeline and the speed.

use egui::{Align, Button, Label, Layout, RichText, Ui, vec2};

use super::bar;
use crate::gui::focus::STEP_FIELD;
use crate::gui::widgets::{Icon, IconButton};
use crate::gui::{Actions, theme, widgets};
use crate::state::{Notice, Playback, Speed, State, Transport};
use crate::words::grouped;

/// In a narrower bar, the timeline gets a line of its own.
pub const ONE_LINE: f32 = 860.0;

pub fn show(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let playback = state.shown().playback;
    let is_one_line = ui.available_width() >= ONE_LINE;
    if is_hidden(state) {
        // It keeps its room, so that the board does not move when it appears.
        for _ in 0..if is_one_line { 1 } else { 2 } {
            ui.allocate_space(vec2(ui.available_width(), bar::HEIGHT));
        }
        return;
    }
    if !is_one_line {
        bar::line(ui, Layout::right_to_left(Align::Center), |ui| {
            ui.set_min_height(bar::HEIGHT);
            timeline(ui, state, actions);
        });
    }
    bar::line(ui, Layout::left_to_right(Align::Center), |ui| {
        buttons(ui, playback, actions);
        if let Some(playback) = playback
            && playback.has_tours
            && ui.available_width() > 100.0
        {
            let next_tour = ui.add_enabled(!playback.is_at_end(), Button::new("Next tour"));
            if next_tour.on_hover_text("A, or Shift+A for the one before").clicked() {
                actions.push(Transport::NextTour.into());
            }
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            bar::presenter_buttons(ui, state, actions);
            if ui.available_width() > 150.0 {
                speed(ui, state, actions);
            }
            if is_one_line {
                timeline(ui, state, actions);
            }
        });
    });
}

/// The bar appears with the first run. A presentation has it at once, for its own buttons.
pub fn is_hidden(state: &State) -> bool {
    state.shown().playback.is_none() && !state.presenting
}

fn speed(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let speeds = [Speed::Fitted].into_iter().chain(Speed::fixed());
    if let Some(speed) = widgets::dropdown(ui, "Speed", 140.0, state.settings().speed, speeds, Speed::name) {
        actions.push(state.settings().changed(|settings| settings.speed = speed));
    }
}

fn buttons(ui: &mut Ui, playback: Option<Playback>, actions: &mut Actions) {
    let can_go_back = playback.is_some_and(|at| at.now > at.first);
    let can_go_on = playback.is_some_and(|at| !at.is_at_end());
    let has_dead_ends = playback.is_some_and(|at| at.has_dead_ends);
    let can_stop = playback.is_some_and(|at| at.can_stop);
    let is_busy = playback.is_some_and(|at| at.busy);
    let (play_icon, play) = if is_busy { (Icon::Pause, "Pause") } else { (Icon::Play, "Play") };
    let buttons = [
        (Icon::Home, "To the start", "Home", Transport::HOME, can_go_back),
        (
            Icon::DeadEndBack,
            "Previous dead end",
            "Shift+D",
            Transport::PreviousDeadEnd,
            can_go_back && has_dead_ends,
        ),
        (Icon::Back, "Step back", "comma", Transport::Back, can_go_back),
        (play_icon, play, "Space", Transport::PlayOrPause, playback.is_some()),
        (Icon::Forward, "Step forward", "full stop", Transport::Forward, can_go_on),
        (Icon::DeadEndForward, "Next dead end", "D", Transport::NextDeadEnd, can_go_on && has_dead_ends),
        (Icon::End, "To the end", "End", Transport::END, can_go_on),
        (Icon::Stop, "Stop", "Esc", Transport::Stop, can_stop),
    ];
    let side = bar::HEIGHT.min(ui.available_width() / 9.5);
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (icon, name, key, transport, enabled) in buttons {
            let button = IconButton { icon, name, side, primary: transport == Transport::PlayOrPause };
            if ui.add_enabled(enabled, button).on_hover_text(format!("{name} ({key})")).clicked() {
                actions.push(transport.into());
            }
        }
    });
}

/// From the right: the total, the present step, and a slider in the room that is left.
fn timeline(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let Some(Playback { unit, now, first, last, complete, .. }) = state.shown().playback else { return };
    if last == 0 {
        return;
    }
    let total = grouped(last);
    // Sized by the number of digits, so that the slider does not shake as they change.
    let width = 8.2 * total.len() as f32;
    let more = if complete { "" } else { "+" };
    // The length of a run can be the very thing that a lesson asks.
    let of_total =
        if state.workspace.hides_the_answer { "of ?".to_owned() } else { format!("of {total}{more}") };
    ui.allocate_ui_with_layout(vec2(width + 30.0, bar::HEIGHT), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(width + 30.0);
        ui.add(Label::new(RichText::new(of_total).size(13.0).weak()).extend());
    });
    if let Some(text) = widgets::field(ui, STEP_FIELD, width.max(26.0) + 22.0, &grouped(now)) {
        match text.replace([',', ' '], "").parse() {
            Ok(step) => actions.push(Transport::Jump(step).into()),
            Err(_) => actions.push(Notice::error("A step is a whole number, such as 5000.").into()),
        }
    }
    ui.label(RichText::new(unit).size(13.0).weak());
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        if first > 1 {
            let kept = RichText::new(format!("kept from {}", grouped(first))).size(theme::SMALL).weak();
            ui.label(kept).on_hover_text("Earlier steps were dropped, to stay within the memory limit.");
        }
        if let Some(step) = widgets::slider(ui, "Timeline", now, first..=last.max(first + 1), false) {
            actions.push(Transport::Jump(step).into());
        }
    });
}
