//! Paints the nodes, the lines between them and the words round them. Kinds of node differ in shape and colour.

use kurbo::Vec2;

use super::layout::{LABEL_SIZE, NAME_SIZE, RADIUS, ROW, SPACE, STACKED_SIZE, Word};
use super::{Arrangement, Leaf, Node, Part, Progress, Tree, TreeFigure, backtracked_colour};
use crate::picture::text::WIDTH_ALLOWANCE;
use crate::picture::{Canvas, Colour, Palette, Pen, Point, Rect, Text};
use crate::words::{counted, grouped};

/// Below this scale, nodes have no names and no labels.
const SMALLEST_WITH_TEXT: f64 = 0.55;

pub fn draw(figure: &TreeFigure, arrangement: &Arrangement, palette: &Palette, canvas: &mut dyn Canvas) {
    draw_margins(figure, arrangement, palette, canvas);
    let scale = arrangement.view.scale;
    let mut painter = Painter { tree: &figure.tree, arrangement, scale, palette, canvas };
    if let Some(Part::Node(index) | Part::Handle(index)) = figure.pointed {
        painter.highlight(index, false);
    }
    if let Some(index) = figure.selected {
        painter.highlight(index, true);
    }
    painter.edges();
    painter.nodes(figure.pointed);
}

struct Painter<'a> {
    tree: &'a Tree,
    arrangement: &'a Arrangement,
    scale: f64,
    palette: &'a Palette,
    canvas: &'a mut dyn Canvas,
}

/// The colours of a node that holds its name.
struct NodeColours {
    rim: Colour,
    fill: Colour,
    ink: Colour,
}

