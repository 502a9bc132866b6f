//! Reasons why no tour exists that need no search.

use std::collections::BTreeSet;

use super::{Marked, Problem, Reason};
use crate::board::{Board, Move, Phrase, Rotation, Size, Square, phrase};
use crate::words::{counted, grouped};

const CRAMPED: &str =
    "the board is so cramped that every path runs into a dead end, as Backtracking will show";

/// Why the problem has no tour, if that can be seen at once.
///
/// On a full board with no given end, every problem without an obstacle has a tour.
pub fn obstacle(problem: &Problem) -> Option<Reason> {
    if problem.board().square_count() == 1 {
        return single_square(problem);
    }
    // The simplest reason comes first.
    let checks =
        [given_end, too_narrow, few_neighbours, cramped_board, colours, four_wide, cramped_start, symmetry];
    checks.into_iter().find_map(|check| check(problem))
}

/// Whether a tour of a full board, with a free end, can start on `start`.
///
/// This is [`obstacle`] without its sentences, quick enough to ask of every square in view.
pub fn can_start(size: Size, closed: bool, start: Square) -> bool {
    match short_and_long(size) {
        (1, 1) => !closed,
        (1 | 2, _) | (3, 3 | 5 | 6) | (4, 4) => false,
        (3, 4) | (4, _) => !closed && Marked::OuterLines(size).contains(start),
        (3, 8) if closed => false,
        _ if is_cramped_start(size, start) => false,
        _ if size.area().is_multiple_of(2) => true,
        // An odd area has one more light square than dark.
        _ => !closed && start.is_light(),
    }
}

fn short_and_long(size: Size) -> (u16, u16) {
    (size.rows().min(size.cols()), size.rows().max(size.cols()))
}

/// The short side and the long side, if the board has no holes.
fn sides_if_full(board: &Board) -> Option<(u16, u16)> {
    if !board.is_full() {
        return None;
    }
    Some(short_and_long(board.size()))
}

fn colour_name(light: bool) -> &'static str {
    if light { "light" } else { "dark" }
}

fn single_square(problem: &Problem) -> Option<Reason> {
    if !problem.is_closed() {
        return None;
    }
    Some(Reason::for_board(problem, "with only one square, there is no move to close it", Marked::Nothing))
}

fn given_end(problem: &Problem) -> Option<Reason> {
    let start = problem.start();
    let end = problem.end()?;
    let because = if start == end {
        "a tour visits each square once, so it cannot end where it starts"
    } else if problem.is_closed() && Move::between(end, start).is_none() {
        "a closed tour ends a knight's move from its start"
    } else {
        return None;
    };
    Some(Reason::for_ends(problem, because, Marked::squares([start, end])))
}

fn too_narrow(problem: &Problem) -> Option<Reason> {
    let because = match sides_if_full(problem.board())? {
        (1, _) | (2, 2) => "it is too narrow for a knight to move at all",
        (2, _) => {
            "it is only two wide, so every move goes two squares along it and skips the squares between"
        }
        _ => return None,
    };
    Some(Reason::for_board(problem, because, Marked::Nothing))
}

/// A square needs a neighbour to arrive from and one to leave by, unless the tour ends there.
fn few_neighbours(problem: &Problem) -> Option<Reason> {
    let board = problem.board();
    let mut dead_ends = Vec::new();
    for square in squares_that_may_lack_neighbours(board) {
        let neighbour_count = board.neighbours(square).count();
        if neighbour_count == 0 {
            let because = phrase!["no knight's move leads to or from ", board.mention(square)];
            return Some(Reason::for_board(problem, because, Marked::squares([square])));
        }
        if neighbour_count == 1 {
            dead_ends.push(square);
        }
    }

    if problem.is_closed() {
        let square = *dead_ends.first()?;
        let name = board.mention(square);
        let because = phrase![name, " has only one neighbour, so the knight cannot both arrive and leave"];
        return Some(Reason::for_board(problem, because, Marked::squares([square])));
    }
    dead_ends.retain(|&square| square != problem.start() && Some(square) != problem.end());
    // Two are already one too many.
    dead_ends.truncate(2);
    let because = why_not_the_end(problem, &dead_ends)?;
    Some(Reason::for_ends(problem, because, Marked::squares(dead_ends)))
}

/// Every square that is not among these has two neighbours or more.
fn squares_that_may_lack_neighbours(board: &Board) -> BTreeSet<Square> {
    let size = board.size();
    let (short, _) = short_and_long(size);
    if short <= 3 {
        return board.squares().collect();
    }
    board.holes().flat_map(|hole| board.neighbours(hole)).collect()
}

