//! The window as the desktop sees it: its place, its zoom and the system's theme.

mod placement;
mod zoom;

use egui::Context;

pub use self::placement::{Placement, SMALL_SCREEN_SIZE};
pub use self::zoom::Zoom;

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
