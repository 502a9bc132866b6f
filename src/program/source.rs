//! Where a trace comes from, and the commands that build and run a source.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::{fs, io};

use tempfile::TempDir;

use super::diagnosis::Ending;
use super::files::{NotOneProgram, ProgramFiles};
use super::language::Language;
use super::process::Process;
use crate::board::{Size, Square};
use crate::file::cause;
use crate::words::quoted;

/// What a program gets on standard input, unless the user says otherwise.
pub const DEFAULT_INPUT: &str = "{rows} {row} {col}";

/// An input with its names filled in, `\n` as a new line, and a new line at its end.
pub fn filled_input(input: &str, size: Size, start: Square) -> String {
    as_input(&filled_names(input, size, start, 0))
}

/// A text with its names filled in. Rows and columns count from `first`.
pub fn filled_names(text: &str, size: Size, start: Square, first: u16) -> String {
    text.replace("{rows}", &size.rows().to_string())
        .replace("{cols}", &size.cols().to_string())
        .replace("{row}", &(start.row() + first).to_string())
        .replace("{col}", &(start.col() + first).to_string())
        .replace("{square}", &size.name(start))
}

/// A text with `\n` as a new line, and a new line at its end.
pub fn as_input(text: &str) -> String {
    let text = text.replace("\\n", "\n");
    if text.ends_with('\n') { text } else { text + "\n" }
}

/// What gives a trace.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Program {
    /// A source file, or a folder with one program in it.
    Source(PathBuf),
    /// A program's name and its arguments.
    Command(Vec<OsString>),
    /// A line for the system's shell.
    Shell(String),
    TraceFile(PathBuf),
    TraceText(Arc<str>),
    /// The trace of a run that is over, and how that ended.
    Recorded(Arc<[u8]>, Ending),
    StandardInput,
}

impl Program {
    /// A source, or else a saved trace.
    pub fn in_file(path: PathBuf) -> Self {
        if path.is_dir() || Language::of(&path).is_some() {
            Self::Source(path)
        } else {
            Self::TraceFile(path)
        }
    }

    /// Whether watching it runs something.
    pub fn is_run(&self) -> bool {
        matches!(self, Self::Source(_) | Self::Command(_) | Self::Shell(_))
    }

    /// Its language, as far as a name tells.
    pub fn language(&self) -> Option<&'static Language> {
        match self {
            Self::Source(path) => Language::of(path),
            Self::Command(words) => words.iter().find_map(|word| Language::of(Path::new(word))),
            Self::Shell(line) => line.split_whitespace().find_map(|word| Language::of(Path::new(word))),
            Self::TraceFile(_) | Self::TraceText(_) | Self::Recorded(..) | Self::StandardInput => None,
        }
    }
}

/// The files of one program, and a folder to build it in.
pub struct Source {
    pub language: &'static Language,
    pub folder: PathBuf,
    /// Within the folder. The one to run is first.
    files: Vec<PathBuf>,
    private: TempDir,
}

impl Source {
    /// It fails with a sentence.
    pub fn find(path: &Path) -> Result<Self, String> {
        let cannot_read = |error: io::Error| format!("Cannot read {}: {}.", path.display(), cause(&error));
        let whole = std::path::absolute(path).map_err(cannot_read)?;
        let found = if fs::metadata(&whole).map_err(cannot_read)?.is_dir() {
            ProgramFiles::in_folder(&whole)
        } else {
            ProgramFiles::of_file(&whole).ok_or(NotOneProgram::None)
        };
        match found {
            Ok(files) => Self::new(files),
            Err(NotOneProgram::None) => Err(format!("There is no program in {}.", path.display())),
            Err(NotOneProgram::Several(_)) => {
                Err(format!("There are several programs in {}. Name one of them.", path.display()))
            }
            Err(NotOneProgram::Unreadable(error)) => Err(cannot_read(error)),
        }
    }

