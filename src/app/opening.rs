//! Opening scenes and files, restarting and changing settings, with the slow parts on other threads.

use super::{Mode, fresh_seed, jobs::News, scaling::AutoScale, toy::Toy, watch::Watch};
use crate::{
    Command, Key, Result, Scene, World, files,
    scene::{is_drawing, look::Background, shape::Source},
    shape::Shape,
};
use std::{path::PathBuf, time::Instant};

impl Toy {
    /// Loads a scene; the old one plays meanwhile.
    pub fn load(
        &mut self,
        name: String,
        file: Option<PathBuf>,
        read: impl FnOnce() -> Result<Scene> + Send + 'static,
    ) {
        let size = self.window.inner_size().into();
        // A file that is being edited keeps its seed, so that only the edit shows.
        let seed =
            self.show.world.settings().seed.filter(|_| file.is_some()).unwrap_or_else(fresh_seed);
        self.prepare(name, file, move || {
            let mut scene = read()?;
            scene.0.seed.get_or_insert(seed);
            World::new(&scene, size)
        });
    }

    /// Makes a world and compiles its pipelines on another thread.
    fn prepare(
        &mut self,
        name: String,
        file: Option<PathBuf>,
        make: impl FnOnce() -> Result<World> + Send + 'static,
    ) {
        let renderer = self.screen.as_ref().map(|screen| screen.renderer.twin());
        self.loading += 1;
        let request = self.loading;
        self.jobs.start(move || {
            let world = make()?;
            renderer.into_iter().for_each(|mut renderer| renderer.rehearse(world.frame()));
            Ok(News::Opened { request, world: world.into(), name, file })
        });
    }

    /// Fades over to a prepared world.
    pub fn enter(&mut self, world: World, name: String, file: Option<PathBuf>) {
        self.show.replace(world);
        (self.options.name, self.waiting_settings) = (name, None);
        self.watch = file.map(|file| {
            self.watch.take().filter(|watch| watch.path == file).unwrap_or_else(|| Watch::new(file))
        });
        self.ui.messages.clear_errors();
        self.welcome();
    }

    /// Settles a world that has just come on stage.
    pub fn welcome(&mut self) {
        (self.opened_at, self.auto_scale, self.stale) =
            (Instant::now(), AutoScale::default(), true);
        self.suit_widget();
        let notices: Vec<String> = self.show.world.notices().map(str::to_owned).collect();
        notices.into_iter().for_each(|notice| self.say(notice));
    }

    fn suit_widget(&mut self) {
        if self.options.mode == Mode::Widget && self.is_see_through() {
            self.set(vec!["look.background=transparent".to_owned()]);
        }
    }

    /// R: at once, or with a fade when a lamp must first warm up.
    pub fn restart(&mut self) {
        if self.show.world.is_slow_to_restart() {
            let (mut world, file) =
                (self.show.world.clone(), self.watch.as_ref().map(|watch| watch.path.clone()));
            self.prepare(self.options.name.clone(), file, move || {
                world.apply(Command::Key(Key::R));
                Ok(world)
            });
        } else {
            self.waiting_settings = None;
            self.show.world.apply(Command::Key(Key::R));
            self.suit_widget();
        }
    }

    /// Changes settings. A slow change is first made on a copy of the world, and later ones wait.
    pub fn set(&mut self, assignments: Vec<String>) {
        if let Some(waiting) = &mut self.waiting_settings {
            waiting.extend(assignments);
        } else if self.show.world.is_slow_to_set(&assignments) {
            let mut copy = self.show.world.clone();
            self.waiting_settings = Some(Vec::new());
            self.jobs.start(move || {
                let copy = copy.set(&assignments).map(|()| copy.into());
                Ok(News::Rehearsed(assignments, copy))
            });
        } else if let Err(error) = self.show.world.set(assignments) {
            self.report(error.to_string(), true);
        }
    }

    /// Completes a slow change, unless its world has gone, and starts on those that waited.
    pub fn finish_setting(&mut self, assignments: &[String], copy: Result<World>) {
        let Some(waiting) = self.waiting_settings.take() else { return };
        if let Err(error) =
            copy.and_then(|copy| self.show.world.set_as_rehearsed(assignments, copy))
        {
            self.report(error.to_string(), true);
        }
        if !waiting.is_empty() {
            self.set(waiting);
        }
    }

    /// A scene replaces this one, a photograph becomes its background, and a drawing joins it.
    pub fn open_file(&mut self, path: PathBuf) {
        if files::has_extension(&path, &["jpg", "jpeg"]) {
            let (mut scene, name) = (self.show.world.scene(), self.options.name.clone());
            scene.0.look.background = Background::Picture(path);
            self.load(name, None, move || Ok(scene));
        } else if is_drawing(&path) {
            let source = Source::File(path);
            self.jobs.start(move || Ok(News::Imported(source.clone(), Shape::load(&source)?)));
        } else {
            self.load(path.display().to_string(), Some(path.clone()), move || Scene::load(path));
        }
    }
}
