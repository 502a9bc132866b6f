//! Which loose ends belong to the same piece of path, as one number.
//!
//! Number the k loose ends, or *points*, from 0. The last has one of the k − 1 others as its mate, and
//! that is the lowest digit of the pairing's *rank*. Take that pair away, give the last point that is
//! left the mate's number, and rank the rest in the same way. The three pairings of four points are:
//!
//! | Rank | Pairs |
//! |---|---|
//! | 0 | 3–0, 1–2 |
//! | 1 | 3–1, 0–2 |
//! | 2 | 3–2, 0–1 |

pub type Rank = u32;

/// The ranks of any more points would not fit.
pub const MOST_POINTS: usize = 20;

/// In place of a rank: the pieces of path have closed into a loop too early.
pub const LOOP: Rank = Rank::MAX;

/// The mate of each point. The length is a power of two, so that masking an index proves it in range.
type Mates = [u8; 32];

/// The last point of each pair that needs a digit. Loops over a constant list are unrolled,
/// which turns their divisions into multiplications.
const LAST_POINTS: [usize; 9] = [19, 17, 15, 13, 11, 9, 7, 5, 3];

/// How many pairings so many points have: 1 × 3 × 5 × … × (points − 1).
#[inline]
pub fn pairings(points: usize) -> usize {
    [1, 1, 3, 15, 105, 945, 10_395, 135_135, 2_027_025, 34_459_425, 654_729_075][points / 2]
}

/// Something that happens to a pairing. It depends only on the numbers of the points, not on their squares.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    /// A move between two squares, the one in the lower slot first.
    Link(Place, Place),
    /// Two points exchange their numbers.
    Swap(usize, usize),
}

/// Where a square stands among the points.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Place {
    pub points_below: usize,
    /// A loose end stops being a point when it gets another move. A square with no move yet becomes one.
    pub is_loose: bool,
}

/// A change to the pairings of so many points, made ready to be applied to many.
pub struct Changer {
    change: Change,
    points_before: usize,
    points_after: usize,
    /// The new number of each point.
    renumbered: Mates,
    /// The new number of each square of a link.
    linked: [u8; 2],
    /// As `renumbered`, but a loose end that only moves on to another square is given that square's number.
    new_digits: Mates,
}

/// Numbers that no point has, for the two that a link may take away.
const SPARE: [u8; 2] = [30, 31];

impl Changer {
    pub fn new(change: Change, points: usize) -> Self {
        let mut renumbered: Mates = std::array::from_fn(|point| point as u8);
        let mut linked = SPARE;
        let mut points_after = points;
        match change {
            Change::Swap(one, other) => renumbered.swap(one, other),
            Change::Link(one, other) => {
                points_after = 0;
                for (point, number) in renumbered.iter_mut().enumerate().take(points + 1) {
                    let mut stays = point < points;
                    for (index, place) in [one, other].into_iter().enumerate() {
                        if place.points_below == point && place.is_loose {
                            *number = SPARE[index];
                            stays = false;
                        } else if place.points_below == point {
                            linked[index] = points_after as u8;
                            points_after += 1;
                        }
                    }
                    if stays {
                        *number = points_after as u8;
                        points_after += 1;
                    }
                }
            }
        }
        let new_digits = renumbered.map(|number| match number {
            number if number == SPARE[0] => linked[1],
            number if number == SPARE[1] => linked[0],
            number => number,
        });
        Self { change, points_before: points, points_after, renumbered, linked, new_digits }
    }

    /// Whether the last two points are still the last two afterwards.
    ///
    /// Then the lowest digit of a rank changes by itself, and the rest changes as a rank of two points fewer does.
    pub fn spares_the_last_two(&self) -> bool {
        let points_involved = match self.change {
            Change::Link(_, higher) => higher.points_below + usize::from(higher.is_loose),
            Change::Swap(one, other) => one.max(other) + 1,
        };
        points_involved + 2 <= self.points_before
    }

    /// If it spares the last two points, the rank after the change, given what it makes of `rank / (points - 1)`.
    #[inline(always)]
    pub fn apply_to_last_digit(&self, rank: Rank, digit: Rank, new_rest: Rank) -> Rank {
        let new_digit = self.new_digits[index(digit as u8)];
        if new_digit >= SPARE[0] {
            // The last point is on one of two pieces that are joined, so its new mate depends on the rest.
            return self.apply(rank);
        }
        if new_rest == LOOP {
            LOOP
        } else {
            new_rest * (self.points_after as Rank - 1) + Rank::from(new_digit)
        }
    }

