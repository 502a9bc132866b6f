//! What Learn offers, in its menu and in its box.

use egui::Key;

use super::keys;
use crate::state::{Action, Bookmark, COURSE, FileAction, GalleryItem, LessonAction, Purpose, State};

pub struct Entry {
    pub name: String,
    /// What chooses it while the box is open.
    pub key: Option<Key>,
    pub action: Action,
}

/// The lessons have digits, and the gallery's items letters.
pub fn groups(state: &State) -> Vec<(&'static str, Vec<Entry>)> {
    let mut lessons = Vec::new();
    for (index, lesson) in COURSE.iter().enumerate() {
        let action = LessonAction::Open(Bookmark::start_of(lesson)).into();
        lessons.push(Entry { name: lesson.title.clone(), key: keys::digit(index), action });
    }
    if let Some(at) = &state.lessons.left_at {
        lessons.push(Entry {
            name: at.offer_to_resume(),
            key: Some(Key::R),
            action: LessonAction::Open(at.clone()).into(),
        });
    }
    let action = FileAction::Ask(Purpose::OpenLesson).into();
    lessons.push(Entry { name: "Open a Lesson…".to_owned(), key: Some(Key::O), action });

    let mut groups = vec![("Lessons", lessons)];
    // G opens the box, and may still be held down.
    let mut letters =
        [Key::A, Key::B, Key::C, Key::D, Key::E, Key::F, Key::H, Key::I, Key::J, Key::K].into_iter();
    for group in GalleryItem::groups() {
        let mut entries = Vec::new();
        for item in group {
            if let Some((name, action)) = item.open() {
                entries.push(Entry { name, key: letters.next(), action });
            }
        }
        groups.push((group[0].heading(), entries));
    }
    groups
}
