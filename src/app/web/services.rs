//! A browser as a platform: a device that comes later, work between frames, files and links.

use super::{
    address::Address,
    graphics::Graphics,
    jobs::{self, Jobs},
    page,
    store_task::StoreTask,
    window,
};
#[cfg(desktop)]
use crate::player::Recording;
use crate::{
    Offscreen, Result, Scene, World,
    app::{
        events::Intent,
        link,
        message::Message,
        options::Options,
        output::{Output, Quality},
        platform::{HostView, Platform, Surroundings, WindowPlatform},
        ui::{
            fields::{Act, Field, Typed},
            hotspots::Hotspot,
        },
    },
    asset::{AssetFile, FileSource},
    files::system_fonts,
    gpu::Gpu,
    player::{Player, Work},
    store::{Digest, Reply, Request, THUMBNAIL_SIZE, Target, Thumbnail, name_of},
};
use image::RgbaImage;
use std::{cell::RefCell, collections::VecDeque, sync::Arc};
use web_time::Instant;
use winit::window::Window;

thread_local! {
    /// What the interface last held, for `scripts/check-web`.
    pub static CONTROLS: RefCell<Option<egui::accesskit::TreeUpdate>> = const { RefCell::new(None) };
}

/// What the page's host runs on.
pub struct Services {
    graphics: Graphics,
    jobs: Jobs,
    /// A site's decoration has neither.
    keeping: Option<(StoreTask, Address)>,
    /// A scene whose thumbnail waits for a device.
    to_draw: Option<(Digest, Scene)>,
    /// For the host.
    messages: VecDeque<Message>,
}

impl Services {
    /// With no device yet.
    pub fn new(jobs: Jobs, keeping: Option<(StoreTask, Address)>) -> Self {
        Self {
            graphics: Graphics::default(),
            jobs,
            keeping,
            to_draw: None,
            messages: VecDeque::new(),
        }
    }

    /// The next of the store's replies that is for the host.
    fn next_reply(&mut self) -> Option<Reply> {
        let (store, address) = self.keeping.as_mut()?;
        loop {
            match store.next_reply()? {
                Reply::Draw(digest, scene) => self.to_draw = Some((digest, *scene)),
                Reply::Shared { title, text } => page::download_scene(&title, &text),
                reply => {
                    address.note_reply(&reply);
                    return Some(reply);
                }
            }
        }
    }

    /// Starts drawing the thumbnail that waits, if one does.
    fn start_thumbnail(&mut self, gpu: &Arc<Gpu>) {
        if let Some(((digest, scene), (store, _))) = self.to_draw.take().zip(self.keeping.as_ref())
        {
            let drawing = thumbnail(scene, gpu.clone());
            let store = store.clone();
            wasm_bindgen_futures::spawn_local(async move {
                store.send(Request::Drawn(digest, jobs::run_apart(drawing, 1).await));
            });
        }
    }

    /// Answers one of the page's deliveries: see `web/host.js`.
    fn take_delivery(
        &mut self,
        kind: &str,
        text: String,
        bytes: Vec<u8>,
        player: &mut Player,
    ) -> Message {
        if let Some(act) = typing(kind, &bytes) {
            return Message::Typed(Typed { field: text, act });
        }
        match kind {
            "reading" => Message::Reading,
            "unread" => Message::Read(Message::Failed(text).into()),
            "file" => {
                let file = AssetFile { path: text.into(), bytes: bytes.into(), carried: true };
                let outcome = Message::for_file(file, |file| {
                    let title = name_of(&file.path);
                    // A scene has only the files that it carries.
                    Ok(Target::Received {
                        title,
                        scene: Scene::from_file(file, FileSource::NONE)?.into(),
                    })
                });
                Message::Read(outcome.into())
            }
            "address" => match self.keeping.as_mut().map(|(_, address)| address.navigate(player)) {
                Some(Err(error)) => Message::Failed(error.to_string()),
                _ => Message::Loaded,
            },
            "download" => match player.scene().to_self_contained_toml() {
                Ok(file) => {
                    page::download_scene(&player.origin().title, &file);
                    Message::Loaded
                }
                Err(error) => Message::Failed(error.to_string()),
            },
            "lost" => Message::ContextLost,
            "error" => Message::Failed(text),
            "said" => Message::Said(text),
            // The page has woken the host, to look at its surroundings.
            _ => Message::Loaded,
        }
    }

    fn try_to(&mut self, intent: Intent, mut host: HostView<'_>) -> Result<Option<Message>> {
        match intent {
            Intent::Record => {
                return Ok(Some(Message::Said("clips need the desktop program".to_owned())));
            }
            Intent::CopyLink => {
                page::copy_link(&link::write(&host.player.scene())?, link::CHAT_LETTERS)
            }
            Intent::Share => {
                let scene = host.player.scene();
                // Nobody could start a stopped scene on a site.
                let mut moving = scene.clone();
                moving.0.unpause();
                let [link, embedded] = [scene, moving].map(|scene| link::write(&scene).ok());
                page::share(link.as_deref(), embedded.as_deref(), link::CHAT_LETTERS);
            }
            Intent::Choose | Intent::ChoosePicture { .. } => {
                page::unless_done(Hotspot::ChoosesFile as u8)
            }
            Intent::Screenshot => {
                draw_bare(&mut host);
                page::download_picture(&host.player.origin().export_stem());
            }
            Intent::ToggleFullscreen => page::toggle_fullscreen(),
            Intent::ToggleTilt => page::unless_done(Hotspot::TogglesTilt as u8),
            _ => {}
        }
        Ok(None)
    }
}

