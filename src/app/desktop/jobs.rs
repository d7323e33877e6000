//! Slow work, on threads of its own, so that the window never waits for it.

use super::{exports::Progress, signals};
use crate::{
    Result, app::message::Message, blocking::worker_thread, files, gpu::Gpu, picture, player::Work,
    scene::MAX_SCENE_BYTES, sound::Listener, store::Target,
};
use std::{
    path::{Path, PathBuf},
    sync::{
        Arc, Weak,
        atomic::{AtomicBool, Ordering},
        mpsc::{self, Receiver, Sender},
    },
    thread::{self, JoinHandle},
    time::Duration,
};

/// How long a host with nothing to keep has to close its windows by itself.
const TIME_TO_QUIT: Duration = Duration::from_millis(500);

/// rfd does not tell a cancelled dialog from a missing one, and Linux may have none.
const NO_FILE_CHOSEN: &str = if cfg!(target_os = "linux") {
    "no file chosen; you can also drop one on the window. If no dialog opened, install \
     xdg-desktop-portal or zenity"
} else {
    "no file chosen; you can also drop one on the window"
};

/// Sends messages to the window, and wakes it.
#[derive(Clone)]
pub struct Mailbox(Sender<Message>, Arc<dyn Fn() + Send + Sync>);

impl Mailbox {
    /// Says whether the window is still there.
    pub fn send(&self, message: Message) -> bool {
        self.0.send(message).inspect(|()| self.1()).is_ok()
    }
}

/// Starts jobs, and collects their messages.
pub struct Jobs {
    mailbox: Mailbox,
    messages: Receiver<Message>,
    /// To the one thread that loads, so that quick requests cannot pile up.
    loader: Sender<Work>,
    compiler: Option<JoinHandle<()>>,
    /// Jobs that write the user's files, which quitting waits for.
    writers: Vec<JoinHandle<()>>,
    /// Of the clips among those, the oldest first.
    clips: Vec<Weak<Progress>>,
    /// Set while it does, when a signal gives those files up.
    is_finishing: Arc<AtomicBool>,
}

/// What a host has to do before the program ends.
#[derive(Clone, Copy, PartialEq)]
pub enum Keeps {
    /// A signal waits for its scene to be saved.
    Scene,
    /// A signal ends it soon, even in the middle of a long wait.
    Nothing,
}

impl Jobs {
    /// Jobs that call `wake` with each message. Being told to stop is one.
    pub fn new(keeps: Keeps, wake: impl Fn() + Send + Sync + 'static) -> Result<Self> {
        let (sender, messages) = mpsc::channel();
        let mailbox = Mailbox(sender, Arc::new(wake));
        let is_finishing = Arc::<AtomicBool>::default();
        answer_signals(keeps, mailbox.clone(), is_finishing.clone());

        let (loader, queue) = mpsc::channel::<Work>();
        let loaded = mailbox.clone();
        let load = move || {
            for mut work in queue {
                while work.run_slice() {}
                loaded.send(Message::Loaded);
            }
        };
        worker_thread().spawn(load).map_err(crate::blocking::no_thread)?;
        Ok(Self {
            mailbox,
            messages,
            loader,
            compiler: None,
            writers: Vec::new(),
            clips: Vec::new(),
            is_finishing,
        })
    }

    /// A way for another thread to reach the window.
    pub fn mailbox(&self) -> Mailbox {
        self.mailbox.clone()
    }

    /// The next message, if one has come.
    pub fn next_message(&self) -> Option<Message> {
        self.messages.try_recv().ok()
    }

    /// Listens to what the computer is playing, for as long as the result lives.
    pub fn listen(&self) -> Listener {
        let mailbox = self.mailbox();
        Listener::start(move |heard| {
            _ = mailbox.send(heard.map_or_else(Message::Said, Message::Input))
        })
    }

    /// Does some of the player's work.
    pub fn load(&self, work: Work) {
        let _ = self.loader.send(work);
    }

