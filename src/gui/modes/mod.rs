//! What each mode adds to the window. The files here are named as in `state/modes`.

mod check;
mod count;
mod count_by_size;
mod every_start;
mod experiment;
mod play;
mod programs;
mod race;
mod solve;

use egui::Ui;

use super::Actions;
use super::command::Command;
use super::controls::{setup, status};
use crate::state::modes::with_all_modes;
use crate::state::{Action, ModeKind, State};

macro_rules! define_view_of {
    ($($folder:ident::$name:ident,)*) => {
        /// A mode, as something that can be drawn.
        pub fn view_of(kind: ModeKind, state: &State) -> &dyn ModeView {
            match kind {
                $(ModeKind::$name => &state.workspace.modes.$folder,)*
            }
        }
    };
}
with_all_modes!(define_view_of);

/// The mode in view.
pub fn view(state: &State) -> &dyn ModeView {
    view_of(state.workspace.modes.kind(), state)
}

/// The parts of the window that a mode fills. Each mode's own type implements it.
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

    /// Whether that bar has nothing in it yet.
    fn has_empty_controls(&self, _state: &State) -> bool {
        false
    }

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

    /// Its own keys. They work while it is in view.
    fn commands(&self) -> &'static [Command] {
        &[]
    }

    /// The keys that its widgets read for themselves, for the help: what each does, and its name.
    fn other_keys(&self) -> &'static [(&'static str, &'static str)] {
        &[]
    }

    /// What it adds to the Edit menu.
    fn edit_menu(&self) -> &'static [Command] {
        &[]
    }

    /// What it adds to the View menu.
    fn view_menu(&self, _state: &State) -> Vec<MenuSwitch> {
        Vec::new()
    }
}

/// A switch that a mode adds to the View menu.
pub struct MenuSwitch {
    pub name: &'static str,
    pub is_on: bool,
    /// With none, it is greyed out.
    pub action: Option<Action>,
}

impl MenuSwitch {
    /// The switch for a finished tour's measures and records.
    fn of_measures(state: &State) -> Self {
        let is_on = state.settings().shows_measures;
        let action = Some(state.settings().changed(|settings| settings.shows_measures = !is_on));
        Self { name: "Crossings, turns and records", is_on, action }
    }
}
