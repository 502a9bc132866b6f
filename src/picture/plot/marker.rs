//! The marks of a plot's curves. Each has a shape of its own, so that none is told by colour alone.

use crate::picture::{Canvas, Colour, Palette, Point};

/// Corners, clockwise, for a radius of 1. A disc has none. The shapes look about equally large.
const SHAPES: [&[(f64, f64)]; 6] = [
    &[],
    &[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)],
    &[(0.0, -1.4), (1.3, 0.85), (-1.3, 0.85)],
    &[(0.0, -1.3), (1.3, 0.0), (0.0, 1.3), (-1.3, 0.0)],
    &[(0.0, 1.4), (-1.3, -0.85), (1.3, -0.85)],
    &[(1.4, 0.0), (-0.85, 1.3), (-0.85, -1.3)],
];

#[derive(Clone, Copy)]
pub struct Marker {
    pub corners: &'static [(f64, f64)],
    pub colour: Colour,
}

impl Marker {
    pub fn of_curve(index: usize, palette: &Palette) -> Self {
        Self { corners: SHAPES[index % SHAPES.len()], colour: palette.curves[index % palette.curves.len()] }
    }

    pub fn draw(self, centre: Point, radius: f64, canvas: &mut dyn Canvas) {
        if self.corners.is_empty() {
            canvas.disc(centre, radius, self.colour);
            return;
        }
        let corners: Vec<Point> =
            self.corners.iter().map(|&(x, y)| centre + (x * radius, y * radius)).collect();
        canvas.polygon(&corners, self.colour);
    }

    pub fn draw_hollow(self, centre: Point, radius: f64, palette: &Palette, canvas: &mut dyn Canvas) {
        self.draw(centre, 1.1 * radius, canvas);
        Self { colour: palette.backdrop, ..self }.draw(centre, 0.7 * radius, canvas);
    }
}