impl Painter<'_> {
    /// A patch behind a node. The one that the keyboard is on has a rim.
    fn highlight(&mut self, index: usize, has_rim: bool) {
        let Self { arrangement, scale, palette, .. } = *self;
        if let Some(place) = &arrangement.layout.places[index]
            && arrangement.node(index).is_some()
        {
            let rect = arrangement.view.rect(place.rect()).intersect(arrangement.body);
            let rect = rect.inset((2.5 * scale).max(2.5));
            if has_rim {
                self.canvas.rect(rect.inset(1.5), 7.0 * scale + 1.5, palette.accent);
            }
            self.canvas.rect(rect, 7.0 * scale, palette.selected);
        }
    }

    fn nodes(&mut self, pointed: Option<Part>) {
        for (index, node) in self.tree.nodes.iter().enumerate() {
            let Some(body) = self.arrangement.node(index) else { continue };
            let Some(place) = &self.arrangement.layout.places[index] else { continue };
            if node.is_triangle() {
                self.triangle(node, body, pointed == Some(Part::Handle(index)));
            } else {
                self.disc(node, body, index == self.tree.knight);
            }
            if self.scale >= SMALLEST_WITH_TEXT {
                self.label(&place.label, body, self.arrangement.body.x0);
            }
        }
    }

    /// A folded branch. One whose steps are no longer kept is hollow.
    fn triangle(&mut self, node: &Node, body: Rect, is_pointed: bool) {
        let top = Point::new(body.center().x, body.y0);
        let corners =
            [top, Point::new(body.x1, body.y1 - self.scale), Point::new(body.x0, body.y1 - self.scale)];
        let mut colour = if node.tours > 0 { self.palette.success } else { backtracked_colour(self.palette) };
        if node.progress == Progress::Forgotten {
            self.canvas.polygon(&corners, self.palette.backdrop);
            for side in 0..corners.len() {
                let pen = Pen::solid(1.2 * self.scale, colour);
                self.canvas.line(corners[side], corners[(side + 1) % corners.len()], pen);
            }
            return;
        }
        if is_pointed {
            colour = self.palette.accent;
        }
        self.canvas.polygon(&corners, colour);
        if is_pointed {
            let centre = body.center() + Vec2::new(0.0, 3.5 * self.scale);
            for arm in [Vec2::new(3.5, 0.0), Vec2::new(0.0, 3.5)] {
                self.stroke(centre, arm, self.palette.on_accent);
            }
        }
    }

    /// A move, with its name. A pruned one is square, and a tour has two rims.
    fn disc(&mut self, node: &Node, body: Rect, has_knight: bool) {
        let NodeColours { rim, fill, ink } = self.colours(node);
        let has_text = self.scale >= SMALLEST_WITH_TEXT;
        let body = body.inset((1.5 - body.height() / 2.0).max(0.0));
        let is_square = node.leaf == Some(Leaf::Pruned);
        let mut paint = |inset: f64, colour: Colour| {
            let rect = body.inset(inset);
            if is_square {
                self.canvas.rect(rect, 0.12 * rect.height(), colour);
            } else {
                stretched_disc(rect, colour, self.canvas);
            }
        };

        if has_knight || node.leaf == Some(Leaf::Tour) {
            paint((3.2 * self.scale).max(2.5), if has_knight { self.palette.text } else { rim });
            paint((1.4 * self.scale).max(1.0), self.palette.backdrop);
        }
        paint(0.0, rim);
        let is_hollow = matches!(node.progress, Progress::Untried | Progress::Ahead);
        if fill != rim && (has_text || is_hollow) {
            paint(-(1.3 * self.scale).max(0.8), fill);
        }
        if has_text {
            let text =
                Text { text: &node.name, size: NAME_SIZE * self.scale, colour: ink, strong: !is_hollow };
            self.canvas.text(body.center(), text);
        }
    }

    fn colours(&self, node: &Node) -> NodeColours {
        let palette = self.palette;
        let solid = |fill: Colour, ink: Colour| NodeColours { rim: fill, fill, ink };
        let grey = backtracked_colour(palette);
        match (node.progress, node.leaf) {
            (Progress::Untried | Progress::Ahead, _) => {
                NodeColours { rim: grey, fill: palette.backdrop, ink: palette.faint_text }
            }
            (_, Some(Leaf::Tour)) => solid(palette.success, palette.on_accent),
            (_, Some(Leaf::Pruned)) => solid(Colour::AMBER, Colour::INK),
            (Progress::OnPath, Some(Leaf::DeadEnd)) => solid(Colour::ALARM, Colour::WHITE),
            (Progress::OnPath, None) => {
                solid(Colour::of_number(node.depth, self.tree.squares), Colour::WHITE)
            }
            (Progress::TakenBack | Progress::Forgotten, _) => {
                let rim = if node.tours > 0 { palette.success } else { grey };
                NodeColours { rim, fill: palette.border, ink: palette.text }
            }
        }
    }

    /// The words to the left of a node, as far as they stay to the right of `edge`.
    fn label(&mut self, words: &[Word], body: Rect, edge: f64) {
        let palette = self.palette;
        let size = LABEL_SIZE * self.scale;
        let mut right = body.x0;
        for word in words.iter().rev() {
            let width = word.width() * self.scale;
            let centre = Point::new(right - SPACE * self.scale - width / 2.0, body.center().y);
            right = centre.x - width / 2.0;
            if right < edge - 1.0 {
                return;
            }
            match word {
                Word::Name(name) => self.canvas.text(centre, Text::regular(name, size, palette.faint_text)),
                Word::Cost(cost) => self.canvas.text(centre, Text::strong(cost, size, palette.text)),
                Word::NameOverCost(name, cost) => {
                    let size = STACKED_SIZE * self.scale;
                    let half_a_line = Vec2::new(0.0, size / 2.0);
                    self.canvas.text(centre - half_a_line, Text::regular(name, size, palette.faint_text));
                    self.canvas.text(centre + half_a_line, Text::strong(cost, size, palette.text));
                }
                Word::Tours(tours) => self.canvas.text(centre, Text::regular(tours, size, palette.success)),
                Word::Reason(why) => self.canvas.text(centre, Text::regular(why, size, palette.warning)),
                Word::Space => {}
                Word::FoldSign => {
                    self.canvas.disc(centre, width / 2.0, palette.accent);
                    self.stroke(centre, Vec2::new(3.2, 0.0), palette.on_accent);
                }
            }
        }
    }

    /// One stroke of a plus or a minus.
    fn stroke(&mut self, centre: Point, arm: Vec2, colour: Colour) {
        let arm = arm * self.scale;
        self.canvas.line(centre - arm, centre + arm, Pen::solid(1.6 * self.scale, colour));
    }

    fn edges(&mut self) {
        for parent in &self.tree.nodes {
            for (place, &child) in parent.children.iter().enumerate() {
                if self.tree.nodes[child].progress != Progress::OnPath {
                    self.branch(parent, place);
                }
            }
        }
        // The path goes on top.
        for index in self.tree.ancestors(self.tree.knight) {
            self.path(index);
        }
        for depths in &self.arrangement.layout.omissions {
            self.dots(depths.start);
        }
    }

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
        let width = self.scale.clamp(0.8, 2.0) * 1.1;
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
        let width = (3.5 * self.scale).max(2.0);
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

