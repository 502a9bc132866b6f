//! The bar below the board: playback and its timeline, or the controls of a game or a survey.

use egui::{Align, Button, Layout, RichText, Ui, vec2};

use crate::gui::Actions;
use crate::gui::input::commands;
use crate::gui::widgets::icons::Icon;
use crate::gui::widgets::{self, IconButton};
use crate::state::{Action, Edit, Game, Help, Mode, Notice, Playback, Speed, State, Transport};
use crate::words::grouped;

pub const STEP_FIELD: &str = "Step number";

const BUTTON: f32 = 32.0;
/// In a narrower bar, the timeline gets a line of its own.
pub const ONE_LINE: f32 = 860.0;

pub fn show(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let has_timeline = matches!(state.mode, Mode::Solve | Mode::Race);
    let one_line = ui.available_width() >= ONE_LINE;
    if has_timeline && !one_line {
        line(ui, Layout::right_to_left(Align::Center), |ui| timeline(ui, state.playback(), actions));
    }
    line(ui, Layout::left_to_right(Align::Center), |ui| {
        match state.mode {
            Mode::Solve | Mode::Race => buttons(ui, state.playback(), actions),
            Mode::Play => game(ui, state, actions),
            Mode::EveryStart => survey(ui, state, actions),
            Mode::Count => crate::gui::modes::count::controls(ui, state, actions),
        }
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if state.presenting {
                presenter_buttons(ui, state, actions);
            }
            if has_timeline && ui.available_width() > 150.0 {
                let speeds = [Speed::Fitted].into_iter().chain(Speed::fixed());
                let chosen = widgets::dropdown(ui, "Speed", 140.0, state.settings.speed, speeds, Speed::name);
                actions.extend(chosen.map(|speed| state.settings.changed(|settings| settings.speed = speed)));
            }
            if has_timeline && one_line {
                timeline(ui, state.playback(), actions);
            }
        });
    });
}

fn presenter_buttons(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let code = if state.settings.presented_code { "Hide the pseudocode" } else { "Show the pseudocode" };
    commands::PRESENT.button(ui, state, IconButton::new(Icon::Cross, "End the presentation"), actions);
    if state.mode == Mode::Solve {
        commands::DETAILS.button(ui, state, IconButton::new(Icon::RightPanel, code), actions);
    }
}

fn line(ui: &mut Ui, layout: Layout, contents: impl FnOnce(&mut Ui)) {
    ui.allocate_ui_with_layout(vec2(ui.available_width(), BUTTON), layout, contents);
}

fn buttons(ui: &mut Ui, playback: Option<Playback>, actions: &mut Actions) {
    let is = |test: fn(Playback) -> bool| playback.is_some_and(test);
    let (back, on, dead_ends) =
        (is(|at| at.now > at.first), is(|at| !at.is_at_end()), is(|at| at.has_dead_ends));
    let (play_icon, play) = if is(|at| at.busy) { (Icon::Pause, "Pause") } else { (Icon::Play, "Play") };
    let buttons = [
        (Icon::Home, "To the start", "Home", Transport::HOME, back),
        (Icon::DeadEndBack, "Previous dead end", "Shift+D", Transport::PreviousDeadEnd, back && dead_ends),
        (Icon::Back, "Step back", "comma", Transport::Back, back),
        (play_icon, play, "Space", Transport::PlayOrPause, playback.is_some()),
        (Icon::Forward, "Step forward", "full stop", Transport::Forward, on),
        (Icon::DeadEndForward, "Next dead end", "D", Transport::NextDeadEnd, on && dead_ends),
        (Icon::End, "To the end", "End", Transport::END, on),
        (Icon::Stop, "Stop", "Esc", Transport::Stop, is(|at| at.can_stop)),
    ];
    let side = BUTTON.min(ui.available_width() / 9.5);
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
fn timeline(ui: &mut Ui, playback: Option<Playback>, actions: &mut Actions) {
    let Some(Playback { unit, now, first, last, complete, .. }) =
        playback.filter(|playback| playback.last > 0)
    else {
        return;
    };
    let total = grouped(last);
    // Sized by the number of digits, so that the slider does not shake as they change.
    let width = 8.2 * total.len() as f32;
    let more = if complete { "" } else { "+" };
    ui.allocate_ui_with_layout(vec2(width + 30.0, BUTTON), Layout::left_to_right(Align::Center), |ui| {
        ui.set_min_width(width + 30.0);
        ui.add(egui::Label::new(RichText::new(format!("of {total}{more}")).size(13.0).weak()).extend());
    });
    if let Some(text) = widgets::field(ui, STEP_FIELD, width.max(26.0) + 22.0, &grouped(now)) {
        actions.push(match text.replace([',', ' '], "").parse() {
            Ok(step) => Transport::Jump(step).into(),
            Err(_) => Action::Notify(Some(Notice::error("A step is a whole number, such as 5000."))),
        });
    }
    ui.label(RichText::new(unit).size(13.0).weak());
    ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
        if first > 1 {
            let why = "Earlier steps have been let go, to stay within the memory limit.";
            ui.label(
                RichText::new(format!("kept from {}", grouped(first))).size(crate::gui::theme::SMALL).weak(),
            )
            .on_hover_text(why);
        }
        let chosen = widgets::slider(ui, "Timeline", now, first..=last.max(first + 1), false);
        actions.extend(chosen.map(|step| Transport::Jump(step).into()));
    });
}

fn game(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let played = &state.setup.played;
    let unfinished = state.game.as_ref().is_some_and(|game| !game.is_won()) && !played.is_empty();
    let mut button = |enabled: bool, name: &str, key: &str, action: Action| {
        actions.extend(
            ui.add_enabled(enabled, Button::new(name))
                .on_hover_text(format!("Key: {key}"))
                .clicked()
                .then_some(action),
        );
    };
    button(state.can_undo(), "Undo", "Ctrl+Z", Action::Undo);
    button(state.can_redo(), "Redo", "Ctrl+Y", Action::Redo);
    if let Some((since, before)) = state.game.as_ref().and_then(Game::mistake) {
        button(true, &format!("Back to before move {}", grouped(since)), "Shift+D", before.into());
    } else {
        button(unfinished, "Hint", "H", Action::Help(Help::Hint));
        button(unfinished, "Finish it", "End", Action::Help(Help::Finish));
    }
    button(!played.is_empty(), "New game", "Home", Edit::Played([].into()).into());
}

fn survey(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let Some(survey) = &state.survey else { return };
    let (name, transport) =
        if survey.is_running() { ("Stop", Transport::Stop) } else { ("Run again", Transport::PlayOrPause) };
    actions.extend(ui.button(name).clicked().then_some(transport.into()));
    let budgets = [10_000, 1_000_000, 20_000_000, 100_000_000, 1_000_000_000];
    let chosen = widgets::dropdown(ui, "Budget", 150.0, state.settings.budget, budgets, |budget| {
        format!("Up to {} each", grouped(budget))
    });
    actions.extend(chosen.map(|budget| state.settings.changed(|settings| settings.budget = budget)));
    if survey.is_running() {
        widgets::progress_bar(
            ui,
            survey.findings.len() as f32 / state.setup.board.square_count() as f32,
            ui.available_width() - 40.0,
        );
    }
}
