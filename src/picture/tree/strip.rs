//! The whole search as an icicle plot: a bar for each call, with time across and depth down.

use std::ops::RangeInclusive;

use super::backtracked_colour;
use crate::picture::text::WIDTH_ALLOWANCE;
use crate::picture::{Bitmap, Canvas, Colour, Palette, Point, Rect, Text};

/// The most pixels that the strip is worked out in. A larger one is stretched.
const MOST_COLUMNS: f64 = 800.0;
const MOST_LINES: f64 = 112.0;
/// The depths that the search never backtracks to take at most this share of the height.
const FIXED_DEPTHS_SHARE: f64 = 0.3;

/// The path's shortest and longest length over a stretch of steps.
pub struct Depth {
    /// The first step of the stretch.
    pub step: u64,
    pub shallowest: u32,
    pub deepest: u32,
}

/// Some or all of the steps of a search.
pub struct Strip {
    pub heading: String,
    pub steps: RangeInclusive<u64>,
    /// They cover `steps`, in order.
    pub depths: Vec<Depth>,
    pub now: u64,
    pub pointed: Option<u64>,
    /// How many moves of the present path are on the board at the nearest of `steps`.
    pub path_depth: u32,
    /// How many moves of the tour, if one is found, are on the board at the last of them.
    pub tour_depth: u32,
    /// The length of a tour.
    pub squares: usize,
}

/// The steps that one column of pixels stands for.
#[derive(Clone, Copy)]
struct Column {
    shallowest: u32,
    deepest: u32,
    /// The calls down to these depths belong to the present path, and to the tour.
    path_depth: u32,
    tour_depth: u32,
}

impl Strip {
    /// It cannot be zoomed in to fewer steps than this.
    pub const FEWEST_STEPS: u64 = 40;

    pub fn step_count(&self) -> f64 {
        (self.steps.end() - self.steps.start() + 1) as f64
    }

    /// The step that lies this share of the way across.
    pub fn step_at(&self, share: f64) -> u64 {
        let step = self.steps.start() + (share * self.step_count()) as u64;
        step.min(*self.steps.end())
    }

    /// How far across a step begins, from 0 to 1.
    pub fn share_before(&self, step: u64) -> f64 {
        ((step as f64 - *self.steps.start() as f64) / self.step_count()).clamp(0.0, 1.0)
    }

    pub(super) fn draw(&self, rect: Rect, unit: f64, palette: &Palette, canvas: &mut dyn Canvas) {
        let heading = Text::strong(&self.heading, 11.0 * unit, palette.faint_text)
            .shrunk_to(rect.width() / WIDTH_ALLOWANCE);
        let x = rect.x0 + WIDTH_ALLOWANCE * heading.width() / 2.0;
        canvas.text(Point::new(x, rect.y0 - 12.0 * unit), heading);

        let columns = self.columns(rect.width().clamp(1.0, MOST_COLUMNS) as usize);
        canvas.bitmap(rect, self.bitmap(&columns, rect.height().clamp(1.0, MOST_LINES) as usize, palette));

        for (step, colour) in [(self.pointed, palette.accent), (Some(self.now), palette.text)] {
            if let Some(step) = step
                && self.steps.contains(&step)
            {
                let share = self.share_before(step).midpoint(self.share_before(step + 1));
                let x = (rect.x0 + share * rect.width()).round();
                let line = Rect::new(x - unit, rect.y0 - 4.0 * unit, x + unit, rect.y1);
                canvas.rect(line, unit, colour);
            }
        }
    }

    fn columns(&self, count: usize) -> Vec<Column> {
        let empty = Column { shallowest: u32::MAX, deepest: 0, path_depth: 0, tour_depth: 0 };
        let mut columns = vec![empty; count];
        let column_of = |step: u64| (self.share_before(step) * count as f64) as usize;
        for (index, depth) in self.depths.iter().enumerate() {
            let first = column_of(depth.step).min(count - 1);
            let end = self.depths.get(index + 1).map_or(count, |next| column_of(next.step));
            for column in &mut columns[first..end.max(first + 1)] {
                column.shallowest = column.shallowest.min(depth.shallowest);
                column.deepest = column.deepest.max(depth.deepest);
            }
        }

        // A call lasts for as long as the path is never shorter than its depth.
        let (before, after) = columns.split_at_mut(column_of(self.now));
        let mut depth = self.path_depth;
        for column in before.iter_mut().rev() {
            depth = depth.min(column.shallowest);
            column.path_depth = depth;
        }
        depth = self.path_depth;
        for column in after {
            depth = depth.min(column.shallowest);
            column.path_depth = depth;
        }
        depth = self.tour_depth;
        for column in columns.iter_mut().rev() {
            depth = depth.min(column.shallowest);
            column.tour_depth = depth;
        }
        columns
    }

    fn bitmap(&self, columns: &[Column], height: usize, palette: &Palette) -> Bitmap {
        let depths = depths_of_lines(columns, height);
        // If every bar is at least three pixels high, its last line is a gap.
        let has_gaps = depths.chunk_by(|one, next| one == next).all(|bar| bar.len() >= 3);
        let ground = palette.backdrop.mix(palette.faint_text, 0.07);
        let one_call = backtracked_colour(palette);
        let many_calls = one_call.mix(ground, 0.45);
        let mut pixels = Vec::with_capacity(columns.len() * height);
        for line in 0..height {
            let depth = depths[line];
            let is_gap = has_gaps && depths.get(line + 1) != Some(&depth);
            let shade = |colour: Colour| if is_gap { colour.mix(ground, 0.55) } else { colour };
            let on_path = shade(Colour::of_number(depth, self.squares));
            let on_tour = shade(palette.success.mix(ground, 0.25));
            let (one_call, many_calls) = (shade(one_call), shade(many_calls));
            let depth = depth as u32;
            for column in columns {
                pixels.push(if depth <= column.path_depth {
                    on_path
                } else if depth <= column.tour_depth {
                    on_tour
                } else if depth <= column.shallowest {
                    one_call
                } else if depth <= column.deepest {
                    many_calls
                } else {
                    ground
                });
            }
        }
        Bitmap { width: columns.len(), height, pixels }
    }
}

/// The depth that each line of pixels shows.
fn depths_of_lines(columns: &[Column], height: usize) -> Vec<usize> {
    let deepest = columns.iter().map(|column| column.deepest).max().unwrap_or(0) as usize;
    // Skip the first column, since every search begins at depth 0.
    let fixed_depth = columns.iter().skip(1).map(|column| column.shallowest).min().unwrap_or(0) as usize;
    let fixed_depth = fixed_depth.min(deepest);
    let fixed_lines =
        (height * fixed_depth / deepest.max(1)).min((FIXED_DEPTHS_SHARE * height as f64) as usize);

    let mut depths = Vec::new();
    for line in 0..fixed_lines {
        depths.push(1 + line * fixed_depth / fixed_lines);
    }
    let changing_lines = height - fixed_lines;
    for line in 0..changing_lines {
        depths.push((fixed_depth + 1 + line * (deepest - fixed_depth) / changing_lines).min(deepest.max(1)));
    }
    depths
}
