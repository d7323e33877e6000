//! The host of a web page. `web/` at the top of the project has the page itself.

mod address;
mod graphics;
mod indexed_db;
mod jobs;
mod page;
mod services;
mod store_task;
mod window;

use super::{Mode, Options, Placement, driver::Driver, host::WindowHost, message::Message};
use crate::{
    Error, Result, Scene, Shader, World,
    asset::FileSource,
    files::system_fonts,
    player::{Arrival, Conditions, Config, LocalTime, Player, Start},
    scene::presets::Preset,
    store::{Home, Origin, Session, Stored, Target},
};
use address::Address;
use indexed_db::IndexedDb;
use jobs::Jobs;
use services::Services;
use std::time::Duration;
use store_task::StoreTask;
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
/// 1 if it is there to be pressed, and its name.
#[wasm_bindgen]
pub fn controls() -> Vec<String> {
    let line = |(_, node): &(_, egui::accesskit::Node)| {
        let egui::accesskit::Rect { x0, y0, x1, y1 } = node.bounds()?;
        let is_target = u8::from(
            node.supports_action(egui::accesskit::Action::Click)
                && node.role() != egui::accesskit::Role::Label,
        );
        Some(format!("{x0} {y0} {x1} {y1} {is_target} {}", node.label().or(node.value())?))
    };
    services::CONTROLS
        .with_borrow(|tree| tree.iter().flat_map(|tree| &tree.nodes).filter_map(line).collect())
}

/// Starts a scene, and lets the page paint meanwhile.
async fn arrive(start: Start, config: &Config) -> Result<Arrival> {
    /// Nothing else is waiting for the page yet.
    const TURNS: u32 = 4;
    let is_transparent = page::is_transparent();
    let conditions = Conditions { is_transparent, ..config.conditions(window::canvas_size()) };
    jobs::run_apart(start.arrive(conditions), TURNS).await?
}

/// The scene in the address as it came. A site's decoration is the same for every visitor.
fn decoration() -> Result<Stored> {
    match address::target()? {
        Target::Received { title, scene } => {
            let file = title.clone().into();
            let origin = Origin { title, home: Home::Received, ..Origin::default() };
            Ok(Stored { origin, original: *scene.clone(), scene: *scene, file })
        }
        Target::Scene(id) if let Some(preset) = id.preset() => Stored::stock(preset),
        _ => Err(Error::Input("a site needs the scene's link; Share has one".to_owned())),
    }
}

/// The scene in the address as the visitor has it, or else their first preset and the reason why.
async fn open_kept(
    session: &mut Session<IndexedDb>,
    config: &Config,
) -> Result<(Arrival, Address)> {
    let named = async {
        let stored = session.open(address::target()?).await?;
        let address = Address::new(Some(stored.origin.id.clone()));
        Ok((arrive(Start { pose: address::pose(), ..Start::of(stored) }, config).await?, address))
    };
    let refusal: Error = match named.await {
        Ok(opened) => return Ok(opened),
        Err(refusal) => refusal,
    };
    let first = session.open(Target::Scene(Preset::find(address::FIRST_PRESET)?.into())).await?;
    let mut arrival = arrive(Start::of(first), config).await?;
    arrival.fault = Some(refusal.to_string());
    Ok((arrival, Address::new(None)))
}

async fn start() -> Result<()> {
    let config = Config {
        tour: None,
        seed: page::random_seed().into(),
        files: FileSource::NONE,
        fonts: system_fonts,
        local_time: Some(|| LocalTime {
            instant: page::milliseconds() / 1000.0,
            of_day: page::seconds_of_day(),
            is_twelve_hour: page::is_twelve_hour,
        }),
        follows: true,
        is_unattended: false,
    };
    let mut refusal = None;
    let (arrival, keeping) = if page::is_embedded() {
        (arrive(Start::of(decoration()?), &config).await?, None)
    } else {
        refusal = page::take_in_local_storage().await.err().and_then(|thrown| thrown.as_string());
        let mut session = Session::start(IndexedDb, page::sitting()).await;
        let (arrival, address) = open_kept(&mut session, &config).await?;
        (arrival, Some((session, address)))
    };
    let mut player = Player::new(arrival, window::canvas_size(), config, Duration::ZERO);
    player.set_opens_stopped(page::wants_stillness());
    let options = Options {
        mode: Mode::Window,
        placement: Placement::usual(Mode::Window),
        shader: Shader::Tiled,
        fps: None,
        scale: None,
        hint: true,
        listens: false,
    };
    let event_loop = EventLoop::new().map_err(|cause| Error::Platform(cause.to_string()))?;
    let jobs = Jobs::new(event_loop.create_proxy());
    let keeping = keeping.map(|(session, address)| (StoreTask::start(session), address));
    let services = Services::new(jobs, keeping);
    event_loop.spawn_app(App {
        waiting: Some(Waiting { player, options, services, refusal }),
        host: None,
    });
    Ok(())
}

/// What the host starts from.
struct Waiting {
    player: Player,
    options: Options,
    services: Services,
    /// Why what an earlier release kept could not be taken in.
    refusal: Option<String>,
}

impl Waiting {
    fn open(self, event_loop: &ActiveEventLoop) -> Result<WindowHost<Services>> {
        let window = window::create(event_loop)?.into();
        let driver = Driver::new(window, self.player, Instant::now(), &self.options);
        WindowHost::open(driver, self.services, self.options, self.refusal.map(Message::Failed))
    }
}

/// winit makes windows only once its loop runs, so the host starts in two steps.
struct App {
    waiting: Option<Waiting>,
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
