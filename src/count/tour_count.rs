//! A number of tours.

use std::fmt;

use num_bigint::BigUint;

/// A number of tours, however large. It shows as decimal digits.
///
/// ```
/// use knights_tour::{Board, Counter, Size, TourCount, Tours};
///
/// let count = Counter::new().count(&Board::new(Size::new(3, 100)?), Tours::Closed)?;
/// assert!(count > TourCount::from(u128::MAX));
/// assert_eq!(count.to_u128(), None);
/// println!("{count}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TourCount(BigUint);

impl TourCount {
    pub(super) fn new(count: BigUint) -> Self {
        Self(count)
    }

    /// The number, if it fits.
    pub fn to_u128(&self) -> Option<u128> {
        u128::try_from(&self.0).ok()
    }
}

impl From<u128> for TourCount {
    fn from(count: u128) -> Self {
        Self(BigUint::from(count))
    }
}

impl fmt::Display for TourCount {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.0, f)
    }
}
