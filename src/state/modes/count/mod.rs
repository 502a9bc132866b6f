//! Count: the exact number of tours where that is within reach, and otherwise an estimate.

mod calculation;
mod counts;
mod long;
mod progress;
mod start_map;
mod unit;
mod words;

pub(super) use self::calculation::{Calculation, Costs, costs};
pub use self::counts::Counts;
pub use self::long::{CountAction, LongCount, LongCounts, Offer};
pub use self::progress::CountProgress;
use self::start_map::StartMap;
use super::derived::Derived;
use super::{Mode, ModeAction, ModeContext, ModeKind, Pane};
use crate::count::{Question, Tours};
use crate::file::{Field, Records};
use crate::state::{Action, Edit, Status, Tone, Tool, Transport};

/// The mode. It does the quick work for the board that is shown, and leaves the rest to [`LongCounts`].
#[derive(Default)]
pub struct Count {
    own: Derived<Question, Counts>,
    /// It is shown, and the long count that is running is of its board.
    shows_a_long_count: bool,
    has_a_figure: bool,
}

impl Count {
    /// All that is known about the board that is shown.
    pub fn counts<'a>(&'a self, context: &ModeContext<'a>) -> Option<&'a Counts> {
        context.long_counts.get(&question(context)).or(self.own.get())
    }

    /// What can be asked for now, the most useful first.
    pub fn offers(&self, context: &ModeContext) -> Vec<Offer> {
        let mut offers = Vec::new();
        let Some(counts) = self.counts(context) else { return offers };
        if let Some((calculation, costs)) = counts.next_exact_count() {
            let name =
                if calculation == Calculation::Total { "Count exactly" } else { "Count from each square" };
            let count = LongCount { question: counts.question.clone(), calculation, costs };
            offers.push(context.long_counts.offer(name, count));
        }
        if counts.can_estimate() {
            let action = Some(ModeAction::Estimate.into());
            offers.push(Offer { name: "Estimate".to_owned(), cost: String::new(), action });
        }
        offers
    }

    /// Whether the long count that is running is of its board.
    pub fn shows_a_long_count(&self) -> bool {
        self.shows_a_long_count
    }

    pub(super) fn estimate(&mut self) {
        if let Some(counts) = self.own.get_mut() {
            counts.start_estimating();
        }
    }

    /// What it takes to show a question in this mode.
    pub(super) fn open(question: &Question) -> Vec<Action> {
        let board = &question.board;
        let edit = if board.is_full() { Edit::Resize(board.size()) } else { Edit::Shape(board.clone()) };
        let closed = Edit::Closed(question.tours == Tours::Closed);
        vec![edit.into(), Action::Amend(closed), Action::Enter(ModeKind::Count)]
    }
}

impl Counts {
    /// What it takes to put their board back.
    pub fn open(&self) -> Vec<Action> {
        Count::open(&self.question)
    }
}

fn question(context: &ModeContext) -> Question {
    let tours = if context.setup.goal.closed { Tours::Closed } else { Tours::All };
    Question { board: context.setup.board.clone(), tours }
}

impl Mode for Count {
    fn follow(&mut self, context: &ModeContext, is_shown: bool) {
        let question = question(context);
        let long_count = context.long_counts.get(&question);
        self.shows_a_long_count = is_shown && long_count.is_some_and(Counts::is_running);

        let is_wanted = is_shown && long_count.is_none();
        self.own.follow(question, is_wanted, |question| Some(Counts::new(question.clone(), context.waker)));
        if let Some(counts) = self.own.get_mut() {
            counts.poll();
            if !is_wanted {
                counts.stop_estimating();
            }
        }
        self.has_a_figure =
            self.counts(context).is_some_and(|counts| counts.total.is_some() || counts.estimate.is_some());
    }

    /// Following stops an estimate that is not shown, and quick counts may finish.
    fn leave(&mut self) {}

    fn control(&mut self, transport: Transport, context: &ModeContext) -> Option<Action> {
        match transport {
            Transport::Stop if self.shows_a_long_count => return Some(CountAction::Stop.into()),
            Transport::Stop => self.own.get_mut()?.stop(),
            Transport::PlayOrPause => return self.offers(context).into_iter().next()?.action,
            _ => {}
        }
        None
    }

    fn status(&self, context: &ModeContext, _: bool) -> Status {
        match self.counts(context) {
            Some(counts) => counts.status(),
            None => Status::new(Tone::Plain, "Counting", "", ""),
        }
    }

    fn panes<'a>(&'a self, context: &ModeContext<'a>) -> Vec<Pane<'a>> {
        let mut scene = context.empty_scene();
        scene.start = None;
        scene.end = None;
        if let Some(map) = self.counts(context).and_then(StartMap::of) {
            scene.overlay = Some(Box::new(map));
        }
        Pane::alone(scene)
    }

    fn caption(&self, context: &ModeContext) -> String {
        self.counts(context).and_then(Counts::in_a_line).unwrap_or_default()
    }

    fn has_records(&self) -> bool {
        self.has_a_figure
    }

    /// The total, and then each square that the map shows.
    fn records(&self, context: &ModeContext) -> Option<Records> {
        let counts = self.counts(context)?;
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
        self.shows_a_long_count || self.own.get().is_some_and(Counts::is_running)
    }

    /// A count takes no given end.
    fn tools(&self) -> &'static [(Tool, &'static str)] {
        &[(Tool::Start, "Start"), (Tool::Hole, "Hole")]
    }
}
