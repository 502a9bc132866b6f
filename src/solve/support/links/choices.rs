//! Links that are taken or forbidden, and all that follows from them (constraint propagation).
//!
//! Invariant: the taken links and the ties form paths, until the last link closes the tour.
//! Three rules are applied until none changes anything:
//!
//! - A vertex that has all its links gets no more.
//! - A vertex with no open link to spare takes them all.
//! - The link between the two ends of a path is forbidden, unless it would be the last.
//!
//! For example, the corner a1 has only b3 and c2, so both links are taken. On 8×8 the link from
//! b3 to d4 may be taken next. Then b3 gets no more, and d4–c2 is forbidden: it would close a loop of four.

use super::graph::{Graph, Link, Vertex};

/// What has been decided about a link.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Choice {
    Open,
    Taken,
    Forbidden,
}

/// The choices so far leave this vertex no way to get its links.
pub struct Conflict(pub Vertex);

/// A point in the history of decisions, to return to.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    decisions: usize,
}

/// One decision, with what is needed to undo it.
struct Decided {
    link: u32,
    /// The far ends that the link's two vertices had before.
    far_ends: [u32; 2],
}

/// What has been decided about every link.
pub struct Choices<'a> {
    graph: &'a Graph,
    choice: Vec<Choice>,
    /// How many more links each vertex needs.
    needed: Vec<u8>,
    /// How many of its links are still open.
    open: Vec<u32>,
    /// For the end of a path of taken links, its other end.
    far_end: Vec<u32>,
    /// How many more links the tour needs.
    missing: usize,
    history: Vec<Decided>,
    /// The vertices to which the rules have yet to be applied.
    pending: Vec<Vertex>,
}

impl<'a> Choices<'a> {
    /// Every link is open.
    pub fn new(graph: &'a Graph) -> Self {
        let needed = graph.needs();
        let link_ends_needed: usize = needed.iter().map(|&count| usize::from(count)).sum();
        // Each vertex is a path by itself, and each tie is a path of two.
        let mut far_end: Vec<u32> = graph.vertices().map(|vertex| vertex as u32).collect();
        for [one, other] in graph.ties() {
            far_end.swap(one, other);
        }
        Self {
            graph,
            choice: vec![Choice::Open; graph.link_count()],
            needed,
            open: graph.vertices().map(|vertex| graph.links(vertex).len() as u32).collect(),
            far_end,
            missing: link_ends_needed / 2,
            history: Vec::new(),
            pending: Vec::new(),
        }
    }

    #[inline]
    pub fn of(&self, link: Link) -> Choice {
        self.choice[link]
    }

    #[inline]
    pub fn is_open(&self, link: Link) -> bool {
        self.of(link) == Choice::Open
    }

    /// Takes the links that must be in the tour, and whatever the board itself forces.
    pub fn begin(&mut self, forced: impl Iterator<Item = Link>) -> Result<(), Conflict> {
        for [one, other] in self.graph.ties() {
            self.forbid_early_loop(one, other);
        }
        for link in forced {
            self.add_to_paths(link)?;
        }
        self.pending.extend(self.graph.vertices());
        self.propagate()
    }

    /// Takes or forbids a link, and works out what follows.
    pub fn choose(&mut self, link: Link, choice: Choice) -> Result<(), Conflict> {
        self.set(link, choice)?;
        self.propagate()
    }

    fn set(&mut self, link: Link, choice: Choice) -> Result<(), Conflict> {
        if choice == Choice::Taken {
            return self.add_to_paths(link);
        }
        self.record(link, choice);
        Ok(())
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { decisions: self.history.len() }
    }

    /// The links decided since a checkpoint.
    pub fn since(&self, checkpoint: Checkpoint) -> impl Iterator<Item = Link> + '_ {
        self.history[checkpoint.decisions..].iter().map(|decided| decided.link as Link)
    }

    /// Opens every link that was decided since a checkpoint, the latest first.
    pub fn undo_to(&mut self, checkpoint: Checkpoint) {
        self.pending.clear();
        for decided in self.history.drain(checkpoint.decisions..).rev() {
            let link = decided.link as Link;
            let ends = self.graph.ends(link);
            if self.choice[link] == Choice::Taken {
                self.missing += 1;
                for (vertex, far_end) in ends.into_iter().zip(decided.far_ends) {
                    self.needed[vertex] += 1;
                    self.far_end[far_end as Vertex] = vertex as u32;
                }
            }
            self.choice[link] = Choice::Open;
            for vertex in ends {
                self.open[vertex] += 1;
            }
        }
    }

    fn record(&mut self, link: Link, choice: Choice) {
        let ends = self.graph.ends(link);
        let far_ends = ends.map(|vertex| self.far_end[vertex]);
        self.choice[link] = choice;
        self.history.push(Decided { link: link as u32, far_ends });
        for vertex in ends {
            self.open[vertex] -= 1;
            self.pending.push(vertex);
        }
    }

    /// Takes a link, which makes one path of the two that end at it.
    fn add_to_paths(&mut self, link: Link) -> Result<(), Conflict> {
        let ends = self.graph.ends(link);
        for vertex in ends {
            if self.needed[vertex] == 0 || !self.is_open(link) {
                return Err(Conflict(vertex));
            }
        }
        self.record(link, Choice::Taken);
        self.missing -= 1;
        for vertex in ends {
            self.needed[vertex] -= 1;
        }
        let [one, other] = ends.map(|vertex| self.far_end[vertex] as Vertex);
        self.far_end[one] = other as u32;
        self.far_end[other] = one as u32;
        self.forbid_early_loop(one, other);
        Ok(())
    }

    /// Forbids the link between the two ends of a path, unless it would be the last.
    fn forbid_early_loop(&mut self, one: Vertex, other: Vertex) {
        if let Some(link) = self.graph.link_between(one, other)
            && self.missing > 1
            && self.is_open(link)
        {
            self.record(link, Choice::Forbidden);
        }
    }

    /// Applies the rules until no vertex is pending.
    fn propagate(&mut self) -> Result<(), Conflict> {
        while let Some(vertex) = self.pending.pop() {
            let needed = u32::from(self.needed[vertex]);
            let open = self.open[vertex];
            if open < needed {
                return Err(Conflict(vertex));
            }
            let has_links_to_spare = 0 < needed && needed < open;
            if open == 0 || has_links_to_spare {
                continue;
            }
            let choice = if needed == 0 { Choice::Forbidden } else { Choice::Taken };
            for (link, _) in self.graph.links(vertex) {
                if self.is_open(link) {
                    self.set(link, choice)?;
                }
            }
        }
        Ok(())
    }
}
