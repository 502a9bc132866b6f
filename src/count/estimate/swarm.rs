//! One estimate, by sequential Monte Carlo (a particle filter).
//!
//! A swarm of random paths, the particles, grows in step. After each move, the particles with a
//! high weight are copied over those with a low one, and the estimate is multiplied by the mean weight.
//!
//! Invariant: after k moves, the estimate is unbiased for the sum of the scores of all paths of k
//! moves. A complete path has the score 1, so in the end that sum is the number of tours.
//!
//! For example, four particles with the weights 3, 1, 0 and 0 have the mean weight 1. The estimate
//! stays as it is, and the swarm goes on with three copies of the first and one of the second.

use std::collections::BTreeMap;
use std::f64::consts::LN_2;

use rand::{Rng, RngExt};

use super::particle::{Graph, Particle, VISITED, ways_through};
use crate::board::Square;
use crate::stop::Stopped;
use crate::workers::Workers;

const PARTICLES_PER_SQUARE: usize = 16;
const FEWEST_PARTICLES: usize = 512;

/// The result of one swarm.
pub struct Sample {
    /// The natural logarithm of the estimate. It is minus infinity if no particle finished a tour.
    pub log_count: f64,
    /// The share of it that falls to each starting square.
    pub shares: BTreeMap<Square, f64>,
}

/// How many particles a swarm has. Each start gets the same number.
///
/// Larger boards need larger swarms, or a few particles would carry the whole estimate.
pub fn size(graph: &Graph) -> usize {
    let wanted = (graph.squares.len() * PARTICLES_PER_SQUARE).max(FEWEST_PARTICLES);
    wanted.next_multiple_of(graph.starts.len().max(1))
}

/// Moves one swarm over the whole board.
pub fn sample(graph: &Graph, random: &mut impl Rng, workers: &Workers) -> Result<Sample, Stopped> {
    let mut swarm = Swarm::new(graph);
    let log_empty_board_score: f64 =
        graph.degrees().into_iter().map(|degree| libm::log(ways_through(degree))).sum();
    let mut log_count = log_empty_board_score + libm::log(graph.starts.len() as f64);

    for unvisited in (0..graph.squares.len()).rev() {
        workers.check()?;
        let mean_weight = swarm.mean_weight();
        log_count += libm::log(mean_weight);
        if mean_weight == 0.0 {
            return Ok(Sample { log_count, shares: BTreeMap::new() });
        }
        swarm.resample(mean_weight, random);
        if unvisited > 0 {
            swarm.advance(unvisited, random);
        }
    }

    if graph.closed {
        // A closed tour is walked once in each direction.
        log_count -= LN_2;
    }
    Ok(Sample { log_count, shares: swarm.shares_by_start() })
}

struct Swarm<'a> {
    graph: &'a Graph,
    particles: Vec<Particle>,
    weights: Vec<f64>,
    /// One row for each particle, with the degree of every square.
    degrees: Vec<u8>,
}

impl<'a> Swarm<'a> {
    /// Puts the particles on the starts, in turn.
    fn new(graph: &'a Graph) -> Self {
        let size = size(graph);
        let board_degrees = graph.degrees();
        let mut particles = Vec::with_capacity(size);
        let mut weights = Vec::with_capacity(size);
        let mut degrees = board_degrees.repeat(size);
        for (row, &start) in degrees.chunks_mut(graph.squares.len()).zip(graph.starts.iter().cycle()) {
            particles.push(Particle::new(start));
            // The start is visited, so it drops out of the score.
            weights.push(1.0 / ways_through(board_degrees[start]));
            row[start] = VISITED;
        }
        Self { graph, particles, weights, degrees }
    }

    fn mean_weight(&self) -> f64 {
        self.weights.iter().sum::<f64>() / self.weights.len() as f64
    }

    fn advance(&mut self, unvisited: usize, random: &mut impl Rng) {
        let rows = self.degrees.chunks_mut(self.graph.squares.len());
        for (index, row) in rows.enumerate() {
            self.weights[index] = self.particles[index].advance(self.graph, row, unvisited, random);
        }
    }

    /// Systematic resampling: each particle gets `weight / mean_weight` places, rounded up or down.
    ///
    /// The fraction that is left over carries on to the next particle, so one random number decides all.
    fn resample(&mut self, mean_weight: f64, random: &mut impl Rng) {
        // A particle that gets any place keeps its own, so only its further copies have to be made.
        let mut to_copy = Vec::new();
        let mut vacant = Vec::new();
        let mut due: f64 = random.random();
        for (index, weight) in self.weights.iter().enumerate() {
            due += weight / mean_weight;
            let places = due as usize;
            if places == 0 {
                vacant.push(index);
            }
            for _ in 1..places {
                to_copy.push(index);
            }
            due = due.fract();
        }

        // Rounding errors can leave one place over, and a particle of weight 0 must not keep it.
        if let Some(survivor) = self.weights.iter().position(|&weight| weight > 0.0)
            && !vacant.contains(&survivor)
        {
            to_copy.push(survivor);
        }
        for (from, to) in to_copy.into_iter().zip(vacant) {
            self.copy_particle(from, to);
        }
    }

    fn copy_particle(&mut self, from: usize, to: usize) {
        let row_length = self.graph.squares.len();
        let source_row = from * row_length..(from + 1) * row_length;
        self.degrees.copy_within(source_row, to * row_length);
        self.particles[to] = self.particles[from];
    }

    fn shares_by_start(&self) -> BTreeMap<Square, f64> {
        let mut shares = BTreeMap::new();
        for particle in &self.particles {
            *shares.entry(self.graph.squares[particle.start]).or_default() +=
                1.0 / self.particles.len() as f64;
        }
        shares
    }
}
