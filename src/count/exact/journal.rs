//! A folder in which a long count records its parts, so that it can be stopped, shared out and checked.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use num_bigint::BigUint;

use super::degrees::Degrees;
use super::plan::Plan;
use super::records::Records;
use super::{check_the_disk, count, plan, with_passes};
use crate::count::{CountError, Question, Workers};

/// A journal's folder. It may hold the parts of many counts, from many machines.
#[derive(Clone)]
pub struct Journal {
    folder: PathBuf,
}

/// How far a journal has come with some counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Standing {
    pub parts: usize,
    pub finished: usize,
    /// Lines that are torn, changed, or of another count.
    pub ignored_lines: usize,
}

/// One of some equal shares of the parts, written `3/20`.
#[derive(Clone, Copy)]
pub struct Share {
    /// From 1.
    number: u32,
    shares: u32,
}

impl Journal {
    pub fn new(folder: PathBuf) -> Self {
        Self { folder }
    }

    /// Counts the parts that are not yet recorded, and adds them all up.
    pub fn count(&self, question: &Question, workers: &Workers) -> Result<BigUint, CountError> {
        let Some(plan) = plan(question)? else { return count(question, workers) };
        let records = self.count_parts(&plan, &plan.parts(), None, workers)?;
        Ok(plan.tours(records.sum()))
    }

    /// Counts one share of the parts of some counts, which are taken as one list.
    pub fn count_share(
        &self,
        questions: &[Question],
        share: Share,
        workers: &Workers,
    ) -> Result<(), CountError> {
        let plans = plans(questions)?;
        let all_parts: usize = plans.iter().map(|plan| plan.parts().len()).sum();
        let mut index = 0;
        let mut chosen = Vec::new();
        for plan in &plans {
            let mut parts = Vec::new();
            for part in plan.parts() {
                if share.has(index, all_parts) {
                    parts.push(part);
                }
                index += 1;
            }
            if !parts.is_empty() {
                chosen.push((plan, parts));
            }
        }
        for (index, (plan, parts)) in chosen.iter().enumerate() {
            workers
                .part(index, chosen.len(), |workers| self.count_parts(plan, parts, Some(share), workers))?;
        }
        Ok(())
    }

    pub fn standing(&self, questions: &[Question]) -> Result<Standing, CountError> {
        let mut standing = Standing::default();
        for plan in plans(questions)? {
            let records = Records::read(&self.folder, &plan)?;
            standing.parts += plan.parts().len();
            standing.finished += records.len();
            standing.ignored_lines += records.ignored_lines;
        }
        Ok(standing)
    }

    fn count_parts<'p>(
        &self,
        plan: &'p Plan,
        parts: &[Degrees],
        share: Option<Share>,
        workers: &Workers,
    ) -> Result<Records<'p>, CountError> {
        let mut records = Records::read(&self.folder, plan)?;
        let mut missing = parts.to_vec();
        missing.retain(|&part| !records.has(part));
        if missing.is_empty() {
            return Ok(records);
        }
        // A small share may need far less than the whole count.
        if share.is_none() {
            check_the_disk(plan, workers)?;
        }
        // Each share has its own file, since appending from two machines is unsafe on a network drive.
        let suffix = share.map_or(String::new(), |share| format!(".{}-of-{}", share.number, share.shares));
        let mut file = records.open(&self.folder, &suffix)?;
        let mut on_part = |part, count| records.append(&mut file, part, count);
        with_passes(plan, workers, |passes| passes.count_parts(&missing, &mut on_part, workers))?;
        Ok(records)
    }
}

/// The plans of those counts that need one.
fn plans(questions: &[Question]) -> Result<Vec<Plan>, CountError> {
    let mut plans = Vec::new();
    for question in questions {
        plans.extend(plan(question)?);
    }
    Ok(plans)
}

impl Share {
    /// A share is a run of neighbouring parts, since those have most of their steps in common.
    fn has(self, index: usize, parts: usize) -> bool {
        index as u64 * u64::from(self.shares) / parts as u64 + 1 == u64::from(self.number)
    }

    /// How much of the whole it is.
    pub fn fraction(self) -> f64 {
        1.0 / f64::from(self.shares)
    }
}

impl FromStr for Share {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some((number, shares)) = text.split_once('/')
            && let (Ok(number), Ok(shares)) = (number.parse(), shares.parse())
            && (1..=shares).contains(&number)
        {
            return Ok(Self { number, shares });
        }
        Err("write it as 3/20, for the third of twenty shares; the first is 1/20")
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} of {}", self.number, self.shares)
    }
}
