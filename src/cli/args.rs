//! The command line's grammar.

use crate::{
    Command, Error, Result, Scene, Shader, World,
    app::desktop::{install::Part, local_time},
    drawing::{Source, text::Words},
    gpu,
    player::LocalTime,
    scene::{presets::Preset, script::MAX_SECONDS},
};
use chrono::NaiveTime;
use clap::{Args, Parser, Subcommand, ValueEnum};
use std::path::{Path, PathBuf};

/// One day.
const MAX_SIMULATED_SECONDS: f64 = 86_400.0;

const EXAMPLES: &str = "\
Examples:
  goolamp                                   open the default scene
  goolamp classic --set goo.blend=0.2       a preset, with one setting changed
  goolamp --widget                          a lava lamp on the desktop
  goolamp lamp --wallpaper --listen         wax behind your windows, moving to your music
  goolamp logo.svg                          goo round your drawing
  goolamp --text \"Hello\"                    the same for your words
  goolamp render -o goo.gif --size 480x270 --seconds 6 --loop
  goolamp scene goo > mine.toml             start a scene file of your own
  goolamp render mine.toml -o mine.png --at 3
  goolamp simulate goo --at 10 --every 1";

/// A lava-lamp toy. Click to make goo, hold to grow it, press Space to stop and start it.
#[derive(Parser)]
#[command(name = "goolamp", version, args_conflicts_with_subcommands = true, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub task: Option<Task>,
    #[command(flatten)]
    pub window: WindowArgs,
}

/// Everything but opening the window.
#[derive(Subcommand)]
pub enum Task {
    /// Draw a picture or a clip; needs no display
    Render(RenderArgs),
    /// Print the state as JSON Lines; needs no GPU
    Simulate(SimulateArgs),
    /// List the presets, or print one as TOML
    Scene {
        /// A preset's name
        name: Option<String>,
        /// Print every setting, with its default and range, as Markdown
        #[arg(long, conflicts_with = "name")]
        reference: bool,
    },
    /// Turn an SVG file into a multi-channel distance field, as game engines use
    Msdf(MsdfArgs),
    /// Print a completion script for a shell
    Completions {
        /// Which shell
        shell: clap_complete::Shell,
    },
    /// Add goolamp to the desktop's menu, to its screensavers, or to what starts at login
    Install {
        /// What to add
        part: Part,
        /// A scene and options to start it with, as in: lamp3d --fps 20
        #[arg(trailing_var_arg = true, allow_hyphen_values = true)]
        arguments: Vec<String>,
    },
    /// Remove what `install` added
    Uninstall {
        /// What to remove [default: everything]
        part: Option<Part>,
    },
    /// Show the adapters, back ends, limits and config folder
    Info,
}

/// What every command that has a scene takes.
#[derive(Args)]
#[group(skip)]
pub struct SceneArgs {
    /// A preset's name, a scene file or an SVG file [default: goo]
    pub scene: Option<PathBuf>,
    /// Show these words, in place of the scene's drawings; \n breaks a line
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub text: Option<String>,
    /// The picture's size in pixels [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub size: Option<[u32; 2]>,
    /// Decides everything random
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Change a setting, as in look.material=gem; repeatable
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<String>,
}

