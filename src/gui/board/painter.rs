//! A picture's canvas on top of egui's painter.

use std::collections::HashMap;
use std::sync::Arc;

use egui::epaint::{Vertex, WHITE_UV};
use egui::{
    Align2, Color32, ColorImage, Galley, Id, Mesh, Painter, Pos2, Shape, TextureHandle, TextureOptions, Ui,
    Vec2, pos2,
};

use crate::gui::theme::{self, Paint};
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

/// What one board or figure keeps on the graphics card between frames.
#[derive(Clone, Default)]
pub struct Textures {
    squares: Option<(Bitmap, TextureHandle)>,
    knight: Option<(u32, TextureHandle)>,
}

/// Lends the textures that egui keeps under `id`. They have to outlive the frame.
pub fn with_textures(ui: &Ui, id: Id, paint: impl FnOnce(&mut Textures)) {
    let mut textures: Textures = ui.data_mut(|data| data.remove_temp(id)).unwrap_or_default();
    paint(&mut textures);
    ui.data_mut(|data| data.insert_temp(id, textures));
}

/// Collects one frame's shapes, and hands them over when it is dropped.
pub struct WindowCanvas<'a> {
    painter: Painter,
    textures: &'a mut Textures,
    /// Lines come in tens of thousands, so they go straight into triangles.
    mesh: Mesh,
    /// The ten digits, by the bits of their size.
    digits: HashMap<u32, [Arc<Galley>; 10]>,
    pixels_per_point: f32,
}

impl<'a> WindowCanvas<'a> {
    pub fn new(painter: Painter, textures: &'a mut Textures) -> Self {
        let pixels_per_point = painter.pixels_per_point();
        Self { painter, textures, mesh: Mesh::default(), digits: HashMap::new(), pixels_per_point }
    }

    fn add(&mut self, shape: Shape) {
        self.flush();
        self.painter.add(shape);
    }

    fn flush(&mut self) {
        if !self.mesh.is_empty() {
            self.painter.add(std::mem::take(&mut self.mesh));
        }
    }

    /// A line whose edges fade out over one pixel.
    fn add_line(&mut self, ends: [Pos2; 2], width: f32, colour: Color32) {
        let along = ends[1] - ends[0];
        let across = along.rot90() / along.length_sq().sqrt().max(1e-3);
        let fade = 0.5 / self.pixels_per_point;
        let outer = width / 2.0 + fade;
        let inner = (width / 2.0 - fade).max(0.0);
        let clear = Color32::TRANSPARENT;
        let first = self.mesh.vertices.len() as u32;
        for (offset, color) in [(-outer, clear), (-inner, colour), (inner, colour), (outer, clear)] {
            let vertices = ends.map(|end| Vertex { pos: end + across * offset, uv: WHITE_UV, color });
            self.mesh.vertices.extend(vertices);
        }
        self.mesh
            .indices
            .extend([0, 1, 2, 1, 2, 3, 2, 3, 4, 3, 4, 5, 4, 5, 6, 5, 6, 7].map(|corner| first + corner));
    }

    /// Sets a number from ready-made digits. Laying thousands out as text would take too long.
    fn number(&mut self, centre: Pos2, text: &str, size: f32, colour: Color32) {
        self.flush();
        let digits = self.digits.entry(size.to_bits()).or_insert_with(|| {
            std::array::from_fn(|digit| {
                self.painter.layout_no_wrap(digit.to_string(), theme::strong(size), Color32::WHITE)
            })
        });
        let glyphs = text.bytes().map(|digit| &digits[usize::from(digit - b'0')]);
        let width: f32 = glyphs.clone().map(|glyph| glyph.size().x).sum();
        let mut corner = centre - egui::vec2(width / 2.0, digits[0].mesh_bounds.center().y);
        let mut shapes = Vec::with_capacity(text.len());
        for glyph in glyphs {
            shapes.push(Shape::galley_with_override_text_color(corner, glyph.clone(), colour));
            corner.x += glyph.size().x;
        }
        self.painter.extend(shapes);
    }
}

impl Drop for WindowCanvas<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}

