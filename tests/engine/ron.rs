//! The RON format.

use knights_tour::{Board, Document, FaultKind, Square, Tour};
use proptest::prelude::*;

use crate::reference::*;

const NAMED: &str = include_str!("../data/version-1-squares.ron");
const DIGITS: &str = include_str!("../data/version-1-moves.ron");

fn ron(document: &Document) -> String {
    let mut bytes = Vec::new();
    document.write_ron(&mut bytes).unwrap();
    String::from_utf8(bytes).unwrap()
}

fn read(text: &str) -> Result<Document, knights_tour::ReadError> {
    Document::from_bytes(text.as_bytes())
}

#[test]
fn version_1_files_open_whole() {
    let named = read(NAMED).unwrap();
    assert_eq!(
        (named.title.as_str(), named.note.as_str()),
        ("Round the \"well\"", "The centre is a hole.\nÉtude no. 1")
    );
    assert_eq!(named.tour.to_string(), "a closed tour of the 3×3 board with 1 hole, from a3 to c2");
    assert_eq!(ron(&named), NAMED);

    let game = include_str!("../data/version-1-game.ron");
    assert_eq!(ron(&read(game).unwrap()), game);

    let digits = read(DIGITS).unwrap().tour;
    assert_eq!(digits.len(), 51 * 51);
    assert!(is_legal(digits.board(), &digits.squares().collect::<Vec<_>>()));
}

fn utf16(text: &str, to_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(to_bytes).collect()
}

/// A file whose title is these bytes, on line 2 from column 9.
fn with_title(title: &[u8]) -> Vec<u8> {
    [b"KnightsTour(version: 1,\ntitle: \"", title, b"\", rows: 3, cols: 3, path: Squares([]))"].concat()
}

#[test]
fn files_open_as_editors_save_them() {
    let marked = format!("\u{feff}{NAMED}");
    let little_endian = utf16(&marked, u16::to_le_bytes);
    let big_endian = utf16(&marked, u16::to_be_bytes);
    let windows_1252: Vec<u8> = NAMED.chars().map(|c| c as u8).collect();
    let crlf = format!("\u{feff}// Mine\n{NAMED}").replace('\n', "\r\n");
    for bytes in [&little_endian, &big_endian, &windows_1252, crlf.as_bytes()] {
        assert_eq!(Document::from_bytes(bytes), read(NAMED));
    }
}

#[test]
fn short_titles_keep_their_letters_in_windows_1252_and_in_utf_8() {
    let titles: [(&[u8], &str); 10] = [
        (b"\xc9", "É"),
        (b"M\xfcller", "Müller"),
        (b"A\xf1o", "Año"),
        (b"5 \x80", "5 €"),
        (b"\x93A\x94", "“A”"),
        (b"Euler\x92s", "Euler’s"),
        (b"8\xd78", "8×8"),
        (b"\xa35", "£5"),
        (b"na\xefve", "naïve"),
        (b"\x8cuvre", "Œuvre"),
    ];
    for (windows_1252, title) in titles {
        for bytes in [windows_1252, title.as_bytes()] {
            assert_eq!(Document::from_bytes(&with_title(bytes)).unwrap().title, title);
        }
    }
}

#[test]
fn what_was_assumed_is_told_but_not_saved() {
    let grid = read("1 4 0 0\n0 0 2 0\n3 0 0 0\n").unwrap();
    assert_eq!(grid.remarks(), ["The zeros were read as unvisited squares."]);
    let saved = read(&ron(&grid)).unwrap();
    assert!(saved.remarks().is_empty());
    assert_eq!(saved, grid);

    // One bad byte makes the good ones before it read wrongly too.
    let damaged_utf8 = Document::from_bytes(&with_title(b"\xc3\x89tude \xff")).unwrap();
    assert!(damaged_utf8.remarks()[0].contains("read as Windows-1252"));
    assert!(read(NAMED).unwrap().remarks().is_empty());
}

#[test]
fn utf_16_without_its_mark_is_refused_by_name() {
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let error = Document::from_bytes(&utf16(NAMED, to_bytes)).unwrap_err();
        assert!(error.to_string().contains("UTF-16 without a byte-order mark"), "{error}");
    }
}

