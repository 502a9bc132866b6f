//! Peak memory, frame times, and how often Auto decides. Each case runs in a process of its own.
//!
//! `cargo bench --bench limits -- WORD` runs the cases whose names contain the word.
#![allow(clippy::unwrap_used)]

use std::process::Command;
use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers};
use knights_tour::internal::App;
use knights_tour::{Board, Document, Method, Outcome, Problem, SearchEvent, Size, Square};
use rand::{RngExt, SeedableRng};

#[path = "../tests/engine/random.rs"]
mod random;

type Case = (&'static str, fn() -> String);

const CASES: &[Case] = &[
    ("divide 100x100, cold", || solve(100)),
    ("divide 1000x1000", || solve(1000)),
    ("divide 2000x2000", || solve(2000)),
    ("divide 4000x4000", || solve(4000)),
    ("divide 9999x9999", || solve(9999)),
    ("divide 10000x10000", || solve(10_000)),
    ("holes 20x20", || holes(20, 2000)),
    ("holes 100x100", || holes(100, 500)),
    ("narrow 3x10000", || narrow(3)),
    ("narrow 4x10000", || narrow(4)),
    ("patch 10000x10000, ends", || patched(0)),
    ("patch 10000x10000, ends and 10 holes", || patched(10)),
    ("patch 10000x10000, ends and 100 holes", || patched(100)),
    ("count 6x6", || count("6")),
    ("count 6x6, backtracking from a corner", || count("6 --start a1 --method backtracking")),
    ("count 7x7", || count("7")),
    ("count 8x8 closed", || count("8 --closed")),
    ("count 8x8, all", || count("8")),
    ("count 8x8, within 300 MB", || count("8 --memory-mb 300")),
    ("count 6x6 per square", || count("6 --per-square")),
    ("count 7x7 per square", || count("7 --per-square")),
    ("count 5x18", || count("5x18")),
    ("count 18x5", || count("18x5")),
    ("count 5x38 closed", || count("5x38 --closed")),
    ("count 5x76 closed", || count("5x76 --closed")),
    ("count 6x19 closed", || count("6x19 --closed")),
    ("count 8x8, estimate", || count("8 --estimate --time-limit 10")),
    ("puzzles 5x5", || puzzles("5")),
    ("puzzles 6x6", || puzzles("6")),
    ("puzzles 7x7", || puzzles("7")),
    ("puzzles 8x8", || puzzles("8")),
    ("puzzles on the cross", || puzzles("--mask assets/boards/cross.txt")),
    ("puzzles on the ring", || puzzles("--mask assets/boards/ring.txt")),
    ("symmetry, half", || symmetric("half", (6..=100).step_by(2).flat_map(even_boards).collect())),
    ("symmetry, quarter", || {
        symmetric("quarter", (6..=98).step_by(4).map(|side| side.to_string()).collect())
    }),
    ("annealing 8x8, fewest crossings", || annealing("8", "fewest-crossings", "1")),
    ("annealing 8x8, most crossings", || annealing("8", "most-crossings", "1")),
    ("annealing 8x8, fewest turns", || annealing("8", "fewest-turns", "1")),
    ("annealing 10x10, fewest turns", || annealing("10", "fewest-turns", "2")),
    ("annealing 14x14, fewest turns", || annealing("14", "fewest-turns", "5")),
    ("annealing 16x16, fewest turns", || annealing("16", "fewest-turns", "5")),
    ("annealing 20x20, fewest crossings", || annealing("20", "fewest-crossings", "5")),
    ("timeline of 8x8 backtracking", timeline),
    ("tree of 8x8 backtracking", tree),
    ("watching a trace of 8x8 backtracking", watching),
    ("endless search", endless),
    ("cancelling", cancelling),
    ("window 8x8", || window("8", Key::Num1)),
    ("window 40x40", || window("40", Key::Num6)),
    ("window 110x110", || window("110", Key::Num6)),
    ("window 1000x1000", || window("1000", Key::Num6)),
    ("window 10000x10000, divide", || window("10000", Key::Num6)),
    ("window 10000x10000, warnsdorff", || window("10000", Key::Num4)),
    ("window 10000x10000, saved and opened", reopening),
    ("reading a grid of 2700x2700", || reading("2700 --format grid")),
    ("reading moves of 2800x2800", || reading("2800 --format moves")),
    ("marking 1000 submissions", marking),
    ("reading 64 MiB of names", || reading_text(&"a1 ".repeat(22_000_000))),
    ("reading 64 MiB of small grids", || reading_text(&"1 4 7 10\n12 9 2 5\nand\n".repeat(3_000_000))),
];

fn main() {
    if let Ok(name) = std::env::var("CASE") {
        let result = CASES.iter().find(|case| case.0 == name).unwrap().1();
        return println!("{name}: {result}; peak memory {}", memory("VmHWM:"));
    }
    let word = std::env::args().skip(1).find(|arg| !arg.starts_with('-')).unwrap_or_default();
    for (name, _) in CASES.iter().filter(|case| case.0.contains(&word)) {
        assert!(Command::new(std::env::current_exe().unwrap()).env("CASE", name).status().unwrap().success());
    }
}

fn memory(measure: &str) -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let kib = status
        .lines()
        .find_map(|line| line.strip_prefix(measure)?.trim_end_matches("kB").trim().parse::<f64>().ok());
    kib.map_or("is measured on Linux only".to_owned(), |kib| format!("{:.0} MB", kib * 1024.0 / 1e6))
}

