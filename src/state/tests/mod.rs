//! What actions do to the state, with no window.

mod lost_work;
mod pseudocode;
mod puzzle;
mod recovery;

use std::time::{Duration, Instant};

use super::*;
use crate::board::{Size, Square};
use crate::job::no_waker;
use crate::solve::{Method, Setting, Standing, Step, Strategy};

impl State {
    /// A square board, on which searches wait to be played.
    fn paused(side: u16, strategy: Strategy) -> Self {
        let mut settings =
            Settings { size: Size::new(side, side).unwrap(), start_paused: true, ..Settings::default() };
        settings.method.strategy = strategy;
        Self::new(settings, no_waker())
    }

    /// Applies an action, and waits for all that it sets going.
    pub(super) fn act(&mut self, action: impl Into<Action>) -> &mut Self {
        self.act_until(action, |state| !state.is_working())
    }

    /// Applies an action, and waits until `is_done` and every file is written.
    fn act_until(&mut self, action: impl Into<Action>, is_done: fn(&Self) -> bool) -> &mut Self {
        self.apply(action.into());
        let began = Instant::now();
        loop {
            self.tick(Duration::from_secs(1));
            let is_writing = self.files.is_busy() || self.recovery.as_ref().is_some_and(Recovery::is_writing);
            if is_done(self) && !is_writing {
                return self;
            }
            assert!(began.elapsed() < Duration::from_secs(30), "it never came to rest");
            std::thread::sleep(Duration::from_micros(100));
        }
    }

    fn click(&mut self, name: &str) -> &mut Self {
        let square = self.square(name);
        self.act(Action::Pick(square))
    }

    fn visit(&mut self, mode: ModeKind) -> &mut Self {
        self.act(Action::Enter(mode))
    }

    fn square(&self, name: &str) -> Square {
        self.setup().board.size().parse_square(name).unwrap()
    }

    fn step(&self) -> Option<u64> {
        Some(self.shown().playback?.now)
    }

    fn notice(&self) -> String {
        self.messages.notice.as_ref().unwrap().text.to_string()
    }

    fn headline(&self) -> String {
        self.workspace.mode().status(self.context(), true).headline
    }
}

#[test]
fn a_run_waits_behind_other_modes_until_the_setup_changes() {
    let mut state = State::paused(5, Strategy::Backtracking);
    state.click("a5").act(Transport::Jump(40));
    for &mode in ModeKind::ALL {
        state.apply(Action::Enter(mode));
        assert_eq!(state.visit(ModeKind::Solve).step(), Some(40), "{mode:?}");
    }
    state.visit(ModeKind::Count).click("c3");
    assert!(state.workspace.modes.solve.run().is_none());
    assert_eq!(state.visit(ModeKind::Solve).step(), Some(1));
}

#[test]
fn the_same_square_or_another_method_starts_the_search_again() {
    let mut state = State::paused(5, Strategy::Backtracking);
    assert_eq!(state.click("a5").act(Transport::Jump(40)).click("a5").step(), Some(1));
    let warnsdorff = state.settings().changed(|settings| settings.method.strategy = Strategy::Warnsdorff);
    assert_eq!(state.act(Transport::Jump(40)).act(warnsdorff).step(), Some(1));
    let faster = state.settings().changed(|settings| settings.speed = Speed::FlatOut);
    assert_eq!(state.act(Transport::Jump(20)).act(faster).step(), Some(20));
}

#[test]
fn a_stopped_search_plays_again_from_its_start() {
    let mut state = State::paused(5, Strategy::Backtracking);
    assert_eq!(state.click("a5").act(Transport::Jump(9)).act(Transport::Stop).headline(), "Stopped");
    assert_eq!(state.act(Transport::PlayOrPause).headline(), "Found");
}

#[test]
fn a_race_starts_again_with_other_entrants_and_waits_behind_other_modes() {
    let mut state = State::paused(5, Strategy::Auto);
    state.visit(ModeKind::Race).click("a5").act(Transport::Jump(12));
    assert_eq!(state.step(), Some(12));
    let entrants = Strategy::ALL[..5].iter().copied().map(Method::new).collect();
    let more_entrants = state.settings().changed(|settings| settings.entrants = entrants);
    assert_eq!(state.act(more_entrants).step(), Some(1));
    assert_eq!(state.workspace.panes().len(), 5);
    assert_eq!(state.act(Transport::Jump(7)).visit(ModeKind::Solve).visit(ModeKind::Race).step(), Some(7));
}

#[test]
fn finished_surveys_and_counts_are_kept_as_long_as_they_are_true() {
    let mut state = State::paused(5, Strategy::Warnsdorff);
    state.visit(ModeKind::Count).visit(ModeKind::EveryStart).click("c3");
    assert_eq!(state.workspace.modes.kind(), ModeKind::Solve);
    assert!(state.workspace.modes.every_start.survey().unwrap().is_whole());
    assert_eq!(state.workspace.modes.count.counts(state.context()).unwrap().figure().unwrap(), "1,728");
    state.act(Edit::Closed(true));
    assert!(state.workspace.modes.every_start.survey().is_none());
    assert!(state.workspace.modes.count.counts(state.context()).is_none());
}

#[test]
fn a_click_on_a_hole_only_says_so() {
    for &mode in ModeKind::ALL {
        let mut state = State::paused(5, Strategy::Warnsdorff);
        state.apply(Action::Enter(mode));
        if state.shown().tools.is_empty() {
            continue;
        }
        state.act(Edit::Paint { squares: [state.square("c3")].into(), hole: true }).click("c3");
        assert_eq!(state.workspace.modes.kind(), mode);
        assert_eq!(state.notice(), "c3 is a hole.");
    }
}

