//! Several methods on one problem, placement for placement.

use std::time::{Duration, Instant};

use crate::job::Waker;
use crate::solve::{Method, Problem, Setting, Strategy, TieBreak};
use crate::state::playback::{Playback, StepClock, Transport};
use crate::state::{Run, Tone};
use crate::words::{counted, duration, grouped};

/// Each lane has a board of its own in memory, so races are kept to this area.
pub const MOST_RACED: usize = 1000 * 1000;

/// At full speed, the lanes wait for each other after this many placements.
const STRIDE: u64 = 20_000;

/// A strategy, with a tie-break if it takes one.
#[derive(Clone, Copy, PartialEq)]
pub struct Entrant(pub Strategy, pub TieBreak);

impl Entrant {
    pub fn all() -> impl Iterator<Item = Self> {
        Strategy::ALL.iter().flat_map(|&strategy| {
            let ties = if strategy.reads(Setting::TieBreak) { TieBreak::ALL } else { &TieBreak::ALL[..1] };
            ties.iter().map(move |&tie_break| Self(strategy, tie_break))
        })
    }

    /// All entrants share the move order and seed of `base`.
    pub fn method(self, base: Method) -> Method {
        Method { strategy: self.0, tie_break: self.1, ..base }
    }

    pub fn name(self) -> String {
        let name = self.0.about().name;
        match self.1 {
            TieBreak::First => name.to_owned(),
            other => format!("{name}, {}", other.name().split(':').next().unwrap_or_default()),
        }
    }
}

/// Runs that share a clock.
pub struct Race {
    pub lanes: Vec<(Entrant, Run)>,
    /// The placement that every lane is at, or on its way to.
    clock: u64,
    goal: u64,
    playing: bool,
    step_clock: StepClock,
}

impl Race {
    pub const COLUMNS: [&str; 5] = ["Method", "Outcome", "Placements", "Backtracks", "Solver time"];

    pub fn new(problem: &Problem, entrants: &[Entrant], base: Method, playing: bool, waker: &Waker) -> Self {
        let lane = |&entrant: &Entrant| {
            let mut run = Run::search(problem.clone(), entrant.method(base), false, waker);
            run.aim_at_placement(1);
            (entrant, run)
        };
        Self {
            lanes: entrants.iter().map(lane).collect(),
            clock: 1,
            goal: 1,
            playing,
            step_clock: StepClock::default(),
        }
    }

    fn runs(&self) -> impl Iterator<Item = &Run> {
        self.lanes.iter().map(|(_, run)| run)
    }

    pub fn playback(&self) -> Playback {
        let last = self.runs().map(|run| run.timeline.placements()).max().unwrap_or(0);
        Playback {
            unit: "Placement",
            now: self.clock.min(last),
            first: self.runs().map(|run| run.timeline.earliest_placement()).max().unwrap_or(1).max(1),
            last,
            complete: self.runs().all(|run| run.ending().is_some()),
            busy: self.playing || self.clock != self.goal || self.runs().any(Run::is_busy),
            can_stop: self.runs().any(Run::can_stop),
            has_dead_ends: false,
        }
    }

    pub fn control(&mut self, transport: Transport) {
        let playback = self.playback();
        self.playing = transport == Transport::PlayOrPause && !playback.busy;
        let here = if self.goal.abs_diff(self.clock) < STRIDE { self.goal } else { self.clock };
        self.goal = match transport {
            Transport::PlayOrPause if self.playing && playback.is_at_end() => 1,
            Transport::Back => here - 1,
            Transport::Forward => here + 1,
            Transport::Jump(placement) => placement,
            Transport::Stop => {
                for (_, run) in self.lanes.iter_mut().filter(|(_, run)| run.can_stop()) {
                    run.control(transport);
                }
                self.clock = self.runs().map(|run| run.timeline.placements()).max().unwrap_or(1);
                for (_, run) in &mut self.lanes {
                    run.control(Transport::END);
                }
                self.clock
            }
            Transport::PlayOrPause | Transport::PreviousDeadEnd | Transport::NextDeadEnd => self.clock,
        }
        .max(playback.first);
    }

    /// Lets `time` pass at `rate` placements a second, working until `deadline` at the latest.
    pub fn advance(&mut self, time: Duration, rate: f64, deadline: Instant) {
        if self.playing && self.goal >= self.clock {
            self.goal = self.clock.saturating_add(self.step_clock.steps_due(time, rate));
        }
        loop {
            for (_, run) in &mut self.lanes {
                run.pursue(deadline);
            }
            let playback = self.playback();
            if playback.complete {
                self.goal = self.goal.min(playback.last.max(1));
            }
            if self.runs().any(Run::is_busy) {
                return;
            }
            if self.clock == self.goal {
                self.playing &= !playback.is_at_end();
                return;
            }
            // Placements that every lane has already made can be jumped to at once.
            let known =
                self.runs().filter(|run| run.ending().is_none()).map(|run| run.timeline.placements()).min();
            self.clock = self.goal.min(known.map_or(u64::MAX, |known| known.max(self.clock) + STRIDE));
            for (_, run) in &mut self.lanes {
                run.aim_at_placement(self.clock);
            }
        }
    }

    /// How the race ended, in a sentence.
    pub fn result(&self) -> Option<String> {
        let finishers =
            self.lanes.iter().filter(|(_, run)| matches!(run.verdict(), Some((Tone::Success, _))));
        let mut efforts: Vec<_> =
            finishers.map(|(entrant, run)| (run.timeline.placements(), entrant.name())).collect();
        efforts.sort_by_key(|&(placements, _)| placements);
        let with = |placements: &u64| counted(placements, "placement");
        self.playback().is_at_end().then(|| match &efforts[..] {
            [] => "No method found a tour.".to_owned(),
            [(placements, name)] => format!("Only {name} found a tour, with {}.", with(placements)),
            [(fewest, _), .., (most, _)] if fewest == most => format!("Each tour took {}.", with(fewest)),
            [(fewest, first), .., (most, last)] => {
                format!("{first} found a tour with {}; {last} needed {}.", with(fewest), grouped(most))
            }
        })
    }

    /// A line of [`Self::COLUMNS`] for each lane.
    pub fn table(&self) -> Vec<(Tone, [String; 5])> {
        let line = |(entrant, run): &(Entrant, Run)| {
            let (position, (tone, outcome)) =
                (run.timeline.position(), run.verdict().unwrap_or((Tone::Plain, "Searching")));
            let time =
                run.solver_time.filter(|_| run.ending_shown().is_some()).map_or("–".to_owned(), duration);
            (
                tone,
                [
                    entrant.name(),
                    outcome.to_owned(),
                    grouped(position.placements),
                    grouped(position.backtracks),
                    time,
                ],
            )
        };
        self.lanes.iter().map(line).collect()
    }

    /// The table with tabs between its columns, as spreadsheets paste it.
    pub fn table_text(&self) -> String {
        let lines = self.table().into_iter().map(|(_, cells)| cells.join("\t"));
        [Self::COLUMNS.join("\t")].into_iter().chain(lines).map(|line| line + "\n").collect()
    }
}
