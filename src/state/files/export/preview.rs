//! A look at an export before it is written.

use std::io::{self, Write};
use std::sync::Arc;

use super::Export;
use crate::job::{Outbox, Task, Waker};
use crate::picture::Bitmap;

/// The longer side of a picture's preview, in pixels.
const PIXELS: f64 = 800.0;
/// Only the top left of a text is shown.
const MOST_BYTES: usize = 1 << 20;
const MOST_LINES: usize = 40;
const LONGEST_LINE: usize = 400;

/// What an export will look like.
#[derive(Clone)]
pub enum Preview {
    Picture(Arc<Bitmap>),
    /// The beginning of the file.
    Text(String),
    /// Why there is nothing to export.
    Nothing(String),
}

/// An export, and its preview once that has been made.
pub struct Previewer {
    pub export: Export,
    preview: Task<Preview>,
    /// What to show until then.
    stand_in: Option<Preview>,
}

impl Previewer {
    pub fn new(export: Export, stand_in: Option<Preview>, waker: &Waker) -> Self {
        let still = export.clone().into_still();
        let work = move |outbox: &mut _| Ok(make_preview(still, outbox).unwrap_or_else(Preview::Nothing));
        Self { export, preview: Task::spawn(waker, work), stand_in }
    }

    pub fn preview(&self) -> Option<&Preview> {
        self.preview.result().or(self.stand_in.as_ref())
    }

    pub fn poll(&mut self) {
        if self.preview.poll()
            && let Some(why) = self.preview.failure()
        {
            self.preview = Task::done(Preview::Nothing(why.to_owned()));
        }
    }
}

fn make_preview(export: Export, outbox: &mut Outbox<Preview>) -> Result<Preview, String> {
    let is_picture = export.format.is_picture();
    let ready = export.prepare(outbox)?;
    if is_picture {
        let drawing = ready.into_drawing(outbox).ok_or("There is no picture.")?;
        let scale = PIXELS / f64::from(drawing.width.max(drawing.height));
        let bitmap = drawing.to_bitmap(scale).map_err(|error| error.to_string())?;
        return Ok(Preview::Picture(Arc::new(bitmap)));
    }
    let mut beginning = Beginning(Vec::new());
    // A long text fails once there is enough of it.
    let _ = ready.write(&mut beginning, outbox);
    let mut text = String::new();
    for line in String::from_utf8_lossy(&beginning.0).lines().take(MOST_LINES) {
        text.extend(line.chars().take(LONGEST_LINE));
        text.push('\n');
    }
    Ok(Preview::Text(text))
}

/// A writer that takes only the first bytes.
struct Beginning(Vec<u8>);

impl Write for Beginning {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() >= MOST_BYTES {
            return Err(io::ErrorKind::StorageFull.into());
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
