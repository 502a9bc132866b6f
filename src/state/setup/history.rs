//! Undo and redo.

use std::collections::VecDeque;

const MOST_REMEMBERED: usize = 100;

/// The earlier and later versions of a value.
pub struct History<T> {
    past: VecDeque<T>,
    future: Vec<T>,
}

impl<T> Default for History<T> {
    fn default() -> Self {
        Self { past: VecDeque::new(), future: Vec::new() }
    }
}

impl<T> History<T> {
    /// Remembers the version that a change has just replaced.
    pub fn record(&mut self, old: T) {
        if self.past.len() == MOST_REMEMBERED {
            self.past.pop_front();
        }
        self.past.push_back(old);
        self.future.clear();
    }

    /// Supplies an earlier version, if none is remembered.
    pub fn extend_past(&mut self, earlier: T) {
        if self.past.is_empty() {
            self.past.push_back(earlier);
        }
    }

    /// The version that Undo would bring back.
    pub fn previous(&self) -> Option<&T> {
        self.past.back()
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    /// Puts the previous version in place of `current`, and returns whether there was one.
    pub fn undo(&mut self, current: &mut T) -> bool {
        let Some(old) = self.past.pop_back() else { return false };
        self.future.push(std::mem::replace(current, old));
        true
    }

    /// The opposite of [`Self::undo`].
    pub fn redo(&mut self, current: &mut T) -> bool {
        let Some(new) = self.future.pop() else { return false };
        self.past.push_back(std::mem::replace(current, new));
        true
    }
}
