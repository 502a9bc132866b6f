//! How a race stands, in words.

use super::lanes::{Lane, Lanes};
use crate::board::Notation;
use crate::solve::Method;
use crate::state::{Run, Tone};
use crate::words::{counted, grouped};

/// How many tours a lane has been shown to find.
pub fn tours(entrant: &Method, run: &Run) -> u64 {
    if entrant.finds_all() {
        return run.timeline.position().tours;
    }
    u64::from(run.tone() == Tone::Success)
}

/// A lane's placements so far, and how it ended if that was without a tour.
pub fn score(entrant: &Method, run: &Run) -> String {
    let placements = run.timeline.position().placements;
    if entrant.finds_all() {
        return format!("{} in {}", counted(tours(entrant, run), "tour"), counted(placements, "placement"));
    }
    match run.verdict() {
        None | Some((Tone::Success, _)) => counted(placements, "placement"),
        Some((_, outcome)) if placements == 0 => outcome.to_owned(),
        Some((_, outcome)) => format!("{outcome} after {}", grouped(placements)),
    }
}

/// Why a lane can find no tour, or else how the race ended.
pub fn remark(lanes: &Lanes, notation: Notation) -> String {
    for Lane { run, .. } in lanes.iter() {
        let is_hopeless = run.obstacle.is_some() || run.tone() == Tone::Refusal;
        if is_hopeless && let Some(why) = run.remark(notation) {
            return why;
        }
    }
    if lanes.playback().is_at_end() { result(lanes) } else { String::new() }
}

fn result(lanes: &Lanes) -> String {
    let mut finishers: Vec<&Lane> = lanes.iter().filter(|lane| lane.run.tone() == Tone::Success).collect();
    let placements = |lane: &Lane| lane.run.timeline.placements();
    finishers.sort_by_key(|lane| placements(lane));
    let (Some(&first), Some(&last)) = (finishers.first(), finishers.last()) else {
        if lanes.iter().any(|lane| tours(&lane.entrant, &lane.run) > 0) {
            return "No method came to the end of its search.".to_owned();
        }
        return "No method found a tour.".to_owned();
    };

    let winner = first.entrant.short_name();
    let least = counted(placements(first), "placement");
    if finishers.len() == 1 {
        return format!("Only {winner} found {}, with {least}.", what_it_found(first));
    }
    if placements(first) == placements(last) {
        let each = if first.entrant.finds_all() { "search" } else { "tour" };
        return format!("Each {each} took {least}.");
    }
    let mut most = grouped(placements(last));
    if what_it_found(last) != what_it_found(first) {
        most += &format!(" for {}", what_it_found(last));
    }
    format!(
        "{winner} found {} with {least}; {} needed {most}.",
        what_it_found(first),
        last.entrant.short_name()
    )
}

fn what_it_found(Lane { entrant, run }: &Lane) -> String {
    match tours(entrant, run) {
        1 => "a tour".to_owned(),
        many => format!("all {}", counted(many, "tour")),
    }
}
