//! What actions do to the state, with no window.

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
        self.apply(action.into());
        let began = Instant::now();
        loop {
            self.tick(Duration::from_secs(1));
            if !self.is_working() {
                return self;
            }
            assert!(began.elapsed() < Duration::from_secs(30), "it never came to rest");
            std::thread::yield_now();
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
        Some(self.mode().playback()?.now)
    }

    fn headline(&self) -> String {
        self.mode().status(&self.context(), true).headline
    }
}

#[test]
fn a_run_waits_behind_other_modes_until_the_setup_changes() {
    let mut state = State::paused(5, Strategy::Backtracking);
    state.click("a5").act(Transport::Jump(40));
    for mode in ModeKind::ALL {
        state.apply(Action::Enter(mode));
        assert_eq!(state.visit(ModeKind::Solve).step(), Some(40), "{mode:?}");
    }
    state.visit(ModeKind::Count).click("c3");
    assert!(state.modes.solve.run().is_none());
    assert_eq!(state.visit(ModeKind::Solve).step(), Some(1));
}

#[test]
fn the_same_square_or_another_method_starts_the_search_again() {
    let mut state = State::paused(5, Strategy::Backtracking);
    assert_eq!(state.click("a5").act(Transport::Jump(40)).click("a5").step(), Some(1));
    let warnsdorff = state.settings.changed(|settings| settings.method.strategy = Strategy::Warnsdorff);
    assert_eq!(state.act(Transport::Jump(40)).act(warnsdorff).step(), Some(1));
    let faster = state.settings.changed(|settings| settings.speed = Speed::FlatOut);
    assert_eq!(state.act(Transport::Jump(20)).act(faster).step(), Some(20));
}

#[test]
fn a_stopped_search_plays_again_from_its_start() {
    let mut state = State::paused(5, Strategy::Backtracking);
    assert_eq!(state.click("a5").act(Transport::Jump(9)).act(Transport::Stop).headline(), "Stopped");
    assert_eq!(state.act(Transport::PlayOrPause).headline(), "Found");
}

#[test]
fn a_race_starts_again_with_other_entrants_and_ends_with_its_mode() {
    let mut state = State::paused(5, Strategy::Auto);
    state.visit(ModeKind::Race).click("a5").act(Transport::Jump(12));
    assert_eq!(state.step(), Some(12));
    let entrants = Strategy::ALL[..5].iter().copied().map(Method::new).collect();
    assert_eq!(state.act(ModeAction::Entrants(entrants)).step(), Some(1));
    assert_eq!(state.mode().panes(&state.context()).len(), 5);
    state.visit(ModeKind::Solve);
    assert!(state.modes.race.table(&state.context()).is_none());
}

#[test]
fn finished_surveys_and_counts_are_kept_as_long_as_they_are_true() {
    let mut state = State::paused(5, Strategy::Warnsdorff);
    state.visit(ModeKind::Count).visit(ModeKind::EveryStart).click("c3");
    assert_eq!(state.modes.kind(), ModeKind::Solve);
    assert!(state.modes.every_start.survey().unwrap().is_whole());
    assert_eq!(state.modes.count.counts(&state.context()).unwrap().figure().unwrap(), "1,728");
    state.act(Edit::Closed(true));
    assert!(
        state.modes.every_start.survey().is_none() && state.modes.count.counts(&state.context()).is_none()
    );
}

#[test]
fn a_click_on_a_hole_only_says_so() {
    let mut state = State::paused(5, Strategy::Warnsdorff);
    state.act(Edit::Paint { squares: [state.square("c3")].into(), hole: true });
    for mode in ModeKind::ALL {
        if state.modes.get(mode).tools().is_empty() {
            continue;
        }
        state.visit(mode).act(Action::Notify(None)).click("c3");
        assert_eq!(state.modes.kind(), mode);
        assert_eq!(state.messages.notice.as_ref().unwrap().text.to_string(), "c3 is a hole.");
    }
}

#[test]
fn leaving_a_mode_ends_its_background_work() {
    let mut state = State::paused(12, Strategy::Backtracking);
    state.apply(Action::Enter(ModeKind::EveryStart));
    assert!(state.modes.has_background_work());
    state.apply(Action::Enter(ModeKind::Play));
    assert!(!state.modes.has_background_work());
}

#[test]
fn undoing_a_move_goes_back_to_the_game() {
    let mut state = State::paused(5, Strategy::Auto);
    state.visit(ModeKind::Play).click("a1").click("b3").visit(ModeKind::Count).act(Action::Undo);
    assert_eq!(state.modes.kind(), ModeKind::Play);
    assert_eq!(state.setup().played[..], [state.square("a1")]);
    assert_eq!(state.act(Transport::Forward).setup().played.len(), 2);
    assert_eq!(state.act(Transport::END).headline(), "Complete");
}

#[test]
fn an_illegal_move_changes_nothing_and_says_why() {
    let mut state = State::paused(5, Strategy::Auto);
    state.act(Edit::End(Some(Square::new(2, 1)))).visit(ModeKind::Play).click("a1").click("c2");
    for (square, why) in [("c3", "knight's move"), ("a1", "visited already")] {
        assert!(
            state.click(square).messages.notice.as_ref().unwrap().text.to_string().contains(why),
            "{square}"
        );
    }
    assert!(
        state
            .act(Action::Undo)
            .click("b3")
            .messages
            .notice
            .as_ref()
            .unwrap()
            .text
            .to_string()
            .contains("is the end")
    );
    assert_eq!(state.setup().played.len(), 1);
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
        state.settings.method = method;
        state.click("d3");
        let pseudocode = (method.strategy.about().pseudocode)(&method);
        for _ in 0..60 {
            state.act(Transport::Forward);
            let run = state.modes.solve.run().unwrap();
            let sentences = run.sentences(&state.setup().board, state.notation()).join(" ");
            let beat = run.beat();
            assert!(sentences.ends_with('.'), "{method:?}");
            assert!(pseudocode.iter().any(|&(_, line)| line == beat), "{method:?}: {beat:?}");
        }
    }
}

#[test]
fn the_words_name_the_move_that_the_marks_show_and_stay_short() {
    for method in methods() {
        let mut state = State::paused(8, method.strategy);
        state.settings.method = method;
        state.settings.notation.naming = crate::board::Naming::RowAndColumn;
        state.click("e6");
        let longest = if method == Method::new(method.strategy) { 160 } else { 240 };
        for _ in 0..80 {
            let run = state.modes.solve.run().unwrap();
            let board = &state.setup().board;
            let words = run.sentences(board, state.notation()).join(" ");
            assert!(words.len() <= longest, "{words}");
            let marks = run.marks(board, state.notation());
            for chosen in marks.candidates.iter().filter(|candidate| candidate.standing == Standing::Chosen) {
                assert!(words.contains(&state.context().name(chosen.square)), "{words}");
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
