//! The middle of the window: the status, the board or boards, and a legend.

use egui::{FontId, Frame, Margin, Panel, RichText, ScrollArea, TextStyle, Ui, UiBuilder};

use super::{code, status};
use crate::gui::board::{BoardView, legend};
use crate::gui::modes::{count, race};
use crate::gui::{Actions, theme};
use crate::state::{Mode, State};

/// The narrowest and widest column of words beside a presented board.
const COLUMN_WIDTHS: [f32; 2] = [240.0, 420.0];

/// One view for each board that can be on stage.
#[derive(Default)]
pub struct Stage {
    boards: [BoardView; 4],
}

impl Stage {
    /// With `explaining`, no right panel is there to say what each step does.
    pub fn show(&mut self, ui: &mut Ui, state: &State, explaining: bool, actions: &mut Actions) {
        if state.presenting {
            ui.style_mut().text_styles.insert(TextStyle::Small, theme::regular(15.0));
        }
        if let Some(width) = column_width(ui, state) {
            let column = Panel::left("words").resizable(false).show_separator_line(false).exact_size(width);
            column.frame(Frame::new().inner_margin(12)).show(ui, |ui| presented_words(ui, state, actions));
        } else {
            words(ui, state, explaining, actions);
        }

        if let Some(race) = &state.race {
            foot(ui, "race table", |ui| race::table(ui, race, actions));
            let rects =
                race::lanes(ui.available_rect_before_wrap(), race.lanes.len(), state.setup.board.size());
            for (lane, ((entrant, run), rect)) in race.lanes.iter().zip(rects).enumerate() {
                ui.scope_builder(UiBuilder::new().max_rect(rect), |ui| {
                    race::caption(ui, *entrant, run);
                    self.boards[lane].show(ui, state, lane, state.scene_of(run), actions);
                });
            }
        } else {
            let scene = state.scene();
            if let Some(overlay) = &scene.overlay {
                foot(ui, "legend", |ui| legend::show(ui, &overlay.legend()));
            }
            self.boards[0].show(ui, state, 0, scene, actions);
        }
    }
}

/// On a projector the words stand beside the board, which then has the whole height.
fn column_width(ui: &Ui, state: &State) -> Option<f32> {
    let [narrowest, widest] = COLUMN_WIDTHS;
    let (size, spare) = (state.setup.board.size(), ui.available_width() - ui.available_height() - 40.0);
    let fits = spare >= narrowest && state.race.is_none() && size.cols() <= 2 * size.rows();
    (state.presenting && (fits || shows_code(state))).then(|| spare.clamp(narrowest + 50.0, widest))
}

fn shows_code(state: &State) -> bool {
    state.mode == Mode::Solve && state.settings.presented_code
}

fn presented_words(ui: &mut Ui, state: &State, actions: &mut Actions) {
    let strategy = state.strategy_shown().filter(|_| shows_code(state));
    let [body, heading] = if strategy.is_some() { [16.0, 21.0] } else { [19.0, 26.0] };
    ui.style_mut().text_styles.extend([
        (TextStyle::Body, theme::regular(body)),
        (TextStyle::Heading, theme::strong(heading)),
        (TextStyle::Monospace, FontId::monospace(14.0)),
    ]);
    if let Some(strategy) = strategy {
        foot(ui, "code", |ui| {
            ui.spacing_mut().item_spacing.y = 3.0;
            Frame::new().inner_margin(Margin::symmetric(6, 0)).show(ui, |ui| {
                code::algorithm(ui, state, strategy);
                code::stack(ui, state, 3);
            });
        });
    }
    ScrollArea::vertical().show(ui, |ui| {
        // The status names an opened tour, but not a demonstration.
        if state.mode == Mode::Solve && state.strategy_shown().is_some() && !state.info().title.is_empty() {
            let title = RichText::new(state.info().heading()).font(theme::strong(body + 1.0));
            ui.label(title.color(ui.visuals().hyperlink_color));
        }
        words(ui, state, true, actions);
    });
}

fn words(ui: &mut Ui, state: &State, explaining: bool, actions: &mut Actions) {
    if let Some(counting) = state.counting.as_ref().filter(|_| state.mode == Mode::Count) {
        status::show(ui, state, explaining, 0.0, actions);
        count::figure(ui, counting, actions);
    } else {
        // Room for a remark is always kept, so that the board does not jump when one comes.
        let lines = match ui.available_size() {
            size if size.y < 330.0 => 1.0,
            size if size.x < 560.0 => 3.5,
            _ => 2.5,
        };
        let least_height = 29.0 + 18.0 * lines;
        status::show(ui, state, explaining, least_height, actions);
    }
}

/// A strip along the bottom, as tall as its contents.
fn foot(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().inner_margin(Margin::symmetric(0, 4));
    Panel::bottom(name).resizable(false).show_separator_line(false).frame(frame).show(ui, contents);
}
