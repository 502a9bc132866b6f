//! Whether the pointer is in use, or has only been left lying over the board.

use egui::{Event, Ui};

/// In a presentation, a pointer that has been still for this many seconds is at rest.
const TIME_TO_REST: f64 = 3.0;

/// When the pointer last did something, unless a key has been pressed since.
#[derive(Default)]
pub struct PointerActivity {
    used_at: Option<f64>,
}

impl PointerActivity {
    /// Takes in this frame's input, and returns whether the pointer is in use.
    pub fn update(&mut self, ui: &Ui, presenting: bool) -> bool {
        let now = ui.input(|input| input.time);
        // Shortcuts have been taken out of the other list of events by now.
        for event in ui.input(|input| input.raw.events.clone()) {
            match event {
                Event::PointerMoved(_) | Event::PointerButton { .. } | Event::MouseWheel { .. } => {
                    self.used_at = Some(now);
                }
                Event::Key { pressed: true, .. } => self.used_at = None,
                _ => {}
            }
        }
        let Some(used_at) = self.used_at else { return false };
        if !presenting {
            return true;
        }
        let time_left = used_at + TIME_TO_REST - now;
        if time_left > 0.0 {
            ui.ctx().request_repaint_after_secs(time_left as f32);
        }
        time_left > 0.0
    }
}
