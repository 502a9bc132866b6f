//! Marking: an assignment, the files that answer it, and the verdict on each answer.

mod assignment;
mod mark;
mod verdict;
mod walk;

pub use assignment::Assignment;
pub use mark::{Mark, MarkedAnswer, mark_all, mark_file};
pub use verdict::Verdict;
pub use walk::Walk;
