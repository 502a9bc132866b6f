//! What Solve says and marks while Your program is chosen.

use super::source::{SourceFile, lines_of};
use super::{Solve, SolveCommand, notation};
use crate::board::phrase;
use crate::picture::{Change, Emphasis, Scene};
use crate::program::{Diagnosis, Ending, Fault, FaultKind, Program};
use crate::state::{Action, Button, Context, ProgramChoice, Run, Status, Tone, Transport};
use crate::stop::unwatched;
use crate::tour::{Tour, Trail};
use crate::words::{counted, grouped};

impl Solve {
    /// How the program is doing, if one is being watched. That may be ahead of the board.
    pub fn diagnosis(&self) -> Option<&Diagnosis> {
        self.run()?.diagnosis()
    }

    fn fault(&self) -> Option<&Fault> {
        self.diagnosis()?.fault.as_ref()
    }

    /// The lines of the program's source, if it has one.
    pub fn source_lines(&self, context: &Context) -> std::borrow::Cow<'_, [String]> {
        match self.source.get().and_then(|source| source.lines.as_ref()) {
            Some(lines) => lines.into(),
            None => lines_of(&context.program.listing).into(),
        }
    }

    /// Begins the run again whenever the source is saved.
    pub(super) fn follow_source(&mut self, context: &Context) {
        let Some(Program::Source(path)) = context.program_in_use().and_then(|choice| choice.program.as_ref())
        else {
            return self.source.clear();
        };
        self.source.follow(path.clone(), true, |path| Some(SourceFile::follow(path.clone(), &context.waker)));
        if self.source.get_mut().is_some_and(SourceFile::poll) {
            self.run.clear();
        }
    }

    pub(super) fn show_missed_tour(&mut self, shows: bool) {
        let tour = if shows { self.fault().and_then(Fault::missed_tour) } else { None };
        self.missed_trail = tour.map(|tour| unwatched(|watch| Trail::of(tour, watch)));
    }

    /// The tour that the program missed, while that is on the board.
    pub(super) fn missed_tour_shown(&self) -> Option<&Tour> {
        self.missed_trail.as_ref()?;
        self.fault()?.missed_tour()
    }

    /// Marks the move at fault, when the knight is about to make or to skip it.
    pub(super) fn mark_fault<'a>(&'a self, scene: &mut Scene<'a>, run: &Run) {
        let Some(fault) = self.fault() else { return };
        let square = fault.square(scene.board.size());
        if let Some(trail) = &self.missed_trail {
            let emphasis = square.map_or(Emphasis::None, Emphasis::Square);
            let (numbers, lines, notation, look) = (scene.numbers, scene.lines, scene.notation, scene.look);
            *scene =
                Scene { emphasis, numbers, lines, notation, look, ..Scene::new(scene.board, Some(trail)) };
        } else if run.timeline.cursor() == fault.step {
            scene.candidates.clear();
            scene.dead_end = false;
            scene.change = square.map(|to| Change::Refused { to });
        }
    }
}

pub fn status(solve: &Solve, choice: &ProgramChoice, context: &Context) -> Status {
    let (Some(run), Some(diagnosis)) = (solve.run(), solve.diagnosis()) else { return invitation(choice) };
    if solve.missed_trail.is_some()
        && let Some(status) = about_the_missed_tour(diagnosis, context)
    {
        return status;
    }
    let (tone, headline) = headline(run, diagnosis);
    let mut status = Status::new(
        tone,
        headline,
        facts(run, choice, context),
        diagnosis.summary().written_in(notation(context)),
    );
    status.button = button(run, diagnosis, choice);
    status
}

