//! The words round the tree: captions, move numbers, and what is left out.

use super::layout::{LABEL_SIZE, RADIUS, ROW};
use super::paint::SMALLEST_WITH_TEXT;
use super::{Arrangement, Leaf, Part, Progress, Tree, TreeFigure};
use crate::picture::text::WIDTH_ALLOWANCE;
use crate::picture::{Canvas, Colour, Palette, Point, Text};
use crate::words::{counted, grouped};

pub fn draw(figure: &TreeFigure, arrangement: &Arrangement, palette: &Palette, canvas: &mut dyn Canvas) {
    let tree = &figure.tree;
    captions(tree, arrangement, palette, canvas);
    move_numbers(tree, arrangement, palette, canvas);
    earlier_moves(tree, arrangement, palette, canvas);

    let Arrangement { layout, view, body, .. } = arrangement;
    let colour = if figure.pointed == Some(Part::Omission) { palette.accent } else { palette.faint_text };
    for depths in &layout.omissions {
        let end = view.point(Point::new(-RADIUS - 4.0, layout.row(depths.start)));
        let moves = counted(depths.len(), "more move");
        let wordings = [&format!("{moves}, none taken back"), &moves];
        let size = LABEL_SIZE * view.scale;
        if view.scale >= SMALLEST_WITH_TEXT && body.inset(-size / 2.0).contains(end) {
            beside(end, body.x0, &wordings.map(|words| Text::regular(words, size, colour)), canvas);
        }
    }
}

/// What lies on either side of the path. A whole tree has no sides, and gets a key to its shapes.
fn captions(tree: &Tree, arrangement: &Arrangement, palette: &Palette, canvas: &mut dyn Canvas) {
    let Arrangement { area, view, .. } = arrangement;
    let y = area.y0 + 8.0 * view.unit;
    let style = Text::regular("", LABEL_SIZE * view.unit, palette.faint_text);
    if tree.is_whole {
        let has_pruned = tree.nodes.iter().any(|node| node.leaf == Some(Leaf::Pruned));
        let pruned = if has_pruned { " · square: pruned" } else { "" };
        let key = format!("filled: tried · hollow: not tried{pruned}");
        let text = Text { text: &key, ..style }.shrunk_to(area.width() / WIDTH_ALLOWANCE);
        return canvas.text(Point::new(area.center().x, y), text);
    }

    let path = view.point(Point::ZERO).x.clamp(area.x0, area.x1);
    let has_tours = tree.nodes.iter().any(|node| node.tours > 0);
    let tried = if has_tours { "tried" } else { "failed" };
    let in_full = format!("{tried}, and the placements spent");
    let left = [&in_full, tried].map(|text| Text { text, ..style });
    let right = [tree.untried(), "untried"].map(|text| Text { text, ..style });
    beside(Point::new(path - 14.0 * view.unit, y), area.x0, &left, canvas);
    beside(Point::new(path + 14.0 * view.unit, y), area.x1, &right, canvas);
}

/// Each row's move number, or every so many if the rows are close.
fn move_numbers(tree: &Tree, arrangement: &Arrangement, palette: &Palette, canvas: &mut dyn Canvas) {
    let Arrangement { area, layout, view, body, .. } = arrangement;
    let size = 11.0 * view.unit;
    let rows_for_each = 1.3 * size / (ROW * view.row_scale());
    let every = [1, 2, 5, 10, 20, 50].into_iter().find(|&every| every as f64 >= rows_for_each).unwrap_or(200);
    let x = body.x1.midpoint(area.x1);
    for depth in layout.depths().take_while(|&depth| depth <= tree.squares) {
        let number = tree.notation.number(depth);
        let y = view.point(Point::new(0.0, layout.row(depth))).y;
        let is_in_view = body.y0 + size / 2.0 <= y && y <= body.y1 - size / 2.0;
        if number.is_multiple_of(every) && is_in_view && !layout.is_omitted(depth) {
            canvas.text(Point::new(x, y), Text::regular(&number.to_string(), size, palette.faint_text));
        }
    }
}

/// One line for the part of the path that lies above the frame.
fn earlier_moves(tree: &Tree, arrangement: &Arrangement, palette: &Palette, canvas: &mut dyn Canvas) {
    let Arrangement { layout, view, body, .. } = arrangement;
    if body.y0 == view.frame.y0 {
        return;
    }
    let is_above = |depth: usize| view.point(Point::new(0.0, layout.row(depth) - RADIUS)).y < body.y0 - 1.0;
    let path = tree.nodes.iter().filter(|node| node.progress == Progress::OnPath);
    let Some(last) = path.take_while(|node| is_above(node.depth)).last() else { return };

    let moves = counted(last.depth, "earlier move");
    let in_full = match last.placement.map(|placement| placement - last.depth as u64) {
        Some(0) => format!("{moves}, none taken back"),
        Some(spent) => format!("{moves}, {} taken back", grouped(spent)),
        None => moves.clone(),
    };
    let centre = Point::new(view.point(Point::ZERO).x, view.frame.y0.midpoint(body.y0));
    if view.frame.contains(centre) {
        for down in [-6.0, 0.0, 6.0] {
            let dot = Point::new(centre.x, centre.y + down * view.unit);
            canvas.disc(dot, 1.8 * view.unit, Colour::of_number(last.depth, tree.squares));
        }
    }
    let wordings = [&in_full, &moves].map(|words| Text::regular(words, LABEL_SIZE * view.unit, palette.text));
    let end = Point::new(centre.x.clamp(body.x0, body.x1) - 14.0 * view.unit, centre.y);
    beside(end, body.x0.min(end.x), &wordings, canvas);
}

/// The first of `wordings` that fits between `anchor` and the x of `edge`, set against the anchor.
fn beside(anchor: Point, edge: f64, wordings: &[Text], canvas: &mut dyn Canvas) {
    let room = edge - anchor.x;
    for &text in wordings {
        let width = WIDTH_ALLOWANCE * text.width();
        if width <= room.abs() {
            return canvas.text(Point::new(anchor.x + room.signum() * width / 2.0, anchor.y), text);
        }
    }
}
