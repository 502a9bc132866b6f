//! One frame: let time pass, lay the views out, and apply what they ask for.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use egui::{Context, Event, Ui, UserAttentionType, ViewportCommand};

use super::dialogs::{FileDialogs, Parent};
use super::input::keys;
use super::manual::Manual;
use super::panels::Stage;
use super::window::Zoom;
use super::{Actions, NAME, dialogs, focus, panels, theme};
use crate::job::Waker;
use crate::picture::{Canvas, Palette, Rect, SvgCanvas};
use crate::state::{Action, FileAction, Pane, Request, Settings, State};

/// How often work moves on in a hidden window, which has no frame rate to pace it.
const HIDDEN_INTERVAL: Duration = Duration::from_millis(40);

/// The window's contents.
pub struct App {
    pub(super) state: State,
    stage: Stage,
    zoom: Zoom,
    dialogs: FileDialogs,
    pub(super) manual: Manual,
    title: String,
    was_moving: bool,
    closing: bool,
}

impl App {
    /// A window with default settings, which asks for typed paths and never shows a system dialog.
    pub fn headless(ctx: &Context) -> Self {
        Self::new(ctx, Settings::default(), None)
    }

    /// The system's file dialogs are used if they have a window to belong to.
    pub(super) fn new(ctx: &Context, settings: Settings, window: Option<Parent>) -> Self {
        theme::install(ctx);
        ctx.add_plugin(super::bidi::WordOrder);
        // The zoom is one of our settings, with commands of its own.
        ctx.options_mut(|options| options.zoom_with_keyboard = false);
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        keep_frame_memory();
        let waker: Waker = Arc::new({
            let ctx = ctx.clone();
            move || ctx.request_repaint()
        });
        Self {
            dialogs: FileDialogs::new(window, waker.clone()),
            manual: Manual::new(waker.clone()),
            state: State::new(settings, waker),
            stage: Stage::default(),
            zoom: Zoom::default(),
            title: NAME.to_owned(),
            was_moving: false,
            closing: false,
        }
    }

    /// Whether a search, a dialog or a file is still at work.
    pub fn is_working(&self) -> bool {
        self.state.is_working() || self.dialogs.is_open()
    }

    /// Each board and each figure that is shown, as SVG.
    pub fn pictures(&self) -> Vec<String> {
        const SIDE: u32 = 420;
        const FIGURE_SIDE: u32 = 600;
        let page = Rect::new(0.0, 0.0, SIDE.into(), SIDE.into());
        let mut pictures = Vec::new();
        for Pane { scene, .. } in self.state.workspace.panes() {
            let mut canvas = SvgCanvas::new(SIDE, SIDE, &scene.board.to_string());
            canvas.rect(page, 0.0, Palette::LIGHT.backdrop);
            scene.draw(&scene.fit(page, 12.0), &Palette::LIGHT, &mut canvas);
            pictures.push(canvas.finish());
        }
        for figure in self.state.workspace.mode().sheet(self.state.context()).figures {
            let page = Rect::new(0.0, 0.0, FIGURE_SIDE.into(), FIGURE_SIDE.into());
            let mut canvas = SvgCanvas::new(FIGURE_SIDE, FIGURE_SIDE, &figure.description());
            canvas.rect(page, 0.0, Palette::LIGHT.backdrop);
            figure.draw(page.inset(-10.0), 12.0, &Palette::LIGHT, &mut canvas);
            pictures.push(canvas.finish());
        }
        pictures
    }

    /// Runs one whole frame, by egui's clock.
    pub fn show(&mut self, ui: &mut Ui) {
        let elapsed = ui.input(|input| input.stable_dt).clamp(0.0, 1.0);
        self.advance(ui.ctx(), Duration::from_secs_f32(elapsed));
        self.draw(ui);
    }

