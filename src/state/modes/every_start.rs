//! Every start: one method, run from each square in turn.

use super::derived::Derived;
use super::survey::{Subject, Survey};
use super::{About, Description, Mode, ModeKind, Pane, Sheet};
use crate::board::{Size, Square};
use crate::experiment::RunOutcome;
use crate::file::{Field, Records};
use crate::picture::{Colour, Key, Overlay, Sign};
use crate::state::{Action, Context, Edit, Status, Tone, Transport};
use crate::words::{counted, grouped, listed, rounded, sentence};

pub const ABOUT: About = About::new("Compare", "Every start");

/// The mode. A survey that has ended is kept, so that one can look at a run and come back.
#[derive(Default)]
pub struct EveryStart {
    survey: Derived<Subject, Survey>,
}

impl EveryStart {
    /// `None` on a board that is too large.
    pub fn survey(&self) -> Option<&Survey> {
        self.survey.get()
    }

    fn records(&self, context: &Context) -> Option<Records> {
        let survey = self.survey()?;
        let mut rows = Vec::new();
        for (&square, finding) in &survey.findings {
            let mut row = context.square_fields(square);
            row.push(Field::text(finding.outcome.name()));
            row.push(Field::number(finding.placements));
            row.extend(finding.tours.map(Field::number));
            rows.push(row);
        }
        let columns = &["start", "row", "column", "outcome", "placements", "tours"];
        let count = if survey.subject.method.finds_all() { columns.len() } else { columns.len() - 1 };
        Some(Records::new(&columns[..count], rows))
    }
}

impl Mode for EveryStart {
    fn follow(&mut self, context: &Context, is_shown: bool) {
        let subject = Subject {
            setup: context.tour().setup.conditions(),
            method: context.settings.method,
            budget: context.settings.budget,
        };
        self.survey.follow(subject, is_shown, |subject| Survey::start(subject, &context.waker));
        if let Some(survey) = self.survey.get_mut() {
            survey.poll();
        }
    }

    fn leave(&mut self) {
        if self.survey().is_some_and(Survey::is_running) {
            self.survey.clear();
        }
    }

    fn control(&mut self, transport: Transport, _: &Context) -> Option<Action> {
        if transport == Transport::PlayOrPause {
            self.survey.clear();
        } else if transport == Transport::Stop {
            self.survey.get_mut()?.stop();
        }
        None
    }

    fn status(&self, context: &Context, _: bool) -> Status {
        let Some(survey) = self.survey() else { return Status::too_large("Every start", Size::SMALL_AREA) };
        if let Some(why) = survey.failure() {
            return Status::new(Tone::Refusal, "Cannot search", "", why);
        }
        let facts = format!(
            "{} · {} of {}",
            survey.subject.method.name(),
            grouped(survey.findings.len()),
            counted(survey.subject.setup.board.square_count(), "start")
        );
        let remark = summary(survey, context);
        if survey.is_running() {
            Status::new(Tone::Plain, "Trying every start", facts, remark)
        } else if survey.is_whole() {
            Status::new(Tone::Plain, "Every start", facts, remark)
        } else {
            Status::new(Tone::Stopped, "Stopped", facts, remark)
        }
    }

    fn panes<'a>(&'a self, context: &'a Context) -> Vec<Pane<'a>> {
        let mut scene = context.empty_scene(&context.tour().setup);
        if let Some(survey) = self.survey() {
            scene.start = None;
            scene.overlay = Some(Box::new(OutcomeMap { survey }));
        }
        Pane::alone(scene)
    }

    fn sheet<'a>(&'a self, context: &'a Context) -> Sheet<'a> {
        Sheet {
            caption: self.status(context, false).facts,
            records: self.records(context),
            ..Sheet::default()
        }
    }

    fn describe(&self, context: &Context) -> Description {
        Description {
            is_working: self.survey().is_some_and(Survey::is_running),
            has_records: self.survey().is_some_and(|survey| !survey.findings.is_empty()),
            ..Description::of_board(&context.tour().setup, context)
        }
    }

    fn pick(&self, square: Square) -> Vec<Action> {
        vec![Action::Enter(ModeKind::Solve), Edit::Start(square).into()]
    }
}

