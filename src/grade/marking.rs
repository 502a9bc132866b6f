//! Building each program, and running it on every case.

use std::ffi::OsString;
use std::fs;
use std::path::PathBuf;
use std::process::Command;
use std::sync::Mutex;
use std::time::Duration;

use super::gradebook::{Gradebook, Update};
use super::result::CaseResult;
use super::run::Run;
use super::sandbox::{BUFFERED_PYTHON, MOST_MEMORY, Sandbox, Started, Task, Toolchain};
use super::{AnswerKey, Halt, HandIns};
use crate::file::cause;
use crate::program::{Language, Process, ProgramFiles, Source, cannot_run, private_folder};
use crate::stop::{Stopped, Watch};
use crate::words::{printable, shortened};
use crate::workers::{Limits, lock};

const LONGEST_BUILD: Duration = Duration::from_secs(60);

/// Hears of each result as it comes, from any thread.
pub trait Listener: Watch + Send {
    fn update(&mut self, update: Update) -> Result<(), Stopped>;
}

/// One listener, shared by the threads.
#[derive(Clone, Copy)]
struct Shared<'a, 'b>(&'a Mutex<&'b mut dyn Listener>);

impl Watch for Shared<'_, '_> {
    fn check(&mut self) -> Result<(), Stopped> {
        lock(self.0).check()
    }

    fn progress(&mut self, done: f32) -> Result<(), Stopped> {
        lock(self.0).progress(done)
    }
}

/// Marks a class, a student to each core. A [`Gradebook`] that is given every update is complete at the end.
///
/// Once the listener stops it, every program is ended before this returns.
pub fn mark_class(
    key: &AnswerKey,
    hand_ins: &HandIns,
    sandbox: &Sandbox,
    listener: &mut dyn Listener,
) -> Result<(), Halt> {
    let mut toolchains = Vec::new();
    for language in Language::ALL {
        let mut programs = hand_ins.students.iter().flat_map(|hand_in| &hand_in.program);
        if programs.any(|program| program.language == language) {
            toolchains.push((language, working_toolchain(sandbox, language, listener)));
            listener.check()?;
        }
    }

    let listener = Mutex::new(listener);
    let mut shared = Shared(&listener);
    let mark_one = |&student: &usize| {
        let mut watch = Shared(&listener);
        let mut mark = || {
            let files = hand_ins.students[student].program.clone().map_err(Halt::Refused)?;
            let (_, toolchain) = toolchains.iter().find(|(of, _)| *of == files.language).ok_or(Stopped)?;
            let source = Source::new(files).map_err(Halt::Refused)?;
            mark_source(key, &source, &toolchain.clone()?, &mut watch, &mut |case, result| {
                lock(&listener).update(Update::Case { student, case, result: Box::new(result) })
            })
        };
        match mark() {
            Ok(()) => Ok(()),
            Err(Halt::Refused(why)) => lock(&listener).update(Update::Unmarked { student, why }),
            Err(Halt::Stopped) => Err(Stopped),
        }
    };
    let students: Vec<usize> = (0..hand_ins.students.len()).collect();
    let limits = Limits { threads: Some(programs_at_once()), memory: None };
    limits.run(&mut shared, |workers| Ok::<_, Halt>(workers.map(&students, mark_one)?))?;
    Ok(())
}

/// One for each core, as far as there is memory for each to reach its limit.
fn programs_at_once() -> usize {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let room = Limits::default().budget() / MOST_MEMORY as usize;
    cores.min(room).max(1)
}

/// The user's own program.
pub enum Own {
    /// A file, or a folder with one program in it.
    Source(PathBuf),
    /// A program's name and its arguments.
    Command(Vec<OsString>),
}

/// Marks the user's own program, which runs as it would in a terminal. The gradebook has one student.
pub fn test_own(key: &AnswerKey, own: &Own, name: &str, watch: &mut impl Watch) -> Result<Gradebook, Halt> {
    let mut gradebook = Gradebook::of_names(key.assignment(), [name.to_owned()]);
    let mut take = |case, result| {
        gradebook.apply(Update::Case { student: 0, case, result: Box::new(result) });
        Ok(())
    };
    match own {
        Own::Source(path) => {
            let source = Source::find(path).map_err(Halt::Refused)?;
            let toolchain = working_toolchain(&Sandbox::Trust, source.language, watch)?;
            mark_source(key, &source, &toolchain, watch, &mut take)?;
        }
        Own::Command(words) => {
            let name = words.first().cloned().unwrap_or_default();
            let start = |arguments: &[String], input: &str| {
                let mut command = Command::new(&name);
                command.args(words.iter().skip(1)).args(arguments).envs([BUFFERED_PYTHON]);
                let process = Process::start(&mut command, input);
                process.map(Started::trusted).map_err(|error| cannot_run(&name.to_string_lossy(), &error))
            };
            run_cases(key, &start, watch, &mut take)?;
        }
    }
    Ok(gradebook)
}

/// Takes the result of the case with this index.
type Take<'a> = &'a mut dyn FnMut(usize, CaseResult) -> Result<(), Stopped>;
/// Starts a program with these arguments and this input, or fails with a sentence.
type Start<'a> = &'a dyn Fn(&[String], &str) -> Result<Started, String>;

fn mark_source(
    key: &AnswerKey,
    source: &Source,
    toolchain: &Toolchain,
    watch: &mut impl Watch,
    take: Take,
) -> Result<(), Halt> {
    if let Some(failure) = build(source, toolchain, watch)? {
        for case in 0..key.assignment().cases.len() {
            take(case, failure.clone())?;
        }
        return Ok(());
    }
    let limit = key.assignment().time_limit();
    let command = source.language.run;
    let start = |arguments: &[String], input: &str| {
        toolchain.start(&Task { source, command, arguments, input, limit })
    };
    run_cases(key, &start, watch, take)
}

