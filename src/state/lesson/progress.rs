//! The card that an open lesson has come to, and how its question stands.

use super::findings::Findings;
use super::notebook::{Attempt, Notebook};
use super::script::{Answer, Answering, Card, Go, Question};
use super::view::{LAST_STEP, View};
use super::{Bookmark, COURSE};
use crate::board::{Notation, Square};
use crate::job::{Task, Waker};
use crate::state::Tone;
use crate::state::modes::Derived;
use crate::words::shortened;

/// What the user has done about the card's question.
enum Reply {
    None,
    /// The latest answer was wrong, for this reason. The question stays open.
    Wrong(String),
    Right,
    GaveUp,
}

/// The card that is shown.
pub struct LessonProgress {
    pub at: Bookmark,
    reply: Reply,
    findings: Derived<Notation, Task<Findings>>,
}

/// All that a card says at this moment.
#[derive(Default)]
pub struct CardWords {
    /// Such as `Lesson 2 · Backtracking · 4 of 9`.
    pub heading: String,
    pub text: String,
    pub question: Option<String>,
    /// The answers to choose from, while the question is open.
    pub answers: Vec<String>,
    /// What came of the latest answer.
    pub verdict: Option<(Tone, String)>,
    /// What is told once the answer is out.
    pub explanation: Option<String>,
    /// What the button that goes on is called.
    pub next: &'static str,
}

impl LessonProgress {
    pub(super) fn new(at: Bookmark) -> Self {
        let reply = if at.is_recap() { Reply::GaveUp } else { Reply::None };
        Self { at, reply, findings: Derived::default() }
    }

    /// The recap has the view of the last card.
    pub(super) fn card(&self) -> &Card {
        let cards = &self.at.lesson.cards;
        &cards[self.at.place.min(cards.len() - 1)]
    }

    /// Works the card's facts out, and again if squares come to be named another way.
    pub(super) fn follow(&mut self, notation: Notation, waker: &Waker) {
        self.findings.follow(notation, !self.at.is_recap(), |&notation| {
            let Bookmark { lesson, place } = self.at.clone();
            Some(Task::spawn(waker, move |outbox| {
                Ok(Findings::of(&lesson.cards[place], lesson.words.clone(), notation, outbox)?)
            }))
        });
        if let Some(task) = self.findings.get_mut() {
            task.poll();
        }
    }

    pub fn is_working(&self) -> bool {
        self.findings.get().is_some_and(Task::is_running)
    }

    /// Calls off a run that takes too long.
    pub(super) fn stop(&mut self) {
        if let Some(task) = self.findings.get_mut() {
            task.stop();
        }
    }

    pub(super) fn findings(&self) -> Option<&Findings> {
        self.findings.get()?.result()
    }

    fn open_question(&self) -> Option<&Question> {
        match self.reply {
            Reply::None | Reply::Wrong(_) => self.card().ask.as_ref(),
            Reply::Right | Reply::GaveUp => None,
        }
    }

    pub fn is_asking(&self) -> bool {
        self.open_question().is_some()
    }

    pub(super) fn wants_a_click(&self) -> bool {
        self.open_question().is_some_and(|question| matches!(question.answer, Answering::Click(_)))
    }

    pub fn wants_a_choice(&self) -> bool {
        !self.answers().is_empty()
    }

    /// The answers to choose from now.
    pub(super) fn answers(&self) -> &[Answer] {
        match self.open_question() {
            Some(Question { answer: Answering::Choose(answers), .. }) => answers,
            _ => &[],
        }
    }

    fn has_no_right_answer(&self) -> bool {
        let (Some(question), Some(findings)) = (self.open_question(), self.findings()) else { return false };
        match &question.answer {
            Answering::Click(fact) => findings.squares(*fact).is_empty(),
            Answering::Choose(answers) => !answers.iter().any(|answer| answer.is_right(findings)),
        }
    }

    /// Returns whether the answer at this place is right.
    pub(super) fn choose(&mut self, place: usize, notebook: &mut Notebook) -> bool {
        let (Some(answer), Some(findings)) = (self.answers().get(place), self.findings()) else {
            return false;
        };
        let objection =
            if answer.is_right(findings) { None } else { Some(answer.or_else.filled(Some(findings))) };
        self.take_answer(answer.text.filled(Some(findings)), objection, notebook)
    }

