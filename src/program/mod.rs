//! Watching a student's program: running it, reading its trace, and proving where it goes wrong.
//!
//! ```text
//! source -> process -> output -> trace -> follower -> steps, for a timeline
//!                                            |
//!                              skips, proof, order, repeats -> diagnosis
//! ```

mod diagnosis;
mod fault;
mod follower;
mod language;
mod order;
mod output;
mod process;
mod proof;
mod repeats;
mod skips;
mod source;
mod trace;
mod watch;

pub use self::diagnosis::{Diagnosis, Ending};
pub use self::fault::{Fault, FaultKind};
pub use self::language::Language;
pub use self::skips::Cause;
pub use self::source::{DEFAULT_INPUT, Program, filled_input};
pub use self::trace::{Line as TraceLine, begins_as_a_trace};
pub use self::watch::{Request, Viewer, watch};
