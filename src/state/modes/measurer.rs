//! The crossings, turns and symmetry of the tour on the board.

use super::derived::Derived;
use crate::board::Size;
use crate::job::{Task, Waker};
use crate::solve::{Aim, Record};
use crate::tour::{Shape, Tour};

/// Measures each tour once.
#[derive(Default)]
pub struct Measurer(Derived<Option<Tour>, Task<(Tour, Shape)>>);

impl Measurer {
    /// Keeps up with the complete tour that is shown, if any is.
    pub fn follow(&mut self, tour: Option<&Tour>, waker: &Waker) {
        self.0.follow(tour.cloned(), true, |tour| {
            let tour = tour.clone()?;
            if tour.len() <= Size::SMALL_AREA {
                let shape = Shape::of(&tour);
                return Some(Task::done((tour, shape)));
            }
            Some(Task::spawn(waker, move |outbox| {
                let shape = Shape::measure(&tour, outbox)?;
                Ok((tour, shape))
            }))
        });
        if let Some(task) = self.0.get_mut() {
            task.poll();
        }
    }

    pub fn is_running(&self) -> bool {
        self.0.get().is_some_and(Task::is_running)
    }

    pub fn stop(&mut self) {
        if let Some(task) = self.0.get_mut() {
            task.stop();
        }
    }

    pub fn measured(&self) -> Option<(&Tour, Shape)> {
        let (tour, shape) = self.0.get()?.result()?;
        Some((tour, *shape))
    }

    /// The measures in a sentence, and how they stand to any published record for `aim`. If that leaves
    /// the records unmentioned, `with_records` lists them in short.
    pub fn sentences(&self, aim: Option<Aim>, with_records: bool) -> Vec<String> {
        if let Some(why) = self.0.get().and_then(Task::failure) {
            return vec![why.to_owned()];
        }
        let Some((tour, shape)) = self.measured() else { return Vec::new() };
        let mut sentences = Record::remarks(tour, shape, aim);
        if with_records && sentences.len() == 1 {
            sentences.extend(Record::in_short(tour));
        }
        sentences
    }
}
