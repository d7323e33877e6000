//! The built-in scenes.

use crate::{Error, Key, Result, settings::suggest};

/// A scene file compiled into the binary.
pub struct Preset {
    pub name: &'static str,
    /// The key that opens it.
    pub key: Key,
    /// The file, whose first line is a comment that describes it.
    pub text: &'static str,
}

macro_rules! preset {
    ($name:literal, $key:ident) => {
        Preset {
            name: $name,
            key: Key::$key,
            text: include_str!(concat!("../../assets/scenes/", $name, ".toml")),
        }
    };
}

/// Every preset, in the order of its key.
pub const PRESETS: &[Preset] = &[
    preset!("goo", Digit1),
    preset!("lamp", Digit2),
    preset!("jelly", Digit3),
    preset!("morph", Digit4),
    preset!("pond", Digit5),
    preset!("roam", Digit6),
    preset!("playground", Digit7),
    preset!("classic", Digit8),
    preset!("lamp3d", Digit9),
];

impl Preset {
    /// The preset called `name`, in any case.
    pub fn named(name: &str) -> Option<&'static Self> {
        PRESETS.iter().find(|preset| preset.name.eq_ignore_ascii_case(name))
    }

    /// The same, or an error that suggests one.
    pub fn find(name: &str) -> Result<&'static Self> {
        Self::named(name).ok_or_else(|| {
            let advice = suggest(name, PRESETS.iter().map(|preset| preset.name));
            Error::Input(format!("there is no preset called {name:?}; {advice}"))
        })
    }

    /// The preset that `key` opens.
    pub fn on_key(key: Key) -> Option<&'static Self> {
        PRESETS.iter().find(|preset| preset.key == key)
    }

    /// What it shows, in a line.
    pub fn summary(&self) -> &'static str {
        self.text.lines().next().unwrap_or_default().trim_start_matches("# ")
    }
}
