//! The sentence above the board, and passing messages over it.

use egui::text::LayoutJob;
use egui::{
    Align, Align2, Area, Frame, Id, Label, Layout, Margin, ProgressBar, Rect, RichText, Sense, TextFormat,
    Ui, Vec2, vec2,
};

use super::Actions;
use super::icons::Icon;
use super::theme::{self, Paint};
use super::widgets::IconButton;
use crate::state::{Action, FileAction, State, Status, Tone};

/// How long good news stays, in seconds. Bad news stays until it is dismissed.
const GOOD_NEWS_TIME: f64 = 5.0;

pub fn show(ui: &mut Ui, status: &Status) {
    let (top, palette) = (ui.cursor().top(), theme::palette(ui));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.horizontal(|ui| {
            badge(ui, status.tone, 20.0);
            let mut line = LayoutJob::default();
            let format =
                |font, colour| TextFormat { valign: Align::Center, ..TextFormat::simple(font, colour) };
            line.append(
                &status.headline,
                0.0,
                format(theme::strong(theme::HEADLINE), theme::tone_colour(ui, status.tone)),
            );
            line.append(
                &format!("  {}", status.facts),
                2.0,
                format(theme::regular(theme::BODY), palette.faint_text.paint()),
            );
            ui.add(Label::new(line).wrap());
        });
        if !status.remark.is_empty() {
            ui.add(Label::new(&status.remark).wrap());
        }
    });
    // Room for a remark is always kept, so that the board does not jump when one comes.
    let kept = if ui.available_width() < 560.0 { 92.0 } else { 70.0 };
    ui.add_space((top + kept - ui.cursor().top()).max(0.0));
}

/// The sign of a tone, so that it is never told by colour alone.
pub fn badge(ui: &mut Ui, tone: Tone, side: f32) {
    if let Some(icon) = Icon::of(tone) {
        let (rect, _) = ui.allocate_exact_size(Vec2::splat(side), Sense::hover());
        ui.painter().circle_filled(rect.center(), side / 2.0, theme::tone_colour(ui, tone));
        icon.paint(ui.painter(), rect.center(), side * 0.24, theme::palette(ui).on_accent.paint());
    }
}

/// Shows file work in progress, or the latest notice, at the foot of `area`.
pub fn show_notices(ui: &Ui, area: Rect, state: &State, actions: &mut Actions) {
    let (ctx, shown_since) = (ui.ctx(), Id::unique("notice time"));
    let toast = |contents: &mut dyn FnMut(&mut Ui)| {
        let frame = Frame::popup(ui.style()).inner_margin(Margin::symmetric(14, 10));
        Area::new(Id::unique("notice"))
            .pivot(Align2::CENTER_BOTTOM)
            .fixed_pos(area.center_bottom() - vec2(0.0, 36.0))
            .show(ctx, |ui| {
                ui.set_max_width((area.width() - 24.0).min(620.0));
                frame.show(ui, |ui| ui.horizontal(contents));
            });
    };

    if let Some((doing, done)) = state.files.progress() {
        ctx.request_repaint_after_secs(0.05);
        toast(&mut |ui| {
            ui.label(&doing);
            ui.add(
                ProgressBar::new(done)
                    .desired_width(140.0)
                    .desired_height(8.0)
                    .fill(theme::palette(ui).accent.paint()),
            )
            .accessible_name("Progress");
            actions.extend(ui.button("Cancel").clicked().then_some(FileAction::Cancel.into()));
        });
    } else if let Some(notice) = &state.notice {
        toast(&mut |ui| {
            badge(ui, notice.tone, 20.0);
            let room = vec2(ui.available_width() - 36.0, 20.0);
            ui.allocate_ui_with_layout(room, Layout::top_down(Align::Min), |ui| {
                ui.add(Label::new(RichText::new(&notice.text)).wrap())
            });
            let dismiss = IconButton { side: 24.0, ..IconButton::new(Icon::Cross, "Dismiss") };
            actions.extend(ui.add(dismiss).clicked().then_some(Action::Notify(None)));
        });
        if notice.tone == Tone::Success {
            let now = ui.input(|input| input.time);
            let left = GOOD_NEWS_TIME - (now - ctx.data_mut(|data| *data.get_temp_mut_or(shown_since, now)));
            ctx.request_repaint_after_secs(left.max(0.0) as f32);
            actions.extend((left <= 0.0).then_some(Action::Notify(None)));
            return;
        }
    }
    ctx.data_mut(|data| data.remove::<f64>(shown_since));
}
