//! Check: the assignment on the left, the chosen answer on the board, and the table on the right.

use egui::{
    Button, Frame, Id, Key, Label, Margin, Modifiers, Panel, RichText, ScrollArea, TextEdit, Ui, vec2,
};

use super::ModeView;
use crate::check::Verdict;
use crate::file::Format;
use crate::gui::command::with_system_keys;
use crate::gui::controls::table::{self, Cell, Choice, TableView};
use crate::gui::controls::{bar, setup};
use crate::gui::theme::{self, Paint};
use crate::gui::{Actions, focus, widgets};
use crate::state::modes::check::{
    Check, CheckCommand, Column, Marking, Order, Row, verdict_name, verdict_tone,
};
use crate::state::{ExportChoice, FileAction, Purpose, Source, State, Transport};
use crate::words::{counted, grouped};

/// The table takes this share of the stage, within these widths.
const TABLE_SHARE: f32 = 0.45;
const NARROWEST_TABLE: f32 = 310.0;
const WIDEST_TABLE: f32 = 600.0;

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
                "The board is guessed from each answer, and the verdict says what the guess was.",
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
        let open = ui
            .button("Board from a file…")
            .on_hover_text("A saved board or tour, or a text file that draws the board with . and #");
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
        panel.frame(frame).show(ui, |ui| answers(ui, self, state, marking, actions));
    }

    fn in_place_of_boards(&self, ui: &mut Ui, _: &State, _: &mut Actions) {
        let Some(text) = self.unreadable_text() else { return };
        table::frame(ui).show(ui, |ui| {
            // Each answer has a scroll position of its own.
            ScrollArea::both().id_salt(text).auto_shrink(false).show(ui, |ui| {
                ui.add(Label::new(RichText::new(text).monospace()).extend().selectable(true));
            });
        });
    }
}

fn buttons(ui: &mut Ui, check: &Check, state: &State, actions: &mut Actions) {
    let add = match check.marking() {
        Some(_) => ui.button("Add files…"),
        None => widgets::primary_button(ui, "Add files…"),
    };
    if add.on_hover_text(with_system_keys(ui, "Key: Ctrl+O")).clicked() {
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
    if ui.button("Mark again").on_hover_text("Read every file again (Space)").clicked() {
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

const COLUMNS: [Column; 3] = [Column::File, Column::Answer, Column::Verdict];
const TEXT_SIZE: f32 = 13.0;
const ANSWER_WIDTH: f32 = 66.0;
const VERDICT_WIDTH: f32 = 112.0;

/// The table of answers: its totals, which also filter it, its headings, which sort it, and its rows.
fn answers(ui: &mut Ui, check: &Check, state: &State, marking: &Marking, actions: &mut Actions) {
    table::frame(ui).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 6.0;
        summary(ui, check, marking, actions);
        totals(ui, check, marking, actions);
        name_filter(ui, check, actions);
        let view = view(ui.available_width());
        headings(ui, &view, check.listing.order, actions);
        rows(ui, &view, check, state, actions);
    });
    read_arrows(ui, actions);
}

fn summary(ui: &mut Ui, check: &Check, marking: &Marking, actions: &mut Actions) {
    let passing = Verdict::ALL.into_iter().filter(|verdict| verdict.passes());
    let passed = grouped(passing.map(|verdict| marking.total(verdict)).sum::<usize>());
    let text = format!("Right: {passed} of {}", counted(marking.rows.len(), "answer"));
    egui::Sides::new().height(theme::CONTROL_HEIGHT).show(
        ui,
        |ui| ui.label(RichText::new(text).font(theme::strong(15.0))),
        |ui| {
            if check.selected.is_some()
                && ui.button("Assignment").on_hover_text("Show the assignment's empty board").clicked()
            {
                actions.push(CheckCommand::Select(None).into());
            }
        },
    );
    if let Some(why) = marking.shortfall() {
        ui.label(RichText::new(why).color(theme::palette(ui).warning.paint()));
    }
}

/// A click on a total shows only those answers, and a second click all again.
fn totals(ui: &mut Ui, check: &Check, marking: &Marking, actions: &mut Actions) {
    let mut filter = check.listing.filter.clone();
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        ui.spacing_mut().button_padding = vec2(7.0, 3.0);
        for verdict in Verdict::ALL {
            let is_chosen = filter.verdict == Some(verdict);
            let total = marking.total(verdict);
            if total == 0 && !is_chosen {
                continue;
            }
            let text = RichText::new(format!("{} {}", verdict_name(verdict), grouped(total))).size(TEXT_SIZE);
            if ui.add(Button::new(text).selected(is_chosen)).clicked() {
                filter.verdict = if is_chosen { None } else { Some(verdict) };
                actions.push(CheckCommand::Filter(filter.clone()).into());
            }
        }
    });
}

