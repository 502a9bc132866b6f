//! The one way in which work is kept in step with a document.

use crate::job;

/// Work of type `W`, which holds only as long as its subject `S` stays the same.
pub struct Derived<S, W> {
    /// What the work was started for. A subject that calls for no work is remembered too.
    subject: Option<S>,
    work: Option<W>,
}

impl<S, W> Default for Derived<S, W> {
    fn default() -> Self {
        Self { subject: None, work: None }
    }
}

impl<S: PartialEq, W: Send + 'static> Derived<S, W> {
    /// Drops work for any other subject. Then, if work is wanted and none has begun, starts it.
    pub fn follow(&mut self, subject: S, is_wanted: bool, start: impl FnOnce(&S) -> Option<W>) {
        if self.subject.as_ref() != Some(&subject) {
            self.clear();
        }
        if is_wanted && self.subject.is_none() {
            self.work = start(&subject);
            self.subject = Some(subject);
        }
    }

    /// Other work for the same subject, made from this one's.
    pub fn map(&self, change: impl FnOnce(&W) -> W) -> Self
    where
        S: Clone,
    {
        Self { subject: self.subject.clone(), work: self.work.as_ref().map(change) }
    }

    /// Drops the work, which cancels it. It starts afresh when it is next wanted.
    pub fn clear(&mut self) {
        self.subject = None;
        self.replace(None);
    }

    /// Puts other work for the same subject in its place.
    pub fn replace(&mut self, work: Option<W>) {
        if let Some(old) = std::mem::replace(&mut self.work, work) {
            job::discard(old);
        }
    }

    pub fn get(&self) -> Option<&W> {
        self.work.as_ref()
    }

    pub fn get_mut(&mut self) -> Option<&mut W> {
        self.work.as_mut()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn work_starts_when_wanted_and_lasts_as_long_as_its_subject() {
        let mut derived = Derived::default();
        let mut starts = 0;
        let mut follow = |subject: char, is_wanted: bool| {
            derived.follow(subject, is_wanted, |_| {
                starts += 1;
                Some(starts)
            });
            derived.get().copied()
        };
        assert_eq!(follow('a', false), None);
        assert_eq!(follow('a', true), Some(1));
        assert_eq!(follow('a', false), Some(1));
        assert_eq!(follow('b', true), Some(2));
        assert_eq!(follow('a', false), None);
        assert_eq!(follow('b', true), Some(3));
    }
}
