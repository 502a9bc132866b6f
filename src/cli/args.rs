//! The commands and their arguments. Options that several commands share have a module each.

use std::num::{NonZeroU64, NonZeroUsize};
use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::{Args, Parser, ValueEnum, value_parser};

use super::board::{BoardArgs, MaskArgs};
use super::mark::MarkArgs;
use super::method::{MethodArgs, SearchArgs};
use super::output::{OutputArgs, ReportArgs};
use super::read::TransformArgs;
use super::test::TestArgs;
use super::watch::WatchArgs;
use crate::board::{BoardError, Rotation, Size};
use crate::count::{CountMethod, Share};
use crate::grade::Assignment;
use crate::puzzle::Level;
use crate::workers::MOST_THREADS;

const AFTER_HELP: &str = "\
Exit codes: 0 a tour or a count; 1 no tour, or an illegal or unfinished one; 2 bad arguments or files; 3 undecided.
For the window, run knights-tour.";

/// The most runs of an experiment on one board.
const MOST_RUNS: u64 = 1_000_000_000_000;

/// The options of `solve` that a search among clues cannot honour.
const NOT_WITH_CLUES: [&str; 13] = [
    "mask",
    "invert_mask",
    "holes",
    "closed",
    "strategy",
    "tie_break",
    "move_order",
    "rule",
    "prune",
    "seed",
    "symmetry",
    "shuffle",
    "aim",
];

/// The options of `solve` that the search for the longest path cannot honour.
const NOT_WITH_LONGEST: [&str; 12] = [
    "end",
    "closed",
    "symmetry",
    "clues",
    "strategy",
    "tie_break",
    "move_order",
    "rule",
    "prune",
    "seed",
    "shuffle",
    "aim",
];

/// Find, count, check and convert knight's tours.
#[derive(Parser)]
#[command(name = "knights-tour-cli", version, after_help = AFTER_HELP)]
pub enum Command {
    /// Find a tour, or say why there is none
    Solve(SolveArgs),
    /// Print every tour
    List(ListArgs),
    /// Count the tours of a board, or estimate their number
    Count(CountArgs),
    /// Run a strategy many times, and count how the runs end
    Experiment(ExperimentArgs),
    /// Make a puzzle: a few numbers that exactly one tour fits
    Puzzle(PuzzleArgs),
    /// Mark every answer in some files and folders
    Check(CheckArgs),
    /// Follow your own program's search, and find its first fault
    Watch(WatchArgs),
    /// Print a program to start from, with everything but the search
    Starter {
        /// Its language
        #[arg(value_parser = ["python", "c", "java"], ignore_case = true)]
        language: String,
    },
    /// Run your own program on the cases of an assignment
    Test(TestArgs),
    /// Run a class's programs in a sandbox, and give a gradebook
    Mark(MarkArgs),
    /// Print a ready assignment, to use or to change
    Assignment {
        /// Which one
        #[arg(value_parser = Assignment::READY.map(|(name, _)| name))]
        name: String,
    },
    /// Write a file's tour in another format, or turned, mirrored or reversed
    Convert {
        /// The file, or - for standard input
        file: PathBuf,
        /// Which of the file's answers to take, from 1
        #[arg(long, value_name = "N")]
        answer: Option<NonZeroUsize>,
        #[command(flatten)]
        changes: TransformArgs,
        #[command(flatten)]
        output: OutputArgs,
    },
    /// Write manual pages and shell completions into a folder, for a package
    #[command(hide = true)]
    Generate { folder: PathBuf },
}

