//! The engine and the command line, against independent references.
#![allow(clippy::unwrap_used, clippy::expect_used)]

mod auto;
mod classic;
mod cli;
mod notation;
mod reference;
mod ron;
