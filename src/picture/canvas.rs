//! What pictures are painted on, the figures that paint themselves, and a few common shapes.

use kurbo::Vec2;

use super::{Colour, Palette, Point, Rect, Text, View};

/// How a line is drawn.
#[derive(Clone, Copy)]
pub struct Pen {
    pub width: f64,
    pub colour: Colour,
    pub dashed: bool,
}

impl Pen {
    pub fn solid(width: f64, colour: Colour) -> Self {
        Self { width, colour, dashed: false }
    }

    pub fn dashed(width: f64, colour: Colour) -> Self {
        Self { width, colour, dashed: true }
    }

    /// The length of a dash, and of the gap after it.
    pub fn dash(self) -> f64 {
        (2.0 * self.width).max(3.0)
    }
}

/// Opaque pixels, row by row.
#[derive(Clone, PartialEq)]
pub struct Bitmap {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<Colour>,
}

/// Something that a [`Scene`](super::Scene) or a [`Figure`] can be painted on.
pub trait Canvas {
    /// Keeps everything from now on inside `rect`.
    fn clip(&mut self, rect: Rect);
    /// Stretches a bitmap over `rect`, with sharp edges between its pixels.
    fn bitmap(&mut self, rect: Rect, bitmap: Bitmap);
    fn rect(&mut self, rect: Rect, corner_radius: f64, fill: Colour);
    fn disc(&mut self, centre: Point, radius: f64, fill: Colour);
    /// Fills a convex shape, whose corners are given clockwise.
    fn polygon(&mut self, corners: &[Point], fill: Colour);
    /// Fills what an outline encloses an odd number of times. The outline may cross itself.
    fn region(&mut self, outline: &[Point], fill: Colour);
    fn line(&mut self, from: Point, to: Point, pen: Pen);
    fn text(&mut self, centre: Point, text: Text);
    /// Text whose left end is at `left`.
    fn text_from(&mut self, left: Point, text: Text) {
        self.text(left + Vec2::new(text.width() / 2.0, 0.0), text);
    }
    /// The knight, in a square of side `size`.
    fn knight(&mut self, centre: Point, size: f64, fill: Colour);
}

/// Something that draws itself, such as a plot. The window and an exported page both show it.
pub trait Figure {
    /// Draws inside `area`, on the palette's backdrop. Ordinary labels are `text_size` high.
    ///
    /// Exported pictures are not clipped, so the figure leaves out whatever lies beyond the area.
    fn draw(&self, area: Rect, text_size: f64, palette: &Palette, canvas: &mut dyn Canvas);

    /// What it shows, for people who cannot see it.
    fn description(&self) -> String;

    /// Its preferred width divided by its height.
    fn aspect(&self) -> f64;
}

/// A diagonal cross, whose arms go `reach` across and `reach` down.
pub fn cross(centre: Point, reach: f64, pen: Pen, canvas: &mut dyn Canvas) {
    for arm in [Vec2::new(reach, reach), Vec2::new(reach, -reach)] {
        canvas.line(centre - arm, centre + arm, pen);
    }
}

/// The four sides of a rectangle.
pub fn outline(rect: Rect, pen: Pen, canvas: &mut impl Canvas) {
    // The horizontal sides are longer, to fill the corners.
    let overlap = pen.width / 2.0;
    for y in [rect.y0, rect.y1] {
        canvas.line(Point::new(rect.x0 - overlap, y), Point::new(rect.x1 + overlap, y), pen);
    }
    for x in [rect.x0, rect.x1] {
        canvas.line(Point::new(x, rect.y0), Point::new(x, rect.y1), pen);
    }
}

/// A word on a small label, near `centre`. At the board's edge it moves inwards, so that it is not cut off.
pub fn tag(mut centre: Point, word: &str, view: &View, fill: Colour, canvas: &mut impl Canvas) {
    let size = (view.cell() * 0.15).max(10.0);
    let width = size * (0.55 * word.len() as f64 + 0.9);
    if view.shown().contains(centre) {
        let room = view.shown().inflate(-width / 2.0, -size * 0.7);
        centre = Point::new(centre.x.min(room.x1).max(room.x0), centre.y.min(room.y1).max(room.y0));
    }
    let label = Rect::from_center_size(centre, (width, size * 1.4));
    canvas.rect(label, size * 0.7, fill);
    canvas.text(centre, Text::strong(word, size, Colour::WHITE));
}

/// A chequered flag on a disc.
pub fn flag(centre: Point, radius: f64, canvas: &mut impl Canvas) {
    canvas.disc(centre, radius, Colour::INK);
    canvas.disc(centre, radius * 0.9, Colour::WHITE);
    let side = radius * 0.38;
    for (across, down) in [(-1.0, -1.0), (1.0, -1.0), (0.0, 0.0), (-1.0, 1.0), (1.0, 1.0)] {
        let middle = centre + Vec2::new(across, down) * side;
        canvas.rect(Rect::from_center_size(middle, (side, side)), 0.0, Colour::INK);
    }
}