#[derive(Args)]
pub struct CheckArgs {
    /// A file, a folder, or - for standard input
    #[arg(value_name = "PATH", required = true)]
    pub paths: Vec<PathBuf>,
    /// The board that was set: 8, or 5x6 for 5 rows and 6 columns
    #[arg(long, value_name = "BOARD")]
    pub board: Option<Size>,
    #[command(flatten)]
    pub mask: MaskArgs,
    /// The square that a tour must start on [default: the mask's start, or any]
    #[arg(long, value_name = "SQUARE")]
    pub start: Option<String>,
    /// The square that a tour must end on
    #[arg(long, value_name = "SQUARE")]
    pub end: Option<String>,
    /// A tour must end a knight's move from its start
    #[arg(long)]
    pub closed: bool,
    /// A tour must not end a knight's move from its start
    #[arg(long, conflicts_with = "closed")]
    pub open: bool,
    /// A puzzle whose numbers a tour must keep: a grid of clues, or a saved one. It gives the board
    #[arg(long, value_name = "FILE", conflicts_with = "mask")]
    pub clues: Option<PathBuf>,
    /// Each file must hold all the tours, each once
    #[arg(long)]
    pub all: bool,
    /// Each file must give the number of tours
    #[arg(long, conflicts_with = "all")]
    pub count: bool,
    #[command(flatten)]
    pub output: ReportArgs,
}

#[derive(Args)]
#[command(mut_arg("size", |size| size.required_unless_present("clues")))]
pub struct SolveArgs {
    #[command(flatten)]
    pub board: BoardArgs,
    /// Like e4, or ROW,COL from 0 at the top left, or any to let the solver choose [default: the mask's start, or
    /// the first square]
    #[arg(long, value_name = "SQUARE")]
    pub start: Option<String>,
    /// The square that the tour must end on
    #[arg(long, value_name = "SQUARE")]
    pub end: Option<String>,
    /// The tour must end a knight's move from its start
    #[arg(long)]
    pub closed: bool,
    /// The tour must be closed, and unchanged by this turn of the board
    #[arg(long, value_parser = one_of(&Rotation::ALL, Rotation::name))]
    pub symmetry: Option<Rotation>,
    /// A grid in which some numbers are given, or a saved puzzle. It has a search of its own, and needs no BOARD
    #[arg(long, value_name = "FILE", conflicts_with_all = NOT_WITH_CLUES)]
    pub clues: Option<PathBuf>,
    /// Give the longest path from the start, even if it is no tour, and say whether that is proved
    #[arg(long, conflicts_with_all = NOT_WITH_LONGEST)]
    pub longest: bool,
    #[command(flatten)]
    pub method: MethodArgs,
    /// Stop undecided after this long. Annealing runs for this long, and gives its best tour
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Args)]
pub struct PuzzleArgs {
    #[command(flatten)]
    pub board: BoardArgs,
    /// How hard it is
    #[arg(long, default_value_t, value_parser = one_of(Level::ALL, Level::summary))]
    pub level: Level,
    /// Each seed gives a puzzle of its own
    #[arg(long, value_name = "N", default_value_t)]
    pub seed: u64,
    /// Make a worksheet of this many puzzles, followed by their answers, as pdf or grid
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=600))]
    pub count: Option<u16>,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Args)]
pub struct ListArgs {
    #[command(flatten)]
    pub board: BoardArgs,
    /// Like e4, or ROW,COL from 0 at the top left [default: the mask's start, or every square in turn]
    #[arg(long, value_name = "SQUARE")]
    pub start: Option<String>,
    /// The square that the tours must end on
    #[arg(long, value_name = "SQUARE")]
    pub end: Option<String>,
    /// The tours must end a knight's move from their start
    #[arg(long)]
    pub closed: bool,
    #[command(flatten)]
    pub search: SearchArgs,
    /// Stop after this many tours
    #[arg(long, value_name = "N")]
    pub limit: Option<NonZeroU64>,
    /// How to write each tour
    #[arg(long, value_enum, default_value_t)]
    pub format: ListFormat,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
pub enum ListFormat {
    /// Its squares by name, on one line
    #[default]
    Moves,
    /// The board with each square's move number, and a blank line between boards
    Grid,
    /// An array with an object for each tour, one to a line
    Json,
}

#[derive(Args)]
pub struct CountArgs {
    #[command(flatten)]
    pub board: BoardArgs,
    /// Count closed tours, each once whatever its start and direction
    #[arg(long)]
    pub closed: bool,
    /// Count only the tours from this square
    #[arg(long, value_name = "SQUARE")]
    pub start: Option<String>,
    /// Also give the number of tours from each square
    #[arg(long)]
    pub per_square: bool,
    /// How to count exactly [default: auto]
    #[arg(long, value_enum)]
    pub method: Option<CountMethod>,
    /// Estimate, with a 95% interval, unless the exact count is quick
    #[arg(long)]
    pub estimate: bool,
    /// The seed of the estimate [default: 0]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=i64::from(MOST_THREADS)))]
    pub threads: Option<u16>,
    /// The most memory to use, in megabytes [default: 60% of what is free]
    #[arg(long, value_name = "N")]
    pub memory_mb: Option<usize>,
    /// Record each finished part of the count here, and skip those that are recorded
    #[arg(long, value_name = "FOLDER")]
    pub journal: Option<PathBuf>,
    /// Count only the Ith of N shares of the parts, from 1
    #[arg(long, value_name = "I/N", requires = "journal")]
    pub part: Option<Share>,
    /// Stop after this long
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true)]
    pub time_limit: Option<Duration>,
    /// What to write
    #[arg(long, value_enum, default_value_t)]
    pub format: TextOrJson,
}

