//! The keyboard.

pub mod commands;
pub mod keys;
