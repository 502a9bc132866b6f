//! The frames of a search, step by step.
//!
//! Searches repeat exactly. So a second state, with no window, plays the same search on another thread
//! and draws each step with the very code that the window uses.

use std::time::Duration;

use crate::file::{Animation, Options};
use crate::job::no_waker;
use crate::picture::Rect;
use crate::solve::Method;
use crate::state::playback::Explorer;
use crate::state::{Editor, ModeAction, ModeKind, Settings, Setup, State, Transport};
use crate::stop::{Stopped, Watch};

/// In hundredths of a second: long enough to follow a step.
const FRAME_TIME: u16 = 40;

/// All that it takes to show some steps again.
#[derive(Clone)]
pub struct Steps {
    settings: Settings,
    setup: Setup,
    mode: ModeKind,
    entrants: Vec<Method>,
    shows_sums: bool,
    explorer: Explorer,
    zoomed_part: Option<Rect>,
    title: String,
    steps: Vec<u64>,
}

impl Steps {
    pub fn of(state: &State, steps: Vec<u64>) -> Self {
        Self {
            settings: Settings { start_paused: true, ..state.settings.clone() },
            setup: state.setup().clone(),
            mode: state.modes.kind(),
            entrants: state.modes.race.entrants.clone(),
            shows_sums: state.modes.solve.shows_sums,
            explorer: state.modes.solve.explorer.clone(),
            zoomed_part: state.zoomed_part,
            title: state.info().title.clone(),
            steps,
        }
    }

    pub fn keep_first(&mut self) {
        self.steps.truncate(1);
    }

    /// A frame for each step, until the search ends.
    pub fn draw(self, options: Options, watch: &mut impl Watch) -> Result<Animation, Stopped> {
        let mut state = State::new(self.settings, no_waker());
        state.editor = Editor::new(self.setup);
        state.files.tour.title = self.title;
        state.zoomed_part = self.zoomed_part;
        state.modes.race.entrants = self.entrants;
        state.enter(self.mode);
        state.follow_setup();
        state.apply(ModeAction::ShowSums(self.shows_sums).into());
        state.modes.solve.explorer = self.explorer;

        let mut frames = Vec::new();
        let mut size = None;
        for step in self.steps {
            state.apply(Transport::Jump(step).into());
            come_to_rest(&mut state, watch)?;
            let page = state.page();
            let size = *size.get_or_insert_with(|| page.size(options.pixels));
            frames.push(page.draw(size, options.print));
            if state.mode().playback().is_none_or(|playback| playback.is_at_end()) {
                break;
            }
        }
        Ok(Animation { frames, frame_time: FRAME_TIME })
    }
}

/// Waits for the step to be shown, and for the one after it, which the marks on the board are about.
fn come_to_rest(state: &mut State, watch: &mut impl Watch) -> Result<(), Stopped> {
    loop {
        watch.check()?;
        state.tick(Duration::ZERO);
        let knows_what_follows = state.mode().playback().is_none_or(|playback| playback.knows_what_follows());
        if knows_what_follows && !state.is_working() {
            return Ok(());
        }
        std::thread::sleep(Duration::from_micros(100));
    }
}
