//! A copy of unsaved work, kept on disk in case the program ends without being asked to.
//!
//! Each running window locks a numbered folder, and keeps `tour.ron` and `game.ron` in it for as long as
//! work is at risk. A lock ends with its process. So files in a folder that can be locked were left behind.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{DocumentKind, Draft};
use crate::file::{self, Document};
use crate::job::Job;
use crate::state::setup::Opened;
use crate::state::{Editor, Notice, Setup, Showing, State};

/// No more windows than this are looked for.
const MOST_FOLDERS: usize = 100;
const KINDS: [DocumentKind; 2] = [DocumentKind::Tour, DocumentKind::Game];

/// This window's folder, and what it holds.
pub struct Recovery {
    folder: PathBuf,
    _lock: File,
    /// What the files hold, or will once the job is done. With nothing at risk, there are none.
    kept: Option<Work>,
    job: Option<Job<Result<(), String>>>,
}

/// All that the files depend on.
#[derive(PartialEq)]
struct Work {
    setup: Setup,
    /// The title and the note of the tour, and of the game.
    words: [(String, String); 2],
}

impl Recovery {
    /// Locks a folder under `root`: one with work left in it if there is any, or else the first free one.
    fn claim(root: &Path) -> Option<Self> {
        let folders: Vec<PathBuf> = (0..MOST_FOLDERS).map(|number| root.join(number.to_string())).collect();
        let left_behind = folders.iter().filter(|folder| path_of(folder, DocumentKind::Tour).exists());
        for folder in left_behind.chain(&folders) {
            if let Ok(lock) = lock(folder) {
                return Some(Self { folder: folder.clone(), _lock: lock, kept: None, job: None });
            }
        }
        None
    }

    fn read(&self, kind: DocumentKind) -> Option<Document> {
        Document::open(path_of(&self.folder, kind)).ok()
    }
}

fn lock(folder: &Path) -> io::Result<File> {
    fs::create_dir_all(folder)?;
    let lock = File::create(folder.join("lock"))?;
    lock.try_lock()?;
    Ok(lock)
}

fn path_of(folder: &Path, kind: DocumentKind) -> PathBuf {
    folder.join(kind.noun()).with_extension("ron")
}

fn remove_files(folder: &Path) {
    for kind in KINDS {
        // Mostly there is no such file.
        let _ = fs::remove_file(path_of(folder, kind));
    }
}

impl State {
    /// Brings back any work that was left under `root`, and from now on keeps unsaved work there.
    pub fn keep_unsaved_work_in(&mut self, root: &Path) {
        let Some(mut recovery) = Recovery::claim(root) else { return };
        if let Some(tour) = recovery.read(DocumentKind::Tour) {
            self.bring_back(tour, recovery.read(DocumentKind::Game));
            recovery.kept = Some(self.work());
        }
        self.files.recovery = Some(recovery);
    }

    fn bring_back(&mut self, tour: Document, game: Option<Document>) {
        let mut setup = Setup::new(tour.tour.board().clone());
        setup.start = tour.tour.start();
        setup.goal = tour.goal;
        self.files.tour.describe_unless_blank(&tour);
        if tour.tour.len() > 1 {
            setup.opened = Some(Arc::new(Opened::new(tour, Showing::Tour)));
        }
        let mut kind = DocumentKind::Tour;
        if let Some(game) = game {
            // The game is written first, so after a crash between the two it is the newer.
            if *game.tour.board() != setup.board {
                setup = Setup::new(game.tour.board().clone());
            }
            setup.goal = game.goal;
            setup.puzzle = game.puzzle.clone();
            setup.played = game.tour.squares().collect();
            self.files.game.describe_unless_blank(&game);
            if self.files.has_unsaved_game(&setup) {
                kind = DocumentKind::Game;
            }
        }
        self.files.tour.is_unsaved = true;
        self.editor = Editor::new(setup);
        self.enter(kind.home());
        self.follow_setup();
        self.messages.notice =
            Some(Notice::warning("This work was not saved last time, so it has been brought back."));
    }

    fn work(&self) -> Work {
        let words =
            KINDS.map(|kind| (self.files.info(kind).title.clone(), self.files.info(kind).note.clone()));
        Work { setup: self.setup().clone(), words }
    }

    /// Brings the copy up to date. One write runs at a time, and the next takes in all that changed meanwhile.
    pub(in crate::state) fn update_recovery(&mut self) {
        let Some(mut recovery) = self.files.recovery.take() else { return };
        if let Some(result) = recovery.job.as_ref().and_then(Job::poll) {
            recovery.job = None;
            if let Ok(Err(cause)) = result {
                let warning = format!("No safety copy of your work can be kept: {cause}. Save it soon.");
                self.messages.notice = Some(Notice::warning(warning));
                // One warning is enough, so it is not tried again.
                return;
            }
        }
        let work = if self.files.has_unsaved_handiwork(self.setup()) { Some(self.work()) } else { None };
        if recovery.job.is_none() && recovery.kept != work {
            recovery.job = Some(self.write_copy(recovery.folder.clone(), work.is_some()));
            recovery.kept = work;
        }
        self.files.recovery = Some(recovery);
    }

