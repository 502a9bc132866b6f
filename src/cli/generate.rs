//! The files that a package installs for the command line: manual pages and shell completions.

use std::path::Path;
use std::{fs, io};

use clap::CommandFactory;
use clap_complete::Shell;

use super::args::Command;
use super::{Exit, Failure};
use crate::file::cause;

const NAME: &str = "knights-tour-cli";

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
    for shell in [Shell::Zsh, Shell::Fish] {
        clap_complete::generate_to(shell, &mut Command::command(), NAME, folder)?;
    }
    // For bash, clap_complete spells a name with hyphens in two ways, and then completes no option.
    let bash = clap_complete::generate_to(Shell::Bash, &mut Command::command(), NAME, folder)?;
    let mended =
        fs::read_to_string(&bash)?.replace(&NAME.replace('-', "__subcmd__"), &NAME.replace('-', "__"));
    fs::write(bash, mended)
}
