//! The visitor's edits to each preset, kept in the browser. As on a desktop, only edits are written,
//! each onto what is stored at that moment, so two tabs both have their way.

use super::page;
use crate::{
    Error, Result, Scene,
    player::{Edit, Memory, Origin},
    scene::presets::Preset,
};
use std::{
    path::Path,
    sync::{Mutex, MutexGuard, PoisonError},
};

/// Puts `text` in the browser's storage under `key`.
pub fn store(key: &str, text: &str) -> Result<()> {
    let refusal = "this browser's storage is full or switched off, so that is not kept; \
        Share can download the scene";
    page::store(key, Some(text)).then_some(()).ok_or(Error::Platform(refusal.to_owned()))
}

fn key_of(preset: &Preset) -> String {
    format!("presets/{}", preset.name)
}

/// The names of the presets that have changes.
pub fn changed_presets() -> Vec<&'static str> {
    let is_changed = |preset: &&Preset| {
        page::stored(&key_of(preset)).is_some_and(|text| Scene::are_changes(&text))
    };
    Preset::all().iter().filter(is_changed).map(|preset| preset.name).collect()
}

/// A page's [`Memory`].
#[derive(Default)]
pub struct Keeper(Mutex<Waiting>);

#[derive(Default)]
struct Waiting {
    edits: Vec<(&'static Preset, Edit)>,
    notices: Vec<String>,
}

impl Keeper {
    fn waiting(&self) -> MutexGuard<'_, Waiting> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Something that the visitor should hear of.
    pub fn take_notice(&self) -> Option<String> {
        self.waiting().notices.pop()
    }

    /// Writes the edits that wait.
    pub fn write(&self) {
        let edits = std::mem::take(&mut self.waiting().edits);
        for run in edits.chunk_by(|(a, _), (b, _)| a == b) {
            if let Err(error) = self.write_edits(run[0].0, run.iter().map(|(_, edit)| edit)) {
                self.waiting().notices.push(error.to_string());
            }
        }
    }

    fn write_edits<'a>(
        &self,
        preset: &'static Preset,
        edits: impl Iterator<Item = &'a Edit>,
    ) -> Result<()> {
        let stock = Scene::preset(preset.name)?;
        let mut scene = self.read(preset)?;
        edits.for_each(|edit| edit.apply_to_preset(&mut scene, &stock));
        store(&key_of(preset), &scene.changes_from(&stock)?)
    }

    /// `preset` with its stored changes. Any that will not open are set aside.
    fn read(&self, preset: &'static Preset) -> Result<Scene> {
        let stock = Scene::preset(preset.name)?;
        let Some(changes) = page::stored(&key_of(preset)) else { return Ok(stock) };
        let changed = stock.with_changes(Path::new(preset.name), &changes);
        Ok(changed.inspect_err(|fault| self.reject(preset, fault)).unwrap_or(stock))
    }
}

impl Memory for Keeper {
    fn note(&self, origin: &Origin, edit: &Edit) {
        self.waiting().edits.extend(origin.preset().map(|preset| (preset, edit.clone())));
    }

    fn recall(&self, preset: &'static Preset) -> Result<Scene> {
        self.write();
        self.read(preset)
    }

    fn reject(&self, preset: &'static Preset, fault: &Error) {
        let key = key_of(preset);
        let Some(changes) = page::stored(&key) else { return };
        if store(&format!("damaged/{key}"), &changes).is_ok() {
            page::store(&key, None);
        }
        let title = preset.title();
        let notice = format!("your changes to {title} would not open ({fault}), and are set aside");
        self.waiting().notices.push(notice);
    }
}
