//! A strategy's pseudocode and its stack, in the size of the surrounding monospace text.

use egui::{Align2, FontId, Frame, Margin, Role, Sense, TextStyle, Ui, WidgetInfo, vec2};

use crate::gui::theme::{self, Paint};
use crate::gui::widgets;
use crate::solve::{Method, Stack};
use crate::state::modes::solve::Solve;
use crate::state::{Run, State};
use crate::words::grouped;

/// The height that a heading and its box add to the lines of a listing.
const LISTING_MARGINS: f32 = 42.0;
/// A character's width, as a share of its size.
const CHARACTER_WIDTH: f32 = 0.61;
/// The room that is kept for annealing's plot.
const LEAST_PLOT_HEIGHT: f32 = 220.0;
/// The text shrinks until the stack has this many lines.
const WANTED_STACK_LINES: usize = 7;

/// The pseudocode as large as the room allows, and as much of the stack as fits below it.
pub fn fill(ui: &mut Ui, solve: &Solve, state: &State, method: &Method) {
    ui.add_space(-ui.spacing().item_spacing.y);
    ui.spacing_mut().item_spacing.y = 2.0;
    Frame::new().inner_margin(Margin::symmetric(6, 0)).show(ui, |ui| {
        let size = fitting_size(ui, solve, state, method);
        ui.style_mut().text_styles.insert(TextStyle::Monospace, FontId::monospace(size));
        algorithm(ui, solve, state, method);

        if let Some(snapshot) = solve.run().and_then(Run::annealing) {
            ui.add_space(10.0);
            super::plot::cooling(ui, state, snapshot, ui.available_height().min(360.0));
            return;
        }
        // The last line says how many entries are left out.
        let lines = ((ui.available_height() - LISTING_MARGINS) / line_height(size)) as usize;
        if lines > 1 {
            stack(ui, solve, state, lines - 1);
        }
    });
}

fn fitting_size(ui: &Ui, solve: &Solve, state: &State, method: &Method) -> f32 {
    const SMALLEST: f32 = 13.0;
    const LARGEST: f32 = 20.0;
    let pseudocode = (method.strategy.about().pseudocode)(method);
    let mut longest = pseudocode.iter().map(|(text, _)| text.chars().count()).max().unwrap_or(1);
    let mut lines = pseudocode.len();
    let mut margins = LISTING_MARGINS;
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
    while size > SMALLEST && margins + lines as f32 * line_height(size) > ui.available_height() {
        size -= 1.0;
    }
    size
}

fn line_height(size: f32) -> f32 {
    (size * 1.25).round().max(19.0)
}

/// The pseudocode, with the present line lit.
pub fn algorithm(ui: &mut Ui, solve: &Solve, state: &State, method: &Method) {
    let mut now = solve.run().and_then(Run::beat);
    if !state.shown().is_readable() {
        now = None;
    }
    widgets::heading(ui, "Algorithm");
    widgets::well(ui, |ui| {
        for (text, beat) in (method.strategy.about().pseudocode)(method) {
            line(ui, text, beat.is_some() && beat == now);
        }
    });
}

/// The top `depth` entries of the strategy's stack, if it keeps one.
pub fn stack(ui: &mut Ui, solve: &Solve, state: &State, depth: usize) {
    let Some(run) = solve.run() else { return };
    let stack = run.stack(&state.setup().board, state.shown().notation, depth);
    let Some(Stack { heading, mut lines, more }) = stack else { return };
    if more > 0 {
        lines.push(format!("    and {} more", grouped(more)));
    }
    lines.resize(depth + 1, String::new());

    widgets::heading(ui, heading);
    widgets::well(ui, |ui| {
        for (index, text) in lines.iter().enumerate() {
            line(ui, text, index == 0);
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
