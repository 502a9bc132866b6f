//! Where the window is and how large, at the first launch and from one launch to the next.

use egui::{Context, Pos2, Vec2, ViewportCommand, vec2};
use serde::{Deserialize, Serialize};
use winit::dpi::LogicalSize;
use winit::window::Window;

/// Fits a screen of 1366×768, with room for a title bar and a task bar.
pub const SMALL_SCREEN_SIZE: Vec2 = vec2(1200.0, 660.0);

/// Where eframe looks for the placement when it creates the window.
const STORAGE_KEY: &str = "window";

/// The window's place, in the format that eframe reads.
///
/// eframe can write this too, but it would divide the size by the zoom, and store a presentation's full screen.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Placement {
    /// As it was when last neither maximised nor full screen.
    normal_geometry: Geometry,
    fullscreen: bool,
    maximized: bool,
}

#[derive(Clone, Copy, Serialize, Deserialize)]
struct Geometry {
    outer_position_pixels: Option<Pos2>,
    scale_factor: f32,
    inner_size_points: Vec2,
}

impl Default for Geometry {
    fn default() -> Self {
        Self { outer_position_pixels: None, scale_factor: 1.0, inner_size_points: SMALL_SCREEN_SIZE }
    }
}

impl Placement {
    /// The placement that was stored. With none, the window is sized to suit its screen.
    pub fn restore(cc: &eframe::CreationContext) -> Self {
        let stored: Option<Self> = cc.storage.and_then(|storage| eframe::get_value(storage, STORAGE_KEY));
        let Some(stored) = stored else {
            if let Some(window) = cc.winit_window() {
                suit_screen(window);
            }
            return Self::default();
        };
        // Version 0.1 stored full screen if it was closed while presenting.
        if stored.fullscreen {
            cc.egui_ctx.send_viewport_cmd(ViewportCommand::Fullscreen(false));
        }
        Self { fullscreen: false, ..stored }
    }

    /// Notes where the window is now.
    pub fn follow(&mut self, ctx: &Context) {
        let window = ctx.input(|input| input.viewport().clone());
        if window.fullscreen == Some(true) {
            return;
        }
        self.maximized = window.maximized == Some(true);
        if self.maximized {
            return;
        }
        self.normal_geometry = Geometry {
            outer_position_pixels: window.outer_rect.map(|rect| (rect.min * ctx.pixels_per_point()).round()),
            scale_factor: window.native_pixels_per_point.unwrap_or(1.0),
            inner_size_points: (ctx.viewport_rect().size() * ctx.zoom_factor()).round(),
        };
    }

    pub fn save(&self, storage: &mut dyn eframe::Storage) {
        eframe::set_value(storage, STORAGE_KEY, self);
    }
}

fn suit_screen(window: &Window) {
    // Wayland names no monitor until it has placed the window, which could then grow past the screen's edge.
    let Some(monitor) = window.current_monitor() else { return };
    let screen: LogicalSize<f32> = monitor.size().to_logical(monitor.scale_factor());
    let size = first_size(vec2(screen.width, screen.height));
    let _ = window.request_inner_size(LogicalSize::new(size.x, size.y));
}

/// Four fifths of a large screen's height, and as much of a small screen as is needed and fits.
fn first_size(screen: Vec2) -> Vec2 {
    const ROOM_FOR_BARS: Vec2 = vec2(16.0, 100.0);
    let height = 0.8 * screen.y;
    let wanted = vec2(1.6 * height, height).max(SMALL_SCREEN_SIZE);
    wanted.min(screen - ROOM_FOR_BARS).max(Vec2::splat(1.0)).round()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_window_fits_its_screen() {
        assert_eq!(first_size(vec2(1024.0, 768.0)), vec2(1008.0, 660.0));
        assert_eq!(first_size(vec2(1366.0, 768.0)), vec2(1200.0, 660.0));
        assert_eq!(first_size(vec2(2560.0, 1440.0)), vec2(1843.0, 1152.0));
    }

    #[test]
    fn the_placement_of_the_first_release_opens() {
        let file = include_str!("../../../tests/data/release-0.1-settings.ron");
        let stored: std::collections::HashMap<String, String> = ron::from_str(file).unwrap();
        let placement: Placement = ron::from_str(&stored[STORAGE_KEY]).unwrap();
        assert_eq!(ron::to_string(&placement).unwrap(), stored[STORAGE_KEY]);
    }
}
