//! What the window has painted, for checks on things that overlap or are cut off.

use egui::epaint::CircleShape;
use egui::{Rect, Shape};

use crate::user::User;

/// A piece of text on the screen.
#[derive(Debug)]
pub struct PaintedText {
    pub text: String,
    pub rect: Rect,
    /// Nothing outside this is seen.
    pub clip: Rect,
    /// The size of its font, in pixels.
    pub size: f32,
}

impl User {
    /// Every piece of text, from the bottom layer up. Numbers on the board come a digit at a time.
    pub fn painted_texts(&self) -> Vec<PaintedText> {
        let mut texts = Vec::new();
        for painted in &self.harness.output().shapes {
            let Shape::Text(shape) = &painted.shape else { continue };
            let Some(section) = shape.galley.job.sections.first() else { continue };
            if shape.galley.text().trim().is_empty() {
                continue;
            }
            texts.push(PaintedText {
                text: shape.galley.text().to_owned(),
                rect: shape.visual_bounding_rect(),
                clip: painted.clip_rect,
                size: section.format.font_id.size * self.harness.ctx.pixels_per_point(),
            });
        }
        texts
    }

    #[track_caller]
    pub fn assert_no_text_is_cut_off(&self) {
        for painted in self.painted_texts() {
            let seen = painted.clip.intersect(self.harness.ctx.content_rect());
            assert!(
                seen.expand(0.5).contains_rect(painted.rect),
                "{:?} is cut off: {painted:?}",
                painted.text
            );
        }
    }

    pub fn painted_discs(&self) -> Vec<CircleShape> {
        let mut discs = Vec::new();
        for painted in &self.harness.output().shapes {
            if let Shape::Circle(disc) = painted.shape {
                discs.push(disc);
            }
        }
        discs
    }
}
