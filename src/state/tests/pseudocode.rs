//! The pseudocode of the two depth-first searches is carried out to the letter, and held against the real ones.
//!
//! The interpreter knows what each phrase means, and nothing of backtracking: all control flow is in the lines.

use crate::board::{Board, Move, Notation, Square};
use crate::job::no_waker;
use crate::solve::{Method, Problem, Strategy};
use crate::state::playback::frame_deadline;
use crate::state::{Run, Transport};

/// Only a loop that never ends carries out this many lines.
const MOST_LINES: usize = 1_000_000;

/// A call, or an entry of the explicit stack.
#[derive(Clone, Copy)]
struct Frame {
    square: Square,
    next: Option<Square>,
    i: usize,
}

impl Frame {
    fn on(square: Square) -> Self {
        Self { square, next: None, i: 0 }
    }
}

/// How things stand just before a line is carried out, or just after.
struct Pause {
    line: usize,
    stack: Vec<Frame>,
}

/// The board after one mark, unmark or count, and every pause until the next.
#[derive(Default)]
struct Stretch {
    marked: Vec<Square>,
    pauses: Vec<Pause>,
}

struct Interpreter<'a> {
    lines: Vec<&'static str>,
    problem: &'a Problem,
    marked: Vec<Square>,
    stack: Vec<Frame>,
    /// The variables of the iterative version. Each recursive call has its own, on the stack.
    variables: Frame,
    count: u64,
    stretches: Vec<Stretch>,
    lines_left: usize,
}

/// `Some` once a `return` has been carried out, with whether it returned true.
type Returned = Option<bool>;

