//! How many tours the board has.

pub mod counts;
pub mod start_map;
