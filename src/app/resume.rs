//! What `--resume` brings back: the last scene and its window.

use crate::{Error, Result, Scene, files, gpu};
use serde::{Deserialize, Serialize};
use std::path::PathBuf;

/// A window's size and place, in physical pixels.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Placement {
    pub size: [u32; 2],
    pub position: Option<[i32; 2]>,
    pub fullscreen: bool,
}

fn paths() -> Result<[PathBuf; 3]> {
    let folder = files::config_folder()
        .ok_or_else(|| Error::Platform("there is no config folder; set HOME".to_owned()))?;
    Ok([folder.join("last.toml"), folder.join("window.json"), folder])
}

/// Keeps `scene` and `placement` for the next `--resume`.
pub fn save(scene: &Scene, placement: Placement) -> Result<()> {
    let [scene_path, window_path, folder] = paths()?;
    std::fs::create_dir_all(&folder).map_err(Error::writing(&folder))?;
    scene.save(scene_path)?;
    files::write_atomically(&window_path, |file| Ok(serde_json::to_writer(file, &placement)?))
}

/// The last scene and, if it can be read, its window.
pub fn load() -> Result<(Scene, Option<Placement>)> {
    let [scene_path, window_path, _] = paths()?;
    let placement = files::read(&window_path, files::MIB)
        .ok()
        .and_then(|bytes| serde_json::from_slice(&bytes).ok());
    Ok((
        Scene::load(scene_path)?,
        placement.filter(|last: &Placement| gpu::check_size(last.size).is_ok()),
    ))
}
