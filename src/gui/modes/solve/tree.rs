//! The search tree beside the board, and its strip, by pointer and by keyboard.

use egui::{
    Align, Align2, Button, CursorIcon, Frame, Key, Layout, Margin, Modifiers, Panel, PointerButton, Pos2,
    Response, RichText, Role, Sense, Ui, WidgetInfo, vec2,
};
use kurbo::Vec2;

use super::details;
use crate::gui::board::figure::FigureArea;
use crate::gui::board::{from_egui, rect_to_egui};
use crate::gui::focus::{self, presses, zoom_presses};
use crate::gui::widgets::{self, Icon, IconButton};
use crate::gui::{Actions, layout, theme};
use crate::picture::{Arrangement, Framing, Part, Progress, Strip, Tree, TreeFigure};
use crate::state::modes::solve::Solve;
use crate::state::{
    Action, Layer, MOST_SEEN_WHOLE, NodeId, Pointed, State, Transport, TreeAction, name_node,
};
use crate::words::grouped;

/// The least and the most that the tree takes of the middle of the window. Between them, it takes what the board leaves.
const SHARES: (f32, f32) = (0.44, 0.54);
const WANTED_WIDTH: f32 = 330.0;
/// The same, with presented pseudocode beside the board.
const SHARE_BESIDE_CODE: f32 = 0.34;
/// About the height of the words above the board.
const WORDS_HEIGHT: f32 = 90.0;
/// A lower tree goes without its title and buttons.
const LEAST_HEIGHT_WITH_TITLE: f32 = 300.0;
/// With more nodes than this in view, screen readers are told of the keyboard's node only.
const MOST_NAMED_NODES: usize = 200;

/// Takes the right of the stage, if the tree is switched on.
pub fn show(ui: &mut Ui, solve: &Solve, state: &State, actions: &mut Actions) {
    if !state.shown().shows_tree {
        return;
    }
    let has_code_above = layout::has_code_over_tree(ui.ctx(), state);
    let share = if layout::has_code_column(state) && !has_code_above {
        SHARE_BESIDE_CODE
    } else {
        let board = ui.available_height() - WORDS_HEIGHT;
        let wanted = (ui.available_width() - board).max(WANTED_WIDTH);
        (wanted / ui.available_width()).clamp(SHARES.0, SHARES.1)
    };
    let panel = Panel::right("tree").resizable(false).show_separator_line(false);
    let frame = Frame::new().inner_margin(Margin { left: 16, right: 0, top: 0, bottom: 6 });
    panel.exact_size((share * ui.available_width()).round()).frame(frame).show(ui, |ui| {
        let figure = solve.tree(state.context());
        if has_code_above {
            details::compact_code(ui, solve, state);
        }
        if !has_code_above || ui.available_height() >= LEAST_HEIGHT_WITH_TITLE {
            title_row(ui, solve, state, figure.as_ref(), actions);
        }
        match figure {
            Some(figure) => tree_and_strip(ui, solve, state, figure, actions),
            None => _ = widgets::caption(ui, "The tree grows here once the knight is on the board."),
        }
    });
}

fn title_row(ui: &mut Ui, solve: &Solve, state: &State, figure: Option<&TreeFigure>, actions: &mut Actions) {
    let row = vec2(ui.available_width(), theme::CONTROL_HEIGHT);
    ui.allocate_ui_with_layout(row, Layout::right_to_left(Align::Center), |ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        ui.spacing_mut().button_padding = vec2(8.0, 3.0);
        let close = IconButton { side: 24.0, ..IconButton::new(Icon::Cross, "Hide the tree") };
        if ui.add(close).on_hover_text("Hide the tree (Y)").clicked() {
            actions.push(state.settings().changed(|settings| settings.toggle(Layer::Tree)));
        }
        if let Some(figure) = figure {
            buttons(ui, solve, figure, actions);
        }
        if ui.available_width() > 90.0 {
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.label(
                    RichText::new("SEARCH TREE").font(theme::strong(11.0)).extra_letter_spacing(0.4).weak(),
                );
            });
        }
    });
}

