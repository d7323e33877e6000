//! What is drawn over the toy, with egui. While none of it shows, egui does not run at all.

mod advanced;
mod bar;
mod basics;
mod buttons;
mod color_picker;
mod colors;
mod export;
#[cfg(any(test, target_family = "wasm"))]
pub mod fields;
mod fonts;
mod help;
pub mod hotspots;
mod icons;
mod lettering;
mod mark;
mod messages;
mod naming;
mod painter;
mod panel;
mod picker;
mod places;
mod routing;
mod rows;
mod sheets;
mod style;
mod swipe;
#[cfg(test)]
mod tests;
mod tiles;
mod versions;
mod view;
mod widgets;

pub use bar::Cause;
pub use view::View;

use super::{
    IS_WEB,
    events::{Intent, Sheet},
};
use crate::{
    gpu::{GpuContext, Viewport},
    sim::layers::LayerId,
    store::Origin,
};
use bar::Bar;
#[cfg(desktop)]
use egui::accesskit::ActionRequest;
use egui::accesskit::TreeUpdate;
use export::ExportDialog;
use messages::Messages;
use naming::Naming;
use painter::Painter;
use picker::Picker;
use sheets::Page;
use web_time::Instant;
use winit::{event::WindowEvent, window::Window};

/// What a screen reader finds in a window that shows only the toy.
const DESCRIPTION: &str =
    "A lava lamp. Tab opens the settings, L the scenes, and H the list of keys.";

/// The messages, the bar and the sheets.
#[derive(Default)]
pub struct Ui {
    pub messages: Messages,
    bar: Bar,
    /// Whether a button or a finger is down in the picture.
    is_playing: bool,
    sheet: Option<Sheet>,
    /// The sheet that has opened that one, if it is a dialog.
    opener: Option<Sheet>,
    panel: panel::Panel,
    swipe: swipe::Swipe,
    /// Whether the interface is for fingers.
    pub is_touch: bool,
    /// Whether a clip is being made, whose progress shows.
    pub is_exporting: bool,
    picker: Picker,
    version_pictures: tiles::Textures,
    naming: Naming,
    export: ExportDialog,
    /// Made when first needed, and again for a new device.
    painter: Option<Painter>,
    /// Whether anything showed in the last frame. One more lets egui and a screen reader see it go.
    was_shown: bool,
    has_screen_reader: bool,
    /// What the last frame held, for the host to pass to a screen reader.
    pub tree: Option<TreeUpdate>,
    #[cfg(target_family = "wasm")]
    pub fields: fields::Fields,
    #[cfg(target_family = "wasm")]
    pub hotspots: Vec<f32>,
    last_cursor: Option<WindowEvent>,
    /// When egui wants to be drawn again.
    pub due: Option<Instant>,
}

impl Ui {
    /// Drops what belonged to a lost device.
    pub fn forget_device(&mut self) {
        self.painter = None;
        self.picker = Picker::default();
        self.version_pictures = Default::default();
    }

    /// Whether anything shows that can be clicked.
    pub fn is_interactive(&self) -> bool {
        self.sheet.is_some() || self.bar.is_shown() || self.is_exporting
    }

    /// Keeps the bar in sight, or lets it go.
    pub fn pin_bar(&mut self, is_pinned: bool) {
        self.bar.pin(is_pinned);
    }

    /// The user has hold of a thing of the layer `id`. Its mark stays for a while, and the panel turns to it.
    pub fn note_pick(&mut self, id: LayerId) {
        self.bar.reveal(Cause::Pick);
        self.panel.turn_to(id);
    }

    /// The part of a `window` of `size` pixels that the picture shrinks into, if it does.
    pub fn inset(&self, window: &Window, size: [u32; 2]) -> Option<Viewport> {
        let pixels = egui::Vec2::from(size.map(|side| side as f32));
        let room = pixels / window.scale_factor() as f32;
        let points = room / painter::zoom_for(room);
        let inset = sheets::inset(egui::Rect::from_min_size(egui::Pos2::ZERO, points), self.sheet)?
            * (pixels.x / points.x);
        let [corner, size] =
            [inset.min.to_vec2(), inset.size()].map(|own| glam::vec2(own.x, own.y).as_uvec2());
        (size.min_element() > 0).then_some(Viewport { corner: corner.as_ivec2(), size })
    }

    /// The sheet that is open.
    pub fn sheet(&self) -> Option<Sheet> {
        self.sheet
    }

    /// Opens `sheet` in place of any other. Closing a dialog goes back to the picker or the panel that opened it.
    pub fn open(&mut self, sheet: Option<Sheet>) {
        self.naming = Naming::default();
        let is_dialog = matches!(sheet, Some(Sheet::Naming | Sheet::Export));
        let opener =
            self.sheet.filter(|own| is_dialog && matches!(own, Sheet::Picker | Sheet::Panel));
        self.sheet = sheet.or(std::mem::replace(&mut self.opener, opener));
        self.version_pictures = Default::default();
        self.due = Some(Instant::now());
        self.messages.drop_hint();
    }

