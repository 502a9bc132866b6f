//! Drawings as the pages of a PDF.
//!
//! usvg reads each drawing and shapes its text, as it does for pixels. What is left is groups, paths in
//! plain colours and placed glyphs, and PDF has an operator for each.

mod glyphs;

use std::io::{self, Write};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::{Content, Filter, Pdf, Rect, Ref, TextStr};
use resvg::tiny_skia::{self, PathSegment, Point, Transform};
use resvg::usvg::fontdb::Database;
use resvg::usvg::{self, FillRule, Group, Node, Paint};

use self::glyphs::Glyphs;
use super::paper::PIXELS_PER_POINT;
use super::{Drawing, raster};

/// A PDF document in the making.
pub struct PdfWriter {
    pdf: Pdf,
    next_id: Ref,
    /// Every page refers to these two objects, which are written last.
    page_list: Ref,
    resources: Ref,
    pages: Vec<Ref>,
    glyphs: Glyphs,
    /// That of the first page.
    title: String,
}

impl PdfWriter {
    pub fn new() -> Self {
        let mut next_id = Ref::new(1);
        Self {
            pdf: Pdf::new(),
            page_list: next_id.bump(),
            resources: next_id.bump(),
            next_id,
            pages: Vec::new(),
            glyphs: Glyphs::default(),
            title: String::new(),
        }
    }

    /// Adds a page of the drawing's own size.
    pub fn add_page(&mut self, drawing: &Drawing) -> io::Result<()> {
        if self.pages.is_empty() {
            self.title.clone_from(&drawing.title);
        }
        let tree = raster::parse(&drawing.svg)?;
        let scale = 1.0 / PIXELS_PER_POINT as f32;
        let width = drawing.width as f32 * scale;
        let height = drawing.height as f32 * scale;
        let mut content = Content::new();
        // In a PDF, y goes up.
        content.transform([scale, 0.0, 0.0, -scale, 0.0, height]);
        self.draw_group(tree.root(), tree.fontdb(), &mut content);

        let stream = self.next_id.bump();
        self.pdf.stream(stream, &compressed(&content.finish())?).filter(Filter::FlateDecode);
        let id = self.next_id.bump();
        self.pages.push(id);
        let mut page = self.pdf.page(id);
        page.parent(self.page_list).media_box(Rect::new(0.0, 0.0, width, height)).contents(stream);
        page.pair(pdf_writer::Name(b"Resources"), self.resources);
        Ok(())
    }

    /// The whole file.
    pub fn finish(mut self) -> Vec<u8> {
        self.glyphs.write_fonts(self.resources, &mut self.pdf, &mut self.next_id);
        self.pdf.pages(self.page_list).count(self.pages.len() as i32).kids(self.pages);
        self.pdf.catalog(self.next_id.bump()).pages(self.page_list);
        self.pdf.document_info(self.next_id.bump()).title(TextStr(&self.title));
        self.pdf.finish()
    }

    fn draw_group(&mut self, group: &Group, fonts: &Database, content: &mut Content) {
        content.save_state().transform(matrix(group.transform()));
        if let Some(clip) = group.clip_path() {
            for node in clip.root().children() {
                if let Node::Path(path) = node {
                    trace(path.data(), content);
                }
            }
            content.clip_nonzero().end_path();
        }
        for node in group.children() {
            match node {
                Node::Group(inner) => self.draw_group(inner, fonts, content),
                Node::Path(path) => draw_path(path, content),
                Node::Text(text) => self.draw_text(text, fonts, content),
                // Our drawings have none.
                Node::Image(_) => {}
            }
        }
        content.restore_state();
    }

    fn draw_text(&mut self, text: &usvg::Text, fonts: &Database, content: &mut Content) {
        for span in text.layouted() {
            let Some([red, green, blue]) = span.fill.as_ref().and_then(|fill| rgb(fill.paint())) else {
                continue;
            };
            content.set_fill_rgb(red, green, blue).begin_text();
            self.glyphs.show(span, fonts, content);
            content.end_text();
        }
    }
}

fn draw_path(path: &usvg::Path, content: &mut Content) {
    // In SVG a line has a fill too. It encloses nothing, but a PDF reader would draw it one pixel wide.
    if let Some(stroke) = path.stroke()
        && let Some([red, green, blue]) = rgb(stroke.paint())
    {
        let dashes = stroke.dasharray().unwrap_or_default().iter().copied();
        content.set_stroke_rgb(red, green, blue).set_line_width(stroke.width().get());
        content.set_dash_pattern(dashes, 0.0);
        trace(path.data(), content);
        content.stroke();
    } else if let Some(fill) = path.fill()
        && let Some([red, green, blue]) = rgb(fill.paint())
    {
        content.set_fill_rgb(red, green, blue);
        trace(path.data(), content);
        match fill.rule() {
            FillRule::NonZero => content.fill_nonzero(),
            FillRule::EvenOdd => content.fill_even_odd(),
        };
    }
}

/// Makes `path` the current path.
fn trace(path: &tiny_skia::Path, content: &mut Content) {
    let mut here = Point::zero();
    for segment in path.segments() {
        match segment {
            PathSegment::MoveTo(to) => {
                content.move_to(to.x, to.y);
                here = to;
            }
            PathSegment::LineTo(to) => {
                content.line_to(to.x, to.y);
                here = to;
            }
            PathSegment::QuadTo(control, to) => {
                // PDF has only cubic curves. This one is the same curve.
                let first = two_thirds_of_the_way(here, control);
                let second = two_thirds_of_the_way(to, control);
                content.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
                here = to;
            }
            PathSegment::CubicTo(first, second, to) => {
                content.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
                here = to;
            }
            PathSegment::Close => {
                content.close_path();
            }
        }
    }
}

fn two_thirds_of_the_way(from: Point, to: Point) -> Point {
    Point::from_xy((from.x + 2.0 * to.x) / 3.0, (from.y + 2.0 * to.y) / 3.0)
}

/// Red, green and blue from 0 to 1, if the paint is a plain colour.
fn rgb(paint: &Paint) -> Option<[f32; 3]> {
    let Paint::Color(colour) = paint else { return None };
    Some([colour.red, colour.green, colour.blue].map(|channel| f32::from(channel) / 255.0))
}

fn matrix(Transform { sx, ky, kx, sy, tx, ty }: Transform) -> [f32; 6] {
    [sx, ky, kx, sy, tx, ty]
}

fn compressed(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes)?;
    encoder.finish()
}
