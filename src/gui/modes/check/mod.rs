//! Check: the assignment on the left, the chosen answer on the board, and the table on the right.

mod table;

use egui::{Button, Frame, Margin, Panel, RichText, Ui};

use super::ModeView;
use crate::file::Format;
use crate::gui::controls::{bar, setup};
use crate::gui::{Actions, widgets};
use crate::state::modes::check::{Check, CheckCommand};
use crate::state::{ExportChoice, FileAction, Purpose, Source, State, Transport};

/// The table takes this share of the stage, within these widths.
const TABLE_SHARE: f32 = 0.53;
const NARROWEST_TABLE: f32 = 310.0;
const WIDEST_TABLE: f32 = 900.0;

impl ModeView for Check {
    fn setup(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        widgets::heading(ui, "Assignment");
        let any_board = state.context().documents.class.content().any_board;
        if let Some(any_board) =
            widgets::segmented(ui, any_board, &[(false, "This board"), (true, "Any board")])
        {
            actions.push(CheckCommand::AnyBoard(any_board).into());
        }
        if any_board {
            widgets::caption(
                ui,
                "Each answer's board is guessed from the answer, and its verdict says what was assumed.",
            );
        } else {
            setup::board(ui, state, actions);
        }
        setup::conditions(ui, state, actions);
    }

    fn sidebar(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        if state.context().documents.class.content().any_board {
            return;
        }
        setup::start(ui, state, actions);
        ui.add_space(4.0);
        let open = ui.button("Board from a file…").on_hover_text("A mask, or any saved board or tour");
        if open.clicked() {
            actions.push(FileAction::Ask(Purpose::OpenBoard).into());
        }
    }

    fn controls(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        bar::show(ui, state, actions, |ui, actions| buttons(ui, self, state, actions));
    }

    fn beside_the_board(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        let Some(marking) = self.marking() else { return };
        let width = (ui.available_width() * TABLE_SHARE).clamp(NARROWEST_TABLE, WIDEST_TABLE);
        let panel = Panel::right("answers").resizable(false).show_separator_line(false).exact_size(width);
        let frame = Frame::new().inner_margin(Margin { left: 14, right: 0, top: 0, bottom: 6 });
        panel.frame(frame).show(ui, |ui| table::show(ui, self, state, marking, actions));
    }
}

fn buttons(ui: &mut Ui, check: &Check, state: &State, actions: &mut Actions) {
    let add = match check.marking() {
        Some(_) => ui.button("Add files…"),
        None => widgets::primary_button(ui, "Add files…"),
    };
    if add.on_hover_text("Key: Ctrl+O").clicked() {
        actions.push(FileAction::Ask(Purpose::MarkFiles).into());
    }
    if ui.button("Add a folder…").clicked() {
        actions.push(FileAction::Ask(Purpose::MarkFolder).into());
    }
    let Some(marking) = check.marking() else { return };
    if marking.is_running() {
        if ui.button("Stop").on_hover_text("Key: Esc").clicked() {
            actions.push(Transport::Stop.into());
        }
        ui.label(RichText::new("Marking…").weak());
        return;
    }
    if ui.button("Mark again").on_hover_text("Read every file afresh (Space)").clicked() {
        actions.push(Transport::PlayOrPause.into());
    }
    if ui.add_enabled(state.shown().has_records, Button::new("Export CSV…")).clicked() {
        let choice =
            ExportChoice { source: Source::Screen, format: Format::Csv, ..state.files.export_choice };
        actions.push(FileAction::ChooseExport(choice).into());
    }
    if ui.button("Clear the table").clicked() {
        actions.push(CheckCommand::Clear.into());
    }
}
