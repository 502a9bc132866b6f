//! Changing a path by flips, without ever losing a square.
//!
//! A flip links the path's end to an earlier square, and reverses all that came after that square.
//! If E is a move from B, then A B C D E becomes A B E D C. Graph theory calls it a Pósa rotation.
//!
//! - [`folded`] is the board that the path lies on. Under a symmetry, it is one part of the real one.
//! - [`path`] makes the flips.
//! - [`form`] says which paths are tours, and turns the one into the other.

mod folded;
mod form;
mod path;

pub use self::folded::{FoldedBoard, Node};
pub use self::form::Form;
pub use self::path::{Flip, FlipPath};

/// The smallest board to flip on. A shorter path may have no move that a flip could exchange.
pub const FEWEST_ORBITS: usize = 4;

/// The random numbers of all work by flips. They are the same on every machine.
pub type Random = rand_pcg::Pcg64Mcg;

/// Metropolis's rule: the chance of making a change with this loss, once that is divided by the temperature.
///
/// The system's `exp` differs between platforms in its last bit, which would send a seed another way.
/// libm's does not, and rounding its 64-bit result gives the nearest `f32`.
#[inline]
pub fn chance(loss: f32) -> f32 {
    if loss <= 0.0 { 1.0 } else { libm::exp(-f64::from(loss)) as f32 }
}
