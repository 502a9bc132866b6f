//! The facts of a card, from a run of its own on another thread. Exploring cannot change them.

use std::collections::BTreeMap;
use std::time::Duration;

use super::fact::{Fact, Measure, OfBoard, Value, When};
use super::measures;
use super::script::{Answering, Card};
use super::view::View;
use super::wording::Wording;
use crate::board::{Notation, Size, Square};
use crate::count::{CountError, CountMethod, Limits, Question, Tours, published};
use crate::job::no_waker;
use crate::solve::{Method, roget};
use crate::state::modes::{Subject, Survey};
use crate::state::playback::frame_deadline;
use crate::state::{Run, Transport};
use crate::stop::{Stopped, Watch};

/// More squares than this are not all named.
const MOST_NAMED: usize = 8;
/// A click is asked for on boards of up to this area.
const MOST_CLICKED: usize = 50 * 50;
/// How long to wait for another thread's news.
const PAUSE: Duration = Duration::from_micros(200);

/// All that has been worked out for a card. A fact that its run does not have is left out.
pub struct Findings {
    size: Size,
    notation: Notation,
    wording: Wording,
    values: BTreeMap<Fact, Value>,
    /// For a question that is answered by a click, why each wrong square is wrong.
    reasons: BTreeMap<Square, String>,
}

impl Findings {
    pub fn of(
        card: &Card,
        wording: Wording,
        notation: Notation,
        watch: &mut (impl Watch + Send),
    ) -> Result<Self, Stopped> {
        let board = &card.view.tour.setup.board;
        let mut findings =
            Self { size: board.size(), notation, wording, values: BTreeMap::new(), reasons: BTreeMap::new() };
        let clicked = match card.ask.as_ref().map(|question| &question.answer) {
            Some(Answering::Click(fact)) if board.size().area() <= MOST_CLICKED => Some(*fact),
            _ => None,
        };

        let mut sources = Sources { view: &card.view, runs: BTreeMap::new(), survey: None };
        for fact in card.facts() {
            let Some(mut value) = sources.value(fact, watch)? else { continue };
            if let Value::Squares(squares) = &value {
                if clicked == Some(fact) {
                    let wrong = board.squares().filter(|square| !squares.contains(square));
                    findings.reasons =
                        wrong.map(|square| (square, sources.reason(fact, square, notation))).collect();
                }
                if fact.is_counted {
                    value = Value::Number(squares.len().into());
                }
            }
            findings.values.insert(fact, value);
        }
        Ok(findings)
    }

    pub fn value(&self, fact: Fact) -> Option<&Value> {
        self.values.get(&fact)
    }

    /// The squares that a fact stands for, if any.
    pub fn squares(&self, fact: Fact) -> &[Square] {
        match self.value(fact) {
            Some(Value::Squares(squares)) => squares,
            _ => &[],
        }
    }

    pub fn name(&self, square: Square) -> String {
        self.notation.square(self.size, square)
    }

    pub fn in_words(&self, fact: Fact) -> String {
        let wording = &self.wording;
        match self.value(fact) {
            None if wording.is_english() => format!("[this view has no {fact}]"),
            None => format!("[{fact}?]"),
            Some(Value::Number(number)) => wording.number(number),
            Some(Value::Published(number, source)) => {
                // A remark in English may follow the source's name.
                let name = source.split([',', ';']).next().unwrap_or(source);
                let source = if wording.is_english() { source } else { name };
                format!("{} ({})", wording.number(number), wording.labelled("published", source))
            }
            Some(Value::Words(word)) => wording.word(word).to_owned(),
            Some(Value::Squares(squares)) => {
                let names = squares.iter().take(MOST_NAMED).map(|&square| self.name(square)).collect();
                wording.list(names, squares.len().saturating_sub(MOST_NAMED))
            }
        }
    }

    /// Why a square is not one of a fact's, if it is not. The reasons are in English, so other lessons only name it.
    pub fn objection_to(&self, square: Square, fact: Fact) -> Option<String> {
        if self.squares(fact).contains(&square) {
            return None;
        }
        if !self.wording.is_english() {
            return Some(format!("({})", self.name(square)));
        }
        Some(self.reasons.get(&square).cloned().unwrap_or_else(|| "It is another square.".to_owned()))
    }
}

/// The runs that facts are read from. Each is made when it is first needed.
struct Sources<'a> {
    view: &'a View,
    runs: BTreeMap<When, Run>,
    survey: Option<Survey>,
}

