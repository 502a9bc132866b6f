//! The window as the desktop sees it: its place, its zoom and the system's theme.

mod placement;
mod system_theme;
mod zoom;

pub use self::placement::{Placement, SMALL_SCREEN_SIZE};
pub use self::system_theme::SystemTheme;
pub use self::zoom::Zoom;
