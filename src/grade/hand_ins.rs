//! Who handed in what: the files of a folder or a zip, sorted by student.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use tempfile::TempDir;

use super::Halt;
use super::unpack::{Quota, copy, is_zip, open_zip, unpack};
use crate::file::cause;
use crate::program::{
    Language, NotOneProgram, ProgramFiles, beginning_of, files_below, is_junk, private_folder,
};
use crate::stop::Watch;
use crate::words::{listed, printable, quoted, shortened};

/// How deep a student's zips may lie within each other.
const MOST_NESTED_ZIPS: usize = 3;
/// How many files a sentence names.
const MOST_NAMED: usize = 4;

/// A class's programs. They are copies, which last as long as this or any clone of it.
#[derive(Clone, Debug)]
pub struct HandIns {
    /// In name order. No two have the same name.
    pub students: Vec<HandIn>,
    _copies: Arc<TempDir>,
}

#[derive(Clone, Debug)]
pub struct HandIn {
    /// It has no control characters.
    pub student: String,
    /// The program, or else a sentence on why that is unclear.
    pub program: Result<ProgramFiles, String>,
}

impl HandIns {
    /// Reads a folder or a zip, with a file, a folder or a zip for each student. It runs nothing.
    pub fn read(path: &Path, watch: &mut dyn Watch) -> Result<Self, Halt> {
        let read = Self::copy_all(path, watch);
        watch.check()?;
        read.map_err(|error| {
            Halt::Refused(format!("Cannot read {}: {}.", printable(&path.to_string_lossy()), cause(&error)))
        })
    }

    fn copy_all(path: &Path, watch: &mut dyn Watch) -> io::Result<Self> {
        let unpacked = private_folder()?;
        let mut folder = path;
        if !fs::metadata(path)?.is_dir() {
            unpack(path, unpacked.path(), &mut Quota::for_a_class(), watch)?;
            folder = unpacked.path();
        }
        let by_student = by_student(entries_of_the_class(folder)?);
        if by_student.is_empty() {
            return Err(io::Error::other("there is nothing in it to mark"));
        }

        let copies = private_folder()?;
        let mut class_quota = Quota::for_a_class();
        let mut students = Vec::new();
        for (number, (student, entries)) in by_student.into_iter().enumerate() {
            let own_folder = copies.path().join(number.to_string());
            let mut quota = Quota::for_a_student();
            let program = program_of(&entries, &own_folder, &mut quota, watch);
            if program.is_ok() {
                class_quota.take(0, quota.bytes)?;
            } else {
                let _ = fs::remove_dir_all(&own_folder);
            }
            students.push(HandIn { student, program });
        }
        Ok(Self { students, _copies: Arc::new(copies) })
    }
}

/// Whether a path is a zip or a folder with sources or zips in it. Only names are read.
pub fn holds_programs(path: &Path) -> bool {
    let is_a_program = |name: &Path| Language::of(name).is_some() || is_zip(name);
    if path.is_dir() {
        return files_below(path).is_ok_and(|files| files.iter().any(|file| is_a_program(file)));
    }
    is_zip(path) && open_zip(path).is_ok_and(|zip| zip.file_names().any(|name| is_a_program(name.as_ref())))
}

/// A file or a folder, and what its name says.
struct Entry {
    path: PathBuf,
    student: String,
    /// The platform's number for the student.
    id: Option<String>,
    /// What the student called it.
    own_name: String,
}

impl Entry {
    fn new(path: PathBuf) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        if let Some((student, id, own_name)) = moodle_name(&name).or_else(|| canvas_name(&name)) {
            return Self { student: printable(student), id: Some(id.to_owned()), own_name, path };
        }
        let student = if path.is_dir() { path.file_name() } else { path.file_stem() };
        let student = printable(&student.unwrap_or_default().to_string_lossy());
        Self { student, id: None, own_name: name, path }
    }
}

/// The parts of `NAME_ID_assignsubmission_file_OWN`.
fn moodle_name(name: &str) -> Option<(&str, &str, String)> {
    let (person, rest) = name.split_once("_assignsubmission_")?;
    let (student, id) = person.rsplit_once('_')?;
    let own_name = match rest.split_once('_') {
        Some((_kind, own_name)) if !own_name.is_empty() => own_name,
        _ => rest,
    };
    Some((student, id, own_name.to_owned()))
}

/// The parts of `NAME_ID_UPLOAD_OWN`, which may have `_LATE` after the name.
fn canvas_name(name: &str) -> Option<(&str, &str, String)> {
    let is_number = |word: &str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit());
    let (student, rest) = name.split_once('_')?;
    let rest = rest.strip_prefix("LATE_").or(rest.strip_prefix("late_")).unwrap_or(rest);
    let (id, rest) = rest.split_once('_')?;
    let (upload, own_name) = rest.split_once('_')?;
    if !is_number(id) || !is_number(upload) {
        return None;
    }
    // Canvas calls a second upload of `tour.py` `tour-1.py`.
    if let Some((stem, extension)) = own_name.rsplit_once('.')
        && let Some((first_stem, count)) = stem.rsplit_once('-')
        && is_number(count)
    {
        return Some((student, id, format!("{first_stem}.{extension}")));
    }
    Some((student, id, own_name.to_owned()))
}