    /// Returns whether it is a right square.
    pub(super) fn click(&mut self, square: Square, notebook: &mut Notebook) -> bool {
        let Some(Question { answer: Answering::Click(fact), .. }) = self.open_question() else {
            return false;
        };
        let Some(findings) = self.findings() else { return false };
        self.take_answer(findings.name(square), findings.objection_to(square, *fact), notebook)
    }

    /// Returns whether there was no objection.
    fn take_answer(&mut self, answer: String, objection: Option<String>, notebook: &mut Notebook) -> bool {
        self.note(
            if objection.is_none() { Attempt::Right(answer) } else { Attempt::Wrong(answer) },
            notebook,
        );
        self.reply = objection.map_or(Reply::Right, Reply::Wrong);
        !self.is_asking()
    }

    pub(super) fn give_up(&mut self, notebook: &mut Notebook) {
        self.note(Attempt::GaveUp, notebook);
        self.reply = Reply::GaveUp;
    }

    fn note(&self, attempt: Attempt, notebook: &mut Notebook) {
        notebook.note(&self.at.lesson, self.at.place, self.card().asked(self.findings()), attempt);
    }

    /// The card's view, with whatever its answer has revealed.
    pub(super) fn view(&self) -> View {
        let mut view = self.card().view.clone();
        if let Some(question) = &self.card().ask
            && !self.is_asking()
        {
            view.layers.extend(&question.then_show);
            match question.then_go {
                Go::Nowhere => {}
                Go::Forward => view.step = view.step.saturating_add(1),
                Go::ToTheEnd => view.step = LAST_STEP,
                Go::ToStep(step) => view.step = step.max(1),
                Go::Play => view.step = 1,
            }
            view.plays = question.then_go == Go::Play;
        }
        view
    }

    pub(super) fn previous(&self) -> Option<Bookmark> {
        Some(Bookmark { lesson: self.at.lesson.clone(), place: self.at.place.checked_sub(1)? })
    }

    /// The next card or the recap, or else the first card of the next lesson of the course.
    pub(super) fn following(&self) -> Option<Bookmark> {
        let Bookmark { lesson, place } = self.at.clone();
        if place < lesson.last_place() {
            return Some(Bookmark { lesson, place: place + 1 });
        }
        COURSE.get(self.at.place_in_course()? + 1).map(Bookmark::start_of)
    }

    fn verdict(&self) -> Option<(Tone, String)> {
        if let Some(task) = self.findings.get()
            && !task.is_running()
            && task.result().is_none()
        {
            let why = task.failure().unwrap_or("You stopped the run, so this card's numbers are missing.");
            return Some((Tone::Refusal, why.to_owned()));
        }
        let words = &self.at.lesson.words;
        match &self.reply {
            Reply::Wrong(reason) => Some((Tone::Refusal, format!("{} {reason}", words.word("Not quite.")))),
            Reply::Right => Some((Tone::Success, words.word("Right.").to_owned())),
            Reply::None if self.has_no_right_answer() => Some((
                Tone::Refusal,
                "This card has no right answer, which is a fault in the lesson.".to_owned(),
            )),
            Reply::None | Reply::GaveUp => None,
        }
    }

    pub fn words(&self) -> CardWords {
        let next = match self.following() {
            _ if self.is_asking() => "Tell me",
            Some(next) if next.place == 0 => "Next lesson",
            Some(_) => "Next",
            None => "Finish",
        };
        let mut words = CardWords { heading: self.heading(), next, ..CardWords::default() };
        if self.at.is_recap() {
            return words;
        }

        let findings = self.findings();
        let card = self.card();
        words.text = card.say.filled(findings);
        words.verdict = self.verdict();
        words.answers = self.answers().iter().map(|answer| answer.text.filled(findings)).collect();
        if let Some(question) = &card.ask {
            words.question = Some(question.text.filled(findings));
            if !self.is_asking() {
                words.explanation = Some(question.then.filled(findings));
            }
        }
        words
    }

    fn heading(&self) -> String {
        let Bookmark { lesson, place } = &self.at;
        let mut parts = Vec::new();
        if let Some(place_in_course) = self.at.place_in_course() {
            parts.push(format!("Lesson {}", place_in_course + 1));
        }
        parts.push(shortened(&lesson.title, 60));
        if self.at.is_recap() {
            parts.push(lesson.words.word("Recap").to_owned());
        } else {
            parts.push(format!("{} {} {}", place + 1, lesson.words.word("of"), lesson.cards.len()));
        }
        parts.join(" · ")
    }
}
