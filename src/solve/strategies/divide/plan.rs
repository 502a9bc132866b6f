//! Conquer: a tour for each tile of a divided board.

use std::collections::HashMap;
use std::ops::Range;

use super::division::{Division, Tile};
use super::pattern::{Joint, Pattern, Role, TileKind};
use crate::board::{Move, Square};
use crate::stop::{Stopped, Watch};

/// A splice: the parent's move between `cut` gives way to a move from each to its match in `ends`.
#[derive(Clone, Copy)]
pub struct Seam {
    pub cut: [Square; 2],
    pub ends: [Square; 2],
}

/// The tiles of a board, each with a tour.
#[derive(Debug, PartialEq)]
pub struct Plan {
    pub(super) division: Division,
    /// One for each kind of tile.
    patterns: Vec<Pattern>,
    /// For each tile, row by row, the index of its pattern.
    pattern_indices: Vec<u8>,
}

impl Plan {
    /// Finds a tour for every tile, with one search for each kind. Gives `None` if some tile has none.
    pub(super) fn tour_each_tile(division: Division, watch: &mut dyn Watch) -> Result<Option<Self>, Stopped> {
        let mut memo = PatternMemo::default();
        let mut pattern_indices = vec![0; division.tile_count()];
        // The root comes first, since it is the tile that may have no tour.
        for down in division.rows.root_first() {
            watch.check()?;
            for across in division.cols.root_first() {
                let tile = Tile { down, across };
                let Some(kind) = division.kind(tile) else { return Ok(None) };
                let Some(index) = memo.find_or_search(kind, watch)? else { return Ok(None) };
                pattern_indices[division.index(tile)] = index;
            }
        }
        Ok(Some(Self { division, patterns: memo.patterns, pattern_indices }))
    }

    pub(super) fn pattern(&self, tile: Tile) -> &Pattern {
        let index = self.pattern_indices[self.division.index(tile)];
        &self.patterns[usize::from(index)]
    }
}

/// The patterns found so far, so that no kind of tile is searched twice (memoization).
#[derive(Default)]
struct PatternMemo {
    patterns: Vec<Pattern>,
    index_by_kind: HashMap<TileKind, u8>,
    /// The last answer. Most tiles are like the one before, and this spares them the hashing.
    latest: Option<(TileKind, u8)>,
}

impl PatternMemo {
    /// The index of the pattern for this kind of tile, if it has one.
    #[inline]
    fn find_or_search(&mut self, kind: TileKind, watch: &mut dyn Watch) -> Result<Option<u8>, Stopped> {
        if let Some((latest_kind, index)) = self.latest
            && latest_kind == kind
        {
            return Ok(Some(index));
        }
        let index = if let Some(&index) = self.index_by_kind.get(&kind) {
            index
        } else {
            let Some(pattern) = Pattern::search(kind, watch)? else { return Ok(None) };
            let index = self.patterns.len() as u8;
            self.patterns.push(pattern);
            self.index_by_kind.insert(kind, index);
            index
        };
        self.latest = Some((kind, index));
        Ok(Some(index))
    }
}

/// The plan as the window shows it.
impl Plan {
    pub fn tile_count(&self) -> usize {
        self.division.tile_count()
    }

    /// How many different tile tours had to be searched for.
    pub fn pattern_count(&self) -> usize {
        self.patterns.len()
    }

    /// Tiles are laid and joined in order of rank, in which a parent comes before its children.
    pub fn rank(&self, tile: Tile) -> usize {
        let Division { rows, cols, .. } = &self.division;
        rows.rank(tile.down) * cols.len() + cols.rank(tile.across)
    }

    /// The opposite of [`Self::rank`].
    pub fn tile_with_rank(&self, rank: usize) -> Tile {
        let Division { rows, cols, .. } = &self.division;
        Tile { down: rows.with_rank(rank / cols.len()), across: cols.with_rank(rank % cols.len()) }
    }

    pub fn tile_at(&self, square: Square) -> Tile {
        let Division { rows, cols, .. } = &self.division;
        Tile { down: rows.band_of(square.row()), across: cols.band_of(square.col()) }
    }

