//! The window: it draws the state and returns actions. Only this module uses eframe, egui, winit and rfd.

// Each module uses only the ones above it.
mod theme;

mod bidi;

mod focus;

mod widgets;

mod command;

mod layout;

mod board;

mod controls;

mod modes;

mod input;

mod panels;

mod dialogs;

mod manual;

mod window;

mod app;

#[cfg(target_os = "macos")]
mod macos;

mod native;

mod launch;

pub use self::app::App;
pub use self::launch::main;
use crate::state::Action;

/// What desktops know the program by, and the name of its folder of settings.
const APP_ID: &str = "knights-tour";
const NAME: &str = "Knight's Tour";

/// What the views of one frame ask for. It is applied after drawing.
type Actions = Vec<Action>;
