//! The files that a package installs for the command line: manual pages and shell completions.

use std::io;
use std::path::Path;

use clap::CommandFactory;
use clap_complete::Shell;

use super::args::Command;
use super::{Exit, Failure};
use crate::file::cause;

/// Writes them all into `folder`.
pub fn run(folder: &Path) -> Result<Exit, Failure> {
    match write_all(folder) {
        Ok(()) => Ok(Exit::Yes),
        Err(error) => {
            Err(Failure::trouble(format!("cannot write in {}: {}", folder.display(), cause(&error))))
        }
    }
}

fn write_all(folder: &Path) -> io::Result<()> {
    clap_mangen::generate_to(Command::command(), folder)?;
    for shell in [Shell::Bash, Shell::Zsh, Shell::Fish] {
        clap_complete::generate_to(shell, &mut Command::command(), "knights-tour-cli", folder)?;
    }
    Ok(())
}
