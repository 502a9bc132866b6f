//! Boxes over the window.

use std::path::PathBuf;

use egui::{Align, Context, Frame, Id, Key, Layout, Margin, Modal, RichText, ScrollArea, TextEdit, Ui, vec2};

use super::{Actions, commands, export, keys, menu, sidebar, theme, widgets};
use crate::state::{Action, FileAction, Prompt, Purpose, State};

pub fn show(ctx: &Context, state: &State, actions: &mut Actions) {
    let Some(prompt) = &state.prompt else { return };
    let room = ctx.content_rect().size() - vec2(80.0, 170.0);
    let modal =
        Modal::new(Id::unique(std::mem::discriminant(prompt))).frame(Frame::window(&ctx.global_style()));
    let response = modal.show(ctx, |ui| {
        ui.set_width(room.x.min(if matches!(prompt, Prompt::Keys) { 860.0 } else { 460.0 }));
        ui.spacing_mut().item_spacing.y = 10.0;
        match prompt.clone() {
            Prompt::TypePath { purpose, path } => type_path(ui, purpose, path),
            Prompt::Replace { purpose, path } => {
                ui.heading("Replace the file?");
                ui.label(format!("{} already exists.", path.display()));
                buttons(ui, [("Replace", FileAction::Chose { purpose, path, asked: true }.into())])
            }
            Prompt::Unsaved { then } => {
                ui.heading("Save your work first?");
                ui.label("What you made by hand on this board is not in any file yet.");
                let [save, discard] = [FileAction::SaveThen, FileAction::DiscardThen]
                    .map(|go_on| go_on(Box::new(then.clone())).into());
                buttons(ui, [("Save", save), ("Discard", discard)])
            }
            Prompt::Notes { title, note } => notes(ui, title, note),
            Prompt::Size(mut text) => {
                ui.heading("Board size");
                let edited = first_field(ui, sidebar::SIZE_FIELD, &mut text);
                widgets::caption(ui, "Such as 8, or 5x6 for 5 rows and 6 columns.");
                buttons(ui, [("Resize", sidebar::typed_size(&text))])
                    .or(edited.then(|| Prompt::Size(text).into()))
            }
            Prompt::Export(old_format, old_options) => {
                ui.heading("Export");
                let (mut format, mut options) = (old_format, old_options);
                export::choices(ui, &mut format, &mut options);
                let edited = ((format, options) != (old_format, old_options)).then(|| Prompt::Export(format, options).into());
                buttons(ui, [("Export…", FileAction::Ask(Purpose::Export(format, options)).into())]).or(edited)
            }
            Prompt::About => {
                ui.heading(format!("{} {}", super::NAME, env!("CARGO_PKG_VERSION")));
                ui.label("Watch a knight's tour being found, check one, count them all, and teach backtracking and heuristics.");
                widgets::caption(ui, "Every tour shown has been verified, and every count is computed here. Published counts come from the OEIS. Made with egui. The typeface is Inter, under the SIL Open Font License.");
                buttons(ui, [])
            }
            Prompt::Gallery => {
                ui.heading("Gallery");
                let chosen = ScrollArea::vertical()
                    .max_height(room.y)
                    .min_scrolled_height(room.y)
                    .show(ui, gallery)
                    .inner;
                buttons(ui, []).or(chosen)
            }
            Prompt::Keys => {
                ui.heading("Keys");
                ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).show(ui, key_list);
                buttons(ui, [])
            }
        }
    });
    // A stray click beside the box must not throw away what has been typed in it.
    let keeps_draft = matches!(prompt, Prompt::Notes { .. }) && response.backdrop_response.clicked();
    let dismissed = (!keeps_draft && response.should_close()).then(|| dismissal(prompt));
    actions.extend(response.inner.or(dismissed));
}

/// Backing out of a question about a file also calls off whatever was waiting for it.
fn dismissal(prompt: &Prompt) -> Action {
    match prompt {
        Prompt::TypePath { .. } | Prompt::Replace { .. } => FileAction::NothingChosen.into(),
        _ => Action::Prompt(None),
    }
}

/// The choices, of which the first is the main one, and a way out.
fn buttons<const N: usize>(ui: &mut Ui, choices: [(&str, Action); N]) -> Option<Action> {
    let mut chosen = None;
    ui.add_space(4.0);
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), theme::CONTROL_HEIGHT),
        Layout::right_to_left(Align::Center),
        |ui| {
            let enter = ui.memory(|memory| memory.focused().is_none())
                && ui.input(|input| input.key_pressed(Key::Enter));
            for (index, (name, action)) in choices.into_iter().enumerate() {
                let pressed = if index == 0 {
                    widgets::primary_button(ui, name).clicked() || enter
                } else {
                    ui.button(name).clicked()
                };
                chosen = chosen.take().or(pressed.then_some(action));
            }
            if ui.button(if N == 0 { "Close" } else { "Cancel" }).clicked() {
                ui.close_kind(egui::UiKind::Modal);
            }
        },
    );
    chosen
}

