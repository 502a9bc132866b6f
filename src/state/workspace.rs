//! The documents, and the modes that show them.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::document::{Documents, Draft};
use super::modes::Part;
use super::{
    Action, AnyDocument, Description, DocumentKind, Edit, GameContent, LongCounts, Loss, Mode, ModeKind,
    Modes, Opened, Outcome, Pane, ProgramAction, ProgramChoice, Refusal, Settings, Setup, Showing, Status,
    Submission, Tone, Tool, TourContent, Transport,
};
use crate::board::Square;
use crate::file::{self, Field};
use crate::job::Waker;
use crate::picture::{Rect, Scene};
use crate::solve::{Method, Strategy};
use crate::state::Layer;
use crate::tour::{Tour, Transform};

/// A zip or a folder of programs.
#[derive(Clone, PartialEq, Eq)]
pub struct HandedIn {
    pub path: PathBuf,
    /// It tells one drop from the next, since the files may have changed between them.
    number: u64,
}

/// All that a mode works from.
pub struct Context {
    pub documents: Documents,
    pub settings: Settings,
    pub tool: Tool,
    pub program: ProgramChoice,
    pub handed_in: Option<HandedIn>,
    pub long_counts: LongCounts,
    /// The part of the board that is in view, in board coordinates, if the user has zoomed in.
    pub zoomed_part: Option<Rect>,
    pub waker: Waker,
}

impl Context {
    fn new(documents: Documents, settings: Settings, waker: Waker) -> Self {
        let long_counts = LongCounts::default();
        Self {
            documents,
            settings,
            tool: Tool::default(),
            program: ProgramChoice::default(),
            handed_in: None,
            long_counts,
            zoomed_part: None,
            waker,
        }
    }

    /// A copy of the documents and the settings, for drawing on another thread.
    pub fn copy(&self) -> Self {
        let copy = Self::new(self.documents.clone(), self.settings.clone(), self.waker.clone());
        Self { zoomed_part: self.zoomed_part, program: self.program.clone(), ..copy }
    }

    pub fn tour(&self) -> &TourContent {
        self.documents.tour.content()
    }

    pub fn game(&self) -> &GameContent {
        self.documents.game.content()
    }

    /// The method that finds the tour.
    pub fn method(&self) -> Method {
        let method = self.tour().method(self.settings.method);
        if self.varies_auto() { Method { shuffle: true, ..Method::default() } } else { method }
    }

    /// Auto builds one loop for all the starts of a small board. So that each start has a tour of its own,
    /// the window shuffles that with seed 0. A lesson's card says itself which tour it shows.
    pub fn varies_auto(&self) -> bool {
        const MOST_SQUARES: usize = 50 * 50;
        let TourContent { setup, shuffle, .. } = self.tour();
        self.settings.method.strategy == Strategy::Auto
            && shuffle.is_none()
            && setup.goal.symmetry.is_none()
            && setup.board.size().area() <= MOST_SQUARES
            && !self.documents.tour.id().is_in_lesson
    }

    /// Your program, if it is chosen, and no opened tour or Another tour has the board.
    pub fn program_in_use(&self) -> Option<&ProgramChoice> {
        let tour = self.tour();
        if self.program.is_chosen && tour.opened.is_none() && tour.shuffle.is_none() {
            Some(&self.program)
        } else {
            None
        }
    }

    /// The chosen speed on a board, in steps a second.
    pub fn rate(&self, setup: &Setup) -> f64 {
        self.settings.speed.rate(setup.board.square_count())
    }

    /// A square's name, in the chosen notation.
    pub fn name(&self, setup: &Setup, square: Square) -> String {
        self.settings.notation.square(setup.board.size(), square)
    }

    /// A square of the tour's board as three values of a record: its name, its row and its column.
    pub fn square_fields(&self, square: Square) -> Vec<Field> {
        let name = self.name(&self.tour().setup, square);
        vec![Field::text(name), Field::number(square.row()), Field::number(square.col())]
    }

    /// A board with its start and end, and no path yet.
    pub fn empty_scene<'a>(&self, setup: &'a Setup) -> Scene<'a> {
        Scene {
            start: setup.start,
            end: setup.goal.end,
            numbers: self.settings.shows(Layer::Numbers),
            notation: self.settings.notation,
            lines: self.settings.shows(Layer::Path),
            ..Scene::new(&setup.board, None)
        }
    }

    /// The status of a board with no start. `after_start` says what a click will set going.
    pub fn invitation(&self, after_start: &str) -> Status {
        let what_then = match self.tool {
            Tool::Start | Tool::NewStart => after_start,
            Tool::End => "for the tour to end on.",
            Tool::Hole => "or drag across several, to make holes.",
        };
        Status::new(Tone::Plain, "Click a square", what_then, "")
    }
}

