//! One square of a list, before its board is known.

use std::ops::Range;

/// Two coordinates as the text gives them.
pub type Place = [i32; 2];

/// One square in the text. There may be millions, so it is kept small.
#[derive(Clone)]
pub struct Item {
    pub start: u32,
    pub end: u32,
    pub place: Place,
}

impl Item {
    pub fn new(span: Range<usize>, place: Place) -> Self {
        Self { start: span.start as u32, end: span.end as u32, place }
    }

    /// Where it stands in the text, in bytes.
    pub fn span(&self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// Whether two places are a knight's move apart: one way by 1, and the other by 2.
pub fn is_move(from: Place, to: Place) -> bool {
    let down = from[0].abs_diff(to[0]);
    let across = from[1].abs_diff(to[1]);
    matches!((down, across), (1, 2) | (2, 1))
}

/// How many of the steps from one item to the next a knight could make.
pub fn knight_moves(items: &[Item]) -> usize {
    items.windows(2).filter(|pair| is_move(pair[0].place, pair[1].place)).count()
}

/// Whether there are enough places to fill the smallest rectangle round them.
pub fn fills_its_rectangle(places: &[Place]) -> bool {
    rectangle_area(places) <= places.len() as u64
}

/// Whether there are about as many places as their rectangle has squares, as in a try at a tour.
pub fn fills_half_its_rectangle(places: &[Place]) -> bool {
    let count = places.len() as u64;
    let area = rectangle_area(places);
    area <= 2 * count && count <= 2 * area && rectangle_sides(places).iter().all(|&side| side >= 3)
}

fn rectangle_area(places: &[Place]) -> u64 {
    let [height, width] = rectangle_sides(places);
    height.saturating_mul(width)
}

/// The height and the width of the smallest rectangle round some places.
pub fn rectangle_sides(places: &[Place]) -> [u64; 2] {
    [0, 1].map(|axis| {
        let lowest = places.iter().map(|place| place[axis]).min().unwrap_or(0);
        let highest = places.iter().map(|place| place[axis]).max().unwrap_or(0);
        u64::from(highest.abs_diff(lowest)) + 1
    })
}
