//! An experiment's results, for a spreadsheet.

use super::{Series, Tally};
use crate::file::{Field, Records};

/// A row for each series. The last four columns are of finished runs, and are empty if there is none.
pub fn summary<'a>(results: impl IntoIterator<Item = (&'a Series, &'a Tally)>) -> Records {
    let mut rows = Vec::new();
    for (series, tally) in results {
        let mut row = series_fields(series);
        row.extend([
            Field::number(tally.runs()),
            Field::number(tally.found.count()),
            Field::number(tally.stuck.count()),
            Field::number(tally.impossible),
            Field::number(tally.over_budget.count()),
            number_or_blank(tally.placements.least()),
            number_or_blank(tally.placements.median().map(|(median, _)| median)),
            number_or_blank(tally.placements.most()),
            number_or_blank(tally.finished_lengths().mean().map(|mean| format!("{mean:.2}"))),
        ]);
        rows.push(row);
    }
    let columns = &[
        "method",
        "rows",
        "cols",
        "runs",
        "found",
        "stuck",
        "impossible",
        "stopped",
        "least_placements",
        "median_placements",
        "most_placements",
        "mean_length",
    ];
    Records { columns, rows }
}

/// A row for each length that runs of a series reached with one outcome.
pub fn lengths<'a>(results: impl IntoIterator<Item = (&'a Series, &'a Tally)>) -> Records {
    let mut rows = Vec::new();
    for (series, tally) in results {
        for (outcome, lengths) in
            [("stopped", &tally.over_budget), ("stuck", &tally.stuck), ("found", &tally.found)]
        {
            for (length, runs) in lengths.iter() {
                let mut row = series_fields(series);
                row.extend([Field::text(outcome), Field::number(length), Field::number(runs.count)]);
                rows.push(row);
            }
        }
    }
    Records { columns: &["method", "rows", "cols", "outcome", "length", "runs"], rows }
}

fn series_fields(series: &Series) -> Vec<Field> {
    vec![
        Field::text(series.method.short_name()),
        Field::number(series.size.rows()),
        Field::number(series.size.cols()),
    ]
}

fn number_or_blank(number: Option<impl ToString>) -> Field {
    number.map_or(Field::text(""), Field::number)
}
