//! Your program: choosing it, its input, the line to add, its source and its output.

use egui::{Button, Frame, Label, Margin, RichText, ScrollArea, TextStyle, Ui};

use crate::gui::controls::layers;
use crate::gui::{Actions, widgets};
use crate::program::{Language, Program, filled_input};
use crate::state::modes::solve::Solve;
use crate::state::{Action, FileAction, ProgramAction, Purpose, State};
use crate::words::quoted;

const OUTPUT_HEIGHT: f32 = 150.0;

/// What stands under the menu of strategies while your program is chosen.
pub fn options(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let choice = &state.context().program;
    ui.horizontal(|ui| {
        if ui.button("Choose a file…").on_hover_text("A source file, or a saved trace").clicked() {
            actions.push(FileAction::Ask(Purpose::OpenProgram).into());
        }
        if ui.add_enabled(choice.program.is_some(), Button::new("Run")).clicked() {
            actions.push(ProgramAction::Run.into());
        }
    });

    let command = match &choice.program {
        Some(Program::Shell(line)) => line.as_str(),
        _ => "",
    };
    if let Some(line) = widgets::long_field(ui, "Command", "Or type a command", command)
        && !line.trim().is_empty()
    {
        actions.push(ProgramAction::Use(Program::Shell(line)).into());
    }

    if choice.program.as_ref().is_none_or(Program::is_run) {
        let setup = state.setup();
        let start = setup.start.or(setup.board.squares().next()).unwrap_or_default();
        let filled = filled_input(&choice.input, setup.board.size(), start);
        widgets::caption(ui, format!("Its input is {}:", quoted(filled.trim_end())))
            .on_hover_text("{rows}, {cols}, {row}, {col} and {square} are filled in. \\n is a new line.");
        if let Some(input) = widgets::long_field(ui, "Input", "No input", &choice.input) {
            actions.push(ProgramAction::Input(input).into());
        }
    }
    layers::of_the_tree(ui, state, actions);
}

/// What stands in the right panel where a strategy's pseudocode would.
pub fn details(ui: &mut Ui, solve: &Solve, state: &State, height_of_source: f32, actions: &mut Actions) {
    let diagnosis = solve.diagnosis();
    if diagnosis.is_none_or(|diagnosis| diagnosis.lacks_a_trace()) {
        line_to_add(ui, state, actions);
    }
    source(ui, solve, state, height_of_source);
    if let Some(diagnosis) = diagnosis
        && !diagnosis.output.trim().is_empty()
    {
        widgets::heading(ui, "Output");
        let area = ScrollArea::both().id_salt("output").stick_to_bottom(diagnosis.placements > 0);
        widgets::listing(ui, area, OUTPUT_HEIGHT, &Vec::from_iter(diagnosis.output.lines()), None);
    }
}

fn line_to_add(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let language = state.context().program.language;
    widgets::heading(ui, "The line to add");
    let name = |language: &Language| language.name.to_owned();
    if let Some(chosen) =
        widgets::dropdown(ui, "Language", ui.available_width(), language, Language::ALL, name)
    {
        actions.push(ProgramAction::Language(chosen).into());
    }
    widgets::well(ui, |ui| {
        Frame::new().inner_margin(Margin::symmetric(8, 2)).show(ui, |ui| {
            ui.set_min_width(ui.available_width());
            ui.add(Label::new(RichText::new(language.trace_line).monospace()).wrap());
        });
    });
    widgets::caption(
        ui,
        "Put it where the knight is put on a square, the start too. Taking a move back needs no line.",
    );
    ui.horizontal(|ui| {
        if ui.button("Copy").clicked() {
            actions.push(Action::Copy(language.trace_line.to_owned()));
        }
        let starter = ui.add_enabled(language.starter.is_some(), Button::new("Save a starter file…"));
        let starter = starter.on_hover_text("A program with everything but the search");
        if starter.on_disabled_hover_text("There are starters in Python, C and Java").clicked() {
            actions.push(FileAction::Ask(Purpose::Starter(language)).into());
        }
    });
}

/// The source, with its trace line lit.
pub fn source(ui: &mut Ui, solve: &Solve, state: &State, height: f32) {
    let lines = solve.source_lines(state.context());
    if lines.is_empty() {
        return;
    }
    widgets::heading(ui, "Source");
    let lit = lines.iter().position(|line| line.contains("\"knight") || line.contains("'knight"));
    // Each source has a scroll position of its own, which begins just above that line.
    let id = (state.context().program.name(), lit);
    let mut area = ScrollArea::both().id_salt(&id);
    let is_new =
        ui.data_mut(|data| !std::mem::replace(data.get_temp_mut_or_default(ui.scope_id().with(&id)), true));
    if is_new {
        area = area.vertical_scroll_offset(
            lit.unwrap_or(0).saturating_sub(2) as f32 * ui.text_style_height(&TextStyle::Monospace),
        );
    }
    widgets::listing(ui, area, height, &Vec::from_iter(lines.iter().map(String::as_str)), lit);
}
