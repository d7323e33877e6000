//! The built-in scenes: every file in `assets/scenes/` and `assets/gallery/`. Each starts with lines of comment: its title,
//! what it shows, and its place in the picker, as in `# Picker: 3, Lamps`.

use crate::{Error, Key, Result, settings::suggest};
use std::sync::LazyLock;
#[cfg(feature = "app")]
use {
    super::Scene,
    crate::sim::{Random, layers::lamp3d::Lamp3dSettings},
    rand::RngExt,
};

/// What a widget shows unless the user names a scene.
#[cfg(desktop)]
pub const SHOWPIECE: &str = "lamp3d";

/// The presets that a key opens. Any other is opened by its name, or in the picker.
const ON_KEYS: [(Key, &str); 9] = [
    (Key::Digit1, "goo"),
    (Key::Digit2, "lamp"),
    (Key::Digit3, "jelly"),
    (Key::Digit4, "morph"),
    (Key::Digit5, "pond"),
    (Key::Digit6, "roam"),
    (Key::Digit7, "playground"),
    (Key::Digit8, "classic"),
    (Key::Digit9, "lamp3d"),
];

/// A scene file compiled into the binary.
#[derive(Debug, PartialEq)]
pub struct Preset {
    /// The file's name, without its ending.
    pub name: &'static str,
    pub text: &'static str,
}

impl Preset {
    /// Every preset: those on keys in the keys' order, and then the others by name.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Preset>> = LazyLock::new(|| {
            // `build.rs` lists the files.
            let mut all = Vec::from(include!(concat!(env!("OUT_DIR"), "/presets.rs")));
            all.sort_by_key(|preset| {
                let key = ON_KEYS.iter().position(|(_, name)| *name == preset.name);
                (key.unwrap_or(ON_KEYS.len()), preset.name)
            });
            all
        });
        &ALL
    }

    /// The finished lamps that the picker offers besides. Each opens, and keeps its changes, as a preset does.
    pub fn gallery() -> &'static [Self] {
        &include!(concat!(env!("OUT_DIR"), "/gallery.rs"))
    }

    /// The presets, and then the gallery.
    pub fn with_gallery() -> impl Iterator<Item = &'static Self> {
        Self::all().iter().chain(Self::gallery())
    }

    /// The one of those called `name`, in any case.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::with_gallery().find(|preset| preset.name.eq_ignore_ascii_case(name))
    }

    /// The preset called `name`, or an error that suggests one.
    pub fn find(name: &str) -> Result<&'static Self> {
        Self::named(name).ok_or_else(|| {
            let advice = suggest(name, Self::all().iter().map(|preset| preset.name));
            Error::Input(format!("there is no preset called {name:?}; {advice}"))
        })
    }

    /// The preset that `key` opens.
    pub fn on_key(key: Key) -> Option<&'static Self> {
        let (_, name) = ON_KEYS.iter().find(|(own, _)| *own == key)?;
        Self::named(name)
    }
}

#[cfg(feature = "app")]
impl Preset {
    /// A lamp with the colours of one of the gallery's, the bottle and the metal of another, and the room of a third.
    pub fn surprise(seed: u64) -> Result<Scene> {
        let mut random = Random::new(seed, 0);
        let mut pick = || {
            let gallery = Self::gallery();
            let scene = Scene::preset(gallery[random.random_range(0..gallery.len())].name)?;
            Result::Ok(scene.0.layers.lamp3d.unwrap_or_default())
        };
        let [colors, build, room] = [pick()?, pick()?, pick()?];
        let mut scene = Scene::preset("lamp3d")?;
        scene.0.layers.lamp3d = Some(Lamp3dSettings {
            bottle: build.bottle,
            metal: build.metal,
            paint: build.paint,
            place: room.place,
            daylight: room.daylight,
            ..colors
        });
        Ok(scene)
    }

    /// What the picker calls it.
    pub fn title(&self) -> &'static str {
        self.comment(0)
    }

    /// What it shows, in a line.
    pub fn summary(&self) -> &'static str {
        self.comment(1)
    }

    /// Its number in the picker's order, and its group there. One that names none comes last.
    pub fn place(&self) -> (u32, &'static str) {
        let named = self.comment(2).strip_prefix("Picker: ").and_then(|rest| rest.split_once(", "));
        let place = named.and_then(|(number, group)| Some((number.parse().ok()?, group)));
        place.unwrap_or((u32::MAX, "More"))
    }

    fn comment(&self, line: usize) -> &'static str {
        self.text.lines().nth(line).unwrap_or_default().trim_start_matches("# ")
    }
}
