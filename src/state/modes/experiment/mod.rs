//! Experiment: several methods, run many times on several boards, and plotted.

mod by_size;
mod design;
mod lengths;
mod results;

pub use self::design::{Design, ReadyExperiment};
use self::results::{Entry, Results};
use super::derived::Derived;
use super::{About, Description, Mode, ModeKind, Modes, Sheet};
use crate::board::Size;
use crate::experiment;
use crate::picture::Plot;
use crate::state::{Action, Command, Context, Edit, Loss, Outcome, Setup, Status, Tone, Transport};
use crate::words::{counted, grouped, sentence};

pub const ABOUT: About = About { suits_cards: false, ..About::new("Compare", "Experiment") };

/// What the plots say of a run that needed more placements than it was allowed.
const STOPPED: &str = "stopped at the budget";

/// Which plot is shown.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Chart {
    Success,
    Placements,
    Lengths,
}

impl Chart {
    pub const ALL: [(Self, &str); 3] =
        [(Self::Success, "Success"), (Self::Placements, "Placements"), (Self::Lengths, "How far")];

    /// The one that is so many places further on, going round.
    fn after(self, places: usize) -> Self {
        Self::ALL[(self as usize + places) % Self::ALL.len()].0
    }
}

/// One run among the results.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct RunId {
    entry: usize,
    run: u64,
}

/// Something that the user did in this mode.
#[derive(Clone)]
pub enum ExperimentCommand {
    Redesign(Design),
    Show(Chart),
    ShowLengthsOn(Size),
}

impl Command for ExperimentCommand {
    fn run(&self, modes: &mut Modes, _: &mut Context, _: &[Loss]) -> Outcome {
        let experiment = &mut modes.experiment;
        match *self {
            Self::Redesign(ref design) => experiment.design = design.clone(),
            Self::Show(chart) => experiment.chart = chart,
            Self::ShowLengthsOn(size) => experiment.chosen_board = Some(size),
        }
        Ok(Vec::new())
    }
}

/// The mode. Its results are kept, so that one can look at a run and come back.
pub struct Experiment {
    pub design: Design,
    pub chart: Chart,
    chosen_board: Option<Size>,
    results: Derived<Design, Results>,
    /// It was running when it was left, and will go on when it is shown again.
    is_interrupted: bool,
}

impl Default for Experiment {
    fn default() -> Self {
        let ReadyExperiment { design, chart, .. } = ReadyExperiment::ALL[0];
        Self {
            design: design(),
            chart,
            chosen_board: None,
            results: Derived::default(),
            is_interrupted: false,
        }
    }
}

impl Experiment {
    pub fn results(&self) -> Option<&Results> {
        self.results.get()
    }

    /// The board of the histogram: the one that was chosen, or else the largest.
    pub fn board_of_lengths(&self) -> Size {
        let sizes = self.design.sizes.list();
        let chosen = self.chosen_board.filter(|size| sizes.contains(size));
        chosen.or(sizes.last().copied()).unwrap_or(Size::CHESS)
    }

    pub fn plot(&self) -> Option<Plot<RunId>> {
        let results = self.results()?;
        Some(match self.chart {
            Chart::Success => by_size::success(&self.design, results),
            Chart::Placements => by_size::placements(&self.design, results),
            Chart::Lengths => lengths::plot(&self.design, results, self.board_of_lengths()),
        })
    }

    /// What it takes to watch a run in Solve.
    pub fn open(&self, id: RunId, context: &Context) -> Vec<Action> {
        let Some(entry) = self.results().and_then(|results| results.entries.get(id.entry)) else {
            return Vec::new();
        };
        let Ok(problem) = entry.series.problem(id.run) else { return Vec::new() };
        let setup = Setup {
            start: Some(problem.start()),
            goal: problem.goal(),
            ..Setup::new(problem.board().clone())
        };
        vec![
            Edit::Whole(setup).into(),
            context.settings.changed(|settings| settings.method = entry.series.method(id.run)),
            Action::Enter(ModeKind::Solve),
        ]
    }

