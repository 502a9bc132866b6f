//! The score that annealing keeps up flip by flip, against the measure of each whole drawing.

use std::sync::Arc;

use super::{Event, Snapshot};
use crate::board::{Board, Rotation, Size};
use crate::solve::{Aim, Method, Observer, Outcome, Problem, Step, Strategy};
use crate::stop::{Stopped, Watch};
use crate::tour::Shape;

#[derive(Default)]
struct Latest(Option<Arc<Snapshot>>);

impl Watch for Latest {
    fn check(&mut self) -> Result<(), Stopped> {
        Ok(())
    }
}

impl Observer for Latest {
    fn step(&mut self, step: Step) -> Result<(), Stopped> {
        if let Step::Anneal(snapshot) = step {
            self.0 = Some(snapshot);
        }
        Ok(())
    }
}

fn problem(size: &str, holes: &[&str], end: Option<&str>) -> Problem {
    let size: Size = size.parse().unwrap();
    let square = |name: &str| size.parse_square(name).unwrap();
    let board = Board::with_holes(size, holes.iter().map(|name| square(name))).unwrap();
    Problem::new(board, square("a1")).unwrap().ending_on(end.map(square)).unwrap()
}

#[test]
fn every_reported_score_is_that_of_the_reported_tour() {
    let half = Some(Rotation::Half);
    let problems = [
        problem("5", &[], None),
        problem("5x6", &[], None),
        problem("5x6", &[], None).closed(true),
        problem("5", &[], Some("e5")),
        problem("5x6", &[], Some("b3")),
        problem("5x6", &[], Some("c2")).closed(true),
        problem("6", &["c3", "d3"], None).closed(true),
        problem("6", &[], None).with_symmetry(half),
        problem("6", &[], Some("b3")).with_symmetry(half),
        problem("10", &[], None).with_symmetry(Some(Rotation::Quarter)),
        problem("7", &["d4"], None).with_symmetry(half),
        problem("6x7", &[], None).with_symmetry(half),
        // Colours leave this board only tours through the centre.
        problem("5x8", &[], None).with_symmetry(half),
    ];
    for problem in problems {
        for &aim in Aim::ALL {
            let mut latest = Latest::default();
            let method = Method { aim, ..Method::new(Strategy::Anneal) };
            let report = method.observe(&problem, &mut latest, |_, _| {}).unwrap();
            let last = latest.0.unwrap_or_else(|| panic!("{problem:?}"));
            assert_eq!(report.outcome, Outcome::Found(last.best.clone()));
            assert!(last.event == Event::Finished && last.history().count() > 10, "{problem:?}");

            for snapshot in last.history() {
                assert_eq!(snapshot.best_score, aim.score(Shape::of(&snapshot.best)), "{aim} {problem:?}");
                if snapshot.path_is_a_tour() {
                    assert!(problem.is_solved_by(&snapshot.path), "{problem:?}");
                    assert_eq!(snapshot.score, aim.score(Shape::of(&snapshot.path)), "{aim} {problem:?}");
                    assert!(aim.loss(snapshot.score - last.best_score) >= 0);
                }
            }
        }
    }
}
