//! A figure in the window.

use egui::{Id, Response, Role, Sense, Ui, WidgetInfo};

use super::painter::{WindowCanvas, from_egui, with_textures};
use crate::gui::theme;
use crate::picture::{Figure, Rect};

/// The room of one figure. Take it, read the input, and then paint the figure as that leaves it.
pub struct FigureArea {
    pub response: Response,
    /// What [`Figure::draw`] will be given, for finding what lies under the pointer.
    pub rect: Rect,
    pub text_size: f64,
}

impl FigureArea {
    /// Takes all the room that is left. In a presentation the labels are larger.
    pub fn take(ui: &mut Ui, id: Id, sense: Sense, presenting: bool) -> Self {
        let (_, area) = ui.allocate_space(ui.available_size());
        let (labels_to_the_height, smallest) = if presenting { (32.0, 14.0) } else { (44.0, 12.0) };
        Self {
            response: ui.interact(area, id, sense),
            rect: Rect::from_points(from_egui(area.min), from_egui(area.max)),
            text_size: f64::from(area.height() / labels_to_the_height).clamp(smallest, 28.0).round(),
        }
    }

    /// Paints the figure, and names it by its description.
    pub fn paint(&self, ui: &Ui, figure: &dyn Figure) {
        self.response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, figure.description()));
        with_textures(ui, self.response.id, |textures| {
            let mut canvas = WindowCanvas::new(ui.painter_at(self.response.rect), textures);
            figure.draw(self.rect, self.text_size, theme::palette(ui), &mut canvas);
        });
    }
}
