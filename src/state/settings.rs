//! The choices that come back at the next launch.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::Setup;
use crate::board::{Board, MoveOrder, Notation, Size};
use crate::file::{is_default, word};
use crate::picture::Look;
use crate::puzzle::Level;
use crate::solve::{Aim, Method, Rule, Strategy, TieBreak};
use crate::words::grouped;

/// Everything that is remembered. Values are checked as they are read.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    /// The size last chosen in the panel.
    #[serde(with = "word")]
    pub size: Size,
    pub rectangle: bool,
    #[serde(with = "SavedMethod")]
    pub method: Method,
    /// The methods of a race. They take their seed and move order from `method`.
    #[serde(skip)]
    pub entrants: Vec<Method>,
    pub speed: Speed,
    pub theme: Theme,
    pub notation: Notation,
    pub zoom: ZoomLevel,
    /// Not remembered, since a first screen with no squares would confuse.
    #[serde(skip)]
    pub look: Look,
    pub start_paused: bool,
    pub layers: BTreeSet<Layer>,
    /// Whether a free game says, after each move, if it can still be finished.
    pub tells_outlook: bool,
    /// Whether Play leaves the legal moves unmarked.
    #[serde(skip_serializing_if = "is_default")]
    pub hides_legal_moves: bool,
    /// Whether a puzzle's time is told only at its end.
    #[serde(skip_serializing_if = "is_default")]
    pub hides_clock: bool,
    /// Whether a finished tour is given with its crossings, turns and symmetry, and any records.
    #[serde(skip_serializing_if = "is_default")]
    pub shows_measures: bool,
    #[serde(skip_serializing_if = "is_default")]
    pub best_times: BestTimes,
    /// The most placements from each square, in Every start.
    pub budget: u64,
    /// Whether the left and the right panel are open. Left unsaid, that depends on the window's width.
    pub sidebar: Option<bool>,
    pub details: Option<bool>,
    /// Whether a presentation shows the pseudocode and the stack.
    pub presented_code: bool,
    /// The latest first.
    pub recent: Vec<PathBuf>,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            size: Size::CHESS,
            rectangle: false,
            method: Method::default(),
            entrants: vec![Method::new(Strategy::Backtracking), Method::new(Strategy::Warnsdorff)],
            speed: Speed::default(),
            theme: Theme::default(),
            notation: Notation::default(),
            zoom: ZoomLevel::default(),
            look: Look::default(),
            start_paused: false,
            layers: [Layer::Numbers, Layer::Path, Layer::Choices].into(),
            tells_outlook: true,
            hides_legal_moves: false,
            hides_clock: false,
            shows_measures: false,
            best_times: BestTimes::default(),
            budget: 20_000_000,
            sidebar: None,
            details: None,
            presented_code: false,
            recent: Vec::new(),
        }
    }
}

impl Settings {
    /// How many methods can race.
    pub const ENTRANTS: RangeInclusive<usize> = 2..=4;

    /// A name that is not valid Unicode cannot be stored, and would keep all settings from being saved.
    pub fn remember(&mut self, path: &Path) {
        const MOST_RECENT: usize = 8;
        self.recent.retain(|other| other != path);
        if path.to_str().is_some() {
            self.recent.insert(0, path.to_owned());
        }
        self.recent.truncate(MOST_RECENT);
    }

    pub fn shows(&self, layer: Layer) -> bool {
        self.layers.contains(&layer)
    }

    /// Of the layers that colour the squares, each turns the others off.
    pub fn toggle(&mut self, layer: Layer) {
        if self.layers.remove(&layer) {
            return;
        }
        let colouring = [Layer::Starts, Layer::Heat, Layer::CutOff];
        if colouring.contains(&layer) {
            self.layers.retain(|other| !colouring.contains(other));
        }
        self.layers.insert(layer);
    }
}

/// The seconds of the quickest solution, for each size of board and level of puzzle.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct BestTimes(BTreeMap<String, u64>);

impl BestTimes {
    pub fn of(&self, board: &Board, level: Level) -> Option<Duration> {
        self.0.get(&Self::key(board, level)).copied().map(Duration::from_secs)
    }

    /// Keeps the time if it is the best.
    pub fn enter(&mut self, board: &Board, level: Level, time: Duration) {
        let best = self.0.entry(Self::key(board, level)).or_insert(u64::MAX);
        *best = time.as_secs().min(*best);
    }

    /// Such as `6x6 36 easy`. The number of squares tells a shape from its rectangle.
    fn key(board: &Board, level: Level) -> String {
        format!("{}x{} {} {level}", board.size().rows(), board.size().cols(), board.square_count())
    }
}

