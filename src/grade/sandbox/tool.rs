//! Finding a compiler or an interpreter, and showing it in bubblewrap without the folders around it.

use std::env::{self, consts::EXE_EXTENSION};
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use crate::program::Language;

pub const SYSTEM_PATH: &str = "/usr/bin:/bin";
/// The folders that every program sees. The rest of `/usr` may hold somebody's work.
pub const SYSTEM_FOLDERS: [&str; 9] = [
    "/bin",
    "/lib",
    "/lib64",
    "/usr/bin",
    "/usr/include",
    "/usr/lib",
    "/usr/lib64",
    "/usr/libexec",
    "/usr/share",
];
/// Where a tool from elsewhere appears.
const TOOLS: &str = "/tools";
/// The parts of its installation that it may need.
const PARTS: [&str; 6] = ["bin", "conf", "include", "lib", "lib64", "libexec"];

#[derive(Clone)]
pub struct Tool {
    /// The program itself, and not a link or a version manager's stand-in.
    path: PathBuf,
}

impl Tool {
    /// The first of a command's tools on `path`. It is `None` if the command needs none.
    pub fn find(language: &Language, command: Option<&str>, path: &OsStr) -> Result<Option<Self>, String> {
        let Some(command) = command.filter(|command| !command.starts_with("{program}")) else {
            return Ok(None);
        };
        let found = Language::tools(command).find_map(|name| real_path(language, &on_path(name, path)?));
        match found {
            Some(path) => Ok(Some(Self { path })),
            None => Err(language.not_installed(command)),
        }
    }

    pub fn path_inside(&self) -> OsString {
        if self.is_the_systems() {
            return self.path.clone().into();
        }
        Path::new(TOOLS).join("bin").join(self.path.file_name().unwrap_or_default()).into()
    }

    /// Adds the options that show it to a bubblewrap command.
    pub fn show(&self, bwrap: &mut Command) {
        if self.is_the_systems() {
            return;
        }
        let inside = Path::new(TOOLS);
        bwrap.args(["--dir", TOOLS, "--dir"]).arg(inside.join("bin"));
        let Some(installation) = self.installation() else {
            bwrap.arg("--ro-bind").arg(&self.path).arg(self.path_inside());
            return;
        };
        for part in PARTS {
            bwrap.arg("--ro-bind-try").arg(installation.join(part)).arg(inside.join(part));
        }
        // It may look for its libraries where it was installed.
        bwrap.args(["--setenv", "LD_LIBRARY_PATH"]).arg(inside.join("lib"));
    }

    fn is_the_systems(&self) -> bool {
        SYSTEM_FOLDERS.iter().any(|folder| self.path.starts_with(folder))
    }

    /// The folder above its `bin`, unless the user keeps other things there.
    fn installation(&self) -> Option<&Path> {
        let folder = self.path.parent().filter(|bin| bin.ends_with("bin"))?.parent()?;
        let home = env::home_dir().and_then(|home| home.canonicalize().ok()).unwrap_or_default();
        if home.starts_with(folder) || folder.ends_with(".local") { None } else { Some(folder) }
    }
}

/// The first file of this name in the folders of a `PATH`.
pub fn on_path(name: &str, path: &OsStr) -> Option<PathBuf> {
    // The current folder may be a student's.
    let folders = env::split_paths(path).filter(|folder| folder.is_absolute());
    folders.map(|folder| folder.join(name).with_extension(EXE_EXTENSION)).find(|file| file.is_file())
}

fn real_path(language: &Language, found: &Path) -> Option<PathBuf> {
    let name = found.file_name()?;
    let mut path = found.to_owned();
    if let Some(arguments) = language.locate {
        // A version manager obeys files in the current folder.
        let output =
            Command::new(found).args(arguments).current_dir("/").stdin(Stdio::null()).output().ok()?;
        path = String::from_utf8(output.stdout).ok()?.trim_end().into();
    }
    if path.is_dir() {
        path = path.join("bin").join(name);
    }
    let real = path.canonicalize().ok()?;
    // Some tools go by the name that they are called by: `clang++` is a link to `clang`.
    let by_name = real.with_file_name(name);
    Some(if by_name.canonicalize().is_ok_and(|target| target == real) { by_name } else { real })
}
