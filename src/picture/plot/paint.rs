//! Paints a plot: its words, its axes, and then its curves and their markers.

use super::{Axis, Curve, Layout, Plot, Style, Value, widest_label};
use crate::picture::text::WIDTH_ALLOWANCE;
use crate::picture::{Canvas, Colour, Palette, Pen, Point, Rect, Text};

pub(super) fn plot<T>(plot: &Plot<T>, layout: &Layout, palette: &Palette, canvas: &mut dyn Canvas) {
    let Layout { area, frame, text_size, .. } = *layout;
    if !matches!(plot.style, Style::Sparkline) {
        let room = area.width() / WIDTH_ALLOWANCE;
        let title = Text::strong(&plot.y.name, 1.1 * text_size, palette.text).shrunk_to(room);
        let x = area.x0 + WIDTH_ALLOWANCE * title.width() / 2.0;
        canvas.text(Point::new(x, area.y0 + 0.9 * text_size), title);
    }
    layout.legend.draw(Point::new(area.x0, layout.legend_top), palette, canvas);
    y_axis(&plot.y, layout, palette, canvas);
    if !plot.x.ticks.is_empty() {
        x_axis(&plot.x, layout, palette, canvas);
    }
    if let Some((value, _)) = plot.guide {
        let y = layout.y(value);
        canvas.line(Point::new(frame.x0, y), Point::new(frame.x1, y), guide_pen(text_size, palette));
    }

    match plot.style {
        Style::Lines => {
            for (index, curve) in plot.curves.iter().enumerate() {
                lines(curve, Marker::of_curve(index, palette), layout, palette, canvas);
            }
            markers(plot, layout, palette, canvas);
            labels(plot, layout, palette, canvas);
        }
        Style::Sparkline => sparklines(plot, layout, palette, canvas),
        Style::Bars { .. } => bars(plot, layout, palette, canvas),
    }
}

fn y_axis(axis: &Axis, layout: &Layout, palette: &Palette, canvas: &mut dyn Canvas) {
    let Layout { frame, text_size, .. } = *layout;
    let pen = Pen::solid(0.07 * text_size, palette.border.mix(palette.backdrop, 0.3));
    let stride = label_stride(axis, 1.2 * text_size, frame.height());
    for (value, label) in axis.ticks.iter().step_by(stride) {
        let y = layout.y(*value);
        canvas.line(Point::new(frame.x0, y), Point::new(frame.x1, y), pen);
        let text = Text::regular(label, text_size, palette.faint_text);
        canvas.text(Point::new(frame.x0 - 0.6 * text_size - text.width() / 2.0, y), text);
    }
}

fn x_axis(axis: &Axis, layout: &Layout, palette: &Palette, canvas: &mut dyn Canvas) {
    let Layout { area, frame, text_size, .. } = *layout;
    let pen = Pen::solid(0.08 * text_size, palette.faint_text);
    canvas.line(Point::new(frame.x0, frame.y1), Point::new(frame.x1, frame.y1), pen);
    let label_width = widest_label(axis, text_size);
    let stride = label_stride(axis, label_width + 0.6 * text_size, frame.width());
    for (value, label) in axis.ticks.iter().step_by(stride) {
        let foot = Point::new(layout.x(*value), frame.y1);
        canvas.line(foot, foot + (0.0, 0.35 * text_size), pen);
        let centre = Point::new(foot.x.min(area.x1 - label_width / 2.0), foot.y + 1.2 * text_size);
        canvas.text(centre, Text::regular(label, text_size, palette.faint_text));
    }
    let name = Text::regular(&axis.name, text_size, palette.text).shrunk_to(frame.width());
    canvas.text(Point::new(frame.center().x, frame.y1 + 2.7 * text_size), name);
}

