//! What comes back at the next launch.

use std::fs;
use std::path::Path;

use super::*;
use crate::board::Board;
use crate::count::{Journal, Limits, Question, Tours, Workers};
use crate::puzzle::Level;
use crate::state::counting::{LongCount, costs};
use crate::state::modes::play::PlayCommand;
use crate::state::modes::solve::SolveCommand;
use crate::stop::Unwatched;

pub const LESSON: &str = include_str!("../../../tests/data/lesson-version-1.ron");

impl State {
    /// Starts on 5×5, with whatever was left under `root`.
    pub(super) fn launch(root: &Path) -> Self {
        let mut state = Self::paused(5, Strategy::Auto);
        state.recover_from(root);
        state.act(Action::Present(false));
        state
    }

    pub(super) fn has_quit(&self) -> bool {
        self.messages.requests.iter().any(|request| matches!(request, Request::Close))
    }

    /// Takes the open question off the screen, as any answer does.
    pub(super) fn question(&mut self) -> Option<(Loss, Pending)> {
        match self.messages.prompt.take()? {
            Prompt::Confirm { loss, pending } => Some((loss, pending)),
            _ => None,
        }
    }

    fn discard(&mut self) -> &mut Self {
        let (loss, pending) = self.question().unwrap();
        self.act(pending.agreeing_to(loss))
    }

    fn play(&mut self, squares: &str) -> &mut Self {
        self.visit(ModeKind::Play);
        for name in squares.split(' ') {
            self.click(name);
        }
        self
    }
}

fn long_count(size: &str) -> CountAction {
    let question = Question { board: Board::new(size.parse().unwrap()), tours: Tours::Closed };
    let costs = costs(&question).unwrap();
    CountAction::Begin(LongCount::new(question, costs))
}

#[test]
fn the_copies_that_the_second_release_left_come_back_whole() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("unsaved/0");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("tour.ron"), include_str!("../../../tests/data/release-0.2-unsaved-tour.ron"))
        .unwrap();
    fs::write(folder.join("game.ron"), include_str!("../../../tests/data/release-0.2-unsaved-game.ron"))
        .unwrap();

    // The second time, the files are this release's own.
    for _ in 0..2 {
        let state = State::launch(root.path());
        let documents = &state.context().documents;
        assert_eq!(state.workspace.modes.kind(), ModeKind::Play);
        assert_eq!(state.context().game().played[..], ["a1", "b3", "c5"].map(|name| state.square(name)));
        assert_eq!(documents.tour.setup().start, Some(state.square("e4")));
        for (document, title) in
            [(documents.get(DocumentKind::Tour), "My tour"), (&documents.game, "My game")]
        {
            assert!(document.setup().board.holes().eq([state.square("d5")]) && document.setup().goal.closed);
            assert!(document.label().title == title && document.is_unsaved());
        }
    }
}

#[test]
fn a_copy_that_cannot_be_read_is_put_aside_and_named() {
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("unsaved/0");
    fs::create_dir_all(&folder).unwrap();
    fs::write(folder.join("game.ron"), "KnightsTour(version: 99").unwrap();
    let mut state = State::launch(root.path());
    let message = state.notice();
    let (_, aside) = message.trim_end_matches('.').split_once("It is in ").unwrap();
    state.play("a1 b3");
    assert_eq!(fs::read_to_string(aside).unwrap(), "KnightsTour(version: 99");
}

#[test]
fn work_that_was_saved_or_discarded_does_not_come_back() {
    let root = tempfile::tempdir().unwrap();
    let save = FileAction::Chose { purpose: Purpose::Save, path: root.path().join("a.ron"), asked: true };
    State::launch(root.path()).play("a1 b3").act(save);
    assert!(State::launch(root.path()).context().game().played.is_empty());
    assert!(State::launch(root.path()).play("a1 b3").act(Action::Quit).discard().has_quit());
    assert!(State::launch(root.path()).context().game().played.is_empty());
}

#[test]
fn a_title_comes_back_on_the_tour_that_it_was_given_to() {
    let root = tempfile::tempdir().unwrap();
    let tour = |state: &State| state.workspace.modes.solve.run().unwrap().tour().cloned().unwrap();
    let mut state = State::launch(root.path());
    state
        .click("a1")
        .act(SolveCommand::Shuffle(3))
        .act(Action::Describe { title: "Mine".to_owned(), note: String::new() });
    let before = tour(&state);
    drop(state);
    assert_eq!(tour(State::launch(root.path()).act(Transport::END)), before);
}

#[test]
fn a_pasted_game_is_in_no_file() {
    let root = tempfile::tempdir().unwrap();
    let game = include_str!("../../../tests/data/version-1-game.ron");
    assert!(State::launch(root.path()).act(FileAction::Paste(game.to_owned())).document().is_unsaved());
    assert_eq!(State::launch(root.path()).context().game().played.len(), 3);
}

#[test]
fn each_window_keeps_its_own_work() {
    let root = tempfile::tempdir().unwrap();
    let mut first = State::launch(root.path());
    first.play("a1 b3");
    let mut second = State::launch(root.path());
    assert!(second.context().game().played.is_empty());
    second.play("e5 d3 c1");
    drop((first, second));

    let windows = [(); 3].map(|()| State::launch(root.path()));
    assert_eq!(windows.each_ref().map(|window| window.context().game().played.len()), [2, 3, 0]);
}

