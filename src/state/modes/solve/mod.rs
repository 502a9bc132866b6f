//! Solve: one search from the chosen start, a run of your program, or the replay of a tour that was opened.

mod another;
mod command;
mod drafts;
mod longest;
mod program;
mod slide;
mod source;
mod starts;
mod status;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use self::another::Unwanted;
pub use self::command::SolveCommand;
use self::source::SourceFile;
use self::starts::Starts;
use super::derived::Derived;
use super::measurer::Measurer;
use super::survey::{Subject, Survey};
use super::unreached::Unreached;
use super::{About, Description, Details, Mode, Pane, Part, Sheet};
use crate::board::{Notation, Phrase, Rotation, Square};
use crate::file::Flaw;
use crate::job::Task;
use crate::picture::{CoolingPlot, Emphasis, Figure, Figures, Look, Scene, TreeFigure};
use crate::solve::{Method, Setting, Step, Strategy};
use crate::state::document::{Draft, Edition, Extent};
use crate::state::playback::{CutOff, Explorer, frame_deadline};
use crate::state::{
    Action, AnyDocument, Context, Edit, Layer, Opened, ProgramAction, Run, Setup, Showing, Speed, Status,
    TourContent, Transport,
};
use crate::tour::{Tour, Trail};

/// Sums have room beside boards of up to this side.
const LONGEST_SUMMED: u16 = 12;

pub const ABOUT: About = About::new("Solve", "Solve");

/// The mode. Its run is kept while another mode is visited.
#[derive(Default)]
pub struct Solve {
    run: Derived<Edition, Run>,
    /// Which squares can start a tour, where theory cannot say.
    starts: Derived<Subject, Survey>,
    pub measurer: Measurer,
    longest: Derived<Edition, Task<Arc<Opened>>>,
    unwanted: Option<Unwanted>,
    /// What the last run was started for.
    last_started: Option<(TourContent, Method)>,
    pub shows_sums: bool,
    pub explorer: Explorer,
    source: Derived<PathBuf, SourceFile>,
    /// The tour that a program missed, while it is shown in place of the run.
    missed_trail: Option<Trail>,
}

impl Solve {
    pub fn run(&self) -> Option<&Run> {
        self.run.get()
    }

    /// The method that is running or would run. An opened path or a program has none.
    pub fn method(&self, context: &Context) -> Option<Method> {
        match self.run() {
            Some(run) => run.method(),
            None if context.program_in_use().is_some() => None,
            None => Some(context.method()),
        }
    }

    fn offers_tree(&self, context: &Context) -> bool {
        let is_depth_first =
            self.method(context).is_some_and(|method| method.strategy.reads(Setting::DepthFirst));
        is_depth_first || context.program_in_use().is_some()
    }

    /// Whether the tree, or another layer that is read from it, is switched on and can be shown.
    fn shows_from_tree(&self, layer: Layer, context: &Context) -> bool {
        let is_small_enough = context.tour().setup.board.size().is_small();
        context.settings.shows(layer) && self.offers_tree(context) && is_small_enough
    }

    /// The tree at the present step, if it is shown and the knight has been placed.
    pub fn tree(&self, context: &Context) -> Option<TreeFigure> {
        if !self.shows_from_tree(Layer::Tree, context) {
            return None;
        }
        self.explorer.figure(self.run()?, notation(context))
    }

    /// Crossings and turns wait until they are asked for. Annealing and a wish for a symmetry ask too.
    pub fn shows_measures(&self, context: &Context) -> bool {
        context.settings.shows_measures
            || self.run().and_then(Run::annealing).is_some()
            || context.tour().setup.goal.symmetry.is_some()
    }

    pub fn can_show_sums(setup: &Setup) -> bool {
        let size = setup.board.size();
        size.rows().max(size.cols()) <= LONGEST_SUMMED
    }

