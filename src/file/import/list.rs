//! Lists of squares: by name, or as pairs of coordinates.

use std::collections::HashMap;
use std::ops::Range;

use super::reading::Reading;
use crate::board::{Board, Size, Square};
use crate::file::ReadError;

/// One square in the text: a file and a rank, or a row and a column.
#[derive(Clone)]
struct Item {
    span: Range<usize>,
    line: usize,
    place: [u64; 2],
}

/// A run of letters or of digits.
#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a str,
    start: usize,
    line: usize,
}

impl Token<'_> {
    fn end(&self) -> usize {
        self.start + self.text.len()
    }

    fn number(&self) -> Option<u64> {
        self.text.parse().ok()
    }
}

/// The longest few lists in the text.
pub fn read(text: &str) -> Result<Vec<Reading>, ReadError> {
    let (board, text_start) = header(text)?;
    let tokens: Vec<Token> = tokens(text).filter(|token| token.start >= text_start).collect();
    let mut readings = Vec::new();
    for (items, by_name) in
        [(names(text, &tokens), true), (pairs(text, &tokens), false), (pairs_by_line(&tokens), false)]
    {
        let fewest = if board.is_some() { 1 } else { 3 - usize::from(by_name) };
        let mut runs: Vec<&[Item]> =
            runs(text, &items).into_iter().filter(|run| run.len() >= fewest).collect();
        runs.sort_by_key(|run| std::cmp::Reverse(run.len()));
        readings.extend(runs.into_iter().take(3).filter_map(|run| reading(run, by_name, board.as_ref())));
    }
    Ok(readings)
}

/// A path of one square or none, which only our own header, or having nothing else to say, makes a list.
pub fn read_lone(text: &str) -> Option<Reading> {
    let (board, text_start) = header(text).ok()?;
    let name = text[text_start..].trim();
    let board =
        board.or_else(|| name.eq_ignore_ascii_case("a1").then(|| Size::new(1, 1).ok().map(Board::new))?)?;
    let squares = if name.is_empty() { Vec::new() } else { vec![board.size().parse_square(name).ok()?] };
    Some(Reading::new(board, squares, 1..2))
}

/// The board in a line such as `# 8x8 board, holes: d4 e5`, and where the text after that begins.
fn header(text: &str) -> Result<(Option<Board>, usize), ReadError> {
    let found = text.split_inclusive(['\n', '\r']).find_map(|line| {
        let (size, holes) = line.trim().strip_prefix("# ")?.split_once(" board")?;
        let holes = holes.strip_prefix(", holes:").or(holes.is_empty().then_some(""))?;
        Some((
            size.parse::<Size>().ok()?,
            holes,
            line.as_ptr() as usize - text.as_ptr() as usize + line.len(),
        ))
    });
    let Some((size, holes, end)) = found else { return Ok((None, 0)) };
    let holes: Vec<Square> =
        holes.split_whitespace().map(|name| size.parse_square(name)).collect::<Result<_, _>>()?;
    Ok((Some(Board::with_holes(size, holes)?), end))
}

fn tokens(text: &str) -> impl Iterator<Item = Token<'_>> {
    let kind = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_alphabetic());
    let (mut start, mut line) = (0, 1);
    text.as_bytes().chunk_by(move |one, next| kind(one) == kind(next)).filter_map(move |run| {
        let token = run[0].is_ascii_alphanumeric().then(|| Token {
            text: &text[start..start + run.len()],
            start,
            line,
        });
        let count = |wanted: u8| run.iter().filter(|&&byte| byte == wanted).count();
        (start, line) = (start + run.len(), line + count(b'\n').max(count(b'\r')));
        token
    })
}

fn names(text: &str, tokens: &[Token]) -> Vec<Item> {
    // In `8x8`, `x8` is no square; in `a1b3`, `b3` is.
    let is_times = |file: &Token| {
        file.text.eq_ignore_ascii_case("x") && text[..file.start].ends_with(|c: char| c.is_ascii_digit())
    };
    let found = || {
        tokens.windows(2).filter(|pair| {
            pair[0].number().is_none()
                && pair[0].text.len() <= 4
                && pair[0].end() == pair[1].start
                && !is_times(&pair[0])
        })
    };
    // A capital before the file is a piece, unless the files themselves run to several capitals.
    let has_wide_files = found()
        .filter(|pair| pair[0].text.len() > 1 && !pair[0].text.starts_with(['N', 'K', 'S', 'n']))
        .count()
        > 26;
    let item = |pair: &[Token]| {
        let piece = ["Nx", "Kt", "N", "K", "S", "n"].into_iter().find(|piece| {
            !has_wide_files && pair[0].text.len() > piece.len() && pair[0].text.starts_with(piece)
        });
        let (file, rank) =
            Size::file_and_rank(&text[pair[0].start + piece.map_or(0, str::len)..pair[1].end()])?;
        let is_on_a_board = file < Size::MAX_SIDE.into()
            && (1..=Size::MAX_SIDE.into()).contains(&rank)
            && (file < 26 || has_wide_files || pair[0].text.len() < 3);
        is_on_a_board.then(|| Item {
            span: pair[0].start..pair[1].end(),
            line: pair[0].line,
            place: [file, rank],
        })
    };
    found().filter_map(item).collect()
}

