//! Squares in words, for screen readers and tooltips.

use egui::{Role, Sense, Ui, WidgetInfo};

use super::id;
use super::painter::rect_to_egui;
use crate::board::Square;
use crate::picture::{Scene, View};
use crate::solve::Standing;
use crate::words::{counted, grouped};

/// With more squares than this in view, screen readers are told of the keyboard's square only.
const MOST_NAMED_SQUARES: usize = 400;

/// Makes each square a named button, and returns the one that was clicked.
pub fn name_squares(ui: &Ui, scene: &Scene, view: &View) -> Option<Square> {
    let visible = Some(view.visible()).filter(|block| block.count() <= MOST_NAMED_SQUARES)?;
    let is_clicked = |&square: &Square| {
        let response = ui.interact(
            rect_to_egui(view.rect(square).intersect(view.frame())),
            id().with(square),
            Sense::CLICK,
        );
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, describe(scene, square)));
        response.clicked()
    };
    visible.squares().filter(is_clicked).last()
}

/// A square's name and all that is shown on it, such as `e4, number 12`.
pub fn describe(scene: &Scene, square: Square) -> String {
    let name = scene.board.name(square);
    let candidate = scene.candidates.iter().find(|candidate| candidate.square == square).map(|candidate| {
        let standing = match candidate.standing {
            Standing::Open => "a possible move",
            Standing::Chosen => "the chosen move",
            Standing::Tied => "a tied move",
            Standing::Tried => "already tried",
        };
        candidate
            .exits
            .map_or(standing.to_owned(), |exits| format!("{standing} with {}", counted(exits, "exit")))
    });
    let number = scene
        .trail
        .and_then(|trail| trail.number(square))
        .map(|number| format!("number {}", grouped(scene.label(number))));
    let notes = if scene.board.contains(square) {
        [number.or(candidate), scene.overlay.as_ref().and_then(|overlay| overlay.describe(square))]
    } else {
        [Some("a hole".to_owned()), None]
    };
    [name].into_iter().chain(notes.into_iter().flatten()).collect::<Vec<_>>().join(", ")
}
