//! Carrying over a config folder that has no store yet: whole copies of scenes beside the config folder's own files
//! and, on a page, entries of local storage, which the back end puts in `local-storage/`.
//!
//! Each step writes the new before it removes the old, and finds its own work if it is run again. So
//! the migration can be interrupted anywhere.

use super::{Place, Reference, SceneId, Scenes, Store, names::name_of};
use crate::{
    Error, Result, Scene,
    scene::{Pose, presets::Preset},
};
use serde::Deserialize;
use std::path::{Path, PathBuf};

/// The copy that each place had, and the file that says where it came from.
const COPIES: [(Place, &str, Option<&str>); 4] = [
    (Place::Window, "last.toml", Some("window.json")),
    (Place::Widget, "widget.toml", Some("widget.json")),
    (Place::Wallpaper, "wallpaper.toml", Some("wallpaper.json")),
    (Place::Screensaver, "screensaver.toml", None),
];

/// The keys in which a copy differed from its scene by mere playing.
const KEYS_OF_PLAY: [&str; 9] = [
    "seed",
    "script",
    "goo.blobs",
    "goo.random",
    "goo.moving",
    "jelly.blobs",
    "jelly.grid",
    "jelly.picture",
    "shape.first",
];

/// Where a copy came from. A window's file has it under `origin`, and the wallpaper's at the top.
#[derive(Default, Deserialize)]
#[serde(default)]
struct OldOrigin {
    name: String,
    file: Option<PathBuf>,
    origin: Option<Box<OldOrigin>>,
}

