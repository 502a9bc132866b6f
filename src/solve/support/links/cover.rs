//! A set of links that gives every vertex as many as a tour would: a tour, or several loops.

use super::choices::{Choice, Choices};
use super::graph::{Graph, Link, Vertex, check_now_and_then};
use crate::board::Square;
use crate::stop::{Stopped, Watch};

/// How a search for spare links reached a vertex.
#[derive(Clone, Copy, Default)]
struct Reached {
    round: u32,
    from_root: u32,
    by_link: u32,
}

/// A matching between light and dark vertices in which most have two partners.
pub struct Cover<'a> {
    graph: &'a Graph,
    used: Vec<bool>,
    /// How many links each vertex is short of.
    lack: Vec<i8>,
    reached: Vec<Reached>,
    round: u32,
}

impl<'a> Cover<'a> {
    /// A first try: each suggested link, and then each other one, that both its vertices can use.
    pub fn greedy(
        graph: &'a Graph,
        suggested: impl Iterator<Item = Link>,
        watch: &mut impl Watch,
    ) -> Result<Self, Stopped> {
        let mut cover = Self {
            graph,
            used: vec![false; graph.link_count()],
            lack: graph.needs().into_iter().map(u8::cast_signed).collect(),
            reached: vec![Reached::default(); graph.vertices().len()],
            round: 0,
        };
        for (round, link) in suggested.chain(0..graph.link_count()).enumerate() {
            if !cover.used[link] && graph.ends(link).iter().all(|&vertex| cover.lack[vertex] > 0) {
                cover.toggle(link);
            }
            check_now_and_then(round, watch)?;
        }
        Ok(cover)
    }

    #[inline]
    pub fn uses(&self, link: Link) -> bool {
        self.used[link]
    }

    pub fn toggle(&mut self, link: Link) {
        self.used[link] ^= true;
        for vertex in self.graph.ends(link) {
            self.lack[vertex] += if self.used[link] { -1 } else { 1 };
        }
    }

    /// Follows the decisions made since `mark`, which may leave some vertices short.
    pub fn obey(&mut self, choices: &Choices, mark: usize) {
        for link in choices.since(mark) {
            if self.used[link] != (choices.of(link) == Choice::Taken) {
                self.toggle(link);
            }
        }
        for vertex in choices.since(mark).flat_map(|link| self.graph.ends(link)) {
            if self.lack[vertex] < 0 {
                let spare =
                    self.graph.links(vertex).find(|&(link, _)| self.used[link] && choices.is_open(link));
                if let Some((link, _)) = spare {
                    self.toggle(link);
                }
            }
        }
    }

    /// Gives every vertex its links again, or finds that no cover fits the choices.
    pub fn mend(&mut self, choices: &Choices, watch: &mut impl Watch) -> Result<bool, Stopped> {
        loop {
            let short: Vec<Vertex> = self.short_vertices(true).collect();
            if short.is_empty() {
                return Ok(self.short_vertices(false).next().is_none());
            }
            if !self.augment(short, choices, watch)? {
                return Ok(false);
            }
        }
    }

    fn short_vertices(&self, light: bool) -> impl Iterator<Item = Vertex> + '_ {
        self.graph
            .vertices()
            .filter(move |&vertex| self.lack[vertex] > 0 && self.graph.is_light(vertex) == light)
    }

    /// Searches from all `roots`, which are short and of one colour, for short vertices of the
    /// other colour, along paths whose links are unused and used by turns. Toggling such a path
    /// gives both of its ends one more link. Returns whether any was found.
    fn augment(
        &mut self,
        roots: Vec<Vertex>,
        choices: &Choices,
        watch: &mut impl Watch,
    ) -> Result<bool, Stopped> {
        let graph = self.graph;
        self.round += 1;
        for (index, &root) in (0..).zip(&roots) {
            self.reached[root] = Reached { round: self.round, from_root: index, by_link: 0 };
        }
        let mut served = vec![false; roots.len()];
        let mut queue = roots.clone();
        let mut visits = 0;
        while let Some(&vertex) = queue.get(visits) {
            check_now_and_then(visits, watch)?;
            visits += 1;
            let from_root = self.reached[vertex].from_root;
            let root = roots[from_root as usize];
            let outward = graph.is_light(vertex) == graph.is_light(root);
            for (link, next) in graph.links(vertex) {
                if served[from_root as usize] {
                    break;
                }
                if self.used[link] == outward
                    || !choices.is_open(link)
                    || self.reached[next].round == self.round
                {
                    continue;
                }
                self.reached[next] = Reached { round: self.round, from_root, by_link: link as u32 };
                if outward && self.lack[next] > 0 {
                    self.toggle_back(next, root);
                    served[from_root as usize] = true;
                }
                queue.push(next);
            }
        }
        Ok(served.contains(&true))
    }

    fn toggle_back(&mut self, mut vertex: Vertex, root: Vertex) {
        while vertex != root {
            let link = self.reached[vertex].by_link as usize;
            self.toggle(link);
            let [light, dark] = self.graph.ends(link);
            vertex ^= light ^ dark;
        }
    }

    /// After [`Self::mend`] has failed: squares of one colour with too few neighbours between them.
    pub fn crowded_squares(&mut self, choices: &Choices) -> Vec<Square> {
        let graph = self.graph;
        let crowds = [true, false].into_iter().filter_map(|light| {
            let root = self.short_vertices(light).find(|&vertex| graph.square(vertex).is_some())?;
            self.augment(vec![root], choices, &mut crate::stop::Unwatched).ok()?;
            let reached = graph
                .vertices()
                .filter(|&v| self.reached[v].round == self.round && graph.is_light(v) == light);
            Some(reached.filter_map(|vertex| graph.square(vertex)).collect::<Vec<_>>())
        });
        crowds.min_by_key(Vec::len).unwrap_or_default()
    }

    /// The squares of a cover that is one loop, in order.
    pub fn squares_from(&self, start: Square) -> Vec<Square> {
        let graph = self.graph;
        let first = graph.vertex(start).map(|vertex| (None, vertex));
        let path = std::iter::successors(first, |&(arrived_by, vertex)| {
            let onward = graph.links(vertex).find(|&(link, _)| self.used[link] && Some(link) != arrived_by);
            onward.map(|(link, next)| (Some(link), next)).or_else(|| Some((None, graph.tied_to(vertex)?)))
        });
        path.take(graph.vertices().len()).map_while(|(_, vertex)| graph.square(vertex)).collect()
    }
}