/// The user's own workspace, untouched, while a lesson has the window.
pub struct SetAside {
    pub documents: Documents,
    pub settings: Settings,
    program: ProgramChoice,
    pub modes: Modes,
}

/// The modes, one of which is in view, and what they work from.
pub struct Workspace {
    pub context: Context,
    pub modes: Modes,
    /// Whether a lesson is asking about the screen, which must then not give the answer away.
    pub hides_the_answer: bool,
    /// That of the mode in view, as of the last [`Self::follow`].
    description: Description,
}

impl Workspace {
    pub fn new(settings: Settings, waker: Waker) -> Self {
        let context = Context::new(Documents::new(settings.size, false), settings, waker);
        let modes = Modes::default();
        Self { description: modes.shown().describe(&context), context, modes, hides_the_answer: false }
    }

    /// Brings every mode in step with its document, and takes in its news.
    pub fn follow(&mut self) {
        self.modes.follow(&self.context);
        self.description = self.mode().describe(&self.context);
        if self.context.tool == Tool::NewStart && !self.description.tour.as_ref().is_some_and(Tour::is_closed)
        {
            self.context.tool = Tool::Start;
        }
        if self.description.shows_a_path {
            let extent = self.description.extent;
            self.document_mut().set_extent(extent);
        }
    }

    /// The mode in view.
    pub fn mode(&self) -> &dyn Mode {
        self.modes.shown()
    }

    pub fn description(&self) -> &Description {
        &self.description
    }

    /// The document in view.
    pub fn document(&self) -> &dyn AnyDocument {
        self.context.documents.get(self.modes.kind().about().document)
    }

    pub fn document_mut(&mut self) -> &mut dyn AnyDocument {
        self.context.documents.get_mut(self.modes.kind().about().document)
    }

    /// Changes whenever another mode comes into view, or the document in view changes.
    pub fn stamp(&self) -> (ModeKind, u64) {
        (self.modes.kind(), self.document().stamp())
    }