    /// Opens the dialog that renames `scene` if it is one of My scenes, or else keeps it as one.
    pub fn ask_for_name(&mut self, scene: &Origin) {
        self.open(Some(Sheet::Naming));
        self.naming.renamed = scene.home.is_mine().then(|| scene.clone());
    }

    /// Does what a screen reader asks. With no `request`, it has just started.
    #[cfg(desktop)]
    pub fn answer_screen_reader(&mut self, request: Option<ActionRequest>) {
        self.has_screen_reader = true;
        self.was_shown = true;
        if let Some((painter, request)) = self.painter.as_mut().zip(request) {
            painter.push(egui::Event::AccessKitActionRequest(request));
        }
    }

    /// Draws over `target`, and returns what the user asked for.
    pub fn draw(
        &mut self,
        window: &Window,
        window_size: [u32; 2],
        gpu: &GpuContext,
        target: &wgpu::TextureView,
        view: impl FnOnce() -> View,
    ) -> Vec<Intent> {
        let mut intents = Vec::new();
        self.due = None;
        let is_shown = self.messages.any() || self.is_interactive();
        if !std::mem::replace(&mut self.was_shown, is_shown) && !is_shown {
            return intents;
        }
        let new_painter = || Painter::new(window, gpu, target.texture().format(), self.is_touch);
        let mut painter = self.painter.take().unwrap_or_else(new_painter);
        // A page finds the text fields in the tree that is made for screen readers.
        if self.has_screen_reader || IS_WEB {
            painter.state.egui_ctx().enable_accesskit();
        }
        #[cfg(target_family = "wasm")]
        for event in self.fields.take_typing(painter.state.egui_ctx()) {
            painter.push(event);
        }
        let view = view();
        let painted =
            painter.paint((window, window_size), (gpu, target), self.sheet.is_some(), |context| {
                self.show(context, &view, &mut intents);
            });
        #[cfg(target_family = "wasm")]
        self.fields.find(painter.state.egui_ctx(), painted.tree.as_ref());
        #[cfg(target_family = "wasm")]
        {
            self.hotspots = hotspots::take(painter.state.egui_ctx());
        }
        self.painter = Some(painter);
        self.due = painted.delay.and_then(|delay| Instant::now().checked_add(delay));
        #[cfg(target_family = "wasm")]
        if self.fields.is_behind() {
            self.due = Some(Instant::now());
        }
        self.tree = painted.tree;
        if let Some((_, root)) = self.tree.as_mut().and_then(|tree| {
            let root = tree.tree.as_ref()?.root;
            tree.nodes.iter_mut().find(|(id, _)| *id == root)
        }) {
            root.set_label("goolamp");
            root.set_description(DESCRIPTION);
        }
        intents
    }

    fn show(&mut self, context: &egui::Context, view: &View, intents: &mut Vec<Intent>) {
        let picture = context.content_rect();
        let free = sheets::beside(picture, self.sheet);
        let shown = sheets::inset(picture, self.sheet).unwrap_or(picture);
        if self.is_interactive()
            && !view.is_widget
            && self.sheet.is_none_or(|sheet| sheet == Sheet::Panel)
        {
            let above_bar =
                |free: egui::Rect| self.bar.leaves(bar::clear_of_stick(free, shown, view));
            let room = free.map_or(picture.with_max_y(shown.bottom()), above_bar);
            mark::show(context, shown, room, view, intents);
        }
        if let Some(share) = view.surroundings.clip_progress {
            export::show_progress(context, free.unwrap_or(picture), share, intents);
        }
        let free = free.map(|free| bar::clear_of_stick(free, shown, view));
        let is_touch = view.surroundings.is_touch;
        let notices_end = self.messages.show(context, free, self.bar.is_shown(), is_touch);
        if let Some(sheet) = self.sheet {
            let page = Page { context, room: sheets::room(picture, sheet, notices_end), intents };
            match sheet {
                Sheet::Picker => {
                    if let Some(scene) = self.picker.show(page, view) {
                        self.ask_for_name(&scene);
                    }
                }
                Sheet::Panel => panel::show(page, view, &mut self.panel),
                Sheet::Help => help::show(page, is_touch),
                Sheet::Naming => self.naming.show(page, view),
                Sheet::Versions => versions::show(page, view, &mut self.version_pictures),
                Sheet::Export => self.export.show(page, view),
            }
        }
        free.into_iter().for_each(|free| self.bar.show(context, free, view, intents));
    }
}