/// From the right.
fn buttons(ui: &mut Ui, solve: &Solve, figure: &TreeFigure, actions: &mut Actions) {
    let mut button = |name: &str, tip: Result<&str, String>, action: TreeAction| {
        let response = ui.add_enabled(tip.is_ok(), Button::new(RichText::new(name).size(theme::SMALL)));
        widgets::focus_ring(ui, &response);
        let response = match tip {
            Ok(tip) => response.on_hover_text(tip),
            Err(why) => response.on_disabled_hover_text(why),
        };
        if response.clicked() {
            actions.push(action.into());
        }
    };

    let other_framing = TreeAction::Frame(other_framing(figure));
    if figure.framing != Framing::Usual {
        button("Reset view", Ok("Back to the usual size and place"), other_framing);
    } else if !figure.tree.is_whole {
        button("Fit", Ok("Make the tree small enough to see it all"), other_framing);
    }
    if solve.explorer.has_unfolded() {
        button("Fold all", Ok("Show only the path, and what lies beside it"), TreeAction::FoldAll);
    }
    if !figure.tree.is_whole {
        let tip = match solve.run().and_then(|run| run.whole_until()) {
            Some(_) => Ok("Show every placement of the search"),
            None => Err(format!(
                "Only a search of up to {} placements can be unfolded all at once.",
                grouped(MOST_SEEN_WHOLE)
            )),
        };
        button("Unfold all", tip, TreeAction::UnfoldAll);
    }
}

fn tree_and_strip(ui: &mut Ui, solve: &Solve, state: &State, mut figure: TreeFigure, actions: &mut Actions) {
    // 1. Find room, and lay the tree out in it.
    let area = FigureArea::take(ui, focus::tree_id().with("figure"), Sense::hover(), state.presenting);
    let arrangement = figure.arrange(area.rect, area.text_size);

    // 2. Take clicks, drags and keys. They take effect in the next frame.
    let tree = ui.interact(rect_to_egui(arrangement.frame()), focus::tree_id(), Sense::click_and_drag());
    name_nodes(ui, &figure, &arrangement);
    let sense = if arrangement.has_strip() { Sense::click_and_drag() } else { Sense::hover() };
    let strip = ui.interact(rect_to_egui(arrangement.strip), focus::tree_id().with("strip"), sense);
    point(ui, solve, &figure, &arrangement, [&tree, &strip], actions);
    click_and_drag(ui, &tree, &figure, &arrangement, actions);
    read_tree_keys(ui, &tree, &figure, &arrangement, actions);
    read_strip(ui, &strip, &figure.strip, actions);

    // 3. Name it, and paint it.
    if tree.has_focus() {
        figure.selected = Some(selected(&figure));
    }
    tree.widget_info(|| WidgetInfo::labeled(Role::Tree, true, tree_name(&figure)));
    strip.widget_info(|| WidgetInfo::labeled(Role::Slider, true, &figure.strip.heading));
    area.paint(ui, &figure);
    widgets::focus_ring(ui, &strip);
    if solve.explorer.is_strip_zoomed() && arrangement.has_strip() {
        offer_all_steps(ui, &strip, actions);
    }
}

fn tree_name(figure: &TreeFigure) -> String {
    match figure.selected {
        Some(index) if index > 0 => format!("In the tree: {}", name_node(&figure.tree, index)),
        Some(_) | None => "The tree".to_owned(),
    }
}

/// Gives each node in view a name and a place, for screen readers.
fn name_nodes(ui: &Ui, figure: &TreeFigure, arrangement: &Arrangement) {
    let indices = 0..figure.tree.nodes.len();
    let in_view: Vec<_> = indices.filter_map(|index| Some((index, arrangement.node(index)?))).collect();
    if in_view.len() > MOST_NAMED_NODES {
        return;
    }
    for (index, rect) in in_view {
        let response = ui.interact(rect_to_egui(rect), focus::tree_id().with(index), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::TreeItem, true, name_node(&figure.tree, index)));
    }
}

