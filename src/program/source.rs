//! Where a trace comes from, and the commands that build and run a source.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Arc;
use std::{fs, io};

use tempfile::TempDir;

use super::language::Language;
use super::process::Process;
use crate::board::{Size, Square};
use crate::file::cause;
use crate::words::quoted;

/// What a program gets on standard input, unless the user says otherwise.
pub const DEFAULT_INPUT: &str = "{rows} {row} {col}";

/// An input with its names filled in, `\n` as a new line, and a new line at its end.
pub fn filled_input(input: &str, size: Size, start: Square) -> String {
    let filled = input
        .replace("{rows}", &size.rows().to_string())
        .replace("{cols}", &size.cols().to_string())
        .replace("{row}", &start.row().to_string())
        .replace("{col}", &start.col().to_string())
        .replace("{square}", &size.name(start))
        .replace("\\n", "\n");
    if filled.ends_with('\n') { filled } else { filled + "\n" }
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
            Self::TraceFile(_) | Self::TraceText(_) | Self::StandardInput => None,
        }
    }
}

/// The files of one program, and a folder to build it in.
pub(super) struct Source {
    pub language: &'static Language,
    folder: PathBuf,
    /// Within the folder. The one to run is first.
    files: Vec<PathBuf>,
    built: TempDir,
}

impl Source {
    /// It fails with a sentence.
    pub fn find(path: &Path) -> Result<Self, String> {
        let cannot_read = |error: io::Error| format!("Cannot read {}: {}.", path.display(), cause(&error));
        let whole = std::path::absolute(path).map_err(cannot_read)?;
        let is_folder = fs::metadata(&whole).map_err(cannot_read)?.is_dir();
        let folder = if is_folder { &whole } else { whole.parent().unwrap_or(&whole) };
        let paths = if is_folder { sources_in(folder).map_err(cannot_read)? } else { vec![whole.clone()] };

        let Some(language) = paths.first().and_then(|first| Language::of(first)) else {
            return Err(format!("There is no program in {}.", path.display()));
        };
        let are_built_together = language.build.is_some_and(|build| build.contains("{sources}"));
        let has_one_main = paths.len() == 1 || are_built_together || is_main(&paths[0]);
        if !has_one_main || paths.iter().any(|other| Language::of(other) != Some(language)) {
            return Err(format!("There are several programs in {}. Name one of them.", path.display()));
        }
        // With `./` in front, no name can be taken for an option.
        let files =
            paths.iter().filter_map(|path| path.file_name()).map(|name| Path::new(".").join(name)).collect();
        let built = TempDir::with_prefix("knights-tour-")
            .map_err(|error| format!("Cannot make a folder to build in: {}.", cause(&error)))?;
        Ok(Self { language, folder: folder.to_owned(), files, built })
    }

    /// Starts one of its language's commands, with the first of the tools that is installed.
    pub fn start(&self, command: &str, input: &str) -> Result<Process, String> {
        let mut words = command.split_whitespace();
        let tools = words.next().unwrap_or_default();
        let mut arguments = Vec::new();
        for word in words {
            arguments.extend(self.filled(word)?);
        }
        for tool in tools.split('|') {
            let mut command = Command::new(&self.filled(tool)?[0]);
            match Process::start(command.args(&arguments).current_dir(&self.folder), input) {
                Err(error) if error.kind() == io::ErrorKind::NotFound => {}
                result => return result.map_err(|error| cannot_run(tool, &error)),
            }
        }
        let name = self.language.name;
        Err(format!("A program in {name} needs {}, which is not installed here.", tools.replace('|', " or ")))
    }

    /// What a word of a command stands for. That is at least one word.
    fn filled(&self, word: &str) -> Result<Vec<OsString>, String> {
        let one = match word {
            "{sources}" => return Ok(self.files.iter().map(OsString::from).collect()),
            "{main}" => self.files[0].clone().into(),
            "{built}" => self.built.path().into(),
            "{program}" => self.built.path().join("program").with_extension(EXE_EXTENSION).into(),
            "{class}" => self.main_class().ok_or("No class has a main method.")?.into(),
            other => other.into(),
        };
        Ok(vec![one])
    }

    /// Of the classes with a main method, the one that is named after the first source, or else any.
    fn main_class(&self) -> Option<String> {
        // A class file holds each method's name as text, after its length.
        const MAIN: &[u8] = b"\x00\x04main";
        let mut folders = vec![self.built.path().to_owned()];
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
        let class = named.or(classes.first())?.strip_prefix(self.built.path()).ok()?;
        Some(class.to_string_lossy().replace(['/', '\\'], "."))
    }
}

pub(super) fn cannot_run(name: &str, error: &io::Error) -> String {
    format!("Cannot run {}: {}.", quoted(name), cause(error))
}

/// The sources directly in a folder. One that is called `main` comes first.
fn sources_in(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut sources = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
        if !is_hidden && Language::of(&entry.path()).is_some() {
            sources.push(entry.path());
        }
    }
    sources.sort_by_key(|path| (!is_main(path), path.clone()));
    Ok(sources)
}

fn is_main(path: &Path) -> bool {
    path.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("main"))
}