/// Something that the board can show or leave out.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Layer {
    Numbers,
    Path,
    /// A strategy's candidate moves.
    Choices,
    Starts,
    Heat,
    /// The exits of each legal move, in Play.
    Exits,
    /// The search tree, beside the board.
    Tree,
    CutOff,
    /// Roget's diamonds and squares, in Play.
    Systems,
}

impl Layer {
    pub const fn name(self) -> &'static str {
        match self {
            Self::Numbers => "Move numbers",
            Self::Path => "Path",
            Self::Choices => "Candidate moves",
            Self::Starts => "Squares that can start a tour",
            Self::Heat => "Where the search spent its time",
            Self::Exits => "Exits of each move",
            Self::Tree => "Search tree",
            Self::CutOff => "Squares that are cut off",
            Self::Systems => "Diamonds and squares",
        }
    }

    /// Why it cannot be shown on this board, if so.
    pub fn obstacle(self, setup: &Setup) -> Option<&'static str> {
        match self {
            _ if setup.board.size().is_small() => None,
            Self::Starts if !setup.is_covered_by_theory() => {
                Some("With holes or a chosen end, this is only for boards of up to 200×200.")
            }
            Self::Heat => Some("The heat map is only for boards of up to 200×200."),
            Self::Tree | Self::CutOff => Some("This is only for boards of up to 200×200."),
            _ => None,
        }
    }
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
    #[serde(default, with = "word")]
    rule: Rule,
    #[serde(default)]
    orders_by_rule: bool,
    #[serde(default)]
    prune: bool,
    #[serde(default)]
    find_all: bool,
    #[serde(skip)]
    shuffle: bool,
    #[serde(default, with = "word")]
    aim: Aim,
    #[serde(skip)]
    annealing_time: Option<Duration>,
}

/// Light or dark.
#[derive(Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Theme {
    #[default]
    System,
    Light,
    Dark,
}

/// The size of text and controls that the user chose, in per cent.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "u32", into = "u32")]
pub struct ZoomLevel(u32);

impl ZoomLevel {
    const STEP: u32 = 10;

    pub fn larger(self) -> Self {
        Self::from(self.0 + Self::STEP)
    }

    pub fn smaller(self) -> Self {
        Self::from(self.0 - Self::STEP)
    }

    /// 1.5 for 150%.
    pub fn factor(self) -> f32 {
        self.0 as f32 / 100.0
    }
}

impl Default for ZoomLevel {
    fn default() -> Self {
        Self(100)
    }
}

impl From<u32> for ZoomLevel {
    fn from(per_cent: u32) -> Self {
        Self(per_cent.clamp(50, 300))
    }
}

impl From<ZoomLevel> for u32 {
    fn from(level: ZoomLevel) -> Self {
        level.0
    }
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
            Self::Fitted if squares > Size::SMALL_AREA => squares as f64,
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
            Self::Fitted => "Auto speed".to_owned(),
            Self::PerSecond(rate) if rate.get() == 1 => "1 step / s".to_owned(),
            Self::PerSecond(rate) => format!("{} steps / s", grouped(rate)),
            Self::FlatOut => "Full speed".to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn the_settings_of_the_first_release_open_whole() {
        let file = include_str!("../../tests/data/release-0.1-settings.ron");
        let stored: HashMap<String, String> = ron::from_str(file).unwrap();
        let settings: Settings = ron::from_str(&stored["settings"]).unwrap();

        assert_eq!(settings.size, Size::new(6, 9).unwrap());
        assert_eq!(settings.method.strategy, Strategy::Euler);
        assert_eq!(settings.method.tie_break, TieBreak::Random);
        assert_eq!(settings.method.move_order, MoveOrder::default().swapped(0, 1));
        assert_eq!(settings.method.seed, 7);
        assert_eq!(settings.speed.rate(1), 20.0);
        assert!(settings.theme == Theme::Light);
        assert!(settings.rectangle && settings.start_paused && settings.presented_code);
        assert!(settings.layers == [Layer::Path, Layer::Choices, Layer::Heat].into());
        assert_eq!(settings.notation, Notation::default());
        assert_eq!(settings.budget, 1_000_000);
        assert_eq!((settings.sidebar, settings.details), (Some(true), Some(false)));
        assert_eq!(settings.recent, ["tours/well.ron", "tours/Étude.ron"].map(PathBuf::from));
    }

    #[test]
    fn the_settings_of_the_second_release_open_whole() {
        let file = include_str!("../../tests/data/release-0.2-settings.ron");
        let stored: HashMap<String, String> = ron::from_str(file).unwrap();
        let settings: Settings = ron::from_str(&stored["settings"]).unwrap();

        assert!(settings.shows(Layer::Tree) && settings.entrants == Settings::default().entrants);
        assert_eq!(ron::to_string(&settings).unwrap(), stored["settings"]);
    }
}
