//! Every colour of the window and of exported pictures.

/// Red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub [u8; 3]);

const fn hex(rgb: u32) -> Colour {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Colour([red, green, blue])
}

impl Colour {
    pub const WHITE: Self = hex(0xffffff);
    /// For marks on a pale board. [`Palette::mark`] suits this and the colours below to a dark one.
    pub const INK: Self = hex(0x1b1e24);
    pub const ALARM: Self = hex(0xb3261e);
    pub const AMBER: Self = hex(0xf5b02e);
    pub const GREEN: Self = hex(0x6cc98b);
    pub const PALE_RED: Self = hex(0xdd9d99);
    pub const PALE_GREY: Self = hex(0xbfc0c1);
    pub const FADED_PATH: Self = hex(0x9c7a62);
    /// For the pieces of a proof. White reads well on each.
    pub const PIECES: [Self; 6] =
        [hex(0x6a3fc4), hex(0x1f5fd6), hex(0x146c3a), hex(0xa14a07), hex(0xb02a86), hex(0x475569)];
    /// For the parts of a symmetric tour. White reads well on each.
    pub const PARTS: [Self; 4] = [hex(0x1f5fd6), hex(0xc2410c), hex(0x0f766e), hex(0xb02a86)];
    pub const LOOSE_TILES: [Self; 4] = [hex(0x0f766e), hex(0xb02a86), hex(0xb45309), hex(0x6a3fc4)];

    /// From blue at the start of a path, 0, to rust at its end, 1. White reads well on all of it.
    #[inline]
    pub fn along_path(share: f32) -> Self {
        Self::ramp(&[hex(0x1f5fd6), hex(0x6a3fc4), hex(0xb02a86), hex(0xc2410c)], share)
    }

    /// The colour of a path's `number`th square, if a tour has so many `squares`.
    pub fn of_number(number: usize, squares: usize) -> Self {
        let moves_made = number.saturating_sub(1);
        let moves_in_a_tour = squares.saturating_sub(1).max(1);
        Self::along_path(moves_made as f32 / moves_in_a_tour as f32)
    }

    /// From cool at 0 to hot at 1. Ink reads well on all of it.
    pub fn heat(share: f32) -> Self {
        Self::ramp(&[hex(0xfff8dc), hex(0xfdd368), hex(0xfa9a45), hex(0xf0664f)], share)
    }

    /// From an easy success at 0 to a hard one at 1.
    pub fn effort(share: f32) -> Self {
        Self::ramp(&[hex(0xdcf6d9), hex(0x9bdca8), hex(0x35a877)], share)
    }

    /// The colour at `share` of the way along evenly spaced `stops`.
    #[inline]
    fn ramp(stops: &[Self], share: f32) -> Self {
        let place = share.clamp(0.0, 1.0) * (stops.len() - 1) as f32;
        let stop = (place as usize).min(stops.len() - 2);
        stops[stop].mix(stops[stop + 1], place - stop as f32)
    }

    /// The same hue, as dark as this is light, and the reverse. What had contrast before still has.
    fn with_lightness_inverted(self) -> Self {
        /// Lightness before and after. The middle is steep, since a middling colour has contrast with nothing.
        const CURVE: [(f32, f32); 5] =
            [(0.0, 255.0), (105.0, 170.0), (140.0, 92.0), (190.0, 88.0), (256.0, 20.0)];
        let [red, green, blue] = self.0.map(f32::from);
        let lightness = (0.2126 * red * red + 0.7152 * green * green + 0.0722 * blue * blue).sqrt();
        let mut shift = 0.0;
        for &[(from, new_from), (to, new_to)] in CURVE.array_windows() {
            if (from..to).contains(&lightness) {
                shift = new_from + (new_to - new_from) * (lightness - from) / (to - from) - lightness;
            }
        }
        Self([red, green, blue].map(|channel| (channel + shift) as u8))
    }

    /// This colour with a share of another.
    #[inline]
    pub fn mix(self, other: Self, share: f32) -> Self {
        // Weights out of 256 keep this in whole numbers. It runs for every pixel of a large board.
        let other_weight = (share * 256.0) as u32;
        let own_weight = 256 - other_weight;
        Self(std::array::from_fn(|channel| {
            let sum = u32::from(self.0[channel]) * own_weight + u32::from(other.0[channel]) * other_weight;
            ((sum + 128) / 256) as u8
        }))
    }
}

/// As in CSS.
impl std::fmt::Display for Colour {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0[0], self.0[1], self.0[2])
    }
}

/// The colours of a theme.
pub struct Palette {
    /// Whether the squares are dark, so that marks on them must be pale.
    pub has_dark_board: bool,
    /// Behind the board.
    pub backdrop: Colour,
    pub panel: Colour,
    pub control: Colour,
    pub control_hovered: Colour,
    pub selected: Colour,
    pub border: Colour,
    pub text: Colour,
    pub faint_text: Colour,
    pub accent: Colour,
    pub on_accent: Colour,
    pub success: Colour,
    pub warning: Colour,
    pub error: Colour,
    pub light_square: Colour,
    pub dark_square: Colour,
    pub hole: Colour,
    /// For a tour that is drawn by itself: its ground, its line, and what fills its regions.
    pub paper: Colour,
    pub art_ink: Colour,
    pub region: Colour,
    /// For the curves of a plot, on the backdrop.
    pub curves: [Colour; 6],
}

impl Palette {
    /// A colour that was chosen for a pale board, as it is drawn on this palette's.
    #[inline]
    pub fn mark(&self, colour: Colour) -> Colour {
        if self.has_dark_board { colour.with_lightness_inverted() } else { colour }
    }

