//! Where `-o` writes, as a shell script sees it.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::Path;
use std::process::{Command, Output};

use tempfile::TempDir;

const GRID: &str = " 1  4  7 10\n12  9  2  5\n 3  6 11  8\n";

/// Runs a script in which `$CLI` is the program, and `solve` writes [`GRID`].
fn shell(folder: &TempDir, script: &str) -> Output {
    let script = format!("solve() {{ \"$CLI\" solve 3x4 --strategy backtracking \"$@\"; }}; {script}");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script]).env("CLI", env!("CARGO_BIN_EXE_knights-tour-cli"));
    shell.current_dir(folder).output().unwrap()
}

fn read(folder: &TempDir, name: &str) -> String {
    fs::read_to_string(folder.path().join(name)).unwrap()
}

#[test]
fn writing_to_a_descriptor_adds_to_its_log() {
    let mut endings = vec!["/dev/stdout >>", "/dev/fd/1 >>", "/dev/stderr 2>>", "/dev/fd/7 7>>", "link >>"];
    if cfg!(target_os = "linux") {
        endings.extend(["/proc/self/fd/1 >>", "/proc/self/fd/7 7>>"]);
    }
    for ending in endings {
        let folder = TempDir::new().unwrap();
        shell(&folder, &format!("ln -s /dev/stdout link; echo before > log; solve -o {ending} log"));
        let log = read(&folder, "log");
        assert!(log.starts_with("before\n") && log.contains(GRID), "{ending}: {log}");
    }
}

#[test]
fn standard_output_by_name_keeps_its_place_among_other_output() {
    let folder = TempDir::new().unwrap();
    shell(&folder, "{ echo before; solve -o /dev/stdout; echo after; } > log");
    assert_eq!(read(&folder, "log"), format!("before\n{GRID}after\n"));
    assert_eq!(shell(&folder, "solve -o /dev/stdout").stdout, GRID.as_bytes());
}

#[test]
fn links_are_followed_to_a_file_that_is_not_there_yet() {
    let folder = TempDir::new().unwrap();
    fs::create_dir(folder.path().join("inner")).unwrap();
    symlink("inner/second", folder.path().join("first")).unwrap();
    symlink("tour", folder.path().join("inner/second")).unwrap();
    assert!(shell(&folder, "solve -o first").status.success());
    assert_eq!(read(&folder, "inner/tour"), GRID);
    assert_eq!(fs::read_link(folder.path().join("first")).unwrap(), Path::new("inner/second"));
}

#[test]
fn a_loop_of_links_is_refused() {
    let folder = TempDir::new().unwrap();
    assert_eq!(shell(&folder, "ln -s a b; ln -s b a; solve -o a").status.code(), Some(2));
    assert!(folder.path().join("a").is_symlink());
}

#[test]
fn a_new_file_has_the_usual_permissions_and_an_old_one_keeps_its_own() {
    let folder = TempDir::new().unwrap();
    let longest_name = "n".repeat(255);
    shell(&folder, &format!("umask 022; touch old; chmod 640 old; solve -o old; solve -o {longest_name}"));
    let mode = |name: &str| fs::metadata(folder.path().join(name)).unwrap().permissions().mode() & 0o777;
    assert_eq!((mode("old"), mode(&longest_name)), (0o640, 0o644));
}

#[test]
fn a_limit_on_file_size_is_a_failed_write() {
    let pictures = ["5 --format png --picture-size 100 -o old", "5 --format gif --picture-size 100 -o old"];
    for ending in ["60 -o old", "60 --format ron -o old", "60 > new"].into_iter().chain(pictures) {
        let folder = TempDir::new().unwrap();
        let run = shell(&folder, &format!("echo kept > old; ulimit -f 1; \"$CLI\" solve {ending}"));
        let message = String::from_utf8_lossy(&run.stderr);
        assert_eq!(run.status.code(), Some(2), "{ending}: {message}");
        assert!(message.contains("limit on the size of a file"), "{ending}: {message}");
        assert_eq!(read(&folder, "old"), "kept\n");
    }
}
