//! SVG as pixels. resvg does all the drawing, and needs no display.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::fontdb::{Database, Source, Stretch, Style, Weight};
use resvg::usvg::{Options, Tree};
use skrifa::{FontRef, MetadataProvider};

use super::text::is_built_in;
use super::{Bitmap, Canvas, Colour, Point, REGULAR_FONT, STRONG_FONT, SvgCanvas, Text};

static BUILT_IN_FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| Arc::new(built_in_fonts()));
/// Loaded when a picture first has a letter that the built-in fonts lack.
static ALL_FONTS: LazyLock<Arc<Database>> = LazyLock::new(|| Arc::new(all_fonts()));

/// A finished picture. It borrows nothing from its scene, so any thread can write it.
pub struct Drawing {
    pub width: u32,
    pub height: u32,
    /// What it is of, in a line.
    pub title: String,
    pub svg: String,
}

impl Drawing {
    /// The drawing as pixels, `scale` to each of its own.
    pub fn to_bitmap(&self, scale: f64) -> io::Result<Bitmap> {
        let width = (f64::from(self.width) * scale).max(1.0) as u32;
        let height = (f64::from(self.height) * scale).max(1.0) as u32;
        let rgba = render(&self.svg, width, height)?;
        let pixels = rgba.as_chunks().0.iter().map(|&[red, green, blue, _]| Colour([red, green, blue]));
        Ok(Bitmap { width: width as usize, height: height as usize, pixels: pixels.collect() })
    }
}

/// An SVG document stretched to `width` by `height` pixels, as premultiplied RGBA.
pub fn render(svg: &str, width: u32, height: u32) -> io::Result<Vec<u8>> {
    let tree = parse(svg)?;
    let mut pixmap = Pixmap::new(width, height).ok_or_else(|| io::Error::other("the picture is empty"))?;
    let stretch =
        Transform::from_scale(width as f32 / tree.size().width(), height as f32 / tree.size().height());
    resvg::render(&tree, stretch, &mut pixmap.as_mut());
    Ok(pixmap.take())
}

/// The width in ems of a line that needs the system's fonts.
pub fn shaped_width(text: &str, strong: bool) -> f64 {
    // Every frame of an animation measures the same title, and each measurement reads a font file.
    static KNOWN: Mutex<BTreeMap<(String, bool), f64>> = Mutex::new(BTreeMap::new());
    const MOST_KNOWN: usize = 1000;
    const SIZE: f64 = 100.0;

    let mut known = KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
    if known.len() >= MOST_KNOWN {
        known.clear();
    }
    *known.entry((text.to_owned(), strong)).or_insert_with(|| {
        let mut canvas = SvgCanvas::new(1, 1, "");
        canvas.text_from(Point::ZERO, Text { text, size: SIZE, colour: Colour::INK, strong });
        // Text that shows nothing has no box.
        let bounds = parse(&canvas.finish()).ok().and_then(|tree| tree.root().bounding_box());
        bounds.map_or(0.0, |bounds| f64::from(bounds.width()) / SIZE)
    })
}

/// Reads SVG, and shapes its text.
pub fn parse(svg: &str) -> io::Result<Tree> {
    let foreign: BTreeSet<char> = svg.chars().filter(|&letter| !is_built_in(letter)).collect();
    let fonts = if foreign.is_empty() { &BUILT_IN_FONTS } else { &ALL_FONTS };
    // resvg would leave a gap for a letter that no font has.
    let mut svg = Cow::from(svg);
    for letter in missing_from(fonts, foreign) {
        svg = svg.replace(letter, "?").into();
    }
    let options = Options { fontdb: Arc::clone(fonts), ..Options::default() };
    Tree::from_str(&svg, &options).map_err(io::Error::other)
}

/// Those of `letters` that are in none of the fonts.
fn missing_from(fonts: &Database, mut letters: BTreeSet<char>) -> BTreeSet<char> {
    for face in fonts.faces() {
        if letters.is_empty() {
            break;
        }
        fonts.with_face_data(face.id, |bytes, index| {
            if let Ok(font) = FontRef::from_index(bytes, index) {
                let glyphs = font.charmap();
                letters.retain(|&letter| glyphs.map(letter).is_none());
            }
        });
    }
    letters
}

fn built_in_fonts() -> Database {
    let mut fonts = Database::new();
    for font in [REGULAR_FONT, STRONG_FONT] {
        fonts.load_font_source(Source::Binary(Arc::new(font)));
    }
    fonts
}

