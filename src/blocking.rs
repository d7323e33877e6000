//! The calls that read the disk and wait for slow work. They wrap a scene and a world that do
//! neither.

use crate::{
    Error, Result, Scene, World,
    files::{self, DISK, system_fonts},
    scene::MAX_SCENE_BYTES,
    task,
};
use std::{path::Path, thread};

/// A thread on which to run slow work. SVG parsers recurse, so it has stack enough for the
/// deepest file that is allowed.
pub fn worker_thread() -> thread::Builder {
    thread::Builder::new().name("loading".to_owned()).stack_size(64 << 20)
}

/// The error for a thread that would not start.
pub fn no_thread(cause: std::io::Error) -> Error {
    Error::Platform(format!("cannot start a thread: {cause}. Close other programs"))
}

/// Does `work` on a [`worker_thread`], and waits for it.
pub fn wait_for<T: Send>(work: impl Future<Output = Result<T>> + Send) -> Result<T> {
    thread::scope(|scope| {
        let worker =
            worker_thread().spawn_scoped(scope, || task::finish(work)).map_err(no_thread)?;
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

impl Scene {
    /// Reads a scene from TOML text, and the files that it names. Their paths are relative to the
    /// current folder.
    pub fn parse(text: &str) -> Result<Self> {
        Self::from_text(Path::new("scene"), text, DISK)
    }

    /// Reads a scene file, and the files that it names. Their paths are relative to it. An SVG
    /// file or a silhouette gives the preset `morph` with that one shape.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::from_file(files::read_named(path.as_ref(), MAX_SCENE_BYTES)?, DISK)
    }

    /// Applies `KEY=VALUE` assignments as `--set` does. On an error the scene is unchanged.
    pub fn set(&mut self, assignments: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        let mut settings = self.0.clone();
        settings.assign(assignments, &DISK)?;
        self.0 = settings;
        Ok(())
    }

    /// Writes the scene as one file, which carries its pictures and drawings. If that fails, any
    /// old file stays whole.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let text = self.to_self_contained_toml()?;
        files::write_atomically(path.as_ref(), |file| file.write_all(text.as_bytes()))
    }
}

impl World {
    /// Starts `scene` in a picture of `size` pixels. It waits while drawings are imported and a
    /// lamp warms up.
    pub fn new(scene: &Scene, size: [u32; 2]) -> Result<Self> {
        wait_for(Self::open(scene.clone(), size, system_fonts))
    }

    /// Changes settings while it runs, with `KEY=VALUE` assignments as `--set` takes them. A layer
    /// starts again only if they change what it starts from, and a new `script` starts now. On an
    /// error nothing changes.
    pub fn set(&mut self, assignments: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        let mut settings = self.settings();
        settings.assign(assignments, &DISK)?;
        let prepared = wait_for(self.prepare(&settings))?;
        self.retune(settings, prepared)
    }
}