/// A disc as high as `rect`, and as wide. A rounded rectangle would snap to pixels, and spoil a thin rim.
fn stretched_disc(rect: Rect, colour: Colour, canvas: &mut dyn Canvas) {
    let radius = rect.height() / 2.0;
    let left = Point::new(rect.x0 + radius, rect.center().y);
    let right = Point::new(rect.x1 - radius, rect.center().y);
    canvas.disc(left, radius, colour);
    if right.x - left.x > 0.1 {
        canvas.line(left, right, Pen::solid(rect.height(), colour));
        canvas.disc(right, radius, colour);
    }
}

/// The radius of the bend where a line turns down to its node.
const BEND: f64 = 3.5;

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

/// The words round the tree: captions, move numbers, and what is left out.
fn draw_margins(figure: &TreeFigure, arrangement: &Arrangement, palette: &Palette, canvas: &mut dyn Canvas) {
    let tree = &figure.tree;
    captions(tree, arrangement, palette, canvas);
    move_numbers(tree, arrangement, palette, canvas);
    earlier_moves(tree, arrangement, palette, canvas);

    let Arrangement { layout, view, body, .. } = arrangement;
    let colour = if figure.pointed == Some(Part::Omission) { palette.accent } else { palette.faint_text };
    for depths in &layout.omissions {
        let end = view.point(Point::new(-RADIUS - 4.0, layout.row(depths.start)));
        let moves = counted(depths.len(), "more move");
        let wordings = [&format!("{moves}, none taken back"), &moves];
        let size = LABEL_SIZE * view.scale;
        if view.scale >= SMALLEST_WITH_TEXT && body.inset(-size / 2.0).contains(end) {
            beside(end, body.x0, &wordings.map(|words| Text::regular(words, size, colour)), canvas);
        }
    }
}

/// What lies on either side of the path. A whole tree has no sides, and gets a key to its shapes.
fn captions(tree: &Tree, arrangement: &Arrangement, palette: &Palette, canvas: &mut dyn Canvas) {
    let Arrangement { area, view, .. } = arrangement;
    let y = area.y0 + 8.0 * view.unit;
    let style = Text::regular("", LABEL_SIZE * view.unit, palette.faint_text);
    if tree.is_whole {
        let has_pruned = tree.nodes.iter().any(|node| node.leaf == Some(Leaf::Pruned));
        let pruned = if has_pruned { " · square: pruned" } else { "" };
        let key = format!("filled: tried · hollow: not tried{pruned}");
        let text = Text { text: &key, ..style }.shrunk_to(area.width() / WIDTH_ALLOWANCE);
        return canvas.text(Point::new(area.center().x, y), text);
    }

    let path = view.point(Point::ZERO).x.clamp(area.x0, area.x1);
    let has_tours = tree.nodes.iter().any(|node| node.tours > 0);
    let tried = if has_tours { "tried" } else { "failed" };
    let in_full = format!("{tried}, after this many placements");
    let left = [&in_full, tried].map(|text| Text { text, ..style });
    let right = [tree.untried(), "untried"].map(|text| Text { text, ..style });
    beside(Point::new(path - 14.0 * view.unit, y), area.x0, &left, canvas);
    beside(Point::new(path + 14.0 * view.unit, y), area.x1, &right, canvas);
}

