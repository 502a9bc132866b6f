//! Counting on other threads. A long count goes on, and is kept, whatever becomes of the board or the mode.

mod calculation;
mod counts;
mod total;

use std::collections::BTreeMap;
use std::error::Error;
use std::time::Duration;

use serde::{Deserialize, Serialize};

pub use self::calculation::{Calculation, Costs, costs};
pub use self::counts::{CountProgress, Counts};
pub use self::total::Total;
use crate::board::{Board, Size, Square};
use crate::count::{BigUint, Journal, Question, Tours};
use crate::file::word;
use crate::job::Waker;
use crate::state::{Action, Notice, Tone};

/// An exact count that takes too much to begin by itself.
#[derive(Clone)]
pub struct LongCount {
    pub question: Question,
    pub calculation: Calculation,
    pub costs: Costs,
    /// What is known already.
    total: Option<(BigUint, Duration)>,
    by_square: BTreeMap<Square, BigUint>,
}

impl LongCount {
    /// The count of a total.
    pub fn new(question: Question, costs: Costs) -> Self {
        Self { question, calculation: Calculation::Total, costs, total: None, by_square: BTreeMap::new() }
    }
}

/// A long count's results, as they are kept on disk. Squares are names, and numbers are digits.
#[derive(Serialize, Deserialize)]
pub struct CountRecord {
    #[serde(with = "word")]
    size: Size,
    holes: Vec<String>,
    closed: bool,
    #[serde(with = "word")]
    total: BigUint,
    time: Duration,
    by_square: BTreeMap<String, String>,
    costs: Costs,
}

/// The long count that is running, as it is kept on disk. What it has done so far is in the journal.
#[derive(Serialize, Deserialize)]
pub struct RunningRecord {
    #[serde(with = "word")]
    size: Size,
    holes: Vec<String>,
    closed: bool,
    calculation: Calculation,
    costs: Costs,
}

/// The question that a record is of.
fn recorded_question(size: Size, holes: &[String], closed: bool) -> Result<Question, Box<dyn Error>> {
    let holes: Result<Vec<Square>, _> = holes.iter().map(|name| size.parse_square(name)).collect();
    let tours = if closed { Tours::Closed } else { Tours::All };
    Ok(Question { board: Board::with_holes(size, holes?)?, tours })
}

impl Counts {
    /// `None` unless a calculation is running.
    pub fn running_record(&self) -> Option<RunningRecord> {
        let board = &self.question.board;
        Some(RunningRecord {
            size: board.size(),
            holes: board.holes().map(|hole| board.name(hole)).collect(),
            closed: self.question.tours == Tours::Closed,
            calculation: self.calculation()?,
            costs: self.costs?,
        })
    }

    /// A count that goes on from these results.
    pub fn as_long_count(&self, calculation: Calculation, costs: Costs) -> LongCount {
        let new = LongCount::new(self.question.clone(), costs);
        LongCount { calculation, total: self.total.clone(), by_square: self.by_square.clone(), ..new }
    }

    /// How many exact numbers are known.
    pub fn known_numbers(&self) -> usize {
        self.by_square.len() + usize::from(self.total.is_some())
    }

    /// `None` until there is a total.
    pub fn record(&self) -> Option<CountRecord> {
        let (total, time) = self.total.clone()?;
        let board = &self.question.board;
        let size = board.size();
        let by_square = self.by_square.iter().map(|(&square, count)| (size.name(square), count.to_string()));
        Some(CountRecord {
            size,
            holes: board.holes().map(|hole| size.name(hole)).collect(),
            closed: self.question.tours == Tours::Closed,
            total,
            time,
            by_square: by_square.collect(),
            costs: self.costs?,
        })
    }

    /// A file name that is the same whenever the question is.
    pub fn file_name(&self) -> String {
        let board = &self.question.board;
        let size = board.size();
        let tours = if self.question.tours == Tours::Closed { "closed" } else { "all" };
        // A polynomial hash, since the standard one may change between releases.
        let mut hash = 0_u64;
        for hole in board.holes() {
            hash = hash.wrapping_mul(1_000_000_007).wrapping_add(1 + size.index(hole) as u64);
        }
        format!("{}x{}-{tours}-{hash:x}.ron", size.rows(), size.cols())
    }
}

