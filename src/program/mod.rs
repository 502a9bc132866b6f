//! Watching a student's program: running it, reading its trace, and proving where it goes wrong.
//!
//! ```text
//! source -> process -> output -> trace -> follower -> steps, for a timeline
//!                                            |
//!                              skips, proof, order, repeats -> diagnosis
//! ```

mod diagnosis;
mod fault;
mod files;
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

pub use self::diagnosis::{Diagnosis, Ending, telling_line};
pub use self::fault::{Fault, FaultKind};
pub use self::files::{MOST_FILES, NotOneProgram, ProgramFiles, beginning_of, files_below, is_junk};
pub use self::language::Language;
pub use self::output::{Event, Output, Tail};
pub use self::process::Process;
pub use self::skips::Cause;
pub use self::source::{
    DEFAULT_INPUT, Program, Source, as_input, cannot_run, filled_input, filled_names, private_folder,
};
pub use self::trace::{Counting, Line as TraceLine, begins_as_a_trace};
pub use self::watch::{Request, Viewer, watch};