impl Canvas for WindowCanvas<'_> {
    fn clip(&mut self, rect: Rect) {
        self.flush();
        self.painter.shrink_clip_rect(rect_to_egui(rect));
    }

    fn bitmap(&mut self, rect: Rect, bitmap: Bitmap) {
        self.textures.squares.take_if(|(old, _)| *old != bitmap);
        let (_, texture) = self.textures.squares.get_or_insert_with(|| {
            let image = theme::image(&bitmap);
            (bitmap, self.painter.ctx().load_texture("squares", image, TextureOptions::NEAREST))
        });
        let shape = Shape::image(texture.id(), rect_to_egui(rect), WHOLE_TEXTURE, Color32::WHITE);
        self.add(shape);
    }

    fn rect(&mut self, rect: Rect, corner_radius: f64, fill: Colour) {
        self.add(Shape::rect_filled(rect_to_egui(rect), corner_radius as f32, fill.paint()));
    }

    fn disc(&mut self, centre: Point, radius: f64, fill: Colour) {
        self.add(Shape::circle_filled(to_egui(centre), radius as f32, fill.paint()));
    }

    fn polygon(&mut self, corners: &[Point], fill: Colour) {
        let corners = corners.iter().copied().map(to_egui).collect();
        self.add(Shape::convex_polygon(corners, fill.paint(), egui::Stroke::NONE));
    }

    /// The toolkit fills only convex shapes, so this is a scanline fill: in each row of pixels, from
    /// the first crossing of the outline to the second, from the third to the fourth, and so on.
    fn region(&mut self, outline: &[Point], fill: Colour) {
        let clip = self.painter.clip_rect();
        let scale = self.pixels_per_point;
        let top = (clip.top() * scale).floor();
        let mut rows: Vec<Vec<f32>> = vec![Vec::new(); (clip.height() * scale) as usize + 1];
        let row_at = |y: f32| (y * scale - top).round() as usize;
        for (index, &corner) in outline.iter().enumerate() {
            let [from, to] = [corner, outline[(index + 1) % outline.len()]].map(to_egui);
            for row in row_at(from.y.min(to.y))..row_at(from.y.max(to.y)).min(rows.len()) {
                let y = (top + row as f32 + 0.5) / scale;
                rows[row].push(egui::remap(y, from.y..=to.y, from.x..=to.x));
            }
        }
        for (row, crossings) in rows.iter_mut().enumerate() {
            crossings.sort_unstable_by(f32::total_cmp);
            let y = (top + row as f32) / scale;
            for span in crossings.chunks_exact(2) {
                let rect = egui::Rect::from_x_y_ranges(span[0]..=span[1], y..=y + 1.0 / scale);
                self.mesh.add_colored_rect(rect, fill.paint());
            }
        }
    }

    fn line(&mut self, from: Point, to: Point, pen: Pen) {
        let mut add = |from, to| self.add_line([from, to].map(to_egui), pen.width as f32, pen.colour.paint());
        if !pen.dashed {
            return add(from, to);
        }
        let dash = pen.dash() / from.distance(to).max(1.0);
        let mut start = 0.0;
        while start < 1.0 {
            add(from.lerp(to, start), from.lerp(to, (start + dash).min(1.0)));
            start += 2.0 * dash;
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
        self.add(Shape::galley(corner, galley, colour.paint()));
    }

    fn knight(&mut self, centre: Point, size: f64, fill: Colour) {
        let side = ((size as f32 * self.pixels_per_point).round() as u32).clamp(1, 2048);
        self.textures.knight.take_if(|(old_side, _)| *old_side != side);
        let (_, texture) = self.textures.knight.get_or_insert_with(|| {
            let image = ColorImage::from_rgba_premultiplied([side as usize; 2], &knight_bitmap(side));
            (side, self.painter.ctx().load_texture("knight", image, TextureOptions::LINEAR))
        });
        let rect =
            egui::Rect::from_center_size(to_egui(centre), Vec2::splat(side as f32 / self.pixels_per_point));
        let rect = egui::emath::GuiRounding::round_to_pixels(rect, self.pixels_per_point);
        let shape = Shape::image(texture.id(), rect, WHOLE_TEXTURE, fill.paint());
        self.add(shape);
    }
}
