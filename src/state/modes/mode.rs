//! What every mode answers.

use std::sync::Arc;
use std::time::Duration;

use crate::board::{Notation, Square};
use crate::file::Records;
use crate::grade::Gradebook;
use crate::picture::{Change, Emphasis, Figure, Figures, Scene};
use crate::solve::{Badge, Standing};
use crate::state::document::{Draft, Extent};
use crate::state::{
    Action, Context, DocumentKind, Edit, Layer, Playback, Setup, Status, Tone, Tool, Transport,
};
use crate::tour::Tour;

/// Faster than this many steps a second, nobody could read a sentence about each.
const FASTEST_READABLE: f64 = 20.0;

/// One use of the window. Shared code asks the mode, and never which mode it is.
pub trait Mode: Send {
    /// Keeps its work in step with its document, by way of [`Derived`](super::Derived), and takes in news.
    /// Every mode is called after each action and each tick, shown or not.
    fn follow(&mut self, context: &Context, is_shown: bool);

    /// Takes a transport key. It may answer with an action that the key stands for here.
    fn control(&mut self, transport: Transport, context: &Context) -> Option<Action>;

    /// What it shows and offers now.
    fn describe(&self, context: &Context) -> Description;

    /// The words above the board. With `explaining`, no panel is there to say what each step does.
    fn status(&self, context: &Context, explaining: bool) -> Status;

    /// What an export holds beside the boards and the table.
    fn sheet<'a>(&'a self, context: &'a Context) -> Sheet<'a>;

    /// The board or boards, as they are now.
    fn panes<'a>(&'a self, _context: &'a Context) -> Vec<Pane<'a>> {
        Vec::new()
    }

    /// The table under its boards, if it has one.
    fn table(&self, _context: &Context) -> Option<Table> {
        None
    }

    /// The code that an exported picture can have beside the board.
    fn code(&self, _context: &Context) -> Option<Figures<'static>> {
        None
    }

    /// Ends whatever should not go on behind another mode.
    fn leave(&mut self) {}

    /// Lets `time` pass while it is shown. It may answer with an action that has become due.
    fn advance(&mut self, _time: Duration, _context: &Context) -> Option<Action> {
        None
    }

    /// What a click on a square does, with the first tool.
    fn pick(&self, square: Square) -> Vec<Action> {
        vec![Edit::Start(square).into()]
    }

    /// Undoes any unfolding and zooming, for a lesson's card.
    fn reset_view(&mut self) {}

    /// A part of its document, if it has that part.
    fn draft(&self, _part: Part, _context: &Context) -> Option<Draft> {
        None
    }

    /// A copy that can show the steps on its timeline, and has no thread at work.
    fn recording(&self) -> Option<Box<dyn Mode>> {
        None
    }
}

/// What is always true of a mode.
pub struct About {
    /// The name of its tab, and its own name among the modes of that tab.
    pub tab: &'static str,
    pub name: &'static str,
    pub document: DocumentKind,
    /// Whether a lesson's card can show it.
    pub suits_cards: bool,
    /// Whether it runs [the entrants](crate::state::Settings::entrants), and not the one chosen method.
    pub runs_entrants: bool,
    /// Whether its tab says how far a long count is.
    pub has_long_counts: bool,
}

impl About {
    /// A mode that works on the tour.
    pub const fn new(tab: &'static str, name: &'static str) -> Self {
        let document = DocumentKind::Tour;
        Self { tab, name, document, suits_cards: true, runs_entrants: false, has_long_counts: false }
    }
}

/// What a mode shows and offers at one moment.
pub struct Description {
    /// The notation of its board and its sentences.
    pub notation: Notation,
    /// The tools that it offers, with their names.
    pub tools: &'static [(Tool, &'static str)],
    /// The layer that shows the knight's open moves.
    pub candidate_layer: Layer,
    /// Whether it is the empty board of a first launch, waiting for a click.
    pub awaits_a_start: bool,
    /// Whether its board is empty, and a click would put the knight there.
    pub awaits_the_knight: bool,

    /// Where its timeline stands, if it has one.
    pub playback: Option<Playback>,
    /// Steps a second.
    pub rate: f64,
    /// Whether the next frame will differ even if the user does nothing.
    pub is_moving: bool,
    /// Whether another thread is at work on something that will change what it shows.
    pub is_working: bool,

    /// Whether its board shows the path of its document, which can then be exported as text.
    pub shows_a_path: bool,
    /// The complete tour that Edit can turn, mirror, reverse or restart.
    pub tour: Option<Tour>,
    /// How much of a search Save would write, once the search has ended or been stopped.
    pub extent: Option<Extent>,
    /// Whether its [`Sheet`] has records.
    pub has_records: bool,

    pub details: Details,
    /// Whether its search is a tree, and whether that stands beside the board.
    pub offers_tree: bool,
    pub shows_tree: bool,
}

impl Description {
    /// A board at rest, with every tool and nothing else.
    pub fn of_board(setup: &Setup, context: &Context) -> Self {
        Self {
            notation: context.settings.notation,
            tools: Tool::ALL,
            candidate_layer: Layer::Choices,
            awaits_a_start: false,
            awaits_the_knight: false,
            playback: None,
            rate: context.rate(setup),
            is_moving: false,
            is_working: false,
            shows_a_path: false,
            tour: None,
            extent: None,
            has_records: false,
            details: Details::None,
            offers_tree: false,
            shows_tree: false,
        }
    }

    /// Whether steps come slowly enough for each to be explained.
    pub fn is_readable(&self) -> bool {
        let is_leaping = self.playback.is_some_and(|playback| playback.is_leaping);
        !self.is_moving || (self.rate <= FASTEST_READABLE && !is_leaping)
    }
}

/// Whether a mode has steps to explain, in the right panel or beside a presented board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Details {
    None,
    OnRequest,
    /// The panel opens by itself if there is room.
    Offered,
}

/// What a mode gives to an export, beside its boards and its table.
#[derive(Default)]
pub struct Sheet<'a> {
    /// That of its document, if the picture is of that.
    pub title: String,
    /// A line that says what the picture shows.
    pub caption: String,
    /// What it pictures beside its boards, or in their place.
    pub figures: Vec<Box<dyn Figure + 'a>>,
    /// Its results for a spreadsheet.
    pub records: Option<Records>,
    /// The marks that feedback is written from.
    pub gradebook: Option<Arc<Gradebook>>,
}

/// Which path of a document is wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    /// What Save writes.
    ToSave,
    /// The best that a search has yet.
    SoFar,
    /// The path on the board at this step.
    Shown,
    /// The finished tour, or the whole game.
    Finished,
    /// A puzzle's clues alone.
    Worksheet,
    /// A tour that fits them.
    Solution,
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

    /// Takes off the marks that tell what the strategy will do.
    pub fn hide_the_next_move(&mut self) {
        self.scene.emphasis = Emphasis::None;
        self.scene.change.take_if(|change| matches!(change, Change::Refused { .. }));
        // A mark with no number on it says nothing but that the move is legal.
        self.scene.candidates.retain(|candidate| candidate.badge != Badge::Blank);
        for candidate in &mut self.scene.candidates {
            if candidate.standing != Standing::Tried {
                candidate.standing = Standing::Open;
            }
        }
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
