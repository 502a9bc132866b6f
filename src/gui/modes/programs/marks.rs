//! The table of students by cases, and the output of the chosen run.

use egui::{Frame, Id, Key, Modifiers, Panel, RichText, ScrollArea, Ui};

use crate::grade::{Gradebook, Marks};
use crate::gui::controls::table::{self, Cell, Column, TableView};
use crate::gui::theme::{self, Paint};
use crate::gui::{Actions, focus, widgets};
use crate::state::modes::check::verdict_name;
use crate::state::modes::programs::{Class, Programs, ProgramsCommand, RunId};
use crate::state::{Action, State, Submission, Tone, file_name};
use crate::words::{counted, grouped, shortened};

const NARROWEST_NAME: f32 = 96.0;
const WIDEST_NAME: f32 = 220.0;
const SCORE_WIDTH: f32 = 76.0;
const CASE_WIDTH: f32 = 27.0;
/// The name and the score stand before the cases.
const FIRST_CASE: usize = 2;
/// The share of the height that the chosen run's output takes.
const OUTPUT_SHARE: f32 = 0.3;

pub fn show(ui: &mut Ui, programs: &Programs, class: &Class, state: &State, actions: &mut Actions) {
    table::frame(ui).show(ui, |ui| {
        ui.set_min_size(ui.available_size());
        ui.spacing_mut().item_spacing.y = 6.0;
        summary(ui, programs, class, state, actions);
        let Some(gradebook) = programs.gradebook() else { return };
        if class.has_begun {
            let height = OUTPUT_SHARE * ui.available_height();
            let panel = Panel::bottom("output").resizable(false).exact_size(height).frame(Frame::new());
            panel.show(ui, |ui| output(ui, programs));
        }
        rows(ui, programs, gradebook, actions);
    });
    read_arrows(ui, programs, actions);
}

/// How the marking stands. Before it has begun, this is where the teacher agrees to it.
fn summary(ui: &mut Ui, programs: &Programs, class: &Class, state: &State, actions: &mut Actions) {
    let name = shortened(&file_name(&class.path), 40);
    let heading = match programs.gradebook() {
        Some(book) if class.has_begun => {
            let marked = book.students.iter().filter(|marks| book.score(marks).is_some()).count();
            format!("Marked: {} of {}", grouped(marked), counted(book.students.len(), "student"))
        }
        Some(book) => format!("{} in {name}", counted(book.students.len(), "hand-in")),
        None if class.is_working() => format!("Reading {name}…"),
        None => name,
    };
    ui.label(RichText::new(heading).font(theme::strong(15.0)));

    let warn =
        |ui: &mut Ui, text: &str| ui.label(RichText::new(text).color(theme::palette(ui).warning.paint()));
    let students = programs.gradebook().into_iter().flat_map(|book| &book.students);
    let unmarked = students.filter(|marks| marks.unmarked.is_some()).count();
    if unmarked > 0 {
        warn(ui, &format!("No mark for {}. Choose the name to see why.", counted(unmarked, "hand-in")));
    }
    if programs.is_outdated(state.context()) {
        warn(ui, "These marks are from before the assignment was changed.");
    }
    if let Some(why) = class.trouble() {
        warn(ui, why);
    }
    if class.has_begun || class.is_working() {
        return;
    }

    let sandbox = class.ready().and_then(|ready| ready.sandbox.as_ref().ok());
    if let Some(sandbox) = sandbox {
        let title = shortened(&state.document().heading(), 60);
        ui.label(format!(
            "Nothing has run yet. Each program will run in a sandbox ({}), and be marked against \"{title}\".",
            sandbox.name()
        ));
    }
    ui.horizontal_wrapped(|ui| {
        if sandbox.is_some()
            && widgets::primary_button(ui, "Run the programs").on_hover_text("Key: Space").clicked()
        {
            actions.push(ProgramsCommand::Mark.into());
        }
        if sandbox.is_none() && ui.button("Try again").clicked() {
            actions.push(ProgramsCommand::ReadAgain.into());
        }
        if !class.is_a_zip() && ui.button("Mark the files as printed answers").clicked() {
            actions.push(Action::Mark(vec![Submission::Path(class.path.clone())]));
        }
    });
}

