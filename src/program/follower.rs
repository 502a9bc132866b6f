//! Following a trace line by line: the path that it makes, its steps, and its first fault.

use std::ops::ControlFlow;

use super::diagnosis::Ending;
use super::fault::{Fault, FaultKind};
use super::order::OrderSeen;
use super::proof::Prover;
use super::repeats::Repeats;
use super::skips::{Cause, Closing, Skips};
use super::trace::{Counting, Line};
use crate::board::{Move, MoveSet, Square};
use crate::solve::{Grid, Observer, Problem, Step};
use crate::stop::{Stopped, Watch};
use crate::tour::Tour;

/// What the program has done from one square of its path, as in a call of a recursive search.
#[derive(Clone, Copy)]
struct Call {
    /// The move that led here. The start has none.
    arrival: Option<Move>,
    /// The moves to free squares, and those that have been made.
    free: MoveSet,
    tried: MoveSet,
    /// The latest step after which this was the path's last square.
    step: u64,
}

impl Call {
    fn untried(self) -> MoveSet {
        self.free.without(self.tried)
    }
}

/// All that is known of a program from its trace so far.
pub struct Follower<'a> {
    problem: &'a Problem,
    counting: Option<Counting>,
    grid: Grid<'a>,
    path: Vec<Square>,
    /// One for each square of the path.
    calls: Vec<Call>,
    steps: u64,
    /// The placement that first made a path of the longest length.
    longest_since: u64,
    repeats: Repeats,
    pub prover: Prover,
    pub skips: Skips,
    pub order: OrderSeen,
    pub placements: u64,
    pub longest: usize,
    pub tours: u64,
    /// The first tour, and the placement that completed it.
    pub first_tour: Option<(Tour, u64)>,
    pub fault: Option<Fault>,
}

impl<'a> Follower<'a> {
    pub fn new(problem: &'a Problem) -> Self {
        Self {
            problem,
            counting: None,
            grid: Grid::new(problem),
            path: Vec::new(),
            calls: Vec::new(),
            steps: 0,
            longest_since: 0,
            repeats: Repeats::default(),
            prover: Prover::new(problem),
            skips: Skips::new(problem.board().size()),
            order: OrderSeen::default(),
            placements: 0,
            longest: 0,
            tours: 0,
            first_tour: None,
            fault: None,
        }
    }

    pub fn start(&self) -> Option<Square> {
        self.path.first().copied()
    }

    /// Whether the line could be the beginning of another, with a longer number.
    pub fn may_be_cut_short(&self, line: Line) -> bool {
        line.number > 0 && line.number.saturating_mul(10) <= self.path.len() as i64 + 1
    }