impl Interpreter<'_> {
    fn indent(&self, line: usize) -> usize {
        self.lines[line].len() - self.lines[line].trim_start().len()
    }

    /// The line after all those that are indented under this one.
    fn end_of(&self, line: usize) -> usize {
        (line + 1..self.lines.len())
            .find(|&later| self.indent(later) <= self.indent(line))
            .unwrap_or(self.lines.len())
    }

    fn pause(&mut self, line: usize) {
        self.lines_left = self.lines_left.checked_sub(1).expect("it loops for ever");
        self.stretches.last_mut().unwrap().pauses.push(Pause { line, stack: self.stack.clone() });
    }

    fn run_lines(&mut self, mut line: usize, end: usize) -> Returned {
        let mut last_if_held = false;
        while line < end {
            let text = self.lines[line].trim();
            let (head, rest) = text.split_once(':').unwrap_or(("", text));
            self.pause(line);
            let returned = match head.split_once(' ').unwrap_or((head, "")) {
                ("", _) => self.run_body(line, rest),
                ("extend(square)", _) => None,
                ("if", condition) => {
                    last_if_held = self.holds(condition);
                    if last_if_held { self.run_body(line, rest) } else { None }
                }
                ("else", _) if last_if_held => None,
                ("else", _) => self.run_body(line, rest),
                ("while", condition) => self.run_while(line, condition),
                ("for", "next in moves(square)") => self.run_for(line, false),
                ("for", "next in ranked(square)") => self.run_for(line, true),
                _ => panic!("unknown line: {text}"),
            };
            if returned.is_some() {
                return returned;
            }
            line = self.end_of(line);
        }
        None
    }

    /// The statements on a line itself, and then the lines under it.
    fn run_body(&mut self, line: usize, statements: &str) -> Returned {
        for statement in statements.split(';').map(str::trim).filter(|statement| !statement.is_empty()) {
            if let Some(value) = self.run_statement(statement, line) {
                return Some(value);
            }
            self.pause(line);
        }
        self.run_lines(line + 1, self.end_of(line))
    }

    fn run_while(&mut self, line: usize, condition: &str) -> Returned {
        while self.holds(condition) {
            if let Some(value) = self.run_body(line, "") {
                return Some(value);
            }
        }
        None
    }

    fn run_for(&mut self, line: usize, is_ranked: bool) -> Returned {
        for next in self.moves(self.stack.last().unwrap().square, is_ranked) {
            self.stack.last_mut().unwrap().next = Some(next);
            if let Some(value) = self.run_body(line, "") {
                return Some(value);
            }
        }
        self.stack.last_mut().unwrap().next = None;
        None
    }

    fn run_statement(&mut self, statement: &str, line: usize) -> Returned {
        let Frame { square, i, .. } = self.variables;
        match statement {
            "return true" => return Some(true),
            "return false" | "return" | "return the count" => return Some(false),
            "mark start" => self.mark(self.problem.start()),
            "mark next" | "mark it" => self.mark(self.next()),
            "unmark next" => self.unmark(self.next()),
            "unmark square" => self.unmark(square),
            "count it" => {
                self.count += 1;
                self.begin_stretch();
            }
            "extend(start)" => return Some(self.call(self.problem.start(), line)),
            "extend(next)" => _ = self.call(self.next(), line),
            "push (start, 0)" => self.stack.push(Frame::on(self.problem.start())),
            "push (next, 0)" => self.stack.push(Frame::on(self.next())),
            "pop" => _ = self.stack.pop().unwrap(),
            "(square, i) = top" => self.variables = *self.stack.last().unwrap(),
            "top = (square, i)" => *self.stack.last_mut().unwrap() = Frame { square, next: None, i },
            "i += 1" => self.variables.i += 1,
            "i = 8" => self.variables.i = 8,
            "next = move i from square" => self.variables.next = Some(self.moves(square, false)[i - 1]),
            "next = its i-th best move" => self.variables.next = Some(self.moves(square, true)[i - 1]),
            _ => panic!("unknown statement: {statement}"),
        }
        None
    }

    fn holds(&mut self, condition: &str) -> bool {
        match condition {
            "tour is done" => self.is_all_marked() && self.may_end_on(*self.marked.last().unwrap()),
            "hopeless" => self.is_hopeless(),
            "next is free" => self.is_free(self.next()),
            "i is 8" => self.variables.i == 8,
            "the stack is not empty" => !self.stack.is_empty(),
            "extend(next)" => {
                let line = self.stretches.last().unwrap().pauses.last().unwrap().line;
                self.call(self.next(), line)
            }
            _ => panic!("unknown condition: {condition}"),
        }
    }

    fn call(&mut self, square: Square, from_line: usize) -> bool {
        let head = self.lines.iter().position(|&line| line == "extend(square):").unwrap();
        self.stack.push(Frame::on(square));
        self.pause(from_line);
        let returned = self.run_lines(head + 1, self.end_of(head));
        self.stack.pop();
        returned.expect("extend ends with no return")
    }

    fn next(&self) -> Square {
        self.variables.next.or(self.stack.last().unwrap().next).unwrap()
    }

    fn mark(&mut self, square: Square) {
        self.marked.push(square);
        self.begin_stretch();
    }

    fn unmark(&mut self, square: Square) {
        self.marked.retain(|&other| other != square);
        self.begin_stretch();
    }

    fn begin_stretch(&mut self) {
        self.stretches.push(Stretch { marked: self.marked.clone(), pauses: Vec::new() });
    }

    fn is_free(&self, square: Square) -> bool {
        self.problem.board().contains(square) && !self.marked.contains(&square)
    }

    fn is_all_marked(&self) -> bool {
        self.marked.len() == self.problem.board().square_count()
    }

    fn may_end_on(&self, square: Square) -> bool {
        !self.problem.is_closed() || Move::between(square, self.problem.start()).is_some()
    }

    fn exits(&self, square: Square) -> usize {
        self.problem.board().neighbours(square).filter(|&next| self.is_free(next)).count()
    }

    /// Where the eight moves land. Ranked, the free ones come first, by their exits.
    fn moves(&self, square: Square, is_ranked: bool) -> Vec<Square> {
        let mut moves = Method::default().move_order.moves().map(|knight_move| square.after(knight_move));
        if is_ranked {
            moves.sort_by_key(|&next| if self.is_free(next) { self.exits(next) } else { usize::MAX });
        }
        moves.to_vec()
    }

    /// A free square has no way in, or two could only be last. The open tours here need no more.
    fn is_hopeless(&self) -> bool {
        let knight = *self.marked.last().unwrap();
        let mut must_be_last = 0;
        for square in self.problem.board().squares().filter(|&square| self.is_free(square)) {
            match self.exits(square) + usize::from(Move::between(square, knight).is_some()) {
                0 => return true,
                1 => must_be_last += 1,
                _ => {}
            }
        }
        must_be_last > 1
    }
}

fn go_to(run: &mut Run, transport: Transport) {
    run.control(transport);
    loop {
        run.pursue(frame_deadline());
        if !run.playback().busy {
            return;
        }
        std::thread::yield_now();
    }
}

