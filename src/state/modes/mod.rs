//! The list of modes. Each is a type in a folder of its own, behind the [`Mode`] trait.

pub mod check;
pub mod count;
pub mod count_by_size;
pub mod every_start;
pub mod experiment;
pub mod play;
pub mod programs;
pub mod race;
pub mod solve;

mod derived;
mod measurer;
mod mode;
mod survey;
mod unreached;

use serde::{Deserialize, Serialize};

pub(super) use self::derived::Derived;
pub use self::mode::{About, Caption, Description, Details, Mode, Pane, Part, Sheet, Table};
pub(super) use self::survey::{Subject, Survey};
use super::{Context, DocumentKind};

/// Hands the list of modes to another macro. They stand in the order of their tabs, and the first is
/// the one at launch. Lesson files call a mode by the name of its type.
macro_rules! with_all_modes {
    ($receiver:ident) => {
        $receiver! {
            solve::Solve,
            play::Play,
            race::Race,
            every_start::EveryStart,
            experiment::Experiment,
            count::Count,
            count_by_size::CountBySize,
            check::Check,
            programs::Programs,
        }
    };
}
pub(crate) use with_all_modes;

macro_rules! define_modes {
    ($($folder:ident::$name:ident,)*) => {
        /// What the window is being used for.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum ModeKind {
            $($name,)*
        }

        impl ModeKind {
            pub const ALL: &[Self] = &[$(Self::$name,)*];

            pub fn about(self) -> &'static About {
                match self {
                    $(Self::$name => &$folder::ABOUT,)*
                }
            }
        }

        /// Every mode. Those that are not in view keep whatever is worth coming back to.
        #[derive(Default)]
        pub struct Modes {
            /// The modes that have been in view, the latest first.
            visited: Vec<ModeKind>,
            $(pub $folder: $folder::$name,)*
        }

        impl Modes {
            pub fn get(&self, kind: ModeKind) -> &dyn Mode {
                match kind {
                    $(ModeKind::$name => &self.$folder,)*
                }
            }

            fn get_mut(&mut self, kind: ModeKind) -> &mut dyn Mode {
                match kind {
                    $(ModeKind::$name => &mut self.$folder,)*
                }
            }
        }
    };
}
with_all_modes!(define_modes);

impl Default for ModeKind {
    fn default() -> Self {
        Self::ALL[0]
    }
}

impl ModeKind {
    /// The first mode that shows a kind of document. It is the one that draws its path.
    pub fn home_of(document: DocumentKind) -> Self {
        Self::ALL.iter().copied().find(|kind| kind.about().document == document).unwrap_or_default()
    }

    /// The modes of each tab.
    pub fn tabs() -> impl Iterator<Item = &'static [Self]> {
        Self::ALL.chunk_by(|one, next| one.about().tab == next.about().tab)
    }

    /// The modes that share its tab.
    pub fn tab(self) -> &'static [Self] {
        Self::tabs().find(|tab| tab.contains(&self)).unwrap_or_default()
    }
}

impl Modes {
    /// The mode in view.
    pub fn kind(&self) -> ModeKind {
        self.visited.first().copied().unwrap_or_default()
    }

    /// The mode in which a tab was left.
    pub fn latest_of(&self, tab: &[ModeKind]) -> ModeKind {
        self.visited.iter().copied().find(|kind| tab.contains(kind)).unwrap_or(tab[0])
    }

    pub fn shown(&self) -> &dyn Mode {
        self.get(self.kind())
    }

    pub fn shown_mut(&mut self) -> &mut dyn Mode {
        self.get_mut(self.kind())
    }

    pub(super) fn show(&mut self, kind: ModeKind) {
        self.shown_mut().leave();
        self.visited.retain(|&other| other != kind);
        self.visited.insert(0, kind);
    }

    /// Brings every mode in step with its document.
    pub(super) fn follow(&mut self, context: &Context) {
        let shown = self.kind();
        for &kind in ModeKind::ALL {
            self.get_mut(kind).follow(context, kind == shown);
        }
    }
}
