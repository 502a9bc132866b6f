//! A problem as a graph in which a tour is one loop through every vertex.
//!
//! A *tie* joins two vertices for good, in place of one link of each. An open tour becomes a loop
//! through a tie from its end back to its start. If the end is free, an extra vertex takes its
//! place, linked to every square of the colour that the end must have.
//!
//! For example, a tour of 8×8 from a light square ends on a dark one. The extra vertex is linked to
//! all 32 dark squares and tied to the start. Whichever of those links the loop uses marks the end.
//!
//! Invariant: every link joins a light vertex to a dark one, so the links form a bipartite graph.

use std::collections::BTreeMap;

use crate::board::{Adjacency, Square};
use crate::solve::Problem;
use crate::stop::{Stopped, Watch};

/// A square, or the one extra vertex that stands for "anywhere".
pub type Vertex = usize;

/// A possible move between two vertices, in either direction.
pub type Link = usize;

/// How many vertices a loop over the graph handles between checks of its watch.
const CHECK_EVERY: usize = 1 << 14;

/// Squares, and the moves between them.
pub struct Graph {
    adjacency: Adjacency,
    /// The light vertex and the dark vertex of each link.
    ends: Vec<[u32; 2]>,
    /// The links of vertex `v` are `links[link_starts[v]..link_starts[v + 1]]` (compressed sparse rows).
    link_starts: Vec<u32>,
    links: Vec<u32>,
    light: Vec<bool>,
    /// The other end of each vertex's tie.
    ties: BTreeMap<Vertex, Vertex>,
}

impl Graph {
    /// Some squares, in order. The rest of the board is covered by paths between the `tied` ones.
    pub fn new(
        problem: &Problem,
        squares: Vec<Square>,
        tied: impl IntoIterator<Item = [Square; 2]>,
        watch: &mut dyn Watch,
    ) -> Result<Self, Stopped> {
        let mut graph = Self {
            light: squares.iter().map(|square| square.is_light()).collect(),
            adjacency: Adjacency::of_part(problem.board().size(), squares),
            ends: Vec::new(),
            link_starts: Vec::new(),
            links: Vec::new(),
            ties: BTreeMap::new(),
        };
        graph.add_moves(watch)?;
        for [one, other] in tied {
            graph.add_tie(graph.vertex(one), graph.vertex(other));
        }

        let start = graph.vertex(problem.start());
        if let Some(end) = problem.end() {
            graph.add_tie(start, graph.vertex(end));
        } else if !problem.is_closed() {
            let extra = graph.add_extra_vertex(problem);
            graph.add_tie(start, Some(extra));
        }
        graph.index_links(watch)?;
        Ok(graph)
    }

    /// Adds a link for each knight's move, from its light square.
    fn add_moves(&mut self, watch: &mut dyn Watch) -> Result<(), Stopped> {
        for from in self.adjacency.vertices() {
            check_now_and_then(from, watch)?;
            if self.light[from] {
                for to in self.adjacency.neighbours(from) {
                    self.ends.push([from as u32, to as u32]);
                }
            }
        }
        Ok(())
    }

    /// Ties two vertices, if both are in the graph.
    fn add_tie(&mut self, one: Option<Vertex>, other: Option<Vertex>) {
        if let (Some(one), Some(other)) = (one, other) {
            self.ties.insert(one, other);
            self.ties.insert(other, one);
        }
    }

    /// Adds the vertex that stands for a free end, with a link to each square that may be last.
    fn add_extra_vertex(&mut self, problem: &Problem) -> Vertex {
        let extra = self.adjacency.squares().len();
        let ends_light = problem.ends_light();
        for (last, &square) in self.adjacency.squares().iter().enumerate() {
            if square.is_light() == ends_light && square != problem.start() {
                let [light, dark] = if ends_light { [last, extra] } else { [extra, last] };
                self.ends.push([light as u32, dark as u32]);
            }
        }
        self.light.push(!ends_light);
        extra
    }

    /// Groups the links by vertex, with a counting sort.
    fn index_links(&mut self, watch: &mut dyn Watch) -> Result<(), Stopped> {
        // Count each vertex's links.
        let mut bounds = vec![0_u32; self.light.len() + 1];
        for &vertex in self.ends.as_flattened() {
            bounds[vertex as usize] += 1;
        }
        // Running totals say where each vertex's range ends.
        for vertex in 1..bounds.len() {
            bounds[vertex] += bounds[vertex - 1];
        }
        // Filling each range from its end moves the bound to its start.
        self.links = vec![0; 2 * self.ends.len()];
        for (link, ends) in self.ends.iter().enumerate().rev() {
            for &vertex in ends {
                let bound = &mut bounds[vertex as usize];
                *bound -= 1;
                self.links[*bound as usize] = link as u32;
            }
            check_now_and_then(link, watch)?;
        }
        self.link_starts = bounds;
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

    /// The square of any vertex but the extra one.
    pub fn square(&self, vertex: Vertex) -> Option<Square> {
        self.adjacency.squares().get(vertex).copied()
    }

    pub fn vertex(&self, square: Square) -> Option<Vertex> {
        self.adjacency.vertex(square)
    }

    /// The light vertex and the dark vertex of a link.
    #[inline]
    pub fn ends(&self, link: Link) -> [Vertex; 2] {
        self.ends[link].map(|vertex| vertex as usize)
    }

    /// The end of `link` that is not `vertex`.
    #[inline]
    pub fn other_end(&self, link: Link, vertex: Vertex) -> Vertex {
        let [light, dark] = self.ends(link);
        // `vertex` is one of the two, and cancels itself out. That needs no branch.
        light ^ dark ^ vertex
    }

    /// Each link of a vertex, with the vertex at its other end.
    #[inline]
    pub fn links(&self, vertex: Vertex) -> impl ExactSizeIterator<Item = (Link, Vertex)> + '_ {
        let start = self.link_starts[vertex] as usize;
        let end = self.link_starts[vertex + 1] as usize;
        self.links[start..end].iter().map(move |&link| {
            let link = link as Link;
            (link, self.other_end(link, vertex))
        })
    }

    pub fn link_between(&self, one: Vertex, other: Vertex) -> Option<Link> {
        // The extra vertex comes last and has many links, so look from the earlier one.
        let earlier = one.min(other);
        let later = one.max(other);
        let (link, _) = self.links(earlier).find(|&(_, next)| next == later)?;
        Some(link)
    }

    pub fn link_between_squares(&self, [one, other]: [Square; 2]) -> Option<Link> {
        self.link_between(self.vertex(one)?, self.vertex(other)?)
    }
}

/// Checks the watch once in many rounds of a loop.
#[inline]
pub fn check_now_and_then(round: usize, watch: &mut dyn Watch) -> Result<(), Stopped> {
    if round % CHECK_EVERY == CHECK_EVERY - 1 { watch.check() } else { Ok(()) }
}
