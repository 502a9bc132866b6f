//! Solve: one search from the chosen start, or the replay of a tour that was opened.

mod another;
mod drafts;
mod starts;
mod status;
mod tree;

use std::time::Duration;

use self::another::Unwanted;
use self::starts::Starts;
use super::derived::Derived;
use super::measurer::Measurer;
use super::mode::FASTEST_READABLE;
use super::survey::{MOST_SURVEYED, Subject, Survey};
use super::unreached::Unreached;
use super::{Mode, ModeContext, Pane};
use crate::board::{Notation, Phrase, Rotation};
use crate::file::Flaw;
use crate::picture::{CoolingPlot, Figure, Look, Scene};
use crate::solve::{Method, Setting, Step, Strategy};
use crate::state::playback::{CutOff, Explorer, MOST_HEATED, MOST_WITH_A_TREE, frame_deadline};
use crate::state::setup::{Edition, MOST_PLAYED};
use crate::state::{Action, Layer, Playback, Run, Setup, Showing, Speed, Status, Transport};
use crate::tour::{Tour, Trail};

/// Sums have room beside boards of up to this side.
const LONGEST_SUMMED: u16 = 12;

/// The mode. Its run is kept while another mode is visited.
#[derive(Default)]
pub struct Solve {
    run: Derived<Edition, Run>,
    /// Which squares can start a tour, where theory cannot say.
    starts: Derived<Subject, Survey>,
    pub measurer: Measurer,
    unwanted: Option<Unwanted>,
    /// The last set-up and method that a run was started for.
    last_started: Option<(Setup, Method)>,
    pub shows_sums: bool,
    pub explorer: Explorer,
}

impl Solve {
    pub fn run(&self) -> Option<&Run> {
        self.run.get()
    }

    /// The method that is running or would run. An opened path has none.
    pub fn method(&self, context: &ModeContext) -> Option<Method> {
        match self.run() {
            Some(run) => run.method(),
            None => Some(context.method()),
        }
    }

    /// Why a layer cannot be shown on this board, if so.
    pub fn obstacle_to(&self, layer: Layer, setup: &Setup) -> Option<&'static str> {
        let area = setup.board.size().area();
        if layer == Layer::Starts && area > MOST_SURVEYED && !setup.is_covered_by_theory() {
            return Some("With holes or a chosen end, this is only for boards of up to 200×200.");
        }
        if layer == Layer::Heat && area > MOST_HEATED {
            return Some("The heat map is only for boards of up to 200×200.");
        }
        if matches!(layer, Layer::Tree | Layer::CutOff) && area > MOST_WITH_A_TREE {
            return Some("This is only for boards of up to 200×200.");
        }
        None
    }

    /// The complete tour on the board, if it is a result and not a passing step.
    fn tour_shown(&self, setup: &Setup) -> Option<Tour> {
        let run = self.run()?;
        if run.number_of_tour_shown().is_some() && !run.is_busy() {
            return run.trail().to_tour(&setup.board).ok();
        }
        run.ending_shown()?;
        // Find all ends with an empty board.
        run.tour().filter(|tour| tour.len() == run.trail().len()).cloned()
    }

    /// The fault in an opened tour, once the replay has come to it.
    fn fault_shown<'a>(&self, setup: &'a Setup) -> Option<&'a (Phrase, Flaw)> {
        if self.run().is_some_and(|run| run.ending_shown().is_none()) {
            return None;
        }
        setup.fault()
    }

    fn scene<'a>(&'a self, context: &ModeContext<'a>) -> Scene<'a> {
        let setup = context.setup;
        let mut scene = context.empty_scene();
        scene.notation = self.notation(context);
        scene.look = context.settings.look;
        scene.sums = self.shows_sums && self.can_show_sums(setup);
        if context.settings.shows(Layer::Starts)
            && let Some(starts) = Starts::of(setup, self.starts.get())
        {
            scene.overlay = Some(Box::new(starts));
        }
        let Some(run) = self.run() else { return scene };
        let (trail, step) = if let Some(preview) = self.explorer.preview() {
            scene = preview.scene(scene);
            (&preview.trail, preview.step)
        } else {
            scene = run.scene(scene, context.settings, self.is_readable(context));
            (&run.timeline.position().trail, Some(run.timeline.cursor()))
        };
        if self.shows_from_tree(Layer::CutOff, context) {
            scene.overlay =
                Some(Box::new(CutOff::of(&run.timeline, trail, step, &setup.board, scene.notation)));
        }

        if let Some((_, flaw)) = self.fault_shown(setup) {
            Unreached::put_on(&mut scene, flaw);
        }
        scene
    }
}

