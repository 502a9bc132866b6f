//! What the strategy is doing, and why: in the right panel, or beside a presented board.

use egui::{Align2, FontId, Frame, Id, Margin, RichText, Role, Sense, TextStyle, Ui, WidgetInfo, vec2};

use super::program;
use crate::gui::board::figure::FigureArea;
use crate::gui::controls::layers;
use crate::gui::theme::{self, Paint};
use crate::gui::{Actions, widgets};
use crate::picture::{Axis, CoolingPlot, Curve, Plot, Value};
use crate::solve::{Method, Record, Setting, Snapshot};
use crate::state::modes::solve::Solve;
use crate::state::{Layer, Run, State, Transport};
use crate::tour::{Shape, Symmetry, Tour};
use crate::words::{duration, grouped};

/// A fixed height keeps everything below the sentence still while that changes.
const SENTENCE_HEIGHT: f32 = 88.0;

pub fn show(ui: &mut Ui, solve: &Solve, state: &State, actions: &mut Actions) {
    let run = solve.run().filter(|run| run.timeline.last() > 0);
    // A taller window shows more of the stack.
    let stack_depth = ((ui.available_height() - 880.0) / 16.0).clamp(5.0, 24.0) as usize;
    let height_of_source = (ui.available_height() - 420.0).max(200.0);
    widgets::side_panel(ui, |ui| {
        notes(ui, state);
        if state.context().program_in_use().is_some() {
            program::details(ui, solve, state, height_of_source, actions);
            if let Some(run) = run {
                depth(ui, run, actions);
            }
        }
        if let Some(run) = run {
            this_step(ui, state, run);
        }
        if let Some(method) = solve.method(state.context()) {
            widgets::heading(ui, "Algorithm");
            pseudocode(ui, solve, state, &method);
            if let Some(rule) = method.rule_in_use()
                && !method.strategy.reads(Setting::TieBreak)
            {
                widgets::caption(ui, format!("Prefer {}.", rule.in_words()));
            }
            widgets::caption(ui, format!("For N squares: {}", method.strategy.about().cost));
            stack(ui, solve, state, stack_depth);
            if let Some(snapshot) = run.and_then(Run::annealing) {
                widgets::heading(ui, "Score and temperature");
                widgets::well(ui, |ui| cooling(ui, state, snapshot, 170.0));
            } else if let Some(run) = run {
                depth(ui, run, actions);
                figures(ui, run);
            }
        }
        if let Some((tour, shape)) = solve.measurer.measured()
            && solve.shows_measures(state.context())
        {
            measures(ui, tour, shape);
        }
        widgets::heading(ui, "Show");
        ui.spacing_mut().item_spacing.y = 5.0;
        let all = [Layer::Numbers, Layer::Path, Layer::Choices, Layer::Starts, Layer::Heat];
        layers::checkboxes(ui, state, &all, actions);
    });
}

fn notes(ui: &mut Ui, state: &State) {
    let document = state.document();
    if document.label().has_title_or_note() {
        ui.add_space(12.0);
        ui.label(RichText::new(document.heading()).font(theme::strong(15.0)));
        ui.label(RichText::new(document.label().note_start()).size(13.0));
    }
}

fn this_step(ui: &mut Ui, state: &State, run: &Run) {
    widgets::heading(ui, "This step");
    let mut text = run.sentences(&state.setup().board, state.shown().notation).join("\n");
    if text.is_empty() || !state.shown().is_readable() {
        text = "Pause or slow down, and each step is explained here.".to_owned();
    }
    ui.allocate_ui(vec2(ui.available_width(), SENTENCE_HEIGHT), |ui| {
        ui.set_min_height(SENTENCE_HEIGHT);
        ui.label(RichText::new(text).size(13.0));
    });
}

fn figures(ui: &mut Ui, run: &Run) {
    let position = run.timeline.position();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        widgets::fact(ui, "Placements", grouped(position.placements));
        widgets::fact(ui, "Backtracks", grouped(position.backtracks));
        if let Some(plan) = &position.plan {
            widgets::fact(ui, "Different tiles solved", grouped(plan.pattern_count()));
        }
        widgets::fact(ui, "Elapsed", duration(run.elapsed));
        if let Some(time) = run.solver_time {
            widgets::fact(ui, "Solver time", duration(time));
        }
    });
}