fn run_cases(key: &AnswerKey, start: Start, watch: &mut impl Watch, take: Take) -> Result<(), Halt> {
    let assignment = key.assignment();
    for (index, (case, expected)) in key.cases().enumerate() {
        let started = start(&assignment.arguments_for(case), &assignment.input_for(case));
        let run = Run::to_its_end(started.map_err(Halt::Refused)?, assignment.time_limit(), watch)?;
        take(index, CaseResult::of_run(run, assignment, case, expected, watch)?)?;
    }
    Ok(())
}

/// Builds a program. If it does not build, that is the result of every case.
fn build(source: &Source, toolchain: &Toolchain, watch: &mut dyn Watch) -> Result<Option<CaseResult>, Halt> {
    let Some(command) = source.language.build else { return Ok(None) };
    let run = run_without_input(source, command, toolchain, watch)?;
    if !run.succeeded() {
        return Ok(Some(CaseResult::of_failed_build(&run)));
    }
    let lacks_a_main = source.command_line(source.language.run, &source.built()).err();
    Ok(lacks_a_main.map(|message| CaseResult::not_built(&message, message.clone())))
}

fn run_without_input(
    source: &Source,
    command: &'static str,
    toolchain: &Toolchain,
    watch: &mut dyn Watch,
) -> Result<Run, Halt> {
    let task = Task { source, command, arguments: &[], input: "", limit: LONGEST_BUILD };
    Run::to_its_end(toolchain.start(&task).map_err(Halt::Refused)?, task.limit, watch)
}

/// Tools that build and run an empty program. So a student is never blamed for tools that do not work.
fn working_toolchain(
    sandbox: &Sandbox,
    language: &'static Language,
    watch: &mut dyn Watch,
) -> Result<Toolchain, Halt> {
    let mut first_failure = None;
    for toolchain in sandbox.toolchains(language) {
        let tried =
            toolchain.map_err(Halt::Refused).and_then(|toolchain| try_out(toolchain, language, watch));
        match tried {
            Err(Halt::Refused(why)) => first_failure.get_or_insert(why),
            working_or_stopped => return working_or_stopped,
        };
    }
    Err(Halt::Refused(first_failure.unwrap_or_default()))
}

fn try_out(
    toolchain: Toolchain,
    language: &'static Language,
    watch: &mut dyn Watch,
) -> Result<Toolchain, Halt> {
    let cannot_write = |error| Halt::Refused(format!("Cannot write a temporary file: {}.", cause(&error)));
    let private = private_folder().map_err(cannot_write)?;
    let folder = private.path().join("program");
    let name = PathBuf::from("Empty").with_extension(language.extensions[0]);
    fs::create_dir(&folder).map_err(cannot_write)?;
    fs::write(folder.join(&name), language.empty_program).map_err(cannot_write)?;
    let source =
        Source::new(ProgramFiles { language, folder, sources: vec![name] }).map_err(Halt::Refused)?;

    for command in language.build.into_iter().chain([language.run]) {
        let why = match run_without_input(&source, command, &toolchain, watch) {
            Ok(run) if run.succeeded() => continue,
            Ok(run) => {
                let message = printable(&shortened(&run.printed.beginning.text().replace('\n', " "), 300));
                format!("The tools for {} fail here, even on an empty program: {message}", language.name)
            }
            Err(Halt::Refused(why)) => why,
            Err(Halt::Stopped) => return Err(Halt::Stopped),
        };
        let advice = toolchain.advice(language).unwrap_or_default();
        return Err(Halt::Refused(format!("{} {advice}", why.trim_end()).trim_end().to_owned()));
    }
    Ok(toolchain)
}

#[cfg(all(test, unix))]
mod tests {
    use rustix::process::{Pid, test_kill_process};

    use super::*;
    use crate::grade::{Assignment, holds_programs};
    use crate::stop::Unwatched;

    /// Stops the marking once a file has been written.
    struct StopsAt(PathBuf);

    impl Watch for StopsAt {
        fn check(&mut self) -> Result<(), Stopped> {
            if fs::read(&self.0).is_ok_and(|bytes| !bytes.is_empty()) { Err(Stopped) } else { Ok(()) }
        }
    }

    impl Listener for StopsAt {
        fn update(&mut self, _: Update) -> Result<(), Stopped> {
            panic!("a program that was stopped got a result");
        }
    }

    #[test]
    fn stopping_ends_the_programs_and_gives_them_no_verdict() {
        let class = tempfile::tempdir().unwrap();
        assert!(!holds_programs(class.path()));
        let note = class.path().join(".process");
        let program = format!("import os, time\nopen({note:?}, 'w').write(str(os.getpid()))\ntime.sleep(20)");
        fs::write(class.path().join("student-01.py"), program).unwrap();
        assert!(holds_programs(class.path()));

        let assignment = Assignment::from_bytes(br#"Assignment(version: 1, cases: [(board: "3")])"#).unwrap();
        let key = AnswerKey::of(&assignment, &mut Unwatched).unwrap();
        let hand_ins = HandIns::read(class.path(), &mut Unwatched).unwrap();
        assert_eq!(
            mark_class(&key, &hand_ins, &Sandbox::Trust, &mut StopsAt(note.clone())),
            Err(Halt::Stopped)
        );
        let process = Pid::from_raw(fs::read_to_string(note).unwrap().parse().unwrap()).unwrap();
        assert!(test_kill_process(process).is_err());
    }
}
