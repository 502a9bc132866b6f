//! Where the words and the pseudocode of a presentation go.
//!
//! The words stand in a column beside the board, which then has the whole height. With the pseudocode
//! that column must be wide to hold both, and on a narrow screen the words go across the top instead.

use egui::{Frame, Margin, Panel, ScrollArea, TextStyle, Ui};

use crate::gui::{Actions, layout, modes, theme};
use crate::state::State;

/// The least and the most width of a column of words, of pseudocode, and of both.
const WORDS_WIDTH: (f32, f32) = (290.0, 420.0);
const CODE_WIDTH: (f32, f32) = (290.0, 400.0);
const SHARED_WIDTH: (f32, f32) = (480.0, 600.0);
/// A column of words may take this much width from the board.
const BOARD_GIVES_UP: f32 = 80.0;

/// Takes room from the top or the left of the stage, and leaves the rest for so many `boards`.
pub fn show(ui: &mut Ui, state: &State, boards: usize, actions: &mut Actions) {
    let view = modes::view(state);
    set_sizes(ui, 21.0, 16.0);
    ui.style_mut().text_styles.insert(TextStyle::Small, theme::regular(15.0));
    let size = state.setup().board.size();
    let leaves_a_side_free = boards == 1 && size.cols() <= 2 * size.rows();
    let spare = spare_width(ui);

    if layout::has_code_column(state) {
        let shares_column = leaves_a_side_free && spare >= SHARED_WIDTH.0;
        if !shares_column {
            words_across(ui, state, actions);
        }
        column(ui, if shares_column { SHARED_WIDTH } else { CODE_WIDTH }, |ui| {
            view.presented_title(ui, state);
            if shares_column {
                words_across(ui, state, actions);
            }
            view.presented_code(ui, state);
        });
    } else if leaves_a_side_free && spare >= WORDS_WIDTH.0 - BOARD_GIVES_UP {
        column(ui, WORDS_WIDTH, |ui| {
            set_sizes(ui, theme::COLUMN_HEADLINE, 19.0);
            view.presented_title(ui, state);
            ScrollArea::vertical().show(ui, |ui| view.words(ui, state, true, actions));
        });
    } else {
        words_across(ui, state, actions);
    }
}

/// The pseudocode alone, for a lesson that is not presented.
pub fn code_column(ui: &mut Ui, state: &State) {
    column(ui, CODE_WIDTH, |ui| modes::view(state).presented_code(ui, state));
}

/// The words push down what follows them. Only a note of many paragraphs has to scroll.
fn words_across(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let area = ScrollArea::vertical().max_height(0.7 * ui.available_height()).auto_shrink([false, true]);
    area.show(ui, |ui| modes::view(state).words(ui, state, true, actions));
}

/// The width that is left beside a square board and its coordinates.
fn spare_width(ui: &Ui) -> f32 {
    ui.available_width() - ui.available_height() - 10.0
}

fn column(ui: &mut Ui, (least, most): (f32, f32), contents: impl FnOnce(&mut Ui)) {
    let width = spare_width(ui).clamp(least, most);
    let panel = Panel::left("words").resizable(false).show_separator_line(false).exact_size(width);
    panel
        .frame(Frame::new().inner_margin(Margin { left: 0, right: 16, top: 0, bottom: 4 }))
        .show(ui, contents);
}

fn set_sizes(ui: &mut Ui, headline: f32, body: f32) {
    let styles = &mut ui.style_mut().text_styles;
    styles.insert(TextStyle::Heading, theme::strong(headline));
    styles.insert(TextStyle::Body, theme::regular(body));
}
