//! The strip by pointer and by keyboard.

use egui::{Align2, Button, Key, Modifiers, PointerButton, Pos2, Response, RichText, Ui, vec2};

use super::keys::take_keyboard;
use super::pointer::wheel;
use crate::gui::focus::{presses, zoom_presses};
use crate::gui::{Actions, theme};
use crate::picture::Strip;
use crate::state::{Transport, TreeAction};

const ALL_STEPS: TreeAction = TreeAction::ShowSteps { first: 0, count: u64::MAX };
/// An arrow key moves by one of this many parts of the strip, and with Shift by ten.
const KEY_PARTS: f64 = 100.0;

fn share_under(pointer: Pos2, response: &Response) -> f64 {
    f64::from((pointer.x - response.rect.left()) / response.rect.width()).clamp(0.0, 1.0)
}

pub fn step_under(pointer: Pos2, response: &Response, strip: &Strip) -> u64 {
    strip.step_at(share_under(pointer, response))
}

/// A click or a drag scrubs, the wheel zooms, and a drag with another button pans.
pub fn read(ui: &Ui, response: &Response, strip: &Strip, actions: &mut Actions) {
    if let Some(pointer) = response.interact_pointer_pos()
        && (response.clicked_by(PointerButton::Primary) || response.dragged_by(PointerButton::Primary))
    {
        actions.push(Transport::Jump(step_under(pointer, response, strip)).into());
    } else if let Some(pointer) = response.interact_pointer_pos().or(response.hover_pos()) {
        let (factor, sideways) = wheel(ui);
        let pan = (sideways + f64::from(response.drag_delta().x)) / f64::from(response.rect.width());
        if factor != 1.0 || pan != 0.0 {
            actions.push(zoomed(strip, factor, share_under(pointer, response), pan).into());
        }
    }
    if take_keyboard(ui, response, actions) {
        read_keys(ui, strip, actions);
    }
}

fn read_keys(ui: &Ui, strip: &Strip, actions: &mut Actions) {
    let parts = |modifiers| presses(ui, modifiers, Key::ArrowRight) - presses(ui, modifiers, Key::ArrowLeft);
    let parts = 10 * parts(Modifiers::SHIFT) + parts(Modifiers::NONE);
    if parts != 0 {
        let stride = (strip.step_count() / KEY_PARTS).ceil() as i64;
        actions.push(Transport::Jump(strip.now.saturating_add_signed(stride * i64::from(parts))).into());
    }
    let zoom = zoom_presses(ui);
    if zoom != 0 {
        actions.push(zoomed(strip, 2_f64.powi(zoom), strip.share_before(strip.now), 0.0).into());
    }
    if presses(ui, Modifiers::NONE, Key::Num0) > 0 {
        actions.push(ALL_STEPS.into());
    }
}

/// Zooms round the step that lies `anchor` of the way across, and pans by a share of the width.
fn zoomed(strip: &Strip, factor: f64, anchor: f64, pan: f64) -> TreeAction {
    let old_count = strip.step_count();
    // A small turn of the wheel must not be rounded away.
    let count = if factor < 1.0 { (old_count / factor).ceil() } else { (old_count / factor).floor() };
    let count = count.max(Strip::FEWEST_STEPS as f64);
    let first = *strip.steps.start() as f64 + anchor * (old_count - count) - pan * count;
    TreeAction::ShowSteps { first: first.round() as u64, count: count as u64 }
}

/// A button in the corner of a strip that is zoomed in.
pub fn offer_whole(ui: &mut Ui, response: &Response, actions: &mut Actions) {
    let rect = Align2::RIGHT_BOTTOM.anchor_size(response.rect.right_top() - vec2(0.0, 3.0), vec2(72.0, 20.0));
    ui.spacing_mut().button_padding = vec2(4.0, 0.0);
    if ui.place(rect, Button::new(RichText::new("All steps").size(theme::SMALL))).clicked() {
        actions.push(ALL_STEPS.into());
    }
}
