//! The window's panels, which are the same in every mode.

mod card;
mod menu;
mod stage;

use egui::{CentralPanel, Frame, Margin, Panel, Rect, Ui};

pub use self::stage::Stage;
use super::controls::playback;
use super::theme::{self, Paint};
use super::{Actions, layout, modes, widgets};
use crate::state::{Action, State};

/// Lays the whole window out.
pub fn show(ui: &mut Ui, state: &State, stage: &mut Stage, actions: &mut Actions) {
    let view = modes::view(state);
    let has_sidebar = layout::has_sidebar(ui.ctx(), state);
    let has_details = layout::has_details(ui.ctx(), state);
    // In a narrow window the transport needs the whole width, and so runs below the left panel.
    let is_narrow = ui.available_width() < theme::SIDEBAR_WIDTH + playback::ONE_LINE + 32.0;

    // At a fractional zoom, a row of pixels can fall between two panels.
    ui.painter().rect_filled(ui.max_rect(), 0, theme::palette(ui).backdrop.paint());
    if !state.presenting {
        let top = Panel::top("menu").frame(frame(ui, Margin::symmetric(8, 7)));
        top.show(ui, |ui| menu::show(ui, state, actions));
    }
    let card_column = layout::card_column(ui.ctx(), state);
    if let Some(progress) = &state.lessons.progress {
        let card_frame = frame(ui, Margin::symmetric(18, 8));
        if let Some(width) = card_column {
            let card = Panel::left("card beside").resizable(false).exact_size(width).frame(card_frame);
            card.show(ui, |ui| card::beside(ui, state, progress, actions));
        } else {
            let card = Panel::top("card").resizable(false).frame(card_frame);
            card.show(ui, |ui| card::across(ui, state, progress, actions));
        }
    }
    if has_sidebar && !is_narrow {
        sidebar(ui, state, actions);
    }
    let bar = bottom_bar(ui, state, actions);
    if has_sidebar && is_narrow {
        sidebar(ui, state, actions);
        if view.has_empty_controls(state) {
            continue_sidebar_over(ui, bar);
        }
    }
    if has_details {
        let right = Panel::right("details").resizable(false).exact_size(theme::DETAILS_WIDTH);
        right.frame(frame(ui, Margin::ZERO)).show(ui, |ui| view.details(ui, state, actions));
    } else if layout::keeps_room_for_details(ui.ctx(), state) {
        let right = Panel::right("details").resizable(false).exact_size(theme::DETAILS_WIDTH);
        right.frame(Frame::new()).show_separator_line(false).show(ui, |ui| ui.take_available_space());
    }
    let margin = Margin { left: 16, right: 16, top: 12, bottom: 6 };
    let backdrop = Frame::new().fill(theme::palette(ui).backdrop.paint()).inner_margin(margin);
    CentralPanel::default().frame(backdrop).show(ui, |ui| stage.show(ui, state, !has_details, actions));
}

fn frame(ui: &Ui, margin: Margin) -> Frame {
    Frame::new().fill(theme::palette(ui).panel.paint()).inner_margin(margin)
}

/// Returns the room that it takes.
fn bottom_bar(ui: &mut Ui, state: &State, actions: &mut Actions) -> Rect {
    let view = modes::view(state);
    let is_empty = view.has_empty_controls(state);
    let mut frame = frame(ui, Margin::symmetric(16, 10));
    if is_empty {
        frame.fill = theme::palette(ui).backdrop.paint();
        // The separator's line takes this much room.
        frame.inner_margin.top += 1;
    }
    let bottom = Panel::bottom("transport").resizable(false).show_separator_line(!is_empty);
    bottom.frame(frame).show(ui, |ui| view.controls(ui, state, actions)).response.rect
}

/// An empty bar cannot be seen, so the left panel above it would seem to be cut short.
fn continue_sidebar_over(ui: &Ui, bar: Rect) {
    let foot = bar.with_max_x(bar.left() + theme::SIDEBAR_WIDTH);
    ui.painter().rect_filled(foot, 0, theme::palette(ui).panel.paint());
    let edge = ui.visuals().widgets.noninteractive.bg_stroke;
    ui.painter().vline(foot.right() - edge.width / 2.0, foot.y_range(), edge);
}

fn sidebar(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let left = Panel::left("sidebar").resizable(false).exact_size(theme::SIDEBAR_WIDTH);
    left.frame(frame(ui, Margin::ZERO)).show(ui, |ui| setup(ui, state, actions));
}

/// What the left panel holds.
pub fn setup(ui: &mut Ui, state: &State, actions: &mut Actions) {
    widgets::side_panel(ui, |ui| {
        modes_of_the_tab(ui, state, actions);
        modes::view(state).setup(ui, state, actions);
        modes::view(state).sidebar(ui, state, actions);
    });
}

fn modes_of_the_tab(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let current = state.workspace.modes.kind();
    let modes: Vec<_> = current.tab().iter().map(|&kind| (kind, kind.about().name)).collect();
    if modes.len() > 1 {
        ui.add_space(12.0);
        if let Some(mode) = widgets::segmented(ui, current, &modes) {
            actions.push(Action::Enter(mode));
        }
    }
}
