//! Groups of widgets that read the state and give actions. Panels and modes are put together from them.

pub mod bar;
pub mod counting;
pub mod layers;
pub mod lineup;
pub mod method;
pub mod playback;
pub mod setup;
pub mod status;
pub mod table;