    /// The board or boards.
    pub fn panes(&self) -> Vec<Pane<'_>> {
        let mut panes = self.mode().panes(&self.context);
        if self.hides_the_answer {
            for pane in &mut panes {
                pane.hide_the_next_move();
            }
        }
        panes
    }

    /// The mode that draws the path of the document in view.
    pub fn home(&self) -> &dyn Mode {
        self.modes.get(ModeKind::home_of(self.document().id().kind))
    }

    /// A part of the document in view. If it has no such part, that is just what it holds.
    pub fn draft(&self, part: Part) -> Draft {
        self.home().draft(part, &self.context).unwrap_or_else(|| self.document().draft())
    }

    pub fn enter(&mut self, kind: ModeKind) {
        if kind != self.modes.kind() {
            self.modes.show(kind);
            self.context.tool = Tool::Start;
        }
    }

    pub fn advance(&mut self, time: Duration) -> Option<Action> {
        self.modes.shown_mut().advance(time, &self.context)
    }

    pub fn control(&mut self, transport: Transport) -> Option<Action> {
        self.modes.shown_mut().control(transport, &self.context)
    }

    /// What a click on a square means with the chosen tool.
    pub fn pick(&self, square: Square) -> Outcome {
        if self.description.tools.is_empty() {
            return Ok(Vec::new());
        }
        let setup = self.document().setup();
        let edit = match self.context.tool {
            Tool::Start => {
                setup.check_not_a_hole(square)?;
                return Ok(self.mode().pick(square));
            }
            Tool::NewStart => return Ok(vec![Action::Transform(Transform::StartOn(square))]),
            Tool::End if setup.goal.end == Some(square) => Edit::End(None),
            Tool::End => Edit::End(Some(square)),
            Tool::Hole => Edit::Paint { squares: [square].into(), hole: setup.board.contains(square) },
        };
        Ok(vec![edit.into()])
    }

    /// See [`AnyDocument::edit_setup`].
    pub fn edit(&mut self, edit: &Edit, amends: bool, agreed: &[Loss]) -> Result<(), Refusal> {
        let naming = self.context.settings.notation.naming;
        self.document_mut().edit_setup(edit, amends, naming, agreed)?;
        match *edit {
            Edit::Resize(size) => self.context.settings.size = size,
            // The solver chooses a start for now, and the next click can set another.
            Edit::End(Some(_)) if self.document().setup().start.is_none() => self.context.tool = Tool::Start,
            Edit::Whole(_) => self.context.tool = Tool::Start,
            _ => {}
        }
        Ok(())
    }

    /// Puts the changed tour in place of the one in view. Undo brings that back.
    pub fn transform(&mut self, transform: Transform) -> Result<(), Refusal> {
        let Some(tour) = self.description.tour.clone() else { return Ok(()) };
        let old = self.document().setup();
        let mut document = file::Document::new(tour);
        document.goal = old.goal;
        let document = document.transformed(transform)?;
        let setup = Setup { is_painted: old.is_painted, ..Setup::of(&document) };
        if self.document().id().kind == DocumentKind::Game {
            let game = GameContent::new(&setup).with_moves(document.tour.squares().collect());
            self.context.documents.game.edit(game);
        } else {
            let numbering = self.context.tour().opened.as_ref().and_then(|opened| opened.numbering);
            let opened = Opened { numbering, ..Opened::new(document, Showing::Transformed(transform)) };
            let opened = Some(Arc::new(opened));
            self.context.documents.tour.rework(TourContent { opened, ..TourContent::new(setup) });
        }
        self.context.tool = Tool::Start;
        Ok(())
    }

    pub fn undo(&mut self) {
        self.document_mut().undo();
        self.take_method_of_demonstration();
    }

    pub fn redo(&mut self) {
        self.document_mut().redo();
        self.take_method_of_demonstration();
    }

    pub fn show(&mut self, opened: &Arc<Opened>, agreed: &[Loss]) -> Result<(), Refusal> {
        let kind = self.context.documents.open(opened, agreed)?;
        self.enter(ModeKind::home_of(kind));
        self.context.tool = Tool::Start;
        self.take_method_of_demonstration();
        Ok(())
    }

    fn take_method_of_demonstration(&mut self) {
        if let Some(opened) = &self.context.tour().opened
            && opened.showing == Showing::Demonstration
            && let Some(origin) = opened.document.origin
        {
            self.context.settings.method = origin.method;
            self.context.program.is_chosen = false;
        }
    }

    pub fn mark(&mut self, submissions: Vec<Submission>) -> Vec<Action> {
        let class = &mut self.context.documents.class;
        class.edit(class.content().with_added(submissions));
        // Everything is marked again, since a file that is added twice may have changed.
        vec![Action::Enter(ModeKind::home_of(DocumentKind::Class)), Transport::PlayOrPause.into()]
    }

    pub fn hand_in(&mut self, path: PathBuf) {
        let number = self.context.handed_in.as_ref().map_or(0, |last| last.number + 1);
        self.context.handed_in = Some(HandedIn { path, number });
        self.enter(ModeKind::home_of(DocumentKind::Assignment));
    }

    pub fn configure(&mut self, settings: Settings) {
        if settings.method != self.context.settings.method {
            self.search_again();
        }
        self.context.settings = settings;
    }

    pub fn choose(&mut self, strategy: Strategy) {
        let had_program = std::mem::take(&mut self.context.program.is_chosen);
        if strategy != self.context.settings.method.strategy
            || self.context.tour().shuffle.is_some()
            || had_program
        {
            self.context.settings.method.strategy = strategy;
            self.search_again();
        }
    }

    pub fn change_program(&mut self, action: ProgramAction) {
        if self.context.program.apply(action) {
            self.enter(ModeKind::home_of(DocumentKind::Tour));
            self.search_again();
        }
    }

    fn search_again(&mut self) {
        let tour = &mut self.context.documents.tour;
        tour.edit(TourContent::new(tour.setup().clone()));
    }

    /// Puts fresh documents and modes in place for a lesson, and returns the user's own.
    pub fn set_aside(&mut self) -> SetAside {
        self.modes.shown_mut().leave();
        self.context.tool = Tool::Start;
        let fresh = Documents::new(self.context.settings.size, true);
        SetAside {
            documents: std::mem::replace(&mut self.context.documents, fresh),
            settings: self.context.settings.clone(),
            program: std::mem::take(&mut self.context.program),
            modes: std::mem::take(&mut self.modes),
        }
    }

    /// Puts the user's own documents and modes back.
    pub fn take_back(&mut self, own: SetAside) {
        self.context.tool = Tool::Start;
        self.context.documents = own.documents;
        self.context.program = own.program;
        crate::job::discard(std::mem::replace(&mut self.modes, own.modes));
    }
}
