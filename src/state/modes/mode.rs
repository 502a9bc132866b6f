//! What every mode answers, and what it is told.

use std::time::Duration;

use crate::board::{Notation, Square};
use crate::file::{Field, Records};
use crate::job::Waker;
use crate::picture::{Figure, Scene};
use crate::solve::Method;
use crate::state::files::DocumentKind;
use crate::state::setup::Edition;
use crate::state::{
    Action, Edit, Editor, Files, Layer, LongCounts, Playback, Settings, Setup, Status, Tone, Tool, Transport,
};
use crate::tour::Trail;

/// Faster than this many steps a second, nobody could read a sentence about each.
pub(super) const FASTEST_READABLE: f64 = 20.0;

/// One use of the window. Shared code asks the mode, and never which mode it is.
pub trait Mode {
    /// Keeps its work in step with the set-up, by way of a [`Derived`](super::derived::Derived),
    /// and takes in news. Every mode is called after each action and each tick, shown or not.
    fn follow(&mut self, context: &ModeContext, is_shown: bool);

    /// Ends whatever should not go on behind another mode.
    fn leave(&mut self);

    /// Takes a transport key. It may answer with an action that the key stands for here.
    fn control(&mut self, transport: Transport, context: &ModeContext) -> Option<Action>;

    /// The words above the board. With `explaining`, no panel is there to say what each step does.
    fn status(&self, context: &ModeContext, explaining: bool) -> Status;

    /// The board or boards, as they are now.
    fn panes<'a>(&'a self, context: &ModeContext<'a>) -> Vec<Pane<'a>>;

    /// A line that says what an exported picture of the boards shows.
    fn caption(&self, context: &ModeContext) -> String;

    /// Whether another thread is at work on something that will change what it shows.
    fn has_background_work(&self) -> bool;

    /// Lets `time` pass while it is shown. It may answer with an action that has become due.
    fn advance(&mut self, _time: Duration, _context: &ModeContext) -> Option<Action> {
        None
    }

    /// What it pictures beside its boards, or in their place. Its view puts them in the window.
    fn figures<'a>(&'a self, _context: &ModeContext<'a>) -> Vec<Box<dyn Figure + 'a>> {
        Vec::new()
    }

    /// What a click on a square does, with the first tool in hand.
    fn pick(&self, square: Square) -> Vec<Action> {
        vec![Edit::Start(square).into()]
    }

    /// The tools that it offers, with their names.
    fn tools(&self) -> &'static [(Tool, &'static str)] {
        Tool::ALL
    }

    /// The notation of its board and its sentences.
    fn notation(&self, context: &ModeContext) -> Notation {
        context.settings.notation
    }

    /// Whether files that are opened, dropped or pasted are marked, and not put on the board.
    fn marks_files(&self) -> bool {
        false
    }

    /// What Save writes.
    fn document(&self) -> DocumentKind {
        DocumentKind::Tour
    }

    /// Whether its board shows the path of that document, which can then be exported as text.
    fn shows_a_path(&self) -> bool {
        false
    }

    /// Whether it has [`Self::records`] now.
    fn has_records(&self) -> bool {
        false
    }

    /// Its results for a spreadsheet.
    fn records(&self, _context: &ModeContext) -> Option<Records> {
        None
    }

    /// The table under its boards, if it has one.
    fn table(&self, _context: &ModeContext) -> Option<Table> {
        None
    }

    /// Where its timeline stands, if it has one.
    fn playback(&self) -> Option<Playback> {
        None
    }

    /// Whether the next frame will differ even if the user does nothing.
    fn is_moving(&self) -> bool {
        self.playback().is_some_and(|playback| playback.busy)
    }

    /// Steps a second.
    fn rate(&self, context: &ModeContext) -> f64 {
        context.rate()
    }

    /// Whether steps come slowly enough for each to be explained.
    fn is_readable(&self, context: &ModeContext) -> bool {
        !self.is_moving() || self.rate(context) <= FASTEST_READABLE
    }

    /// Whether it has steps to explain, in the right panel or beside a presented board.
    fn has_details(&self) -> bool {
        false
    }

    /// Whether those are worth a panel that nobody has asked for.
    fn offers_details(&self, _context: &ModeContext) -> bool {
        false
    }

    /// Whether something stands beside its board, so that the right panel needs a wider window.
    fn needs_a_wide_stage(&self, _context: &ModeContext) -> bool {
        false
    }

    /// Whether its search is a tree, which can be shown.
    fn offers_tree(&self, _context: &ModeContext) -> bool {
        false
    }

    /// The layer that shows the knight's open moves.
    fn candidate_layer(&self) -> Layer {
        Layer::Choices
    }

    /// Whether it can add up the rows and columns of this board.
    fn can_show_sums(&self, _setup: &Setup) -> bool {
        false
    }

    /// The path on the board, if it can be continued by hand.
    fn unfinished_path(&self, _setup: &Setup) -> Option<&Trail> {
        None
    }

    /// What Undo goes back to when it remembers nothing.
    fn earlier_setup(&self, _setup: &Setup) -> Option<Setup> {
        None
    }
}

