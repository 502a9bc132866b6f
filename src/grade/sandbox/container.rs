//! The command line of Docker and Podman.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::sync::atomic::{AtomicU64, Ordering};

use super::{
    BUILT, HAND_IN, MOST_DISK, MOST_MEMORY, MOST_OPEN_FILES, MOST_PROCESSES, NOBODY, Task, VARIABLES, WORK,
    preparation, try_out,
};
use crate::grade::meter::Meter;
use crate::program::Language;

/// A container outlives the command that started it, so it is removed when this is dropped.
pub struct Container {
    engine: PathBuf,
    name: String,
    /// One that ends by itself removes itself.
    pub has_ended: bool,
}

pub fn image(language: &Language) -> String {
    format!("docker.io/library/{}", language.image)
}

impl Container {
    pub fn new(engine: &Path) -> Self {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let name = format!("knights-tour-{}-{}", process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        Self { engine: engine.to_owned(), name, has_ended: false }
    }

    /// The command that runs the words that are added to it.
    pub fn command(&self, task: &Task) -> Command {
        let mut command = Command::new(&self.engine);
        command.args([
            "run",
            "--rm",
            "--interactive",
            "--pull=never",
            "--log-driver=none",
            "--name",
            &self.name,
        ]);
        command.args(["--network=none", "--read-only", "--cap-drop=ALL", "--security-opt=no-new-privileges"]);
        let seconds = task.limit.as_secs_f64().ceil();
        command.args([
            format!("--user={NOBODY}:{NOBODY}"),
            format!("--memory={MOST_MEMORY}"),
            format!("--memory-swap={MOST_MEMORY}"),
            format!("--pids-limit={MOST_PROCESSES}"),
            format!("--ulimit=cpu={seconds}:{}", seconds + 1.0),
            format!("--ulimit=fsize={MOST_DISK}"),
            format!("--ulimit=nofile={MOST_OPEN_FILES}"),
            format!("--tmpfs={WORK}:exec,mode=1777,size={MOST_DISK}"),
            format!("--tmpfs=/tmp:exec,mode=1777,size={MOST_DISK}"),
            format!("--workdir={WORK}"),
        ]);
        for (name, value) in VARIABLES {
            command.arg(format!("--env={name}={value}"));
        }
        command.arg(volume(&task.source.folder, HAND_IN, "ro"));
        command.arg(volume(&task.source.built(), BUILT, if task.is_a_build() { "rw" } else { "ro" }));
        command.arg(image(task.source.language));
        // This ends it even if we are killed.
        let lifetime = Meter::unseen_limit(task.limit).as_secs() + 10;
        command.args(["timeout", "--signal=KILL", &lifetime.to_string()]).args(preparation(""));
        command
    }
}

impl Drop for Container {
    fn drop(&mut self) {
        if !self.has_ended {
            let _ = try_out(Command::new(&self.engine).args(["kill", &self.name]));
        }
    }
}

fn volume(folder: &Path, inside: &str, access: &str) -> OsString {
    let mut option = OsString::from("--volume=");
    option.push(folder);
    // The `z` lets a container read it under SELinux.
    option.push(format!(":{inside}:{access},z"));
    option
}
