//! What release 0.1.0 printed and offered, which scripts and programs rely on.

use std::collections::HashSet;
use std::error::Error;
use std::time::Duration;

use knights_tour::{
    Board, BoardError, Document, Fault, Method, Move, MoveOrder, Outcome, Problem, ReadError, Reason, Report,
    Size, SolveError, Square, Strategy, TieBreak, Tour,
};

use crate::cli::run_in;
use crate::reference::problem;

#[test]
fn seeded_runs_take_the_same_path() {
    let rows: Vec<&str> = include_str!("../data/release-0.1-seeded-runs.tsv").lines().skip(2).collect();
    assert_eq!(rows.len(), 20);
    for row in rows {
        let fields: Vec<&str> = row.split('\t').collect();
        let [strategy, tie_break, seed, side, start, closed, expected] = fields[..] else { panic!("{row}") };
        let mut method = Method::new(strategy.parse().unwrap());
        method.tie_break = tie_break.parse().unwrap();
        method.seed = seed.parse().unwrap();
        let side = side.parse().unwrap();
        let problem = problem(side, side, start).closed(closed == "closed");

        let outcome = method.solve(&problem).unwrap().outcome;
        let size = problem.board().size();
        let names: Vec<String> = outcome.path().unwrap().squares().map(|square| size.name(square)).collect();
        assert_eq!(names.join(" "), expected, "{row}");
    }
}

#[test]
fn seeds_give_the_same_puzzles_shuffles_and_annealed_tours() {
    let transcript = include_str!("../data/release-0.1-seeded-commands.txt");
    let cases: Vec<&str> = transcript.split("$ ").skip(1).collect();
    assert_eq!(cases.len(), 17);
    for case in cases {
        let (command, expected) = case.split_once('\n').unwrap();
        assert_eq!(crate::cli::run(command).out, expected, "{command}");
    }
}

/// In the transcript, each command is followed by its standard output and its exit code.
#[test]
fn commands_print_the_same_and_exit_the_same() {
    let folder = tempfile::tempdir().unwrap();
    let files = [
        ("well.ron", include_str!("../data/version-1-squares.ron")),
        ("game.ron", include_str!("../data/version-1-game.ron")),
        ("wrong.txt", "1 4 7 10\n12 8 2 5\n3 6 11 9\n"),
        ("pairs.txt", "(0,0) (1,2) (2,0) (0,1)\n"),
        ("mask.txt", "S....\n.....\n..#..\n.....\n.....\n"),
        ("prose.txt", "Dear reader,\nno tour here.\n"),
    ];
    for (name, contents) in files {
        std::fs::write(folder.path().join(name), contents).unwrap();
    }

    let entries: Vec<&str> = include_str!("../data/release-0.1-commands.txt").split("$ ").skip(1).collect();
    assert!(entries.len() > 50);
    for entry in entries {
        let (command, expected) = entry.split_once('\n').unwrap();
        let run = run_in(&folder, command);
        let exit = format!("exit {}\n", run.code);
        if command.starts_with("check") {
            // That release printed a sentence where `check` now prints its usual line.
            assert!(expected.ends_with(&exit), "{command}");
        } else {
            assert_eq!(run.out + &exit, expected, "{command}");
        }
    }
}

fn is_value<T: Clone + std::fmt::Debug + Eq + Send + Sync + 'static>() {}
fn is_key<T: Copy + std::hash::Hash + Eq>() {}
fn is_error<T: Error + Clone + Eq + Send + Sync + 'static>() {}

#[test]
fn squares_sizes_and_moves_keep_their_api() -> Result<(), BoardError> {
    const CORNER: Square = Square::new(0, 0);
    const PLACE: (u16, u16, bool) = (CORNER.row(), CORNER.col(), CORNER.is_light());
    assert_eq!(PLACE, (0, 0, true));
    assert!(Square::default() < Square::new(0, 1));

    const CHESS: (u16, u16, usize, bool) =
        (Size::CHESS.rows(), Size::CHESS.cols(), Size::CHESS.area(), Size::CHESS.contains(CORNER));
    assert_eq!(CHESS, (8, 8, 64, true));
    let size: Size = Size::new(5, 6)?;
    assert_eq!("5x6".parse::<Size>()?, size);
    assert_eq!(size.to_string(), "5×6");
    assert!(Size::new(Size::MAX_SIDE + 1, 1).is_err());
    assert_eq!(size.name(size.parse_square("0,0")?), "a5");

    const FIRST: (i8, i8) = Move::ALL[0].reversed().offset();
    assert_eq!(FIRST, (-2, -1));
    let landing: Option<Square> = size.step(CORNER, Move::ALL[0]);
    assert_eq!(Move::between(CORNER, landing.unwrap()), Some(Move::ALL[0]));
    assert_eq!(Move::ALL[0].to_string(), "2,1");
    let order: MoveOrder = MoveOrder::default().to_string().parse()?;
    let moves: [Move; 8] = order.moves();
    assert_eq!(moves, Move::ALL);

    let board: Board = Board::with_holes(size, [Square::new(2, 1)])?;
    assert_eq!(board.size(), size);
    assert_eq!(board.holes().len(), 1);
    assert_eq!(board.squares().count(), board.square_count());
    assert_eq!(board.neighbours(CORNER).collect::<Vec<Square>>(), [Square::new(1, 2)]);
    assert!(board.contains(CORNER) && Board::MAX_HOLES == 1_000_000);
    assert_eq!(Board::new(size).to_string(), "5×6 board");

    is_key::<(Square, Size, Move)>();
    is_value::<(Board, MoveOrder)>();
    is_error::<BoardError>();
    Ok(())
}

