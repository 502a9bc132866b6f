//! The engine and the command line, against independent references.
#![allow(clippy::unwrap_used, clippy::expect_used)]

#[cfg(unix)]
mod assignments;
mod auto;
mod check;
mod claims;
mod classic;
mod cli;
mod conditions;
mod count;
mod divide;
mod exchange;
mod experiment;
mod journal;
mod keepers;
mod library;
mod longest;
#[cfg(target_os = "linux")]
mod memory_limit;
mod notation;
mod options;
mod outputs;
mod paper;
mod pdf;
mod puzzle;
mod random;
mod random_problem;
mod reference;
mod released;
mod ron;
mod rules;
mod student;
mod transform;
mod watch;
#[cfg(unix)]
mod writing;
