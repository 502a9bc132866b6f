//! The left panel: the board's size and the strategy.

use egui::Ui;

use crate::board::{Board, MoveOrder, Size};
use crate::gui::Actions;
use crate::gui::modes::race;
use crate::gui::widgets::icons::Icon;
use crate::gui::widgets::{self, IconButton};
use crate::solve::{Method, Setting, Strategy, TieBreak};
use crate::state::{Action, Edit, Layer, Mode, Notice, Shape, State, Tool};
use crate::words::{counted, sentence};

pub const SIZE_FIELD: &str = "Board size";

/// The sliders end here. Larger sizes are typed.
const SLIDER_END: u64 = 100;

pub fn show(ui: &mut Ui, state: &State, actions: &mut Actions) {
    widgets::side_panel(ui, |ui| {
        if matches!(state.mode, Mode::Race | Mode::EveryStart) {
            ui.add_space(12.0);
            let chosen = widgets::segmented(
                ui,
                state.mode,
                &[(Mode::Race, "A race"), (Mode::EveryStart, "Every start")],
            );
            actions.extend(chosen.map(Action::Mode));
        }
        board(ui, state, actions);
        conditions(ui, state, actions);
        match state.mode {
            Mode::Solve | Mode::EveryStart => {
                strategies(ui, state, actions);
                method_options(ui, state, &[state.settings.method], actions);
            }
            Mode::Race => {
                race::entrants(ui, state, actions);
                let methods: Vec<Method> =
                    state.entrants.iter().map(|entrant| entrant.method(state.settings.method)).collect();
                method_options(ui, state, &methods, actions);
            }
            Mode::Count => {
                widgets::heading(ui, "Method");
                widgets::caption(
                    ui,
                    "No tour is walked. Each half of the board is summed up by how its paths reach the \
                     middle, and the halves are matched. Where that is out of reach, \
                     random walks give an estimate.",
                );
            }
            Mode::Play => {
                widgets::heading(ui, "Show");
                for layer in [Layer::Numbers, Layer::Path, Layer::Exits] {
                    widgets::layer_checkbox(ui, state, layer, actions);
                }
            }
        }
        if matches!(state.mode, Mode::Solve | Mode::Race)
            && widgets::checkbox(ui, state.settings.start_paused, "Start paused").clicked()
        {
            actions.push(state.settings.changed(|settings| settings.start_paused ^= true));
        }
    });
}

fn board(ui: &mut Ui, state: &State, actions: &mut Actions) {
    widgets::heading(ui, "Board");
    let size = state.setup.board.size();
    let (rows, cols) = (u64::from(size.rows()), u64::from(size.cols()));
    let rectangle = state.settings.rectangle || rows != cols;
    // All the sizes that one drag of a slider passes are undone together.
    let dragging =
        ui.ctx().dragged_id().is_some() && state.setup == state.setup.on_another_board(Board::new(size));
    let resize = |rows, cols| {
        Size::from_wide(rows, cols).ok().map(Edit::Resize).map(if dragging {
            Action::Amend
        } else {
            Action::Edit
        })
    };
    let side_slider = |ui: &mut Ui, name, side| widgets::slider(ui, name, side, 1..=SLIDER_END, true);

    widgets::row(ui, "Size", |ui| {
        let width = if rectangle || rows > SLIDER_END { 120.0 } else { 78.0 };
        if let Some(text) = widgets::field(ui, SIZE_FIELD, width, &format!("{rows} × {cols}")) {
            actions.push(typed_size(&text));
        }
        if !rectangle {
            actions.extend(side_slider(ui, "Side", rows).and_then(|side| resize(side, side)));
        }
    });
    if rectangle {
        for (name, side) in [("Rows", rows), ("Columns", cols)] {
            let chosen = widgets::row(ui, name, |ui| {
                ui.allocate_ui(egui::vec2(160.0, 20.0), |ui| side_slider(ui, name, side)).inner
            });
            actions.extend(
                chosen.and_then(|side| if name == "Rows" { resize(side, cols) } else { resize(rows, side) }),
            );
        }
    }
    widgets::row(ui, "", |ui| {
        actions.extend(shapes(ui).and_then(Shape::board).map(|board| Edit::Shape(board).into()));
        if let Some(rectangle) = widgets::segmented(ui, rectangle, &[(false, "Square"), (true, "Rectangle")])
        {
            actions.push(state.settings.changed(|settings| settings.rectangle = rectangle));
            actions.extend(resize(rows, rows).filter(|_| !rectangle && rows != cols));
        }
    });
}

pub fn typed_size(text: &str) -> Action {
    text.replace(',', "").parse().map_or_else(
        |error| Action::Notify(Some(Notice::error(sentence(error)))),
        |size| Edit::Resize(size).into(),
    )
}

fn shapes(ui: &mut Ui) -> Option<Shape> {
    let mut chosen = None;
    let button = egui::Button::new(egui::RichText::new("Shapes").size(13.0)).min_size(egui::vec2(0.0, 30.0));
    egui::containers::menu::MenuButton::from_button(button).ui(ui, |ui| {
        widgets::menu_spacing(ui, 120.0);
        chosen = Shape::ALL.into_iter().filter(|shape| ui.button(shape.name).clicked()).last();
    });
    chosen.inspect(|_| egui::Popup::close_all(ui.ctx()))
}

