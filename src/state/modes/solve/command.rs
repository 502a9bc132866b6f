//! What the user can ask of Solve, and what each request does.

use std::sync::Arc;

use super::notation;
use crate::board::Square;
use crate::state::modes::Modes;
use crate::state::{
    Action, Command, Context, GameContent, Loss, ModeKind, Opened, Outcome, TourContent, TreeAction,
};

/// Something that the user did in Solve.
#[derive(Clone)]
pub enum SolveCommand {
    AnotherTour,
    /// Finds another tour of the same problem, from this seed.
    Shuffle(u64),
    /// The same, in place of the last seed, so that Undo passes over that.
    Reshuffle(u64),
    /// Turns the path on the board into a game.
    PlayOn,
    /// Looks for the longest path, if there is no tour.
    SeekLongest,
    /// Puts it on the board. Undo brings the reason back.
    ShowLongest(Arc<Opened>),
    ShowSums(bool),
    /// Puts the tour that a program missed on the board, or takes it off.
    ShowMissedTour(bool),
    Tree(TreeAction),
}

impl From<TreeAction> for Action {
    fn from(action: TreeAction) -> Self {
        SolveCommand::Tree(action).into()
    }
}

impl Command for SolveCommand {
    fn run(&self, modes: &mut Modes, context: &mut Context, agreed: &[Loss]) -> Outcome {
        let solve = &mut modes.solve;
        let setup = context.tour().setup.clone();
        match *self {
            Self::AnotherTour => return Ok(Vec::from_iter(solve.ask_for_another(context))),
            Self::Shuffle(seed) | Self::Reshuffle(seed) => {
                context.documents.tour.edit(TourContent { shuffle: Some(seed), ..TourContent::new(setup) });
                if matches!(self, Self::Reshuffle(_)) {
                    context.documents.tour.merge_last_two_changes();
                }
            }
            Self::PlayOn if solve.can_be_played_on(&setup) => {
                let mut path: Vec<Square> =
                    solve.run().iter().flat_map(|run| run.trail().backwards()).collect();
                path.reverse();
                context.documents.game.replace(GameContent::new(&setup).with_moves(path.into()), agreed)?;
                return Ok(vec![Action::Enter(ModeKind::Play)]);
            }
            Self::PlayOn => {}
            Self::SeekLongest => {
                solve.seek_longest(context);
                return Ok(vec![Action::Notify(None)]);
            }
            Self::ShowLongest(ref path) => {
                context
                    .documents
                    .tour
                    .edit(TourContent { opened: Some(path.clone()), ..TourContent::new(setup) });
            }
            Self::ShowSums(shows) => solve.shows_sums = shows,
            Self::ShowMissedTour(shows) => solve.show_missed_tour(shows),
            Self::Tree(ref action) => {
                if let Some(run) = solve.run.get() {
                    solve.explorer.apply(action.clone(), run, notation(context));
                }
            }
        }
        Ok(Vec::new())
    }
}
