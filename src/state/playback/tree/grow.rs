//! Reads the nodes that are on show, and the strip, out of a run's timeline.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::board::{Board, Notation, Square};
use crate::picture::{Fold, Leaf, Node, Progress, Strip, Tree};
use crate::solve::{Goal, Method, Outcome, Step, hopeless, moves_in_order};
use crate::state::playback::timeline::{Branch, Call, Mark, Timeline};
use crate::state::playback::{Ending, Run};
use crate::tour::Trail;
use crate::words::{counted, grouped};

/// A search of up to this many placements can be unfolded all at once.
pub const MOST_SEEN_WHOLE: u64 = 2000;
/// Of a longer path, only the latest moves are in the tree, unless it is seen whole.
const LONGEST_PATH: usize = 256;
/// Past this many nodes, branches stay folded.
const MOST_NODES: usize = 5000;
/// The greatest depth in so many steps is kept room for, up to so many moves below the knight.
const RECENT_STEPS: u64 = 200;
const MOST_SPARE_ROWS: usize = 5;
/// Finding why a move was pruned looks at every square. The labels of one tree may look at this many.
const SQUARES_FOR_REASONS: usize = 40_000;

/// Which branches are unfolded.
#[derive(Clone, Default)]
pub struct Unfolded {
    /// All of them, for as long as the search is small enough.
    pub all: bool,
    /// The first step of each that the user has unfolded.
    pub branches: BTreeSet<u64>,
}

impl Run {
    /// The step up to which the search can be seen whole: its end, or else the present one.
    pub fn whole_until(&self) -> Option<u64> {
        if self.ending().is_some() && self.timeline.placements() <= MOST_SEEN_WHOLE {
            return Some(self.timeline.last());
        }
        if self.timeline.position().placements <= MOST_SEEN_WHOLE {
            return Some(self.timeline.cursor());
        }
        None
    }

    /// The tree at the present step, if the knight has been placed.
    pub(super) fn tree(&self, notation: Notation, unfolded: &Unfolded) -> Option<Tree> {
        let problem = self.problem()?;
        let timeline = &self.timeline;
        if timeline.cursor() == 0 {
            return None;
        }
        let whole_until = if unfolded.all { self.whole_until() } else { None };
        let until = whole_until.unwrap_or(timeline.cursor());
        let tree = Tree {
            nodes: Vec::new(),
            knight: 0,
            reach: 0,
            is_whole: whole_until.is_some(),
            is_final: self.ending().is_some() && until == timeline.last(),
            may_shorten: true,
            squares: problem.board().square_count(),
            notation,
        };
        let (board, goal) = (problem.board(), self.goal());
        let method = self.method();
        let mut grower = Grower { timeline, board, goal, method, unfolded, tree, to_unfold: Vec::new() };
        grower.add_path(until);
        while let Some((index, last)) = grower.to_unfold.pop() {
            let call = timeline.call_at(last);
            grower.add_branches(index, &call);
        }
        if whole_until.is_none() {
            grower.add_reasons(self);
        }
        if whole_until.is_none() && self.is_playing() {
            grower.tree.reach = reach(timeline, grower.tree.squares);
        }
        Some(grower.tree)
    }

    /// The board as it is when the knight stands on a node.
    pub(super) fn trail_to(&self, tree: &Tree, index: usize) -> Trail {
        let mut trail = self.timeline.trail_at(self.timeline.cursor());
        // All above the tree's first node is part of the present path.
        while trail.len() > tree.nodes[0].depth {
            trail.pop();
        }
        for ancestor in tree.ancestors(index).into_iter().rev() {
            trail.go_to(tree.nodes[ancestor].square);
        }
        trail
    }
}

/// The depth to keep room for: that of the knight's next move, or one that it has lately been at.
fn reach(timeline: &Timeline, squares: usize) -> usize {
    let now = timeline.cursor();
    let recent = now.saturating_sub(RECENT_STEPS).max(timeline.first() + 1)..=now;
    let deepest = timeline.depths(recent, 1).iter().map(|depth| depth.deepest).max().unwrap_or(0);
    let furthest_allowed = timeline.position().trail.len() + MOST_SPARE_ROWS;
    (deepest as usize + 1).min(furthest_allowed).min(squares)
}

/// One move of the path, as the walk up from the knight finds it.
struct Level {
    square: Square,
    call: Call,
    /// The squares that are open from there, in the order in which they are tried.
    open: Vec<Square>,
}

struct Grower<'a> {
    timeline: &'a Timeline,
    board: &'a Board,
    goal: Goal,
    /// A program has none, so the order of its moves is not known.
    method: Option<Method>,
    unfolded: &'a Unfolded,
    tree: Tree,
    /// Nodes whose branches have yet to be added, each with the last place inside it.
    to_unfold: Vec<(usize, Mark)>,
}

