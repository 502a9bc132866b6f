//! Knight's tours: find them, count them, verify them, and keep them in files.
//!
//! This is the engine of the Knight's Tour desktop app.
//!
//! ```
//! use knights_tour::{Board, Method, Outcome, Problem, Size};
//!
//! let size = Size::new(5, 5)?;
//! let problem = Problem::new(Board::new(size), size.parse_square("c3")?)?;
//! match Method::default().solve(&problem)?.outcome {
//!     Outcome::Found(tour) => assert_eq!(tour.len(), 25),
//!     other => panic!("there are 64 tours from c3, but got {other:?}"),
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Some of the engine is there only for the window.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

// Each layer uses only the ones above it.
mod words;

mod stop;

mod workers;

mod board;

mod tour;

mod solve;

mod count;

mod puzzle;

mod picture;

mod file;

mod program;

mod check;

mod grade;

mod experiment;

#[cfg(feature = "gui")]
mod job;

#[cfg(feature = "gui")]
mod state;

#[cfg(feature = "gui")]
mod gui;

mod cli;

pub use board::{Board, BoardError, Move, MoveOrder, Size, Square};
pub use count::{CountError, Counter, Estimate, TourCount, Tours};
pub use file::{Document, ReadError};
pub use solve::{
    Method, Outcome, Problem, Reason, Report, Rule, SearchEvent, SolveError, Strategy, TieBreak,
};
pub use tour::{Fault, FaultKind, Tour};

/// What this package's own programs, tests and benchmarks need. It can change in any release.
#[doc(hidden)]
pub mod internal {
    pub use crate::cli::run as cli_run;
    #[cfg(feature = "gui")]
    pub use crate::gui::{App, main as gui_main};
}