/// What has been done in an input element, if a delivery of this `kind` tells of that.
fn typing(kind: &str, bytes: &[u8]) -> Option<Act> {
    match kind {
        "focus" => Some(Act::Focus),
        "leave" => Some(Act::Leave),
        "text" => Some(Act::Text(String::from_utf8_lossy(bytes).into_owned())),
        "enter" => Some(Act::Enter),
        "tab" => Some(Act::Tab { is_backwards: false }),
        "backtab" => Some(Act::Tab { is_backwards: true }),
        _ => None,
    }
}

/// The small picture of `scene`, if it can be drawn.
async fn thumbnail(scene: Scene, gpu: Arc<Gpu>) -> Thumbnail {
    let world = World::open(scene, THUMBNAIL_SIZE, system_fonts).await.ok()?;
    let mut offscreen =
        Offscreen::on(gpu, THUMBNAIL_SIZE, wgpu::TextureFormat::Rgba8UnormSrgb).ok()?;
    let pixels = offscreen.render_in_slices(&world.frame()).await.ok()?;
    let [width, height] = THUMBNAIL_SIZE;
    RgbaImage::from_raw(width, height, pixels).map(Arc::new)
}

/// Draws the scene without the interface. A canvas keeps its picture until the page next paints.
fn draw_bare(host: &mut HostView<'_>) {
    let quality = Quality { shader: host.options.shader, scale: 1.0, inset: None, shape: None };
    if let Some(output) = &mut host.output {
        output.draw(host.player, window::canvas_size(), quality, |_, _, _| {});
    }
}

impl Platform<Window> for Services {
    fn open_output(&mut self, _: &Arc<Window>) -> Result<Option<Output>> {
        self.graphics.next_output()
    }

    fn abandon_output(&mut self, output: Output) {
        self.graphics.abandon(output);
    }

    fn start_work(&mut self, work: Work) {
        self.jobs.load(work);
    }

    fn compile_pipelines(&mut self, gpu: &Gpu) -> bool {
        gpu.context.pipelines.compile_next()
    }

    fn ask_store(&mut self, request: Request) {
        if let Some((store, _)) = &self.keeping {
            store.send(request);
        }
    }
}

impl WindowPlatform for Services {
    fn size_of(_: &Window) -> [u32; 2] {
        window::canvas_size()
    }

    fn tell(text: &str) {
        page::announce(text);
    }

    fn note_reference(&mut self, player: &Player, _: &Options) {
        self.keeping.iter_mut().for_each(|(_, address)| address.follow(player));
    }

    fn remark(text: &str) {
        page::announce(text);
    }

    fn surroundings(&self) -> Surroundings {
        Surroundings {
            is_embedded: page::is_embedded(),
            is_touch: page::is_touch(),
            tilts: page::tilt_angle().is_some(),
            sets_levels: false,
            clip_progress: None,
        }
    }

    fn show_fields(&mut self, fields: &[Field]) {
        // This frame has not heard all that was done in the elements, and would undo it. Another follows.
        if self.jobs.has_delivery(|(kind, _, bytes)| typing(kind, bytes).is_some())
            || self.messages.iter().any(|message| matches!(message, Message::Typed(_)))
        {
            return;
        }
        for field in fields {
            let Field { place, text, label, hint, .. } = field;
            let place = [place.left(), place.top(), place.width(), place.height()];
            page::place_field(&field.name(), &place, text, label, hint);
        }
        let focused = fields.iter().find(|field| field.has_focus);
        let [start, end] = focused.map_or([0; 2], |field| field.selection);
        let names = fields.iter().map(Field::name).collect();
        page::keep_fields(names, focused.map(Field::name), start, end);
    }

    fn show_hotspots(&mut self, numbers: &[f32]) {
        page::place_hotspots(numbers);
    }

    fn describe(&mut self, tree: egui::accesskit::TreeUpdate) {
        CONTROLS.set(Some(tree));
    }

    fn next_message(&mut self) -> Option<Message> {
        self.messages.pop_front().or_else(|| self.next_reply().map(Message::Store))
    }

    fn carry_out(&mut self, intent: Intent, host: HostView<'_>) -> Option<Message> {
        self.try_to(intent, host).unwrap_or_else(|error| Some(Message::Failed(error.to_string())))
    }

    fn upkeep(&mut self, host: HostView<'_>, now: Instant) -> Option<Instant> {
        let HostView { player, output, sheet, .. } = host;
        while let Some((kind, text, bytes)) = self.jobs.next_delivery() {
            let message = self.take_delivery(&kind, text, bytes, player);
            self.messages.push_back(message);
        }
        if self.jobs.take_turn() {
            self.messages.push_back(Message::Loaded);
        }
        player.set_opens_stopped(page::wants_stillness());
        player.lean(page::tilt_angle().unwrap_or(0.0));
        if let Some(output) = output.filter(|output| output.shown_since.is_some()) {
            page::show_running();
            self.start_thumbnail(&output.gpu);
        }
        page::show_state(&player.origin().title, player.world().is_running(), sheet.is_some());
        (!self.messages.is_empty()).then_some(now)
    }
}
