//! What happened, in words.

use super::modes::every_start::survey::{MOST_SURVEYED, StartOutcome};
use super::modes::race::lanes;
use super::{Ending, FileAction, Mode, Run, State, Tool};
use crate::file::Flaw;
use crate::solve::Outcome;
use crate::words::{counted, duration, grouped, listed, sentence};

/// The mood of a message. Each has its own colour and its own sign.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Plain,
    Success,
    Warning,
    Refusal,
    Stopped,
}

/// The words above the board.
pub struct Status {
    pub tone: Tone,
    pub headline: String,
    /// Short facts, beside the headline.
    pub facts: String,
    /// A sentence below them.
    pub remark: String,
}

impl Status {
    pub fn new(tone: Tone, headline: &str, facts: impl Into<String>, remark: impl Into<String>) -> Self {
        Self { tone, headline: headline.to_owned(), facts: facts.into(), remark: remark.into() }
    }

    fn too_large(what: &str, most: usize) -> Self {
        Self::new(
            Tone::Refusal,
            "Too large",
            "",
            format!("{what} takes boards of up to {} squares.", grouped(most)),
        )
    }
}

/// A passing message, such as the result of saving.
#[derive(Clone)]
pub struct Notice {
    pub tone: Tone,
    pub text: String,
    /// What a "Show it" button does.
    pub offer: Option<FileAction>,
}

impl Notice {
    pub fn success(text: impl Into<String>) -> Self {
        Self { tone: Tone::Success, text: text.into(), offer: None }
    }

    pub fn warning(text: impl Into<String>) -> Self {
        Self { tone: Tone::Warning, text: text.into(), offer: None }
    }

    pub fn error(text: impl Into<String>) -> Self {
        Self { tone: Tone::Refusal, text: text.into(), offer: None }
    }
}

impl Run {
    /// How the run ended, in a word, if the board is showing that.
    pub fn verdict(&self) -> Option<(Tone, &'static str)> {
        Some(match self.ending_shown()? {
            Ending::Searched(report) => match report.outcome {
                Outcome::Found(_) => (Tone::Success, "Found"),
                Outcome::Impossible(_) => (Tone::Refusal, "Impossible"),
                Outcome::Stuck(_) => (Tone::Warning, "Stuck"),
                Outcome::Stopped => (Tone::Stopped, "Stopped"),
            },
            Ending::Opened(tour) if tour.is_complete() => (Tone::Success, "Opened"),
            Ending::Opened(_) => (Tone::Warning, "Unfinished"),
            Ending::Stopped => (Tone::Stopped, "Stopped"),
            Ending::Failed(_) => (Tone::Refusal, "Cannot search"),
        })
    }

    /// The same in a sentence, or else what theory has to say.
    pub fn remark(&self) -> Option<String> {
        let obstacle = self.obstacle.as_ref().map(ToString::to_string);
        match self.ending_shown() {
            Some(Ending::Searched(report)) => report.reason().or_else(|| report.outcome.path().map(sentence)),
            Some(Ending::Opened(tour)) => Some(sentence(tour)),
            Some(Ending::Stopped) => obstacle.or_else(|| {
                Some("You stopped the search, so nothing is decided. Space starts it again.".into())
            }),
            Some(Ending::Failed(why)) => Some(why.clone()),
            None => obstacle,
        }
    }

    fn activity(&self) -> &'static str {
        match (self.is_busy(), self.can_stop()) {
            (false, _) => "Paused",
            (true, false) if self.timeline.last() == 0 => "Opening",
            (true, false) => "Replaying",
            (true, true) if self.timeline.is_walking() => "Touring",
            (true, true) if self.timeline.position().plan.is_some() => "Building",
            (true, true) => "Searching",
        }
    }
}

impl State {
    /// With `explaining`, the status also says what a closed right panel would have said.
    pub fn status(&self, explaining: bool) -> Status {
        match self.mode {
            Mode::Solve => self.solve_status(explaining),
            Mode::Play => self
                .game
                .as_ref()
                .map_or_else(|| Status::too_large("Play", MOST_SURVEYED), |game| game.status()),
            Mode::Race => self.race_status(),
            Mode::EveryStart => self.survey_status(),
            Mode::Count => {
                self.counting.as_ref().map_or_else(|| self.invitation(), |counting| counting.status())
            }
        }
    }

    fn solve_status(&self, explaining: bool) -> Status {
        if let Some((why, _)) = self.fault_shown() {
            return Status::new(Tone::Refusal, "Not a tour", self.info().heading(), format!("{why}."));
        }
        let mut status =
            self.run.as_ref().map_or_else(|| self.invitation(), |run| self.run_status(run, explaining));
        for remark in self.setup.opened.iter().flat_map(|opened| &opened.remarks) {
            status.remark = format!("{} {remark}", status.remark).trim_start().to_owned();
        }
        status
    }

    /// The fault in an opened tour, once a replay has come to it.
    pub(crate) fn fault_shown(&self) -> Option<&(String, Flaw)> {
        let has_come_to_it = self.run.as_ref().is_none_or(|run| run.ending_shown().is_some());
        self.setup.fault().filter(|_| has_come_to_it)
    }

