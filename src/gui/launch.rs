//! Starting the program: its arguments, a renderer that works, and a message if none does.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use eframe::{Error, NativeOptions, Renderer};
use rfd::{MessageDialog, MessageLevel};

use super::native::NativeApp;
use super::window::SMALL_SCREEN_SIZE;
use super::{APP_ID, NAME};
use crate::job;
use crate::picture::app_icon;

/// They are tried in this order. Windows often has no OpenGL 2 in a virtual machine or over Remote Desktop.
/// wgpu then uses Direct3D 12, for which Windows has a software driver.
const RENDERERS: &[Renderer] = &[
    Renderer::Glow,
    #[cfg(windows)]
    Renderer::Wgpu,
];

/// Watch, save and teach knight's tours.
#[derive(Parser)]
#[command(name = "knights-tour", version, after_help = "For scripts, there is knights-tour-cli.")]
struct Arguments {
    /// A tour to open, or a folder of answers to check
    file: Option<PathBuf>,
}

enum Failure {
    /// The renderer could not open a window, for this reason.
    NoWindow(String),
    /// The app had started, and then failed.
    Crash(String),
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
    #[cfg(target_os = "macos")]
    super::macos::listen();

    let mut reasons = Vec::new();
    for &renderer in RENDERERS {
        match run(renderer, file.clone()) {
            Ok(()) => {
                job::let_jobs_end();
                return ExitCode::SUCCESS;
            }
            Err(Failure::NoWindow(why)) => reasons.push(why),
            Err(Failure::Crash(why)) => return fail(&format!("{NAME} cannot go on: {why}")),
        }
    }
    let reasons = reasons.join("; ");
    fail(&format!("Cannot open a window ({reasons}). For the command line, try: knights-tour-cli solve 8"))
}

/// Shows the window until it is closed.
fn run(renderer: Renderer, file: Option<PathBuf>) -> Result<(), Failure> {
    let mut has_started = false;
    let start: eframe::AppCreator = Box::new(|cc| {
        has_started = true;
        Ok(Box::new(NativeApp::launch(cc, file)))
    });
    // winit and glutin panic if a library or a pixel format that they need is missing.
    let why =
        match panic::catch_unwind(AssertUnwindSafe(|| eframe::run_native(NAME, options(renderer), start))) {
            Ok(Ok(())) => return Ok(()),
            Ok(Err(error)) => cause(&error),
            Err(panic) => job::panic_message(&*panic).to_owned(),
        };
    Err(if has_started { Failure::Crash(why) } else { Failure::NoWindow(why) })
}

fn options(renderer: Renderer) -> NativeOptions {
    const ICON_SIDE: u32 = 128;
    let icon = egui::IconData { rgba: app_icon(ICON_SIDE), width: ICON_SIDE, height: ICON_SIDE };
    let viewport = egui::ViewportBuilder::default()
        .with_title(NAME)
        .with_app_id(APP_ID)
        .with_icon(icon)
        .with_inner_size(SMALL_SCREEN_SIZE)
        .with_min_inner_size([600.0, 400.0])
        .with_drag_and_drop(true);
    NativeOptions {
        viewport,
        renderer,
        dithering: false,
        // `window::Placement` stores the window instead.
        persist_window: false,
        ..Default::default()
    }
}

/// The gist of a failure. The toolkit's messages begin with places in its own source.
fn cause(error: &Error) -> String {
    let has_display = ["DISPLAY", "WAYLAND_DISPLAY"]
        .iter()
        .any(|name| std::env::var_os(name).is_some_and(|value| !value.is_empty()));
    if cfg!(target_os = "linux") && !has_display {
        return "there is no display".to_owned();
    }
    let text = error.to_string().replace('\n', " ");
    let gist = text.rsplit(": ").next().unwrap_or_default();
    match error {
        Error::Glutin(_) | Error::NoGlutinConfigs(..) | Error::OpenGL(_) => {
            format!("the graphics driver's OpenGL does not work: {gist}")
        }
        #[cfg(windows)]
        Error::Wgpu(_) => "nor does its Direct3D 12 or Vulkan".to_owned(),
        _ => gist.to_owned(),
    }
}

fn fail(message: &str) -> ExitCode {
    eprintln!("{message}");
    // A program that was started from a menu has no terminal.
    show_message(MessageLevel::Error, message);
    ExitCode::from(2)
}

fn show_message(level: MessageLevel, text: &str) {
    MessageDialog::new().set_level(level).set_title(NAME).set_description(text).show();
}
