//! A board drawn in characters.

use std::collections::BTreeMap;

use super::grid::{KNIGHTS, SEPARATORS, is_rule};
use super::reading::Reading;
use crate::board::{Board, Size, Square};
use crate::file::ReadError;
use crate::file::text::error_at;
use crate::words::quoted;

/// Of the marks that a mask uses, the earliest here is a square, and any others are holes.
const MARKS: &str = "1oO0.·_-*xX#█ ";

/// Ends a row where a closing bracket stood. Unlike a line end, it leaves line numbers as they were.
const ROW_END: &str = "\u{b}";

/// With fewer rows than this, a drawing is a mask only if the text has nothing else.
const FEWEST_ROWS_AMONG_CHATTER: usize = 3;

/// A board, with its marked start as a path of one square. `None` if the text is not a mask.
pub fn read(text: &str) -> Option<Result<Reading, ReadError>> {
    let text = &without_brackets(text);
    let drawing = drawing(text)?;
    if let Some(stray) = drawing.iter().find_map(|row| Some(&row[row.find(is_stray)?..])) {
        let mark: String = stray.chars().take(1).collect();
        let message = format!(
            "{} means nothing in a mask: use . for a square, # for a hole and S for the start",
            quoted(&mark)
        );
        let error = error_at(text, stray, message);
        return (drawing.len() >= FEWEST_ROWS_AMONG_CHATTER).then_some(Err(error));
    }
    let mask = Mask::new(&drawing).filter(|mask| mask.size.area() <= text.len() + Board::MAX_HOLES)?;
    mask.reading(text.len()).map(Ok)
}

/// Turns an array's print-out into a drawing with the same lines, and a full stop for -1.
fn without_brackets(text: &str) -> String {
    let has_minus_ones = text.split(|c: char| !c.is_alphanumeric() && c != '-').any(|word| word == "-1");
    let unpadded =
        |line: &str| line.replace("-1", ".").split_whitespace().collect::<Vec<_>>().join(" ") + "\n";
    let text = if has_minus_ones { text.lines().map(unpadded).collect() } else { text.to_owned() };
    let row_end = format!("{ROW_END} ");
    text.replace("],", &row_end).replace("},", &row_end).replace([']', '}'], ROW_END).replace(['[', '{'], " ")
}

fn is_stray(c: char) -> bool {
    let is_mark = MARKS.contains(c) || KNIGHTS.iter().any(|knight| knight.starts_with(c));
    !(is_mark || SEPARATORS.contains(&c) || c == '"')
}

/// The longest run of lines that are mostly marks, without its frame.
fn drawing(text: &str) -> Option<Vec<&str>> {
    let is_empty = |line: &str| line.chars().all(|c| c == ' ' || SEPARATORS.contains(&c));
    // A row with a stray character is still a row, so that it is refused and not left out.
    let is_drawn = |line: &str| {
        let strays = line.chars().filter(|&c| is_stray(c)).count();
        3 * strays < line.chars().filter(|&c| c != ' ').count()
    };
    // Dashes are a frame, unless the drawing mixes them with other marks.
    let uses_dashes =
        text.lines().any(|line| is_drawn(line) && line.contains('-') && line.contains(['0', '1', '.', 'o']));
    let is_frame = |line: &str| is_rule(line) && (line.contains('+') || !uses_dashes);

    let lines = || {
        text.lines().flat_map(|line| line.split(ROW_END)).filter(|line| !is_empty(line) && !is_frame(line))
    };
    let (mut longest, mut run, mut has_chatter) = (Vec::new(), Vec::new(), false);
    for line in lines() {
        has_chatter |= !is_drawn(line);
        if !is_drawn(line) {
            longest = std::cmp::max_by_key(longest, std::mem::take(&mut run), Vec::len);
        } else if run.len() <= Size::MAX_SIDE.into() {
            run.push(line);
        }
    }
    let longest = std::cmp::max_by_key(longest, run, Vec::len);
    (longest.len() >= FEWEST_ROWS_AMONG_CHATTER || !has_chatter).then_some(longest)
}

/// A mark for each square.
struct Mask {
    rows: Vec<Vec<char>>,
    size: Size,
    /// The column of the first square, and how far apart squares are.
    first: usize,
    pitch: usize,
}

impl Mask {
    /// Leaves out the margins, and the gaps of a drawing that has a space after each mark.
    fn new(drawing: &[&str]) -> Option<Self> {
        let rows: Vec<Vec<char>> = drawing.iter().map(|line| marks_of(line)).collect();
        let used = || rows.iter().flat_map(|row| (0..row.len()).filter(|&col| row[col] != ' '));
        let (first, last) = (used().min()?, used().max()?);
        let pitch = (1..=4).rfind(|&pitch| used().all(|col| (col - first).is_multiple_of(pitch)))?;
        let size = Size::from_wide(rows.len() as u64, ((last - first) / pitch + 1) as u64).ok()?;
        Some(Self { rows, size, first, pitch })
    }

    fn marks(&self) -> impl Iterator<Item = (Square, char)> + '_ {
        self.size.squares().map(|square| {
            let col = self.first + self.pitch * usize::from(square.col());
            (square, self.rows[usize::from(square.row())].get(col).copied().unwrap_or(' '))
        })
    }

    fn reading(&self, text_length: usize) -> Option<Reading> {
        let mut tally: BTreeMap<char, usize> = BTreeMap::new();
        for (_, mark) in self.marks() {
            *tally.entry(mark).or_default() += 1;
        }
        let uses = |mark: char| tally.contains_key(&mark);
        // A lone 1 or 0 is the number of the start, not a kind of square.
        let first_number = if uses('1') { '1' } else { '0' };
        let is_start = |mark: char| !MARKS.contains(mark) || (mark == first_number && tally[&mark] == 1);
        let start = self.marks().find(|&(_, mark)| is_start(mark)).map(|(square, _)| square);
        let square_mark =
            MARKS.chars().find(|&mark| uses(mark) && !is_start(mark) && (mark != '#' || uses(' ')));

        let holes = self.marks().filter(|&(_, mark)| Some(mark) != square_mark && !is_start(mark));
        let board = Board::with_holes(self.size, holes.map(|(square, _)| square)).ok()?;
        let on_holes = square_mark.filter(|_| !board.is_full()).map(|mark| {
            format!("Each \"{mark}\" was read as a square of a mask, and anything else as a hole.")
        });
        let on_start = (uses(first_number) && is_start(first_number))
            .then(|| format!("The lone {first_number} was read as the start."));
        let remarks = on_holes.into_iter().chain(on_start).collect();
        Some(Reading { remarks, ..Reading::new(board, Vec::from_iter(start), 0..text_length) })
    }
}

/// A mark for each field between separators, or else for each character inside any side bars.
fn marks_of(line: &str) -> Vec<char> {
    let inside_bars = line.trim().strip_prefix('|').and_then(|line| line.strip_suffix('|'));
    let line = inside_bars.unwrap_or(line);
    if line.contains(SEPARATORS) {
        line.split(SEPARATORS)
            .map(|field| field.trim_matches([' ', '"']).chars().next().unwrap_or(' '))
            .collect()
    } else {
        line.trim_end().chars().collect()
    }
}
