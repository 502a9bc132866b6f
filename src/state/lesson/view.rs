//! What a card puts on the screen, and how that is written.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::board::{Board, Rotation, Size, Square};
use crate::file::{Document, FoundBy, Origin, Word, is_default, word};
use crate::picture::Look;
use crate::program::{Program, begins_as_a_trace};
use crate::solve::{Approach, Goal, Method};
use crate::state::{
    DocumentKind, GameContent, Layer, ModeKind, Opened, ProgramChoice, Settings, Setup, Showing, TourContent,
};
use crate::tour::Tour;

/// The step that stands for the end of any run.
pub const LAST_STEP: u64 = u64::MAX;

/// A mode, a set-up and a step, all checked.
#[derive(Clone, Serialize, Deserialize)]
#[serde(try_from = "Written", into = "Written")]
pub struct View {
    pub mode: ModeKind,
    /// Facts are read from a search of this, also on a card that shows a game.
    pub tour: TourContent,
    /// The moves of a game.
    pub played: Arc<[Square]>,
    pub method: Method,
    /// The other methods of a race. Any card can ask about the first.
    pub rivals: Vec<Method>,
    /// A saved trace, if that is played in place of the method.
    pub program: ProgramChoice,
    pub step: u64,
    pub plays: bool,
    pub layers: BTreeSet<Layer>,
    pub look: Look,
    /// Whether the pseudocode is shown.
    pub code: bool,
    pub budget: u64,
}

/// The same, in a file. Squares are names with spaces between them.
#[derive(Serialize, Deserialize)]
#[serde(rename = "View", deny_unknown_fields)]
struct Written {
    #[serde(default, skip_serializing_if = "is_default")]
    mode: ModeKind,
    #[serde(with = "word")]
    board: Size,
    #[serde(default, skip_serializing_if = "is_default")]
    holes: String,
    #[serde(default, skip_serializing_if = "is_default")]
    start: String,
    #[serde(default, skip_serializing_if = "is_default")]
    end: String,
    #[serde(default, skip_serializing_if = "is_default")]
    closed: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    symmetry: Option<Word<Rotation>>,
    #[serde(default, skip_serializing_if = "is_default")]
    another: Option<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    path: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    method: Option<WrittenMethod>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rivals: Vec<WrittenMethod>,
    #[serde(default, skip_serializing_if = "is_default")]
    trace: String,
    #[serde(default, skip_serializing_if = "is_default")]
    source: String,
    #[serde(default, skip_serializing_if = "is_default")]
    step: Option<u64>,
    #[serde(default, skip_serializing_if = "is_default")]
    at_end: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    play: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    show: BTreeSet<Layer>,
    #[serde(default, skip_serializing_if = "is_default")]
    hide: BTreeSet<Layer>,
    #[serde(default, skip_serializing_if = "is_default")]
    look: Look,
    #[serde(default, skip_serializing_if = "is_default")]
    code: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    budget: Option<u64>,
}

/// A method is written as in a saved tour.
type WrittenMethod = FoundBy;

impl TryFrom<Written> for View {
    type Error = String;

    fn try_from(written: Written) -> Result<Self, String> {
        let mut tour = tour_of(&written).map_err(|error| format!("in the view that ends here, {error}"))?;
        let mut played = Arc::default();
        if written.mode.about().document == DocumentKind::Game
            && let Some(opened) = tour.opened.take()
        {
            played = opened.document.tour.squares().collect();
        }
        let program = program_of(&written)?;
        let usual = Settings::default();
        let shown = usual.layers.union(&written.show);
        let view = Self {
            mode: written.mode,
            tour,
            played,
            program,
            method: written.method.map(|method| method.origin().method).unwrap_or_default(),
            rivals: written.rivals.into_iter().map(|rival| rival.origin().method).collect(),
            step: if written.at_end { LAST_STEP } else { written.step.unwrap_or(1).max(1) },
            plays: written.play,
            layers: shown.filter(|layer| !written.hide.contains(layer)).copied().collect(),
            look: written.look,
            code: written.code,
            budget: written.budget.unwrap_or(usual.budget),
        };
        match view.fault() {
            Some(fault) => Err(fault.to_owned()),
            None => Ok(view),
        }
    }
}

impl View {
    pub fn game(&self) -> GameContent {
        GameContent::new(&self.tour.setup).with_moves(self.played.clone())
    }

    /// Its method, and then the rivals.
    pub fn entrants(&self) -> Vec<Method> {
        [&[self.method], &self.rivals[..]].concat()
    }

