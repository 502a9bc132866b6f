//! The words above the board in Solve.

use super::{Solve, SolveCommand, notation};
use crate::picture::Look;
use crate::solve::{Method, Problem};
use crate::state::playback::Preview;
use crate::state::{AnyDocument, Button, Context, Mode, Run, Showing, Status, Tone};
use crate::tour::Transform;
use crate::words::{counted, duration, grouped};

pub fn of(solve: &Solve, context: &Context, explaining: bool) -> Status {
    if let Some(status) = solve.status_of_longest(context) {
        return status;
    }
    let mut status = words(solve, context, explaining);
    let has_ended = solve.run().is_some_and(|run| run.playback().is_at_end());
    if has_ended && solve.can_be_played_on(&context.tour().setup) {
        status.button = Some(Button::new("Continue in Play", SolveCommand::PlayOn));
    }
    solve.offer_longest(&mut status);
    status
}

fn words(solve: &Solve, context: &Context, explaining: bool) -> Status {
    let notation = notation(context);
    if let Some((why, _)) = solve.fault_shown(context.tour()) {
        let why = why.written_in(notation);
        return Status::new(Tone::Refusal, "Not a tour", context.documents.tour.heading(), format!("{why}."));
    }
    let mut status = match solve.run() {
        Some(run) => {
            let (tone, mut headline) = run.verdict().unwrap_or((Tone::Plain, run.activity()));
            if let Some(Showing::Transformed(transform)) = showing(context)
                && tone == Tone::Success
            {
                headline = what_was_done(transform);
            }
            Status::new(tone, headline, facts(run, context), remark(solve, run, context, explaining))
        }
        None => context.invitation("and the knight will tour the board from there."),
    };
    let aim = solve.run().and_then(Run::annealing).map(|snapshot| snapshot.aim);
    let mut sentences = vec![status.remark];
    if solve.shows_measures(context) {
        sentences.extend(solve.measurer.sentences(aim, explaining));
    }
    sentences.extend(about_the_look(solve, context));
    if let Some(opened) = &context.tour().opened {
        for assumption in &opened.remarks {
            sentences.push(assumption.written_in(notation));
        }
    }
    status.remark = sentences.join(" ").trim_start().to_owned();
    status
}

fn showing(context: &Context) -> Option<Showing> {
    Some(context.tour().opened.as_ref()?.showing)
}

fn what_was_done(transform: Transform) -> &'static str {
    match transform {
        Transform::Turn => "Turned",
        Transform::Mirror => "Mirrored",
        Transform::Reverse => "Reversed",
        Transform::StartOn(_) => "New start",
    }
}

/// While a node of the tree is pointed at.
pub fn of_preview(preview: &Preview, context: &Context) -> Status {
    let squares = counted(context.tour().setup.board.square_count(), "square");
    let mut facts = format!("{} of {squares}", grouped(preview.trail.len()));
    if let Some(step) = preview.step {
        facts = format!("Step {} · {facts}", grouped(step));
    }
    Status::new(Tone::Plain, "Preview", facts, preview.remark.trim_end())
}

/// The line under an exported picture.
pub fn caption(solve: &Solve, context: &Context) -> String {
    let status = solve.status(context, false);
    let has_fault = solve.diagnosis().is_some_and(|diagnosis| diagnosis.fault.is_some());
    if solve.fault_shown(context.tour()).is_some() || has_fault {
        return format!("{}: {}", status.headline, status.remark);
    }
    if solve.status_of_longest(context).is_some() {
        return format!("{}: {}", status.headline, status.facts);
    }
    if context.settings.look != Look::Board
        && let Some((tour, shape)) = solve.measurer.measured()
    {
        return tour.caption(shape);
    }
    match solve.run() {
        Some(run) if run.verdict().is_some() && run.search.is_some() => {
            format!("{}: {}", status.headline, status.facts)
        }
        Some(run) if run.problem().is_some() => status.facts,
        // An opened tour has its title.
        Some(_) | None => String::new(),
    }
}