/// Each row's move number, or every so many if the rows are close.
fn move_numbers(tree: &Tree, arrangement: &Arrangement, palette: &Palette, canvas: &mut dyn Canvas) {
    let Arrangement { area, layout, view, body, .. } = arrangement;
    let size = 11.0 * view.unit;
    let rows_for_each = 1.3 * size / (ROW * view.row_scale());
    let every = [1, 2, 5, 10, 20, 50].into_iter().find(|&every| every as f64 >= rows_for_each).unwrap_or(200);
    let x = body.x1.midpoint(area.x1);
    for depth in layout.depths().take_while(|&depth| depth <= tree.squares) {
        let number = tree.notation.number(depth);
        let y = view.point(Point::new(0.0, layout.row(depth))).y;
        let is_in_view = body.y0 + size / 2.0 <= y && y <= body.y1 - size / 2.0;
        if number.is_multiple_of(every) && is_in_view && !layout.is_omitted(depth) {
            canvas.text(Point::new(x, y), Text::regular(&number.to_string(), size, palette.faint_text));
        }
    }
}

/// One line for the part of the path that lies above the frame.
fn earlier_moves(tree: &Tree, arrangement: &Arrangement, palette: &Palette, canvas: &mut dyn Canvas) {
    let Arrangement { layout, view, body, .. } = arrangement;
    if body.y0 == view.frame.y0 {
        return;
    }
    let is_above = |depth: usize| view.point(Point::new(0.0, layout.row(depth) - RADIUS)).y < body.y0 - 1.0;
    let path = tree.nodes.iter().filter(|node| node.progress == Progress::OnPath);
    let Some(last) = path.take_while(|node| is_above(node.depth)).last() else { return };

    let moves = counted(last.depth, "earlier move");
    let in_full = match last.placement.map(|placement| placement - last.depth as u64) {
        Some(0) => format!("{moves}, none taken back"),
        Some(spent) => format!("{moves}, {} taken back", grouped(spent)),
        None => moves.clone(),
    };
    let centre = Point::new(view.point(Point::ZERO).x, view.frame.y0.midpoint(body.y0));
    if view.frame.contains(centre) {
        for down in [-6.0, 0.0, 6.0] {
            let dot = Point::new(centre.x, centre.y + down * view.unit);
            canvas.disc(dot, 1.8 * view.unit, Colour::of_number(last.depth, tree.squares));
        }
    }
    let wordings = [&in_full, &moves].map(|words| Text::regular(words, LABEL_SIZE * view.unit, palette.text));
    let end = Point::new(centre.x.clamp(body.x0, body.x1) - 14.0 * view.unit, centre.y);
    beside(end, body.x0.min(end.x), &wordings, canvas);
}

/// The first of `wordings` that fits between `anchor` and the x of `edge`, set against the anchor.
fn beside(anchor: Point, edge: f64, wordings: &[Text], canvas: &mut dyn Canvas) {
    let room = edge - anchor.x;
    for &text in wordings {
        let width = WIDTH_ALLOWANCE * text.width();
        if width <= room.abs() {
            return canvas.text(Point::new(anchor.x + room.signum() * width / 2.0, anchor.y), text);
        }
    }
}