/// resvg takes the first font that has a letter, so those that look most like a built-in title come first.
fn all_fonts() -> Database {
    let mut system = Database::new();
    system.load_system_fonts();
    let mut faces: Vec<_> = system.faces().collect();
    faces.sort_by_key(|face| {
        // This font of macOS has a box for every letter.
        let is_placeholder = face.post_script_name.contains("LastResort");
        let is_plain = face.style == Style::Normal && face.stretch == Stretch::Normal && !face.monospaced;
        let is_sans = face.post_script_name.contains("Sans");
        (is_placeholder, !is_plain, !is_sans, face.weight.0.abs_diff(Weight::SEMIBOLD.0))
    });
    let mut fonts = built_in_fonts();
    for face in faces {
        fonts.push_face_info(face.clone());
    }
    fonts
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::picture::Rect;

    const WIDTH: usize = 600;
    const SIZE: f64 = 40.0;

    /// The ink in each column of pixels, from the first that has some to the last, and where that begins.
    fn ink_of(text: &str) -> (Vec<u32>, usize) {
        let mut canvas = SvgCanvas::new(WIDTH as u32, 80, "");
        canvas.text(Point::new(WIDTH as f64 / 2.0, 40.0), Text::strong(text, SIZE, Colour::INK));
        let mut columns = vec![0; WIDTH];
        for (index, pixel) in render(&canvas.finish(), WIDTH as u32, 80).unwrap().chunks(4).enumerate() {
            columns[index % WIDTH] += u32::from(pixel[3]);
        }
        let first = columns.iter().position(|&ink| ink > 0).unwrap();
        let last = columns.iter().rposition(|&ink| ink > 0).unwrap();
        (columns[first..=last].to_vec(), first)
    }

    #[test]
    fn text_is_centred_and_as_wide_as_it_measures() {
        for text in ["Knight 1,728 & <b>", "מסע הפרש", "Tour جولة الحصان 8", "騎士 8×8 घोड़ा"]
        {
            let (ink, left) = ink_of(text);
            let width = Text::strong(text, SIZE, Colour::INK).width();
            assert!((width - ink.len() as f64).abs() < 0.4 * SIZE, "{text}: {width} for {}", ink.len());
            assert!((left + ink.len() / 2).abs_diff(WIDTH / 2) < 6, "{text}");
        }
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn arabic_is_joined_and_read_from_the_right_even_beside_latin() {
        let has_dejavu = ALL_FONTS.faces().any(|face| face.post_script_name.starts_with("DejaVuSans"));
        assert!(has_dejavu, "install fonts-dejavu-core");
        // These four letters join, so there is ink in every column.
        let (word, _) = ink_of("جميل");
        assert!(!word.contains(&0));

        // The word that is read first stands on the right. Its lam and alef are one glyph.
        let (word, _) = ink_of("سلم");
        let (line, _) = ink_of("سلم Tour لا");
        let last_word = line.rsplit(|&ink| ink == 0).next().unwrap();
        let total = |columns: &[u32]| f64::from(columns.iter().sum::<u32>());
        assert!(last_word.len().abs_diff(word.len()) <= 1);
        assert!((total(last_word) / total(&word) - 1.0).abs() < 0.03);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn a_letter_that_no_font_has_is_a_question_mark() {
        // Unicode has no letters in this plane.
        assert_eq!(ink_of("\u{50000}"), ink_of("?"));
    }

    #[test]
    fn any_text_can_be_drawn() {
        use rand::SeedableRng;
        use rand::seq::IndexedRandom;

        let letters: Vec<char> =
            "aﬁ8 <&\"(\n\0\u{85}\u{301}\u{200d}\u{202e}\u{2067}\u{2069}\u{2029}\u{ffff}\u{10ffff}שלاـकि्騎😀"
                .chars()
                .collect();
        let mut random = rand_pcg::Pcg64::seed_from_u64(1);
        for length in 0..60 {
            let text: String = (0..length % 12).filter_map(|_| letters.choose(&mut random)).collect();
            let mut canvas = SvgCanvas::new(20, 20, &text);
            canvas.text(Point::new(10.0, 10.0), Text::regular(&text, 10.0, Colour::INK));
            assert!(render(&canvas.finish(), 20, 20).is_ok(), "{text:?}");
        }
    }

    #[test]
    fn every_pixel_of_a_bitmap_keeps_its_colour_and_its_place() {
        let colour = |index: usize| Colour([((index % 37).pow(2) / 7 % 5 * 50) as u8, (index / 90) as u8, 9]);
        let bitmap = Bitmap { width: 37, height: 11, pixels: (0..37 * 11).map(colour).collect() };
        let mut canvas = SvgCanvas::new(37, 11, "");
        canvas.bitmap(Rect::new(0.0, 0.0, 37.0, 11.0), bitmap.clone());
        let drawing = canvas.into_drawing();
        for (index, &pixel) in drawing.to_bitmap(3.0).unwrap().pixels.iter().enumerate() {
            let (across, down) = (index % (3 * 37), index / (3 * 37));
            assert_eq!(pixel, bitmap.pixels[down / 3 * 37 + across / 3]);
        }
    }
}
