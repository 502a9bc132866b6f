//! Boards and figures laid out as a picture, with the words that belong to them.

use kurbo::{Size as Extent, Vec2};

use super::canvas::outline;
use super::text::wrapped;
use super::view::LABEL_CHARACTER_WIDTH;
use super::{
    Canvas, Colour, Drawing, Figure, Legend, Medium, Palette, Pen, Point, PosterPalette, Rect, Scene,
    SvgCanvas, Text, View, printable,
};
use crate::words::shortened;

/// Everything round the boards is measured in units, of which the greatest width has this many.
const UNITS: f64 = 45.0;
/// In units: the height of a line of small text, and the margin beside any text.
const LINE: f64 = 1.6;
const MARGIN: f64 = 1.0;
/// In units: the margin round a poster's drawing, and the distance of the frame from the paper's edge.
const POSTER_MARGIN: f64 = 3.0;
const FRAME_INSET: f64 = 1.2;
/// A poster's words are this much smaller than on a page.
const POSTER_WORDS_SCALE: f64 = 0.7;

/// Paper is turned on its side if that gives the pictures this much more area.
const GAIN_FOR_LANDSCAPE: f64 = 1.1;

/// What a picture shows.
#[derive(Default)]
pub struct Page<'a> {
    pub title: String,
    /// A line of facts under the title.
    pub caption: String,
    /// What the picture is of, if neither the title nor the caption says so. It is not drawn.
    pub description: String,
    /// Views of one board, each with a name if there are several.
    pub boards: Vec<(String, Scene<'a>)>,
    /// These stand to the right of the boards, or alone.
    pub figures: Vec<Box<dyn Figure + 'a>>,
    /// The part of a lone board that is shown, in board coordinates, if not the whole.
    pub part: Option<Rect>,
    /// Rows of cells to go under the boards, headings first.
    pub table: Vec<Vec<String>>,
    /// Its colours, if it shows a tour's line alone.
    pub poster_palette: PosterPalette,
}

/// How large a page is. All frames of an animation share one.
#[derive(Clone, Copy)]
pub struct PageSize {
    extent: Extent,
    unit: f64,
    /// How many boards stand side by side.
    across: usize,
    /// The share of the width that the boards take. The figures have the rest.
    boards_share: f64,
    /// The area that the boards and the figures take.
    pictured_area: f64,
    /// The sheet of paper that the page is in the middle of, if any.
    sheet: Option<Extent>,
}

