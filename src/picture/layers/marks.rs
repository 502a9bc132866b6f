//! What stands on the board beside the path: the knight, rings, crosses, frames and clues.

use kurbo::Vec2;

use super::path::{draw_disc, draw_numbered_disc};
use super::{Detail, MOST_WITH_NUMBERS, SMALLEST_MARKED_CELL, SMALLEST_TAGGED_CELL, line_width, number_size};
use crate::board::Square;
use crate::picture::canvas::{cross, flag, outline, tag};
use crate::picture::{Canvas, Change, Colour, Emphasis, Knight, Palette, Pen, Rect, Scene, Text, View};
use crate::tour::Trail;

/// A tiny square still gets an outline that can be seen.
const SMALLEST_OUTLINE: (f64, f64) = (10.0, 10.0);

/// A cross in each hole and a frame round each emphasised square,
/// for people who cannot tell them by their colour.
pub(super) fn draw_under_path(scene: &Scene, view: &View, palette: &Palette, canvas: &mut impl Canvas) {
    let cell = view.cell();
    if cell < SMALLEST_MARKED_CELL || view.visible().count() > MOST_WITH_NUMBERS {
        return;
    }
    let width = (cell * 0.035).max(1.0);
    let hole_pen = Pen::solid(width * 0.7, palette.hole.mix(Colour::WHITE, 0.25));
    let frame_pen = match scene.emphasis {
        Emphasis::Unvisited if cell >= 64.0 => Pen::dashed(width, Colour::INK),
        Emphasis::Unvisited => Pen::solid(width * 0.7, Colour::INK),
        Emphasis::None | Emphasis::Reason(_) | Emphasis::Square(_) => Pen::solid(width, Colour::ALARM),
    };
    let frame_pen = Pen { colour: palette.mark(frame_pen.colour), ..frame_pen };
    for square in view.visible().squares() {
        if !scene.board.contains(square) {
            cross(view.centre(square), cell * 0.09, hole_pen, canvas);
        } else if scene.is_emphasised(square) {
            outline(view.rect(square).inset(-cell * 0.09), frame_pen, canvas);
        }
    }
}

/// A move that was undone or refused is a dashed red line. The move that a flip made is highlighted.
pub(super) fn draw_change(scene: &Scene, view: &View, canvas: &mut impl Canvas) {
    let Some(head) = scene.head() else { return };
    let width = line_width(view.cell());
    let [one_end, other_end] = match scene.change {
        Some(Change::TakenBack { from }) => {
            let pen = Pen::solid(width * 1.3, Colour::ALARM);
            cross(view.centre(from), view.cell() * 0.17, pen, canvas);
            [head, from]
        }
        Some(Change::Flipped { pivot, old_end, follower }) => {
            let pen = Pen::solid(width * 4.0, Colour::AMBER);
            canvas.line(view.centre(pivot), view.centre(old_end), pen);
            [follower, pivot]
        }
        Some(Change::Refused { to }) => {
            let pen = Pen::solid(width, Colour::ALARM);
            outline(view.rect(to).inset(-width / 2.0), pen, canvas);
            [head, to]
        }
        Some(Change::Declined { from, to }) => {
            let middle = view.centre(from).midpoint(view.centre(to));
            cross(middle, view.cell() * 0.14, Pen::solid(width * 1.3, Colour::ALARM), canvas);
            [from, to]
        }
        Some(Change::Joined) | None => return,
    };
    let pen = Pen::dashed(width * 0.9, Colour::ALARM);
    canvas.line(view.centre(one_end), view.centre(other_end), pen);
}

/// A flag on the chosen end, a ring round the start, and the knight.
pub(super) fn draw_over_path(scene: &Scene, view: &View, detail: Detail, canvas: &mut impl Canvas) {
    if let Some(end) = scene.end
        && scene.number(end).is_none()
    {
        let radius = (view.cell() * 0.3).max(8.0 * view.mark_scale());
        flag(view.centre(end), radius, canvas);
    }

    let head = scene.head();
    if let Some(start) = scene.trail.and_then(Trail::start)
        && head != Some(start)
    {
        let ring = (view.cell() * 0.04).max(1.5 * view.mark_scale());
        draw_disc(scene, view, start, detail, 2.0 * ring, scene.colour_on(start, 1), canvas);
        draw_disc(scene, view, start, detail, ring, Colour::WHITE, canvas);
        draw_numbered_disc(scene, view, start, 1, detail, canvas);
    }

    if let Some(square) = head.or(scene.start) {
        draw_knight(scene, view, square, detail, canvas);
    } else if let Some(square) = scene.held_knight {
        draw_held_knight(scene, view, square, canvas);
    }
}

/// The bare knight, with a dot on each square that it could move to.
fn draw_held_knight(scene: &Scene, view: &View, square: Square, canvas: &mut impl Canvas) {
    let cell = view.cell();
    canvas.knight(view.centre(square), (cell * 0.76).max(20.0), Colour::INK);
    if cell >= SMALLEST_MARKED_CELL && scene.cursor.or(scene.pointed).is_some() {
        for next in scene.board.neighbours(square) {
            canvas.disc(view.centre(next), cell * 0.09, Colour::along_path(0.0));
        }
    }
}

