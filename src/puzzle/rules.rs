//! What plainly contradicts the clues, said in words.

use super::Puzzle;
use super::graph::Graph;
use crate::board::{Phrase, Square, phrase};
use crate::solve::{Problem, obstacle};
use crate::words::counted;

impl Puzzle {
    /// Whether no clue puts this number on another square, or another number on this square.
    pub fn allows(&self, number: usize, square: Square) -> bool {
        self.clues().all(|(given, its_square)| (given == number) == (its_square == square))
    }

    /// Why a path's `number`th square cannot be `square`, if a clue plainly says so.
    pub fn objection(&self, number: usize, square: Square) -> Option<Phrase> {
        let name = self.board.mention(square);
        if let Some(given) = self.number_on(square)
            && given != number
        {
            let given = Phrase::number(given);
            return Some(phrase![name, " is given as ", given, ", so it cannot be ", Phrase::number(number)]);
        }
        if let Some(given) = self.square_of(number)
            && given != square
        {
            let given = self.board.mention(given);
            return Some(phrase![
                Phrase::number(number),
                " is given on ",
                given,
                ", so it cannot be on ",
                name
            ]);
        }
        self.why_next_clue_is_missed(number, square)
    }

    /// Why no tour fits, as a sentence, if that can be seen without a search.
    pub(super) fn obstacle(&self) -> Option<Phrase> {
        for (number, square) in self.clues() {
            if let Some(why) = self.why_next_clue_is_missed(number, square) {
                return Some(phrase!["No tour fits the clues: ", why, "."]);
            }
        }
        let start = self.square_of(1)?;
        let problem = Problem::new(self.board.clone(), start).ok()?;
        let problem = problem.ending_on(self.square_of(self.last_number())).ok()?;
        Some(obstacle(&problem)?.sentence())
    }

    /// Why a knight with this number on this square could not be on the next clue in time, even on an empty board.
    fn why_next_clue_is_missed(&self, number: usize, square: Square) -> Option<Phrase> {
        let (next_number, next_square) = self.clue_after(number)?;
        let moves = next_number - number;
        let changes_colour = square.is_light() != next_square.is_light();
        let because = match Graph::of(&self.board).distance(square, next_square) {
            None => "no way leads there".to_owned(),
            Some(fewest) if fewest > moves => format!("it takes at least {fewest}"),
            Some(_) if changes_colour != (moves % 2 == 1) => "every move changes colour".to_owned(),
            Some(_) => return None,
        };
        let from = phrase![Phrase::number(number), " on ", self.board.mention(square)];
        let to = phrase![Phrase::number(next_number), " on ", self.board.mention(next_square)];
        let moves = counted(moves, "move");
        Some(phrase![from, " cannot reach ", to, format!(" in {moves}, since {because}")])
    }
}
