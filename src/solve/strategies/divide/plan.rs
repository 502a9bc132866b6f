//! A board cut into tiles, with a tour for each.

use std::collections::HashMap;
use std::ops::Range;

use super::bands::{Bands, Cutting};
use super::joint::{Joint, Side};
use super::pattern::{Kind, Role, Strand};
use crate::board::{Move, Size, Square};
use crate::solve::{Problem, obstacle};
use crate::stop::{Stopped, Watch};

/// A tile, by its band down the board and its band across.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tile {
    pub down: usize,
    pub across: usize,
}

impl Tile {
    fn beside(self, side: Side) -> Self {
        let (down, across) = [(0, 1), (1, 0), (0, -1), (-1, 0)][side as usize];
        Self { down: self.down.wrapping_add_signed(down), across: self.across.wrapping_add_signed(across) }
    }
}

/// A splice: the parent's move between `cut` gives way to a move from each to its match in `ends`.
#[derive(Clone, Copy)]
pub struct Seam {
    pub cut: [Square; 2],
    pub ends: [Square; 2],
}

/// The tiles of a board. The root's row of tiles is a spine, from which columns hang up and down.
#[derive(Debug, PartialEq)]
pub struct Plan {
    rows: Bands,
    cols: Bands,
    start: Square,
    closed: bool,
    /// Each kind of tile is searched for once.
    patterns: Vec<(Kind, Vec<Strand>)>,
    /// The pattern of each tile, row by row.
    tiles: Vec<u8>,
}

impl Plan {
    /// The first way of cutting the board in which every tile has a tour. The result is closed if any tour is.
    pub(super) fn new(problem: &Problem, watch: &mut impl Watch) -> Result<Option<Self>, Stopped> {
        let (size, start) = (problem.board().size(), problem.start());
        let closed = obstacle(&problem.clone().closed(true)).is_none();
        for rows in Cutting::of(size.rows(), size.cols()).ways(size.rows(), start.row()) {
            for cols in Cutting::of(size.cols(), size.rows()).ways(size.cols(), start.col()) {
                let plan =
                    Self { rows: rows.clone(), cols, start, closed, patterns: Vec::new(), tiles: Vec::new() };
                if let Some(plan) = plan.with_patterns(watch)? {
                    return Ok(Some(plan));
                }
            }
        }
        Ok(None)
    }

    fn with_patterns(mut self, watch: &mut impl Watch) -> Result<Option<Self>, Stopped> {
        let mut known: HashMap<Kind, u8> = HashMap::new();
        let mut latest = None;
        self.tiles = vec![0; self.rows.len() * self.cols.len()];
        // The root comes first, since it is the tile that may have no tour.
        for down in (0..self.rows.len()).map(|rank| self.rows.with_rank(rank)) {
            watch.check()?;
            for across in (0..self.cols.len()).map(|rank| self.cols.with_rank(rank)) {
                let Some(kind) = self.kind(Tile { down, across }) else { return Ok(None) };
                let as_before = latest.filter(|&(latest, _)| latest == kind).map(|(_, pattern)| pattern);
                let pattern = match as_before.or_else(|| known.get(&kind).copied()) {
                    Some(pattern) => pattern,
                    None => {
                        let Some(strands) = kind.search(watch)? else { return Ok(None) };
                        self.patterns.push((kind, strands));
                        *known.entry(kind).or_insert((self.patterns.len() - 1) as u8)
                    }
                };
                self.tiles[down * self.cols.len() + across] = pattern;
                latest = Some((kind, pattern));
            }
        }
        Ok(Some(self))
    }

    fn kind(&self, tile: Tile) -> Option<Kind> {
        use std::cmp::Ordering::{Equal, Greater, Less};
        let (rows, cols) = self.spans(tile);
        let (down, across) = (tile.down.cmp(&self.rows.root), tile.across.cmp(&self.cols.root));
        let role = match (down, across) {
            (Greater, _) => Role::Child(Side::Bottom),
            (Less, _) => Role::Child(Side::Top),
            (Equal, Greater) => Role::Child(Side::Right),
            (Equal, Less) => Role::Child(Side::Left),
            (Equal, Equal) => {
                let start = Square::new(self.start.row() - rows.start, self.start.col() - cols.start);
                Role::Root { start, closed: self.closed }
            }
        };
        let children = [
            down == Equal && across != Less && tile.across + 1 < self.cols.len(),
            down != Less && tile.down + 1 < self.rows.len(),
            down == Equal && across != Greater && tile.across > 0,
            down != Greater && tile.down > 0,
        ];
        Some(Kind { size: Size::new(rows.end - rows.start, cols.end - cols.start).ok()?, role, children })
    }

    fn pattern(&self, tile: Tile) -> &(Kind, Vec<Strand>) {
        &self.patterns[usize::from(self.tiles[tile.down * self.cols.len() + tile.across])]
    }

