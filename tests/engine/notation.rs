//! Sizes, squares, move orders and the verifier.

use knights_tour::{Board, BoardError, Move, MoveOrder, Size, Square, Tour};
use proptest::prelude::*;

use crate::reference::*;

#[test]
fn sizes_are_read_in_every_spelling() {
    for text in ["5x6", "5X6", "5×6", " 5 x 6 ", "5,6", "5, 6"] {
        assert_eq!(text.parse(), Size::new(5, 6));
    }
    assert_eq!("8".parse(), Ok(Size::CHESS));
    for text in ["", "0", "10001", "8x", "x8", "-8", "8x8x8", "eight", "99999999999999999999999"] {
        assert!(text.parse::<Size>().is_err(), "{text}");
    }
}

#[test]
fn a_comma_marks_thousands_or_parts_the_sides_and_is_never_dropped() {
    let cases = [
        ("1,000", 1000, 1000),
        ("1,024", 1024, 1024),
        ("10,000x10,000", 10_000, 10_000),
        ("3 × 1,500", 3, 1500),
        ("10,10", 10, 10),
        ("100,100", 100, 100),
        ("1, 500", 1, 500),
        ("3,1000", 3, 1000),
    ];
    for (text, rows, cols) in cases {
        assert_eq!(text.parse(), Size::new(rows, cols), "{text}");
    }
    for text in ["5,6,7", "5,6x7", "5x6,7", "8,", ",8", "1,0,0", "5,1,000", "5.6", "5 6", "1.000"] {
        assert_eq!(text.parse::<Size>(), Err(BoardError::NotASize(text.to_owned())));
    }
    assert_eq!("20,000".parse::<Size>(), Err(BoardError::SideOutOfRange(20_000)));
    let ambiguous = "1,500".parse::<Size>().unwrap_err();
    assert_eq!(ambiguous.to_string(), "that size could be 1500×1500 or 1×500: write 1500 or 1x500");
}

#[test]
fn squares_are_named_as_in_chess() {
    let size = Size::new(30, 800).unwrap();
    for (name, row, col) in
        [("a1", 29, 0), ("a30", 0, 0), ("z2", 28, 25), ("aa1", 29, 26), ("zz1", 29, 701), ("aaa1", 29, 702)]
    {
        assert_eq!(size.name(Square::new(row, col)), name);
        assert_eq!(size.parse_square(&name.to_uppercase()), Ok(Square::new(row, col)));
        assert_eq!(size.parse_square(&format!("{row},{col}")), Ok(Square::new(row, col)));
    }
    for text in
        ["", "a", "1", "a0", "a9", "i1", "8,0", "-1,0", "é1", "a99999999999999999999", "zzzzzzzzzzzzzzzzzz1"]
    {
        assert!(Size::CHESS.parse_square(text).is_err(), "{text}");
    }
}

#[test]
fn a_bad_move_order_is_explained() {
    let message = |text: &str| text.parse::<MoveOrder>().unwrap_err().to_string();
    assert!(message("2,1 1,2").contains("all 8 moves, not 2"));
    assert!(message("2,1 2,1").contains("2,1 is in the order twice"));
    assert!(message("2,2").contains("\"2,2\" is not a knight's move"));
}

proptest! {
    #![proptest_config(seeded(2000))]

    #[test]
    fn the_verifier_stops_at_the_first_illegal_square(steps in prop::collection::vec(0..9_usize, 0..12), hole in 0..6_u16) {
        let board = Board::with_holes(Size::new(6, 7).unwrap(), [Square::new(hole, 1)]).unwrap();
        let mut path = vec![Square::new(3, 3)];
        for step in steps {
            let (down, right) = Move::ALL.get(step).map_or((1, 1), |knight_move| knight_move.offset());
            let last = path[path.len() - 1];
            path.push(Square::new(last.row().wrapping_add_signed(down.into()), last.col().wrapping_add_signed(right.into())));
        }
        let first_illegal = (1..=path.len()).find(|&length| !is_legal(&board, &path[..length]));
        let result = Tour::from_squares(board, path.clone());
        prop_assert_eq!(result.map(|tour| tour.squares().collect()).map_err(|fault| fault.number()), first_illegal.map_or(Ok(path), Err));
    }
}

#[test]
fn a_tour_is_made_again_from_its_moves() {
    let tour = tour(6, 7);
    assert_eq!(tour.moves().len(), 6 * 7 - 1);
    let again = Tour::from_moves(tour.board().clone(), tour.start().unwrap(), tour.moves().to_vec());
    assert_eq!(again, Ok(tour));
    assert_eq!(Tour::empty(Board::new(Size::CHESS)).moves(), []);
}
