//! Hints: the simplest deduction that the numbers on the board allow, with its reason.
//!
//! The rules of [`Places`] strike squares out by rule 1, and place a number by rules 2 and 3. So each hint
//! applies rule 1 to what is placed, and names one number that rule 2 or 3 then places.

use std::ops::Range;

use super::graph::{Bits, Graph};
use super::level::{LONGEST_EASY_STRETCH, ways};
use super::places::Places;
use super::{Entries, Puzzle, Solutions};
use crate::board::{Phrase, Square, phrase};
use crate::stop::{Stopped, Watch};
use crate::tour::Tour;
use crate::words::counted;

/// What to tell a player who asks.
pub enum Advice {
    /// The number on this square has to go.
    Mistake { square: Square, sentence: Phrase },
    /// This tour fits all that is written.
    Open { tour: Tour, hint: Hint },
}

/// Some numbers to write, and why.
pub struct Hint {
    pub numbers: Vec<(usize, Square)>,
    /// The squares that the reason speaks of.
    pub rests_on: Vec<Square>,
    pub sentence: Phrase,
}

impl Puzzle {
    /// The first mistake among the entries, or else a hint. `None` if no tour fits the clues, or it is solved.
    pub fn advise(
        &self,
        entries: &Entries,
        solutions: &Solutions,
        watch: &mut dyn Watch,
    ) -> Result<Option<Advice>, Stopped> {
        let Some(mut tour) = solutions.tour().cloned() else { return Ok(None) };
        let is_unique = matches!(solutions, Solutions::One(_));
        let mut written: Vec<(usize, Square)> =
            entries.numbers.iter().map(|(&square, &number)| (number, square)).collect();
        written.sort_unstable();

        let mut known = self.clone();
        for (number, square) in written {
            let is_allowed = known.give(number, square).is_ok();
            if tour.squares().nth(number - 1) == Some(square) {
                continue;
            }
            if is_allowed
                && !is_unique
                && let Some(other) = known.any_tour(watch)?
            {
                tour = other;
                continue;
            }
            let why =
                if is_unique { " is wrong." } else { " fits no tour with the clues and the lower numbers." };
            let sentence = phrase!["The ", Phrase::number(number), " on ", self.board.mention(square), why];
            return Ok(Some(Advice::Mistake { square, sentence }));
        }
        let hint = Hinter::new(&known, &tour).hint(is_unique);
        Ok(hint.map(|hint| Advice::Open { tour, hint }))
    }
}

/// Missing numbers in a row, and the placed numbers on either side, of which there may be none.
struct Gap {
    numbers: Range<usize>,
    ends: Vec<(usize, Square)>,
}

struct Hinter<'a> {
    /// Has every number on the board as a clue.
    known: &'a Puzzle,
    /// A tour that fits.
    solution: Vec<Square>,
    graph: Graph,
    empty: Bits,
    /// The shortest first.
    gaps: Vec<Gap>,
}

impl<'a> Hinter<'a> {
    fn new(known: &'a Puzzle, tour: &Tour) -> Self {
        let graph = Graph::of(&known.board);
        let mut gaps = Vec::new();
        let mut below: Option<(usize, Square)> = None;
        for above in known.clues().map(Some).chain([None]) {
            let first = below.map_or(1, |(number, _)| number + 1);
            let end = above.map_or(known.last_number() + 1, |(number, _)| number);
            if first < end {
                gaps.push(Gap { numbers: first..end, ends: below.into_iter().chain(above).collect() });
            }
            below = above;
        }
        gaps.sort_by_key(|gap| gap.numbers.len());
        Self { known, solution: tour.squares().collect(), empty: known.empty_squares(&graph), graph, gaps }
    }

    fn hint(&self, is_unique: bool) -> Option<Hint> {
        let places = Places::pencilled_in(self.known, &self.graph);
        let by_way = || self.gaps.iter().find_map(|gap| self.only_way(gap));
        let by_distance = || self.missing().find_map(|(gap, number)| self.only_square_in_reach(gap, number));
        let by_rule_2 =
            || self.missing().find_map(|(gap, number)| self.only_square_left(&places, gap, number));
        let by_rule_3 =
            || self.missing().find_map(|(gap, number)| self.only_number_left(&places, gap, number));
        by_way()
            .or_else(by_distance)
            .or_else(by_rule_2)
            .or_else(by_rule_3)
            .or_else(|| self.trial(&places, is_unique))
    }

    fn missing(&self) -> impl Iterator<Item = (&Gap, usize)> {
        self.gaps.iter().flat_map(|gap| gap.numbers.clone().map(move |number| (gap, number)))
    }

    /// The name of the square that a number belongs on.
    fn place_of(&self, number: usize) -> Phrase {
        self.known.board.mention(self.solution[number - 1])
    }

    fn placing(&self, numbers: Range<usize>, gap: &Gap, sentence: Phrase) -> Hint {
        Hint {
            numbers: numbers.map(|number| (number, self.solution[number - 1])).collect(),
            rests_on: gap.ends.iter().map(|&(_, square)| square).collect(),
            sentence,
        }
    }

