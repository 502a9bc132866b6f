//! Small drawn signs, sharp at any zoom.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

use crate::state::Tone;

/// A sign for a button or a message.
#[derive(Clone, Copy, PartialEq)]
pub enum Icon {
    Play,
    Pause,
    Stop,
    Back,
    Forward,
    DeadEndBack,
    DeadEndForward,
    Home,
    End,
    Up,
    Down,
    Tick,
    Cross,
    Exclamation,
    LeftPanel,
    RightPanel,
    Tree,
}

impl Icon {
    pub fn of(tone: Tone) -> Option<Self> {
        match tone {
            Tone::Plain => None,
            Tone::Success => Some(Self::Tick),
            Tone::Warning => Some(Self::Exclamation),
            Tone::Refusal => Some(Self::Cross),
            Tone::Stopped => Some(Self::Stop),
        }
    }

    /// Paints the sign within `reach` of `centre`.
    pub fn paint(self, painter: &Painter, centre: Pos2, reach: f32, colour: Color32) {
        let at = |&(x, y): &(f32, f32)| centre + vec2(x, y) * reach;
        let stroke = Stroke::new((reach * 0.3).max(1.6), colour);
        let line = |points: &[(f32, f32)]| _ = painter.line(points.iter().map(at).collect(), stroke);
        let solid = |points: &[(f32, f32)]| {
            _ = painter.add(Shape::convex_polygon(points.iter().map(at).collect(), colour, Stroke::NONE));
        };
        let bar = |from: (f32, f32), to: (f32, f32)| {
            _ = painter.rect_filled(Rect::from_two_pos(at(&from), at(&to)), 1.0, colour);
        };
        match self {
            Self::Play => solid(&[(-0.7, -1.0), (1.0, 0.0), (-0.7, 1.0)]),
            Self::Pause => {
                bar((-0.8, -0.9), (-0.25, 0.9));
                bar((0.25, -0.9), (0.8, 0.9));
            }
            Self::Stop => bar((-0.8, -0.8), (0.8, 0.8)),
            Self::Back => line(&[(0.4, -0.9), (-0.5, 0.0), (0.4, 0.9)]),
            Self::Forward => line(&[(-0.4, -0.9), (0.5, 0.0), (-0.4, 0.9)]),
            Self::DeadEndBack | Self::DeadEndForward => {
                let way = if self == Self::DeadEndForward { 1.0 } else { -1.0 };
                line(&[(-1.3 * way, -0.8), (-0.55 * way, 0.0), (-1.3 * way, 0.8)]);
                for y in [-0.6, 0.6] {
                    line(&[(0.2 * way, y), (1.4 * way, -y)]);
                }
            }
            Self::Up => line(&[(-0.9, 0.4), (0.0, -0.5), (0.9, 0.4)]),
            Self::Down => line(&[(-0.9, -0.4), (0.0, 0.5), (0.9, -0.4)]),
            Self::Home => {
                bar((-0.95, -0.85), (-0.6, 0.85));
                solid(&[(0.9, -0.85), (0.9, 0.85), (-0.5, 0.0)]);
            }
            Self::End => {
                bar((0.6, -0.85), (0.95, 0.85));
                solid(&[(-0.9, -0.85), (0.5, 0.0), (-0.9, 0.85)]);
            }
            Self::Tick => line(&[(-0.9, 0.05), (-0.3, 0.7), (0.9, -0.7)]),
            Self::Cross => {
                line(&[(-0.8, -0.8), (0.8, 0.8)]);
                line(&[(-0.8, 0.8), (0.8, -0.8)]);
            }
            Self::Exclamation => {
                bar((-0.22, -1.1), (0.22, 0.3));
                bar((-0.22, 0.65), (0.22, 1.1));
            }
            Self::Tree => {
                let nodes = [(-1.0, 0.9), (0.0, -0.9), (1.0, 0.9)];
                line(&nodes);
                for node in &nodes {
                    painter.circle_filled(at(node), 0.5 * reach, colour);
                }
            }
            Self::LeftPanel | Self::RightPanel => {
                let side = if self == Self::RightPanel { 1.0 } else { -1.0 };
                let frame = Rect::from_two_pos(at(&(-1.3, -1.05)), at(&(1.3, 1.05)));
                painter.rect_stroke(frame, 2.0, Stroke::new(1.4, colour), egui::StrokeKind::Inside);
                bar((0.35 * side, -1.0), (1.25 * side, 1.0));
            }
        }
    }
}