/// Every how many ticks to label, so that labels that each need `room` do not touch.
fn label_stride(axis: &Axis, room: f64, axis_length: f64) -> usize {
    let [(first, _), (second, _), ..] = axis.ticks[..] else { return 1 };
    let gap = (axis.share(second) - axis.share(first)) * axis_length;
    ((room / gap).ceil() as usize).max(1)
}

fn lines<T>(curve: &Curve<T>, marker: Marker, layout: &Layout, palette: &Palette, canvas: &mut dyn Canvas) {
    let whisker = Pen::solid(0.11 * layout.text_size, marker.colour.mix(palette.backdrop, 0.35));
    let cap = 0.25 * layout.text_size;
    let mut previous: Option<&Value<T>> = None;
    for value in &curve.values {
        let point = layout.point(value);
        if let Some((low, high)) = value.span {
            let ends = [low, high].map(|end| Point::new(point.x, layout.y(end)));
            canvas.line(ends[0], ends[1], Pen { dashed: value.is_hollow, ..whisker });
            for end in ends {
                canvas.line(end - (cap, 0.0), end + (cap, 0.0), whisker);
            }
        }
        if !value.is_on_line {
            continue;
        }
        if let Some(previous) = previous {
            let dashed = previous.is_hollow || value.is_hollow;
            let pen = Pen { width: 0.16 * layout.text_size, colour: marker.colour, dashed };
            canvas.line(layout.point(previous), point, pen);
        }
        previous = Some(value);
    }
}

fn sparklines<T>(plot: &Plot<T>, layout: &Layout, palette: &Palette, canvas: &mut dyn Canvas) {
    for (index, curve) in plot.curves.iter().enumerate() {
        let marker = Marker::of_curve(index, palette);
        for [from, to] in curve.values.array_windows() {
            let colour = if to.is_hollow { palette.border } else { marker.colour };
            canvas.line(layout.point(from), layout.point(to), Pen::solid(0.125 * layout.text_size, colour));
        }
        if let Some(latest) = curve.values.iter().rfind(|value| !value.is_hollow) {
            // The ring sets the marker off from a dense line.
            canvas.disc(layout.point(latest), 1.35 * layout.marker_radius(), palette.backdrop);
            marker.draw(layout.point(latest), 0.85 * layout.marker_radius(), canvas);
        }
    }
}

/// From left to right, leaving out a label that would touch the one before it.
fn labels<T>(plot: &Plot<T>, layout: &Layout, palette: &Palette, canvas: &mut dyn Canvas) {
    let mut values: Vec<&Value<T>> = plot.values().filter(|value| !value.label.is_empty()).collect();
    values.sort_by(|one, other| one.x.total_cmp(&other.x));
    let mut taken_up_to = f64::NEG_INFINITY;
    for value in values {
        let text = Text::regular(&value.label, 0.85 * layout.text_size, palette.text);
        let centre = layout.point(value) - (0.0, 1.05 * layout.text_size);
        if centre.x - text.width() / 2.0 > taken_up_to {
            canvas.text(centre, text);
            taken_up_to = centre.x + text.width() / 2.0;
        }
    }
}

fn markers<T>(plot: &Plot<T>, layout: &Layout, palette: &Palette, canvas: &mut dyn Canvas) {
    for (index, curve) in plot.curves.iter().enumerate() {
        let marker = Marker::of_curve(index, palette);
        // Markers that would run together shrink into the line.
        let radius = layout.marker_radius().min(0.6 * layout.frame.width() / curve.values.len() as f64);
        for value in &curve.values {
            if value.is_hollow {
                marker.draw_hollow(layout.point(value), radius, palette, canvas);
            } else {
                marker.draw(layout.point(value), radius, canvas);
            }
        }
    }
}

