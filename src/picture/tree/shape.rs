//! The size of a node and of the label on its left, in the units of the layout.

use super::{Fold, Leaf, Node, Progress};
use crate::words::{counted, grouped};

/// The distance between two depths.
pub const ROW: f64 = 26.5;
/// Half the height of a node.
pub const RADIUS: f64 = 10.0;
pub const NAME_SIZE: f64 = 11.0;
pub const LABEL_SIZE: f64 = 12.0;
/// Between the words of a label, and between the label and its node.
pub const SPACE: f64 = 4.0;
/// The room for the sign that folds a branch again.
const FOLD_SIGN: f64 = 16.0;
/// The window rounds text to whole pixels, so it can come out this much wider than it measures.
pub const SLACK: f64 = 1.04;

/// One word of a label.
pub enum Word {
    Name(String),
    Cost(String),
    Tours(String),
    Reason(String),
    FoldSign,
    /// Room for a second rim.
    Space,
}

impl Word {
    pub fn width(&self) -> f64 {
        match self {
            Self::Name(text) | Self::Tours(text) | Self::Reason(text) => text_width(text, LABEL_SIZE),
            Self::Cost(text) => 1.04 * text_width(text, LABEL_SIZE),
            Self::FoldSign => FOLD_SIGN - SPACE,
            Self::Space => 0.0,
        }
    }
}

impl Node {
    pub(super) fn is_triangle(&self) -> bool {
        self.fold == Some(Fold::Folded) || self.progress == Progress::Forgotten
    }

    /// A triangle grows with the digits of its cost, and a disc stretches to hold a long name.
    pub(super) fn half_width(&self) -> f64 {
        if self.is_triangle() {
            return 7.0 + 3.6 * (self.cost.max(2) as f64).log10();
        }
        RADIUS.max(text_width(&self.name, NAME_SIZE) / 2.0 + 3.0)
    }

    /// The words on its left, from left to right.
    pub(super) fn label(&self) -> Vec<Word> {
        let mut words = Vec::new();
        if self.is_triangle() {
            words.push(Word::Name(self.name.clone()));
        }
        if self.progress == Progress::Forgotten {
            words.push(Word::Cost("?".to_owned()));
        } else if !self.reason.is_empty() {
            words.push(Word::Reason(self.reason.clone()));
        } else if self.leaf == Some(Leaf::Tour) {
            words.push(Word::Tours("tour".to_owned()));
        } else if self.leaf == Some(Leaf::DeadEnd) && self.progress == Progress::OnPath {
            words.push(Word::Reason("dead end".to_owned()));
        } else if self.fold.is_some() || self.cost == 1 {
            words.push(Word::Cost(grouped(self.cost)));
        }
        if self.tours > 0 && self.is_triangle() {
            words.push(Word::Tours(format!("({})", counted(self.tours, "tour"))));
        }
        if self.fold == Some(Fold::Unfolded) {
            words.push(Word::FoldSign);
        }
        if self.leaf == Some(Leaf::Tour) || (self.leaf.is_some() && self.progress == Progress::OnPath) {
            words.push(Word::Space);
        }
        words
    }
}

/// Near enough for spacing. Measuring hundreds of labels in the font itself would take too long.
fn text_width(text: &str, size: f64) -> f64 {
    let mut width = 0.0;
    for character in text.chars() {
        width += match character {
            ' ' | ',' | 'i' | 'j' | 'l' => 0.27,
            '(' | ')' | 'f' | 'r' | 't' => 0.36,
            '1' => 0.43,
            'm' | 'w' => 0.85,
            _ => 0.6,
        };
    }
    width * size
}
