//! Transfers take turns.

use std::collections::VecDeque;

use super::transfer::{Done, Transfer};
use crate::job::Waker;
use crate::state::{Action, DocumentId, Pending};
use crate::words::listed;

/// The transfer under way, and those behind it.
#[derive(Default)]
pub struct Queue {
    transfers: VecDeque<Transfer>,
    /// What is to be done once every transfer has succeeded.
    pub waiting: Option<Pending>,
}

/// How the queue stands, for the user.
pub struct Progress {
    /// What is being done, and what comes after it.
    pub text: String,
    /// From 0 to 1, unless that cannot be known.
    pub done: Option<f32>,
    /// Whether a Save is waiting for a search, and could write the path so far instead.
    pub can_settle: bool,
}

impl Queue {
    pub fn push(&mut self, transfer: Transfer) {
        self.transfers.push_back(transfer);
    }

    pub fn current(&self) -> Option<&Transfer> {
        self.transfers.front()
    }

    /// Puts another transfer in place of the one under way.
    pub fn replace_current(&mut self, transfer: Transfer) {
        self.transfers.pop_front();
        self.transfers.push_front(transfer);
    }

    /// Cancels the transfer under way, and what was waiting for all to succeed. The others go on.
    pub fn cancel_current(&mut self) {
        self.transfers.pop_front();
        self.waiting = None;
    }

    pub fn cancel_reading(&mut self) {
        self.transfers.retain(|transfer| !transfer.is_reading());
    }

    pub fn is_writing(&self) -> bool {
        self.transfers.iter().any(|transfer| !transfer.is_reading())
    }

    pub fn is_saving(&self, document: DocumentId) -> bool {
        self.transfers.iter().flat_map(|transfer| &transfer.saves).any(|saving| saving.id == document)
    }

    /// Keeps the first transfer going. Once it has ended, gives what it did or why it failed.
    pub fn poll(&mut self, waker: &Waker) -> Option<Result<Done, String>> {
        let result = self.transfers.front_mut()?.poll(waker)?;
        self.transfers.pop_front();
        if result.is_err() {
            // What is opened next would hide the message.
            self.cancel_reading();
            self.waiting = None;
        }
        Some(result)
    }

    /// The transfer under way in words, and then whatever is to follow it.
    pub fn describe(&self) -> Option<String> {
        let doing = self.current()?.doing();
        let mut later: Vec<String> = self.transfers.iter().skip(1).map(Transfer::to_do).collect();
        if let Some(pending) = &self.waiting {
            let is_quitting = matches!(pending.actions[..], [Action::Quit]);
            later.push(if is_quitting { "quit" } else { "go on" }.to_owned());
        }
        if later.is_empty() {
            return Some(doing);
        }
        Some(format!("{doing}. Next: {}.", listed(later)))
    }
}