    /// The moves of the whole tour, in order.
    pub(super) fn moves(&self, watch: &mut impl Watch) -> Result<Vec<Move>, Stopped> {
        let (rows, cols) = self.spans(Tile { down: self.rows.len() - 1, across: self.cols.len() - 1 });
        let area = usize::from(rows.end) * usize::from(cols.end);
        let mut moves = Vec::with_capacity(area);
        let root = self.tile_with_rank(0);
        // The tiles that the knight is in the middle of, each with the legs that remain.
        let mut stack = vec![(root, self.pattern(root).1[0].routes[0].iter())];
        while let Some((tile, legs)) = stack.last_mut() {
            let Some(leg) = legs.next() else {
                stack.pop();
                continue;
            };
            moves.extend_from_slice(&leg.moves);
            if let Some(detour) = leg.detour {
                let child = tile.beside(detour.side);
                stack.push((
                    child,
                    self.pattern(child).1[detour.strand].routes[usize::from(detour.backwards)].iter(),
                ));
                if child.down == self.rows.root {
                    watch.check()?;
                }
            }
        }
        // A closed tour's move back to the start is implied.
        moves.truncate(area - 1);
        Ok(moves)
    }
}

/// The plan as the window shows it.
impl Plan {
    pub fn tile_count(&self) -> usize {
        self.tiles.len()
    }

    /// How many different tile tours had to be searched for.
    pub fn pattern_count(&self) -> usize {
        self.patterns.len()
    }

    /// Tiles are laid and joined in order of rank, in which a parent comes before its children.
    pub fn rank(&self, tile: Tile) -> usize {
        self.rows.rank(tile.down) * self.cols.len() + self.cols.rank(tile.across)
    }

    pub fn tile_with_rank(&self, rank: usize) -> Tile {
        Tile {
            down: self.rows.with_rank(rank / self.cols.len()),
            across: self.cols.with_rank(rank % self.cols.len()),
        }
    }

    pub fn tile_at(&self, square: Square) -> Tile {
        Tile { down: self.rows.band_of(square.row()), across: self.cols.band_of(square.col()) }
    }

    /// A tile's rows and columns.
    pub fn spans(&self, tile: Tile) -> (Range<u16>, Range<u16>) {
        (self.rows.span(tile.down), self.cols.span(tile.across))
    }

    /// The moves within a tile, once the first `joined` children have been joined.
    pub fn links(&self, tile: Tile, joined: usize) -> impl Iterator<Item = [Square; 2]> + '_ {
        let (kind, strands) = self.pattern(tile);
        let is_joined = move |joint: &Joint| self.rank(tile.beside(joint.side)) <= joined;
        let gone: Vec<[Square; 2]> = kind
            .joints()
            .map(|(joint, _)| joint)
            .filter(is_joined)
            .map(|joint| joint.cut(kind.size))
            .collect();
        let moves =
            strands.iter().flat_map(|strand| strand.squares.windows(2)).map(|pair| [pair[0], pair[1]]);
        let kept =
            moves.filter(move |&[from, to]| !gone.contains(&[from, to]) && !gone.contains(&[to, from]));
        // Until it is joined, a child's tour closes on itself if it can.
        let loose = strands.iter().filter(move |_| self.rank(tile) > joined);
        let closing = loose.map(|strand| [strand.squares[0], strand.squares[strand.squares.len() - 1]]);
        kept.chain(closing.filter(|&[from, to]| Move::between(from, to).is_some()))
            .map(move |link| self.on_board(tile, link))
    }

    /// The splices by which a tile hangs from its parent.
    pub fn seams(&self, tile: Tile) -> Vec<Seam> {
        let Kind { size, role: Role::Child(side), .. } = self.pattern(tile).0 else { return Vec::new() };
        let parent = tile.beside(side.opposite());
        let seam = |joint: Joint| Seam {
            cut: self.on_board(parent, joint.cut(self.pattern(parent).0.size)),
            ends: self.on_board(tile, joint.facing().ends(size)),
        };
        Joint::on(side, size).map(seam).collect()
    }

    fn on_board(&self, tile: Tile, squares: [Square; 2]) -> [Square; 2] {
        let (rows, cols) = self.spans(tile);
        squares.map(|square| Square::new(rows.start + square.row(), cols.start + square.col()))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::board::Board;
    use crate::stop::Unwatched;

    #[test]
    fn the_links_and_seams_shown_are_those_of_the_tour() {
        for (rows, cols, start) in
            [(20, 27, "m9"), (21, 21, "k11"), (3, 25, "m1"), (20, 4, "a10"), (5, 22, "k3")]
        {
            let size = Size::new(rows, cols).unwrap();
            let problem = Problem::new(Board::new(size), size.parse_square(start).unwrap()).unwrap();
            let plan = Plan::new(&problem, &mut Unwatched).unwrap().unwrap();
            let undirected = |[one, other]: [Square; 2]| (one.min(other), one.max(other));

            let mut path: Vec<Square> = problem.start().path(&plan.moves(&mut Unwatched).unwrap()).collect();
            path.extend(plan.closed.then_some(problem.start()));
            let toured: BTreeSet<_> = path.windows(2).map(|pair| undirected([pair[0], pair[1]])).collect();

            let tiles = || (0..plan.tile_count()).map(|rank| plan.tile_with_rank(rank));
            let seams = tiles()
                .flat_map(|tile| plan.seams(tile))
                .flat_map(|seam| [0, 1].map(|i| [seam.cut[i], seam.ends[i]]));
            let shown = tiles().flat_map(|tile| plan.links(tile, plan.tile_count() - 1)).chain(seams);
            assert!(plan.tile_count() > 2);
            assert_eq!(shown.map(undirected).collect::<BTreeSet<_>>(), toured);
        }
    }
}
