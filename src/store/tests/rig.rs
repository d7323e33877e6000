//! Stores and hosts for the tests.

use crate::{
    Error, Result, Scene,
    asset::FileSource,
    scene::{Pose, Settings, presets::Preset},
    store::*,
    task::finish,
};
use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    io::ErrorKind,
    path::{Path, PathBuf},
    rc::Rc,
    sync::Arc,
};

/// Files in memory. Its clones share them.
#[derive(Clone, Default)]
pub struct Memory(Rc<RefCell<Disk>>);

#[derive(Default)]
struct Disk {
    files: BTreeMap<PathBuf, (Vec<u8>, Stamp)>,
    /// In milliseconds. Each write takes one.
    clock: u64,
    bytes_written: usize,
    bytes_read: usize,
}

impl Memory {
    pub fn wait(&self, milliseconds: u64) {
        self.0.borrow_mut().clock += milliseconds;
    }

    /// The bytes written and read so far.
    pub fn traffic(&self) -> [usize; 2] {
        let disk = self.0.borrow();
        [disk.bytes_written, disk.bytes_read]
    }

    /// Every file under `folder`, with its length.
    pub fn lengths(&self, folder: &str) -> Vec<(PathBuf, usize)> {
        let disk = self.0.borrow();
        let within = disk.files.iter().filter(|(path, _)| path.starts_with(folder));
        within.map(|(path, (bytes, _))| (path.clone(), bytes.len())).collect()
    }
}

impl Store for Memory {
    fn config_folder(&self) -> &Path {
        Path::new("/config")
    }

    fn scenes_folder(&self) -> &Path {
        Path::new("/scenes")
    }

    fn named_files(&self) -> FileSource {
        FileSource::NONE
    }

    fn now(&self) -> u64 {
        self.0.borrow().clock
    }

    fn date_text(&self, milliseconds: u64) -> String {
        milliseconds.to_string()
    }

    async fn begin_turn(&mut self) -> Result<()> {
        Ok(())
    }

    async fn end_turn(&mut self) -> Result<()> {
        Ok(())
    }

    async fn stamp(&self, path: &Path) -> Result<Option<Stamp>> {
        Ok(self.0.borrow().files.get(path).map(|(_, stamp)| *stamp))
    }

    async fn list(&self, folder: &Path) -> Result<Vec<(PathBuf, Stamp)>> {
        let disk = self.0.borrow();
        let within =
            disk.files.range(folder.to_owned()..).take_while(|own| own.0.starts_with(folder));
        let own = within.filter(|(path, _)| path.parent() == Some(folder));
        Ok(own.map(|(path, (_, stamp))| (path.clone(), *stamp)).collect())
    }

    async fn read(&self, path: &Path) -> Result<Option<Vec<u8>>> {
        let mut disk = self.0.borrow_mut();
        let bytes = disk.files.get(path).map(|(bytes, _)| bytes.clone());
        disk.bytes_read += bytes.as_ref().map_or(0, Vec::len);
        Ok(bytes)
    }

    async fn write(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        let mut disk = self.0.borrow_mut();
        disk.clock += 1;
        disk.bytes_written += bytes.len();
        let stamp =
            Stamp { modified: disk.clock.into(), length: bytes.len() as u64, is_writable: true };
        disk.files.insert(path.to_owned(), (bytes.to_owned(), stamp));
        Ok(())
    }

    async fn rename(&mut self, from: &Path, to: &Path) -> Result<()> {
        let files = &mut self.0.borrow_mut().files;
        let file = files.remove(from).expect("only a file that is there is moved");
        assert!(files.insert(to.to_owned(), file).is_none(), "{to:?} was overwritten");
        Ok(())
    }

    async fn remove(&mut self, path: &Path) -> Result<()> {
        self.0.borrow_mut().files.remove(path);
        Ok(())
    }
}

/// A store that takes only so many more writes, if a number is set.
pub struct Failing<S> {
    inner: S,
    writes_left: Rc<Cell<Option<usize>>>,
}

impl<S: Store> Failing<S> {
    fn allow(&self, path: &Path) -> Result<()> {
        match self.writes_left.get() {
            Some(0) => return Err(Error::writing(path)(ErrorKind::StorageFull.into())),
            left => self.writes_left.set(left.map(|left| left - 1)),
        }
        Ok(())
    }
}

impl<S: Store> Store for Failing<S> {
    fn config_folder(&self) -> &Path {
        self.inner.config_folder()
    }

    fn scenes_folder(&self) -> &Path {
        self.inner.scenes_folder()
    }

    fn named_files(&self) -> FileSource {
        self.inner.named_files()
    }

    fn now(&self) -> u64 {
        self.inner.now()
    }

    fn date_text(&self, milliseconds: u64) -> String {
        self.inner.date_text(milliseconds)
    }

    async fn begin_turn(&mut self) -> Result<()> {
        self.inner.begin_turn().await
    }

    async fn end_turn(&mut self) -> Result<()> {
        self.inner.end_turn().await
    }

    async fn stamp(&self, path: &Path) -> Result<Option<Stamp>> {
        self.inner.stamp(path).await
    }

    async fn list(&self, folder: &Path) -> Result<Vec<(PathBuf, Stamp)>> {
        self.inner.list(folder).await
    }

    async fn read(&self, path: &Path) -> Result<Option<Vec<u8>>> {
        self.inner.read(path).await
    }

    async fn write(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        self.allow(path)?;
        self.inner.write(path, bytes).await
    }

    async fn rename(&mut self, from: &Path, to: &Path) -> Result<()> {
        self.allow(to)?;
        self.inner.rename(from, to).await
    }

    async fn remove(&mut self, path: &Path) -> Result<()> {
        self.allow(path)?;
        self.inner.remove(path).await
    }
}

