//! The window: it draws the state and returns actions. Only this module uses eframe, egui, winit and rfd.

// Each module uses only the ones above it.
mod theme;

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

mod window;

mod app;

mod native;

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::process::ExitCode;

pub use app::App;
use clap::Parser;
use rfd::{MessageDialog, MessageLevel};

use self::native::NativeApp;
use crate::job;
use crate::picture::app_icon;
use crate::state::Action;

/// What desktops know the program by, and the name of its folder of settings.
const APP_ID: &str = "knights-tour";
const NAME: &str = "Knight's Tour";

/// What the views of one frame ask for. It is applied after drawing.
type Actions = Vec<Action>;

/// Watch, save and teach knight's tours.
#[derive(Parser)]
#[command(name = "knights-tour", version, after_help = "For scripts, there is knights-tour-cli.")]
struct Arguments {
    /// A tour to open, or a folder of answers to check
    file: Option<PathBuf>,
}

/// Runs `knights-tour`.
pub fn main() -> ExitCode {
    let Arguments { file } = Arguments::try_parse().unwrap_or_else(|help| {
        // On Windows the program has no console to print to.
        if cfg!(windows) {
            show_message(MessageLevel::Info, &help.to_string());
        }
        help.exit()
    });
    crate::file::survive_size_limit();
    const ICON_SIDE: u32 = 128;
    let icon = egui::IconData { rgba: app_icon(ICON_SIDE), width: ICON_SIDE, height: ICON_SIDE };
    let viewport = egui::ViewportBuilder::default()
        .with_title(NAME)
        .with_app_id(APP_ID)
        .with_icon(icon)
        .with_inner_size(window::SMALL_SCREEN_SIZE)
        .with_min_inner_size([600.0, 400.0])
        .with_drag_and_drop(true);
    let options = eframe::NativeOptions {
        viewport,
        dithering: false,
        // `window::Placement` stores the window instead.
        persist_window: false,
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(leave_out_default_menu)),
        ..Default::default()
    };

    let run = || eframe::run_native(NAME, options, Box::new(|cc| Ok(Box::new(NativeApp::launch(cc, file)))));
    // winit panics if a library that it needs is missing.
    let message = match panic::catch_unwind(AssertUnwindSafe(run)) {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => format!(
            "Cannot open a window ({}). For the command line, try: knights-tour-cli solve 8",
            cause(&error)
        ),
        Err(panic) => format!("{NAME} cannot go on: {}", job::panic_message(&*panic)),
    };
    eprintln!("{message}");
    // A program that was started from a menu has no terminal.
    show_message(MessageLevel::Error, &message);
    ExitCode::from(2)
}

fn show_message(level: MessageLevel, text: &str) {
    MessageDialog::new().set_level(level).set_title(NAME).set_description(text).show();
}

/// winit's menu takes Cmd+Q and ends the program at once. Without it, the key reaches our own Quit.
#[cfg(target_os = "macos")]
fn leave_out_default_menu(builder: &mut eframe::EventLoopBuilder<eframe::UserEvent>) {
    use winit::platform::macos::EventLoopBuilderExtMacOS;

    builder.with_default_menu(false);
}

/// The gist of a failure. The toolkit's messages begin with places in its own source.
fn cause(error: &eframe::Error) -> String {
    let has_display = ["DISPLAY", "WAYLAND_DISPLAY"]
        .iter()
        .any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()));
    if cfg!(target_os = "linux") && !has_display {
        return "there is no display".to_owned();
    }
    let text = error.to_string().replace('\n', " ");
    text.rsplit(": ").next().unwrap_or_default().to_owned()
}