fn timed<T>(work: impl FnOnce() -> T) -> (T, Duration) {
    let began = Instant::now();
    (work(), began.elapsed())
}

#[cfg(target_os = "linux")]
fn thread_time() -> Duration {
    rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime).try_into().unwrap()
}

/// Elsewhere the clock stands in, which also counts waiting for a core.
#[cfg(not(target_os = "linux"))]
fn thread_time() -> Duration {
    std::time::UNIX_EPOCH.elapsed().unwrap()
}

fn solve(side: u16) -> String {
    let problem =
        Problem::new(Board::new(Size::new(side, side).unwrap()), Square::new(side / 2, side / 2)).unwrap();
    let (report, time) = timed(|| Method::default().solve(&problem).unwrap());
    assert!(matches!(report.outcome, Outcome::Found(_)));
    format!("{time:.2?}, {:.1} ns a square", time.as_nanos() as f64 / f64::from(side).powi(2))
}

/// The command line's own code, run in this process so that its memory is measured.
fn count(args: &str) -> String {
    let args = ["knights-tour-cli", "count", "--format", "json"].into_iter().chain(args.split(' '));
    format!("{:.2?}", timed(|| knights_tour::internal::cli_run(args)).1)
}

/// Seeds 0 to 199 of each level, each made and then solved by the command line, whose start is in the time.
fn puzzles(board: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("puzzle.txt");
    let cli = || Command::new(env!("CARGO_BIN_EXE_knights-tour-cli"));
    let mut report = String::new();
    for level in ["easy", "medium", "hard"] {
        let (mut times, mut clues, mut guesses) = (Vec::new(), Vec::new(), Vec::new());
        for seed in 0..200 {
            let args = format!("puzzle {board} --level {level} --seed {seed}");
            let (made, time) = timed(|| cli().args(args.split(' ')).output().unwrap());
            assert!(String::from_utf8(made.stderr).unwrap().contains("Made a puzzle"), "{args}");
            let grid = String::from_utf8(made.stdout).unwrap();
            times.push(time);
            clues.push(grid.split_whitespace().filter(|cell| cell.parse::<u8>().is_ok()).count());

            std::fs::write(&file, grid).unwrap();
            let solved = cli().args(["solve", "--format", "json", "--clues"]).arg(&file).output().unwrap();
            assert!(String::from_utf8(solved.stderr).unwrap().contains("Exactly one"), "{args}");
            let json: serde_json::Value = serde_json::from_slice(&solved.stdout).unwrap();
            guesses.push(json["placements"].as_u64().unwrap());
        }
        let (times, clues, guesses) = (spread(times), spread(clues), spread(guesses));
        report += &format!("\n  {level}: made in {times:.0?}, clues {clues:?}, guesses {guesses:?}");
    }
    report
}