#[test]
fn leaving_a_mode_ends_its_background_work() {
    let mut state = State::paused(12, Strategy::Backtracking);
    state.apply(Action::Enter(ModeKind::EveryStart));
    assert!(state.is_working());
    state.apply(Action::Enter(ModeKind::Play));
    assert!(state.workspace.modes.every_start.survey().is_none());
}

#[test]
fn undo_acts_on_the_document_in_view_and_never_changes_the_mode() {
    let mut state = State::paused(5, Strategy::Auto);
    state.click("c3").visit(ModeKind::Play).click("a1").click("b3").visit(ModeKind::Count).act(Action::Undo);
    assert_eq!((state.workspace.modes.kind(), state.setup().start), (ModeKind::Count, None));
    assert_eq!(state.context().game().played.len(), 2);

    state.act(Action::Redo).visit(ModeKind::Play).act(Action::Undo).act(Action::Undo).act(Action::Undo);
    assert_eq!((state.workspace.modes.kind(), state.context().game().played.len()), (ModeKind::Play, 0));
    assert_eq!(state.context().tour().setup.start, Some(state.square("c3")));
    assert_eq!(state.act(Action::Redo).act(Transport::END).headline(), "Complete");
}

#[test]
fn undo_brings_back_an_opened_tour_of_over_a_million_squares() {
    let size = Size::new(1002, 1002).unwrap();
    let problem = crate::solve::Problem::new(crate::board::Board::new(size), Square::new(0, 0)).unwrap();
    let tour = Method::default().solve(&problem).unwrap().outcome.path().unwrap().clone();
    let opened = Opened::new(crate::file::Document::new(tour.clone()), Showing::Tour);
    let mut state = State::paused(5, Strategy::Auto);
    for action in [Action::Show(opened.into()), Edit::Resize(Size::CHESS).into(), Action::Undo] {
        state.apply(action);
    }
    assert!(state.context().tour().opened_path().unwrap().document.tour == tour);
}

#[test]
fn an_illegal_move_changes_nothing_and_says_why() {
    let mut state = State::paused(5, Strategy::Auto);
    state.visit(ModeKind::Play).act(Edit::End(Some(Square::new(2, 1)))).click("a1").click("c2");
    assert!(state.click("c3").notice().contains("knight's move"));
    assert!(
        state
            .act(super::modes::play::PlayCommand::ToggleBlindfold)
            .click("a1")
            .notice()
            .contains("visited already")
    );
    assert!(state.act(Action::Undo).click("b3").notice().contains("is the end"));
    assert_eq!(state.context().game().played.len(), 1);
}

/// Every strategy, and those that have options with all of them on.
fn methods() -> Vec<Method> {
    let mut methods = Vec::new();
    for &strategy in Strategy::ALL {
        let plain = Method::new(strategy);
        methods.push(plain);
        if strategy.reads(Setting::DepthFirst) || strategy.reads(Setting::Rule) {
            methods.push(plain.with_pruning(true));
            for rule in ["-edge,next-least,-centre", "random"] {
                let ordered = plain.with_rule(rule.parse().unwrap()).with_pruning(true);
                methods.push(Method { find_all: true, ..ordered });
            }
        }
    }
    methods
}

#[test]
fn every_strategy_explains_every_step_and_lights_a_line_for_it() {
    for method in methods() {
        let mut state = State::paused(6, method.strategy);
        state.workspace.context.settings.method = method;
        state.click("d3");
        let pseudocode = (method.strategy.about().pseudocode)(&method);
        for _ in 0..60 {
            state.act(Transport::Forward);
            let run = state.workspace.modes.solve.run().unwrap();
            let sentences = run.sentences(&state.setup().board, state.shown().notation).join(" ");
            let beat = run.beat();
            assert!(sentences.ends_with('.'), "{method:?}");
            assert!(
                pseudocode.iter().any(|(_, beats)| beats.contains(&beat.unwrap())),
                "{method:?}: {beat:?}"
            );
        }
    }
}

#[test]
fn the_words_name_the_move_that_the_marks_show_and_stay_short() {
    for method in methods() {
        let mut state = State::paused(8, method.strategy);
        state.workspace.context.settings.method = method;
        state.workspace.context.settings.notation.naming = crate::board::Naming::RowAndColumn;
        state.click("e6");
        let longest = if method == Method::new(method.strategy) { 160 } else { 240 };
        for _ in 0..80 {
            let run = state.workspace.modes.solve.run().unwrap();
            let board = &state.setup().board;
            let words = run.sentences(board, state.shown().notation).join(" ");
            assert!(words.len() <= longest, "{words}");
            let marks = run.marks(board, state.shown().notation);
            for chosen in marks.candidates.iter().filter(|candidate| candidate.standing == Standing::Chosen) {
                assert!(words.contains(&state.context().name(state.setup(), chosen.square)), "{words}");
                assert!(!words.contains("went"), "{words}");
            }
            let is_pruned = matches!(run.timeline.step(run.timeline.cursor() + 1), Some(Step::Prune(_)));
            assert_eq!(is_pruned, !marks.doomed.is_empty(), "{words}");
            state.act(Transport::Forward);
        }
    }
}

#[test]
fn pseudocode_fits_the_panel_and_costs_need_no_caret() {
    for method in methods() {
        let about = method.strategy.about();
        for (line, _) in (about.pseudocode)(&method) {
            assert!(line.chars().count() <= 30, "{line}");
        }
        assert!(!about.cost.contains('^'), "{}", about.cost);
    }
}
