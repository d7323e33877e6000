//! The user's edits, kept on the disk: each preset's under its name, and those of the wallpaper's
//! scene in the wallpaper.
//!
//! Only edits are written, each onto what the file holds at that moment. So two windows that change
//! different things both have their way, and `--set` is never kept.

use super::{folders, wallpaper};
use crate::{
    Result, Scene,
    asset::decode_text,
    files,
    player::{Edit, Memory, Origin},
    scene::{MAX_SCENE_BYTES, presets::Preset},
};
use std::{
    path::PathBuf,
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, Instant},
};

/// Edits wait this long, so that a drag is written a few times a second and not in every frame.
const DELAY: Duration = Duration::from_millis(300);

/// A desktop's [`Memory`].
#[derive(Default)]
pub struct Keeper {
    /// Never locked for long.
    waiting: Mutex<Waiting>,
    /// Held while writing, so that edits are written in their order.
    writing: Mutex<()>,
}

#[derive(Default)]
struct Waiting {
    edits: Vec<(Origin, Edit)>,
    /// When they should be written.
    due: Option<Instant>,
    notices: Vec<String>,
}

fn path_of(preset: &Preset) -> Result<PathBuf> {
    folders::config_file(&format!("presets/{}.toml", preset.name))
}

/// The names of the presets whose files hold a change. After Reset a file is still there, with none.
pub fn changed_presets() -> Vec<&'static str> {
    let is_changed = |preset: &Preset| {
        let file = files::read_named(&path_of(preset).ok()?, MAX_SCENE_BYTES).ok()?;
        Some(Scene::are_changes(&decode_text(&file.bytes)))
    };
    let changed = Preset::all().iter().filter(|preset| is_changed(preset) == Some(true));
    changed.map(|preset| preset.name).collect()
}

impl Keeper {
    fn waiting(&self) -> MutexGuard<'_, Waiting> {
        self.waiting.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// When [`Self::write`] should next be called.
    pub fn due(&self) -> Option<Instant> {
        self.waiting().due
    }

    /// Whether that time has come. It says so once.
    pub fn take_due(&self, now: Instant) -> bool {
        self.waiting().due.take_if(|due| *due <= now).is_some()
    }

    /// Adds something that the user should hear of, about what was kept.
    pub fn add_notice(&self, notice: String) {
        self.waiting().notices.push(notice);
    }

    /// Something that the user should hear of.
    pub fn take_notice(&self) -> Option<String> {
        self.waiting().notices.pop()
    }

    /// Writes the edits that wait.
    pub fn write(&self) {
        let _writing = self.writing.lock().unwrap_or_else(PoisonError::into_inner);
        let edits = std::mem::take(&mut self.waiting().edits);
        for run in edits.chunk_by(|(a, _), (b, _)| a == b) {
            let edits: Vec<_> = run.iter().map(|(_, edit)| edit).collect();
            if let Err(error) = self.write_edits(&run[0].0, &edits) {
                self.add_notice(format!("your changes cannot be kept: {error}"));
            }
        }
    }

    fn write_edits(&self, origin: &Origin, edits: &[&Edit]) -> Result<()> {
        let _turn = folders::take_turn()?;
        if let Some(preset) = origin.preset() {
            let stock = Scene::preset(preset.name)?;
            let mut scene = self.read(preset)?;
            edits.iter().for_each(|edit| edit.apply_to_preset(&mut scene, &stock));
            folders::write_text(&path_of(preset)?, &scene.changes_from(&stock)?)?;
        }
        wallpaper::follow(origin, edits)
    }

    /// `preset` with the changes in its file. A file that will not open is set aside.
    fn read(&self, preset: &Preset) -> Result<Scene> {
        let mut scene = Scene::preset(preset.name)?;
        let Some(path) = path_of(preset).ok().filter(|path| path.exists()) else {
            take_old_widgets_colors(&mut scene, preset);
            return Ok(scene);
        };
        let file = files::read_named(&path, MAX_SCENE_BYTES);
        match file.and_then(|file| scene.with_changes(&path, &decode_text(&file.bytes))) {
            Ok(changed) => scene = changed,
            Err(fault) => self.set_aside(preset, &fault),
        }
        Ok(scene)
    }

    /// Moves the changes to `preset`, which have this `fault`, out of the way, and tells the user.
    fn set_aside(&self, preset: &Preset, fault: &crate::Error) {
        let fate = match path_of(preset).and_then(|path| folders::set_aside(&path)) {
            Ok(kept) => format!("They are kept as {}", kept.display()),
            Err(error) => error.to_string(),
        };
        let title = preset.title();
        self.add_notice(format!("your changes to {title} would not open ({fault}). {fate}"));
    }
}

impl Memory for Keeper {
    fn note(&self, origin: &Origin, edit: &Edit) {
        let mut waiting = self.waiting();
        waiting.edits.push((origin.clone(), edit.clone()));
        waiting.due.get_or_insert(Instant::now() + DELAY);
    }

    fn recall(&self, preset: &'static Preset) -> Result<Scene> {
        self.write();
        self.read(preset)
    }

    fn reject(&self, preset: &'static Preset, fault: &crate::Error) {
        self.set_aside(preset, fault);
    }
}

/// Format version 1 kept only a widget's colours, in a file for each preset. They count until the
/// preset has changes of its own, of which they then are part.
fn take_old_widgets_colors(Scene(scene): &mut Scene, preset: &Preset) {
    let path = folders::config_file(&format!("widget-{}.toml", preset.name));
    let Ok(Scene(old)) = path.and_then(Scene::load) else { return };
    scene.common.look.palette = old.common.look.palette;
    scene.common.look.material = old.common.look.material;
    scene.layers.take_colors_of(&old.layers);
}
