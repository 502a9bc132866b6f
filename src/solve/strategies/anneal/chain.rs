//! One path that is flipped again and again by Metropolis's rule, and the schedule of its temperature.

use std::time::{Duration, Instant};

use rand::RngExt;

use super::score::{LineId, PriceList, Sketch};
use super::snapshot::Event;
use crate::board::{Move, Square};
use crate::solve::support::flips::{Flip, FlipPath, FoldedBoard, Form, Node, Random, chance};
use crate::solve::{Aim, Goal};

/// How strongly the two ends of a loop are drawn together, so that it closes often.
const PULL: f32 = 0.15;
/// After so many flips the temperature is read again, and the other end of a loop gets its turn.
const FLIPS_IN_A_BURST: u64 = 500;

/// A path that stands for a tour, and the tour's score.
#[derive(Clone)]
pub struct Scored<'a> {
    pub path: FlipPath<'a>,
    pub score: i32,
}

/// A flip that was proposed, and what came of it.
struct Proposal {
    flip: Flip,
    rise: i32,
    chance: f32,
    is_made: bool,
}

/// A Markov chain: each state follows from the last by one random flip.
// Chains run on different threads, which would slow each other down if they shared a cache line.
#[repr(align(128))]
pub struct Chain<'a> {
    pub form: Form,
    pub path: FlipPath<'a>,
    /// How many flips it has tried.
    pub flips: u64,
    pub best: Scored<'a>,
    /// The first tour of its latest stretch. Copying every tour would take longer than finding it.
    pub recent: Scored<'a>,
    /// Whether this stretch has yet to meet its first tour.
    wants_recent: bool,
    aim: Aim,
    prices: &'a PriceList,
    /// The path's lines. The one that would close it is not among them.
    sketch: Sketch<'a>,
    random: Random,
}

impl<'a> Chain<'a> {
    /// A chain that begins with `tour`.
    pub fn new(
        board: &'a FoldedBoard,
        prices: &'a PriceList,
        goal: Goal,
        tour: &[Square],
        aim: Aim,
        mut random: Random,
    ) -> Self {
        let (form, path) = Form::fold(board, tour, goal, &mut random);
        let mut sketch = Sketch::new(prices);
        for (place, &from) in tour.iter().enumerate() {
            let to = tour[(place + 1) % tour.len()];
            if let Some(line) = prices.line(board.node(from), board.node(to)) {
                sketch.draw(line);
            }
        }
        let best = Scored { path: path.clone(), score: sketch.score() };
        let recent = best.clone();
        let mut chain =
            Self { form, path, flips: 0, best, recent, wants_recent: false, aim, prices, sketch, random };
        if let Some((_, line)) = chain.closing() {
            chain.sketch.erase(line);
        }
        chain
    }

    /// The score of the path as it stands.
    pub fn score(&self) -> i32 {
        self.sketch.score()
    }

    /// Whether a knight could walk the path, whatever flips are made: no tie stands in for a move.
    pub fn is_walkable(&self) -> bool {
        let has_only_moves = Move::along(&self.path.squares()).len() + 1 == self.path.nodes().len();
        has_only_moves && !matches!(self.form, Form::ThroughCentre(_))
    }

    /// Tries flips until so much of the schedule is done.
    pub fn run_until(&mut self, goal: f64, schedule: &Schedule) {
        self.wants_recent = true;
        loop {
            let progress = schedule.progress(self.flips);
            if progress >= goal {
                return;
            }
            let temperature = schedule.temperature(progress);
            for _ in 0..FLIPS_IN_A_BURST {
                if let Some(proposal) = self.propose(temperature)
                    && proposal.is_made
                {
                    self.note_and_reopen(temperature);
                }
            }
            self.flips += FLIPS_IN_A_BURST;
            if self.form != Form::Open {
                self.path.turn_round();
            }
        }
    }

    /// Proposes one flip, and says what came of it. On a cramped board there may be none to propose.
    pub fn single_flip(&mut self, temperature: f32) -> Option<Event> {
        const MOST_DRAWS: usize = 100;
        let proposal = (0..MOST_DRAWS).find_map(|_| self.propose(temperature))?;
        let Proposal { flip, rise, chance, is_made } = proposal;
        self.flips += 1;
        let board = self.path.board();
        // Under a symmetry, it may be a copy of the end that is linked to the pivot.
        let end = board.turned(flip.end, board.turns_between(flip.linked, flip.pivot));
        let [end, pivot, follower] = [end, flip.pivot, flip.follower].map(|node| board.square(node));
        Some(Event::Proposed { end, pivot, follower, rise, chance, is_made })
    }

    /// Draws a random flip, and makes it or not.
    #[inline]
    fn propose(&mut self, temperature: f32) -> Option<Proposal> {
        let flip = self.path.random_flip(&mut self.random)?;
        let old = self.prices.line(flip.pivot, flip.follower)?;
        let new = self.prices.line(flip.end, flip.linked)?;
        let rise = self.sketch.rise(old, new);

        let mut loss = self.loss(rise) / temperature;
        if self.form != Form::Open {
            loss += PULL * self.path.retreat(flip, self.form.closing_candidates(&self.path));
        }
        let chance = chance(loss);
        let is_made = self.random.random::<f32>() < chance;
        if is_made {
            self.path.make(flip);
            self.sketch.exchange(old, new, rise);
        }
        Some(Proposal { flip, rise, chance, is_made })
    }

