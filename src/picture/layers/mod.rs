//! The parts of a scene, each painted by a file of its own.

pub mod choices;
pub mod coordinates;
pub mod marks;
pub mod path;
pub mod squares;
pub mod tiles;
