//! Simulated annealing: a local search that starts from any tour, and flips it towards a better one.
//!
//! A flip exchanges one move for another, so its effect on the score is quick to work out. A flip that
//! helps is always made. One that hurts is made with the chance e^(−loss / temperature), which is
//! Metropolis's rule. At a high temperature the tour can leave a local optimum; at a low one it settles.
//!
//! A closed tour is kept as a path. Whenever its ends are a move apart, the tour is noted.

mod chain;
mod score;
mod snapshot;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::thread;

use rand::SeedableRng;

use self::chain::{Chain, Schedule, Scored};
use self::score::PriceList;
pub use self::snapshot::{Event, Snapshot};
use super::{About, Approach, Setting, auto};
use crate::board::{Move, Square};
use crate::solve::outcome::Claim;
use crate::solve::support::flips::{FEWEST_ORBITS, FoldedBoard, Random};
use crate::solve::{Aim, Beat, Marks, Method, Observer, Problem, Step};
use crate::stop::Stopped;
use crate::tour::Tour;

/// On a larger board, a few seconds of flips would improve only a small part of the tour.
const MOST_SQUARES: usize = 50 * 50;
/// The run begins with so many steps of one flip each.
const SINGLE_FLIPS: usize = 24;
/// The rest of it is reported in up to so many stretches.
const STRETCHES: u32 = 240;

pub const ABOUT: About = About {
    key: "anneal",
    name: "Annealing",
    summary: "Untangles a tour by random changes",
    approach: Approach::Improves,
    settings: &[Setting::Aim],
    pseudocode: |_| {
        vec![
            ("start with any tour", &[Beat::Start]),
            ("T = a high temperature", &[Beat::Start]),
            ("until T is low:", &[]),
            ("  pick a random flip", &[]),
            ("  loss = how much worse it is", &[]),
            ("  if random < exp(-loss / T):", &[]),
            ("    make the flip", &[Beat::Place]),
            ("  else: refuse it", &[Beat::Retreat]),
            ("  if it is a tour: note it", &[Beat::Count]),
            ("  lower T a little", &[Beat::Cool]),
            ("return the best tour noted", &[Beat::Succeed]),
        ]
    },
    cost: "time O(1) to judge a flip, O(N) to make it · space O(N)",
    declines,
    sentences: snapshot::sentences,
    marks: |_| Marks::default(),
    stack: |_, _| None,
};

pub fn solve(problem: &Problem, method: &Method, observer: &mut dyn Observer) -> Result<Claim, Stopped> {
    let claim = auto::solve(problem, &Method::default(), observer)?;
    let Claim::Built(moves) = &claim else { return Ok(claim) };
    let first_tour: Vec<Square> = problem.start().path(moves).collect();
    let size = problem.board().size();
    let board = FoldedBoard::new(size, first_tour.iter().copied(), problem.symmetry());
    if board.orbit_count() < FEWEST_ORBITS {
        return Ok(claim);
    }

    // Two chains search at once. Their number is fixed, so that a seed repeats on any machine.
    let prices = PriceList::new(&board, size, method.aim);
    let mut seeds = Random::seed_from_u64(method.seed);
    let mut new_chain =
        || Chain::new(&board, &prices, problem.goal(), &first_tour, method.aim, Random::from_rng(&mut seeds));
    let chains = [new_chain(), new_chain()];
    let schedule = Schedule::new(method.aim, board.orbit_count(), method.annealing_time);
    let mut search = Search { problem, aim: method.aim, chains, schedule, progress: 0.0, reported: None };

    search.report(Event::Begun, observer)?;
    search.make_single_flips(observer)?;
    for stretch in 1..=STRETCHES {
        // The first stretches are the shortest, since that is when a tour changes most.
        let share = f64::from(stretch) / f64::from(STRETCHES);
        let progress = share * share;
        if search.schedule.progress(search.chains[0].flips) < progress {
            let event = search.run_until(progress);
            search.report(event, observer)?;
        }
    }
    search.report(Event::Finished, observer)?;
    Ok(Claim::Built(Move::along(&search.squares_of(search.best()))))
}

/// A run in progress. The first chain is the one that is shown.
struct Search<'a> {
    problem: &'a Problem,
    aim: Aim,
    chains: [Chain<'a>; 2],
    schedule: Schedule,
    progress: f64,
    reported: Option<Arc<Snapshot>>,
}

impl<'a> Search<'a> {
    /// Reports each flip by itself. That needs a path which can be shown between one tour and the next.
    fn make_single_flips(&mut self, observer: &mut dyn Observer) -> Result<(), Stopped> {
        if !self.chains[0].is_walkable() {
            return Ok(());
        }
        let temperature = self.schedule.temperature(0.0);
        for _ in 0..SINGLE_FLIPS {
            let Some(event) = self.chains[0].single_flip(temperature) else { break };
            self.report(event, observer)?;
            let is_made = matches!(event, Event::Proposed { is_made: true, .. });
            if is_made && self.chains[0].note_and_reopen(temperature) {
                self.report(Event::Reopened, observer)?;
            }
        }
        Ok(())
    }

    /// Runs both chains side by side, until so much of the schedule is done.
    fn run_until(&mut self, progress: f64) -> Event {
        let schedule = &self.schedule;
        let [shown, other] = &mut self.chains;
        thread::scope(|scope| {
            scope.spawn(|| other.run_until(progress, schedule));
            shown.run_until(progress, schedule);
        });
        let is_same_cooling = schedule.cooling(progress) == schedule.cooling(self.progress);
        self.progress = progress;
        if is_same_cooling { Event::Cooled } else { Event::Reheated }
    }

    fn best(&self) -> &Scored<'a> {
        let [shown, other] = &self.chains;
        if self.aim.loss(other.best.score - shown.best.score) < 0 { &other.best } else { &shown.best }
    }

    fn squares_of(&self, tour: &Scored) -> Vec<Square> {
        self.chains[0].form.unfold(&tour.path, self.problem.start(), self.problem.end())
    }

    fn report(&mut self, event: Event, observer: &mut dyn Observer) -> Result<(), Stopped> {
        observer.check()?;
        let chain = &self.chains[0];
        let best = self.best();
        let (squares, score) = match event {
            Event::Proposed { .. } | Event::Reopened => (chain.path.squares(), chain.score()),
            Event::Cooled | Event::Reheated => (self.squares_of(&chain.recent), chain.recent.score),
            Event::Begun | Event::Finished => (self.squares_of(best), best.score),
        };
        let verified = |squares| Tour::from_squares(self.problem.board().clone(), squares);
        // A fault is reported when the final result is verified.
        let (Ok(path), Ok(best_tour)) = (verified(squares), verified(self.squares_of(best))) else {
            return Ok(());
        };
        let snapshot = Arc::new(Snapshot {
            previous: self.reported.clone(),
            event,
            aim: self.aim,
            path,
            score,
            best: best_tour,
            best_score: best.score,
            temperature: self.schedule.temperature(self.progress),
            progress: self.progress as f32,
            flips: self.chains.iter().map(|chain| chain.flips).sum(),
        });
        self.reported = Some(snapshot.clone());
        observer.step(Step::Anneal(snapshot))
    }
}

fn declines(problem: &Problem) -> Option<&'static str> {
    if problem.board().size().area() > MOST_SQUARES {
        return Some("It takes boards of up to 2,500 squares. Auto takes any size.");
    }
    None
}
