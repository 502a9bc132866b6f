//! The strategy, the settings that it reads, and building a rule from plain words.

use egui::{Button, CollapsingHeader, RichText, Ui, vec2};

use super::layers;
use crate::board::{Move, MoveOrder};
use crate::gui::Actions;
use crate::gui::widgets::{self, Icon, IconButton};
use crate::solve::{Aim, Method, Preference, Problem, Rule, Setting, Strategy, Term, TieBreak};
use crate::state::{Action, Notice, ProgramAction, State};

const LIST_WIDTH: f32 = 186.0;
/// Each strategy's line fits without wrapping.
const MENU_WIDTH: f32 = 260.0;

/// The menu of strategies, and under it the chosen one's line and options.
///
/// `problem` is what they are asked for, and `running` the one that is at work on it. With none, that is
/// your program, which is in the menu if `offers_program`.
pub fn strategy_and_options(
    ui: &mut Ui,
    state: &State,
    problem: Option<Problem>,
    running: Option<Strategy>,
    offers_program: bool,
    actions: &mut Actions,
) {
    let mut entries: Vec<Option<Strategy>> = Strategy::ALL.iter().copied().map(Some).collect();
    if offers_program {
        entries.push(None);
    }
    widgets::heading(ui, "Strategy");
    widgets::menu_list(ui, "Strategy", ui.available_width(), name_of(running), |ui| {
        ui.set_width(MENU_WIDTH);
        for entry in entries {
            let line = line_on(entry, problem.as_ref());
            if widgets::option_card(ui, entry == running, name_of(entry), line).clicked() {
                actions.push(entry.map_or(ProgramAction::Choose.into(), Action::Choose));
                ui.close();
            }
        }
    });
    let (Ok(line) | Err(line)) = line_on(running, problem.as_ref());
    widgets::caption(ui, line);
    if running.is_some_and(|strategy| !matches!(strategy.about().settings, [] | [Setting::Shuffle])) {
        own_options(ui, state, actions);
    }
}

fn name_of(entry: Option<Strategy>) -> &'static str {
    entry.map_or("Your program", |strategy| strategy.about().name)
}

/// What an entry of the menu does, or why it cannot take the problem on.
fn line_on(entry: Option<Strategy>, problem: Option<&Problem>) -> Result<&'static str, &'static str> {
    let Some(strategy) = entry else { return Ok("Runs your code, and finds its bug") };
    match problem.and_then(|problem| strategy.declines(problem)) {
        Some(refusal) => Err(refusal),
        None => Ok(strategy.about().summary),
    }
}

fn own_options(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let mut method = state.settings().method;
    ui.scope(|ui| {
        options(ui, &mut method);
        layers::of_the_tree(ui, state, actions);
    });
    if method != state.settings().method {
        actions.push(state.settings().changed(|settings| settings.method = method));
    }
}

/// The options that belong to the method's strategy.
pub fn options(ui: &mut Ui, method: &mut Method) {
    ui.spacing_mut().item_spacing.y = 5.0;
    if method.strategy.reads(Setting::TieBreak) {
        let name = |tie_break: TieBreak| tie_break.name().to_owned();
        widgets::list_row(ui, ["Ties", "Tie-break"], LIST_WIDTH, &mut method.tie_break, TieBreak::ALL, name);
    }
    if method.strategy.reads(Setting::Rule) {
        rule_builder(ui, &mut method.rule);
    }
    if method.strategy.reads(Setting::Aim) {
        widgets::list_row(ui, ["Aim", "Aim"], LIST_WIDTH, &mut method.aim, Aim::ALL, |aim| {
            aim.name().to_owned()
        });
    }
    if method.strategy.reads(Setting::DepthFirst) {
        switch(ui, &mut method.prune, "Prune", "Take a move back at once if it leaves a square out of reach");
        switch(ui, &mut method.find_all, "Find all tours", "Count each tour, and go on searching");
        switch(
            ui,
            &mut method.orders_by_rule,
            "Order moves by a rule",
            "Try first the move that the rule prefers",
        );
        if method.orders_by_rule {
            rule_builder(ui, &mut method.rule);
        }
    }
}