/// Why an open tour cannot end on these squares, each of which has only one neighbour.
fn why_not_the_end(problem: &Problem, dead_ends: &[Square]) -> Option<Phrase> {
    let board = problem.board();
    let last = *dead_ends.first()?;
    let names = Phrase::squares(board.size(), dead_ends);
    if dead_ends.len() > 1 {
        return Some(phrase![names, " each have only one neighbour, so the tour would have to end on both"]);
    }

    let must_end_there = phrase![names, " has only one neighbour, so the tour would have to end there"];
    if problem.end().is_some() {
        return Some(must_end_there);
    }
    if board.square_count() > 2 && Move::between(problem.start(), last).is_some() {
        return Some(phrase![must_end_there, ", but that neighbour is the start"]);
    }
    if last.is_light() != problem.ends_light() {
        let colour = colour_name(problem.ends_light());
        let objection = format!(", but every move changes colour, so the last square is a {colour} one");
        return Some(phrase![must_end_there, objection]);
    }
    None
}

/// The small boards with no tour, or no closed one (Schwenk, 1991), for no simpler reason.
fn cramped_board(problem: &Problem) -> Option<Reason> {
    match sides_if_full(problem.board())? {
        (4, 4) => {
            let because = "without its four centre squares it falls into six pieces, and four squares can link only five";
            let centre = [Square::new(1, 1), Square::new(1, 2), Square::new(2, 1), Square::new(2, 2)];
            let squares = BTreeSet::from(centre);
            let pieces = pieces_without(problem.board(), &squares);
            Some(Reason::for_board(problem, because, Marked::Cut { squares, pieces }))
        }
        (3, 5 | 6) => Some(Reason::for_board(problem, CRAMPED, Marked::Nothing)),
        (3, 8) if problem.is_closed() => Some(Reason::for_board(problem, CRAMPED, Marked::Nothing)),
        _ => None,
    }
}

/// The connected components of the knight's graph, once the `removed` squares are taken out.
fn pieces_without(board: &Board, removed: &BTreeSet<Square>) -> Vec<BTreeSet<Square>> {
    let mut unreached: BTreeSet<Square> =
        board.squares().filter(|square| !removed.contains(square)).collect();
    let mut pieces = Vec::new();
    while let Some(first) = unreached.pop_first() {
        let mut piece = BTreeSet::new();
        let mut to_visit = vec![first];
        while let Some(square) = to_visit.pop() {
            piece.insert(square);
            for neighbour in board.neighbours(square) {
                if unreached.remove(&neighbour) {
                    to_visit.push(neighbour);
                }
            }
        }
        pieces.push(piece);
    }
    pieces
}

fn cramped_start(problem: &Problem) -> Option<Reason> {
    let board = problem.board();
    let start = problem.start();
    if !board.is_full() || !is_cramped_start(board.size(), start) {
        return None;
    }
    Some(Reason::for_ends(problem, format!("from there {CRAMPED}"), Marked::squares([start])))
}

/// The two starts on 3×8 and the one on 3×7 that fail for no simpler reason. All are on the middle line.
fn is_cramped_start(size: Size, start: Square) -> bool {
    let is_wide = size.rows() <= size.cols();
    let across = if is_wide { start.row() } else { start.col() };
    let along = if is_wide { start.col() } else { start.row() };
    match short_and_long(size) {
        (3, 7) => across == 1 && along == 3,
        (3, 8) => across == 1 && (along == 2 || along == 5),
        _ => false,
    }
}

/// Every move changes colour, so the colours of a tour alternate.
fn colours(problem: &Problem) -> Option<Reason> {
    let start = problem.start();
    let (light, dark) = problem.board().colour_counts();
    let because = |consequence: &str| format!("{}, {consequence}", colour_census(problem.board()));

    if light == dark {
        let end = problem.end()?;
        if end.is_light() != start.is_light() {
            return None;
        }
        let because = because("so a tour must start on one colour and end on the other");
        return Some(Reason::for_ends(problem, because, Marked::squares([start, end])));
    }

    let more_are_light = light > dark;
    let commoner = colour_name(more_are_light);
    let marked = Marked::Colour { light: more_are_light };
    if light.abs_diff(dark) > 1 {
        let because = because(&format!("so some {commoner} ones are always left over"));
        return Some(Reason::for_board(problem, because, marked));
    }
    if problem.is_closed() {
        return Some(Reason::for_board(problem, because("but a loop needs as many of each"), marked));
    }
    if ends_are_among(problem, &marked) {
        return None;
    }
    let must = if problem.end().is_some() { "start and end" } else { "start" };
    let because = because(&format!("so a tour must {must} on a {commoner} one"));
    Some(Reason::for_ends(problem, because, marked))
}

/// How every reason about colours begins.
fn colour_census(board: &Board) -> String {
    let (light, dark) = board.colour_counts();
    let subject = if board.is_full() { format!("the {board}") } else { "the board".to_owned() };
    let light = counted(light, "light square");
    let dark = grouped(dark);
    format!("every move changes colour, and {subject} has {light} and {dark} dark")
}

