//! How large everything is drawn: the user's zoom, and more in a large window or a presentation.

use egui::{Context, Vec2, ViewportCommand, vec2};

use crate::state::State;

/// In a window larger than this, everything grows, a quarter at a time.
const ROOMY_WINDOW: Vec2 = vec2(1440.0, 900.0);
/// A presentation is laid out as if the screen were this high.
const PRESENTED_HEIGHT: f32 = 620.0;
const MOST_GROWTH: f32 = 4.0;

/// What egui and the window were last told.
#[derive(Default)]
pub struct Zoom {
    factor: Option<f32>,
    is_full_screen: bool,
}

impl Zoom {
    /// Sets the zoom for the next frame, and fills the screen during a presentation.
    pub fn follow(&mut self, ctx: &Context, state: &State) {
        if state.presenting != self.is_full_screen {
            self.is_full_screen = state.presenting;
            ctx.send_viewport_cmd(ViewportCommand::Fullscreen(state.presenting));
        }

        let window = (ctx.content_rect().size() * ctx.zoom_factor()).round();
        let own = state.settings().zoom.factor();
        let is_on_a_screen = ctx.input(|input| input.viewport().monitor_size.is_some());
        let factor = if state.presenting {
            (window.y / PRESENTED_HEIGHT).clamp(1.0, MOST_GROWTH).max(own)
        } else if is_on_a_screen {
            own * growth(window)
        } else {
            own
        };
        // Rounding changes the window's size a little with each zoom, which must not start another.
        if self.factor.is_none_or(|last| (factor - last).abs() > 0.02) {
            self.factor = Some(factor);
            ctx.set_zoom_factor(factor);
        }
    }
}

fn growth(window: Vec2) -> f32 {
    let ratio = (window / ROOMY_WINDOW).min_elem();
    let quarters = (4.0 * ratio).floor();
    (quarters / 4.0).clamp(1.0, MOST_GROWTH)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_large_window_grows() {
        assert_eq!(growth(vec2(900.0, 600.0)), 1.0);
        assert_eq!(growth(vec2(1920.0, 1080.0)), 1.0);
        assert_eq!(growth(vec2(1280.0, 1400.0)), 1.0);
        assert_eq!(growth(vec2(2560.0, 1380.0)), 1.5);
    }
}
