//! The address, which refers to the scene that plays.
//!
//! A preset is `?scene=NAME`, and a link stays as it came. Any other scene is `?kept=ID`, which means
//! something only in this browser. Each entry of the history also notes the pose that its scene was in.

use super::page;
use crate::{
    Error, Result,
    app::link,
    player::Player,
    scene::{Pose, presets::Preset},
    store::{Reference, Reply, SceneId, Target},
};

/// What a bare address opens.
pub const FIRST_PRESET: &str = "goo";

/// The scene that the address names.
pub fn target() -> Result<Target> {
    if let Some(link) = link::find(&page::fragment()) {
        return Ok(Target::Received { title: "link".to_owned(), scene: link::read(link)?.into() });
    }
    if let Some(id) = page::parameter("kept") {
        let damaged =
            || Error::Input("this address is damaged; ask for the scene's link".to_owned());
        return SceneId::parse(&id).map(Target::Scene).ok_or_else(damaged);
    }
    let name = page::parameter("scene").unwrap_or(FIRST_PRESET.to_owned());
    Ok(Target::Scene(Preset::find(&name)?.into()))
}

/// The pose that this entry of the history has noted.
pub fn pose() -> Pose {
    page::noted_pose().and_then(|noted| toml::from_str(&noted).ok()).unwrap_or_default()
}

/// Keeps the address up with a player.
pub struct Address {
    /// The scene that it names. `None` if that would not open.
    named: Option<SceneId>,
    /// Whether the visitor has gone to another address, whose scene the store has yet to find.
    is_navigating: bool,
}

impl Address {
    /// One that names this scene.
    pub fn new(named: Option<SceneId>) -> Self {
        Self { named, is_navigating: false }
    }

    /// Has `player` open the scene of the address that the visitor has gone to.
    pub fn navigate(&mut self, player: &mut Player) -> Result<()> {
        self.named = None;
        player.open(target()?, pose());
        self.is_navigating = true;
        Ok(())
    }

    /// Learns from the store's `reply` which scene that is.
    pub fn note_reply(&mut self, reply: &Reply) {
        match reply {
            Reply::Opened(stored, _) if self.is_navigating => {
                self.named = Some(stored.origin.id.clone())
            }
            Reply::NotOpened(_) => {}
            _ => return,
        }
        self.is_navigating = false;
    }

    /// Notes the scene of `player`. Another scene gets a new entry in the history.
    pub fn follow(&mut self, player: &Player) {
        if self.is_navigating {
            return;
        }
        let Reference { scene, mut pose } = player.reference();
        pose.countdown_began = player.world().countdown_began();
        let pose = toml::to_string(&pose).unwrap_or_default();
        let before = self.named.replace(scene.clone());
        if before.as_ref() == Some(&scene) {
            return page::note_pose(&pose);
        }
        let parameter = match scene.preset() {
            Some(preset) => (preset.name != FIRST_PRESET).then(|| format!("scene={scene}")),
            None => Some(format!("kept={scene}")),
        };
        page::set_address(parameter.as_deref(), &pose, before.is_some());
    }
}
