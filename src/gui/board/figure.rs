//! A figure or an overlay's legend in the window.

use egui::{Id, Response, Role, Sense, TextStyle, Ui, WidgetInfo, vec2};

use super::painter::{WindowCanvas, from_egui, rect_to_egui, with_textures};
use crate::gui::theme;
use crate::picture::{Figure, Key, Legend, Rect};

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

/// It is at least one line high, even with no keys.
pub fn legend(ui: &mut Ui, keys: Vec<Key>) {
    // Text is painted at a size of whole pixels. Measured at another, a long line would overrun the edge.
    let pixels = (TextStyle::Small.resolve(ui.style()).size * ui.pixels_per_point()).round();
    let text_size = pixels / ui.pixels_per_point();
    let legend = Legend::new(keys, text_size.into(), ui.available_width().into());
    let (id, area) =
        ui.allocate_space(vec2(ui.available_width(), legend.extent.height.max(legend.line_height()) as f32));
    for (index, (words, place)) in legend.words().into_iter().enumerate() {
        let place = rect_to_egui(place).translate(area.min.to_vec2());
        let label = ui.interact(place, id.with(index), Sense::hover());
        label.widget_info(|| WidgetInfo::labeled(Role::Label, true, words));
    }
    with_textures(ui, id, |textures| {
        let mut canvas = WindowCanvas::new(ui.painter().clone(), textures);
        legend.draw(from_egui(area.min), theme::palette(ui), &mut canvas);
    });
}
