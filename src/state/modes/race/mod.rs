//! Several methods on one problem.

pub mod lanes;
