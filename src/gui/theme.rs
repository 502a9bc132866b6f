//! Fonts, sizes and spacing, and the palette in egui's terms.

use std::sync::Arc;

use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Margin, Shadow, Stroke,
    Style, TextStyle, ThemePreference, Ui, vec2,
};

use crate::picture::{Bitmap, Colour, Palette, REGULAR_FONT, STRONG_FONT};
use crate::state::{Theme, Tone};

pub const SIDEBAR_WIDTH: f32 = 264.0;
pub const DETAILS_WIDTH: f32 = 292.0;
pub const CONTROL_HEIGHT: f32 = 28.0;
pub const RADIUS: u8 = 6;
pub const BODY: f32 = 14.0;
pub const SMALL: f32 = 12.0;
const HEADLINE: f32 = 18.0;
/// The headline in the column of words beside a presented board.
pub const COLUMN_HEADLINE: f32 = 26.0;

const STRONG: &str = "strong";

/// A colour as egui wants it.
pub trait Paint {
    fn paint(self) -> Color32;
}

impl Paint for Colour {
    #[inline]
    fn paint(self) -> Color32 {
        Color32::from_rgb(self.0[0], self.0[1], self.0[2])
    }
}

/// A bitmap as egui wants it.
pub fn image(bitmap: &Bitmap) -> egui::ColorImage {
    let pixels = bitmap.pixels.iter().map(|pixel| pixel.paint()).collect();
    egui::ColorImage::new([bitmap.width, bitmap.height], pixels)
}

pub fn palette(ui: &Ui) -> &'static Palette {
    if ui.visuals().dark_mode { &Palette::DARK } else { &Palette::LIGHT }
}

pub fn tone_colour(ui: &Ui, tone: Tone) -> Color32 {
    let palette = palette(ui);
    match tone {
        Tone::Plain => palette.text,
        Tone::Success => palette.success,
        Tone::Warning => palette.warning,
        Tone::Refusal => palette.error,
        Tone::Stopped => palette.faint_text,
    }
    .paint()
}

pub fn regular(size: f32) -> FontId {
    FontId::proportional(size)
}

pub fn strong(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(STRONG.into()))
}

pub fn install(ctx: &Context) {
    let mut fonts = FontDefinitions::default();
    let fallbacks = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    for (name, bytes, family) in
        [("regular", REGULAR_FONT, FontFamily::Proportional), (STRONG, STRONG_FONT, strong(BODY).family)]
    {
        fonts.font_data.insert(name.to_owned(), Arc::new(FontData::from_static(bytes)));
        fonts.families.insert(family, [name.to_owned()].into_iter().chain(fallbacks.clone()).collect());
    }
    ctx.set_fonts(fonts);
    ctx.style_mut_of(egui::Theme::Dark, |style| restyle(style, &Palette::DARK));
    ctx.style_mut_of(egui::Theme::Light, |style| restyle(style, &Palette::LIGHT));
}

/// Follows the user's choice of theme, and returns whether the fonts have arrived.
pub fn apply(ctx: &Context, theme: Theme) -> bool {
    ctx.set_theme(match theme {
        Theme::System => ThemePreference::System,
        Theme::Light => ThemePreference::Light,
        Theme::Dark => ThemePreference::Dark,
    });
    let ready = ctx.fonts(|fonts| fonts.definitions().font_data.contains_key(STRONG));
    if !ready {
        ctx.request_repaint();
    }
    ready
}

fn restyle(style: &mut Style, palette: &Palette) {
    style.text_styles.extend([
        (TextStyle::Body, regular(BODY)),
        (TextStyle::Button, regular(BODY)),
        (TextStyle::Small, regular(SMALL)),
        (TextStyle::Heading, strong(HEADLINE)),
        (TextStyle::Monospace, FontId::monospace(SMALL)),
    ]);
    style.interaction.selectable_labels = false;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(8.0, 8.0);
    spacing.button_padding = vec2(10.0, 5.0);
    spacing.menu_margin = Margin::same(6);
    spacing.window_margin = Margin::same(20);
    spacing.slider_rail_height = 4.0;
    spacing.extra_text_line_spacing = 2.0;
    spacing.combo_height = 480.0;
    spacing.scroll.dormant_handle_opacity = 0.35;

    let visuals = &mut style.visuals;
    visuals.panel_fill = palette.panel.paint();
    visuals.window_fill = palette.panel.paint();
    visuals.window_stroke = Stroke::new(1.0, palette.border.paint());
    visuals.window_corner_radius = CornerRadius::same(2 * RADIUS);
    visuals.menu_corner_radius = CornerRadius::same(RADIUS + 2);
    visuals.popup_shadow =
        Shadow { offset: [0, 4], blur: 16, spread: 0, color: Color32::from_black_alpha(60) };
    visuals.extreme_bg_color = palette.backdrop.paint();
    visuals.text_edit_bg_color = Some(palette.control.paint());
    visuals.weak_text_color = Some(palette.faint_text.paint());
    visuals.selection.bg_fill = palette.selected.paint();
    visuals.selection.stroke = Stroke::new(1.0, palette.text.paint());
    visuals.hyperlink_color = palette.accent.paint();
    visuals.text_cursor.blink = false;

    let widgets = &mut visuals.widgets;
    for (widget, fill, outline) in [
        (&mut widgets.noninteractive, palette.panel, Stroke::new(1.0, palette.control.paint())),
        (&mut widgets.inactive, palette.control, Stroke::NONE),
        (&mut widgets.hovered, palette.control_hovered, Stroke::NONE),
        (&mut widgets.open, palette.control_hovered, Stroke::NONE),
        (&mut widgets.active, palette.selected, Stroke::new(1.0, palette.accent.paint())),
    ] {
        widget.bg_fill = fill.paint();
        widget.weak_bg_fill = fill.paint();
        widget.bg_stroke = outline;
        widget.fg_stroke = Stroke::new(1.5, palette.text.paint());
        widget.corner_radius = CornerRadius::same(RADIUS);
        widget.expansion = 0.0;
    }
}