    fn write_copy(&self, folder: PathBuf, is_at_risk: bool) -> Job<Result<(), String>> {
        let context = self.context();
        let game = self.modes.draft(DocumentKind::Game, &context);
        // A search can be run again from its start.
        let tour = match &self.setup().opened {
            Some(opened) if opened.showing != Showing::Demonstration => {
                self.modes.draft(DocumentKind::Tour, &context)
            }
            _ => Draft::of_start(&context),
        };
        Job::spawn(&self.waker, move |outbox| {
            if !is_at_risk {
                remove_files(&folder);
                return Ok(Ok(()));
            }
            let mut write = |kind, draft: Draft| {
                let document = draft.finish(outbox)?.document;
                document.save(path_of(&folder, kind)).map_err(|error| file::cause(&error))
            };
            Ok(write(DocumentKind::Game, game).and_then(|()| write(DocumentKind::Tour, tour)))
        })
    }

    /// The user has saved or discarded everything, and the program is about to end.
    pub(super) fn end_recovery(&mut self) {
        if let Some(recovery) = self.files.recovery.take() {
            if let Some(job) = &recovery.job {
                job.wait();
            }
            remove_files(&recovery.folder);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Square;
    use crate::job::no_waker;
    use crate::state::{Action, Edit, FileAction, ModeKind, Settings};

    fn launch(root: &Path) -> State {
        let mut state = State::new(Settings::default(), no_waker());
        state.keep_unsaved_work_in(root);
        state
    }

    /// Applies the actions, and waits until the copy is up to date.
    fn act(state: &mut State, actions: impl IntoIterator<Item = Action>) {
        for action in actions {
            state.apply(action);
        }
        while state.files.recovery.as_ref().is_some_and(|recovery| recovery.job.is_some())
            || state.files.is_busy()
        {
            state.tick(std::time::Duration::ZERO);
        }
    }

    fn play(state: &mut State, squares: &[(u16, u16)]) {
        act(state, [Action::Enter(ModeKind::Play)]);
        act(state, squares.iter().map(|&(row, col)| Action::Pick(Square::new(row, col))));
    }

    #[test]
    fn a_game_on_a_painted_board_comes_back_after_every_crash() {
        let root = tempfile::tempdir().unwrap();
        let mut state = launch(root.path());
        let paint = Edit::Paint { squares: [Square::new(3, 3)].into(), hole: true };
        act(&mut state, [paint.into(), Edit::Start(Square::new(1, 1)).into(), Edit::Closed(true).into()]);
        play(&mut state, &[(0, 0), (2, 1), (4, 2)]);
        act(&mut state, [FileAction::Describe { title: "Mine".to_owned(), note: String::new() }.into()]);
        let setup = state.setup().clone();

        for _ in 0..2 {
            drop(state);
            state = launch(root.path());
            act(&mut state, []);
            assert!(*state.setup() == setup && state.is_at_risk() && state.is_unsaved());
            assert_eq!((state.modes.kind(), state.info().title.as_str()), (ModeKind::Play, "Mine"));
        }
    }

    #[test]
    fn a_puzzle_comes_back_with_its_progress() {
        let root = tempfile::tempdir().unwrap();
        let mut state = launch(root.path());
        let saved = include_str!("../../../tests/data/version-2-puzzle.ron");
        act(&mut state, [FileAction::Paste(saved.to_owned()).into()]);
        play(&mut state, &[(0, 1)]);
        let game = state.setup().game();
        assert!(game.puzzle.is_some() && game.played.len() == 4);

        drop(state);
        let state = launch(root.path());
        assert!(state.setup().game() == game && state.modes.kind() == ModeKind::Play);
    }

    #[test]
    fn work_that_was_saved_or_discarded_does_not_come_back() {
        let root = tempfile::tempdir().unwrap();
        let save = FileAction::Chose {
            purpose: crate::state::Purpose::Save,
            path: root.path().join("a.ron"),
            asked: true,
        };
        for ending in [save, FileAction::DiscardThen(Box::new(FileAction::Quit))] {
            let mut state = launch(root.path());
            play(&mut state, &[(0, 0), (2, 1)]);
            act(&mut state, [ending.into()]);
            drop(state);
            assert!(launch(root.path()).setup().played.is_empty());
        }
    }

    #[test]
    fn each_window_keeps_its_own_work() {
        let root = tempfile::tempdir().unwrap();
        let mut first = launch(root.path());
        play(&mut first, &[(0, 0), (2, 1)]);
        let mut second = launch(root.path());
        assert!(second.setup().played.is_empty());
        play(&mut second, &[(7, 7), (5, 6), (3, 5)]);
        drop((first, second));

        let windows = [launch(root.path()), launch(root.path()), launch(root.path())];
        assert_eq!(windows.each_ref().map(|window| window.setup().played.len()), [2, 3, 0]);
    }
}
