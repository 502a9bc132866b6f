//! The user moves the knight.

pub mod game;
pub mod outlook;