/// The window's options.
#[derive(Args)]
pub struct WindowArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// How the goo is drawn
    #[arg(long, default_value = "tiled", ignore_case = true)]
    pub shader: ShaderArg,
    /// The most frames a second [default: the display's rate; 30 as wallpaper]
    #[arg(long, value_name = "N", value_parser = fps)]
    pub fps: Option<f64>,
    /// The share of the window's resolution to draw at, from 0.1 to 1 [default: adapts]
    #[arg(long, value_name = "SHARE", value_parser = scale)]
    pub scale: Option<f64>,
    /// Fill the screen
    #[arg(long)]
    pub fullscreen: bool,
    /// The monitor to open on, counted from 0
    #[arg(long, value_name = "N")]
    pub monitor: Option<usize>,
    /// A borderless, transparent lamp that stays on top, and remembers its place and colours
    #[arg(long, group = "host", conflicts_with = "fullscreen")]
    pub widget: bool,
    /// Draw behind all windows, on every monitor, in place of any goolamp that does already
    #[arg(long, group = "host")]
    pub wallpaper: bool,
    /// Make the wallpaper one picture across all monitors
    #[arg(long, requires = "wallpaper", conflicts_with = "monitor")]
    pub span: bool,
    /// Used by GNOME's extension and Plasma's plugin: draw the wallpaper in plain windows, for these monitors
    #[arg(
        long,
        hide = true,
        requires = "wallpaper",
        value_delimiter = ':',
        allow_hyphen_values = true
    )]
    pub hosted: Vec<crate::app::desktop::area::Area>,
    /// Stop the wallpaper
    #[arg(long, exclusive = true)]
    pub stop_wallpaper: bool,
    /// Fill every monitor with the scene, or a tour of the presets, and quit on any input
    #[arg(long, group = "host")]
    pub screensaver: bool,
    /// Open a window whose scene, as you leave it, becomes the screensaver's
    #[arg(long, group = "host")]
    pub screensaver_settings: bool,
    /// Draw in the window that XSCREENSAVER_WINDOW names, or else in the root window
    #[arg(long, group = "host")]
    pub root: bool,
    /// Draw in another program's window, as a screensaver's preview does
    #[arg(long, value_name = "ID", value_parser = super::savers::window_id)]
    pub window_id: Option<u64>,
    /// Move to what the computer is playing
    #[arg(long)]
    pub listen: bool,
    /// Bring back the last scene, with its settings and its window
    #[arg(long, conflicts_with = "scene")]
    pub resume: bool,
    /// Unless a scene is named, show what this window, the widget or the wallpaper last showed
    #[arg(long = "continue", conflicts_with = "resume")]
    pub continues: bool,
    /// Do not show the hint at the start
    #[arg(long)]
    pub no_hint: bool,
}

/// `goolamp render`.
#[derive(Args)]
pub struct RenderArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// A .png, .gif, .apng, .webp, .mp4, .webm or .mov file; numbered frames, as in frame-%04d.png; or - for raw RGBA8 frames on standard output
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// The time of the picture, or of a clip's first frame
    #[arg(long, value_name = "S", default_value = "0", value_parser = seconds, allow_negative_numbers = true)]
    pub at: f64,
    /// The length of a clip [default: with --sound, the rest of the track]
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    pub seconds: Option<f64>,
    /// A clip's frames a second
    #[arg(long, value_name = "N", default_value = "30", value_parser = fps, allow_negative_numbers = true)]
    pub fps: f64,
    /// Make the clip repeat with no jump; with no --seconds, at a length that suits the scene
    #[arg(long = "loop")]
    pub repeats: bool,
    /// Move to a sound file, from time 0; a video carries it
    #[arg(long, value_name = "FILE", conflicts_with = "repeats")]
    pub sound: Option<PathBuf>,
    /// The time of day at the scene's time 0, for a clock [default: the machine's]
    #[arg(long, value_name = "HH:MM:SS", value_parser = time_of_day)]
    pub now: Option<NaiveTime>,
    /// Lower the frame rate, then the colours and then the size, until the clip is no larger than this, as in 5MB
    #[arg(long, value_name = "BYTES", value_parser = byte_count)]
    pub max_size: Option<u64>,
    /// How the goo is drawn
    #[arg(long, default_value = "tiled", ignore_case = true)]
    pub shader: ShaderArg,
}

