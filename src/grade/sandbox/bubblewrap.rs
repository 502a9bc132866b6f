//! The command line of bubblewrap, which gives a program namespaces of its own.

use std::path::Path;
use std::process::Command;

use super::tool::{SYSTEM_FOLDERS, SYSTEM_PATH, Tool};
use super::{
    BUILT, HAND_IN, MOST_DISK, MOST_MEMORY, MOST_OPEN_FILES, MOST_PROCESSES, NOBODY, Task, VARIABLES, WORK,
    preparation,
};

/// What the system's tools need from `/etc`, by the beginnings of their names.
const SETTINGS: [&str; 4] = ["alternatives", "ld.so.cache", "java", "crypto-policies"];

/// The command that runs the words that are added to it.
pub fn command(bwrap: &Path, task: &Task, tool: Option<&Tool>) -> Command {
    let mut command = isolation(bwrap);
    if let Some(tool) = tool {
        tool.show(&mut command);
    }
    command.arg("--ro-bind").arg(&task.source.folder).arg(HAND_IN);
    command.arg(if task.is_a_build() { "--bind" } else { "--ro-bind" }).arg(task.source.built()).arg(BUILT);
    add_limits(&mut command);
    command
}

/// A command that succeeds if all of this works here.
pub fn trial(bwrap: &Path) -> Command {
    let mut command = isolation(bwrap);
    command.args(["--dir", HAND_IN]);
    add_limits(&mut command);
    command.arg("true");
    command
}

fn isolation(bwrap: &Path) -> Command {
    let mut command = Command::new(bwrap);
    // With `--clearenv`, the user's variables could still be read from bubblewrap's own process.
    command.env_clear().envs(VARIABLES).env("PATH", SYSTEM_PATH);
    command.args([
        "--unshare-pid",
        "--unshare-net",
        "--unshare-ipc",
        "--unshare-uts",
        "--unshare-cgroup-try",
    ]);
    command.args(["--hostname", "sandbox", "--die-with-parent", "--new-session", "--cap-drop", "ALL"]);
    if is_root() {
        command.args(["--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID"]);
    } else {
        command.args(["--unshare-user", "--disable-userns"]);
    }

    command.args(["--dir", "/usr", "--dir", "/etc", "--proc", "/proc", "--dev", "/dev"]);
    for folder in SYSTEM_FOLDERS {
        command.args(["--ro-bind-try", folder, folder]);
    }
    for entry in Path::new("/etc").read_dir().into_iter().flatten().flatten() {
        if SETTINGS.iter().any(|name| entry.file_name().to_string_lossy().starts_with(name)) {
            command.arg("--ro-bind-try").args([entry.path(), entry.path()]);
        }
    }
    for folder in [WORK, "/tmp", "/dev/shm"] {
        command.args(["--perms", "1777", "--size", &MOST_DISK.to_string(), "--tmpfs", folder]);
    }
    command
}

/// Ends bubblewrap's options, and adds the commands that lead up to the program.
fn add_limits(command: &mut Command) {
    // These two are in memory, with no limit on their size.
    command.args(["--remount-ro", "/dev", "--remount-ro", "/", "--chdir", WORK, "--"]);
    // If memory runs out, the system ends this program first. Files that our caller left open are closed.
    let guards = "echo 1000 > /proc/self/oom_score_adj; exec 3<&- 4<&- 5<&- 6<&- 7<&- 8<&- 9<&-;";
    if is_root() {
        // No limit on processes binds root, so the program runs as `nobody`. A user namespace gives it a count
        // of its own, which no other student's program can use up.
        command.args(preparation(&format!("{guards} chmod -R a+rwX . /dev/stdin /dev/stdout /dev/stderr;")));
        command.args(["setpriv", "--reuid", NOBODY, "--regid", NOBODY, "--clear-groups", "--inh-caps=-all"]);
        command.args(["unshare", "--user"]);
    } else {
        command.args(preparation(guards));
    }
    // Java and Node reserve far more addresses than they use, so it is data that is limited.
    command.args(["prlimit", "--core=0"]).arg(format!("--data={MOST_MEMORY}"));
    command.arg(format!("--fsize={MOST_DISK}")).arg(format!("--nproc={MOST_PROCESSES}"));
    command.arg(format!("--nofile={MOST_OPEN_FILES}")).arg("--");
}

fn is_root() -> bool {
    cfg_select! {
        unix => { rustix::process::getuid().is_root() }
        _ => { false }
    }
}