#[test]
fn a_count_a_class_a_puzzle_and_the_place_in_a_lesson_outlast_a_quit_and_a_kill() {
    for is_killed in [false, true] {
        let root = tempfile::tempdir().unwrap();
        let answer = root.path().join("answer.txt");
        fs::write(&answer, "1 4 7 10\n12 9 2 5\n3 6 11 8\n").unwrap();
        let mut state = State::launch(root.path());
        state.act(long_count("5x6"));
        assert_eq!(state.notice(), "The count of the closed tours of the 5×6 board is done.");
        state.act(Action::Mark(vec![Submission::Path(answer), Submission::Pasted("a1 a2".into())]));
        state.act(Edit::Resize("3x4".parse().unwrap()));
        state.visit(ModeKind::Play).act(PlayCommand::MakePuzzle(Level::ALL[0], Some(1)));
        let puzzle = state.context().game().puzzle.clone().unwrap();
        state.act(FileAction::Paste(LESSON.to_owned())).act(LessonAction::Next).act(LessonAction::Next);
        assert!(is_killed || state.act(Action::Quit).has_quit());
        drop(state);

        let mut state = State::launch(root.path());
        assert!(state.messages.notice.is_none() && state.shown().awaits_a_start, "the first screen is calm");
        assert_eq!(state.lessons.left_at.as_ref().unwrap().offer_to_resume(), "Resume Corners, card 2");
        assert!(!state.lessons.notebook.is_empty());
        assert_eq!(state.context().game().puzzle, Some(puzzle));
        let marking = state.visit(ModeKind::Check).workspace.modes.check.marking().unwrap();
        assert_eq!((marking.rows.len(), marking.total(crate::check::Verdict::Tour)), (2, 1));
        let open_the_count = state.context().long_counts.all()[0].open();
        state.visit(ModeKind::Solve).apply(open_the_count.into());
        assert_eq!(state.workspace.modes.count.counts(state.context()).unwrap().figure().unwrap(), "8 loops");
    }
}

#[test]
fn a_long_count_goes_on_by_itself_after_a_quit_or_a_kill_but_not_after_a_stop() {
    for ending in ["quit", "kill", "stop"] {
        let root = tempfile::tempdir().unwrap();
        let mut state = State::launch(root.path());
        state.apply(long_count("6x400").into());
        while state.recovery.as_ref().is_some_and(Recovery::is_writing) {
            state.tick(Duration::ZERO);
        }
        if ending == "stop" {
            state.act(CountAction::Stop);
        } else if ending == "quit" {
            state.apply(Action::Quit);
            let (loss, pending) = state.question().unwrap();
            state.apply(pending.agreeing_to(loss));
            assert!(state.has_quit());
        }
        drop(state);

        let mut state = State::paused(5, Strategy::Auto);
        state.recover_from(root.path());
        let subject = state.context().long_counts.running().map(Counts::subject);
        assert_eq!(
            subject.as_deref(),
            (ending != "stop").then_some("closed tours of the 6×400 board"),
            "{ending}"
        );
    }
}

#[test]
fn a_long_count_takes_the_parts_that_its_journal_has() {
    let root = tempfile::tempdir().unwrap();
    let question = Question { board: Board::new("6".parse().unwrap()), tours: Tours::Closed };
    let journal = Journal::new(root.path().join("journal"));
    let share = |workers: &Workers| journal.count_share(&[question], "1/2".parse().unwrap(), workers);
    Limits::default().run(&mut Unwatched, share).unwrap();

    let mut state = State::launch(root.path());
    let counts = &state.act(long_count("6")).context().long_counts.all()[0];
    assert_eq!(counts.figure().unwrap(), "9,862 loops");
    assert_eq!(counts.status().facts.to_string(), "exactly, in several runs");
}

#[test]
fn cancelling_any_question_before_quitting_leaves_everything_as_it_was() {
    let root = tempfile::tempdir().unwrap();
    let mut state = State::launch(root.path());
    state.act(Action::Describe { title: "Mine".to_owned(), note: String::new() }).play("a1 b3");
    state.apply(long_count("6x400").into());
    state.apply(Action::Quit);
    for _ in ["the count", "the tour"] {
        let (loss, pending) = state.question().unwrap();
        state.apply(pending.agreeing_to(loss));
    }
    assert!(state.question().is_some() && !state.has_quit());
    assert!(state.context().long_counts.running().is_some() && state.context().documents.tour.is_unsaved());
}

#[test]
fn an_answer_and_a_chosen_path_hold_only_for_the_work_that_they_were_given_for() {
    let root = tempfile::tempdir().unwrap();
    let mut state = State::launch(root.path());
    let (loss, pending) = state.play("a1 b3").act(Action::Quit).question().unwrap();
    assert!(state.click("c5").act(pending.agreeing_to(loss)).question().is_some());

    let path = root.path().join("game.ron");
    state.act(FileAction::Save).visit(ModeKind::Solve);
    state.act(FileAction::Chose { purpose: Purpose::Save, path: path.clone(), asked: true });
    assert!(!path.exists());
}

#[test]
fn a_lesson_leaves_the_documents_as_they_were() {
    let root = tempfile::tempdir().unwrap();
    let path = root.path().join("well.ron");
    fs::write(&path, include_str!("../../../tests/data/version-1-squares.ron")).unwrap();
    let mut state = State::launch(root.path());
    state.play("a1 b3 c5 e4").act(FileAction::Open(vec![path.clone()])).act(Transport::Jump(3));
    let label = state.document().label().clone();

    state.act(FileAction::Paste(LESSON.to_owned()));
    assert!(state.lessons.progress.is_some() && state.act(Action::Quit).question().is_some());
    state.act(LessonAction::Leave);
    assert!(*state.document().label() == label && label.has_title_or_note());
    assert_eq!((state.document().path(), state.step()), (Some(path.as_path()), Some(3)));
    assert_eq!(state.context().game().played.len(), 4);
}
