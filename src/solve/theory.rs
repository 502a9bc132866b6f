//! Reasons why no tour exists that need no search.

use std::collections::BTreeSet;

use super::{Marked, Problem, Reason};
use crate::board::{Board, Move, Size, Square};
use crate::words::{counted, grouped, listed};

/// Why the problem has no tour, if that can be seen at once.
///
/// On a full board with no given end, every problem without an obstacle has a tour.
pub fn obstacle(problem: &Problem) -> Option<Reason> {
    if problem.board().square_count() == 1 {
        let because = "with only one square, there is no move to close it";
        return problem.is_closed().then(|| Reason::for_board(problem, because, Marked::Nothing));
    }
    let checks = [given_end, too_narrow, lonely_squares, cramped_board, colours, four_wide, cramped_start];
    checks.into_iter().find_map(|check| check(problem))
}

/// Whether a tour of a full board, with a free end, can start on `start`.
///
/// This is [`obstacle`] without its sentences, quick enough to ask of every square in view.
pub fn can_start(size: Size, closed: bool, start: Square) -> bool {
    let (short, long) = (size.rows().min(size.cols()), size.rows().max(size.cols()));
    let is_odd = size.area() % 2 == 1;
    match (short, long) {
        (1, 1) => !closed,
        (1 | 2, _) | (3, 3 | 5 | 6) | (4, 4) => false,
        (3, 4) | (4, _) => !closed && Marked::OuterLines(size).contains(start),
        (3, 8) if closed => false,
        _ => !is_cramped_start(size, start) && (!is_odd || (!closed && start.is_light())),
    }
}

fn given_end(problem: &Problem) -> Option<Reason> {
    let (start, end) = (problem.start(), problem.end()?);
    let because = if start == end {
        "a tour visits each square once, so it cannot end where it starts"
    } else if problem.is_closed() && Move::between(end, start).is_none() {
        "a closed tour ends a knight's move from its start"
    } else {
        return None;
    };
    Some(Reason::for_ends(problem, because, Marked::squares([start, end])))
}

/// The short side and the long side of a board without holes.
fn sides(board: &Board) -> Option<(u16, u16)> {
    let (rows, cols) = (board.size().rows(), board.size().cols());
    board.is_full().then_some((rows.min(cols), rows.max(cols)))
}

fn too_narrow(problem: &Problem) -> Option<Reason> {
    let because = match sides(problem.board())? {
        (1, _) | (2, 2) => "it is too narrow for a knight to move at all",
        (2, _) => {
            "it is only two wide, so every move goes two squares along it and skips the squares between"
        }
        _ => return None,
    };
    Some(Reason::for_board(problem, because, Marked::Nothing))
}

/// A square needs a neighbour to arrive from and one to leave by, unless the tour ends there.
fn lonely_squares(problem: &Problem) -> Option<Reason> {
    let board = problem.board();
    let size = board.size();
    // Any other square of a board at least 3×3 has two neighbours or more.
    let suspects: BTreeSet<Square> = if size.rows().min(size.cols()) <= 3 {
        size.squares().collect()
    } else {
        board.holes().flat_map(|hole| size.neighbours(hole)).collect()
    };
    let with_neighbours = |count: usize| {
        let suspects = suspects.iter().copied();
        suspects.filter(move |&square| board.contains(square) && board.neighbours(square).count() == count)
    };

    if let Some(square) = with_neighbours(0).next() {
        let because = format!("no knight's move leads to or from {}", board.name(square));
        return Some(Reason::for_board(problem, &because, Marked::squares([square])));
    }
    if problem.is_closed() {
        let square = with_neighbours(1).next()?;
        let because = format!(
            "{} has only one neighbour, so the knight cannot both arrive and leave",
            board.name(square)
        );
        return Some(Reason::for_board(problem, &because, Marked::squares([square])));
    }
    let is_an_end = |square: &Square| *square == problem.start() || Some(*square) == problem.end();
    let dead_ends: Vec<Square> = with_neighbours(1).filter(|square| !is_an_end(square)).take(2).collect();
    let names = listed(dead_ends.iter().map(|&square| board.name(square)));
    let must_end_there = format!("{names} has only one neighbour, so the tour would have to end there");
    let (start, ends_light) = (problem.start(), problem.ends_light());
    let because = match dead_ends[..] {
        [_, _] => format!("{names} each have only one neighbour, so the tour would have to end on both"),
        [_] if problem.end().is_some() => must_end_there,
        [last] if board.square_count() > 2 && Move::between(start, last).is_some() => {
            format!("{must_end_there}, but that neighbour is the start")
        }
        [last] if last.is_light() != ends_light => {
            let colour = if ends_light { "light" } else { "dark" };
            format!("{must_end_there}, but every move changes colour, so the last square is a {colour} one")
        }
        _ => return None,
    };
    Some(Reason::for_ends(problem, &because, Marked::squares(dead_ends)))
}

