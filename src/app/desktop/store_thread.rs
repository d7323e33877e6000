//! The thread that a program's [`Session`] runs on, so that no frame waits for the disk.

use super::{crashes, folder_store::FolderStore, folders, jobs::Mailbox, preferences, thumbnails};
use crate::{
    Error, Result, Scene,
    app::message::Message,
    blocking,
    store::{Digest, Place, Reference, Reply, Request, Session, Target, free_name},
    task,
};
use std::{
    path::PathBuf,
    sync::mpsc::{self, Receiver, RecvTimeoutError, Sender},
    time::{Duration, Instant},
};

/// How often edits are written and the scene's files are looked at. Looking costs nothing, and sees
/// every editor's way of saving.
const PERIOD: Duration = Duration::from_millis(250);

type Call = Box<dyn FnOnce(&mut Session<FolderStore>) + Send>;

/// The way to the thread, which does what it is given in that order.
#[derive(Clone)]
pub struct StoreThread(Sender<Call>);

impl StoreThread {
    /// Starts the thread, whose replies go to `mailbox`. It runs until the program ends. A host that
    /// `is_unattended` is given no scene that has crashed.
    pub fn start(
        session: Session<FolderStore>,
        mailbox: Mailbox,
        is_unattended: bool,
    ) -> Result<Self> {
        let (calls, queue) = mpsc::channel();
        let thread = Self(calls);
        let drawer = thread.clone();
        let to_draw =
            thumbnails::start(move |digest, picture| drawer.send(Request::Drawn(digest, picture)))?;
        let work = move || work(session, &queue, &mailbox, &to_draw, is_unattended);
        blocking::worker_thread().spawn(work).map_err(blocking::no_thread)?;
        Ok(thread)
    }

    /// Passes on `request`.
    pub fn send(&self, request: Request) {
        self.call(|session| task::finish(session.handle(request)));
    }

    /// Has `call` made, and does not wait for it.
    pub fn call(&self, call: impl FnOnce(&mut Session<FolderStore>) + Send + 'static) {
        let _ = self.0.send(Box::new(call));
    }

    /// Has `call` made, and waits for its result.
    pub fn wait_for<T: Send + 'static>(
        &self,
        call: impl FnOnce(&mut Session<FolderStore>) -> Result<T> + Send + 'static,
    ) -> Result<T> {
        let (result, answer) = mpsc::channel();
        self.call(move |session| _ = result.send(call(session)));
        answer
            .recv()
            .map_err(|_| Error::Platform("the thread that keeps scenes has failed".to_owned()))?
    }

    /// Has `place` refer to a scene, and waits until it does.
    pub fn refer(&self, place: Place, reference: Reference) -> Result<()> {
        self.wait_for(move |session| task::finish(session.refer(place, reference)))
    }

    /// What `place` refers to.
    pub fn reference(&self, place: Place) -> Result<Option<Reference>> {
        self.wait_for(move |session| task::finish(session.reference(place)))
    }

    /// Has the scene of `place` opened.
    pub fn open(&self, place: Place) -> Result<()> {
        if let Some(Reference { scene, pose }) = self.reference(place)? {
            self.send(Request::Open(Target::Scene(scene), pose));
        }
        Ok(())
    }

    /// Waits until every edit is written.
    pub fn finish(&self) -> Result<()> {
        self.wait_for(|session| task::finish(session.finish()))
    }
}

fn work(
    mut session: Session<FolderStore>,
    queue: &Receiver<Call>,
    mailbox: &Mailbox,
    to_draw: &Sender<(Digest, Scene)>,
    is_unattended: bool,
) {
    session.store().remove_dead_drafts();
    let mut next_tick = Instant::now();
    loop {
        let now = Instant::now();
        if next_tick <= now {
            task::finish(session.tick());
            next_tick = Instant::now() + PERIOD;
        } else {
            match queue.recv_timeout(next_tick - now) {
                Ok(call) => call(&mut session),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return,
            }
        }
        for reply in session.take_replies() {
            let outcome = match reply {
                Reply::Draw(digest, scene) => {
                    let _ = to_draw.send((digest, *scene));
                    continue;
                }
                Reply::Shared { title, text } => download(&title, &text).map(|path| {
                    Message::Said(format!("one file to send: {}", folders::show(&path)))
                }),
                Reply::Renamed { old, new } => {
                    preferences::note_renamed(&old, new).map(|()| Message::Loaded)
                }
                Reply::Opened(ref stored, _) => {
                    let digest = session.digest_of(&stored.scene);
                    match crashes::fault_of(digest).filter(|_| is_unattended) {
                        Some(fault) => {
                            Ok(Message::Said(format!("{}: {fault}", stored.file.display())))
                        }
                        None => {
                            crashes::forgive(digest);
                            crashes::note_playing(digest);
                            Ok(Message::Store(reply))
                        }
                    }
                }
                Reply::Changed { ref stored, .. } => {
                    crashes::note_playing(session.digest_of(&stored.scene));
                    Ok(Message::Store(reply))
                }
                other => Ok(Message::Store(other)),
            };
            mailbox.send(outcome.unwrap_or_else(|error| Message::NotSaved(error.to_string())));
        }
    }
}

/// Writes a scene's `text` among the user's downloads, as a new file.
fn download(title: &str, text: &str) -> Result<PathBuf> {
    let path_of = |name: &str| folders::downloads().join(format!("{name}.toml"));
    let path = path_of(&free_name(title, |name| path_of(name).symlink_metadata().is_ok()));
    folders::write_text(&path, text).map(|()| path)
}