/// A line to type in, which has the keyboard when its box opens.
fn first_field(ui: &mut Ui, name: &str, text: &mut String) -> bool {
    let unclaimed = ui.memory(|memory| memory.focused().is_none_or(|id| id == super::board::id()));
    let edit = TextEdit::singleline(text)
        .id(widgets::field_id(name))
        .desired_width(f32::INFINITY)
        .margin(Margin::symmetric(8, 6));
    let response = ui.add(edit).accessible_name(name);
    if unclaimed {
        response.request_focus();
    }
    response.changed()
}

fn type_path(ui: &mut Ui, purpose: Purpose, mut path: String) -> Option<Action> {
    let verb = match purpose {
        Purpose::Open => "Open",
        Purpose::Save => "Save",
        Purpose::Export(..) => "Export",
    };
    ui.heading(format!("{verb} a file"));
    ui.label("Type the file's path.");
    let edited = first_field(ui, "File path", &mut path);
    widgets::caption(ui, "This system has no file dialog. Installing zenity or a desktop portal adds one.");
    let chosen =
        buttons(ui, [(verb, FileAction::Chose { purpose, path: expand(&path), asked: false }.into())]);
    chosen.filter(|_| !path.trim().is_empty()).or(edited.then(|| Prompt::TypePath { purpose, path }.into()))
}

/// A path as people type or paste it: perhaps in quotes, perhaps starting from `~`.
fn expand(typed: &str) -> PathBuf {
    let typed = typed.trim().trim_matches(['"', '\'']);
    let from_home = typed.strip_prefix("~/").zip(std::env::home_dir());
    from_home.map_or_else(|| typed.into(), |(rest, home)| home.join(rest))
}

fn notes(ui: &mut Ui, mut title: String, mut note: String) -> Option<Action> {
    ui.heading("Title and note");
    widgets::caption(ui, "Title");
    let mut edited = first_field(ui, "Title", &mut title);
    widgets::caption(ui, "Note");
    ScrollArea::vertical().max_height(140.0).show(ui, |ui| {
        let edit =
            TextEdit::multiline(&mut note).desired_width(f32::INFINITY).margin(Margin::symmetric(8, 6));
        edited |= ui.add(edit).accessible_name("Note").changed();
    });
    let chosen =
        buttons(ui, [("Done", FileAction::Describe { title: title.clone(), note: note.clone() }.into())]);
    chosen.or(edited.then(|| Prompt::Notes { title, note }.into()))
}

/// The exhibits, each with a digit that opens it.
fn gallery(ui: &mut Ui) -> Option<Action> {
    let mut chosen = None;
    ui.spacing_mut().item_spacing.y = 3.0;
    for (heading, exhibits) in menu::exhibit_groups() {
        widgets::heading(ui, heading);
        for (index, exhibit) in exhibits {
            let key = keys::DIGITS[index];
            let button = egui::Button::new(exhibit.title())
                .shortcut_text(key.name())
                .min_size(vec2(ui.available_width(), 0.0));
            if ui.add(button).clicked() || ui.input(|input| input.key_pressed(key)) {
                chosen = Some(FileAction::Exhibit(exhibit).into());
            }
        }
    }
    chosen
}

fn key_list(ui: &mut Ui) {
    let describe = |command: &commands::Command| (command.name, ui.ctx().format_shortcut(&command.shortcut));
    let mut topics = vec![(
        "Board",
        commands::OTHER_KEYS.iter().map(|&(name, key)| (name, key.to_owned())).collect::<Vec<_>>(),
    )];
    topics.extend(
        commands::topics().map(|(topic, commands)| (topic, commands.into_iter().map(describe).collect())),
    );

    ui.spacing_mut().item_spacing = vec2(28.0, 5.0);
    ui.set_width(ui.available_width() - 14.0);
    let count = ((ui.available_width() / 260.0) as usize).max(1);
    ui.columns(count, |columns| {
        for (topic, keys) in topics {
            let Some(ui) = columns.iter_mut().min_by_key(|column| column.min_rect().height() as u32) else {
                return;
            };
            widgets::heading(ui, topic);
            for (name, key) in keys {
                let key = RichText::new(key).font(theme::strong(theme::SMALL)).weak();
                egui::Sides::new().height(18.0).spacing(6.0).show(
                    ui,
                    |ui| ui.label(name.trim_end_matches('…')),
                    |ui| ui.label(key),
                );
            }
        }
    });
}
