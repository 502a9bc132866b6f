//! Links that are taken or forbidden, and everything that follows from them.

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

/// Decisions, with three rules that draw their consequences:
/// a vertex that has its links gets no more, a vertex with none to spare takes all it has,
/// and no link may close a loop before the last.
pub struct Choices<'a> {
    graph: &'a Graph,
    choice: Vec<Choice>,
    /// How many more links each vertex needs.
    need: Vec<u8>,
    /// How many of its links are still open.
    open: Vec<u32>,
    /// For the end of a chain of taken links, its other end.
    far_end: Vec<u32>,
    /// How many more links the tour needs.
    missing: usize,
    /// Each decision in order, with the far ends that its vertices had.
    history: Vec<(u32, [u32; 2])>,
    unsettled: Vec<Vertex>,
}

impl<'a> Choices<'a> {
    pub fn new(graph: &'a Graph) -> Self {
        let need = graph.needs();
        let mut far_end: Vec<u32> = graph.vertices().map(|vertex| vertex as u32).collect();
        for [one, other] in graph.ties() {
            far_end.swap(one, other);
        }
        Self {
            graph,
            choice: vec![Choice::Open; graph.link_count()],
            missing: need.iter().map(|&need| usize::from(need)).sum::<usize>() / 2,
            need,
            open: graph.vertices().map(|vertex| graph.links(vertex).len() as u32).collect(),
            far_end,
            history: Vec::new(),
            unsettled: Vec::new(),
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
            self.join(link)?;
        }
        self.unsettled.extend(self.graph.vertices());
        self.settle()
    }

    pub fn take(&mut self, link: Link) -> Result<(), Conflict> {
        self.join(link)?;
        self.settle()
    }

    pub fn forbid(&mut self, link: Link) -> Result<(), Conflict> {
        self.record(link, Choice::Forbidden);
        self.settle()
    }

    /// A point in the history to return to.
    pub fn mark(&self) -> usize {
        self.history.len()
    }

    /// The links decided since a mark.
    pub fn since(&self, mark: usize) -> impl Iterator<Item = Link> + '_ {
        self.history[mark..].iter().map(|&(link, _)| link as usize)
    }

    pub fn undo_to(&mut self, mark: usize) {
        self.unsettled.clear();
        for (link, far_ends) in self.history.drain(mark..).rev() {
            let was_taken = std::mem::replace(&mut self.choice[link as usize], Choice::Open) == Choice::Taken;
            self.missing += usize::from(was_taken);
            for (vertex, far_end) in self.graph.ends(link as usize).into_iter().zip(far_ends) {
                self.open[vertex] += 1;
                if was_taken {
                    self.need[vertex] += 1;
                    self.far_end[far_end as usize] = vertex as u32;
                }
            }
        }
    }

    fn record(&mut self, link: Link, choice: Choice) {
        let ends = self.graph.ends(link);
        self.choice[link] = choice;
        self.history.push((link as u32, ends.map(|vertex| self.far_end[vertex])));
        for vertex in ends {
            self.open[vertex] -= 1;
            self.unsettled.push(vertex);
        }
    }

    fn join(&mut self, link: Link) -> Result<(), Conflict> {
        let ends = self.graph.ends(link);
        if let Some(full) = ends.into_iter().find(|&vertex| self.need[vertex] == 0 || !self.is_open(link)) {
            return Err(Conflict(full));
        }
        self.record(link, Choice::Taken);
        self.missing -= 1;
        for vertex in ends {
            self.need[vertex] -= 1;
        }
        let [one, other] = ends.map(|vertex| self.far_end[vertex]);
        self.far_end[one as usize] = other;
        self.far_end[other as usize] = one;
        self.forbid_early_loop(one as usize, other as usize);
        Ok(())
    }

    /// Forbids the link between the two ends of a chain, unless it would be the last.
    fn forbid_early_loop(&mut self, one: Vertex, other: Vertex) {
        if let Some(link) = self.graph.link_between(one, other)
            && self.missing > 1
            && self.is_open(link)
        {
            self.record(link, Choice::Forbidden);
        }
    }

    fn settle(&mut self) -> Result<(), Conflict> {
        let graph = self.graph;
        while let Some(vertex) = self.unsettled.pop() {
            let (need, open) = (u32::from(self.need[vertex]), self.open[vertex]);
            if open < need {
                return Err(Conflict(vertex));
            }
            if open == 0 || (need > 0 && open > need) {
                continue;
            }
            for (link, _) in graph.links(vertex) {
                match self.of(link) {
                    Choice::Open if need == 0 => self.record(link, Choice::Forbidden),
                    Choice::Open => self.join(link)?,
                    Choice::Taken | Choice::Forbidden => {}
                }
            }
        }
        Ok(())
    }
}