#[test]
fn solving_keeps_its_api() -> Result<(), Box<dyn Error>> {
    let (start, end) = (Square::new(0, 0), Square::new(2, 1));
    let problem: Problem = Problem::new(Board::new(Size::CHESS), start)?.closed(true).ending_on(Some(end))?;
    assert_eq!((problem.start(), problem.end(), problem.is_closed()), (start, Some(end), true));
    assert_eq!(problem.board().size(), Size::CHESS);

    use Strategy::{Auto, Backtracking, Divide, Euler, Iterative, Warnsdorff};
    assert!(Strategy::ALL.starts_with(&[Auto, Backtracking, Iterative, Warnsdorff, Euler, Divide]));
    assert!(TieBreak::ALL.starts_with(&[TieBreak::First, TieBreak::Pohl, TieBreak::Roth, TieBreak::Random]));
    assert_eq!(Euler.to_string().parse::<Strategy>(), Ok(Euler));
    assert_eq!(TieBreak::Roth.to_string().parse::<TieBreak>(), Ok(TieBreak::Roth));

    let mut method = Method::new(Strategy::default());
    method.strategy = Auto;
    method.tie_break = TieBreak::default();
    method.move_order = MoveOrder::default();
    method.seed = 0_u64;
    assert_eq!(method, Method::default());

    let report: Report = method.solve_within(&problem, Duration::from_secs(60))?;
    let Report { outcome, placements, obstacle, .. } = report;
    assert_eq!((placements, obstacle), (64_u64, None::<Reason>));
    // There are exactly four outcomes, so a match needs no wildcard.
    let path: Option<&Tour> = match &outcome {
        Outcome::Found(path) | Outcome::Stuck(path) => Some(path),
        Outcome::Impossible(reason) => panic!("{reason}"),
        Outcome::Stopped => None,
    };
    assert_eq!(path, outcome.path());

    match Method::new(Divide).solve(&problem) {
        Err(SolveError::Declined(why) | SolveError::Unverified(why)) => assert!(why.contains("Auto")),
        other => panic!("{other:?}"),
    }
    is_key::<(Strategy, TieBreak)>();
    is_value::<(Problem, Method, Report, Outcome, Reason)>();
    is_error::<SolveError>();
    Ok(())
}

#[test]
fn tours_and_documents_keep_their_api() -> Result<(), Box<dyn Error>> {
    let board = Board::new(Size::CHESS);
    let squares = [Square::new(0, 0), Square::new(2, 1)];
    let tour: Tour = Tour::from_squares(board.clone(), squares)?;
    assert_eq!(Tour::from_moves(board.clone(), squares[0], vec![Move::ALL[0]])?, tour);
    assert_eq!((tour.start(), tour.end(), tour.len()), (Some(squares[0]), Some(squares[1]), 2));
    assert_eq!(tour.squares().collect::<HashSet<Square>>(), squares.into());
    assert!(!tour.is_complete() && !tour.is_closed() && Tour::empty(tour.board().clone()).is_empty());
    assert!(tour.to_string().contains("62 squares"));

    let fault: Fault = Tour::from_squares(board, [squares[0], Square::new(1, 1)]).unwrap_err();
    assert_eq!((fault.number(), fault.square()), (2_usize, Square::new(1, 1)));

    let mut document = Document::new(Tour::empty(tour.board().clone()));
    document.tour = tour;
    document.title = "Title".to_owned();
    document.note = "Note".to_owned();
    let mut ron: Vec<u8> = Vec::new();
    document.write_ron(&mut ron)?;
    assert_eq!(Document::from_bytes(&ron)?, document);

    let folder = tempfile::tempdir()?;
    document.save(folder.path().join("tour.ron"))?;
    assert_eq!(Document::open(folder.path().join("tour.ron"))?, document);
    let error: ReadError = Document::from_bytes(b"a1 b3 c5 d7 d8").unwrap_err();
    assert!(error.is_illegal_path());
    assert!(!ReadError::from(std::io::Error::other("gone")).is_illegal_path());
    assert!(!ReadError::from(Size::new(0, 0).unwrap_err()).is_illegal_path());

    is_value::<(Tour, Document)>();
    is_error::<Fault>();
    is_error::<ReadError>();
    Ok(())
}
