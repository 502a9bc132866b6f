//! Random actions, quits and kills. After each, whatever the user made is on screen, in a file or in the
//! recovery folder, unless they answered Discard.
//!
//! The test keeps its own list of what was made, and reads the files itself. It never asks what is saved.

use std::fs;
use std::path::{Path, PathBuf};

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::recovery::LESSON;
use super::*;
use crate::board::Board;
use crate::file::Document;
use crate::puzzle::Level;
use crate::state::modes::play::PlayCommand;
use crate::state::modes::solve::SolveCommand;

/// One thing that a user can make.
#[derive(Clone, Debug, PartialEq)]
enum Work {
    Holes(Board),
    Moves(Board, Vec<Square>),
    Note(String),
}

impl Work {
    fn is_in(&self, board: &Board, moves: &[Square], note: &str) -> bool {
        match self {
            Self::Holes(own) => own == board,
            Self::Moves(own, own_moves) => own.size() == board.size() && moves.starts_with(own_moves),
            Self::Note(own) => own == note,
        }
    }

    fn is_in_a_file_of(&self, folder: &Path) -> bool {
        let mut files =
            fs::read_dir(folder).unwrap().filter_map(|entry| Document::open(entry.unwrap().path()).ok());
        files.any(|file| self.is_in(file.tour.board(), &Vec::from_iter(file.tour.squares()), &file.note))
    }
}

struct User {
    state: State,
    random: Pcg64Mcg,
    root: tempfile::TempDir,
    /// What has been made in each document, and has not been seen in a file of the user's own.
    made: Vec<(DocumentId, Work)>,
    /// The documents of which the user has said Discard, while another question is open.
    discarded: Vec<DocumentId>,
    saved: Vec<PathBuf>,
}

impl User {
    fn new(seed: u64) -> Self {
        let root = tempfile::tempdir().unwrap();
        let random = Pcg64Mcg::seed_from_u64(seed);
        let state = State::launch(root.path());
        Self { state, random, root, made: Vec::new(), discarded: Vec::new(), saved: Vec::new() }
    }

    /// It waits for a puzzle to be made, but not for a search, which may play for ever.
    fn send(&mut self, action: impl Into<Action>) {
        self.state.act_until(action, |state| !state.shown().is_working);
    }

    fn moves(&self) -> Vec<Square> {
        let is_game = self.state.document().id().kind == DocumentKind::Game;
        if is_game { self.state.context().game().played.to_vec() } else { Vec::new() }
    }

    /// Takes `work` for the latest of its sort in the document in view. With `is_any` false, there is none.
    fn make(&mut self, work: Work, is_any: bool) {
        let id = self.state.document().id();
        let sort = std::mem::discriminant(&work);
        self.made.retain(|(other_id, other)| *other_id != id || std::mem::discriminant(other) != sort);
        if is_any {
            self.made.push((id, work));
        }
    }

    fn make_moves(&mut self) {
        let moves = self.moves();
        let is_any = moves.len() > 1;
        self.make(Work::Moves(self.state.setup().board.clone(), moves), is_any);
    }

    fn do_something(&mut self) {
        let board = self.state.setup().board.clone();
        let square = *Vec::from_iter(board.squares()).choose(&mut self.random).unwrap();
        match self.random.random_range(0..100) {
            0..25 => {
                let before = self.moves();
                let next =
                    before.last().map(|&head| Vec::from_iter(board.neighbours(head))).unwrap_or_default();
                let clicked = *next.choose(&mut self.random).unwrap_or(&square);
                self.act(Action::Pick(clicked));
                if self.moves() != before {
                    self.make_moves();
                }
            }
            25..33 if board.holes().len() < 3 => {
                self.act(Edit::Paint { squares: [square].into(), hole: true });
                if self.state.setup().board != board {
                    self.make(Work::Holes(self.state.setup().board.clone()), true);
                }
            }
            33..39 => {
                let note = self.random.random::<u64>().to_string();
                self.act(Action::Describe { title: String::new(), note: note.clone() });
                self.make(Work::Note(note), true);
            }
            39..45 => {
                // Undo and Redo are meant to take holes and moves off the board, but not a note.
                let action = if self.random.random() { Action::Undo } else { Action::Redo };
                self.send(action);
                self.make(Work::Holes(board), false);
                self.make(Work::Moves(self.state.setup().board.clone(), Vec::new()), false);
            }
            45..49 => self.relaunch(),
            _ => {
                let action = self.action_that_makes_nothing();
                self.act(action);
            }
        }
    }