    /// If the path stands for a tour, notes that. A loop may then be cut open elsewhere, by Metropolis's
    /// rule again. Returns whether it was.
    #[inline]
    pub fn note_and_reopen(&mut self, temperature: f32) -> bool {
        let closing = self.closing();
        if self.form == Form::Open {
            // A tour that happens to be closed counts with its closing move, as it does anywhere else.
            let closing_price = closing.map_or(0, |(_, line)| self.sketch.price(line));
            self.note_tour(self.sketch.score() + closing_price);
            return false;
        }
        let Some((closing, new)) = closing else { return false };
        self.note_tour(self.sketch.score() + self.sketch.price(new));

        let place = self.path.random_cut(&mut self.random);
        let nodes = self.path.nodes();
        let Some(old) = self.prices.line(nodes[place - 1], nodes[place]) else { return false };
        let rise = self.sketch.rise(old, new);
        if self.random.random::<f32>() >= chance(self.loss(rise) / temperature) {
            return false;
        }
        self.path.reopen(closing, place);
        self.sketch.exchange(old, new, rise);
        true
    }

    #[inline]
    fn note_tour(&mut self, score: i32) {
        if self.aim.loss(score - self.best.score) < 0 {
            self.best = Scored { path: self.path.clone(), score };
        }
        if self.wants_recent {
            self.recent = Scored { path: self.path.clone(), score };
            self.wants_recent = false;
        }
    }

    /// How much worse each part of the tour gets. The same temperatures then suit every symmetry.
    #[inline]
    fn loss(&self, rise: i32) -> f32 {
        self.aim.loss(rise) as f32 / self.path.board().parts() as f32
    }

    /// If the path can be closed: the node that its end is a move from, and the line to that.
    #[inline]
    fn closing(&self) -> Option<(Node, LineId)> {
        let node = self.form.closing(&self.path)?;
        Some((node, self.prices.line(self.path.end(), node)?))
    }
}

/// A run of fixed effort has so many coolings, or as many as fit in about [`LONGEST_FIXED_RUN`].
const USUAL_COOLINGS: u64 = 10;
const LONGEST_FIXED_RUN: Duration = Duration::from_secs(4);

/// The plan of one chain's run: some coolings, one after the other.
pub struct Schedule {
    length: Length,
    coolings: u64,
    hottest: f32,
    coldest: f32,
}

enum Length {
    Flips(u64),
    Time { began: Instant, limit: Duration },
}

impl Schedule {
    /// For a path of so many squares. With no `time`, the effort is fixed, and so a seed repeats.
    pub fn new(aim: Aim, squares: usize, time: Option<Duration>) -> Self {
        // About 12 × N^2.5. Several coolings of this length do better than a single slower one.
        let flips_in_a_cooling = 12 * (squares as u64).pow(2) * (squares as u64).isqrt();
        let (flips, length) = match time {
            Some(limit) => (flips_in(limit, squares), Length::Time { began: Instant::now(), limit }),
            None => {
                let flips = flips_in(LONGEST_FIXED_RUN, squares).min(USUAL_COOLINGS * flips_in_a_cooling);
                (flips, Length::Flips(flips))
            }
        };
        // Above these temperatures the tour is close to random. Below them it no longer changes.
        let (hottest, coldest) = match aim {
            Aim::FewestCrossings | Aim::MostCrossings => (0.9, 0.42),
            Aim::FewestTurns => (0.42, 0.17),
        };
        Self { length, coolings: (flips / flips_in_a_cooling).max(1), hottest, coldest }
    }

    /// How much of the run is done, from 0 to 1, for a chain that has tried so many flips.
    pub fn progress(&self, flips: u64) -> f64 {
        let share = match self.length {
            Length::Flips(all) => flips as f64 / all as f64,
            Length::Time { limit: Duration::ZERO, .. } => 1.0,
            Length::Time { began, limit } => began.elapsed().div_duration_f64(limit),
        };
        share.min(1.0)
    }

    /// Which cooling the run is in, from 0.
    pub fn cooling(&self, progress: f64) -> u64 {
        ((progress * self.coolings as f64) as u64).min(self.coolings - 1)
    }

    pub fn temperature(&self, progress: f64) -> f32 {
        let share_of_cooling = progress * self.coolings as f64 - self.cooling(progress) as f64;
        self.hottest + (self.coldest - self.hottest) * share_of_cooling as f32
    }
}

/// About how many flips an ordinary core tries in this time. It is a guess that uses no clock.
fn flips_in(time: Duration, squares: usize) -> u64 {
    let nanoseconds_for_each = 40.0 + squares as f64 / 12.0;
    (time.as_secs_f64() * 1e9 / nanoseconds_for_each) as u64
}
