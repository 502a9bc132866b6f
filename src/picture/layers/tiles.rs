//! Divide and conquer at work: the tiles, their tours, and the seams between them.

use super::path::line_width;
use crate::board::Square;
use crate::picture::view::Block;
use crate::picture::{Canvas, Change, Colour, Pen, Point, Scene, View};
use crate::solve::{Plan, Seam, Tile};

/// A plan, and how far it has been carried out.
#[derive(Clone, Copy)]
pub struct Tiling<'a> {
    pub plan: &'a Plan,
    pub laid: usize,
    /// How many tiles have been joined to the first.
    pub joined: usize,
}

impl Tiling<'_> {
    /// Loose tiles have colours of their own, and take on the first one's as they are joined.
    pub fn colour(&self, tile: Tile) -> Option<Colour> {
        match self.plan.rank(tile) {
            rank if rank >= self.laid => None,
            rank if rank <= self.joined => Some(Colour::along_path(0.0)),
            _ => Some(Colour::LOOSE_TILES[(tile.down % 2) * 2 + tile.across % 2]),
        }
    }

    fn tiles(&self, block: &Block) -> impl Iterator<Item = Tile> + use<> {
        let first = self.plan.tile_at(Square::new(block.rows.start, block.cols.start));
        let last = self.plan.tile_at(Square::new(block.rows.end - 1, block.cols.end - 1));
        (first.down..=last.down)
            .flat_map(move |down| (first.across..=last.across).map(move |across| Tile { down, across }))
    }
}

pub fn draw(scene: &Scene, view: &View, canvas: &mut impl Canvas) {
    let Some(tiling @ Tiling { plan, joined, .. }) = scene.tiling else { return };
    // Once the knight sets out, the plan is only a faint guide.
    let walking = scene.has_path();
    let width = line_width(view.cell()) * if walking { 0.4 } else { 0.8 };
    let mut link = |[from, to]: [Square; 2], pen| canvas.line(view.centre(from), view.centre(to), pen);
    let crossings = |seam: Seam| [0, 1].map(|end| [seam.cut[end], seam.ends[end]]);
    let is_walked = |[from, to]: &[Square; 2]| scene.number(*from).is_some() && scene.number(*to).is_some();

    for tile in tiling.tiles(&view.nearby()) {
        let Some(colour) = tiling.colour(tile) else { continue };
        let pen = Pen::solid(width, if walking { colour.mix(Colour::WHITE, 0.35) } else { colour });
        for squares in plan.links(tile, joined).filter(|squares| !is_walked(squares)) {
            link(squares, pen);
        }
        if plan.rank(tile) <= joined {
            let pen = if walking { pen } else { Pen::solid(width * 1.5, Colour::INK) };
            for squares in plan.seams(tile).into_iter().flat_map(crossings) {
                link(squares, pen);
            }
        }
    }
    if matches!(scene.change, Some(Change::Joined)) {
        for seam in plan.seams(plan.tile_with_rank(joined)) {
            link(seam.cut, Pen::dashed(width * 1.3, Colour::ALARM));
            for (width, colour) in [(width * 3.4, Colour::INK), (width * 2.2, Colour::AMBER)] {
                for squares in crossings(seam) {
                    link(squares, Pen::solid(width, colour));
                }
            }
        }
    }

    let border = Pen::solid((view.cell() * 0.04).max(1.0), Colour::INK);
    for tile in tiling.tiles(&view.visible()) {
        let (rows, cols) = plan.spans(tile);
        let rect = view.canvas_from_block(&rows, &cols);
        for (is_inner, to) in
            [(tile.down > 0, Point::new(rect.x1, rect.y0)), (tile.across > 0, Point::new(rect.x0, rect.y1))]
        {
            if is_inner {
                canvas.line(rect.origin(), to, border);
            }
        }
    }
}
