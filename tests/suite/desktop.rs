//! A private X server with a window manager, and the toy running on it.

use crate::{goolamp, text_of};
use image::RgbImage;
use std::{
    io::{BufRead, BufReader},
    process::{Child, Command, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
    thread::sleep,
    time::{Duration, Instant},
};

/// A child that is ended when the test is.
pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Self {
        Self(
            command
                .spawn()
                .unwrap_or_else(|error| panic!("{command:?}: {error}; run scripts/test")),
        )
    }

    pub fn signal(&self, name: &str) {
        crate::output_of(Command::new("kill").args(["-s", name, &self.0.id().to_string()]));
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // Asked first, so that an X server removes its socket.
        if let Ok(None) = self.0.try_wait() {
            let _ = Command::new("kill").arg(self.0.id().to_string()).status();
            let _ = self.0.wait();
        }
    }
}

/// Polls until `probe` gives something. Tests wait for conditions, never for a speed.
#[track_caller]
pub fn eventually<T>(what: &str, mut probe: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = probe() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting until {what}");
        sleep(Duration::from_millis(50));
    }
}

/// Fields drop in order: the toy goes before its display.
pub struct Desktop {
    pub toy: Process,
    _manager: Process,
    pub server: Process,
    pub display: String,
    pub window: String,
    /// The toy's home and current folder.
    pub home: tempfile::TempDir,
    _one_at_a_time: MutexGuard<'static, ()>,
}

impl Desktop {
    /// Runs the toy with `arguments`, after `prepare` has had its command and its home.
    pub fn open(arguments: &str, prepare: impl FnOnce(&mut Command, &std::path::Path)) -> Self {
        let options =
            ["-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1024x768x24"];
        Self::open_on(Command::new("Xvfb").args(options), arguments, prepare)
    }

    /// The same on the X server that `server` starts, which must print its number.
    pub fn open_on(
        server: &mut Command,
        arguments: &str,
        prepare: impl FnOnce(&mut Command, &std::path::Path),
    ) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let mut server = Process::start(server.stdout(Stdio::piped()));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let display = format!(":{number}");
        let on_display = |program: &str, arguments: &[&str]| {
            let mut command = Command::new(program);
            command.args(arguments).env("DISPLAY", &display).stderr(Stdio::null());
            command
        };
        let manager = Process::start(on_display("openbox", &[]).stdout(Stdio::null()));
        eventually("the window manager runs", || {
            text_of(&mut on_display("xprop", &["-root"]))
                .contains("_NET_SUPPORTING_WM_CHECK")
                .then_some(())
        });

        let home = tempfile::tempdir().unwrap();
        let mut command = goolamp(arguments);
        command.env("DISPLAY", &display).current_dir(&home).env("HOME", home.path());
        command.env("XDG_RUNTIME_DIR", home.path()).env_remove("XDG_CONFIG_HOME");
        command.stderr(std::fs::File::create(home.path().join("stderr")).unwrap());
        prepare(&mut command, home.path());
        let toy = Process::start(&mut command);
        let window = eventually("the window shows", || {
            let found =
                on_display("xdotool", &["search", "--onlyvisible", "--name", "goolamp"]).output();
            String::from_utf8(found.unwrap().stdout).unwrap().lines().next().map(str::to_owned)
        });
        let desktop =
            Self { toy, _manager: manager, server, display, window, home, _one_at_a_time: turn };
        desktop.xdotool("windowfocus --sync WINDOW");
        desktop
    }

    /// Runs xdotool; the word `WINDOW` stands for the toy's.
    pub fn xdotool(&self, arguments: &str) -> String {
        let arguments = arguments.replace("WINDOW", &self.window);
        text_of(Command::new("xdotool").args(arguments.split(' ')).env("DISPLAY", &self.display))
    }

    /// What the toy has printed so far.
    pub fn log(&self) -> String {
        std::fs::read_to_string(self.home.path().join("stderr")).unwrap()
    }

    /// Waits until the toy has printed `words`.
    #[track_caller]
    pub fn says(&self, words: &str) {
        eventually(words, || self.log().contains(words).then_some(()));
    }

    /// A field of the toy's `/proc` status, in KiB.
    pub fn memory_kib(&self, field: &str) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.toy.0.id())).unwrap();
        status
            .lines()
            .find_map(|line| line.strip_prefix(field)?.split_whitespace().nth(1)?.parse().ok())
            .unwrap()
    }

    pub fn screenshot(&self) -> RgbImage {
        let arguments = ["-silent", "-window", &self.window, "png24:-"];
        // It fails while the window is being mapped or resized.
        eventually("a screenshot works", || {
            let png = Command::new("import").args(arguments).env("DISPLAY", &self.display).output();
            Some(image::load_from_memory(&png.unwrap().stdout).ok()?.into_rgb8())
        })
    }

    /// The first screenshot that passes `test`.
    #[track_caller]
    pub fn shows(&self, what: &str, test: impl Fn(&RgbImage) -> bool) -> RgbImage {
        eventually(what, || Some(self.screenshot()).filter(&test))
    }

    /// The picture, once it has stopped changing.
    #[track_caller]
    pub fn still(&self) -> RgbImage {
        eventually("the picture is still", || {
            let before = self.screenshot();
            sleep(Duration::from_millis(600));
            Some(self.screenshot()).filter(|after| *after == before)
        })
    }

    /// Waits for two seconds in which the toy uses under 1% of a core, which one frame would exceed.
    #[track_caller]
    pub fn idles(&self) {
        let hundredths = || -> u64 {
            let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.toy.0.id())).unwrap();
            stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
        };
        eventually("the toy is idle", || {
            let before = hundredths();
            sleep(Duration::from_secs(2));
            (hundredths() - before < 2).then_some(())
        });
    }

    /// Waits for the toy to quit by itself, and for it to have succeeded.
    #[track_caller]
    pub fn quits(&mut self) {
        assert_eq!(self.exit_code(), Some(0), "{}", self.log());
    }

    /// Waits for the toy to end.
    #[track_caller]
    pub fn exit_code(&mut self) -> Option<i32> {
        eventually("the toy quits", || self.toy.0.try_wait().unwrap()).code()
    }
}