    /// The rule of easy puzzles: just one short way over empty squares fills the gap.
    fn only_way(&self, gap: &Gap) -> Option<Hint> {
        let &(from_number, from) = gap.ends.first()?;
        let to = gap.ends.get(1);
        let moves = gap.numbers.len() + usize::from(to.is_some());
        let last_squares = to.map_or(self.empty, |&(_, square)| Bits::only(self.graph.vertex(square)));
        if moves > LONGEST_EASY_STRETCH
            || ways(&self.graph, self.graph.vertex(from), moves, last_squares, self.empty).len() != 1
        {
            return None;
        }

        let mut way = self.solution[gap.numbers.start - 1..gap.numbers.end - 1].to_vec();
        if from_number > gap.numbers.start {
            way.reverse();
        }
        let way = Phrase::squares(self.known.board.size(), &way);
        let from = Phrase::number(from_number);
        let to = to.map(|&(number, _)| Phrase::number(number));
        let sentence = match (to, gap.numbers.len()) {
            (Some(to), 1) => {
                phrase!["Of the empty squares, only ", way, " is a move from both ", from, " and ", to, "."]
            }
            (None, 1) => phrase!["Of the empty squares, only ", way, " is a move from ", from, "."],
            (Some(to), _) => {
                phrase!["Only one way over empty squares leads from ", from, " to ", to, ": by ", way, "."]
            }
            (None, _) => {
                phrase![
                    format!("Only one way of {moves} moves over empty squares leads on from "),
                    from,
                    ": ",
                    way,
                    "."
                ]
            }
        };
        Some(self.placing(gap.numbers.clone(), gap, sentence))
    }

    /// Rules 1 and 2, where counting moves from the ends of the gap is enough.
    fn only_square_in_reach(&self, gap: &Gap, number: usize) -> Option<Hint> {
        let mut left = self.empty;
        let mut sentence = phrase!["Over empty squares, only ", self.place_of(number), " is "];
        for (index, &(end_number, end)) in gap.ends.iter().enumerate() {
            let moves = end_number.abs_diff(number);
            let mut reached = Bits::only(self.graph.vertex(end));
            for _ in 0..moves {
                reached = self.graph.neighbours_of_any(reached) & self.empty;
            }
            left = left & reached;
            let and = if index > 0 { " and " } else { "" };
            sentence.push(phrase![and, counted(moves, "move"), " from ", Phrase::number(end_number)]);
        }
        if left.has_several() || gap.ends.is_empty() {
            return None;
        }
        Some(self.placing(
            number..number + 1,
            gap,
            phrase![sentence, ", so it is ", Phrase::number(number), "."],
        ))
    }

    /// Rules 1 and 2.
    fn only_square_left(&self, places: &Places, gap: &Gap, number: usize) -> Option<Hint> {
        if places.of(number - 1).has_several() {
            return None;
        }
        let sentence = phrase![
            "Pencil in ",
            Phrase::number(gap.numbers.start),
            " to ",
            Phrase::number(gap.numbers.end - 1),
            ", each with one way in and another way out. Only ",
            self.place_of(number),
            " is left for ",
            Phrase::number(number),
            "."
        ];
        Some(self.placing(number..number + 1, gap, sentence))
    }

    /// Rules 1 and 3.
    fn only_number_left(&self, places: &Places, gap: &Gap, number: usize) -> Option<Hint> {
        let vertex = self.graph.vertex(self.solution[number - 1]);
        if self.missing().any(|(_, other)| other != number && places.of(other - 1).contains(vertex)) {
            return None;
        }
        let sentence = phrase![
            "Only ",
            Phrase::number(number),
            " can be on ",
            self.place_of(number),
            ". No other missing number has a way there from the one before, and another way on to the one after."
        ];
        let mut hint = self.placing(number..number + 1, gap, sentence);
        hint.rests_on
            .extend(self.graph.neighbours(vertex).iter().map(|neighbour| self.graph.square(neighbour)));
        Some(hint)
    }

    /// Where the rules get stuck: the number with the fewest squares left.
    fn trial(&self, places: &Places, is_unique: bool) -> Option<Hint> {
        let (gap, number) = self.missing().min_by_key(|&(_, number)| places.of(number - 1).len())?;
        let mut others: Vec<Square> =
            places.of(number - 1).iter().map(|vertex| self.graph.square(vertex)).collect();
        others.retain(|&square| square != self.solution[number - 1]);
        let [shown, place] = [Phrase::number(number), self.place_of(number)];
        if !is_unique {
            let sentence =
                phrase!["No number follows for certain. One tour that fits has ", shown, " on ", place, "."];
            return Some(Hint { rests_on: Vec::new(), ..self.placing(number..number + 1, gap, sentence) });
        }
        let sentence = phrase![
            "No number follows for certain, so something must be tried. With ",
            shown,
            " on ",
            Phrase::alternatives(self.known.board.size(), &others),
            " every way fails, which leaves ",
            place,
            "."
        ];
        let mut hint = self.placing(number..number + 1, gap, sentence);
        hint.rests_on.extend(others);
        Some(hint)
    }
}
