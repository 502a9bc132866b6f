//! The right panel: the run in figures, and what the board shows.

use egui::{Context, RichText, Ui};

use super::{Actions, theme, widgets};
use crate::state::{Run, State};
use crate::words::{duration, grouped};

/// In a narrower window the panel starts out folded away.
const ROOMY: f32 = 1150.0;

pub fn is_open(ctx: &Context, state: &State) -> bool {
    let width = ctx.content_rect().width();
    state.settings.details.unwrap_or(width >= ROOMY)
        && width >= theme::SIDEBAR_WIDTH + theme::DETAILS_WIDTH + 300.0
}

pub fn show(ui: &mut Ui, state: &State, actions: &mut Actions) {
    widgets::side_panel(ui, |ui| {
        notes(ui, state);
        if let Some(run) = &state.run {
            figures(ui, run);
        }
        widgets::heading(ui, "Show");
        let settings = &state.settings;
        if widgets::checkbox(ui, !settings.hide_numbers, "Move numbers").clicked() {
            actions.push(settings.changed(|settings| settings.hide_numbers ^= true));
        }
        if widgets::checkbox(ui, !settings.hide_lines, "Path").clicked() {
            actions.push(settings.changed(|settings| settings.hide_lines ^= true));
        }
        if widgets::checkbox(ui, settings.show_starts, "Squares that can start a tour").clicked() {
            actions.push(settings.changed(|settings| settings.show_starts ^= true));
        }
        if settings.show_starts && !state.can_show_starts() {
            widgets::caption(
                ui,
                "With holes or an end, this takes a search from each square, so it needs a board of up to 40,000.",
            );
        }
    });
}

fn notes(ui: &mut Ui, state: &State) {
    let files = &state.files;
    if files.title.is_empty() && files.note.is_empty() {
        return;
    }
    widgets::heading(ui, "About this tour");
    let start = |text: &str| text.chars().take(4000).collect::<String>();
    ui.label(RichText::new(start(&files.heading())).font(theme::strong(theme::BODY)));
    if !files.note.is_empty() {
        ui.label(start(&files.note));
    }
}

fn figures(ui: &mut Ui, run: &Run) {
    widgets::heading(ui, "This run");
    let position = run.timeline.position();
    widgets::facts(
        ui,
        [("Placements", grouped(position.placements)), ("Backtracks", grouped(position.backtracks))],
    );
    widgets::facts(ui, (position.flips > 0).then(|| ("Flips", grouped(position.flips))));
    widgets::facts(
        ui,
        position.plan.as_ref().map(|plan| ("Kinds of tile searched", grouped(plan.pattern_count()))),
    );
    widgets::facts(ui, run.search.as_ref().map(|_| ("Elapsed", duration(run.elapsed))));
    widgets::facts(ui, run.solver_time.map(|time| ("Solver time", duration(time))));
}
