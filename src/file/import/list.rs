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

/// Stands for any negative coordinate, which is off every board.
const NEGATIVE: u64 = u64::MAX;

/// A run of letters or of digits.
#[derive(Clone, Copy)]
struct Token<'a> {
    text: &'a str,
    start: usize,
    line: usize,
    /// A minus sign stands before it, and not a dash between two things.
    negative: bool,
}

impl Token<'_> {
    fn end(&self) -> usize {
        self.start + self.text.len()
    }

    fn number(&self) -> Option<u64> {
        self.text.parse().ok().map(|number| if self.negative { NEGATIVE } else { number })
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
        readings.extend(runs.into_iter().take(3).filter_map(|run| {
            reading(if by_name { run } else { without_strays(run) }, by_name, board.as_ref())
        }));
    }
    readings.extend(indices(&tokens));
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
        let token = run[0].is_ascii_alphanumeric().then(|| {
            let before_sign = text[..start].strip_suffix('-');
            let negative = before_sign.is_some_and(|before| {
                before.is_empty() || before.ends_with(['(', '[', '{', ',', ' ', '\t', '\n'])
            });
            Token { text: &text[start..start + run.len()], start, line, negative }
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
        let (before, between) =
            (before.strip_suffix('-').unwrap_or(before), between.strip_suffix('-').unwrap_or(between));
        let bracketed = ["", ",", ";", "][", "|"].contains(&between.trim())
            && before.trim_end().ends_with(['(', '[', '{', '<'])
            && after.trim_start().starts_with([')', ']', '}', '>']);
        let bare = between == "," && !before.ends_with([',', '.']) && !after.starts_with(',');
        (bracketed || bare).then(|| Item { span: pair[0].start..pair[1].end(), line: pair[0].line, place })
    };
    tokens.windows(2).filter_map(item).collect()
}

/// Lines with two numbers, and perhaps a move number before or after them.
fn pairs_by_line(tokens: &[Token]) -> Vec<Item> {
    let lines = || tokens.chunk_by(|one, next| one.line == next.line);
    let numbers = |line: &[Token]| line.iter().filter_map(Token::number).take(4).collect::<Vec<_>>();
    let triples: Vec<[u64; 3]> = lines().filter_map(|line| numbers(line).try_into().ok()).collect();
    let counts_up = |column: usize| {
        2 * triples.windows(2).filter(|pair| pair[0][column].checked_add(1) == Some(pair[1][column])).count()
            > triples.len()
    };
    let (number_first, number_last) = (counts_up(0), counts_up(2));
    let item = |line: &[Token]| {
        let place = match numbers(line)[..] {
            _ if line.windows(2).any(|pair| pair[0].end() == pair[1].start) => return None,
            [_, row, col] if number_first => [row, col],
            [row, col, _] if number_last => [row, col],
            [row, col] if !number_first && !number_last => [row, col],
            _ => return None,
        };
        let first = line.iter().find(|token| token.number().is_some())?;
        Some(Item { span: first.start..line[line.len() - 1].end(), line: first.line, place })
    };
    lines().filter_map(item).collect()
}

/// One line of square numbers, counted row by row on a square board.
fn indices(tokens: &[Token]) -> Option<Reading> {
    let line = tokens.chunk_by(|one, next| one.line == next.line).max_by_key(|line| line.len())?;
    let numbers: Vec<u64> = line.iter().filter_map(Token::number).collect();
    let (side, first) = (numbers.len().isqrt() as u64, *numbers.iter().min()?);
    let size = Size::from_wide(side, side)
        .ok()
        .filter(|size| size.area() == numbers.len() && side >= 5 && first <= 1)?;
    let squares =
        numbers.iter().map(|number| size.square_at((number - first) / side, (number - first) % side));
    Some(Reading::new(Board::new(size), squares.collect::<Option<_>>()?, line[0].line..line[0].line + 1))
}