/// A tour's crossings, turns and symmetry, beside the published records.
fn measures(ui: &mut Ui, tour: &Tour, shape: Shape) {
    widgets::heading(ui, "This tour");
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        widgets::fact(ui, "Crossings", grouped(shape.crossings));
        widgets::fact(ui, "Turns", grouped(shape.turns));
        widgets::fact(ui, "Symmetry", shape.symmetry.map_or("none", Symmetry::name).to_owned());
        for record in Record::all_for(tour) {
            let name = format!("{}, published", record.aim.name());
            widgets::caption(ui, format!("{name}: {} ({})", record.value, record.standing))
                .on_hover_text(record.source);
        }
    });
}

/// The height that its box adds to the lines of a listing, and that a heading and a box add.
const BOX_MARGINS: f32 = 18.0;
const LISTING_MARGINS: f32 = 42.0;
/// A character's width, as a share of its size.
const CHARACTER_WIDTH: f32 = 0.61;
/// The room that is kept for annealing's plot.
const LEAST_PLOT_HEIGHT: f32 = 220.0;
const SMALLEST_PRESENTED: f32 = 13.0;
/// The text shrinks until the stack has this many lines.
const WANTED_STACK_LINES: usize = 7;

/// The pseudocode as large as the room allows, and as much of the stack as fits below it.
pub fn presented_code(ui: &mut Ui, solve: &Solve, state: &State, method: &Method) {
    ui.add_space(-ui.spacing().item_spacing.y);
    ui.spacing_mut().item_spacing.y = 2.0;
    Frame::new().inner_margin(Margin::symmetric(6, 0)).show(ui, |ui| {
        let size = fitting_size(ui, solve, state, method);
        ui.style_mut().text_styles.insert(TextStyle::Monospace, FontId::monospace(size));
        ui.add_space(6.0);
        pseudocode(ui, solve, state, method);

        if let Some(snapshot) = solve.run().and_then(Run::annealing) {
            ui.add_space(10.0);
            cooling(ui, state, snapshot, ui.available_height().min(360.0));
            return;
        }
        // The last line says how many entries are left out.
        let lines = ((ui.available_height() - LISTING_MARGINS) / line_height(size)) as usize;
        if lines > 1 {
            stack(ui, solve, state, lines - 1);
        }
    });
}

/// The pseudocode and the top of the stack with no headings, to leave room for the tree below them.
pub fn compact_code(ui: &mut Ui, solve: &Solve, state: &State) {
    const STACK_DEPTH: usize = 3;
    let Some(method) = solve.method(state.context()) else {
        ui.allocate_ui(ui.available_size() * vec2(1.0, 0.45), |ui| presented_source(ui, solve, state));
        return;
    };
    Frame::new().inner_margin(Margin::symmetric(6, 0)).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.style_mut().text_styles.insert(TextStyle::Monospace, FontId::monospace(SMALLEST_PRESENTED));
        pseudocode(ui, solve, state, &method);
        let board = &state.setup().board;
        let stack = solve.run().and_then(|run| run.stack(board, state.shown().notation, STACK_DEPTH));
        stack_lines(ui, stack.map(|stack| stack.lines).unwrap_or_default(), STACK_DEPTH);
    });
}

/// The source of your program, in all the room that there is.
pub fn presented_source(ui: &mut Ui, solve: &Solve, state: &State) {
    let size = if state.presenting { 16.0 } else { 13.0 };
    ui.style_mut().text_styles.insert(TextStyle::Monospace, FontId::monospace(size));
    Frame::new().inner_margin(Margin::symmetric(6, 0)).show(ui, |ui| {
        program::source(ui, solve, state, ui.available_height() - LISTING_MARGINS - 12.0);
    });
}

fn fitting_size(ui: &Ui, solve: &Solve, state: &State, method: &Method) -> f32 {
    const LARGEST: f32 = 20.0;
    let pseudocode = (method.strategy.about().pseudocode)(method);
    let mut longest = pseudocode.iter().map(|(text, _)| text.chars().count()).max().unwrap_or(1);
    let mut lines = pseudocode.len();
    let mut margins = BOX_MARGINS;
    if let Some(run) = solve.run()
        && let Some(stack) = run.stack(&state.setup().board, state.shown().notation, 1)
    {
        longest = longest.max(stack.lines.concat().chars().count());
        lines += WANTED_STACK_LINES;
        margins += LISTING_MARGINS;
    }
    if solve.run().and_then(Run::annealing).is_some() {
        margins += LEAST_PLOT_HEIGHT;
    }

    let widest = (ui.available_width() - 8.0) / (CHARACTER_WIDTH * longest as f32);
    let mut size = widest.min(LARGEST).floor();
    while size > SMALLEST_PRESENTED && margins + lines as f32 * line_height(size) > ui.available_height() {
        size -= 1.0;
    }
    size
}

