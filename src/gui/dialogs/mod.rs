//! Boxes over the window.

mod export;
mod help;
mod system;

use std::path::{Path, PathBuf};

use egui::{
    Align2, Button, Color32, Context, Frame, Id, Key, Margin, Modal, Modifiers, ScrollArea, TextEdit, Ui,
    vec2,
};

pub use self::system::{FileDialogs, Parent};
use super::controls::setup::typed_size;
use super::{Actions, focus, panels, theme, widgets};
use crate::board::Notation;
use crate::gui::input::learn;
use crate::state::{
    Action, Answers, ClueGrid, FileAction, Loss, ModeKind, Pending, Prompt, Purpose, State, Transport,
};
use crate::words::counted;

pub fn show(ctx: &Context, state: &State, actions: &mut Actions) {
    let Some(prompt) = &state.messages.prompt else { return };
    if let Prompt::Setup = prompt {
        return presented_setup(ctx, state, actions);
    }
    let room = ctx.content_rect().size() - vec2(80.0, 170.0);
    let modal =
        Modal::new(Id::unique(std::mem::discriminant(prompt))).frame(Frame::window(&ctx.global_style()));
    let response = modal.show(ctx, |ui| {
        ui.set_width(room.x.min(width(prompt)));
        ui.spacing_mut().item_spacing.y = 10.0;
        let list = ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y);
        match prompt.clone() {
            Prompt::TypePath { purpose, path } => type_path(ui, purpose, path),
            Prompt::Replace { purpose, path } => replace(ui, purpose, path),
            Prompt::Confirm { loss, pending } => confirm(ui, state, loss, pending),
            Prompt::Notes { old_title, old_note } => notes(ui, state, old_title, old_note),
            Prompt::Size(text) => size(ui, text),
            Prompt::Setup => None,
            Prompt::Export => export::show(ui, state, room.y),
            Prompt::Answers(several) => answers(ui, state, &several, list),
            Prompt::Clues(grid) => clues(ui, state, &grid),
            Prompt::About => {
                help::about(ui);
                buttons(ui, [])
            }
            Prompt::Learn => {
                ui.heading("Learn");
                let chosen = list.show(ui, |ui| lessons_and_gallery(ui, state)).inner;
                buttons(ui, []).or(chosen)
            }
            Prompt::Keys => {
                ui.heading("Keys");
                list.auto_shrink([false, true]).show(ui, |ui| help::keys(ui, state));
                buttons(ui, [])
            }
        }
    });
    // Any answer closes the box. One that only changes something in it opens it again.
    if response.inner.is_some() || response.should_close() {
        actions.push(Action::Prompt(None));
    }
    actions.extend(response.inner);
}

/// The left panel, drawn over a presentation. The board behind it stays where it is, and shows each change.
fn presented_setup(ctx: &Context, state: &State, actions: &mut Actions) {
    const MARGIN: f32 = 8.0;
    let id = Id::unique("set-up");
    let area = Modal::default_area(id).anchor(Align2::LEFT_TOP, vec2(MARGIN, MARGIN));
    let frame = Frame::window(&ctx.global_style()).inner_margin(0);
    let modal = Modal::new(id).area(area).frame(frame).backdrop_color(Color32::TRANSPARENT);
    let response = modal.show(ctx, |ui| {
        let size = vec2(theme::SIDEBAR_WIDTH, ctx.content_rect().height() - 2.0 * MARGIN - 56.0);
        ui.allocate_ui(size, |ui| panels::setup(ui, state, actions));
        Frame::new().inner_margin(Margin::symmetric(16, 10)).show(ui, |ui| ui.button("Close").clicked()).inner
    });
    let has_key = focus::presses(ctx, Modifiers::NONE, Key::F8) > 0;
    if response.inner || has_key || response.should_close() {
        actions.push(Action::Prompt(None));
    }
}

fn replace(ui: &mut Ui, purpose: Purpose, path: PathBuf) -> Option<Action> {
    ui.heading("Replace the file?");
    ui.label(format!("{} already exists.", path.display()));
    buttons(ui, [("Replace", FileAction::Chose { purpose, path, asked: true }.into())])
}

