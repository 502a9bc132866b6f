//! The methods of a race or an experiment.

use std::ops::RangeInclusive;

use egui::{Align, Atom, Button, Frame, Id, IdSalt, Layout, Margin, Ui, vec2};

use super::method;
use crate::gui::theme::{self, CONTROL_HEIGHT, Paint};
use crate::gui::widgets::{self, Icon, IconButton};
use crate::solve::{Approach, Method, Strategy, TieBreak};

/// A line for each method. A click on one opens its strategy and options below it.
pub fn show(ui: &mut Ui, heading: &str, methods: &mut Vec<Method>, how_many: RangeInclusive<usize>) {
    widgets::heading(ui, heading);
    let open_id = Id::unique(("open method", heading));
    let mut open: Option<usize> = ui.data(|data| data.get_temp(open_id)).flatten();
    let can_remove = methods.len() > *how_many.start();
    let mut removed = None;
    for (index, method) in methods.iter_mut().enumerate() {
        let name = format!("Method {}", index + 1);
        let is_open = open == Some(index);
        let line = vec2(ui.available_width(), CONTROL_HEIGHT);
        ui.allocate_ui_with_layout(line, Layout::right_to_left(Align::Min), |ui| {
            if ui.add_enabled(can_remove, IconButton::new(Icon::Cross, &format!("Remove {name}"))).clicked() {
                removed = Some(index);
            }
            if opener(ui, &name, method, is_open) {
                open = if is_open { None } else { Some(index) };
            }
        });
        if is_open {
            let margin = Margin { left: 10, right: 0, top: 0, bottom: 6 };
            Frame::new().inner_margin(margin).show(ui, |ui| strategy_and_options(ui, method));
        }
    }
    if let Some(index) = removed {
        methods.remove(index);
        open = None;
    }
    if ui.add_enabled(methods.len() < *how_many.end(), Button::new("Add a method")).clicked() {
        open = Some(methods.len());
        methods.push(suggestion(methods));
    }
    ui.data_mut(|data| data.insert_temp(open_id, open));
}

/// The button with a method's name. Returns whether it was clicked.
fn opener(ui: &mut Ui, name: &str, method: &Method, is_open: bool) -> bool {
    const ARROW_ROOM: f32 = 14.0;
    let words = method.short_name();
    let arrow_room = Atom::custom(IdSalt::new(name), vec2(ARROW_ROOM, 0.0));
    let button = Button::new((words.as_str(), Atom::grow(), arrow_room)).wrap().selected(is_open);
    let response = ui.with_layout(Layout::top_down_justified(Align::Min), |ui| ui.add(button)).inner;
    let arrow = if is_open { Icon::Up } else { Icon::Down };
    let place = response.rect.right_center() - vec2(ARROW_ROOM, 0.0);
    arrow.paint(ui.painter(), place, 4.0, theme::palette(ui).text.paint());
    response.accessible_name(format!("{name}, {words}")).clicked()
}

fn strategy_and_options(ui: &mut Ui, method: &mut Method) {
    // Methods are compared by their placements, and one that improves a tour makes none.
    let all =
        Strategy::ALL.iter().copied().filter(|strategy| strategy.about().approach != Approach::Improves);
    let name = |strategy: Strategy| strategy.about().name.to_owned();
    if let Some(strategy) =
        widgets::dropdown(ui, "Strategy", ui.available_width(), method.strategy, all, name)
    {
        method.strategy = strategy;
    }
    method::options(ui, method);
}

/// A method that is worth comparing, and is not there yet.
fn suggestion(present: &[Method]) -> Method {
    let backtracking = Method::new(Strategy::Backtracking);
    let warnsdorff = Method::new(Strategy::Warnsdorff);
    let suggestions = [
        backtracking,
        warnsdorff,
        backtracking.with_pruning(true),
        warnsdorff.with_tie_break(TieBreak::Roth),
        Method::new(Strategy::Euler),
    ];
    for suggestion in suggestions {
        if present.iter().all(|method| method.short_name() != suggestion.short_name()) {
            return suggestion;
        }
    }
    Method::new(Strategy::Greedy)
}
