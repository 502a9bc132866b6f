//! The path: its lines, a numbered disc on each square, and its turned copies under a symmetry.

use super::{Detail, SMALLEST_MARKED_CELL, line_width, number_size, radius_per_size};
use crate::board::Square;
use crate::picture::{Canvas, Colour, Knight, Look, Palette, Pen, Point, Rect, Scene, Text, View};
use crate::tour::Trail;

pub(super) fn draw(scene: &Scene, view: &View, detail: Detail, canvas: &mut impl Canvas) {
    let Some(trail) = scene.trail else { return };
    // On small squares, even a faded path would hide the overlay's tints.
    let would_hide_overlay = scene.is_path_faded() && view.cell() < SMALLEST_MARKED_CELL;
    if !scene.has_path() || would_hide_overlay {
        return;
    }
    if scene.lines {
        draw_lines(scene, trail, view, canvas);
        draw_closing_move(scene, trail, view, canvas);
    }

    let has_discs = detail == Detail::Numbers && (scene.numbers || scene.lines);
    // With no lines and no room for the numbers, only colour is left to show the order.
    let has_fills = detail != Detail::Numbers && scene.numbers && !scene.lines;
    if !has_discs && !has_fills {
        return;
    }
    let not_yet_reached = glide_target(scene, trail);
    for square in view.visible().squares() {
        let Some(number) = trail.number(square) else { continue };
        if not_yet_reached == Some(square) {
            continue;
        }
        if has_discs {
            draw_numbered_disc(scene, view, square, number, detail, canvas);
        } else {
            canvas.rect(view.rect(square), 0.0, scene.colour_on(square, number));
        }
    }
}

/// The path's last square, while the knight is still gliding forwards to it.
fn glide_target(scene: &Scene, trail: &Trail) -> Option<Square> {
    let Knight::Gliding { from, .. } = scene.knight else { return None };
    let head = trail.head()?;
    if trail.previous(head) == Some(from) { Some(head) } else { None }
}

/// The path is bolder than the marks round it, unless it is faded.
fn path_width(scene: &Scene, cell: f64) -> f64 {
    if scene.is_path_faded() {
        return (line_width(cell) / 2.0).max(1.0);
    }
    line_width(cell).max(cell * 0.072)
}

fn draw_lines(scene: &Scene, trail: &Trail, view: &View, canvas: &mut impl Canvas) {
    let width = path_width(scene, view.cell());
    let not_yet_reached = glide_target(scene, trail);
    for square in view.nearby().squares() {
        let Some(number) = trail.number(square) else { continue };
        let Some(previous) = trail.previous(square) else { continue };
        let to = if not_yet_reached == Some(square) {
            scene.knight.centre(view, square)
        } else {
            view.centre(square)
        };
        canvas.line(view.centre(previous), to, Pen::solid(width, scene.colour_on(square, number)));
    }
}

/// A dashed line from the end of a closed tour back to its start.
fn draw_closing_move(scene: &Scene, trail: &Trail, view: &View, canvas: &mut impl Canvas) {
    let Some(start) = trail.start() else { return };
    let Some(head) = trail.head() else { return };
    let has_arrived = glide_target(scene, trail).is_none();
    if scene.is_closed() && has_arrived {
        let pen = Pen::dashed(line_width(view.cell()), scene.colour_on(head, trail.len()));
        canvas.line(view.centre(head), view.centre(start), pen);
    }
}

/// The disc on a visited square, with its number if there is room.
pub(super) fn draw_numbered_disc(
    scene: &Scene,
    view: &View,
    square: Square,
    number: usize,
    detail: Detail,
    canvas: &mut impl Canvas,
) {
    draw_disc(scene, view, square, detail, 0.0, scene.colour_on(square, number), canvas);
    if scene.numbers && detail == Detail::Numbers {
        let text = scene.label(number).to_string();
        let size = number_size(scene, view.cell());
        canvas.text(view.centre(square), Text::strong(&text, size, Colour::WHITE));
    }
}