    pub const DARK: Self = Self {
        has_dark_board: true,
        backdrop: hex(0x14171c),
        panel: hex(0x1d2128),
        control: hex(0x2a303a),
        control_hovered: hex(0x343c48),
        selected: hex(0x2b4166),
        border: hex(0x3d4552),
        text: hex(0xe9ecf1),
        faint_text: hex(0xaab3c1),
        accent: hex(0x6aa5ff),
        on_accent: hex(0x10141a),
        success: hex(0x5fd38d),
        warning: hex(0xf5b02e),
        error: hex(0xff8a80),
        light_square: hex(0x3d4553),
        dark_square: hex(0x272d37),
        hole: hex(0x0b0d10),
        paper: hex(0x1d2128),
        art_ink: hex(0xf1e7d0),
        region: hex(0x2f6690),
        curves: [hex(0x6aa5ff), hex(0xf5b02e), hex(0x5fd38d), hex(0xf58fd0), hex(0xb9a2ff), hex(0xc5ccd6)],
    };

    /// The colours for white paper: black and greys `for_print`, or else the light theme's.
    pub fn on_paper(for_print: bool) -> Self {
        if for_print { Self::PRINT } else { Self { backdrop: Colour::WHITE, ..Self::LIGHT } }
    }

    pub const PRINT: Self = Self {
        backdrop: Colour::WHITE,
        light_square: hex(0xf0f0f0),
        dark_square: hex(0xd4d4d4),
        hole: hex(0x808080),
        paper: Colour::WHITE,
        art_ink: Colour::INK,
        region: Colour::INK,
        curves: [Colour::INK, hex(0x707070), Colour::INK, hex(0x707070), Colour::INK, hex(0x707070)],
        ..Self::LIGHT
    };

    pub const LIGHT: Self = Self {
        has_dark_board: false,
        backdrop: hex(0xeceff3),
        panel: hex(0xfcfcfd),
        control: hex(0xe7eaf0),
        control_hovered: hex(0xdbe0e8),
        selected: hex(0xcfe0fc),
        border: hex(0xc3cad5),
        text: hex(0x1b1e24),
        faint_text: hex(0x505a69),
        accent: hex(0x1c58c9),
        on_accent: hex(0xffffff),
        success: hex(0x146c3a),
        warning: hex(0x8a5200),
        error: hex(0xb3261e),
        light_square: hex(0xf6eedf),
        dark_square: hex(0xccb99a),
        hole: hex(0x9ba5b4),
        paper: hex(0xf8f3e6),
        art_ink: hex(0x14284b),
        region: hex(0x2f6690),
        curves: [hex(0x1c58c9), hex(0xb04a05), hex(0x146c3a), hex(0xb02a86), hex(0x6a3fc4), hex(0x475569)],
    };
}

#[cfg(test)]
mod tests {
    use super::*;

    /// As WCAG 2 defines it.
    fn contrast(one: Colour, other: Colour) -> f64 {
        let linear = |value: u8| match f64::from(value) / 255.0 {
            low @ ..=0.04045 => low / 12.92,
            high => ((high + 0.055) / 1.055).powf(2.4),
        };
        let luminance =
            |Colour([r, g, b])| 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
        (luminance(one) / luminance(other)).max(luminance(other) / luminance(one))
    }

    #[test]
    fn the_dark_board_is_dark_and_its_path_stands_out() {
        let Palette { light_square, dark_square, paper, .. } = Palette::DARK;
        assert!(contrast(dark_square, Colour::WHITE) > contrast(light_square, Colour::WHITE));
        for ground in [light_square, dark_square, paper] {
            assert!(contrast(ground, Colour::WHITE) > 7.0);
            for share in 0..=100 {
                let path = Palette::DARK.mark(Colour::along_path(share as f32 / 100.0));
                assert!(contrast(path, ground) >= 3.0, "{path} on {ground}");
            }
        }
    }

    #[test]
    fn all_text_has_enough_contrast() {
        let mut pairs: Vec<_> =
            (0..=100).map(|i| (Colour::WHITE, Colour::along_path(i as f32 / 100.0))).collect();
        pairs.extend(
            (0..=20).flat_map(|i| {
                [Colour::heat, Colour::effort].map(|ramp| (Colour::INK, ramp(i as f32 / 20.0)))
            }),
        );
        pairs.extend(Colour::PIECES.map(|piece| (Colour::WHITE, piece)));
        pairs.extend(Colour::PARTS.map(|part| (Colour::WHITE, part)));
        pairs.extend([(Colour::INK, Colour::AMBER), (Colour::WHITE, Colour::ALARM)]);
        for (ink, ground) in pairs.clone() {
            pairs.push((Palette::DARK.mark(ink), Palette::DARK.mark(ground)));
        }
        for p in [Palette::DARK, Palette::LIGHT] {
            for ground in [p.backdrop, p.panel, p.control, p.control_hovered, p.selected] {
                pairs.extend([(p.text, ground), (p.faint_text, ground)]);
            }
            for ink in [p.accent, p.success, p.warning, p.error] {
                pairs.extend([(ink, p.backdrop), (ink, p.panel), (p.on_accent, ink)]);
            }
            pairs.extend(p.curves.map(|curve| (curve, p.backdrop)));
            pairs.extend([p.dark_square, p.light_square].map(|square| (p.mark(Colour::INK), square)));
        }
        for (ink, ground) in pairs {
            assert!(contrast(ink, ground) >= 4.5, "{ink:?} on {ground:?}: {}", contrast(ink, ground));
        }
    }
}
