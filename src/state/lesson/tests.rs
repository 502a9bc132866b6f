//! Every card of every lesson is played, and what it claims is held to figures from elsewhere.

use std::sync::Arc;
use std::time::{Duration, Instant};

use super::script::Answering;
use super::*;
use crate::job::no_waker;
use crate::state::modes::solve::SolveCommand;
use crate::state::{Action, Edit, Layer, ModeKind, Request, State, Tone, Transport};

impl State {
    fn in_lesson(lesson: &Arc<Lesson>) -> Self {
        let mut state = Self::new(Settings::default(), no_waker());
        state.apply(LessonAction::Open(Bookmark::start_of(lesson)).into());
        state.come_to_card();
        state
    }

    fn is_on_script(&self) -> bool {
        self.lessons.is_on_script(&self.workspace)
    }

    fn status(&self) -> Status {
        self.lessons.status(&self.workspace, true)
    }

    fn progress(&self) -> &LessonProgress {
        self.lessons.progress.as_ref().unwrap()
    }

    /// Waits for the card's facts and its step. What plays or counts by itself is not waited for.
    fn come_to_card(&mut self) -> &mut Self {
        let began = Instant::now();
        loop {
            self.tick(Duration::ZERO);
            let Some(progress) = &self.lessons.progress else { return self };
            if !progress.is_working() && (progress.view().plays || !self.shown().is_moving) {
                return self;
            }
            assert!(began.elapsed() < Duration::from_secs(30), "it never came to rest");
            std::thread::sleep(Duration::from_micros(200));
        }
    }

    fn send(&mut self, action: impl Into<Action>) -> &mut Self {
        self.apply(action.into());
        self.come_to_card()
    }

    fn all_words(&self) -> String {
        let words = self.progress().words();
        let [question, explanation] = [words.question, words.explanation].map(Option::unwrap_or_default);
        format!("{} {question} {} {explanation}", words.text, words.answers.join(" "))
    }

    /// The answers to the open question, and whether each is right.
    fn possible_answers(&self) -> Vec<(Action, bool)> {
        let findings = self.progress().findings().unwrap();
        match &self.progress().card().ask.as_ref().unwrap().answer {
            Answering::Click(fact) => {
                let right = findings.squares(*fact);
                self.setup()
                    .board
                    .squares()
                    .map(|square| (Action::Pick(square), right.contains(&square)))
                    .collect()
            }
            Answering::Choose(answers) => {
                assert_eq!(
                    answers.iter().filter(|answer| answer.is_right(findings)).count(),
                    1,
                    "{}",
                    self.all_words()
                );
                let action = |place| LessonAction::Choose(place).into();
                answers
                    .iter()
                    .enumerate()
                    .map(|(place, answer)| (action(place), answer.is_right(findings)))
                    .collect()
            }
        }
    }

    /// Gives every wrong answer and then a right one. Returns all that the card has said, with the right answer.
    fn play_card(&mut self) -> String {
        assert!(self.is_on_script(), "{}", self.all_words());
        let mut said = self.all_words();
        if self.progress().is_asking() {
            assert!(self.status().remark.is_empty(), "{said}");
            let answers = self.possible_answers();
            for (action, _) in answers.iter().filter(|(_, is_right)| !is_right) {
                let (tone, reason) = self.send(action.clone()).progress().words().verdict.unwrap();
                let is_a_reason = !reason.contains("It is not ") && !reason.contains('[');
                assert!(tone == Tone::Refusal && is_a_reason && self.is_on_script(), "{reason}");
            }
            let place = answers.iter().position(|(_, is_right)| *is_right).unwrap();
            if let Some(answer) = self.progress().words().answers.get(place) {
                said += &format!(" → {answer}.");
            }
            assert_eq!(
                self.send(answers[place].0.clone()).progress().words().verdict.unwrap().0,
                Tone::Success
            );
            assert!(self.is_on_script());
            said += &self.all_words();
        }
        assert!(!said.contains(['[', '…']), "{said}");
        format!("{said} {}", self.status().remark)
    }
}