/// Two numbers alone in brackets, or joined by a comma and to nothing else.
fn pairs(text: &str, tokens: &[Token]) -> Vec<Item> {
    let item = |pair: &[Token]| {
        let (before, between, after) =
            (&text[..pair[0].start], &text[pair[0].end()..pair[1].start], &text[pair[1].end()..]);
        let place = [pair[0].number()?, pair[1].number()?];
        let bracketed = ["", ",", ";", "][", "|"].contains(&between.trim())
            && before.trim_end().ends_with(['(', '[', '{', '<'])
            && after.trim_start().starts_with([')', ']', '}', '>']);
        let bare = between == "," && !before.ends_with([',', '.']) && !after.starts_with(',');
        (bracketed || bare).then(|| Item { span: pair[0].start..pair[1].end(), line: pair[0].line, place })
    };
    tokens.windows(2).filter_map(item).collect()
}

/// Lines with two numbers, or with a move number and two more.
fn pairs_by_line(tokens: &[Token]) -> Vec<Item> {
    let mut previous_index = None;
    let item = |line: &[Token]| {
        let numbers: Vec<u64> = line.iter().filter_map(Token::number).take(4).collect();
        let place = match numbers[..] {
            [row, col] if !line.windows(2).any(|pair| pair[0].end() == pair[1].start) => [row, col],
            [index, row, col] if index <= 1 || previous_index == Some(index - 1) => {
                previous_index = Some(index);
                [row, col]
            }
            _ => return None,
        };
        let first = line.iter().find(|token| token.number().is_some())?;
        Some(Item { span: first.start..line[line.len() - 1].end(), line: first.line, place })
    };
    tokens.chunk_by(|one, next| one.line == next.line).filter_map(item).collect()
}

/// Splits items where other words come between them than usually do.
fn runs<'a>(text: &str, items: &'a [Item]) -> Vec<&'a [Item]> {
    let words = |gap: &str| gap.chars().filter(char::is_ascii_alphabetic).collect::<String>();
    let gap = |one: &Item, next: &Item| words(text.get(one.span.end..next.span.start).unwrap_or_default());
    let mut tally: HashMap<String, usize> = HashMap::new();
    items.windows(2).for_each(|pair| *tally.entry(gap(&pair[0], &pair[1])).or_default() += 1);
    let usual = tally
        .into_iter()
        .max_by(|one, other| (one.1, &other.0).cmp(&(other.1, &one.0)))
        .filter(|&(_, count)| count > 2)
        .map(|(words, _)| words);

    // A title such as `From a1:` has a square of its own, with no word between that and the list.
    let has_title = |run: &[Item]| {
        let title = words(
            text[..run[0].span.start]
                .rsplit(['\n', '\r'])
                .next()
                .unwrap_or_default()
                .trim_end_matches(|c: char| !c.is_alphabetic()),
        );
        let is_apart = |second: &Item| {
            second.line > run[0].line && run.get(2).is_some_and(|third| third.line == second.line)
        };
        !title.is_empty()
            && run.get(1).is_some_and(|second| {
                is_apart(second) || (second.place == run[0].place && usual.as_ref() != Some(&title))
            })
    };
    let runs = items.chunk_by(|one, next| {
        Some(gap(one, next))
            .filter(|words| !words.is_empty())
            .is_none_or(|words| usual.as_ref() == Some(&words))
    });
    runs.map(|run| if run.len() > 2 && has_title(run) { &run[1..] } else { run }).collect()
}

fn reading(run: &[Item], by_name: bool, board: Option<&Board>) -> Option<Reading> {
    let mut places: Vec<[u64; 2]> = run.iter().map(|item| item.place).collect();
    // Moves written as `a1-b3 b3-c5` name each square twice.
    if places.len() >= 4 && places[1..].chunks_exact(2).all(|pair| pair[0] == pair[1]) {
        places.dedup();
    }
    if places.len() > 4 && places.first() == places.last() {
        places.pop();
    }
    let [highest, lowest] = [u64::max, u64::min].map(|pick| {
        places.iter().copied().reduce(|one, other| [0, 1].map(|axis| pick(one[axis], other[axis])))
    });
    let (highest, base) = (highest?, lowest?.into_iter().min()?.min(1));
    let inferred = if by_name {
        [highest[1], highest[0] + 1]
    } else {
        highest.map(|highest| (highest - base).saturating_add(1))
    };
    let board = board.cloned().or_else(|| Size::from_wide(inferred[0], inferred[1]).ok().map(Board::new))?;
    let square = |&[first, second]: &[u64; 2]| match by_name {
        true => Square::new(board.size().rows().wrapping_sub(second as u16), first as u16),
        false => Square::new(
            (first - base).min(u16::MAX.into()) as u16,
            (second - base).min(u16::MAX.into()) as u16,
        ),
    };
    let is_unsure = !by_name && base == 1 && places.len() < board.square_count();
    let remark = is_unsure.then(|| {
        "No coordinate is 0, so they were counted from 1. Counted from 0, the board is larger.".to_owned()
    });
    let squares = places.iter().map(square).collect();
    Some(Reading { remark, ..Reading::new(board, squares, run[0].line..run[run.len() - 1].line + 1) })
}
