//! Text as blocks of rows of cells, without the borders, brackets and chatter around them.

/// What a cell holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Content {
    Number(u32),
    Hole,
    Unvisited,
    Blank,
    /// A picture of the knight, in place of its number.
    Knight,
    Word,
}

#[derive(Clone, Copy)]
pub struct Cell<'a> {
    pub text: &'a str,
    pub content: Content,
}

/// The cells of one row.
#[derive(Clone)]
pub struct Row<'a> {
    pub line: usize,
    pub text: &'a str,
    pub cells: Vec<Cell<'a>>,
    /// Whether separators mark its cells off, so that an empty one keeps its place.
    pub delimited: bool,
    pub after_gap: bool,
}

pub const KNIGHTS: [&str; 6] = ["♞", "♘", "K", "N", "S", "🐴"];
const OPENERS: [char; 3] = ['[', '{', '('];
const CLOSERS: [char; 3] = [']', '}', ')'];
pub const SEPARATORS: [char; 9] = [',', ';', '\t', '|', '│', '┃', '║', '&', '!'];

/// No board has more rows or columns, so longer blocks and rows are not grids.
const LONGEST: usize = crate::board::Size::MAX_SIDE as usize + 8;

impl<'a> Cell<'a> {
    fn new(text: &'a str) -> Self {
        let text = text.trim_matches(['"', '\'', '\\']);
        let digits = text.trim_end_matches(':');
        // Spreadsheets and NumPy write whole numbers as 12.0 or 1.2e+01.
        let decimal =
            || digits.parse::<f64>().ok().filter(|number| digits.contains('.') && number.fract() == 0.0);
        let number = digits.parse::<i64>().ok().or_else(|| decimal().map(|number| number as i64));
        let is_all = |marks: &str| text.chars().all(|c| marks.contains(c));
        let content = match number.and_then(|number| number.try_into().ok()) {
            Some(number) => Content::Number(number),
            _ if text.is_empty() => Content::Blank,
            _ if number == Some(-1) || is_all(".·?") || ["None", "null"].contains(&text) => {
                Content::Unvisited
            }
            _ if is_all("#xX_-–*█■") => Content::Hole,
            _ if KNIGHTS.contains(&text) => Content::Knight,
            _ => Content::Word,
        };
        Self { text, content }
    }

    pub fn number(self) -> Option<u32> {
        if let Content::Number(number) = self.content { Some(number) } else { None }
    }
}

/// The runs of rows that hold mostly numbers and marks. Blank lines and rules do not end a run.
pub fn blocks(text: &str) -> Vec<Vec<Row<'_>>> {
    let (mut blocks, mut block, mut after_gap) = (Vec::new(), Vec::new(), false);
    let mut bracketed_cells = false;
    let mut end_block = |block: &mut Vec<_>| {
        let block: Vec<Row> = std::mem::take(block);
        let has_start = block
            .iter()
            .flat_map(|row| &row.cells)
            .any(|cell| matches!(cell.content, Content::Number(0..=2)));
        blocks.extend((has_start && block.len() <= LONGEST).then_some(block));
    };
    for (line, text, whole_line) in segments(text).filter(|(_, text, _)| !is_rule(text)) {
        let cells: Vec<Cell> = cells(text).take(LONGEST + 1).collect();
        let count = |test: fn(Content) -> bool| cells.iter().filter(|cell| test(cell.content)).count();
        let (filled, words) =
            (count(|content| content != Content::Blank), count(|content| content == Content::Word));
        if filled == 0 {
            after_gap |= whole_line;
        } else if 3 * words > filled || cells.len() > LONGEST {
            end_block(&mut block);
        } else if let Some(row) = block.last_mut().filter(|row: &&mut Row| {
            row.line == line && cells.len() == 1 && bracketed_cells && row.cells.len() < LONGEST
        }) {
            // In `[ 1][20][ 5]`, brackets hold cells and not rows.
            row.cells.extend(cells);
        } else if block.len() <= LONGEST {
            bracketed_cells = cells.len() == 1;
            let delimited = text.trim().contains(SEPARATORS);
            block.push(Row { line, text, cells, delimited, after_gap: std::mem::take(&mut after_gap) });
        }
    }
    end_block(&mut block);
    blocks
}

/// Splits text at brackets and at line ends, except within an inner list, which may wrap.
/// Gives each piece with its line, and whether it is a whole line.
fn segments(text: &str) -> impl Iterator<Item = (usize, &str, bool)> {
    let (mut depth, mut line, mut first_line, mut start, mut at_line_start) = (0_usize, 1, 1, 0, true);
    let (has_commas, mut has_space, mut previous) = (text.contains(','), false, ' ');
    text.char_indices().chain([(text.len(), '\n')]).filter_map(move |(at, c)| {
        let is_newline = c == '\n' || (c == '\r' && !text[at..].starts_with("\r\n"));
        line += usize::from(is_newline);
        // In `[1 4 7; 12 9 2]` a semicolon ends a row, and in `[1; 4; 7]` only a cell.
        has_space |= c == ' ' && previous.is_ascii_digit();
        previous = c;
        let ends_row = c == ';' && depth == 1 && (has_commas || has_space);
        let wraps = depth >= 2 && at < text.len() && text[..start].ends_with(OPENERS);
        depth = (depth + usize::from(OPENERS.contains(&c))).saturating_sub(usize::from(CLOSERS.contains(&c)));
        ((is_newline && !wraps) || ends_row || OPENERS.contains(&c) || CLOSERS.contains(&c)).then(|| {
            let segment = (first_line, &text[start..at], at_line_start && is_newline);
            (start, first_line, at_line_start, has_space) = (at + 1, line, is_newline, false);
            segment
        })
    })
}

pub fn is_rule(text: &str) -> bool {
    ["---", "+-", "==", "──", "━━", "══"].iter().any(|rule| text.contains(rule))
        && !text.contains(char::is_alphanumeric)
}

fn cells(text: &str) -> impl Iterator<Item = Cell<'_>> {
    text.split(SEPARATORS).flat_map(|field| {
        let mut words = field.split_whitespace();
        [words.next().unwrap_or(field.trim())].into_iter().chain(words).map(Cell::new)
    })
}
