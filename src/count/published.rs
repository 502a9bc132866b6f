//! Counts that others have published. Wherever one is shown, it is labelled as published.

use super::{Question, Tours};
use crate::board::Square;

const TABLE: &str = include_str!("../../assets/published-counts.tsv");

/// The published digits and their source.
pub fn published(question: &Question) -> Option<(&'static str, &'static str)> {
    if !question.board.is_full() {
        return None;
    }
    let size = question.board.size();
    let short = size.rows().min(size.cols());
    let long = size.rows().max(size.cols());
    let wanted_board = format!("{short}x{long}");
    for line in TABLE.lines() {
        let fields: Vec<&str> = line.split('\t').collect();
        if let [board, kind, count, source] = fields[..]
            && board == wanted_board
            && asks_for(question, kind)
        {
            return Some((count, source));
        }
    }
    None
}

/// Whether the table's `kind` of tours is the one in question.
fn asks_for(question: &Question, kind: &str) -> bool {
    match question.tours {
        Tours::All => kind == "all",
        Tours::Closed => kind == "closed",
        Tours::From(start) => {
            let Some(name) = kind.strip_prefix("from ") else { return false };
            let Ok(listed) = question.board.size().parse_square(name) else { return false };
            are_mirror_images(question, listed, start)
        }
    }
}

fn are_mirror_images(question: &Question, one: Square, other: Square) -> bool {
    let classes = question.square_classes();
    classes.iter().any(|class| class.contains(&one) && class.contains(&other))
}