    /// It fails with a sentence.
    pub fn new(files: ProgramFiles) -> Result<Self, String> {
        let failed = |error| format!("Cannot make a folder to build in: {}.", cause(&error));
        let ProgramFiles { language, folder, sources } = files;
        let source = Self { language, folder, files: sources, private: private_folder().map_err(failed)? };
        fs::create_dir(source.built()).map_err(failed)?;
        Ok(source)
    }

    /// The folder that it is built into.
    pub fn built(&self) -> PathBuf {
        self.private.path().join("built")
    }

    /// Starts one of its language's commands, with the first of the tools that is installed.
    pub fn start(&self, command: &str, input: &str) -> Result<Process, String> {
        self.start_with(command, input, |_| {})
    }

    /// Like [`Self::start`]. `adjust` may add arguments and variables.
    pub fn start_with(
        &self,
        command: &str,
        input: &str,
        adjust: impl Fn(&mut Command),
    ) -> Result<Process, String> {
        let line = self.command_line(command, &self.built())?;
        for tool in &line.tools {
            let mut command = Command::new(tool);
            adjust(command.args(&line.arguments).current_dir(&self.folder));
            match Process::start(&mut command, input) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                result => return result.map_err(|error| cannot_run(&tool.to_string_lossy(), &error)),
            }
        }
        Err(self.language.not_installed(command))
    }

    /// One of its language's commands, filled in for a place where the built files lie in `built`.
    pub fn command_line(&self, command: &str, built: &Path) -> Result<CommandLine, String> {
        let mut line = CommandLine { tools: Vec::new(), arguments: Vec::new() };
        for tool in Language::tools(command) {
            line.tools.extend(self.filled(tool, built)?);
        }
        for word in command.split_whitespace().skip(1) {
            line.arguments.extend(self.filled(word, built)?);
        }
        Ok(line)
    }

    /// What a word of a command stands for. That is at least one word.
    fn filled(&self, word: &str, built: &Path) -> Result<Vec<OsString>, String> {
        // With `./` in front, no name can be taken for an option.
        let relative = |file: &PathBuf| joined(Path::new("."), file);
        let one = match word {
            "{sources}" => return Ok(self.files.iter().map(relative).collect()),
            "{main}" => relative(&self.files[0]),
            "{built}" => built.into(),
            "{program}" => joined(built, &Path::new("program").with_extension(EXE_EXTENSION)),
            "{class}" => self.main_class().ok_or("No class has a main method.")?.into(),
            other => other.into(),
        };
        Ok(vec![one])
    }

    /// Of the classes with a main method, the one that is named after the first source, or else any.
    fn main_class(&self) -> Option<String> {
        // A class file holds each method's name as text, after its length.
        const MAIN: &[u8] = b"\x00\x04main";
        let mut folders = vec![self.built()];
        let mut classes = Vec::new();
        while let Some(folder) = folders.pop() {
            for path in fs::read_dir(folder).ok()?.flatten().map(|entry| entry.path()) {
                if path.is_dir() {
                    folders.push(path);
                } else if memchr::memmem::find(&fs::read(&path).ok()?, MAIN).is_some() {
                    classes.push(path.with_extension(""));
                }
            }
        }
        classes.sort();
        let named = classes.iter().find(|class| class.file_name() == self.files[0].file_stem());
        let class = named.or(classes.first())?.strip_prefix(self.built()).ok()?;
        Some(class.to_string_lossy().replace(['/', '\\'], "."))
    }
}

/// A command whose words have been filled in.
pub struct CommandLine {
    /// Any one of them will do.
    pub tools: Vec<OsString>,
    pub arguments: Vec<OsString>,
}

pub fn cannot_run(name: &str, error: &io::Error) -> String {
    format!("Cannot run {}: {}.", quoted(name), cause(error))
}

/// A temporary folder that other users cannot enter.
pub fn private_folder() -> io::Result<TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("knights-tour-").tempdir()
}

/// Joins with `/`, which Windows understands as well as a Linux container on it does.
fn joined(folder: &Path, file: &Path) -> OsString {
    let mut path = OsString::from(folder);
    for part in file {
        path.push("/");
        path.push(part);
    }
    path
}