/// The least, the median and the most.
fn spread<T: Copy + Ord>(mut values: Vec<T>) -> [T; 3] {
    values.sort_unstable();
    [values[0], values[values.len() / 2], values[values.len() - 1]]
}

/// Runs `solve` as a program of its own, and returns its summary.
fn summary_of_solving(args: &[&str]) -> String {
    let mut command = Command::new(env!("CARGO_BIN_EXE_knights-tour-cli"));
    let output = command.args(["solve", "--format", "none"]).args(args).output().unwrap();
    assert!(output.status.success(), "{args:?}");
    String::from_utf8(output.stderr).unwrap()
}

fn even_boards(rows: u16) -> impl Iterator<Item = String> {
    (6..=100).step_by(2).map(move |cols| format!("{rows}x{cols}"))
}

/// The times include starting the program.
fn symmetric(symmetry: &str, boards: Vec<String>) -> String {
    let solve = |board: &String| timed(|| summary_of_solving(&[board, "--symmetry", symmetry])).1;
    format!("{} boards: {}", boards.len(), summary(boards.iter().map(solve).collect()))
}

/// The scores of closed tours from 20 seeds, in order.
fn annealing(board: &str, aim: &str, seconds: &str) -> String {
    let mut scores = Vec::new();
    for seed in 0..20 {
        let seed = seed.to_string();
        let summary =
            summary_of_solving(&[board, "--closed", "--aim", aim, "--time-limit", seconds, "--seed", &seed]);
        let words: Vec<&str> = summary.split([' ', ',']).collect();
        let place = words.iter().position(|word| word.len() > 1 && aim.ends_with(word)).unwrap();
        scores.push(words[place - 1].parse::<u32>().unwrap());
    }
    scores.sort_unstable();
    format!("{scores:?} in {seconds} s each")
}

/// Random boards with as many light holes as dark, from a random start, with a second to decide each.
fn holes(side: u16, boards: usize) -> String {
    let random = &mut rand_pcg::Pcg64Mcg::seed_from_u64(0);
    let report = |percent: usize| {
        let ([mut found, mut impossible, mut undecided], mut slowest) = ([0; 3], Duration::ZERO);
        for _ in 0..boards {
            let board = random::balanced_board(side, side, usize::from(side).pow(2) * percent / 100, random);
            let problem = Problem::new(board.clone(), random::random_square(&board, random)).unwrap();
            let (report, time) =
                timed(|| Method::default().solve_within(&problem, Duration::from_secs(1)).unwrap());
            slowest = slowest.max(time);
            *match report.outcome {
                Outcome::Found(_) => &mut found,
                Outcome::Impossible(_) => &mut impossible,
                _ => &mut undecided,
            } += 1;
        }
        format!(
            "\n  {percent}%: {found} found, {impossible} impossible, {undecided} undecided, slowest {slowest:.1?}"
        )
    };
    [1, 5, 10].map(report).concat()
}

/// The longest narrow boards, with few holes and with many, from a random start.
fn narrow(width: u16) -> String {
    let random = &mut rand_pcg::Pcg64Mcg::seed_from_u64(0);
    let report = |holes: usize| {
        let (mut found, mut times) = (0, Vec::new());
        for _ in 0..20 {
            let board = random::balanced_board(width, 10_000, holes, random);
            let problem = Problem::new(board.clone(), random::random_square(&board, random)).unwrap();
            let (report, time) = timed(|| Method::default().solve(&problem).unwrap());
            found += usize::from(matches!(report.outcome, Outcome::Found(_)));
            times.push(time);
        }
        format!("\n  {holes} holes: {found} of 20 have a tour; {}", summary(times))
    };
    [2, 4, 20, 200].map(report).concat()
}

