//! The left panel of Programs: the assignment, case by case.

use std::ops::RangeInclusive;
use std::sync::Arc;

use egui::containers::menu::MenuButton;
use egui::{Button, Popup, RichText, ScrollArea, Ui, vec2};

use crate::check::Asks;
use crate::grade::{Assignment, Case};
use crate::gui::controls::setup;
use crate::gui::{Actions, theme, widgets};
use crate::state::modes::programs::ProgramsCommand;
use crate::state::{Action, Notice, State};
use crate::words::{grouped, sentence};

const ROW_HEIGHT: f32 = 24.0;
const MOST_ROWS_IN_VIEW: f32 = 6.5;
const FIELD_WIDTH: f32 = 64.0;

pub fn list(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let content = state.context().documents.assignment.content();
    let cases = &content.assignment().cases;
    widgets::heading(ui, "Assignment");
    ui.label(RichText::new(state.document().heading()).font(theme::strong(14.0)))
        .on_hover_text("F2 changes the title");
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.spacing_mut().button_padding.y = 2.0;
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        let area = ScrollArea::vertical().id_salt("cases").max_height(MOST_ROWS_IN_VIEW * ROW_HEIGHT);
        area.min_scrolled_height(MOST_ROWS_IN_VIEW * ROW_HEIGHT).show_rows(
            ui,
            ROW_HEIGHT,
            cases.len(),
            |ui, rows| {
                for index in rows {
                    let text = RichText::new(format!("{}.  {}", index + 1, cases[index].name())).size(13.0);
                    let row = Button::selectable(index == content.chosen(), text).right_text("").truncate();
                    if ui.add(row.min_size(vec2(ui.available_width(), ROW_HEIGHT))).clicked() {
                        actions.push(ProgramsCommand::ChooseCase(index).into());
                    }
                }
            },
        );
    });
    ui.horizontal(|ui| {
        // With the usual gaps, these three would widen the panel.
        ui.spacing_mut().item_spacing.x = 3.0;
        if ui.button("Add").on_hover_text("Adds a copy of this case").clicked() {
            actions.push(ProgramsCommand::AddCase.into());
        }
        if ui.add_enabled(cases.len() > 1, Button::new("Remove")).clicked() {
            actions.push(ProgramsCommand::RemoveCase.into());
        }
        MenuButton::new("Ready-made").ui(ui, |ui| {
            widgets::menu_spacing(ui, 240.0);
            for assignment in Assignment::ready() {
                if ui.button(&assignment.title).clicked() {
                    actions.push(Action::OpenAssignment(Arc::new(assignment), None));
                    Popup::close_all(ui.ctx());
                }
            }
        });
    });
}

/// The controls of the case on the board.
pub fn chosen(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let case = state.context().documents.assignment.content().case();
    setup::board(ui, state, actions);
    widgets::heading(ui, "Tour");
    let kinds = [((false, false), "Any tour"), ((true, false), "Closed"), ((false, true), "Open")];
    let conditions = case.conditions();
    if let Some((closed, open)) = widgets::segmented(ui, (conditions.goal.closed, conditions.open), &kinds) {
        actions.push(ProgramsCommand::Kind { closed, open }.into());
    }
    setup::tools(ui, state, actions);
    setup::start(ui, state, actions);

    let mut asks = case.asks;
    let all = [Asks::Tour, Asks::AllTours, Asks::Count];
    widgets::list_row(ui, ["Asks for", "Asks for"], 160.0, &mut asks, &all, |asks| {
        match asks {
            Asks::Tour => "One tour, if any",
            Asks::AllTours => "All tours",
            Asks::Count => "How many tours",
        }
        .to_owned()
    });
    if asks != case.asks {
        actions.push(ProgramsCommand::Asks(asks).into());
    }
    if let Some(points) = number(ui, "Points", case.points, Case::POINTS, actions) {
        actions.push(ProgramsCommand::Points(points).into());
    }
}

/// What is the same in every case.
pub fn for_all(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let assignment = state.context().documents.assignment.content().assignment();
    widgets::heading(ui, "Every case");
    widgets::caption(
        ui,
        "The program's standard input, and its arguments. Each case fills in {rows}, {cols}, {row}, {col} and {square}.",
    );
    let mut template = |name: &str, hint: &str, value: &str| {
        let text = widgets::long_field(ui, name, hint, value)?;
        let Some(fault) = Assignment::fault_in_template(&text) else { return Some(text) };
        actions.push(Notice::error(sentence(fault)).into());
        None
    };
    let input = template("Standard input", "No input", &assignment.input.replace('\n', "\\n"));
    let arguments = template("Arguments", "No arguments", &assignment.arguments.join(" "));
    if let Some(input) = input {
        actions.push(ProgramsCommand::Input(input.replace("\\n", "\n")).into());
    }
    if let Some(arguments) = arguments {
        actions.push(
            ProgramsCommand::Arguments(arguments.split_whitespace().map(str::to_owned).collect()).into(),
        );
    }
    if let Some(first) = widgets::row(ui, "Row numbers", |ui| {
        widgets::segmented(ui, assignment.first, &[(0, "From 0"), (1, "From 1")])
    }) {
        actions.push(ProgramsCommand::First(first).into());
    }
    if let Some(seconds) = number(ui, "Seconds", assignment.seconds, Assignment::SECONDS, actions) {
        actions.push(ProgramsCommand::Seconds(seconds).into());
    }
}

/// A row with a field. Returns another number once one has been entered.
fn number(
    ui: &mut Ui,
    name: &str,
    value: f64,
    range: RangeInclusive<f64>,
    actions: &mut Actions,
) -> Option<f64> {
    let typed = widgets::row(ui, name, |ui| widgets::field(ui, name, FIELD_WIDTH, &value.to_string()))?;
    let number = typed.trim().parse().ok().filter(|number| range.contains(number));
    if number.is_none() {
        let refusal = format!("{name} must be a number from {} to {}.", range.start(), grouped(range.end()));
        actions.push(Notice::error(refusal).into());
    }
    number
}
