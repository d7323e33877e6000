//! "My scenes", in the browser's storage. Each is one entry: the scene's file, under a line of comment
//! with the time of saving and a thumbnail.

use super::{
    keeper::{self, store},
    page,
};
use crate::{
    Error, Result, Scene,
    app::home::{Home, Request, SavedScene},
    player::{Origin, Player},
};
use base64::{Engine, engine::general_purpose::STANDARD};
use std::{
    cmp::Reverse,
    path::{Path, PathBuf},
    sync::Arc,
};

/// An entry's key is a path in this folder, which no file that the visitor opens can have.
const FOLDER: &str = "scenes/";

fn path_for(name: &str) -> PathBuf {
    format!("{FOLDER}{name}.toml").into()
}

fn name_of(path: &Path) -> String {
    Origin::of_file(path.to_owned()).title()
}

/// Whether `path` is one of the saved scenes.
pub fn holds(path: &Path) -> bool {
    path.starts_with(FOLDER) && entry(path).is_ok()
}

fn entry(path: &Path) -> Result<String> {
    let gone = || Error::Input(format!("{} is no longer in My scenes", name_of(path)));
    page::stored(&path.to_string_lossy()).ok_or_else(gone)
}

/// The file of the scene at `path`.
fn text(path: &Path) -> Result<String> {
    Ok(entry(path)?.split_once('\n').unwrap_or_default().1.to_owned())
}

/// The scene at `path`.
pub fn load(path: &Path) -> Result<Scene> {
    Scene::parse_with_files(&text(path)?, &[])
}

/// The scene with this `key`, and when it was saved.
fn saved_scene(key: String) -> Option<(u64, SavedScene)> {
    let entry = page::stored(&key)?;
    let (time, thumbnail) = entry.lines().next()?.strip_prefix("# ")?.split_once(' ')?;
    let picture =
        STANDARD.decode(thumbnail).ok().and_then(|file| image::load_from_memory(&file).ok());
    let thumbnail = picture.map(|picture| {
        let size = [picture.width() as usize, picture.height() as usize];
        Arc::new(egui::ColorImage::from_rgb(size, &picture.into_rgb8()))
    });
    let path = PathBuf::from(key);
    Some((time.parse().ok()?, SavedScene { name: name_of(&path), path, thumbnail }))
}

/// What the visitor has kept, and the scenes that they have deleted on this visit.
#[derive(Default)]
pub struct Library {
    /// Each one's name and entry. The newest is last.
    deleted: Vec<(String, String)>,
}

impl Library {
    /// How things stand. Another tab may have changed them.
    pub fn look(&self) -> Home {
        let mut scenes: Vec<_> =
            page::stored_keys(FOLDER).into_iter().filter_map(saved_scene).collect();
        scenes.sort_by_key(|(time, _)| Reverse(*time));
        Home {
            scenes: scenes.into_iter().map(|(_, scene)| scene).collect(),
            deleted: self.deleted.last().map(|(name, _)| name.clone()),
            changed_presets: keeper::changed_presets(),
            ..Home::default()
        }
    }

    /// Stores `entry` under `name`, or with a number after it if that is taken.
    fn add(&self, name: &str, entry: &str) -> Result<PathBuf> {
        let path = match holds(&path_for(name)) {
            true => path_for(&self.look().free_name(name)),
            false => path_for(name),
        };
        store(&path.to_string_lossy(), entry).map(|()| path)
    }

    /// Does what the visitor asks, and gives what to tell them. To save, the canvas must show the scene.
    pub fn carry_out(&mut self, request: Request, player: &mut Player) -> Result<Option<String>> {
        let playing = |player: &Player| {
            let text = player.scene().to_self_contained_toml()?;
            Ok::<_, Error>(format!("# {} {}\n{text}", page::milliseconds(), page::thumbnail()))
        };
        let saved = match request {
            Request::SaveAs(name) => Some(self.add(&name, &playing(player)?)?),
            Request::Update(path) => {
                store(&path.to_string_lossy(), &playing(player)?).map(|()| Some(path))?
            }
            Request::Rename(path, name) => {
                let new = self.add(&name, &entry(&path)?)?;
                page::store(&path.to_string_lossy(), None);
                player.move_origin(&Origin::of_file(path), Origin::of_file(new), false);
                None
            }
            Request::Copy(path) => {
                self.add(&format!("{} copy", name_of(&path)), &entry(&path)?).map(|_| None)?
            }
            Request::Delete(path) => {
                self.deleted.push((name_of(&path), entry(&path)?));
                page::store(&path.to_string_lossy(), None);
                None
            }
            Request::Undelete => {
                if let Some((name, entry)) = self.deleted.last() {
                    self.add(name, entry)?;
                    self.deleted.pop();
                }
                None
            }
            Request::Share(path) => text(&path)
                .map(|text| page::download_scene(&name_of(&path), &text))
                .map(|()| None)?,
            // The rest are a desktop's.
            _ => None,
        };
        Ok(saved.map(|path| {
            let notice = format!("saved {} in My scenes, in this browser", name_of(&path));
            player.move_origin(&player.origin().clone(), Origin::of_file(path), true);
            notice
        }))
    }
}