/// All that a mode may read of the rest of the state.
pub struct ModeContext<'a> {
    pub setup: &'a Setup,
    pub edition: Edition,
    pub tool: Tool,
    pub settings: &'a Settings,
    pub files: &'a Files,
    pub long_counts: &'a LongCounts,
    pub waker: &'a Waker,
}

impl<'a> ModeContext<'a> {
    pub fn new(
        editor: &'a Editor,
        settings: &'a Settings,
        files: &'a Files,
        long_counts: &'a LongCounts,
        waker: &'a Waker,
    ) -> Self {
        Self {
            setup: editor.setup(),
            edition: editor.edition(),
            tool: editor.tool,
            settings,
            files,
            long_counts,
            waker,
        }
    }

    /// The method that Solve runs.
    pub fn method(&self) -> Method {
        self.setup.method(self.settings.method)
    }

    /// The chosen speed on this board, in steps a second.
    pub fn rate(&self) -> f64 {
        self.settings.speed.rate(self.setup.board.square_count())
    }

    /// A square's name, in the chosen notation.
    pub fn name(&self, square: Square) -> String {
        self.settings.notation.square(self.setup.board.size(), square)
    }

    /// A square as three values of a record: its name, its row and its column.
    pub fn square_fields(&self, square: Square) -> Vec<Field> {
        vec![Field::text(self.name(square)), Field::number(square.row()), Field::number(square.col())]
    }

    /// The board with its start and end, and no path yet.
    pub fn empty_scene(&self) -> Scene<'a> {
        Scene {
            start: self.setup.start,
            end: self.setup.goal.end,
            numbers: self.settings.shows(Layer::Numbers),
            notation: self.settings.notation,
            lines: self.settings.shows(Layer::Path),
            ..Scene::new(&self.setup.board, None)
        }
    }

    /// The status of a board with no start. `after_start` says what a click will set going.
    pub fn invitation(&self, after_start: &str) -> Status {
        let what_then = match self.tool {
            Tool::Start => after_start,
            Tool::End => "for the tour to end on.",
            Tool::Hole => "or drag, to make holes. Then set a start.",
        };
        Status::new(Tone::Plain, "Click a square", what_then, "")
    }
}

/// One board on show.
pub struct Pane<'a> {
    pub caption: Option<Caption>,
    pub scene: Scene<'a>,
}

impl<'a> Pane<'a> {
    /// The only board, which needs no caption.
    pub fn alone(scene: Scene<'a>) -> Vec<Self> {
        vec![Self { caption: None, scene }]
    }
}

/// What tells one board from those beside it.
pub struct Caption {
    pub text: String,
    /// How it has done so far, in a few words: `64 placements`.
    pub result: String,
    pub tone: Tone,
}

/// Results in rows and columns.
pub struct Table {
    pub columns: &'static [&'static str],
    pub rows: Vec<(Tone, Vec<String>)>,
}

impl Table {
    /// With tabs between the columns, as spreadsheets paste it.
    pub fn tabbed(&self) -> String {
        let mut text = self.columns.join("\t") + "\n";
        for (_, cells) in &self.rows {
            text += &cells.join("\t");
            text += "\n";
        }
        text
    }
}
