//! Famous tours and ready demonstrations, built into the program.

use std::sync::Arc;

use crate::board::Numbering;
use crate::file::Document;
use crate::state::{Action, Opened, Showing};

/// A RON file from `assets/gallery`.
#[derive(Clone, Copy)]
pub struct GalleryItem {
    showing: Showing,
    ron: &'static str,
}

impl GalleryItem {
    pub const ALL: &[Self] = &[
        Self { showing: Showing::Demonstration, ron: include_str!("../../../assets/gallery/no-tour.ron") },
        Self {
            showing: Showing::Demonstration,
            ron: include_str!("../../../assets/gallery/eight-million.ron"),
        },
        Self { showing: Showing::Demonstration, ron: include_str!("../../../assets/gallery/stuck.ron") },
        Self { showing: Showing::Demonstration, ron: include_str!("../../../assets/gallery/rescue.ron") },
        Self { showing: Showing::Demonstration, ron: include_str!("../../../assets/gallery/tiles.ron") },
        Self { showing: Showing::Demonstration, ron: include_str!("../../../assets/gallery/million.ron") },
        Self { showing: Showing::Tour, ron: include_str!("../../../assets/gallery/al-adli.ron") },
        Self { showing: Showing::Tour, ron: include_str!("../../../assets/gallery/turk.ron") },
        Self { showing: Showing::TourWithSums, ron: include_str!("../../../assets/gallery/beverley.ron") },
        Self { showing: Showing::Tour, ron: include_str!("../../../assets/gallery/perec.ron") },
    ];

    /// The items in order, in runs that share a heading.
    pub fn groups() -> impl Iterator<Item = &'static [Self]> {
        Self::ALL.chunk_by(|one, next| one.heading() == next.heading())
    }

    pub fn heading(self) -> &'static str {
        match self.showing {
            Showing::Demonstration => "Demonstrations",
            _ => "Famous tours",
        }
    }

    fn document(self) -> Option<Document> {
        Document::from_bytes(self.ron.as_bytes()).ok()
    }

    /// Its title, and the action of putting it on the board.
    pub fn open(self) -> Option<(String, Action)> {
        let mut opened = Opened::new(self.document()?, self.showing);
        if self.showing != Showing::Demonstration {
            // The notes on famous tours quote numbers and sums that count from 1.
            opened.numbering = Some(Numbering::FromOne);
        }
        Some((opened.document.title.clone(), Action::Show(Arc::new(opened))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_item_is_a_legal_file_with_a_note() {
        for &item in GalleryItem::ALL {
            let document = item.document().unwrap();
            assert!(document.note.len() > 100);
            let is_a_tour = item.showing != Showing::Demonstration;
            assert_eq!(document.tour.is_complete(), is_a_tour, "{}", document.title);
        }
    }

    #[test]
    fn beverley_sums_to_260_and_the_two_old_tours_are_closed() {
        let tour = |index: usize| GalleryItem::ALL[index].document().unwrap().tour;
        let mut sums = [0; 16];
        for (number, square) in (1..).zip(tour(8).squares()) {
            sums[usize::from(square.row())] += number;
            sums[usize::from(8 + square.col())] += number;
        }
        assert_eq!(sums, [260; 16]);
        assert!(tour(6).is_closed() && tour(7).is_closed());
    }
}