/// Says what the pointer has moved onto. A tree that changes under a resting pointer says nothing,
/// or a preview would hide the step that a click has just gone to.
fn point(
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
            pointed = Some(Pointed::Step(step_under(pointer, strip, &figure.strip)));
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
fn click_and_drag(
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
fn click(part: Part, figure: &TreeFigure) -> Option<Action> {
    let tree = &figure.tree;
    Some(match part {
        Part::Node(index) => Transport::Jump(tree.nodes[index].step?).into(),
        Part::Handle(index) => TreeAction::Toggle(NodeId::of(tree, index), tree.nodes[index].step?).into(),
        Part::Omission => TreeAction::ShowEveryMove.into(),
    })
}

/// By what factor the wheel or a pinch zooms, and how far it scrolls sideways.
fn wheel(ui: &Ui) -> (f64, f64) {
    ui.input(|input| {
        let factor = input.zoom_delta() * (input.smooth_scroll_delta.y / 120.0).exp();
        (factor.into(), input.smooth_scroll_delta.x.into())
    })
}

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
fn selected(figure: &TreeFigure) -> usize {
    figure.selected.unwrap_or(figure.tree.knight)
}

/// What the key 0 changes the framing to.
fn other_framing(figure: &TreeFigure) -> Framing {
    if figure.framing == Framing::Usual && !figure.tree.is_whole { Framing::Fit } else { Framing::Usual }
}

fn read_tree_keys(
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
fn take_keyboard(ui: &Ui, response: &Response, actions: &mut Actions) -> bool {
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

const ALL_STEPS: TreeAction = TreeAction::ShowSteps { first: 0, count: u64::MAX };
/// An arrow key moves by one of this many parts of the strip, and with Shift by ten.
const KEY_PARTS: f64 = 100.0;

fn share_under(pointer: Pos2, response: &Response) -> f64 {
    f64::from((pointer.x - response.rect.left()) / response.rect.width()).clamp(0.0, 1.0)
}

fn step_under(pointer: Pos2, response: &Response, strip: &Strip) -> u64 {
    strip.step_at(share_under(pointer, response))
}

/// A click or a drag scrubs, the wheel zooms, and a drag with another button pans.
fn read_strip(ui: &Ui, response: &Response, strip: &Strip, actions: &mut Actions) {
    if let Some(pointer) = response.interact_pointer_pos()
        && (response.clicked_by(PointerButton::Primary) || response.dragged_by(PointerButton::Primary))
    {
        actions.push(Transport::Jump(step_under(pointer, response, strip)).into());
    } else if let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) {
        let (factor, sideways) = wheel(ui);
        let pan = (sideways + f64::from(response.drag_delta().x)) / f64::from(response.rect.width());
        if factor != 1.0 || pan != 0.0 {
            actions.push(zoomed(strip, factor, share_under(pointer, response), pan).into());
        }
    }
    if take_keyboard(ui, response, actions) {
        read_strip_keys(ui, strip, actions);
    }
}

fn read_strip_keys(ui: &Ui, strip: &Strip, actions: &mut Actions) {
    let parts = |modifiers| presses(ui, modifiers, Key::ArrowRight) - presses(ui, modifiers, Key::ArrowLeft);
    let parts = 10 * parts(Modifiers::SHIFT) + parts(Modifiers::NONE);
    if parts != 0 {
        let stride = (strip.step_count() / KEY_PARTS).ceil() as i64;
        actions.push(Transport::Jump(strip.now.saturating_add_signed(stride * i64::from(parts))).into());
    }
    let zoom = zoom_presses(ui);
    if zoom != 0 {
        actions.push(zoomed(strip, 2_f64.powi(zoom), strip.share_before(strip.now), 0.0).into());
    }
    if presses(ui, Modifiers::NONE, Key::Num0) > 0 {
        actions.push(ALL_STEPS.into());
    }
}

/// Zooms round the step that lies `anchor` of the way across, and pans by a share of the width.
fn zoomed(strip: &Strip, factor: f64, anchor: f64, pan: f64) -> TreeAction {
    let old_count = strip.step_count();
    // A small turn of the wheel must not be rounded away.
    let count = if factor < 1.0 { (old_count / factor).ceil() } else { (old_count / factor).floor() };
    let count = count.max(Strip::FEWEST_STEPS as f64);
    let first = *strip.steps.start() as f64 + anchor * (old_count - count) - pan * count;
    TreeAction::ShowSteps { first: first.round() as u64, count: count as u64 }
}

/// A button in the corner of a strip that is zoomed in.
fn offer_all_steps(ui: &mut Ui, response: &Response, actions: &mut Actions) {
    let rect = Align2::RIGHT_BOTTOM.anchor_size(response.rect.right_top() - vec2(0.0, 3.0), vec2(72.0, 20.0));
    ui.spacing_mut().button_padding = vec2(4.0, 0.0);
    if ui.place(rect, Button::new(RichText::new("All steps").size(theme::SMALL))).clicked() {
        actions.push(ALL_STEPS.into());
    }
}
