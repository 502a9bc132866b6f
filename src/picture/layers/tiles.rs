//! Divide and conquer at work: the tiles, their tours, and the seams between them.

use super::line_width;
use crate::board::Square;
use crate::picture::{Canvas, Change, Colour, Pen, Point, Scene, Tiling, View};
use crate::solve::Seam;

pub(super) fn draw(scene: &Scene, view: &View, canvas: &mut impl Canvas) {
    let Some(tiling) = scene.tiling else { return };
    // The plan is drawn thinner once there is a path.
    let weight = if scene.has_path() { 0.4 } else { 0.8 };
    let width = line_width(view.cell()) * weight;

    draw_tours(scene, tiling, view, width, canvas);
    if matches!(scene.change, Some(Change::Joined)) {
        draw_latest_join(tiling, view, width, canvas);
    }
    draw_borders(tiling, view, canvas);
}

/// Each tile's own tour, and the moves that join it to the others.
fn draw_tours(scene: &Scene, tiling: Tiling, view: &View, width: f64, canvas: &mut impl Canvas) {
    let plan = tiling.plan;
    for tile in tiling.tiles(&view.nearby()) {
        let Some(colour) = tiling.colour(tile) else { continue };
        let mut tour_pen = Pen::solid(width, colour);
        let mut seam_pen = Pen::solid(width * 1.5, Colour::INK);
        if scene.has_path() {
            tour_pen.colour = colour.mix(Colour::WHITE, 0.35);
            seam_pen = tour_pen;
        }

        for [from, to] in plan.links(tile, tiling.joined) {
            let is_walked = scene.number(from).is_some() && scene.number(to).is_some();
            if !is_walked {
                draw_move([from, to], view, tour_pen, canvas);
            }
        }
        if plan.rank(tile) <= tiling.joined {
            for seam in plan.seams(tile) {
                draw_crossings(seam, view, seam_pen, canvas);
            }
        }
    }
}

/// The moves that the latest join cut are dashed, and those that it made are highlighted.
fn draw_latest_join(tiling: Tiling, view: &View, width: f64, canvas: &mut impl Canvas) {
    let tile = tiling.plan.tile_with_rank(tiling.joined);
    for seam in tiling.plan.seams(tile) {
        draw_move(seam.cut, view, Pen::dashed(width * 1.3, Colour::ALARM), canvas);
        draw_crossings(seam, view, Pen::solid(width * 3.4, Colour::INK), canvas);
        draw_crossings(seam, view, Pen::solid(width * 2.2, Colour::AMBER), canvas);
    }
}

/// The top and left side of each tile, unless that is the edge of the board.
fn draw_borders(tiling: Tiling, view: &View, canvas: &mut impl Canvas) {
    let pen = Pen::solid((view.cell() * 0.04).max(1.0), Colour::INK);
    for tile in tiling.tiles(&view.visible()) {
        let (rows, cols) = tiling.plan.spans(tile);
        let rect = view.rect_of_range(&rows, &cols);
        if tile.down > 0 {
            canvas.line(rect.origin(), Point::new(rect.x1, rect.y0), pen);
        }
        if tile.across > 0 {
            canvas.line(rect.origin(), Point::new(rect.x0, rect.y1), pen);
        }
    }
}

/// The two moves that cross a seam.
fn draw_crossings(seam: Seam, view: &View, pen: Pen, canvas: &mut impl Canvas) {
    draw_move([seam.cut[0], seam.ends[0]], view, pen, canvas);
    draw_move([seam.cut[1], seam.ends[1]], view, pen, canvas);
}

fn draw_move([from, to]: [Square; 2], view: &View, pen: Pen, canvas: &mut impl Canvas) {
    canvas.line(view.centre(from), view.centre(to), pen);
}
