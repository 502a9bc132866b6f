//! The bar along the top: menus, and the modes.

use egui::os::OperatingSystem;
use egui::{
    Align, Atom, AtomExt, Button, Context, Id, Key, KeyboardShortcut, Layout, MenuBar, Modifiers, Popup,
    Rect, ScrollArea, Ui, UiBuilder, ViewportCommand, vec2,
};

use crate::board::{Naming, Numbering};
use crate::file::Format;
use crate::gui::command::Command;
use crate::gui::focus::{self, presses};
use crate::gui::input::{commands, learn};
use crate::gui::modes::{self, MenuSwitch};
use crate::gui::widgets::{Icon, IconButton};
use crate::gui::{Actions, layout, widgets};
use crate::picture::Look;
use crate::state::{
    Action, Counts, FileAction, Layer, LessonAction, ModeKind, Prompt, State, Theme, file_name,
};
use crate::words::shortened;

const HEIGHT: f32 = 30.0;

/// What fills a menu.
type Contents = fn(&mut Menu);

/// Each opens with Alt and its key.
const MENUS: &[(&str, Key, Contents)] = &[
    ("File", Key::F, file),
    ("Edit", Key::E, edit),
    ("View", Key::V, view),
    ("Learn", Key::L, learn),
    ("Help", Key::H, help),
];

pub fn show(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let bar = Rect::from_min_size(ui.cursor().min, vec2(ui.available_width(), HEIGHT));
    let is_narrow = bar.width() < 760.0;
    let mut free = bar.x_range();
    MenuBar::new().ui(ui, |ui| {
        ui.set_min_height(HEIGHT);
        ui.spacing_mut().item_spacing.x = 0.0;
        ui.spacing_mut().button_padding = vec2(if is_narrow { 6.0 } else { 10.0 }, 6.0);
        let mut popups = Vec::new();
        for &(name, _, contents) in MENUS {
            let menu = ui.menu_button(name, |ui| {
                widgets::menu_spacing(ui, 230.0);
                let room = ui.ctx().content_rect().height() - 64.0;
                let area = ScrollArea::vertical().max_height(room).min_scrolled_height(room);
                area.show(ui, |ui| contents(&mut Menu { ui, state, actions }));
            });
            popups.push(Popup::default_response_id(&menu.response));
        }
        if state.messages.prompt.is_none() {
            read_keys(ui.ctx(), &popups);
        }
        free.min = ui.cursor().left() + 8.0;
    });

    let corner_width = if is_narrow { 62.0 } else { 172.0 };
    let corner_rect = bar.with_min_x(bar.right() - corner_width);
    free.max = corner_rect.left() - 8.0;
    // The tabs are centred if the menus and the corner leave room for that.
    let width = free.span().min(440.0);
    let left = (bar.center().x - width / 2.0).min(free.max - width).max(free.min);
    let tabs_rect = Rect::from_x_y_ranges(left..=left + width, bar.y_range());
    tabs(&mut ui.new_child(UiBuilder::new().max_rect(tabs_rect)), state, actions);
    let from_the_right = UiBuilder::new().max_rect(corner_rect).layout(Layout::right_to_left(Align::Center));
    corner(&mut ui.new_child(from_the_right), state, actions);
}

/// Alt with a letter opens a menu, and F10 the first. Left and Right go on to the next; egui does Up and Down.
fn read_keys(ctx: &Context, popups: &[Id]) {
    let mut wanted = None;
    // On macOS, Option with a letter types a character.
    if !(ctx.os() == OperatingSystem::Mac && ctx.text_edit_focused()) {
        wanted = MENUS.iter().position(|&(_, key, _)| presses(ctx, Modifiers::ALT, key) > 0);
    }
    if presses(ctx, Modifiers::NONE, Key::F10) > 0 {
        wanted = Some(0);
    }
    if let Some(open) = popups.iter().position(|&popup| Popup::is_id_open(ctx, popup)) {
        let ahead =
            presses(ctx, Modifiers::NONE, Key::ArrowRight) - presses(ctx, Modifiers::NONE, Key::ArrowLeft);
        if ahead != 0 {
            wanted = Some((open as i32 + ahead).rem_euclid(popups.len() as i32) as usize);
        }
    }
    if let Some(wanted) = wanted {
        Popup::open_id(ctx, popups[wanted]);
        focus::release(ctx);
        ctx.request_repaint();
    }
}

