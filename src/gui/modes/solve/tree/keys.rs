//! The tree by keyboard.

use egui::{Key, Modifiers, Response, Ui};
use kurbo::Vec2;

use super::pointer::click;
use crate::gui::Actions;
use crate::gui::focus::{self, presses, zoom_presses};
use crate::picture::{Arrangement, Framing, Part, Progress, Tree, TreeFigure};
use crate::state::{NodeId, Transport, TreeAction};

const ARROWS: [(Key, Vec2); 4] = [
    (Key::ArrowUp, Vec2::new(0.0, -1.0)),
    (Key::ArrowDown, Vec2::new(0.0, 1.0)),
    (Key::ArrowLeft, Vec2::new(-1.0, 0.0)),
    (Key::ArrowRight, Vec2::new(1.0, 0.0)),
];
/// One key pans by this share of the frame, or zooms by this factor.
const PAN: f64 = 0.2;
const ZOOM: f64 = 1.4;

/// The node that the keyboard is on. It sets out from the knight.
pub fn selected(figure: &TreeFigure) -> usize {
    figure.selected.unwrap_or(figure.tree.knight)
}

/// What the key 0 changes the framing to.
pub fn other_framing(figure: &TreeFigure) -> Framing {
    if figure.framing == Framing::Usual && !figure.tree.is_whole { Framing::Fit } else { Framing::Usual }
}

pub fn read(
    ui: &Ui,
    response: &Response,
    figure: &TreeFigure,
    arrangement: &Arrangement,
    actions: &mut Actions,
) {
    if response.lost_focus() {
        actions.push(TreeAction::Select(None).into());
    }
    if !take_keyboard(ui, response, actions) {
        return;
    }
    let tree = &figure.tree;
    let frame = arrangement.frame();
    let mut here = selected(figure);

    let mut pan = Vec2::ZERO;
    for (key, way) in ARROWS {
        pan -= way * PAN * frame.size().min_side() * f64::from(presses(ui, Modifiers::SHIFT, key));
        for _ in 0..presses(ui, Modifiers::NONE, key) {
            here = neighbour(tree, here, key).unwrap_or(here);
        }
    }
    if here != selected(figure) {
        actions.push(TreeAction::Select(Some(NodeId::of(tree, here))).into());
        if matches!(figure.framing, Framing::Free { .. }) {
            actions.push(TreeAction::Frame(arrangement.revealing(here)).into());
        }
    }

    let zoom = zoom_presses(ui);
    if zoom != 0 || pan != Vec2::ZERO {
        let anchor = arrangement.node(here).unwrap_or(frame).center();
        actions.push(TreeAction::Frame(arrangement.moved(ZOOM.powi(zoom), anchor, pan)).into());
    }
    if presses(ui, Modifiers::NONE, Key::Num0) > 0 {
        actions.push(TreeAction::Frame(other_framing(figure)).into());
    }
    if presses(ui, Modifiers::NONE, Key::Enter) > 0 {
        actions.extend(click(Part::Node(here), figure));
    }
    if presses(ui, Modifiers::NONE, Key::U) > 0 && tree.nodes[here].fold.is_some() {
        actions.extend(click(Part::Handle(here), figure));
        actions.push(TreeAction::Select(Some(NodeId::of(tree, here))).into());
    }
}

/// Whether a part of the tree has the keyboard. If so it keeps the arrows, and Space still plays.
pub fn take_keyboard(ui: &Ui, response: &Response, actions: &mut Actions) -> bool {
    if !response.has_focus() {
        return false;
    }
    focus::keep_arrows(ui, response.id);
    if presses(ui, Modifiers::NONE, Key::Space) > 0 {
        actions.push(Transport::PlayOrPause.into());
    }
    true
}

/// Up is the parent, down the child on the path or else the first, and sideways the next at that depth.
fn neighbour(tree: &Tree, index: usize, key: Key) -> Option<usize> {
    let node = &tree.nodes[index];
    if key == Key::ArrowUp {
        return if node.parent > 0 { Some(node.parent) } else { None };
    }
    if key == Key::ArrowDown {
        let on_path = node.children.iter().find(|&&child| tree.nodes[child].progress == Progress::OnPath);
        return on_path.or(node.children.first()).copied();
    }
    let mut row = vec![0];
    for _ in tree.nodes[0].depth..node.depth {
        row = row.iter().flat_map(|&parent| &tree.nodes[parent].children).copied().collect();
    }
    let place = row.iter().position(|&other| other == index)?;
    row.get(if key == Key::ArrowLeft { place.checked_sub(1)? } else { place + 1 }).copied()
}