/// `goolamp simulate`.
#[derive(Args)]
pub struct SimulateArgs {
    #[command(flatten)]
    pub scene: SceneArgs,
    /// The time of the last line
    #[arg(long, value_name = "S", value_parser = seconds, allow_negative_numbers = true)]
    pub at: f64,
    /// Also print the times 0, S, 2S, ...
    #[arg(long, value_name = "S", value_parser = interval, allow_negative_numbers = true)]
    pub every: Option<f64>,
    /// The time of day at the scene's time 0, for a clock [default: the machine's]
    #[arg(long, value_name = "HH:MM:SS", value_parser = time_of_day)]
    pub now: Option<NaiveTime>,
    /// Move to a sound file, from time 0
    #[arg(long, value_name = "FILE")]
    pub sound: Option<PathBuf>,
}

/// `goolamp msdf`.
#[derive(Args)]
pub struct MsdfArgs {
    /// An SVG file, or a picture of a silhouette
    pub input: PathBuf,
    /// The PNG file to write
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    /// Its width and height, in texels
    #[arg(long, value_name = "N", default_value = "128", value_parser = clap::value_parser!(u32).range(4..=4096))]
    pub size: u32,
    /// The span of distances that it holds, in texels
    #[arg(long, value_name = "N", default_value = "16", value_parser = range)]
    pub range: f64,
}

/// [`Shader`] on the command line.
#[derive(Clone, Copy, ValueEnum)]
pub enum ShaderArg {
    /// Each tile blends only the blobs near it
    Tiled,
    /// Every pixel blends every blob: the slow reference
    Plain,
}

impl From<ShaderArg> for Shader {
    fn from(arg: ShaderArg) -> Self {
        match arg {
            ShaderArg::Tiled => Self::Tiled,
            ShaderArg::Plain => Self::Plain,
        }
    }
}

impl SceneArgs {
    /// `--size`, or its default.
    pub fn size(&self) -> [u32; 2] {
        self.size.unwrap_or([1280, 720])
    }

    /// The world of `scene`, refused if running it to `end` would take hours. It starts at the time of day
    /// `now`, or else at the machine's.
    pub fn world_until(&self, scene: &Scene, end: f64, now: Option<NaiveTime>) -> Result<World> {
        let mut world = World::new(scene, self.size())?;
        let LocalTime { of_day, is_twelve_hour, .. } =
            now.map_or_else(local_time::now, local_time::at);
        let is_twelve_hour = world.tells_time() && is_twelve_hour();
        world.apply(Command::TimeOfDay { seconds: of_day, is_twelve_hour });
        world.notices().for_each(super::warn);
        if world.needs_ticks() && end > MAX_SIMULATED_SECONDS {
            return Err(Error::Input(format!(
                "this scene is simulated step by step, for at most {MAX_SIMULATED_SECONDS} seconds; \
                 use an earlier time"
            )));
        }
        Ok(world)
    }

    /// The scene's file, unless it is named as a preset.
    pub fn file(&self) -> Option<&Path> {
        let looks_like_one = |path: &&Path| {
            path.extension().is_some() || path.components().count() > 1 || path.exists()
        };
        self.scene
            .as_deref()
            .filter(|path| Preset::named(&path.to_string_lossy()).is_none())
            .filter(looks_like_one)
    }

    /// The scene, with `--set` and `--seed` applied.
    pub fn load(&self) -> Result<Scene> {
        self.adjust(self.read("goo")?)
    }

    /// What [`Self::load`] gives, with the path of every file that was read for it.
    pub fn load_with_inputs(&self) -> Result<(Scene, Vec<PathBuf>)> {
        let mut inputs = Vec::from_iter(self.file().map(Path::to_owned));
        let mut note_files = |scene: &mut Scene| {
            scene
                .0
                .visit_files(&mut |file| inputs.extend((!file.carried).then(|| file.path.clone())));
        };
        let mut scene = self.read("goo")?;
        note_files(&mut scene);
        let mut scene = self.adjust(scene)?;
        note_files(&mut scene);
        Ok((scene, inputs))
    }

