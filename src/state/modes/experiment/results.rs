//! An experiment's tallies, as they fill in the background.

use super::Design;
use crate::experiment::{self, ExperimentError, Series, Tally};
use crate::job::{Halt, Job, Outbox, Waker};

/// One method on one board, and what its runs have come to so far.
pub struct Entry {
    /// The places of the two in the design's lists.
    pub method: usize,
    pub board: usize,
    pub series: Series,
    pub tally: Tally,
}

impl Entry {
    /// Such as `Warnsdorff on 8×8`.
    pub fn name(&self) -> String {
        format!("{} on {}", self.series.method.short_name(), self.series.size)
    }

    fn is_whole(&self) -> bool {
        self.tally.runs() == self.series.runs
    }
}

pub struct Results {
    /// Board by board, which is the order in which they are run.
    pub entries: Vec<Entry>,
    /// Why some method is left out on some board, for the first that is.
    pub refusal: Option<String>,
    /// It sends more runs for the entry at an index.
    job: Job<(usize, Tally)>,
}

impl Results {
    pub fn start(design: &Design, waker: &Waker) -> Self {
        let mut results = Self { entries: Vec::new(), refusal: None, job: Job::default() };
        for board in 0..design.sizes.list().len() {
            for method in 0..design.methods.len() {
                let series = design.series(method, board);
                match series.check() {
                    Ok(()) => results.entries.push(Entry { method, board, series, tally: Tally::default() }),
                    Err(why) if results.refusal.is_none() => results.refusal = Some(why.to_string()),
                    Err(_) => {}
                }
            }
        }
        results.go_on(waker);
        results
    }

    /// Runs every entry that is not whole, from its first run.
    pub fn go_on(&mut self, waker: &Waker) {
        let mut indices = Vec::new();
        let mut series = Vec::new();
        for (index, entry) in self.entries.iter_mut().enumerate() {
            if !entry.is_whole() {
                entry.tally = Tally::default();
                indices.push(index);
                series.push(entry.series);
            }
        }
        self.job = Job::spawn(waker, move |outbox| run(&series, &indices, outbox));
    }

    /// Takes in the runs that have arrived.
    pub fn poll(&mut self) {
        while let Some((index, news)) = self.job.poll() {
            self.entries[index].tally.merge(&news);
        }
    }

    /// Why it ended early, if it failed.
    pub fn failure(&self) -> Option<&str> {
        self.job.failure()
    }

    pub fn stop(&mut self) {
        self.job.stop();
    }

    pub fn is_running(&self) -> bool {
        self.job.is_running()
    }

    pub fn is_whole(&self) -> bool {
        self.entries.iter().all(Entry::is_whole)
    }

    pub fn runs_made(&self) -> u64 {
        self.entries.iter().map(|entry| entry.tally.runs()).sum()
    }

    pub fn runs_planned(&self) -> u64 {
        self.entries.iter().map(|entry| entry.series.runs).sum()
    }
}

fn run(series: &[Series], indices: &[usize], outbox: &mut Outbox<(usize, Tally)>) -> Result<(), Halt> {
    let sender = outbox.clone();
    Ok(experiment::run(series, None, outbox, |place, news| sender.send((indices[place], news)))?)
}

impl From<ExperimentError> for Halt {
    fn from(error: ExperimentError) -> Self {
        match error {
            ExperimentError::Stopped => Self::Stopped,
            failure => Self::Failed(failure.to_string()),
        }
    }
}
