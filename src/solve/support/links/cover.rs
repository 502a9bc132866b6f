//! A 2-factor: a set of links that gives every vertex two, as a tour does. It is one loop, or several.
//!
//! Every link joins a light vertex to a dark one, so finding a 2-factor is bipartite matching with
//! two partners to a vertex. A tie counts as one of them.
//!
//! Invariant: no vertex has too many links. A vertex with too few is *short*, and gets one more
//! along an *augmenting path*. That leads to another short vertex, by links that are unused (`-`)
//! and used (`=`) in turn. Toggling them gives both ends a link, and the others keep their number:
//!
//! ```text
//! before:  a - b = c - d      a and d are short
//! after:   a = b - c = d
//! ```
//!
//! If a short vertex has no augmenting path, there is no 2-factor, and so no tour.

use std::collections::VecDeque;

use super::choices::{Checkpoint, Choice, Choices};
use super::graph::{Graph, Link, Vertex, check_now_and_then};
use crate::board::Square;
use crate::stop::{Stopped, Unwatched, Watch};

/// How a search for augmenting paths reached a vertex.
#[derive(Clone, Copy, Default)]
struct Reached {
    /// The search that wrote this. Older entries are ignored, so they never need clearing.
    round: u32,
    /// Which of that search's roots the path began at.
    root_index: u32,
    /// The path's last link.
    by_link: u32,
}

/// A 2-factor, or a part of one.
pub struct Cover<'a> {
    graph: &'a Graph,
    used: Vec<bool>,
    /// How many links each vertex is short of. It is negative only in the middle of a change.
    shortfall: Vec<i8>,
    reached: Vec<Reached>,
    /// How many searches for augmenting paths there have been.
    round: u32,
}

impl<'a> Cover<'a> {
    /// A first try: each suggested link, and then each other one, that both its vertices can use.
    pub fn greedy(
        graph: &'a Graph,
        suggested: impl Iterator<Item = Link>,
        watch: &mut dyn Watch,
    ) -> Result<Self, Stopped> {
        let mut cover = Self {
            graph,
            used: vec![false; graph.link_count()],
            shortfall: graph.needs().into_iter().map(u8::cast_signed).collect(),
            reached: vec![Reached::default(); graph.vertices().len()],
            round: 0,
        };
        let candidates = suggested.chain(0..graph.link_count());
        for (index, link) in candidates.enumerate() {
            let [light, dark] = graph.ends(link);
            if !cover.uses(link) && cover.is_short(light) && cover.is_short(dark) {
                cover.toggle(link);
            }
            check_now_and_then(index, watch)?;
        }
        Ok(cover)
    }

    #[inline]
    pub fn uses(&self, link: Link) -> bool {
        self.used[link]
    }

    #[inline]
    fn is_short(&self, vertex: Vertex) -> bool {
        self.shortfall[vertex] > 0
    }

    /// Adds an unused link, or removes a used one.
    pub fn toggle(&mut self, link: Link) {
        self.used[link] = !self.used[link];
        let change = if self.used[link] { -1 } else { 1 };
        for vertex in self.graph.ends(link) {
            self.shortfall[vertex] += change;
        }
    }

    /// Whether the link is used, and no choice keeps it so.
    #[inline]
    pub fn can_remove(&self, link: Link, choices: &Choices) -> bool {
        self.uses(link) && choices.is_open(link)
    }

    /// Follows the choices made since `checkpoint`, which may leave some vertices short.
    pub fn follow(&mut self, choices: &Choices, checkpoint: Checkpoint) {
        for link in choices.since(checkpoint) {
            let is_taken = choices.of(link) == Choice::Taken;
            if self.uses(link) != is_taken {
                self.toggle(link);
            }
        }
        // A link that was taken may be one too many for its vertices.
        for link in choices.since(checkpoint) {
            for vertex in self.graph.ends(link) {
                if self.shortfall[vertex] < 0
                    && let Some((spare, _)) =
                        self.graph.links(vertex).find(|&(own, _)| self.can_remove(own, choices))
                {
                    self.toggle(spare);
                }
            }
        }
    }

    /// Gives every vertex all its links. Returns false if no 2-factor fits the choices.
    pub fn complete(&mut self, choices: &Choices, watch: &mut dyn Watch) -> Result<bool, Stopped> {
        loop {
            let short_light: Vec<Vertex> = self.short_vertices(true).collect();
            if short_light.is_empty() {
                // Every augmenting path has a light end, so a dark vertex that is still short stays so.
                let mut short_dark = self.short_vertices(false);
                return Ok(short_dark.next().is_none());
            }
            if !self.augment(&short_light, choices, watch)? {
                return Ok(false);
            }
        }
    }

