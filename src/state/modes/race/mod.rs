//! A race: several methods on one problem, placement for placement.

mod lanes;
mod words;

use std::ops::RangeInclusive;
use std::time::Duration;

use self::lanes::{Lane, Lanes};
use self::words::{remark, score, tours};
use super::derived::Derived;
use super::{Caption, Mode, ModeContext, Pane, Table};
use crate::file::{Field, Records};
use crate::solve::{Method, Strategy};
use crate::state::playback::frame_deadline;
use crate::state::setup::Edition;
use crate::state::{Action, Playback, Run, Status, Tone, Transport};
use crate::words::{duration, grouped};

/// Each lane has a board of its own in memory, so races are kept to this area.
const MOST_RACED: usize = 1000 * 1000;

/// What stands in for the verdict of a lane that has not ended.
const SEARCHING: (Tone, &str) = (Tone::Plain, "Searching");

/// The mode.
pub struct Race {
    /// They all take their seed and move order from the settings.
    pub entrants: Vec<Method>,
    lanes: Derived<(Edition, Vec<Method>), Lanes>,
}

impl Default for Race {
    fn default() -> Self {
        Self {
            entrants: vec![Method::new(Strategy::Backtracking), Method::new(Strategy::Warnsdorff)],
            lanes: Derived::default(),
        }
    }
}

impl Race {
    pub const ENTRANTS: RangeInclusive<usize> = 2..=4;

    /// Whether the user has ended a search before its time.
    pub fn is_stopped(&self) -> bool {
        self.lanes.get().is_some_and(|lanes| lanes.iter().any(|lane| lane.run.has_been_stopped()))
    }

    /// Whether the results need a column for the number of tours.
    fn counts_tours(&self) -> bool {
        self.entrants.iter().any(Method::finds_all)
    }
}

impl Mode for Race {
    fn follow(&mut self, context: &ModeContext, is_shown: bool) {
        self.lanes.follow((context.edition, self.entrants.clone()), is_shown, |(_, entrants)| {
            if context.setup.board.size().area() > MOST_RACED {
                return None;
            }
            let problem = context.setup.problem()?;
            let playing = !context.settings.start_paused;
            Some(Lanes::new(&problem, entrants, context.settings.method, playing, context.waker))
        });
    }

    fn leave(&mut self) {
        self.lanes.clear();
    }

    fn control(&mut self, transport: Transport, _: &ModeContext) -> Option<Action> {
        let lanes = self.lanes.get_mut()?;
        if transport == Transport::PlayOrPause && lanes.iter().any(|lane| lane.run.is_stopped()) {
            self.lanes.clear();
        } else {
            lanes.control(transport);
        }
        None
    }

    fn status(&self, context: &ModeContext, _: bool) -> Status {
        let board = &context.setup.board;
        if board.size().area() > MOST_RACED {
            return Status::too_large("A race", MOST_RACED);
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
        let start = context.setup.start.map_or("any square".to_owned(), |start| context.name(start));
        let facts = format!("From {start}, all at the same pace");
        Status::new(Tone::Plain, headline, facts, remark(lanes, context.settings.notation))
    }

    fn panes<'a>(&'a self, context: &ModeContext<'a>) -> Vec<Pane<'a>> {
        let Some(lanes) = self.lanes.get() else { return Pane::alone(context.empty_scene()) };
        let mut panes = Vec::new();
        for Lane { entrant, run } in lanes.iter() {
            let caption =
                Caption { text: entrant.short_name(), result: score(entrant, run), tone: run.tone() };
            let scene = run.scene(context.empty_scene(), context.settings, self.is_readable(context));
            panes.push(Pane { caption: Some(caption), scene });
        }
        panes
    }

    fn caption(&self, context: &ModeContext) -> String {
        if self.lanes.get().is_none() {
            return String::new();
        }
        let status = self.status(context, false);
        if status.remark.is_empty() { status.facts } else { status.remark }
    }

    fn has_records(&self) -> bool {
        self.lanes.get().is_some()
    }

    fn records(&self, _: &ModeContext) -> Option<Records> {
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
            if self.counts_tours() {
                row.push(Field::number(tours(entrant, run)));
            }
            rows.push(row);
        }
        let columns = &["method", "outcome", "placements", "backtracks", "seconds", "tours"];
        let count = if self.counts_tours() { columns.len() } else { columns.len() - 1 };
        Some(Records { columns: &columns[..count], rows })
    }

    /// A lane's solver runs only a little ahead of what is shown, so it has no news of its own.
    fn has_background_work(&self) -> bool {
        false
    }

    fn advance(&mut self, time: Duration, context: &ModeContext) -> Option<Action> {
        self.lanes.get_mut()?.advance(time, context.rate(), frame_deadline());
        None
    }

    fn table(&self, _: &ModeContext) -> Option<Table> {
        let mut rows = Vec::new();
        for Lane { entrant, run } in self.lanes.get()?.iter() {
            let position = run.timeline.position();
            let (tone, outcome) = run.verdict().unwrap_or(SEARCHING);
            let time = solver_time(run).map_or("–".to_owned(), duration);
            let placements = grouped(position.placements);
            let backtracks = grouped(position.backtracks);
            let mut row = vec![entrant.short_name(), outcome.to_owned(), placements, backtracks, time];
            if self.counts_tours() {
                row.push(grouped(tours(entrant, run)));
            }
            rows.push((tone, row));
        }
        let columns = &["Method", "Outcome", "Placements", "Backtracks", "Solver time", "Tours"];
        let count = if self.counts_tours() { columns.len() } else { columns.len() - 1 };
        Some(Table { columns: &columns[..count], rows })
    }

    fn playback(&self) -> Option<Playback> {
        self.lanes.get().map(Lanes::playback)
    }
}

/// The solver's own time, once the lane has been shown to end.
fn solver_time(run: &Run) -> Option<Duration> {
    run.ending_shown()?;
    run.solver_time
}
