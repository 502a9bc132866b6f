//! What the colours and marks of a board or a plot mean.

use kurbo::Size as Extent;

use super::plot::Sample;
use super::text::wrapped;
use super::themed::Themed;
use super::{Bitmap, Canvas, Colour, Palette, Point, Rect, Sign, Text};

// These are multiples of the text size.
const LINE_HEIGHT: f64 = 1.7;
const SWATCH_SIDE: f64 = 1.45;
const SAMPLE_WIDTH: f64 = 1.1;
const GRADIENT_WIDTH: f64 = 8.0;
const GAP_WITHIN_KEY: f64 = 0.5;
const GAP_BETWEEN_KEYS: f64 = 1.3;

/// One entry of a legend.
pub enum Key {
    Swatch(Colour, Sign, &'static str),
    Words(String),
    /// Colours from a low value to a high one, and what the values are.
    Scale {
        colour: fn(f32) -> Colour,
        low: String,
        high: String,
        meaning: &'static str,
    },
    /// A mark of a plot.
    Sample(Sample, String),
}

/// Keys side by side, in as many lines as they need.
pub struct Legend {
    /// Each part, and its place from the legend's top left corner.
    parts: Vec<(Part, Rect)>,
    text_size: f64,
    pub extent: Extent,
}

enum Part {
    Words(String),
    Swatch(Colour, Sign),
    Gradient(fn(f32) -> Colour),
    Sample(Sample),
}

impl Legend {
    /// Lays the keys out within `width`. A key is broken only if it does not fit a line of its own.
    pub fn new(keys: Vec<Key>, text_size: f64, width: f64) -> Self {
        let mut legend = Self { parts: Vec::new(), text_size, extent: Extent::ZERO };
        let gap = GAP_WITHIN_KEY * text_size;
        let line_height = legend.line_height();
        // The first key starts a line.
        let mut left = f64::INFINITY;
        for key in keys {
            let parts = legend.parts_of(key, width);
            let key_width: f64 = parts.iter().map(|part| legend.width_of(part) + gap).sum();
            for (index, part) in parts.into_iter().enumerate() {
                let part_width = legend.width_of(&part);
                let needed = if index == 0 { key_width - gap } else { part_width };
                if left + needed > width {
                    left = 0.0;
                    legend.extent.height += line_height;
                }
                let bottom = legend.extent.height;
                let place = Rect::new(left, bottom - line_height, left + part_width, bottom);
                legend.parts.push((part, place));
                legend.extent.width = legend.extent.width.max(place.x1);
                left = place.x1 + gap;
            }
            left += GAP_BETWEEN_KEYS * text_size - gap;
        }
        legend
    }

    pub fn line_height(&self) -> f64 {
        LINE_HEIGHT * self.text_size
    }

    /// Each piece of text, and its place from the legend's top left corner.
    pub fn words(&self) -> Vec<(&str, Rect)> {
        let mut words = Vec::new();
        for (part, place) in &self.parts {
            if let Part::Words(text) = part {
                words.push((text.as_str(), *place));
            }
        }
        words
    }

    pub fn draw(&self, top_left: Point, palette: &Palette, canvas: &mut dyn Canvas) {
        const STRIPES: usize = 48;
        let size = self.text_size;
        for (part, place) in &self.parts {
            let centre = top_left + place.center().to_vec2();
            match *part {
                Part::Words(ref words) => canvas.text(centre, Text::regular(words, size, palette.text)),
                Part::Swatch(colour, sign) => {
                    let swatch = Rect::from_center_size(centre, (place.width(), place.width()));
                    let canvas = &mut Themed { canvas: &mut *canvas, palette };
                    canvas.rect(swatch, 0.25 * size, colour);
                    sign.draw(centre, 0.4 * size, canvas);
                }
                Part::Gradient(colour) => {
                    let bar = Rect::from_center_size(centre, (place.width(), 1.15 * size));
                    canvas.rect(bar.inflate(0.08 * size, 0.08 * size), 0.0, palette.border);
                    let stripes = (0..STRIPES).map(|stripe| colour(stripe as f32 / (STRIPES - 1) as f32));
                    let pixels = stripes.map(|stripe| palette.mark(stripe)).collect();
                    canvas.bitmap(bar, Bitmap { width: STRIPES, height: 1, pixels });
                }
                Part::Sample(sample) => sample.draw(centre, size, palette, canvas),
            }
        }
    }

    /// A key's pictures, and then its words in lines that fit `width`.
    fn parts_of(&self, key: Key, width: f64) -> Vec<Part> {
        let (mut parts, words) = match key {
            Key::Words(words) => (Vec::new(), words),
            Key::Swatch(colour, sign, meaning) => (vec![Part::Swatch(colour, sign)], meaning.to_owned()),
            Key::Sample(sample, meaning) => (vec![Part::Sample(sample)], meaning),
            Key::Scale { colour, low, high, meaning } => {
                (vec![Part::Words(low), Part::Gradient(colour)], format!("{high} {meaning}"))
            }
        };
        for line in wrapped(Text::regular(&words, self.text_size, Colour::INK), width) {
            parts.push(Part::Words(line.to_owned()));
        }
        parts
    }

    fn width_of(&self, part: &Part) -> f64 {
        match part {
            Part::Words(words) => Text::regular(words, self.text_size, Colour::INK).width(),
            Part::Swatch(..) => SWATCH_SIDE * self.text_size,
            Part::Gradient(_) => GRADIENT_WIDTH * self.text_size,
            Part::Sample(_) => SAMPLE_WIDTH * self.text_size,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn at_any_width_every_word_is_shown_and_no_parts_overlap() {
        let story = "c3 is cut off, since every square that leads to it has been visited";
        for width in (100..700).step_by(37).map(f64::from) {
            let keys = vec![
                Key::Swatch(Colour::GREEN, Sign::Tick, "a tour"),
                Key::Scale { colour: Colour::heat, low: "0".into(), high: "9".into(), meaning: "visits" },
                Key::Words(story.into()),
            ];
            let legend = Legend::new(keys, 12.0, width);
            let words: Vec<&str> = legend.words().into_iter().map(|(words, _)| words).collect();
            assert_eq!(words.join(" "), format!("a tour 0 9 visits {story}"));
            assert!(legend.extent.width <= width);
            for (index, (_, place)) in legend.parts.iter().enumerate() {
                for (_, earlier) in &legend.parts[..index] {
                    assert!(place.intersect(*earlier).area() < 1e-6, "{place} at {width}");
                }
            }
        }
    }
}
