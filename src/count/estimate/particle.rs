//! One random path, grown a move at a time.
//!
//! A square's *degree* is the number of its neighbours that the path can still use: the unvisited
//! ones, the knight's own square, and the start of a closed tour. A path's *score* guesses in how
//! many ways it can be finished. It is the product of [`ways_through`] over the unvisited squares.
//!
//! A move is drawn in proportion to the score that it leaves (importance sampling). For example, if
//! two moves leave 0.6 and 0.2 of the present score, the first is drawn three times in four, and
//! either way the path gets the weight 0.8. The scores cancel out along a complete path, so a poor
//! guess makes the estimate noisier, but never biased.

use rand::{Rng, RngExt};

use crate::board::{Adjacency, Square};
use crate::count::{Question, Tours};

/// Stands in place of the degree of a visited square.
pub const VISITED: u8 = u8::MAX;

/// By degree, the Bethe approximation for a regular graph. A square of degree 1 must be the tour's end.
const WAYS: [f64; 9] = [0.0, 0.2, 1.0, 1.155, 1.5, 1.859, 2.222, 2.587, 2.953];

/// A guess at the number of ways through a square. It is never 0, so that one can divide by it.
#[inline]
pub fn ways_through(degree: u8) -> f64 {
    WAYS[usize::from(degree.max(1))]
}

/// A path, by its two ends. The swarm keeps the degrees of its squares.
#[derive(Clone, Copy)]
pub struct Particle {
    pub start: usize,
    here: usize,
    /// Whether some unvisited square has degree 1, so that no other can be the end.
    end_is_taken: bool,
}

/// What would become of the knight's unvisited neighbours if it went to none of them.
struct PassedBy {
    /// The factor by which the score would change.
    score_factor: f64,
    /// How many could no longer be part of a tour.
    stranded: usize,
    last_stranded: usize,
    /// How many would be left with degree 1.
    dead_ends: usize,
}

impl PassedBy {
    /// Whether a tour is still possible if the knight goes to `next`, and passes the others by.
    #[inline]
    fn allows(&self, next: usize, new_degree: u8) -> bool {
        let strands_none = self.stranded == 0 || (self.stranded == 1 && self.last_stranded == next);
        let other_dead_ends = self.dead_ends - usize::from(new_degree == 1);
        strands_none && other_dead_ends <= 1
    }
}

impl Particle {
    pub fn new(start: usize) -> Self {
        Self { start, here: start, end_is_taken: false }
    }

    /// Makes one random move and returns the path's new weight, which is 0 if it cannot become a tour.
    pub fn advance(
        &mut self,
        graph: &Graph,
        degrees: &mut [u8],
        unvisited: usize,
        random: &mut impl Rng,
    ) -> f64 {
        let mut buffer = [0; 8];
        let options = self.unvisited_neighbours(graph, degrees, &mut buffer);
        let passed_by = self.pass_by(graph, degrees, options, unvisited);
        let is_last_move = unvisited == 1;
        let degree_loss = self.degree_loss(graph);

        let mut running_totals = [0.0; 8];
        let mut total = 0.0;
        for (&next, running_total) in options.iter().zip(&mut running_totals) {
            let new_degree = degrees[next] - degree_loss;
            let can_go_on = is_last_move || new_degree > 0;
            if can_go_on && passed_by.allows(next, new_degree) {
                // The square that is visited drops out of the score.
                total += passed_by.score_factor / ways_through(new_degree);
            }
            *running_total = total;
        }

        let draw = random.random::<f64>() * total;
        let Some(chosen) = running_totals[..options.len()].iter().position(|&up_to| draw < up_to) else {
            return 0.0;
        };
        self.move_to(options[chosen], options, degrees, degree_loss);
        if graph.closed && !self.can_return(graph, degrees, is_last_move) {
            return 0.0;
        }
        total
    }

    /// Lists them in `buffer`, which spares every move an allocation.
    #[inline]
    fn unvisited_neighbours<'a>(
        &self,
        graph: &Graph,
        degrees: &[u8],
        buffer: &'a mut [usize; 8],
    ) -> &'a [usize] {
        let mut count = 0;
        for &next in &graph.neighbours[self.here] {
            let next = usize::from(next);
            if degrees[next] != VISITED {
                buffer[count] = next;
                count += 1;
            }
        }
        &buffer[..count]
    }

    /// By how much each neighbour's degree falls when the knight leaves. A closed tour's start stays usable.
    #[inline]
    fn degree_loss(&self, graph: &Graph) -> u8 {
        if graph.closed && self.here == self.start { 0 } else { 1 }
    }

    #[inline]
    fn pass_by(&self, graph: &Graph, degrees: &[u8], options: &[usize], unvisited: usize) -> PassedBy {
        let degree_loss = self.degree_loss(graph);
        let end_is_free = !graph.closed && !self.end_is_taken;
        // Every move changes colour.
        let ends_light = graph.squares[self.here].is_light() == unvisited.is_multiple_of(2);
        let can_be_end = |square: usize| end_is_free && graph.squares[square].is_light() == ends_light;

        let mut passed_by = PassedBy { score_factor: 1.0, stranded: 0, last_stranded: 0, dead_ends: 0 };
        for &next in options {
            let degree = degrees[next];
            let new_degree = degree - degree_loss;
            if new_degree == 0 || (new_degree == 1 && !can_be_end(next)) {
                passed_by.stranded += 1;
                passed_by.last_stranded = next;
            }
            if new_degree == 1 {
                passed_by.dead_ends += 1;
            }
            passed_by.score_factor *= ways_through(new_degree) / WAYS[usize::from(degree)];
        }
        passed_by
    }

    #[inline]
    fn move_to(&mut self, chosen: usize, options: &[usize], degrees: &mut [u8], degree_loss: u8) {
        for &next in options {
            degrees[next] -= degree_loss;
            if next != chosen && degrees[next] == 1 {
                self.end_is_taken = true;
            }
        }
        degrees[chosen] = VISITED;
        self.here = chosen;
    }

    /// Whether a closed tour still has a way back to its start.
    #[inline]
    fn can_return(&self, graph: &Graph, degrees: &[u8], is_last_move: bool) -> bool {
        let mut beside_start = graph.neighbours[self.start].iter().map(|&square| usize::from(square));
        if is_last_move {
            beside_start.any(|square| square == self.here)
        } else {
            beside_start.any(|square| degrees[square] != VISITED)
        }
    }
}

/// The board's squares and the moves between them. A square is known by its index in `squares`.
#[derive(Default)]
pub struct Graph {
    pub squares: Vec<Square>,
    /// For each square, the squares a knight's move away.
    pub neighbours: Vec<Vec<u16>>,
    /// The squares that tours are walked from.
    pub starts: Vec<usize>,
    pub closed: bool,
}

impl Graph {
    pub fn new(question: &Question) -> Self {
        let adjacency = Adjacency::of(&question.board);
        let neighbours_of = |vertex| adjacency.neighbours(vertex).map(|next| next as u16).collect();
        Self {
            squares: adjacency.squares().to_vec(),
            neighbours: adjacency.vertices().map(neighbours_of).collect(),
            starts: question.starts().into_iter().filter_map(|start| adjacency.vertex(start)).collect(),
            closed: question.tours == Tours::Closed,
        }
    }

    /// How many neighbours each square has.
    pub fn degrees(&self) -> Vec<u8> {
        self.neighbours.iter().map(|neighbours| neighbours.len() as u8).collect()
    }
}