    /// Takes one line, and tells the observer its steps. It breaks if the trace can be followed no further.
    #[inline]
    pub fn follow(
        &mut self,
        line: Line,
        observer: &mut impl Observer,
    ) -> Result<ControlFlow<Ending>, Stopped> {
        if self.counting.is_none() {
            self.counting = Counting::of(line, self.problem);
        }
        let Some(counting) = self.counting else { return Ok(ControlFlow::Break(Ending::OtherStart(line))) };
        let place = counting.place(line);
        if self.only_closes_the_tour(counting.square(line), place) {
            return Ok(ControlFlow::Continue(()));
        }
        if self.is_on_a_tour() {
            self.report(Step::Tour, observer)?;
        }

        if !(1..=self.path.len() as i64 + 1).contains(&place) {
            let highest = self.path.len() as i64 + counting.first_number;
            return Ok(self.refuse(FaultKind::BadNumber { highest }, line, counting));
        }
        let kept = place as usize - 1;
        let square = match self.check(counting.square(line), kept) {
            Ok(square) => square,
            Err(kind) => {
                while self.path.len() > kept {
                    self.take_back(false, observer)?;
                }
                return Ok(self.refuse(kind, line, counting));
            }
        };

        let tried_before = self.go_back_for(square, kept, observer)?;
        self.place(square, tried_before, observer)?;
        if let Some(period) = self.repeats.note(square, kept) {
            return Ok(ControlFlow::Break(Ending::Repeats { period }));
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Judges the moves that were left untried when the trace ended.
    ///
    /// Unless it is `certain` that the program chose to end, the trace may have been cut short. The ending
    /// then counts only if it shows one of the usual slips.
    pub fn finish(&mut self, certain: bool, watch: &mut dyn Watch) -> Result<(), Stopped> {
        let Some(last) = self.calls.last_mut() else { return Ok(()) };
        if self.tours > 0 {
            return Ok(());
        }
        last.step = self.steps;
        let is_at_a_dead_end = last.free.is_empty();
        // A search that does step back, and ends the first time that it gets this far, takes itself to be done.
        let thinks_it_is_done = self.skips.has_stepped_back && self.placements == self.longest_since;
        let is_one_short = self.grid.unvisited() == 1 && (!is_at_a_dead_end || thinks_it_is_done);

        let mut skips = self.skips.clone();
        skips.closing = Some(Closing { is_one_short, is_the_only_fault: self.fault.is_none() });
        for (&square, call) in self.path.iter().zip(&self.calls) {
            skips.note_skipped(square, call.untried());
        }
        let shows_a_slip = match skips.cause() {
            Some(Cause::NeverBacktracks) => is_at_a_dead_end,
            other => other.is_some(),
        };
        if !certain && !shows_a_slip {
            return Ok(());
        }
        self.skips = skips;
        for length in (1..=self.path.len()).rev() {
            self.prove_missed(length, true, watch)?;
        }
        Ok(())
    }

    fn is_on_a_tour(&self) -> bool {
        let (0, Some(&start), Some(&last)) = (self.grid.unvisited(), self.path.first(), self.path.last())
        else {
            return false;
        };
        self.problem.goal().is_met(self.problem.board(), start, last)
    }

    /// Some programs print the move back to the start of a closed tour.
    fn only_closes_the_tour(&self, square: Option<Square>, place: i64) -> bool {
        self.is_on_a_tour()
            && self.problem.is_closed()
            && square == self.start()
            && place == self.path.len() as i64 + 1
    }

    /// Whether the knight may go to a square after the path's first `kept`.
    #[inline]
    fn check(&self, square: Option<Square>, kept: usize) -> Result<Square, FaultKind> {
        let square =
            square.filter(|&square| self.problem.board().contains(square)).ok_or(FaultKind::OffBoard)?;
        let (before, taken_back) = self.path.split_at(kept);
        if let Some(&from) = before.last()
            && Move::between(from, square).is_none()
        {
            return Err(FaultKind::NotAMove { from });
        }
        if !self.grid.is_free(self.grid.cell(square)) && !taken_back.contains(&square) {
            return Err(FaultKind::Revisit);
        }
        Ok(square)
    }

    #[cold]
    fn refuse(&mut self, kind: FaultKind, line: Line, counting: Counting) -> ControlFlow<Ending> {
        self.placements += 1;
        let row_and_column = counting.row_and_column(line);
        self.fault.get_or_insert(Fault {
            kind,
            line: Some(line),
            row_and_column,
            placement: self.placements,
            step: self.steps,
        });
        ControlFlow::Break(Ending::IllegalLine)
    }

    /// Takes back all but the first `kept` squares, to make way for `square`. Returns the moves that have
    /// been tried from it already: some programs print a square again each time that they come back to it.
    #[inline]
    fn go_back_for(
        &mut self,
        square: Square,
        kept: usize,
        observer: &mut impl Observer,
    ) -> Result<MoveSet, Stopped> {
        let comes_back = self.path.get(kept) == Some(&square);
        // A program that begins again has given nothing up for good.
        let begins_again = kept == 0 && (comes_back || self.is_on_a_tour());
        let tried_before = if comes_back && !begins_again { self.calls[kept].tried } else { MoveSet::NONE };
        if comes_back || (kept == 0 && !self.path.is_empty()) {
            self.order.rule_out();
        }

        while self.path.len() > kept {
            let length = self.path.len();
            let call = &mut self.calls[length - 1];
            call.step = self.steps;
            let untried = call.untried();
            let may_return = begins_again || (comes_back && length == kept + 1);
            let has_skipped = !may_return && !untried.is_empty();
            let is_pruned = has_skipped && call.tried.is_empty();
            if has_skipped {
                self.order.rule_out();
                self.skips.note_skipped(self.path[length - 1], untried);
                self.prove_missed(length, false, observer)?;
            }
            self.take_back(is_pruned, observer)?;
        }
        Ok(tried_before)
    }

    /// Looks for a tour by one of the untried moves after the path's first `length` squares.
    #[inline]
    fn prove_missed(
        &mut self,
        length: usize,
        at_the_end: bool,
        watch: &mut dyn Watch,
    ) -> Result<(), Stopped> {
        let call = self.calls[length - 1];
        if self.fault.is_some() || call.untried().is_empty() {
            return Ok(());
        }
        if let Some(tour) = self.prover.tour_by(&self.path[..length], call.untried(), watch)? {
            let row_and_column = tour.squares().nth(length).unwrap_or_default().pair().map(i64::from);
            let kind = FaultKind::MissedTour { from: self.path[length - 1], at_the_end, tour };
            self.fault =
                Some(Fault { kind, line: None, row_and_column, placement: self.placements, step: call.step });
        }
        Ok(())
    }

    #[inline]
    fn take_back(&mut self, is_pruned: bool, observer: &mut impl Observer) -> Result<(), Stopped> {
        let (Some(square), Some(call)) = (self.path.pop(), self.calls.pop()) else { return Ok(()) };
        self.grid.leave(self.grid.cell(square));
        self.prover.shorten(self.path.len());
        self.skips.has_stepped_back = true;
        let step = match call.arrival {
            Some(arrival) if is_pruned => Step::Prune(arrival),
            Some(arrival) => Step::TakeBack(arrival),
            None => Step::Lift(square),
        };
        self.report(step, observer)
    }

    #[inline]
    fn place(&mut self, square: Square, tried: MoveSet, observer: &mut impl Observer) -> Result<(), Stopped> {
        let arrival = self.path.last().and_then(|&from| Move::between(from, square));
        if let (Some(arrival), Some(caller)) = (arrival, self.calls.last_mut()) {
            self.order.note_choice(arrival, caller.untried());
            caller.tried.insert(arrival);
            caller.step = self.steps;
        }
        self.skips.note_placement(square, arrival);

        let cell = self.grid.cell(square);
        self.grid.visit(cell);
        let free = MoveSet::of(|knight_move| self.grid.can_visit(self.grid.after(cell, knight_move)));
        self.path.push(square);
        self.calls.push(Call { arrival, free, tried, step: 0 });
        self.placements += 1;
        if self.path.len() > self.longest {
            self.longest = self.path.len();
            self.longest_since = self.placements;
        }
        if self.is_on_a_tour() {
            self.count_tour();
        }
        self.report(arrival.map_or(Step::Start(square), Step::Place), observer)
    }

    #[cold]
    fn count_tour(&mut self) {
        self.tours += 1;
        if self.first_tour.is_none()
            && let Ok(tour) = Tour::from_squares(self.problem.board().clone(), self.path.iter().copied())
        {
            self.first_tour = Some((tour, self.placements));
            self.order.note_first_tour(self.placements);
        }
    }

    #[inline]
    fn report(&mut self, step: Step, observer: &mut impl Observer) -> Result<(), Stopped> {
        self.steps += 1;
        observer.step(step)
    }
}
