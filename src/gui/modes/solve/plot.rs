//! A run over time: the path's length, or else annealing's score and temperature.

use egui::{Id, Role, Sense, Ui, WidgetInfo, vec2};

use crate::gui::board::figure::FigureArea;
use crate::gui::{Actions, widgets};
use crate::picture::{Axis, CoolingPlot, Curve, Plot, Value};
use crate::solve::Snapshot;
use crate::state::{Run, State, Transport};

const NAME: &str = "Squares visited over time";
const HEIGHT: f32 = 76.0;
/// The steps are summed up in about this many stretches.
const STRETCHES: u64 = 250;

pub fn cooling(ui: &mut Ui, state: &State, snapshot: &Snapshot, height: f32) {
    ui.allocate_ui(vec2(ui.available_width(), height), |ui| {
        let mut area = FigureArea::take(ui, Id::unique("cooling"), Sense::hover(), state.presenting);
        area.rect.x0 += 6.0;
        area.paint(ui, &CoolingPlot(snapshot));
    });
}

/// Clicking or dragging in it moves along the timeline.
pub fn depth(ui: &mut Ui, run: &Run, actions: &mut Actions) {
    let plot = depth_plot(run);
    widgets::heading(ui, NAME);
    widgets::well(ui, |ui| {
        ui.allocate_ui(vec2(ui.available_width(), HEIGHT), |ui| {
            let area = FigureArea::take(ui, Id::unique("depth"), Sense::CLICK | Sense::DRAG, false);
            area.paint(ui, &plot);
            area.response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, NAME));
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
