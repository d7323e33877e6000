//! A browser as a platform: a device that comes later, work between frames, files and links.

use super::{
    address::{self, Address},
    graphics::Graphics,
    jobs::Jobs,
    keeper::Keeper,
    library::{self, Library},
    page, window,
};
use crate::{
    Error, Result, Scene,
    app::{
        events::{Intent, Sheet},
        home::Request,
        link,
        message::Message,
        options::Options,
        output::{Output, Quality},
        platform::{HostView, Platform, Surroundings, WindowPlatform},
        ui::fields::{Act, Field, Typed},
        watch::FileStamp,
    },
    asset::{AssetFile, FileSource},
    gpu::Gpu,
    player::{Origin, Player, Recording, Work},
};
use std::{cell::RefCell, collections::VecDeque, path::Path, sync::Arc, time::Duration};
use web_time::Instant;
use winit::{event::WindowEvent, window::Window};

/// A change waits this long to be kept. Safari lets a page set its address 100 times in 30 seconds.
const KEEPING_DELAY: Duration = Duration::from_millis(350);

thread_local! {
    /// What the interface last held, for `scripts/check-web`.
    pub static CONTROLS: RefCell<Option<egui::accesskit::TreeUpdate>> = const { RefCell::new(None) };
}

/// What the page's host runs on.
pub struct Services {
    graphics: Graphics,
    jobs: Jobs,
    keeper: Arc<Keeper>,
    library: Library,
    address: Address,
    /// When to keep what may have changed.
    keep_at: Option<Instant>,
    /// The sheet that was open at the last upkeep.
    sheet: Option<Sheet>,
    /// For the host.
    messages: VecDeque<Message>,
}

impl Services {
    /// With no device yet.
    pub fn new(jobs: Jobs, keeper: Arc<Keeper>) -> Self {
        Self {
            graphics: Graphics::default(),
            jobs,
            keeper,
            library: Library::default(),
            address: Address::default(),
            keep_at: Some(Instant::now()),
            sheet: None,
            messages: VecDeque::new(),
        }
    }

    fn keep_soon(&mut self) {
        self.keep_at.get_or_insert(Instant::now() + KEEPING_DELAY);
    }

    /// Writes the edits and the address, if that is due.
    fn keep(&mut self, player: &Player, now: Instant) {
        if self.keep_at.take_if(|due| *due <= now).is_none() || page::is_embedded() {
            return;
        }
        self.keeper.write();
        self.messages.extend(self.keeper.take_notice().map(Message::Said));
        if player.is_loading() || player.world().is_held() {
            self.keep_soon();
        } else {
            self.address.follow(player);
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
        let typed = |act| Message::Typed(Typed { field: text.clone(), act });
        match kind {
            "file" => Message::for_file(Ok(AssetFile {
                path: text.into(),
                bytes: bytes.into(),
                carried: true,
            })),
            "address" => {
                let (origin, read) = address::read(Some(self.keeper.clone()));
                self.address.note_navigation();
                player.open_afresh(origin, read);
                Message::Loaded
            }
            "download" => match player.scene().to_self_contained_toml() {
                Ok(file) => {
                    page::download_scene(&player.origin().title(), &file);
                    Message::Loaded
                }
                Err(error) => Message::Failed(error.to_string()),
            },
            "focus" => typed(Act::Focus),
            "leave" => typed(Act::Leave),
            "text" => typed(Act::Text(String::from_utf8_lossy(&bytes).into_owned())),
            "enter" => typed(Act::Enter),
            "tab" => typed(Act::Tab { is_backwards: false }),
            "backtab" => typed(Act::Tab { is_backwards: true }),
            "lost" => Message::ContextLost,
            "error" => Message::Failed(text),
            "said" => Message::Said(text),
            // The page has woken the host, to look at its surroundings.
            _ => Message::Loaded,
        }
    }

    fn request(&mut self, request: Request, mut host: HostView<'_>) -> Result<Option<Message>> {
        draw_bare(&mut host);
        let said = self.library.carry_out(request, host.player);
        self.messages.push_back(Message::Home(self.library.look().into()));
        Ok(said?.map(Message::Said))
    }

    fn try_to(&mut self, intent: Intent, mut host: HostView<'_>) -> Result<Option<Message>> {
        match intent {
            Intent::Save => {
                return match host.player.origin().file.clone().filter(|path| library::holds(path)) {
                    Some(path) => self.request(Request::Update(path), host),
                    None => Ok(Some(Message::NeedsName)),
                };
            }
            Intent::Home(request) => return self.request(request, host),
            Intent::Record => {
                return Ok(Some(Message::Said("clips need the desktop program".to_owned())));
            }
            Intent::Open(path) => {
                host.player.open(Origin::of_file(path.clone()), move || library::load(&path))
            }
            Intent::CopyLink => {
                page::copy_link(&link::write(&host.player.scene())?, link::CHAT_LETTERS)
            }
            Intent::Share => {
                let scene = host.player.scene();
                // Nobody could start a stopped scene on a site.
                let mut moving = scene.clone();
                moving.0.layers.goo.iter_mut().for_each(|goo| goo.moving = true);
                let [link, embedded] = [scene, moving].map(|scene| link::write(&scene).ok());
                page::share(link.as_deref(), embedded.as_deref(), link::CHAT_LETTERS);
            }
            Intent::Choose => page::choose_file(),
            Intent::Screenshot => {
                draw_bare(&mut host);
                page::download_picture();
            }
            Intent::ToggleFullscreen => page::toggle_fullscreen(),
            Intent::ToggleTilt => page::toggle_tilt(),
            _ => {}
        }
        Ok(None)
    }
}

/// Draws the scene without the interface. A canvas keeps its picture until the page next paints.
fn draw_bare(host: &mut HostView<'_>) {
    let quality = Quality { shader: host.options.shader, scale: 1.0 };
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

    /// A page has only a copy of a file, so it sees no edits.
    fn file_stamp(_: &Path) -> Option<FileStamp> {
        None
    }

    fn read_scene(path: &Path) -> Result<Scene> {
        Err(Error::in_file(path, "a page cannot read it again; open it once more"))
    }
}

impl WindowPlatform for Services {
    fn size_of(_: &Window) -> [u32; 2] {
        window::canvas_size()
    }

