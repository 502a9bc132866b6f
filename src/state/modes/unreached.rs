//! The overlay of a wrong tour, from its first fault on.

use std::collections::HashMap;

use crate::board::Square;
use crate::file::Flaw;
use crate::picture::{Change, Colour, Key, Overlay, Scene, Sign};

/// The squares that a file lists after the legal part, with the numbers that it gives them.
pub struct Unreached {
    fault: Option<Square>,
    numbers: HashMap<Square, usize>,
}

impl Unreached {
    /// Marks the fault on a scene that shows the legal part.
    pub fn put_on(scene: &mut Scene, flaw: &Flaw) {
        let mut numbers = HashMap::new();
        for &(square, number) in &flaw.rest {
            let number = if flaw.numbering.is_some() { number } else { scene.notation.number(number) };
            // A square that is listed twice keeps its first number.
            numbers.entry(square).or_insert(number);
        }
        scene.overlay = Some(Box::new(Self { fault: flaw.square(), numbers }));
        if let Some(to) = flaw.square()
            && scene.board.size().contains(to)
        {
            scene.change = Some(Change::Refused { to });
        }
    }
}

impl Overlay for Unreached {
    fn tint(&self, square: Square) -> Option<(Colour, f32)> {
        if self.fault == Some(square) { Some((Colour::PALE_RED, 1.0)) } else { None }
    }

    fn sign(&self, square: Square) -> Option<Sign> {
        if self.fault == Some(square) { Some(Sign::Cross) } else { None }
    }

    fn value(&self, square: Square) -> Vec<String> {
        match self.numbers.get(&square) {
            Some(number) => vec![number.to_string()],
            None => Vec::new(),
        }
    }

    fn describe(&self, square: Square) -> Option<String> {
        let number = self.numbers.get(&square)?;
        if self.fault == Some(square) {
            return Some(format!("the first fault, listed as {number}"));
        }
        Some(format!("listed as {number}"))
    }

    fn legend(&self) -> Vec<Key> {
        let meaning = "the first fault; later squares are numbered in small print";
        vec![Key::Swatch(Colour::PALE_RED, Sign::Cross, meaning)]
    }
}
