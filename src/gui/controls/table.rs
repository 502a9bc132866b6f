//! The window's one kind of table, and a mode's results in it.

use egui::text::{LayoutJob, TextWrapping};
use egui::{
    Align2, Button, Color32, Frame, Margin, Rect, Response, Role, ScrollArea, Sense, StrokeKind, Ui,
    WidgetInfo, pos2, vec2,
};

use crate::gui::Actions;
use crate::gui::command::with_system_keys;
use crate::gui::theme::{self, Paint};
use crate::gui::widgets::{self, Icon};
use crate::state::{Action, Table, Tone};

/// The space on each side of a cell's text.
const PADDING: f32 = 5.0;
const BADGE_SIDE: f32 = 14.0;

/// How a table is laid out. Its headings and its rows are then added one below the other.
pub struct TableView {
    pub columns: Vec<Column>,
    pub text_size: f32,
    pub row_height: f32,
}

pub struct Column {
    pub name: &'static str,
    /// Only its ratio to the other columns' widths counts.
    pub width: f32,
    pub is_right_aligned: bool,
}

/// One line of text. If it is too long, its end is cut off.
pub enum Cell {
    Plain(String),
    Faint(String),
    Coloured(Tone, String),
    /// The tone's badge stands before the text.
    Badged(Tone, String),
    /// It loses its middle instead, since either end may tell it from the others.
    Path(String),
}

/// A row that can be clicked.
pub struct Choice {
    pub cells: Vec<Cell>,
    /// The whole row in words, for screen readers.
    pub name: String,
    pub is_selected: bool,
    pub has_tooltip: bool,
}

/// The box round a table.
pub fn frame(ui: &Ui) -> Frame {
    let fill = theme::palette(ui).panel.paint();
    Frame::new().fill(fill).corner_radius(theme::RADIUS + 2).inner_margin(Margin::symmetric(10, 8))
}

/// A mode's results, with a button that copies them. The columns are a name, an outcome, and numbers.
pub fn show(ui: &mut Ui, table: &Table, actions: &mut Actions) {
    const BUTTON_WIDTH: f32 = 54.0;
    const OUTCOME: usize = 1;
    let mut view = TableView { columns: Vec::new(), text_size: 13.0, row_height: 21.0 };
    for (index, &name) in table.columns.iter().enumerate() {
        let width = if index == 0 { 1.5 } else { 1.0 };
        view.columns.push(Column { name, width, is_right_aligned: index > OUTCOME });
    }
    frame(ui).show(ui, |ui| {
        ui.set_min_width(ui.available_width());
        ui.scope(|ui| {
            ui.set_max_width(ui.available_width() - BUTTON_WIDTH - PADDING);
            ui.spacing_mut().item_spacing.y = 0.0;
            view.headings(ui);
            for (tone, texts) in &table.rows {
                let mut cells: Vec<Cell> = texts.iter().cloned().map(Cell::Plain).collect();
                cells[OUTCOME] = Cell::Coloured(*tone, texts[OUTCOME].clone());
                view.row(ui, &cells);
            }
        });
        let size = vec2(BUTTON_WIDTH, theme::CONTROL_HEIGHT);
        let corner = Align2::RIGHT_CENTER.align_size_within_rect(size, ui.min_rect());
        if ui
            .place(corner, Button::new("Copy"))
            .on_hover_text(with_system_keys(ui, "Copy the table (Ctrl+C)"))
            .clicked()
        {
            actions.push(Action::Copy(table.tabbed()));
        }
    });
}

impl TableView {
    pub fn headings(&self, ui: &mut Ui) {
        let cells: Vec<Cell> = self.columns.iter().map(|column| Cell::Faint(column.name.into())).collect();
        self.row(ui, &cells);
    }

