//! PDF files and worksheets, from the command line.

use std::fs;

use crate::cli::{pipe, run, run_in};
use crate::pdf::{Page, pages};

const A4: (f64, f64) = (595.0, 842.0);

fn pdf(args: &str) -> Vec<Page> {
    let folder = tempfile::tempdir().unwrap();
    let run = run_in(&folder, &format!("{args} -o out.pdf"));
    assert_eq!(run.code, 0, "{args}: {}", run.err);
    pages(&fs::read(folder.path().join("out.pdf")).unwrap())
}

#[test]
fn a_tour_on_paper_has_a_line_for_each_move_between_its_numbers() {
    let [page] = &pdf("solve 5 --title A_tour_(5×5)")[..] else { panic!("one page") };
    assert_eq!(page.size, A4);
    assert!(page.words().starts_with("A tour (5×5)\n"));

    // The knight stands on the last square, whose number is moved aside.
    let [x0, y0, x1, y1] = page.lines[0];
    let cell = (x1 - x0).hypot(y1 - y0) / 5f64.sqrt();
    let is_on = |number: usize, x: f64, y: f64| {
        let text = page.texts.iter().rfind(|text| text.letters == number.to_string()).unwrap();
        (text.x - x).abs() < cell / 2.0 && (text.y - y).abs() < cell / 2.0
    };
    for number in 1..25 {
        let joins = |&[x0, y0, x1, y1]: &[f64; 4]| is_on(number, x0, y0) && is_on(number + 1, x1, y1);
        assert!(page.lines.iter().any(joins), "{number}");
    }
}

#[test]
fn the_paper_is_as_asked_and_lies_on_its_side_under_a_wide_board() {
    assert_eq!(pdf("solve 5 --paper letter")[0].size, (612.0, 792.0));
    assert_eq!(pdf("solve 3x10 --look line")[0].size, (A4.1, A4.0));
    assert_eq!(pdf("solve 10x3")[0].size, A4);
}

#[test]
fn a_title_with_more_letters_than_one_font_holds_is_kept_whole() {
    let letters: String =
        ('À'..='ž').chain('А'..='я').chain('α'..='ω').filter(|&letter| letter != 'ŉ').collect();
    let words = pdf(&format!("solve 3x4 --title {letters}"))[0].words();
    assert!(letters.chars().count() > 256 && words.replace('\n', "").starts_with(&letters), "{words}");
}

/// The numbers in a text's cells.
fn numbers(text: &str) -> Vec<&str> {
    let mut numbers: Vec<&str> = text.split_whitespace().filter(|word| word.parse::<u8>().is_ok()).collect();
    numbers.sort_unstable();
    numbers
}

#[test]
fn a_worksheet_has_the_puzzles_of_its_seeds_and_then_their_answers() {
    let args = "puzzle 5 --level medium --seed 3 --count 7";
    let text = run(args).out;
    let (puzzles, answers) = text.split_once("Answers\n\n").unwrap();
    let pages = pdf(args);
    assert_eq!(pages.len(), 4);

    let grids = puzzles.split_terminator("\n\n").zip(answers.split_terminator("\n\n"));
    assert_eq!(grids.clone().count(), 7);
    for (index, (puzzle, answer)) in grids.enumerate() {
        let (name, clues) = puzzle.split_once('\n').unwrap();
        let (_, tour) = answer.split_once('\n').unwrap();
        assert_eq!(name, format!("{}. Medium puzzle, seed {}", index + 1, index + 3));
        assert_eq!(clues, run(&format!("puzzle 5 --level medium --seed {}", index + 3)).out.trim_end());
        assert_eq!(pipe(tour, "check - --board 5").code, 0);
        assert!(
            clues
                .split_whitespace()
                .zip(tour.split_whitespace())
                .all(|(clue, cell)| [".", cell].contains(&clue))
        );

        // On paper, a board's numbers come between the labels of its rows and its name.
        for (page, grid) in [(&pages[index / 6], clues), (&pages[2 + index / 6], tour)] {
            let words = page.words();
            let (before, _) = words.split_once(name).unwrap();
            let (_, board) = before.rsplit_once("e\n5\n4\n3\n2\n1\n").unwrap();
            assert_eq!(numbers(board), numbers(grid), "{name}");
        }
    }
}

#[test]
fn a_worksheet_that_cannot_be_made_leaves_no_file() {
    let folder = tempfile::tempdir().unwrap();
    for (args, code) in [("4 --count 6", 1), ("12 --count 6", 2), ("5 --count 0", 2), ("5 --count 601", 2)] {
        assert_eq!(run_in(&folder, &format!("puzzle {args} -o sheet.pdf")).code, code, "{args}");
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_report_on_paper_has_every_word_of_its_text() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("class")).unwrap();
    for student in 0..30 {
        fs::write(
            folder.path().join(format!("class/a-rather-long-name-<{student}>.txt")),
            "1 4 7 10\n12 9 2 5\n3 6 11 8\n",
        )
        .unwrap();
    }
    for (args, page_count) in [("check class", 2), ("experiment 5 6 --strategy warnsdorff", 1)] {
        let text = run_in(&folder, args).out;
        assert_eq!(run_in(&folder, &format!("{args} -o report.pdf")).code, 0);
        let pages = pages(&fs::read(folder.path().join("report.pdf")).unwrap());
        assert_eq!(pages.len(), page_count);
        // Each page begins with the title and its number.
        let body = pages.iter().flat_map(|page| &page.texts[2..]);
        assert!(body.flat_map(|text| text.letters.split(' ')).eq(text.split_whitespace()), "{args}");
    }
}
