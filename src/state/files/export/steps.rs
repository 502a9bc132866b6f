//! The frames of a search, read off its timeline.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use crate::file::{Animation, Options};
use crate::state::{Context, Mode, Transport};
use crate::stop::{Stopped, Watch};

/// In hundredths of a second: long enough to follow a step.
const FRAME_TIME: u16 = 40;

/// Some steps of a [recording](Mode::recording).
#[derive(Clone)]
pub struct Steps {
    /// The preview and the export take turns with it.
    recording: Arc<Mutex<(Box<dyn Mode>, Context)>>,
    steps: Vec<u64>,
}

impl Steps {
    pub fn new(recording: Box<dyn Mode>, context: Context, steps: Vec<u64>) -> Self {
        Self { recording: Arc::new(Mutex::new((recording, context))), steps }
    }

    pub fn keep_first(&mut self) {
        self.steps.truncate(1);
    }

    /// A frame for each step.
    pub fn draw(self, options: Options, watch: &mut impl Watch) -> Result<Animation, Stopped> {
        let (mode, context) = &mut *self.recording.lock().unwrap_or_else(PoisonError::into_inner);
        let mut frames = Vec::new();
        let mut size = None;
        for &step in &self.steps {
            mode.control(Transport::Jump(step), context);
            // Each turn does a frame's worth of work, so a long jump takes several.
            while mode.describe(context).is_moving {
                watch.check()?;
                mode.advance(Duration::ZERO, context);
            }
            let page = super::page(mode.as_ref(), mode.panes(context), context);
            let size = *size.get_or_insert_with(|| page.size(options.pixels));
            frames.push(page.draw(size, options.print));
        }
        Ok(Animation { frames, frame_time: FRAME_TIME })
    }
}