    fn invitation(&self) -> Status {
        let what_then = match self.tool {
            Tool::Start if self.mode == Mode::Race => "and the methods will race from there.",
            Tool::Start => "and the knight will tour the board from there.",
            Tool::End => "for the tour to end on.",
            Tool::Hole => "or drag, to make holes. Then set a start.",
        };
        Status::new(Tone::Plain, "Click a square", what_then, "")
    }

    fn run_status(&self, run: &Run, explaining: bool) -> Status {
        let (tone, headline) = run.verdict().unwrap_or((Tone::Plain, run.activity()));
        let is_opening_view = if run.search.is_some() {
            run.timeline.furthest() == 1 && !run.is_busy()
        } else {
            run.ending_shown().is_some()
        };
        let note =
            Some(self.info().note_start()).filter(|note| explaining && is_opening_view && !note.is_empty());
        let step = || (explaining && self.is_readable()).then(|| run.sentences(&self.setup.board).join(" "));
        Status::new(
            tone,
            headline,
            self.facts(run),
            note.or_else(|| run.remark()).or_else(step).unwrap_or_default(),
        )
    }

    fn facts(&self, run: &Run) -> String {
        let (board, position) = (&self.setup.board, run.timeline.position());
        let mut facts = vec![match &run.search {
            Some((problem, method)) => {
                format!("{} from {}", method.strategy.about().name, board.name(problem.start()))
            }
            None => self.info().heading(),
        }];
        if position.placements > 0 {
            facts.push(format!(
                "{} of {}",
                grouped(position.trail.len()),
                counted(board.square_count(), "square")
            ));
        } else if let Some(plan) = &position.plan {
            let (done, verb) =
                if position.joined > 0 { (position.joined + 1, "joined") } else { (position.laid, "toured") };
            facts.push(format!("{} of {} {verb}", grouped(done), counted(plan.tile_count(), "tile")));
        }
        facts.extend((position.flips > 0).then(|| counted(position.flips, "flip")));
        facts.extend((position.backtracks > 0).then(|| counted(position.placements, "placement")));
        facts.extend(
            (run.is_busy() && run.can_stop() && run.elapsed.as_secs() > 0).then(|| duration(run.elapsed)),
        );
        facts.join(" · ")
    }

    fn race_status(&self) -> Status {
        let (Some(race), Some(start)) = (&self.race, self.setup.start) else {
            return if self.setup.board.size().area() > lanes::MOST_RACED {
                Status::too_large("A race", lanes::MOST_RACED)
            } else {
                self.invitation()
            };
        };
        let playback = race.playback();
        let headline = match (playback.is_at_end(), playback.busy) {
            (true, _) => "Race over",
            (false, true) => "Racing",
            (false, false) => "Paused",
        };
        let trouble = race
            .lanes
            .iter()
            .filter(|(_, run)| run.obstacle.is_some() || matches!(run.verdict(), Some((Tone::Refusal, _))));
        let remark = trouble.filter_map(|(_, run)| run.remark()).next().or_else(|| race.result());
        Status::new(
            Tone::Plain,
            headline,
            format!("From {}, placement for placement", self.setup.board.name(start)),
            remark.unwrap_or_default(),
        )
    }

    fn survey_status(&self) -> Status {
        let Some(survey) = &self.survey else { return Status::too_large("Every start", MOST_SURVEYED) };
        if let Some(why) = &survey.failure {
            return Status::new(Tone::Refusal, "Cannot search", "", why);
        }
        let (board, done) = (&self.setup.board, survey.findings.len());
        let is_whole = done == board.square_count();
        let clause = |(verdict, words): (StartOutcome, &str)| {
            let squares: Vec<_> = survey
                .findings
                .iter()
                .filter(|(_, finding)| finding.verdict == verdict)
                .map(|(&square, _)| square)
                .collect();
            match squares.len() {
                0 => None,
                1 if is_whole && verdict != StartOutcome::Impossible => {
                    Some(format!("{words} {} alone", board.name(squares[0])))
                }
                1..=4 => {
                    Some(format!("{words} {}", listed(squares.into_iter().map(|square| board.name(square)))))
                }
                many => Some(format!("{words} {}", counted(many, "square"))),
            }
        };
        let clauses = [
            (StartOutcome::Found, "it finds a tour from"),
            (StartOutcome::Stuck, "it gets stuck from"),
            (StartOutcome::OverBudget, "it runs out of budget from"),
            (StartOutcome::Impossible, "no tour starts on"),
        ];
        let summary = clauses.into_iter().filter_map(clause).collect::<Vec<_>>().join("; ");
        let remark = if done == 0 {
            String::new()
        } else {
            format!("{} Click a square to watch that run.", sentence(summary))
        };
        let facts = format!(
            "{} · {} of {}",
            survey.subject.method.strategy.about().name,
            grouped(done),
            counted(board.square_count(), "start")
        );
        match survey.is_running() {
            true => Status::new(Tone::Plain, "Trying every start", facts, remark),
            false if !is_whole => Status::new(Tone::Stopped, "Stopped", facts, remark),
            false => Status::new(Tone::Plain, "Every start", facts, remark),
        }
    }
}
