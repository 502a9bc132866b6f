//! The crossings, turns and symmetry of the tour on the board.

use super::derived::Derived;
use crate::job::{Job, Waker};
use crate::solve::{Aim, Record};
use crate::tour::{Shape, Tour};

/// A longer tour is measured on another thread.
const MOST_AT_ONCE: usize = 200 * 200;

enum Measurement {
    Running(Job<Shape>),
    Done(Tour, Shape),
    Failed(String),
}

/// Measures each tour once.
#[derive(Default)]
pub struct Measurer(Derived<Option<Tour>, Measurement>);

impl Measurer {
    /// Keeps up with the complete tour that is shown, if any is.
    pub fn follow(&mut self, tour: Option<&Tour>, waker: &Waker) {
        self.0.follow(tour.cloned(), true, |tour| {
            let tour = tour.clone()?;
            if tour.len() <= MOST_AT_ONCE {
                let shape = Shape::of(&tour);
                return Some(Measurement::Done(tour, shape));
            }
            Some(Measurement::Running(Job::spawn(waker, move |outbox| Shape::measure(&tour, outbox))))
        });
        if let Some(Measurement::Running(job)) = self.0.get()
            && let Some(result) = job.poll()
        {
            self.0.replace(match (tour, result) {
                (Some(tour), Ok(shape)) => Some(Measurement::Done(tour.clone(), shape)),
                (_, Err(crash)) => Some(Measurement::Failed(crash.to_string())),
                (None, Ok(_)) => None,
            });
        }
    }

    pub fn is_running(&self) -> bool {
        matches!(self.0.get(), Some(Measurement::Running(_)))
    }

    pub fn stop(&mut self) {
        if self.is_running() {
            self.0.replace(None);
        }
    }

    pub fn measured(&self) -> Option<(&Tour, Shape)> {
        match self.0.get()? {
            Measurement::Running(_) | Measurement::Failed(_) => None,
            Measurement::Done(tour, shape) => Some((tour, *shape)),
        }
    }

    /// The measures in a sentence, and how they stand to any published record for `aim`. If that leaves
    /// the records unmentioned, `with_records` lists them in short.
    pub fn sentences(&self, aim: Option<Aim>, with_records: bool) -> Vec<String> {
        if let Some(Measurement::Failed(why)) = self.0.get() {
            return vec![why.clone()];
        }
        let Some((tour, shape)) = self.measured() else { return Vec::new() };
        let mut sentences = Record::remarks(tour, shape, aim);
        if with_records && sentences.len() == 1 {
            sentences.extend(Record::in_short(tour));
        }
        sentences
    }
}