    /// Why no card can show this, if so.
    pub fn fault(&self) -> Option<&'static str> {
        let is_race = self.mode.about().runs_entrants;
        let improves = |method: &Method| method.strategy.about().approach == Approach::Improves;
        if !self.mode.about().suits_cards {
            Some("a card cannot show an experiment, or a table of answers")
        } else if is_race && !Settings::ENTRANTS.contains(&(1 + self.rivals.len())) {
            Some("a race needs from one to three rivals")
        } else if is_race && self.rivals.iter().chain([&self.method]).any(improves) {
            Some("annealing makes no placements, so it cannot race")
        } else if self.program.is_chosen && !matches!(self.program.program, Some(Program::TraceText(_))) {
            Some("a card cannot run a program, but it can hold a trace that has been pasted")
        } else if self.method.shuffle {
            Some("for a shuffled tour, give the view the seed as `another`")
        } else if self.plays && self.step != 1 {
            Some("a view that plays begins at step 1")
        } else {
            None
        }
    }
}

fn program_of(written: &Written) -> Result<ProgramChoice, &'static str> {
    if written.trace.is_empty() && written.source.is_empty() {
        return Ok(ProgramChoice::default());
    }
    if !begins_as_a_trace(written.trace.as_bytes()) {
        return Err("the view that ends here needs a trace with lines such as \"knight 0 0 1\"");
    }
    Ok(ProgramChoice::of_lesson(
        written.trace.as_str().into(),
        written.source.trim_matches(['\r', '\n']).into(),
    ))
}

fn tour_of(written: &Written) -> Result<TourContent, Box<dyn std::error::Error>> {
    let size = written.board;
    let squares = |names: &str| -> Result<Vec<Square>, _> {
        names.split_whitespace().map(|name| size.parse_square(name)).collect()
    };
    let board = Board::with_holes(size, squares(&written.holes)?)?;
    let one_square = |name: &str| -> Result<Option<Square>, Box<dyn std::error::Error>> {
        match squares(name)?[..] {
            [] => Ok(None),
            [square] if board.contains(square) => Ok(Some(square)),
            _ => Err(format!("{name} is not one square of the board").into()),
        }
    };

    let mut setup = Setup::new(board.clone());
    let symmetry = written.symmetry.as_ref().map(|word| word.0);
    setup.goal =
        Goal { closed: written.closed || symmetry.is_some(), end: one_square(&written.end)?, symmetry };
    setup.starts_anywhere = written.start == "any";
    if !setup.starts_anywhere {
        setup.start = one_square(&written.start)?;
    }
    if written.path.is_empty() {
        return Ok(TourContent { shuffle: written.another, ..TourContent::new(setup) });
    }

    if !size.is_small() {
        return Err("a path needs a board of up to 200×200".into());
    }
    let mut document = Document::new(Tour::from_squares(board, squares(&written.path)?)?);
    document.goal = setup.goal;
    Ok(TourContent::of(Arc::new(Opened::new(document, Showing::Tour))))
}

impl From<View> for Written {
    fn from(view: View) -> Self {
        let setup = &view.tour.setup;
        let size = setup.board.size();
        let names = |squares: &mut dyn Iterator<Item = Square>| {
            squares.map(|square| size.name(square)).collect::<Vec<_>>().join(" ")
        };
        let path = match &view.tour.opened {
            Some(opened) => names(&mut opened.document.tour.squares()),
            None => names(&mut view.played.iter().copied()),
        };
        let written_method = |method| FoundBy::of(Origin { method, placements: 0 });
        let usual = Settings::default();
        Self {
            mode: view.mode,
            board: size,
            holes: names(&mut setup.board.holes()),
            start: if setup.starts_anywhere { "any".to_owned() } else { names(&mut setup.start.into_iter()) },
            end: names(&mut setup.goal.end.into_iter()),
            closed: setup.goal.closed,
            symmetry: setup.goal.symmetry.map(Word),
            another: view.tour.shuffle,
            path,
            method: if view.method == usual.method { None } else { Some(written_method(view.method)) },
            rivals: view.rivals.iter().copied().map(written_method).collect(),
            trace: match &view.program.program {
                Some(Program::TraceText(trace)) => trace.to_string(),
                _ => String::new(),
            },
            source: view.program.listing.to_string(),
            step: if matches!(view.step, 1 | LAST_STEP) { None } else { Some(view.step) },
            at_end: view.step == LAST_STEP,
            play: view.plays,
            show: &view.layers - &usual.layers,
            hide: &usual.layers - &view.layers,
            look: view.look,
            code: view.code,
            budget: if view.budget == usual.budget { None } else { Some(view.budget) },
        }
    }
}