impl Grower<'_> {
    /// Adds the path after `step` steps, and beside it the moves that are tried and untried.
    fn add_path(&mut self, step: u64) {
        let mut trail = self.timeline.trail_at(step);
        let ending = self.leaf_at(step, &trail);
        let mut levels = self.walk_up(step, &mut trail);
        if ending == Some(Leaf::Pruned) {
            levels[0].open.clear();
        }

        self.tree.nodes.push(Node { depth: trail.len(), progress: Progress::OnPath, ..Node::default() });
        let mut index = 0;
        while let Some(Level { square, call, mut open }) = levels.pop() {
            self.tree.nodes[index].square = square;
            if let Some(began) = call.began {
                self.begin(index, began.step, began.tally.placements, u64::MAX);
            }
            let next = levels.last().map(|level| level.square);
            let mut tried: Vec<Square> =
                call.branches.iter().rev().map(|branch| branch.square(square)).collect();
            tried.extend(next);
            if call.began.is_none() && self.method.is_none() && self.tree.nodes[index].depth > 0 {
                // Which of these the program tried is no longer on record.
                open.clear();
            } else if call.began.is_none() {
                tried.extend(self.add_forgotten(index, &open, tried.first().copied()));
            }
            self.add_branches(index, &call);
            let parent = index;
            if let Some(next) = next {
                index = self.add(parent, next, Progress::OnPath);
            }
            for untried in open.into_iter().filter(|square| !tried.contains(square)) {
                self.add(parent, untried, Progress::Untried);
            }
        }

        if !self.tree.is_whole {
            self.tree.knight = index;
        }
        let node = &mut self.tree.nodes[index];
        node.leaf = ending;
        if ending.is_none() && node.children.is_empty() {
            node.leaf = Some(Leaf::DeadEnd);
        }
    }

    /// Whether the path after `step` steps is a tour, or is about to be pruned.
    fn leaf_at(&self, step: u64, trail: &Trail) -> Option<Leaf> {
        if let Some(Step::Prune(_)) = self.timeline.step(step + 1) {
            return Some(Leaf::Pruned);
        }
        let is_complete = trail.len() == self.tree.squares;
        if is_complete && self.goal.is_met(self.board, trail.start()?, trail.head()?) {
            return Some(Leaf::Tour);
        }
        None
    }

    /// The path from its end up, as far as it is shown. The trail is left at the last of these levels.
    fn walk_up(&self, step: u64, trail: &mut Trail) -> Vec<Level> {
        let top = if self.tree.is_whole { 0 } else { trail.len().saturating_sub(LONGEST_PATH) };
        let mut mark = Some(self.timeline.mark(step));
        let mut levels = Vec::new();
        loop {
            let call = mark.map(|mark| self.timeline.call_at(mark)).unwrap_or_default();
            mark = call.began.and_then(|began| self.timeline.before(began));
            let square = trail.head().unwrap_or_default();
            let moves = moves_in_order(self.board, self.goal, &self.method.unwrap_or_default(), trail);
            let open = moves.into_iter().map(|knight_move| square.after(knight_move)).collect();
            levels.push(Level { square, call, open });
            if trail.len() == top {
                return levels;
            }
            trail.pop();
        }
    }

    /// Adds the moves that must have been tried before the first that is on record, and returns them.
    fn add_forgotten(&mut self, parent: usize, open: &[Square], first_known: Option<Square>) -> Vec<Square> {
        let count = open.iter().position(|&square| Some(square) == first_known).unwrap_or(0);
        for &square in &open[..count] {
            self.add(parent, square, Progress::Forgotten);
        }
        open[..count].to_vec()
    }

    fn add_branches(&mut self, parent: usize, call: &Call) {
        // A move that was the only one leaves nothing to choose, so unfolding goes on through it.
        let is_only_move = call.branches.len() == 1 && self.tree.nodes[parent].cost > 0;
        for branch in call.branches.iter().rev() {
            self.add_branch(parent, branch, is_only_move);
        }
    }

    fn add_branch(&mut self, parent: usize, branch: &Branch, is_only_move: bool) {
        let first_step = branch.before.step + 1;
        let index = self.add(parent, branch.square(self.tree.nodes[parent].square), Progress::TakenBack);
        self.begin(index, first_step, branch.before.tally.placements + 1, branch.last.step);

        let has_room = self.tree.nodes.len() < MOST_NODES;
        let node = &mut self.tree.nodes[index];
        node.cost = branch.placements();
        node.tours = branch.tours();
        if node.cost == 1 {
            node.leaf = Some(match branch.removal {
                Step::Prune(_) => Leaf::Pruned,
                _ if node.tours > 0 => Leaf::Tour,
                _ => Leaf::DeadEnd,
            });
        } else if self.tree.is_whole || (is_only_move && has_room) {
            self.to_unfold.push((index, branch.last));
        } else if self.unfolded.branches.contains(&first_step) && has_room {
            node.fold = Some(Fold::Unfolded);
            self.to_unfold.push((index, branch.last));
        } else {
            node.fold = Some(Fold::Folded);
        }
    }

    /// Notes when a node's call begins, and how it stands at the cursor if it lasts until `last_step`.
    fn begin(&mut self, index: usize, step: u64, placement: u64, last_step: u64) {
        let now = self.timeline.cursor();
        let depth_of_knight = self.tree.nodes[self.tree.knight].depth;
        let node = &mut self.tree.nodes[index];
        node.step = Some(step);
        node.placement = Some(placement);
        if now < step {
            node.progress = Progress::Ahead;
        } else if now <= last_step {
            node.progress = Progress::OnPath;
            if node.depth > depth_of_knight {
                self.tree.knight = index;
            }
        }
    }

    fn add(&mut self, parent: usize, square: Square, progress: Progress) -> usize {
        let index = self.tree.nodes.len();
        let name = self.tree.notation.square(self.board.size(), square);
        let depth = self.tree.nodes[parent].depth + 1;
        self.tree.nodes.push(Node { square, name, depth, parent, progress, ..Node::default() });
        self.tree.nodes[parent].children.push(index);
        index
    }

    /// Labels the pruned moves, the deepest first. Any of the rest gives its reason when it is pointed at.
    fn add_reasons(&mut self, run: &Run) {
        let size = self.board.size();
        let nodes = &self.tree.nodes;
        let pruned = (0..nodes.len()).rev().filter(|&index| nodes[index].leaf == Some(Leaf::Pruned));
        for index in pruned.take(SQUARES_FOR_REASONS / size.area()).collect::<Vec<_>>() {
            if let Some(why) = hopeless(self.board, self.goal, &run.trail_to(&self.tree, index)) {
                let notation = self.tree.notation;
                self.tree.nodes[index].reason = why.label(|square| notation.square(size, square));
            }
        }
    }
}

