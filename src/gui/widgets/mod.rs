//! The pieces that panels are made of. They know nothing of tours.

mod buttons;
mod icons;
mod inputs;
mod parts;

pub use self::buttons::{IconButton, checkbox, focus_ring, option_card, primary_button, segmented};
pub use self::icons::Icon;
pub use self::inputs::{dropdown, field, list_row, slider};
pub use self::parts::{
    badge, caption, fact, fitting_size, foot, heading, menu_spacing, paint_badge, progress_bar, row,
    side_panel, well,
};
