//! Squares by name, such as `e4`, `E4` or `Ne4`.

use super::item::Item;
use super::numbers::skip_while;
use crate::board::{Board, Size};
use crate::stop::{Stopped, Watch};

/// The knight's letter in English, in older English and in German, with or without a capture.
const PIECES: [&str; 5] = ["Nx", "Kt", "N", "K", "S"];

/// So many words are enough to tell how a text spells its names.
const SAMPLE: usize = 100_000;

/// Every name in the text, each as its rank from 1 and its file from 0.
pub fn items(text: &str, board: Option<&Board>, watch: &mut impl Watch) -> Result<Vec<Item>, Stopped> {
    let spelling = Spelling::of(text, board);
    let mut items = Vec::new();
    for word in words(text) {
        let Some(file) = spelling.file(word.letters) else { continue };
        let piece_length = word.letters.len() - file.len();
        let name = &text[word.start + piece_length..word.end];
        let Some((file, rank)) = Size::file_and_rank(name) else { continue };
        let limit = u64::from(Size::MAX_SIDE);
        if file < limit && rank <= limit {
            watch.check()?;
            items.push(Item::new(word.start..word.end, [rank as i32, file as i32]));
        }
    }
    Ok(items)
}

/// Every name whose letter and rank stand apart, as in `('e', 4)` or `{"file": "e", "rank": 4}`.
pub fn split_items(text: &str, watch: &mut impl Watch) -> Result<Vec<Item>, Stopped> {
    let mut items = Vec::new();
    let mut end = 0;
    while end < text.len() {
        watch.check()?;
        let start = skip_while(text, end, |byte| !byte.is_ascii_alphabetic());
        end = skip_while(text, start, u8::is_ascii_alphanumeric);
        let &[letter] = &text.as_bytes()[start..end] else { continue };
        let is_between = |byte: &u8| b" \t'\",;:=|-".contains(byte);
        let mut rank_start = skip_while(text, end, is_between);
        for key in ["rank", "row"] {
            if text[rank_start..].starts_with(key) {
                rank_start = skip_while(text, rank_start + key.len(), is_between);
            }
        }
        let rank_end = skip_while(text, rank_start, u8::is_ascii_digit);
        if let Ok(rank) = text[rank_start..rank_end].parse::<u8>() {
            let file = letter.to_ascii_lowercase() - b'a';
            items.push(Item::new(start..rank_end, [rank.into(), file.into()]));
            end = rank_end;
        }
    }
    Ok(items)
}

/// Every name that has its rank before its letter, as `4e` has.
pub fn rank_first_items(text: &str, watch: &mut impl Watch) -> Result<Vec<Item>, Stopped> {
    let mut items = Vec::new();
    let mut end = 0;
    while end < text.len() {
        watch.check()?;
        let start = skip_while(text, end, |byte| !byte.is_ascii_digit());
        let letters_start = skip_while(text, start, u8::is_ascii_digit);
        end = skip_while(text, letters_start, u8::is_ascii_alphabetic);
        if let &[letter] = &text.as_bytes()[letters_start..end]
            && let Ok(rank) = text[start..letters_start].parse::<u8>()
        {
            let file = letter.to_ascii_lowercase() - b'a';
            items.push(Item::new(start..end, [rank.into(), file.into()]));
        }
    }
    Ok(items)
}

/// How a text spells its names.
struct Spelling {
    /// `NB1` may be a move or a square of a wide board. It is a move if most names begin like that.
    has_pieces: bool,
    /// The most letters that a file may have.
    longest_file: usize,
}

impl Spelling {
    fn of(text: &str, board: Option<&Board>) -> Self {
        let mut all = 0;
        // The words of two letters that could begin with a piece, and those that could not.
        let mut with_piece = 0;
        let mut without_piece = 0;
        for word in words(text).take(SAMPLE) {
            all += 1;
            if word.letters.len() != 2 {
                continue;
            }
            if word.letters.starts_with(['N', 'n', 'K', 'S']) {
                with_piece += 1;
            } else {
                without_piece += 1;
            }
        }
        let is_known_wide = board.is_some_and(|board| board.size().cols() > 26);
        let seems_wide = board.is_none() && (without_piece > 26 || all == SAMPLE);
        Self {
            has_pieces: 2 * with_piece > all && !is_known_wide,
            longest_file: if is_known_wide || seems_wide { 3 } else { 2 },
        }
    }

    /// The letters that name the file, if the word can be a name.
    fn file<'a>(&self, letters: &'a str) -> Option<&'a str> {
        let file = self.without_piece(letters);
        let is_one_case = is_lower_case(file) || file.bytes().all(|letter| letter.is_ascii_uppercase());
        if is_one_case && file.len() <= self.longest_file { Some(file) } else { None }
    }

    fn without_piece<'a>(&self, letters: &'a str) -> &'a str {
        for piece in PIECES {
            if let Some(file) = letters.strip_prefix(piece)
                && is_lower_case(file)
            {
                return file;
            }
        }
        if self.has_pieces && letters.len() == 2 { &letters[1..] } else { letters }
    }
}

fn is_lower_case(letters: &str) -> bool {
    !letters.is_empty() && letters.bytes().all(|letter| letter.is_ascii_lowercase())
}

/// Letters with digits after them, and the bytes that both take.
struct Word<'a> {
    letters: &'a str,
    start: usize,
    end: usize,
}

fn words(text: &str) -> impl Iterator<Item = Word<'_>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        while end < text.len() {
            let start = skip_while(text, end, |byte| !byte.is_ascii_alphabetic());
            let digits_start = skip_while(text, start, u8::is_ascii_alphabetic);
            end = skip_while(text, digits_start, u8::is_ascii_digit);
            let letters = &text[start..digits_start];
            let has_digits = end > digits_start;
            // In `8x8`, `x8` is no square.
            let is_times =
                letters.eq_ignore_ascii_case("x") && text[..start].ends_with(|c: char| c.is_ascii_digit());
            if has_digits && !is_times {
                return Some(Word { letters, start, end });
            }
        }
        None
    })
}
