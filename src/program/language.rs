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
    pub build: Option<&'static str>,
    pub run: &'static str,
    /// The arguments that make its tool print where it really is, behind any version manager.
    pub locate: Option<&'static [&'static str]>,
    /// The container image that has its tools.
    pub image: &'static str,
    /// A program that does nothing. If that fails, the fault lies with the tools.
    pub empty_program: &'static str,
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
            locate: Some(&["-I", "-c", "import sys; print(sys.executable)"]),
            image: "python:3",
            empty_program: "",
            starter: Some(include_str!("../../assets/starters/tour.py")),
        },
        Self {
            name: "C",
            extensions: &["c"],
            trace_line: r#"fprintf(stderr, "knight %d %d %d\n", row, col, number);"#,
            build: Some("cc|gcc|clang -O2 {sources} -o {program} -lm"),
            run: "{program}",
            locate: None,
            image: "gcc:14",
            empty_program: "int main(void) {}",
            starter: Some(include_str!("../../assets/starters/tour.c")),
        },
        Self {
            name: "C++",
            extensions: &["cpp", "cc", "cxx", "c++"],
            trace_line: r#"std::clog << "knight " << row << " " << col << " " << number << std::endl;"#,
            build: Some("c++|g++|clang++ -O2 -std=gnu++20 {sources} -o {program}"),
            run: "{program}",
            locate: None,
            image: "gcc:14",
            empty_program: "int main() {}",
            starter: None,
        },
        Self {
            name: "Java",
            extensions: &["java"],
            trace_line: r#"System.err.println("knight " + row + " " + col + " " + number);"#,
            // By default, Java's threads and first heap grow with the machine, past a sandbox's limits.
            build: Some("javac -J-XX:+UseSerialGC -J-Xms16m -proc:none -d {built} -sourcepath . {sources}"),
            run: "java -XX:+UseSerialGC -Xms16m -cp {built} {class}",
            locate: None,
            image: "eclipse-temurin:21",
            empty_program: "class Empty { public static void main(String[] words) {} }",
            starter: Some(include_str!("../../assets/starters/Tour.java")),
        },
        Self {
            name: "JavaScript",
            extensions: &["js", "mjs", "cjs"],
            trace_line: r#"console.log("knight", row, col, number);"#,
            build: None,
            run: RUN_NODE,
            locate: Some(&["-p", "process.execPath"]),
            image: "node:22",
            empty_program: "",
            starter: None,
        },
        Self {
            name: "Rust",
            extensions: &["rs"],
            trace_line: r#"println!("knight {row} {col} {number}");"#,
            build: Some("rustc -O -Coverflow-checks --edition 2021 --crate-name program {main} -o {program}"),
            run: "{program}",
            locate: Some(&["--print", "sysroot"]),
            image: "rust:1",
            empty_program: "fn main() {}",
            starter: None,
        },
    ];

    /// The language that a file's name says.
    pub fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension()?.to_str()?.to_lowercase();
        Self::ALL.iter().find(|language| language.extensions.contains(&extension.as_str()))
    }

    /// The tools that will do for a command.
    pub fn tools(command: &str) -> impl Iterator<Item = &str> {
        command.split_whitespace().next().unwrap_or_default().split('|')
    }

    /// The sentence for a command that none of its tools is there for.
    pub fn not_installed(&self, command: &str) -> String {
        let tools = Vec::from_iter(Self::tools(command)).join(" or ");
        format!("A program in {} needs {tools}, which is not installed here.", self.name)
    }
}
