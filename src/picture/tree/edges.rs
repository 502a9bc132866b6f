//! The lines between the nodes.

use super::figure::backtracked_colour;
use super::layout::ROW;
use super::{Arrangement, Node, Progress, Tree};
use crate::picture::{Canvas, Colour, Palette, Pen, Point, Rect};

/// The radius of the bend where a line turns down to its node.
const BEND: f64 = 3.5;

pub fn draw(tree: &Tree, arrangement: &Arrangement, palette: &Palette, canvas: &mut dyn Canvas) {
    let mut edges = Edges { tree, arrangement, palette, canvas };
    for parent in &tree.nodes {
        for (place, &child) in parent.children.iter().enumerate() {
            if tree.nodes[child].progress != Progress::OnPath {
                edges.branch(parent, place);
            }
        }
    }
    // The path goes on top.
    for index in tree.ancestors(tree.knight) {
        edges.path(index);
    }
    for depths in &arrangement.layout.omissions {
        edges.dots(depths.start);
    }
}

struct Edges<'a> {
    tree: &'a Tree,
    arrangement: &'a Arrangement,
    palette: &'a Palette,
    canvas: &'a mut dyn Canvas,
}

impl Edges<'_> {
    fn centre(&self, index: usize) -> Option<Point> {
        Some(self.arrangement.layout.places[index].as_ref()?.body.center())
    }

    /// The line to a child that is not on the path.
    fn branch(&mut self, parent: &Node, place: usize) {
        let index = parent.children[place];
        let child = &self.tree.nodes[index];
        let Some(to) = self.centre(index) else { return };
        // A parent that is not drawn is on the path, which runs down from the origin.
        let from = self.centre(child.parent).unwrap_or(Point::new(0.0, to.y - ROW / 2.0));
        let pen = self.pen(child);
        if self.tree.is_whole {
            if child.parent > 0 {
                self.line(from, to, pen);
            }
            return;
        }
        if (from.x - to.x).abs() < BEND {
            return self.line(Point::new(to.x, from.y), to, pen);
        }

        // Slanting lines would cross the labels, so these run between the rows. Each starts where
        // the line of the sibling nearer to the parent ends.
        let y = to.y - ROW / 2.0;
        let direction = (to.x - from.x).signum();
        let nearer = if direction < 0.0 { place + 1 } else { place.wrapping_sub(1) };
        let neighbour = parent.children.get(nearer).and_then(|&neighbour| self.centre(neighbour));
        let start = match neighbour {
            Some(neighbour) if direction * (neighbour.x - from.x) > BEND => neighbour.x - direction * BEND,
            Some(_) | None => {
                self.line(from, Point::new(from.x, y), Pen { dashed: false, ..pen });
                from.x
            }
        };
        let bend_start = Point::new(to.x - direction * BEND, y);
        let bend_middle = Point::new(to.x - 0.3 * direction * BEND, y + 0.3 * BEND);
        let bend_end = Point::new(to.x, y + BEND);
        self.line(Point::new(start, y), bend_start, pen);
        for (from, to) in [(bend_start, bend_middle), (bend_middle, bend_end), (bend_end, to)] {
            self.line(from, to, Pen { dashed: false, ..pen });
        }
    }

    fn pen(&self, child: &Node) -> Pen {
        let width = self.arrangement.view.scale.clamp(0.8, 2.0) * 1.1;
        let grey = backtracked_colour(self.palette);
        match child.progress {
            Progress::Untried => Pen::dashed(width, grey.mix(self.palette.backdrop, 0.2)),
            Progress::Ahead => Pen::solid(width, grey.mix(self.palette.backdrop, 0.55)),
            _ if child.tours > 0 => Pen::solid(width, self.palette.success),
            Progress::OnPath | Progress::TakenBack | Progress::Forgotten => Pen::solid(width, grey),
        }
    }

    /// The piece of the path that leads to a node.
    fn path(&mut self, index: usize) {
        let node = &self.tree.nodes[index];
        let width = (3.5 * self.arrangement.view.scale).max(2.0);
        let pen = Pen::solid(width, Colour::of_number(node.depth, self.tree.squares));
        let has_siblings = self.tree.nodes[node.parent].children.len() > 1;
        match (self.centre(node.parent), self.centre(index)) {
            (Some(from), Some(to)) => self.line(from, to, pen),
            (Some(from), None) => self.line(from, Point::new(from.x, from.y + ROW / 2.0), pen),
            (None, Some(to)) if node.depth > 1 || (has_siblings && !self.tree.is_whole) => {
                self.line(Point::new(to.x, to.y - ROW / 2.0), to, pen);
            }
            (None, _) => {}
        }
    }

    /// Three dots in the path, for the moves that are left out from this depth on.
    fn dots(&mut self, depth: usize) {
        let Arrangement { layout, view, body, .. } = self.arrangement;
        for down in [-7.5, 0.0, 7.5] {
            let centre = view.point(Point::new(0.0, layout.row(depth) + down));
            if body.contains(centre) {
                self.canvas.disc(centre, 2.0 * view.scale, Colour::of_number(depth, self.tree.squares));
            }
        }
    }

    /// A line between two points of the layout.
    fn line(&mut self, from: Point, to: Point, pen: Pen) {
        let view = &self.arrangement.view;
        let body = self.arrangement.body.inflate(0.0, 0.5);
        if let Some((from, to)) = clipped(view.point(from), view.point(to), body) {
            self.canvas.line(from, to, pen);
        }
    }
}

/// The part of a line that lies in `rect`, by Liang and Barsky's method.
fn clipped(from: Point, to: Point, rect: Rect) -> Option<(Point, Point)> {
    let mut enters: f64 = 0.0;
    let mut leaves: f64 = 1.0;
    for (start, end, low, high) in [(from.x, to.x, rect.x0, rect.x1), (from.y, to.y, rect.y0, rect.y1)] {
        if start == end {
            if start < low || start > high {
                return None;
            }
            continue;
        }
        let at_low = (low - start) / (end - start);
        let at_high = (high - start) / (end - start);
        enters = enters.max(at_low.min(at_high));
        leaves = leaves.min(at_low.max(at_high));
    }
    if enters < leaves { Some((from.lerp(to, enters), from.lerp(to, leaves))) } else { None }
}
