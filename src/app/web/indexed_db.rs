//! The browser's IndexedDB as a [`Store`]. `web/storage.js` makes the calls. A turn is one transaction,
//! so other tabs see all of it or none.

use super::page;
use crate::{
    Error, Result,
    asset::FileSource,
    store::{Stamp, Store},
};
use std::path::{Path, PathBuf};
use wasm_bindgen::JsValue;
use web_sys::js_sys::{Array, Uint8Array};

/// The page's database.
pub struct IndexedDb;

fn key(path: &Path) -> String {
    path.to_string_lossy().trim_end_matches('/').to_owned()
}

/// The scripts throw the words for the visitor.
fn refusal(thrown: JsValue) -> Error {
    Error::Platform(thrown.as_string().unwrap_or_else(|| format!("{thrown:?}")))
}

/// A file's path and stamp, from `[path, microseconds, bytes]`.
fn listed(entry: JsValue) -> Option<(PathBuf, Stamp)> {
    let entry = Array::from(&entry);
    let stamp = Stamp {
        modified: 1000 * entry.get(1).as_f64()? as u128,
        length: entry.get(2).as_f64()? as u64,
        is_writable: true,
    };
    Some((entry.get(0).as_string()?.into(), stamp))
}

impl Store for IndexedDb {
    fn config_folder(&self) -> &Path {
        Path::new("config")
    }

    fn scenes_folder(&self) -> &Path {
        Path::new("scenes")
    }

    fn named_files(&self) -> FileSource {
        FileSource::NONE
    }

    fn now(&self) -> u64 {
        page::milliseconds() as u64
    }

    fn date_text(&self, milliseconds: u64) -> String {
        page::date_text(milliseconds as f64)
    }

    async fn begin_turn(&mut self) -> Result<()> {
        page::begin_turn().await.map_err(refusal)
    }

    async fn end_turn(&mut self) -> Result<()> {
        page::end_turn().await.map_err(refusal)
    }

    async fn stamp(&self, path: &Path) -> Result<Option<Stamp>> {
        let entry = page::stamp_of(&key(path)).await.map_err(refusal)?;
        Ok((!entry.is_undefined()).then(|| listed(entry)).flatten().map(|(_, stamp)| stamp))
    }

    async fn list(&self, folder: &Path) -> Result<Vec<(PathBuf, Stamp)>> {
        let entries = page::list_folder(&key(folder)).await.map_err(refusal)?;
        Ok(Array::from(&entries).into_iter().filter_map(listed).collect())
    }

    async fn read(&self, path: &Path) -> Result<Option<Vec<u8>>> {
        let bytes = page::read_file(&key(path)).await.map_err(refusal)?;
        Ok((!bytes.is_undefined()).then(|| Uint8Array::from(bytes).to_vec()))
    }

    async fn write(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        page::write_file(&key(path), bytes.to_vec()).await.map_err(refusal)
    }

    async fn rename(&mut self, from: &Path, to: &Path) -> Result<()> {
        page::rename_file(&key(from), &key(to)).await.map_err(refusal)
    }

    async fn remove(&mut self, path: &Path) -> Result<()> {
        page::remove_file(&key(path)).await.map_err(refusal)
    }
}
