//! Joining the loops of a cover into one.
//!
//! Where two loops run side by side, exchanging two links for two others makes them one loop
//! (a 2-opt move). With `=` and `‖` for the links in use:
//!
//! ```text
//!   a = c           a   c
//!            to     ‖   ‖
//!   b = d           b   d
//! ```
//!
//! Invariant: every vertex keeps its number of links, so the cover stays a 2-factor, and the sets
//! of the union-find are exactly its loops.

use rand::Rng;

use super::choices::Choices;
use super::cover::Cover;
use super::graph::{Graph, Link, Vertex, check_now_and_then};
use crate::stop::{Stopped, Watch};

/// What is left when no more loops can be joined.
pub enum Joined {
    OneLoop,
    /// Several loops remain. This link leaves the one that has the fewest ways out.
    Several {
        way_out: Link,
    },
    /// Some loop has no way out.
    DeadEnd,
}

/// Which loop each vertex is on.
pub struct Loops<'a> {
    graph: &'a Graph,
    sets: UnionFind,
}

/// A link out of a loop. These sort by loop.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct WayOut {
    loop_root: Vertex,
    link: Link,
}

impl<'a> Loops<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self { graph, sets: UnionFind::default() }
    }

    /// Joins all loops that run side by side somewhere.
    pub fn join(
        &mut self,
        cover: &mut Cover,
        choices: &Choices,
        random: &mut impl Rng,
        watch: &mut dyn Watch,
    ) -> Result<Joined, Stopped> {
        self.find_loops(cover, watch)?;
        let all_links = 0..self.graph.link_count();
        let mut crossings = self.join_across(all_links, cover, choices, watch)?;
        // One exchange can make another possible, so repeat until a pass joins nothing.
        loop {
            let loops_before = self.sets.set_count;
            crossings = self.join_across(crossings.into_iter(), cover, choices, watch)?;
            watch.check()?;
            if self.sets.set_count == loops_before {
                break;
            }
        }

        if self.sets.set_count == 1 {
            return Ok(Joined::OneLoop);
        }
        match self.pick_way_out(&crossings, random) {
            Some(way_out) => Ok(Joined::Several { way_out }),
            None => Ok(Joined::DeadEnd),
        }
    }

    fn find_loops(&mut self, cover: &Cover, watch: &mut dyn Watch) -> Result<(), Stopped> {
        let graph = self.graph;
        self.sets.reset(graph.vertices().len());
        for link in 0..graph.link_count() {
            if cover.uses(link) {
                self.sets.unite(graph.ends(link));
            }
            check_now_and_then(link, watch)?;
        }
        for (index, tie) in graph.ties().enumerate() {
            self.sets.unite(tie);
            check_now_and_then(index, watch)?;
        }
        Ok(())
    }

    /// Tries an exchange at each open link that crosses from one loop to another.
    /// Returns the crossings at which there was none.
    fn join_across(
        &mut self,
        links: impl Iterator<Item = Link>,
        cover: &mut Cover,
        choices: &Choices,
        watch: &mut dyn Watch,
    ) -> Result<Vec<Link>, Stopped> {
        let mut crossings = Vec::new();
        for (index, link) in links.enumerate() {
            check_now_and_then(index, watch)?;
            if !choices.is_open(link) || !self.is_crossing(link) {
                continue;
            }
            if let Some(exchange) = self.find_exchange(link, cover, choices) {
                for changed in exchange {
                    cover.toggle(changed);
                }
                self.sets.unite(self.graph.ends(link));
            } else {
                crossings.push(link);
            }
        }
        Ok(crossings)
    }

    #[inline]
    fn is_crossing(&mut self, link: Link) -> bool {
        let [light, dark] = self.graph.ends(link);
        self.sets.root(light) != self.sets.root(dark)
    }

    /// The four links to toggle so as to join two loops through `ab`, named as in the picture above.
    fn find_exchange(&self, ab: Link, cover: &Cover, choices: &Choices) -> Option<[Link; 4]> {
        let graph = self.graph;
        let [a, b] = graph.ends(ab);
        // The extra vertex has too many links to look through for each crossing.
        if graph.square(a).is_none() || graph.square(b).is_none() {
            return None;
        }
        let removable_links =
            |vertex| graph.links(vertex).filter(|&(link, _)| cover.can_remove(link, choices));
        for (ac, c) in removable_links(a) {
            for (bd, d) in removable_links(b) {
                if let Some(cd) = graph.link_between(c, d)
                    && choices.is_open(cd)
                {
                    return Some([ab, ac, bd, cd]);
                }
            }
        }
        None
    }

    /// A random link out of the loop that has the fewest, or `None` if some loop has none.
    fn pick_way_out(&mut self, crossings: &[Link], random: &mut impl Rng) -> Option<Link> {
        let mut ways_out = Vec::with_capacity(2 * crossings.len());
        for &link in crossings {
            for vertex in self.graph.ends(link) {
                ways_out.push(WayOut { loop_root: self.sets.root(vertex), link });
            }
        }
        ways_out.sort_unstable();

        let by_loop = ways_out.chunk_by(|one, other| one.loop_root == other.loop_root);
        if by_loop.clone().count() < self.sets.set_count {
            return None;
        }
        let fewest = by_loop.min_by_key(|ways| ways.len())?;
        let picked = random.next_u32() as usize % fewest.len();
        Some(fewest[picked].link)
    }
}

/// Union-find (disjoint sets) over the vertices of a graph.
///
/// Invariant: each set is a tree of parents, and its root is its lowest vertex. For example,
/// uniting 1 with 3 and then 3 with 2 gives the parents `[0, 1, 1, 1]`: the sets {0} and {1, 2, 3}.
#[derive(Default)]
struct UnionFind {
    /// A root is its own parent.
    parent: Vec<u32>,
    set_count: usize,
}

impl UnionFind {
    /// Puts each of `vertex_count` vertices in a set of its own.
    fn reset(&mut self, vertex_count: usize) {
        self.parent.clear();
        self.parent.extend(0..vertex_count as u32);
        self.set_count = vertex_count;
    }

    /// The vertex that stands for the set of `vertex`.
    #[inline]
    fn root(&mut self, mut vertex: Vertex) -> Vertex {
        loop {
            let parent = self.parent[vertex] as Vertex;
            if parent == vertex {
                return vertex;
            }
            // Path halving: skipping a generation makes the next search shorter.
            let grandparent = self.parent[parent];
            self.parent[vertex] = grandparent;
            vertex = grandparent as Vertex;
        }
    }

    /// Merges the sets of two vertices.
    #[inline]
    fn unite(&mut self, [one, other]: [Vertex; 2]) {
        let one = self.root(one);
        let other = self.root(other);
        if one != other {
            self.parent[one.max(other)] = one.min(other) as u32;
            self.set_count -= 1;
        }
    }
}
