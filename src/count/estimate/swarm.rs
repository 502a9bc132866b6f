//! One estimate: a swarm of knights moves in step, and the promising ones are copied over the rest.
//!
//! A position's promise is the product, over its unvisited squares, of a guess at the ways through
//! each. The guess steers the swarm but cancels out, so the estimate is unbiased whatever it is.

use rand::{Rng, RngExt};

use crate::board::Square;
use crate::count::{Question, Tours};
use crate::stop::{Stopped, Watch};

/// Ways through a square with this many usable neighbours: the Bethe estimate for a regular graph.
/// With only one, the square has to be the tour's end.
const WAYS: [f64; 9] = [0.0, 0.2, 1.0, 1.155, 1.5, 1.859, 2.222, 2.587, 2.953];

const VISITED: u8 = u8::MAX;

/// The board as a graph.
#[derive(Default)]
pub struct Terrain {
    pub squares: Vec<Square>,
    neighbours: Vec<Vec<u16>>,
    starts: Vec<usize>,
    pub closed: bool,
}

/// A knight. Its squares' usable neighbours are kept beside it.
#[derive(Clone, Copy)]
struct Knight {
    start: usize,
    here: usize,
    /// Whether some unvisited square has only one usable neighbour.
    end_is_taken: bool,
}

/// The result of one swarm.
pub struct Sample {
    /// The natural logarithm of the estimate.
    pub log_count: f64,
    /// The share of it that falls to each starting square.
    pub shares: Vec<f64>,
}

impl Terrain {
    pub fn new(question: &Question) -> Self {
        let squares: Vec<Square> = question.board.squares().collect();
        let index = |square: Square| squares.binary_search(&square).ok();
        let neighbours = squares.iter().map(|&square| {
            question.board.neighbours(square).filter_map(index).map(|next| next as u16).collect()
        });
        let starts = question.starts().into_iter().filter_map(index).collect();
        Self { neighbours: neighbours.collect(), starts, closed: question.tours == Tours::Closed, squares }
    }

    /// Larger boards need larger swarms, or a few lucky ones would carry the whole estimate.
    pub fn swarm_size(&self) -> usize {
        (self.squares.len() * 16).max(512).next_multiple_of(self.starts.len().max(1))
    }

    /// Moves one swarm over the whole board.
    pub fn sample(&self, random: &mut impl Rng, watch: &mut impl Watch) -> Result<Sample, Stopped> {
        let (count, size) = (self.squares.len(), self.swarm_size());
        let degrees: Vec<u8> = self.neighbours.iter().map(|neighbours| neighbours.len() as u8).collect();
        let ways = |square: usize| WAYS[usize::from(degrees[square].max(1))];
        let starts = self.starts.iter().cycle().take(size);
        let mut knights: Vec<Knight> =
            starts.map(|&start| Knight { start, here: start, end_is_taken: false }).collect();
        let mut weights: Vec<f64> = knights.iter().map(|knight| 1.0 / ways(knight.start)).collect();
        // For each knight in turn, how many usable neighbours each square has.
        let mut usable = degrees.repeat(size);
        for (knight, usable) in knights.iter().zip(usable.chunks_mut(count)) {
            usable[knight.start] = VISITED;
        }
        let mut log_count =
            (0..count).map(|square| ways(square).ln()).sum::<f64>() + (self.starts.len() as f64).ln();

        for unvisited in (0..count).rev() {
            watch.check()?;
            let mean = weights.iter().sum::<f64>() / size as f64;
            log_count += mean.ln();
            if mean == 0.0 {
                return Ok(Sample { log_count, shares: Vec::new() });
            }
            for (from, to) in copies(&weights, mean, random) {
                knights[to] = knights[from];
                usable.copy_within(from * count..(from + 1) * count, to * count);
            }
            if unvisited > 0 {
                for ((knight, usable), weight) in
                    knights.iter_mut().zip(usable.chunks_mut(count)).zip(&mut weights)
                {
                    *weight = self.advance(knight, usable, unvisited, random);
                }
            }
        }

        let mut shares = vec![0.0; count];
        for knight in &knights {
            shares[knight.start] += 1.0 / size as f64;
        }
        // A closed tour is walked once in each direction.
        Ok(Sample { log_count: log_count - if self.closed { 2_f64.ln() } else { 0.0 }, shares })
    }