/// Whether a line of the stack on screen describes this frame.
fn describes(shown: &str, frame: &Frame, name: impl Fn(Square) -> String) -> bool {
    let (entry, note) = shown.trim_start().split_once("  ").unwrap();
    let square = name(frame.square);
    if !entry.contains("extend") {
        return entry.ends_with(&format!(" ({square}, i={})", frame.i));
    }
    let has_next = match note.split_once(": ") {
        Some((_, next)) => frame.next.is_some_and(|own| name(own) == next),
        None => true,
    };
    entry.ends_with(&format!(" extend({square})")) && has_next
}

/// Returns how many dead ends were met.
fn compare(problem: &Problem, method: Method) -> usize {
    let board = problem.board();
    let notation = Notation::default();
    let name =
        |square| if board.contains(square) { notation.square(board.size(), square) } else { String::new() };
    let code = (method.strategy.about().pseudocode)(&method);
    let mut literal = Interpreter {
        lines: code.iter().map(|&(text, _)| text).collect(),
        problem,
        marked: Vec::new(),
        stack: Vec::new(),
        variables: Frame::on(problem.start()),
        count: 0,
        stretches: vec![Stretch::default()],
        lines_left: MOST_LINES,
    };
    let returned = literal.run_lines(0, code.len()).expect("it ends with no return");
    // The iterative version ends by unmarking the start, which the window leaves on the board.
    literal.stretches.pop_if(|last| last.marked.is_empty());

    let mut run = Run::search(problem.clone(), method, false, &no_waker());
    go_to(&mut run, Transport::END);
    let last = literal.stretches.len() - 1;
    assert_eq!(run.timeline.last(), last as u64, "{method:?}");
    assert_eq!(literal.count, run.timeline.position().tours);
    assert_eq!(returned || literal.count > 0, run.verdict().unwrap().1 == "Found");

    let mut dead_ends = 0;
    for (step, stretch) in literal.stretches.iter().enumerate().skip(1) {
        go_to(&mut run, Transport::Jump(step as u64));
        let words = run.sentences(board, notation).join(" ");
        let stack = run.stack(board, notation, usize::MAX).unwrap().lines;
        let is_lit = |line: usize| code[line].1.contains(&run.beat().unwrap());
        let context = format!("step {step} of {method:?}: {words} {stack:?} {:?}", run.beat());
        assert!(
            run.timeline.position().trail.backwards().eq(stretch.marked.iter().rev().copied()),
            "{context}"
        );

        if words.contains("is a dead end") {
            let lit: Vec<&str> =
                (0..code.len()).filter(|&line| is_lit(line)).map(|line| code[line].0.trim()).collect();
            assert!(matches!(lit[..], ["return false" | "return" | "if i is 8:"]), "{context}");
            dead_ends += 1;
        }
        let has_no_move =
            ["is a dead end", "has been tried", "must end"].iter().any(|part| words.contains(part));
        assert_eq!(has_no_move, stack[0].ends_with("no move left"), "{context}");
        if let Some((_, square)) = stack[0].split_once(": ") {
            assert!(words.contains(square), "{context}");
        }

        // The literal run comes to a lit line with just this stack, before the board changes again.
        let agrees = |pause: &Pause| {
            is_lit(pause.line)
                && pause.stack.len() == stack.len()
                && stack
                    .iter()
                    .zip(pause.stack.iter().rev())
                    .all(|(shown, frame)| describes(shown, frame, name))
        };
        let has_failed = step == last && !returned;
        let is_only_placed = step == 1 && !stack[0].ends_with("hopeless");
        assert!(has_failed || is_only_placed || stretch.pauses.iter().any(agrees), "{context}");
    }
    dead_ends
}

#[test]
fn read_literally_the_pseudocode_makes_the_steps_of_the_search_and_agrees_with_its_words() {
    let problem = |size: &str, start: &str| {
        let board = Board::new(size.parse().unwrap());
        let start = board.size().parse_square(start).unwrap();
        Problem::new(board, start).unwrap()
    };
    let open = [problem("3x4", "a3"), problem("3x4", "b2"), problem("3x7", "a3"), problem("3", "a1")];
    for strategy in [Strategy::Backtracking, Strategy::Iterative] {
        let plain = Method::new(strategy);
        let mut dead_ends = compare(&problem("3x4", "a3").closed(true), plain);
        for method in [plain, plain.with_rule("exits".parse().unwrap())] {
            for method in [method, method.with_pruning(true)] {
                for problem in &open {
                    dead_ends += compare(problem, method);
                }
                dead_ends += compare(&open[0], Method { find_all: true, ..method });
            }
        }
        assert!(dead_ends > 50, "{dead_ends}");
    }
}
