//! Squares by name, such as `e4`, `E4` or `Ne4`.

use super::Item;
use crate::board::{Board, Size};

/// The knight's letter in English, in older English and in German, with or without a capture.
const PIECES: [&str; 5] = ["Nx", "Kt", "N", "K", "S"];

/// Every name in the text, each as its rank from 1 and its file from 0.
pub fn items<'a>(text: &'a str, board: Option<&Board>) -> impl Iterator<Item = Item> + 'a {
    // `NB1` may be a move or a square of a wide board. It is a move if most names begin like that.
    let (mut all, mut with_piece, mut two_letters) = (0, 0, 0);
    for (_, letters, _) in words(text).take(100_000) {
        all += 1;
        two_letters += usize::from(letters.len() == 2);
        with_piece += usize::from(letters.len() == 2 && letters.starts_with(['N', 'n', 'K', 'S']));
    }
    let width = board.map(|board| board.size().cols());
    let has_pieces = 2 * with_piece > all && width.is_none_or(|cols| cols <= 26);
    let has_long_files = width.map_or(two_letters - with_piece > 26 || all == 100_000, |cols| cols > 26);

    words(text).filter_map(move |(start, letters, digits)| {
        let before_small_letter = |piece| letters.strip_prefix(piece).filter(|file| is_small(file));
        let file = match PIECES.into_iter().find_map(before_small_letter) {
            Some(file) => file,
            None if has_pieces && letters.len() == 2 => &letters[1..],
            None => letters,
        };
        let is_a_file = file.len() <= 2 + usize::from(has_long_files)
            && (is_small(file) || file.bytes().all(|letter| letter.is_ascii_uppercase()));
        let end = start + letters.len() + digits.len();
        let (file, rank) =
            Size::file_and_rank(&text[end - digits.len() - file.len()..end]).filter(|_| is_a_file)?;
        let limit = u64::from(Size::MAX_SIDE);
        (file < limit && rank <= limit).then(|| Item::new(start..end, [rank as i32, file as i32]))
    })
}

fn is_small(letters: &str) -> bool {
    !letters.is_empty() && letters.bytes().all(|letter| letter.is_ascii_lowercase())
}

/// Each run of letters that digits follow, with where it starts.
fn words(text: &str) -> impl Iterator<Item = (usize, &str, &str)> {
    let mut at = 0;
    let run_from =
        move |from: usize, test: fn(&u8) -> bool| from + text.bytes().skip(from).take_while(test).count();
    std::iter::from_fn(move || {
        while at < text.len() {
            let start = run_from(at, |byte| !byte.is_ascii_alphabetic());
            let middle = run_from(start, u8::is_ascii_alphabetic);
            at = run_from(middle, u8::is_ascii_digit);
            let (letters, digits) = (&text[start..middle], &text[middle..at]);
            // In `8x8`, `x8` is no square.
            let is_times =
                letters.eq_ignore_ascii_case("x") && text[..start].ends_with(|c: char| c.is_ascii_digit());
            if !digits.is_empty() && !is_times {
                return Some((start, letters, digits));
            }
        }
        None
    })
}
