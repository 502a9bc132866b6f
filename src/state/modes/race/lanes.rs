//! Runs that share a clock, which counts placements, and how they stand in words.

use std::time::{Duration, Instant};

use crate::board::Notation;
use crate::job::Waker;
use crate::solve::{Method, Problem};
use crate::state::playback::StepClock;
use crate::state::{Playback, Run, Tone, Transport};
use crate::words::{counted, grouped};

/// At full speed, the lanes wait for each other after this many placements.
const STRIDE: u64 = 20_000;

/// One entrant and its run.
pub struct Lane {
    pub entrant: Method,
    pub run: Run,
}

/// A race in progress.
pub struct Lanes {
    lanes: Vec<Lane>,
    /// The placement that every lane is at, or on its way to.
    now: u64,
    /// The placement that the user has asked for, which may be many strides away.
    target: u64,
    playing: bool,
    step_clock: StepClock,
}

impl Lanes {
    /// All entrants get the seed and the move order of `base`.
    pub fn new(problem: &Problem, entrants: &[Method], base: Method, playing: bool, waker: &Waker) -> Self {
        let mut lanes = Vec::new();
        for &entrant in entrants {
            let method = entrant.with_seed(base.seed).with_move_order(base.move_order);
            let mut run = Run::search(problem.clone(), method, false, waker);
            run.aim_at_placement(1);
            lanes.push(Lane { entrant, run });
        }
        Self { lanes, now: 1, target: 1, playing, step_clock: StepClock::default() }
    }

