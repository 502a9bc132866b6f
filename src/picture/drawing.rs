//! A picture that has been drawn once, and can be painted later, on any thread and at any scale.

use super::{Bitmap, Canvas, Colour, Pen, Point, RasterCanvas, Rect, SvgCanvas, Text};

/// A canvas that only remembers what is put on it. It borrows nothing from the scene.
pub struct Drawing {
    pub width: u32,
    pub height: u32,
    /// What it shows, for people who cannot see it.
    description: String,
    /// A clip lasts to the end, so it is kept only for a lone board that runs past its frame.
    pub(super) obeys_clips: bool,
    items: Vec<Item>,
}

enum Item {
    Clip(Rect),
    Bitmap { rect: Rect, bitmap: Bitmap },
    Rect { rect: Rect, corner_radius: f64, fill: Colour },
    Disc { centre: Point, radius: f64, fill: Colour },
    Polygon { corners: Vec<Point>, fill: Colour },
    Region { outline: Vec<Point>, fill: Colour },
    Line { from: Point, to: Point, pen: Pen },
    Text { centre: Point, text: String, size: f64, colour: Colour, strong: bool },
    Knight { centre: Point, size: f64, fill: Colour },
}

impl Drawing {
    pub fn new(width: u32, height: u32, description: String) -> Self {
        Self { width, height, description, obeys_clips: false, items: Vec::new() }
    }

    /// The drawing as an SVG document.
    pub fn to_svg(&self) -> String {
        let mut canvas = SvgCanvas::new(self.width, self.height, &self.description);
        self.paint(1.0, &mut canvas);
        canvas.finish()
    }

    /// The drawing as pixels, `scale` to each of its own.
    pub fn to_bitmap(&self, scale: f64) -> Bitmap {
        let width = (f64::from(self.width) * scale).max(1.0) as u32;
        let height = (f64::from(self.height) * scale).max(1.0) as u32;
        let mut pixels = Vec::new();
        if let Some(mut canvas) = RasterCanvas::new(width, height) {
            self.paint(scale, &mut canvas);
            pixels = canvas.colours().collect();
        }
        Bitmap { width: width as usize, height: height as usize, pixels }
    }

    fn paint(&self, scale: f64, canvas: &mut impl Canvas) {
        let at = |point: Point| Point::new(point.x * scale, point.y * scale);
        for item in &self.items {
            match *item {
                Item::Clip(rect) => canvas.clip(rect.scale_from_origin(scale)),
                Item::Bitmap { rect, ref bitmap } => {
                    canvas.bitmap(rect.scale_from_origin(scale), bitmap.clone());
                }
                Item::Rect { rect, corner_radius, fill } => {
                    canvas.rect(rect.scale_from_origin(scale), corner_radius * scale, fill);
                }
                Item::Disc { centre, radius, fill } => canvas.disc(at(centre), radius * scale, fill),
                Item::Polygon { ref corners, fill } => {
                    let corners: Vec<Point> = corners.iter().copied().map(at).collect();
                    canvas.polygon(&corners, fill);
                }
                Item::Region { ref outline, fill } => {
                    let outline: Vec<Point> = outline.iter().copied().map(at).collect();
                    canvas.region(&outline, fill);
                }
                Item::Line { from, to, pen } => {
                    canvas.line(at(from), at(to), Pen { width: pen.width * scale, ..pen });
                }
                Item::Text { centre, ref text, size, colour, strong } => {
                    canvas.text(at(centre), Text { text, size: size * scale, colour, strong });
                }
                Item::Knight { centre, size, fill } => canvas.knight(at(centre), size * scale, fill),
            }
        }
    }
}

impl Canvas for Drawing {
    fn clip(&mut self, rect: Rect) {
        if self.obeys_clips {
            self.items.push(Item::Clip(rect));
        }
    }

    fn bitmap(&mut self, rect: Rect, bitmap: Bitmap) {
        self.items.push(Item::Bitmap { rect, bitmap });
    }

    fn rect(&mut self, rect: Rect, corner_radius: f64, fill: Colour) {
        self.items.push(Item::Rect { rect, corner_radius, fill });
    }

    fn disc(&mut self, centre: Point, radius: f64, fill: Colour) {
        self.items.push(Item::Disc { centre, radius, fill });
    }

    fn polygon(&mut self, corners: &[Point], fill: Colour) {
        self.items.push(Item::Polygon { corners: corners.to_vec(), fill });
    }

    fn region(&mut self, outline: &[Point], fill: Colour) {
        self.items.push(Item::Region { outline: outline.to_vec(), fill });
    }

    fn line(&mut self, from: Point, to: Point, pen: Pen) {
        self.items.push(Item::Line { from, to, pen });
    }

    fn text(&mut self, centre: Point, Text { text, size, colour, strong }: Text) {
        self.items.push(Item::Text { centre, text: text.to_owned(), size, colour, strong });
    }

    fn knight(&mut self, centre: Point, size: f64, fill: Colour) {
        self.items.push(Item::Knight { centre, size, fill });
    }
}
