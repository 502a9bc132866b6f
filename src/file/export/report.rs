//! A report's lines of text, set on pages.

use crate::picture::{Canvas, Colour, Drawing, Paper, Point, Rect, SvgCanvas, Text, printable, wrapped};

/// In pixels.
const TITLE_SIZE: f64 = 30.0;
const TEXT_SIZE: f64 = 19.0;
const LINE_HEIGHT: f64 = 28.0;
const HEADING_HEIGHT: f64 = 64.0;
/// Of the further rows of a line that is wrapped.
const INDENT: f64 = 40.0;
const COLUMN_GAP: f64 = 24.0;

/// A row of print.
enum Row<'a> {
    Words { indent: f64, text: &'a str },
    Cells(Vec<&'a str>),
}

/// The pages of a report. Long lines are wrapped, and lines with tabs are the rows of a table.
pub fn report_pages(title: &str, text: &str, paper: Paper) -> Vec<Drawing> {
    let area = printable(paper.portrait());
    let rows = rows_of(text, area.width());
    let column_widths = column_widths(&rows);
    let body = Rect { y0: area.y0 + HEADING_HEIGHT, ..area };
    let rows_per_page = (body.height() / LINE_HEIGHT) as usize;
    let page_count = rows.len().div_ceil(rows_per_page).max(1);

    let mut pages = Vec::new();
    for page in 0..page_count {
        let mut canvas = SvgCanvas::of_sheet(paper.portrait(), title);
        let y = area.y0 + TITLE_SIZE / 2.0;
        let place = format!("Page {} of {page_count}", page + 1);
        let place_left = area.x1 - plain(&place).width();
        let title = Text::strong(title, TITLE_SIZE, Colour::INK).shrunk_to(place_left - area.x0 - INDENT);
        canvas.text_from(Point::new(area.x0, y), title);
        canvas.text_from(Point::new(place_left, y), plain(&place));

        for (index, row) in rows.iter().skip(page * rows_per_page).take(rows_per_page).enumerate() {
            let y = body.y0 + (index as f64 + 0.5) * LINE_HEIGHT;
            match row {
                Row::Words { indent, text } => canvas.text_from(Point::new(body.x0 + indent, y), plain(text)),
                Row::Cells(cells) => draw_cells(cells, &column_widths, body, y, &mut canvas),
            }
        }
        pages.push(canvas.into_drawing());
    }
    pages
}

fn plain(text: &str) -> Text<'_> {
    Text::regular(text, TEXT_SIZE, Colour::INK)
}

fn rows_of(text: &str, width: f64) -> Vec<Row<'_>> {
    let mut rows = Vec::new();
    for line in text.lines() {
        if line.contains('\t') {
            rows.push(Row::Cells(line.split('\t').collect()));
            continue;
        }
        let mut indent = 0.0;
        for text in wrapped(plain(line), width - INDENT) {
            rows.push(Row::Words { indent, text });
            indent = INDENT;
        }
    }
    rows
}

/// Each column is as wide as its widest cell, and a gap.
fn column_widths(rows: &[Row]) -> Vec<f64> {
    let mut widths: Vec<f64> = Vec::new();
    for row in rows {
        let Row::Cells(cells) = row else { continue };
        widths.resize(widths.len().max(cells.len()), 0.0);
        for (width, cell) in widths.iter_mut().zip(cells) {
            *width = width.max(plain(cell).width() + COLUMN_GAP);
        }
    }
    widths
}

/// Sets each cell against the right of its column. A table that is too wide is set smaller.
fn draw_cells(cells: &[&str], widths: &[f64], body: Rect, y: f64, canvas: &mut impl Canvas) {
    let scale = (body.width() / widths.iter().sum::<f64>()).min(1.0);
    let mut right = body.x0;
    for (cell, width) in cells.iter().zip(widths) {
        right += scale * width;
        let text = Text::regular(cell, scale * TEXT_SIZE, Colour::INK);
        canvas.text_from(Point::new(right - text.width(), y), text);
    }
}
