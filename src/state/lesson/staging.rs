//! Putting a view on the screen, and taking one from it.

use super::script::Card;
use super::text::Text;
use super::view::{LAST_STEP, View};
use crate::file;
use crate::state::{
    Action, DocumentKind, Loss, ModeKind, Notice, ProgramChoice, Refusal, Showing, Speed, Tool, TourContent,
    Transport, Workspace,
};

/// A search that is on the board already is kept, so that going from card to card is instant.
pub fn stage(view: &View, workspace: &mut Workspace, agreed: &[Loss]) -> Result<(), Refusal> {
    let is_same_search = shows_problem_of(view, workspace) && !view.plays && !was_stopped(workspace);
    if !is_same_search {
        let documents = &mut workspace.context.documents;
        if view.mode.about().document == DocumentKind::Game {
            documents.game.replace(view.game(), agreed)?;
            documents.game.take_as_given();
        } else {
            documents.tour.replace(view.tour.clone(), agreed)?;
        }
        workspace.enter(view.mode);
        workspace.context.program = view.program.clone();
        workspace.context.tool = Tool::Start;
    }

    let settings = &mut workspace.context.settings;
    settings.method = view.method;
    if view.mode.about().runs_entrants {
        settings.entrants = view.entrants();
    }
    settings.layers.clone_from(&view.layers);
    settings.look = view.look;
    settings.hides_legal_moves = false;
    settings.budget = view.budget;
    settings.speed = Speed::Fitted;
    settings.presented_code = view.code;
    settings.start_paused = !view.plays;
    workspace.follow();
    // Whoever explores from here expects a click to set the knight going.
    workspace.context.settings.start_paused = false;
    if workspace.description().playback.is_some() && !view.plays {
        workspace.modes.shown_mut().reset_view();
        workspace.control(Transport::Jump(view.step));
    }
    Ok(())
}

fn shows_problem_of(view: &View, workspace: &Workspace) -> bool {
    let context = &workspace.context;
    let about = view.mode.about();
    let has_content = match about.document {
        DocumentKind::Game => *context.game() == view.game(),
        DocumentKind::Tour | DocumentKind::Class | DocumentKind::Assignment => *context.tour() == view.tour,
    };
    let has_entrants = !about.runs_entrants || context.settings.entrants == view.entrants();
    workspace.modes.kind() == view.mode
        && has_content
        && context.settings.method == view.method
        && context.program == view.program
        && has_entrants
}

/// Whether the screen is as the view has it, or on its way there.
pub fn is_shown(view: &View, workspace: &Workspace) -> bool {
    let is_at_step = match workspace.description().playback {
        Some(playback) if !view.plays && !playback.busy => {
            playback.now == view.step.min(playback.last) && !playback.was_stopped
        }
        _ => true,
    };
    let settings = &workspace.context.settings;
    shows_problem_of(view, workspace)
        && settings.layers == view.layers
        && settings.look == view.look
        && is_at_step
}

fn was_stopped(workspace: &Workspace) -> bool {
    workspace.description().playback.is_some_and(|playback| playback.was_stopped)
}

/// The actions that put the present view on the clipboard, ready to paste into a lesson.
pub fn copy_as_card(workspace: &Workspace, shows_code: bool) -> Vec<Action> {
    let view = view_on_screen(workspace, shows_code);
    let board = &view.tour.setup.board;
    let has_long_lists = !board.size().is_small() && (view.tour.opened.is_some() || !board.is_full());
    let is_game = view.mode.about().document == DocumentKind::Game;
    let fault = if has_long_lists {
        Some("a card holds holes or an opened tour on boards of up to 200×200")
    } else if is_game && workspace.context.game().puzzle.is_some() {
        Some("a card cannot hold a puzzle")
    } else {
        view.fault()
    };
    let card = Card { view, say: Text::plain("Write two or three sentences here."), ask: None };
    let written = match fault {
        Some(fault) => Err(fault.to_owned()),
        None => file::to_ron(&card),
    };
    match written {
        Ok(text) => {
            let news = "Copied this view as a lesson card. Paste it among the cards of a lesson file.";
            vec![Action::Copy(text + ",\n"), Notice::success(news).into()]
        }
        Err(fault) => vec![Notice::warning(format!("Nothing was copied: {fault}.")).into()],
    }
}

fn view_on_screen(workspace: &Workspace, shows_code: bool) -> View {
    let context = &workspace.context;
    let settings = &context.settings;
    let mode = workspace.modes.kind();
    let mut view = View {
        mode,
        tour: context.tour().clone(),
        played: Default::default(),
        method: settings.method,
        rivals: Vec::new(),
        program: ProgramChoice::default(),
        step: 1,
        plays: false,
        layers: settings.layers.clone(),
        look: settings.look,
        code: shows_code,
        budget: settings.budget,
    };
    view.tour.opened.take_if(|opened| opened.showing == Showing::Demonstration);
    let runs_auto = context.program_in_use().is_none() && view.tour.opened.is_none() && context.varies_auto();
    if mode == ModeKind::home_of(DocumentKind::Tour) && runs_auto && view.tour.setup.is_a_problem() {
        view.tour.shuffle = Some(0);
    }
    if mode.about().document == DocumentKind::Game {
        view.tour = TourContent::new(context.game().setup.clone());
        view.played = context.game().played.clone();
    }
    if mode == ModeKind::home_of(DocumentKind::Tour)
        && let Some(choice) = context.program_in_use()
    {
        view.program = choice.clone();
    }
    if mode.about().runs_entrants {
        let shared = settings.method;
        for entrant in &settings.entrants {
            view.rivals.push(entrant.with_seed(shared.seed).with_move_order(shared.move_order));
        }
        view.method = view.rivals.remove(0);
    }
    if let Some(playback) = workspace.description().playback {
        view.step =
            if playback.is_at_end() && !playback.was_stopped { LAST_STEP } else { playback.now.max(1) };
    }
    view
}
