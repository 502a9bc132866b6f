//! Which rows the table shows, and in what order.

use super::Row;
use crate::check::Verdict;

/// A column of the table.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Column {
    #[default]
    File,
    Answer,
    Verdict,
}

/// How the table is sorted. Rows that tie stay in the order of the files.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Order {
    pub column: Column,
    pub is_reversed: bool,
}

/// Which rows are shown.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Filter {
    pub verdict: Option<Verdict>,
    /// A part of the file's name, in either case.
    pub name: String,
}

/// The table as it is shown.
#[derive(Default)]
pub struct Listing {
    pub order: Order,
    pub filter: Filter,
    /// Places among all the rows.
    pub rows: Vec<usize>,
}

impl Listing {
    /// Adds those of the rows from `first` on that pass the filter.
    pub(super) fn append(&mut self, all: &[Row], first: usize) {
        let part = self.filter.name.trim().to_lowercase();
        for (index, row) in all.iter().enumerate().skip(first) {
            let has_verdict = self.filter.verdict.is_none_or(|verdict| verdict == row.mark.verdict);
            let has_name = part.is_empty() || row.id.file.name.to_lowercase().contains(&part);
            if has_verdict && has_name {
                self.rows.push(index);
            }
        }
    }

    pub(super) fn rebuild(&mut self, all: &[Row]) {
        self.rows.clear();
        self.append(all, 0);
        match self.order.column {
            Column::File => self.rows.sort_by_key(|&index| &all[index].id.file.name),
            Column::Answer => self.rows.sort_by_key(|&index| all[index].id.number),
            Column::Verdict => self.rows.sort_by_key(|&index| all[index].mark.verdict),
        }
        if self.order.is_reversed {
            self.rows.reverse();
        }
    }
}
