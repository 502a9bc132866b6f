//! The outlines of the squares that the pointer and the keyboard are on.

use crate::board::Square;
use crate::picture::shapes::outline;
use crate::picture::{Canvas, Colour, Pen, Rect, Scene, View};

/// A tiny square still gets an outline that can be seen.
const SMALLEST_OUTLINE: (f64, f64) = (10.0, 10.0);

pub fn draw(scene: &Scene, view: &View, canvas: &mut impl Canvas) {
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

#[cfg(test)]
mod tests {
    use crate::board::{Board, Size, Square};
    use crate::picture::{Palette, Rect, Scene, SvgCanvas};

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
