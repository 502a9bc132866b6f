//! One frame: let time pass, lay the views out, and apply what they ask for.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use egui::{Context, Event, Ui, ViewportCommand};

use super::dialogs::FileDialogs;
use super::input::keys;
use super::panels::Stage;
use super::{Actions, NAME, dialogs, focus, panels, theme};
use crate::file::Format;
use crate::job::Waker;
use crate::picture::{Canvas, Palette, Rect, SvgCanvas};
use crate::state::{Action, FileAction, Pane, Request, Settings, State};

const SETTINGS_KEY: &str = "settings";

/// The window's contents.
pub struct App {
    state: State,
    stage: Stage,
    /// The user's own zoom, while a presentation has replaced it.
    own_zoom: Option<f32>,
    dialogs: FileDialogs,
    title: String,
    was_busy: bool,
    closing: bool,
}

impl App {
    /// A window with default settings, which asks for typed paths and never shows a system dialog.
    pub fn headless(ctx: &Context) -> Self {
        Self::new(ctx, Settings::default(), false)
    }

    pub(super) fn launch(cc: &eframe::CreationContext, file: Option<PathBuf>) -> Self {
        let settings =
            cc.storage.and_then(|storage| eframe::get_value(storage, SETTINGS_KEY)).unwrap_or_default();
        let mut app = Self::new(&cc.egui_ctx, settings, true);
        if let Some(file) = file {
            app.state.apply(FileAction::Open(file).into());
        }
        app
    }

    fn new(ctx: &Context, settings: Settings, system_dialogs: bool) -> Self {
        theme::install(ctx);
        keep_frame_memory();
        let waker: Waker = Arc::new({
            let ctx = ctx.clone();
            move || ctx.request_repaint()
        });
        Self {
            dialogs: FileDialogs::new(system_dialogs, waker.clone()),
            state: State::new(settings, waker),
            stage: Stage::default(),
            own_zoom: None,
            title: NAME.to_owned(),
            was_busy: false,
            closing: false,
        }
    }

    /// Whether a search, a dialog or a file is still at work.
    pub fn is_working(&self) -> bool {
        self.state.is_working() || self.dialogs.is_open()
    }

    /// Each board that is shown, as SVG.
    pub fn pictures(&self) -> Vec<String> {
        const SIDE: u32 = 420;
        let page = Rect::new(0.0, 0.0, SIDE.into(), SIDE.into());
        let mut pictures = Vec::new();
        for Pane { scene, .. } in self.state.mode().panes(&self.state.context()) {
            let mut canvas = SvgCanvas::new(SIDE, SIDE, &scene.board.to_string());
            canvas.rect(page, 0.0, Palette::LIGHT.backdrop);
            scene.draw(&scene.fit(page, 12.0), &Palette::LIGHT, &mut canvas);
            pictures.push(canvas.finish());
        }
        pictures
    }

    /// Runs one frame.
    pub fn show(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        if !theme::apply(&ctx, self.state.settings.theme) {
            return;
        }
        // The time since an idle frame is no part of playback.
        let time = if self.was_busy { ctx.input(|input| input.stable_dt).clamp(0.0, 1.0) } else { 0.0 };
        self.state.tick(Duration::from_secs_f32(time));

        let mut actions = Actions::new();
        if let Some(answer) = self.dialogs.poll() {
            actions.push(answer.into());
        }
        self.read_window_events(&ctx, &mut actions);
        keys::read(&ctx, &self.state, &mut actions);
        panels::show(ui, &self.state, &mut self.stage, &mut actions);
        dialogs::show(&ctx, &self.state, &mut actions);

        let changed = !actions.is_empty();
        for action in actions {
            self.state.apply(action);
        }
        focus::remember(&ctx, self.state.messages.prompt.is_some());
        self.serve_requests(&ctx);
        self.update_title(&ctx);
        self.follow_presenting(&ctx);
        self.was_busy = self.state.mode().is_moving();
        if changed || self.was_busy {
            ctx.request_repaint();
        }
    }