    /// Compiles the pipelines that are queued on `gpu`. Says whether to call again at once.
    pub fn compile(&mut self, gpu: &Gpu) -> bool {
        let cache = &gpu.context.pipelines;
        // On OpenGL a compile holds the one context, and wgpu panics if a frame waits long for that.
        if gpu.adapter.get_info().backend == wgpu::Backend::Gl {
            return cache.compile_next();
        }
        if cache.has_requests() && self.compiler.as_ref().is_none_or(JoinHandle::is_finished) {
            // Weak, so that it stops when the device goes.
            let cache = Arc::downgrade(cache);
            self.compiler = Some(thread::spawn(move || {
                while cache.upgrade().is_some_and(|cache| cache.compile_next()) {}
            }));
        }
        false
    }

    fn start(&self, job: impl FnOnce() -> Message + Send + 'static) -> JoinHandle<()> {
        let mailbox = self.mailbox();
        thread::spawn(move || _ = mailbox.send(job()))
    }

    /// Has `job` write one of the user's files, and tells them its path.
    pub fn write(&mut self, job: impl FnOnce() -> Result<PathBuf> + Send + 'static) {
        self.start_writer(move || outcome_of(job()));
    }

    /// Does that for a clip, whose progress the user can watch.
    pub fn write_clip(&mut self, job: impl FnOnce(&Progress) -> Result<PathBuf> + Send + 'static) {
        let progress = Arc::<Progress>::default();
        self.clips.retain(|clip| clip.strong_count() > 0);
        self.clips.push(Arc::downgrade(&progress));
        self.start_writer(move || match job(&progress) {
            Err(_) if progress.is_cancelled() => Message::Said("the clip is cancelled".to_owned()),
            outcome => outcome_of(outcome),
        });
    }

    fn start_writer(&mut self, job: impl FnOnce() -> Message + Send + 'static) {
        self.writers.retain(|writer| !writer.is_finished());
        self.writers.push(self.start(job));
    }

    /// The oldest clip that is still being made.
    pub fn clip(&self) -> Option<Arc<Progress>> {
        self.clips.iter().filter_map(Weak::upgrade).find(|clip| !clip.is_cancelled())
    }

    /// Reads a file that the user has dropped. Gives the message that says so.
    pub fn read_file(&self, path: PathBuf) -> Message {
        self.start(move || read_file(&path));
        Message::Reading
    }

    /// Asks the user for a file, starting in `folder`, and reads it.
    pub fn choose_file(&self, folder: PathBuf) {
        let mailbox = self.mailbox();
        self.start(move || {
            let extensions = [&["toml", "svg", "svgz"], picture::EXTENSIONS].concat();
            let dialog = rfd::FileDialog::new()
                .set_title("Open in goolamp")
                .add_filter("Scenes, drawings and pictures", &extensions);
            // zenity cannot start in a folder that is not there, as a newcomer's are not.
            let start = folder.ancestors().find(|own| own.is_dir()).unwrap_or(Path::new("."));
            match dialog.set_directory(start).pick_file() {
                Some(path) => {
                    mailbox.send(Message::Reading);
                    read_file(&path)
                }
                None => Message::Said(NO_FILE_CHOSEN.to_owned()),
            }
        });
    }

    /// Waits until every file is written, and gives the messages that nobody has taken.
    pub fn finish(&mut self) -> Vec<Message> {
        self.is_finishing.store(true, Ordering::Relaxed);
        if self.writers.iter().any(|writer| !writer.is_finished()) {
            crate::app::tell("finishing what is being saved; Ctrl+C gives it up");
        }
        self.writers.drain(..).for_each(|writer| drop(writer.join()));
        self.messages.try_iter().collect()
    }
}

fn outcome_of(written: Result<PathBuf>) -> Message {
    match written {
        Ok(path) => Message::Said(format!("saved {}", path.display())),
        Err(error) => Message::NotSaved(error.to_string()),
    }
}

fn answer_signals(keeps: Keeps, mailbox: Mailbox, is_finishing: Arc<AtomicBool>) {
    signals::on_termination(move || {
        if is_finishing.load(Ordering::Relaxed) {
            signals::exit_interrupted();
        }
        mailbox.send(Message::Quit);
        if keeps == Keeps::Nothing {
            thread::sleep(TIME_TO_QUIT);
            signals::exit_now(0);
        }
    });
}

fn read_file(path: &Path) -> Message {
    let outcome = match files::read_named(path, MAX_SCENE_BYTES) {
        Ok(file) => Message::for_file(file, |file| Ok(Target::File(file.path))),
        Err(error) => Message::Failed(error.to_string()),
    };
    Message::Read(outcome.into())
}
