//! The words and marks that explain a rule's choice.

use crate::board::{Board, Move, Square};
use crate::solve::{
    Badge, Candidate, Goal, Marks, Method, Moment, Preference, Rule, Score, Standing, Surroundings, Term,
};
use crate::tour::Trail;
use crate::words::listed;

/// More tied squares than this are counted, and not named.
const MOST_NAMED: usize = 3;

/// A path on its board, for a rule to measure.
struct Drawn<'a> {
    board: &'a Board,
    trail: &'a Trail,
    /// Only so many squares of the trail count as visited.
    length: usize,
}

impl Surroundings for Drawn<'_> {
    type Place = Square;

    fn board(&self) -> &Board {
        self.board
    }

    fn square(&self, square: Square) -> Square {
        square
    }

    fn visited(&self) -> usize {
        self.length
    }

    fn exits(&self, square: Square) -> impl Iterator<Item = Square> {
        self.board
            .neighbours(square)
            .filter(|&next| self.trail.number(next).is_none_or(|number| number > self.length))
    }
}

/// The open moves from the end of the trail, best first.
pub fn moves_in_order(board: &Board, goal: Goal, method: &Method, trail: &Trail) -> Vec<Move> {
    match trail.head() {
        Some(head) => moves_on_arrival(board, goal, method, trail, head),
        None => Vec::new(),
    }
}

/// The moves that were open when the knight came to a square of the trail, best first.
pub fn moves_on_arrival(
    board: &Board,
    goal: Goal,
    method: &Method,
    trail: &Trail,
    from: Square,
) -> Vec<Move> {
    let drawn = Drawn { board, trail, length: trail.number(from).unwrap_or(0) };
    let mut moves = Vec::new();
    for square in drawn.exits(from) {
        if !goal.reserves(board, square, drawn.length) {
            moves.extend(Move::between(from, square));
        }
    }
    let rule = method.rule_in_use();
    moves.sort_by_key(|&knight_move| {
        let rank = rule.map(|rule| rule.rank(&drawn, from.after(knight_move), method.seed));
        (rank, method.move_order.rank(knight_move))
    });
    moves
}

/// What a term measures for a square at this moment.
pub fn score(moment: &Moment, term: Term, square: Square) -> Score {
    let drawn = Drawn { board: moment.board, trail: moment.trail(), length: moment.trail().len() };
    Score { term, value: term.measure(&drawn, square, moment.method.seed) }
}

/// How a rule picks one of several squares.
pub struct Choice {
    rule: Rule,
    pub winner: Square,
    /// Those that are as good as the winner by the first term.
    rivals: Vec<Square>,
    /// The later preference that beats the last of them, unless the rule leaves a tie.
    decider: Option<Preference>,
}

impl Choice {
    /// The choice of `winner` among `squares`.
    pub fn new(moment: &Moment, rule: Rule, winner: Square, squares: impl Iterator<Item = Square>) -> Self {
        let is_tied = |square: Square, term: Term| score(moment, term, square) == score(moment, term, winner);
        let first = rule.preferences()[0].term;
        let rivals: Vec<Square> =
            squares.filter(|&square| square != winner && is_tied(square, first)).collect();

        let mut decider = None;
        let mut still_tied = rivals.clone();
        for &preference in &rule.preferences()[1..] {
            let had_rivals = !still_tied.is_empty();
            still_tied.retain(|&square| is_tied(square, preference.term));
            if had_rivals && still_tied.is_empty() {
                decider = Some(preference);
            }
        }
        Self { rule, winner, rivals, decider }
    }

    /// Such as `has the fewest exits (2)`.
    fn merit(&self, moment: &Moment, preference: Preference) -> String {
        let score = score(moment, preference.term, self.winner);
        format!("{} {} ({score})", preference.term.verb(), preference.in_words())
    }

    /// The winner and its merit: `b6, which has the fewest exits (2)`.
    pub fn in_words(&self, moment: &Moment) -> String {
        format!("{}, which {}", moment.name(self.winner), self.merit(moment, self.rule.preferences()[0]))
    }

    /// How the winner won its tie, if there is one.
    pub fn tie(&self, moment: &Moment) -> Option<String> {
        let rivals = match self.rivals.len() {
            0 => return None,
            1..=MOST_NAMED => listed(self.rivals.iter().map(|&rival| moment.name(rival))),
            count => format!("{count} others"),
        };
        Some(match self.decider {
            Some(decider) => format!("It ties with {rivals}, but {}.", self.merit(moment, decider)),
            None if moment.method.breaks_ties_at_random() => {
                format!("It ties with {rivals}, so chance decides.")
            }
            None => format!("It ties with {rivals}, so the move order decides."),
        })
    }

    /// Marks the rivals as tied, and gives them and the winner the score that decided.
    pub fn mark(&self, moment: &Moment, candidates: &mut [Candidate]) {
        for candidate in candidates {
            let is_rival = self.rivals.contains(&candidate.square);
            if is_rival {
                candidate.standing = Standing::Tied;
            }
            if let Some(decider) = self.decider
                && (is_rival || candidate.square == self.winner)
            {
                candidate.tie_score = Some(score(moment, decider.term, candidate.square));
            }
        }
    }
}

/// Gives each candidate its score by the rule's first term.
pub fn show_scores(moment: &Moment, rule: Rule, candidates: &mut [Candidate]) {
    for candidate in candidates {
        candidate.badge = Badge::Score(score(moment, rule.preferences()[0].term, candidate.square));
    }
}

/// The choice that a greedy walk makes next. A random tie-break is read from the next step.
fn greedy_choice(moment: &Moment) -> Option<Choice> {
    let rule = moment.method.rule_in_use()?;
    let candidates = moment.candidates();
    let winner = match candidates.iter().find(|candidate| candidate.standing == Standing::Chosen) {
        Some(chosen) => chosen.square,
        None if moment.method.breaks_ties_at_random() => return None,
        None => moment.here().after(*moment.moves_in_order().first()?),
    };
    Some(Choice::new(moment, rule, winner, candidates.iter().map(|candidate| candidate.square)))
}

/// Where a greedy walk goes next, and why.
pub fn sentences(moment: &Moment) -> Vec<String> {
    let mut sentences = vec![next_move(moment)];
    if let Some(choice) = greedy_choice(moment)
        && let Some(tie) = choice.tie(moment)
    {
        sentences.push(tie);
    }
    sentences
}

/// Where the rule sends the knight from its square.
pub fn next_move(moment: &Moment) -> String {
    let here = moment.name(moment.here());
    match (&moment.candidates()[..], greedy_choice(moment)) {
        ([], _) => moment.why_no_move(),
        ([only], _) => format!("From {here} the only move is to {}.", moment.name(only.square)),
        (_, Some(choice)) => format!("From {here} the knight will go to {}.", choice.in_words(moment)),
        (_, None) => format!("From {here} the knight needs a square with the fewest exits."),
    }
}

/// The open moves with their scores.
pub fn marks(moment: &Moment) -> Marks {
    let mut marks = moment.marks();
    if let Some(choice) = greedy_choice(moment) {
        show_scores(moment, choice.rule, &mut marks.candidates);
        choice.mark(moment, &mut marks.candidates);
    }
    marks
}
