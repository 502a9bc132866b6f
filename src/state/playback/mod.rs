//! A run, its recorded steps, and the transport that moves through them.

mod overlays;
mod recorder;
mod run;
mod shown;
mod timeline;
mod tree;

use std::time::{Duration, Instant};

pub use self::overlays::{CutOff, cut_off_since};
pub use self::run::{Ending, Run};
pub use self::tree::{Explorer, MOST_SEEN_WHOLE, NodeId, Pointed, Preview, TreeAction, name_node};

/// The share of a frame that playback may take.
const WORK_PER_FRAME: Duration = Duration::from_micros(1500);

/// When playback has to stop working, if it begins now.
pub fn frame_deadline() -> Instant {
    Instant::now() + WORK_PER_FRAME
}

/// What the user can do with playback.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transport {
    PlayOrPause,
    Back,
    Forward,
    /// To this step, or as near as there is.
    Jump(u64),
    PreviousDeadEnd,
    NextDeadEnd,
    PreviousTour,
    NextTour,
    Stop,
}

impl Transport {
    pub const HOME: Self = Self::Jump(1);
    pub const END: Self = Self::Jump(u64::MAX);
}

/// Where playback stands.
#[derive(Clone, Copy)]
pub struct Playback {
    /// What is counted: a step or a placement.
    pub unit: &'static str,
    pub now: u64,
    /// The earliest that can still be reached, and the last that is known.
    pub first: u64,
    pub last: u64,
    /// Whether there is nothing after `last`.
    pub complete: bool,
    pub busy: bool,
    /// Whether it is on its way to a distant step.
    pub is_leaping: bool,
    pub can_stop: bool,
    pub was_stopped: bool,
    pub has_dead_ends: bool,
    /// Whether the search goes on past each tour.
    pub has_tours: bool,
    /// Whether each step is a whole state, so that an animation can leave some out.
    pub can_be_sampled: bool,
}

impl Playback {
    pub fn is_at_end(&self) -> bool {
        self.complete && self.now >= self.last
    }

    /// Whether the step after this one has arrived, or there is none. The marks on the board are about it.
    pub fn knows_what_follows(&self) -> bool {
        self.complete || self.last > self.now
    }
}

/// Turns time into whole steps, and carries the remainder over.
#[derive(Clone, Copy, Default)]
pub struct StepClock(f64);

impl StepClock {
    /// How many steps fall due in `time`, at `rate` a second.
    pub fn steps_due(&mut self, time: Duration, rate: f64) -> u64 {
        if rate.is_infinite() {
            return u64::MAX;
        }
        let due = self.0 + rate * time.as_secs_f64();
        self.0 = due.fract();
        due as u64
    }
}