/// Plays a lesson. For each card, `claims` has what it or the status must say, with `|` between the parts.
fn play(number: usize, claims: &[&str]) {
    let lesson = &COURSE[number - 1];
    assert_eq!(lesson.cards.len(), claims.len());
    let mut state = State::in_lesson(lesson);
    for (place, claims) in claims.iter().enumerate() {
        if place > 0 {
            state.send(LessonAction::Next);
        }
        let said = state.play_card();
        println!("{said}");
        assert!(claims.split('|').all(|claim| said.contains(claim)), "{claims} in: {said}");
    }
    assert!(state.send(LessonAction::Next).progress().at.is_recap() && !lesson.recap.is_empty());
    assert!(lesson.words.is_english());
}

#[test]
fn the_puzzle() {
    play(
        1,
        &[
            "all 64 squares",
            "it has 8 moves",
            "Try it",
            "13 light squares and 12 dark|→ Light|ends on a light",
            "all 12 fail|other 13",
            "→ No|a loop needs as many",
            "→ None",
            "2,223 times|six pieces",
        ],
    );
}

#[test]
fn backtracking() {
    play(
        2,
        &[
            "→ About 9,000|8,840 placements, and takes 8,815",
            "It tries d1",
            "After 21 squares|stuck on b2|to a4",
            "back to c4|It tries a3",
            "a tree",
            "7,312 placements",
            "The 21 calls",
            "→ The same|Exactly 8,840",
        ],
    );
}

#[test]
fn thrashing_and_pruning() {
    play(
        3,
        &[
            "→ About 8 million|8,250,733",
            "8,250,733",
            "h8 has been cut off since move 36",
            "still cut off, as it has been since move",
            "is hopeless",
            "8,250,733|→ About 1,000|Only 952",
            "304 tours|→ The same|All 304",
            "starts are still searching",
        ],
    );
}

#[test]
fn warnsdorffs_rule() {
    play(
        4,
        &[
            "It goes to a7",
            "It goes to f1",
            "→ Yes|in 64 placements",
            "→ Far short|22 squares missed",
            "→ All but one|From 63|from e6 alone",
            "with e6 marked",
            "stuck on a5",
            "just 110 placements",
        ],
    );
}

#[test]
fn repair_tiles_and_annealing() {
    play(
        5,
        &[
            "stuck on a5|b3, c6 and b7",
            "A tour from e6 to b2",
            "9 tiles",
            "4,096 squares, in 64 tiles|→ Fewer than 10",
            "→ Sometimes",
            "Link the end",
            "has 69 crossings|proved",
            "quarter-turn symmetry",
        ],
    );
}

#[test]
fn counting_tours() {
    play(
        6,
        &[
            "That is tour 1.",
            "→ About 300|There are 304",
            "1,728 in all",
            "→ About 7 million|6,637,920",
            "Cut the board",
            "165,575,218,320",
            "→ Months|19,591,828,170,979,904 (published",
            "an estimate",
        ],
    );
}

#[test]
fn find_the_bug() {
    play(
        7,
        &[
            "is right",
            "only 21 placements|→ It never steps back|a move to a2|never took a step back",
            "after 25 placements|→ It never clears a square|a2 is free",
            "→ Its test for done is wrong|one square short",
            "Your program",
        ],
    );
}

#[test]
fn diamonds_and_squares() {
    play(
        8,
        &[
            "the diamonds A and B",
            "b6 and c7 are equally good",
            "It goes to a4",
            "It goes to b2",
            "outwards first, to g7",
            "g4|h7|g8|d7",
            "whole tour",
            "never get stuck",
        ],
    );
}

