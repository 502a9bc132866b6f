//! Annealing's score and temperature over time, as two plots, one above the other.

use super::{Axis, Canvas, Curve, Figure, Palette, Plot, Rect, Value};
use crate::solve::Snapshot;

/// The share of the height that the scores take.
const SCORES_SHARE: f64 = 0.62;

/// The run up to this snapshot. The width stands for the whole run.
pub struct CoolingPlot<'a>(pub &'a Snapshot);

impl CoolingPlot<'_> {
    fn curve(&self, name: String, value_of: fn(&Snapshot) -> f64) -> Curve<()> {
        let mut values = Vec::new();
        for snapshot in self.0.history() {
            // Skip the open paths between two tours: with one move fewer, they score too well.
            if snapshot.path_is_a_tour() {
                values.push(Value::at(snapshot.progress.into(), value_of(snapshot)));
            }
        }
        values.reverse();
        Curve { name, values }
    }
}

impl Figure for CoolingPlot<'_> {
    fn draw(&self, area: Rect, text_size: f64, palette: &Palette, canvas: &mut dyn Canvas) {
        let now = self.0;
        let score = self.curve(now.aim.counted(now.score), |then| then.score.into());
        let best = self.curve(format!("best {}", now.best_score), |then| then.best_score.into());
        let temperature =
            self.curve(format!("temperature {:.2}", now.temperature), |then| then.temperature.into());

        let divide = area.y0 + SCORES_SHARE * area.height();
        plot(vec![score, best], 0).draw(Rect { y1: divide, ..area }, text_size, palette, canvas);
        plot(vec![temperature], 1).draw(Rect { y0: divide, ..area }, text_size, palette, canvas);
    }

    fn description(&self) -> String {
        let now = self.0;
        let score = now.aim.counted(now.score);
        format!(
            "Score and temperature over time. Now {score}, best {}, at {:.2}",
            now.best_score, now.temperature
        )
    }

    fn aspect(&self) -> f64 {
        0.9
    }
}

/// Curves on one scale, whose ends are labelled to so many `decimals`.
fn plot(curves: Vec<Curve<()>>, decimals: usize) -> Plot<()> {
    let heights = || curves.iter().flat_map(|curve| &curve.values).map(|value| value.y);
    let low = heights().reduce(f64::min).unwrap_or_default();
    let high = heights().reduce(f64::max).unwrap_or_default();
    Plot::sparkline(Axis::bare(0.0, 1.0), Axis::with_ends_labelled(low, high, decimals), curves)
}
