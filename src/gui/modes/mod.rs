//! What each mode adds to the window. The files here are named as in `state/modes`.

mod check;
mod count;
mod count_by_size;
mod every_start;
mod experiment;
mod play;
mod race;
mod solve;

use egui::Ui;

use super::Actions;
use super::controls::{setup, status};
use crate::state::{ModeKind, State};

/// The tabs along the top.
pub const TABS: &[Tab] = &[
    Tab { name: "Solve", key_name: "Solve", modes: &[(ModeKind::Solve, "Solve")] },
    Tab { name: "Play", key_name: "Play", modes: &[(ModeKind::Play, "Play")] },
    Tab {
        name: "Compare",
        key_name: "Race, starts or experiment",
        modes: &[
            (ModeKind::Race, "A race"),
            (ModeKind::EveryStart, "Every start"),
            (ModeKind::Experiment, "Experiment"),
        ],
    },
    Tab {
        name: "Count",
        key_name: "Count: one board, or by size",
        modes: &[(ModeKind::Count, "One board"), (ModeKind::CountBySize, "By size")],
    },
    Tab { name: "Check", key_name: "Check", modes: &[(ModeKind::Check, "Check")] },
];

/// The view of the mode that is shown.
pub fn view(state: &State) -> &'static dyn ModeView {
    match state.modes.kind() {
        ModeKind::Solve => &solve::SolveView,
        ModeKind::Play => &play::PlayView,
        ModeKind::Race => &race::RaceView,
        ModeKind::EveryStart => &every_start::EveryStartView,
        ModeKind::Experiment => &experiment::ExperimentView,
        ModeKind::Count => &count::CountView,
        ModeKind::CountBySize => &count_by_size::CountBySizeView,
        ModeKind::Check => &check::CheckView,
    }
}

/// The parts of the window that a mode fills. The boards come from the mode's own state.
pub trait ModeView {
    /// The top of the left panel: the board's size and the conditions.
    fn setup(&self, ui: &mut Ui, state: &State, actions: &mut Actions) {
        setup::board(ui, state, actions);
        setup::conditions(ui, state, actions);
    }

    /// Anything that shares the middle of the window with the board.
    fn beside_the_board(&self, _ui: &mut Ui, _state: &State, _actions: &mut Actions) {}

    /// What fills the middle of the window, in a mode with no board.
    fn in_place_of_boards(&self, _ui: &mut Ui, _state: &State, _actions: &mut Actions) {}

    /// The left panel, below the board's size and conditions.
    fn sidebar(&self, ui: &mut Ui, state: &State, actions: &mut Actions);

    /// The bar along the bottom.
    fn controls(&self, ui: &mut Ui, state: &State, actions: &mut Actions);

    /// The words above the board. With `explaining`, no right panel is there to say what each step does.
    fn words(&self, ui: &mut Ui, state: &State, explaining: bool, actions: &mut Actions) {
        status::show_with_room_for_a_remark(ui, state, explaining, actions);
    }

    /// The right panel, if the mode has details.
    fn details(&self, _ui: &mut Ui, _state: &State, _actions: &mut Actions) {}

    /// The first line of the column beside a presented board.
    fn presented_title(&self, _ui: &mut Ui, _state: &State) {}

    /// What fills the rest of that column when the presenter asks for the details.
    fn presented_code(&self, _ui: &mut Ui, _state: &State) {}
}

/// One or more modes under one name.
pub struct Tab {
    pub name: &'static str,
    /// What the help says that its key does.
    pub key_name: &'static str,
    pub modes: &'static [(ModeKind, &'static str)],
}

impl Tab {
    /// The tab that holds a mode.
    pub fn of(mode: ModeKind) -> &'static Self {
        TABS.iter().find(|tab| tab.place_of(mode).is_some()).unwrap_or(&TABS[0])
    }

    fn place_of(&self, mode: ModeKind) -> Option<usize> {
        self.modes.iter().position(|&(own, _)| own == mode)
    }

    pub fn first_mode(&self) -> ModeKind {
        self.modes[0].0
    }

    /// The tab's key goes round its modes.
    pub fn mode_after(&self, current: ModeKind) -> ModeKind {
        match self.place_of(current) {
            Some(place) => self.modes[(place + 1) % self.modes.len()].0,
            None => self.first_mode(),
        }
    }
}