fn draw_knight(scene: &Scene, view: &View, square: Square, detail: Detail, canvas: &mut impl Canvas) {
    let cell = view.cell();
    let centre = scene.knight.centre(view, square);
    let number = scene.number(square);
    let colour = knight_colour(scene, square, number);

    let radius = (cell * 0.42).max(10.0 * view.mark_scale());
    let ring = (radius * 0.1).max(1.5 * view.mark_scale());
    canvas.disc(centre, radius, colour);
    canvas.disc(centre, radius - ring, Colour::WHITE);
    canvas.knight(centre - Vec2::new(0.0, radius * 0.04), radius * 1.36, Colour::INK);

    if scene.dead_end && scene.knight == Knight::Standing && cell >= SMALLEST_TAGGED_CELL {
        let above = centre - Vec2::new(0.0, cell * 0.39);
        tag(above, "dead end", view, Colour::ALARM, canvas);
    }
    if scene.numbers
        && detail == Detail::Numbers
        && let Some(number) = number
    {
        // The knight covers the middle of its square, so its number goes in the bottom right corner.
        let text = scene.label(number).to_string();
        let size = (number_size(scene, cell) * 0.8).max(8.0);
        let width = size * (0.62 * text.len() as f64 + 0.8);
        let height = size * 1.4;
        let spare_room = Vec2::new((cell - width).max(0.0), cell - height);
        let corner = centre + spare_room / 2.0;
        canvas.rect(Rect::from_center_size(corner, (width, height)), size * 0.7, colour);
        canvas.text(corner, Text::strong(&text, size, Colour::WHITE));
    }
}

/// The knight's ring is red if it cannot start or go on, and otherwise has the path's colour.
fn knight_colour(scene: &Scene, square: Square, number: Option<usize>) -> Colour {
    let is_stuck = scene.dead_end || matches!(scene.emphasis, Emphasis::Unvisited);
    let cannot_start = number.is_none() && matches!(scene.emphasis, Emphasis::Reason(_));
    if is_stuck || cannot_start {
        return Colour::ALARM;
    }
    scene.colour_on(square, number.unwrap_or(1))
}

/// The outlines of the squares that the pointer and the keyboard are on.
pub(super) fn draw_selection(scene: &Scene, view: &View, canvas: &mut impl Canvas) {
    if let Some(square) = scene.pointed {
        outline_square(view, square, Pen::solid(2.0, Colour::along_path(0.0)), canvas);
    }
    if let Some(square) = scene.cursor {
        outline_square(view, square, Pen::solid(4.0, Colour::WHITE), canvas);
        outline_square(view, square, Pen::solid(2.5, Colour::INK), canvas);
    }
}

fn outline_square(view: &View, square: Square, pen: Pen, canvas: &mut impl Canvas) {
    let smallest = Rect::from_center_size(view.centre(square), SMALLEST_OUTLINE);
    let rect = view.rect(square).union(smallest);
    outline(rect.inset(-pen.width / 2.0), pen, canvas);
}

/// Each clue of a puzzle has a framed white square, which stays when the knight has been there.
pub(super) fn draw_clue_frames(scene: &Scene, view: &View, canvas: &mut impl Canvas) {
    let cell = view.cell();
    let border = (cell * 0.03).max(1.0);
    for (_, square) in scene.clues() {
        let frame = view.rect(square).inset(-cell * 0.07);
        canvas.rect(frame, cell * 0.1, Colour::INK);
        canvas.rect(frame.inset(-border), cell * 0.07, Colour::WHITE);
    }
}

/// The clues that the path does not show.
pub(super) fn draw_clue_numbers(scene: &Scene, view: &View, canvas: &mut impl Canvas) {
    let cell = view.cell();
    if cell < SMALLEST_MARKED_CELL {
        return;
    }
    for (number, square) in scene.clues() {
        if scene.numbers && scene.number(square).is_some() {
            continue;
        }
        let text = scene.label(number).to_string();
        let share = if text.len() > 2 { 0.3 } else { 0.38 };
        // The disc keeps the path's lines from crossing the digits.
        canvas.disc(view.centre(square), cell * 0.3, Colour::WHITE);
        canvas.text(view.centre(square), Text::strong(&text, cell * share, Colour::INK));
    }
}

#[cfg(test)]
mod tests {
    use crate::board::{Board, Size, Square};
    use crate::picture::{Palette, Rect, Scene, SvgCanvas};

    #[test]
    fn the_tag_of_a_dead_end_stays_on_the_board() {
        let board = Board::new(Size::CHESS);
        for square in board.squares() {
            let scene = Scene { start: Some(square), dead_end: true, ..Scene::new(&board, None) };
            let view = scene.fit(Rect::new(0.0, 0.0, 400.0, 400.0), 12.0);
            let mut canvas = SvgCanvas::new(400, 400, "");
            scene.draw(&view, &Palette::LIGHT, &mut canvas);
            let svg = canvas.finish();
            let (before, _) = svg.split_once(">dead end<").unwrap();
            let (_, label) = before.rsplit_once("<rect").unwrap();
            let [x, y, width, height] = ["x", "y", "width", "height"].map(|name| {
                let (_, value) = label.split_once(&format!(" {name}=\"")).unwrap();
                value.split('"').next().unwrap().parse::<f64>().unwrap()
            });
            let label = Rect::new(x, y, x + width, y + height);
            assert!(view.shown().inflate(0.6, 0.6).contains_rect(label), "{label:?}");
        }
    }

    #[test]
    fn the_cursor_lies_under_the_knight() {
        let board = Board::new(Size::CHESS);
        let square = Some(Square::new(3, 3));
        let scene = Scene { start: square, cursor: square, ..Scene::new(&board, None) };
        let mut canvas = SvgCanvas::new(400, 400, "");
        scene.draw(&scene.fit(Rect::new(0.0, 0.0, 400.0, 400.0), 12.0), &Palette::LIGHT, &mut canvas);
        let svg = canvas.finish();
        let cursor = svg.rfind(r#"stroke-width="2.50""#).unwrap();
        let knight = svg.find("<circle").unwrap();
        assert!(cursor < knight);
    }
}
