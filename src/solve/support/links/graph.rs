//! A problem as a graph in which a tour is one loop through every vertex.

use std::collections::BTreeMap;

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
/// A *tie* joins two vertices for good, in place of one link of each. An open tour becomes a loop
/// through a tie from its end back to its start. If the end is free, an extra vertex takes its
/// place, linked to every square of the colour that it must have.
pub struct Graph {
    /// In order, so that a square's vertex is its index.
    squares: Vec<Square>,
    /// The first vertex of each row.
    row_starts: Vec<usize>,
    /// The light vertex and the dark vertex of each link.
    ends: Vec<[u32; 2]>,
    /// The links of vertex `v` are `links[first[v]..first[v + 1]]`.
    first: Vec<u32>,
    links: Vec<u32>,
    light: Vec<bool>,
    /// The other end of each vertex's tie.
    ties: BTreeMap<Vertex, Vertex>,
}

impl Graph {
    /// The whole board.
    pub fn new(problem: &Problem, watch: &mut impl Watch) -> Result<Self, Stopped> {
        Self::of_part(problem, problem.board().squares().collect(), [], watch)
    }

    /// Some squares, in order. The rest of the board is covered by paths between the `tied` ones.
    pub fn of_part(
        problem: &Problem,
        squares: Vec<Square>,
        tied: impl IntoIterator<Item = [Square; 2]>,
        watch: &mut impl Watch,
    ) -> Result<Self, Stopped> {
        let size = problem.board().size();
        let mut graph = Self {
            row_starts: (0..=size.rows())
                .map(|row| squares.partition_point(|square| square.row() < row))
                .collect(),
            light: squares.iter().map(|square| square.is_light()).collect(),
            squares,
            ends: Vec::new(),
            first: Vec::new(),
            links: Vec::new(),
            ties: BTreeMap::new(),
        };
        let mut ends = Vec::new();
        for (round, (from, &square)) in
            (0..).zip(&graph.squares).filter(|(_, square)| square.is_light()).enumerate()
        {
            ends.extend(
                size.neighbours(square).filter_map(|to| graph.vertex(to)).map(|to| [from, to as u32]),
            );
            check_now_and_then(round, watch)?;
        }
        graph.ends = ends;

        let start = graph.vertex(problem.start());
        let end = match problem.end() {
            Some(end) => graph.vertex(end),
            None if problem.is_closed() => None,
            None => Some(graph.add_free_end(problem)),
        };
        let tied = tied.into_iter().map(|pair| pair.map(|square| graph.vertex(square))).chain([[start, end]]);
        let ties = tied.filter_map(|[one, other]| one.zip(other));
        graph.ties = ties.flat_map(|(one, other)| [(one, other), (other, one)]).collect();
        graph.index_links(watch)?;
        Ok(graph)
    }

    fn add_free_end(&mut self, problem: &Problem) -> Vertex {
        let (anywhere, start) = (self.squares.len() as u32, problem.start());
        let ends_light = problem.ends_light();
        let can_end = |&(_, &square): &(u32, &Square)| square.is_light() == ends_light && square != start;
        for (last, _) in (0..).zip(&self.squares).filter(can_end) {
            self.ends.push(if ends_light { [last, anywhere] } else { [anywhere, last] });
        }
        self.light.push(!ends_light);
        anywhere as usize
    }

    /// Counts each vertex's links, adds the counts up, then fills each range from its far end.
    fn index_links(&mut self, watch: &mut impl Watch) -> Result<(), Stopped> {
        self.first = vec![0; self.light.len() + 1];
        for &vertex in self.ends.as_flattened() {
            self.first[vertex as usize] += 1;
        }
        for vertex in 1..self.first.len() {
            self.first[vertex] += self.first[vertex - 1];
        }
        self.links = vec![0; 2 * self.ends.len()];
        for (link, pair) in self.ends.iter().enumerate().rev() {
            for &vertex in pair {
                self.first[vertex as usize] -= 1;
                self.links[self.first[vertex as usize] as usize] = link as u32;
            }
            check_now_and_then(link, watch)?;
        }
        Ok(())
    }

    pub fn vertices(&self) -> std::ops::Range<Vertex> {
        0..self.light.len()
    }

    pub fn link_count(&self) -> usize {
        self.ends.len()
    }

    /// Each tie, once.
    pub fn ties(&self) -> impl Iterator<Item = [Vertex; 2]> + '_ {
        self.ties.iter().filter(|(one, other)| one < other).map(|(&one, &other)| [one, other])
    }

    /// The other end of the vertex's tie, if it has one.
    pub fn tied_to(&self, vertex: Vertex) -> Option<Vertex> {
        self.ties.get(&vertex).copied()
    }

    /// How many links a tour gives each vertex.
    pub fn needs(&self) -> Vec<u8> {
        let mut needs = vec![2; self.light.len()];
        for &vertex in self.ties.keys() {
            needs[vertex] = 1;
        }
        needs
    }

    pub fn is_light(&self, vertex: Vertex) -> bool {
        self.light[vertex]
    }

    pub fn square(&self, vertex: Vertex) -> Option<Square> {
        self.squares.get(vertex).copied()
    }

    pub fn vertex(&self, square: Square) -> Option<Vertex> {
        let [first, end] = *self.row_starts.get(usize::from(square.row())..)?.first_chunk()?;
        Some(first + self.squares[first..end].binary_search(&square).ok()?)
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
}

/// Checks the watch once in many rounds of a loop.
#[inline]
pub fn check_now_and_then(round: usize, watch: &mut impl Watch) -> Result<(), Stopped> {
    if round % CHECK_EVERY == CHECK_EVERY - 1 { watch.check() } else { Ok(()) }
}
