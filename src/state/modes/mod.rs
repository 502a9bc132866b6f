//! The list of modes. Each is a type in a folder of its own, behind the [`Mode`] trait.

mod check;
mod count;
mod count_by_size;
mod derived;
mod every_start;
mod experiment;
mod measurer;
mod mode;
mod play;
mod race;
mod solve;
mod survey;
mod unreached;

use serde::{Deserialize, Serialize};

pub use self::check::{
    Check, CheckAction, Column, Marking, Order, Row, Submission, verdict_name, verdict_tone,
};
pub use self::count::{Count, CountAction, CountProgress, Counts, LongCounts, Offer};
pub use self::count_by_size::CountBySize;
pub(super) use self::derived::Derived;
pub use self::every_start::EveryStart;
pub use self::experiment::{Chart, Design, Experiment, ExperimentAction, ReadyExperiment};
pub use self::mode::{Caption, Mode, ModeContext, Pane, Table};
pub use self::play::{Help, Play, PuzzleAction};
pub use self::race::Race;
pub use self::solve::Solve;
pub(super) use self::survey::{Subject, Survey};
use super::files::{DocumentKind, Draft};
use super::playback::TreeAction;
use crate::solve::Method;

/// What the window is being used for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum ModeKind {
    #[default]
    Solve,
    Play,
    Race,
    EveryStart,
    Experiment,
    Count,
    CountBySize,
    Check,
}

impl ModeKind {
    pub const ALL: [Self; 8] = [
        Self::Solve,
        Self::Play,
        Self::Race,
        Self::EveryStart,
        Self::Experiment,
        Self::Count,
        Self::CountBySize,
        Self::Check,
    ];
}

/// Something that only one mode does.
#[derive(Clone)]
pub enum ModeAction {
    ShowSums(bool),
    Tree(TreeAction),
    Help(Help),
    Puzzle(PuzzleAction),
    Entrants(Vec<Method>),
    Experiment(ExperimentAction),
    Estimate,
    Check(CheckAction),
}

/// Every mode, and which of them is shown. The others keep whatever is worth coming back to.
#[derive(Default)]
pub struct Modes {
    shown: ModeKind,
    pub solve: Solve,
    pub play: Play,
    pub race: Race,
    pub every_start: EveryStart,
    pub experiment: Experiment,
    pub count: Count,
    pub count_by_size: CountBySize,
    pub check: Check,
}

impl Modes {
    pub(super) fn get(&self, kind: ModeKind) -> &dyn Mode {
        match kind {
            ModeKind::Solve => &self.solve,
            ModeKind::Play => &self.play,
            ModeKind::Race => &self.race,
            ModeKind::EveryStart => &self.every_start,
            ModeKind::Experiment => &self.experiment,
            ModeKind::Count => &self.count,
            ModeKind::CountBySize => &self.count_by_size,
            ModeKind::Check => &self.check,
        }
    }

    fn get_mut(&mut self, kind: ModeKind) -> &mut dyn Mode {
        match kind {
            ModeKind::Solve => &mut self.solve,
            ModeKind::Play => &mut self.play,
            ModeKind::Race => &mut self.race,
            ModeKind::EveryStart => &mut self.every_start,
            ModeKind::Experiment => &mut self.experiment,
            ModeKind::Count => &mut self.count,
            ModeKind::CountBySize => &mut self.count_by_size,
            ModeKind::Check => &mut self.check,
        }
    }

    pub(super) fn apply(&mut self, action: ModeAction, context: &ModeContext) {
        match action {
            ModeAction::ShowSums(show) => self.solve.shows_sums = show,
            ModeAction::Tree(action) => self.solve.explore(action, context),
            ModeAction::Help(help) => self.play.ask_for(help, context),
            ModeAction::Puzzle(action) => self.play.apply(action, context),
            ModeAction::Entrants(entrants) => self.race.entrants = entrants,
            ModeAction::Experiment(action) => self.experiment.apply(action),
            ModeAction::Estimate => self.count.estimate(),
            ModeAction::Check(action) => self.check.apply(action),
        }
    }

    /// What Save would write for the tour or for the game.
    pub(super) fn draft(&self, kind: DocumentKind, context: &ModeContext) -> Draft {
        match kind {
            DocumentKind::Tour => self.solve.draft(context),
            DocumentKind::Game => Play::draft(context),
        }
    }

    /// The finished tour, even of a search that was stopped, or the game.
    pub(super) fn finished_draft(&self, kind: DocumentKind, context: &ModeContext) -> Draft {
        match kind {
            DocumentKind::Tour => self.solve.finished_draft(context),
            DocumentKind::Game => Play::draft(context),
        }
    }

    /// The tour as far as it is shown, or the game.
    pub(super) fn shown_draft(&self, kind: DocumentKind, context: &ModeContext) -> Draft {
        match kind {
            DocumentKind::Tour => self.solve.shown_draft(context),
            DocumentKind::Game => Play::draft(context),
        }
    }

    pub fn kind(&self) -> ModeKind {
        self.shown
    }

    pub fn shown(&self) -> &dyn Mode {
        self.get(self.shown)
    }

    pub(super) fn shown_mut(&mut self) -> &mut dyn Mode {
        self.get_mut(self.shown)
    }

    pub(super) fn show(&mut self, kind: ModeKind) {
        self.shown_mut().leave();
        self.shown = kind;
    }

    /// Brings every mode in step with the set-up.
    pub(super) fn follow(&mut self, context: &ModeContext) {
        for kind in ModeKind::ALL {
            let is_shown = kind == self.shown;
            self.get_mut(kind).follow(context, is_shown);
        }
    }

    /// Whether another thread is at work on something that will change the window.
    pub fn has_background_work(&self) -> bool {
        ModeKind::ALL.into_iter().any(|kind| self.get(kind).has_background_work())
    }
}

impl DocumentKind {
    /// The mode that shows such a document.
    pub fn home(self) -> ModeKind {
        match self {
            Self::Tour => ModeKind::Solve,
            Self::Game => ModeKind::Play,
        }
    }
}