    /// Headings that are buttons, with an arrow on the column `sorted_by`. Returns the one that was clicked.
    pub fn sorting_headings(&self, ui: &mut Ui, sorted_by: usize, is_reversed: bool) -> Option<usize> {
        let palette = theme::palette(ui);
        let (id, line) = ui.allocate_space(vec2(ui.available_width(), self.row_height));
        let mut clicked = None;
        for (index, (column, rect)) in self.places(line).into_iter().enumerate() {
            let response = ui.interact(rect, id.with(index), Sense::click());
            let name = format!("Sort by {}", column.name.to_lowercase());
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &name));
            if response.clicked() {
                clicked = Some(index);
            }
            if response.hovered() {
                ui.painter().rect_filled(rect, 4, palette.control.paint());
            }
            let (text, _) = self.paint(ui, column, rect, &Cell::Faint(column.name.into()));
            if index == sorted_by {
                let icon = if is_reversed { Icon::Down } else { Icon::Up };
                icon.paint(ui.painter(), text.right_center() + vec2(9.0, 0.0), 3.5, palette.text.paint());
            }
            widgets::focus_ring(ui, &response);
        }
        ui.painter().hline(line.x_range(), line.bottom() + 2.0, (1.0, palette.border.paint()));
        clicked
    }

    /// A row that is only read. Each cell is a label.
    pub fn row(&self, ui: &mut Ui, cells: &[Cell]) {
        let (id, line) = ui.allocate_space(vec2(ui.available_width(), self.row_height));
        for (index, ((column, rect), cell)) in self.places(line).into_iter().zip(cells).enumerate() {
            let (text, is_cut) = self.paint(ui, column, rect, cell);
            let response = ui.interact(text, id.with(index), Sense::hover());
            response.widget_info(|| WidgetInfo::labeled(Role::Label, true, cell.text()));
            if is_cut {
                response.on_hover_text(cell.text());
            }
        }
    }

    /// Fills the room that is left with `count` rows, and returns the one that was clicked.
    ///
    /// `choice_at` is asked only for the rows in view. The row `revealed` is scrolled into view.
    pub fn choices(
        &self,
        ui: &mut Ui,
        count: usize,
        revealed: Option<usize>,
        choice_at: &dyn Fn(usize) -> Option<Choice>,
    ) -> Option<usize> {
        let mut clicked = None;
        self.scrolling_rows(ui, count, revealed, &mut |ui, index| {
            if let Some(choice) = choice_at(index)
                && self.choice(ui, &choice).clicked()
            {
                clicked = Some(index);
            }
        });
        clicked
    }

    /// Like [`Self::choices`], where each cell can be clicked and has a name. Cells are `(row, column)`.
    pub fn grid(
        &self,
        ui: &mut Ui,
        count: usize,
        selected: Option<(usize, usize)>,
        reveals_selected: bool,
        cells_at: &dyn Fn(usize) -> Vec<(Cell, String)>,
    ) -> Option<(usize, usize)> {
        let palette = theme::palette(ui);
        let revealed = if reveals_selected { selected.map(|(row, _)| row) } else { None };
        let mut clicked = None;
        self.scrolling_rows(ui, count, revealed, &mut |ui, row| {
            let (id, line) = ui.allocate_space(vec2(ui.available_width(), self.row_height));
            for (index, ((column, rect), (cell, name))) in
                self.places(line).into_iter().zip(cells_at(row)).enumerate()
            {
                let is_selected = selected == Some((row, index));
                let response = ui.interact(rect, id.with(index), Sense::CLICK);
                response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, &name));
                if is_selected {
                    ui.painter().rect(
                        rect,
                        4,
                        palette.selected.paint(),
                        (1.5, palette.accent.paint()),
                        StrokeKind::Inside,
                    );
                } else if response.hovered() {
                    ui.painter().rect_filled(rect, 4, palette.control.paint());
                }
                self.paint(ui, column, rect, &cell);
                if response.on_hover_text(name).clicked() {
                    clicked = Some((row, index));
                }
            }
        });
        clicked
    }

    /// Has `row` add each of the rows that are in view.
    fn scrolling_rows(
        &self,
        ui: &mut Ui,
        count: usize,
        revealed: Option<usize>,
        row: &mut dyn FnMut(&mut Ui, usize),
    ) {
        ui.spacing_mut().item_spacing.y = 0.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, self.row_height, count, |ui, in_view| {
            if let Some(index) = revealed {
                let top = ui.cursor().top() + (index as f32 - in_view.start as f32) * self.row_height;
                let line = Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + self.row_height);
                ui.scroll_to_rect(line, None);
            }
            for index in in_view {
                row(ui, index);
            }
        });
    }

    fn choice(&self, ui: &mut Ui, choice: &Choice) -> Response {
        let palette = theme::palette(ui);
        let (line, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), self.row_height), Sense::CLICK);
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, choice.is_selected, &choice.name));
        if choice.is_selected {
            ui.painter().rect_filled(line, 4, palette.selected.paint());
        } else if response.hovered() {
            ui.painter().rect_filled(line, 4, palette.control.paint());
        }
        for ((column, rect), cell) in self.places(line).into_iter().zip(&choice.cells) {
            self.paint(ui, column, rect, cell);
        }
        if choice.has_tooltip { response.on_hover_text(&choice.name) } else { response }
    }

    /// Each column, and its part of a line.
    fn places(&self, line: Rect) -> Vec<(&Column, Rect)> {
        let total_width: f32 = self.columns.iter().map(|column| column.width).sum();
        let mut places = Vec::new();
        let mut left = line.left();
        for column in &self.columns {
            let right = left + line.width() * column.width / total_width;
            places.push((column, Rect::from_x_y_ranges(left..=right, line.y_range())));
            left = right;
        }
        places
    }

    /// Paints a cell. Returns where its text lies, and whether its end is cut off.
    fn paint(&self, ui: &Ui, column: &Column, rect: Rect, cell: &Cell) -> (Rect, bool) {
        let mut room = rect.shrink2(vec2(PADDING, 0.0));
        let mut text = cell.text().to_owned();
        let mut ink = theme::palette(ui).text.paint();
        match *cell {
            Cell::Plain(_) => {}
            Cell::Faint(_) => ink = theme::palette(ui).faint_text.paint(),
            Cell::Coloured(tone, _) => ink = theme::tone_colour(ui, tone),
            Cell::Badged(tone, _) => {
                let centre = pos2(room.left() + BADGE_SIDE / 2.0, room.center().y);
                widgets::paint_badge(ui, tone, centre, BADGE_SIDE);
                room.min.x += BADGE_SIDE + PADDING;
            }
            Cell::Path(_) => text = self.without_middle(ui, text, room.width()),
        }
        let mut job = LayoutJob::simple_singleline(text, theme::regular(self.text_size), ink);
        job.wrap = TextWrapping::truncate_at_width(room.width());
        let galley = ui.painter().layout_job(job);
        let align = if column.is_right_aligned { Align2::RIGHT_CENTER } else { Align2::LEFT_CENTER };
        let place = align.align_size_within_rect(galley.size(), room);
        let is_cut = galley.elided;
        ui.painter().galley(place.min, galley, ink);
        (place, is_cut)
    }

    /// The text, with as much of its middle left out as makes it fit `width`.
    fn without_middle(&self, ui: &Ui, text: String, width: f32) -> String {
        let font = theme::regular(self.text_size);
        let full_width = ui.painter().layout_no_wrap(text.clone(), font, Color32::WHITE).size().x;
        if full_width <= width.max(0.0) {
            return text;
        }
        let letters: Vec<char> = text.chars().collect();
        let share_kept = (width - 1.4 * self.text_size) / full_width;
        let half = (letters.len() as f32 * share_kept / 2.0) as usize;
        let beginning: String = letters[..half].iter().collect();
        let ending: String = letters[letters.len() - half..].iter().collect();
        format!("{beginning}…{ending}")
    }
}

impl Cell {
    fn text(&self) -> &str {
        match self {
            Self::Plain(text) | Self::Faint(text) | Self::Path(text) => text,
            Self::Coloured(_, text) | Self::Badged(_, text) => text,
        }
    }
}