/// Ten random pairs of ends whose colours fit, on the largest board, with half a minute for each.
fn patched(holes: usize) -> String {
    let random = &mut rand_pcg::Pcg64Mcg::seed_from_u64(0);
    let (mut found, mut times) = (0, Vec::new());
    while times.len() < 10 {
        let board = random::balanced_board(10_000, 10_000, holes, random);
        let [start, end] = [(); 2].map(|()| random::random_square(&board, random));
        if start.is_light() != end.is_light() {
            let problem = Problem::new(board, start).unwrap().ending_on(Some(end)).unwrap();
            let (report, time) =
                timed(|| Method::default().solve_within(&problem, Duration::from_secs(30)).unwrap());
            found += usize::from(matches!(report.outcome, Outcome::Found(_)));
            times.push(time);
        }
    }
    format!("{found} of 10 found; {}", summary(times))
}

/// The window at 2560×1440, up to the triangles that would go to the graphics card.
struct Window {
    ctx: egui::Context,
    app: App,
    began: Instant,
}

impl Window {
    /// A search from the top-left square has just begun.
    fn running(size: &str, strategy: Key) -> Self {
        let ctx = egui::Context::default();
        let mut window = Self { app: App::headless(&ctx), ctx, began: Instant::now() };
        for key in [Key::A, strategy, Key::B] {
            window.press(key);
        }
        window.frame(vec![Event::Text(size.to_owned())]);
        window.press(Key::Enter);
        window.press(Key::Enter);
        window
    }

    fn settle(&mut self) {
        while self.app.is_working() {
            self.frame(Vec::new());
        }
    }

    /// Builds a frame, and returns the processor time that took.
    fn frame(&mut self, events: Vec<Event>) -> Duration {
        let screen_rect = Some(egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(2560.0, 1440.0)));
        let input = egui::RawInput {
            screen_rect,
            events,
            time: Some(self.began.elapsed().as_secs_f64()),
            ..Default::default()
        };
        let before = thread_time();
        let mut output = self.ctx.run_ui(input, |ui| self.app.show(ui));
        output.textures_delta.clear();
        std::hint::black_box(self.ctx.tessellate(output.shapes, 1.0));
        thread_time() - before
    }

    fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        let event = |pressed| Event::Key { key, physical_key: None, pressed, repeat: false, modifiers };
        self.frame(vec![event(true), event(false)]);
        self.frame(Vec::new());
    }
}

/// Backtracking from a8, all 16.5 million steps, then jumps to typed step numbers.
fn timeline() -> String {
    let mut window = Window::running("8", Key::Num2);
    window.press(Key::End);
    let recording = timed(|| window.settle()).1;
    let random = &mut rand_pcg::Pcg64Mcg::seed_from_u64(0);
    let mut jump = |_| {
        window.press(Key::J);
        window.frame(vec![Event::Text(random.random_range(1..=16_501_402).to_string())]);
        timed(|| (window.press(Key::Enter), window.settle())).1
    };
    format!(
        "recorded in {recording:.2?}; jumps, with their frames: {}",
        summary((0..500).map(&mut jump).collect())
    )
}

