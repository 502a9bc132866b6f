//! The bar along the top: menus, and the modes.

use egui::{
    Align, AtomExt, Button, Key, KeyboardShortcut, Layout, MenuBar, Modifiers, Rect, Ui, UiBuilder, vec2,
};

use crate::file::Format;
use crate::gui::input::commands::{self, Command};
use crate::gui::widgets::icons::Icon;
use crate::gui::widgets::{self, IconButton};
use crate::gui::{Actions, panels};
use crate::state::{Action, FileAction, GalleryItem, Layer, Mode, Prompt, Showing, State, Theme, file_name};
use crate::words::shortened;

const HEIGHT: f32 = 30.0;

pub fn show(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let bar = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), HEIGHT));
    let mut free = bar.x_range();
    MenuBar::new().ui(ui, |ui| {
        ui.set_min_height(HEIGHT);
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding = vec2(if bar.width() < 760.0 { 6.0 } else { 10.0 }, 6.0);
        menu(ui, "File", |ui| file(ui, state, actions));
        menu(ui, "Edit", |ui| edit(ui, state, actions));
        menu(ui, "View", |ui| view(ui, state, actions));
        menu(ui, "Gallery", |ui| gallery(ui, actions));
        menu(ui, "Help", |ui| {
            items(ui, &[commands::KEYS], state, actions);
            entry(ui, "About", "", None, Some(Prompt::About.into()), actions);
        });
        free.min = ui.cursor().left() + 8.0;
    });

    let tools = Rect::from_x_y_ranges(
        bar.right() - if bar.width() < 760.0 { 62.0 } else { 172.0 }..=bar.right(),
        bar.y_range(),
    );
    free.max = tools.left() - 8.0;
    let width = free.span().min(380.0);
    let left = (bar.center().x - width / 2.0).min(free.max - width).max(free.min);
    modes(
        &mut ui
            .new_child(UiBuilder::new().max_rect(Rect::from_x_y_ranges(left..=left + width, bar.y_range()))),
        state,
        actions,
    );
    corner(
        &mut ui.new_child(UiBuilder::new().max_rect(tools).layout(Layout::right_to_left(Align::Center))),
        state,
        actions,
    );
}

fn modes(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let tab = if state.mode == Mode::EveryStart { Mode::Race } else { state.mode };
    let chosen = widgets::segmented(
        ui,
        tab,
        &[(Mode::Solve, "Solve"), (Mode::Play, "Play"), (Mode::Race, "Compare"), (Mode::Count, "Count")],
    );
    actions.extend(chosen.map(Action::Mode));
}

fn corner(ui: &mut Ui, state: &State, actions: &mut Actions) {
    ui.spacing_mut().item_spacing.x = 4.0;
    let buttons = [
        (commands::DETAILS, Icon::RightPanel, "right", panels::has_details(ui.ctx(), state)),
        (commands::SIDEBAR, Icon::LeftPanel, "left", panels::has_sidebar(ui.ctx(), state)),
    ];
    for (command, icon, side, is_open) in buttons {
        let name = format!("{} the {side} panel", if is_open { "Hide" } else { "Show" });
        command.button(ui, state, IconButton::new(icon, &name), actions);
    }
    if ui.available_width() > 90.0
        && ui.add(Button::new("Present").shortcut_text("F5").frame_when_inactive(false)).clicked()
    {
        actions.push(Action::Present(true));
    }
}

fn menu(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    ui.menu_button(name, |ui| {
        widgets::menu_spacing(ui, 230.0);
        let room = ui.ctx().content_rect().height() - 64.0;
        egui::ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, contents);
    });
}

fn items(ui: &mut Ui, commands: &[Command], state: &State, actions: &mut Actions) {
    for command in commands {
        item(ui, command, None, state, actions);
    }
}

fn item(ui: &mut Ui, command: &Command, ticked: Option<bool>, state: &State, actions: &mut Actions) {
    let shortcut = ui.ctx().format_shortcut(&command.shortcut);
    entry(ui, command.name, &shortcut, ticked, (command.action)(ui.ctx(), state), actions);
}