/// The findings so far, in a sentence.
fn summary(survey: &Survey, context: &Context) -> String {
    let mut finds = "it finds a tour from".to_owned();
    if survey.subject.method.finds_all() {
        let complete = survey.findings.values().filter(|finding| finding.outcome == RunOutcome::Found);
        let tours: u64 = complete.filter_map(|finding| finding.tours).sum();
        finds = format!("it finds {} from", counted(tours, "tour"));
    }
    let outcomes = [
        (RunOutcome::Found, finds.as_str()),
        (RunOutcome::Stuck, "it gets stuck from"),
        (RunOutcome::OverBudget, "it gives up from"),
        (RunOutcome::Impossible, "no tour starts on"),
    ];
    let mut clauses = Vec::new();
    for (outcome, words) in outcomes {
        let squares = survey.squares_with(outcome);
        let names = squares.iter().map(|&square| context.name(&context.tour().setup, square));
        match squares.len() {
            0 => {}
            1 if survey.is_whole() && outcome != RunOutcome::Impossible => {
                clauses.push(format!("{words} {} alone", listed(names)));
            }
            1..=4 => clauses.push(format!("{words} {}", listed(names))),
            many => clauses.push(format!("{words} {}", counted(many, "square"))),
        }
    }
    if clauses.is_empty() {
        return String::new();
    }
    format!("{} Click a square to watch that run.", sentence(clauses.join("; ")))
}

/// Each start by its outcome, and by the effort that its tour took or the number of its tours.
struct OutcomeMap<'a> {
    survey: &'a Survey,
}

impl OutcomeMap<'_> {
    /// The figures at the two ends of the colour scale. There is no scale until two differ.
    fn scale(&self) -> Option<(u64, u64)> {
        self.survey.figure_range.filter(|(fewest, most)| fewest < most)
    }

    /// Figures differ a millionfold, so the scale is logarithmic.
    fn figure_colour(&self, figure: u64) -> Colour {
        let Some((fewest, most)) = self.scale() else { return colour(RunOutcome::Found) };
        let log = |figure: u64| (figure as f64).ln_1p();
        let share = (log(figure) - log(fewest)) / (log(most) - log(fewest));
        Colour::effort(share as f32)
    }
}

fn colour(outcome: RunOutcome) -> Colour {
    match outcome {
        RunOutcome::Found => Colour::GREEN,
        RunOutcome::Stuck => Colour::AMBER,
        RunOutcome::Impossible => Colour::PALE_RED,
        RunOutcome::OverBudget => Colour::PALE_GREY,
    }
}

fn sign(outcome: RunOutcome) -> Sign {
    match outcome {
        RunOutcome::Found => Sign::Tick,
        RunOutcome::Stuck => Sign::Exclamation,
        RunOutcome::Impossible => Sign::Cross,
        RunOutcome::OverBudget => Sign::Question,
    }
}

impl Overlay for OutcomeMap<'_> {
    fn tint(&self, square: Square) -> Option<(Colour, f32)> {
        let finding = self.survey.findings.get(&square)?;
        if finding.outcome == RunOutcome::Found {
            return Some((self.figure_colour(finding.figure()), 0.85));
        }
        Some((colour(finding.outcome), 0.85))
    }

    fn sign(&self, square: Square) -> Option<Sign> {
        Some(sign(self.survey.findings.get(&square)?.outcome))
    }

    fn value(&self, square: Square) -> Vec<String> {
        let Some(finding) = self.survey.findings.get(&square) else { return Vec::new() };
        if finding.outcome == RunOutcome::OverBudget || finding.placements == 0 {
            return Vec::new();
        }
        vec![grouped(finding.figure()), rounded(finding.figure() as f64)]
    }

    fn describe(&self, square: Square) -> Option<String> {
        let finding = self.survey.findings.get(&square)?;
        let what = match (finding.tours, finding.outcome) {
            (Some(tours), RunOutcome::Found) => counted(tours, "tour"),
            (Some(tours), RunOutcome::OverBudget) => {
                format!("over budget with {} so far", counted(tours, "tour"))
            }
            (_, outcome) => outcome.name().to_owned(),
        };
        Some(format!("{what} after {}", counted(finding.placements, "placement")))
    }

    fn legend(&self) -> Vec<Key> {
        let (of_scale, of_swatch) = if self.survey.subject.method.finds_all() {
            ("tours from a square", "tours, with their number")
        } else {
            ("placements to a tour", "a tour, with its placements")
        };
        let tours = match self.scale() {
            Some((fewest, most)) => Key::Scale {
                colour: Colour::effort,
                low: grouped(fewest),
                high: grouped(most),
                meaning: of_scale,
            },
            None => Key::Swatch(colour(RunOutcome::Found), sign(RunOutcome::Found), of_swatch),
        };
        let mut keys = vec![tours];
        for outcome in [RunOutcome::Stuck, RunOutcome::OverBudget, RunOutcome::Impossible] {
            keys.push(Key::Swatch(colour(outcome), sign(outcome), outcome.name()));
        }
        keys
    }
}
