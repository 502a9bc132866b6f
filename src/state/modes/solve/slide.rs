//! The pseudocode and the stack, for an exported picture.

use super::Solve;
use crate::picture::{Figures, Listing, Look};
use crate::state::{Context, Mode, Run};

/// The stack's box always has room for this many entries, so that it holds still in an animation.
const STACK_DEPTH: usize = 6;
const LEAST_COLUMNS: usize = 36;

/// The strategy's pseudocode with the present line lit, and the top of its stack if it keeps one.
pub fn code(solve: &Solve, context: &Context) -> Option<Figures<'static>> {
    let method = solve.method(context)?;
    if context.settings.look != Look::Board {
        return None;
    }
    let about = method.strategy.about();
    let now = solve.run().and_then(Run::beat);
    let mut code =
        Listing { heading: about.name, lines: Vec::new(), lit: Vec::new(), columns: LEAST_COLUMNS };
    for (index, (text, beats)) in (about.pseudocode)(&method).into_iter().enumerate() {
        code.columns = code.columns.max(text.chars().count());
        code.lines.push(text.to_owned());
        if now.is_some_and(|now| beats.contains(&now)) {
            code.lit.push(index);
        }
    }

    let board = &context.tour().setup.board;
    let stack = solve.run().and_then(|run| run.stack(board, solve.describe(context).notation, STACK_DEPTH));
    let Some(stack) = stack else { return Some(Figures::OneAboveAnother(vec![Box::new(code)])) };
    let lines = stack.padded_lines(STACK_DEPTH);
    let stack = Listing { heading: stack.heading, lines, lit: vec![0], columns: code.columns };
    Some(Figures::OneAboveAnother(vec![Box::new(code), Box::new(stack)]))
}