/// The text of the file at `path`.
pub fn text_at(store: &impl Store, path: impl AsRef<Path>) -> Option<String> {
    finish(store.read(path.as_ref())).unwrap().map(|bytes| String::from_utf8(bytes).unwrap())
}

/// Writes a file as another program would.
pub fn put(store: &mut impl Store, path: impl AsRef<Path>, text: &str) {
    finish(store.write(path.as_ref(), text.as_bytes())).unwrap();
}

/// The preset called `name`.
pub fn preset(name: &str) -> Target {
    Target::Scene(Preset::named(name).unwrap().into())
}

/// A window, as far as the store can tell.
pub struct Host<S> {
    pub session: Session<Failing<S>>,
    pub writes_left: Rc<Cell<Option<usize>>>,
    /// The scene that it shows, with its own edits.
    pub shown: Stored,
    pub catalog: Arc<Catalog>,
    /// All that it has told the user.
    pub said: String,
    /// The version that it has asked for.
    recalled: Option<Scene>,
    edit_count: u64,
}

impl<S: Store> Host<S> {
    /// Starts one on `store`, which then takes `writes_left` more writes.
    pub fn failing_after(store: S, writes_left: Option<usize>) -> Self {
        thread_local!(static SITTINGS: Cell<u32> = const { Cell::new(0) });
        let writes_left = Rc::new(Cell::new(writes_left));
        let store = Failing { inner: store, writes_left: writes_left.clone() };
        let sitting = SITTINGS.replace(SITTINGS.get() + 1);
        let mut host = Self {
            session: finish(Session::start(store, sitting)),
            writes_left,
            shown: Stored::stock(&Preset::all()[0]).unwrap(),
            catalog: Arc::default(),
            said: String::new(),
            recalled: None,
            edit_count: 0,
        };
        host.listen();
        host
    }

    /// Starts one that shows `target`.
    pub fn showing(store: S, target: Target) -> Self {
        let mut host = Self::failing_after(store, None);
        host.open(target);
        host.settle();
        host
    }

    pub fn id(&self) -> SceneId {
        self.shown.origin.id.clone()
    }

    pub fn settings(&self) -> &Settings {
        &self.shown.scene.0
    }

    pub fn ask(&mut self, request: Request) {
        finish(self.session.handle(request));
        self.listen();
    }

    fn listen(&mut self) {
        let mut replies = std::collections::VecDeque::from_iter(self.session.take_replies());
        while let Some(reply) = replies.pop_front() {
            match reply {
                Reply::Opened(stored, _) => {
                    self.shown = *stored;
                    self.ask(Request::Follow(self.shown.origin.clone()));
                }
                Reply::Changed { stored, edit_count } if edit_count == self.edit_count => {
                    self.shown = *stored
                }
                Reply::KeptAs(Some(origin)) => self.open(Target::Scene(origin.id)),
                Reply::Catalog(catalog) => self.catalog = catalog,
                Reply::Version(_, scene) => self.recalled = Some(*scene),
                Reply::Draw(digest, _) => {
                    // Each picture brings a request for the next, which would nest `ask` too deeply.
                    finish(
                        self.session.handle(Request::Drawn(
                            digest,
                            Some(image::RgbaImage::new(1, 1).into()),
                        )),
                    );
                    replies.extend(self.session.take_replies());
                }
                Reply::Said(text) | Reply::Failed(text) | Reply::NotOpened(text) => {
                    self.said += &(text + "\n")
                }
                _ => {}
            }
        }
    }

    pub fn open(&mut self, target: Target) {
        self.ask(Request::Open(target, Pose::default()));
    }

    pub fn tick(&mut self) {
        finish(self.session.tick());
        self.listen();
    }

    /// Ticks until its edits are written and it has heard of all that has changed.
    pub fn settle(&mut self) {
        (0..3).for_each(|_| self.tick());
    }

    /// Sends the edit that makes `after` of what it shows, and returns it.
    pub fn edit_to(&mut self, after: Settings, goes_on: bool) -> Edit {
        let edit =
            Edit { before: std::mem::replace(&mut self.shown.scene.0, after.clone()), after };
        self.edit_count += 1;
        self.ask(Request::Edit { scene: self.id(), edit: edit.clone().into(), goes_on });
        edit
    }

    /// Changes a setting, and has that written.
    pub fn set(&mut self, assignment: &str) {
        let mut scene = self.shown.scene.clone();
        scene.set([assignment]).unwrap();
        self.edit_to(scene.0, false);
        self.tick();
    }

    pub fn keep_as(&mut self, name: &str) {
        let scene = self.shown.scene.clone().into();
        self.ask(Request::KeepAs { from: self.id(), name: name.to_owned(), scene });
    }

    pub fn command(&mut self, command: Command) {
        self.ask(Request::Command(command));
    }

    pub fn list(&mut self, listing: Listing) -> Arc<Catalog> {
        self.ask(Request::List(Some(listing)));
        self.ask(Request::List(None));
        self.catalog.clone()
    }

    /// The scene `id` as its home has it.
    pub fn read(&mut self, id: &SceneId) -> Scene {
        finish(self.session.open(Target::Scene(id.clone()))).unwrap().scene
    }

    /// Every version of `id`, the newest first.
    pub fn versions(&mut self, id: &SceneId) -> Vec<Scene> {
        let catalog = self.list(Listing::Versions(id.clone()));
        let recall = |version: &crate::store::catalog::VersionEntry| {
            self.command(Command::Recall(id.clone(), version.digest));
            self.recalled.take().unwrap_or_else(|| panic!("{}", self.said))
        };
        catalog.versions.iter().map(recall).collect()
    }
}
