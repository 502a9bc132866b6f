//! Which part of a layout is in view, and how large.

use kurbo::Vec2;

use super::Tree;
use super::layout::{Layout, ROW};
use crate::picture::{Point, Rect};

/// The least and the most that the user can zoom to.
const ZOOMS: (f64, f64) = (0.01, 4.0);
/// The least and the greatest scale, unless the user zooms.
const READABLE: (f64, f64) = (0.85, 1.35);
/// To keep all its branches in the frame, a tree shrinks further, as far as this.
const NARROWEST: f64 = 0.6;
/// The width of a usual tree, and the share of the frame that lies to the left of its path.
const USUAL_WIDTH: f64 = 460.0;
const SHARE_LEFT_OF_PATH: f64 = 0.7;

/// How the tree is put in its frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Framing {
    /// Large enough to read, with the knight in view. A tree that is seen whole is fitted.
    #[default]
    Usual,
    /// All of it.
    Fit,
    /// As the user has zoomed and panned: `centre` is the point of the layout in the middle of the frame.
    Free { zoom: f64, centre: Point },
}

/// Turns points of the layout into points of the canvas.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub frame: Rect,
    /// The scale at which text has its usual size.
    pub unit: f64,
    pub scale: f64,
    /// The rows of a whole tree fill the frame, however small its width makes the nodes.
    least_row_scale: f64,
    origin: Point,
}

impl Viewport {
    /// `subject` is the node that [`Framing::Usual`] keeps in view.
    pub fn new(
        framing: Framing,
        frame: Rect,
        unit: f64,
        tree: &Tree,
        layout: &Layout,
        subject: usize,
    ) -> Self {
        let filling = (frame.height() / layout.bounds.height()).min(READABLE.1 * unit);
        let least_row_scale = if tree.is_whole { filling } else { 0.0 };
        let view = Self { frame, unit, scale: unit, least_row_scale, origin: Point::ZERO };
        match framing {
            Framing::Free { zoom, centre } => view.centred(zoom * unit, centre),
            Framing::Usual if !tree.is_whole => {
                let mut view = view.following(tree, layout);
                if let Some(place) = &layout.places[subject] {
                    view.reveal(place.rect(), layout.bounds);
                }
                view
            }
            Framing::Usual | Framing::Fit => {
                let bounds = layout.bounds.inflate(6.0, 0.0);
                let scale = (frame.width() / bounds.width()).min(frame.height() / bounds.height());
                view.centred(scale.min(READABLE.1 * unit), bounds.center())
            }
        }
    }

    fn centred(mut self, scale: f64, centre: Point) -> Self {
        self.scale = scale;
        self.origin += self.frame.center() - self.point(centre);
        self
    }

    /// The scale of the distances between rows.
    pub fn row_scale(&self) -> f64 {
        self.scale.max(self.least_row_scale)
    }

    /// The foot of the tree, and as much above it as there is room for.
    fn following(mut self, tree: &Tree, layout: &Layout) -> Self {
        let frame = self.frame;
        let scale_that_fits = (frame.height() / (tree.squares as f64 * ROW)).min(frame.width() / USUAL_WIDTH);
        self.scale = scale_that_fits.clamp(self.unit, READABLE.1 * self.unit);
        let to_fit = frame.height() / layout.bounds.height();
        if to_fit >= READABLE.0 * self.unit {
            self.scale = self.scale.min(to_fit);
        }

        // A smaller scale brings more rows into view, and those may be wider still.
        let mut across = self.extent_in_view(layout);
        while across.width() * self.scale > frame.width() && self.scale > NARROWEST * self.unit {
            self.scale = (0.98 * self.scale).max(NARROWEST * self.unit);
            across = self.extent_in_view(layout);
        }

        let usual_x = frame.x0 + SHARE_LEFT_OF_PATH * frame.width();
        let x = usual_x.max(frame.x0 - across.x0 * self.scale).min(frame.x1 - across.x1 * self.scale);
        let y = (frame.y0 - layout.bounds.y0 * self.scale).min(frame.y1 - layout.bounds.y1 * self.scale);
        self.origin = Point::new(x, y);
        self
    }

    /// What the rows at the foot of the tree cover, as far up as the frame reaches at this scale.
    fn extent_in_view(&self, layout: &Layout) -> Rect {
        let top = layout.bounds.y1 - self.frame.height() / self.scale;
        let mut extent = Rect::ZERO;
        for place in layout.places.iter().flatten().filter(|place| place.body.y1 > top) {
            extent = extent.union(place.rect().inflate(2.0, 0.0));
        }
        extent
    }

    /// Pans just enough to show a rectangle of the layout, with the rows above and below it as far as `bounds` go.
    pub fn reveal(&mut self, rect: Rect, bounds: Rect) {
        let below = self.rect(Rect { y1: (rect.y1 + ROW).min(bounds.y1), ..rect }.inflate(2.0, 0.0));
        let above = self.rect(Rect { y0: (rect.y0 - 2.0 * ROW).max(bounds.y0), ..rect });
        self.origin.x += (self.frame.x0 - below.x0).max(0.0) + (self.frame.x1 - below.x1).min(0.0);
        self.origin.y += (self.frame.y0 - above.y0).max(0.0) + (self.frame.y1 - below.y1).min(0.0);
    }

    pub fn point(&self, point: Point) -> Point {
        self.origin + Vec2::new(point.x * self.scale, point.y * self.row_scale())
    }

    pub fn rect(&self, rect: Rect) -> Rect {
        Rect::from_center_size(self.point(rect.center()), rect.size() * self.scale)
    }

    /// A distance on the canvas, in the units of the layout.
    fn in_layout(&self, distance: Vec2) -> Vec2 {
        Vec2::new(distance.x / self.scale, distance.y / self.row_scale())
    }

    /// The framing after zooming by `factor`, with what lies under `anchor` staying there, and then panning.
    /// The middle of the frame stays within `bounds`, so that the tree cannot be panned out of view.
    pub fn moved(&self, factor: f64, anchor: Point, pan: Vec2, bounds: Rect) -> Framing {
        let zoom = (self.scale * factor / self.unit).clamp(ZOOMS.0, ZOOMS.1);
        let zoomed = Self { scale: zoom * self.unit, ..*self };
        let fixed = self.in_layout(anchor - self.origin).to_point();
        let centre = fixed + zoomed.in_layout(self.frame.center() - anchor - pan);
        let leeway = zoomed.in_layout(0.4 * self.frame.size().to_vec2());
        let bounds = bounds.inflate(leeway.x, leeway.y);
        let centre = Point::new(centre.x.clamp(bounds.x0, bounds.x1), centre.y.clamp(bounds.y0, bounds.y1));
        Framing::Free { zoom, centre }
    }
}
