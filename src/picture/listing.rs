//! Lines of code in a box, for an exported picture.

use super::{Canvas, Figure, Palette, Point, Rect, Text};

/// As multiples of the text's size: a line's height, the width of a column of characters, and the room
/// between the box's sides and its text.
const LINE_HEIGHT: f64 = 1.5;
const COLUMN_WIDTH: f64 = 0.56;
const PADDING: f64 = 0.8;
/// The heading and the gaps above and below the lines take as much room as this many lines.
const SPARE_LINES: f64 = 2.0;

/// Some lines under a heading.
pub struct Listing {
    pub heading: &'static str,
    pub lines: Vec<String>,
    /// The lines to light.
    pub lit: Vec<usize>,
    /// How many characters the box is wide. A longer line is set smaller.
    pub columns: usize,
}

impl Listing {
    /// The width and the height, if the text's size is 1.
    fn proportions(&self) -> (f64, f64) {
        let width = self.columns as f64 * COLUMN_WIDTH + 2.0 * PADDING;
        (width, (self.lines.len() as f64 + SPARE_LINES) * LINE_HEIGHT)
    }
}

impl Figure for Listing {
    fn draw(&self, area: Rect, _text_size: f64, palette: &Palette, canvas: &mut dyn Canvas) {
        let (width, height) = self.proportions();
        let size = (area.width() / width).min(area.height() / height);
        let line_height = area.height() / height * LINE_HEIGHT;
        let heading = Text::strong(self.heading, size, palette.faint_text);
        canvas.text_from(Point::new(area.x0, area.y0 + 0.5 * line_height), heading);
        let frame = Rect { y0: area.y0 + 1.2 * line_height, ..area };
        canvas.rect(frame, 0.4 * size, palette.border);
        canvas.rect(frame.inset(-1.0), 0.4 * size, palette.panel);

        for (index, line) in self.lines.iter().enumerate() {
            let top = frame.y0 + (index as f64 + 0.4) * line_height;
            let row = Rect::new(frame.x0 + 1.0, top, frame.x1 - 1.0, top + line_height);
            let is_lit = self.lit.contains(&index);
            if is_lit {
                canvas.rect(row, 0.0, palette.selected);
                canvas.rect(Rect { x1: row.x0 + 0.25 * size, ..row }, 0.0, palette.accent);
            }
            let squeeze = (self.columns as f64 / line.chars().count() as f64).min(1.0);
            for (column, words) in pieces(line) {
                let x = frame.x0 + (PADDING + column as f64 * COLUMN_WIDTH * squeeze) * size;
                let text = Text { text: words, size: squeeze * size, colour: palette.text, strong: is_lit };
                canvas.text_from(Point::new(x, row.center().y), text.shrunk_to(row.x1 - x));
            }
        }
    }

    fn description(&self) -> String {
        match self.lit.first().and_then(|&index| self.lines.get(index)) {
            Some(line) => format!("{}, at: {}", self.heading, line.trim()),
            None => self.heading.to_owned(),
        }
    }

    fn aspect(&self) -> f64 {
        let (width, height) = self.proportions();
        width / height
    }
}

/// The parts of a line that stand apart, each with the column that it begins in.
/// The typeface is not monospaced, so indentation is kept by placing each part.
fn pieces(line: &str) -> Vec<(usize, &str)> {
    const GAP: &str = "  ";
    let mut pieces = Vec::new();
    let mut column = 0;
    for part in line.split(GAP) {
        let words = part.trim_start();
        if !words.is_empty() {
            pieces.push((column + part.len() - words.len(), words));
        }
        column += part.chars().count() + GAP.len();
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_part_of_a_line_keeps_its_column() {
        assert_eq!(pieces("     if n ≥ 2: go   # why"), [(5, "if n ≥ 2: go"), (20, "# why")]);
        assert_eq!(pieces("    "), []);
    }
}
