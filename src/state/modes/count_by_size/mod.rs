//! Count by size: all tours and closed tours of each square board, as a table and a plot.

mod entry;

use self::entry::{Entry, Finding, kind};
use super::count::Count;
use super::{About, Description, Mode, Sheet, Table};
use crate::board::{Board, Size};
use crate::count::{Origin, Question, Tours};
use crate::file::{Field, Records};
use crate::job::Task;
use crate::picture::{Axis, Curve, Plot, Style, Value};
use crate::state::counting::{CountAction, LongCount, Offer, Total};
use crate::state::{Action, Context, LongCounts, Status, Tone, Transport};
use crate::words::listed;

/// A larger count is offered only with its own board, where there is room to say all that it needs.
const LARGEST_OFFERED: u16 = 8;

pub const ABOUT: About = About { has_long_counts: true, ..About::new("Count", "By size") };

/// Larger boards would only add slower and looser estimates.
const LARGEST_SIDE: u16 = 10;

/// The mode. Its boards are its own, so its results hold whatever the set-up is.
pub struct CountBySize {
    /// Two for each board: all tours, and then the closed ones.
    entries: Vec<Entry>,
    /// It is at work on the first entry that has no finding.
    task: Task<Finding>,
    is_stopped: bool,
    /// It is shown, and the long count that is running is of one of its entries.
    shows_a_long_count: bool,
}

impl Default for CountBySize {
    fn default() -> Self {
        let mut entries = Vec::new();
        for size in (1..=LARGEST_SIDE).filter_map(|side| Size::new(side, side).ok()) {
            for tours in [Tours::All, Tours::Closed] {
                entries.push(Entry::new(Question { board: Board::new(size), tours }));
            }
        }
        Self { entries, task: Task::default(), is_stopped: false, shows_a_long_count: false }
    }
}

impl CountBySize {
    pub fn plot(&self, context: &Context) -> Plot<usize> {
        plot_of(&self.entries, &context.long_counts)
    }

    /// What it takes to see a point of the plot on its own board.
    pub fn open(&self, index: usize) -> Vec<Action> {
        Count::open(&self.entries[index].question)
    }

    /// Whether the quick entries are being filled in.
    pub fn is_filling(&self) -> bool {
        self.task.is_running()
    }

    /// Whether the long count that is running is of one of its entries.
    pub fn shows_a_long_count(&self) -> bool {
        self.shows_a_long_count
    }

    /// What can be asked for now: to go on filling, or else the long counts, the quickest first.
    pub fn offers(&self, context: &Context) -> Vec<Offer> {
        if self.shows_a_long_count || self.is_filling() {
            return Vec::new();
        }
        if self.next_entry().is_some() {
            let action = Some(Transport::PlayOrPause.into());
            return vec![Offer { name: "Continue".to_owned(), cost: String::new(), action }];
        }
        let mut counts = Vec::new();
        for entry in &self.entries {
            let is_computed = matches!(entry.best(&context.long_counts), Some(Total::Computed(_)));
            let is_offered = !is_computed && entry.size().rows() <= LARGEST_OFFERED;
            if is_offered && let Some(Finding { costs: Some(costs), .. }) = entry.finding {
                counts.push(LongCount::new(entry.question.clone(), costs));
            }
        }
        counts.sort_by(|one, other| one.costs.total_seconds.total_cmp(&other.costs.total_seconds));

        let mut offers = Vec::new();
        for count in counts {
            let closed = if count.question.tours == Tours::Closed { " closed" } else { "" };
            let name = format!("Count {}{closed}", count.question.board.size());
            offers.push(context.long_counts.offer(name, count));
        }
        offers
    }

    fn next_entry(&self) -> Option<usize> {
        self.entries.iter().position(|entry| entry.finding.is_none())
    }

    /// An entry's number and how it is known, or else why there is none.
    fn cells(&self, index: usize, long_counts: &LongCounts) -> [String; 2] {
        let entry = &self.entries[index];
        let Some(total) = entry.best(long_counts) else {
            let why = match entry.finding {
                Some(_) => "not known",
                None if self.is_filling() && self.next_entry() == Some(index) => "working…",
                None => "",
            };
            return [String::new(), why.to_owned()];
        };
        [total.brief(), entry.provenance(total).to_owned()]
    }

    fn records(&self, context: &Context) -> Option<Records> {
        let mut rows = Vec::new();
        for entry in &self.entries {
            if let Some(total) = entry.best(&context.long_counts) {
                rows.push(record(entry, total));
            }
        }
        Some(Records::new(&["side", "tours", "count", "kind", "low", "high", "published", "source"], rows))
    }

    /// The sources of the published counts.
    fn sources(&self) -> String {
        let mut sources = Vec::new();
        for known in self.entries.iter().filter_map(|entry| entry.known.as_ref()) {
            if known.origin == Origin::Published && !sources.contains(&known.source) {
                sources.push(known.source);
            }
        }
        format!("Published counts are from {}.", listed(sources))
    }

    /// How far each recorded count can be trusted.
    fn standing_of_records(&self) -> String {
        let mut sentences = Vec::new();
        for entry in &self.entries {
            if let Some(known) = &entry.known
                && known.origin == Origin::Recorded
            {
                sentences.push(format!("{}: {}.", entry.size(), known.source));
            }
        }
        sentences.join(" ")
    }
}

