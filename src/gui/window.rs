//! The window as the desktop sees it: its place, its zoom and the system's theme.

use egui::{Context, Pos2, Vec2, ViewportCommand, vec2};
use serde::{Deserialize, Serialize};
use winit::dpi::LogicalSize;
use winit::window::Window;

use crate::state::State;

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

/// Keeps egui told of the desktop's preference, until it is dropped.
pub struct SystemTheme {
    #[cfg(target_os = "linux")]
    _subscription: mundy::Subscription,
}

impl SystemTheme {
    /// Asks the desktop portal, on another thread. With no portal or no preference, the theme is light.
    #[cfg(target_os = "linux")]
    pub fn follow(ctx: &Context) -> Self {
        use egui::Theme;
        use mundy::{Interest, Preferences};

        ctx.options_mut(|options| options.fallback_theme = Theme::Light);
        let ctx = ctx.clone();
        let subscription = Preferences::subscribe(Interest::ColorScheme, move |preferences| {
            let theme = Theme::from_dark_mode(preferences.color_scheme.is_dark());
            ctx.options_mut(|options| options.fallback_theme = theme);
            ctx.request_repaint();
        });
        Self { _subscription: subscription }
    }

    #[cfg(not(target_os = "linux"))]
    pub fn follow(_: &Context) -> Self {
        Self {}
    }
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
        let file = include_str!("../../tests/data/release-0.1-settings.ron");
        let stored: std::collections::HashMap<String, String> = ron::from_str(file).unwrap();
        let placement: Placement = ron::from_str(&stored[STORAGE_KEY]).unwrap();
        assert_eq!(ron::to_string(&placement).unwrap(), stored[STORAGE_KEY]);
    }

    #[test]
    fn only_a_large_window_grows() {
        assert_eq!(growth(vec2(900.0, 600.0)), 1.0);
        assert_eq!(growth(vec2(1920.0, 1080.0)), 1.0);
        assert_eq!(growth(vec2(1280.0, 1400.0)), 1.0);
        assert_eq!(growth(vec2(2560.0, 1380.0)), 1.5);
    }
}
