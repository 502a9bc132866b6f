//! Counts that were asked for. They go on, and are kept, whatever becomes of the board or the mode.

use super::calculation::{Calculation, Costs};
use super::counts::Counts;
use super::words::forecast;
use crate::count::Question;
use crate::state::{Action, FileAction, Notice, State, Tone};

/// An exact count that takes too much to begin by itself.
#[derive(Clone)]
pub struct LongCount {
    pub question: Question,
    pub calculation: Calculation,
    pub costs: Costs,
}

/// Something that the user did about a long count.
#[derive(Clone)]
pub enum CountAction {
    Begin(LongCount),
    Stop,
    StopAndQuit,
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
        let cost = forecast(count.costs, count.calculation);
        let action = if self.running().is_none() { Some(CountAction::Begin(count).into()) } else { None };
        Offer { name: name.into(), cost, action }
    }

    /// Takes in the running count's news, and says how it went if it has ended.
    pub(in crate::state) fn poll(&mut self) -> Option<Notice> {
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
        self.forget_fruitless();
        Some(notice)
    }

    fn stop(&mut self) {
        for counts in &mut self.all {
            counts.stop();
        }
        self.forget_fruitless();
    }

    fn forget_fruitless(&mut self) {
        self.all.retain(|counts| counts.total.is_some());
    }
}

impl State {
    pub(in crate::state) fn apply_to_long_counts(&mut self, action: CountAction) {
        match action {
            CountAction::Begin(count) => self.begin_long_count(count),
            CountAction::Stop => {
                self.long_counts.stop();
                let text = "You stopped the count.".into();
                self.messages.notice = Some(Notice { tone: Tone::Stopped, text, offer: None });
            }
            CountAction::StopAndQuit => {
                self.long_counts.stop();
                self.apply(FileAction::Quit.into());
            }
        }
    }

    fn begin_long_count(&mut self, count: LongCount) {
        if self.long_counts.running().is_some() {
            return;
        }
        let mut counts = Counts::with_costs(count.question, count.costs, &self.waker);
        if let Some(shown) = self.modes.count.counts(&self.context())
            && shown.question == counts.question
        {
            counts.copy_results(shown);
        }
        counts.start(count.calculation);
        self.long_counts.all.retain(|earlier| earlier.question != counts.question);
        self.long_counts.all.push(counts);
        self.messages.notice = None;
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::board::Board;
    use crate::count::Tours;
    use crate::job::no_waker;
    use crate::state::modes::count::costs;
    use crate::state::{ModeKind, Settings};

    #[test]
    fn a_count_that_ends_behind_another_mode_says_so_and_is_kept() {
        let mut state = State::new(Settings::default(), no_waker());
        let question = Question { board: Board::new("5x6".parse().unwrap()), tours: Tours::Closed };
        let count = LongCount { costs: costs(&question).unwrap(), question, calculation: Calculation::Total };
        state.apply(CountAction::Begin(count).into());
        while state.is_working() {
            std::thread::sleep(Duration::from_millis(1));
            state.tick(Duration::ZERO);
        }
        let notice = state.messages.notice.as_ref().unwrap();
        assert_eq!(notice.text.to_string(), "The count of the closed tours of the 5×6 board is done.");

        for action in state.long_counts.all()[0].open() {
            state.apply(action);
        }
        assert_eq!(state.modes.kind(), ModeKind::Count);
        assert_eq!(state.modes.count.counts(&state.context()).unwrap().figure().unwrap(), "8");
    }
}