impl Page<'_> {
    /// As large as the medium allows. Its shape follows the boards and the words.
    pub fn size(&self, medium: Medium) -> PageSize {
        match medium {
            Medium::Pixels(side) => self.size_within(Extent::new(side.into(), side.into())),
            Medium::Paper(paper) => {
                let portrait = self.size_on(paper.portrait());
                let landscape = self.size_on(paper.landscape());
                let is_wide = landscape.pictured_area > GAIN_FOR_LANDSCAPE * portrait.pictured_area;
                if is_wide { landscape } else { portrait }
            }
        }
    }

    fn size_on(&self, sheet: Extent) -> PageSize {
        let bounds = printable(sheet).size();
        let mut size = self.size_within(bounds);
        size.sheet = Some(sheet);
        if self.is_poster() {
            size.extent = bounds;
        }
        size
    }

    fn size_within(&self, bounds: Extent) -> PageSize {
        let unit = bounds.width / UNITS;
        if self.is_poster() {
            return self.poster_size(bounds, unit);
        }
        let heading = Heading::new(&self.title, &self.caption, unit);
        let legend = self.legend(unit);
        let words_height = heading.height() + legend_height(&legend, unit) + self.table_height(unit);
        let boards_share = self.boards_share();
        let room = Extent::new(boards_share * bounds.width, bounds.height - words_height);

        let mut across = 1;
        for other in 2..=self.boards.len() {
            if self.cell(room, other, unit) >= self.cell(room, across, unit) {
                across = other;
            }
        }
        let one_board = self.squares() * self.cell(room, across, unit) + self.margins(unit);
        let mut pictured = Extent::ZERO;
        if !self.boards.is_empty() {
            pictured = Extent::new(one_board.x * across as f64, one_board.y * self.down(across) as f64);
        }
        if !self.figures.is_empty() {
            let figures_height = (bounds.width - room.width) / self.column_aspect();
            pictured = Extent::new(bounds.width, pictured.height.max(figures_height).min(room.height));
        }

        let table_width = if self.table.is_empty() { 0.0 } else { 0.8 * bounds.width };
        let words_width = heading.width().max(legend.extent.width).max(table_width) + 2.0 * MARGIN * unit;
        let shortest_side = bounds.width / 5.0;
        let width = pictured.width.max(words_width).clamp(shortest_side, bounds.width);
        let height = (pictured.height + words_height).max(shortest_side);
        let extent = Extent::new(width, height).round();
        PageSize { extent, unit, across, boards_share, pictured_area: pictured.area(), sheet: None }
    }

    /// Draws the page, in black on white if it is `for_print`.
    pub fn draw(mut self, size: PageSize, for_print: bool) -> Drawing {
        let mut canvas;
        if let Some(sheet) = size.sheet {
            canvas = SvgCanvas::of_sheet(sheet, &self.description());
            canvas.shift((sheet - size.extent).to_vec2() / 2.0);
        } else {
            canvas = SvgCanvas::new(size.extent.width as u32, size.extent.height as u32, &self.description());
        }
        canvas.obeys_clips = self.part.is_some();
        let palette = self.palette(size, for_print);
        // The colours of a symmetric tour's parts suit only the usual paper.
        let has_one_ink = for_print || (self.is_poster() && self.poster_palette != PosterPalette::default());
        for (_, scene) in &mut self.boards {
            scene.in_ink = has_one_ink;
        }
        self.paint(size, &palette, &mut canvas);
        canvas.into_drawing()
    }

    fn palette(&self, size: PageSize, for_print: bool) -> Palette {
        if self.is_poster() && !for_print {
            self.poster_palette.palette()
        } else if for_print || size.sheet.is_some() {
            Palette::on_paper(for_print)
        } else {
            Palette::LIGHT
        }
    }

    fn paint(&self, size: PageSize, palette: &Palette, canvas: &mut SvgCanvas) {
        let PageSize { extent, unit, across, boards_share, .. } = size;
        let page = extent.to_rect();
        if self.is_poster() {
            self.draw_poster(page, unit, palette, canvas);
            return;
        }
        canvas.rect(page, 0.0, palette.backdrop);

        let heading = Heading::new(&self.title, &self.caption, unit);
        heading.draw(page, palette, canvas);
        let legend = self.legend(unit);
        let table_top = page.y1 - self.table_height(unit);
        let legend_top = table_top - legend_height(&legend, unit);
        legend.draw(Point::new(page.center().x - legend.extent.width / 2.0, legend_top), palette, canvas);
        self.draw_table(Rect { y0: table_top, ..page }, unit, palette, canvas);

        let boards_width = boards_share * page.width();
        let column = Rect::new(boards_width, heading.height(), page.x1, legend_top);
        self.draw_figures(column, unit, palette, canvas);

        let boards_height = legend_top - heading.height();
        let each = Extent::new(boards_width / across as f64, boards_height / self.down(across) as f64);
        for (index, (name, scene)) in self.boards.iter().enumerate() {
            let left = each.width * (index % across) as f64;
            let top = heading.height() + each.height * (index / across) as f64;
            let mut area = Rect::new(
                left + 0.6 * unit,
                top + 1.2 * unit,
                left + each.width - 1.8 * unit,
                top + each.height - 0.2 * unit,
            );
            if !name.is_empty() {
                let text = Text::strong(name, 1.1 * unit, palette.text).shrunk_to(each.width - unit);
                canvas.text(Point::new(left + each.width / 2.0, area.y0 + 0.4 * unit), text);
                area.y0 += LINE * unit;
            }
            scene.draw(&self.zoomed(scene.fit(area, unit)), palette, canvas);
        }
    }

    /// The view of the part that is shown.
    fn zoomed(&self, whole: View) -> View {
        self.part.map_or(whole, |part| whole.zoomed_to(part))
    }

    /// The width of the figures' column divided by its height, when each has its own aspect ratio.
    fn column_aspect(&self) -> f64 {
        let height_for_unit_width: f64 = self.figures.iter().map(|figure| 1.0 / figure.aspect()).sum();
        1.0 / height_for_unit_width
    }

    fn draw_figures(&self, column: Rect, unit: f64, palette: &Palette, canvas: &mut dyn Canvas) {
        // A narrow column beside a board gets smaller labels.
        let text_size = (column.width() / 48.0).clamp(0.55 * unit, 0.8 * unit);
        let mut top = column.y0;
        for figure in &self.figures {
            let height = column.height() * self.column_aspect() / figure.aspect();
            let place = Rect::new(column.x0, top, column.x1, top + height);
            figure.draw(place.inset((-MARGIN * unit, -0.5 * MARGIN * unit)), text_size, palette, canvas);
            top += height;
        }
    }

    fn poster_size(&self, bounds: Extent, unit: f64) -> PageSize {
        let both_margins = 2.0 * POSTER_MARGIN * unit;
        let margins = Extent::new(both_margins, both_margins + self.poster_words_height(unit));
        let drawing = self.largest_drawing(bounds - margins);
        let paper = drawing + margins;
        // The words need their width even under a tall, thin board.
        let extent = Extent::new(paper.width.max(0.8 * bounds.width), paper.height).round();
        PageSize { extent, unit, across: 1, boards_share: 1.0, pictured_area: drawing.area(), sheet: None }
    }

    /// The size of the squares that are shown, if they are as large as fits `room`.
    fn largest_drawing(&self, room: Extent) -> Extent {
        let squares = self.squares().to_size();
        squares * (room.width / squares.width).min(room.height / squares.height)
    }

    /// The room for the words. It does not depend on the caption, which changes during an animation.
    fn poster_words_height(&self, unit: f64) -> f64 {
        Heading::new(&self.title, " ", POSTER_WORDS_SCALE * unit).height() + unit
    }

    fn draw_poster(&self, paper: Rect, unit: f64, palette: &Palette, canvas: &mut impl Canvas) {
        canvas.rect(paper, 0.0, palette.paper);
        let frame_pen = Pen::solid((0.05 * unit).max(1.0), palette.art_ink);
        outline(paper.inset(-FRAME_INSET * unit), frame_pen, canvas);
        // The drawing and its words stay together, in the middle of the frame.
        let words = Extent::new(0.0, self.poster_words_height(unit));
        let room = paper.inset(-POSTER_MARGIN * unit).size();
        let height = self.largest_drawing(room - words).height + words.height;
        let inside = Rect::from_center_size(paper.center(), (room.width, height));
        let words_top = inside.y1 - words.height;
        let heading = Heading::new(&self.title, &self.caption, POSTER_WORDS_SCALE * unit);
        heading.draw(Rect { y0: words_top + unit, ..inside }, palette, canvas);
        let (_, scene) = &self.boards[0];
        let view = View::fit(scene.board.size(), Rect { y1: words_top, ..inside }, 0.0);
        scene.draw(&self.zoomed(view), palette, canvas);
    }

    fn is_poster(&self) -> bool {
        matches!(&self.boards[..], [(_, scene)] if scene.is_art())
    }

    fn description(&self) -> String {
        let choices = [&self.title, &self.caption, &self.description];
        let mut description =
            choices.into_iter().find(|words| !words.is_empty()).cloned().unwrap_or_default();
        for figure in &self.figures {
            description = format!("{description}. {}", figure.description());
        }
        description
    }

    /// Boards and figures share the width so that they come out about equally high.
    fn boards_share(&self) -> f64 {
        if self.figures.is_empty() {
            return 1.0;
        }
        if self.boards.is_empty() {
            return 0.0;
        }
        let board_aspect = (self.squares().x / self.squares().y).clamp(0.5, 1.5);
        board_aspect / (board_aspect + self.column_aspect())
    }

    /// Boards side by side each have a scale of their own, so they get no legend, as in the window.
    fn legend(&self, unit: f64) -> Legend {
        let mut keys = Vec::new();
        if let [(_, scene)] = &self.boards[..]
            && let Some(overlay) = &scene.overlay
        {
            keys = overlay.legend();
        }
        Legend::new(keys, 0.9 * unit, (UNITS - 2.0 * MARGIN) * unit)
    }

    /// How many columns and rows are shown.
    fn squares(&self) -> Vec2 {
        self.part.map_or(self.whole_board(), |part| part.size().to_vec2())
    }

    fn whole_board(&self) -> Vec2 {
        let Some((_, scene)) = self.boards.first() else { return Vec2::new(1.0, 1.0) };
        let size = scene.board.size();
        Vec2::new(size.cols().into(), size.rows().into())
    }

    /// The room that each board needs across and down, besides its squares.
    fn margins(&self, unit: f64) -> Vec2 {
        let rank_digits = self.whole_board().y.log10().floor() + 1.0;
        let name = if self.boards.len() > 1 { LINE } else { 0.0 };
        Vec2::new(3.4 + LABEL_CHARACTER_WIDTH * rank_digits, 3.4 + name) * unit
    }

    fn down(&self, across: usize) -> usize {
        self.boards.len().div_ceil(across).max(1)
    }

    /// The side of a square, if the boards stand so many side by side in `room`.
    fn cell(&self, room: Extent, across: usize, unit: f64) -> f64 {
        let widest = (room.width / across as f64 - self.margins(unit).x) / self.squares().x;
        let tallest = (room.height / self.down(across) as f64 - self.margins(unit).y) / self.squares().y;
        widest.min(tallest)
    }

    fn table_height(&self, unit: f64) -> f64 {
        if self.table.is_empty() { 0.0 } else { (self.table.len() as f64 + 0.5) * LINE * unit }
    }

    fn draw_table(&self, area: Rect, unit: f64, palette: &Palette, canvas: &mut impl Canvas) {
        for (row, cells) in self.table.iter().enumerate() {
            let width = (area.width() - 2.0 * MARGIN * unit) / cells.len() as f64;
            let y = area.y0 + (row as f64 + 0.5) * LINE * unit;
            let colour: Colour = if row == 0 { palette.faint_text } else { palette.text };
            for (column, cell) in cells.iter().enumerate() {
                let x = area.x0 + MARGIN * unit + (column as f64 + 0.5) * width;
                canvas.text(Point::new(x, y), Text::regular(cell, unit, colour).shrunk_to(0.95 * width));
            }
        }
    }
}