fn line_height(size: f32) -> f32 {
    (size * 1.2).round().max(16.0)
}

/// The lines of the present step are lit.
fn pseudocode(ui: &mut Ui, solve: &Solve, state: &State, method: &Method) {
    let mut now = solve.run().and_then(Run::beat);
    if !state.shown().is_readable() {
        now = None;
    }
    widgets::well(ui, |ui| {
        for (text, beats) in (method.strategy.about().pseudocode)(method) {
            line(ui, text, now.is_some_and(|now| beats.contains(&now)));
        }
    });
}

/// The top `depth` entries of the strategy's stack, if it keeps one.
fn stack(ui: &mut Ui, solve: &Solve, state: &State, depth: usize) {
    let Some(run) = solve.run() else { return };
    let stack = run.stack(&state.setup().board, state.shown().notation, depth);
    let Some(stack) = stack else { return };
    widgets::heading(ui, stack.heading);
    stack_lines(ui, stack.padded_lines(depth), depth + 1);
}

/// The box keeps its `height` in lines as the stack grows and shrinks.
fn stack_lines(ui: &mut Ui, mut lines: Vec<String>, height: usize) {
    lines.resize(height, String::new());
    widgets::well(ui, |ui| {
        for (index, text) in lines.iter().enumerate() {
            line(ui, text, index == 0 && !text.is_empty());
        }
    });
}

fn line(ui: &mut Ui, text: &str, lit: bool) {
    let palette = theme::palette(ui);
    let font = TextStyle::Monospace.resolve(ui.style());
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), line_height(font.size)), Sense::hover());
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Label, true, format!("{}{}", if lit { "Now: " } else { "" }, text.trim()))
    });
    if lit {
        ui.painter().rect_filled(rect, 0, palette.selected.paint());
        ui.painter().rect_filled(rect.with_max_x(rect.left() + 3.0), 0, palette.accent.paint());
    }
    let ink = if lit { palette.text } else { palette.faint_text };
    let start = rect.left_center() + vec2(10.0, 0.0);
    ui.painter_at(rect).text(start, Align2::LEFT_CENTER, text, font, ink.paint());
}

const DEPTH_PLOT_NAME: &str = "Squares visited over time";
const DEPTH_PLOT_HEIGHT: f32 = 76.0;
/// The steps are summed up in about this many stretches.
const STRETCHES: u64 = 250;

fn cooling(ui: &mut Ui, state: &State, snapshot: &Snapshot, height: f32) {
    ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
        let mut area = FigureArea::take(ui, Id::unique("cooling"), Sense::hover(), state.presenting);
        area.rect.x0 += 6.0;
        area.paint(ui, &CoolingPlot(snapshot));
    });
}

/// Clicking or dragging in it moves along the timeline.
fn depth(ui: &mut Ui, run: &Run, actions: &mut Actions) {
    let plot = depth_plot(run);
    widgets::heading(ui, DEPTH_PLOT_NAME);
    widgets::well(ui, |ui| {
        ui.allocate_ui(vec2(ui.available_width(), DEPTH_PLOT_HEIGHT), |ui| {
            let area = FigureArea::take(ui, Id::unique("depth"), Sense::CLICK | Sense::DRAG, false);
            area.paint(ui, &plot);
            area.response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, DEPTH_PLOT_NAME));
            if let Some(pointer) = area.response.interact_pointer_pos()
                && (area.response.clicked() || area.response.dragged())
            {
                let step = plot.x_at(pointer.x.into(), area.rect, area.text_size);
                actions.push(Transport::Jump((step.round() as u64).min(run.timeline.last())).into());
            }
        });
    });
}

/// Each stretch of steps is a stroke from its shallowest point to its deepest.
fn depth_plot(run: &Run) -> Plot<()> {
    let timeline = &run.timeline;
    let now = Value::at(timeline.cursor() as f64, timeline.position().trail.len() as f64);
    let mut deepest = now.y;
    let mut values = Vec::new();
    for depth in timeline.depths(timeline.kept_steps(), STRETCHES) {
        let is_hollow = depth.step > timeline.cursor();
        for length in [depth.shallowest, depth.deepest] {
            values.push(Value { is_hollow, ..Value::at(depth.step as f64, length.into()) });
        }
        deepest = deepest.max(depth.deepest.into());
    }
    values.insert(values.partition_point(|value| !value.is_hollow), now);

    let steps = Axis::bare(timeline.first() as f64, timeline.last() as f64);
    Plot::sparkline(steps, Axis::bare(0.0, deepest), vec![Curve { name: String::new(), values }])
}