#[test]
fn the_answer_to_a_bug_is_shown_at_the_step_of_its_fault() {
    let mut state = State::in_lesson(&COURSE[6]);
    for _ in 0..3 {
        state.send(LessonAction::Next).send(LessonAction::Next);
        while !state.shown().playback.unwrap().complete {
            state.come_to_card();
        }
        let fault = state.workspace.modes.solve.diagnosis().unwrap().fault.clone().unwrap();
        assert_eq!(state.shown().playback.unwrap().now, fault.step);
    }
    let sample = Lesson::read(include_bytes!("../../../tests/data/lesson-version-2.ron")).unwrap();
    assert!(State::in_lesson(&Arc::new(sample)).play_card().contains("→ It skips a move"));
}

#[test]
fn one_can_explore_come_back_and_leave_with_ones_own_settings() {
    let mut state = State::in_lesson(&COURSE[1]);
    for _ in 0..2 {
        state.send(LessonAction::Next);
    }
    let question = state.all_words();
    state.send(Transport::Jump(900));
    assert!(!state.is_on_script() && !state.status().remark.is_empty());
    let centre = crate::board::Square::new(2, 2);
    state.apply(Action::Pick(centre));
    assert_eq!(state.setup().start, Some(centre));
    state.apply(Action::Enter(ModeKind::Count));
    assert_eq!(state.all_words(), question);

    assert!(state.send(LessonAction::Return).is_on_script());
    assert_eq!(state.shown().playback.unwrap().now, 7);
    assert!(state.lessons.settings_to_keep(&state.workspace) == Settings::default());
    state.send(LessonAction::Leave);
    assert!(
        *state.settings() == Settings::default()
            && !state.setup().is_a_problem()
            && state.lessons.left_at.as_ref().unwrap().place == 1
    );
}

#[test]
fn a_view_that_is_copied_as_a_card_comes_back_as_it_was() {
    let mut state = State::new(Settings { start_paused: true, ..Settings::default() }, no_waker());
    let square = |name| crate::board::Size::CHESS.parse_square(name).unwrap();
    let edits: [Vec<Action>; 5] = [
        vec![
            Action::Choose(crate::solve::Strategy::Backtracking),
            Action::Pick(square("a8")),
            Transport::Jump(53).into(),
        ],
        vec![
            state.settings().changed(|settings| settings.toggle(Layer::Heat)),
            Action::Enter(ModeKind::Race),
        ],
        vec![
            Action::Enter(ModeKind::Solve),
            Edit::Symmetric(crate::board::Rotation::Half).into(),
            SolveCommand::Shuffle(4).into(),
        ],
        vec![
            Edit::Closed(false).into(),
            Edit::Paint { squares: [square("d4"), square("d5")].into(), hole: true }.into(),
        ],
        vec![Action::Enter(ModeKind::Play), Action::Pick(square("a1")), Action::Pick(square("b3"))],
    ];
    for actions in edits {
        for action in actions {
            state.act(action);
        }
        state.apply(LessonAction::CopyCard { shows_code: false }.into());
        let Some(Request::Copy(card)) = state.messages.requests.pop() else { panic!("nothing was copied") };
        let file = format!("Lesson(version: 1, title: \"Mine\", cards: [{card}])");
        let again = State::in_lesson(&Arc::new(
            Lesson::read(file.as_bytes()).unwrap_or_else(|error| panic!("{error}: {card}")),
        ));

        let described = |state: &State| {
            let status = state.status();
            (
                state.workspace.modes.kind(),
                state.setup().board.clone(),
                state.context().game().played.clone(),
                state.workspace.mode().sheet(state.context()).caption,
                status.facts,
            )
        };
        assert_eq!(described(&again), described(&state), "{card}");
        assert!(again.settings().layers == state.settings().layers);
    }
}

/// Has every kind of fact that is not a plain number. `WORDS` stands where a lesson gives its own.
const GERMAN: &str = r#"Lesson(version: 1, title: "Ecken", WORDS cards: [Card(
    view: View(board: "5", start: "a5", method: (strategy: "backtracking")),
    say: "Züge: {moves}. Frei: {missed}. Verloren: {cut-off}. Farbe: {colour}. Ende: {final-outcome}.
        Schritte: {final-placements}. Touren: {published-count}.",
    ask: Question(text: "Wohin?", answer: Click("next"), then: "Nach {next}."),
)])"#;

