//! The part of a huge board in which its tour has to change.

use std::collections::BTreeSet;

use crate::board::Square;
use crate::solve::Problem;

/// A block of squares, by its row and column among the blocks.
type Block = [u16; 2];

/// The blocks round the start, the end and each hole, and corridors that join them.
///
/// A hole leaves a square of the other colour without a partner, and the nearest may be far away.
/// The corridors are the way there.
pub struct Region {
    /// The side of a block is 2 to this power.
    shift: u32,
    across: usize,
    blocks: Vec<bool>,
}

impl Region {
    /// The region in blocks of a side of 2 to the power `shift`, unless it has more than `most` squares.
    pub fn new(problem: &Problem, shift: u32, most: usize) -> Option<Self> {
        /// The constructed tour ends in its first tile, which reaches no farther from the start than this.
        const ROUND_THE_START: u16 = 20;
        /// Room for the knight to get round a hole, or to arrive at an end.
        const ROUND_OTHERS: u16 = 5;

        let (size, most_blocks) = (problem.board().size(), most >> (2 * shift));
        let others =
            problem.end().into_iter().chain(problem.board().holes()).map(|square| (square, ROUND_OTHERS));
        let mut wanted: BTreeSet<Block> = BTreeSet::new();
        for (square, reach) in others.chain([(problem.start(), ROUND_THE_START)]) {
            let span = |place: u16, side: u16| {
                place.saturating_sub(reach) >> shift..=(place + reach).min(side - 1) >> shift
            };
            for row in span(square.row(), size.rows()) {
                wanted.extend(span(square.col(), size.cols()).map(|col| [row, col]));
            }
            if wanted.len() > most_blocks {
                return None;
            }
        }

        let [down, across] = [size.rows(), size.cols()].map(|side| usize::from(side >> shift) + 1);
        let mut region = Self { shift, across, blocks: vec![false; down * across] };
        let wanted = Vec::from_iter(wanted);
        for (index, &block) in wanted.iter().enumerate() {
            let distance = |other: &&Block| other[0].abs_diff(block[0]) + other[1].abs_diff(block[1]);
            region.add_corridor(block, *wanted[..index].iter().min_by_key(distance).unwrap_or(&block));
        }
        (region.blocks.iter().filter(|&&inside| inside).count() <= most_blocks).then_some(region)
    }

    /// Along the row of `from`, and then along the column of `to`.
    fn add_corridor(&mut self, from: Block, to: Block) {
        let between = |axis: usize| from[axis].min(to[axis])..=from[axis].max(to[axis]);
        for [row, col] in between(1).map(|col| [from[0], col]).chain(between(0).map(|row| [row, to[1]])) {
            self.blocks[usize::from(row) * self.across + usize::from(col)] = true;
        }
    }

    #[inline]
    pub fn contains(&self, square: Square) -> bool {
        self.blocks
            [usize::from(square.row() >> self.shift) * self.across + usize::from(square.col() >> self.shift)]
    }
}
