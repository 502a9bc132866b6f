//! A search tree as a picture: the tree itself, and below it the strip of the whole search.
//!
//! A [`Tree`] says which nodes there are, a `Layout` where they lie, and a `Viewport` which part is in view.

mod layout;
mod paint;
mod strip;
mod viewport;

use kurbo::Vec2;

use self::layout::{LABEL_SIZE, Layout, ROW};
pub use self::strip::{Depth, Strip};
pub use self::viewport::Framing;
use self::viewport::Viewport;
use super::{Canvas, Colour, Figure, Palette, Point, Rect};
use crate::board::{Notation, Square};

/// The nodes of a search that are on show.
pub struct Tree {
    /// Each parent stands before its children. The first node is not drawn: it is the empty board,
    /// or the move below which a very long path is shown.
    pub nodes: Vec<Node>,
    /// The node that the knight is on.
    pub knight: usize,
    /// Room is reserved down to this depth, so that the tree does not move with every step of a running search.
    pub reach: usize,
    /// Whether every branch is unfolded. Otherwise the path is a straight line down the picture.
    pub is_whole: bool,
    /// Whether the search ends here, so that the moves which are untried stay so.
    pub is_final: bool,
    /// Whether moves with no failure beside them may be left out to save room.
    pub may_shorten: bool,
    /// The length of a tour.
    pub squares: usize,
    pub notation: Notation,
}

/// One move, made or not.
#[derive(Default)]
pub struct Node {
    pub square: Square,
    pub name: String,
    /// The square's place in the path, from 1.
    pub depth: usize,
    pub parent: usize,
    /// In the order in which the search tries them.
    pub children: Vec<usize>,
    pub progress: Progress,
    pub leaf: Option<Leaf>,
    /// Set if the user can fold or unfold it.
    pub fold: Option<Fold>,
    /// The step that makes the move, and which placement that is, if the timeline has it.
    pub step: Option<u64>,
    pub placement: Option<u64>,
    /// The placements and the tours in its branch, once the search has left that.
    pub cost: u64,
    pub tours: u64,
    /// A few words on why it was pruned.
    pub reason: String,
}

/// How far the search is with a move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Progress {
    #[default]
    Untried,
    /// A later step makes it.
    Ahead,
    OnPath,
    TakenBack,
    /// Taken back, after steps that the timeline no longer keeps.
    Forgotten,
}

/// Why the search goes no deeper from a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leaf {
    DeadEnd,
    Pruned,
    Tour,
}

/// Whether a branch is one triangle, or shows its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fold {
    Folded,
    Unfolded,
}

impl Tree {
    /// What an untried move is called.
    pub fn untried(&self) -> &'static str {
        if self.is_final { "never tried" } else { "still to try" }
    }

    /// The nodes from this one up to the top, without the first node.
    pub fn ancestors(&self, mut index: usize) -> Vec<usize> {
        let mut ancestors = Vec::new();
        while index > 0 {
            ancestors.push(index);
            index = self.nodes[index].parent;
        }
        ancestors
    }
}

/// In units: the line of captions above the tree, the line above the strip, and the column of move numbers.
const CAPTIONS: f64 = 20.0;
const STRIP_HEADING: f64 = 26.0;
const NUMBERS: f64 = 30.0;
/// In units: the least height of the line that sums up the moves above the frame.
const EARLIER_MOVES: f64 = 16.0;
/// In units: a lower figure leaves the strip out, and gives its room to the tree.
const LEAST_HEIGHT_WITH_STRIP: f64 = 290.0;
/// In units: in a narrower frame, folded branches are drawn slim.
const NARROW_FRAME: f64 = 470.0;
/// Text is enlarged only while the area keeps this width and height, in units.
const SMALLEST_AREA: (f64, f64) = (460.0, 640.0);

/// All that a picture of a search tree shows.
pub struct TreeFigure {
    pub tree: Tree,
    pub strip: Strip,
    pub framing: Framing,
    /// The node that the keyboard is on, and the part under the pointer.
    pub selected: Option<usize>,
    pub pointed: Option<Part>,
}

/// Something in the tree that can be clicked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    Node(usize),
    /// What unfolds this node, or folds it again.
    Handle(usize),
    /// The moves that are left out to save room.
    Omission,
}

/// Where everything in a figure lies.
pub struct Arrangement {
    area: Rect,
    layout: Layout,
    view: Viewport,
    /// The frame, less the line that sums up what has scrolled out at the top.
    body: Rect,
    pub strip: Rect,
}

