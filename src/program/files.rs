//! Finding the one program among the files of a folder.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::language::Language;
use crate::file::is_system_file;

/// The most files and folders that are looked through, or taken from a zip.
pub const MOST_FILES: usize = 20_000;
/// So much of a source is read, to see what it defines and imports.
const MOST_SOURCE_BYTES: u64 = 1 << 18;
/// What editors and build tools make. These hold sources that nobody wrote.
const GENERATED_FOLDERS: [&str; 6] =
    ["__pycache__", "venv", "node_modules", "target", "CMakeFiles", "site-packages"];

/// The sources of one program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProgramFiles {
    pub language: &'static Language,
    /// Where it is built and run.
    pub folder: PathBuf,
    /// Within the folder. The one to run is first.
    pub sources: Vec<PathBuf>,
}

/// Why a folder gives no program.
#[derive(Debug)]
pub enum NotOneProgram {
    None,
    /// With the source that each begins in.
    Several(Vec<PathBuf>),
    Unreadable(io::Error),
}

impl ProgramFiles {
    /// The program that is this one file.
    pub fn of_file(path: &Path) -> Option<Self> {
        let sources = vec![path.file_name()?.into()];
        Some(Self { language: Language::of(path)?, folder: path.parent()?.to_owned(), sources })
    }

    /// The program in a folder, at any depth.
    pub fn in_folder(folder: &Path) -> Result<Self, NotOneProgram> {
        let files = files_below(folder).map_err(NotOneProgram::Unreadable)?;
        let shared = shared_folder(&files);
        let folder = folder.join(&shared);
        let mut sources = Vec::new();
        for file in &files {
            let name = file.strip_prefix(&shared).unwrap_or(file);
            sources.extend(SourceText::read(&folder, name).map_err(NotOneProgram::Unreadable)?);
        }
        if sources.iter().any(|source| !source.is_a_test() && source.can_be_run()) {
            sources.retain(|source| !source.is_a_test());
        }

        let (entries, others): (Vec<_>, Vec<_>) =
            sources.iter().partition(|source| source.is_an_entry(&sources));
        let main = match (entries.as_slice(), others.first()) {
            ([], None) => return Err(NotOneProgram::None),
            // The compiler will say what is missing.
            ([], Some(&first)) | (&[first], _) => first,
            (several, _) => called_main(several).ok_or_else(|| {
                NotOneProgram::Several(several.iter().map(|source| source.name.clone()).collect())
            })?,
        };
        let mut names = vec![main.name.clone()];
        for other in others {
            if other.language == main.language && other.name != main.name && !other.is_included(&sources) {
                names.push(other.name.clone());
            }
        }
        Ok(Self { language: main.language, folder, sources: names })
    }
}

/// The one that is called `main`, if the rest lie beside it and are in its language.
fn called_main<'a>(entries: &[&'a SourceText]) -> Option<&'a SourceText> {
    let main = entries.iter().find(|entry| entry.stem().eq_ignore_ascii_case("main"))?;
    let is_beside =
        |entry: &&SourceText| entry.language == main.language && entry.name.parent() == main.name.parent();
    if entries.iter().all(is_beside) { Some(main) } else { None }
}

struct SourceText {
    name: PathBuf,
    language: &'static Language,
    /// Its lines, but for those that are comments.
    code: String,
}

impl SourceText {
    /// `None` if it is no source.
    fn read(folder: &Path, name: &Path) -> io::Result<Option<Self>> {
        let path = folder.join(name);
        let Some(language) = Language::of(name) else { return Ok(None) };
        if !path.is_file() {
            return Ok(None);
        }
        let text = beginning_of(&path)?;
        let is_a_comment = |line: &str| ["//", "/*", "* ", "# "].iter().any(|start| line.starts_with(start));
        let lines: Vec<&str> = text.lines().map(str::trim).filter(|line| !is_a_comment(line)).collect();
        Ok(Some(Self { name: name.to_owned(), language, code: lines.join("\n") }))
    }

