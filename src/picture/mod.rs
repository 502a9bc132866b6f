//! One description of what a board looks like, for any [`Canvas`] to paint.
//!
//! A [`Scene`] says what is on the board, and a [`View`] where the board lies. The files in `layers`
//! paint the scene, one part each. Anything else that is pictured is a [`Figure`]. A [`Page`] lays
//! scenes and figures out as a picture for export.

mod canvas;
#[cfg(feature = "gui")]
mod cooling;
mod drawing;
mod figure;
#[cfg(feature = "gui")]
mod icons;
mod knight;
mod layers;
mod look;
mod overlay;
mod page;
mod palette;
#[cfg(feature = "gui")]
mod plot;
mod raster;
mod scene;
mod shapes;
mod svg;
mod system_fonts;
mod tiling;
#[cfg(feature = "gui")]
mod tree;
mod view;

pub use canvas::{Bitmap, Canvas, Pen, REGULAR_FONT, STRONG_FONT, Text};
#[cfg(feature = "gui")]
pub use cooling::CoolingPlot;
pub use drawing::Drawing;
pub use figure::Figure;
#[cfg(feature = "gui")]
pub use icons::{app_icon, knight_bitmap};
pub use look::Look;
pub use overlay::{Key, Overlay, Sign};
pub use page::Page;
pub use palette::{Colour, Palette};
#[cfg(feature = "gui")]
pub use plot::{Axis, Curve, Plot, Style, Value};
pub use raster::{RasterCanvas, write_png};
pub use scene::{Change, Emphasis, Knight, Scene};
pub use svg::SvgCanvas;
pub use tiling::Tiling;
#[cfg(feature = "gui")]
pub use tree::{Arrangement, Depth, Fold, Framing, Leaf, Node, Part, Progress, Strip, Tree, TreeFigure};
pub use view::{Point, Rect, View};
