//! CSV, written so that a spreadsheet shows each value as it is and runs none.

use std::borrow::Cow;
use std::io::{self, Write};

/// Begins a CSV file. Without it, Excel reads the file in the local code page, not as UTF-8.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

/// A table of plain values under named columns.
#[derive(Clone)]
pub struct Records {
    pub columns: Vec<String>,
    pub rows: Vec<Vec<Field>>,
}

/// One value.
#[derive(Clone)]
pub enum Field {
    Text(String),
    /// Digits, with no separators.
    Number(String),
}

impl Field {
    pub fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub fn number(number: impl ToString) -> Self {
        Self::Number(number.to_string())
    }

    /// The value, with an apostrophe before any part that a spreadsheet would run as a formula.
    fn for_spreadsheet(&self, is_first_column: bool) -> Cow<'_, str> {
        let text = match self {
            Self::Number(digits) => return digits.into(),
            Self::Text(text) => text,
        };
        // Where Excel splits rows at semicolons, it heeds only the quotes of the first column.
        let may_end_cell = |c: char| !is_first_column && matches!(c, ';' | '\n' | '\r');
        let mut safe = String::new();
        for part in text.split_inclusive(may_end_cell) {
            let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
            if start.starts_with(['=', '+', '-', '@']) {
                safe.push('\'');
            }
            safe.push_str(part);
        }
        safe.into()
    }
}

impl Records {
    pub fn new(columns: &[&str], rows: Vec<Vec<Field>>) -> Self {
        Self { columns: columns.iter().map(ToString::to_string).collect(), rows }
    }

    /// Writes the columns' names and every row as CSV.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let names: Vec<Field> = self.columns.iter().map(Field::text).collect();
        write_csv_row(&names, out)?;
        for row in &self.rows {
            write_csv_row(row, out)?;
        }
        Ok(())
    }
}

/// Writes one line of CSV. Every CSV that the program writes comes through here.
pub fn write_csv_row(row: &[Field], out: &mut dyn Write) -> io::Result<()> {
    // The csv crate quotes any field that holds its comment character. A semicolon needs just that.
    let mut line = csv::WriterBuilder::new().comment(Some(b';')).from_writer(Vec::new());
    for (column, field) in row.iter().enumerate() {
        line.write_field(field.for_spreadsheet(column == 0).as_bytes())?;
    }
    // A record with no fields ends the line.
    line.write_record(None::<&[u8]>)?;
    line.flush()?;
    out.write_all(line.get_ref())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn line(row: &[Field]) -> String {
        let mut line = Vec::new();
        write_csv_row(row, &mut line).unwrap();
        String::from_utf8(line).unwrap()
    }

    #[test]
    fn text_stays_text_and_numbers_stay_numbers() {
        let row = [Field::text("=1+1"), Field::text(" @SUM(A1)"), Field::text("a, \"b\""), Field::number(-5)];
        assert_eq!(line(&row), "'=1+1,' @SUM(A1),\"a, \"\"b\"\"\",-5\n");
    }

    #[test]
    fn no_cell_is_a_formula_whether_rows_are_split_at_commas_or_at_semicolons() {
        for text in ["bob;=1+1;.txt", "a; -1", "a;\"=1+1", "a\n@b", "\"+1", ";;=1"] {
            let csv = line(&[Field::text(text), Field::number(1), Field::text(text)]);
            for separator in [b',', b';'] {
                let mut settings = csv::ReaderBuilder::new();
                settings.has_headers(false).flexible(true).delimiter(separator);
                for row in settings.from_reader(csv.as_bytes()).records() {
                    for cell in &row.unwrap() {
                        assert!(!cell.trim_start().starts_with(['=', '+', '-', '@']), "{csv}");
                    }
                }
            }
        }
        assert_eq!(line(&[Field::text("José;=1"), Field::text("a; b")]), "\"José;=1\",\"a; b\"\n");
    }
}
