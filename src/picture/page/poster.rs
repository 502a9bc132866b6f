//! A drawing of a tour alone on its paper, with its words below.

use kurbo::Size as Extent;

use super::heading::Heading;
use crate::picture::{Canvas, Palette, Pen, Rect, Scene, View, shapes};

/// In units: the margin round the drawing, and the distance of the frame from the paper's edge.
const MARGIN: f64 = 3.0;
const FRAME_INSET: f64 = 1.2;
/// The words are this much smaller than on a page.
const WORDS_SCALE: f64 = 0.7;

/// The paper for a board of so many squares across and down.
pub fn extent(squares: Extent, longer_side: f64, unit: f64, title: &str) -> Extent {
    let margins = Extent::new(2.0 * MARGIN * unit, 2.0 * MARGIN * unit + words_height(title, unit));
    let widest = (longer_side - margins.width) / squares.width;
    let tallest = (longer_side - margins.height) / squares.height;
    let paper = squares * widest.min(tallest) + margins;
    // The words need their width even under a tall, thin board.
    Extent::new(paper.width.max(0.8 * longer_side), paper.height).round()
}

/// The room for the words. It does not depend on the caption, which changes during an animation.
fn words_height(title: &str, unit: f64) -> f64 {
    Heading::new(title, " ", WORDS_SCALE * unit).height() + unit
}

/// Draws the poster. If only a `part` of the board is shown, that is in board coordinates.
pub fn draw(
    scene: &Scene,
    part: Option<Rect>,
    [title, caption]: [&str; 2],
    paper: Rect,
    unit: f64,
    palette: &Palette,
    canvas: &mut impl Canvas,
) {
    canvas.rect(paper, 0.0, palette.paper);
    shapes::outline(
        paper.inset(-FRAME_INSET * unit),
        Pen::solid((0.05 * unit).max(1.0), palette.art_ink),
        canvas,
    );

    let inside = paper.inset(-MARGIN * unit);
    let words_top = inside.y1 - words_height(title, unit);
    Heading::new(title, caption, WORDS_SCALE * unit).draw(
        Rect { y0: words_top + unit, ..inside },
        palette,
        canvas,
    );

    let mut view = View::fit(scene.board.size(), Rect { y1: words_top, ..inside }, 0.0);
    if let Some(part) = part {
        view = view.zoomed_to(part);
    }
    scene.draw(&view, palette, canvas);
}