fn confirm(ui: &mut Ui, state: &State, loss: Loss, pending: Pending) -> Option<Action> {
    let go_on = pending.clone().agreeing_to(loss);
    if loss == Loss::Marks {
        ui.heading("Discard the marks?");
        ui.label(
            "The class's marks in Check are not saved. To keep them, use Export gradebook or Save feedback.",
        );
        return buttons(ui, [("Discard", go_on)]);
    }
    if loss == Loss::LessonAnswers {
        ui.heading("Clear your answers?");
        ui.label(
            "Your name and your answers to this lesson will be forgotten, so that it can be taken afresh.",
        );
        return buttons(ui, [("Clear", go_on)]);
    }
    let Loss::Document(id, _) = loss else {
        ui.heading("Quit now?");
        match state.context().long_counts.running() {
            Some(counts) => ui.label(format!(
                "The {} are still being counted. Next time, the count goes on from its last finished part.",
                counts.subject()
            )),
            None => ui.label("The count has just ended. Its result will be here next time."),
        };
        return buttons(ui, [("Quit", go_on)]);
    };
    let documents = match &state.lessons.set_aside {
        Some(own) if !id.is_in_lesson => &own.documents,
        _ => &state.context().documents,
    };
    let noun = documents.get(id.kind).noun();
    let place = if id.is_in_lesson { "this lesson" } else { ModeKind::home_of(id.kind).about().tab };
    ui.heading("Save your work first?");
    ui.label(format!("Some of your work on the {noun} in {place} is not saved."));
    buttons(ui, [("Save", pending.after_saving(id)), ("Discard", go_on)])
}

fn size(ui: &mut Ui, mut text: String) -> Option<Action> {
    ui.heading("Board size");
    let edited = first_field(ui, focus::SIZE_FIELD, &mut text);
    widgets::caption(ui, "Such as 8, or 5x6 for 5 rows and 6 columns.");
    let chosen = buttons(ui, [("Resize", typed_size(&text))]);
    if chosen.is_none() && edited {
        return Some(Prompt::Size(text).into());
    }
    chosen
}

fn width(prompt: &Prompt) -> f32 {
    match prompt {
        Prompt::Keys => 960.0,
        Prompt::Export => export::WIDTH,
        Prompt::Answers(_) | Prompt::Learn => 620.0,
        _ => 460.0,
    }
}

/// The choices, of which the first is the main one, and a way out.
fn buttons<const N: usize>(ui: &mut Ui, choices: [(&str, Action); N]) -> Option<Action> {
    let mut chosen = None;
    button_row(ui, if N == 0 { "Close" } else { "Cancel" }, |ui| {
        for (index, (name, action)) in choices.into_iter().enumerate() {
            let is_pressed = if index == 0 { main_button(ui, name) } else { ui.button(name).clicked() };
            if is_pressed {
                chosen = Some(action);
            }
        }
    });
    chosen
}

/// Some buttons, and after them one that closes the box.
fn button_row(ui: &mut Ui, way_out: &str, buttons: impl FnOnce(&mut Ui)) {
    ui.add_space(4.0);
    ui.spacing_mut().interact_size.y = theme::CONTROL_HEIGHT + 1.0;
    ui.horizontal(|ui| {
        buttons(ui);
        if ui.button(way_out).clicked() {
            ui.close_kind(egui::UiKind::Modal);
        }
    });
}

/// Returns whether it was pressed. Enter presses it, unless another control has the keyboard.
fn main_button(ui: &mut Ui, name: &str) -> bool {
    let is_unclaimed = ui.memory(|memory| memory.focused().is_none());
    let has_enter = is_unclaimed && ui.input(|input| input.key_pressed(Key::Enter));
    widgets::primary_button(ui, name).clicked() || has_enter
}

/// A line to type in, which has the keyboard when its box opens.
fn first_field(ui: &mut Ui, name: &str, text: &mut String) -> bool {
    let unclaimed = ui.memory(|memory| memory.focused().is_none_or(|id| id == focus::board_id()));
    let edit = TextEdit::singleline(text)
        .id(focus::field_id(name))
        .desired_width(f32::INFINITY)
        .margin(Margin::symmetric(8, 6));
    let response = ui.add(edit).accessible_name(name);
    if unclaimed {
        response.request_focus();
    }
    response.changed()
}

fn type_path(ui: &mut Ui, purpose: Purpose, mut path: String) -> Option<Action> {
    let (verb, object) = match purpose {
        Purpose::Open | Purpose::OpenBoard => ("Open", "a file"),
        Purpose::OpenLesson => ("Open", "a lesson"),
        Purpose::OpenProgram => ("Open", "a source file or a trace"),
        Purpose::HandInZip | Purpose::HandInFolder => ("Open", "a zip or a folder"),
        Purpose::Feedback => ("Save", "feedback in a folder"),
        Purpose::MarkFiles | Purpose::MarkFolder => ("Add", "a file or a folder"),
        Purpose::Save | Purpose::Starter(_) => ("Save", "a file"),
        Purpose::LessonAnswers => ("Save", "your answers"),
        Purpose::Export(_) => ("Export", "a file"),
    };
    ui.heading(format!("{verb} {object}"));
    ui.label("Type its path.");
    let edited = first_field(ui, "File path", &mut path);
    if cfg!(target_os = "linux") {
        widgets::caption(ui, "If no file dialog appeared, installing zenity or a desktop portal adds one.");
    }
    let chosen =
        buttons(ui, [(verb, FileAction::Chose { purpose, path: expand(&path), asked: false }.into())]);
    if chosen.is_some() && !path.trim().is_empty() {
        return chosen;
    }
    if edited {
        return Some(Prompt::TypePath { purpose, path }.into());
    }
    None
}

