//! A run over time: the path's length, or else annealing's score and temperature.

use egui::{Id, Sense, Ui, vec2};
use egui_plot::{Line, Plot, Points};

use crate::gui::board::figure::FigureArea;
use crate::gui::theme::{self, Paint};
use crate::gui::{Actions, widgets};
use crate::picture::{Colour, CoolingPlot, Depth};
use crate::solve::Snapshot;
use crate::state::{Run, State, Transport};

const NAME: &str = "Squares visited over time";
const COLUMNS: u64 = 250;

pub fn cooling(ui: &mut Ui, state: &State, snapshot: &Snapshot, height: f32) {
    ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
        let area = FigureArea::take(ui, Id::unique("cooling"), Sense::hover(), state.presenting);
        area.paint(ui, &CoolingPlot(snapshot));
    });
}

/// Clicking or dragging in it moves along the timeline.
pub fn depth(ui: &mut Ui, run: &Run, actions: &mut Actions) {
    let palette = theme::palette(ui);
    let timeline = &run.timeline;
    let depths = timeline.depths(timeline.kept_steps(), COLUMNS);
    let (past, future) = depths.split_at(depths.partition_point(|depth| depth.step <= timeline.cursor()));
    let lines = [line(future, palette.border), line(past, palette.accent)];
    let now = [timeline.cursor() as f64, timeline.position().trail.len() as f64];

    widgets::heading(ui, NAME);
    widgets::well(ui, |ui| {
        let shown = bare_plot().show(ui, |plot| {
            for line in lines {
                plot.line(line);
            }
            plot.points(Points::new("", now).radius(4.0).color(palette.text.paint()).allow_hover(false));
            plot.pointer_coordinate()
        });
        let response = shown.response.accessible_name(NAME);
        if let Some(pointer) = shown.inner
            && (response.clicked() || response.dragged())
        {
            actions.push(Transport::Jump((pointer.x.round() as u64).min(timeline.last())).into());
        }
    });
}

/// Each stretch of steps is a stroke from its shallowest point to its deepest.
fn line(depths: &[Depth], colour: Colour) -> Line<'static> {
    let mut points = Vec::new();
    for depth in depths {
        points.push([depth.step as f64, depth.shallowest.into()]);
        points.push([depth.step as f64, depth.deepest.into()]);
    }
    Line::new("", points).color(colour.paint()).width(1.5).allow_hover(false)
}

fn bare_plot() -> Plot<'static> {
    Plot::new("depth")
        .height(76.0)
        .show_axes(false)
        .show_grid(false)
        .show_background(false)
        .show_x(false)
        .show_y(false)
        .allow_zoom(false)
        .allow_drag(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .include_y(0.0)
        .set_margin_fraction(vec2(0.03, 0.07))
}
