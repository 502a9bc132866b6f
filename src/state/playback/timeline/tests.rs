use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::*;
use crate::board::Board;
use crate::solve::{Approach, Method, Observer, Outcome, Problem, Strategy as SolveStrategy};
use crate::stop::{Stopped, Watch, unwatched};

/// Keeps the first so many steps of a search.
struct Recorder {
    steps: Vec<Step>,
    most: usize,
}

impl Watch for Recorder {
    fn check(&mut self) -> Result<(), Stopped> {
        if self.steps.len() < self.most { Ok(()) } else { Err(Stopped) }
    }
}

impl Observer for Recorder {
    fn step(&mut self, step: Step) -> Result<(), Stopped> {
        self.steps.push(step);
        self.check()
    }
}

/// A timeline, and its steps as a plain list.
fn record(strategy: SolveStrategy, side: u16, closed: bool, most: usize) -> (Timeline, Vec<Step>) {
    let size = Size::new(side, side).unwrap();
    let problem = Problem::new(Board::new(size), Default::default()).unwrap().closed(closed);
    let mut recorder = Recorder { steps: Vec::new(), most };
    let report = Method::new(strategy).observe(&problem, &mut recorder, |_, _| {}).unwrap();
    let mut timeline = Timeline::new(size);
    let mut steps = recorder.steps;
    let mut batch = Batch::default();
    for step in &steps {
        batch.push(step.clone());
        if batch.is_full() {
            timeline.append(std::mem::take(&mut batch));
        }
    }
    timeline.append(batch);
    if let Outcome::Found(tour) = report.outcome
        && strategy.about().approach == Approach::Builds
    {
        steps.push(Step::Start(problem.start()));
        steps.extend(tour.moves().iter().copied().map(Step::Place));
        timeline.append_walk(unwatched(|watch| Walk::prepare(tour, None, watch)));
    }
    (timeline, steps)
}

fn strategies_that_place_the_knight() -> Vec<SolveStrategy> {
    SolveStrategy::ALL
        .iter()
        .copied()
        .filter(|strategy| strategy.about().approach != Approach::Improves)
        .collect()
}

fn seek(timeline: &mut Timeline, target: u64) {
    assert!(timeline.seek(target, Instant::now() + Duration::from_secs(3600)));
}

/// The path after some steps, as a plain list of squares.
fn plain_path(steps: &[Step]) -> Vec<crate::board::Square> {
    let mut path = Vec::new();
    for step in steps {
        match *step {
            Step::Start(square) => path.push(square),
            Step::Place(knight_move) => path.push(path[path.len() - 1].after(knight_move)),
            Step::TakeBack(_) | Step::Prune(_) | Step::Lift(_) => _ = path.pop(),
            Step::Reverse => path.reverse(),
            Step::Flip(pivot) => {
                let after = 1 + path.iter().position(|&square| square == pivot).unwrap();
                path[after..].reverse();
            }
            Step::Anneal(ref snapshot) => path = snapshot.path.squares().collect(),
            Step::Tour | Step::Cut(_) | Step::Lay | Step::Join => {}
        }
    }
    path
}

#[test]
fn recursion_and_iteration_take_the_same_steps() {
    for side in [4, 5, 8] {
        let [recursive, iterative] = [SolveStrategy::Backtracking, SolveStrategy::Iterative]
            .map(|strategy| record(strategy, side, false, 100_000).1);
        assert!(recursive.len() > 4000 && recursive == iterative);
    }
}

#[test]
fn an_endless_search_lets_its_oldest_steps_go() {
    let (recorded, steps) = record(SolveStrategy::Iterative, 12, false, 1_000_000);
    let mut timeline = Timeline { memory_limit: 200_000, ..recorded };
    seek(&mut timeline, u64::MAX);
    assert!(timeline.bytes() <= 200_000 && timeline.first() > 700_000);

    seek(&mut timeline, 0);
    assert_eq!(timeline.cursor(), timeline.first());
    let path = plain_path(&steps[..timeline.cursor() as usize]);
    assert!(timeline.position().trail.backwards().eq(path.into_iter().rev()));
}

#[test]
fn annealing_is_stepped_through_either_way() {
    let (mut timeline, steps) = record(SolveStrategy::Anneal, 6, true, usize::MAX);
    for target in [1, 20, 19, 100, 3, steps.len(), 0] {
        seek(&mut timeline, target as u64);
        assert!(timeline.position().trail.backwards().eq(plain_path(&steps[..target]).into_iter().rev()));
    }
}

proptest! {
    #![proptest_config(Config { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_route_to_a_step_gives_the_same_state(
        strategy in prop::sample::select(strategies_that_place_the_knight()),
        side in prop::sample::select(&[6_u16, 8, 18][..]),
        closed: bool,
        route in prop::collection::vec(0.0..=1.0_f64, 1..8),
    ) {
        let (mut wandering, steps) = record(strategy, side, closed, 300_000);
        for share in route {
            let target = (share * steps.len() as f64) as usize;
            seek(&mut wandering, target as u64);
            prop_assert!(wandering.position().trail.backwards().eq(plain_path(&steps[..target]).into_iter().rev()));
        }
        let mut direct = record(strategy, side, closed, 300_000).0;
        seek(&mut direct, wandering.cursor());
        prop_assert!(direct.position() == wandering.position());
    }

    #[test]
    fn dead_ends_placements_and_depths_are_found_as_by_reading_every_step(
        strategy in prop::sample::select(strategies_that_place_the_knight()),
        share in 0.0..1.0_f64,
    ) {
        let (timeline, steps) = record(strategy, 8, true, 100_000);
        let here = 1 + (share * steps.len() as f64) as usize;
        let is_dead_end = |number: &usize| steps[number - 1].is_placement() && steps.get(*number).is_some_and(Step::is_retreat);
        prop_assert_eq!(timeline.next_dead_end(here as u64), (here + 1..steps.len()).find(is_dead_end).map(|n| n as u64));
        prop_assert_eq!(timeline.previous_dead_end(here as u64), (1..here).rfind(is_dead_end).map(|n| n as u64));

        if steps[here - 1].is_placement() {
            let placements = steps[..here].iter().filter(|step| step.is_placement()).count();
            prop_assert_eq!(timeline.step_of_placement(placements as u64), here as u64);
        }
        let depth = plain_path(&steps[..here]).len() as u32;
        for columns in [3, 200, 1000] {
            let depths = timeline.depths(timeline.kept_steps(), columns);
            let column = depths.iter().rfind(|depth| depth.step <= here as u64).unwrap();
            prop_assert!((column.shallowest..=column.deepest).contains(&depth));
        }
    }
}