#[test]
fn bytes_that_the_mark_rules_out_are_refused_with_their_place() {
    let message = |bytes: &[u8]| Document::from_bytes(bytes).unwrap_err().to_string();

    // The title begins with a well-formed U+FFFD, which is no fault.
    let utf8 = [b"\xef\xbb\xbf", &with_title(b"\xef\xbf\xbd \xc9")[..]].concat();
    assert_eq!(
        message(&utf8),
        "line 2, column 11: the file is marked as UTF-8, but the bytes here are not UTF-8"
    );

    let start = utf16("\u{feff}a1\nb3", u16::to_le_bytes);
    let half_a_pair = [&start[..], b"\x00\xd8 \x00"].concat();
    let half_a_unit = [&start[..], b" "].concat();
    for bytes in [half_a_pair, half_a_unit] {
        assert!(message(&bytes).starts_with("line 2, column 3: the file is marked as UTF-16LE"));
    }
}

#[test]
fn a_large_tour_takes_about_a_byte_a_square() {
    let document = Document::new(tour(100, 100));
    assert!(ron(&document).len() < 10_700);
    assert_eq!(read(&ron(&document)), Ok(document));
}

#[test]
fn every_fault_is_named_with_its_place() {
    let cases = [
        (NAMED.replace("version: 1", "version: 99, sparkle: 1"), false, "line 2", "format version 99"),
        (NAMED.replace("title", "titel"), false, "line 3", "titel"),
        (NAMED.replace("rows: 3", "rows: 4000000000"), false, "line 5", "from 1 to 10,000"),
        (NAMED.replace("rows: 3", "rows: 0"), false, "line 5", "from 1 to 10,000"),
        (NAMED.replace("\"b2\"", "\"z9\""), false, "line 8, column 6", "off the 3×3 board"),
        (NAMED.replace("b1 c3", "b1 what"), false, "line 20, column 12", "\"what\" is not a square"),
        (NAMED.replace("b1 c3", "b1 b3"), true, "line 20, column 12", "2 to 3 is not a knight's move"),
        (NAMED.replace("b1 c3", "b1 a3"), true, "line 20, column 12", "a3 is visited twice, as 1 and as 3"),
        (NAMED.replace("b1 c3", "b1 d2"), true, "line 20, column 12", "off the 3×3 board"),
        (NAMED.replace("\"a3 b1", "\"b2 b1"), true, "line 20, column 6", "b2, is a hole"),
        (DIGITS.replacen("      \"", "      \"08", 1), false, "line 12, column 9", "\"8\" is not a move"),
        (DIGITS.replacen("      \"", "      \"04", 1), true, "line 12, column 9", "visited twice"),
    ];
    for (text, illegal, place, cause) in cases {
        let error = read(&text).unwrap_err();
        assert!(
            error.to_string().starts_with(place) && error.to_string().contains(cause),
            "{cause}: {error}"
        );
        assert_eq!(error.is_illegal_path(), illegal, "{error}");
        let line = format!("line {}", error.line().unwrap());
        assert_eq!(place.split(',').next().unwrap(), line);
    }
}

#[test]
fn an_illegal_path_gives_its_fault_in_any_format() {
    let fault_in = |text: &str| {
        let error = read(text).unwrap_err();
        error.fault().map(|fault| (fault.number(), fault.square(), fault.kind()))
    };
    let no_move_from = |row, col| FaultKind::NoKnightMove { from: Square::new(row, col) };

    let on_a_hole = NAMED.replace("\"a3 b1", "\"b2 b1");
    assert_eq!(fault_in(&on_a_hole), Some((1, Square::new(1, 1), FaultKind::Hole)));
    let there_and_back = DIGITS.replacen("      \"", "      \"04", 1);
    assert_eq!(fault_in(&there_and_back).unwrap().2, FaultKind::VisitedBefore { number: 1 });
    assert_eq!(fault_in("a1 b3 c5 d7 d8"), Some((5, Square::new(0, 3), no_move_from(1, 3))));

    let grid_from_zero = "0 3 6 9\n10 8 1 4\n2 5 11 7\n";
    assert_eq!(fault_in(grid_from_zero), Some((11, Square::new(1, 0), no_move_from(0, 3))));
    let grid_without_a_9 = "1 4 7 10\n12 . 2 5\n3 6 11 8\n";
    assert!(read(grid_without_a_9).unwrap_err().is_illegal_path());
    assert_eq!(fault_in(grid_without_a_9), None);
    assert_eq!(fault_in("Hello"), None);
}

#[test]
fn text_that_is_not_understood_gives_its_line() {
    let line_of = |text: &str| read(text).unwrap_err().line();
    assert_eq!(line_of("Tour:\n1 4 7 10\n12 9 2 5\n3 6 1l 8\n"), Some(4));
    assert_eq!(line_of("....\n..@.\n....\n"), Some(2));
    assert_eq!(line_of("Tour:\n{\"rows\": 3,\n\"holes\": oops}"), Some(3));
    assert_eq!(line_of("Hello"), None);
}

