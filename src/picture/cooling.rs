//! Annealing's score and temperature over time, one above the other.

use super::{Canvas, Colour, Figure, Palette, Pen, Point, Rect, Text};
use crate::solve::Snapshot;

/// The run up to this snapshot. The width stands for the whole run.
pub struct CoolingPlot<'a>(pub &'a Snapshot);

impl Figure for CoolingPlot<'_> {
    fn draw(&self, area: Rect, text_size: f64, palette: &Palette, canvas: &mut dyn Canvas) {
        let now = self.0;
        // A path between two tours has a line too few, so its score would look too good.
        let tours: Vec<&Snapshot> = now.history().filter(|snapshot| snapshot.path_is_a_tour()).collect();
        let curve = |value: fn(&Snapshot) -> f64| -> Vec<Point> {
            tours.iter().map(|snapshot| Point::new(snapshot.progress.into(), value(snapshot))).collect()
        };
        let scores = Curve {
            points: curve(|snapshot| snapshot.score.into()),
            label: now.aim.counted(now.score),
            colour: palette.curves[0],
            width: 0.11,
        };
        let best = Curve {
            points: curve(|snapshot| snapshot.best_score.into()),
            label: format!("best {}", now.best_score),
            colour: palette.curves[2],
            width: 0.22,
        };
        let temperature = Curve {
            points: curve(|snapshot| snapshot.temperature.into()),
            label: format!("temperature {:.2}", now.temperature),
            colour: palette.curves[1],
            width: 0.14,
        };
        let divide = area.y0 + 0.66 * area.height();
        let mut painter = Painter { text_size, palette, canvas };
        painter.chart(Rect { y1: divide, ..area }, &[scores, best], 0);
        painter.chart(Rect { y0: divide, ..area }, &[temperature], 1);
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

struct Curve {
    /// From 0 to 1 across, and the value itself upwards. The latest comes first.
    points: Vec<Point>,
    label: String,
    colour: Colour,
    /// As a share of the text's size.
    width: f64,
}

struct Painter<'a> {
    text_size: f64,
    palette: &'a Palette,
    canvas: &'a mut dyn Canvas,
}

impl Painter<'_> {
    /// Curves on one scale under their labels, with the least and the greatest value on the left.
    fn chart(&mut self, area: Rect, curves: &[Curve], decimals: usize) {
        let size = self.text_size;
        let frame =
            Rect::new(area.x0 + 3.0 * size, area.y0 + 2.0 * size, area.x1 - 0.6 * size, area.y1 - 0.7 * size);
        let mut low = f64::INFINITY;
        let mut high = f64::NEG_INFINITY;
        for curve in curves {
            for point in &curve.points {
                low = low.min(point.y);
                high = high.max(point.y);
            }
        }
        let place = |point: Point| {
            let share = if high > low { (high - point.y) / (high - low) } else { 0.0 };
            Point::new(frame.x0 + point.x * frame.width(), frame.y0 + share * frame.height())
        };

        for value in [low, high] {
            let left = place(Point::new(0.0, value));
            self.canvas.line(left, Point::new(frame.x1, left.y), Pen::solid(1.0, self.palette.border));
            let has_room = value == high || frame.height() > 1.1 * size;
            if !has_room {
                continue;
            }
            let text = format!("{value:.decimals$}");
            let centre = Point::new(area.x0 + 1.5 * size, left.y);
            self.canvas.text(centre, Text::regular(&text, 0.9 * size, self.palette.faint_text));
        }
        for (index, curve) in curves.iter().enumerate() {
            for &[from, to] in curve.points.array_windows() {
                self.canvas.line(place(from), place(to), Pen::solid(curve.width * size, curve.colour));
            }
            if let Some(&latest) = curve.points.first() {
                self.canvas.disc(place(latest), 0.25 * size, curve.colour);
            }
            let across = (index as f64 + 0.5) / curves.len() as f64;
            let centre = Point::new(frame.x0 + across * frame.width(), area.y0 + 0.9 * size);
            self.canvas.text(centre, Text::strong(&curve.label, size, curve.colour));
        }
    }
}
