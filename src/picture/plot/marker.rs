//! The marks of a plot's curves. Each has a shape of its own, so that none is told by colour alone.

use crate::picture::{Canvas, Colour, Palette, Pen, Point, Rect};

/// A marker's radius, as a multiple of the text size.
pub const RADIUS: f64 = 0.38;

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
    corners: &'static [(f64, f64)],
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

/// A mark of a plot, as its legend shows it.
#[derive(Clone, Copy)]
pub enum Sample {
    /// The marker of the curve with this index.
    Marker(usize),
    HollowMarker,
    HollowBar,
    Guide,
}

impl Sample {
    pub fn draw(self, centre: Point, text_size: f64, palette: &Palette, canvas: &mut dyn Canvas) {
        let radius = RADIUS * text_size;
        match self {
            Self::Marker(index) => Marker::of_curve(index, palette).draw(centre, radius, canvas),
            Self::HollowMarker => {
                let marker = Marker { colour: palette.faint_text, ..Marker::of_curve(0, palette) };
                marker.draw_hollow(centre, radius, palette, canvas);
            }
            Self::HollowBar => {
                let bar = Rect::from_center_size(centre, (0.65 * text_size, text_size));
                canvas.rect(bar, 0.0, palette.faint_text);
                canvas.rect(bar.inset(-0.11 * text_size), 0.0, palette.backdrop);
            }
            Self::Guide => {
                let reach = (0.55 * text_size, 0.0);
                canvas.line(centre - reach, centre + reach, guide_pen(text_size, palette));
            }
        }
    }
}

pub fn guide_pen(text_size: f64, palette: &Palette) -> Pen {
    Pen::dashed(0.11 * text_size, palette.faint_text)
}
