//! Count: the exact number of tours where that is within reach, and otherwise an estimate.

mod start_map;

use self::start_map::StartMap;
use super::derived::Derived;
use super::{About, Description, Mode, ModeKind, Modes, Pane, Sheet};
use crate::count::{Origin, Question, Tours};
use crate::file::{Field, Records};
use crate::state::counting::{Calculation, CountAction, Counts, Offer, Total};
use crate::state::{Action, Command, Context, Edit, Loss, Outcome, Setup, Status, Tone, Tool, Transport};
use crate::words::margin;

pub const ABOUT: About = About { has_long_counts: true, ..About::new("Count", "One board") };

/// The command that begins an estimate.
struct BeginEstimate;

impl Command for BeginEstimate {
    fn run(&self, modes: &mut Modes, _: &mut Context, _: &[Loss]) -> Outcome {
        if let Some(counts) = modes.count.own.get_mut() {
            counts.start_estimating();
        }
        Ok(Vec::new())
    }
}

/// The mode. It does the quick work for the board that is shown, and leaves the rest to the long counts.
#[derive(Default)]
pub struct Count {
    own: Derived<Question, Counts>,
    /// It is shown, and the long count that is running is of its board.
    shows_a_long_count: bool,
}

impl Count {
    /// All that is known about the board that is shown.
    pub fn counts<'a>(&'a self, context: &'a Context) -> Option<&'a Counts> {
        context.long_counts.get(&question(context)).or(self.own.get())
    }

    /// What can be asked for now, the most useful first.
    pub fn offers(&self, context: &Context) -> Vec<Offer> {
        let mut offers = Vec::new();
        let Some(counts) = self.counts(context) else { return offers };
        if let Some((calculation, costs)) = counts.next_exact_count() {
            let name =
                if calculation == Calculation::Total { "Count exactly" } else { "Count from each square" };
            let count = counts.as_long_count(calculation, costs);
            offers.push(context.long_counts.offer(name, count));
        }
        if counts.can_estimate() {
            let action = Some(BeginEstimate.into());
            offers.push(Offer { name: "Estimate".to_owned(), cost: String::new(), action });
        }
        offers
    }

    /// Whether the long count that is running is of its board.
    pub fn shows_a_long_count(&self) -> bool {
        self.shows_a_long_count
    }

    /// The total, and then each square that the map shows.
    fn records(&self, context: &Context) -> Option<Records> {
        let counts = self.counts(context)?;
        let total = counts.best()?;
        let caveat = counts.caveat().unwrap_or_default();
        let (kind, error, source) = match total {
            Total::Computed(_) => ("exact", String::new(), caveat),
            Total::Known(known) => (known.origin.word(), String::new(), known.source),
            Total::Estimated(estimate) => ("estimate", margin(estimate.error), ""),
        };
        let mut row = Vec::from(["all", "", ""].map(Field::text));
        row.push(Field::number(total.count()));
        row.extend([kind, &error, source].map(Field::text));

        let mut rows = vec![row];
        if let Some(map) = StartMap::of(counts) {
            for (&square, count) in &map.counts {
                let error = map.margin_of(count);
                let (kind, source) = match map.source {
                    Some(source) => (Origin::Recorded.word(), source),
                    None if error.is_some() => ("estimate", ""),
                    None => ("exact", caveat),
                };
                let mut row = context.square_fields(square);
                row.push(Field::number(count));
                row.extend([kind, &error.unwrap_or_default(), source].map(Field::text));
                rows.push(row);
            }
        }
        Some(Records::new(&["start", "row", "column", "tours", "kind", "margin", "source"], rows))
    }

    /// What it takes to show a question in this mode.
    pub(super) fn open(question: &Question) -> Vec<Action> {
        let mut setup = Setup::new(question.board.clone());
        setup.goal.closed = question.tours == Tours::Closed;
        vec![Edit::Whole(setup).into(), Action::Enter(ModeKind::Count)]
    }
}

impl Counts {
    /// What it takes to put their board back.
    pub fn open(&self) -> Vec<Action> {
        Count::open(&self.question)
    }
}

fn question(context: &Context) -> Question {
    let tours = if context.tour().setup.goal.closed { Tours::Closed } else { Tours::All };
    Question { board: context.tour().setup.board.clone(), tours }
}

impl Mode for Count {
    fn follow(&mut self, context: &Context, is_shown: bool) {
        let question = question(context);
        let long_count = context.long_counts.get(&question);
        self.shows_a_long_count = is_shown && long_count.is_some_and(Counts::is_running);

        let is_wanted = is_shown && long_count.is_none();
        self.own.follow(question, is_wanted, |question| Some(Counts::new(question.clone(), &context.waker)));
        if let Some(counts) = self.own.get_mut() {
            counts.poll();
            if !is_wanted {
                counts.stop_estimating();
            }
        }
    }

    fn control(&mut self, transport: Transport, context: &Context) -> Option<Action> {
        match transport {
            Transport::Stop if self.shows_a_long_count => return Some(CountAction::Stop.into()),
            Transport::Stop => self.own.get_mut()?.stop(),
            Transport::PlayOrPause => return self.offers(context).into_iter().next()?.action,
            _ => {}
        }
        None
    }

    fn status(&self, context: &Context, _: bool) -> Status {
        match self.counts(context) {
            Some(counts) => counts.status(),
            None => Status::new(Tone::Plain, "Counting", "", ""),
        }
    }

    fn panes<'a>(&'a self, context: &'a Context) -> Vec<Pane<'a>> {
        let mut scene = context.empty_scene(&context.tour().setup);
        scene.start = None;
        scene.end = None;
        if let Some(map) = self.counts(context).and_then(StartMap::of) {
            scene.overlay = Some(Box::new(map));
        }
        Pane::alone(scene)
    }

    fn sheet<'a>(&'a self, context: &'a Context) -> Sheet<'a> {
        let caption = self.counts(context).and_then(Counts::in_a_line).unwrap_or_default();
        Sheet { caption, records: self.records(context), ..Sheet::default() }
    }

    fn describe(&self, context: &Context) -> Description {
        Description {
            // A count takes no given end.
            tools: &[Tool::START, Tool::HOLE],
            is_working: self.shows_a_long_count || self.own.get().is_some_and(Counts::is_running),
            has_records: self.counts(context).is_some_and(|counts| counts.best().is_some()),
            ..Description::of_board(&context.tour().setup, context)
        }
    }
}
