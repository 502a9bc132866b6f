//! Puts Hebrew and Arabic words in their reading order.
//!
//! egui shapes each such word from right to left, but sets the words of a row from left to right.
//! This moves them once a frame is painted, so it covers all text, and screen readers still get it as typed.

use std::ops::Range;
use std::sync::Arc;

use egui::epaint::text::{Glyph, Row};
use egui::{Context, FullOutput, Plugin, Shape};
use unicode_bidi::{BidiClass, Direction, Level, ParagraphBidiInfo, bidi_class, get_base_direction};

use crate::picture::is_built_in;

const VERTICES_PER_GLYPH: usize = 4;

pub struct WordOrder;

impl Plugin for WordOrder {
    fn debug_name(&self) -> &'static str {
        "word order"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        for painted in &mut output.shapes {
            let Shape::Text(shape) = &mut painted.shape else { continue };
            let text = shape.galley.text();
            if text.is_ascii() || !text.chars().any(is_right_to_left) {
                continue;
            }
            let base = if get_base_direction(text) == Direction::Rtl { Level::rtl() } else { Level::ltr() };
            for placed in &mut Arc::make_mut(&mut shape.galley).rows {
                reorder(Arc::make_mut(&mut placed.row), base);
            }
        }
    }
}

fn is_right_to_left(letter: char) -> bool {
    matches!(bidi_class(letter), BidiClass::R | BidiClass::AL)
}

/// Glyphs that move together: a word in a font of the system, or else one character.
struct Piece {
    glyphs: Range<usize>,
    /// It stands for the piece in the bidirectional algorithm.
    letter: char,
}

fn pieces_of(glyphs: &[Glyph]) -> Vec<Piece> {
    let mut pieces = Vec::new();
    let mut start = 0;
    for same in glyphs.chunk_by(|one, next| !is_built_in(one.chr) && !is_built_in(next.chr)) {
        let letter = same.iter().map(|glyph| glyph.chr).find(|&letter| is_right_to_left(letter));
        pieces.push(Piece { glyphs: start..start + same.len(), letter: letter.unwrap_or(same[0].chr) });
        start += same.len();
    }
    pieces
}

/// The dot between two facts acts as a letter from the left, or a title would take the next fact's number along.
fn parted(letter: char, base: Level) -> char {
    if letter == '·' && base.is_ltr() { 'a' } else { letter }
}

fn reorder(row: &mut Row, base: Level) {
    let mut pieces = pieces_of(&row.glyphs);
    let letters: String = pieces.iter().map(|piece| parted(piece.letter, base)).collect();
    let Some(mut x) = row.glyphs.first().map(|glyph| glyph.pos.x) else { return };
    let levels = ParagraphBidiInfo::new(&letters, Some(base)).reordered_levels_per_char(0..letters.len());
    swap_brackets(&mut pieces, &levels);

    for index in ParagraphBidiInfo::reorder_visual(&levels) {
        let glyphs = &mut row.glyphs[pieces[index].glyphs.clone()];
        // Whole points keep the letters sharp.
        let shift = (x - glyphs[0].pos.x).round();
        for glyph in glyphs {
            x += glyph.advance_width;
            glyph.pos.x += shift;
            if !glyph.uv_rect.is_nothing() {
                let vertices = row.visuals.mesh.vertices.iter_mut().skip(glyph.first_vertex as usize);
                for vertex in vertices.take(VERTICES_PER_GLYPH) {
                    vertex.pos.x += shift;
                }
            }
        }
    }
}

/// In text that runs from the right, an opening bracket looks like a closing one. So each pair changes places.
fn swap_brackets(pieces: &mut [Piece], levels: &[Level]) {
    let mut open = Vec::new();
    for index in 0..pieces.len() {
        if !levels[index].is_rtl() {
            continue;
        }
        if matches!(pieces[index].letter, '(' | '[' | '{' | '«') {
            open.push(index);
        } else if matches!(pieces[index].letter, ')' | ']' | '}' | '»')
            && let Some(partner) = open.pop()
        {
            pieces.swap(partner, index);
        }
    }
}
