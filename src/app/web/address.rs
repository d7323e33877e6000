//! The address, which follows the scene.
//!
//! A preset as it came is `?scene=NAME`, and anything else is a link. Each entry of the browser's history
//! also notes the scene's origin, which only this tab sees. So after a reload or Back the scene is still
//! the visitor's own, while the same address from somebody else is a link and changes nothing that is kept.

use super::{library, page};
use crate::{
    Result, Scene,
    app::link,
    player::{Memory, Origin, Player},
    scene::{Settings, presets::Preset},
};
use std::sync::Arc;

/// What a bare address opens.
pub const FIRST_PRESET: &str = "goo";
/// A scene that carries more bytes of files than this would stall a frame at each change. Its address
/// names only where it came from.
const MAX_CARRIED_BYTES: usize = 200_000;

/// Gives a scene, when there is time for it.
pub type Reader = Box<dyn FnOnce() -> Result<Scene> + Send>;

/// The scene that the address names. With a `memory`, a preset is as the visitor left it.
pub fn read(memory: Option<Arc<dyn Memory>>) -> (Origin, Reader) {
    let own: Option<Origin> = page::own_origin().and_then(|noted| toml::from_str(&noted).ok());
    if let Some(link) = link::find(&page::fragment()).map(str::to_owned) {
        return (own.unwrap_or(Origin::named("link")), Box::new(move || link::read(&link)));
    }
    if let Some(path) = own.and_then(|own| own.file).filter(|path| library::holds(path)) {
        return (Origin::of_file(path.clone()), Box::new(move || library::load(&path)));
    }
    let name = page::preset_name().unwrap_or(FIRST_PRESET.to_owned());
    let origin = Origin::named(&name);
    let read = move || match memory {
        Some(memory) => memory.recall(Preset::find(&name)?),
        None => Scene::preset(&name),
    };
    (origin, Box::new(read))
}

/// What the address stands for.
#[derive(PartialEq)]
struct Shown {
    origin: Origin,
    settings: Settings,
    gesture_count: usize,
}

impl Shown {
    fn of(player: &Player) -> Self {
        let world = player.world();
        // Where blobs are is worth following only while they stay there.
        let settings = if world.is_running() { world.settings() } else { world.scene().0 };
        Self { origin: player.origin().clone(), settings, gesture_count: world.gesture_count() }
    }
}

/// Keeps the address up with a player.
#[derive(Default)]
pub struct Address {
    /// `None` until the scene that the address names has been seen to play.
    shown: Option<Shown>,
}

impl Address {
    /// Notes that the visitor has gone to another address, whose scene is on its way.
    pub fn note_navigation(&mut self) {
        self.shown = None;
    }

    /// Writes the address if the scene has changed. Another scene gets a new entry in the history.
    pub fn follow(&mut self, player: &Player) {
        let now = Shown::of(player);
        let before = self.shown.take();
        let is_new = before.as_ref().is_some_and(|before| before.origin != now.origin);
        // An address that is a link stays as it came, until there is a change.
        let is_true =
            before.map_or(link::find(&page::fragment()).is_some(), |before| before == now);
        if !is_true {
            let link = (!is_stock(player)).then(|| quick_link(player.scene())).flatten();
            let preset = now.origin.preset().map(|preset| preset.name);
            let preset = preset.filter(|name| link.is_none() && *name != FIRST_PRESET);
            let origin = toml::to_string(&now.origin).unwrap_or_default();
            page::set_address(preset, link.as_deref(), &origin, is_new);
        }
        self.shown = Some(now);
    }
}

fn quick_link(mut scene: Scene) -> Option<String> {
    let mut bytes = 0;
    scene.0.visit_files(&mut |file| bytes += file.bytes.len());
    (bytes <= MAX_CARRIED_BYTES).then(|| link::write(&scene).ok()).flatten()
}

/// Whether a preset plays as it came, but for its seed and its being stopped.
fn is_stock(player: &Player) -> bool {
    let stock = player.origin().preset().and_then(|preset| Scene::preset(preset.name).ok());
    let Some(Scene(mut stock)) = stock else { return false };
    let now = player.settings();
    stock.common.seed = now.common.seed;
    if let Some((goo, now)) = stock.layers.goo.as_mut().zip(now.layers.goo.as_ref()) {
        goo.moving = now.moving;
    }
    stock == now && player.world().gesture_count() == 0
}
