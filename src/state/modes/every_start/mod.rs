//! One method, run from every square.

pub mod survey;