    fn short_vertices(&self, light: bool) -> impl Iterator<Item = Vertex> + '_ {
        let graph = self.graph;
        graph.vertices().filter(move |&vertex| self.is_short(vertex) && graph.is_light(vertex) == light)
    }

    /// Toggles up to one augmenting path for each of the `roots`, which are short and of one colour.
    /// Returns whether it found any.
    ///
    /// It searches breadth first from all roots at once. A vertex belongs to the first root that
    /// reaches it, so the paths have none in common.
    fn augment(
        &mut self,
        roots: &[Vertex],
        choices: &Choices,
        watch: &mut dyn Watch,
    ) -> Result<bool, Stopped> {
        let graph = self.graph;
        self.round += 1;
        for (index, &root) in roots.iter().enumerate() {
            self.reach(root, index, 0);
        }
        let mut has_path = vec![false; roots.len()];
        let mut queue = VecDeque::from(roots.to_vec());
        let mut visits = 0;
        while let Some(vertex) = queue.pop_front() {
            check_now_and_then(visits, watch)?;
            visits += 1;
            let root_index = self.reached[vertex].root_index as usize;
            if has_path[root_index] {
                continue;
            }
            // A path leaves the root's colour by an unused link, and returns to it by a used one.
            let root = roots[root_index];
            let needs_unused_link = graph.is_light(vertex) == graph.is_light(root);
            for (link, next) in graph.links(vertex) {
                let alternates = self.uses(link) != needs_unused_link;
                if !alternates || !choices.is_open(link) || self.is_reached(next) {
                    continue;
                }
                self.reach(next, root_index, link);
                if needs_unused_link && self.is_short(next) {
                    self.toggle_path(root, next);
                    has_path[root_index] = true;
                    break;
                }
                queue.push_back(next);
            }
        }
        Ok(has_path.contains(&true))
    }

    #[inline]
    fn reach(&mut self, vertex: Vertex, root_index: usize, by_link: Link) {
        self.reached[vertex] =
            Reached { round: self.round, root_index: root_index as u32, by_link: by_link as u32 };
    }

    /// Whether the latest search has reached the vertex.
    #[inline]
    fn is_reached(&self, vertex: Vertex) -> bool {
        self.reached[vertex].round == self.round
    }

    /// Toggles each link of the path by which the search came from `root` to `end`.
    fn toggle_path(&mut self, root: Vertex, end: Vertex) {
        let mut vertex = end;
        while vertex != root {
            let link = self.reached[vertex].by_link as Link;
            self.toggle(link);
            vertex = self.graph.other_end(link, vertex);
        }
    }

    /// After [`Self::complete`] has failed: squares of one colour that need more links than their
    /// neighbours can give. They violate Hall's condition, which proves that there is no 2-factor.
    pub fn crowded_squares(&mut self, choices: &Choices) -> Vec<Square> {
        let light = self.crowded_squares_of_colour(true, choices);
        let dark = self.crowded_squares_of_colour(false, choices);
        // The smaller set is the easier one to check by eye.
        [light, dark].into_iter().flatten().min_by_key(Vec::len).unwrap_or_default()
    }

    /// The squares of this colour that a search from a short one reaches, if any is short.
    fn crowded_squares_of_colour(&mut self, light: bool, choices: &Choices) -> Option<Vec<Square>> {
        let graph = self.graph;
        let root = self.short_vertices(light).find(|&vertex| graph.square(vertex).is_some())?;
        self.augment(&[root], choices, &mut Unwatched).ok()?;
        let crowded =
            graph.vertices().filter(|&vertex| self.is_reached(vertex) && graph.is_light(vertex) == light);
        Some(crowded.filter_map(|vertex| graph.square(vertex)).collect())
    }

    /// The squares of a cover that is one loop, in order.
    pub fn squares_from(&self, start: Square) -> Vec<Square> {
        let graph = self.graph;
        let mut squares = Vec::with_capacity(graph.vertices().len());
        let Some(mut vertex) = graph.vertex(start) else { return squares };
        let mut arrived_by = None;
        for _ in graph.vertices() {
            // The extra vertex has no square. It comes after the end of an open tour.
            let Some(square) = graph.square(vertex) else { break };
            squares.push(square);

            let onward = graph.links(vertex).find(|&(link, _)| self.uses(link) && Some(link) != arrived_by);
            if let Some((link, next)) = onward {
                arrived_by = Some(link);
                vertex = next;
            } else if let Some(next) = graph.tied_to(vertex) {
                arrived_by = None;
                vertex = next;
            } else {
                break;
            }
        }
        squares
    }
}