    /// The entries that the plot is of.
    fn plotted(&self) -> impl Iterator<Item = &Entry> {
        let entries = self.results().into_iter().flat_map(|results| &results.entries);
        entries.filter(|entry| self.chart != Chart::Lengths || entry.series.size == self.board_of_lengths())
    }

    fn facts(&self, results: &Results) -> String {
        let mut runs = counted(results.runs_planned(), "run");
        if !results.is_whole() {
            runs = format!("{} of {runs}", grouped(results.runs_made()));
        }
        format!("{runs} · up to {} each", counted(self.design.budget, "placement"))
    }

    /// What the plot leaves out because no tour starts there, if anything.
    fn ruled_out(&self) -> Option<String> {
        let count: u64 = self.plotted().map(|entry| entry.tally.impossible).sum();
        if count == 0 {
            return None;
        }
        Some(format!("not plotted: {} from squares that start no tour", counted(count, "run")))
    }
}

impl Mode for Experiment {
    fn follow(&mut self, context: &Context, is_shown: bool) {
        self.results
            .follow(self.design.clone(), is_shown, |design| Some(Results::start(design, &context.waker)));
        let Some(results) = self.results.get_mut() else { return };
        if is_shown && self.is_interrupted {
            self.is_interrupted = false;
            results.go_on(&context.waker);
        }
        results.poll();
    }

    fn leave(&mut self) {
        if let Some(results) = self.results.get_mut() {
            self.is_interrupted = results.is_running();
            results.stop();
        }
    }

    fn control(&mut self, transport: Transport, context: &Context) -> Option<Action> {
        let results = self.results.get_mut()?;
        match transport {
            Transport::PlayOrPause if !results.is_running() => results.go_on(&context.waker),
            Transport::PlayOrPause | Transport::Stop => results.stop(),
            Transport::Forward => self.chart = self.chart.after(1),
            Transport::Back => self.chart = self.chart.after(Chart::ALL.len() - 1),
            _ => {}
        }
        None
    }

    fn status(&self, _: &Context, _: bool) -> Status {
        let Some(results) = self.results() else { return Status::new(Tone::Plain, "Experiment", "", "") };
        if let Some(why) = results.failure() {
            return Status::new(Tone::Refusal, "Cannot go on", "", why);
        }
        let mut sentences = Vec::new();
        sentences.extend(results.refusal.clone());
        if self.plotted().any(|entry| entry.tally.runs() > entry.tally.impossible) {
            let mark = if self.chart == Chart::Lengths { "bar" } else { "point" };
            sentences.push(format!("Click a {mark} to watch one of its runs."));
        } else if !results.is_whole() {
            sentences.push("There is nothing to plot yet.".to_owned());
        }
        sentences.extend(self.ruled_out().map(sentence));
        let (tone, headline) = if results.is_whole() {
            (Tone::Plain, "Experiment")
        } else if results.is_running() {
            (Tone::Plain, "Running")
        } else {
            (Tone::Stopped, "Stopped")
        };
        Status::new(tone, headline, self.facts(results), sentences.join(" "))
    }

    fn sheet<'a>(&'a self, _: &'a Context) -> Sheet<'a> {
        let (Some(results), Some(plot)) = (self.results(), self.plot()) else { return Sheet::default() };
        let mut caption = self.facts(results);
        if let Some(ruled_out) = self.ruled_out() {
            caption += &format!(" · {ruled_out}");
        }
        let plotted = self.plotted().map(|entry| (&entry.series, &entry.tally));
        let records = if self.chart == Chart::Lengths {
            experiment::lengths(plotted)
        } else {
            experiment::summary(plotted)
        };
        Sheet { caption, figures: vec![Box::new(plot)], records: Some(records), ..Sheet::default() }
    }

    fn describe(&self, context: &Context) -> Description {
        Description {
            tools: &[],
            is_working: self.results().is_some_and(Results::is_running),
            has_records: self.plotted().any(|entry| entry.tally.runs() > 0),
            ..Description::of_board(&context.tour().setup, context)
        }
    }
}
