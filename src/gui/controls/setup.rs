//! The board's size and shape, and the conditions on its tour.

use egui::{Button, Id, Ui, vec2};

use crate::board::Size;
use crate::gui::focus::SIZE_FIELD;
use crate::gui::{Actions, widgets};
use crate::state::{Action, Edit, Notice, Shape, State, Tool};
use crate::words::{counted, sentence};

/// The sliders end here. Larger sizes are typed.
const SLIDER_END: u16 = 100;
const LIST_WIDTH: f32 = 170.0;

pub fn board(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let size = state.setup().board.size();
    let (rows, cols) = (size.rows(), size.cols());
    let is_rectangle = state.settings().rectangle || rows != cols;

    widgets::heading(ui, "Board");
    widgets::row(ui, "Shape", |ui| shapes(ui, state, is_rectangle, actions));
    widgets::row(ui, "Size", |ui| {
        let width = if is_rectangle || rows > SLIDER_END { 120.0 } else { 78.0 };
        if let Some(text) = widgets::field(ui, SIZE_FIELD, width, &format!("{rows} × {cols}")) {
            actions.push(typed_size(&text));
        }
        if !is_rectangle && let Some(side) = side_slider(ui, "Side", rows) {
            resize(ui, side, side, actions);
        }
    });
    if is_rectangle {
        if let Some(rows) = slider_row(ui, "Rows", rows) {
            resize(ui, rows, cols, actions);
        }
        if let Some(cols) = slider_row(ui, "Columns", cols) {
            resize(ui, rows, cols, actions);
        }
    }
    if !ui.input(|input| input.pointer.any_down()) {
        ui.data_mut(|data| data.insert_temp(resizing_id(), false));
    }
}

fn slider_row(ui: &mut Ui, name: &str, side: u16) -> Option<u16> {
    widgets::row(ui, name, |ui| ui.allocate_ui(vec2(160.0, 20.0), |ui| side_slider(ui, name, side)).inner)
}

fn side_slider(ui: &mut Ui, name: &str, side: u16) -> Option<u16> {
    let chosen = widgets::slider(ui, name, side.into(), 1..=SLIDER_END.into(), true)?;
    Some(chosen as u16)
}

/// Set from the first size that a drag chooses until the button is released.
fn resizing_id() -> Id {
    Id::unique("resizing")
}

/// All the sizes that one drag of a slider passes are undone together.
fn resize(ui: &Ui, rows: u16, cols: u16, actions: &mut Actions) {
    let Ok(size) = Size::new(rows, cols) else { return };
    let is_same_drag = ui.data(|data| data.get_temp(resizing_id())).unwrap_or(false);
    if is_same_drag {
        actions.push(Action::Amend(Edit::Resize(size)));
    } else {
        actions.push(Edit::Resize(size).into());
    }
    ui.data_mut(|data| data.insert_temp(resizing_id(), true));
}

/// The action of entering a size, or else of saying what is wrong with it.
pub fn typed_size(text: &str) -> Action {
    match text.parse() {
        Ok(size) => Edit::Resize(size).into(),
        Err(error) => Notice::error(sentence(error)).into(),
    }
}

/// A square, a rectangle, or one of the ready boards with holes.
fn shapes(ui: &mut Ui, state: &State, is_rectangle: bool, actions: &mut Actions) {
    let board = &state.setup().board;
    let size = board.size();
    let full_shape = if is_rectangle { "Rectangle" } else { "Square" };
    let current = if board.is_full() { full_shape } else { "With holes" };
    widgets::menu_list(ui, "Shape", LIST_WIDTH, current, |ui| {
        for (name, rectangle) in [("Square", false), ("Rectangle", true)] {
            if ui.selectable_label(name == current, name).clicked() {
                actions.push(state.settings().changed(|settings| settings.rectangle = rectangle));
                let cols = if rectangle { size.cols() } else { size.rows() };
                if let Ok(full) = Size::new(size.rows(), cols)
                    && (full != size || !board.is_full())
                {
                    actions.push(Edit::Resize(full).into());
                }
                ui.close();
            }
        }
        ui.separator();
        for shape in Shape::ALL {
            if ui.selectable_label(false, shape.name).clicked()
                && let Some(board) = shape.board()
            {
                actions.push(Edit::Shape(board).into());
                ui.close();
            }
        }
        if !board.is_full() {
            ui.separator();
            if ui.selectable_label(false, "Swap squares and holes").clicked() {
                actions.push(Edit::Invert.into());
                ui.close();
            }
        }
    });
}

pub fn conditions(ui: &mut Ui, state: &State, actions: &mut Actions) {
    widgets::heading(ui, "Tour");
    let options = [(false, "Any tour"), (true, "Closed")];
    if let Some(closed) = widgets::segmented(ui, state.setup().goal.closed, &options) {
        actions.push(Edit::Closed(closed).into());
    }
    tools(ui, state, actions);
}

/// What a click does, and the end and the holes that have been set.
pub fn tools(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let setup = state.setup();
    let tools = state.shown().tools;
    if tools.is_empty() {
        return;
    }
    let current = tools.iter().copied().find(|&(tool, _)| tool == state.context().tool).unwrap_or(tools[0]);
    let words = |(_, words): (Tool, &str)| words.to_owned();
    let list =
        |ui: &mut Ui| widgets::dropdown(ui, "Click to", LIST_WIDTH, current, tools.iter().copied(), words);
    if let Some((tool, _)) = widgets::row(ui, "Click to", list) {
        actions.push(Action::Tool(tool));
    }

    let takes_an_end = tools.iter().any(|&(tool, _)| tool == Tool::End);
    if takes_an_end && let Some(end) = setup.goal.end {
        widgets::row(ui, &format!("Ends on {}", state.context().name(state.setup(), end)), |ui| {
            if ui.button("End anywhere").clicked() {
                actions.push(Edit::End(None).into());
            }
        });
    }
    if !setup.board.is_full() || state.context().tool == Tool::Hole {
        widgets::row(ui, &counted(setup.board.holes().len(), "hole"), |ui| {
            if ui.add_enabled(!setup.board.is_full(), Button::new("Clear")).clicked() {
                actions.push(Edit::ClearHoles.into());
            }
            if ui.add_enabled(state.document().can_undo(), Button::new("Undo")).clicked() {
                actions.push(Action::Undo);
            }
        });
    }
}

/// The start, if there is one, with a way to do without it.
pub fn start(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let Some(start) = state.setup().start else { return };
    widgets::row(ui, &format!("Starts on {}", state.context().name(state.setup(), start)), |ui| {
        if ui.button("Start anywhere").clicked() {
            actions.push(Edit::StartAnywhere.into());
        }
    });
}