fn tabs(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let modes = &state.workspace.modes;
    let names: Vec<_> = ModeKind::tabs().map(|tab| (tab, tab_name(ui, tab, state))).collect();
    let options: Vec<_> = names.iter().map(|(tab, name)| (*tab, name.as_str())).collect();
    if let Some(tab) = widgets::segmented(ui, modes.kind().tab(), &options) {
        actions.push(Action::Enter(modes.latest_of(tab)));
    }
}

/// While a long count goes on behind another mode, its tab says how far it is.
fn tab_name(ui: &Ui, tab: &[ModeKind], state: &State) -> String {
    let about = tab[0].about();
    if about.has_long_counts
        && !tab.contains(&state.workspace.modes.kind())
        && let Some(progress) = state.context().long_counts.running().and_then(Counts::progress)
    {
        ui.ctx().request_repaint_after_secs(0.5);
        return format!("{} {}", about.tab, progress.per_cent());
    }
    about.tab.to_owned()
}

fn corner(ui: &mut Ui, state: &State, actions: &mut Actions) {
    ui.spacing_mut().item_spacing.x = 4.0;
    let buttons = [
        (commands::DETAILS, Icon::RightPanel, "right", layout::has_details(ui.ctx(), state)),
        (commands::SIDEBAR, Icon::LeftPanel, "left", layout::has_sidebar(ui.ctx(), state)),
    ];
    for (command, icon, side, is_open) in buttons {
        let name = format!("{} the {side} panel", if is_open { "Hide" } else { "Show" });
        let action = (command.action)(ui.ctx(), state);
        let tip = format!("{name} ({})", ui.ctx().format_shortcut(&command.shortcut));
        if ui.add_enabled(action.is_some(), IconButton::new(icon, &name)).on_hover_text(tip).clicked() {
            actions.extend(action);
        }
    }
    if ui.available_width() > 90.0
        && ui.add(Button::new("Present").shortcut_text("F5").frame_when_inactive(false)).clicked()
    {
        actions.push(Action::Present(true));
    }
}

/// A menu that is open.
struct Menu<'a> {
    ui: &'a mut Ui,
    state: &'a State,
    actions: &'a mut Actions,
}

impl Menu<'_> {
    fn commands(&mut self, commands: &[Command]) {
        for command in commands {
            let shortcut = self.ui.ctx().format_shortcut(&command.shortcut);
            self.entry(command.name, &shortcut, (command.action)(self.ui.ctx(), self.state));
        }
    }

    /// A line that is greyed out if it has no action.
    fn entry(&mut self, name: &str, shortcut: &str, action: Option<Action>) {
        self.add(Button::new(name).shortcut_text(shortcut), action);
    }

    /// A line with room for a tick.
    fn switch(&mut self, name: &str, shortcut: &str, is_on: bool, action: Option<Action>) {
        let room = Atom::default().atom_size(vec2(14.0, 14.0));
        let rect = self.add(Button::new((room, name)).shortcut_text(shortcut), action);
        if is_on {
            let ink = self.ui.visuals().text_color();
            Icon::Tick.paint(self.ui.painter(), rect.left_center() + vec2(16.0, 0.0), 4.5, ink);
        }
    }

    fn add(&mut self, button: Button, action: Option<Action>) -> Rect {
        let response = self.ui.add_enabled(action.is_some(), button);
        widgets::focus_ring(self.ui, &response);
        if response.clicked() {
            self.actions.extend(action);
            self.ui.close();
        }
        response.rect
    }

    fn with_command_key(&self, key: Key) -> String {
        self.ui.ctx().format_shortcut(&KeyboardShortcut::new(Modifiers::COMMAND, key))
    }
}

fn file(menu: &mut Menu) {
    menu.commands(&[commands::OPEN, commands::SAVE, commands::SAVE_AS, commands::EXPORT, commands::NOTES]);
    menu.ui.separator();
    let recent = &menu.state.settings().recent;
    if !recent.is_empty() {
        widgets::caption(menu.ui, "Recent files");
        for path in recent {
            let name = shortened(&file_name(path), 32);
            let folder = shortened(&path.parent().map(file_name).unwrap_or_default(), 32);
            menu.entry(&name, &folder, Some(FileAction::Open(vec![path.clone()]).into()));
        }
        menu.ui.separator();
    }
    menu.commands(&[commands::QUIT]);
}

