//! Whatever is written on a puzzle comes back, from its file and by Undo.

use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use crate::board::Square;
use crate::file::Document;
use crate::job::no_waker;
use crate::puzzle::Level;
use crate::state::modes::play::{PlayCommand, PuzzleCommand};
use crate::state::{Action, Edit, GameContent, ModeKind, Settings, State};
use crate::stop::Unwatched;

fn saved_and_opened(state: &State) -> GameContent {
    let mut file = Vec::new();
    state.document().draft().finish(&mut Unwatched).unwrap().document.write_ron(&mut file).unwrap();
    GameContent::of(&Document::from_bytes(&file).unwrap()).unwrap()
}

#[test]
fn any_entries_are_saved_whole_and_undone() {
    let mut random = Pcg64Mcg::seed_from_u64(22);
    for seed in 0..12 {
        let mut state = State::new(Settings::default(), no_waker());
        state.act(Action::Enter(ModeKind::Play)).act(Edit::Resize("5".parse().unwrap()));
        state.act(PlayCommand::MakePuzzle(Level::Medium, Some(seed)));
        if seed % 4 == 0 {
            state.act(PlayCommand::SetOwnPuzzle);
        }
        let squares: Vec<Square> = state.setup().board.squares().collect();
        let mut history = vec![state.context().game().entries.clone()];
        for _ in 0..80 {
            let square = *squares.choose(&mut random).unwrap();
            let number = random.random_range(0..=8);
            state.apply(match random.random_range(0..8) {
                0..3 => Action::Pick(square),
                3 | 4 => PuzzleCommand::Write { square, number }.into(),
                5 => PuzzleCommand::ToggleMark { square, number }.into(),
                6 => PuzzleCommand::Erase(square).into(),
                _ => PuzzleCommand::Hint.into(),
            });
            let game = state.context().game();
            let opened = saved_and_opened(&state);
            assert!(opened == *game && opened.effort.get().hints == game.effort.get().hints);
            history.push(game.entries.clone());
        }
        history.dedup();
        assert!(history.len() > 20 && state.document().is_unsaved());
        for entries in history.iter().rev().skip(1) {
            state.apply(Action::Undo);
            assert_eq!(&state.context().game().entries, entries);
        }
    }
}

#[test]
fn entries_and_a_puzzle_of_ones_own_come_back_after_a_kill() {
    let root = tempfile::tempdir().unwrap();
    let mut state = State::launch(root.path());
    state.act(Action::Enter(ModeKind::Play)).act(PlayCommand::SetOwnPuzzle);
    let [corner, next, centre] = [Square::new(0, 0), Square::new(0, 1), Square::new(2, 2)];
    let steps: [Action; 4] = [
        PuzzleCommand::Write { square: corner, number: 1 }.into(),
        PlayCommand::PlayOwnPuzzle.into(),
        PuzzleCommand::Write { square: centre, number: 9 }.into(),
        PuzzleCommand::ToggleMark { square: next, number: 4 }.into(),
    ];
    for step in steps {
        let before = state.act(step).context().game().clone();
        drop(state);
        state = State::launch(root.path());
        let after = state.context().game();
        assert!(after.entries == before.entries && after.puzzle == before.puzzle);
        assert!(after.is_setting == before.is_setting && state.document().is_unsaved());
    }
    assert_eq!(state.context().game().entries.marks.len(), 1);
}
