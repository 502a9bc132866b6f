//! The tree that is read from a timeline, against one that a plain search builds in full.

use std::time::{Duration, Instant};

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::grow::Unfolded;
use crate::board::{Board, MoveOrder, Notation, Size, Square};
use crate::job::no_waker;
use crate::picture::{Fold, Framing, Leaf, Overlay, Progress, Rect, Tree, TreeFigure};
use crate::solve::{Method, Problem, Strategy, obstacle};
use crate::state::playback::timeline::Timeline;
use crate::state::playback::{CutOff, Run, Transport};
use crate::tour::Trail;
use crate::words::{counted, grouped};

/// A call of the plain search. `ended` is the step that takes its move back.
#[derive(Default)]
struct Call {
    square: Square,
    began: u64,
    ended: Option<u64>,
    placements: u64,
    tours: u64,
    is_pruned: bool,
    calls: Vec<Call>,
}

/// Backtracking as a textbook has it, which keeps every call.
struct PlainSearch {
    board: Board,
    method: Method,
    path: Vec<Square>,
    steps: u64,
}

impl PlainSearch {
    fn open(&self, path: &[Square]) -> Vec<Square> {
        let squares = MoveOrder::default().moves().map(|knight_move| path[path.len() - 1].after(knight_move));
        squares.into_iter().filter(|square| self.board.contains(*square) && !path.contains(square)).collect()
    }

    fn is_hopeless(&self) -> bool {
        let behind = &self.path[..self.path.len() - 1];
        let unvisited = self.board.squares().filter(|square| !self.path.contains(square));
        let ways: Vec<usize> = unvisited
            .map(|square| self.board.neighbours(square).filter(|way| !behind.contains(way)).count())
            .collect();
        ways.contains(&0) || ways.iter().filter(|&&count| count == 1).count() > 1
    }

    fn call(&mut self, square: Square) -> Call {
        self.path.push(square);
        self.steps += 1;
        let mut call = Call { square, began: self.steps, placements: 1, ..Call::default() };
        if self.path.len() == self.board.square_count() {
            if !self.method.find_all {
                return call;
            }
            self.steps += 1;
            call.tours = 1;
        }
        call.is_pruned = self.method.prune && self.path.len() > 1 && self.is_hopeless();
        for next in if call.is_pruned { Vec::new() } else { self.open(&self.path) } {
            let inner = self.call(next);
            let has_found_the_tour = inner.ended.is_none();
            call.placements += inner.placements;
            call.tours += inner.tours;
            call.calls.push(inner);
            if has_found_the_tour {
                return call;
            }
        }
        self.path.pop();
        self.steps += 1;
        call.ended = Some(self.steps);
        call
    }
}

impl Call {
    fn is_running(&self, step: u64) -> bool {
        self.began <= step && self.ended.is_none_or(|ended| step < ended)
    }

    /// The calls below this one that are running after a step.
    fn stack(&self, step: u64) -> Vec<&Call> {
        let mut stack = Vec::new();
        let mut call = self;
        while let Some(inner) = call.calls.iter().find(|inner| inner.is_running(step)) {
            stack.push(inner);
            call = inner;
        }
        stack
    }

    fn path(&self, step: u64) -> Vec<Square> {
        self.stack(step).iter().map(|call| call.square).collect()
    }

    fn placements_until(&self, step: u64) -> u64 {
        if self.ended.is_some_and(|ended| ended <= step) {
            return self.placements;
        }
        let inner = self.calls.iter().filter(|inner| inner.began <= step);
        u64::from(self.began > 0) + inner.map(|inner| inner.placements_until(step)).sum::<u64>()
    }
}

/// One search, run by the window's own code and by the plain one.
struct Case {
    run: Run,
    plain: PlainSearch,
    /// The empty board, whose calls are the starts.
    root: Call,
    random: Pcg64Mcg,
}

impl Case {
    /// With no start, every square is one.
    fn new(size: &str, start: Option<&str>, prune: bool, find_all: bool) -> Self {
        Self::within(64 << 20, size, start, Method { prune, find_all, ..Method::new(Strategy::Backtracking) })
    }

