//! The longest path, for a board or a start that has no tour.
//!
//! [`reach`] gives an upper bound. A path that meets it is sought by leaving squares out and building a tour
//! of the rest, and then by random flips. A branch-and-bound search settles what those leave open.

mod reach;
mod search;

use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use self::reach::Reach;
use super::support::grid::Grid;
use super::{Method, Outcome, Problem, Strategy};
use crate::board::{Board, Phrase, Square, phrase};
use crate::stop::{Allowance, Stopped, Watch};
use crate::tour::Tour;
use crate::words::{counted, grouped};

/// The squares that may be looked at in all. A count, unlike a time, gives the same path on every machine.
const MOST_WORK: usize = 100_000_000;
/// For each try at building a tour, how many squares it stays below the bound.
const SHORTFALLS: [usize; 8] = [0, 0, 0, 0, 2, 4, 16, 64];

/// The longest path that was found, and how long one could be.
#[derive(Clone)]
pub struct Longest {
    pub path: Tour,
    /// No path has more squares than this.
    pub bound: usize,
}

impl Longest {
    /// Whether no path is longer.
    pub fn is_proved(&self) -> bool {
        self.path.len() == self.bound
    }

    /// Its length, and whether that is proved.
    pub fn sentence(&self, problem: &Problem) -> Phrase {
        let board = problem.board();
        let from =
            if problem.starts_anywhere() { "any square".into() } else { board.mention(problem.start()) };
        let length = format!("{} of {}", grouped(self.path.len()), counted(board.square_count(), "square"));
        if self.is_proved() {
            return phrase!["The longest path from ", from, format!(" has {length}. That is proved.")];
        }
        let caveat =
            format!("That is not proved to be the longest, but none has over {}.", grouped(self.bound));
        phrase!["The longest path found from ", from, format!(" has {length}. {caveat}")]
    }
}

impl Problem {
    /// The longest path from the start. It may end anywhere, whatever the problem's conditions.
    /// If the watch stops the search, this is the longest so far.
    pub(crate) fn longest_path(&self, watch: &mut dyn Watch) -> Longest {
        let board = self.board();
        let (light, dark) = board.colour_counts();
        let by_colours = board.square_count().min(2 * light.min(dark) + 1);
        let mut finder = Finder {
            best: Tour::empty(board.clone()),
            bound: by_colours,
            work_left: MOST_WORK,
            random: Pcg64Mcg::seed_from_u64(0),
        };
        finder.offer(&[self.start()]);
        // A search that is stopped leaves a path and a bound that still hold.
        let _ = if self.starts_anywhere() {
            finder.try_every_start(watch)
        } else {
            finder.try_start(self.start(), watch)
        };
        Longest { path: finder.best, bound: finder.bound }
    }

    /// The longest path that begins with `path`, or `None` if that is no path of this board.
    pub(crate) fn longest_beginning_with(&self, path: &[Square], watch: &mut dyn Watch) -> Option<Longest> {
        let (&head, behind) = path.split_last()?;
        let board = self.board();
        let rest = Board::with_holes(board.size(), board.holes().chain(behind.iter().copied())).ok()?;
        let tail = Self::new(rest, head).ok()?.longest_path(watch);
        let path =
            Tour::from_squares(board.clone(), behind.iter().copied().chain(tail.path.squares())).ok()?;
        Some(Longest { path, bound: behind.len() + tail.bound })
    }
}

/// A search under way.
struct Finder {
    best: Tour,
    /// No path from the start that is being tried is longer than both this and `best`.
    bound: usize,
    work_left: usize,
    random: Pcg64Mcg,
}

impl Finder {
    fn is_settled(&self) -> bool {
        self.best.len() >= self.bound
    }

    /// Keeps a path if it is the longest yet.
    fn offer(&mut self, squares: &[Square]) {
        if squares.len() > self.best.len()
            && let Ok(path) = Tour::from_squares(self.best.board().clone(), squares.iter().copied())
        {
            self.best = path;
        }
    }

    /// The same for a path that was found on a board with more holes.
    fn offer_tour(&mut self, tour: &Tour) {
        if tour.len() > self.best.len()
            && let Some(start) = tour.start()
            && let Ok(path) = Tour::from_moves(self.best.board().clone(), start, tour.moves().to_vec())
        {
            self.best = path;
        }
    }

    fn spend(&mut self, work: usize) {
        self.work_left = self.work_left.saturating_sub(work);
    }

