//! A canvas that writes SVG.

use std::collections::BTreeMap;
use std::fmt::Write;

use kurbo::{Size as Extent, Vec2};

use super::text::{Run, runs};
use super::{Bitmap, Canvas, Colour, Drawing, Pen, Point, Rect, Text, knight};

/// An SVG document in the making.
pub struct SvgCanvas {
    width: u32,
    height: u32,
    title: String,
    svg: String,
    /// How many groups have yet to be closed.
    groups: usize,
    /// A clip lasts to the end, so a page obeys it only for a lone board that runs past its frame.
    pub(super) obeys_clips: bool,
}

impl SvgCanvas {
    pub fn new(width: u32, height: u32, title: &str) -> Self {
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg"
  width="{width}" height="{height}" viewBox="0 0 {width} {height}"
  font-family="Inter, Helvetica, Arial, sans-serif" text-anchor="middle">
<title>{}</title>
"#,
            escaped(title)
        );
        Self { width, height, title: title.to_owned(), svg, groups: 0, obeys_clips: true }
    }

    /// A white sheet, on which several boards can be drawn.
    pub fn of_sheet(sheet: Extent, title: &str) -> Self {
        let mut canvas = Self::new(sheet.width as u32, sheet.height as u32, title);
        canvas.obeys_clips = false;
        canvas.rect(sheet.to_rect(), 0.0, Colour::WHITE);
        canvas
    }

    /// Moves all that is drawn from now on.
    pub(super) fn shift(&mut self, Vec2 { x, y }: Vec2) {
        self.groups += 1;
        self.add(format_args!(r#"<g transform="translate({x:.0} {y:.0})">"#));
    }

    /// The whole document, with its size.
    pub fn into_drawing(self) -> Drawing {
        Drawing { width: self.width, height: self.height, title: self.title.clone(), svg: self.finish() }
    }

    /// The whole document.
    pub fn finish(self) -> String {
        self.svg + &"</g>\n".repeat(self.groups) + "</svg>\n"
    }

    fn add(&mut self, element: std::fmt::Arguments) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.svg, "{element}");
    }

    /// Writes text that begins at `start`, on its baseline.
    ///
    /// resvg shapes each chunk of a text with one script and, at best, one font. So each run is made a chunk,
    /// by giving it a `y`. Without an `x`, it follows the one before it.
    fn write_runs(&mut self, Point { x, y }: Point, text: Text) {
        const RIGHT_TO_LEFT_ISOLATE: &str = "&#x2067;";
        const END_OF_ISOLATE: &str = "&#x2069;";
        let mut chunks = String::new();
        let runs = runs(text.text);
        for &Run { text, is_right_to_left } in &runs {
            let mut letters = escaped(text);
            if runs.len() > 1 {
                // An ordinary space at the end of a chunk would be dropped, or change sides.
                letters = letters.replace(' ', "\u{a0}");
            }
            if is_right_to_left {
                letters = format!("{RIGHT_TO_LEFT_ISOLATE}{letters}{END_OF_ISOLATE}");
            }
            chunks += &format!(r#"<tspan y="{y:.2}">{letters}</tspan>"#);
        }
        self.add(format_args!(r#"<text x="{x:.2}" text-anchor="start" {}>{chunks}</text>"#, style(text)));
    }
}

fn style(text: Text) -> String {
    let weight = if text.strong { 600 } else { 400 };
    format!(r#"font-size="{:.2}" font-weight="{weight}" fill="{}""#, text.size, text.colour)
}

/// A rectangle of pixels that have one colour.
struct Block {
    colour: Colour,
    x: usize,
    y: usize,
    width: usize,
    height: usize,
}

/// Covers a bitmap with blocks. Like pixels in a row make one, which grows down while the next row repeats them.
fn blocks_of(bitmap: &Bitmap) -> Vec<Block> {
    let mut blocks: Vec<Block> = Vec::new();
    // For each column, the index of the latest block that begins in it.
    let mut latest: Vec<Option<usize>> = vec![None; bitmap.width];
    for (y, row) in bitmap.pixels.chunks(bitmap.width.max(1)).enumerate() {
        let mut x = 0;
        for same in row.chunk_by(|one, next| one == next) {
            let (colour, width) = (same[0], same.len());
            if let Some(above) = latest[x].map(|index| &mut blocks[index])
                && (above.colour, above.width, above.y + above.height) == (colour, width, y)
            {
                above.height += 1;
            } else {
                latest[x] = Some(blocks.len());
                blocks.push(Block { colour, x, y, width, height: 1 });
            }
            x += width;
        }
    }
    blocks
}

/// The attributes that put an element at `rect`.
fn place(rect: Rect) -> String {
    let Rect { x0, y0, .. } = rect;
    format!(r#"x="{x0:.2}" y="{y0:.2}" width="{:.2}" height="{:.2}""#, rect.width(), rect.height())
}

fn listed(points: &[Point]) -> String {
    let points: Vec<String> = points.iter().map(|Point { x, y }| format!("{x:.2},{y:.2}")).collect();
    points.join(" ")
}

/// Text with its markup escaped. Line breaks, and characters that XML cannot hold, become spaces.
fn escaped(text: &str) -> String {
    let is_forbidden =
        |c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{fffe}' | '\u{ffff}');
    let text = text.replace(is_forbidden, " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

impl Canvas for SvgCanvas {
    fn clip(&mut self, rect: Rect) {
        if !self.obeys_clips {
            return;
        }
        let id = self.groups;
        self.groups += 1;
        self.add(format_args!(
            r#"<clipPath id="clip{id}"><rect {}/></clipPath><g clip-path="url(#clip{id})">"#,
            place(rect)
        ));
    }

    fn bitmap(&mut self, rect: Rect, bitmap: Bitmap) {
        let width = rect.width() / bitmap.width as f64;
        let height = rect.height() / bitmap.height as f64;
        let transform = format!("translate({:.2} {:.2}) scale({width:.4} {height:.4})", rect.x0, rect.y0);
        self.add(format_args!(r#"<g transform="{transform}" shape-rendering="crispEdges">"#));
        let mut paths: BTreeMap<[u8; 3], String> = BTreeMap::new();
        for Block { colour, x, y, width, height } in blocks_of(&bitmap) {
            // Writing to a string cannot fail.
            let _ = write!(paths.entry(colour.0).or_default(), "M{x} {y}h{width}v{height}H{x}z");
        }
        for (rgb, path) in paths {
            self.add(format_args!(r#"<path fill="{}" d="{path}"/>"#, Colour(rgb)));
        }
        self.add(format_args!("</g>"));
    }

    fn rect(&mut self, rect: Rect, corner_radius: f64, fill: Colour) {
        self.add(format_args!(r#"<rect {} rx="{corner_radius:.2}" fill="{fill}"/>"#, place(rect)));
    }

    fn disc(&mut self, Point { x, y }: Point, radius: f64, fill: Colour) {
        self.add(format_args!(r#"<circle cx="{x:.2}" cy="{y:.2}" r="{radius:.2}" fill="{fill}"/>"#));
    }

    fn polygon(&mut self, corners: &[Point], fill: Colour) {
        self.add(format_args!(r#"<polygon points="{}" fill="{fill}"/>"#, listed(corners)));
    }

    fn region(&mut self, outline: &[Point], fill: Colour) {
        let points = listed(outline);
        self.add(format_args!(r#"<polygon points="{points}" fill="{fill}" fill-rule="evenodd"/>"#));
    }

    fn line(&mut self, from: Point, to: Point, pen: Pen) {
        let dashes =
            if pen.dashed { format!(r#" stroke-dasharray="{:.2}""#, pen.dash()) } else { String::new() };
        self.add(format_args!(
            r#"<path d="M{:.2} {:.2}L{:.2} {:.2}" stroke="{}" stroke-width="{:.2}"{dashes}/>"#,
            from.x, from.y, to.x, to.y, pen.colour, pen.width
        ));
    }

    fn text(&mut self, centre: Point, text: Text) {
        let x = centre.x;
        let y = text.baseline(centre);
        if runs(text.text).len() > 1 {
            self.write_runs(Point::new(x - text.width() / 2.0, y), text);
        } else {
            let letters = escaped(text.text);
            self.add(format_args!(r#"<text x="{x:.2}" y="{y:.2}" {}>{letters}</text>"#, style(text)));
        }
    }

    fn text_from(&mut self, left: Point, text: Text) {
        self.write_runs(Point::new(left.x, text.baseline(left)), text);
    }

    fn knight(&mut self, centre: Point, size: f64, fill: Colour) {
        let outline = knight::outline_at(centre, size).to_svg();
        self.add(format_args!(r#"<path d="{outline}" fill="{fill}" fill-rule="evenodd"/>"#));
    }
}
