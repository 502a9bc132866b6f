//! `test` and `mark`, on programs that are written here in Python.

use std::fs;
use std::io::{Cursor, Write};
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::cli::{Run, command, finish, json_of, run, run_in};

const SOUND: &str = include_str!("../data/programs/sound.py");
/// Right on 3×3, and on no board with a tour.
const GIVES_UP: &str = "print('No solution')";

pub fn write(folder: &TempDir, name: &str, contents: impl AsRef<[u8]>) {
    let path = folder.path().join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(path, contents).unwrap();
}

/// A folder with the assignment `a.ron`, which has these fields besides its version.
pub fn with_assignment(fields: &str) -> TempDir {
    let folder = tempdir().unwrap();
    write(&folder, "a.ron", format!("Assignment(\nversion: 1,\n{fields}\n)"));
    folder
}

fn two_cases() -> TempDir {
    with_assignment(r#"cases: [(board: "5", start: "0,0", points: 2.5), (board: "3", start: "a3")]"#)
}

fn one_easy_case() -> TempDir {
    with_assignment(r#"cases: [(board: "3", start: "a3")]"#)
}

pub fn cli(folder: &TempDir, args: &str) -> Run {
    // The system's own Python starts sooner than a version manager's.
    let path = format!("/usr/bin:{}", std::env::var("PATH").unwrap());
    finish(command(args).current_dir(folder).env("PATH", path), "")
}

fn zipped(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn column(objects: &Value, field: &str) -> Value {
    objects.as_array().unwrap().iter().map(|object| object[field].clone()).collect()
}

#[test]
fn every_field_of_format_1_is_obeyed() {
    let folder = tempdir().unwrap();
    write(&folder, "a.ron", include_str!("../data/assignment-version-1.ron"));
    let answers = "import sys\nif sys.argv[1:] == ['--side', '3'] and input() == '3 3 1 1 a3':\n print('No solution')\n";
    write(&folder, "p.py", format!("{answers}else:\n print(0)"));
    let tested = json_of(&cli(&folder, "test a.ron p.py --format json"));
    let names = ["3×3 from a3", "4×4 with 1 hole from a4 to b2, closed, count", "3×4, open, all tours"];
    assert_eq!(column(&tested["cases"], "name"), json!(names));
    assert_eq!(column(&tested["cases"], "passed"), json!([true, true, false]));
    assert_eq!([&tested["student"], &tested["score"], &tested["max"]], [&json!("p"), &json!(3), &json!(3.5)]);
}

#[test]
fn a_bad_assignment_is_refused_with_its_line() {
    for (fields, message) in [
        (r#"cases: [(board: "5", start: "f1")]"#, "f1"),
        (r#"cases: [(board: "5", start: "a1", holes: ["a1"])]"#, "hole"),
        (r#"cases: [(board: "6", open: true, closed: true)]"#, "both open and closed"),
        (r#"cases: [(board: "5", points: -1)]"#, "points must be"),
        (r#"command: "ls", cases: []"#, "command"),
        ("seconds: 0, cases: []", "seconds must be"),
        ("first: 2, cases: []", "first must be"),
        (r#"input: "{side}", cases: []"#, "\"side\" is no name"),
    ] {
        let refused = run_in(&with_assignment(fields), "test a.ron -- true");
        assert_eq!(refused.code, 2, "{fields}");
        assert!(refused.err.contains("line 3") && refused.err.contains(message), "{}", refused.err);
    }
    let refused = run_in(&with_assignment(r#"cases: [(board: "30", asks: Count)]"#), "test a.ron -- true");
    assert!(refused.code == 2 && refused.err.contains("Case 1, 30×30, count"), "{}", refused.err);
}

#[test]
fn a_plain_counter_passes_the_ready_assignment_for_it() {
    let folder = tempdir().unwrap();
    write(&folder, "a.ron", run("assignment count-the-tours").out);
    write(&folder, "count.c", include_str!("../programs/count.c"));
    let tested = cli(&folder, "test a.ron count.c");
    assert!(tested.code == 0 && tested.out.ends_with("Score: 6 of 6.\n"), "{}{}", tested.out, tested.err);
}

#[test]
fn each_way_to_end_has_its_verdict() {
    let folder = one_easy_case();
    for (program, verdict, reason) in [
        ("print('No solution'); exit(1)", "no-tour", ""),
        ("print(1 // 0)", "crashed", "ZeroDivisionError"),
        ("import os; print('No solution', flush=True); os.abort()", "crashed", "aborted"),
        ("for _ in range(40): print('x' * 1000000)", "crashed", "printing over 16 MiB"),
        ("print('knight 0 0 1\\n' * 3000000 + 'No solution')", "no-tour", ""),
    ] {
        write(&folder, "p.py", program);
        let tested = cli(&folder, "test a.ron --format json -- python3 p.py");
        let case = &json_of(&tested)["cases"][0];
        assert_eq!(
            (&case["verdict"], tested.code),
            (&json!(verdict), i32::from(!reason.is_empty())),
            "{case}"
        );
        assert!(case["reason"].as_str().unwrap_or_default().contains(reason), "{case}");
    }
}

#[test]
fn only_a_program_that_chose_to_end_is_accused_of_the_moves_it_left() {
    let folder = with_assignment(r#"seconds: 0.5, first: 1, cases: [(board: "5", start: "0,0")]"#);
    let remarks = |rest: &str| {
        write(&folder, "p.py", format!("import os, time\nprint('knight 1 1 1', flush=True)\n{rest}"));
        let case = json_of(&cli(&folder, "test a.ron p.py --format json"))["cases"][0].clone();
        (case["verdict"].clone(), case["remarks"].to_string().contains("from (1, 1), and a tour goes on"))
    };
    assert_eq!(remarks(GIVES_UP), (json!("missed"), true));
    assert_eq!(remarks("time.sleep(20)"), (json!("timed-out"), false));
    assert_eq!(remarks("os.abort()"), (json!("crashed"), false));
}

#[test]
fn reports_for_autograders_keep_output_as_text() {
    let folder = two_cases();
    write(
        &folder,
        "a&b.py",
        "print('No solution')\nimport sys\nprint('</failure>\\0\\x1b[31m\"&', file=sys.stderr)",
    );
    let tested = cli(&folder, "test a.ron a&b.py --format gradescope");
    let tests = &json_of(&tested)["tests"];
    assert_eq!(column(tests, "name"), json!(["5×5 from a5", "3×3 from a3"]));
    assert_eq!([column(tests, "score"), column(tests, "max_score")], [json!([0, 1]), json!([2.5, 1])]);
    assert_eq!(tested.code, 1);

    let xml = cli(&folder, "test a.ron a&b.py --format junit").out;
    let script = "import sys, xml.etree.ElementTree as X\ns = X.fromstring(sys.stdin.buffer.read())[0]\n\
                  print(s.get('tests'), s.get('failures'), s[0].get('classname'), '</failure>\"&' in s[0][0].text)";
    let mut python = Command::new("python3");
    let pipe = Stdio::piped;
    let parsed = finish(python.args(["-c", script]).stdin(pipe()).stdout(pipe()).stderr(pipe()), &xml);
    assert_eq!(parsed.out, "2 1 a&b True\n", "{xml}{}", parsed.err);
}

#[test]
fn hand_ins_are_sorted_by_student_and_unclear_ones_get_no_score() {
    let folder = one_easy_case();
    let right = GIVES_UP.as_bytes();
    let inner = zipped(&[
        ("project/src/tour.py", right),
        ("project/venv/other.py", b"1"),
        ("__MACOSX/._tour.py", b"1"),
    ]);
    let class = zipped(&[
        ("export/Student É_11_assignsubmission_file_/tour.py", right),
        ("export/Student É_11_assignsubmission_onlinetext_/onlinetext.html", b"Hello"),
        ("export/student-02_12_assignsubmission_file_work.zip", &inner),
        ("export/student03_LATE_13_901_tour.py", b"import words\nprint(words.NONE)"),
        ("export/student03_LATE_13_902_words-1.py", b"NONE = 'No solution'"),
        ("export/student04_14_903_tour.py", right),
        ("export/student04_15_904_tour.py", b"print(1 // 0)"),
        ("export/student-05/one.py", right),
        ("export/student-05/two.py", right),
        ("export/student-06.pdf", b"%PDF"),
        ("export/student-07.zip", &zipped(&[("../tour.py", right)])),
        ("export/.DS_Store", b""),
        ("__MACOSX/export/._student-06.pdf", b""),
    ]);
    write(&folder, "class.zip", class);
    let marked = cli(&folder, "mark a.ron class.zip --trust --format json");
    let students = json_of(&marked);
    let names = [
        "Student É",
        "student-02",
        "student-05",
        "student-06",
        "student-07",
        "student03",
        "student04 (14)",
        "student04 (15)",
    ];
    assert_eq!(column(&students, "student"), json!(names));
    assert_eq!(column(&students, "score"), json!([1, 1, null, null, null, 1, 1, 0]));
    assert_eq!(students[2]["unmarked"], "There are several programs: \"one.py\" and \"two.py\".");
    assert_eq!(students[3]["unmarked"], "There is no program, only \"student-06.pdf\".");
    assert!(marked.code == 1 && marked.err.contains("Not marked: student-07."), "{}", marked.err);
}

#[test]
fn a_class_of_one_keeps_its_students_name() {
    for file in
        ["class/student-01/tour.py", "class/student-01/src/tour.py", "class/export/student-01/tour.py"]
    {
        let folder = one_easy_case();
        write(&folder, file, GIVES_UP);
        assert_eq!(cli(&folder, "mark a.ron class --trust").out, "student-01: 1 of 1.\n", "{file}");
    }
}

#[test]
fn a_zip_that_leaves_its_folder_or_passes_a_limit_is_refused() {
    let folder = one_easy_case();
    let outside = folder.path().join("outside.py");
    let mut crowded = ZipWriter::new(Cursor::new(Vec::new()));
    for number in 0..20_001 {
        crowded.add_directory(number.to_string(), SimpleFileOptions::default()).unwrap();
    }
    // The same small file, with another length in the zip's directory.
    let stating = |length: u32| {
        let mut zip = zipped(&[("student-01.py", GIVES_UP.as_bytes())]);
        let directory = zip.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
        zip[directory + 24..directory + 28].copy_from_slice(&length.to_le_bytes());
        zip
    };
    for (zip, message) in [
        (zipped(&[("a/../../outside.py", b"1")]), "outside its folder"),
        (zipped(&[("..\\outside.py", b"1")]), "outside its folder"),
        (zipped(&[(outside.to_str().unwrap(), b"1")]), "outside its folder"),
        (crowded.finish().unwrap().into_inner(), "limit of 20,000 files"),
        (stating(1 << 30), "limit of 512 MiB"),
        (stating(3), "cannot be unpacked"),
        (b"PK".to_vec(), "not a zip"),
    ] {
        write(&folder, "class.zip", zip);
        let refused = cli(&folder, "mark a.ron class.zip --trust");
        assert!(refused.code == 2 && refused.err.contains(message), "{message}: {}", refused.err);
        assert!(!outside.exists());
    }
}

#[test]
fn a_gradebook_and_feedback_keep_names_and_output_as_text() {
    let folder = two_cases();
    write(&folder, "class/=1+1.py", SOUND);
    write(
        &folder,
        "class/<b>.py",
        include_str!("../data/programs/no-undo.py").to_owned() + "\nprint('<script>')",
    );
    write(&folder, "class/student-03.txt", "Sorry");
    let marked = cli(&folder, "mark a.ron class --trust --format csv --feedback pages");
    let rows = "student,score,max,5×5 from a5,3×3 from a3,note\n<b>,1,3.5,0,1,\n'=1+1,3.5,3.5,2.5,1,\n\
                student-03,,3.5,,,\"There is no program, only \"\"student-03.txt\"\".\"\n";
    assert_eq!(marked.out, rows);

    let page = |name: &str| fs::read_to_string(folder.path().join("pages").join(name)).unwrap();
    let faulty = page("_b_.html");
    assert!(faulty.contains("<h1>&lt;b&gt;</h1>") && faulty.contains("&lt;script&gt;"), "{faulty}");
    assert!(!faulty.contains("<b>") && !faulty.contains("<script"));
    assert!(faulty.contains("<svg") && faulty.contains("without trying ("), "{faulty}");
    assert!(!page("=1+1.html").contains("<svg"));
    assert!(page("student-03.html").contains("Not marked. There is no program"));
}

#[test]
fn with_no_sandbox_nothing_runs_and_a_missing_compiler_is_no_ones_fault() {
    let folder = one_easy_case();
    write(&folder, "class/student-01.c", "int main(void) {}");
    let without_tools = |args| finish(command(args).current_dir(&folder).env("PATH", "/no/tools"), "");
    let refused = without_tools("mark a.ron class");
    assert!(
        refused.code == 2 && refused.out.is_empty() && refused.err.contains("Install"),
        "{}",
        refused.err
    );

    let marked = json_of(&without_tools("mark a.ron class --trust --format json"));
    let missing = "A program in C needs cc or gcc or clang, which is not installed here.";
    assert_eq!([&marked[0]["score"], &marked[0]["unmarked"]], [&json!(null), &json!(missing)]);
    assert_eq!(without_tools("test a.ron class").code, 2);
}

#[test]
fn a_container_is_shut_off_and_is_killed_at_the_time_limit() {
    // This stands in for an engine. It notes its arguments, and runs nothing.
    const DOCKER: &str = r#"#!/bin/sh
echo "$*" >> calls
case "$*" in
  *eclipse-temurin*) echo 'Error: No such image' >&2; exit 125;;
  run*) echo 'The sandbox is ready.' >&2;;
esac
case "$*" in
  *student-01.py) echo 'No solution';;
  *student-02.py) exec /bin/sleep 20;;
esac"#;
    let folder = with_assignment(r#"seconds: 0.3, cases: [(board: "3", start: "a3")]"#);
    write(&folder, "docker.txt", DOCKER);
    // A file that this process has written may still be open in another test's child, and could not be run.
    let installed = Command::new("install").args(["docker.txt", "docker"]).current_dir(&folder).status();
    assert!(installed.unwrap().success());
    for name in ["student-01.py", "student-02.py", "student-03.java"] {
        write(&folder, &format!("class/{name}"), "");
    }
    let mut mark = command("mark a.ron class --format json");
    let students = json_of(&finish(mark.current_dir(&folder).env("PATH", folder.path()), ""));
    assert_eq!(column(&students, "score"), json!([1, 0, null]));
    assert_eq!(students[1]["cases"][0]["verdict"], "timed-out");
    let advice = students[2]["unmarked"].as_str().unwrap();
    assert!(advice.contains("docker pull docker.io/library/eclipse-temurin"), "{advice}");

    let calls = fs::read_to_string(folder.path().join("calls")).unwrap();
    let endless = calls.lines().find(|call| call.ends_with("python3 ./student-02.py")).unwrap();
    for option in
        ["--network=none", "--read-only", "--user=65534", "--memory=", "--pids-limit=", ":/hand-in:ro"]
    {
        assert!(endless.contains(option), "{endless}");
    }
    let name = endless.split(' ').skip_while(|&word| word != "--name").nth(1).unwrap();
    assert_eq!(Vec::from_iter(calls.lines().filter_map(|call| call.strip_prefix("kill "))), [name]);
}
