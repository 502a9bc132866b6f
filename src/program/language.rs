//! The languages whose sources can be built and run.

use std::path::Path;

/// How to build, run and trace a program in one language.
///
/// In a command, the first word lists the tools that will do, and these words are filled in:
/// `{sources}`, `{main}` for the first of them, `{built}` for a fresh folder, `{program}` for a file in it,
/// and `{class}` for Java's main class.
#[derive(Debug, PartialEq, Eq)]
pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// The line to add. It must not wait in a buffer, or a program that hangs would lose its last lines.
    pub trace_line: &'static str,
    pub(super) build: Option<&'static str>,
    pub(super) run: &'static str,
    /// A program with everything but the search.
    pub starter: Option<&'static str>,
}

/// On Windows, `python3` is often only an advertisement for the Store.
const RUN_PYTHON: &str = if cfg!(windows) { "py|python {main}" } else { "python3|python {main}" };

/// Node queues what it cannot write to a pipe at once, and a search never gives it time to catch up.
const RUN_NODE: &str = "node|nodejs --import \
    data:text/javascript,[process.stdout,process.stderr].map(stream=>stream._handle.setBlocking(true)) {main}";

impl Language {
    pub const PYTHON: &'static Self = &Self::ALL[0];

    pub const ALL: &'static [Self] = &[
        Self {
            name: "Python",
            extensions: &["py"],
            trace_line: r#"print("knight", row, col, number)"#,
            build: None,
            run: RUN_PYTHON,
            starter: Some(include_str!("../../assets/starters/tour.py")),
        },
        Self {
            name: "C",
            extensions: &["c"],
            trace_line: r#"fprintf(stderr, "knight %d %d %d\n", row, col, number);"#,
            build: Some("cc|gcc|clang -O2 {sources} -o {program} -lm"),
            run: "{program}",
            starter: Some(include_str!("../../assets/starters/tour.c")),
        },
        Self {
            name: "C++",
            extensions: &["cpp", "cc", "cxx", "c++"],
            trace_line: r#"std::clog << "knight " << row << " " << col << " " << number << std::endl;"#,
            build: Some("c++|g++|clang++ -O2 -std=gnu++20 {sources} -o {program}"),
            run: "{program}",
            starter: None,
        },
        Self {
            name: "Java",
            extensions: &["java"],
            trace_line: r#"System.err.println("knight " + row + " " + col + " " + number);"#,
            build: Some("javac -d {built} -sourcepath . {sources}"),
            run: "java -cp {built} {class}",
            starter: Some(include_str!("../../assets/starters/Tour.java")),
        },
        Self {
            name: "JavaScript",
            extensions: &["js", "mjs", "cjs"],
            trace_line: r#"console.log("knight", row, col, number);"#,
            build: None,
            run: RUN_NODE,
            starter: None,
        },
        Self {
            name: "Rust",
            extensions: &["rs"],
            trace_line: r#"println!("knight {row} {col} {number}");"#,
            build: Some("rustc -O -Coverflow-checks --edition 2021 --crate-name program {main} -o {program}"),
            run: "{program}",
            starter: None,
        },
    ];

    /// The language that a file's name says.
    pub fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?.to_lowercase();
        Self::ALL.iter().find(|language| language.extensions.contains(&extension.as_str()))
    }
}
