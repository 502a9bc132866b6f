//! Where a program is built and run: in bubblewrap, in a container, or as a terminal would.

mod bubblewrap;
mod container;
mod tool;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, io};

use self::container::Container;
use self::tool::{Tool, on_path};
use crate::file::cause;
use crate::program::{Language, Process, Source, cannot_run};

/// For a program with all its children, in bytes.
pub const MOST_MEMORY: u64 = 1 << 30;
/// For each folder that a program can write in, and for any one file.
const MOST_DISK: u64 = 64 << 20;
/// Threads count too.
const MOST_PROCESSES: u32 = 64;
const MOST_OPEN_FILES: u32 = 256;

// The folders inside a sandbox.
const HAND_IN: &str = "/hand-in";
const BUILT: &str = "/built";
const WORK: &str = "/work";

/// The user `nobody`.
const NOBODY: &str = "65534";
/// Printed just before the program starts. A failure before that is never the program's.
pub const READY_LINE: &str = "The sandbox is ready.";
/// All the variables that a program has, besides `PATH`.
const VARIABLES: [(&str, &str); 5] = [
    ("HOME", "/tmp"),
    ("LANG", "C.UTF-8"),
    ("OMP_NUM_THREADS", "1"),
    ("PYTHONIOENCODING", "utf-8"),
    BUFFERED_PYTHON,
];
/// Without its buffer, Python prints a trace several times slower, and that would cost marks.
pub const BUFFERED_PYTHON: (&str, &str) = ("PYTHONUNBUFFERED", "");

/// What stands between a program and the computer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Sandbox {
    /// With the path of `bwrap`.
    Bubblewrap(PathBuf),
    /// With the path of `docker` or `podman`.
    Container(PathBuf),
    /// Nothing: the program can do whatever the user can.
    Trust,
}

impl Sandbox {
    /// The first sandbox that works here, or else sentences on what to install. It is never [`Self::Trust`].
    pub fn find() -> Result<Self, String> {
        let path = env::var_os("PATH").unwrap_or_default();
        let mut advice = "Install Docker or Podman, and start it.".to_owned();
        if cfg!(target_os = "linux") {
            advice = "Install bubblewrap, as with \"sudo apt install bubblewrap\", or else Docker or Podman."
                .into();
            if let Some(bwrap) = on_path("bwrap", &path) {
                let Err(why) = try_out(&mut bubblewrap::trial(&bwrap)) else {
                    return Ok(Self::Bubblewrap(bwrap));
                };
                advice = format!(
                    "bubblewrap fails here: {why}. It must be version 0.8 or later, and be allowed user \
                     namespaces. Or install Docker or Podman."
                );
            }
        }
        for engine in ["podman", "docker"].into_iter().filter_map(|name| on_path(name, &path)) {
            if try_out(Command::new(&engine).arg("info")).is_ok() {
                return Ok(Self::Container(engine));
            }
        }
        Err(format!("There is no sandbox to run other people's programs in. {advice}"))
    }

    /// Its name, for a sentence.
    pub fn name(&self) -> String {
        match self {
            Self::Bubblewrap(_) => "bubblewrap".to_owned(),
            Self::Container(engine) => engine.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            Self::Trust => "no sandbox".to_owned(),
        }
    }

    /// The ways in which a language might work in it, best first. Each may be a sentence on what is missing.
    pub fn toolchains(&self, language: &'static Language) -> Vec<Result<Toolchain, String>> {
        let plain = Toolchain { sandbox: self.clone(), compiler: None, interpreter: None };
        if !matches!(self, Self::Bubblewrap(_)) {
            return vec![Ok(plain)];
        }
        let on = |path: OsString| {
            let compiler = Tool::find(language, language.build, &path)?;
            let interpreter = Tool::find(language, Some(language.run), &path)?;
            Ok(Toolchain { compiler, interpreter, ..plain.clone() })
        };
        // The user's own tools may not work away from their place. The system's always do.
        vec![on(env::var_os("PATH").unwrap_or_default()), on(tool::SYSTEM_PATH.into())]
    }
}

/// Runs a command of our own. It fails with the first line of the command's message.
fn try_out(command: &mut Command) -> Result<(), String> {
    let output = command.stdin(Stdio::null()).output().map_err(|error| cause(&error))?;
    if output.status.success() {
        return Ok(());
    }
    let message = String::from_utf8_lossy(&output.stderr);
    Err(message.lines().next().unwrap_or("it gave no reason").trim_end_matches('.').to_owned())
}

/// A sandbox, and the tools of one language in it.
#[derive(Clone)]
pub struct Toolchain {
    sandbox: Sandbox,
    compiler: Option<Tool>,
    interpreter: Option<Tool>,
}

/// One command of a program's language.
pub struct Task<'a> {
    pub source: &'a Source,
    pub command: &'static str,
    pub arguments: &'a [String],
    pub input: &'a str,
    pub limit: Duration,
}

impl Task<'_> {
    fn is_a_build(&self) -> bool {
        self.source.language.build == Some(self.command)
    }
}

/// A task that is running.
pub struct Started {
    pub process: Process,
    pub is_sandboxed: bool,
    pub container: Option<Container>,
}

impl Started {
    pub fn trusted(process: Process) -> Self {
        Self { process, is_sandboxed: false, container: None }
    }
}

impl Toolchain {
    /// It fails with a sentence.
    pub fn start(&self, task: &Task) -> Result<Started, String> {
        let tool = if task.is_a_build() { &self.compiler } else { &self.interpreter };
        let (mut command, container) = match &self.sandbox {
            Sandbox::Bubblewrap(bwrap) => (bubblewrap::command(bwrap, task, tool.as_ref()), None),
            Sandbox::Container(engine) => {
                let container = Container::new(engine);
                (container.command(task), Some(container))
            }
            Sandbox::Trust => {
                let process = task.source.start_with(task.command, task.input, |command| {
                    command.args(task.arguments).envs([BUFFERED_PYTHON]);
                });
                return process.map(Started::trusted);
            }
        };
        let line = task.source.command_line(task.command, Path::new(BUILT))?;
        command.arg(tool.as_ref().map_or(line.tools[0].clone(), Tool::path_inside));
        command.args(line.arguments).args(task.arguments);
        let failed = |error| cannot_run(&self.sandbox.name(), &error);
        open_to_all(&task.source.built()).map_err(failed)?;
        let process = Process::start(&mut command, task.input).map_err(failed)?;
        Ok(Started { process, is_sandboxed: true, container })
    }

    /// What might make a language work that does not, as a sentence.
    pub fn advice(&self, language: &Language) -> Option<String> {
        let Sandbox::Container(_) = self.sandbox else { return None };
        Some(format!("Fetch its image with \"{} pull {}\".", self.sandbox.name(), container::image(language)))
    }
}

/// Lets `nobody` build into a folder. The folder above it keeps other users out.
fn open_to_all(_folder: &Path) -> io::Result<()> {
    #[cfg(unix)]
    std::fs::set_permissions(_folder, std::os::unix::fs::PermissionsExt::from_mode(0o777))?;
    Ok(())
}

/// A shell command that gives the program a fresh copy of its files, does `more`, and runs the words after it.
fn preparation(more: &str) -> [String; 4] {
    let script = format!("set -e; umask 0; cp -R {HAND_IN}/. .; {more} echo '{READY_LINE}' >&2; exec \"$@\"");
    ["sh".to_owned(), "-c".to_owned(), script, "sh".to_owned()]
}
