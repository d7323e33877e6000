//! What the window, the widget, the wallpaper and the screensaver each show. They hold no scene, but
//! only refer to one.

use super::{SceneId, Scenes, Store};
use crate::{Error, Result, scene::Pose};
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};

/// Where on a desktop a scene can be left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Place {
    Window,
    Widget,
    Wallpaper,
    Screensaver,
}

impl Place {
    /// Every one.
    pub const ALL: [Self; 4] = [Self::Window, Self::Widget, Self::Wallpaper, Self::Screensaver];

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Self::Window => "window",
            Self::Widget => "widget",
            Self::Wallpaper => "wallpaper",
            Self::Screensaver => "screensaver",
        }
    }

    /// The file of its reference, in `config_folder`.
    pub fn path(self, config_folder: &Path) -> PathBuf {
        config_folder.join("places").join(self.name()).with_extension("toml")
    }
}

/// A scene, and how it was left.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
pub struct Reference {
    pub scene: SceneId,
    #[serde(default)]
    pub pose: Pose,
}

/// A place's file.
#[derive(Deserialize, Serialize)]
struct Choice {
    /// The sitting in which the user chose it.
    sitting: Option<u32>,
    #[serde(flatten)]
    reference: Reference,
}

impl<S: Store> Scenes<S> {
    async fn choice(&self, place: Place) -> Result<Option<Choice>> {
        let path = place.path(self.store.config_folder());
        let parse = |text: String| {
            let damaged = |why| Error::in_file(&path, format!("{why}; choose its scene again"));
            toml::from_str(&text).map_err(|fault| damaged(fault.message().to_owned()))
        };
        self.read_text(&path).await?.map(parse).transpose()
    }

    /// What `place` refers to, if anything has been left there.
    #[cfg(desktop)]
    pub(super) async fn reference(&self, place: Place) -> Result<Option<Reference>> {
        Ok(self.choice(place).await?.map(|choice| choice.reference))
    }

    /// Has `place` refer to a scene, as chosen in `sitting`. It is one write, and so needs no turn.
    pub(super) async fn refer(
        &mut self,
        place: Place,
        reference: Reference,
        sitting: Option<u32>,
    ) -> Result<()> {
        let choice = Choice { sitting, reference };
        let text = toml::to_string(&choice).map_err(|cause| Error::Platform(cause.to_string()))?;
        self.store.write(&place.path(self.store.config_folder()), text.as_bytes()).await
    }

    /// This sitting's changes to `old` have become the scene `new`. A place that was given `old` in this
    /// sitting was meant to have them, and so goes along.
    pub(super) async fn redirect(&mut self, old: &SceneId, new: &SceneId) -> Result<()> {
        for place in Place::ALL {
            if let Ok(Some(Choice { sitting, reference })) = self.choice(place).await
                && sitting == Some(self.sitting)
                && reference.scene == *old
            {
                self.refer(place, Reference { scene: new.clone(), pose: Pose::default() }, sitting)
                    .await?;
            }
        }
        Ok(())
    }
}
