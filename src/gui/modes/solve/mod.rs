//! Solve: the strategies, the transport, and the explanation of each step.

mod details;
mod program;
mod tree;

use egui::{Button, Context, Key, RichText, TextStyle, Ui};

use super::{MenuSwitch, ModeView};
use crate::board::Rotation;
use crate::gui::command::{Command, PLAIN, SHIFT, command};
use crate::gui::controls::{method, playback, setup};
use crate::gui::{Actions, focus, theme, widgets};
use crate::solve::{Method, Setting, Strategy};
use crate::state::modes::solve::{Solve, SolveCommand};
use crate::state::{Action, Edit, ProgramAction, State};

const ANOTHER: Command = command("Another Tour", PLAIN, Key::R, |_, state| {
    state.workspace.modes.solve.offers_another(state.context()).then(|| SolveCommand::AnotherTour.into())
});
const PLAY_ON: Command = command("Continue in Play", PLAIN, Key::K, |_, state| {
    state.workspace.modes.solve.can_be_played_on(state.setup()).then(|| SolveCommand::PlayOn.into())
});
const COMMANDS: &[Command] = &[
    Command { name: "Another tour", ..ANOTHER },
    PLAY_ON,
    command("Longest path, if no tour", SHIFT, Key::L, |_, state| {
        state.workspace.modes.solve.offers_longest().then(|| SolveCommand::SeekLongest.into())
    }),
    command("Half, quarter or no symmetry", PLAIN, Key::W, next_symmetry),
    command("Prune, or not", SHIFT, Key::P, |_, state| switch_option(state, |method| &mut method.prune)),
    command("Find all tours, or one", SHIFT, Key::F, |_, state| {
        switch_option(state, |method| &mut method.find_all)
    }),
    command("Your program", PLAIN, Key::Num9, |_, _| Some(ProgramAction::Choose.into())),
    command("Enter or leave the tree", PLAIN, Key::I, enter_the_tree),
];

/// The keys that work while the tree or its strip has the keyboard.
const TREE_KEYS: &[(&str, &str)] = &[
    ("Choose a move of the tree", "Arrows"),
    ("Go to its step", "Enter"),
    ("Unfold or fold it", "U"),
    ("Pan the tree", "Shift+Arrows"),
    ("Zoom the tree, or fit it", "+, − and 0"),
    ("Go to the chart under the tree", "Tab"),
    ("Move along that chart", "Left and Right"),
];

impl ModeView for Solve {
    fn setup(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        setup::board(ui, state, actions);
        widgets::heading(ui, "Tour");
        kind_of_tour(ui, state, actions);
        setup::tools(ui, state, actions);
        // The row is there even while it is empty, so that the menu of strategies below it holds still.
        let has_another = state.setup().is_a_problem() && state.context().program_in_use().is_none();
        widgets::row(ui, if has_another && has_seed(state) { "Seed" } else { "" }, |ui| {
            if has_another {
                another(ui, self, state, actions);
            }
        });
    }

    fn sidebar(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        let running = state.context().method();
        let has_program = state.context().program.is_chosen;
        let finds_all = running.finds_all() && !has_program;
        if state.setup().goal.end.is_some() && !finds_all {
            setup::start(ui, state, actions);
        }
        let problem =
            state.setup().any_problem().map(|problem| problem.with_symmetry(state.setup().goal.symmetry));
        let strategy = if has_program { None } else { Some(running.strategy) };
        method::strategy_and_options(ui, state, problem, strategy, true, actions);
        if has_program {
            program::options(ui, state, actions);
        } else if !has_seed(state) {
            method::shared_options(ui, state, &[state.settings().method], actions);
        }
        let is_from_everywhere = state.setup().start.is_none() && state.setup().is_a_problem();
        if finds_all && ui.add_enabled(!is_from_everywhere, Button::new("Search from every square")).clicked()
        {
            actions.push(Edit::StartAnywhere.into());
        }
        // Auto has no steps worth waiting for, and is what a newcomer sees first.
        if strategy != Some(Strategy::Auto) || state.settings().start_paused {
            method::start_paused(ui, state, actions);
        }
    }

    fn beside_the_board(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        tree::show(ui, self, state, actions);
    }

    fn controls(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        playback::show(ui, state, actions);
    }

    fn has_empty_controls(&self, state: &State) -> bool {
        playback::is_hidden(state)
    }

    fn details(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        details::show(ui, self, state, actions);
    }