impl Mode for CountBySize {
    fn follow(&mut self, context: &Context, is_shown: bool) {
        let running = context.long_counts.running().map(|counts| &counts.question);
        self.shows_a_long_count =
            is_shown && self.entries.iter().any(|entry| Some(&entry.question) == running);

        if self.task.poll()
            && let Some(index) = self.next_entry()
        {
            self.entries[index].finding = Some(self.task.take_result().unwrap_or_default());
        }
        let is_wanted = is_shown && !self.is_stopped && !self.is_filling();
        if is_wanted && let Some(index) = self.next_entry() {
            let question = self.entries[index].question.clone();
            self.task = Task::spawn(&context.waker, move |outbox| Ok(Finding::work_out(&question, outbox)));
        }
    }

    fn leave(&mut self) {
        self.task.stop();
    }

    fn control(&mut self, transport: Transport, context: &Context) -> Option<Action> {
        match transport {
            Transport::Stop if self.is_filling() => {
                self.task.stop();
                self.is_stopped = true;
            }
            Transport::Stop if self.shows_a_long_count => return Some(CountAction::Stop.into()),
            Transport::PlayOrPause if self.next_entry().is_some() => self.is_stopped = false,
            Transport::PlayOrPause => return self.offers(context).into_iter().next()?.action,
            _ => {}
        }
        None
    }

    fn status(&self, _: &Context, _: bool) -> Status {
        let (tone, headline) = if self.is_filling() || self.shows_a_long_count {
            (Tone::Plain, "Counting")
        } else if self.is_stopped {
            (Tone::Stopped, "Stopped")
        } else {
            (Tone::Plain, "Tours by size")
        };
        let remark = "All tours count every start and both directions. Closed tours count each loop once; \
                      from a square, counting both directions, there are twice as many.";
        Status::new(tone, headline, self.sources(), format!("{remark} {}", self.standing_of_records()))
    }

    fn table(&self, context: &Context) -> Option<Table> {
        let mut rows = Vec::new();
        for all in (0..self.entries.len()).step_by(2) {
            let mut cells = vec![self.entries[all].size().to_string()];
            cells.extend(self.cells(all, &context.long_counts));
            cells.extend(self.cells(all + 1, &context.long_counts));
            rows.push((Tone::Plain, cells));
        }
        Some(Table {
            columns: &["Board", "All tours", "How it is known", "Closed tours", "How it is known"],
            rows,
        })
    }

    fn sheet<'a>(&'a self, context: &'a Context) -> Sheet<'a> {
        Sheet {
            caption: format!("Knight's tours by size. {} {}", self.sources(), self.standing_of_records()),
            figures: vec![Box::new(self.plot(context))],
            records: self.records(context),
            ..Sheet::default()
        }
    }

    fn describe(&self, context: &Context) -> Description {
        Description {
            tools: &[],
            is_working: self.is_filling() || self.shows_a_long_count,
            has_records: self.entries.iter().any(|entry| entry.finding.is_some()),
            ..Description::of_board(&context.tour().setup, context)
        }
    }
}

fn record(entry: &Entry, total: Total) -> Vec<Field> {
    let mut interval = [Field::text(""), Field::text("")];
    if let Total::Estimated(estimate) = total {
        interval = [Field::number(&estimate.low), Field::number(&estimate.high)];
    }
    let mut published = [Field::text(""), Field::text("")];
    if let Some(known) = &entry.known {
        if known.origin == Origin::Published {
            published[0] = Field::number(&known.count);
        }
        published[1] = Field::text(known.source);
    }

    let mut row = vec![
        Field::number(entry.size().rows()),
        Field::text(if entry.is_closed() { "closed" } else { "all" }),
        Field::number(total.count()),
        Field::text(kind(total)),
    ];
    row.extend(interval);
    row.extend(published);
    row
}

/// Each value is tagged with the place of its entry.
fn plot_of(entries: &[Entry], long_counts: &LongCounts) -> Plot<usize> {
    let curve = |name: &str| Curve { name: name.to_owned(), values: Vec::new() };
    let mut all = curve("All tours");
    let mut closed = curve("Closed tours (even sides only)");
    let mut most = 1.0_f64;
    for (index, entry) in entries.iter().enumerate() {
        let Some(value) = value(index, entry, long_counts) else { continue };
        most = most.max(value.y);
        if entry.is_closed() {
            closed.values.push(value);
        } else {
            all.values.push(value);
        }
    }
    Plot {
        x: Axis::of_labels("Board", (1..=LARGEST_SIDE).map(|side| format!("{side}×{side}"))),
        y: Axis::logarithmic("Tours, on a log scale. Boards with none are left out", 1.0, most),
        style: Style::Lines,
        curves: vec![all, closed],
        hollow_means: "published, recorded, or estimated to the margin in the table",
        guide: None,
    }
}

fn value(index: usize, entry: &Entry, long_counts: &LongCounts) -> Option<Value<usize>> {
    let total = entry.best(long_counts)?;
    let count: f64 = total.count().to_string().parse().ok()?;
    if count == 0.0 {
        return None;
    }
    let side = entry.size().rows();
    let tours = if entry.is_closed() { "closed tours" } else { "all tours" };
    let number = total.in_a_sentence(entry.question.tours);
    let words = format!("{}, {tours}: {number} ({})", entry.size(), entry.provenance(total));
    let mut value = Value::new(f64::from(side - 1), count, words, index);
    // A line from 1×1 would pass over the three boards that have no tour.
    value.is_on_line = side > 1;
    value.is_hollow = !matches!(total, Total::Computed(_));
    Some(value)
}