    /// Whether the path on the board can be continued by hand.
    pub fn can_be_played_on(&self, setup: &Setup) -> bool {
        let Some(run) = self.run() else { return false };
        let is_unfinished = (2..setup.board.square_count()).contains(&run.trail().len());
        let is_a_part = run.rotation().is_some();
        is_unfinished
            && !run.is_busy()
            && !is_a_part
            && self.missed_trail.is_none()
            && setup.board.size().is_small()
    }

    /// Left to suit the board, steps that change much are given more time.
    fn rate(&self, context: &Context) -> f64 {
        const SLOWEST: f64 = 1.5;
        const SINGLE_FLIPS_A_SECOND: f64 = 6.0;
        const STRETCHES_A_SECOND: f64 = 24.0;
        let rate = context.rate(&context.tour().setup);
        let Some(run) = self.run() else { return rate };
        if context.settings.speed != Speed::Fitted {
            return rate;
        }
        match run.timeline.step(run.timeline.cursor() + 1) {
            Some(Step::Flip(_)) => (rate / 100.0).max(SLOWEST),
            Some(Step::Cut(_) | Step::Lay | Step::Join) => (rate / 48.0).max(SLOWEST),
            Some(Step::Anneal(snapshot)) if snapshot.path_is_a_tour() => STRETCHES_A_SECOND,
            Some(Step::Anneal(_)) => SINGLE_FLIPS_A_SECOND,
            // The parts of a symmetric tour grow together, so each step draws more.
            Some(_) | None => rate / run.rotation().map_or(1, Rotation::parts) as f64,
        }
    }

    /// The complete tour on the board, if it is a result and not a passing step.
    fn tour_shown(&self, setup: &Setup) -> Option<Tour> {
        let run = self.run()?;
        if run.diagnosis().is_some() {
            return None;
        }
        if run.number_of_tour_shown().is_some() && !run.is_busy() {
            return run.trail().to_tour(&setup.board).ok();
        }
        run.ending_shown()?;
        // Find all ends with an empty board.
        run.tour().filter(|tour| tour.len() == run.trail().len()).cloned()
    }

    /// The tour on the board, or else the one that the knight is on its way through.
    fn tour_to_transform(&self) -> Option<&Tour> {
        let run = self.run()?;
        match self.measurer.measured() {
            Some((tour, _)) => Some(tour),
            None if run.method().is_some_and(|method| method.finds_all()) => None,
            None => {
                run.tour().or(run.diagnosis().and_then(|diagnosis| Some(&diagnosis.first_tour.as_ref()?.0)))
            }
        }
    }

    /// The fault in an opened tour, once the replay has come to it.
    fn fault_shown<'a>(&self, tour: &'a TourContent) -> Option<&'a (Phrase, Flaw)> {
        if self.run().is_some_and(|run| run.ending_shown().is_none()) {
            return None;
        }
        tour.fault()
    }

    fn scene<'a>(&'a self, context: &'a Context) -> Scene<'a> {
        let setup = &context.tour().setup;
        let mut scene = context.empty_scene(&context.tour().setup);
        scene.notation = notation(context);
        scene.look = context.settings.look;
        scene.sums = self.shows_sums && Self::can_show_sums(setup);
        if context.settings.shows(Layer::Starts)
            && let Some(starts) = Starts::of(setup, self.starts.get())
        {
            scene.overlay = Some(Box::new(starts));
        }
        let Some(run) = self.run() else { return scene };
        let (trail, step) = if let Some(preview) = self.explorer.preview() {
            scene.trail = Some(&preview.trail);
            scene.dead_end = preview.is_dead_end;
            scene.doomed.clone_from(&preview.doomed);
            (&preview.trail, preview.step)
        } else {
            scene = run.scene(scene, &context.settings, self.describe(context).is_readable());
            (&run.timeline.position().trail, Some(run.timeline.cursor()))
        };
        if self.shows_from_tree(Layer::CutOff, context) {
            scene.overlay =
                Some(Box::new(CutOff::of(&run.timeline, trail, step, &setup.board, scene.notation)));
        }

        if self.status_of_longest(context).is_some() {
            scene.emphasis = Emphasis::Unvisited;
        }
        if let Some((_, flaw)) = self.fault_shown(context.tour()) {
            Unreached::put_on(&mut scene, flaw);
        }
        if self.explorer.preview().is_none() {
            self.mark_fault(&mut scene, run);
        }
        scene
    }
}