    fn read_clipboard_events(&self, ctx: &Context, actions: &mut Actions) {
        for event in ctx.input(|input| input.events.clone()) {
            if let Event::Paste(text) = event {
                actions.push(FileAction::Paste(text).into());
            } else if event == Event::Copy {
                actions.push(match self.state.mode().table() {
                    Some(table) => Action::Copy(table.tabbed()),
                    None => FileAction::CopyAs(Format::Grid).into(),
                });
            }
        }
    }

    fn read_window_events(&self, ctx: &Context, actions: &mut Actions) {
        let dropped = ctx.input(|input| input.raw.dropped_files.first().map(|file| file.path().to_owned()));
        if let Some(path) = dropped {
            actions.push(FileAction::Open(path).into());
        }
        if self.state.messages.prompt.is_none() && !ctx.text_edit_focused() {
            self.read_clipboard_events(ctx, actions);
        }
        if ctx.input(|input| input.viewport().close_requested()) && !self.closing {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            actions.push(FileAction::Quit.into());
        }
    }

    /// A presentation fills the screen, and everything in it grows with the screen.
    fn follow_presenting(&mut self, ctx: &Context) {
        const PRESENTED_HEIGHT: f32 = 620.0;
        if self.state.presenting != self.own_zoom.is_some() {
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(self.state.presenting));
            match self.own_zoom.take() {
                Some(zoom) => ctx.set_zoom_factor(zoom),
                None => self.own_zoom = Some(ctx.zoom_factor()),
            }
        }
        if let Some(own_zoom) = self.own_zoom {
            let zoom = (ctx.content_rect().height() * ctx.zoom_factor() / PRESENTED_HEIGHT)
                .clamp(1.0, 4.0)
                .max(own_zoom);
            if (zoom - ctx.zoom_factor()).abs() > 0.05 {
                ctx.set_zoom_factor(zoom);
            }
        }
    }

    fn serve_requests(&mut self, ctx: &Context) {
        for request in std::mem::take(&mut self.state.messages.requests) {
            match request {
                Request::FileDialog { purpose, suggestion } => self.dialogs.open(purpose, &suggestion),
                Request::Copy(text) => ctx.copy_text(text),
                Request::Close => {
                    self.closing = true;
                    ctx.send_viewport_cmd(ViewportCommand::Close);
                }
            }
        }
    }

    fn update_title(&mut self, ctx: &Context) {
        let info = self.state.info();
        let has_content = self.state.is_at_risk() || self.state.modes.solve.run().is_some();
        let is_unsaved = info.is_unsaved && has_content;
        let title = match (is_unsaved, &info.path) {
            (false, None) => NAME.to_owned(),
            (false, Some(_)) => format!("{} - {NAME}", info.name()),
            (true, _) => format!("*{} - {NAME}", info.name()),
        };
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

/// A busy frame allocates megabytes of triangles. glibc would return them to the system each time,
/// which doubles the cost of the next frame, unless it has seen a larger block freed (mallopt(3)).
/// The second block is then kept, so no frame has to wait for pages that were never touched.
fn keep_frame_memory() {
    drop(std::hint::black_box(Vec::<u8>::with_capacity(24 << 20)));
    drop(std::hint::black_box(vec![1_u8; 20 << 20]));
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        self.show(ui);
    }

    /// A minimised window draws nothing, but can still be closed.
    fn logic(&mut self, ctx: &Context, _frame: &mut eframe::Frame) {
        let is_asked_to_close = ctx.input(|input| input.viewport().close_requested()) && !self.closing;
        let is_hidden = ctx.input(|input| input.viewport().minimized == Some(true));
        let would_lose_work = self.state.is_at_risk() || self.state.files.progress().is_some();
        if is_asked_to_close && is_hidden && would_lose_work {
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.state.apply(FileAction::Quit.into());
        }
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, SETTINGS_KEY, &self.state.settings);
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}
