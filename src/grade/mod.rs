//! Marking programs: an assignment, a class's hand-ins, a sandbox to run them in, and the reports.
//!
//! ```text
//! assignment -> answer key --+
//!                            +-> marking -> updates -> gradebook -> report, feedback
//! unpack -> hand-ins --------+      |
//!                          sandbox, run, meter -> result
//! ```

mod answer_key;
mod assignment;
mod case;
mod feedback;
mod gradebook;
mod hand_ins;
mod marking;
mod meter;
mod picture;
mod report;
mod result;
mod run;
mod sandbox;
mod unpack;

pub use self::answer_key::AnswerKey;
pub use self::assignment::Assignment;
pub use self::case::Case;
pub use self::feedback::write_feedback;
pub use self::gradebook::{Gradebook, Marks, Update};
pub use self::hand_ins::{HandIns, holds_programs};
pub use self::marking::{Listener, Own, mark_class, test_own};
pub use self::picture::Picture;
pub use self::report::{gradescope, json_of, junit, text_of};
pub use self::result::CaseResult;
pub use self::sandbox::Sandbox;
use crate::stop::Stopped;
use crate::workers::NoThreads;

/// Why some work gave no result. It is never a student's fault.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    #[error("It was stopped.")]
    Stopped,
    /// With a sentence.
    #[error("{0}")]
    Refused(String),
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

impl From<NoThreads> for Halt {
    fn from(error: NoThreads) -> Self {
        Self::Refused(crate::words::sentence(error))
    }
}
