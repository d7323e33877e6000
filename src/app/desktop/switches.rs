//! The thread behind the panel's Desktop page. It carries out requests in their order, so that the
//! window waits for none, and after each it tells the window how things stand.

use super::{
    claim::{WALLPAPER, WIDGET},
    folders,
    install::{self, Part},
    jobs::Mailbox,
    preferences,
    shell::Shell,
    store_thread::StoreThread,
    wallpaper,
};
use crate::{
    Result,
    app::{
        desktop_state::{AtLogin, DesktopRequest, DesktopState, Preferences},
        message::Message,
    },
    store::{Place, Reference, SceneId},
    task,
};
use std::{
    sync::{
        Arc,
        mpsc::{self, Receiver, Sender},
    },
    thread::JoinHandle,
};

/// The flag with which a wallpaper or a widget shows what the user last chose for it.
const CONTINUE: &str = "--continue";
const AT_LOGIN: [(AtLogin, Part); 2] =
    [(AtLogin::Wallpaper, Part::Wallpaper), (AtLogin::Widget, Part::Widget)];

/// A request, with the scene that was playing.
pub struct Job {
    pub request: DesktopRequest,
    pub scene: Reference,
    pub title: String,
}

/// The way to the thread.
pub struct Switches {
    /// With no job, it only looks how things stand.
    jobs: Sender<Option<Job>>,
    thread: JoinHandle<()>,
}

impl Switches {
    /// Starts the thread.
    pub fn start(store: StoreThread, mailbox: Mailbox) -> Result<Self> {
        let (jobs, queue) = mpsc::channel();
        let worker = Worker { store, mailbox, preferences: Default::default(), obstacles: None };
        let thread = std::thread::Builder::new().spawn(move || worker.work(queue));
        Ok(Self { jobs, thread: thread.map_err(crate::blocking::no_thread)? })
    }

    /// Has `job` done.
    pub fn send(&self, job: Job) {
        let _ = self.jobs.send(Some(job));
    }

    /// Has the window told of anything that other programs have changed.
    pub fn look(&self) {
        let _ = self.jobs.send(None);
    }

    /// Waits until all is done.
    pub fn finish(self) {
        drop(self.jobs);
        let _ = self.thread.join();
    }
}

struct Worker {
    store: StoreThread,
    mailbox: Mailbox,
    preferences: preferences::Reader,
    /// Why there can be no wallpaper, and no screensaver. They are looked for once.
    obstacles: Option<[Option<String>; 2]>,
}

impl Worker {
    fn work(mut self, queue: Receiver<Option<Job>>) {
        let mut told = None;
        for job in queue {
            match job.map_or(Ok(None), |job| self.carry_out(job)) {
                Ok(None) => {}
                Ok(Some(text)) => _ = self.mailbox.send(Message::Said(text)),
                Err(error) => _ = self.mailbox.send(Message::NotSaved(error.to_string())),
            }
            let state = Arc::new(self.look());
            if told.replace(state.clone()).as_ref() != Some(&state) {
                self.mailbox.send(Message::Desktop(state));
            }
        }
    }

    fn preferences(&mut self) -> Preferences {
        self.preferences.read(|fault| _ = self.mailbox.send(Message::Said(fault)))
    }

    fn look(&mut self) -> DesktopState {
        let find =
            || [Part::Wallpaper, Part::Screensaver].map(|part| Some(part.obstacle()?.to_string()));
        let [no_wallpaper, no_screensaver] = self.obstacles.get_or_insert_with(find).clone();
        let installed = install::installed();
        let has_wallpaper = WALLPAPER.is_taken();
        let shows_chosen = has_wallpaper && wallpaper::shows_chosen();
        DesktopState {
            has_wallpaper,
            no_wallpaper,
            no_screensaver,
            wallpaper_scene: shows_chosen.then(|| self.wallpaper_scene()).flatten(),
            has_screensaver: installed.contains(&Part::Screensaver),
            has_widget: WIDGET.is_taken(),
            at_login: AT_LOGIN.into_iter().find(|own| installed.contains(&own.1)).map(|own| own.0),
            preferences: self.preferences(),
        }
    }

