//! The few things that a picture is made of.

use super::{Colour, Point, Rect, Text};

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

/// Something that a [`Scene`](super::Scene) or a [`Figure`](super::Figure) can be painted on.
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
    /// The knight, in a square of side `size`.
    fn knight(&mut self, centre: Point, size: f64, fill: Colour);
}