impl TreeFigure {
    /// Shares `area` out, as [`Figure::draw`] does.
    pub fn arrange(&self, area: Rect, text_size: f64) -> Arrangement {
        // Use smaller text if large text would leave too few rows, or no room for the branches.
        let scale_that_fits = (area.width() / SMALLEST_AREA.0).min(area.height() / SMALLEST_AREA.1);
        let unit = (text_size / LABEL_SIZE).min(scale_that_fits.max(1.0));
        let mut strip_height = (0.13 * area.height()).clamp(36.0 * unit, 110.0 * unit).round();
        let mut heading_height = STRIP_HEADING * unit;
        if area.height() < LEAST_HEIGHT_WITH_STRIP * unit {
            (strip_height, heading_height) = (0.0, 0.0);
        }
        let strip = Rect { y0: area.y1 - strip_height, ..area }.round();
        let top = area.y0 + CAPTIONS * unit;
        let bottom = (strip.y0 - heading_height).max(top + 1.0);
        let frame = Rect::new(area.x0, top, (area.x1 - NUMBERS * unit).max(area.x0 + 1.0), bottom);

        let rows = (frame.height() / (ROW * unit)) as usize;
        let layout = Layout::new(&self.tree, rows, self.selected, frame.width() < NARROW_FRAME * unit);
        let subject = self.selected.unwrap_or(self.tree.knight);
        let view = Viewport::new(self.framing, frame, unit, &self.tree, &layout, subject);
        let mut body = frame;
        let has_moves_above = view.rect(layout.bounds).y0 < frame.y0 - 1.0 || self.tree.nodes[0].depth > 0;
        if has_moves_above && !self.tree.is_whole {
            // The body begins between two rows, so that no row is cut in half.
            let least = frame.y0 + EARLIER_MOVES * unit;
            let mut tops =
                layout.depths().map(|depth| view.point(Point::new(0.0, layout.row(depth) - ROW / 2.0)).y);
            body.y0 = (tops.find(|&top| top >= least).unwrap_or(least) - 1.0).min(frame.y1);
        }
        Arrangement { area, layout, view, body, strip }
    }

    /// What a click at this point of the canvas would be on.
    pub fn part_at(&self, arrangement: &Arrangement, point: Point) -> Option<Part> {
        let Arrangement { layout, view, .. } = arrangement;
        if !arrangement.body.contains(point) {
            return None;
        }
        // Nodes that are drawn as dots can be clicked from a few pixels away.
        let slack = (4.0 * view.scale).max(3.0);
        for (index, node) in self.tree.nodes.iter().enumerate() {
            let Some(place) = &layout.places[index] else { continue };
            if !view.rect(place.rect()).inflate(slack, slack).contains(point) {
                continue;
            }
            let is_on_label = point.x < view.rect(place.body).x0 - slack / 2.0;
            let handle = if is_on_label { Fold::Unfolded } else { Fold::Folded };
            return Some(if node.fold == Some(handle) { Part::Handle(index) } else { Part::Node(index) });
        }
        for depths in &layout.omissions {
            let y = layout.row(depths.start);
            if view.rect(Rect::new(-7.0 * ROW, y - ROW / 2.0, ROW / 2.0, y + ROW / 2.0)).contains(point) {
                return Some(Part::Omission);
            }
        }
        None
    }
}

impl Figure for TreeFigure {
    fn draw(&self, area: Rect, text_size: f64, palette: &Palette, canvas: &mut dyn Canvas) {
        let arrangement = &self.arrange(area, text_size);
        paint::draw(self, arrangement, palette, canvas);
        if arrangement.has_strip() {
            self.strip.draw(arrangement.strip, arrangement.view.unit, palette, canvas);
        }
    }

    fn description(&self) -> String {
        "The search tree".to_owned()
    }

    fn aspect(&self) -> f64 {
        0.9
    }
}

impl Arrangement {
    pub fn has_strip(&self) -> bool {
        self.strip.height() > 0.0
    }

    /// The room for the tree itself.
    pub fn frame(&self) -> Rect {
        self.view.frame
    }

    /// Where a node is on the canvas, without its label, if it is in view.
    pub fn node(&self, index: usize) -> Option<Rect> {
        let body = self.view.rect(self.layout.places[index].as_ref()?.body);
        if self.body.inflate(1.0, 1.0).contains_rect(body) { Some(body) } else { None }
    }

    /// The framing after zooming by `factor` round `anchor`, and panning.
    pub fn moved(&self, factor: f64, anchor: Point, pan: Vec2) -> Framing {
        self.view.moved(factor, anchor, pan, self.layout.bounds)
    }

    /// The framing that differs least from the present one, and shows a node.
    pub fn revealing(&self, index: usize) -> Framing {
        let mut view = self.view;
        if let Some(place) = &self.layout.places[index] {
            view.reveal(place.rect(), self.layout.bounds);
        }
        view.moved(1.0, view.frame.center(), Vec2::ZERO, self.layout.bounds)
    }
}

/// The grey of moves that were made and then taken back.
fn backtracked_colour(palette: &Palette) -> Colour {
    palette.faint_text.mix(palette.backdrop, 0.4)
}
