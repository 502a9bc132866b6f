//! What an experiment is to try: its methods, and its boards as they are typed.

use std::fmt;
use std::str::FromStr;

use super::Chart;
use crate::board::{MoveOrder, Size};
use crate::experiment::{Series, Starts};
use crate::solve::{Method, Preference, Rule, Strategy, Term, TieBreak};
use crate::words::{grouped, quoted};

/// Every method, on every board, so many times.
#[derive(Clone, PartialEq)]
pub struct Design {
    pub methods: Vec<Method>,
    pub sizes: Sizes,
    /// For each method and board. With no number, there is one run from each square.
    pub runs: Option<u64>,
    /// The most placements in any one run.
    pub budget: u64,
    /// The methods share these two. They are not Solve's, which change when a run is opened there.
    pub seed: u64,
    pub move_order: MoveOrder,
}

/// An experiment that is one click away.
pub struct ReadyExperiment {
    pub name: &'static str,
    pub design: fn() -> Design,
    /// The plot that answers its question.
    pub chart: Chart,
}

impl ReadyExperiment {
    pub const ALL: [Self; 3] = [
        Self {
            name: "Backtracking, pruning and Warnsdorff from 5×5 to 8×8",
            design: pruning,
            chart: Chart::Placements,
        },
        Self { name: "Which tie-break still works at 100×100?", design: tie_breaks, chart: Chart::Success },
        Self { name: "1,000 random walks", design: random_walks, chart: Chart::Lengths },
    ];
}

impl Design {
    fn new(methods: Vec<Method>, sizes: Sizes, runs: Option<u64>) -> Self {
        Self { methods, sizes, runs, budget: 1_000_000, seed: 0, move_order: MoveOrder::default() }
    }

    /// The series of the method and the board at these places in their lists.
    pub(super) fn series(&self, method: usize, board: usize) -> Series {
        let size = self.sizes.list()[board];
        Series {
            size,
            method: self.methods[method].with_seed(self.seed).with_move_order(self.move_order),
            starts: Starts::Spread,
            runs: self.runs.unwrap_or(size.area() as u64),
            budget: self.budget,
        }
    }
}

fn pruning() -> Design {
    let backtracking = Method::new(Strategy::Backtracking);
    let methods = vec![backtracking, backtracking.with_pruning(true), Method::new(Strategy::Warnsdorff)];
    Design::new(methods, Sizes::squares(5, 8, 1), None)
}

fn tie_breaks() -> Design {
    let mut methods = Vec::new();
    for &tie_break in TieBreak::ALL {
        methods.push(Method::new(Strategy::Warnsdorff).with_tie_break(tie_break));
    }
    Design::new(methods, Sizes::squares(10, 100, 10), Some(100))
}

fn random_walks() -> Design {
    let at_random = Rule::from_preferences(&[Preference::lowest(Term::Random)]).unwrap_or_default();
    Design::new(vec![Method::new(Strategy::Greedy).with_rule(at_random)], Sizes::squares(8, 8, 1), Some(1000))
}

/// More boards than this could not be told apart in a plot.
const MOST_BOARDS: usize = 100;

/// At least one size and none twice, from the smallest area.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sizes {
    typed: String,
    list: Vec<Size>,
}

impl Sizes {
    /// The square boards with sides from `first` to `last`.
    pub(super) fn squares(first: u16, last: u16, step: usize) -> Self {
        let typed = match (first == last, step) {
            (true, _) => first.to_string(),
            (false, 1) => format!("{first} to {last}"),
            (false, _) => format!("{first} to {last} by {step}"),
        };
        Self { typed, list: square_boards(first, last, step) }
    }

    pub fn list(&self) -> &[Size] {
        &self.list
    }
}

/// Reads sizes and ranges with commas between them, such as `3x4, 5 to 8, 10 to 100 by 10`.
impl FromStr for Sizes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut list = Vec::new();
        for part in text.split(',') {
            // Otherwise `3x1,024` would be 3×1 and 24×24.
            if part.starts_with('0') && !list.is_empty() {
                return Err("commas separate the boards here, so write 1000 and not 1,000".to_owned());
            }
            list.extend(size_or_range(part.trim())?);
        }
        list.sort_by_key(|size| (size.area(), size.rows()));
        list.dedup();
        if list.len() > MOST_BOARDS {
            return Err(format!("an experiment takes up to {MOST_BOARDS} boards"));
        }
        if list.iter().any(|size| size.area() > Size::LARGE_AREA) {
            return Err(format!("an experiment takes boards of up to {} squares", grouped(Size::LARGE_AREA)));
        }
        Ok(Self { typed: text.trim().to_owned(), list })
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.typed)
    }
}

fn size_or_range(text: &str) -> Result<Vec<Size>, String> {
    let Some((first, rest)) = text.split_once("to").or(text.split_once(['-', '–'])) else {
        return Ok(vec![size(text)?]);
    };
    let (last, step) = rest.split_once("by").unwrap_or((rest, "1"));
    let first = size(first)?;
    let last = size(last)?;
    let step = step.trim().parse().unwrap_or(0);
    let are_square = first.rows() == first.cols() && last.rows() == last.cols();
    if !are_square || first.rows() > last.rows() || step == 0 {
        return Err(format!("{} is not a range: write it like 5 to 8, or 10 to 100 by 10", quoted(text)));
    }
    Ok(square_boards(first.rows(), last.rows(), step))
}

fn size(text: &str) -> Result<Size, String> {
    text.trim().parse::<Size>().map_err(|error| error.to_string())
}

fn square_boards(first: u16, last: u16, step: usize) -> Vec<Size> {
    (first..=last).step_by(step).filter_map(|side| Size::new(side, side).ok()).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_and_ranges_are_read_and_nonsense_is_refused() {
        let sizes: Sizes = "10 to 30 by 10, 5-6, 3x4, 5×5".parse().unwrap();
        let names: Vec<String> = sizes.list().iter().map(Size::to_string).collect();
        assert_eq!(names, ["3×4", "5×5", "6×6", "10×10", "20×20", "30×30"]);
        assert_eq!(Sizes::squares(10, 100, 10), "10 to 100 by 10".parse().unwrap());

        for text in [
            "",
            "5,",
            "8 to 5",
            "5 to 8 by 0",
            "3x4 to 8",
            "0 to 4",
            "-5",
            "1 to 101",
            "1001",
            "five",
            "3x1,024",
        ] {
            assert!(text.parse::<Sizes>().is_err(), "{text}");
        }
    }
}
