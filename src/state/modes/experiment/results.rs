//! An experiment's tallies, as they fill in the background.

use super::Design;
use crate::experiment::{self, ExperimentError, Series, Tally};
use crate::job::{Job, Outbox, Waker};
use crate::stop::Stopped;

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
    /// Why it ended early, if it failed.
    pub failure: Option<String>,
    job: Option<Job<Update>>,
}

enum Update {
    /// More runs for the entry at this index.
    Runs(usize, Tally),
    Done,
    Failed(String),
}

impl Results {
    pub fn start(design: &Design, waker: &Waker) -> Self {
        let mut results = Self { entries: Vec::new(), refusal: None, failure: None, job: None };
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
        self.failure = None;
        self.job = Some(Job::spawn(waker, move |outbox| run(&series, &indices, outbox)));
    }

    /// Takes in the runs that have arrived.
    pub fn poll(&mut self) {
        while let Some(update) = self.job.as_ref().and_then(Job::poll) {
            match update {
                Ok(Update::Runs(index, news)) => self.entries[index].tally.merge(&news),
                Ok(Update::Done) => self.stop(),
                Ok(Update::Failed(why)) => self.fail(why),
                Err(crash) => self.fail(crash.to_string()),
            }
        }
    }

    fn fail(&mut self, why: String) {
        self.failure = Some(why);
        self.stop();
    }

    pub fn stop(&mut self) {
        self.job = None;
    }

    pub fn is_running(&self) -> bool {
        self.job.is_some()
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

fn run(series: &[Series], indices: &[usize], outbox: &mut Outbox<Update>) -> Result<Update, Stopped> {
    let sender = outbox.clone();
    match experiment::run(series, None, outbox, |place, news| sender.send(Update::Runs(indices[place], news)))
    {
        Ok(()) => Ok(Update::Done),
        Err(ExperimentError::Stopped) => Err(Stopped),
        Err(error) => Ok(Update::Failed(error.to_string())),
    }
}
