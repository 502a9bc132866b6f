//! The words above the board in Solve.

use super::Solve;
use crate::picture::Look;
use crate::solve::{Method, Problem};
use crate::state::{Mode, ModeContext, Run, Status, Tone};
use crate::words::{counted, duration, grouped};

pub fn of(solve: &Solve, context: &ModeContext, explaining: bool) -> Status {
    let notation = solve.notation(context);
    if let Some((why, _)) = solve.fault_shown(context.setup) {
        let why = why.written_in(notation);
        return Status::new(Tone::Refusal, "Not a tour", context.files.tour.heading(), format!("{why}."));
    }
    let mut status = match solve.run() {
        Some(run) => {
            let (tone, headline) = run.verdict().unwrap_or((Tone::Plain, run.activity()));
            Status::new(tone, headline, facts(run, context), remark(solve, run, context, explaining))
        }
        None => context.invitation("and the knight will tour the board from there."),
    };
    let aim = solve.run().and_then(Run::annealing).map(|snapshot| snapshot.aim);
    let mut sentences = vec![status.remark];
    sentences.extend(solve.measurer.sentences(aim, explaining));
    sentences.extend(about_the_look(solve, context));
    if let Some(opened) = &context.setup.opened {
        for assumption in &opened.remarks {
            sentences.push(assumption.written_in(notation));
        }
    }
    status.remark = sentences.join(" ").trim_start().to_owned();
    status
}

/// The document's note when it is first shown, or how the run ended, or else the present step.
fn remark(solve: &Solve, run: &Run, context: &ModeContext, explaining: bool) -> String {
    let is_first_view = match run.search {
        Some(_) => run.timeline.furthest() == 1 && !run.is_busy(),
        None => run.ending_shown().is_some(),
    };
    let info = &context.files.tour;
    if explaining && is_first_view && !info.note.is_empty() {
        return info.note_start();
    }
    let notation = solve.notation(context);
    if let Some(remark) = run.remark(notation) {
        return remark;
    }
    // A knight that only follows a known path is not worth a flicker of sentences.
    let only_follows = run.is_playing() && run.timeline.is_walking();
    if explaining && solve.is_readable(context) && !only_follows {
        return run.sentences(&context.setup.board, notation).join(" ");
    }
    String::new()
}

/// Why the board does not look as it was asked to, if so.
fn about_the_look(solve: &Solve, context: &ModeContext) -> Option<String> {
    let look = context.settings.look;
    if let Some(why) = look.obstacle(context.setup.board.size()) {
        return Some(why.to_owned());
    }
    let (tour, _) = solve.measurer.measured()?;
    if look == Look::Regions && !tour.is_closed() {
        return Some("Only a closed tour has regions.".to_owned());
    }
    None
}

/// Such as `from a8`.
fn route(problem: &Problem, method: &Method, context: &ModeContext) -> String {
    if !problem.starts_anywhere() {
        return format!("from {}", context.name(problem.start()));
    }
    match problem.end() {
        _ if method.finds_all() => "from every square".to_owned(),
        Some(end) => format!("backwards from {}", context.name(end)),
        None => "from any square".to_owned(),
    }
}

fn facts(run: &Run, context: &ModeContext) -> String {
    let board = &context.setup.board;
    let position = run.timeline.position();
    let mut facts = Vec::new();
    match &run.search {
        Some((problem, method)) => {
            let is_pruned = method.prune && method.has_search_options();
            let name = method.strategy.about().name.to_owned() + if is_pruned { ", pruned," } else { "" };
            facts.push(format!("{name} {}", route(problem, method, context)));
            if context.setup.shuffle.is_some() {
                facts.push(format!("seed {}", method.seed));
            }
            if method.finds_all() {
                facts.push(counted(position.tours, "tour"));
            }
        }
        None => facts.push(context.files.tour.heading()),
    }
    let is_one_tile = position.plan.as_ref().is_some_and(|plan| plan.tile_count() == 1);
    if is_one_tile {
        facts.push("too small to divide".to_owned());
    }
    if let Some(snapshot) = run.annealing() {
        if run.ending_shown().is_none() {
            let score = snapshot.aim.counted(snapshot.score);
            facts.push(if snapshot.path_is_a_tour() {
                score
            } else {
                format!("{score} without a closing move")
            });
            facts.push(format!("best tour {}", grouped(snapshot.best_score)));
        }
        facts.push(format!("{} tried", counted(snapshot.flips, "flip")));
    } else if let Some(rotation) = run.rotation()
        && run.ending_shown().is_none()
    {
        facts.push(format!("{} parts, {} each", rotation.parts(), counted(position.trail.len(), "square")));
    } else if position.placements > 0 {
        facts.push(format!(
            "{} of {}",
            grouped(position.trail.len()),
            counted(board.square_count(), "square")
        ));
    } else if let Some(plan) = &position.plan
        && !is_one_tile
    {
        let tiles = counted(plan.tile_count(), "tile");
        if position.joined > 0 {
            facts.push(format!("{} of {tiles} joined", grouped(position.joined + 1)));
        } else {
            facts.push(format!("{} of {tiles} toured", grouped(position.laid)));
        }
    }
    if run.search.is_none()
        && let Some(opened) = &context.setup.opened
        && let Some(origin) = opened.document.origin
    {
        facts.push(origin.method.name());
        facts.push(counted(origin.placements, "placement"));
    }
    if position.flips > 0 {
        facts.push(counted(position.flips, "flip"));
    }
    if position.backtracks > 0 {
        facts.push(counted(position.placements, "placement"));
    }
    if run.is_busy() && run.can_stop() && run.elapsed.as_secs() > 0 {
        facts.push(duration(run.elapsed));
    }
    facts.join(" · ")
}
