//! A puzzle that has been asked for, while it is being made.

use crate::job::{Job, Waker};
use crate::puzzle::{self, Level, Made, NotMade};
use crate::state::{Notice, Setup};

/// Makes one puzzle on another thread. Dropping it calls that off.
pub struct Maker {
    level: Level,
    job: Job<Result<Made, NotMade>>,
}

impl Maker {
    pub fn new(setup: &Setup, level: Level, seed: u64, waker: &Waker) -> Self {
        let board = setup.board.clone();
        let job = Job::spawn(waker, move |outbox| Ok(puzzle::make(&board, None, level, seed, outbox)));
        Self { level, job }
    }

    /// Once it has ended: the puzzle, with a sentence if it is easier than was asked for, or why there is none.
    pub fn poll(&self) -> Option<Result<(Made, Option<String>), Notice>> {
        Some(match self.job.poll()? {
            Ok(Ok(made)) => {
                let shortfall = made.shortfall(self.level);
                Ok((made, shortfall))
            }
            Ok(Err(why)) => Err(Notice::warning(why.sentence())),
            Err(crash) => Err(Notice::error(crash.to_string())),
        })
    }
}
