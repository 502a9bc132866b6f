//! A canvas that writes SVG.

use std::fmt::Write;

use base64::Engine;

use super::{Bitmap, Canvas, Colour, Pen, Point, Rect, Text, knight, raster};

/// A bitmap with more pixels than this is embedded as PNG, and not drawn square by square.
const MOST_DRAWN: usize = 13_000;

/// An SVG document in the making.
pub struct SvgCanvas {
    svg: String,
    /// How many clipping groups have yet to be closed.
    groups: usize,
}

impl SvgCanvas {
    pub fn new(width: u32, height: u32, title: &str) -> Self {
        let title = escaped(title);
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"
  width="{width}" height="{height}" viewBox="0 0 {width} {height}"
  font-family="Inter, Helvetica, Arial, sans-serif" text-anchor="middle">
<title>{title}</title>
"#
        );
        Self { svg, groups: 0 }
    }

    /// The whole document.
    pub fn finish(self) -> String {
        self.svg + &"</g>\n".repeat(self.groups) + "</svg>\n"
    }

    fn add(&mut self, element: std::fmt::Arguments) {
        // Writing to a string cannot fail.
        let _ = writeln!(self.svg, "{element}");
    }

    fn embed(&mut self, rect: Rect, bitmap: &Bitmap) {
        const SHARP: &str = r#"preserveAspectRatio="none" style="image-rendering:pixelated""#;
        let rgb: Vec<u8> = bitmap.pixels.iter().flat_map(|pixel| pixel.0).collect();
        let mut png = Vec::new();
        // Writing to a vector cannot fail.
        let _ = raster::write_png(bitmap.width as u32, bitmap.height as u32, &rgb, &mut png);
        let place = place(rect);
        let data = base64::engine::general_purpose::STANDARD.encode(png);
        self.add(format_args!(r#"<image {place} {SHARP} xlink:href="data:image/png;base64,{data}"/>"#));
    }

    fn draw_pixels(&mut self, rect: Rect, bitmap: &Bitmap) {
        let width = rect.width() / bitmap.width as f64;
        let height = rect.height() / bitmap.height as f64;
        let transform = format!("translate({:.2} {:.2}) scale({width:.4} {height:.4})", rect.x0, rect.y0);
        self.add(format_args!(r#"<g transform="{transform}" shape-rendering="crispEdges">"#));
        for (index, colour) in bitmap.pixels.iter().enumerate() {
            let x = index % bitmap.width;
            let y = index / bitmap.width;
            self.add(format_args!(r#"<rect x="{x}" y="{y}" width="1" height="1" fill="{colour}"/>"#));
        }
        self.add(format_args!("</g>"));
    }
}

/// The attributes that put an element at `rect`.
fn place(rect: Rect) -> String {
    format!(
        r#"x="{:.2}" y="{:.2}" width="{:.2}" height="{:.2}""#,
        rect.x0,
        rect.y0,
        rect.width(),
        rect.height()
    )
}

fn listed(points: &[Point]) -> String {
    let points: Vec<String> = points.iter().map(|Point { x, y }| format!("{x:.2},{y:.2}")).collect();
    points.join(" ")
}

/// Text with its markup escaped. XML cannot hold most control characters, so they become spaces.
fn escaped(text: &str) -> String {
    let is_forbidden = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    let text = text.replace(is_forbidden, " ");
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}

impl Canvas for SvgCanvas {
    fn clip(&mut self, rect: Rect) {
        let id = self.groups;
        self.groups += 1;
        self.add(format_args!(
            r#"<clipPath id="clip{id}"><rect {}/></clipPath><g clip-path="url(#clip{id})">"#,
            place(rect)
        ));
    }

    fn bitmap(&mut self, rect: Rect, bitmap: Bitmap) {
        if bitmap.pixels.len() > MOST_DRAWN {
            self.embed(rect, &bitmap);
        } else {
            self.draw_pixels(rect, &bitmap);
        }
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
        self.add(format_args!(
            r#"<polygon points="{}" fill="{fill}" fill-rule="evenodd"/>"#,
            listed(outline)
        ));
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
        let weight = if text.strong { 600 } else { 400 };
        let style = format!(r#"font-size="{:.2}" font-weight="{weight}" fill="{}""#, text.size, text.colour);
        let x = centre.x;
        let y = text.baseline(centre);
        self.add(format_args!(r#"<text x="{x:.2}" y="{y:.2}" {style}>{}</text>"#, escaped(text.text)));
    }

    fn knight(&mut self, centre: Point, size: f64, fill: Colour) {
        let outline = knight::outline_at(centre, size).to_svg();
        self.add(format_args!(r#"<path d="{outline}" fill="{fill}" fill-rule="evenodd"/>"#));
    }
}
