//! What each mode adds to the window.

pub mod count;
pub mod race;
