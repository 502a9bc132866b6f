//! One description of what a board looks like, for any [`Canvas`] to paint.
//!
//! A [`Scene`] says what is on the board, and a [`View`] where the board lies. The files in `layers`
//! paint the scene, one part each. Anything else that is pictured is a [`Figure`]. A [`Page`] lays
//! scenes and figures out as SVG, from which every exported picture is made.

mod canvas;
mod cooling;
mod figures;
mod knight;
mod layers;
mod legend;
mod listing;
mod page;
mod palette;
mod paper;
mod pdf;
mod plot;
mod poster;
mod raster;
mod scene;
mod svg;
mod text;
mod themed;
mod tree;
mod view;

pub use canvas::{Bitmap, Canvas, Figure, Pen};
pub use cooling::CoolingPlot;
pub use figures::Figures;
pub use knight::{app_icon, knight_bitmap};
pub use layers::Filling;
pub use legend::{Key, Legend};
pub use listing::Listing;
pub use page::Page;
pub use palette::{Colour, Palette};
pub use paper::{Medium, Paper, printable};
pub use pdf::PdfWriter;
pub use plot::{Axis, Curve, Plot, Style, Value};
pub use poster::PosterPalette;
pub use raster::Drawing;
pub use scene::{Change, Emphasis, Knight, Look, Overlay, Scene, Sign, Tiling};
pub use svg::SvgCanvas;
pub use text::{REGULAR_FONT, STRONG_FONT, Text, is_built_in, wrapped};
pub use tree::{Arrangement, Depth, Fold, Framing, Leaf, Node, Part, Progress, Strip, Tree, TreeFigure};
pub use view::{Point, Rect, View};
