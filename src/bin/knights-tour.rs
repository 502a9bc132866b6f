//! The window.
#![windows_subsystem = "windows"]

fn main() -> std::process::ExitCode {
    knights_tour::internal::gui_main()
}
