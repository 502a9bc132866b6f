//! A picture's canvas on top of egui's painter.

use std::collections::HashMap;
use std::sync::Arc;

use egui::{
    Align2, Color32, ColorImage, Galley, Painter, Pos2, Shape, TextureHandle, TextureOptions, Vec2, pos2,
};

use super::theme::{self, Paint};
use crate::picture::{Bitmap, Canvas, Colour, Pen, Point, Rect, Text, knight_bitmap};

const WHOLE_TEXTURE: egui::Rect = egui::Rect { min: Pos2::ZERO, max: pos2(1.0, 1.0) };

pub fn to_egui(point: Point) -> Pos2 {
    pos2(point.x as f32, point.y as f32)
}

pub fn rect_to_egui(rect: Rect) -> egui::Rect {
    egui::Rect::from_x_y_ranges(rect.x0 as f32..=rect.x1 as f32, rect.y0 as f32..=rect.y1 as f32)
}

pub fn from_egui(point: Pos2) -> Point {
    Point::new(point.x.into(), point.y.into())
}

/// What one board keeps on the graphics card between frames.
#[derive(Default)]
pub struct Textures {
    squares: Option<(Bitmap, TextureHandle)>,
    knight: Option<(u32, TextureHandle)>,
}

/// Collects one frame's shapes, and hands them over when it is dropped.
pub struct WindowCanvas<'a> {
    painter: Painter,
    textures: &'a mut Textures,
    shapes: Vec<Shape>,
    /// The ten digits, by the bits of their size.
    digits: HashMap<u32, [Arc<Galley>; 10]>,
    pixels_per_point: f32,
}

impl<'a> WindowCanvas<'a> {
    pub fn new(painter: Painter, textures: &'a mut Textures) -> Self {
        Self {
            pixels_per_point: painter.pixels_per_point(),
            painter,
            textures,
            shapes: Vec::new(),
            digits: HashMap::new(),
        }
    }

    /// Sets a number from ready-made digits. Laying thousands out as text would take too long.
    fn number(&mut self, centre: Pos2, text: &str, size: f32, colour: Color32) {
        let digits = self.digits.entry(size.to_bits()).or_insert_with(|| {
            std::array::from_fn(|digit| {
                self.painter.layout_no_wrap(digit.to_string(), theme::strong(size), Color32::WHITE)
            })
        });
        let glyphs = text.bytes().map(|digit| &digits[usize::from(digit - b'0')]);
        let width: f32 = glyphs.clone().map(|glyph| glyph.size().x).sum();
        let mut corner = centre - egui::vec2(width / 2.0, digits[0].mesh_bounds.center().y);
        for glyph in glyphs {
            self.shapes.push(Shape::galley_with_override_text_color(corner, glyph.clone(), colour));
            corner.x += glyph.size().x;
        }
    }
}

impl Drop for WindowCanvas<'_> {
    fn drop(&mut self) {
        self.painter.extend(self.shapes.drain(..));
    }
}

impl Canvas for WindowCanvas<'_> {
    fn clip(&mut self, rect: Rect) {
        self.painter.extend(self.shapes.drain(..));
        self.painter.shrink_clip_rect(rect_to_egui(rect));
    }

    fn bitmap(&mut self, rect: Rect, bitmap: Bitmap) {
        let old = self.textures.squares.take().filter(|(old, _)| *old == bitmap);
        let (_, texture) = self.textures.squares.insert(old.unwrap_or_else(|| {
            let image = ColorImage::new(
                [bitmap.width, bitmap.height],
                bitmap.pixels.iter().map(|pixel| pixel.paint()).collect(),
            );
            (bitmap, self.painter.ctx().load_texture("squares", image, TextureOptions::NEAREST))
        }));
        self.shapes.push(Shape::image(texture.id(), rect_to_egui(rect), WHOLE_TEXTURE, Color32::WHITE));
    }

    fn rect(&mut self, rect: Rect, corner_radius: f64, fill: Colour) {
        self.shapes.push(Shape::rect_filled(rect_to_egui(rect), corner_radius as f32, fill.paint()));
    }

    fn disc(&mut self, centre: Point, radius: f64, fill: Colour) {
        self.shapes.push(Shape::circle_filled(to_egui(centre), radius as f32, fill.paint()));
    }

    fn line(&mut self, from: Point, to: Point, pen: Pen) {
        let (ends, stroke) = ([from, to].map(to_egui), (pen.width as f32, pen.colour.paint()));
        if pen.dashed {
            Shape::dashed_line_many(&ends, stroke, pen.dash() as f32, pen.dash() as f32, &mut self.shapes);
        } else {
            self.shapes.push(Shape::line_segment(ends, stroke));
        }
    }

    fn text(&mut self, centre: Point, Text { text, size, colour, strong }: Text) {
        // Whole pixels, or zooming would fill the font atlas with sizes.
        let size = (size as f32 * self.pixels_per_point).round().max(1.0) / self.pixels_per_point;
        if strong && text.bytes().all(|byte| byte.is_ascii_digit()) {
            return self.number(to_egui(centre), text, size, colour.paint());
        }
        let font = if strong { theme::strong(size) } else { theme::regular(size) };
        let galley = self.painter.layout_no_wrap(text.to_owned(), font, colour.paint());
        let corner = Align2::CENTER_CENTER.anchor_size(to_egui(centre), galley.size()).min;
        self.shapes.push(Shape::galley(corner, galley, colour.paint()));
    }

    fn knight(&mut self, centre: Point, size: f64, fill: Colour) {
        let side = ((size as f32 * self.pixels_per_point).round() as u32).clamp(1, 2048);
        let old = self.textures.knight.take().filter(|&(old, _)| old == side);
        let (_, texture) = self.textures.knight.insert(old.unwrap_or_else(|| {
            let image = ColorImage::from_rgba_premultiplied([side as usize; 2], &knight_bitmap(side));
            (side, self.painter.ctx().load_texture("knight", image, TextureOptions::LINEAR))
        }));
        let rect =
            egui::Rect::from_center_size(to_egui(centre), Vec2::splat(side as f32 / self.pixels_per_point));
        let rect = egui::emath::GuiRounding::round_to_pixels(rect, self.pixels_per_point);
        self.shapes.push(Shape::image(texture.id(), rect, WHOLE_TEXTURE, fill.paint()));
    }
}
