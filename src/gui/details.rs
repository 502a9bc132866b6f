//! The right panel: what the strategy is doing, and why.

use egui::{Context, FontId, Frame, Label, Margin, RichText, Sense, Ui, vec2};
use egui_plot::{Line, Plot, Points};

use super::theme::{self, Paint, SMALL};
use super::{Actions, widgets};
use crate::solve::{Beat, Strategy};
use crate::state::{Layer, Mode, Run, State, Transport};
use crate::words::{duration, grouped};

/// In a narrower window the panel starts out folded away.
const ROOMY: f32 = 1150.0;
const STACK_LINES: usize = 5;

/// Whether the panel has anything to say in this mode, and room to say it.
pub fn is_available(ctx: &Context, state: &State) -> bool {
    state.mode == Mode::Solve
        && !state.presenting
        && ctx.content_rect().width() >= theme::SIDEBAR_WIDTH + theme::DETAILS_WIDTH + 300.0
}

pub fn is_open(ctx: &Context, state: &State) -> bool {
    is_available(ctx, state) && state.settings.details.unwrap_or(ctx.content_rect().width() >= ROOMY)
}

pub fn show(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let run = state.run.as_ref();
    let strategy = run.map_or(Some(state.settings.method.strategy), |run| {
        run.search.as_ref().map(|(_, method)| method.strategy)
    });
    widgets::side_panel(ui, |ui| {
        notes(ui, state);
        if let Some(run) = run.filter(|run| run.timeline.last() > 0) {
            this_step(ui, state, run);
        }
        if let Some(strategy) = strategy {
            algorithm(ui, strategy, run.filter(|_| state.is_readable()).and_then(Run::beat));
        }
        if let Some((run, strategy)) = run.filter(|run| run.timeline.last() > 0).zip(strategy) {
            stack(ui, state, run, strategy);
            plot(ui, run, actions);
        }
        widgets::heading(ui, "Show");
        ui.spacing_mut().item_spacing.y = 5.0;
        for layer in [Layer::Numbers, Layer::Path, Layer::Choices, Layer::Starts, Layer::Heat] {
            widgets::layer_checkbox(ui, state, layer, actions);
        }
    });
}

fn notes(ui: &mut Ui, state: &State) {
    let files = &state.files;
    if !(files.title.is_empty() && files.note.is_empty()) {
        ui.add_space(12.0);
        ui.label(RichText::new(files.heading()).font(theme::strong(15.0)));
        ui.label(RichText::new(files.note_start()).size(13.0));
    }
}

fn this_step(ui: &mut Ui, state: &State, run: &Run) {
    widgets::heading(ui, "This step");
    let text = match run.moment(&state.setup.board) {
        Some(moment) if state.is_readable() => {
            [moment.sentence()].into_iter().chain(moment.outlook()).collect::<Vec<_>>().join("\n")
        }
        _ => "Pause or slow down, and each step is explained here.".to_owned(),
    };
    // A fixed height keeps everything below it still while the sentence changes.
    ui.allocate_ui(vec2(ui.available_width(), 88.0), |ui| {
        ui.set_min_height(88.0);
        ui.label(RichText::new(text).size(13.0));
    });
}

/// A sunken box, a little wider than the text around it.
fn well(ui: &mut Ui, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new()
        .fill(theme::palette(ui).backdrop.paint())
        .corner_radius(theme::RADIUS)
        .inner_margin(Margin::symmetric(0, 6));
    frame.outer_margin(Margin::symmetric(-6, 0)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        contents(ui);
    });
}

fn code_line(ui: &mut Ui, text: &str, lit: bool) {
    let palette = theme::palette(ui);
    let (rect, response) = ui.allocate_exact_size(vec2(ui.available_width(), 19.0), Sense::hover());
    response.widget_info(|| {
        egui::WidgetInfo::labeled(
            egui::Role::Label,
            true,
            format!("{}{}", if lit { "Now: " } else { "" }, text.trim()),
        )
    });
    if lit {
        ui.painter().rect_filled(rect, 0, palette.selected.paint());
        ui.painter().rect_filled(rect.with_max_x(rect.left() + 3.0), 0, palette.accent.paint());
    }
    let ink = if lit { palette.text } else { palette.faint_text };
    ui.painter_at(rect).text(
        rect.left_center() + vec2(10.0, 0.0),
        egui::Align2::LEFT_CENTER,
        text,
        FontId::monospace(SMALL),
        ink.paint(),
    );
}

