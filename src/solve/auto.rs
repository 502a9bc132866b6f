//! Auto: the quickest method that is sure to answer.

use super::outcome::Claim;
use super::strategy::About;
use super::{Method, Observer, Problem, links};
use crate::stop::Stopped;

pub const ABOUT: About = About {
    key: "auto",
    name: "Auto",
    summary: "Picks the quickest sure method",
    classic: false,
    breaks_ties: false,
    declines: |_| None,
};

pub fn solve(problem: &Problem, _: &Method, observer: &mut impl Observer) -> Result<Claim, Stopped> {
    links::solve(problem, &[], observer)
}
