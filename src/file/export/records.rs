//! Rows of values for a spreadsheet.

use std::io::{self, Write};

/// A table of plain values under named columns.
#[derive(Clone)]
pub struct Records {
    pub columns: &'static [&'static str],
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

    /// A spreadsheet would run text that begins like a formula, unless an apostrophe comes first.
    fn for_spreadsheet(&self) -> String {
        match self {
            Self::Text(text) if text.trim_start().starts_with(['=', '+', '-', '@']) => format!("'{text}"),
            Self::Text(text) | Self::Number(text) => text.clone(),
        }
    }
}

impl Records {
    /// Writes the columns' names and every row as CSV.
    pub fn write_csv(&self, out: &mut dyn Write) -> io::Result<()> {
        let names: Vec<Field> = self.columns.iter().map(Field::text).collect();
        Self::write_csv_row(&names, out)?;
        for row in &self.rows {
            Self::write_csv_row(row, out)?;
        }
        Ok(())
    }

    /// Writes one line of CSV, for rows that are not all known at once.
    pub fn write_csv_row(row: &[Field], out: &mut dyn Write) -> io::Result<()> {
        let mut line = csv::Writer::from_writer(Vec::new());
        line.write_record(row.iter().map(Field::for_spreadsheet))?;
        line.flush()?;
        out.write_all(line.get_ref())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn text_stays_text_and_numbers_stay_numbers() {
        let row = ["=1+1", " @SUM(A1)", "a, \"b\""].map(Field::text).into_iter().chain([Field::number(-5)]);
        let records = Records { columns: &["a", "b", "c", "d"], rows: vec![row.collect()] };
        let mut csv = Vec::new();
        records.write_csv(&mut csv).unwrap();
        assert_eq!(String::from_utf8(csv).unwrap(), "a,b,c,d\n'=1+1,' @SUM(A1),\"a, \"\"b\"\"\",-5\n");
    }
}
