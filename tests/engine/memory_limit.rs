//! A count under a memory limit that is set on its own cgroup, as systemd and Slurm do.

use std::fs;
use std::process::Command;

/// Shows the process a made-up tree of cgroups, in a mount namespace that nothing else sees.
const PRETEND: &str = "mount --bind cgroup /proc/$$/cgroup && mount --bind mountinfo /proc/$$/mountinfo";

#[test]
fn a_count_keeps_within_its_own_cgroup() {
    let folder = tempfile::tempdir().unwrap();
    let tree = folder.path().join("tree");
    fs::create_dir_all(tree.join("job")).unwrap();
    fs::write(tree.join("cgroup.controllers"), "memory\n").unwrap();
    fs::write(tree.join("job/memory.max"), "2000000\n").unwrap();
    fs::write(tree.join("job/memory.current"), "1000000\n").unwrap();
    fs::write(tree.join("job/memory.stat"), "anon 1000000\n").unwrap();
    fs::write(folder.path().join("cgroup"), "0::/job\n").unwrap();
    let mount = format!("30 1 0:26 / {} rw - cgroup2 cgroup2 rw\n", tree.display());
    fs::write(folder.path().join("mountinfo"), mount).unwrap();

    let run = |command: &str| {
        let mut unshare = Command::new("unshare");
        unshare.args(["--map-root-user", "--mount", "sh", "-c", &format!("{PRETEND} && exec {command}")]);
        unshare.env("CLI", env!("CARGO_BIN_EXE_knights-tour-cli")).current_dir(&folder).output()
    };
    if !run("true").is_ok_and(|output| output.status.success()) {
        eprintln!("skipped: this system allows no private mounts");
        return;
    }
    let count = run("\"$CLI\" count 7").unwrap();
    let message = String::from_utf8_lossy(&count.stderr);
    assert_eq!(count.status.code(), Some(3), "{message}");
    assert!(message.contains("memory"), "{message}");
}
