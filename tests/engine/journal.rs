//! Counts in parts: whatever happens to a journal, the total is the published one, or there is none.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::json;
use tempfile::{TempDir, tempdir};

use crate::cli::{Run, json_of, run, run_in};

const SIX_BY_SIX: &str = "6637920\n";

fn count(folder: &TempDir, args: &str) -> Run {
    run_in(folder, &format!("count {args} --journal j"))
}

fn files(folder: &TempDir) -> Vec<PathBuf> {
    fs::read_dir(folder.path().join("j")).unwrap().map(|entry| entry.unwrap().path()).collect()
}

/// A journal with all the parts of one count, and its one file.
fn finished(args: &str) -> (TempDir, PathBuf, String) {
    let folder = tempdir().unwrap();
    assert_eq!(count(&folder, args).code, 0);
    let [file] = files(&folder).try_into().unwrap();
    let text = fs::read_to_string(&file).unwrap();
    (folder, file, text)
}

#[test]
fn a_journal_changes_no_count() {
    for args in
        ["6", "6 --closed", "5x7 --start a1", "5 --per-square", "5x8 --hole 0,0 --hole 4,7", "3", "1", "3x4"]
    {
        let folder = tempdir().unwrap();
        let plain = run(&format!("count {args}")).out;
        assert_eq!([count(&folder, args).out, count(&folder, args).out], [plain.as_str(); 2], "{args}");
    }
}

#[test]
fn any_number_of_shares_covers_every_part_once() {
    for (args, shares) in [("6", 1), ("6", 3), ("6", 12), ("5 --per-square", 4)] {
        let folder = tempdir().unwrap();
        let mut standing = json!(null);
        for share in (1..=shares).rev() {
            standing = json_of(&count(&folder, &format!("{args} --part {share}/{shares} --format json")));
        }
        let text: String = files(&folder).iter().map(|file| fs::read_to_string(file).unwrap()).collect();
        let records = text.lines().filter(|line| !line.starts_with('#')).count();
        assert_eq!(standing, json!({"parts": records, "finished": records}));

        let files_before = files(&folder).len();
        assert_eq!(count(&folder, args).out, run(&format!("count {args}")).out);
        assert_eq!(files(&folder).len(), files_before, "nothing was left to count");
    }
}

/// A kill or a full disk can end the file anywhere.
#[test]
fn a_journal_that_is_cut_off_anywhere_loses_only_what_is_cut() {
    let (folder, file, whole) = finished("6");
    for length in (0..whole.len()).rev().step_by(17) {
        fs::write(&file, &whole[..length]).unwrap();
        assert_eq!(count(&folder, "6").out, SIX_BY_SIX, "{length}");
        let now = fs::read_to_string(&file).unwrap();
        assert!(now.starts_with(&whole[..length]));
        for record in whole.lines().skip(1) {
            assert_eq!(now.lines().filter(|line| *line == record).count(), 1, "{now}");
        }
    }
}

#[test]
fn a_changed_or_foreign_record_is_left_out_and_counted_again() {
    let (folder, file, whole) = finished("6");
    let (_, _, foreign) = finished("6 --closed");
    for text in [whole.replace('\t', "\t1"), foreign, "\u{0}\u{1}".repeat(100)] {
        fs::write(&file, text).unwrap();
        let counted = count(&folder, "6");
        assert!(counted.out == SIX_BY_SIX && counted.err.contains("Left out "), "{}", counted.err);
    }
}

#[test]
fn a_journal_survives_windows_line_ends_and_being_copied_twice() {
    let (folder, file, whole) = finished("6");
    fs::write(&file, whole.replace('\n', "\r\n")).unwrap();
    fs::write(file.with_extension("copy.tsv"), &whole).unwrap();
    let counted = count(&folder, "6");
    assert!(counted.out == SIX_BY_SIX && !counted.err.contains("Left out"), "{}", counted.err);
}

#[test]
fn a_stopped_count_says_that_it_can_go_on() {
    let folder = tempdir().unwrap();
    count(&folder, "7 --part 1/10");
    let stopped = count(&folder, "7 --time-limit 0");
    assert!(stopped.code == 3 && stopped.out.is_empty(), "{}", stopped.err);
    assert!(stopped.err.contains("1 of 10 parts. The same command goes on"), "{}", stopped.err);
}

#[test]
fn a_journal_that_cannot_be_used_is_named() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("j"), "mine").unwrap();
    for (args, cause) in [
        ("5 --journal j", "the journal j "),
        ("5 --part 1/2", "--journal"),
        ("5 --journal k --part 0/2", "3/20"),
        ("5 --journal k --part 3/2", "3/20"),
        ("5 --journal k --estimate", "--journal does nothing"),
    ] {
        let refused = run_in(&folder, &format!("count {args}"));
        assert!(refused.code == 2 && refused.err.contains(cause), "{args}: {}", refused.err);
    }
    assert_eq!(fs::read_to_string(folder.path().join("j")).unwrap(), "mine");
}

#[cfg(unix)]
#[test]
fn temporary_files_are_gone_afterwards_and_a_folder_that_refuses_them_is_named() {
    use crate::cli::{command, finish};

    let folder = tempdir().unwrap();
    let count_in =
        |temporary: &Path| finish(command("count 7 --memory-mb 20 --threads 2").env("TMPDIR", temporary), "");
    assert_eq!(count_in(folder.path()).out, "165575218320\n");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    let refused = count_in(&folder.path().join("absent"));
    assert!(refused.code == 3 && refused.err.contains("temporary files in "), "{}", refused.err);
}

/// It reads a copy of a folder, and has no time to count anything.
fn total_in(journal: &str, args: &str) -> Run {
    let folder = tempdir().unwrap();
    fs::create_dir(folder.path().join("j")).unwrap();
    for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(journal)).unwrap() {
        let entry = entry.unwrap();
        fs::copy(entry.path(), folder.path().join("j").join(entry.file_name())).unwrap();
    }
    count(&folder, &format!("{args} --time-limit 0"))
}

#[test]
fn journals_of_the_first_format_are_read_whole() {
    for args in ["6", "5x7", "5x8 --closed", "5 --per-square", "5x6 --per-square"] {
        assert_eq!(
            total_in("tests/data/journal-version-1", args).out,
            run(&format!("count {args}")).out,
            "{args}"
        );
    }
}

#[test]
fn the_recorded_parts_of_nine_by_ten_add_up_to_the_published_count() {
    assert_eq!(total_in("assets/journal", "9x10 --closed").out, "19381952998732022416892\n");
}

#[test]
fn every_recorded_count_is_the_sum_of_its_parts_and_is_labelled_as_unconfirmed() {
    let table = include_str!("../../assets/recorded-counts.tsv");
    for row in table.lines().skip(2) {
        let [board, kind, digits, _] = Vec::from_iter(row.split('\t')).try_into().unwrap();
        let start = kind.strip_prefix("from").map_or(String::new(), |square| format!(" --start{square}"));
        let added = total_in("assets/journal", &format!("{board}{start}"));
        assert_eq!(added.out.trim(), digits, "{row}");
        assert!(added.err.contains("(computed by this program; not confirmed by others)"), "{}", added.err);
        assert!(added.err.contains("Added up from the journal: "), "{}", added.err);
        for untrue in ["Left out", "Published", "Counted"] {
            assert!(!added.err.contains(untrue), "{}", added.err);
        }
    }
}

#[test]
fn the_squares_of_nine_by_nine_add_up_to_its_total() {
    let by_square = json_of(&total_in("assets/journal", "9 --per-square --format json"));
    assert_eq!(by_square["count"], total_in("assets/journal", "9").out.trim());
}
