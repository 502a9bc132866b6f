//! The time and memory that a program and its children use.
//!
//! Its clock runs while the program computes or sleeps, and stands while it waits for a processor. So a busy
//! machine does not turn a pass into a time-out.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use sysinfo::{Pid, Process, ProcessRefreshKind, ProcessStatus, ProcessesToUpdate, System};

const INTERVAL: Duration = Duration::from_millis(100);
/// The clock never runs slower than this part of real time, so that every program ends.
const SLOWEST_CLOCK: u32 = 30;
/// The same, for a program whose processes cannot be seen. Its container limits its processor time.
const UNSEEN_CLOCK: u32 = 3;
/// A program that prints this much in an interval may be waiting for us to read it.
const BUSY_OUTPUT: usize = 1 << 14;

pub struct Meter {
    /// `None` if the program is not among this system's processes.
    root: Option<Pid>,
    last_look: Instant,
    bytes_since_look: usize,
    /// The processor time of each process at the last look, in milliseconds.
    processor_times: HashMap<Pid, u64>,
    used: Duration,
    /// In bytes, at the last look.
    pub memory: u64,
}

impl Meter {
    pub fn start(process: Option<u32>) -> Self {
        Self {
            root: process.map(Pid::from_u32),
            last_look: Instant::now(),
            bytes_since_look: 0,
            processor_times: HashMap::new(),
            used: Duration::ZERO,
            memory: 0,
        }
    }

    /// The real time after which a program that cannot be seen has used `limit`.
    pub fn unseen_limit(limit: Duration) -> Duration {
        limit * UNSEEN_CLOCK
    }

    pub fn note_output(&mut self, bytes: usize) {
        self.bytes_since_look += bytes;
    }

    /// The time that has certainly been used.
    pub fn used(&self) -> Duration {
        self.used
    }

    /// With the time since the last look.
    pub fn total(&self) -> Duration {
        self.used + self.last_look.elapsed().min(INTERVAL)
    }

    /// Looks at the processes, if it is time to.
    pub fn update(&mut self) {
        let real = self.last_look.elapsed();
        if real < INTERVAL {
            return;
        }
        self.last_look = Instant::now();
        let used = self.look(real).unwrap_or(real / UNSEEN_CLOCK);
        self.used += used.max(real / SLOWEST_CLOCK);
        self.bytes_since_look = 0;
    }

    /// How much of `real`, the time since the last look, was the program's.
    fn look(&mut self, real: Duration) -> Option<Duration> {
        let root = self.root?;
        let mut system = System::new().ok()?;
        let details = ProcessRefreshKind::nothing().without_tasks().with_cpu().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::All, false, details);
        let family = family_of(root, &system);

        self.memory = family.iter().map(|process| process.memory()).sum();
        let mut computed = Duration::ZERO;
        for process in &family {
            let now = process.accumulated_cpu_time();
            let before = self.processor_times.insert(process.pid(), now).unwrap_or(0);
            computed += Duration::from_millis(now.saturating_sub(before));
        }

        // Only Linux says truly whether a thread could run.
        let wants_to_run =
            if cfg!(target_os = "linux") { has_a_ready_thread(&family) } else { !computed.is_zero() };
        if wants_to_run || self.bytes_since_look >= BUSY_OUTPUT {
            return Some(computed.min(real));
        }
        // A long wait for this look means that the machine is busy, not that the program slept so long.
        Some(computed.min(real).max(real.min(2 * INTERVAL)))
    }
}

/// A process and all its descendants.
fn family_of(root: Pid, system: &System) -> Vec<&Process> {
    let mut family = Vec::from_iter(system.process(root));
    let mut next = 0;
    while let Some(parent) = family.get(next).map(|process| process.pid()) {
        let is_a_child = |process: &&Process| process.parent() == Some(parent) && process.pid() != root;
        family.extend(system.processes().values().filter(is_a_child));
        next += 1;
    }
    family
}

/// Whether some thread is running, or waiting for a processor or a disk.
fn has_a_ready_thread(family: &[&Process]) -> bool {
    let is_ready = |thread: &Process| {
        matches!(thread.status(), ProcessStatus::Run | ProcessStatus::UninterruptibleDiskSleep)
    };
    if family.iter().any(|process| is_ready(process)) {
        return true;
    }
    // A process has the status of its first thread, which in Java only waits for the others.
    let Ok(mut system) = System::new() else { return false };
    let processes: Vec<Pid> = family.iter().map(|process| process.pid()).collect();
    let with_threads = ProcessRefreshKind::nothing().with_tasks();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&processes), false, with_threads);
    let threads: Vec<Pid> =
        system.processes().values().filter_map(Process::tasks).flatten().copied().collect();
    system.refresh_processes_specifics(ProcessesToUpdate::Some(&threads), false, with_threads);
    system.processes().values().any(is_ready)
}