impl Sources<'_> {
    fn value(&mut self, fact: Fact, watch: &mut (impl Watch + Send)) -> Result<Option<Value>, Stopped> {
        let view = self.view;
        match fact.measure {
            Measure::Board(measure) => of_board(measure, view, watch),
            Measure::Run(measure) => {
                if !self.runs.contains_key(&fact.when)
                    && let Some(run) = run_for(view, fact.when, watch)?
                {
                    self.runs.insert(fact.when, run);
                }
                Ok(self
                    .runs
                    .get(&fact.when)
                    .and_then(|run| measures::of_run(measure, run, &view.tour.setup.board)))
            }
            Measure::RogetMoves if roget::suits(&view.tour.setup.board) => {
                Ok(Some(Value::Squares(roget::moves(&view.played))))
            }
            Measure::RogetMoves => Ok(None),
            Measure::Starts(outcome) => {
                if self.survey.is_none() {
                    self.survey = survey_for(view, watch)?;
                }
                Ok(self.survey.as_ref().map(|survey| Value::Squares(survey.squares_with(outcome))))
            }
        }
    }

    fn reason(&self, fact: Fact, square: Square, notation: Notation) -> String {
        let board = &self.view.tour.setup.board;
        let reason = match (fact.measure, self.runs.get(&fact.when), &self.survey) {
            (Measure::Run(measure), Some(run), _) => {
                measures::why_not_in_a_run(measure, square, run, board, notation)
            }
            (Measure::RogetMoves, _, _) => {
                roget::objection(&self.view.played, square).map(|why| why.written_in(notation))
            }
            (Measure::Starts(_), _, Some(survey)) => measures::why_not_among_starts(square, survey, notation),
            _ => None,
        };
        reason.unwrap_or_else(|| format!("It is not {}.", notation.square(board.size(), square)))
    }
}

fn of_board(
    measure: OfBoard,
    view: &View,
    watch: &mut (impl Watch + Send),
) -> Result<Option<Value>, Stopped> {
    let board = &view.tour.setup.board;
    let tours = if view.tour.setup.goal.closed { Tours::Closed } else { Tours::All };
    let question = Question { board: board.clone(), tours };
    let (light, dark) = board.colour_counts();
    Ok(match measure {
        OfBoard::Squares => Value::number(board.square_count()),
        OfBoard::Light => Value::number(light),
        OfBoard::Dark => Value::number(dark),
        OfBoard::Published => published(&question)
            .and_then(|(count, source)| Some(Value::Published(count.parse().ok()?, source))),
        OfBoard::Count => {
            match Limits::default().run(watch, |workers| CountMethod::Auto.count(&question, workers)) {
                Ok(count) => Some(Value::Number(count)),
                Err(CountError::Stopped) => return Err(Stopped),
                Err(_) => None,
            }
        }
    })
}

/// The search of a view, at rest on the step that `when` stands for.
fn run_for(view: &View, when: When, watch: &mut (impl Watch + Send)) -> Result<Option<Run>, Stopped> {
    let method: Option<Method> = match when {
        When::Now | When::Final => Some(view.tour.method(view.method)),
        When::Rival => view.rivals.first().copied(),
    };
    let setup = &view.tour.setup;
    let mut run = match (view.program.request(setup), setup.problem_to_solve(), method) {
        (Some(request), _, _) if when != When::Rival => Run::watch(request, false, &no_waker()),
        (_, Some(problem), Some(method)) => Run::search(problem, method, false, &no_waker()),
        _ => return Ok(None),
    };
    run.control(if when == When::Now { Transport::Jump(view.step) } else { Transport::END });
    loop {
        watch.check()?;
        run.pursue(frame_deadline());
        let playback = run.playback();
        // The fault of a trace is known only once all of it has been read.
        let is_known =
            if run.diagnosis().is_some() { playback.complete } else { playback.knows_what_follows() };
        if is_known && !playback.busy {
            return Ok(Some(run));
        }
        std::thread::sleep(PAUSE);
    }
}

fn survey_for(view: &View, watch: &mut (impl Watch + Send)) -> Result<Option<Survey>, Stopped> {
    let subject = Subject { setup: view.tour.setup.conditions(), method: view.method, budget: view.budget };
    let Some(mut survey) = Survey::start(&subject, &no_waker()) else { return Ok(None) };
    while survey.is_running() {
        watch.check()?;
        survey.poll();
        std::thread::sleep(PAUSE);
    }
    Ok(if survey.is_whole() { Some(survey) } else { None })
}