    /// The part of a frame that goes on while the window is hidden: jobs, dialogs and closing.
    pub fn advance(&mut self, ctx: &Context, elapsed: Duration) {
        // The time since an idle frame is no part of playback.
        self.state.tick(if self.was_moving { elapsed } else { Duration::ZERO });
        if let Some(action) = self.dialogs.poll() {
            self.state.apply(action);
        }
        if let Some(failure) = self.manual.poll() {
            self.state.apply(failure.into());
        }

        let is_asked_to_close = ctx.input(|input| input.viewport().close_requested()) && !self.closing;
        if is_asked_to_close {
            // The state answers with `Request::Close` once nothing would be lost.
            ctx.send_viewport_cmd(ViewportCommand::CancelClose);
            self.state.apply(Action::Quit);
        }
        self.follow_state(ctx);
        if is_asked_to_close && !self.closing {
            come_forward(ctx);
        }
        // A transfer that was asked for in this frame begins in the next.
        if self.was_moving || self.state.files.is_busy() {
            ctx.request_repaint_after(HIDDEN_INTERVAL);
        }
    }

    /// The part of a frame that needs a visible window: input and views.
    pub(super) fn draw(&mut self, ui: &mut Ui) {
        let ctx = ui.ctx().clone();
        if !theme::apply(&ctx, self.state.settings().theme) {
            return;
        }
        let mut actions = Actions::new();
        self.read_window_events(&ctx, &mut actions);
        keys::read(&ctx, &self.state, &mut actions);
        panels::show(ui, &self.state, &mut self.stage, &mut actions);
        dialogs::show(&ctx, &self.state, &mut actions);

        let changed = !actions.is_empty();
        for action in actions {
            self.state.apply(action);
        }
        focus::remember(&ctx, self.state.messages.prompt.is_some());
        self.follow_state(&ctx);
        self.zoom.follow(&ctx, &self.state);
        if changed || self.was_moving {
            ctx.request_repaint();
        }
    }

    fn follow_state(&mut self, ctx: &Context) {
        self.serve_requests(ctx);
        self.update_title(ctx);
        self.was_moving = self.state.shown().is_moving;
    }

    /// Takes dropped files, and requests to copy or paste.
    fn read_window_events(&self, ctx: &Context, actions: &mut Actions) {
        let dropped: Vec<PathBuf> =
            ctx.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
        if !dropped.is_empty() {
            actions.push(FileAction::Open(dropped).into());
        }
        if self.state.messages.prompt.is_some() || ctx.text_edit_focused() {
            return;
        }
        for event in ctx.input(|input| input.events.clone()) {
            match event {
                Event::Paste(text) => actions.push(FileAction::Paste(text).into()),
                Event::Copy => actions.push(keys::copy(&self.state)),
                _ => {}
            }
        }
    }

    fn serve_requests(&mut self, ctx: &Context) {
        for request in std::mem::take(&mut self.state.messages.requests) {
            match request {
                Request::FileDialog { purpose, suggestion } => self.dialogs.open(purpose, &suggestion),
                Request::Copy(text) => ctx.copy_text(text),
                Request::CopyPicture(bitmap) => ctx.copy_image(theme::image(&bitmap)),
                Request::Manual => self.manual.open(),
                Request::Close => {
                    self.closing = true;
                    ctx.send_viewport_cmd(ViewportCommand::Close);
                }
            }
        }
    }

    fn update_title(&mut self, ctx: &Context) {
        let document = self.state.document();
        let title = match document.name() {
            name if document.is_unsaved() => format!("*{} - {NAME}", name.as_deref().unwrap_or("Untitled")),
            Some(name) => format!("{name} - {NAME}"),
            None => NAME.to_owned(),
        };
        if title != self.title {
            ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

/// Brings the window out from under others, so that its question is seen. Wayland allows only the last request.
fn come_forward(ctx: &Context) {
    ctx.send_viewport_cmd(ViewportCommand::Minimized(false));
    ctx.send_viewport_cmd(ViewportCommand::Focus);
    if !ctx.input(|input| input.raw.focused) {
        ctx.send_viewport_cmd(ViewportCommand::RequestUserAttention(UserAttentionType::Informational));
    }
}

/// A busy frame allocates megabytes of triangles. By default glibc returns them to the system each time,
/// and a frame of 110×110 then takes 9 ms in place of 4.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[allow(unsafe_code)]
fn keep_frame_memory() {
    // SAFETY: mallopt takes two integers, and only sets a threshold of the allocator.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 24 << 20);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 48 << 20);
    }
}