    /// The scene as it is written: the preset `usual`, if none is named.
    pub fn read(&self, usual: &str) -> Result<Scene> {
        let name = self.scene.as_deref().unwrap_or(Path::new(usual)).to_string_lossy();
        match &self.text {
            Some(text) if self.scene.is_none() => {
                Scene::of_drawing(Source::Text(Words::new(text)?))
            }
            _ => self.file().map_or_else(|| Scene::preset(&name), Scene::load),
        }
    }

    /// `--text`, as assignments. The words lie in front of the scene, unless the user styles them as a
    /// shape: by `--set`, or in a scene file that has one.
    pub fn text_assignments(&self) -> Vec<String> {
        let Some(text) = &self.text else { return Vec::new() };
        let words = Words { text: text.replace("\\n", "\n"), font: None };
        let is_of_shape = |assignment: &String| {
            ["shape", "wax.parts"]
                .iter()
                .any(|key| assignment.trim().to_lowercase().starts_with(key))
        };
        let has_shape = |path| Scene::load(path).is_ok_and(|scene| scene.0.layers.shape.is_some());
        if self.set.iter().any(is_of_shape) || self.file().is_some_and(has_shape) {
            let files =
                format!("shape.files=[{{text = {}}}]", toml::Value::from(words.wrapped().text));
            return vec![files, "shape.own_colors=true".to_owned(), "shape.fit=true".to_owned()];
        }
        vec!["shape=false".to_owned(), format!("words.text={}", toml::Value::from(words.text))]
    }

    /// `--text`, `--set` and `--seed`, as assignments.
    pub fn assignments(&self) -> Vec<String> {
        self.text_assignments()
            .into_iter()
            .chain(self.set.iter().cloned())
            .chain(self.seed.map(|seed| format!("seed={seed}")))
            .collect()
    }

    /// `scene` with those applied.
    pub fn adjust(&self, mut scene: Scene) -> Result<Scene> {
        scene.set(self.assignments())?;
        Ok(scene)
    }
}

type Parsed<T> = std::result::Result<T, String>;

fn size(text: &str) -> Parsed<[u32; 2]> {
    let size = (text.split_once(['x', 'X', '×']))
        .and_then(|(width, height)| Some([width.trim().parse().ok()?, height.trim().parse().ok()?]))
        .ok_or("write the width and the height in pixels, as in 1280x720")?;
    gpu::check_size(size).map(|()| size).map_err(|error| error.to_string())
}

fn number(text: &str, low: f64, high: f64) -> Parsed<f64> {
    let number = text.parse().ok().filter(|number| (low..=high).contains(number));
    number.ok_or_else(|| format!("use a number from {low} to {high}"))
}

fn seconds(text: &str) -> Parsed<f64> {
    number(text, 0.0, MAX_SECONDS)
}

fn time_of_day(text: &str) -> Parsed<NaiveTime> {
    let time = NaiveTime::parse_from_str(text, "%H:%M:%S")
        .or_else(|_| NaiveTime::parse_from_str(text, "%H:%M"));
    time.map_err(|_| "write the time out of 24 hours, as in 09:59:30".to_owned())
}

fn byte_count(text: &str) -> Parsed<u64> {
    let size = text.parse::<bytesize::ByteSize>().ok().map(|size| size.as_u64());
    size.filter(|bytes| *bytes >= 1000)
        .ok_or_else(|| "give a size of at least 1KB, such as 500KB or 5MB".to_owned())
}

fn interval(text: &str) -> Parsed<f64> {
    number(text, 1e-6, MAX_SECONDS)
}

fn range(text: &str) -> Parsed<f64> {
    number(text, 0.5, 1024.0)
}

fn scale(text: &str) -> Parsed<f64> {
    number(text, 0.1, 1.0)
}

fn fps(text: &str) -> Parsed<f64> {
    number(text, 0.01, 1000.0)
}
