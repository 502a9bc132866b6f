//! A strategy's pseudocode and its stack, in the size of the surrounding monospace text.

use egui::{Align2, Role, Sense, TextStyle, Ui, WidgetInfo, vec2};

use crate::gui::theme::{self, Paint};
use crate::gui::widgets;
use crate::solve::{Stack, Strategy};
use crate::state::{Run, State};
use crate::words::grouped;

/// The pseudocode, with the present line lit.
pub fn algorithm(ui: &mut Ui, state: &State, strategy: Strategy) {
    let mut now = state.modes.solve.run().and_then(Run::beat);
    if !state.mode().is_readable(&state.context()) {
        now = None;
    }
    widgets::heading(ui, "Algorithm");
    widgets::well(ui, |ui| {
        for &(text, beat) in strategy.about().pseudocode {
            line(ui, text, beat.is_some() && beat == now);
        }
    });
}

/// The top `depth` entries of the strategy's stack, if it keeps one.
pub fn stack(ui: &mut Ui, state: &State, depth: usize) {
    let Some(run) = state.modes.solve.run() else { return };
    let stack = run.stack(&state.setup().board, state.notation(), depth);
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
        ui.allocate_exact_size(vec2(ui.available_width(), font.size + 7.0), Sense::hover());
    response.widget_info(|| {
        WidgetInfo::labeled(Role::Label, true, format!("{}{}", if lit { "Now: " } else { "" }, text.trim()))
    });
    if lit {
        ui.painter().rect_filled(rect, 0, palette.selected.paint());
        ui.painter().rect_filled(rect.with_max_x(rect.left() + 3.0), 0, palette.accent.paint());
    }
    let ink = if lit { palette.text } else { palette.faint_text };
    ui.painter_at(rect).text(
        rect.left_center() + vec2(10.0, 0.0),
        Align2::LEFT_CENTER,
        text,
        font,
        ink.paint(),
    );
}
