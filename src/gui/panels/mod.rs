//! Which side panels are open. The user can fold each; until then, the window's width decides.

pub mod code;
pub mod details;
pub mod menu;
pub mod plot;
pub mod sidebar;
pub mod stage;
pub mod status;
pub mod transport;

use egui::Context;

use super::theme::{DETAILS_WIDTH, SIDEBAR_WIDTH};
use crate::state::{Action, Mode, State};

/// In narrower windows, the left panel and the right one start out folded away.
const ROOM_FOR_SIDEBAR: f32 = 760.0;
const ROOM_FOR_BOTH: f32 = 1150.0;
/// The right panel is not offered if it would leave the board less than this.
const NARROWEST_STAGE: f32 = 280.0;

pub fn has_sidebar(ctx: &Context, state: &State) -> bool {
    !state.presenting && state.settings.sidebar.unwrap_or(width(ctx) >= ROOM_FOR_SIDEBAR)
}

pub fn toggle_sidebar(ctx: &Context, state: &State) -> Option<Action> {
    let open = !has_sidebar(ctx, state);
    (!state.presenting).then(|| state.settings.changed(|settings| settings.sidebar = Some(open)))
}

pub fn has_details(ctx: &Context, state: &State) -> bool {
    can_have_details(ctx, state) && state.settings.details.unwrap_or(width(ctx) >= ROOM_FOR_BOTH)
}

/// A presentation has no right panel, and shows the pseudocode beside the board instead.
pub fn toggle_details(ctx: &Context, state: &State) -> Option<Action> {
    if state.presenting && state.mode == Mode::Solve {
        return Some(state.settings.changed(|settings| settings.presented_code ^= true));
    }
    let open = !has_details(ctx, state);
    can_have_details(ctx, state).then(|| state.settings.changed(|settings| settings.details = Some(open)))
}

fn can_have_details(ctx: &Context, state: &State) -> bool {
    let beside = if has_sidebar(ctx, state) { SIDEBAR_WIDTH } else { 0.0 };
    state.mode == Mode::Solve && !state.presenting && width(ctx) >= beside + DETAILS_WIDTH + NARROWEST_STAGE
}

fn width(ctx: &Context) -> f32 {
    ctx.content_rect().width()
}
