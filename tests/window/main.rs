//! What a user does in the window, with no display.
#![allow(clippy::unwrap_used, clippy::expect_used)]

mod checking;
mod comparing;
mod conditions;
mod counting;
mod desktop;
mod exchange;
mod exporting;
mod files;
mod first_minute;
mod keepers;
mod keyboard;
mod lessons;
mod maps;
mod marking;
mod notation;
mod painted;
mod paper;
#[path = "../engine/pdf.rs"]
#[allow(dead_code)]
mod pdf;
mod playing;
mod presenting;
mod programs;
mod puzzles;
mod random_input;
mod rules;
mod saving;
mod snapshots;
mod solving;
#[path = "../engine/student.rs"]
#[allow(dead_code)]
mod student;
mod teaching;
mod transforming;
mod tree;
mod user;