    /// Makes one random move, the likelier the more promise it keeps, and returns the promise of all the moves.
    fn advance(
        &self,
        knight: &mut Knight,
        usable: &mut [u8],
        unvisited: usize,
        random: &mut impl Rng,
    ) -> f64 {
        // A closed tour comes back to its start, so that stays usable.
        let loss = u8::from(!(self.closed && knight.here == knight.start));
        let (mut moves, mut options) = ([(0, 0.0); 8], 0);
        for &next in self.neighbours[knight.here].iter().filter(|&&next| usable[usize::from(next)] != VISITED)
        {
            moves[options].0 = usize::from(next);
            options += 1;
        }
        let moves = &mut moves[..options];

        // What each neighbour is worth if the knight passes it by, and whether it must then be the end.
        let end_colour = self.squares[knight.here].is_light() == unvisited.is_multiple_of(2);
        let can_end = |square: usize| {
            !self.closed && !knight.end_is_taken && self.squares[square].is_light() == end_colour
        };
        let (mut all_passed, mut ends, mut needy, mut last_needy) = (1.0, 0, 0, 0);
        for &(next, _) in moves.iter() {
            let (now, then) = (usable[next], usable[next] - loss);
            if then == 0 || (then == 1 && !can_end(next)) {
                needy += 1;
                last_needy = next;
            }
            ends += usize::from(then == 1);
            all_passed *= WAYS[usize::from(then.max(1))] / WAYS[usize::from(now)];
        }
        let mut total = 0.0;
        for (next, promise) in moves.iter_mut() {
            let then = usable[*next] - loss;
            let strands_none =
                needy == usize::from(needy > 0 && last_needy == *next) && ends - usize::from(then == 1) <= 1;
            let can_go_on = unvisited == 1 || then > 0;
            total +=
                if strands_none && can_go_on { all_passed / WAYS[usize::from(then.max(1))] } else { 0.0 };
            *promise = total;
        }

        let lot = random.random::<f64>() * total;
        let Some(&(chosen, _)) = moves.iter().find(|&&(_, up_to)| lot < up_to) else { return 0.0 };
        for &(next, _) in moves.iter() {
            usable[next] -= loss;
            knight.end_is_taken |= next != chosen && usable[next] == 1;
        }
        usable[chosen] = VISITED;
        knight.here = chosen;
        let way_home = |&square: &u16| {
            if unvisited == 1 {
                usize::from(square) == chosen
            } else {
                usable[usize::from(square)] != VISITED
            }
        };
        if self.closed && !self.neighbours[knight.start].iter().any(way_home) { 0.0 } else { total }
    }
}

/// Systematic resampling: each knight is due `weight / mean` places. Returns the copies to make, from and to.
fn copies(weights: &[f64], mean: f64, random: &mut impl Rng) -> Vec<(usize, usize)> {
    let (mut extra, mut vacant) = (Vec::new(), Vec::new());
    let mut due: f64 = random.random();
    for (knight, weight) in weights.iter().enumerate() {
        due += weight / mean;
        match due as usize {
            0 => vacant.push(knight),
            places => extra.extend(std::iter::repeat_n(knight, places - 1)),
        }
        due = due.fract();
    }
    // Rounding can leave one place over, and a knight that is out must not keep it.
    let survivor =
        weights.iter().position(|&weight| weight > 0.0).filter(|survivor| !vacant.contains(survivor));
    extra.into_iter().chain(survivor).zip(vacant).collect()
}
