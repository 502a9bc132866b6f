//! The command line.

fn main() -> std::process::ExitCode {
    knights_tour::internal::cli_run(std::env::args_os())
}