    fn within(memory: usize, size: &str, start: Option<&str>, method: Method) -> Self {
        let size: Size = size.parse().unwrap();
        let board = Board::new(size);
        let problem = match start {
            Some(name) => Problem::new(board.clone(), size.parse_square(name).unwrap()),
            None => Problem::from_any_start(board.clone()),
        };
        let problem = problem.unwrap();
        let mut plain = PlainSearch { board: board.clone(), method, path: Vec::new(), steps: 0 };
        let mut root = Call::default();
        for square in board.squares() {
            // Of all squares, those that theory rules out are skipped.
            let is_possible = obstacle(&Problem::new(board.clone(), square).unwrap()).is_none();
            let is_a_start = if start.is_some() { square == problem.start() } else { is_possible };
            if is_a_start {
                root.calls.push(plain.call(square));
            }
        }
        // The last start stays on the board.
        root.calls.last_mut().unwrap().ended = None;

        let mut run = Run::search(problem, method, false, &no_waker());
        run.timeline = Timeline::with_memory_limit(size, memory);
        let mut case = Self { run, plain, root, random: Pcg64Mcg::seed_from_u64(0) };
        case.jump(u64::MAX);
        case
    }

    fn jump(&mut self, step: u64) {
        self.run.control(Transport::Jump(step));
        while self.run.is_busy() {
            self.run.pursue(Instant::now() + Duration::from_millis(5));
        }
    }

    fn any_step(&mut self) -> u64 {
        self.random.random_range(self.run.timeline.kept_steps())
    }

    fn tree(&self, unfolded: &Unfolded) -> Tree {
        self.run.tree(Notation::default(), unfolded).unwrap()
    }

    /// Checks the tree at some steps, folded and with a few branches unfolded.
    fn check_steps(&mut self, count: usize) {
        for _ in 0..count {
            let step = self.any_step();
            self.jump(step);
            let mut unfolded = Unfolded::default();
            for _ in 0..3 {
                let tree = self.tree(&unfolded);
                self.check_node(&tree, 0, &self.root, &mut Vec::new());
                let folded = tree.nodes.iter().filter(|node| node.fold == Some(Fold::Folded));
                unfolded.branches.extend(folded.step_by(2).filter_map(|node| node.step));
                self.check_nothing_overlaps(tree);
            }
        }
    }

    fn check_node(&self, tree: &Tree, index: usize, call: &Call, path: &mut Vec<Square>) {
        let now = self.run.timeline.cursor();
        let node = &tree.nodes[index];
        assert_eq!(&squares_of(&self.run.trail_to(tree, index)), path);
        assert_eq!(index == tree.knight, *path == self.root.path(now));
        if call.began <= self.run.timeline.first() && !call.is_running(now) {
            return assert_eq!(node.progress, Progress::Forgotten);
        }
        assert_eq!(node.step, Some(call.began).filter(|&began| began > self.run.timeline.first()));
        assert_eq!(node.leaf == Some(Leaf::Pruned), call.is_pruned);
        assert_eq!(node.leaf == Some(Leaf::Tour), path.len() == tree.squares);
        assert_eq!(node.progress == Progress::OnPath, call.is_running(now));
        assert_eq!(node.progress == Progress::Ahead, now < call.began);
        if node.progress == Progress::TakenBack {
            assert_eq!((node.cost, node.tours), (call.placements, call.tours));
            assert_eq!(!node.reason.is_empty(), call.is_pruned && !tree.is_whole);
        }
        if node.fold == Some(Fold::Folded) || call.is_pruned {
            return assert!(node.children.is_empty());
        }

        let made: Vec<&Call> =
            call.calls.iter().filter(|inner| tree.is_whole || inner.began <= now).collect();
        let expected =
            if index == 0 { made.iter().map(|inner| inner.square).collect() } else { self.plain.open(path) };
        let shown: Vec<Square> = node.children.iter().map(|&child| tree.nodes[child].square).collect();
        assert_eq!(shown, expected, "at step {now}, after {path:?}");
        for (place, &child) in node.children.iter().enumerate() {
            let Some(inner) = made.get(place) else {
                assert_eq!(tree.nodes[child].progress, Progress::Untried);
                continue;
            };
            path.push(inner.square);
            self.check_node(tree, child, inner, path);
            path.pop();
        }
    }

    fn check_nothing_overlaps(&self, tree: Tree) {
        let strip = self.run.strip(None, tree.squares);
        let figure = TreeFigure { tree, strip, framing: Framing::Fit, selected: None, pointed: None };
        let arrangement = figure.arrange(Rect::new(0.0, 0.0, 900.0, 9000.0), 12.0);
        let rects: Vec<Rect> =
            (1..figure.tree.nodes.len()).map(|index| arrangement.node(index).unwrap()).collect();
        for (index, rect) in rects.iter().enumerate() {
            assert!(rects[..index].iter().all(|other| !other.overlaps(*rect)));
        }
    }
}

fn squares_of(trail: &Trail) -> Vec<Square> {
    let mut squares: Vec<Square> = trail.backwards().collect();
    squares.reverse();
    squares
}