/// All that the lesson says and saves, with a wrong answer and then a right one.
fn take_german_lesson(words: &str) -> String {
    let lesson = Arc::new(Lesson::read(GERMAN.replace("WORDS", words).as_bytes()).unwrap());
    let mut state = State::in_lesson(&lesson);
    let mut said = vec![state.progress().words().heading];
    for square in [Square::new(0, 1), Square::new(2, 1)] {
        said.push(state.send(Action::Pick(square)).progress().words().verdict.unwrap().1);
    }
    said.push(state.all_words());
    said.push(state.send(LessonAction::Next).progress().words().heading);
    said.push(state.lessons.notebook.summary(&lesson));
    said.join("\n")
}

#[test]
fn a_lesson_in_another_language_gets_signs_or_its_own_words_and_no_english() {
    let said = take_german_lesson("");
    let words = said.split(|c: char| !c.is_alphabetic()).filter(|word| word.chars().count() > 1);
    for word in words {
        assert!(
            GERMAN.contains(word) && word.starts_with(char::is_uppercase) || word == "OEIS",
            "{word}: {said}"
        );
    }
    assert!(said.contains("Züge: b3, c4.") && said.contains("8\u{a0}840"), "{said}");

    let said = take_german_lesson(r#"words: {"and": "und", "light": "hell", "Right.": "Richtig."},"#);
    assert!(["b3 und c4", "Farbe: hell", "Richtig."].iter().all(|part| said.contains(part)), "{said}");
}

#[test]
fn the_lessons_of_every_format_are_still_told_in_english() {
    let samples: [&[u8]; 2] = [
        include_bytes!("../../../tests/data/lesson-version-1.ron"),
        include_bytes!("../../../tests/data/lesson-version-2.ron"),
    ];
    assert!(samples.iter().all(|sample| Lesson::read(sample).unwrap().words.is_english()));
}

#[test]
fn a_card_with_no_right_answer_says_so() {
    let sample = include_str!("../../../tests/data/lesson-version-1.ron")
        .replace("Click(\"moves\")", "Click(\"cut-off\")");
    let state = State::in_lesson(&Arc::new(Lesson::read(sample.as_bytes()).unwrap()));
    assert!(state.progress().words().verdict.unwrap().1.contains("no right answer"));
}

#[test]
fn a_damaged_lesson_gets_its_line_and_its_cause() {
    let sample = include_str!("../../../tests/data/lesson-version-1.ron");
    let mut state = State::in_lesson(&Arc::new(Lesson::read(sample.as_bytes()).unwrap()));
    assert!(state.play_card().contains("From a5 it has 2 moves"));

    let damage = [
        ("version: 1", "version: 4", "format version 4"),
        ("title:", "words: {\"und\": \"and\"}, title:", "not a word that the app puts"),
        ("start: \"a5\"", "start: \"a9\"", "a9"),
        ("board: \"5\"", "board: \"0\"", "side"),
        ("{#moves}", "{#movse}", "not a fact"),
        ("{here}", "{here", "not a fact"),
        ("Click(\"moves\")", "Click(\"placements\")", "cannot be clicked"),
        ("say:", "sya:", "sya"),
        ("final-outcome = found", "final-outcome is found", "no comparison"),
    ];
    for (good, bad, cause) in damage {
        let line = 1 + sample.lines().position(|line| line.contains(good)).unwrap();
        let error = Lesson::read(sample.replacen(good, bad, 1).as_bytes()).err().unwrap();
        assert!(error.line() == Some(line) && error.to_string().contains(cause), "{bad}: {error}");
    }
    for length in (0..sample.len() - 2).step_by(7) {
        assert!(Lesson::read(&sample.as_bytes()[..length]).is_err());
    }
}
