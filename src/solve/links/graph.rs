//! A problem as a graph in which a tour is one loop through every vertex.

use crate::board::Square;
use crate::solve::Problem;
use crate::stop::{Stopped, Watch};

/// A square, or the one extra vertex that stands for "anywhere".
pub type Vertex = usize;

/// A possible move between two vertices, in either direction.
pub type Link = usize;

/// How many vertices a loop over the graph handles between checks of its watch.
pub const CHECK_EVERY: usize = 1 << 14;

/// Squares, and the moves between them.
///
/// An open tour becomes a loop through a *tie* from its end back to its start. If the end is
/// free, an extra vertex takes its place, linked to every square of the colour that it must have.
pub struct Graph {
    /// In order, so that a square's vertex is its index.
    squares: Vec<Square>,
    /// The light vertex and the dark vertex of each link.
    ends: Vec<[u32; 2]>,
    /// The links of vertex `v` are `links[first[v]..first[v + 1]]`.
    first: Vec<u32>,
    links: Vec<u32>,
    light: Vec<bool>,
    tie: Option<[Vertex; 2]>,
}

impl Graph {
    pub fn new(problem: &Problem, watch: &mut impl Watch) -> Result<Self, Stopped> {
        let (board, size) = (problem.board(), problem.board().size());
        let squares: Vec<Square> = board.squares().collect();
        let mut vertices = vec![None; size.area()];
        for (vertex, &square) in (0_u32..).zip(&squares) {
            vertices[size.index(square)] = Some(vertex);
        }
        let vertex = |square: Square| vertices[size.index(square)];

        let mut light: Vec<bool> = squares.iter().map(|square| square.is_light()).collect();
        let mut ends = Vec::new();
        for (from, &square) in (0_u32..).zip(&squares).filter(|(_, square)| square.is_light()) {
            ends.extend(size.neighbours(square).filter_map(vertex).map(|to| [from, to]));
            check_now_and_then(from as usize / 2, watch)?;
        }

        let start = vertex(problem.start());
        let end = if problem.end().is_some() || problem.is_closed() {
            problem.end().and_then(vertex)
        } else {
            let anywhere = squares.len() as u32;
            let ends_light = problem.start().is_light() == (squares.len() % 2 == 1);
            let last_squares =
                (0..anywhere).filter(|&last| light[last as usize] == ends_light && Some(last) != start);
            ends.extend(
                last_squares.map(|last| if ends_light { [last, anywhere] } else { [anywhere, last] }),
            );
            light.push(!ends_light);
            Some(anywhere)
        };
        let tie = start.zip(end).map(|(start, end)| [start as usize, end as usize]);

        // Count each vertex's links, add the counts up, then fill each range from its far end.
        let mut first = vec![0_u32; light.len() + 1];
        ends.iter().flatten().for_each(|&vertex| first[vertex as usize] += 1);
        (1..first.len()).for_each(|vertex| first[vertex] += first[vertex - 1]);
        let mut links = vec![0; 2 * ends.len()];
        for (link, pair) in ends.iter().enumerate().rev() {
            for &vertex in pair {
                first[vertex as usize] -= 1;
                links[first[vertex as usize] as usize] = link as u32;
            }
            check_now_and_then(link, watch)?;
        }
        Ok(Self { squares, ends, first, links, light, tie })
    }

    pub fn vertices(&self) -> std::ops::Range<Vertex> {
        0..self.light.len()
    }

    pub fn link_count(&self) -> usize {
        self.ends.len()
    }

    /// The start and the end of an open tour.
    pub fn tie(&self) -> Option<[Vertex; 2]> {
        self.tie
    }

    /// How many links a tour gives the vertex.
    pub fn need(&self, vertex: Vertex) -> u8 {
        if self.tie.is_some_and(|tie| tie.contains(&vertex)) { 1 } else { 2 }
    }

    pub fn is_light(&self, vertex: Vertex) -> bool {
        self.light[vertex]
    }

    pub fn square(&self, vertex: Vertex) -> Option<Square> {
        self.squares.get(vertex).copied()
    }

    pub fn vertex(&self, square: Square) -> Option<Vertex> {
        self.squares.binary_search(&square).ok()
    }

    /// The light vertex and the dark vertex of a link.
    #[inline]
    pub fn ends(&self, link: Link) -> [Vertex; 2] {
        self.ends[link].map(|vertex| vertex as usize)
    }

    /// Each link of a vertex, with the vertex at its other end.
    #[inline]
    pub fn links(&self, vertex: Vertex) -> impl ExactSizeIterator<Item = (Link, Vertex)> + '_ {
        let links = &self.links[self.first[vertex] as usize..self.first[vertex + 1] as usize];
        links.iter().map(move |&link| {
            let [light, dark] = self.ends(link as usize);
            (link as usize, light ^ dark ^ vertex)
        })
    }

    pub fn link_between(&self, one: Vertex, other: Vertex) -> Option<Link> {
        // The extra vertex comes last and has many links, so look from the other side.
        self.links(one.min(other)).find(|&(_, next)| next == one.max(other)).map(|(link, _)| link)
    }

    pub fn link_between_squares(&self, [one, other]: [Square; 2]) -> Option<Link> {
        self.link_between(self.vertex(one)?, self.vertex(other)?)
    }

    /// The squares that the first one can reach, or else the rest, whichever are fewer.
    pub fn cut_off_region(&self) -> Vec<Square> {
        let mut reached = vec![false; self.squares.len()];
        let mut stack = vec![0];
        reached[0] = true;
        while let Some(vertex) = stack.pop() {
            for (_, next) in self.links(vertex) {
                if reached.get(next) == Some(&false) {
                    reached[next] = true;
                    stack.push(next);
                }
            }
        }
        let fewer = 2 * reached.iter().filter(|&&reached| reached).count() < reached.len();
        self.squares
            .iter()
            .zip(reached)
            .filter(|&(_, reached)| reached == fewer)
            .map(|(&square, _)| square)
            .collect()
    }
}

/// Checks the watch once in many rounds of a loop.
#[inline]
pub fn check_now_and_then(round: usize, watch: &mut impl Watch) -> Result<(), Stopped> {
    if round % CHECK_EVERY == CHECK_EVERY - 1 { watch.check() } else { Ok(()) }
}