/// The shape behind a number, larger by `margin`. Long numbers get a pill, since a disc would hide the path.
pub(super) fn draw_disc(
    scene: &Scene,
    view: &View,
    square: Square,
    detail: Detail,
    margin: f64,
    colour: Colour,
    canvas: &mut impl Canvas,
) {
    let centre = view.centre(square);
    if !scene.numbers || detail != Detail::Numbers {
        let radius = (view.cell() * 0.12).max(3.0 * view.mark_scale());
        canvas.disc(centre, radius + margin, colour);
        return;
    }
    let size = number_size(scene, view.cell());
    let radius = size * radius_per_size(scene);
    if scene.board.square_count() < 100 {
        canvas.disc(centre, radius + margin, colour);
    } else {
        let pill = Rect::from_center_size(centre, (2.0 * radius, 1.3 * size)).inflate(margin, margin);
        canvas.rect(pill, pill.height() / 2.0, colour);
    }
}

/// The lines of a symmetric path's turned copies that may be in view, each from the earlier square.
fn lines_of_copies(scene: &Scene, view: &View) -> Vec<[Square; 2]> {
    let mut lines = Vec::new();
    let (Some(rotation), Some(trail)) = (scene.rotation, scene.trail) else { return lines };
    let size = scene.board.size();
    for square in view.nearby().squares() {
        if trail.number(square).is_some() {
            continue;
        }
        for (turns, original) in rotation.images(size, square).enumerate() {
            // So many turns took this square to `original`, and the rest of a full circle brings its line here.
            if let Some(previous) = trail.previous(original)
                && let Some(from) = rotation.images(size, previous).nth(rotation.parts() - turns)
            {
                lines.push([from, square]);
            }
        }
    }
    lines
}

/// Each copy has its own colour, and a ring where its knight would stand.
pub(super) fn draw_copies(scene: &Scene, view: &View, canvas: &mut impl Canvas) {
    let (Some(rotation), Some(trail), Some(head)) = (scene.rotation, scene.trail, scene.head()) else {
        return;
    };
    let cell = view.cell();
    if scene.lines {
        for [from, to] in lines_of_copies(scene, view) {
            let colour = scene.colour_on(to, 1);
            canvas.line(view.centre(from), view.centre(to), Pen::solid(path_width(scene, cell), colour));
            for square in [from, to] {
                canvas.disc(view.centre(square), cell * 0.1, colour);
            }
        }
    }
    for square in rotation.images(scene.board.size(), head) {
        if trail.number(square).is_none() {
            canvas.disc(view.centre(square), cell * 0.24, scene.colour_on(square, 1));
            canvas.disc(view.centre(square), cell * 0.17, Colour::WHITE);
        }
    }
}

/// A tour's line alone, with no squares and no numbers.
pub(super) fn draw_art(scene: &Scene, view: &View, palette: &Palette, canvas: &mut impl Canvas) {
    let Some(trail) = scene.trail else { return };
    canvas.clip(view.frame());
    canvas.rect(view.shown(), 0.0, palette.paper);
    let is_filled = scene.look == Look::Regions && scene.is_closed();
    if is_filled {
        let outline: Vec<Point> = trail.backwards().map(|square| view.centre(square)).collect();
        canvas.region(&outline, palette.region);
    }

    let width = (view.cell() * if is_filled { 0.035 } else { 0.06 }).max(1.0);
    let ink = |square: Square| match scene.part(square) {
        Some(part) if !is_filled && !scene.in_ink => palette.mark(Colour::PARTS[part]),
        _ => palette.art_ink,
    };
    let mut lines = lines_of_copies(scene, view);
    for square in view.nearby().squares() {
        if let Some(previous) = trail.previous(square) {
            lines.push([previous, square]);
        }
    }
    let (Some(start), Some(end)) = (trail.start(), trail.head()) else { return };
    if scene.is_closed() {
        lines.push([end, start]);
    }
    for &[from, to] in &lines {
        canvas.line(view.centre(from), view.centre(to), Pen::solid(width, ink(to)));
    }
    // Thick lines need their corners rounded.
    if width > 1.5 {
        for &[_, to] in &lines {
            canvas.disc(view.centre(to), width / 2.0, ink(to));
        }
    }
    if !scene.is_closed() {
        for square in [start, end] {
            canvas.disc(view.centre(square), 2.0 * width, ink(square));
        }
    }
}
