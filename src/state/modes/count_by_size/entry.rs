//! One number of the table: the work that finds it, and how it is known.

use std::time::{Duration, Instant};

use crate::board::Size;
use crate::count::{
    BigUint, CountError, CountMethod, Estimate, Estimator, KnownCount, Limits, Origin, Question, Tours,
};
use crate::job::Outbox;
use crate::state::LongCounts;
use crate::state::counting::{Calculation, Costs, Total, costs};

/// If no estimate can be trusted after this long, the number is left unknown.
const ESTIMATING_TIME: Duration = Duration::from_secs(10);

/// All tours, or the closed tours, of one square board.
pub struct Entry {
    pub question: Question,
    pub known: Option<KnownCount>,
    /// `None` until its turn has come.
    pub finding: Option<Finding>,
}

/// What the work that is done unasked has found.
#[derive(Default)]
pub struct Finding {
    /// What an exact count takes, if it is within reach.
    pub costs: Option<Costs>,
    count: Option<BigUint>,
    estimate: Option<Estimate>,
}

impl Entry {
    pub fn new(question: Question) -> Self {
        Self { known: KnownCount::of(&question), question, finding: None }
    }

    pub fn size(&self) -> Size {
        self.question.board.size()
    }

    pub fn is_closed(&self) -> bool {
        self.question.tours == Tours::Closed
    }

    /// The best number that there is so far. A known one does not stand in for one that is on its way.
    pub fn best<'a>(&'a self, long_counts: &'a LongCounts) -> Option<Total<'a>> {
        if let Some((count, _)) = long_counts.get(&self.question).and_then(|counts| counts.total.as_ref()) {
            return Some(Total::Computed(count));
        }
        let finding = self.finding.as_ref()?;
        if let Some(count) = &finding.count {
            return Some(Total::Computed(count));
        }
        if let Some(known) = &self.known {
            return Some(Total::Known(known));
        }
        finding.estimate.as_ref().map(Total::of_estimate)
    }

    /// How a number is known, in a few words.
    pub fn provenance(&self, total: Total) -> &'static str {
        let Some(known) = &self.known else { return kind(total) };
        match (known.origin, known.count == *total.count()) {
            (Origin::Published, true) => kind(total),
            (Origin::Published, false) => "NOT as published",
            (Origin::Recorded, true) => "not confirmed",
            (Origin::Recorded, false) => "NOT as recorded",
        }
    }
}

/// How a number is known, in one word.
pub fn kind(total: Total) -> &'static str {
    match total {
        Total::Computed(_) => "computed",
        Total::Known(known) => known.origin.word(),
        Total::Estimated(_) => "estimate",
    }
}

impl Finding {
    /// Counts if that is quick. Otherwise it estimates, unless the count is known.
    pub fn work_out(question: &Question, outbox: &mut Outbox<Self>) -> Self {
        let mut finding = Self { costs: costs(question).ok(), ..Self::default() };
        if finding.costs.is_some_and(|costs| costs.is_quick(Calculation::Total)) {
            finding.count =
                Limits::default().run(outbox, |workers| CountMethod::Auto.count(question, workers)).ok();
        } else if KnownCount::of(question).is_none() {
            finding.estimate = first_estimate(question, outbox).ok();
        }
        finding
    }
}

/// The first estimate that can be trusted.
fn first_estimate(question: &Question, outbox: &mut Outbox<Finding>) -> Result<Estimate, CountError> {
    let began = Instant::now();
    Limits::default().run(outbox, |workers| {
        let goes_on = |estimator: &Estimator| estimator.latest.is_none() && began.elapsed() < ESTIMATING_TIME;
        Estimator::sample_while(question, 0, workers, goes_on)
    })
}