/// The document's note when it is first shown, or how the run ended, or else the present step.
fn remark(solve: &Solve, run: &Run, context: &Context, explaining: bool) -> String {
    let is_first_view = match run.search {
        Some(_) => run.timeline.furthest() == 1 && !run.is_busy(),
        None => run.ending_shown().is_some(),
    };
    let label = context.documents.tour.label();
    if explaining && is_first_view && !label.note.is_empty() {
        return label.note_start();
    }
    let notation = notation(context);
    if let Some(remark) = run.remark(notation) {
        return remark;
    }
    // A knight that only follows a known path is not worth a flicker of sentences.
    let only_follows = run.is_playing() && run.timeline.is_walking();
    if explaining && solve.describe(context).is_readable() && !only_follows {
        return run.sentences(&context.tour().setup.board, notation).join(" ");
    }
    String::new()
}

/// Why the board does not look as it was asked to, if so.
fn about_the_look(solve: &Solve, context: &Context) -> Option<String> {
    let look = context.settings.look;
    if let Some(why) = look.obstacle(context.tour().setup.board.size()) {
        return Some(why.to_owned());
    }
    let (tour, _) = solve.measurer.measured()?;
    if look == Look::Regions && !tour.is_closed() {
        return Some("Only a closed tour has regions to fill.".to_owned());
    }
    None
}

/// Such as `from a8`.
fn route(problem: &Problem, method: &Method, context: &Context) -> String {
    if !problem.starts_anywhere() {
        return format!("from {}", context.name(&context.tour().setup, problem.start()));
    }
    match problem.end() {
        _ if method.finds_all() => "from every square".to_owned(),
        Some(end) => format!("backwards from {}", context.name(&context.tour().setup, end)),
        None => "from any square".to_owned(),
    }
}

fn facts(run: &Run, context: &Context) -> String {
    let board = &context.tour().setup.board;
    let position = run.timeline.position();
    let mut facts = Vec::new();
    match &run.search {
        Some((problem, method)) => {
            let is_pruned = method.prune && method.has_search_options();
            let name = method.strategy.about().name.to_owned() + if is_pruned { ", pruned," } else { "" };
            facts.push(format!("{name} {}", route(problem, method, context)));
            // Seed 0 gives the tour that comes unasked.
            if context.tour().shuffle.is_some_and(|seed| seed != 0) {
                facts.push(format!("seed {}", method.seed));
            }
            if method.finds_all() {
                facts.push(counted(position.tours, "tour"));
            }
        }
        None if matches!(showing(context), Some(Showing::Longest { .. })) => {
            facts.push("The longest path found".to_owned());
        }
        None if context.documents.tour.name().is_none()
            && context.documents.tour.label().title.is_empty() => {}
        None => facts.push(context.documents.tour.heading()),
    }
    let is_one_tile = position.plan.as_ref().is_some_and(|plan| plan.tile_count() == 1);
    if is_one_tile {
        facts.push("too small to divide".to_owned());
    }
    if let Some(snapshot) = run.annealing() {
        if run.ending_shown().is_none() {
            let caveat = if snapshot.path_is_a_tour() { "" } else { " without a closing move" };
            facts.push(snapshot.aim.counted(snapshot.score) + caveat);
            facts.push(format!("best tour {}", grouped(snapshot.best_score)));
        }
        facts.push(format!("{} tried", counted(snapshot.flips, "flip")));
    } else if let Some(rotation) = run.rotation()
        && run.ending_shown().is_none()
    {
        facts.push(format!("{} parts, {} each", rotation.parts(), counted(position.trail.len(), "square")));
    } else if position.placements > 0 {
        let squares = counted(board.square_count(), "square");
        facts.push(format!("{} of {squares}", grouped(position.trail.len())));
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
        && let Some(opened) = &context.tour().opened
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
