//! A private X server with a window manager, and the toy running on it.

use crate::{goolamp, text_of};
use image::RgbImage;
use std::{
    io::{BufRead, BufReader},
    os::unix::process::CommandExt,
    process::{Child, Command, Stdio},
    sync::{Mutex, MutexGuard, PoisonError},
    thread::sleep,
    time::{Duration, Instant},
};

/// A child that is ended when the test is.
pub struct Process(pub Child);

impl Process {
    pub fn start(command: &mut Command) -> Self {
        // A child inherits the signals that are ignored, as SIGHUP is under `nohup`.
        let heed_signals = || {
            for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGTERM] {
                // SAFETY: it only restores the default action.
                unsafe { libc::signal(signal, libc::SIG_DFL) };
            }
            Ok(())
        };
        // SAFETY: `signal` is among the calls that are safe between a fork and an exec.
        unsafe { command.pre_exec(heed_signals) };
        Self(
            command
                .spawn()
                .unwrap_or_else(|error| panic!("{command:?}: {error}; run scripts/test")),
        )
    }

    /// The processor time that it has used, in hundredths of a second.
    pub fn processor_hundredths(&self) -> u64 {
        let stat = std::fs::read_to_string(format!("/proc/{}/stat", self.0.id())).unwrap();
        stat.split(' ').skip(13).take(2).map(|ticks| ticks.parse::<u64>().unwrap()).sum()
    }

    /// Waits for two seconds in which it uses under 1% of a core, which one frame would exceed.
    #[track_caller]
    pub fn idles(&self) {
        let hundredths = || self.processor_hundredths();
        eventually("the toy is idle", || {
            let before = hundredths();
            sleep(Duration::from_secs(2));
            (hundredths() - before < 2).then_some(())
        });
    }

    /// A field of its `/proc` status, in KiB.
    pub fn memory_kib(&self, field: &str) -> u64 {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id())).unwrap();
        status
            .lines()
            .find_map(|line| line.strip_prefix(field)?.split_whitespace().nth(1)?.parse().ok())
            .unwrap()
    }

    /// Waits for it to end, and gives its exit code.
    #[track_caller]
    pub fn exit_code(&mut self) -> Option<i32> {
        eventually("it ends", || self.0.try_wait().unwrap()).code()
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

/// The command in `line`, which is split at spaces.
pub fn command_of(line: &str) -> Command {
    let mut words = line.split(' ');
    let mut command = Command::new(words.next().unwrap());
    command.args(words);
    command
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

/// Fields drop in order: the window manager goes before its server.
pub struct Display {
    _manager: Process,
    pub server: Process,
    pub name: String,
    /// The toy's home and current folder.
    pub home: tempfile::TempDir,
    _one_at_a_time: MutexGuard<'static, ()>,
}

/// Two monitors need a real X server, with the dummy driver.
const DUMMY: &str = r#"
Section "Device"
    Identifier "card"
    Driver "dummy"
    VideoRam 32000
EndSection
Section "Screen"
    Identifier "screen"
    Device "card"
    SubSection "Display"
        Virtual 2048 768
        Modes "1024x768"
    EndSubSection
EndSection
"#;

impl Display {
    /// One monitor of `size`, such as `1024x768`.
    pub fn new(size: &str) -> Self {
        Self::managed_by("openbox", size)
    }

    /// One monitor of `size`, under the window manager that the command `manager` starts.
    pub fn managed_by(manager: &str, size: &str) -> Self {
        let options = format!("-displayfd 1 -nolisten tcp -noreset -screen 0 {size}x24");
        let home = tempfile::tempdir().unwrap();
        Self::start(Command::new("Xvfb").args(options.split(' ')), manager, home)
    }

    /// Monitors of 1024x768 and 800x600, side by side.
    pub fn with_two_monitors() -> Self {
        let home = tempfile::tempdir().unwrap();
        std::fs::write(home.path().join("dummy.conf"), DUMMY).unwrap();
        let options = "-displayfd 1 -nolisten tcp -noreset -novtswitch -sharevts -config dummy.conf -configdir . -logfile log";
        // Debian's own wrapper would want a console.
        let mut server = Command::new("/usr/lib/xorg/Xorg");
        server.args(options.split(' ')).current_dir(&home).stderr(Stdio::null());
        let display = Self::start(&mut server, "openbox", home);
        display.run("xrandr --addmode DUMMY1 800x600");
        display.run("xrandr --output DUMMY0 --mode 1024x768 --primary --output DUMMY1 --mode 800x600 --right-of DUMMY0");
        display
    }

    fn start(server: &mut Command, manager: &str, home: tempfile::TempDir) -> Self {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let mut server = Process::start(server.stdout(Stdio::piped()));
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let name = format!(":{number}");
        let mut manager = command_of(manager);
        manager.env("DISPLAY", &name).env("HOME", home.path()).env_remove("XDG_CONFIG_HOME");
        manager.env("XDG_RUNTIME_DIR", home.path()).stdout(Stdio::null()).stderr(Stdio::null());
        let display = Self {
            _manager: Process::start(&mut manager),
            server,
            name,
            home,
            _one_at_a_time: turn,
        };
        eventually("the window manager runs", || {
            display.run("xprop -root").contains("_NET_SUPPORTING_WM_CHECK").then_some(())
        });
        display
    }

    /// A program on this display. `line` is split at spaces.
    pub fn command(&self, line: &str) -> Command {
        let mut command = command_of(line);
        command.env("DISPLAY", &self.name).stderr(Stdio::null());
        command
    }

    /// What that prints.
    pub fn run(&self, line: &str) -> String {
        text_of(&mut self.command(line))
    }

    /// The id of a window of the toy's, once one shows.
    pub fn toy_window(&self) -> String {
        eventually("the window shows", || {
            let found = self.command("xdotool search --onlyvisible --name goolamp").output();
            String::from_utf8(found.unwrap().stdout).unwrap().lines().next().map(str::to_owned)
        })
    }

    /// The left, top, right and bottom of `window`.
    pub fn bounds_of(&self, window: &str) -> [i32; 4] {
        let info = self.run(&format!("xwininfo -id {window}"));
        let number = |name| {
            let value = info.lines().find_map(|line| line.trim().strip_prefix(name)).unwrap();
            value.trim().parse::<i32>().unwrap()
        };
        let [x, y, width, height] =
            ["Absolute upper-left X:", "Absolute upper-left Y:", "Width:", "Height:"].map(number);
        [x, y, x + width, y + height]
    }

    /// The picture in `window`, which may be `root`.
    pub fn screenshot(&self, window: &str) -> RgbImage {
        // It fails while the window is being mapped or resized.
        eventually("a screenshot works", || {
            let png = self.command(&format!("import -silent -window {window} png24:-")).output();
            Some(image::load_from_memory(&png.unwrap().stdout).ok()?.into_rgb8())
        })
    }

    /// Writes the file at `path` in the toy's home, in one step.
    pub fn write(&self, path: &str, text: &str) {
        let path = self.home.path().join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path.with_extension("new"), text).unwrap();
        std::fs::rename(path.with_extension("new"), path).unwrap();
    }

    /// The toy on this display, in its home.
    pub fn toy(&self, arguments: &str) -> Command {
        let (display, home) = (&self.name, &self.home);
        let mut command = goolamp(arguments);
        command.env("DISPLAY", display).current_dir(home).env("HOME", home.path());
        // In a new home the driver would compile every shader again.
        command.env("MESA_SHADER_CACHE_DIR", env!("CARGO_TARGET_TMPDIR"));
        command.env("XDG_RUNTIME_DIR", home.path()).env_remove("XDG_CONFIG_HOME");
        command.stderr(std::fs::File::create(home.path().join("stderr")).unwrap());
        command
    }
}

/// The toy in a window. It goes before its display.
pub struct Desktop {
    pub toy: Process,
    pub window: String,
    pub display: Display,
}

impl Desktop {
    /// Runs the toy with `arguments`, after `prepare` has had its command and its home.
    pub fn open(arguments: &str, prepare: impl FnOnce(&mut Command, &std::path::Path)) -> Self {
        Self::open_on(Display::new("1024x768"), arguments, prepare)
    }

    /// Runs the toy on `display`, after `prepare` has had its command and its home.
    pub fn open_on(
        display: Display,
        arguments: &str,
        prepare: impl FnOnce(&mut Command, &std::path::Path),
    ) -> Self {
        let mut command = display.toy(arguments);
        prepare(&mut command, display.home.path());
        let desktop =
            Self { toy: Process::start(&mut command), window: display.toy_window(), display };
        desktop.xdotool("windowfocus --sync WINDOW");
        desktop
    }

    /// Runs xdotool; the word `WINDOW` stands for the toy's.
    pub fn xdotool(&self, arguments: &str) -> String {
        self.display.run(&format!("xdotool {}", arguments.replace("WINDOW", &self.window)))
    }

    /// Moves the mouse to `place`, an x and a y in the window, and waits for the bar to show.
    pub fn point_at(&self, place: &str) {
        self.xdotool(&format!(
            "mousemove --window WINDOW {place} sleep 0.6 mousemove_relative 1 0 sleep 0.6"
        ));
    }

    /// The place that is so many of the bar's points to the right of and above the middle of the
    /// window's lower edge.
    pub fn over_the_foot(&self, right: f32, up: f32) -> String {
        let [width, height] =
            <[u32; 2]>::from(self.screenshot().dimensions()).map(|side| side as f32);
        let zoom = (width / 380.0).min(height / 480.0).clamp(0.55, 1.0);
        format!("{:.0} {:.0}", width / 2.0 + right * zoom, height - up * zoom)
    }

    /// Clicks at a place.
    pub fn click(&self, place: &str) {
        self.point_at(place);
        self.xdotool("click 1 sleep 0.5");
    }

    /// What the toy has printed so far.
    pub fn log(&self) -> String {
        std::fs::read_to_string(self.display.home.path().join("stderr")).unwrap()
    }

    /// Waits until the toy has printed `words`.
    #[track_caller]
    pub fn says(&self, words: &str) {
        eventually(words, || self.log().contains(words).then_some(()));
    }

    pub fn screenshot(&self) -> RgbImage {
        self.display.screenshot(&self.window)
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

    /// Waits for the toy to quit by itself, and for it to have succeeded.
    #[track_caller]
    pub fn quits(&mut self) {
        assert_eq!(self.exit_code(), Some(0), "{}", self.log());
    }

    /// Waits for the toy to end.
    #[track_caller]
    pub fn exit_code(&mut self) -> Option<i32> {
        self.toy.exit_code()
    }
}