/// The run that the set-up calls for: a replay of what was opened, or else a search.
fn start_run(context: &ModeContext, playing: bool) -> Option<Run> {
    if let Some(opened) = &context.setup.opened
        && opened.showing != Showing::Demonstration
    {
        let tour = &opened.document.tour;
        if tour.is_empty() {
            return None;
        }
        return Some(Run::replay(tour.clone(), opened.document.goal.symmetry, context.waker));
    }
    let problem = context.setup.problem_to_solve()?;
    Some(Run::search(problem, context.method(), playing, context.waker))
}

/// Whether nothing but the seed of Another tour has changed. The tour is then wanted, and not the walk.
fn is_another_tour(before: &(Setup, Method), context: &ModeContext) -> bool {
    let (setup, method) = before;
    let is_same_problem = setup.problem_to_solve() == context.setup.problem_to_solve();
    let is_same_method = *method == context.settings.method;
    is_same_problem && is_same_method && setup.shuffle != context.setup.shuffle
}

impl Mode for Solve {
    fn follow(&mut self, context: &ModeContext, is_shown: bool) {
        let setup = context.setup;
        self.run.follow(context.edition, is_shown, |_| {
            let showing = setup.opened.as_ref().map(|opened| opened.showing);
            self.shows_sums = showing == Some(Showing::TourWithSums);
            self.explorer.start_over();
            let before =
                self.last_started.replace((Setup { opened: None, ..setup.clone() }, context.settings.method));
            let mut run = start_run(context, showing.is_none() && !context.settings.start_paused)?;
            if before.is_some_and(|before| is_another_tour(&before, context)) {
                run.control(Transport::END);
            }
            Some(run)
        });
        self.measurer.follow(self.tour_shown(setup).as_ref(), context.waker);
        if !self.shows_from_tree(Layer::Tree, context) || self.run().is_none() {
            self.explorer.end_preview();
        }

        if !context.settings.shows(Layer::Starts) || setup.is_covered_by_theory() {
            self.starts.clear();
            return;
        }
        let subject = Subject { setup: setup.conditions(), method: Method::default(), budget: u64::MAX };
        self.starts.follow(subject, is_shown, |subject| Survey::start(subject, context.waker));
        if let Some(survey) = self.starts.get_mut() {
            survey.poll();
        }
    }

    fn leave(&mut self) {
        self.explorer.end_preview();
        self.starts.clear();
    }

    fn control(&mut self, transport: Transport, context: &ModeContext) -> Option<Action> {
        if transport == Transport::Stop {
            self.measurer.stop();
            if let Some(survey) = self.starts.get_mut() {
                survey.stop();
            }
        }
        self.explorer.end_preview();
        let run = self.run.get_mut()?;
        if transport == Transport::PlayOrPause && run.is_stopped() {
            self.explorer.start_over();
            self.run.replace(start_run(context, true));
        } else {
            run.control(transport);
        }
        None
    }

    fn status(&self, context: &ModeContext, explaining: bool) -> Status {
        match self.explorer.preview() {
            Some(preview) => preview.status(context),
            None => status::of(self, context, explaining),
        }
    }

    fn panes<'a>(&'a self, context: &ModeContext<'a>) -> Vec<Pane<'a>> {
        Pane::alone(self.scene(context))
    }

