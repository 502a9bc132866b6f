//! The loops of a cover, and joining them into one.

use rand::Rng;

use super::choices::Choices;
use super::cover::Cover;
use super::graph::{Graph, Link, Vertex, check_now_and_then};
use crate::stop::{Stopped, Watch};

/// What is left when no more loops can be joined.
pub enum Verdict {
    OneLoop,
    /// This link leaves the loop that has the fewest ways out.
    Try(Link),
    /// Some loop has no way out.
    DeadEnd,
}

/// Which loop each vertex is on, as a union-find forest.
pub struct Loops<'a> {
    graph: &'a Graph,
    parent: Vec<u32>,
    count: usize,
}

impl<'a> Loops<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        Self { graph, parent: Vec::new(), count: 0 }
    }

    /// Joins all loops that run side by side somewhere.
    pub fn join(
        &mut self,
        cover: &mut Cover,
        choices: &Choices,
        random: &mut impl Rng,
        watch: &mut impl Watch,
    ) -> Result<Verdict, Stopped> {
        let graph = self.graph;
        self.parent.clear();
        self.parent.extend(graph.vertices().map(|vertex| vertex as u32));
        self.count = self.parent.len();
        for (round, ends) in (0..graph.link_count())
            .filter(|&link| cover.uses(link))
            .map(|link| graph.ends(link))
            .chain(graph.ties())
            .enumerate()
        {
            self.unite(ends);
            check_now_and_then(round, watch)?;
        }

        let mut bridges: Vec<Link> = Vec::new();
        for link in 0..graph.link_count() {
            if choices.is_open(link) && self.is_bridge(link) && !self.splice(link, cover, choices) {
                bridges.push(link);
            }
            check_now_and_then(link, watch)?;
        }
        // One splice can make another possible.
        let mut before = usize::MAX;
        while self.count < before {
            before = self.count;
            bridges.retain(|&link| self.is_bridge(link) && !self.splice(link, cover, choices));
            watch.check()?;
        }
        Ok(if self.count == 1 { Verdict::OneLoop } else { self.narrowest_way_out(&bridges, random) })
    }

    /// Joins two loops through the bridge a–b, if they have links a–c and b–d, and c–d is open too.
    fn splice(&mut self, bridge: Link, cover: &mut Cover, choices: &Choices) -> bool {
        let graph = self.graph;
        let [a, b] = graph.ends(bridge);
        // The extra vertex has too many links to look through for each bridge.
        if graph.square(a.max(b)).is_none() {
            return false;
        }
        let loose =
            |vertex| graph.links(vertex).filter(|&(link, _)| cover.uses(link) && choices.is_open(link));
        let exchange = loose(a).find_map(|(ac, c)| {
            loose(b).find_map(|(bd, d)| {
                graph.link_between(c, d).filter(|&cd| choices.is_open(cd)).map(|cd| [bridge, ac, bd, cd])
            })
        });
        let Some(links) = exchange else { return false };
        for link in links {
            cover.toggle(link);
        }
        self.unite([a, b]);
        true
    }

    fn narrowest_way_out(&mut self, bridges: &[Link], random: &mut impl Rng) -> Verdict {
        let graph = self.graph;
        let sides = bridges.iter().flat_map(|&link| graph.ends(link).map(|vertex| (vertex, link)));
        let mut ways_out: Vec<(Vertex, Link)> =
            sides.map(|(vertex, link)| (self.root(vertex), link)).collect();
        ways_out.sort_unstable();
        let by_loop = || ways_out.chunk_by(|one, other| one.0 == other.0);
        match by_loop().min_by_key(|ways| ways.len()) {
            Some(ways) if by_loop().count() == self.count => {
                Verdict::Try(ways[random.next_u32() as usize % ways.len()].1)
            }
            _ => Verdict::DeadEnd,
        }
    }

    fn is_bridge(&mut self, link: Link) -> bool {
        let [one, other] = self.graph.ends(link);
        self.root(one) != self.root(other)
    }

    fn root(&mut self, mut vertex: Vertex) -> Vertex {
        while self.parent[vertex] as usize != vertex {
            self.parent[vertex] = self.parent[self.parent[vertex] as usize];
            vertex = self.parent[vertex] as usize;
        }
        vertex
    }

    fn unite(&mut self, [one, other]: [Vertex; 2]) {
        let (one, other) = (self.root(one), self.root(other));
        if one != other {
            self.parent[one.max(other)] = one.min(other) as u32;
            self.count -= 1;
        }
    }
}
