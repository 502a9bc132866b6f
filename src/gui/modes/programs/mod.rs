//! Programs: the assignment's cases on the left, and students by cases beside the board.

mod cases;
mod marks;

use egui::{Button, Frame, Margin, Panel, Ui};

use super::ModeView;
use crate::file::Format;
use crate::gui::controls::bar;
use crate::gui::{Actions, widgets};
use crate::state::modes::programs::{Programs, ProgramsCommand};
use crate::state::{ExportChoice, FileAction, Purpose, Source, State, Transport};

/// The table takes this share of the stage, within these widths.
const TABLE_SHARE: f32 = 0.5;
const NARROWEST_TABLE: f32 = 310.0;
const WIDEST_TABLE: f32 = 900.0;

impl ModeView for Programs {
    fn setup(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        cases::list(ui, state, actions);
        cases::chosen(ui, state, actions);
    }

    fn sidebar(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        cases::for_all(ui, state, actions);
    }

    fn controls(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        bar::show(ui, state, actions, |ui, actions| buttons(ui, self, state, actions));
    }

    fn beside_the_board(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        let Some(class) = self.class() else { return };
        let width = (ui.available_width() * TABLE_SHARE).clamp(NARROWEST_TABLE, WIDEST_TABLE);
        let panel = Panel::right("marks").resizable(false).show_separator_line(false).exact_size(width);
        let frame = Frame::new().inner_margin(Margin { left: 14, right: 0, top: 0, bottom: 6 });
        panel.frame(frame).show(ui, |ui| marks::show(ui, self, class, state, actions));
    }

    fn other_keys(&self) -> &'static [(&'static str, &'static str)] {
        &[("Run the class's programs", "Space"), ("Go through the runs", "Arrows"), ("Next failure", "D")]
    }
}

fn buttons(ui: &mut Ui, programs: &Programs, state: &State, actions: &mut Actions) {
    let zip = match programs.class() {
        Some(_) => ui.button("Open a zip…"),
        None => widgets::primary_button(ui, "Open a zip…"),
    };
    if zip.on_hover_text("A class's hand-ins, as Moodle or Canvas export them").clicked() {
        actions.push(FileAction::Ask(Purpose::HandInZip).into());
    }
    if ui.button("Open a folder…").clicked() {
        actions.push(FileAction::Ask(Purpose::HandInFolder).into());
    }
    let Some(class) = programs.class() else { return };
    if class.is_working() {
        if ui.button("Stop").on_hover_text("Key: Esc").clicked() {
            actions.push(Transport::Stop.into());
        }
        return;
    }
    if class.has_begun && ui.button("Mark again").on_hover_text("Key: Space").clicked() {
        actions.push(ProgramsCommand::Mark.into());
    }
    let has_marks = state.shown().has_records;
    if ui.add_enabled(has_marks, Button::new("Export gradebook…")).clicked() {
        let choice =
            ExportChoice { source: Source::Screen, format: Format::Csv, ..state.files.export_choice };
        actions.push(FileAction::ChooseExport(choice).into());
    }
    let feedback = ui.add_enabled(has_marks, Button::new("Save feedback…"));
    if feedback.on_hover_text("A page for each student, in a folder that you choose").clicked() {
        actions.push(FileAction::Ask(Purpose::Feedback).into());
    }
}