/// Whether the start is one of these squares, and so is the end if one is given.
fn ends_are_among(problem: &Problem, squares: &Marked) -> bool {
    squares.contains(problem.start()) && problem.end().is_none_or(|end| squares.contains(end))
}

/// On a board four wide, the outer lines hold half the squares and no move joins two of them.
/// Unless both ends lie there, outer and inner squares alternate, just as the colours do.
fn four_wide(problem: &Problem) -> Option<Reason> {
    let size = problem.board().size();
    let is_four_wide = size.rows() == 4 || size.cols() == 4;
    if !problem.board().is_full() || !is_four_wide {
        return None;
    }
    let outer = Marked::OuterLines(size);
    let lines = if size.rows() == 4 { "rows" } else { "columns" };
    let because = format!(
        "the two outer {lines} hold half the squares and no move joins two of those, so the knight would have to \
         land there on every second move, and thus always on the same colour"
    );
    if problem.is_closed() {
        return Some(Reason::for_board(problem, because, outer));
    }
    if ends_are_among(problem, &outer) {
        return None;
    }
    Some(Reason::for_ends(problem, because, outer))
}

/// Why no tour has the symmetry that the problem asks for, if that is plain without a search.
///
/// A turn that leaves a loop unchanged does one of two things. It moves every square the same number of
/// places along the loop, so that the loop is equal parts in a row. Or it turns the loop over, about
/// two moves or two squares that it leaves in place. Only a half turn can do that, and only about the
/// two moves through the centre, since there is at most one centre square.
fn symmetry(problem: &Problem) -> Option<Reason> {
    let rotation = problem.symmetry()?;
    let board = problem.board();
    let size = board.size();
    let reason = |because, marked| Some(Reason::for_symmetry(rotation, because, marked));
    if !rotation.fits(size) {
        return reason(phrase!["the board is not square"], Marked::Nothing);
    }
    for hole in board.holes() {
        let image = rotation.image(size, hole);
        if board.contains(image) {
            let [hole_name, image_name] = [hole, image].map(|square| board.mention(square));
            let because =
                phrase!["the turn takes the hole on ", hole_name, " to ", image_name, ", which is no hole"];
            return reason(because, Marked::squares([image]));
        }
    }
    let centre = Square::new(size.rows() / 2, size.cols() / 2);
    if board.contains(centre) && rotation.image(size, centre) == centre {
        let and_so = " in its place, so the square half way round the tour would have to stay in place too";
        return reason(
            phrase!["the turn leaves only ", board.mention(centre), and_so],
            Marked::squares([centre]),
        );
    }
    if has_parts_in_a_row(board, rotation) || central_moves(board).is_some() {
        return None;
    }
    let moves = grouped(board.square_count() / rotation.parts());
    let because = format!(
        "the turn swaps light and dark squares, and so does every move, so a {rotation} of the tour must have \
         an odd number of moves, not {moves}"
    );
    reason(because.into(), Marked::Nothing)
}

/// Whether the colours allow a tour of equal parts, each of which leads to the start of the next.
///
/// If the turn keeps colours, each part needs an even number of moves. It then has that anyway, on any
/// board with as many light squares as dark.
pub fn has_parts_in_a_row(board: &Board, rotation: Rotation) -> bool {
    let corner = Square::default();
    let swaps_colours = rotation.image(board.size(), corner).is_light() != corner.is_light();
    let moves_in_a_part = board.square_count() / rotation.parts();
    !swaps_colours || moves_in_a_part % 2 == 1
}

/// One end of each of the two moves that pass through the centre, if the board has them.
/// That takes one odd side and one even.
pub fn central_moves(board: &Board) -> Option<[Square; 2]> {
    let size = board.size();
    let (row, col) = (size.rows() / 2, size.cols() / 2);
    let ends = match (size.rows() % 2, size.cols() % 2) {
        (1, 0) => [Square::new(row.checked_sub(1)?, col), Square::new(row + 1, col)],
        (0, 1) => [Square::new(row, col.checked_sub(1)?), Square::new(row, col + 1)],
        _ => return None,
    };
    if ends.iter().all(|&end| board.contains(end)) { Some(ends) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_answer_is_the_same_as_the_reasoned_one() {
        for rows in 1..=12 {
            for cols in 1..=12 {
                let size = Size::new(rows, cols).unwrap();
                assert_answers_agree(size, false);
                assert_answers_agree(size, true);
            }
        }
    }

    fn assert_answers_agree(size: Size, closed: bool) {
        for start in size.squares() {
            let problem = Problem::new(Board::new(size), start).unwrap().closed(closed);
            assert_eq!(can_start(size, closed, start), obstacle(&problem).is_none(), "{problem:?}");
        }
    }
}