/// The diagnosis of a saved trace of 8,250,733 placements, beside the time to count its lines.
fn watching() -> String {
    use std::io::{BufRead, Write};

    let mut file = std::io::BufWriter::new(tempfile::NamedTempFile::new().unwrap());
    let mut length = 0;
    let problem = Problem::new(Board::new(Size::CHESS), Square::new(0, 0)).unwrap();
    let report = Method::new(knights_tour::Strategy::Backtracking).solve_watched(&problem, |event| {
        match event {
            SearchEvent::Placed(square) => {
                length += 1;
                writeln!(file, "knight {} {} {length}", square.row(), square.col()).unwrap();
            }
            SearchEvent::TakenBack(_) => length -= 1,
            _ => {}
        }
        std::ops::ControlFlow::Continue(())
    });
    let file = file.into_inner().unwrap();
    let (_, counting) = timed(|| std::io::BufReader::new(file.reopen().unwrap()).lines().count());
    let args = ["knights-tour-cli", "watch", "8", file.path().to_str().unwrap()];
    let (_, time) = timed(|| knights_tour::internal::cli_run(args));
    let rate = report.unwrap().placements as f64 / time.as_secs_f64() / 1e6;
    format!("{time:.2?}, {rate:.1} million placements a second; counting its lines takes {counting:.2?}")
}

/// The same search with its tree shown: frames, jumps, and the memory that the tree adds.
fn tree() -> String {
    const STRIP_Y: f32 = 1300.0;
    let mut window = Window::running("8", Key::Num2);
    window.press(Key::End);
    window.settle();
    let without_tree = memory("VmHWM:");
    window.press(Key::Y);
    window.press(Key::X);

    let random = &mut rand_pcg::Pcg64Mcg::seed_from_u64(0);
    let (mut jumps, mut pointing, mut zooming) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..300 {
        window.press(Key::J);
        window.frame(vec![Event::Text(random.random_range(1..=16_501_402).to_string())]);
        let before = thread_time();
        window.press(Key::Enter);
        window.settle();
        jumps.push(thread_time() - before);
        // Somewhere in the tree, and then in the strip.
        for y in [random.random_range(150.0..1100.0), STRIP_Y] {
            let pointer = egui::pos2(random.random_range(1400.0..2200.0), y);
            pointing.push(window.frame(vec![Event::PointerMoved(pointer)]));
        }
    }
    for factor in [1.05, 1.0 / 1.05] {
        zooming.extend((0..270).map(|_| window.frame(vec![Event::Zoom(factor)])));
    }

    window.frame(vec![Event::PointerGone]);
    for key in [Key::Home].into_iter().chain([Key::F; 6]).chain([Key::Space]) {
        window.press(key);
    }
    let playing = (0..600).map(|_| window.frame(Vec::new())).collect();
    let lines = [
        ("jumps, with their frames", jumps),
        ("frames while pointing", pointing),
        ("frames while zooming the strip", zooming),
        ("frames while playing", playing),
    ];
    let lines = lines.map(|(name, times)| format!("\n  {name}: {}", summary(times))).concat();
    format!("{lines}\n  peak memory before the tree {without_tree}")
}

/// A search that does not end, flat out for 20 seconds.
fn endless() -> String {
    let mut window = Window::running("20", Key::Num3);
    window.press(Key::End);
    let frames =
        std::iter::from_fn(|| (window.began.elapsed().as_secs() < 20).then(|| window.frame(Vec::new())));
    format!("frames: {}", summary(frames.collect()))
}

/// The time from Esc until the work's threads have gone, and the memory that is then left.
fn cancelling() -> String {
    let threads = || std::fs::read_dir("/proc/self/task").map_or(0, Iterator::count);
    let stop = |name: &str, mut window: Window, after: u64| {
        while window.began.elapsed() < Duration::from_millis(after) {
            window.frame(Vec::new());
            std::thread::sleep(Duration::from_millis(5));
        }
        let (before, began) = (memory("VmRSS:"), Instant::now());
        window.press(Key::Escape);
        while threads() > 1 {
            std::thread::sleep(Duration::from_micros(200));
        }
        format!("\n  {name}: {:.1?}, from {before} to {}", began.elapsed(), memory("VmRSS:"))
    };
    let mut counting = Window::running("8", Key::Num1);
    counting.press_with(Modifiers::COMMAND, Key::Num4);
    // The count is offered once its costs are known.
    while counting.began.elapsed() < Duration::from_secs(1) {
        counting.frame(Vec::new());
    }
    counting.press(Key::Space);
    let count = stop("8x8 count", counting, 15_000);
    let search = stop("backtracking", Window::running("20", Key::Num2), 300);
    count + &search + &stop("10000x10000", Window::running("10000", Key::Num1), 150)
}

