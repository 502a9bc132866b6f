//! A race: several methods on one problem, placement for placement.

mod lanes;

use std::time::Duration;

use self::lanes::{Lane, Lanes, remark, score, tours};
use super::derived::Derived;
use super::{About, Caption, Description, Mode, Pane, Sheet, Table};
use crate::board::Size;
use crate::file::{Field, Records};
use crate::solve::Method;
use crate::state::document::Edition;
use crate::state::playback::frame_deadline;
use crate::state::{Action, AnyDocument, Context, Run, Status, Tone, Transport};
use crate::words::{duration, grouped};

/// What stands in for the verdict of a lane that has not ended.
const SEARCHING: (Tone, &str) = (Tone::Plain, "Searching");

pub const ABOUT: About = About { runs_entrants: true, ..About::new("Compare", "A race") };

/// The mode. The race waits while another mode is visited.
#[derive(Default)]
pub struct Race {
    lanes: Derived<(Edition, Vec<Method>), Lanes>,
}

impl Race {
    fn caption(&self, context: &Context) -> String {
        if self.lanes.get().is_none() {
            return String::new();
        }
        let status = self.status(context, false);
        if status.remark.is_empty() { status.facts } else { status.remark }
    }

    fn records(&self, context: &Context) -> Option<Records> {
        let mut rows = Vec::new();
        for Lane { entrant, run } in self.lanes.get()?.iter() {
            let position = run.timeline.position();
            let (_, outcome) = run.verdict().unwrap_or(SEARCHING);
            let seconds = solver_time(run).map(|time| format!("{:.6}", time.as_secs_f64()));
            let mut row = vec![
                Field::text(entrant.short_name()),
                Field::text(outcome.to_lowercase()),
                Field::number(position.placements),
                Field::number(position.backtracks),
                Field::number(seconds.unwrap_or_default()),
            ];
            if counts_tours(context) {
                row.push(Field::number(tours(entrant, run)));
            }
            rows.push(row);
        }
        let columns = &["method", "outcome", "placements", "backtracks", "seconds", "tours"];
        let count = if counts_tours(context) { columns.len() } else { columns.len() - 1 };
        Some(Records::new(&columns[..count], rows))
    }
}

/// Whether the results need a column for the number of tours.
fn counts_tours(context: &Context) -> bool {
    context.settings.entrants.iter().any(Method::finds_all)
}

impl Mode for Race {
    fn follow(&mut self, context: &Context, is_shown: bool) {
        self.lanes.follow(
            (context.documents.tour.edition(), context.settings.entrants.clone()),
            is_shown,
            |(_, entrants)| {
                if context.tour().setup.board.size().area() > Size::LARGE_AREA {
                    return None;
                }
                let problem = context.tour().setup.problem()?;
                let playing = !context.settings.start_paused;
                Some(Lanes::new(&problem, entrants, context.settings.method, playing, &context.waker))
            },
        );
    }

    fn control(&mut self, transport: Transport, _: &Context) -> Option<Action> {
        let lanes = self.lanes.get_mut()?;
        if transport == Transport::PlayOrPause && lanes.iter().any(|lane| lane.run.is_stopped()) {
            self.lanes.clear();
        } else {
            lanes.control(transport);
        }
        None
    }

    fn status(&self, context: &Context, _: bool) -> Status {
        let board = &context.tour().setup.board;
        if board.size().area() > Size::LARGE_AREA {
            return Status::too_large("A race", Size::LARGE_AREA);
        }
        let Some(lanes) = self.lanes.get() else {
            return context.invitation("and the methods will race from there.");
        };
        let playback = lanes.playback();
        let headline = if playback.is_at_end() {
            "Race over"
        } else if playback.busy {
            "Racing"
        } else {
            "Paused"
        };
        let start = context
            .tour()
            .setup
            .start
            .map_or("any square".to_owned(), |start| context.name(&context.tour().setup, start));
        let facts = format!("From {start}, one placement each in turn");
        Status::new(Tone::Plain, headline, facts, remark(lanes, context.settings.notation))
    }

    fn panes<'a>(&'a self, context: &'a Context) -> Vec<Pane<'a>> {
        let Some(lanes) = self.lanes.get() else {
            return Pane::alone(context.empty_scene(&context.tour().setup));
        };
        let is_readable = self.describe(context).is_readable();
        let mut panes = Vec::new();
        for Lane { entrant, run } in lanes.iter() {
            let caption =
                Caption { text: entrant.short_name(), result: score(entrant, run), tone: run.tone() };
            let scene = run.scene(context.empty_scene(&context.tour().setup), &context.settings, is_readable);
            panes.push(Pane { caption: Some(caption), scene });
        }
        panes
    }

    fn describe(&self, context: &Context) -> Description {
        let playback = self.lanes.get().map(Lanes::playback);
        Description {
            awaits_the_knight: playback.is_none(),
            playback,
            is_moving: playback.is_some_and(|playback| playback.busy),
            has_records: playback.is_some(),
            ..Description::of_board(&context.tour().setup, context)
        }
    }

    fn sheet<'a>(&'a self, context: &'a Context) -> Sheet<'a> {
        Sheet { caption: self.caption(context), records: self.records(context), ..Sheet::default() }
    }

    fn recording(&self) -> Option<Box<dyn Mode>> {
        Some(Box::new(Self { lanes: self.lanes.map(Lanes::recording) }))
    }

    fn advance(&mut self, time: Duration, context: &Context) -> Option<Action> {
        self.lanes.get_mut()?.advance(time, context.rate(&context.tour().setup), frame_deadline());
        None
    }

    fn table(&self, context: &Context) -> Option<Table> {
        let mut rows = Vec::new();
        for Lane { entrant, run } in self.lanes.get()?.iter() {
            let position = run.timeline.position();
            let (tone, outcome) = run.verdict().unwrap_or(SEARCHING);
            let time = solver_time(run).map_or("–".to_owned(), duration);
            let placements = grouped(position.placements);
            let backtracks = grouped(position.backtracks);
            let mut row = vec![entrant.short_name(), outcome.to_owned(), placements, backtracks, time];
            if counts_tours(context) {
                row.push(grouped(tours(entrant, run)));
            }
            rows.push((tone, row));
        }
        let columns = &["Method", "Outcome", "Placements", "Backtracks", "Solver time", "Tours"];
        let count = if counts_tours(context) { columns.len() } else { columns.len() - 1 };
        Some(Table { columns: &columns[..count], rows })
    }
}

/// The solver's own time, once the lane has been shown to end.
fn solver_time(run: &Run) -> Option<Duration> {
    run.ending_shown()?;
    run.solver_time
}