/// The legend and the margin below it.
fn legend_height(legend: &Legend, unit: f64) -> f64 {
    if legend.extent.height > 0.0 { legend.extent.height + 0.7 * unit } else { 0.0 }
}

/// A longer title is cut off here. This many characters take about four lines.
const LONGEST_TITLE: usize = 300;
/// A title that needs more than two lines is set smaller. The sizes are in units.
const LARGE: f64 = 1.5;
const SMALL: f64 = 1.1;
/// The distance between a title's lines, as a multiple of its size.
const LEADING: f64 = 1.3;

/// A page's title, in as many lines as it needs, and the caption below it.
struct Heading<'a> {
    lines: Vec<String>,
    size: f64,
    caption: &'a str,
    unit: f64,
}

impl<'a> Heading<'a> {
    fn new(title: &str, caption: &'a str, unit: f64) -> Self {
        let title = shortened(title, LONGEST_TITLE).replace(char::is_control, " ");
        // Another program may draw an SVG in a wider typeface, so the lines stop a little short.
        let room = 0.94 * (UNITS - 2.0 * MARGIN) * unit;
        let mut size = LARGE * unit;
        let mut lines = wrapped(Text::strong(&title, size, Colour::INK), room);
        if lines.len() > 2 {
            size = SMALL * unit;
            lines = wrapped(Text::strong(&title, size, Colour::INK), room);
        }
        Self { lines: lines.into_iter().map(str::to_owned).collect(), size, caption, unit }
    }