/// One thing to carry over, by its file.
enum Step {
    /// The colours of a widget that showed this preset.
    WidgetColors(&'static Preset),
    Copy(Place, Option<&'static str>),
    /// A page's changes to this preset.
    PageChanges(&'static Preset),
    /// A page's saved scene, under a line with its time and thumbnail.
    PageScene,
}

impl<S: Store> Scenes<S> {
    /// Carries over all that is there. With nothing to do, it takes no turn.
    pub(super) async fn migrate(&mut self) -> Result<()> {
        let mut outcome = Ok(());
        for (path, step) in self.steps().await? {
            let carry_over = async |scenes: &mut Self| {
                // Another program may have been quicker.
                let Some(text) = scenes.read_text(&path).await? else { return Ok(()) };
                scenes.carry_over(step, &path, &text).await?;
                scenes.store.remove(&path).await
            };
            outcome = outcome.and(self.in_turn(carry_over).await);
        }
        outcome
    }

    /// The presets come first, since the copies are compared with them.
    async fn steps(&self) -> Result<Vec<(PathBuf, Step)>> {
        let mut steps = Vec::new();
        let top = self.store.list(self.store.config_folder()).await?;
        for (path, _) in &top {
            let preset = name_of(path).strip_prefix("widget-").and_then(Preset::named);
            let is_scene = path.extension().is_some_and(|ending| ending == "toml");
            steps.extend(
                preset.filter(|_| is_scene).map(|own| (path.clone(), Step::WidgetColors(own))),
            );
        }
        for (place, copy, origin) in COPIES {
            let copy = self.config(copy);
            if top.iter().any(|(path, _)| *path == copy) {
                steps.push((copy, Step::Copy(place, origin)));
            }
        }
        for (path, _) in self.store.list(&self.config("local-storage/presets")).await? {
            steps.extend(Preset::named(&name_of(&path)).map(|own| (path, Step::PageChanges(own))));
        }
        let mut saved = self.store.list(&self.config("local-storage/scenes")).await?;
        saved.sort_by_key(|(_, stamp)| stamp.modified);
        steps.extend(saved.into_iter().map(|(path, _)| (path, Step::PageScene)));
        Ok(steps)
    }

    async fn carry_over(&mut self, step: Step, path: &Path, text: &str) -> Result<()> {
        match step {
            Step::WidgetColors(preset) => self.carry_over_colors(preset, path).await,
            Step::Copy(place, origin) => self.carry_over_copy(place, path, text, origin).await,
            Step::PageChanges(preset) => {
                match self.overlay(&Scene::preset(preset.name)?, path, text).await {
                    Ok(scene) => self.adopt(preset, scene).await,
                    Err(fault) => self.give_up(path, "your file of changes", fault).await,
                }
            }
            Step::PageScene => {
                let scene = text.split_once('\n').map_or(text, |(_, scene)| scene);
                self.add_once(&name_of(path), scene).await.map(drop)
            }
        }
    }

    /// Sets aside a file that makes no sense. Any other `fault` may pass, so the file then stays.
    async fn give_up(&mut self, path: &Path, what: &str, fault: Error) -> Result<()> {
        match fault {
            Error::Input(_) => self.set_aside(path, what, &fault).await,
            other => Err(other),
        }
    }

    /// Makes `scene` a version of `preset`, and the preset itself unless that has changes already.
    async fn adopt(&mut self, preset: &'static Preset, scene: Scene) -> Result<()> {
        self.add_version(&preset.into(), &scene).await?;
        if self.exists(&self.preset_path(preset)).await? {
            return Ok(());
        }
        let mut loaded = self.load(&preset.into()).await?;
        loaded.stored.scene = scene;
        self.write_home(&mut loaded).await
    }

    async fn carry_over_colors(&mut self, preset: &'static Preset, path: &Path) -> Result<()> {
        let Scene(old) = match self.read_scene_file(path).await {
            Ok(old) => old,
            Err(fault) => return self.give_up(path, "a widget's file of colours", fault).await,
        };
        let mut scene = Scene::preset(preset.name)?;
        scene.0.common.look.palette = old.common.look.palette;
        scene.0.common.look.material = old.common.look.material;
        scene.0.layers.take_widget_colors(&old.layers);
        self.adopt(preset, scene).await
    }

    /// Turns a copy into a reference. One that had grown apart from its scene, or never had one,
    /// becomes one of My scenes, so that neither of the two is lost.
    async fn carry_over_copy(
        &mut self,
        place: Place,
        path: &Path,
        text: &str,
        origin_file: Option<&str>,
    ) -> Result<()> {
        let copy = match self.read_scene_file(path).await {
            Ok(copy) => copy,
            Err(fault) => {
                return self.give_up(path, &format!("the {}'s scene", place.name()), fault).await;
            }
        };
        let source = self.source_of_copy(origin_file).await?;
        let mut name = format!("From the {}", place.name());
        let mut reference = None;
        if let Some(id) = source
            && let Ok(loaded) = self.load(&id).await
        {
            let pose = Pose::between(&loaded.stored.scene, &copy);
            let is_same = pose.keys().iter().all(|key| KEYS_OF_PLAY.contains(&&**key));
            reference = is_same.then_some(Reference { scene: id, pose });
            let with_title = format!("{} ({})", loaded.stored.origin.title, place.name());
            if super::name_problem(&with_title).is_none() {
                name = with_title;
            }
        }
        let reference = match reference {
            Some(reference) => reference,
            None => {
                let mut names_files = false;
                copy.clone().0.visit_files(&mut |file| names_files |= !file.carried);
                // A path in the text would lead elsewhere from My scenes.
                let text = if names_files { &copy.to_self_contained_toml()? } else { text };
                Reference { scene: self.add_once(&name, text).await?.id, pose: Pose::default() }
            }
        };
        if reference.scene.preset().is_none() {
            let mut loaded = self.load(&reference.scene).await?;
            self.write_home(&mut loaded).await?;
        }
        self.refer(place, reference, None).await
    }

    /// The scene that a copy was made of, as the file called `origin_file` tells.
    async fn source_of_copy(&mut self, origin_file: Option<&str>) -> Result<Option<SceneId>> {
        let Some(name) = origin_file else { return Ok(None) };
        let text = self.read_text(&self.config(name)).await?.unwrap_or_default();
        let mut old: OldOrigin = serde_json::from_str(&text).unwrap_or_default();
        let old = old.origin.take().map_or(old, |inner| *inner);
        let Some(path) = old.file else { return Ok(Preset::named(&old.name).map(SceneId::from)) };
        let summaries = self.summaries().await?;
        Ok(Some(self.identify_file(&self.store.resolve(&path), &summaries).await?.id))
    }
}
