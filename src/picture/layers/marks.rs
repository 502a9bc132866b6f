//! What stands on the board beside the path: the knight, rings, crosses and signs.

use kurbo::Vec2;

use super::choices::tag;
use super::path::{halo, line_width, number_size, stone};
use crate::board::Square;
use crate::picture::{
    Canvas, Change, Colour, Detail, Emphasis, Knight, Palette, Pen, Point, Rect, Scene, Text, View,
};

impl Knight {
    pub fn place(self, view: &View, head: Square) -> Point {
        match self {
            Self::Standing => view.centre(head),
            Self::Gliding { from, progress } => view.centre(from).lerp(view.centre(head), progress),
        }
    }
}

/// A frame round each emphasised square and a cross in each hole, so that colour is not all.
pub fn draw_under_path(scene: &Scene, view: &View, palette: &Palette, canvas: &mut impl Canvas) {
    let (cell, visible) = (view.cell(), view.visible());
    if cell < 14.0 || visible.count() > 1700 {
        return;
    }
    let width = (cell * 0.035).max(1.0);
    for square in visible.squares() {
        if !scene.board.contains(square) {
            cross(
                view.centre(square),
                cell * 0.09,
                Pen::solid(width * 0.7, palette.hole.mix(Colour::WHITE, 0.25)),
                canvas,
            );
        } else if scene.is_emphasised(square) {
            let pen = match scene.emphasis {
                Emphasis::Unvisited if cell >= 64.0 => Pen::dashed(width, Colour::INK),
                Emphasis::Unvisited => Pen::solid(width * 0.7, Colour::INK),
                _ => Pen::solid(width, Colour::ALARM),
            };
            outline(view.rect(square).inset(-cell * 0.09), pen, canvas);
        }
    }
}

/// A move that has gone is dashed, and one that a flip has made glows.
pub fn draw_change(scene: &Scene, view: &View, canvas: &mut impl Canvas) {
    let Some(head) = scene.trail.and_then(|trail| trail.head()) else { return };
    let width = line_width(view.cell());
    let gone = match scene.change {
        Some(Change::TakenBack { from }) => {
            cross(view.centre(from), view.cell() * 0.17, Pen::solid(width * 1.3, Colour::ALARM), canvas);
            from
        }
        Some(Change::Flipped { pivot, old_end }) => {
            canvas.line(view.centre(pivot), view.centre(old_end), Pen::solid(width * 4.0, Colour::AMBER));
            pivot
        }
        Some(Change::Refused { to }) => {
            outline(view.rect(to).inset(-width / 2.0), Pen::solid(width, Colour::ALARM), canvas);
            to
        }
        Some(Change::Joined) | None => return,
    };
    canvas.line(view.centre(head), view.centre(gone), Pen::dashed(width * 0.9, Colour::ALARM));
}

pub fn draw_over_path(scene: &Scene, view: &View, detail: Detail, canvas: &mut impl Canvas) {
    let cell = view.cell();
    let head = scene.trail.and_then(|trail| trail.head());
    if let Some(end) = scene.end.filter(|&end| scene.number(end).is_none()) {
        flag(view.centre(end), (cell * 0.3).max(8.0), canvas);
    }

    if let Some(start) = scene.trail.and_then(|trail| trail.start()).filter(|&start| Some(start) != head) {
        let ring = (cell * 0.04).max(1.5);
        halo(scene, view, start, detail, 2.0 * ring, scene.path_colour(1), canvas);
        halo(scene, view, start, detail, ring, Colour::WHITE, canvas);
        stone(scene, view, start, 1, detail, canvas);
    }
    if let Some(square) = head.or(scene.start) {
        knight(scene, view, square, detail, canvas);
    }
}

fn knight(scene: &Scene, view: &View, square: Square, detail: Detail, canvas: &mut impl Canvas) {
    let (centre, radius) = (scene.knight.place(view, square), (view.cell() * 0.42).max(10.0));
    let number = scene.number(square);
    let colour = match (scene.emphasis, number) {
        (Emphasis::Unvisited, _) | (Emphasis::Reason(_), None) => Colour::ALARM,
        _ if scene.dead_end => Colour::ALARM,
        _ => scene.path_colour(number.unwrap_or(1)),
    };
    canvas.disc(centre, radius, colour);
    canvas.disc(centre, radius - (radius * 0.1).max(1.5), Colour::WHITE);
    canvas.knight(centre - Vec2::new(0.0, radius * 0.04), radius * 1.36, Colour::INK);

    if scene.dead_end && scene.knight == Knight::Standing && view.cell() >= 36.0 {
        tag(centre - Vec2::new(0.0, view.cell() * 0.39), "dead end", view.cell(), Colour::ALARM, canvas);
    }
    if let Some(number) = number.filter(|_| scene.numbers && detail == Detail::Numbers) {
        let (text, size) =
            (scene.label(number).to_string(), (number_size(scene, view.cell()) * 0.8).max(8.0));
        let extent = (size * (0.62 * text.len() as f64 + 0.8), size * 1.4);
        let at = centre + Vec2::new((view.cell() - extent.0).max(0.0), view.cell() - extent.1) / 2.0;
        canvas.rect(Rect::from_center_size(at, extent), size * 0.7, colour);
        canvas.text(at, Text::strong(&text, size, Colour::WHITE));
    }
}

/// A chequered flag, for the square on which the tour must end.
fn flag(centre: Point, radius: f64, canvas: &mut impl Canvas) {
    canvas.disc(centre, radius, Colour::INK);
    canvas.disc(centre, radius * 0.9, Colour::WHITE);
    let check = radius * 0.38;
    for (across, down) in [(-1.0, -1.0), (1.0, -1.0), (0.0, 0.0), (-1.0, 1.0), (1.0, 1.0)] {
        canvas.rect(
            Rect::from_center_size(centre + Vec2::new(across, down) * check, (check, check)),
            0.0,
            Colour::INK,
        );
    }
}

pub fn cross(centre: Point, reach: f64, pen: Pen, canvas: &mut impl Canvas) {
    for arm in [Vec2::new(reach, reach), Vec2::new(reach, -reach)] {
        canvas.line(centre - arm, centre + arm, pen);
    }
}

fn outline(rect: Rect, pen: Pen, canvas: &mut impl Canvas) {
    let overlap = pen.width / 2.0;
    for y in [rect.y0, rect.y1] {
        canvas.line(Point::new(rect.x0 - overlap, y), Point::new(rect.x1 + overlap, y), pen);
    }
    for x in [rect.x0, rect.x1] {
        canvas.line(Point::new(x, rect.y0), Point::new(x, rect.y1), pen);
    }
}