fn name_filter(ui: &mut Ui, check: &Check, actions: &mut Actions) {
    let mut filter = check.listing.filter.clone();
    let edit = TextEdit::singleline(&mut filter.name).hint_text("Find a file").char_limit(200);
    let edit = edit.desired_width(f32::INFINITY).margin(Margin::symmetric(8, 4));
    if ui.add(edit).accessible_name("Find a file").changed() {
        actions.push(CheckCommand::Filter(filter).into());
    }
}

/// A reason would not fit a column, so it stands whole above the board, and in its row's tooltip.
fn view(width: f32) -> TableView {
    let column = |name, width| table::Column { name, width, is_right_aligned: false };
    let file_width = width - ANSWER_WIDTH - VERDICT_WIDTH;
    let columns =
        vec![column("File", file_width), column("Answer", ANSWER_WIDTH), column("Verdict", VERDICT_WIDTH)];
    TableView { columns, text_size: TEXT_SIZE, row_height: 24.0 }
}

fn headings(ui: &mut Ui, view: &TableView, order: Order, actions: &mut Actions) {
    let sorted_by = COLUMNS.iter().position(|&column| column == order.column).unwrap_or_default();
    if let Some(clicked) = view.sorting_headings(ui, sorted_by, order.is_reversed) {
        let is_reversed = clicked == sorted_by && !order.is_reversed;
        actions.push(CheckCommand::Sort(Order { column: COLUMNS[clicked], is_reversed }).into());
    }
}

fn rows(ui: &mut Ui, view: &TableView, check: &Check, state: &State, actions: &mut Actions) {
    let revealed = newly_selected_place(ui, check);
    let choice_at = |place| Some(choice(check, state, check.row(place)?));
    if let Some(place) = view.choices(ui, check.listing.rows.len(), revealed, &choice_at)
        && let Some(row) = check.row(place)
    {
        actions.push(CheckCommand::Select(Some(row.id.clone())).into());
        // The arrows then go through the table, and not over the board.
        ui.memory_mut(|memory| memory.surrender_focus(focus::board_id()));
    }
}

/// The selected row's place, in the one frame after it or the order has changed.
fn newly_selected_place(ui: &Ui, check: &Check) -> Option<usize> {
    let id = Id::unique("selected answer");
    let now = (check.selected.clone(), check.listing.order);
    let is_new = ui.data(|data| data.get_temp(id)) != Some(now.clone());
    ui.data_mut(|data| data.insert_temp(id, now));
    if is_new { check.selected_place() } else { None }
}

fn choice(check: &Check, state: &State, row: &Row) -> Choice {
    let file = &row.id.file.name;
    let answer = format!("{} of {}", grouped(row.id.number), grouped(row.answers_in_file));
    let verdict = verdict_name(row.mark.verdict);
    let reason = row.mark.reason.written_in(state.settings().notation);
    Choice {
        name: format!("{file}, {answer}, {verdict}: {reason}"),
        cells: vec![
            Cell::Path(file.clone()),
            Cell::Faint(answer),
            Cell::Badged(verdict_tone(row.mark.verdict), verdict.to_owned()),
        ],
        is_selected: check.selected.as_ref() == Some(&row.id),
        // A tooltip under a resting pointer would stay on the projector.
        has_tooltip: !state.presenting,
    }
}

/// Up and Down go through the table, unless the keyboard is in a menu, a box or on the board's cursor.
fn read_arrows(ui: &Ui, actions: &mut Actions) {
    let is_on_cursor = ui.memory(|memory| memory.has_focus(focus::board_id()));
    if is_on_cursor || focus::Focus::lately(ui.ctx()).covered {
        return;
    }
    for (key, transport) in [(Key::ArrowUp, Transport::Back), (Key::ArrowDown, Transport::Forward)] {
        for _ in 0..focus::presses(ui, Modifiers::NONE, key) {
            actions.push(transport.into());
            ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
        }
    }
}