    /// Squares of the commoner colour come first, since the longest paths tend to start there.
    fn try_every_start(&mut self, watch: &mut dyn Watch) -> Result<(), Stopped> {
        let board = self.best.board().clone();
        let (light, dark) = board.colour_counts();
        let of_colour = |is_light: bool| board.squares().filter(move |square| square.is_light() == is_light);
        let for_the_board = self.bound;
        let mut highest_bound = 0;
        for start in of_colour(light >= dark).chain(of_colour(light < dark)) {
            if self.is_settled() || self.work_left == 0 {
                return Ok(());
            }
            let ending = self.try_start(start, watch);
            highest_bound = highest_bound.max(self.bound);
            self.bound = for_the_board;
            ending?;
        }
        self.bound = highest_bound.max(self.best.len());
        Ok(())
    }

    fn try_start(&mut self, start: Square, watch: &mut dyn Watch) -> Result<(), Stopped> {
        let Ok(problem) = Problem::new(self.best.board().clone(), start) else { return Ok(()) };
        let mut grid = Grid::new(&problem);
        let head = grid.cell(start);
        grid.visit(head);
        let reach = Reach::of(&grid, head, watch)?;
        self.spend(grid.len());
        self.bound = self.bound.min(1 + reach.most_moves());

        for (attempt, shortfall) in SHORTFALLS.into_iter().enumerate() {
            let length = self.bound.saturating_sub(shortfall);
            if length > self.best.len() {
                self.build(&problem, &grid, &reach, length, attempt, watch)?;
            }
        }
        if self.is_settled() {
            return Ok(());
        }
        if !problem.board().size().is_small() {
            return self.walk(&problem, watch);
        }
        self.flip_at_random(Grid::new(&problem), head, watch)?;
        if !self.is_settled() && self.branch_and_bound(&mut grid, head, watch)? {
            self.bound = self.best.len();
        }
        Ok(())
    }

    /// Leaves out all but `length` squares, and asks Auto for a tour of those.
    fn build(
        &mut self,
        problem: &Problem,
        grid: &Grid,
        reach: &Reach,
        length: usize,
        attempt: usize,
        watch: &mut dyn Watch,
    ) -> Result<(), Stopped> {
        let board = problem.board();
        let start = problem.start();
        if board.size().area() - length > Board::MAX_HOLES {
            return Ok(());
        }
        let mut left_out: Vec<Square> = board.holes().collect();
        let mut at_an_edge = Vec::new();
        for square in board.squares() {
            if square.col() == 0 {
                watch.check()?;
            }
            let cell = grid.cell(square);
            let exits = grid.exits(cell).count();
            if !reach.contains(cell) {
                left_out.push(square);
            } else if exits < 8 && square != start {
                at_an_edge.push((exits, square));
            }
        }
        // The squares with the fewest exits go first. Every other try takes any at an edge but a dead end first.
        at_an_edge.shuffle(&mut self.random);
        at_an_edge.sort_by_key(|&(exits, _)| if attempt.is_multiple_of(2) { exits } else { exits.min(2) });
        let moves = length - 1;
        let spare_alike = reach.alike.squares - moves / 2;
        let spare_unlike = reach.unlike.squares - moves.div_ceil(2);
        for (is_light, spare) in [(start.is_light(), spare_alike), (!start.is_light(), spare_unlike)] {
            let squares = at_an_edge.iter().map(|&(_, square)| square);
            left_out.extend(squares.filter(|square| square.is_light() == is_light).take(spare));
        }
        let Ok(rest) = Board::with_holes(board.size(), left_out).and_then(|rest| Problem::new(rest, start))
        else {
            return Ok(());
        };

        self.spend(grid.len());
        let report =
            Method::default().solve_under(&rest, &mut Allowance::new(checks_for_a_tour(board), watch));
        match report.map(|report| report.outcome) {
            Ok(Outcome::Found(tour)) => self.offer_tour(&tour),
            // There was no choice of what to leave out, so no path is this long.
            Ok(Outcome::Impossible(_)) if spare_alike + spare_unlike == 0 => self.bound = length - 1,
            _ => {}
        }
        watch.check()
    }

    /// The last resort on a large board: Warnsdorff's rule, as far as it gets.
    fn walk(&mut self, problem: &Problem, watch: &mut dyn Watch) -> Result<(), Stopped> {
        if let Ok(report) = Method::new(Strategy::Warnsdorff).solve_under(problem, watch)
            && let Some(path) = report.outcome.path()
        {
            self.offer_tour(path);
        }
        self.work_left = 0;
        watch.check()
    }
}

/// How often Auto may check its watch in one try. Narrow and huge boards need more, even if all goes well.
fn checks_for_a_tour(board: &Board) -> usize {
    let size = board.size();
    let longer_side = usize::from(size.rows().max(size.cols()));
    1000 + 3 * longer_side + size.area() / 1000
}