/// What lies in a folder, or in the one folder that wraps the whole class.
fn entries_of_the_class(folder: &Path) -> io::Result<Vec<Entry>> {
    let mut entries = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let is_an_assignment = entry.path().extension().is_some_and(|extension| extension == "ron");
        if !is_junk(entry.file_name().as_ref()) && !is_an_assignment {
            entries.push(Entry::new(entry.path()));
        }
    }
    entries.sort_by(|one, other| one.path.cmp(&other.path));
    match entries.as_slice() {
        [only] if wraps_a_class(only) => entries_of_the_class(&only.path),
        _ => Ok(entries),
    }
}

/// Whether a folder that stands alone holds the class, and not the work of a class of one.
fn wraps_a_class(only: &Entry) -> bool {
    if only.id.is_some() || only.path.is_symlink() || !only.path.is_dir() {
        return false;
    }
    let Ok(files) = files_below(&only.path) else { return true };
    let is_named_by_a_platform = |file: &PathBuf| Entry::new(file.iter().take(1).collect()).id.is_some();
    if files.iter().any(|file| is_zip(file) || is_named_by_a_platform(file)) {
        return true;
    }
    match ProgramFiles::in_folder(&only.path) {
        Ok(program) => {
            let main = program.folder.join(&program.sources[0]);
            main.parent() != Some(&only.path) && !main.starts_with(only.path.join("src"))
        }
        Err(NotOneProgram::None) => false,
        Err(NotOneProgram::Several(_) | NotOneProgram::Unreadable(_)) => true,
    }
}

/// Each student's entries. Students who share a name get their numbers after it.
fn by_student(entries: Vec<Entry>) -> BTreeMap<String, Vec<Entry>> {
    let mut by_name: BTreeMap<String, Vec<Entry>> = BTreeMap::new();
    for entry in entries {
        by_name.entry(entry.student.clone()).or_default().push(entry);
    }
    let mut students: BTreeMap<String, Vec<Entry>> = BTreeMap::new();
    for (name, entries) in by_name {
        let is_shared = entries.iter().any(|entry| entry.id != entries[0].id);
        for entry in entries {
            let student = match &entry.id {
                Some(id) if is_shared => format!("{name} ({})", printable(id)),
                _ => name.clone(),
            };
            students.entry(student).or_default().push(entry);
        }
    }
    students
}

/// Copies a student's entries into a folder, and finds the program there. It fails with a sentence.
fn program_of(
    entries: &[Entry],
    folder: &Path,
    quota: &mut Quota,
    watch: &mut dyn Watch,
) -> Result<ProgramFiles, String> {
    let unreadable = |error: io::Error| format!("The hand-in cannot be read: {}.", cause(&error));
    let files = gather(entries, folder, quota, watch).map_err(unreadable)?;
    ProgramFiles::in_folder(folder).map_err(|why| match why {
        NotOneProgram::None if files.is_empty() => {
            "There is no program. Links and hidden files are passed over.".to_owned()
        }
        NotOneProgram::None => format!("There is no program, only {}.", some_of(&files)),
        NotOneProgram::Several(mains) => format!("There are several programs: {}.", some_of(&mains)),
        NotOneProgram::Unreadable(error) => unreadable(error),
    })
}

/// Copies the entries, and unpacks zips until there is a source. Returns the files that are there then.
fn gather(
    entries: &[Entry],
    folder: &Path,
    quota: &mut Quota,
    watch: &mut dyn Watch,
) -> io::Result<Vec<PathBuf>> {
    fs::create_dir(folder)?;
    for entry in entries {
        let is_a_plain_name = Path::new(&entry.own_name).file_name() == Some(entry.own_name.as_ref());
        let mut place = folder.join(&entry.own_name);
        if !is_a_plain_name || place.exists() {
            place = folder.join(entry.path.file_name().unwrap_or_default());
        }
        copy(&entry.path, &place, quota, watch)?;
    }
    let mut files = files_below(folder)?;
    for _ in 0..MOST_NESTED_ZIPS {
        if files.iter().any(|file| Language::of(file).is_some()) {
            break;
        }
        for zip in files.iter().filter(|file| is_zip(file)).map(|file| folder.join(file)) {
            unpack(&zip, &zip.with_extension(""), quota, watch)?;
            fs::remove_file(zip)?;
        }
        files = files_below(folder)?;
    }
    for file in &files {
        name_after_its_class(&folder.join(file))?;
    }
    Ok(files)
}

/// Java wants a file named after its public class, and a hand-in is often named after its student.
fn name_after_its_class(file: &Path) -> io::Result<()> {
    if file.extension().is_none_or(|extension| extension != "java") {
        return Ok(());
    }
    let text = beginning_of(file)?;
    let declaration = text.lines().find_map(|line| {
        let rest = line.strip_prefix("public ")?;
        rest.strip_prefix("final ").unwrap_or(rest).strip_prefix("class ")
    });
    let Some(declaration) = declaration else { return Ok(()) };
    let is_in_a_name = |letter: &char| letter.is_alphanumeric() || *letter == '_';
    let class: String = declaration.trim_start().chars().take_while(is_in_a_name).collect();
    let named = file.with_file_name(format!("{class}.java"));
    if class.is_empty() || named.exists() { Ok(()) } else { fs::rename(file, named) }
}

/// The first few of some files, for a sentence.
fn some_of(files: &[PathBuf]) -> String {
    let mut names = Vec::new();
    for file in files.iter().take(MOST_NAMED) {
        let name = file.to_string_lossy();
        let is_short = shortened(&name, 40) == name;
        names.push(quoted(&if is_short {
            name
        } else {
            file.file_name().unwrap_or_default().to_string_lossy()
        }));
    }
    if files.len() > MOST_NAMED {
        names.push(format!("{} more", files.len() - MOST_NAMED));
    }
    listed(names)
}
