//! A plot of lines or bars, which the window and exported pictures both show.

mod axis;
mod paint;

pub use self::axis::Axis;
pub use self::paint::Sample;
use super::{Canvas, Colour, Figure, Key, Legend, Palette, Point, Rect, Text};

/// Values on two axes. Each has a `T`, by which the plot's maker knows it when it is clicked.
pub struct Plot<T> {
    pub x: Axis,
    /// Its name is the plot's title.
    pub y: Axis,
    pub style: Style,
    pub curves: Vec<Curve<T>>,
    /// What a hollow marker or bar means.
    pub hollow_means: &'static str,
    /// A dashed line across the plot, at a value of y, and its name in the legend.
    pub guide: Option<(f64, String)>,
}

/// How values are drawn.
#[derive(Clone, Copy)]
pub enum Style {
    /// Markers, with a line for each curve.
    Lines,
    /// Lines alone, with no title and no x axis. A marker ends the solid values, and hollow ones are faint.
    Sparkline,
    /// Bars, as wide as this along the x axis.
    Bars { width: f64 },
}

/// Values that belong together. Its place in the plot gives it a colour and a shape of marker.
pub struct Curve<T> {
    /// A curve with no name is left out of the legend.
    pub name: String,
    pub values: Vec<Value<T>>,
}

/// One marker or bar.
pub struct Value<T> {
    pub x: f64,
    pub y: f64,
    /// The ends of a whisker through a marker, or of a bar that stands on another.
    pub span: Option<(f64, f64)>,
    /// It is set apart from the curve's other values, as [`Plot::hollow_means`] says.
    pub is_hollow: bool,
    /// Whether the curve's line goes through its marker. It is dashed beside a hollow one.
    pub is_on_line: bool,
    /// A few characters to stand above its marker, if there is room.
    pub label: String,
    /// It in words, for a tooltip or a screen reader.
    pub words: String,
    pub tag: T,
}

impl<T> Value<T> {
    /// A solid marker on the line, or a whole bar.
    pub fn new(x: f64, y: f64, words: String, tag: T) -> Self {
        Self { x, y, span: None, is_hollow: false, is_on_line: true, label: String::new(), words, tag }
    }
}

impl Value<()> {
    /// A point of a sparkline.
    pub fn at(x: f64, y: f64) -> Self {
        Self::new(x, y, String::new(), ())
    }
}

impl<T> Plot<T> {
    /// A small plot of curves over time.
    pub fn sparkline(x: Axis, y: Axis, curves: Vec<Curve<T>>) -> Self {
        Self { x, y, style: Style::Sparkline, curves, hollow_means: "", guide: None }
    }

    /// The value of the x axis that is drawn at `across` on the canvas.
    pub fn x_at(&self, across: f64, area: Rect, text_size: f64) -> f64 {
        let frame = Layout::of(self, area, text_size).frame;
        self.x.value_at((across - frame.x0) / frame.width())
    }

    /// Each value and the place that it is drawn in, from left to right.
    pub fn places(&self, area: Rect, text_size: f64) -> Vec<(&Value<T>, Rect)> {
        let layout = Layout::of(self, area, text_size);
        let mut places = Vec::new();
        for value in self.values() {
            places.push((value, layout.place(value, self.style)));
        }
        places.sort_by(|(_, one), (_, other)| one.x0.total_cmp(&other.x0));
        places
    }

    /// The entries of its legend.
    fn keys(&self) -> Vec<Key> {
        let mut keys = Vec::new();
        for (index, curve) in self.curves.iter().enumerate() {
            if !curve.name.is_empty() {
                keys.push(Key::Sample(Sample::Marker(index), curve.name.clone()));
            }
        }
        if !self.hollow_means.is_empty() && self.values().any(|value| value.is_hollow) {
            let has_bars = matches!(self.style, Style::Bars { .. });
            let sample = if has_bars { Sample::HollowBar } else { Sample::HollowMarker };
            keys.push(Key::Sample(sample, self.hollow_means.to_owned()));
        }
        if let Some((_, name)) = &self.guide {
            keys.push(Key::Sample(Sample::Guide, name.clone()));
        }
        keys
    }

    fn values(&self) -> impl Iterator<Item = &Value<T>> {
        self.curves.iter().flat_map(|curve| &curve.values)
    }
}

impl<T> Figure for Plot<T> {
    fn draw(&self, area: Rect, text_size: f64, palette: &Palette, canvas: &mut dyn Canvas) {
        paint::plot(self, &Layout::of(self, area, text_size), palette, canvas);
    }

    fn description(&self) -> String {
        format!("{}. Across: {}", self.y.name, self.x.name)
    }

    fn aspect(&self) -> f64 {
        1.5
    }
}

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

struct Layout<'a> {
    x: &'a Axis,
    y: &'a Axis,
    area: Rect,
    text_size: f64,
    legend: Legend,
    legend_top: f64,
    /// The rectangle that the axes span.
    frame: Rect,
}

impl<'a> Layout<'a> {
    fn of<T>(plot: &'a Plot<T>, area: Rect, text_size: f64) -> Self {
        let margins = if matches!(plot.style, Style::Sparkline) { SPARKLINE } else { FULL };
        let legend_top = area.y0 + margins.title * text_size;
        let legend = Legend::new(plot.keys(), text_size, area.width());
        let least_labels = if plot.y.ticks.is_empty() { 0.0 } else { margins.labels * text_size };
        let left = area.x0 + widest_label(&plot.y, text_size).max(least_labels) + 0.8 * text_size;
        let top = legend_top + legend.extent.height + margins.below_legend * text_size;
        let right = (area.x1 - text_size).max(left + 1.0);
        let bottom = (area.y1 - margins.foot * text_size).max(top + 1.0);
        let frame = Rect::new(left, top, right, bottom);
        Self { x: &plot.x, y: &plot.y, area, text_size, legend, legend_top, frame }
    }

    fn x(&self, value: f64) -> f64 {
        self.frame.x0 + self.x.share(value) * self.frame.width()
    }

    fn y(&self, value: f64) -> f64 {
        self.frame.y1 - self.y.share(value) * self.frame.height()
    }

    fn point<T>(&self, value: &Value<T>) -> Point {
        Point::new(self.x(value.x), self.y(value.y))
    }

    fn marker_radius(&self) -> f64 {
        paint::RADIUS * self.text_size
    }

    /// What a value's marker or bar covers. A bar of one run in a million can still be seen.
    fn place<T>(&self, value: &Value<T>, style: Style) -> Rect {
        let Style::Bars { width } = style else {
            let side = 2.0 * self.marker_radius();
            return Rect::from_center_size(self.point(value), (side, side));
        };
        let (foot, top) = value.span.unwrap_or((0.0, value.y));
        let top = self.y(top).min(self.y(foot) - 0.15 * self.text_size);
        Rect::new(self.x(value.x - width / 2.0), top, self.x(value.x + width / 2.0), self.y(foot))
    }
}

fn widest_label(axis: &Axis, text_size: f64) -> f64 {
    let longest = axis.ticks.iter().map(|(_, label)| label).max_by_key(|label| label.chars().count());
    longest.map_or(0.0, |label| Text::regular(label, text_size, Colour::INK).width())
}
