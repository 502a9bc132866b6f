//! The choices that come back at the next launch.

use serde::{Deserialize, Serialize};

use crate::board::{MoveOrder, Size};
use crate::file::word;
use crate::solve::{Method, Strategy, TieBreak};
use crate::words::grouped;

/// Everything that is remembered. Values are checked as they are read.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The size last chosen in the panel.
    #[serde(with = "word")]
    pub size: Size,
    pub rectangle: bool,
    #[serde(with = "SavedMethod")]
    pub method: Method,
    pub speed: Speed,
    pub theme: Theme,
    pub hide_numbers: bool,
    pub hide_lines: bool,
    pub show_starts: bool,
    /// Whether the right panel is open. Left unsaid, that depends on the window's width.
    pub details: Option<bool>,
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Method")]
struct SavedMethod {
    #[serde(with = "word")]
    strategy: Strategy,
    #[serde(with = "word")]
    tie_break: TieBreak,
    #[serde(with = "word")]
    move_order: MoveOrder,
    seed: u64,
}

/// Light or dark.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

/// How fast steps are played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Speed {
    /// Fast enough to cover the board in a few seconds.
    #[default]
    Fitted,
    PerSecond(std::num::NonZeroU32),
    FlatOut,
}

impl Speed {
    /// The fixed speeds on offer, slowest first.
    pub fn fixed() -> impl DoubleEndedIterator<Item = Self> {
        let rates = [1, 2, 4, 8, 20, 100, 1000, 10_000, 100_000, 1_000_000];
        rates.into_iter().filter_map(std::num::NonZeroU32::new).map(Self::PerSecond).chain([Self::FlatOut])
    }

    /// Steps a second on a board of this many squares.
    pub fn rate(self, squares: usize) -> f64 {
        match self {
            Self::Fitted if squares > 40_000 => squares as f64,
            Self::Fitted => (squares as f64 / 8.0).max(4.0).round(),
            Self::PerSecond(rate) => rate.get().into(),
            Self::FlatOut => f64::INFINITY,
        }
    }

    pub fn faster(self, squares: usize) -> Self {
        Self::fixed().find(|speed| speed.rate(squares) > self.rate(squares)).unwrap_or(self)
    }

    pub fn slower(self, squares: usize) -> Self {
        Self::fixed().rfind(|speed| speed.rate(squares) < self.rate(squares)).unwrap_or(self)
    }

    pub fn name(self) -> String {
        match self {
            Self::Fitted => "Speed to suit".to_owned(),
            Self::PerSecond(rate) if rate.get() == 1 => "1 step / s".to_owned(),
            Self::PerSecond(rate) => format!("{} steps / s", grouped(rate)),
            Self::FlatOut => "Flat out".to_owned(),
        }
    }
}
