//! A page's title, in as many lines as it needs, and the caption below it.

use super::{LINE, MARGIN, UNITS};
use crate::picture::text::wrapped;
use crate::picture::{Canvas, Colour, Palette, Point, Rect, Text};
use crate::words::shortened;

/// A longer title is cut off here. This many characters take about four lines.
const LONGEST_TITLE: usize = 300;
/// A title that needs more than two lines is set smaller. The sizes are in units.
const LARGE: f64 = 1.5;
const SMALL: f64 = 1.1;
/// The distance between a title's lines, as a multiple of its size.
const LEADING: f64 = 1.3;

pub struct Heading<'a> {
    lines: Vec<String>,
    size: f64,
    caption: &'a str,
    unit: f64,
}

impl<'a> Heading<'a> {
    pub fn new(title: &str, caption: &'a str, unit: f64) -> Self {
        let title = shortened(title, LONGEST_TITLE).replace(char::is_control, " ");
        // Another program may draw an SVG in a wider typeface, so the lines stop a little short.
        let room = 0.94 * (UNITS - 2.0 * MARGIN) * unit;
        let mut size = LARGE * unit;
        let mut lines = wrapped(Text::strong(&title, size, Colour::INK), room);
        if lines.len() > 2 {
            size = SMALL * unit;
            lines = wrapped(Text::strong(&title, size, Colour::INK), room);
        }
        Self { lines: lines.into_iter().map(str::to_owned).collect(), size, caption, unit }
    }

    pub fn width(&self) -> f64 {
        let caption = Text::regular(self.caption, self.unit, Colour::INK).width();
        self.lines.iter().map(|line| width_of(line, self.size)).fold(caption, f64::max)
    }

    pub fn height(&self) -> f64 {
        let mut height = self.lines.len() as f64 * LEADING * self.size;
        if !self.caption.is_empty() {
            height += LINE * self.unit;
        }
        if height > 0.0 { height + 0.65 * self.unit } else { 0.0 }
    }

    pub fn draw(&self, page: Rect, palette: &Palette, canvas: &mut impl Canvas) {
        let x = page.center().x;
        let mut top = page.y0 + MARGIN * self.unit;
        for line in &self.lines {
            canvas.text(
                Point::new(x, top + LEADING * self.size / 2.0),
                Text::strong(line, self.size, palette.text),
            );
            top += LEADING * self.size;
        }
        if !self.caption.is_empty() {
            let room = page.width() - 2.0 * MARGIN * self.unit;
            let text = Text::regular(self.caption, self.unit, palette.text).shrunk_to(room);
            canvas.text(Point::new(x, top + LINE * self.unit / 2.0), text);
        }
    }
}

fn width_of(line: &str, size: f64) -> f64 {
    Text::strong(line, size, Colour::INK).width()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_fits_the_page_and_keeps_its_letters() {
        let unit = 10.0;
        for title in
            ["Short".to_owned(), "A rather wordy title ".repeat(12), "W".repeat(280), "騎士".repeat(60)]
        {
            let heading = Heading::new(&title, "", unit);
            assert!(heading.width() <= (UNITS - 2.0 * MARGIN) * unit, "{title}");
            assert!(heading.size >= SMALL * unit);
            assert_eq!(heading.lines.concat().replace(' ', ""), title.replace(' ', ""));
        }
    }
}
