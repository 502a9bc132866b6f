//! A plot's legend: its entries side by side, in as many lines as they need.

use super::marker::Marker;
use super::{Plot, Style, paint};
use crate::picture::{Canvas, Colour, Palette, Point, Rect, Text};

/// As multiples of the text size.
const LINE: f64 = 1.5;
const SAMPLE_WIDTH: f64 = 1.5;
const GAP: f64 = 1.3;

pub struct Legend {
    entries: Vec<Entry>,
    text_size: f64,
    pub bottom: f64,
}

struct Entry {
    sample: Sample,
    words: String,
    /// The middle of its left edge.
    place: Point,
    /// The most width that its words may take.
    room: f64,
}

/// What stands before an entry's words.
#[derive(Clone, Copy)]
enum Sample {
    Curve(usize),
    Hollow(Style),
    Guide,
}

impl Legend {
    /// Lays the entries out from the top left of `area`.
    pub fn of<T>(plot: &Plot<T>, area: Rect, text_size: f64) -> Self {
        let mut legend = Self { entries: Vec::new(), text_size, bottom: area.y0 };
        let room = area.width() - SAMPLE_WIDTH * text_size;
        let mut left = f64::INFINITY;
        for (sample, words) in samples(plot) {
            let width = SAMPLE_WIDTH * text_size + Text::regular(words, text_size, Colour::INK).width();
            if left + width > area.x1 {
                left = area.x0;
                legend.bottom += LINE * text_size;
            }
            let place = Point::new(left, legend.bottom - LINE * text_size / 2.0);
            legend.entries.push(Entry { sample, words: words.to_owned(), place, room });
            left += width + GAP * text_size;
        }
        legend
    }

    pub fn draw(&self, palette: &Palette, canvas: &mut dyn Canvas) {
        let size = self.text_size;
        for Entry { sample, words, place, room } in &self.entries {
            let centre = *place + (0.55 * size, 0.0);
            match *sample {
                Sample::Curve(index) => Marker::of_curve(index, palette).draw(centre, 0.38 * size, canvas),
                Sample::Hollow(Style::Bars { .. }) => {
                    let bar = Rect::from_center_size(centre, (0.65 * size, size));
                    canvas.rect(bar, 0.0, palette.faint_text);
                    canvas.rect(bar.inset(-0.11 * size), 0.0, palette.backdrop);
                }
                Sample::Hollow(Style::Lines) => {
                    let marker = Marker { colour: palette.faint_text, ..Marker::of_curve(0, palette) };
                    marker.draw_hollow(centre, 0.38 * size, palette, canvas);
                }
                Sample::Guide => {
                    canvas.line(*place, *place + (1.2 * size, 0.0), paint::guide_pen(size, palette));
                }
            }
            let text = Text::regular(words, size, palette.text).shrunk_to(*room);
            paint::text_from(*place + (SAMPLE_WIDTH * size, 0.0), text, canvas);
        }
    }
}

fn samples<T>(plot: &Plot<T>) -> Vec<(Sample, &str)> {
    let mut samples = Vec::new();
    for (index, curve) in plot.curves.iter().enumerate() {
        if !curve.name.is_empty() {
            samples.push((Sample::Curve(index), curve.name.as_str()));
        }
    }
    if plot.values().any(|value| value.is_hollow) {
        samples.push((Sample::Hollow(plot.style), plot.hollow_means));
    }
    if let Some((_, name)) = &plot.guide {
        samples.push((Sample::Guide, name));
    }
    samples
}
