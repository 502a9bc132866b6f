//! A puzzle in Play: its options, its buttons, typed numbers, and the box that a right click opens.

use std::sync::Arc;

use egui::{Button, Event, Id, Key, Popup, PopupCloseBehavior, Pos2, SetOpenCommand, Ui, vec2};

use crate::board::Square;
use crate::gui::controls::method;
use crate::gui::{Actions, board, focus, widgets};
use crate::puzzle::{Level, Puzzle};
use crate::state::modes::play::{Play, PlayCommand, PuzzleCommand, PuzzleGame};
use crate::state::{Notice, State};
use crate::words::{clock, counted};

pub fn options(ui: &mut Ui, play: &Play, state: &State, puzzle: &Arc<Puzzle>, actions: &mut Actions) {
    if state.context().game().is_setting {
        widgets::heading(ui, "Your own puzzle");
        widgets::caption(ui, "Type clues, or choose them with a right click. Delete rubs one out.");
        return;
    }
    let level = play.puzzle().and_then(PuzzleGame::level);
    widgets::heading(ui, "Puzzle");
    let levels: Vec<_> = Level::ALL.iter().map(|&level| (Some(level), level.name())).collect();
    if let Some(Some(chosen)) = widgets::segmented(ui, level, &levels) {
        actions.push(PlayCommand::MakePuzzle(chosen, puzzle.seed).into());
    }

    widgets::row(ui, "Seed", |ui| {
        if ui.button("Another").on_hover_text("Another puzzle. Key: Z").clicked() {
            actions.push(play.another_puzzle(state.context()));
        }
        if let Some(seed) = method::typed_seed(ui, "Puzzle seed", 100.0, puzzle.seed, actions) {
            actions.push(PlayCommand::MakePuzzle(play.next_level(), Some(seed)).into());
        }
    });
    let name = if puzzle.seed.is_some() { "Make your own" } else { "Change the clues" };
    if widgets::row(ui, "", |ui| ui.button(name).on_hover_text("Key: Shift+Z").clicked()) {
        actions.push(PlayCommand::SetOwnPuzzle.into());
    }

    let mut about = format!("It has {}, shown in frames.", counted(puzzle.clues().len(), "clue"));
    if let Some(level) = level {
        about = format!("{about} {}.", level.summary());
        if let Some(best) = state.settings().best_times.of(puzzle.board(), level) {
            about = format!("{about} Best time: {}.", clock(best));
        }
    }
    widgets::caption(ui, about);
    if let Some(shortfall) = play.shortfall(puzzle) {
        widgets::caption(ui, shortfall);
    }
}

/// Takes what is typed on the board or chosen with a right click, and keeps the clock moving.
pub fn read_input(ui: &mut Ui, game: &PuzzleGame, state: &State, actions: &mut Actions) {
    if let Some(time) = state.context().game().effort.get().time
        && game.is_timed()
        && !state.settings().hides_clock
    {
        ui.ctx().request_repaint_after_secs(1.05 - time.as_secs_f32().fract());
    }
    number_box(ui, game, state, actions);
    let focus = focus::Focus::lately(ui.ctx());
    if focus.typing || focus.covered {
        return;
    }
    let square = board::cursor(ui.ctx());
    // Digits are read as text, since many keyboards need Shift for them. Shortcuts leave the raw events alone.
    for event in ui.input(|input| input.raw.events.clone()) {
        match (event, square) {
            (Event::Text(text), Some(square)) => {
                for digit in text.chars().filter_map(|letter| letter.to_digit(10)) {
                    actions.push(PuzzleCommand::Type { square, digit: digit as usize }.into());
                }
            }
            (Event::Text(text), None) if text.contains(|letter: char| letter.is_ascii_digit()) => {
                actions.push(Notice::warning("Choose a square first, with a click or the arrows.").into());
            }
            (Event::Key { key: Key::Delete | Key::Backspace, pressed: true, .. }, Some(square)) => {
                actions.push(PuzzleCommand::Erase(square).into());
            }
            (Event::Key { key: Key::Space, pressed: true, .. }, _) => {
                actions.push(PuzzleCommand::EndTyping.into());
            }
            _ => {}
        }
    }
}

/// What the box of numbers is open for.
#[derive(Clone, Copy)]
struct NumberBox {
    square: Square,
    at: Pos2,
    is_for_marks: bool,
}

/// The missing numbers, to be pencilled in or written with the mouse. It stays open for more marks.
fn number_box(ui: &mut Ui, game: &PuzzleGame, state: &State, actions: &mut Actions) {
    const KEY_SIZE: egui::Vec2 = vec2(32.0, 26.0);
    const GAP: f32 = 3.0;
    let id = Id::unique("numbers");
    let content = state.context().game();
    let is_given = |square| content.puzzle.as_ref().is_some_and(|puzzle| puzzle.number_on(square).is_some());
    let opened = board::take_right_click(ui.ctx())
        .filter(|&(square, _)| content.setup.board.contains(square) && !is_given(square))
        .map(|(square, at)| NumberBox { square, at, is_for_marks: !content.is_setting });
    let Some(mut shown) = opened.or(ui.data(|data| data.get_temp(id))) else { return };
    let square = shown.square;

    let numbers = game.numbers();
    let is_marked = |number: usize| content.entries.marks.contains(&(square, number));
    // Its own number is offered too, so that no key moves when a mark takes the place of that.
    let is_offered =
        |number: usize| numbers.square_of(number).is_none_or(|at| at == square) || is_marked(number);
    let all = 1..=content.setup.board.square_count();
    let offered: Vec<usize> = all.filter(|&number| is_offered(number)).collect();
    let columns = if offered.len() > 64 { 12 } else { 8 };
    let popup = Popup::new(id, ui.ctx().clone(), shown.at, ui.layer_id())
        .open_memory(opened.map(|_| SetOpenCommand::Bool(true)))
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.show(|ui| {
        ui.set_width(columns as f32 * (KEY_SIZE.x + GAP) - GAP);
        widgets::row(ui, &state.context().name(&content.setup, square), |ui| {
            if ui.button("Rub out").clicked() {
                actions.push(PuzzleCommand::Erase(square).into());
                ui.close();
            }
            let kinds = [(true, "Pencil marks"), (false, "Number")];
            if !content.is_setting
                && let Some(kind) = widgets::segmented(ui, shown.is_for_marks, &kinds)
            {
                shown.is_for_marks = kind;
            }
        });
        ui.spacing_mut().item_spacing = vec2(GAP, GAP);
        ui.spacing_mut().button_padding = vec2(2.0, 2.0);
        for row in offered.chunks(columns) {
            ui.horizontal(|ui| {
                for &number in row {
                    let key = Button::new(state.shown().notation.number(number).to_string());
                    if !ui
                        .add_sized(KEY_SIZE, key.selected(shown.is_for_marks && is_marked(number)))
                        .clicked()
                    {
                        continue;
                    }
                    if shown.is_for_marks {
                        actions.push(PuzzleCommand::ToggleMark { square, number }.into());
                    } else {
                        actions.push(PuzzleCommand::Write { square, number }.into());
                        ui.close();
                    }
                }
            });
        }
    });
    ui.data_mut(|data| data.insert_temp(id, shown));
}
