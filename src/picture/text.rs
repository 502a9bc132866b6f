//! Lines of text: their typeface, their width, and where they break.

use std::sync::LazyLock;

use skrifa::charmap::Charmap;
use skrifa::instance::{LocationRef, Size};
use skrifa::metrics::GlyphMetrics;
use skrifa::{FontRef, MetadataProvider};
use unicode_bidi::ParagraphBidiInfo;
use unicode_script::{Script, UnicodeScript};

use super::{Colour, Point, raster};

/// The built-in typeface, of the window and of exported pictures.
pub static REGULAR_FONT: &[u8] = include_bytes!("../../assets/fonts/Inter-Regular.otf");
pub static STRONG_FONT: &[u8] = include_bytes!("../../assets/fonts/Inter-SemiBold.otf");

/// The window rounds text to whole pixels, so it can come out this much wider than it measures.
pub const WIDTH_ALLOWANCE: f64 = 1.04;

static REGULAR: LazyLock<Font> = LazyLock::new(|| Font::new(REGULAR_FONT));
static STRONG: LazyLock<Font> = LazyLock::new(|| Font::new(STRONG_FONT));

/// A few characters, centred on a point.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    pub text: &'a str,
    pub size: f64,
    pub colour: Colour,
    pub strong: bool,
}

impl<'a> Text<'a> {
    /// Where the letters stand, if digits and capitals are to be centred on `centre`.
    pub fn baseline(self, centre: Point) -> f64 {
        centre.y + 0.364 * self.size
    }

    /// Text in the regular weight, as for coordinates.
    pub fn regular(text: &'a str, size: f64, colour: Colour) -> Self {
        Self { text, size, colour, strong: false }
    }

    /// Text in the heavier weight, as for numbers on the board.
    pub fn strong(text: &'a str, size: f64, colour: Colour) -> Self {
        Self { text, size, colour, strong: true }
    }

    /// How wide the text is.
    pub fn width(self) -> f64 {
        let font = if self.strong { &STRONG } else { &REGULAR };
        let mut ems = 0.0;
        for letter in self.text.chars() {
            match font.advance(letter) {
                Some(advance) => ems += advance,
                None => return self.size * raster::shaped_width(self.text, self.strong),
            }
        }
        self.size * ems
    }

    /// The same text, smaller if it would be wider than `width`.
    pub fn shrunk_to(mut self, width: f64) -> Self {
        let natural_width = self.width();
        if natural_width > width {
            self.size *= width / natural_width;
        }
        self
    }
}

/// The widths of a built-in font's letters. The window asks in every frame, so text is not shaped for this.
struct Font {
    glyphs: Charmap<'static>,
    metrics: GlyphMetrics<'static>,
}

impl Font {
    fn new(bytes: &'static [u8]) -> Self {
        #[expect(clippy::expect_used, reason = "the fonts are part of the program")]
        let font = FontRef::new(bytes).expect("a built-in font is valid");
        Self {
            glyphs: font.charmap(),
            metrics: font.glyph_metrics(Size::new(1000.0), LocationRef::default()),
        }
    }

    /// A letter's width in ems, if the font has it.
    fn advance(&self, letter: char) -> Option<f64> {
        let thousandths = self.metrics.advance_width(self.glyphs.map(letter)?)?;
        Some(f64::from(thousandths) / 1000.0)
    }
}

/// Whether the built-in typeface has the letter.
pub fn is_built_in(letter: char) -> bool {
    letter.is_ascii() || REGULAR.glyphs.map(letter).is_some()
}

/// Breaks a text at spaces into lines no wider than `width`. A longer word is broken too.
pub fn wrapped<'a>(text: Text<'a>, width: f64) -> Vec<&'a str> {
    let fits = |line: &str| Text { text: line, ..text }.width() <= width;
    let mut lines = Vec::new();
    let mut rest = text.text.trim();
    while !rest.is_empty() {
        let mut end = rest.len();
        if !fits(rest) {
            let ends: Vec<usize> = rest.char_indices().map(|(at, letter)| at + letter.len_utf8()).collect();
            // A line takes at least one character, however narrow it is.
            let fitting = ends.partition_point(|&end| fits(&rest[..end])).max(1);
            end = ends[fitting - 1];
            if !rest[end..].starts_with(' ') {
                end = rest[..end].rfind(' ').unwrap_or(end);
            }
        }
        lines.push(rest[..end].trim_end());
        rest = rest[end..].trim_start();
    }
    lines
}

/// A part of a line that has one direction, and needs one font.
pub struct Run<'a> {
    pub text: &'a str,
    pub is_right_to_left: bool,
}

/// The runs of a line, in the order in which they stand from left to right.
pub fn runs(line: &str) -> Vec<Run<'_>> {
    if line.chars().all(is_built_in) {
        return vec![Run { text: line, is_right_to_left: false }];
    }
    let (levels, ranges) = ParagraphBidiInfo::new(line, None).visual_runs(0..line.len());
    let mut runs = Vec::new();
    for range in ranges {
        let is_right_to_left = levels[range.start].is_rtl();
        let mut pieces = split_by_script(&line[range]);
        if is_right_to_left {
            pieces.reverse();
        }
        runs.extend(pieces.into_iter().map(|text| Run { text, is_right_to_left }));
    }
    runs
}

/// Splits a text where its script changes. All that the built-in typeface has counts as one script.
fn split_by_script(mut text: &str) -> Vec<&str> {
    let mut pieces = Vec::new();
    while let Some(first) = text.chars().next() {
        let rest = &text[first.len_utf8()..];
        let rest = rest.trim_start_matches(|letter| continues_run(first, letter));
        pieces.push(&text[..text.len() - rest.len()]);
        text = rest;
    }
    pieces
}

/// Whether `letter` can be in a run that begins with `first`. Spaces and combining marks always can.
fn continues_run(first: char, letter: char) -> bool {
    if letter == ' ' || letter.script() == Script::Inherited {
        return true;
    }
    if is_built_in(first) || is_built_in(letter) {
        return is_built_in(first) && is_built_in(letter);
    }
    letter.script_extension().iter().any(|script| script == first.script())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_split_where_its_direction_or_its_font_changes() {
        let texts = |line| runs(line).into_iter().map(|run| run.text).collect::<Vec<_>>();
        assert_eq!(texts("Tour 5, ход коня"), ["Tour 5, ход коня"]);
        assert_eq!(texts("A घोड़े की चाल। 騎士 8"), ["A ", "घोड़े की चाल। ", "騎士 ", "8"]);
        // The line begins in Hebrew, so it ends on the left.
        assert_eq!(texts("מסע Euler פרש!"), ["!", "פרש", " ", "Euler", "מסע "]);
    }
}
