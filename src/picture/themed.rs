//! Marks have colours for a pale board. This canvas suits them to the palette's.

use crate::picture::{Bitmap, Canvas, Colour, Palette, Pen, Point, Rect, Text};

/// Paints on another canvas, with every colour put through [`Palette::mark`].
pub struct Themed<'a, C: ?Sized> {
    pub canvas: &'a mut C,
    pub palette: &'a Palette,
}

impl<C: Canvas + ?Sized> Canvas for Themed<'_, C> {
    fn clip(&mut self, rect: Rect) {
        self.canvas.clip(rect);
    }

    fn bitmap(&mut self, rect: Rect, mut bitmap: Bitmap) {
        for pixel in &mut bitmap.pixels {
            *pixel = self.palette.mark(*pixel);
        }
        self.canvas.bitmap(rect, bitmap);
    }

    fn rect(&mut self, rect: Rect, corner_radius: f64, fill: Colour) {
        self.canvas.rect(rect, corner_radius, self.palette.mark(fill));
    }

    fn disc(&mut self, centre: Point, radius: f64, fill: Colour) {
        self.canvas.disc(centre, radius, self.palette.mark(fill));
    }

    fn polygon(&mut self, corners: &[Point], fill: Colour) {
        self.canvas.polygon(corners, self.palette.mark(fill));
    }

    fn region(&mut self, outline: &[Point], fill: Colour) {
        self.canvas.region(outline, self.palette.mark(fill));
    }

    fn line(&mut self, from: Point, to: Point, pen: Pen) {
        self.canvas.line(from, to, Pen { colour: self.palette.mark(pen.colour), ..pen });
    }

    fn text(&mut self, centre: Point, text: Text) {
        self.canvas.text(centre, Text { colour: self.palette.mark(text.colour), ..text });
    }

    fn knight(&mut self, centre: Point, size: f64, fill: Colour) {
        self.canvas.knight(centre, size, self.palette.mark(fill));
    }
}