fn summary(mut times: Vec<Duration>) -> String {
    times.sort();
    let [median, most, slowest] = [50, 99, 100].map(|percent| times[(times.len() - 1) * percent / 100]);
    format!("median {median:.1?}, 99% {most:.1?}, slowest {slowest:.1?}")
}

/// Plays a run to its end, then zooms in by small steps, so that no two frames are alike.
fn window(size: &str, strategy: Key) -> String {
    let mut window = Window::running(size, strategy);
    let mut playing = Vec::new();
    while window.app.is_working() {
        playing.push(window.frame(Vec::new()));
        std::thread::sleep(Duration::from_millis(10));
    }
    window.frame(vec![Event::PointerMoved(egui::pos2(1200.0, 700.0))]);
    let zooming = (0..300).map(|_| window.frame(vec![Event::Zoom(1.025)])).collect();
    format!("\n  frames while playing: {}\n  frames while zooming: {}", summary(playing), summary(zooming))
}

/// Saves the largest tour, and opens it over itself.
fn reopening() -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("huge.ron");
    let mut window = Window::running("10000", Key::Num6);
    window.press(Key::End);
    window.settle();
    let times = [Key::S, Key::O].map(|key| {
        window.press_with(Modifiers::COMMAND, key);
        window.settle();
        window.press(Key::F12);
        window.press_with(Modifiers::COMMAND, Key::A);
        window.frame(vec![Event::Text(path.display().to_string())]);
        timed(|| (window.press(Key::Enter), window.settle())).1
    });
    format!(
        "{} MB, saved in {:.2?}, opened in {:.2?}",
        path.metadata().unwrap().len() / 1_000_000,
        times[0],
        times[1]
    )
}

/// A folder of 8×8 tours with some chatter, as grids and as lists, marked by the command line's own code.
fn marking() -> String {
    let folder = tempfile::tempdir().unwrap();
    let board = Board::new(Size::CHESS);
    for (student, start) in (0..1000).zip(board.squares().collect::<Vec<_>>().into_iter().cycle()) {
        let report = Method::default().solve(&Problem::new(board.clone(), start).unwrap()).unwrap();
        let path: Vec<Square> = report.outcome.path().unwrap().squares().collect();
        let mut text = format!("Homework 3, student {student}\n");
        if student % 2 == 0 {
            for square in board.squares() {
                let number = 1 + path.iter().position(|&visited| visited == square).unwrap();
                text += &format!("{number:>3}{}", if square.col() == 7 { "\n" } else { "" });
            }
        } else {
            for (step, square) in (1..).zip(&path) {
                text += &format!("Step {step}: ({}, {})\n", square.row(), square.col());
            }
        }
        std::fs::write(folder.path().join(format!("{student}.txt")), text).unwrap();
    }
    let args = ["knights-tour-cli", "check", "--board", "8", folder.path().to_str().unwrap()];
    format!("{:.2?}", timed(|| knights_tour::internal::cli_run(args)).1)
}

/// Reads back what `solve` writes with these arguments.
fn reading(args: &str) -> String {
    let solver =
        Command::new(env!("CARGO_BIN_EXE_knights-tour-cli")).arg("solve").args(args.split(' ')).output();
    reading_text(&String::from_utf8(solver.unwrap().stdout).unwrap())
}

fn reading_text(text: &str) -> String {
    let (result, time) = timed(|| Document::from_bytes(text.as_bytes()));
    format!(
        "{time:.2?}, {}",
        result.map_or_else(|error| error.to_string(), |document| document.tour.to_string())
    )
}