#[test]
fn a_file_cut_short_anywhere_says_so() {
    for length in "KnightsTour(".len()..NAMED.trim_end().len() {
        let error = Document::from_bytes(&NAMED.as_bytes()[..length]).unwrap_err().to_string();
        assert!(error.starts_with("line ") && error.contains("cut short"), "{length}: {error}");
    }
}

#[test]
fn a_file_past_the_limit_is_refused_unread() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len(1 << 33).unwrap();
    assert!(Document::open(file.path()).unwrap_err().to_string().contains("limit of 256 MiB"));
}

#[cfg(unix)]
#[test]
fn saving_keeps_links_and_permissions_and_spares_read_only_files() {
    use std::fs;
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let (real, link) = (folder.path().join("real.ron"), folder.path().join("link.ron"));
    fs::write(&real, "old").unwrap();
    symlink(&real, &link).unwrap();

    fs::set_permissions(&real, fs::Permissions::from_mode(0o440)).unwrap();
    assert!(read(NAMED).unwrap().save(&link).unwrap_err().to_string().contains("read-only"));
    assert_eq!(fs::read_to_string(&real).unwrap(), "old");

    fs::set_permissions(&real, fs::Permissions::from_mode(0o640)).unwrap();
    read(NAMED).unwrap().save(&link).unwrap();
    assert_eq!(fs::read_to_string(&real).unwrap(), NAMED);
    assert!(link.is_symlink());
    assert_eq!(fs::metadata(&real).unwrap().permissions().mode() & 0o777, 0o640);
}

/// A prefix of a tour, on a board from which some of the squares after it are missing.
pub fn any_path() -> impl Strategy<Value = Tour> {
    (5..60_u16, 5..60_u16, 0.0..1.3_f64, 0..40_usize).prop_map(|(rows, cols, share, holes)| {
        let full = tour(rows, cols);
        let length = (full.len() as f64 * share) as usize;
        let board = Board::with_holes(full.board().size(), full.squares().skip(length).take(holes)).unwrap();
        Tour::from_squares(board, full.squares().take(length)).unwrap()
    })
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn whatever_is_saved_opens_the_same(tour in any_path(), title in any::<String>(), note in "[\"\\\\\r\n\0(),/*a-z ]*") {
        let mut document = Document::new(tour);
        (document.title, document.note) = (title, note);
        prop_assert_eq!(read(&ron(&document)), Ok(document));
    }

    #[test]
    fn a_replaced_tour_is_saved_without_the_facts_of_the_old_one(
        tour in any_path(),
        end in (0..70_u16, 1..70_u16),
        closed in any::<bool>(),
        game in any::<bool>(),
    ) {
        let (row, col) = end;
        let file = format!(
            r#"KnightsTour(version: 1, title: "Kept", rows: 70, cols: 70, must_close: {closed},
            must_end_on: "{row},{col}", found_by: (strategy: "warnsdorff", placements: 7), game: {game},
            path: Squares(["0,0"]))"#
        );
        let original = read(&file).unwrap();
        let bare = Tour::empty(original.tour.board().clone());
        for other in [tour, bare] {
            let mut document = original.clone();
            document.tour = other.clone();
            let mut fresh = Document::new(other);
            fresh.title = "Kept".to_owned();
            prop_assert_eq!(ron(&document), ron(&fresh));
            prop_assert_eq!(&read(&ron(&document)).unwrap(), &document);

            // An equal tour is no other tour.
            document.tour = read(&file).unwrap().tour;
            prop_assert_eq!(ron(&document), ron(&original));
            prop_assert!(ron(&document).contains("found_by"));
        }
    }
}

proptest! {
    #![proptest_config(seeded(4000))]

    #[test]
    fn damaged_bytes_give_a_message_or_a_legal_path(
        original in prop::sample::select(&[NAMED, DIGITS][..]),
        damage in prop::collection::vec((0..400_usize, any::<Option<u8>>()), 1..4),
    ) {
        let mut bytes = original.as_bytes().to_vec();
        for (place, byte) in damage {
            let place = place % bytes.len();
            bytes.splice(place..=place, byte);
        }
        match Document::from_bytes(&bytes) {
            Ok(document) => prop_assert!(is_legal(document.tour.board(), &document.tour.squares().collect::<Vec<_>>())),
            Err(error) => prop_assert!(!error.to_string().is_empty()),
        }
    }
}

#[test]
fn nested_comments_may_stand_before_a_tour() {
    for comment in ["/* a /* b */ c */", "/*/* é */*/ // d\n /**/"] {
        let document = read(&format!("{comment}\n{NAMED}")).unwrap();
        assert_eq!(ron(&document), NAMED);
    }
}
