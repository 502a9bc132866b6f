//! Where the parts of a plot go.

use super::{Axis, Plot, Style, Value, marker};
use crate::picture::{Colour, Legend, Point, Rect, Text};

/// The room round the frame, as multiples of the text size.
struct Margins {
    title: f64,
    below_legend: f64,
    /// The least room for the labels of the y axis, if it has any.
    labels: f64,
    /// For the x axis and its name.
    foot: f64,
}

const FULL: Margins = Margins { title: 1.9, below_legend: 1.5, labels: 0.0, foot: 3.6 };
/// Sparklines that stand one above the other line up, since their labels get the same room.
const SPARKLINE: Margins = Margins { title: 0.0, below_legend: 0.6, labels: 2.2, foot: 0.7 };

pub struct Layout<'a> {
    x: &'a Axis,
    y: &'a Axis,
    pub area: Rect,
    pub text_size: f64,
    pub legend: Legend,
    pub legend_top: f64,
    /// The rectangle that the axes span.
    pub frame: Rect,
}

impl<'a> Layout<'a> {
    pub fn of<T>(plot: &'a Plot<T>, area: Rect, text_size: f64) -> Self {
        let margins = if matches!(plot.style, Style::Sparkline) { SPARKLINE } else { FULL };
        let legend_top = area.y0 + margins.title * text_size;
        let legend = Legend::new(plot.keys(), text_size, area.width());
        let least_labels = if plot.y.ticks.is_empty() { 0.0 } else { margins.labels * text_size };
        let left = area.x0 + widest_label(&plot.y, text_size).max(least_labels) + 0.8 * text_size;
        let top = legend_top + legend.extent.height + margins.below_legend * text_size;
        let right = (area.x1 - text_size).max(left + 1.0);
        let bottom = (area.y1 - margins.foot * text_size).max(top + 1.0);
        Self {
            x: &plot.x,
            y: &plot.y,
            area,
            text_size,
            legend,
            legend_top,
            frame: Rect::new(left, top, right, bottom),
        }
    }

    pub fn x(&self, value: f64) -> f64 {
        self.frame.x0 + self.x.share(value) * self.frame.width()
    }

    pub fn y(&self, value: f64) -> f64 {
        self.frame.y1 - self.y.share(value) * self.frame.height()
    }

    pub fn point<T>(&self, value: &Value<T>) -> Point {
        Point::new(self.x(value.x), self.y(value.y))
    }

    pub fn marker_radius(&self) -> f64 {
        marker::RADIUS * self.text_size
    }

    /// What a value's marker or bar covers. A bar of one run in a million can still be seen.
    pub fn place<T>(&self, value: &Value<T>, style: Style) -> Rect {
        let Style::Bars { width } = style else {
            let side = 2.0 * self.marker_radius();
            return Rect::from_center_size(self.point(value), (side, side));
        };
        let (foot, top) = value.span.unwrap_or((0.0, value.y));
        let top = self.y(top).min(self.y(foot) - 0.15 * self.text_size);
        Rect::new(self.x(value.x - width / 2.0), top, self.x(value.x + width / 2.0), self.y(foot))
    }
}

pub fn widest_label(axis: &Axis, text_size: f64) -> f64 {
    let longest = axis.ticks.iter().map(|(_, label)| label).max_by_key(|label| label.chars().count());
    longest.map_or(0.0, |label| Text::regular(label, text_size, Colour::INK).width())
}
