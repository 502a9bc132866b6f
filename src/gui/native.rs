//! The app in a real window: what eframe calls, and what is stored between launches.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use egui::{Context, Ui};

use super::window::{Placement, SystemTheme};
use super::{APP_ID, App};
use crate::state::{FileAction, LessonAction};

const SETTINGS_KEY: &str = "settings";

/// After a longer gap, as when the computer has slept, playback does not catch up.
const LONGEST_FRAME: Duration = Duration::from_secs(1);

/// The app, and what it has only on a desktop.
pub struct NativeApp {
    app: App,
    placement: Placement,
    last_frame: Instant,
    _system_theme: SystemTheme,
}

impl NativeApp {
    /// Starts with the stored settings, and opens `file` if there is one.
    pub fn launch(cc: &eframe::CreationContext, file: Option<PathBuf>) -> Self {
        let stored = cc.storage.and_then(|storage| eframe::get_value(storage, SETTINGS_KEY));
        let mut app = App::new(&cc.egui_ctx, stored.unwrap_or_default(), cc.winit_window().cloned());
        if let Some(folder) = eframe::storage_dir(APP_ID) {
            app.state.recover_from(&folder);
            app.manual.folder = Some(folder);
        }
        #[cfg(target_os = "macos")]
        super::macos::connect(&cc.egui_ctx);
        let mut native = Self {
            app,
            placement: Placement::restore(cc),
            last_frame: Instant::now(),
            _system_theme: SystemTheme::follow(&cc.egui_ctx),
        };
        native.open(Vec::from_iter(file));
        native
    }

    /// Opens the files that the desktop has handed over, if there are any.
    fn open(&mut self, files: Vec<PathBuf>) {
        if !files.is_empty() {
            self.app.state.apply(vec![LessonAction::Leave.into(), FileAction::Open(files).into()].into());
        }
    }
}

impl eframe::App for NativeApp {
    /// Runs before each [`Self::ui`], and alone while the window is minimised or covered.
    fn logic(&mut self, ctx: &Context, _frame: &mut eframe::Frame) {
        // egui's clock stands still while the window is hidden.
        let now = Instant::now();
        let elapsed = now - self.last_frame;
        self.last_frame = now;
        #[cfg(target_os = "macos")]
        self.open(super::macos::take_documents());
        self.app.advance(ctx, elapsed.min(LONGEST_FRAME));
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        if !self.app.state.presenting {
            self.placement.follow(ui.ctx());
        }
        self.app.draw(ui);
    }

    fn save(&mut self, storage: &mut dyn eframe::Storage) {
        let state = &self.app.state;
        eframe::set_value(storage, SETTINGS_KEY, &state.lessons.settings_to_keep(&state.workspace));
        self.placement.save(storage);
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}
