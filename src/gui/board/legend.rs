//! An overlay's legend in the window.

use egui::{Role, Sense, TextStyle, Ui, WidgetInfo, vec2};

use super::painter::{WindowCanvas, from_egui, rect_to_egui, with_textures};
use crate::gui::theme;
use crate::picture::{Key, Legend};

pub fn show(ui: &mut Ui, keys: Vec<Key>) {
    let text_size = TextStyle::Small.resolve(ui.style()).size;
    let legend = Legend::new(keys, text_size.into(), ui.available_width().into());
    let (id, area) = ui.allocate_space(vec2(ui.available_width(), legend.extent.height as f32));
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