#[test]
fn the_tree_at_any_step_is_that_of_the_plain_search() {
    Case::new("5", Some("a5"), false, false).check_steps(20);
    Case::new("8", Some("a8"), true, false).check_steps(10);
    Case::new("4", Some("a4"), false, false).check_steps(10);
    Case::new("5", Some("c3"), true, true).check_steps(20);
    Case::new("3x4", None, false, true).check_steps(40);
}

#[test]
fn a_row_in_view_shows_all_its_branches() {
    let mut case = Case::new("5", Some("a5"), false, false);
    let steps: Vec<u64> = (0..20).map(|_| case.any_step()).chain([14_615]).collect();
    for step in steps {
        case.jump(step);
        let (tree, strip) = (case.tree(&Unfolded::default()), case.run.strip(None, 25));
        let figure = TreeFigure { tree, strip, framing: Framing::Usual, selected: None, pointed: None };
        let nodes = &figure.tree.nodes;
        for width in (290..=800).step_by(55) {
            for height in (300..=900).step_by(50) {
                let arrangement = figure.arrange(Rect::new(0.0, 0.0, width.into(), height.into()), 14.0);
                let is_drawn = |index: usize| arrangement.node(index).is_some();
                for node in nodes {
                    let drawn = node.children.iter().filter(|&&child| is_drawn(child)).count();
                    assert!(drawn == 0 || drawn == node.children.len(), "step {step} in {width}×{height}");
                }
            }
        }
    }
}

#[test]
fn a_small_search_is_seen_whole_from_any_step() {
    for mut case in [Case::new("3x4", None, false, true), Case::new("5", Some("a5"), true, false)] {
        for _ in 0..10 {
            let step = case.any_step();
            case.jump(step);
            let tree = case.tree(&Unfolded { all: true, ..Unfolded::default() });
            let placed = tree.nodes.iter().filter(|node| node.step.is_some()).count();
            assert_eq!(placed as u64, case.root.placements_until(u64::MAX));
            case.check_node(&tree, 0, &case.root, &mut Vec::new());
            case.check_nothing_overlaps(tree);
        }
    }
}

#[test]
fn a_search_that_has_dropped_steps_shows_what_is_kept_and_says_so() {
    let mut case = Case::within(150_000, "6", Some("a6"), Method::new(Strategy::Iterative));
    let dropped = case.root.placements_until(case.run.timeline.first());
    assert!(dropped > 0);
    let (first, last) = (grouped(dropped + 1), "248,169");
    assert_eq!(case.run.strip(None, 36).heading, format!("Only placements {first} to {last} are still kept"));
    assert!(case.tree(&Unfolded::default()).nodes.iter().any(|node| node.progress == Progress::Forgotten));
    case.check_steps(20);
    check_paths_from_afar(&mut case);
}

#[test]
fn the_path_and_the_strip_of_any_step_are_found_from_any_other() {
    check_paths_from_afar(&mut Case::new("5", Some("a5"), false, false));
    check_paths_from_afar(&mut Case::new("3x4", None, true, true));
}

fn check_paths_from_afar(case: &mut Case) {
    for _ in 0..100 {
        let (here, there) = (case.any_step(), case.any_step());
        case.jump(here);
        assert_eq!(squares_of(&case.run.timeline.trail_at(there)), case.root.path(there));

        let strip = case.run.strip(case.run.zoomed_steps(there, 60), 0);
        let depths: Vec<usize> = strip.depths.iter().map(|depth| depth.deepest as usize).collect();
        assert_eq!(depths, strip.steps.map(|step| case.root.path(step).len()).collect::<Vec<_>>());
    }
}

#[test]
fn a_square_is_cut_off_since_the_first_move_that_left_it_no_way() {
    let mut case = Case::new("5", Some("a5"), false, false);
    let mut seen = 0;
    for _ in 0..100 {
        let now = case.any_step();
        case.jump(now);
        let (board, timeline) = (&case.plain.board, &case.run.timeline);
        let overlay = CutOff::of(timeline, &timeline.position().trail, Some(now), board, Notation::default());
        let path = case.root.path(now);
        for square in board.squares() {
            let has_no_way =
                |moves: usize| board.neighbours(square).all(|way| path[..moves - 1].contains(&way));
            let since = (1..=path.len()).find(|&moves| !path.contains(&square) && has_no_way(moves));
            let expected = since.map(|since| {
                let spent = case.root.stack(now)[since - 1].placements_until(now) - 1;
                let wasted = match spent {
                    0 => String::new(),
                    1 => ", so the last placement was wasted".to_owned(),
                    _ => format!(", so the last {} were wasted", counted(spent, "placement")),
                };
                format!("cut off since move {since}{wasted}")
            });
            seen += usize::from(expected.is_some());
            assert_eq!(overlay.describe(square), expected);
        }
    }
    assert!(seen > 50);
}
