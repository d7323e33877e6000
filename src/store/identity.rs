//! What a scene is known by, and where it lives.

use crate::scene::presets::Preset;
use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};
use std::{
    fmt,
    path::{Path, PathBuf},
};

/// The first half of a SHA-256 hash, which names some contents.
#[derive(Clone, Copy, Debug, Eq, Hash, PartialEq)]
pub struct Digest(u128);

impl Digest {
    /// That of `bytes`.
    pub fn of(bytes: impl AsRef<[u8]>) -> Self {
        Self(u128::from_be(bytemuck::pod_read_unaligned(&Sha256::digest(bytes)[..16])))
    }

    /// The one that is displayed as `text`.
    pub fn parse(text: &str) -> Option<Self> {
        let digest = Self(u128::from_str_radix(text, 16).ok()?);
        (digest.to_string() == text).then_some(digest)
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:032x}", self.0)
    }
}

/// A scene's identity, which outlasts renaming and deleting: a preset's name, or else a [`Digest`].
#[derive(Clone, Debug, Default, Deserialize, Eq, Hash, Ord, PartialEq, PartialOrd, Serialize)]
pub struct SceneId(String);

impl SceneId {
    /// The one that is displayed as `text`, which may be a stranger's.
    pub fn parse(text: &str) -> Option<Self> {
        Preset::named(text).map(Self::from).or(Digest::parse(text).map(Self::from))
    }

    /// The preset that it names, if it names one.
    pub fn preset(&self) -> Option<&'static Preset> {
        Preset::named(&self.0)
    }
}

impl From<&Preset> for SceneId {
    fn from(preset: &Preset) -> Self {
        Self(preset.name.to_owned())
    }
}

impl From<Digest> for SceneId {
    fn from(digest: Digest) -> Self {
        Self(digest.to_string())
    }
}

impl fmt::Display for SceneId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(&self.0)
    }
}

/// Where a scene lives.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Home {
    /// Built in, with the user's changes kept apart.
    #[default]
    Preset,
    /// A file in My scenes, into which changes are written.
    Mine(PathBuf),
    /// One that has been deleted from there, and can be brought back.
    Deleted(PathBuf),
    /// Any other file. It is never written, so changes are kept apart.
    File(PathBuf),
    /// A link, or a file that a page was given. It is kept as it came, with changes apart.
    Received,
}

impl Home {
    /// Its file, if it is one.
    pub fn file(&self) -> Option<&Path> {
        match self {
            Self::Mine(path) | Self::Deleted(path) | Self::File(path) => Some(path),
            Self::Preset | Self::Received => None,
        }
    }

    /// Whether it is, or was, one of My scenes.
    pub fn is_mine(&self) -> bool {
        matches!(self, Self::Mine(_) | Self::Deleted(_))
    }
}

/// Which scene it is.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Origin {
    pub id: SceneId,
    pub home: Home,
    /// What the user knows it as.
    pub title: String,
}

impl Origin {
    /// How the names of its pictures and clips start: with its own, if the user gave it that.
    pub fn export_stem(&self) -> String {
        /// With a number after them, these still fit a file's name, at four bytes each.
        const MOST_LETTERS: usize = 50;
        if !self.home.is_mine() {
            return "goolamp".to_owned();
        }
        // In a clip's name, a percent sign would ask for numbered frames.
        self.title.chars().filter(|letter| *letter != '%').take(MOST_LETTERS).collect()
    }
}

impl From<&Preset> for Origin {
    fn from(preset: &Preset) -> Self {
        Self { id: preset.into(), home: Home::Preset, title: preset.title().to_owned() }
    }
}