/// Something that the user did about a long count.
#[derive(Clone)]
pub enum CountAction {
    Begin(LongCount),
    Stop,
}

/// Work that can be asked for.
pub struct Offer {
    pub name: String,
    /// What it will take, if that is worth saying.
    pub cost: String,
    /// `None` while it has to wait for another count.
    pub action: Option<Action>,
}

/// The long count that is running, if any, and those that have given a total.
///
/// Only one runs at a time, since it takes every core and much of the memory.
#[derive(Default)]
pub struct LongCounts {
    all: Vec<Counts>,
    /// Where finished parts are recorded, if the program has a folder of its own.
    pub journal: Option<Journal>,
    /// How many counts have begun. It tells one from the next.
    pub begun: u64,
}

impl LongCounts {
    /// From the earliest to the latest.
    pub fn all(&self) -> &[Counts] {
        &self.all
    }

    pub fn get(&self, question: &Question) -> Option<&Counts> {
        self.all.iter().find(|counts| counts.question == *question)
    }

    pub fn running(&self) -> Option<&Counts> {
        self.all.iter().find(|counts| counts.is_running())
    }

    /// Offers a count under a name.
    pub fn offer(&self, name: impl Into<String>, count: LongCount) -> Offer {
        let cost = count.costs.in_words(count.calculation);
        let action = if self.running().is_none() { Some(CountAction::Begin(count).into()) } else { None };
        Offer { name: name.into(), cost, action }
    }

    /// Takes in the running count's news, and says how it went if it has ended.
    pub fn poll(&mut self) -> Option<Notice> {
        let counts = self.all.iter_mut().find(|counts| counts.is_running())?;
        counts.poll();
        if counts.is_running() {
            return None;
        }
        let subject = counts.subject();
        let notice = match &counts.trouble {
            Some(trouble) => Notice::error(format!("The count of the {subject} failed. {trouble}")),
            None => Notice::success(format!("The count of the {subject} is done.")),
        };
        self.forget_those_with_no_total();
        Some(notice)
    }

    /// Returns what there is to say about it.
    pub fn apply(&mut self, action: CountAction, waker: &Waker) -> Option<Notice> {
        match action {
            CountAction::Begin(count) if self.running().is_none() => {
                let mut counts = Counts::with_costs(count.question, count.costs, waker);
                counts.total = count.total;
                counts.by_square = count.by_square;
                counts.start(count.calculation, self.journal.clone());
                self.begun += 1;
                self.add(counts);
                None
            }
            CountAction::Begin(_) => None,
            CountAction::Stop => {
                for counts in &mut self.all {
                    counts.stop();
                }
                self.forget_those_with_no_total();
                Some(Notice::new(Tone::Stopped, "You stopped the count."))
            }
        }
    }

    /// Takes in results from an earlier launch.
    pub fn restore(&mut self, record: CountRecord, waker: &Waker) -> Result<(), Box<dyn Error>> {
        let size = record.size;
        let question = recorded_question(size, &record.holes, record.closed)?;
        let mut counts = Counts::with_costs(question, record.costs, waker);
        counts.total = Some((record.total, record.time));
        for (name, digits) in &record.by_square {
            counts.by_square.insert(size.parse_square(name)?, digits.parse()?);
        }
        self.add(counts);
        Ok(())
    }

    /// Goes on with the count that was running when the program last ended, and says so.
    pub fn resume(&mut self, record: &RunningRecord, waker: &Waker) -> Option<Notice> {
        let question = recorded_question(record.size, &record.holes, record.closed).ok()?;
        let count = match self.get(&question) {
            Some(counts) => counts.as_long_count(record.calculation, record.costs),
            None => LongCount::new(question, record.costs),
        };
        self.apply(CountAction::Begin(count), waker);
        let subject = self.running()?.subject();
        Some(Notice::new(
            Tone::Plain,
            format!("The count of the {subject} goes on from last time. It is under Count."),
        ))
    }

    fn add(&mut self, counts: Counts) {
        self.all.retain(|earlier| earlier.question != counts.question);
        self.all.push(counts);
    }

    fn forget_those_with_no_total(&mut self) {
        self.all.retain(|counts| counts.total.is_some());
    }
}
