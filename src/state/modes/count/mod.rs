//! Count: the exact number of tours where that is within reach, and otherwise an estimate.

mod calculation;
mod counts;
mod start_map;
mod unit;
mod words;

pub use self::calculation::Calculation;
pub use self::counts::Counts;
use self::start_map::StartMap;
pub use self::words::roughly;
use super::follower::Follower;
use super::{Mode, ModeContext, Pane};
use crate::count::{Question, Tours};
use crate::file::{Field, Records};
use crate::state::{Action, Status, Tone, Tool, Transport};

/// The mode. A count may have taken minutes, so it is kept while another mode is visited.
#[derive(Default)]
pub struct Count {
    counts: Follower<Question, Counts>,
}

impl Count {
    pub fn counts(&self) -> Option<&Counts> {
        self.counts.get()
    }

    pub(super) fn start(&mut self, calculation: Calculation) {
        if let Some(counts) = self.counts.get_mut() {
            counts.start(calculation);
        }
    }
}

impl Mode for Count {
    fn follow(&mut self, context: &ModeContext, is_shown: bool) {
        let tours = if context.setup.goal.closed { Tours::Closed } else { Tours::All };
        let question = Question { board: context.setup.board.clone(), tours };
        self.counts.follow(question, is_shown, |question| Some(Counts::new(question.clone(), context.waker)));
        if let Some(counts) = self.counts.get_mut() {
            counts.poll();
        }
    }

    fn leave(&mut self) {
        if let Some(counts) = self.counts.get_mut() {
            counts.stop();
        }
    }

    fn control(&mut self, transport: Transport, _: &ModeContext) -> Option<Action> {
        let counts = self.counts.get_mut()?;
        if transport == Transport::Stop {
            counts.stop();
        } else if transport == Transport::PlayOrPause {
            let first_offer = *counts.offers().first()?;
            counts.start(first_offer.calculation);
        }
        None
    }

    fn status(&self, _: &ModeContext, _: bool) -> Status {
        match self.counts() {
            Some(counts) => counts.status(),
            None => Status::new(Tone::Plain, "Counting", "", ""),
        }
    }

    fn panes<'a>(&'a self, context: &ModeContext<'a>) -> Vec<Pane<'a>> {
        let mut scene = context.empty_scene();
        scene.start = None;
        scene.end = None;
        if let Some(map) = self.counts().and_then(StartMap::of) {
            scene.overlay = Some(Box::new(map));
        }
        Pane::alone(scene)
    }

    fn caption(&self, _: &ModeContext) -> String {
        self.counts().and_then(Counts::in_a_line).unwrap_or_default()
    }

    fn has_records(&self) -> bool {
        self.counts().is_some_and(|counts| counts.total.is_some() || counts.estimate.is_some())
    }

    /// The total, and then each square that the map shows.
    fn records(&self, context: &ModeContext) -> Option<Records> {
        let counts = self.counts()?;
        let (total, kind) = match (&counts.total, &counts.estimate) {
            (Some((total, _)), _) => (total, "exact"),
            (None, Some(estimate)) => (&estimate.count, "estimate"),
            (None, None) => return None,
        };
        let mut rows = vec![vec![
            Field::text("all"),
            Field::text(""),
            Field::text(""),
            Field::number(total),
            Field::text(kind),
        ]];
        if let Some(map) = StartMap::of(counts) {
            for (&square, count) in &map.counts {
                let mut row = context.square_fields(square);
                row.push(Field::number(count));
                row.push(Field::text(kind));
                rows.push(row);
            }
        }
        Some(Records { columns: &["start", "row", "column", "tours", "kind"], rows })
    }

    fn has_background_work(&self) -> bool {
        self.counts().is_some_and(Counts::is_running)
    }

    /// A count takes no given end.
    fn tools(&self) -> &'static [(Tool, &'static str)] {
        &[(Tool::Start, "Start"), (Tool::Hole, "Hole")]
    }
}