    /// A copy of the steps that have arrived, at rest.
    pub fn recording(&self) -> Self {
        let lanes =
            self.iter().map(|lane| Lane { entrant: lane.entrant, run: lane.run.recording() }).collect();
        Self { lanes, target: self.now, playing: false, ..*self }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Lane> {
        self.lanes.iter()
    }

    fn runs(&self) -> impl Iterator<Item = &Run> {
        self.iter().map(|lane| &lane.run)
    }

    fn most_placements(&self) -> u64 {
        self.runs().map(|run| run.timeline.placements()).max().unwrap_or(0)
    }

    pub fn playback(&self) -> Playback {
        let first = self.runs().map(|run| run.timeline.earliest_placement()).max().unwrap_or(1);
        let last = self.most_placements();
        Playback {
            unit: "Placement",
            now: self.now.min(last),
            first: first.max(1),
            last,
            complete: self.runs().all(|run| run.ending().is_some()),
            busy: self.playing || self.now != self.target || self.runs().any(Run::is_busy),
            is_leaping: false,
            was_stopped: self.runs().any(Run::has_been_stopped),
            can_stop: self.runs().any(Run::can_stop),
            has_dead_ends: false,
            has_tours: false,
            can_be_sampled: false,
        }
    }

    pub fn control(&mut self, transport: Transport) {
        let playback = self.playback();
        self.playing = transport == Transport::PlayOrPause && !playback.busy;
        // Keys can come faster than frames, so a step counts from where the last one was heading.
        let here = if self.target.abs_diff(self.now) < STRIDE { self.target } else { self.now };
        let target = match transport {
            Transport::PlayOrPause if self.playing && playback.is_at_end() => 1,
            Transport::Back => here - 1,
            Transport::Forward => here + 1,
            Transport::Jump(placement) => placement,
            Transport::Stop => {
                self.stop();
                self.now
            }
            Transport::PlayOrPause
            | Transport::PreviousDeadEnd
            | Transport::NextDeadEnd
            | Transport::PreviousTour
            | Transport::NextTour => self.now,
        };
        self.target = target.max(playback.first);
    }

    /// Ends each search where it has been shown, and shows that end.
    fn stop(&mut self) {
        for Lane { run, .. } in &mut self.lanes {
            if run.can_stop() {
                run.control(Transport::Stop);
            }
            run.control(Transport::END);
        }
        self.now = self.most_placements();
    }

    /// Lets `time` pass at `rate` placements a second, working until `deadline` at the latest.
    pub fn advance(&mut self, time: Duration, rate: f64, deadline: Instant) {
        if self.playing && self.target >= self.now {
            self.target = self.now.saturating_add(self.step_clock.steps_due(time, rate));
        }
        loop {
            for lane in &mut self.lanes {
                lane.run.pursue(deadline);
            }
            let playback = self.playback();
            if playback.complete {
                self.target = self.target.min(playback.last.max(1));
            }
            if self.runs().any(Run::is_busy) {
                return;
            }
            if self.now == self.target {
                if playback.is_at_end() {
                    self.playing = false;
                }
                return;
            }
            self.now = self.target.min(self.farthest_stride());
            for lane in &mut self.lanes {
                lane.run.aim_at_placement(self.now);
            }
        }
    }

    /// Placements that every lane has already made can be jumped to at once.
    fn farthest_stride(&self) -> u64 {
        let unfinished = self.runs().filter(|run| run.ending().is_none());
        match unfinished.map(|run| run.timeline.placements()).min() {
            Some(known) => known.max(self.now) + STRIDE,
            None => u64::MAX,
        }
    }
}

/// How many tours a lane has been shown to find.
pub fn tours(entrant: &Method, run: &Run) -> u64 {
    if entrant.finds_all() {
        return run.timeline.position().tours;
    }
    u64::from(run.tone() == Tone::Success)
}

/// A lane's placements so far, and how it ended if that was without a tour.
pub fn score(entrant: &Method, run: &Run) -> String {
    let placements = run.timeline.position().placements;
    if entrant.finds_all() {
        return format!("{} in {}", counted(tours(entrant, run), "tour"), counted(placements, "placement"));
    }
    match run.verdict() {
        None | Some((Tone::Success, _)) => counted(placements, "placement"),
        Some((_, outcome)) if placements == 0 => outcome.to_owned(),
        Some((_, outcome)) => format!("{outcome} after {}", grouped(placements)),
    }
}

/// Why a lane can find no tour, or else how the race ended.
pub fn remark(lanes: &Lanes, notation: Notation) -> String {
    for Lane { run, .. } in lanes.iter() {
        let is_hopeless = run.obstacle.is_some() || run.tone() == Tone::Refusal;
        if is_hopeless && let Some(why) = run.remark(notation) {
            return why;
        }
    }
    if lanes.playback().is_at_end() { result(lanes) } else { String::new() }
}

fn result(lanes: &Lanes) -> String {
    let mut finishers: Vec<&Lane> = lanes.iter().filter(|lane| lane.run.tone() == Tone::Success).collect();
    let placements = |lane: &Lane| lane.run.timeline.placements();
    finishers.sort_by_key(|lane| placements(lane));
    let (Some(&first), Some(&last)) = (finishers.first(), finishers.last()) else {
        if lanes.iter().any(|lane| tours(&lane.entrant, &lane.run) > 0) {
            return "No method came to the end of its search.".to_owned();
        }
        return "No method found a tour.".to_owned();
    };

    let winner = first.entrant.short_name();
    let least = counted(placements(first), "placement");
    if finishers.len() == 1 {
        return format!("Only {winner} found {}, with {least}.", what_it_found(first));
    }
    if placements(first) == placements(last) {
        let each = if first.entrant.finds_all() { "search" } else { "tour" };
        return format!("Each {each} took {least}.");
    }
    let mut most = grouped(placements(last));
    if what_it_found(last) != what_it_found(first) {
        most += &format!(" for {}", what_it_found(last));
    }
    format!(
        "{winner} found {} with {least}; {} needed {most}.",
        what_it_found(first),
        last.entrant.short_name()
    )
}

fn what_it_found(Lane { entrant, run }: &Lane) -> String {
    match tours(entrant, run) {
        1 => "a tour".to_owned(),
        many => format!("all {}", counted(many, "tour")),
    }
}
