//! A tour's crossings, turns and symmetry, beside the published records.

use egui::Ui;

use crate::gui::widgets;
use crate::solve::Record;
use crate::tour::{Shape, Symmetry, Tour};
use crate::words::grouped;

pub fn show(ui: &mut Ui, tour: &Tour, shape: Shape) {
    widgets::heading(ui, "This tour");
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        widgets::fact(ui, "Crossings", grouped(shape.crossings));
        widgets::fact(ui, "Turns", grouped(shape.turns));
        widgets::fact(ui, "Symmetry", shape.symmetry.map_or("none", Symmetry::name).to_owned());
        for record in Record::all_for(tour) {
            let name = format!("{}, published", record.aim.name());
            widgets::caption(ui, format!("{name}: {} ({})", record.value, record.standing))
                .on_hover_text(record.source);
        }
    });
}
