//! What both ways of counting show: the work on offer, the work under way, and the long counts so far.

use egui::{Align, Button, Label, Layout, RichText, Ui};

use super::bar;
use crate::gui::{Actions, widgets};
use crate::state::{Action, CountAction, CountProgress, Offer, State};

/// The room for the words beside a progress bar.
const WORDS_WIDTH: f32 = 220.0;
/// The least room for an offer.
const OFFER_WIDTH: f32 = 200.0;
/// The room for the button that ends a presentation.
const CORNER_WIDTH: f32 = 40.0;

/// A button for each offer, with what it will take.
pub fn offers(ui: &mut Ui, offers: Vec<Offer>, actions: &mut Actions) {
    let count = offers.len();
    for (index, offer) in offers.into_iter().enumerate() {
        let button = match offer.action {
            Some(_) if index == 0 => widgets::primary_button(ui, &offer.name).on_hover_text("Key: Space"),
            Some(_) => ui.button(&offer.name),
            None => ui.add_enabled(false, Button::new(&offer.name)),
        };
        if button.on_disabled_hover_text("One long count runs at a time.").clicked() {
            actions.extend(offer.action);
        }
        if !offer.cost.is_empty() {
            let later_offers = (count - index - 1) as f32;
            faint_words(ui, offer.cost, ui.available_width() - CORNER_WIDTH - later_offers * OFFER_WIDTH);
        }
    }
}

/// A button that stops the work, and how far it is.
pub fn progress(ui: &mut Ui, progress: CountProgress, button: &str, stop: Action, actions: &mut Actions) {
    ui.ctx().request_repaint_after_secs(0.2);
    if ui.button(button).clicked() {
        actions.push(stop);
    }
    widgets::progress_bar(ui, progress.done, ui.available_width() - WORDS_WIDTH - CORNER_WIDTH);
    faint_words(ui, progress.in_words(), ui.available_width() - CORNER_WIDTH);
}

/// What the long count is of, a button that stops it, and how far it is.
pub fn long_count(ui: &mut Ui, state: &State, button: &str, actions: &mut Actions) {
    let Some(counts) = state.context().long_counts.running() else { return };
    let Some(so_far) = counts.progress() else { return };
    faint_words(ui, format!("Counting the {}", counts.subject()), 0.4 * ui.available_width());
    progress(ui, so_far, button, CountAction::Stop.into(), actions);
}

/// A line of its own for a long count of something other than what is shown.
pub fn other_long_count(ui: &mut Ui, state: &State, actions: &mut Actions) {
    if state.context().long_counts.running().is_some() {
        let layout = Layout::left_to_right(Align::Center);
        bar::line(ui, layout, |ui| long_count(ui, state, "Stop that count", actions));
    }
}

/// The way back to each count that was asked for.
pub fn long_counts(ui: &mut Ui, state: &State, actions: &mut Actions) {
    if state.context().long_counts.all().is_empty() {
        return;
    }
    widgets::heading(ui, "Your long counts");
    ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
        ui.spacing_mut().item_spacing.y = 4.0;
        for counts in state.context().long_counts.all() {
            let stage = counts.progress().map_or("done".to_owned(), CountProgress::per_cent);
            let name = RichText::new(format!("The {}: {stage}", counts.subject())).size(13.0);
            if ui.add(Button::new(name).wrap()).on_hover_text("Show this board").clicked() {
                actions.push(counts.open().into());
            }
        }
    });
}

/// Words that are cut short if they would be wider than `room`. Pointing at them then gives the rest.
fn faint_words(ui: &mut Ui, words: String, room: f32) {
    ui.scope(|ui| {
        ui.set_max_width(room.max(20.0));
        ui.add(Label::new(RichText::new(words).weak()).truncate());
    });
}