/// An opened tour keeps its own numbering, if it has one.
fn notation(context: &Context) -> Notation {
    let mut notation = context.settings.notation;
    if let Some(opened) = &context.tour().opened
        && let Some(numbering) = opened.numbering
    {
        notation.numbering = numbering;
    }
    notation
}

/// The run that the document calls for: a replay of what was opened, your program, or else a search.
fn start_run(context: &Context, playing: bool) -> Option<Run> {
    if let Some(opened) = context.tour().opened_path() {
        let tour = &opened.document.tour;
        if tour.is_empty() {
            return None;
        }
        return Some(Run::replay(tour.clone(), opened.document.goal.symmetry, &context.waker));
    }
    if let Some(choice) = context.program_in_use() {
        return Some(Run::watch(choice.request(&context.tour().setup)?, playing, &context.waker));
    }
    let problem = context.tour().setup.problem_to_solve()?;
    Some(Run::search(problem, context.method(), playing, &context.waker))
}

/// Whether nothing but the seed of Another tour has changed. The tour is then wanted, and not the walk.
fn is_another_tour(before: &(TourContent, Method), context: &Context) -> bool {
    let (tour, method) = before;
    let is_same_problem = tour.setup.problem_to_solve() == context.tour().setup.problem_to_solve();
    let is_same_method = *method == context.settings.method;
    is_same_problem && is_same_method && tour.shuffle != context.tour().shuffle
}

impl Mode for Solve {
    fn follow(&mut self, context: &Context, is_shown: bool) {
        let setup = &context.tour().setup;
        self.follow_source(context);
        self.longest.follow(context.documents.tour.edition(), false, |_| None);
        self.run.follow(context.documents.tour.edition(), is_shown, |_| {
            let showing = context.tour().opened.as_ref().map(|opened| opened.showing);
            if !matches!(showing, Some(Showing::Transformed(_))) {
                self.shows_sums = showing == Some(Showing::TourWithSums);
            }
            self.explorer.start_over();
            self.missed_trail = None;
            let before = self
                .last_started
                .replace((TourContent { opened: None, ..context.tour().clone() }, context.settings.method));
            let mut run = start_run(context, showing.is_none() && !context.settings.start_paused)?;
            if before.is_some_and(|before| is_another_tour(&before, context)) {
                run.control(Transport::END);
            }
            Some(run)
        });
        if let Some(run) = self.run() {
            run.hold_if_paused(is_shown);
        }
        self.measurer.follow(self.tour_shown(setup).as_ref(), &context.waker);
        if !self.shows_from_tree(Layer::Tree, context) || self.run().is_none() {
            self.explorer.end_preview();
        }

        if !context.settings.shows(Layer::Starts) || setup.is_covered_by_theory() {
            self.starts.clear();
            return;
        }
        let subject = Subject { setup: setup.conditions(), method: Method::default(), budget: u64::MAX };
        self.starts.follow(subject, is_shown, |subject| Survey::start(subject, &context.waker));
        if let Some(survey) = self.starts.get_mut() {
            survey.poll();
        }
    }

    fn leave(&mut self) {
        self.explorer.end_preview();
        self.starts.clear();
        self.longest.clear();
        if let Some(run) = self.run() {
            run.hold_if_paused(false);
        }
    }

    fn pick(&self, square: Square) -> Vec<Action> {
        vec![Edit::Start(square).into(), ProgramAction::Allow.into()]
    }