fn edit(menu: &mut Menu) {
    menu.commands(&[commands::UNDO, commands::REDO]);
    menu.ui.separator();
    let has_path = menu.state.shown().shows_a_path;
    let copy_as = |format| has_path.then_some(FileAction::CopyAs(format).into());
    menu.entry("Copy as Grid", &menu.with_command_key(Key::C), copy_as(Format::Grid));
    menu.entry("Copy as Moves", "", copy_as(Format::Moves));
    menu.commands(&[commands::COPY_PICTURE]);
    let paste = Button::new("Paste a Tour").shortcut_text(menu.with_command_key(Key::V));
    if menu.ui.add(paste).clicked() {
        menu.ui.ctx().send_viewport_cmd(ViewportCommand::RequestPaste);
        menu.ui.close();
    }
    menu.ui.separator();
    menu.commands(commands::TRANSFORMS);
    let own = modes::view(menu.state).edit_menu();
    if !own.is_empty() {
        menu.ui.separator();
    }
    menu.commands(own);
}

fn view(menu: &mut Menu) {
    let state = menu.state;
    let settings = state.settings();
    for (theme, name) in
        [(Theme::System, "Follow the System"), (Theme::Light, "Light"), (Theme::Dark, "Dark")]
    {
        let choose = settings.changed(|settings| settings.theme = theme);
        menu.switch(name, "", settings.theme == theme, Some(choose));
    }
    menu.ui.separator();
    let shortcut = menu.ui.ctx().format_shortcut(&commands::NEXT_LOOK.shortcut);
    for (look, name) in [(Look::Line, "The line alone"), (Look::Regions, "Filled regions")] {
        let is_on = settings.look == look;
        let next = if is_on { Look::Board } else { look };
        menu.switch(name, &shortcut, is_on, commands::change_look(state, next));
    }
    for (layer, command) in commands::LAYERS {
        let layer = if layer == Layer::Choices { state.shown().candidate_layer } else { layer };
        let shortcut = menu.ui.ctx().format_shortcut(&command.shortcut);
        menu.switch(layer.name(), &shortcut, settings.shows(layer), (command.action)(menu.ui.ctx(), state));
    }
    for MenuSwitch { name, is_on, action } in modes::view(state).view_menu(state) {
        menu.switch(name, "", is_on, action);
    }
    menu.ui.separator();
    notation(menu);
    menu.ui.separator();
    menu.commands(&[commands::SIDEBAR, commands::DETAILS, commands::PRESENT]);
    menu.commands(&commands::ZOOM);
}

fn notation(menu: &mut Menu) {
    let settings = menu.state.settings();
    let chosen = settings.notation;

    let is_from_zero = chosen.numbering == Numbering::FromZero;
    let numbering = if is_from_zero { Numbering::FromOne } else { Numbering::FromZero };
    let renumber = settings.changed(|settings| settings.notation.numbering = numbering);
    menu.switch("Number moves from 0", "", is_from_zero, Some(renumber));
    if menu.state.shown().notation.numbering != chosen.numbering {
        widgets::caption(menu.ui, "The opened tour keeps its own numbers.");
    }

    let is_by_row = chosen.naming == Naming::RowAndColumn;
    let naming = if is_by_row { Naming::Chess } else { Naming::RowAndColumn };
    let rename = settings.changed(|settings| settings.notation.naming = naming);
    menu.switch("Name squares by row and column", "", is_by_row, Some(rename));
}

fn learn(menu: &mut Menu) {
    for (index, (heading, entries)) in learn::groups(menu.state).into_iter().enumerate() {
        widgets::caption(menu.ui, heading);
        for entry in entries {
            let keys = entry.key.map(|key| format!("G, {}", key.name())).unwrap_or_default();
            menu.entry(&entry.name, &keys, Some(entry.action));
        }
        if index == 0 {
            let shows_code =
                layout::has_details(menu.ui.ctx(), menu.state) || layout::has_code_column(menu.state);
            menu.entry(
                "Copy This View for a Lesson File",
                "",
                Some(LessonAction::CopyCard { shows_code }.into()),
            );
        }
        menu.ui.add_space(4.0);
    }
}

fn help(menu: &mut Menu) {
    menu.commands(&[commands::MANUAL, commands::KEYS]);
    menu.entry("About", "", Some(Prompt::About.into()));
}