fn invitation(choice: &ProgramChoice) -> Status {
    let name = choice.name();
    let line = format!("where the knight is put on a square: {}", choice.language.trace_line);
    let mut status = match &choice.program {
        None => Status::new(
            Tone::Plain,
            "Choose your program",
            "or drop its file here.",
            format!("Add this line {line}"),
        ),
        Some(program) if program.is_run() => {
            let remark =
                format!("It will run on this computer, as from a terminal. It needs this line {line}");
            Status::new(Tone::Plain, "Click a square", format!("to run {name} from there."), remark)
        }
        Some(_) => {
            let remark = "First set the size of its board, since a trace does not give that.";
            return Status::new(Tone::Plain, "Click its start", "to play the trace.", remark);
        }
    };
    status.button = Some(copy_button(choice));
    status
}

fn copy_button(choice: &ProgramChoice) -> Button {
    Button::new("Copy the line", Action::Copy(choice.language.trace_line.to_owned()))
}

fn about_the_missed_tour(diagnosis: &Diagnosis, context: &Context) -> Option<Status> {
    let board = diagnosis.problem.board();
    let fault = diagnosis.fault.as_ref()?;
    let FaultKind::MissedTour { from, .. } = fault.kind else { return None };
    let skipped = board.mention(fault.square(board.size())?);
    let remark = phrase![
        "It follows your program's path as far as ",
        board.mention(from),
        ", and then goes to ",
        skipped,
        "."
    ];
    let mut status = Status::new(Tone::Plain, "The missed tour", "", remark.written_in(notation(context)));
    status.button = Some(Button::new("Back to the run", SolveCommand::ShowMissedTour(false)));
    Some(status)
}

/// Bad news comes at once. Good news waits until the board shows it.
fn headline(run: &Run, diagnosis: &Diagnosis) -> (Tone, &'static str) {
    match &diagnosis.ending {
        _ if diagnosis.fault.is_some() => (Tone::Refusal, "Bug found"),
        Some(Ending::NotBuilt) => (Tone::Refusal, "Does not compile"),
        Some(Ending::Repeats { .. }) => (Tone::Refusal, "Endless loop"),
        Some(Ending::Exited(status)) if !status.success() => (Tone::Refusal, "Failed"),
        Some(Ending::Refused(_) | Ending::OtherStart(_)) => (Tone::Refusal, "Cannot watch"),
        Some(Ending::Stopped) => (Tone::Stopped, "Stopped"),
        Some(_) if diagnosis.placements == 0 => (Tone::Warning, "No trace"),
        Some(_) if run.ending_shown().is_some() && diagnosis.tours > 0 => (Tone::Success, "Found"),
        Some(_) if run.ending_shown().is_some() => (Tone::Plain, "Ended"),
        None if diagnosis.is_building => (Tone::Plain, "Building"),
        _ if !run.is_busy() => (Tone::Plain, "Paused"),
        None if diagnosis.is_silent() => (Tone::Warning, "No new move"),
        None => (Tone::Plain, "Running"),
        Some(_) => (Tone::Plain, "Replaying"),
    }
}

fn facts(run: &Run, choice: &ProgramChoice, context: &Context) -> String {
    let position = run.timeline.position();
    let mut facts = vec![choice.name()];
    if position.placements > 0 {
        let squares = counted(context.tour().setup.board.square_count(), "square");
        facts.push(format!("{} of {squares}", grouped(position.trail.len())));
        facts.push(counted(position.placements, "placement"));
    }
    facts.join(" · ")
}

/// The way to what the sentence speaks of.
fn button(run: &Run, diagnosis: &Diagnosis, choice: &ProgramChoice) -> Option<Button> {
    let step = match (&diagnosis.fault, &diagnosis.first_tour) {
        (Some(fault), _) => fault.step,
        (None, Some((_, placement))) => run.timeline.step_of_placement(*placement),
        (None, None) if diagnosis.lacks_a_trace() => return Some(copy_button(choice)),
        (None, None) => return None,
    };
    let is_there = run.timeline.cursor() == step && !run.is_busy();
    if !is_there && step > run.timeline.first() {
        return Some(Button::new("Go there", Transport::Jump(step)));
    }
    diagnosis.fault.as_ref()?.missed_tour()?;
    Some(Button::new("Show that tour", SolveCommand::ShowMissedTour(true)))
}