/// Where there are several curves, each bar has its curve's marker above it.
fn bars<T>(plot: &Plot<T>, layout: &Layout, palette: &Palette, canvas: &mut dyn Canvas) {
    for (index, curve) in plot.curves.iter().enumerate() {
        let marker = Marker::of_curve(index, palette);
        for (place, value) in curve.values.iter().enumerate() {
            let bar = layout.place(value, plot.style);
            canvas.rect(bar, 0.0, marker.colour);
            let inside = bar.inset(-0.11 * layout.text_size);
            if value.is_hollow && inside.width() > 0.0 && inside.height() > 0.0 {
                canvas.rect(inside, 0.0, palette.backdrop);
            }

            let is_under_another = curve.values.get(place + 1).is_some_and(|next| next.x == value.x);
            if plot.curves.len() > 1 && !is_under_another {
                let radius = (0.5 * bar.width()).clamp(0.2 * layout.text_size, layout.marker_radius());
                marker.draw(Point::new(bar.center().x, bar.y0 - 2.0 * radius), radius, canvas);
            }
        }
    }
}

/// A marker's radius, as a multiple of the text size.
pub const RADIUS: f64 = 0.38;

/// Corners, clockwise, for a radius of 1. A disc has none. The shapes look about equally large.
const SHAPES: [&[(f64, f64)]; 6] = [
    &[],
    &[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
    &[(0.0, -1.4), (1.3, 0.85), (-1.3, 0.85)],
    &[(0.0, -1.3), (1.3, 0.0), (0.0, 1.3), (-1.3, 0.0)],
    &[(0.0, 1.4), (-1.3, -0.85), (1.3, -0.85)],
    &[(1.4, 0.0), (-0.85, 1.3), (-0.85, -1.3)],
];

/// The mark of a curve. Each has a shape of its own, so that none is told by colour alone.
#[derive(Clone, Copy)]
struct Marker {
    corners: &'static [(f64, f64)],
    pub colour: Colour,
}

impl Marker {
    pub fn of_curve(index: usize, palette: &Palette) -> Self {
        Self { corners: SHAPES[index % SHAPES.len()], colour: palette.curves[index % palette.curves.len()] }
    }

    pub fn draw(self, centre: Point, radius: f64, canvas: &mut dyn Canvas) {
        if self.corners.is_empty() {
            canvas.disc(centre, radius, self.colour);
            return;
        }
        let corners: Vec<Point> =
            self.corners.iter().map(|&(x, y)| centre + (x * radius, y * radius)).collect();
        canvas.polygon(&corners, self.colour);
    }

    pub fn draw_hollow(self, centre: Point, radius: f64, palette: &Palette, canvas: &mut dyn Canvas) {
        self.draw(centre, 1.1 * radius, canvas);
        Self { colour: palette.backdrop, ..self }.draw(centre, 0.7 * radius, canvas);
    }
}

/// A mark of a plot, as its legend shows it.
#[derive(Clone, Copy)]
pub enum Sample {
    /// The marker of the curve with this index.
    Marker(usize),
    HollowMarker,
    HollowBar,
    Guide,
}

impl Sample {
    pub fn draw(self, centre: Point, text_size: f64, palette: &Palette, canvas: &mut dyn Canvas) {
        let radius = RADIUS * text_size;
        match self {
            Self::Marker(index) => Marker::of_curve(index, palette).draw(centre, radius, canvas),
            Self::HollowMarker => {
                let marker = Marker { colour: palette.faint_text, ..Marker::of_curve(0, palette) };
                marker.draw_hollow(centre, radius, palette, canvas);
            }
            Self::HollowBar => {
                let bar = Rect::from_center_size(centre, (0.65 * text_size, text_size));
                canvas.rect(bar, 0.0, palette.faint_text);
                canvas.rect(bar.inset(-0.11 * text_size), 0.0, palette.backdrop);
            }
            Self::Guide => {
                let reach = (0.55 * text_size, 0.0);
                canvas.line(centre - reach, centre + reach, guide_pen(text_size, palette));
            }
        }
    }
}

fn guide_pen(text_size: f64, palette: &Palette) -> Pen {
    Pen::dashed(0.11 * text_size, palette.faint_text)
}
