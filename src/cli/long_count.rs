//! What `count` says about a count that is long, or in a journal.

use serde_json::json;

use super::args::{CountArgs, TextOrJson};
use super::output::print;
use super::{Failure, say};
use crate::count::{CountError, Forecast, Journal, Question, Share, Standing, Workers};
use crate::words::{counted, grouped, roughly};

/// A count that is forecast to take longer than this says what it needs before it begins.
const LONG_SECONDS: f64 = 60.0;

/// The counts that the options ask for: one, or one for each set of squares that mirror each other.
pub fn questions(question: &Question, args: &CountArgs) -> Vec<Question> {
    if !args.per_square {
        return vec![question.clone()];
    }
    question.by_square().into_iter().map(|(_, from_there)| from_there).collect()
}

/// Says what a long count needs, and what its journal has already. Returns the share that is left to count.
pub fn announce(question: &Question, args: &CountArgs, workers: &Workers) -> Result<f64, CountError> {
    let questions = questions(question, args);
    let mut share_left = args.part.map_or(1.0, Share::fraction);
    if let Some(folder) = &args.journal {
        let standing = Journal::new(folder.clone()).standing(&questions)?;
        if standing.ignored_lines > 0 {
            let lines = counted(standing.ignored_lines, "line");
            say(format!("Left out {lines} of the journal: torn, changed, or of another count."));
        }
        if standing.finished > 0 {
            say(in_words(standing));
            share_left = share_left.min(1.0 - standing.finished as f64 / standing.parts as f64);
        }
    }
    let forecast = Forecast::of_all(&questions, workers.budget)?;
    let seconds = forecast.seconds_for(share_left) / workers.threads() as f64;
    if seconds > LONG_SECONDS {
        say(format!("This should take {}, with about {}.", roughly(seconds), forecast.room_in_words()));
        if args.journal.is_none() {
            say("With --journal FOLDER, it can be stopped and go on later.");
        }
    }
    Ok(share_left)
}

/// Reports on a journal once a share of its parts has been counted.
pub fn report_share(share: Share, standing: Standing, format: TextOrJson) -> Result<(), Failure> {
    if let TextOrJson::Json = format {
        print(|out| writeln!(out, "{}", json!({"parts": standing.parts, "finished": standing.finished})))?;
    }
    say(format!("Share {share} is done. {} For the total, leave out --part.", in_words(standing)));
    Ok(())
}

pub fn in_words(standing: Standing) -> String {
    format!("The journal has {} of {}.", grouped(standing.finished), counted(standing.parts, "part"))
}
