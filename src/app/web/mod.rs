//! The host of a web page. `web/` at the top of the project has the page itself.

mod address;
mod graphics;
mod jobs;
mod keeper;
mod library;
mod page;
mod services;
mod window;

use super::{
    Mode, Options, Placement, SizeSource, driver::Driver, host::WindowHost, message::Message,
};
use crate::{
    Command, Error, Result, Scene, Shader, World,
    asset::FileSource,
    files::system_fonts,
    look::Background,
    player::{Config, Memory, Origin, Player, SEEDS},
    task::Task,
};
use jobs::Jobs;
use keeper::Keeper;
use services::Services;
use std::{sync::Arc, time::Duration};
use wasm_bindgen::prelude::wasm_bindgen;
use web_time::Instant;
use winit::{
    application::ApplicationHandler,
    event::WindowEvent,
    event_loop::{ActiveEventLoop, EventLoop},
    platform::web::EventLoopExtWebSys,
    window::WindowId,
};

/// Starts the page.
pub fn main() {
    std::panic::set_hook(Box::new(|panic| {
        page::show_failure(&format!("goolamp has stopped: {panic}"))
    }));
    wasm_bindgen_futures::spawn_local(async {
        start().await.unwrap_or_else(|error| page::show_failure(&error.to_string()));
    });
}

/// How many times faster than real time `preset` simulates its first `seconds`, for `scripts/check-web`.
#[wasm_bindgen(js_name = simulationSpeed)]
pub fn simulation_speed(preset: &str, seconds: f64) -> Option<f64> {
    let opening = World::open(Scene::preset(preset).ok()?, [1280, 720], system_fonts);
    let mut world = crate::task::finish(opening).ok()?;
    let start = Instant::now();
    world.advance_to(seconds);
    Some(seconds / start.elapsed().as_secs_f64())
}

/// A line for each named control that shows, for the same: its left, top, right and bottom in points,
/// and its name.
#[wasm_bindgen]
pub fn controls() -> Vec<String> {
    let line = |(_, node): &(_, egui::accesskit::Node)| {
        let egui::accesskit::Rect { x0, y0, x1, y1 } = node.bounds()?;
        Some(format!("{x0} {y0} {x1} {y1} {}", node.label().or(node.value())?))
    };
    services::CONTROLS
        .with_borrow(|tree| tree.iter().flat_map(|tree| &tree.nodes).filter_map(line).collect())
}

/// Starts `scene`, and lets the page paint meanwhile.
async fn open(scene: Result<Scene>) -> Result<World> {
    let mut scene = scene?;
    scene.0.common.seed.get_or_insert(u64::from(page::random_seed()) % SEEDS);
    if page::is_transparent() {
        scene.0.common.look.background = Background::Transparent;
    }
    let mut task = Task::new(World::open(scene, window::canvas_size(), system_fonts));
    let mut turn = Instant::now();
    loop {
        if let Some(world) = task.run_slice() {
            return world;
        }
        if turn.elapsed() > 4 * jobs::TURN {
            page::breathe().await;
            turn = Instant::now();
        }
    }
}

async fn start() -> Result<()> {
    let keeper = Arc::new(Keeper::default());
    // A site's decoration is the same for every visitor.
    let memory = (!page::is_embedded()).then(|| keeper.clone() as Arc<dyn Memory>);
    let (origin, read) = address::read(memory.clone());
    let (origin, world, refusal) = match open(read()).await {
        Ok(world) => (origin, world, None),
        Err(refusal) if page::is_embedded() => return Err(refusal),
        Err(refusal) => {
            let world = open(Scene::preset(address::FIRST_PRESET)).await?;
            (Origin::named(address::FIRST_PRESET), world, Some(refusal))
        }
    };
    let seed = page::random_seed().into();
    let config = Config {
        overrides: Vec::new(),
        tours: false,
        seed,
        files: FileSource::NONE,
        fonts: system_fonts,
        time_of_day: Some(|| Command::TimeOfDay {
            seconds: page::seconds_of_day(),
            is_twelve_hour: page::is_twelve_hour(),
        }),
        memory,
    };
    let mut player = Player::new(world, origin, window::canvas_size(), config, Duration::ZERO);
    player.set_opens_stopped(page::wants_stillness());
    let options = Options {
        mode: Mode::Window,
        placement: Placement::usual(Mode::Window),
        size_source: SizeSource::Usual,
        monitor: None,
        shader: Shader::Tiled,
        fps: None,
        scale: None,
        hint: true,
        listens: false,
    };
    let event_loop = EventLoop::new().map_err(|cause| Error::Platform(cause.to_string()))?;
    let services = Services::new(Jobs::new(event_loop.create_proxy()), keeper);
    event_loop
        .spawn_app(App { waiting: Some(Start { player, options, services, refusal }), host: None });
    Ok(())
}

/// What the host starts from.
struct Start {
    player: Player,
    options: Options,
    services: Services,
    /// Why the scene in the address did not open.
    refusal: Option<Error>,
}

impl Start {
    fn open(self, event_loop: &ActiveEventLoop) -> Result<WindowHost<Services>> {
        let window = window::create(event_loop)?.into();
        let driver = Driver::new(window, self.player, Instant::now(), &self.options);
        let refusal = self.refusal.map(|error| Message::Failed(error.to_string()));
        WindowHost::open(driver, self.services, self.options, refusal)
    }
}

/// winit makes windows only once its loop runs, so the host starts in two steps.
struct App {
    waiting: Option<Start>,
    host: Option<WindowHost<Services>>,
}

impl ApplicationHandler for App {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        match self.waiting.take().map(|start| start.open(event_loop)) {
            Some(Ok(host)) => self.host = Some(host),
            Some(Err(error)) => page::show_failure(&error.to_string()),
            None => {}
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        if let Some(Err(error)) = self.host.as_mut().map(|host| host.handle(&event)) {
            page::show_failure(&error.to_string());
            event_loop.exit();
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(host) = &mut self.host {
            event_loop.set_control_flow(host.plan());
        }
    }
}
