//! Scenes: their settings and ranges, TOML in and out, and the presets.

pub mod goo;
pub mod jelly;
pub mod look;
pub mod material;
mod node;
pub mod palette;
pub mod presets;
pub mod reference;
pub mod script;
pub mod shape;
pub mod stick;
pub mod table;
#[cfg(test)]
mod tests;
mod values;
pub mod water;
pub mod wax;

pub use table::Choice;

use crate::{Error, Result, files};
use node::{Node, Source, Value};
use presets::{PRESETS, Preset};
use std::path::Path;
use table::{Range, Setting, choices, settings};

/// The newest scene format that this build reads, and the one that it writes.
pub const FORMAT_VERSION: u32 = 1;
/// The latest time that can be asked for: 31 years, at which `f64` still counts microseconds.
pub const MAX_SECONDS: f64 = 1e9;
/// The highest `speed`.
pub const MAX_SPEED: f64 = 16.0;
const MAX_FILE_BYTES: u64 = 16 * files::MIB;
const COORDINATE: Range = -1000.0..=1000.0;

choices! {
    /// What a click makes.
    enum Tool {
        Goo = "goo",
        Wax = "wax",
        Jelly = "jelly",
    }
}

settings! {
    /// Everything that a scene file says.
    struct Settings {
        /// The format's version.
        version: u32 = FORMAT_VERSION, 1.0..=f64::from(FORMAT_VERSION);
        /// Decides everything random. Left out, it is 0, and a window picks a fresh one.
        seed: Option<u64> = None;
        /// Of all motion. Growing, `time` and the script keep the clock.
        speed: f64 = 1.0, 0.0..=MAX_SPEED;
        /// What a click makes. Left out, the first of these layers that is on.
        pointer: Option<Tool> = None;
        /// A multiple of normal gravity, for wax, jelly and water.
        gravity: glam::DVec2 = glam::DVec2::NEG_Y, -10.0..=10.0;
        /// How everything is drawn.
        look: look::Look = look::Look::default();
        /// The goo layer.
        goo: Option<goo::Goo> = None;
        /// The wax layer.
        wax: Option<wax::Wax> = None;
        /// The jelly layer.
        jelly: Option<jelly::Jelly> = None;
        /// The shape layer.
        shape: Option<shape::Shape> = None;
        /// The water layer.
        water: Option<water::Water> = None;
        /// The stick layer.
        stick: Option<stick::Stick> = None;
        /// Input, as if it came from the window.
        script: Vec<script::Event> = Vec::new(), 0.0..=script::MAX_EVENTS as f64;
    }
}

impl Settings {
    /// Every file that the scene names.
    pub fn paths(&mut self) -> Vec<&mut std::path::PathBuf> {
        let mut paths = Vec::new();
        if let look::Background::Picture(path) = &mut self.look.background {
            paths.push(path);
        }
        paths.extend(self.jelly.iter_mut().flat_map(|jelly| &mut jelly.picture));
        paths.extend(
            self.water.iter_mut().flat_map(|water| water.map.iter_mut().chain(&mut water.overlay)),
        );
        if let Some(shape::Shape { files, timing, .. }) = &mut self.shape {
            paths.extend(files.iter_mut().filter_map(|source| match source {
                shape::Source::File(path) | shape::Source::Field(path, _) => Some(path),
                shape::Source::BuiltIn(_) => None,
            }));
            if let shape::Timing::Picture(path) = timing {
                paths.push(path);
            }
        }
        paths
    }
}

/// What a [`World`](crate::World) starts from: a look, layers and a script, all checked.
///
/// ```
/// let mut scene = goolamp::Scene::preset("goo")?;
/// scene.set(["look.material=gem", "goo.random=20"])?;
/// assert!(scene.to_toml().contains(r#"material = "gem""#));
/// # Ok::<(), goolamp::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Scene(pub(crate) Settings);

impl Scene {
    /// The built-in scene called `name`.
    pub fn preset(name: &str) -> Result<Self> {
        Self::parse(find_preset(name)?.text)
    }

    /// Reads a scene from TOML text. Its paths are relative to the current folder.
    pub fn parse(text: &str) -> Result<Self> {
        Self::read(&parse_tree("scene", Path::new(""), files::decode_text(text.as_bytes()))?)
    }

    /// Reads a scene file. Its paths are relative to the file. An SVG file or a silhouette
    /// gives the preset `morph` with that one shape.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        if is_drawing(path) {
            let mut scene = Self::preset("morph")?;
            scene.0.shape.get_or_insert_default().files =
                vec![shape::Source::File(path.to_owned())];
            return Ok(scene);
        }
        let text = files::decode_text(&files::read(path, MAX_FILE_BYTES)?);
        let folder = path.parent().unwrap_or(Path::new(""));
        Self::read(&parse_tree(&path.display().to_string(), folder, text)?)
    }

    /// Applies `KEY=VALUE` assignments as `--set` does. On an error the scene is unchanged.
    pub fn set(&mut self, assignments: impl IntoIterator<Item = impl AsRef<str>>) -> Result<()> {
        let mut tree = parse_tree("scene", Path::new(""), self.to_toml())?;
        assignments.into_iter().try_for_each(|assignment| tree.set(assignment.as_ref()))?;
        *self = Self::read(&tree)?;
        Ok(())
    }

    /// Writes the scene to a file; if that fails, any old file stays whole. The files that it names
    /// are written relative to it where they are in its folder, and in full otherwise.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        let in_full = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
        let (mut saved, folder) = (self.clone(), in_full(path.as_ref()).with_file_name(""));
        for named in saved.0.paths() {
            let full = in_full(named);
            *named = full
                .strip_prefix(&folder)
                .map_or(full.clone(), |inside| Path::new(".").join(inside));
        }
        files::write_atomically(path.as_ref(), |file| file.write_all(saved.to_toml().as_bytes()))
    }

    /// The scene as a file that reads back equal.
    pub fn to_toml(&self) -> String {
        table::write_table(&mut self.0.clone()).to_string()
    }

    fn read(tree: &Node) -> Result<Self> {
        // First, because a newer file's unknown keys are not mistakes.
        let version = tree.nearest("version");
        if matches!(version.value, Value::Integer(number) if number > FORMAT_VERSION.into()) {
            return Err(version.error(format!(
                "this scene is newer than this goolamp, which reads version {FORMAT_VERSION}; \
                 update goolamp"
            )));
        }
        let mut settings = Settings::default();
        settings.read(tree, &COORDINATE)?;
        Ok(Self(settings))
    }
}

/// Whether `path` names a shape, and not a scene file.
pub fn is_drawing(path: &Path) -> bool {
    files::has_extension(path, &["svg", "svgz", "png", "jpg", "jpeg"])
}

fn parse_tree(name: &str, folder: &Path, text: String) -> Result<Node> {
    let parse =
        |text| Node::parse(Source { name: name.to_owned(), folder: folder.to_owned(), text });
    // Text pasted from a web page has no-break spaces, which TOML takes only inside strings.
    let respaced = text.contains('\u{a0}').then(|| text.replace('\u{a0}', " "));
    parse(text).or_else(|error| respaced.map_or(Err(error), parse))
}

/// The preset called `name`, or an error that suggests one.
pub fn find_preset(name: &str) -> Result<&'static Preset> {
    Preset::named(name).ok_or_else(|| {
        let advice = node::suggest(name, PRESETS.iter().map(|preset| preset.name));
        Error::Input(format!("there is no preset called {name:?}; {advice}"))
    })
}