    fn action_that_makes_nothing(&mut self) -> Action {
        use ModeKind::{Check, Play, Race, Solve};
        let random = &mut self.random;
        let is_game = self.state.workspace.modes.kind() == Play;
        match random.random_range(0..24) {
            0..5 => Action::Enter(*[Solve, Play, Play, Race, Check].choose(random).unwrap()),
            5 | 6 => Edit::Resize(["5", "6", "5x6"].choose(random).unwrap().parse().unwrap()).into(),
            7 => Edit::ClearHoles.into(),
            8 => Edit::Closed(random.random()).into(),
            9 => Transport::HOME.into(),
            10 if is_game => PlayCommand::MakePuzzle(Level::ALL[0], Some(1)).into(),
            11 if is_game => PlayCommand::Begin(None).into(),
            10 | 11 => {
                self.send(Action::Enter(Solve));
                self.state.act(Transport::Jump(3));
                SolveCommand::PlayOn.into()
            }
            12 => GalleryItem::ALL[7].open().unwrap().1,
            13 => FileAction::Paste(include_str!("../../../tests/data/version-1-game.ron").to_owned()).into(),
            14 if !self.saved.is_empty() => {
                FileAction::Open(vec![self.saved.choose(random).unwrap().clone()]).into()
            }
            14 | 15 => FileAction::Paste(LESSON.to_owned()).into(),
            16 => LessonAction::Open(Bookmark { lesson: COURSE[0].clone(), place: 2 }).into(),
            17 => LessonAction::Return.into(),
            18 | 19 => LessonAction::Leave.into(),
            20 | 21 => FileAction::Save.into(),
            _ => Action::Quit,
        }
    }

    /// Does something, and answers at random whatever it leads to.
    fn act(&mut self, action: impl Into<Action>) {
        let mut next = Some(action.into());
        while let Some(action) = next.take() {
            self.send(action);
            if self.state.has_quit() {
                self.forget_discarded();
                return self.relaunch();
            }
            if let Some((loss @ Loss::Document(id, _), pending)) = self.state.question() {
                match self.random.random_range(0..3) {
                    0 => next = Some(pending.after_saving(id)),
                    1 => {
                        self.discarded.push(id);
                        next = Some(pending.agreeing_to(loss));
                    }
                    _ => {}
                }
            } else if let Some(Request::FileDialog { purpose, .. }) = self.state.messages.requests.pop()
                && self.random.random_ratio(3, 4)
            {
                let path = self.root.path().join(format!("{}.ron", self.saved.len()));
                self.saved.push(path.clone());
                next = Some(FileAction::Chose { purpose, path, asked: true }.into());
            }
        }
        self.forget_discarded();
    }

    /// A document that is still on screen was not discarded after all, since a later question was cancelled.
    fn forget_discarded(&mut self) {
        let mut made = std::mem::take(&mut self.made);
        let has_quit = self.state.has_quit();
        made.retain(|(id, work)| !self.discarded.contains(id) || (!has_quit && self.is_on_screen(*id, work)));
        self.made = made;
        self.discarded.clear();
    }

    fn relaunch(&mut self) {
        // The old window has to let go of its folder first.
        self.state = State::paused(5, Strategy::Auto);
        self.state = State::launch(self.root.path());
    }

    fn is_on_screen(&self, id: DocumentId, work: &Work) -> bool {
        let documents = match &self.state.lessons.set_aside {
            Some(own) if !id.is_in_lesson => &own.documents,
            _ => &self.state.context().documents,
        };
        let document = documents.get(id.kind);
        let moves = if id.kind == DocumentKind::Game { &documents.game.content().played[..] } else { &[] };
        document.id() == id && work.is_in(&document.setup().board, moves, &document.label().note)
    }

    /// Work that is in no file of the user's has to be both on screen and in the recovery folder.
    fn assert_nothing_is_lost(&mut self, when: &str) {
        let root = self.root.path();
        self.made.retain(|(_, work)| !work.is_in_a_file_of(root));
        for (id, work) in &self.made {
            assert!(self.is_on_screen(*id, work), "{when}: {work:?} has gone from {id:?}");
            assert!(work.is_in_a_file_of(&root.join("unsaved/0")), "{when}: {work:?} of {id:?} has no copy");
        }
    }
}

#[test]
fn no_work_is_lost_unless_it_is_discarded() {
    // For a longer run: `SEEDS=500 cargo test no_work_is_lost`.
    let seeds = std::env::var("SEEDS").map_or(20, |seeds| seeds.parse().unwrap());
    let mut things_checked = 0;
    for seed in 0..seeds {
        let mut user = User::new(seed);
        for step in 0..120 {
            user.do_something();
            user.assert_nothing_is_lost(&format!("seed {seed}, step {step}"));
            things_checked += user.made.len();
        }
    }
    assert!(things_checked as u64 > 60 * seeds);
}
