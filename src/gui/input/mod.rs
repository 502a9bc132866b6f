//! The keyboard.

pub mod commands;
pub mod keys;
pub mod learn;
