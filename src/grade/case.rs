//! One case of an assignment, and how its file writes that.

use serde::{Deserialize, Serialize, Serializer};

use crate::board::{Board, BoardError, Size, Square};
use crate::check::{Asks, Conditions};
use crate::file::is_default;
use crate::solve::Problem;
use crate::words::{counted, grouped};

/// One run of a program.
#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(try_from = "CaseFields")]
pub struct Case {
    problem: Problem,
    is_open: bool,
    pub asks: Asks,
    /// Within [`Self::POINTS`].
    pub points: f64,
}

impl Case {
    pub const POINTS: std::ops::RangeInclusive<f64> = 0.0..=1e6;

    /// A case of one point. It fails with a phrase if the conditions have no board, or do not fit it.
    pub fn new(conditions: &Conditions, asks: Asks) -> Result<Self, String> {
        let board = conditions.board.clone().ok_or("a case needs a board")?;
        if board.size().area() > Size::LARGE_AREA {
            return Err(format!("a case's board may have up to {} squares", grouped(Size::LARGE_AREA)));
        }
        if conditions.clues.is_some() {
            return Err("a case cannot have clues".to_owned());
        }
        if conditions.open && conditions.goal.closed {
            return Err("a tour cannot be both open and closed".to_owned());
        }
        let problem = match conditions.start {
            Some(start) => Problem::new(board, start),
            None => Problem::from_any_start(board),
        };
        let problem = problem.and_then(|problem| problem.ending_on(conditions.goal.end));
        let problem = problem.map_err(|error| error.to_string())?.closed(conditions.goal.closed);
        Ok(Self { problem, is_open: conditions.open, asks, points: default_points() })
    }

    pub fn conditions(&self) -> Conditions {
        let board = Some(self.problem.board().clone());
        Conditions { board, start: self.start(), goal: self.problem.goal(), open: self.is_open, clues: None }
    }

    /// Its conditions, but for being open.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    fn start(&self) -> Option<Square> {
        if self.problem.starts_anywhere() { None } else { Some(self.problem.start()) }
    }

    /// Such as `5×5 from a5`, or `6×6, closed, count`.
    pub fn name(&self) -> String {
        let board = self.problem.board();
        let mut name = board.size().to_string();
        if board.holes().len() > 0 {
            name += &format!(" with {}", counted(board.holes().len(), "hole"));
        }
        if let Some(start) = self.start() {
            name += &format!(" from {}", board.name(start));
        }
        if let Some(end) = self.problem.end() {
            name += &format!(" to {}", board.name(end));
        }
        if self.problem.is_closed() {
            name += ", closed";
        }
        if self.is_open {
            name += ", open";
        }
        name + match self.asks {
            Asks::Tour => "",
            Asks::AllTours => ", all tours",
            Asks::Count => ", count",
        }
    }
}

/// A case as its file has it.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Case", deny_unknown_fields)]
pub(super) struct CaseFields {
    board: String,
    #[serde(default, skip_serializing_if = "is_default")]
    start: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    end: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    closed: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    open: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    holes: Vec<String>,
    #[serde(
        default = "default_points",
        skip_serializing_if = "is_one_point",
        serialize_with = "tidy_number"
    )]
    points: f64,
    #[serde(default, skip_serializing_if = "is_default")]
    asks: Asks,
}

impl CaseFields {
    pub(super) fn of(case: &Case) -> Self {
        let board = case.problem.board();
        Self {
            board: format!("{}x{}", board.size().rows(), board.size().cols()),
            start: case.start().map(|start| board.name(start)),
            end: case.problem.end().map(|end| board.name(end)),
            closed: case.problem.is_closed(),
            open: case.is_open,
            holes: board.holes().map(|hole| board.name(hole)).collect(),
            points: case.points,
            asks: case.asks,
        }
    }

    fn conditions(&self) -> Result<Conditions, BoardError> {
        let size: Size = self.board.parse()?;
        let square = |name: &String| size.parse_square(name);
        let holes: Vec<Square> = self.holes.iter().map(square).collect::<Result<_, _>>()?;
        let mut conditions = Conditions { open: self.open, ..Conditions::default() };
        conditions.board = Some(Board::with_holes(size, holes)?);
        conditions.start = self.start.as_ref().map(square).transpose()?;
        conditions.goal.end = self.end.as_ref().map(square).transpose()?;
        conditions.goal.closed = self.closed;
        Ok(conditions)
    }
}

impl TryFrom<CaseFields> for Case {
    type Error = String;

    fn try_from(fields: CaseFields) -> Result<Self, String> {
        if !Self::POINTS.contains(&fields.points) {
            return Err(format!("points must be from 0 to {}", grouped(Self::POINTS.end())));
        }
        let conditions = fields.conditions().map_err(|error| error.to_string())?;
        Ok(Self { points: fields.points, ..Self::new(&conditions, fields.asks)? })
    }
}

fn default_points() -> f64 {
    1.0
}

fn is_one_point(points: &f64) -> bool {
    *points == default_points()
}

/// Writes `2`, and not `2.0`.
fn tidy_number<S: Serializer>(number: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    if number.fract() == 0.0 {
        serializer.serialize_i64(*number as i64)
    } else {
        serializer.serialize_f64(*number)
    }
}