fn algorithm(ui: &mut Ui, strategy: Strategy, now: Option<Beat>) {
    widgets::heading(ui, "Algorithm");
    let about = strategy.about();
    well(ui, |ui| {
        about.pseudocode.iter().for_each(|&(text, beat)| code_line(ui, text, beat.is_some() && beat == now))
    });
    ui.add(Label::new(RichText::new(format!("{}, for N squares", about.cost)).size(SMALL).weak()).wrap());
}

/// The two searches show the same entries, each in its own terms.
fn stack(ui: &mut Ui, state: &State, run: &Run, strategy: Strategy) {
    let Some(moment) = run
        .moment(&state.setup.board)
        .filter(|_| matches!(strategy, Strategy::Backtracking | Strategy::Iterative))
    else {
        return;
    };
    let recursive = strategy == Strategy::Backtracking;
    widgets::heading(ui, if recursive { "Call stack" } else { "Stack" });
    let entry = |frame: crate::state::Frame| {
        let (number, square) = (frame.number, state.setup.board.name(frame.square));
        let next = if frame.tried < 8 {
            format!("next: move {}", frame.tried + 1)
        } else {
            "no move left".to_owned()
        };
        if recursive {
            format!("{number:>3} extend({square})  {next}")
        } else {
            format!("{number:>3} ({square}, {next})")
        }
    };
    let mut lines: Vec<String> = moment.stack().take(STACK_LINES).map(entry).collect();
    let below = run.timeline.position().trail.len().saturating_sub(STACK_LINES);
    lines.extend((below > 0).then(|| format!("    and {} more", grouped(below))));
    lines.resize(STACK_LINES + 1, String::new());
    well(ui, |ui| lines.iter().enumerate().for_each(|(depth, line)| code_line(ui, line, depth == 0)));
}

/// The path's length over time. Clicking or dragging in it moves along the timeline.
fn plot(ui: &mut Ui, run: &Run, actions: &mut Actions) {
    widgets::heading(ui, "Squares visited over time");
    let (palette, timeline) = (theme::palette(ui), &run.timeline);
    let (now, position) = (timeline.cursor(), timeline.position());
    let depths = timeline.depths(250);
    let points = |past: bool| {
        let stretches = depths.iter().filter(|depth| (depth.step <= now) == past);
        stretches
            .flat_map(|depth| [depth.shallowest, depth.deepest].map(|y| [depth.step as f64, f64::from(y)]))
            .collect::<Vec<_>>()
    };
    well(ui, |ui| {
        let plot = Plot::new("depth")
            .height(76.0)
            .show_axes(false)
            .show_grid(false)
            .show_background(false)
            .show_x(false)
            .show_y(false);
        let plot = plot
            .allow_zoom(false)
            .allow_drag(false)
            .allow_scroll(false)
            .allow_boxed_zoom(false)
            .include_y(0.0)
            .set_margin_fraction(vec2(0.03, 0.07));
        let shown = plot.show(ui, |plot| {
            plot.line(
                Line::new("", points(false)).color(palette.border.paint()).width(1.5).allow_hover(false),
            );
            plot.line(
                Line::new("", points(true)).color(palette.accent.paint()).width(1.5).allow_hover(false),
            );
            plot.points(
                Points::new("", [now as f64, position.trail.len() as f64])
                    .radius(4.0)
                    .color(palette.text.paint())
                    .allow_hover(false),
            );
            plot.pointer_coordinate()
        });
        let response = shown.response.accessible_name("Squares visited over time");
        if let Some(pointer) = shown.inner.filter(|_| response.clicked() || response.dragged()) {
            actions.push(Transport::Jump((pointer.x.round() as u64).min(timeline.last())).into());
        }
    });
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        widgets::facts(
            ui,
            [("Placements", grouped(position.placements)), ("Backtracks", grouped(position.backtracks))],
        );
        widgets::facts(
            ui,
            position.plan.as_ref().map(|plan| ("Kinds of tile searched", grouped(plan.pattern_count()))),
        );
        widgets::facts(ui, [("Elapsed", duration(run.elapsed))]);
        widgets::facts(ui, run.solver_time.map(|time| ("Solver time", duration(time))));
    });
}
