//! The glyphs that a PDF uses, embedded as Type 3 fonts.
//!
//! Such a font holds each glyph as a path, so it takes any kind of font file, and only the glyphs in use.
//! It also says which letters each glyph stands for, so that text can be searched and copied.

use foldhash::HashMap;
use pdf_writer::types::{SystemInfo, UnicodeCmap};
use pdf_writer::writers::Resources;
use pdf_writer::{Content, Name, Pdf, Rect, Ref, Str};
use resvg::tiny_skia::{Path, PathBuilder};
use resvg::usvg::fontdb::{Database, ID};
use resvg::usvg::layout::{PositionedGlyph, Span};
use resvg::usvg::{FontVariation, GlyphId};
use skrifa::instance::Size;
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, MetadataProvider, Tag};

use super::{matrix, trace};

/// A glyph's code is one byte.
const GLYPHS_PER_FONT: usize = 256;
/// The size at which outlines are stored.
const EM: f32 = 1000.0;

/// The glyphs so far, in the order in which they were first shown.
#[derive(Default)]
pub struct Glyphs {
    list: Vec<Glyph>,
    places: HashMap<Key, usize>,
}

/// The same shape can stand for different letters, and then it is stored once for each.
type Key = (ID, GlyphId, Vec<FontVariation>, String);

struct Glyph {
    /// A space has none.
    outline: Option<Path>,
    advance: f32,
    /// The em of its own font file, in which usvg places it.
    units_per_em: f32,
    letters: String,
}

impl Glyphs {
    /// Shows a span's glyphs, each at the place that the shaper gave it.
    pub fn show(&mut self, span: &Span, fonts: &Database, content: &mut Content) {
        let mut current_font = None;
        for placed in &span.positioned_glyphs {
            let Some(place) = self.place_of(placed, &span.variations, fonts) else { continue };
            let font = place / GLYPHS_PER_FONT;
            if current_font != Some(font) {
                content.set_font(Name(font_name(font).as_bytes()), 1.0);
                current_font = Some(font);
            }
            let em = self.list[place].units_per_em;
            content.set_text_matrix(matrix(placed.outline_transform().pre_scale(em, em)));
            content.show(Str(&[(place % GLYPHS_PER_FONT) as u8]));
        }
    }

    /// The glyph's place in the list, to which it is added if it is new.
    fn place_of(
        &mut self,
        placed: &PositionedGlyph,
        variations: &[FontVariation],
        fonts: &Database,
    ) -> Option<usize> {
        let key = (placed.font, placed.id, variations.to_vec(), placed.text.clone());
        if let Some(&place) = self.places.get(&key) {
            return Some(place);
        }
        let read =
            |bytes: &[u8], index| Glyph::read(FontRef::from_index(bytes, index).ok()?, placed, variations);
        let glyph = fonts.with_face_data(placed.font, read)??;
        let place = self.list.len();
        self.list.push(glyph);
        self.places.insert(key, place);
        Some(place)
    }

    /// Writes the fonts, and lists them in a dictionary of `resources`.
    pub fn write_fonts(&self, resources: Ref, pdf: &mut Pdf, next_id: &mut Ref) {
        let mut ids = Vec::new();
        for glyphs in self.list.chunks(GLYPHS_PER_FONT) {
            ids.push(write_font(glyphs, pdf, next_id));
        }
        let mut resources = pdf.indirect(resources).start::<Resources>();
        let mut fonts = resources.fonts();
        for (font, id) in ids.into_iter().enumerate() {
            fonts.pair(Name(font_name(font).as_bytes()), id);
        }
    }
}

fn font_name(font: usize) -> String {
    format!("F{font}")
}

fn write_font(glyphs: &[Glyph], pdf: &mut Pdf, next_id: &mut Ref) -> Ref {
    let system = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"UCS"), supplement: 0 };
    let mut letters = UnicodeCmap::<u8>::new(Name(b"Letters"), system);
    let mut names = Vec::new();
    let mut streams = Vec::new();
    for (code, glyph) in (0..=u8::MAX).zip(glyphs) {
        letters.pair_with_multiple(code, glyph.letters.chars());
        names.push(format!("g{code}"));
        let stream = next_id.bump();
        pdf.stream(stream, &glyph.content().finish());
        streams.push(stream);
    }
    let letters_id = next_id.bump();
    pdf.cmap(letters_id, &letters.finish());

    let id = next_id.bump();
    let mut font = pdf.type3_font(id);
    font.matrix([1.0 / EM, 0.0, 0.0, 1.0 / EM, 0.0, 0.0]).bbox(bounds_of(glyphs)).to_unicode(letters_id);
    font.first_char(0).last_char((glyphs.len() - 1) as u8).widths(glyphs.iter().map(|glyph| glyph.advance));
    let names = names.iter().map(|name| Name(name.as_bytes()));
    font.encoding_custom().differences().consecutive(0, names.clone());
    font.char_procs().pairs(names.zip(streams));
    id
}

/// The box that holds all these glyphs, and the origin.
fn bounds_of(glyphs: &[Glyph]) -> Rect {
    let mut all = Rect::new(0.0, 0.0, 0.0, 0.0);
    for outline in glyphs.iter().flat_map(|glyph| &glyph.outline) {
        let one = outline.bounds();
        all.x1 = all.x1.min(one.left());
        all.y1 = all.y1.min(one.top());
        all.x2 = all.x2.max(one.right());
        all.y2 = all.y2.max(one.bottom());
    }
    all
}

impl Glyph {
    fn read(font: FontRef, placed: &PositionedGlyph, variations: &[FontVariation]) -> Option<Self> {
        let size = Size::new(EM);
        let settings = variations.iter().map(|axis| (Tag::from_be_bytes(axis.tag), axis.value));
        let location = font.axes().location(settings);
        let id = placed.id.into();
        let mut pen = Pen(PathBuilder::new());
        font.outline_glyphs().get(id)?.draw(DrawSettings::unhinted(size, &location), &mut pen).ok()?;
        Some(Self {
            outline: pen.0.finish(),
            advance: font.glyph_metrics(size, &location).advance_width(id)?,
            units_per_em: font.metrics(size, &location).units_per_em.into(),
            letters: plain(&placed.text),
        })
    }

    /// The operators that draw it, in the text's colour.
    fn content(&self) -> Content {
        let Rect { x1, y1, x2, y2 } = bounds_of(std::slice::from_ref(self));
        let mut content = Content::new();
        content.start_shape_glyph(self.advance, x1, y1, x2, y2);
        if let Some(outline) = &self.outline {
            trace(outline, &mut content);
            content.fill_nonzero();
        }
        content
    }
}

/// Takes out what [`SvgCanvas`](crate::picture::SvgCanvas) put in to keep a line in order.
fn plain(letters: &str) -> String {
    letters.replace('\u{a0}', " ").replace(['\u{2067}', '\u{2069}'], "")
}

/// Collects a glyph's outline.
struct Pen(PathBuilder);

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