    fn control(&mut self, transport: Transport, context: &Context) -> Option<Action> {
        if transport == Transport::Stop {
            self.measurer.stop();
            if let Some(survey) = self.starts.get_mut() {
                survey.stop();
            }
        }
        self.explorer.end_preview();
        self.missed_trail = None;
        self.longest.clear();
        let run = self.run.get_mut()?;
        if transport == Transport::PlayOrPause && run.is_stopped() {
            self.explorer.start_over();
            self.run.replace(start_run(context, true));
        } else {
            run.control(transport);
        }
        None
    }

    fn status(&self, context: &Context, explaining: bool) -> Status {
        match self.explorer.preview() {
            Some(preview) => status::of_preview(preview, context),
            None if let Some(choice) = context.program_in_use() => program::status(self, choice, context),
            None => status::of(self, context, explaining),
        }
    }

    fn panes<'a>(&'a self, context: &'a Context) -> Vec<Pane<'a>> {
        Pane::alone(self.scene(context))
    }

    fn describe(&self, context: &Context) -> Description {
        // Auto has next to nothing to explain, and is what a newcomer sees first.
        let has_program = context.program_in_use().is_some();
        let has_little_to_say = context.settings.method.strategy == Strategy::Auto
            && !has_program
            && !context.documents.tour.label().has_title_or_note();
        Description {
            notation: notation(context),
            awaits_a_start: !context.tour().setup.is_a_problem() && !has_program,
            awaits_the_knight: self.run().is_none(),
            playback: self.run().map(Run::playback),
            rate: self.rate(context),
            is_moving: self.run().is_some_and(Run::is_busy),
            is_working: self.starts.get().is_some_and(Survey::is_running)
                || self.measurer.is_running()
                || self.is_seeking_longest()
                || self.source.get().is_some_and(|source| source.lines.is_none()),
            shows_a_path: true,
            tour: self.tour_to_transform().cloned(),
            extent: self.extent(),
            details: if has_little_to_say { Details::OnRequest } else { Details::Offered },
            offers_tree: self.offers_tree(context),
            shows_tree: self.shows_from_tree(Layer::Tree, context),
            ..Description::of_board(&context.tour().setup, context)
        }
    }

    fn sheet<'a>(&'a self, context: &'a Context) -> Sheet<'a> {
        let mut figures: Vec<Box<dyn Figure>> = Vec::new();
        if let Some(tree) = self.tree(context) {
            figures.push(Box::new(tree));
        } else if let Some(snapshot) = self.run().and_then(Run::annealing)
            && context.settings.look == Look::Board
        {
            figures.push(Box::new(CoolingPlot(snapshot)));
        }
        Sheet {
            title: context.documents.tour.label().title.clone(),
            caption: status::caption(self, context),
            figures,
            ..Sheet::default()
        }
    }

    fn code(&self, context: &Context) -> Option<Figures<'static>> {
        slide::code(self, context)
    }

    fn reset_view(&mut self) {
        self.explorer.start_over();
    }

    fn draft(&self, part: Part, context: &Context) -> Option<Draft> {
        match part {
            Part::ToSave if self.extent().is_some_and(|extent| extent != Extent::Whole) => {
                Some(self.draft_so_far(context))
            }
            Part::SoFar => Some(self.draft_so_far(context)),
            Part::Shown => Some(self.shown_draft(context)),
            Part::ToSave | Part::Finished => self.finished_draft(context),
            Part::Worksheet | Part::Solution => None,
        }
    }

    fn recording(&self) -> Option<Box<dyn Mode>> {
        Some(Box::new(Self {
            run: self.run.map(Run::recording),
            starts: self.starts.map(Survey::recording),
            shows_sums: self.shows_sums,
            explorer: self.explorer.clone(),
            ..Self::default()
        }))
    }

    fn advance(&mut self, time: Duration, context: &Context) -> Option<Action> {
        if let Some(action) = self.take_longest() {
            return Some(action);
        }
        let rate = self.rate(context);
        let run = self.run.get_mut()?;
        run.advance(time, rate, frame_deadline());
        self.explorer.follow(run);
        self.measurer.follow(self.tour_shown(&context.tour().setup).as_ref(), &context.waker);
        self.skip_unwanted(context)
    }
}