/// A path as people type or paste it: perhaps in quotes, from `~`, or in full after the folder that was offered.
fn expand(mut typed: &str) -> PathBuf {
    let has_folder = Path::new(typed).parent().is_some_and(Path::is_dir);
    if !has_folder && let Some(slash) = typed.rfind("//").or(typed.rfind("/~/")) {
        typed = &typed[slash + 1..];
    }
    typed = typed.trim().trim_matches(['"', '\'']);
    if let Some(rest) = typed.strip_prefix("~/")
        && let Some(home) = std::env::home_dir()
    {
        return home.join(rest);
    }
    typed.into()
}

/// What is typed goes into the document at once, so no way of closing the box can lose it.
fn notes(ui: &mut Ui, state: &State, old_title: String, old_note: String) -> Option<Action> {
    let mut title = state.document().label().title.clone();
    let mut note = state.document().label().note.clone();
    ui.heading("Title and note");
    widgets::caption(ui, "Title");
    let mut edited = first_field(ui, "Title", &mut title);
    widgets::caption(ui, "Note");
    ScrollArea::vertical().max_height(140.0).show(ui, |ui| {
        let edit =
            TextEdit::multiline(&mut note).desired_width(f32::INFINITY).margin(Margin::symmetric(8, 6));
        edited |= ui.add(edit).accessible_name("Note").changed();
    });

    let typed = Action::Describe { title, note };
    let mut chosen = None;
    if edited {
        let stay_open = Prompt::Notes { old_title: old_title.clone(), old_note: old_note.clone() };
        chosen = Some(vec![typed.clone(), stay_open.into()].into());
    }
    ui.add_space(4.0);
    ui.horizontal(|ui| {
        if main_button(ui, "Done") {
            chosen = Some(typed);
        }
        if ui.button("Discard changes").clicked() {
            chosen = Some(Action::Describe { title: old_title, note: old_note });
        }
    });
    chosen
}

/// Asks which of a text's answers to show.
fn answers(ui: &mut Ui, state: &State, several: &Answers, list: ScrollArea) -> Option<Action> {
    let mut chosen = None;
    ui.heading("Which answer?");
    ui.label(format!("{} holds {}.", several.name, counted(several.answers.len(), "answer")));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        let size = vec2(ui.available_width(), theme::CONTROL_HEIGHT);
        list.show_rows(ui, size.y, several.answers.len(), |ui, places| {
            for place in places {
                let (line, answer) = &several.answers[place];
                let text =
                    format!("Line {line}: {}", several.describe(place).written_in(state.settings().notation));
                let button = Button::new(&text).right_text("").truncate().min_size(size);
                if ui.add_enabled(answer.is_ok(), button).on_hover_text(text).clicked() {
                    chosen = answer.as_ref().ok().map(|opened| several.show(opened));
                }
            }
        });
    });
    let mark_all = Action::Mark(vec![several.source.clone()]);
    buttons(ui, [("Check them all", mark_all)]).or(chosen)
}

/// Asks whether a grid with gaps is a puzzle.
fn clues(ui: &mut Ui, state: &State, grid: &ClueGrid) -> Option<Action> {
    ui.heading("Is this a puzzle?");
    ui.label(format!("{} has gaps in its numbers. It could be {}.", grid.name, grid.description));
    let chosen = state.settings().notation;
    if grid.numbering != chosen.numbering {
        let own = Notation { numbering: grid.numbering, ..chosen }.number(1);
        let shown = chosen.number(1);
        widgets::caption(
            ui,
            format!("It counts from {own}. The board counts from {shown}, as chosen in View."),
        );
    }

    let play = ("Play it", grid.as_puzzle.clone());
    let solve = ("Solve it", vec![grid.as_puzzle.clone(), Transport::END.into()].into());
    match grid.as_tour.clone() {
        Some(as_tour) => buttons(ui, [play, solve, ("Read it as a tour", as_tour)]),
        None => buttons(ui, [play, solve]),
    }
}

/// The lessons stand on the left, and the rest on the right.
fn lessons_and_gallery(ui: &mut Ui, state: &State) -> Option<Action> {
    let mut chosen = None;
    ui.spacing_mut().item_spacing.y = 3.0;
    ui.columns(2, |columns| {
        for (index, (heading, entries)) in learn::groups(state).into_iter().enumerate() {
            let ui = &mut columns[index.min(1)];
            widgets::heading(ui, heading);
            for entry in entries {
                let button = Button::new(&entry.name).shortcut_text(entry.key.map_or("", Key::name));
                let is_pressed = entry.key.is_some_and(|key| ui.input(|input| input.key_pressed(key)));
                if ui.add(button.min_size(vec2(ui.available_width(), 0.0))).clicked() || is_pressed {
                    chosen = Some(entry.action);
                }
            }
        }
    });
    chosen
}
