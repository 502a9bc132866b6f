//! The colours that a poster can have.

use clap::ValueEnum;

use super::{Colour, Palette};

/// A poster's colours. The comment on each is also its help on the command line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, ValueEnum)]
pub enum PosterPalette {
    /// Blue on cream.
    #[default]
    Cream,
    /// Gold on dark blue.
    Midnight,
    /// Green on pale green.
    Forest,
    /// Brick red on sand.
    Terracotta,
}

impl PosterPalette {
    pub const ALL: [Self; 4] = [Self::Cream, Self::Midnight, Self::Forest, Self::Terracotta];

    pub fn name(self) -> &'static str {
        match self {
            Self::Cream => "Cream",
            Self::Midnight => "Midnight",
            Self::Forest => "Forest",
            Self::Terracotta => "Terracotta",
        }
    }

    pub(super) fn palette(self) -> Palette {
        let colours = match self {
            Self::Cream => return Palette::LIGHT,
            Self::Midnight => [[0x10, 0x1b, 0x33], [0xf3, 0xd9, 0x93], [0x2c, 0x4a, 0x86]],
            Self::Forest => [[0xed, 0xf3, 0xe6], [0x14, 0x36, 0x27], [0x4c, 0x8c, 0x62]],
            Self::Terracotta => [[0xf7, 0xe8, 0xd2], [0x4a, 0x1d, 0x12], [0xc8, 0x5f, 0x3a]],
        };
        let [paper, art_ink, region] = colours.map(Colour);
        Palette { paper, art_ink, region, text: art_ink, ..Palette::LIGHT }
    }
}
