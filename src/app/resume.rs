//! What `--resume` brings back: the last scene and its window.

use super::{folders, options::Placement};
use crate::{Error, Result, Scene, asset::MIB, files, gpu};
use std::path::PathBuf;

fn paths() -> Result<[PathBuf; 3]> {
    let folder = folders::config()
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
    let placement =
        files::read(&window_path, MIB).ok().and_then(|bytes| serde_json::from_slice(&bytes).ok());
    Ok((
        Scene::load(scene_path)?,
        placement.filter(|last: &Placement| gpu::check_size(last.size).is_ok()),
    ))
}

/// Moves a last scene that would not open to where quitting will not overwrite it, and says where.
pub fn set_aside() -> Result<Option<PathBuf>> {
    let [scene_path, _, folder] = paths()?;
    let keep =
        |kept: &std::path::Path| std::fs::rename(&scene_path, kept).map_err(Error::writing(kept));
    scene_path.exists().then(|| folders::write_new(&folder, "toml", keep)).transpose()
}
