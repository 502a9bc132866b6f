//! The search tree beside the board.

mod keys;
mod pointer;
mod strip;

use egui::{Align, Button, Frame, Layout, Margin, Panel, RichText, Role, Sense, Ui, WidgetInfo, vec2};

use crate::gui::board::figure::FigureArea;
use crate::gui::board::rect_to_egui;
use crate::gui::widgets::{Icon, IconButton};
use crate::gui::{Actions, focus, layout, theme, widgets};
use crate::picture::{Arrangement, Framing, TreeFigure};
use crate::state::modes::solve::Solve;
use crate::state::{Layer, MOST_SEEN_WHOLE, State, TreeAction, name_node};
use crate::words::grouped;

/// The tree's share of the middle of the window, with and without presented pseudocode beside it.
const SHARE_BESIDE_CODE: f32 = 0.38;
const SHARE: f32 = 0.54;
/// With more nodes than this in view, screen readers are told of the keyboard's node only.
const MOST_NAMED_NODES: usize = 200;

/// Takes the right of the stage, if the tree is switched on.
pub fn show(ui: &mut Ui, solve: &Solve, state: &State, actions: &mut Actions) {
    if !state.shown().shows_tree {
        return;
    }
    let share = if layout::has_code_column(state) { SHARE_BESIDE_CODE } else { SHARE };
    let panel = Panel::right("tree").resizable(false).show_separator_line(false);
    let frame = Frame::new().inner_margin(Margin { left: 16, right: 0, top: 0, bottom: 6 });
    panel.exact_size((share * ui.available_width()).round()).frame(frame).show(ui, |ui| {
        let figure = solve.tree(state.context());
        title_row(ui, solve, state, figure.as_ref(), actions);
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

    let other_framing = TreeAction::Frame(keys::other_framing(figure));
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
            None => Err(format!("A tree is seen whole up to {} placements.", grouped(MOST_SEEN_WHOLE))),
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
    let strip =
        ui.interact(rect_to_egui(arrangement.strip), focus::tree_id().with("strip"), Sense::click_and_drag());
    pointer::point(ui, solve, &figure, &arrangement, [&tree, &strip], actions);
    pointer::click_and_drag(ui, &tree, &figure, &arrangement, actions);
    keys::read(ui, &tree, &figure, &arrangement, actions);
    strip::read(ui, &strip, &figure.strip, actions);

    // 3. Name it, and paint it.
    if tree.has_focus() {
        figure.selected = Some(keys::selected(&figure));
    }
    tree.widget_info(|| WidgetInfo::labeled(Role::Tree, true, tree_name(&figure)));
    strip.widget_info(|| WidgetInfo::labeled(Role::Slider, true, &figure.strip.heading));
    area.paint(ui, &figure);
    widgets::focus_ring(ui, &strip);
    if solve.explorer.is_strip_zoomed() {
        strip::offer_whole(ui, &strip, actions);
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