/// The small boards with no tour, or no closed one (Schwenk, 1991), for no simpler reason.
fn cramped_board(problem: &Problem) -> Option<Reason> {
    let (because, marked) = match sides(problem.board())? {
        (4, 4) => (
            "without its four centre squares it falls into six pieces, and four squares can link only five",
            Marked::squares([(1, 1), (1, 2), (2, 1), (2, 2)].map(|(row, col)| Square::new(row, col))),
        ),
        (3, 5 | 6) => (CRAMPED, Marked::Nothing),
        (3, 8) if problem.is_closed() => (CRAMPED, Marked::Nothing),
        _ => return None,
    };
    Some(Reason::for_board(problem, because, marked))
}

const CRAMPED: &str =
    "the board is so cramped that every path runs into a dead end, as Backtracking will show";

fn cramped_start(problem: &Problem) -> Option<Reason> {
    let (board, start) = (problem.board(), problem.start());
    let fails = board.is_full() && is_cramped_start(board.size(), start);
    fails.then(|| Reason::for_ends(problem, &format!("from there {CRAMPED}"), Marked::squares([start])))
}

/// The two starts on 3×8 and the one on 3×7 that fail for no simpler reason.
fn is_cramped_start(size: Size, start: Square) -> bool {
    let (down, across) = ((size.rows(), start.row()), (size.cols(), start.col()));
    matches!((down.min(across), down.max(across)), ((3, 1), (7, 3) | (8, 2 | 5)))
}

/// Every move changes colour, so the colours of a tour alternate.
fn colours(problem: &Problem) -> Option<Reason> {
    let board = problem.board();
    let (light, dark) = board.colour_counts();
    let subject = if board.is_full() { format!("the {board}") } else { "the board".to_owned() };
    let census = format!(
        "every move changes colour, and {subject} has {} and {} dark",
        counted(light, "light square"),
        grouped(dark)
    );
    let (more, marked) =
        (if light > dark { "light" } else { "dark" }, Marked::Colour { light: light > dark });
    let has_commoner_colour = |square: Square| square.is_light() == (light > dark);
    let (start, end) = (problem.start(), problem.end());

    match light.abs_diff(dark) {
        0 => end.filter(|end| end.is_light() == start.is_light()).map(|end| {
            let because = format!("{census}, so a tour must start on one colour and end on the other");
            Reason::for_ends(problem, &because, Marked::squares([start, end]))
        }),
        1 if problem.is_closed() => {
            Some(Reason::for_board(problem, &format!("{census}, but a loop needs as many of each"), marked))
        }
        1 if has_commoner_colour(start) && end.is_none_or(has_commoner_colour) => None,
        1 => {
            let must = if end.is_some() { "start and end" } else { "start" };
            Some(Reason::for_ends(
                problem,
                &format!("{census}, so a tour must {must} on a {more} one"),
                marked,
            ))
        }
        _ => Some(Reason::for_board(
            problem,
            &format!("{census}, so some {more} ones are always left over"),
            marked,
        )),
    }
}

/// On a board four wide, the outer lines hold half the squares and no move joins two of them.
/// Unless both ends lie there, outer and inner squares alternate, just as the colours do.
fn four_wide(problem: &Problem) -> Option<Reason> {
    let size = problem.board().size();
    if !problem.board().is_full() || (size.rows() != 4 && size.cols() != 4) {
        return None;
    }
    let outer = Marked::OuterLines(size);
    let lines = if size.rows() == 4 { "rows" } else { "columns" };
    let because = format!(
        "the two outer {lines} hold half the squares and no move joins two of those, so the knight would have to \
         land there on every second move, and thus always on the same colour"
    );
    if problem.is_closed() {
        return Some(Reason::for_board(problem, &because, outer));
    }
    let ends_are_outer =
        outer.contains(problem.start()) && problem.end().is_none_or(|end| outer.contains(end));
    (!ends_are_outer).then(|| Reason::for_ends(problem, &because, outer))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_quick_answer_is_the_same_as_the_reasoned_one() {
        for size in (1..=12).flat_map(|rows| (1..=12).map(move |cols| Size::new(rows, cols).unwrap())) {
            for (start, closed) in size.squares().flat_map(|start| [(start, false), (start, true)]) {
                let problem = Problem::new(Board::new(size), start).unwrap().closed(closed);
                assert_eq!(can_start(size, closed, start), obstacle(&problem).is_none(), "{problem:?}");
            }
        }
    }
}