    /// A tile's rows and columns.
    pub fn spans(&self, tile: Tile) -> (Range<u16>, Range<u16>) {
        self.division.spans(tile)
    }

    /// The moves within a tile, once the first `joined` children have been joined.
    pub fn links(&self, tile: Tile, joined: usize) -> impl Iterator<Item = [Square; 2]> + '_ {
        let Pattern { kind, strands } = self.pattern(tile);
        // The moves that have given way to children.
        let mut cuts = Vec::new();
        for (joint, _) in kind.joints() {
            if self.rank(tile.beside(joint.side)) <= joined {
                cuts.push(joint.cut(kind.size));
            }
        }

        let mut links = Vec::new();
        for strand in strands {
            for &[from, to] in strand.squares.array_windows() {
                if !cuts.contains(&[from, to]) && !cuts.contains(&[to, from]) {
                    links.push([from, to]);
                }
            }
        }
        // Until it is joined, a child's tour closes on itself if it can.
        if self.rank(tile) > joined {
            for strand in strands {
                if let [first, .., last] = strand.squares[..]
                    && Move::between(first, last).is_some()
                {
                    links.push([first, last]);
                }
            }
        }
        links.into_iter().map(move |link| self.on_board(tile, link))
    }

    /// The splices by which a tile hangs from its parent.
    pub fn seams(&self, tile: Tile) -> Vec<Seam> {
        let kind = self.pattern(tile).kind;
        let Role::Child(side) = kind.role else { return Vec::new() };
        let parent = tile.beside(side.opposite());
        let parent_size = self.pattern(parent).kind.size;

        let mut seams = Vec::new();
        for joint in Joint::on(side, kind.size) {
            let cut = self.on_board(parent, joint.cut(parent_size));
            let ends = self.on_board(tile, joint.facing().ends(kind.size));
            seams.push(Seam { cut, ends });
        }
        seams
    }

    /// Turns a tile's own coordinates into the board's.
    fn on_board(&self, tile: Tile, squares: [Square; 2]) -> [Square; 2] {
        let (rows, cols) = self.spans(tile);
        squares.map(|square| Square::new(rows.start + square.row(), cols.start + square.col()))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::super::splice::splice;
    use super::*;
    use crate::board::{Board, Size};
    use crate::solve::Problem;
    use crate::stop::Unwatched;

    type Links = BTreeSet<[Square; 2]>;

    fn undirected([one, other]: [Square; 2]) -> [Square; 2] {
        [one.min(other), one.max(other)]
    }

    fn toured(plan: &Plan, start: Square) -> Links {
        let moves = splice(plan, &mut Unwatched).unwrap();
        let mut path: Vec<Square> = start.path(&moves).collect();
        if plan.division.closed {
            path.push(start);
        }
        path.array_windows().copied().map(undirected).collect()
    }

    fn shown(plan: &Plan) -> Links {
        let mut links = Vec::new();
        for rank in 0..plan.tile_count() {
            let tile = plan.tile_with_rank(rank);
            links.extend(plan.links(tile, plan.tile_count() - 1));
            for seam in plan.seams(tile) {
                links.push([seam.cut[0], seam.ends[0]]);
                links.push([seam.cut[1], seam.ends[1]]);
            }
        }
        links.into_iter().map(undirected).collect()
    }

    #[test]
    fn the_links_and_seams_shown_are_those_of_the_tour() {
        for (rows, cols, start) in
            [(20, 27, "m9"), (21, 21, "k11"), (3, 25, "m1"), (20, 4, "a10"), (5, 22, "k3")]
        {
            let size = Size::new(rows, cols).unwrap();
            let start = size.parse_square(start).unwrap();
            let problem = Problem::new(Board::new(size), start).unwrap();
            let conquer = |division| Plan::tour_each_tile(division, &mut Unwatched).unwrap();
            let plan = Division::all(&problem).find_map(conquer).unwrap();

            assert!(plan.tile_count() > 2);
            assert_eq!(shown(&plan), toured(&plan, start));
        }
    }
}
