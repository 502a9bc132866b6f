//! The shape of a RON file. `docs/file-format.md` describes it for people.

use std::borrow::Cow;
use std::fmt::Display;
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, de};

use super::word;
use crate::board::{BoardError, MoveOrder, Rotation, Size};
use crate::file::Origin;
use crate::solve::{Aim, Method, Rule, Setting, Strategy, TieBreak};

/// The newest format that this release reads. A file is written in the oldest that can hold it.
const VERSION: u64 = 3;

/// A whole file. `L` is a list of lines: borrowed when read, and made on the fly when written.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields, bound(deserialize = "L: Deserialize<'de> + Default, 'de: 'a"))]
pub struct KnightsTour<'a, L> {
    #[serde(deserialize_with = "known_version")]
    pub version: u64,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    pub title: Cow<'a, str>,
    #[serde(default, skip_serializing_if = "str::is_empty")]
    pub note: Cow<'a, str>,
    #[serde(deserialize_with = "side")]
    pub rows: u16,
    #[serde(deserialize_with = "side")]
    pub cols: u16,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub holes: Option<L>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub must_close: bool,
    #[serde(default, skip_serializing_if = "Option::is_none", borrow)]
    pub must_end_on: Option<Excerpt<'a>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub must_have_symmetry: Option<Word<Rotation>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub found_by: Option<FoundBy>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub game: bool,
    #[serde(default, skip_serializing_if = "Option::is_none", borrow)]
    pub puzzle: Option<Puzzle<'a>>,
    #[serde(borrow)]
    pub path: Path<'a, L>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Puzzle<'a> {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// Each given number, with its square.
    #[serde(borrow)]
    pub clues: Vec<(usize, Excerpt<'a>)>,
    /// The fields from here on need version 3. These numbers are written besides those of the path.
    #[serde(default, skip_serializing_if = "Vec::is_empty", borrow)]
    pub numbers: Vec<(usize, Excerpt<'a>)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty", borrow)]
    pub marks: Vec<(usize, Excerpt<'a>)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seconds: Option<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hints: u32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub solution_shown: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub being_set: bool,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub enum Path<'a, L> {
    /// Square names with spaces between them.
    Squares(L),
    /// One digit for each move: its place in the default move order.
    Moves {
        #[serde(borrow)]
        start: Excerpt<'a>,
        digits: L,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FoundBy {
    #[serde(with = "word")]
    pub strategy: Strategy,
    #[serde(default, skip_serializing_if = "is_default", with = "word")]
    pub tie_break: TieBreak,
    #[serde(default, skip_serializing_if = "is_default", with = "word")]
    pub move_order: MoveOrder,
    #[serde(default, skip_serializing_if = "is_default")]
    pub seed: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rule: Option<Word<Rule>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub prune: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub find_all: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub shuffle: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub aim: Option<Word<Aim>>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub placements: u64,
}

/// A value that is spelt as on the command line.
#[derive(Serialize, Deserialize)]
#[serde(transparent, bound(serialize = "T: Display", deserialize = "T: FromStr<Err = BoardError>"))]
pub struct Word<T>(#[serde(with = "word")] pub T);

impl FoundBy {
    /// Options that the strategy does not read are left out, so that they need no newer version.
    pub fn of(Origin { method, placements }: Origin) -> Self {
        let is_depth_first = method.strategy.reads(Setting::DepthFirst);
        let has_own_rule = method.strategy.reads(Setting::Rule) || (is_depth_first && method.orders_by_rule);
        Self {
            strategy: method.strategy,
            tie_break: method.tie_break,
            move_order: method.move_order,
            seed: method.seed,
            rule: if has_own_rule { Some(Word(method.rule)) } else { None },
            prune: is_depth_first && method.prune,
            find_all: method.finds_all(),
            shuffle: method.shuffle && method.strategy.reads(Setting::Shuffle),
            aim: if method.strategy.reads(Setting::Aim) { Some(Word(method.aim)) } else { None },
            placements,
        }
    }

    pub fn origin(self) -> Origin {
        let Self { strategy, tie_break, move_order, seed, prune, find_all, shuffle, placements, .. } = self;
        let mut method =
            Method { strategy, tie_break, move_order, seed, prune, find_all, shuffle, ..Method::default() };
        if let Some(Word(aim)) = self.aim {
            method.aim = aim;
        }
        if let Some(Word(rule)) = self.rule {
            method.rule = rule;
            method.orders_by_rule = strategy.reads(Setting::DepthFirst);
        }
        Origin { method, placements }
    }

    /// The oldest format that can hold it.
    pub fn version(&self) -> u64 {
        let has_newer_option =
            self.rule.is_some() || self.prune || self.find_all || self.shuffle || self.aim.is_some();
        if has_newer_option { 2 } else { 1 }
    }
}

/// A string that stays a slice of the file where it can, so that a fault in it can be located.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
pub struct Excerpt<'a>(#[serde(borrow)] pub Cow<'a, str>);

/// Optional values are written bare, without `Some(…)`.
pub fn options() -> ron::Options {
    ron::Options::default().with_default_extension(ron::extensions::Extensions::IMPLICIT_SOME)
}

/// Whether a field can be left out of a file.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The version comes first, so a newer file is named as such before its new fields are met.
fn known_version<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
    match u64::deserialize(deserializer)? {
        0 => Err(de::Error::custom("there is no format version 0")),
        version @ ..=VERSION => Ok(version),
        newer => Err(de::Error::custom(format!(
            "the file has format version {newer}, and this program reads up to version {VERSION}; \
             a newer Knight's Tour will open it"
        ))),
    }
}

fn side<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u16, D::Error> {
    Size::side(u64::deserialize(deserializer)?).map_err(de::Error::custom)
}