    /// The status names an opened tour, but not a demonstration.
    fn presented_title(&self, ui: &mut Ui, state: &State) {
        let is_search = self.method(state.context()).is_some();
        if is_search && !state.document().label().title.is_empty() {
            let size = TextStyle::Body.resolve(ui.style()).size + 1.0;
            let title = RichText::new(state.document().heading()).font(theme::strong(size));
            ui.label(title.color(ui.visuals().hyperlink_color));
        }
    }

    fn presented_code(&self, ui: &mut Ui, state: &State) {
        if let Some(method) = self.method(state.context()) {
            details::presented_code(ui, self, state, &method);
        } else {
            details::presented_source(ui, self, state);
        }
    }

    fn commands(&self) -> &'static [Command] {
        COMMANDS
    }

    fn other_keys(&self) -> &'static [(&'static str, &'static str)] {
        TREE_KEYS
    }

    fn edit_menu(&self) -> &'static [Command] {
        &[ANOTHER, PLAY_ON]
    }

    fn view_menu(&self, state: &State) -> Vec<MenuSwitch> {
        let is_possible = Self::can_show_sums(state.setup());
        let is_on = is_possible && self.shows_sums;
        let action = is_possible.then(|| SolveCommand::ShowSums(!is_on).into());
        vec![MenuSwitch { name: "Row and column sums", is_on, action }, MenuSwitch::of_measures(state)]
    }
}

/// Switches an option of the depth-first searches, if one of them is chosen.
fn switch_option(state: &State, option: fn(&mut Method) -> &mut bool) -> Option<Action> {
    let mut method = state.settings().method;
    if !method.strategy.reads(Setting::DepthFirst) {
        return None;
    }
    let is_on = option(&mut method);
    *is_on = !*is_on;
    Some(state.settings().changed(|settings| settings.method = method))
}

fn next_symmetry(_: &Context, state: &State) -> Option<Action> {
    let edit = match state.setup().goal.symmetry {
        None => Edit::Symmetric(Rotation::Half),
        Some(Rotation::Half) => Edit::Symmetric(Rotation::Quarter),
        Some(Rotation::Quarter) => Edit::Closed(true),
    };
    Some(edit.into())
}

/// Moves the keyboard between the board and the tree.
fn enter_the_tree(ctx: &Context, state: &State) -> Option<Action> {
    state.workspace.modes.solve.tree(state.context())?;
    ctx.memory_mut(|memory| {
        let is_inside = memory.has_focus(focus::tree_id());
        memory.request_focus(if is_inside { focus::board_id() } else { focus::tree_id() });
    });
    None
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Any,
    Closed,
    Symmetric,
}

/// Whether Another tour is the next seed of what is running. That seed then stands beside the button.
fn has_seed(state: &State) -> bool {
    state.context().tour().shuffle.is_some() || state.settings().method.strategy.reads(Setting::Aim)
}

fn kind_of_tour(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let goal = state.setup().goal;
    let current = match goal.symmetry {
        Some(_) => Kind::Symmetric,
        None if goal.closed => Kind::Closed,
        None => Kind::Any,
    };
    let kinds = [(Kind::Any, "Any tour"), (Kind::Closed, "Closed"), (Kind::Symmetric, "Symmetric")];
    match widgets::segmented(ui, current, &kinds) {
        Some(Kind::Symmetric) => actions.push(Edit::Symmetric(Rotation::Half).into()),
        Some(kind) => actions.push(Edit::Closed(kind == Kind::Closed).into()),
        None => {}
    }
    let rotations = Rotation::ALL.map(|rotation| (rotation, rotation.name()));
    if let Some(rotation) = goal.symmetry
        && let Some(chosen) = widgets::segmented(ui, rotation, &rotations)
    {
        actions.push(Edit::Symmetric(chosen).into());
    }
}

fn another(ui: &mut Ui, solve: &Solve, state: &State, actions: &mut Actions) {
    let is_offered = solve.offers_another(state.context());
    if ui.add_enabled(is_offered, Button::new("Another tour")).on_hover_text("Key: R").clicked() {
        actions.push(SolveCommand::AnotherTour.into());
    }
    if has_seed(state)
        && let Some(typed) =
            method::typed_seed(ui, "Seed", 84.0, Some(state.context().method().seed), actions)
    {
        actions.push(SolveCommand::Shuffle(typed).into());
    }
}