/// A line of a menu, greyed out if it has no action.
fn entry(
    ui: &mut Ui,
    name: &str,
    shortcut: &str,
    ticked: Option<bool>,
    action: Option<Action>,
    actions: &mut Actions,
) {
    let button = match ticked {
        Some(_) => Button::new((egui::Atom::default().atom_size(vec2(14.0, 14.0)), name)),
        None => Button::new(name),
    };
    let response = ui.add_enabled(action.is_some(), button.shortcut_text(shortcut));
    if ticked == Some(true) {
        Icon::Tick.paint(
            ui.painter(),
            response.rect.left_center() + vec2(16.0, 0.0),
            4.5,
            ui.visuals().text_color(),
        );
    }
    if response.clicked() {
        actions.extend(action);
        ui.close();
    }
}

fn file(ui: &mut Ui, state: &State, actions: &mut Actions) {
    items(
        ui,
        &[commands::OPEN, commands::SAVE, commands::SAVE_AS, commands::EXPORT, commands::NOTES],
        state,
        actions,
    );
    ui.separator();
    if !state.settings.recent.is_empty() {
        widgets::caption(ui, "Recent files");
        for path in &state.settings.recent {
            let short = |name: String| shortened(&name, 32);
            let folder = path.parent().map(file_name).unwrap_or_default();
            entry(
                ui,
                &short(file_name(path)),
                &short(folder),
                None,
                Some(FileAction::Open(path.clone()).into()),
                actions,
            );
        }
        ui.separator();
    }
    items(ui, &[commands::QUIT], state, actions);
}

fn edit(ui: &mut Ui, state: &State, actions: &mut Actions) {
    items(ui, &[commands::UNDO, commands::REDO], state, actions);
    ui.separator();
    let [copy, paste] =
        [Key::C, Key::V].map(|key| ui.ctx().format_shortcut(&KeyboardShortcut::new(Modifiers::COMMAND, key)));
    entry(ui, "Copy as Grid", &copy, None, Some(FileAction::CopyAs(Format::Grid).into()), actions);
    entry(ui, "Copy as Moves", "", None, Some(FileAction::CopyAs(Format::Moves).into()), actions);
    if ui.add(Button::new("Paste a Tour").shortcut_text(paste)).clicked() {
        ui.ctx().send_viewport_cmd(egui::ViewportCommand::RequestPaste);
        ui.close();
    }
    ui.separator();
    items(ui, &[commands::PLAY_ON], state, actions);
}

fn view(ui: &mut Ui, state: &State, actions: &mut Actions) {
    for (theme, name) in
        [(Theme::System, "Follow the System"), (Theme::Light, "Light"), (Theme::Dark, "Dark")]
    {
        entry(
            ui,
            name,
            "",
            Some(state.settings.theme == theme),
            Some(state.settings.changed(|settings| settings.theme = theme)),
            actions,
        );
    }
    ui.separator();
    for (layer, command) in &commands::LAYERS {
        let layer = if *layer == Layer::Choices && state.mode == Mode::Play { Layer::Exits } else { *layer };
        item(
            ui,
            &Command { name: layer.name(), ..*command },
            Some(state.settings.shows(layer)),
            state,
            actions,
        );
    }
    entry(
        ui,
        "Row and column sums",
        "",
        Some(state.show_sums),
        state.can_show_sums().then_some(Action::ShowSums(!state.show_sums)),
        actions,
    );
    ui.separator();
    items(ui, &[commands::SIDEBAR, commands::DETAILS, commands::PRESENT], state, actions);
    egui::gui_zoom::zoom_menu_buttons(ui);
}

fn gallery(ui: &mut Ui, actions: &mut Actions) {
    for (heading, exhibits) in exhibit_groups() {
        widgets::caption(ui, heading);
        for (_, exhibit) in exhibits {
            entry(ui, &exhibit.title(), "", None, Some(FileAction::Gallery(exhibit).into()), actions);
        }
        ui.add_space(4.0);
    }
}

/// The exhibits under their headings, each with its place in the whole list.
pub fn exhibit_groups() -> [(&'static str, impl Iterator<Item = (usize, GalleryItem)>); 2] {
    let group = |demonstration| {
        GalleryItem::ALL
            .into_iter()
            .enumerate()
            .filter(move |(_, exhibit)| (exhibit.showing == Showing::Demonstration) == demonstration)
    };
    [("Demonstrations", group(true)), ("Famous tours", group(false))]
}