fn switch(ui: &mut Ui, is_on: &mut bool, name: &str, tip: &str) {
    if widgets::checkbox(ui, *is_on, name).on_hover_text(tip).clicked() {
        *is_on = !*is_on;
    }
}

/// The seed and the move order, if any of the methods `in_use` reads them.
pub fn shared_options(ui: &mut Ui, state: &State, in_use: &[Method], actions: &mut Actions) {
    let mut method = state.settings().method;
    seed_and_order(ui, &mut method.seed, &mut method.move_order, in_use, actions);
    if method != state.settings().method {
        actions.push(state.settings().changed(|settings| settings.method = method));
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
        if ui.button("Next").on_hover_text("Run again with other random numbers").clicked() {
            *seed = seed.wrapping_add(1);
        }
        if let Some(typed) = typed_seed(ui, "Seed", 126.0, Some(*seed), actions) {
            *seed = typed;
        }
    });
}

/// A field that shows a seed, if there is one. Returns another once it has been entered.
pub fn typed_seed(
    ui: &mut Ui,
    name: &str,
    width: f32,
    seed: Option<u64>,
    actions: &mut Actions,
) -> Option<u64> {
    let shown = seed.map(|seed| seed.to_string()).unwrap_or_default();
    let typed = widgets::field(ui, name, width, &shown)?.trim().parse().ok();
    if typed.is_none() {
        actions.push(Notice::error("A seed is a whole number, 0 or more.").into());
    }
    typed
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
    let is_on = state.settings().start_paused;
    if widgets::checkbox(ui, is_on, "Start paused").clicked() {
        actions.push(state.settings().changed(|settings| settings.start_paused = !is_on));
    }
}

/// A list of presets, and then the rule as a sentence, with a list for each of its preferences.
fn rule_builder(ui: &mut Ui, rule: &mut Rule) {
    let presets = Rule::PRESETS.map(|(_, preset)| preset);
    let name = |rule: Rule| rule.preset_name().unwrap_or("Your own").to_owned();
    widgets::list_row(ui, ["Rule", "Preset"], LIST_WIDTH, rule, &presets, name);
    let mut preferences = rule.preferences().to_vec();
    for (index, &preference) in rule.preferences().iter().enumerate() {
        let name = format!("Preference {}", index + 1);
        ui.horizontal(|ui| {
            ui.label(RichText::new(if index == 0 { "Prefer" } else { "then" }).weak());
            if index > 0 {
                let remove = format!("Remove {name}");
                if ui.add(IconButton { side: 18.0, ..IconButton::new(Icon::Cross, &remove) }).clicked() {
                    preferences.remove(index);
                }
            }
        });
        let width = ui.available_width();
        let words = |preference: Preference| preference.in_words().to_owned();
        let list = ui.scope(|ui| widgets::dropdown(ui, &name, width, preference, all_preferences(), words));
        list.response.on_hover_text(preference.term.explanation());
        if let Some(chosen) = list.inner {
            preferences[index] = chosen;
        }
    }
    if let Some(unused) = first_unused(&preferences)
        && preferences.len() < Rule::MOST_TERMS
        && ui.add(Button::new("Add a tie-break")).clicked()
    {
        preferences.push(unused);
    }
    if let Some(edited) = Rule::from_preferences(&preferences) {
        *rule = edited;
    }
}

fn all_preferences() -> Vec<Preference> {
    let mut all = Vec::new();
    for term in Term::ALL {
        all.push(Preference::lowest(term));
        all.push(Preference::highest(term));
    }
    all
}

/// A term that is in the rule already could settle no tie.
fn first_unused(preferences: &[Preference]) -> Option<Preference> {
    let is_unused = |term: &Term| preferences.iter().all(|preference| preference.term != *term);
    Term::ALL.into_iter().find(is_unused).map(Preference::lowest)
}
