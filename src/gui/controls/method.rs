//! The strategy, and the settings that it reads.

use egui::{Button, CollapsingHeader, Frame, Margin, Ui, vec2};

use super::{layers, rule};
use crate::board::{Move, MoveOrder};
use crate::gui::widgets::{Icon, IconButton};
use crate::gui::{Actions, widgets};
use crate::solve::{Method, Setting, Strategy, TieBreak};
use crate::state::{Notice, State};

pub fn strategy_and_options(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let mut method = state.settings.method;
    widgets::heading(ui, "Strategy");
    ui.scope(|ui| strategies(ui, state, &mut method, actions));
    if method != state.settings.method {
        actions.push(state.settings.changed(|settings| settings.method = method));
    }
    ui.add_space(4.0);
    shared_options(ui, state, &[method], actions);
}

/// The list, with the chosen strategy's own options under it.
fn strategies(ui: &mut Ui, state: &State, method: &mut Method, actions: &mut Actions) {
    ui.spacing_mut().item_spacing.y = 2.0;
    let problem = state.setup().any_problem();
    for &strategy in Strategy::ALL {
        let about = strategy.about();
        let summary = match problem.as_ref().and_then(about.declines) {
            Some(refusal) => Err(refusal),
            None => Ok(about.summary),
        };
        let is_selected = strategy == state.settings.method.strategy;
        if widgets::option_card(ui, is_selected, about.name, summary).clicked() {
            method.strategy = strategy;
        }
        if is_selected && !about.settings.is_empty() {
            let margin = Margin { left: 10, right: 0, top: 4, bottom: 6 };
            Frame::new().inner_margin(margin).show(ui, |ui| {
                options(ui, method);
                layers::of_the_tree(ui, state, actions);
            });
        }
    }
}

/// The options that belong to the method's strategy.
pub fn options(ui: &mut Ui, method: &mut Method) {
    ui.spacing_mut().item_spacing.y = 5.0;
    if method.strategy.reads(Setting::TieBreak) {
        tie_break(ui, &mut method.tie_break);
    }
    if method.strategy.reads(Setting::Rule) {
        rule::builder(ui, &mut method.rule);
    }
    if method.strategy.reads(Setting::DepthFirst) {
        switch(ui, &mut method.prune, "Prune", "Take a move back at once if it cuts a square off");
        switch(ui, &mut method.find_all, "Find all tours", "Count each tour, and go on");
        switch(ui, &mut method.orders_by_rule, "Order moves by a rule", "Try the best move first");
        if method.orders_by_rule {
            rule::builder(ui, &mut method.rule);
        }
    }
}

fn switch(ui: &mut Ui, is_on: &mut bool, name: &str, tip: &str) {
    if widgets::checkbox(ui, *is_on, name).on_hover_text(tip).clicked() {
        *is_on = !*is_on;
    }
}

fn tie_break(ui: &mut Ui, tie_break: &mut TieBreak) {
    widgets::row(ui, "Ties", |ui| {
        let all = TieBreak::ALL.iter().copied();
        if let Some(chosen) =
            widgets::dropdown(ui, "Tie-break", 186.0, *tie_break, all, |tie| tie.name().to_owned())
        {
            *tie_break = chosen;
        }
    });
}

/// The seed and the move order, if any of the methods `in_use` reads them.
pub fn shared_options(ui: &mut Ui, state: &State, in_use: &[Method], actions: &mut Actions) {
    let mut method = state.settings.method;
    seed_and_order(ui, &mut method.seed, &mut method.move_order, in_use, actions);
    if method != state.settings.method {
        actions.push(state.settings.changed(|settings| settings.method = method));
    }
}

/// The same controls, for a seed and an order that are not those of the settings.
pub fn seed_and_order(
    ui: &mut Ui,
    seed: &mut u64,
    order: &mut MoveOrder,
    in_use: &[Method],
    actions: &mut Actions,
) {
    if in_use.iter().any(Method::is_random) {
        seed_field(ui, seed, actions);
    }
    if in_use.iter().any(|method| method.strategy.reads(Setting::MoveOrder)) {
        CollapsingHeader::new("Move order").show_unindented(ui, |ui| move_order(ui, order));
    }
}

fn seed_field(ui: &mut Ui, seed: &mut u64, actions: &mut Actions) {
    widgets::row(ui, "Seed", |ui| {
        if ui.button("Next").on_hover_text("Another random run").clicked() {
            *seed = seed.wrapping_add(1);
        }
        let Some(text) = widgets::field(ui, "Seed", 126.0, &seed.to_string()) else { return };
        match text.trim().parse() {
            Ok(typed) => *seed = typed,
            Err(_) => actions.push(Notice::error("A seed is a whole number, 0 or more.").into()),
        }
    });
}

fn move_order(ui: &mut Ui, order: &mut MoveOrder) {
    ui.spacing_mut().item_spacing = vec2(4.0, 0.0);
    for (place, knight_move) in order.moves().into_iter().enumerate() {
        let words = knight_move.in_words();
        widgets::row(ui, &format!("{}.  {words}", place + 1), |ui| {
            if small_button(ui, place + 1 < Move::ALL.len(), Icon::Down, &format!("Try {words} later")) {
                *order = order.swapped(place, place + 1);
            }
            if small_button(ui, place > 0, Icon::Up, &format!("Try {words} earlier")) {
                *order = order.swapped(place, place - 1);
            }
        });
    }
    ui.add_space(6.0);
    if ui.add_enabled(*order != MoveOrder::default(), Button::new("Usual order")).clicked() {
        *order = MoveOrder::default();
    }
}

fn small_button(ui: &mut Ui, enabled: bool, icon: Icon, name: &str) -> bool {
    ui.add_enabled(enabled, IconButton { side: 24.0, ..IconButton::new(icon, name) }).clicked()
}

pub fn start_paused(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let is_on = state.settings.start_paused;
    if widgets::checkbox(ui, is_on, "Start paused").clicked() {
        actions.push(state.settings.changed(|settings| settings.start_paused = !is_on));
    }
}
