//! Squares in words, for screen readers and tooltips.

use egui::{Role, Sense, Ui, WidgetInfo};

use super::painter::rect_to_egui;
use crate::board::Square;
use crate::gui::focus::board_id;
use crate::picture::{Scene, View};
use crate::solve::{Badge, Candidate, Standing, Term};
use crate::words::{counted, grouped, ordinal};

/// With more squares than this in view, screen readers are told of the keyboard's square only.
const MOST_NAMED_SQUARES: usize = 400;

/// Makes each square a named button, and returns the one that was clicked.
pub fn name_squares(ui: &Ui, scene: &Scene, view: &View) -> Option<Square> {
    if view.visible().count() > MOST_NAMED_SQUARES {
        return None;
    }
    let mut clicked = None;
    for square in view.visible().squares() {
        let rect = rect_to_egui(view.rect(square).intersect(view.frame()));
        let response = ui.interact(rect, board_id().with(square), Sense::CLICK);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, describe(scene, square)));
        if response.clicked() {
            clicked = Some(square);
        }
    }
    clicked
}

/// A square's name and all that is shown on it, such as `e4, number 12`.
pub fn describe(scene: &Scene, square: Square) -> String {
    let name = scene.notation.square(scene.board.size(), square);
    if !scene.board.contains(square) {
        return format!("{name}, a hole");
    }
    let mut parts = vec![name];
    if let Some(number) = scene.trail.and_then(|trail| trail.number(square)) {
        parts.push(format!("number {}", grouped(scene.label(number))));
    } else if let Some(candidate) = scene.candidates.iter().find(|candidate| candidate.square == square) {
        parts.push(describe_candidate(candidate));
    }
    if let Some(number) = scene.clue(square) {
        parts.push(format!("given as {number}"));
    }
    if scene.doomed.contains(&square) {
        parts.push("makes the path hopeless".to_owned());
    }
    for (letter, piece) in scene.pieces() {
        if piece.contains(&square) {
            parts.push(format!("in piece {letter}"));
        }
    }
    if let Some(words) = scene.overlay.as_ref().and_then(|overlay| overlay.describe(square)) {
        parts.push(words);
    }
    parts.join(", ")
}

fn describe_candidate(candidate: &Candidate) -> String {
    let standing = match candidate.standing {
        Standing::Open => "a possible move",
        Standing::Chosen => "the chosen move",
        Standing::Tied => "a tied move",
        Standing::Tried => "already tried",
    };
    match candidate.badge {
        Badge::Blank => standing.to_owned(),
        Badge::Score(score) if score.term == Term::Exits => {
            format!("{standing} with {}", counted(score, "exit"))
        }
        Badge::Score(score) => format!("{standing} that scores {score}"),
        Badge::PlaceInOrder(place) => format!("{standing}, {} in the move order", ordinal(place)),
    }
}