fn conditions(ui: &mut Ui, state: &State, actions: &mut Actions) {
    widgets::heading(ui, "Tour");
    let setup = &state.setup;
    let closed = widgets::segmented(ui, setup.goal.closed, &[(false, "Any tour"), (true, "Closed")]);
    actions.extend(closed.map(|closed| Edit::Closed(closed).into()));
    let tools = [
        (Tool::Start, if state.mode == Mode::Play { "Move" } else { "Start" }),
        (Tool::End, "End"),
        (Tool::Hole, "Hole"),
    ];
    // Counts take no given end.
    let counting = state.mode == Mode::Count;
    let tools: Vec<_> = tools.into_iter().filter(|&(tool, _)| !(counting && tool == Tool::End)).collect();
    actions.extend(
        widgets::row(ui, "A click sets", |ui| widgets::segmented(ui, state.tool, &tools)).map(Action::Tool),
    );

    if let Some(end) = setup.goal.end.filter(|_| !counting) {
        widgets::row(ui, &format!("Ends on {}", setup.board.name(end)), |ui| {
            actions.extend(ui.button("End anywhere").clicked().then(|| Edit::End(None).into()));
        });
    }
    if !setup.board.is_full() || state.tool == Tool::Hole {
        widgets::row(ui, &counted(setup.board.holes().len(), "hole"), |ui| {
            let clear = ui.add_enabled(!setup.board.is_full(), egui::Button::new("Clear"));
            actions.extend(clear.clicked().then(|| Edit::ClearHoles.into()));
            actions.extend(
                ui.add_enabled(state.can_undo(), egui::Button::new("Undo")).clicked().then_some(Action::Undo),
            );
        });
    }
}

fn strategies(ui: &mut Ui, state: &State, actions: &mut Actions) {
    widgets::heading(ui, "Strategy");
    let problem = state.setup.any_problem();
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for &strategy in Strategy::ALL {
            let about = strategy.about();
            let refusal = problem.as_ref().and_then(about.declines);
            let selected = strategy == state.settings.method.strategy;
            if widgets::option_card(ui, selected, about.name, refusal.map_or(Ok(about.summary), Err))
                .clicked()
            {
                actions.push(state.settings.changed(|settings| settings.method.strategy = strategy));
            }
        }
    });
}

/// The settings that any of the methods `in_use` takes notice of.
fn method_options(ui: &mut Ui, state: &State, in_use: &[Method], actions: &mut Actions) {
    let mut method = state.settings.method;
    ui.add_space(4.0);
    if state.mode != Mode::Race && method.strategy.reads(Setting::TieBreak) {
        let ties = TieBreak::ALL.iter().copied();
        let chosen = widgets::row(ui, "Ties", |ui| {
            widgets::dropdown(ui, "Tie-break", 186.0, method.tie_break, ties, |tie| tie.name().to_owned())
        });
        method.tie_break = chosen.unwrap_or(method.tie_break);
    }
    if in_use
        .iter()
        .any(|method| method.strategy.reads(Setting::TieBreak) && method.tie_break == TieBreak::Random)
    {
        seed(ui, &mut method, actions);
    }
    if in_use.iter().any(|method| method.strategy.reads(Setting::MoveOrder)) {
        egui::CollapsingHeader::new("Move order")
            .show_unindented(ui, |ui| move_order(ui, &mut method.move_order));
    }
    if method != state.settings.method {
        actions.push(state.settings.changed(|settings| settings.method = method));
    }
}

fn seed(ui: &mut Ui, method: &mut Method, actions: &mut Actions) {
    widgets::row(ui, "Seed", |ui| {
        if ui.button("Next").on_hover_text("Another random run").clicked() {
            method.seed = method.seed.wrapping_add(1);
        }
        match widgets::field(ui, "Seed", 126.0, &method.seed.to_string()).map(|text| text.trim().parse()) {
            Some(Ok(seed)) => method.seed = seed,
            Some(Err(_)) => {
                actions.push(Action::Notify(Some(Notice::error("A seed is a whole number, 0 or more."))));
            }
            None => {}
        }
    });
}

fn move_order(ui: &mut Ui, order: &mut MoveOrder) {
    ui.spacing_mut().item_spacing = egui::vec2(4.0, 0.0);
    for (place, knight_move) in order.moves().into_iter().enumerate() {
        let words = knight_move.in_words();
        widgets::row(ui, &format!("{}.  {words}", place + 1), |ui| {
            for (icon, when, other) in
                [(Icon::Down, "later", place + 1), (Icon::Up, "earlier", place.wrapping_sub(1))]
            {
                let name = format!("Try {words} {when}");
                if ui
                    .add_enabled(other < 8, IconButton { side: 24.0, ..IconButton::new(icon, &name) })
                    .clicked()
                {
                    *order = order.swapped(place, other);
                }
            }
        });
    }
    ui.add_space(6.0);
    if ui.add_enabled(*order != MoveOrder::default(), egui::Button::new("Usual order")).clicked() {
        *order = MoveOrder::default();
    }
}
