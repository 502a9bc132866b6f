//! A page's legend: its keys side by side, in as many centred lines as they need.

use super::{LINE, MARGIN, UNITS};
use crate::picture::{Bitmap, Canvas, Colour, Key, Palette, Point, Rect, Sign, Text};

/// In units.
const TEXT_SIZE: f64 = 0.9;
const SWATCH: f64 = 1.3;
const GRADIENT: f64 = 7.0;
const GAP: f64 = 0.45;
const GAP_BETWEEN_KEYS: f64 = 1.4;

pub struct Legend {
    lines: Vec<Vec<Part>>,
    unit: f64,
}

enum Part {
    Words(String),
    Swatch(Colour, Sign),
    Gradient(fn(f32) -> Colour),
    /// A width in units.
    Space(f64),
}

impl Legend {
    pub fn new(keys: Vec<Key>, unit: f64) -> Self {
        let mut legend = Self { lines: Vec::new(), unit };
        for key in keys {
            let parts = parts_of(key);
            let needed = legend.width_of(&parts) + GAP_BETWEEN_KEYS * unit;
            let fits =
                legend.lines.last().is_some_and(|line| legend.width_of(line) + needed <= legend.room());
            if fits && let Some(line) = legend.lines.last_mut() {
                line.push(Part::Space(GAP_BETWEEN_KEYS));
                line.extend(parts);
            } else {
                legend.lines.push(parts);
            }
        }
        legend
    }

    pub fn width(&self) -> f64 {
        self.lines.iter().map(|line| self.width_of(line)).fold(0.0, f64::max)
    }

    pub fn height(&self) -> f64 {
        if self.lines.is_empty() { 0.0 } else { (self.lines.len() as f64 + 0.4) * LINE * self.unit }
    }

    /// Draws the lines centred below `top`.
    pub fn draw(&self, top: Point, palette: &Palette, canvas: &mut impl Canvas) {
        for (index, line) in self.lines.iter().enumerate() {
            let y = top.y + (index as f64 + 0.5) * LINE * self.unit;
            let mut left = top.x - self.width_of(line) / 2.0;
            for part in line {
                let width = self.part_width(part);
                let rect = Rect::from_center_size((left + width / 2.0, y), (width, SWATCH * self.unit));
                self.draw_part(part, rect, palette, canvas);
                left += width;
            }
        }
    }

    fn draw_part(&self, part: &Part, rect: Rect, palette: &Palette, canvas: &mut impl Canvas) {
        const STRIPES: usize = 32;
        match part {
            Part::Words(words) => canvas.text(rect.center(), self.text(words, palette.text)),
            Part::Swatch(colour, sign) => {
                canvas.rect(rect, 0.2 * self.unit, *colour);
                sign.draw(rect.center(), 0.36 * self.unit, canvas);
            }
            Part::Gradient(colour) => {
                let pixels =
                    (0..STRIPES).map(|stripe| colour(stripe as f32 / (STRIPES - 1) as f32)).collect();
                canvas.bitmap(
                    rect.inset((0.0, -0.15 * self.unit)),
                    Bitmap { width: STRIPES, height: 1, pixels },
                );
            }
            Part::Space(_) => {}
        }
    }

    fn room(&self) -> f64 {
        (UNITS - 2.0 * MARGIN) * self.unit
    }

    /// Words leave room for a gradient and a number beside them.
    fn text<'a>(&self, words: &'a str, colour: Colour) -> Text<'a> {
        let room = self.room() - (GRADIENT + 3.0) * self.unit;
        Text::regular(words, TEXT_SIZE * self.unit, colour).shrunk_to(room)
    }

    fn part_width(&self, part: &Part) -> f64 {
        match part {
            Part::Words(words) => self.text(words, Colour::INK).width(),
            Part::Swatch(..) => SWATCH * self.unit,
            Part::Gradient(_) => GRADIENT * self.unit,
            Part::Space(units) => units * self.unit,
        }
    }

    fn width_of(&self, parts: &[Part]) -> f64 {
        parts.iter().map(|part| self.part_width(part)).sum()
    }
}

fn parts_of(key: Key) -> Vec<Part> {
    match key {
        Key::Words(words) => vec![Part::Words(words)],
        Key::Swatch(colour, sign, meaning) => {
            vec![Part::Swatch(colour, sign), Part::Space(GAP), Part::Words(meaning.to_string())]
        }
        Key::Scale { colour, low, high, meaning } => vec![
            Part::Words(low),
            Part::Space(GAP),
            Part::Gradient(colour),
            Part::Space(GAP),
            Part::Words(format!("{high} {meaning}")),
        ],
    }
}
