//! The tree by pointer.

use egui::{CursorIcon, PointerButton, Response, Ui};
use kurbo::Vec2;

use crate::gui::Actions;
use crate::gui::board::from_egui;
use crate::picture::{Arrangement, Part, TreeFigure};
use crate::state::modes::solve::Solve;
use crate::state::{Action, NodeId, Pointed, Transport, TreeAction};

/// Says what the pointer has moved onto. A tree that changes under a resting pointer says nothing,
/// or a preview would hide the step that a click has just gone to.
pub fn point(
    ui: &Ui,
    solve: &Solve,
    figure: &TreeFigure,
    arrangement: &Arrangement,
    [tree, strip]: [&Response; 2],
    actions: &mut Actions,
) {
    let is_dragging = tree.dragged() || strip.is_pointer_button_down_on();
    let mut pointed = None;
    if !is_dragging && let Some(pointer) = ui.ctx().pointer_hover_pos() {
        if strip.contains_pointer() {
            pointed = Some(Pointed::Step(super::strip::step_under(pointer, strip, &figure.strip)));
        } else if tree.contains_pointer() {
            pointed = figure.part_at(arrangement, from_egui(pointer)).map(|part| match part {
                Part::Node(index) => Pointed::Node(NodeId::of(&figure.tree, index)),
                Part::Handle(index) => Pointed::Handle(NodeId::of(&figure.tree, index)),
                Part::Omission => Pointed::Omission,
            });
        }
    }
    if pointed.is_some() {
        ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
    }
    let has_moved =
        ui.input(|input| input.events.iter().any(|event| matches!(event, egui::Event::PointerMoved(_))));
    let has_left = !tree.contains_pointer() && !strip.contains_pointer();
    if (has_moved || has_left) && pointed != solve.explorer.pointed() {
        actions.push(TreeAction::Point(pointed).into());
    }
}

/// A click goes to a step or unfolds a branch, a drag pans, and the wheel zooms.
pub fn click_and_drag(
    ui: &Ui,
    response: &Response,
    figure: &TreeFigure,
    arrangement: &Arrangement,
    actions: &mut Actions,
) {
    let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()).map(from_egui) else {
        return;
    };
    if response.clicked_by(PointerButton::Primary)
        && let Some(part) = figure.part_at(arrangement, pointer)
    {
        actions.extend(click(part, figure));
    }

    if response.dragged() {
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    }
    let (factor, sideways) = wheel(ui);
    let dragged = response.drag_delta();
    let pan = Vec2::new(f64::from(dragged.x) + sideways, dragged.y.into());
    if factor != 1.0 || pan != Vec2::ZERO {
        actions.push(TreeAction::Frame(arrangement.moved(factor, pointer, pan)).into());
    }
}

/// What a click on a part does. A move that is not on the timeline has no step to go to.
pub fn click(part: Part, figure: &TreeFigure) -> Option<Action> {
    let tree = &figure.tree;
    Some(match part {
        Part::Node(index) => Transport::Jump(tree.nodes[index].step?).into(),
        Part::Handle(index) => TreeAction::Toggle(NodeId::of(tree, index), tree.nodes[index].step?).into(),
        Part::Omission => TreeAction::ShowEveryMove.into(),
    })
}

/// By what factor the wheel or a pinch zooms, and how far it scrolls sideways.
pub fn wheel(ui: &Ui) -> (f64, f64) {
    ui.input(|input| {
        let factor = input.zoom_delta() * (input.smooth_scroll_delta.y / 120.0).exp();
        (factor.into(), input.smooth_scroll_delta.x.into())
    })
}