    fn figures<'a>(&'a self, context: &ModeContext<'a>) -> Vec<Box<dyn Figure + 'a>> {
        if let Some(tree) = self.tree(context) {
            return vec![Box::new(tree)];
        }
        match self.run().and_then(Run::annealing) {
            Some(snapshot) if context.settings.look == Look::Board => vec![Box::new(CoolingPlot(snapshot))],
            _ => Vec::new(),
        }
    }

    /// An opened tour keeps its own numbering, if it has one.
    fn notation(&self, context: &ModeContext) -> Notation {
        let mut notation = context.settings.notation;
        if let Some(opened) = &context.setup.opened
            && let Some(numbering) = opened.numbering
        {
            notation.numbering = numbering;
        }
        notation
    }

    fn caption(&self, context: &ModeContext) -> String {
        let status = self.status(context, false);
        if self.fault_shown(context.setup).is_some() {
            return format!("{}: {}", status.headline, status.remark);
        }
        if context.settings.look != Look::Board
            && let Some((tour, shape)) = self.measurer.measured()
        {
            return tour.caption(shape);
        }
        match self.run() {
            Some(run) if run.verdict().is_some() && run.search.is_some() => {
                format!("{}: {}", status.headline, status.facts)
            }
            Some(run) if run.search.is_some() => status.facts,
            // An opened tour has its title.
            Some(_) | None => String::new(),
        }
    }

    fn shows_a_path(&self) -> bool {
        true
    }

    fn has_background_work(&self) -> bool {
        self.starts.get().is_some_and(Survey::is_running) || self.measurer.is_running()
    }

    fn advance(&mut self, time: Duration, context: &ModeContext) -> Option<Action> {
        let rate = self.rate(context);
        let run = self.run.get_mut()?;
        run.advance(time, rate, frame_deadline());
        self.explorer.follow(run);
        self.measurer.follow(self.tour_shown(context.setup).as_ref(), context.waker);
        self.skip_unwanted(context)
    }

    fn playback(&self) -> Option<Playback> {
        self.run().map(Run::playback)
    }

    /// Left to suit the board, steps that change much are given more time.
    fn rate(&self, context: &ModeContext) -> f64 {
        const SLOWEST: f64 = 1.5;
        const SINGLE_FLIPS_A_SECOND: f64 = 6.0;
        const STRETCHES_A_SECOND: f64 = 24.0;
        let rate = context.rate();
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

    fn is_readable(&self, context: &ModeContext) -> bool {
        let is_slow = self.rate(context) <= FASTEST_READABLE && !self.run().is_some_and(Run::is_leaping);
        !self.is_moving() || is_slow
    }

    fn has_details(&self) -> bool {
        true
    }

    /// Auto has next to nothing to explain, and is what a newcomer sees first.
    fn offers_details(&self, context: &ModeContext) -> bool {
        let info = &context.files.tour;
        context.settings.method.strategy != Strategy::Auto || !info.title.is_empty() || !info.note.is_empty()
    }

    fn needs_a_wide_stage(&self, context: &ModeContext) -> bool {
        self.shows_from_tree(Layer::Tree, context)
    }

    fn offers_tree(&self, context: &ModeContext) -> bool {
        self.method(context).is_some_and(|method| method.strategy.reads(Setting::DepthFirst))
    }

    fn can_show_sums(&self, setup: &Setup) -> bool {
        let size = setup.board.size();
        size.rows().max(size.cols()) <= LONGEST_SUMMED
    }

    fn unfinished_path(&self, setup: &Setup) -> Option<&Trail> {
        let run = self.run()?;
        let trail = &run.timeline.position().trail;
        let is_unfinished = (2..setup.board.square_count()).contains(&trail.len());
        let is_a_part = run.rotation().is_some();
        if run.is_busy() || is_a_part || !is_unfinished || setup.board.size().area() > MOST_PLAYED {
            return None;
        }
        Some(trail)
    }
}
