//! Which side panels are open. The user can fold each; until then, the window's width decides.

use egui::Context;

use super::theme::{DETAILS_WIDTH, SIDEBAR_WIDTH};
use crate::state::{Action, Details, Prompt, State};

/// In narrower windows, the left panel and the right one start out folded away.
const ROOM_FOR_SIDEBAR: f32 = 760.0;
const ROOM_FOR_BOTH: f32 = 1150.0;
/// The same, when something stands beside the board.
const ROOM_FOR_ALL: f32 = 1560.0;
/// In a narrower window, the left panel makes way once the user has asked for the right one and the tree.
const ROOM_FOR_SIDEBAR_CODE_AND_TREE: f32 = 1200.0;
/// With less width than this for the three, the pseudocode stands over the tree and not beside the board.
const ROOM_FOR_THREE_COLUMNS: f32 = 1050.0;
/// The right panel is not offered if it would leave the board less than this.
const NARROWEST_STAGE: f32 = 280.0;

pub fn has_sidebar(ctx: &Context, state: &State) -> bool {
    let has_code_and_tree = state.settings().details == Some(true) && state.shown().shows_tree;
    let room = if has_code_and_tree { ROOM_FOR_SIDEBAR_CODE_AND_TREE } else { ROOM_FOR_SIDEBAR };
    !state.presenting && state.settings().sidebar.unwrap_or(width(ctx) >= room)
}

pub fn toggle_sidebar(ctx: &Context, state: &State) -> Option<Action> {
    if state.presenting {
        return Some(Prompt::Setup.into());
    }
    let open = !has_sidebar(ctx, state);
    Some(state.settings().changed(|settings| settings.sidebar = Some(open)))
}

pub fn has_details(ctx: &Context, state: &State) -> bool {
    let is_offered = keeps_room_for_details(ctx, state) && state.shown().details == Details::Offered;
    can_have_details(ctx, state) && state.settings().details.unwrap_or(is_offered)
}

/// Whether the right panel may open by itself. Its room is then kept free, so that the board stays where it is.
pub fn keeps_room_for_details(ctx: &Context, state: &State) -> bool {
    let room = if state.shown().shows_tree { ROOM_FOR_ALL } else { ROOM_FOR_BOTH };
    can_have_details(ctx, state) && state.settings().details.is_none() && width(ctx) >= room
}

/// Whether the pseudocode stands beside the board. A presentation and a lesson have no room for a panel.
pub fn has_code_column(state: &State) -> bool {
    is_short_of_room(state) && state.settings().presented_code && state.shown().details != Details::None
}

/// Whether the pseudocode shares the tree's column, so that the board has the rest.
pub fn has_code_over_tree(ctx: &Context, state: &State) -> bool {
    let card = if state.lessons.progress.is_some() { card_column(ctx, state) } else { None };
    let room = width(ctx) - card.unwrap_or(0.0);
    has_code_column(state) && state.shown().shows_tree && room < ROOM_FOR_THREE_COLUMNS
}

/// The width of a lesson's card, if it stands beside the board. In a low, wide window it does.
pub fn card_column(ctx: &Context, state: &State) -> Option<f32> {
    let window = ctx.content_rect();
    let beside = if has_sidebar(ctx, state) { SIDEBAR_WIDTH } else { 0.0 };
    let room = window.width() - beside;
    let is_low_and_wide = window.height() < 720.0 && room >= 1.4 * window.height();
    if is_low_and_wide { Some((room / 3.0).clamp(300.0, 420.0).round()) } else { None }
}

fn is_short_of_room(state: &State) -> bool {
    state.presenting || state.lessons.progress.is_some()
}

pub fn toggle_details(ctx: &Context, state: &State) -> Option<Action> {
    if is_short_of_room(state) && state.shown().details != Details::None {
        return Some(toggle_presented_code(state));
    }
    if !can_have_details(ctx, state) {
        return None;
    }
    let open = !has_details(ctx, state);
    Some(state.settings().changed(|settings| settings.details = Some(open)))
}

pub fn toggle_presented_code(state: &State) -> Action {
    state.settings().changed(|settings| settings.presented_code = !settings.presented_code)
}

fn can_have_details(ctx: &Context, state: &State) -> bool {
    let beside = if has_sidebar(ctx, state) { SIDEBAR_WIDTH } else { 0.0 };
    state.shown().details != Details::None
        && !is_short_of_room(state)
        && width(ctx) >= beside + DETAILS_WIDTH + NARROWEST_STAGE
}

fn width(ctx: &Context) -> f32 {
    ctx.content_rect().width()
}