    fn tell(text: &str) {
        page::announce(text);
    }

    /// A scene has only the files that it carries.
    fn parse_scene(file: AssetFile) -> Result<Scene> {
        Scene::from_file(file, FileSource::NONE)
    }

    fn remark(text: &str) {
        page::announce(text);
    }

    fn surroundings(&self) -> Surroundings {
        Surroundings {
            is_embedded: page::is_embedded(),
            is_touch: page::is_touch(),
            tilts: page::tilt_angle().is_some(),
        }
    }

    fn show_fields(&mut self, fields: &[Field]) {
        // This frame has not heard all that was done in the elements, and would undo it. Another follows.
        if self.jobs.has_delivery() || !self.messages.is_empty() {
            return;
        }
        for field in fields {
            let Field { place, text, label, hint, .. } = field;
            let place = [place.left(), place.top(), place.width(), place.height()];
            page::place_field(&field.name(), &place, text, label, hint);
        }
        let focused = fields.iter().find(|field| field.has_focus).map(Field::name);
        page::keep_fields(fields.iter().map(Field::name).collect(), focused);
    }

    fn describe(&mut self, tree: egui::accesskit::TreeUpdate) {
        CONTROLS.set(Some(tree));
    }

    fn next_message(&mut self) -> Option<Message> {
        self.messages.pop_front()
    }

    fn note_event(&mut self, event: &WindowEvent, _: &Window, _: &Options) {
        use WindowEvent::{KeyboardInput, MouseInput, MouseWheel, Touch};
        if matches!(event, KeyboardInput { .. } | MouseInput { .. } | MouseWheel { .. } | Touch(_))
        {
            self.keep_soon();
        }
    }

    fn carry_out(&mut self, intent: Intent, host: HostView<'_>) -> Option<Message> {
        self.try_to(intent, host).unwrap_or_else(|error| Some(Message::Failed(error.to_string())))
    }

    /// A page starts no recording.
    fn save_clip(&mut self, _: Recording, _size: [u32; 2]) {}

    fn upkeep(&mut self, host: HostView<'_>, now: Instant) -> Option<Instant> {
        let HostView { player, output, sheet, .. } = host;
        while let Some((kind, text, bytes)) = self.jobs.next_delivery() {
            let message = self.take_delivery(&kind, text, bytes, player);
            self.messages.push_back(message);
        }
        if self.jobs.take_turn() {
            self.messages.push_back(Message::Loaded);
        }
        if std::mem::replace(&mut self.sheet, sheet) != sheet && sheet.is_some() {
            self.keeper.write();
            self.messages.push_back(Message::Home(self.library.look().into()));
        }
        player.set_opens_stopped(page::wants_stillness());
        player.lean(page::tilt_angle().unwrap_or(0.0));
        if output.is_some_and(|output| output.shown_since.is_some()) {
            page::show_running();
        }
        page::show_state(&player.origin().title(), player.world().is_running(), sheet.is_some());
        self.keep(player, now);
        // An open sheet takes in input a frame or more after its event.
        if !self.messages.is_empty() || (sheet.is_some() && host.is_stale) {
            self.keep_soon();
        }
        if self.messages.is_empty() { self.keep_at } else { Some(now) }
    }
}
