//! How many tours the board has.

pub mod counting;
pub mod start_map;
