//! Counts that others have published. They are shown beside ours, and never in place of them.

use super::{Question, Tours};

const TABLE: &str = include_str!("../../assets/published-counts.tsv");

/// The published digits and their source.
pub fn published(question: &Question) -> Option<(&'static str, &'static str)> {
    let size = Some(question.board.size()).filter(|_| question.board.is_full())?;
    let board = format!("{}x{}", size.rows().min(size.cols()), size.rows().max(size.cols()));
    let is_asked = |kind: &str| match question.tours {
        Tours::All => kind == "all",
        Tours::Closed => kind == "closed",
        Tours::From(start) => {
            let listed = kind.strip_prefix("from ").and_then(|name| size.parse_square(name).ok());
            listed.is_some_and(|listed| {
                question
                    .square_classes()
                    .iter()
                    .any(|class| class.contains(&listed) && class.contains(&start))
            })
        }
    };
    TABLE.lines().find_map(|line| match line.split('\t').collect::<Vec<_>>()[..] {
        [listed, kind, count, source] if listed == board && is_asked(kind) => Some((count, source)),
        _ => None,
    })
}
