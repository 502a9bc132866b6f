//! Several figures as one.

use super::{Canvas, Figure, Palette, Rect};

/// The room between two figures, as a multiple of the text's size.
const GAP: f64 = 1.0;

/// Figures that keep their own proportions.
pub enum Figures<'a> {
    SideBySide(Vec<Box<dyn Figure + 'a>>),
    OneAboveAnother(Vec<Box<dyn Figure + 'a>>),
}

impl Figure for Figures<'_> {
    fn draw(&self, area: Rect, text_size: f64, palette: &Palette, canvas: &mut dyn Canvas) {
        // Each figure has half a gap all round, and the outermost halves lie outside the area.
        let half_gap = GAP * text_size / 2.0;
        let whole = area.inset(half_gap);
        let mut place = Rect::from_origin_size(whole.origin(), (0.0, 0.0));
        match self {
            Self::SideBySide(figures) => {
                for figure in figures {
                    let width = whole.width() * figure.aspect() / self.aspect();
                    place = Rect { x0: place.x1, x1: place.x1 + width, ..whole };
                    figure.draw(place.inset(-half_gap), text_size, palette, canvas);
                }
            }
            Self::OneAboveAnother(figures) => {
                for figure in figures {
                    let height = whole.height() * self.aspect() / figure.aspect();
                    place = Rect { y0: place.y1, y1: place.y1 + height, ..whole };
                    figure.draw(place.inset(-half_gap), text_size, palette, canvas);
                }
            }
        }
    }

    fn description(&self) -> String {
        let (Self::SideBySide(figures) | Self::OneAboveAnother(figures)) = self;
        let descriptions: Vec<String> = figures.iter().map(|figure| figure.description()).collect();
        descriptions.join(". ")
    }

    fn aspect(&self) -> f64 {
        match self {
            Self::SideBySide(figures) => figures.iter().map(|figure| figure.aspect()).sum(),
            Self::OneAboveAnother(figures) => {
                let height_for_unit_width: f64 = figures.iter().map(|figure| 1.0 / figure.aspect()).sum();
                1.0 / height_for_unit_width
            }
        }
    }
}