    fn wallpaper_scene(&self) -> Option<(SceneId, String)> {
        let id = self.store.reference(Place::Wallpaper).ok()??.scene;
        let titled = self
            .store
            .wait_for(|session| Ok(task::finish(session.title_of(&id)).map(|title| (id, title))));
        titled.ok()?
    }

    /// Does what the user asks, and gives what to tell them.
    fn carry_out(&mut self, Job { request, scene, title }: Job) -> Result<Option<String>> {
        Ok(match request {
            DesktopRequest::ShowInFolder(path) => Some(folders::show(&path)),
            DesktopRequest::Wallpaper(true) => {
                let advice = self.set_wallpaper(scene)?;
                Some(advice.map_or_else(|| format!("{title} is now your wallpaper"), str::to_owned))
            }
            DesktopRequest::Wallpaper(false) => {
                wallpaper::stop().and_then(|_| leave_login(Part::Wallpaper))?
            }
            DesktopRequest::Screensaver(true) => Some(self.set_screensaver(scene)?),
            DesktopRequest::Screensaver(false) => uninstall(Part::Screensaver)?,
            DesktopRequest::StopWidget => WIDGET.stop().and_then(|_| leave_login(Part::Widget))?,
            DesktopRequest::AtLogin(wanted) => self.set_login(wanted, scene)?,
            DesktopRequest::Prefer(preferences) => {
                preferences::save(&preferences).map(|()| None)?
            }
        })
    }

    fn set_wallpaper(&mut self, scene: Reference) -> Result<Option<&'static str>> {
        let preferences = self.preferences();
        if preferences.goes_round {
            preferences::save(&Preferences { goes_round: false, ..preferences })?;
        }
        self.store.refer(Place::Wallpaper, scene)?;
        wallpaper::note_shows_chosen(true);
        if WALLPAPER.is_taken() {
            return Ok(None);
        }
        self.mailbox.send(Message::Said("starting the wallpaper…".to_owned()));
        let arguments = [CONTINUE.to_owned()];
        if Shell::here().is_some() {
            install::install(Part::Wallpaper, &arguments)?;
        }
        wallpaper::start(&arguments)
    }

    fn set_screensaver(&self, scene: Reference) -> Result<String> {
        let is_installed = install::installed().contains(&Part::Screensaver);
        let advice = install::install(Part::Screensaver, &[])?.advice;
        self.store.refer(Place::Screensaver, scene)?;
        Ok(match advice.filter(|_| cfg!(windows)) {
            _ if is_installed => "the screensaver now shows this scene".to_owned(),
            Some(advice) => advice,
            None => "goolamp is now in xscreensaver's list, with this scene".to_owned(),
        })
    }

    fn set_login(&self, wanted: Option<AtLogin>, scene: Reference) -> Result<Option<String>> {
        let mut advice = None;
        if let Some((_, part)) = AT_LOGIN.into_iter().find(|own| Some(own.0) == wanted) {
            advice = install::install(part, &[CONTINUE.to_owned()])?.advice;
            // Otherwise it would have no scene of the user's to continue with.
            let place = if part == Part::Wallpaper { Place::Wallpaper } else { Place::Widget };
            if !matches!(self.store.reference(place), Ok(Some(_))) {
                self.store.refer(place, scene)?;
            }
            // A shell's wallpaper comes back at login by being switched on.
            if let Some(shell) = Shell::here().filter(|_| part == Part::Wallpaper) {
                advice = advice.or(shell.switch_on()?.map(str::to_owned));
            }
        }
        for (_, part) in AT_LOGIN.into_iter().filter(|own| Some(own.0) != wanted) {
            advice = advice.or(uninstall(part)?);
        }
        Ok(advice)
    }
}

/// Keeps `part`, which has been switched off, from coming back at the next login.
fn leave_login(part: Part) -> Result<Option<String>> {
    if !install::installed().contains(&part) {
        return Ok(None);
    }
    Ok(uninstall(part)?.or(Some("it will not start at login either".to_owned())))
}

/// Removes `part`, and gives what the user must know: that something had been edited, and so is kept.
fn uninstall(part: Part) -> Result<Option<String>> {
    Ok(install::uninstall(Some(part))?.advice)
}