    /// The rank after the change, or [`LOOP`].
    #[inline(always)]
    pub fn apply(&self, rank: Rank) -> Rank {
        let mut mates: Mates = [0; 32];
        unrank(rank, self.points_before, self.renumbered, &mut mates);
        if let Change::Link(one, other) = self.change {
            // The move joins two pieces of path, whose far ends become mates.
            let far_end = |place: Place, point: u8| if place.is_loose { mates[index(point)] } else { point };
            let ends = [far_end(one, self.linked[0]), far_end(other, self.linked[1])];
            if ends[0] == SPARE[1] {
                return LOOP;
            }
            pair(&mut mates, ends[0], ends[1]);
        }
        rank_of(&mut mates, self.points_after)
    }
}

#[inline]
fn index(point: u8) -> usize {
    usize::from(point) % 32
}

#[inline]
fn pair(mates: &mut Mates, one: u8, other: u8) {
    mates[index(one)] = other;
    mates[index(other)] = one;
}

/// It leaves the mates in disorder.
#[inline(always)]
fn rank_of(mates: &mut Mates, points: usize) -> Rank {
    let mut rank = 0;
    let mut unit = 1;
    for last in LAST_POINTS {
        if last < points {
            let mate = mates[last];
            rank += unit * Rank::from(mate);
            unit *= last as Rank;
            let next_mate = mates[last - 1];
            pair(mates, mate, next_mate);
        }
    }
    rank
}

/// The opposite of [`rank_of`], with each point under the name that it has in `names`.
#[inline(always)]
fn unrank(mut rank: Rank, points: usize, mut names: Mates, mates: &mut Mates) {
    for last in LAST_POINTS {
        if last < points {
            let mate = (rank % last as Rank) as usize;
            rank /= last as Rank;
            pair(mates, names[last], names[mate]);
            names[mate] = names[last - 1];
        }
    }
    if points > 0 {
        pair(mates, names[0], names[1]);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// The pairs of a rank, with the points under some names.
    fn pairs(rank: Rank, names: &[u8]) -> BTreeSet<[u8; 2]> {
        let mut mates = [0; 32];
        unrank(rank, names.len(), std::array::from_fn(|point| point as u8), &mut mates);
        let mut pairs = BTreeSet::new();
        for (&name, mate) in names.iter().zip(mates) {
            let other = names[usize::from(mate)];
            pairs.insert([name.min(other), name.max(other)]);
        }
        pairs
    }

    #[test]
    fn every_pairing_has_one_rank() {
        assert_eq!(pairs(0, &[0, 1, 2, 3]), [[0, 3], [1, 2]].into());
        assert_eq!(pairs(1, &[0, 1, 2, 3]), [[1, 3], [0, 2]].into());
        let names: Vec<u8> = (0..10).collect();
        let all: BTreeSet<_> = (0..945).map(|rank| pairs(rank, &names)).collect();
        assert_eq!(all.len(), 9 * 7 * 5 * 3);
        assert!(all.iter().all(|pairs| pairs.len() == 5));
    }

    /// The loose ends are on the odd squares, and a move is made between any two squares.
    #[test]
    fn a_link_joins_the_far_ends_of_two_pieces() {
        for points in [2, 6, 18] {
            let before: Vec<u8> = (0..points).map(|point| 2 * point + 1).collect();
            let place =
                |square: u8| Place { points_below: usize::from(square / 2), is_loose: square % 2 == 1 };
            let ranks = (0..pairings(points.into()) as Rank).step_by(1 + pairings(points.into()) / 16);
            for rank in ranks {
                for other in 1..=2 * points {
                    for one in 0..other {
                        let mut expected = pairs(rank, &before);
                        let is_loop = expected.contains(&[one, other]);
                        let mut far_end = |square: u8| {
                            let Some(&piece) = expected.iter().find(|piece| piece.contains(&square)) else {
                                return square;
                            };
                            expected.remove(&piece);
                            piece[0] + piece[1] - square
                        };
                        let ends = [far_end(one), far_end(other)];
                        expected.insert([ends[0].min(ends[1]), ends[0].max(ends[1])]);

                        let linked =
                            Changer::new(Change::Link(place(one), place(other)), points.into()).apply(rank);
                        assert_eq!(linked == LOOP, is_loop);
                        if !is_loop {
                            let after: BTreeSet<u8> = expected.iter().flatten().copied().collect();
                            assert_eq!(pairs(linked, &Vec::from_iter(after)), expected);
                        }
                    }
                }
            }
        }
    }
}