#[derive(Clone, Copy, Default, ValueEnum)]
pub enum TextOrJson {
    #[default]
    Text,
    Json,
}

#[derive(Args)]
pub struct ExperimentArgs {
    /// 8, or 5x6 for 5 rows and 6 columns
    #[arg(value_name = "BOARD", required = true, value_parser = one_of_several_sizes)]
    pub sizes: Vec<Size>,
    #[command(flatten)]
    pub method: MethodArgs,
    /// The start of every run [default: each square in turn, in row order]
    #[arg(long, value_name = "SQUARE")]
    pub start: Option<String>,
    /// With fewer runs than squares, spread the starts over the whole board
    #[arg(long, conflicts_with = "start")]
    pub spread: bool,
    /// How many runs to make on each board, each with the next seed [default: one for each square]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MOST_RUNS))]
    pub runs: Option<u64>,
    /// Stop a run that needs more placements [default: 20000000, or one for each square if that is more]
    #[arg(long, value_name = "PLACEMENTS", value_parser = value_parser!(u64).range(1..))]
    pub budget: Option<u64>,
    /// How many threads to use [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=i64::from(MOST_THREADS)))]
    pub threads: Option<u16>,
    #[command(flatten)]
    pub output: ReportArgs,
}

impl ValueEnum for CountMethod {
    fn value_variants<'a>() -> &'a [Self] {
        &[Self::Auto, Self::Backtracking]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        Some(match self {
            Self::Auto => PossibleValue::new("auto").help("Count both halves of the board, and join them"),
            Self::Backtracking => PossibleValue::new("backtracking").help("Walk every tour, one by one"),
        })
    }
}

/// Takes the word for one of `choices`, and lists them all in the help.
pub fn one_of<T>(choices: &[T], help: fn(T) -> &'static str) -> impl TypedValueParser<Value = T>
where
    T: Copy + ToString + FromStr<Err = BoardError> + Send + Sync + 'static,
{
    let values = choices.iter().map(|&choice| PossibleValue::new(choice.to_string()).help(help(choice)));
    PossibleValuesParser::new(values).try_map(|word| word.parse::<T>())
}

/// Where several boards can be named, `5,6` may as well mean two of them.
fn one_of_several_sizes(text: &str) -> Result<Size, String> {
    let size = text.parse::<Size>().map_err(|error| error.to_string())?;
    let (rows, cols) = (size.rows(), size.cols());
    if text.replace(' ', "") == format!("{rows},{cols}") {
        return Err(format!("write {rows}x{cols} for one board, or {rows} {cols} for two"));
    }
    Ok(size)
}

/// A time too long to hold becomes the longest.
pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    match text.parse::<f64>() {
        Ok(seconds) if seconds >= 0.0 => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
        _ => Err("it must be a number of seconds, such as 10 or 0.5"),
    }
}
