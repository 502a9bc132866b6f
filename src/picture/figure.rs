//! Whatever is pictured and is not a board.

use super::{Canvas, Palette, Rect};

/// Something that draws itself, such as a plot. The window and an exported page both show it.
pub trait Figure {
    /// Draws inside `area`, on the palette's backdrop. Ordinary labels are `text_size` high.
    ///
    /// Exported pictures are not clipped, so the figure leaves out whatever lies beyond the area.
    fn draw(&self, area: Rect, text_size: f64, palette: &Palette, canvas: &mut dyn Canvas);

    /// What it shows, for people who cannot see it.
    fn description(&self) -> String;

    /// Its width divided by its height, where it is free to choose.
    fn aspect(&self) -> f64;
}

/// A mode can lend a figure that it keeps.
impl<F: Figure + ?Sized> Figure for &F {
    fn draw(&self, area: Rect, text_size: f64, palette: &Palette, canvas: &mut dyn Canvas) {
        (**self).draw(area, text_size, palette, canvas);
    }

    fn description(&self) -> String {
        (**self).description()
    }

    fn aspect(&self) -> f64 {
        (**self).aspect()
    }
}
