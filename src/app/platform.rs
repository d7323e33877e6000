//! What the hosts need of the system that they run on. `desktop/` and `web/` each implement it.

use super::{
    events::{Intent, Sheet},
    message::Message,
    options::Options,
    output::Output,
};
#[cfg(desktop)]
use crate::player::Recording;
use crate::{
    Result,
    gpu::Gpu,
    player::{Player, Work},
    store::Request,
};
use std::sync::Arc;
use web_time::Instant;
use winit::{event::WindowEvent, window::Window};

/// What a [`Driver`](super::driver::Driver) needs, to draw in windows of the type `W`.
pub trait Platform<W> {
    /// A device that draws on `window`. `None` means that one has been asked for and is still to
    /// come, as in a browser; an error, that there never will be one.
    fn open_output(&mut self, window: &Arc<W>) -> Result<Option<Output>>;

    /// Takes back an output whose device or surface has failed, so that the next may be another's.
    fn abandon_output(&mut self, output: Output);

    /// Has some of the player's slow work done, away from the frames.
    fn start_work(&mut self, work: Work);

    /// Has the pipelines that are queued on `gpu` compiled. Says whether to call again at once.
    fn compile_pipelines(&mut self, gpu: &Gpu) -> bool;

    /// Passes `request` to the store, whose replies come back as messages.
    fn ask_store(&mut self, request: Request);
}

/// The host of a window that the user plays in, as its platform sees it.
pub struct HostView<'a> {
    #[cfg(desktop)]
    pub window: &'a Window,
    pub player: &'a mut Player,
    pub options: &'a mut Options,
    /// A page draws its screenshots with it.
    #[cfg(target_family = "wasm")]
    pub output: Option<&'a mut Output>,
    /// Whether the picture has changed since the last frame.
    #[cfg(desktop)]
    pub is_stale: bool,
    /// Whether the panel or a menu is open.
    #[cfg(desktop)]
    pub shows_controls: bool,
    pub sheet: Option<Sheet>,
}

/// Where such a host stands, as far as its interface must suit that.
#[derive(Clone, Copy, Default)]
pub struct Surroundings {
    /// It decorates somebody's site, and shows no interface at all.
    pub is_embedded: bool,
    /// The user has fingers, and no mouse or keys.
    pub is_touch: bool,
    /// A phone's tilt turns gravity.
    pub tilts: bool,
    /// A window can keep itself on top, as it cannot on Wayland.
    pub sets_levels: bool,
    /// How much is done of a clip that is being made, from 0 to 1.
    pub clip_progress: Option<f32>,
}

/// What such a host needs besides.
pub trait WindowPlatform: Platform<Window> {
    /// The size of `window`, in physical pixels.
    fn size_of(window: &Window) -> [u32; 2];

    /// Says something outside the picture: in the terminal, or to a screen reader.
    fn tell(text: &str);

    /// Makes a passing remark to a screen reader. It would only clutter a terminal.
    fn remark(_text: &str) {}

    /// Where the host stands at this moment.
    fn surroundings(&self) -> Surroundings;

    /// Lays input elements over the interface's text `fields`, in place of those of the last frame.
    #[cfg(target_family = "wasm")]
    fn show_fields(&mut self, fields: &[super::ui::fields::Field]);

    /// Tells the page where the controls are that it must answer itself: see `ui/hotspots.rs`.
    #[cfg(target_family = "wasm")]
    fn show_hotspots(&mut self, numbers: &[f32]);

    /// Notes how to come back to the scene that `player` shows.
    fn note_reference(&mut self, player: &Player, options: &Options);

    /// Tells a screen reader what the interface now holds.
    fn describe(&mut self, _tree: egui::accesskit::TreeUpdate) {}

    /// The next message from outside the event loop, if one has come.
    fn next_message(&mut self) -> Option<Message>;

    /// Sees each of the window's events before the host does.
    fn note_event(&mut self, _event: &WindowEvent, _window: &Window, _options: &Options) {}

    /// Does something that each platform does in its own way, such as saving. Returns what the user
    /// should hear of it at once.
    fn carry_out(&mut self, intent: Intent, host: HostView<'_>) -> Option<Message>;

    /// Has a finished recording written, as a clip of the shape of `size` whose name starts with `stem`.
    #[cfg(desktop)]
    fn save_clip(&mut self, stem: String, recording: Recording, size: [u32; 2]);

    /// Does its own work between frames, and says when it next has any.
    fn upkeep(&mut self, host: HostView<'_>, now: Instant) -> Option<Instant>;
}
