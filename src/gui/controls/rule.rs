//! Building a rule from plain words.

use egui::{Button, RichText, Ui};

use crate::gui::widgets::{self, Icon, IconButton};
use crate::solve::{Preference, Rule, Term};

/// A list of presets, and then the rule as a sentence, with a list for each of its preferences.
pub fn builder(ui: &mut Ui, rule: &mut Rule) {
    presets(ui, rule);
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

fn presets(ui: &mut Ui, rule: &mut Rule) {
    widgets::row(ui, "Rule", |ui| {
        let all = Rule::PRESETS.map(|(_, preset)| preset);
        let name = |rule: Rule| rule.preset_name().unwrap_or("Your own").to_owned();
        if let Some(chosen) = widgets::dropdown(ui, "Preset", 186.0, *rule, all, name) {
            *rule = chosen;
        }
    });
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