/// Splits items where other words come between them than usually do.
fn runs<'a>(text: &str, items: &'a [Item]) -> Vec<&'a [Item]> {
    let words = |gap: &str| gap.chars().filter(char::is_ascii_alphabetic).collect::<String>();
    let gap = |one: &Item, next: &Item| words(text.get(one.span.end..next.span.start).unwrap_or_default());
    let mut tally: HashMap<String, usize> = HashMap::new();
    items.windows(2).for_each(|pair| *tally.entry(gap(&pair[0], &pair[1])).or_default() += 1);
    // Two kinds of gap take turns in `Move 1: from a1 to b3`.
    let is_usual = |words: &str| tally.get(words).is_some_and(|&count| count > 2 && 3 * count >= items.len());

    // A title such as `From a1:` has a square of its own, with no word between that and the list.
    let has_title = |run: &[Item]| {
        let before =
            text[..run[0].span.start].chars().rev().take(200).take_while(|c| !matches!(c, '\n' | '\r'));
        let title: String = words(&before.collect::<String>()).chars().rev().collect();
        let is_apart = |second: &Item| {
            second.line > run[0].line && run.get(2).is_some_and(|third| third.line == second.line)
        };
        !title.is_empty()
            && run
                .get(1)
                .is_some_and(|second| is_apart(second) || (second.place == run[0].place && !is_usual(&title)))
    };
    let runs = items
        .chunk_by(|one, next| Some(gap(one, next)).is_some_and(|words| words.is_empty() || is_usual(&words)));
    runs.map(|run| if run.len() > 2 && has_title(run) { &run[1..] } else { run }).collect()
}

fn is_move(from: [u64; 2], to: [u64; 2]) -> bool {
    from[0].abs_diff(to[0]).checked_mul(from[1].abs_diff(to[1])) == Some(2)
}

/// Leaves out a first or last pair that is no part of the path, such as the board's size or a time:
/// it is no knight's move away, and without it the rest fills a rectangle.
fn without_strays(run: &[Item]) -> &[Item] {
    let fills_rectangle = |run: &[Item]| {
        let span = |axis: usize| {
            let places = run.iter().map(|item| item.place[axis]);
            (places.clone().max().unwrap_or(0) - places.min().unwrap_or(0)).saturating_add(1)
        };
        span(0).checked_mul(span(1)) == Some(run.len() as u64)
    };
    let [first, second, .., before_last, last] = run else { return run };
    let is_stray = |item: &Item, next: &Item| {
        !is_move(item.place, next.place)
            && run.iter().filter(|other| other.place == item.place).count() == 1
            && !item.place.contains(&NEGATIVE)
    };
    let (from, to) =
        (usize::from(is_stray(first, second)), run.len() - usize::from(is_stray(last, before_last)));
    [run, &run[from..], &run[..to], &run[from..to]]
        .into_iter()
        .find(|run| fills_rectangle(run))
        .unwrap_or(run)
}

fn reading(run: &[Item], by_name: bool, board: Option<&Board>) -> Option<Reading> {
    let mut places: Vec<[u64; 2]> = run.iter().map(|item| item.place).collect();
    // Moves written as `a1-b3 b3-c5` name each square twice.
    if places.len() >= 4
        && places[0] != places[1]
        && places[1..].chunks_exact(2).all(|pair| pair[0] == pair[1])
    {
        places.dedup();
    }
    // A closed tour may repeat its start, if it really can move there.
    if places.len() > 4 && places.first() == places.last() && is_move(places[places.len() - 2], places[0]) {
        places.pop();
    }
    let [highest, lowest] = [u64::max, u64::min].map(|pick| {
        places
            .iter()
            .copied()
            .filter(|place| !place.contains(&NEGATIVE))
            .reduce(|one, other| [0, 1].map(|axis| pick(one[axis], other[axis])))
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
            first.saturating_sub(base).min(u16::MAX.into()) as u16,
            second.saturating_sub(base).min(u16::MAX.into()) as u16,
        ),
    };
    let is_unsure = !by_name && base == 1 && places.len() < board.square_count();
    let remark = is_unsure.then(|| {
        "No coordinate is 0, so they were counted from 1. Counted from 0, the board is larger.".to_owned()
    });
    let squares = places.iter().map(square).collect();
    Some(Reading { remark, ..Reading::new(board, squares, run[0].line..run[run.len() - 1].line + 1) })
}