/// The steps on show are summed up in about this many stretches.
const STRETCHES: u64 = 800;

impl Run {
    /// So many steps from about `first` on, moved to lie within those that are kept. `None` is all of them.
    pub(super) fn zoomed_steps(&self, first: u64, count: u64) -> Option<RangeInclusive<u64>> {
        let (earliest, latest) = self.timeline.kept_steps().into_inner();
        let count = count.max(Strip::FEWEST_STEPS);
        if count > latest.saturating_sub(earliest) {
            return None;
        }
        let first = first.clamp(earliest, latest + 1 - count);
        Some(first..=first + count - 1)
    }

    /// The strip of some steps, or else of all that are kept.
    pub(super) fn strip(&self, zoomed: Option<RangeInclusive<u64>>, squares: usize) -> Strip {
        let heading = self.strip_heading(zoomed.as_ref());
        let steps = zoomed.unwrap_or(self.timeline.kept_steps());
        let now = self.timeline.cursor();
        let nearest = now.clamp(*steps.start(), *steps.end());
        let ends_on_a_tour = matches!(self.ending(),
            Some(Ending::Searched(report)) if matches!(report.outcome, Outcome::Found(_)) && report.tours == 0);
        Strip {
            heading,
            depths: self.timeline.depths(steps.clone(), STRETCHES),
            now,
            pointed: None,
            path_depth: self.shallowest(now.min(nearest)..=now.max(nearest)),
            tour_depth: if ends_on_a_tour { self.shallowest(*steps.end()..=self.timeline.last()) } else { 0 },
            squares,
            steps,
        }
    }

    fn shallowest(&self, steps: RangeInclusive<u64>) -> u32 {
        self.timeline.depths(steps, 1).iter().map(|depth| depth.shallowest).min().unwrap_or(0)
    }

    /// Which part of the search the strip shows.
    fn strip_heading(&self, zoomed: Option<&RangeInclusive<u64>>) -> String {
        let timeline = &self.timeline;
        let placements = timeline.placements();
        if let Some(steps) = zoomed {
            let first = timeline.mark(steps.start() - 1).tally.placements + 1;
            let last = timeline.mark(*steps.end()).tally.placements.max(first);
            return format!("Placements {} to {} of {}", grouped(first), grouped(last), grouped(placements));
        }
        if timeline.first() > 0 {
            let first = timeline.mark(timeline.first()).tally.placements + 1;
            return format!("Only placements {} to {} are still kept", grouped(first), grouped(placements));
        }
        let part = match self.ending() {
            Some(Ending::Searched(_) | Ending::Watched) => "The whole search",
            Some(_) => "The search until it stopped",
            None => "The search so far",
        };
        format!("{part} · {}", counted(placements, "placement"))
    }
}
