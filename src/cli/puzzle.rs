//! `puzzle`, and `solve --clues`.

use std::path::Path;
use std::sync::Arc;
use std::time::Instant;

use super::args::{PuzzleArgs, SolveArgs};
use super::read::read_clues;
use super::{Exit, Failure, say};
use crate::board::{Notation, Phrase};
use crate::file::{Clues, Document, Format, PuzzleSeries, Summary, Worksheet};
use crate::picture::Look;
use crate::puzzle::{self, NotMade, Puzzle, Solutions};
use crate::stop::{Deadline, Stopped, Unwatched, Watch};
use crate::tour::Tour;
use crate::words::{counted, duration, grouped};

pub fn run(args: &PuzzleArgs) -> Result<Exit, Failure> {
    let format = args.output.format();
    if matches!(format, Format::Moves | Format::Gif) {
        let name = format.name();
        let reason =
            format!("a puzzle has no moves yet, so it cannot be written as {name}; solve --clues gives them");
        return Err(Failure::trouble(reason));
    }
    if args.output.look() != Look::Board {
        return Err(Failure::trouble("a puzzle has no path yet, so --look can only be board"));
    }
    args.output.check()?;
    let (board, start) = args.board.board()?;
    if let Some(count) = args.count {
        return worksheet(
            &PuzzleSeries { board, start, level: args.level, first_seed: args.seed, count },
            args,
        );
    }
    let began = Instant::now();
    let made = match puzzle::make(&board, start, args.level, args.seed, &mut Unwatched) {
        Ok(made) => made,
        Err(why) => return explain(why),
    };
    let time = duration(began.elapsed());
    if let Some(shortfall) = made.shortfall(args.level) {
        say(shortfall);
    }
    let summary = format!("Made {}. ({}, {time})", made.puzzle.description(), made.puzzle.title());
    args.output.write_document(&Document::of_puzzle(Arc::new(made.puzzle), Tour::empty(board)))?;
    say(summary);
    Ok(Exit::Yes)
}

/// `puzzle --count`.
fn worksheet(series: &PuzzleSeries, args: &PuzzleArgs) -> Result<Exit, Failure> {
    let format = args.output.format();
    if !matches!(format, Format::Pdf | Format::Grid) {
        let name = format.name();
        return Err(Failure::trouble(format!("--count makes a worksheet, which is pdf or grid, not {name}")));
    }
    let began = Instant::now();
    let mut worksheet =
        Worksheet { title: args.output.title.clone().unwrap_or_default(), exercises: Vec::new() };
    if let Err(why) = worksheet.add(series, &mut Unwatched) {
        return explain(why);
    }
    let time = duration(began.elapsed());
    let easier =
        worksheet.exercises.iter().filter(|exercise| exercise.puzzle.level() != series.level).count();
    if easier > 0 {
        say(format!(
            "This board gave no {} puzzle for {}. Each puzzle's name says its level.",
            series.level,
            counted(easier, "seed")
        ));
    }
    args.output.write_worksheet(&worksheet)?;
    say(format!("Made {} on the {}, with answers. ({time})", counted(series.count, "puzzle"), series.board));
    Ok(Exit::Yes)
}

/// Says why there is no puzzle.
fn explain(why: NotMade) -> Result<Exit, Failure> {
    if let NotMade::BadBoard(error) = why {
        return Err(error.into());
    }
    say(why.sentence());
    Ok(if matches!(why, NotMade::NoTour(_)) { Exit::No } else { Exit::Undecided })
}

pub fn solve(path: &Path, args: &SolveArgs) -> Result<Exit, Failure> {
    let Clues { mut puzzle, numbering } = read_clues(path)?;
    add_conditions(&mut puzzle, args)?;

    let began = Instant::now();
    let mut counter = GuessCounter { deadline: Deadline::after(args.time_limit), guesses: 0 };
    let solutions = puzzle.solve(&mut counter);
    let time = duration(began.elapsed());

    let (outcome, exit, verdict) = match &solutions {
        Ok(Solutions::None(reason)) => ("impossible", Exit::No, reason.clone()),
        Ok(some) => ("found", Exit::Yes, some.sentence()),
        Err(Stopped) => (
            "stopped",
            Exit::Undecided,
            Phrase::from("The search was stopped. A tour may still fit the clues."),
        ),
    };
    // The sentence numbers squares as the file does.
    let verdict = verdict.written_in(Notation { numbering, ..Notation::default() });
    let tour = solutions.as_ref().ok().and_then(Solutions::tour);
    if args.output.format() == Format::Json {
        let reason = if tour.is_some() { None } else { Some(verdict.clone()) };
        let summary = Summary { outcome, placements: counter.guesses, reason, proved: None };
        let empty = Tour::empty(puzzle.board().clone());
        args.output.write_summary(tour.unwrap_or(&empty), summary)?;
    } else if let Some(tour) = tour {
        args.output.write_document(&Document::of_puzzle(Arc::new(puzzle), tour.clone()))?;
    }

    if let Some(tour) = tour {
        say(format!("Found {tour}."));
    }
    say(format!("{verdict} (Guesses: {}, {time})", grouped(counter.guesses)));
    Ok(exit)
}

/// A start or an end is one more clue. A size has to be the grid's.
fn add_conditions(puzzle: &mut Puzzle, args: &SolveArgs) -> Result<(), Failure> {
    let size = puzzle.board().size();
    if let Some(asked) = args.board.size
        && asked != size
    {
        return Err(Failure::trouble(format!("the grid of clues is {size}, not {asked}")));
    }
    let start = args.start.as_deref().filter(|name| !name.eq_ignore_ascii_case("any"));
    for (option, name, number) in
        [("--start", start, 1), ("--end", args.end.as_deref(), puzzle.last_number())]
    {
        let Some(name) = name else { continue };
        let given = puzzle.give(number, size.parse_square(name)?);
        given.map_err(|error| Failure::trouble(format!("with this {option}, {error}")))?;
        // The seed does not give a puzzle with this clue.
        puzzle.seed = None;
    }
    Ok(())
}

/// Keeps the time limit. The search checks it once a guess, so it counts those too.
struct GuessCounter {
    deadline: Deadline,
    guesses: u64,
}

impl Watch for GuessCounter {
    fn check(&mut self) -> Result<(), Stopped> {
        self.deadline.check()?;
        self.guesses += 1;
        Ok(())
    }
}