fn rows(ui: &mut Ui, programs: &Programs, gradebook: &Gradebook, actions: &mut Actions) {
    let cases = gradebook.case_names.len();
    let others = SCORE_WIDTH + CASE_WIDTH * cases as f32;
    let name_width = (ui.available_width() - others - 8.0).clamp(NARROWEST_NAME, WIDEST_NAME);
    let column = |width| Column { name: "", width, is_right_aligned: false };
    let mut columns = vec![column(name_width), column(SCORE_WIDTH)];
    columns.extend((0..cases).map(|_| column(CASE_WIDTH)));
    let view = TableView { columns, text_size: 13.0, row_height: 24.0 };

    let id = Id::unique("selected run");
    let is_newly_selected = ui.data(|data| data.get_temp(id)) != Some(programs.selected);
    ui.data_mut(|data| data.insert_temp(id, programs.selected));
    let selected = programs.selected.map(|run| (run.student, FIRST_CASE + run.case));
    ScrollArea::horizontal().auto_shrink(false).show(ui, |ui| {
        ui.set_width(name_width + others);
        let mut headings = vec!["Student".to_owned(), "Score".to_owned()];
        headings.extend((1..=cases).map(|number| number.to_string()));
        view.row(ui, &Vec::from_iter(headings.into_iter().map(Cell::Faint)));

        let cells_at = |student: usize| cells(gradebook, &gradebook.students[student]);
        let clicked = view.grid(ui, gradebook.students.len(), selected, is_newly_selected, &cells_at);
        if let Some((student, column)) = clicked {
            // A name leads to the student's first failure.
            let mut results = gradebook.students[student].cases.iter();
            let failure = results.position(|result| result.as_ref().is_some_and(|result| !result.passed()));
            let case = column.checked_sub(FIRST_CASE).or(failure).unwrap_or(0);
            actions.push(ProgramsCommand::Select(Some(RunId { student, case })).into());
            // The arrows then go through the table, and not over the board.
            ui.memory_mut(|memory| memory.surrender_focus(focus::board_id()));
        }
    });
}

/// Each cell of a student's row, with its name for screen readers.
fn cells(gradebook: &Gradebook, marks: &Marks) -> Vec<(Cell, String)> {
    let (student, most) = (&marks.student, gradebook.assignment.most_points());
    let score = match (gradebook.score(marks), &marks.unmarked) {
        (Some(score), _) => (Cell::Plain(format!("{score} of {most}")), format!("{student}: score {score}")),
        (None, Some(why)) => {
            (Cell::Coloured(Tone::Warning, "No mark".to_owned()), format!("{student}: no mark. {why}"))
        }
        (None, None) => (Cell::Plain(String::new()), format!("{student}: no score yet")),
    };
    let mut cells = vec![(Cell::Path(student.clone()), student.clone()), score];
    for (case, result) in gradebook.case_names.iter().zip(&marks.cases) {
        cells.push(match result {
            Some(result) => {
                let tone = if result.passed() { Tone::Success } else { Tone::Refusal };
                (
                    Cell::Badged(tone, String::new()),
                    format!("{student}, {case}: {}", verdict_name(result.verdict)),
                )
            }
            None => (Cell::Faint(" ·".to_owned()), format!("{student}, {case}: not run")),
        });
    }
    cells
}

fn output(ui: &mut Ui, programs: &Programs) {
    ui.add_space(6.0);
    let Some(result) = programs.selected_result() else {
        widgets::caption(ui, "Choose a cell to see its board, and what the program printed.");
        return;
    };
    if result.output.trim().is_empty() {
        widgets::caption(ui, "It printed nothing.");
        return;
    }
    let area = ScrollArea::both().id_salt(programs.selected.map(|run| (run.student, run.case)));
    widgets::listing(ui, area, ui.available_height() - 14.0, &Vec::from_iter(result.output.lines()), None);
}

/// The arrows go through the table, unless the keyboard is in a field, a menu or on the board's cursor.
fn read_arrows(ui: &Ui, programs: &Programs, actions: &mut Actions) {
    let focus = focus::Focus::lately(ui.ctx());
    if focus.covered || focus.typing || programs.selected.is_none() {
        return;
    }
    let presses = |key| focus::presses(ui, Modifiers::NONE, key) as isize;
    let down = presses(Key::ArrowDown) - presses(Key::ArrowUp);
    let right = presses(Key::ArrowRight) - presses(Key::ArrowLeft);
    if (down, right) != (0, 0) {
        actions.push(ProgramsCommand::Select(programs.run_beside(down, right)).into());
        ui.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
    }
}