    fn width(&self) -> f64 {
        let caption = Text::regular(self.caption, self.unit, Colour::INK).width();
        let widths = self.lines.iter().map(|line| Text::strong(line, self.size, Colour::INK).width());
        widths.fold(caption, f64::max)
    }

    fn height(&self) -> f64 {
        let mut height = self.lines.len() as f64 * LEADING * self.size;
        if !self.caption.is_empty() {
            height += LINE * self.unit;
        }
        if height > 0.0 { height + 0.65 * self.unit } else { 0.0 }
    }

    fn draw(&self, page: Rect, palette: &Palette, canvas: &mut impl Canvas) {
        let x = page.center().x;
        let mut top = page.y0 + MARGIN * self.unit;
        for line in &self.lines {
            let centre = Point::new(x, top + LEADING * self.size / 2.0);
            canvas.text(centre, Text::strong(line, self.size, palette.text));
            top += LEADING * self.size;
        }
        if !self.caption.is_empty() {
            let room = page.width() - 2.0 * MARGIN * self.unit;
            let text = Text::regular(self.caption, self.unit, palette.text).shrunk_to(room);
            canvas.text(Point::new(x, top + LINE * self.unit / 2.0), text);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_title_fits_the_page_and_keeps_its_letters() {
        let unit = 10.0;
        for title in
            ["Short".to_owned(), "A rather wordy title ".repeat(12), "W".repeat(280), "騎士".repeat(60)]
        {
            let heading = Heading::new(&title, "", unit);
            assert!(heading.width() <= (UNITS - 2.0 * MARGIN) * unit, "{title}");
            assert!(heading.size >= SMALL * unit);
            assert_eq!(heading.lines.concat().replace(' ', ""), title.replace(' ', ""));
        }
    }
}