    fn stem(&self) -> String {
        self.name.file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    fn is_a_test(&self) -> bool {
        let stem = self.stem();
        let is_named_so = ["_test", ".test", "Test", "Tests"].iter().any(|end| stem.ends_with(end));
        let is_among_tests = self.name.iter().any(|folder| folder == "test" || folder == "tests");
        stem.starts_with("test_") || is_named_so || is_among_tests
    }

    /// A compiled language needs a main function. A script needs only to say something.
    fn can_be_run(&self) -> bool {
        if self.language.build.is_none() {
            return !self.code.trim().is_empty() && self.stem() != "__init__";
        }
        let is_main = |(at, word): (usize, &str)| {
            let stands_alone = !self.code[..at].ends_with(|letter| is_in_a_name(letter) || letter == '.');
            stands_alone && self.code[at + word.len()..].trim_start().starts_with('(')
        };
        self.code.match_indices("main").any(is_main)
    }

    /// Whether a program begins in it.
    fn is_an_entry(&self, all: &[Self]) -> bool {
        self.can_be_run() && !all.iter().any(|other| other.name != self.name && other.imports(self))
    }

    fn imports(&self, other: &Self) -> bool {
        if self.language.build.is_some() || self.language != other.language {
            return false;
        }
        let module = other.stem();
        self.code.lines().any(|line| {
            let words: Vec<&str> = line.split(|letter| !is_in_a_name(letter) && letter != '-').collect();
            // An import of many lines ends with `} from "./module.js"`.
            let is_an_import =
                words.contains(&"import") || words.contains(&"require") || line.starts_with("} from");
            is_an_import && words.contains(&module.as_str())
        })
    }

    /// Whether another source takes in its text, so that it must not be compiled a second time.
    fn is_included(&self, all: &[Self]) -> bool {
        let line = format!("#include \"{}\"", self.name.file_name().unwrap_or_default().display());
        all.iter().any(|other| other.code.contains(&line))
    }
}

fn is_in_a_name(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}

/// As much of a source as tells what it is.
pub fn beginning_of(source: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(source)?.take(MOST_SOURCE_BYTES).read_to_end(&mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// The deepest folder that holds all of these files.
fn shared_folder(files: &[PathBuf]) -> PathBuf {
    let Some(first) = files.first() else { return PathBuf::new() };
    let holds_all = |folder: &&Path| files.iter().all(|file| file.starts_with(folder));
    first.ancestors().skip(1).find(holds_all).unwrap_or(Path::new("")).to_owned()
}

/// Whether a file or folder is hidden, or was made by a system or a tool.
pub fn is_junk(name: &Path) -> bool {
    let is_generated = GENERATED_FOLDERS.iter().any(|folder| name == *folder);
    name.as_os_str().as_encoded_bytes().starts_with(b".") || is_generated || is_system_file(name)
}

/// Everything below a folder but folders and junk, as paths within it, in order. No link is followed.
pub fn files_below(root: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let mut folders = vec![PathBuf::new()];
    let mut seen = 0;
    while let Some(folder) = folders.pop() {
        for entry in fs::read_dir(root.join(&folder))? {
            let entry = entry?;
            seen += 1;
            if seen > MOST_FILES {
                return Err(io::Error::other(format!("it holds over {MOST_FILES} files")));
            }
            if !is_junk(entry.file_name().as_ref()) {
                let list = if entry.file_type()?.is_dir() { &mut folders } else { &mut files };
                list.push(folder.join(entry.file_name()));
            }
        }
    }
    files.sort();
    Ok(files)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The sources that are found among these files, or the beginnings of the several programs.
    fn found(files: &[(&str, &str)]) -> Result<Vec<PathBuf>, Vec<PathBuf>> {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        match ProgramFiles::in_folder(folder.path()) {
            Ok(program) => Ok(program.sources),
            Err(NotOneProgram::Several(entries)) => Err(entries),
            Err(other) => panic!("{other:?}"),
        }
    }

    fn paths(names: &str) -> Vec<PathBuf> {
        names.split(' ').map(PathBuf::from).collect()
    }

    #[test]
    fn a_program_begins_where_its_main_is_or_in_the_script_that_nothing_imports() {
        const MAIN: &str = "int main (void) {}";
        let helper = ("work/board.c", "// main() calls this\nint domain(void);");
        assert_eq!(found(&[helper, ("work/tour.c", MAIN)]), Ok(paths("tour.c board.c")));
        let including = ("work/tour.c", "#include \"board.c\"\nint main() {}");
        assert_eq!(found(&[helper, including]), Ok(paths("tour.c")));
        assert_eq!(found(&[("main.c", MAIN), ("old.c", MAIN)]), Ok(paths("main.c")));
        let scripts = [("a.py", "A = 1"), ("b.py", "from a import A"), ("test_b.py", "import b")];
        assert_eq!(found(&scripts), Ok(paths("b.py a.py")));
        assert_eq!(found(&[("a.js", "f()"), ("b.js", "require('./a.js')")]), Ok(paths("b.js a.js")));
    }

    #[test]
    fn of_two_programs_neither_is_guessed_at() {
        assert_eq!(found(&[("a.c", "int main() {}"), ("b.c", "int main() {}")]), Err(paths("a.c b.c")));
        assert_eq!(found(&[("a.py", "f()"), ("b.py", "print('from a square')")]), Err(paths("a.py b.py")));
        assert_eq!(found(&[("main.py", "f()"), ("tour.js", "f()")]), Err(paths("main.py tour.js")));
        assert_eq!(
            found(&[("new/tour.py", "f()"), ("old/main.py", "f()")]),
            Err(paths("new/tour.py old/main.py"))
        );
    }
}
