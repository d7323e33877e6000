//! Scenes: all the settings together, TOML in and out, and the presets. Nothing here touches the
//! disk; `blocking.rs` has the calls that do.

mod basics;
mod carried;
#[cfg(feature = "app")]
mod changes;
#[cfg(feature = "app")]
mod document;
#[cfg(feature = "app")]
mod edits;
mod kinds;
#[cfg(feature = "app")]
mod pose;
pub mod presets;
#[cfg(desktop)]
pub mod reference;
pub mod script;
mod settings;
#[cfg(test)]
mod tests;

pub use basics::Basics;
pub use carried::MAX_SCENE_BYTES;
#[cfg(feature = "app")]
pub use changes::{difference, strings_in};
pub use kinds::is_drawing;
#[cfg(feature = "app")]
pub use pose::Pose;
pub use settings::{Common, MAX_SPEED, Settings};

use crate::{
    Error, Result,
    asset::{AssetFile, FileSource},
    drawing,
    settings::{Node, Provenance, Value, read_table, write_table},
    sim::layers::is_retired,
};
use presets::Preset;
use settings::FORMAT_VERSION;
use std::path::Path;

/// What a [`World`](crate::World) starts from: a look, layers and a script, all checked, and the
/// contents of the files that they name.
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
        Self::parse_with_files(Preset::find(name)?.text, &[])
    }

    /// The names of the built-in scenes.
    pub fn presets() -> impl Iterator<Item = &'static str> {
        Preset::all().iter().map(|preset| preset.name)
    }

    /// Reads a scene from TOML text, without the disk: each file that it names must be among
    /// `files`, as a name and its contents.
    ///
    /// ```
    /// let dot = br#"<svg xmlns="http://www.w3.org/2000/svg"><circle cx="9" cy="9" r="9"/></svg>"#;
    /// goolamp::Scene::parse_with_files("shape.files = ['dot.svg']", &[("dot.svg", dot)])?;
    /// # Ok::<(), goolamp::Error>(())
    /// ```
    pub fn parse_with_files(text: &str, files: &[(&str, &[u8])]) -> Result<Self> {
        let file = |&(name, bytes): &(&str, &[u8])| AssetFile {
            path: name.into(),
            bytes: bytes.into(),
            carried: true,
        };
        let source = FileSource { loaded: files.iter().map(file).collect(), ..FileSource::NONE };
        Self::from_text(Path::new("scene"), text, source)
    }

    /// Its usual settings.
    pub fn basics(&self) -> Basics {
        self.0.basics()
    }

    /// Changes its usual settings. On an error, which is a value out of range, nothing changes.
    pub fn set_basics(&mut self, basics: &Basics) -> Result<()> {
        self.0 = self.0.with_basics(basics)?;
        Ok(())
    }

    /// The scene as a file that reads back equal. A file that came from the disk is named by its
    /// path, and any other is carried in the text.
    pub fn to_toml(&self) -> String {
        self.to_table_with_files().to_string()
    }

    /// Its keys, with each file called by its path.
    #[cfg(feature = "app")]
    pub(crate) fn to_table(&self) -> toml::Table {
        write_table(&mut self.0.clone())
    }

    fn to_table_with_files(&self) -> toml::Table {
        let mut settings = self.0.clone();
        let files = carried::list(&carried::name_files(&mut settings));
        let mut table = write_table(&mut settings);
        table.extend(files.map(|list| ("files".to_owned(), list)));
        table
    }

    /// The keys of a file that carries all the scene's files, and names no folder.
    pub(crate) fn to_self_contained_table(&self) -> toml::Table {
        let mut scene = self.clone();
        scene.0.visit_files(&mut |file| file.carried = true);
        scene.to_table_with_files()
    }

    /// The text of that file.
    pub(crate) fn to_self_contained_toml(&self) -> Result<String> {
        let text = self.to_self_contained_table().to_string();
        carried::length_problem(&text).map_or(Ok(text), |problem| Err(Error::Input(problem)))
    }

    /// The preset `morph` with one drawing, and goo small enough to leave it readable.
    pub(crate) fn of_drawing(source: drawing::Source) -> Result<Self> {
        let mut scene = Self::preset("morph")?;
        // The colour is for words, which have none of their own.
        scene.set(["goo.blend=0.12", "goo.random_radius=[0.04, 0.12]", "shape.color=#fff1dc"])?;
        let shape = scene.0.layers.shape.get_or_insert_default();
        shape.files.clear();
        shape.add(source)?;
        Ok(scene)
    }

    /// The scene in `file` or, for a drawing or a picture, a scene that shows it.
    pub(crate) fn from_file(file: AssetFile, source: FileSource) -> Result<Self> {
        if is_drawing(&file) {
            return Self::of_drawing(drawing::Source::File(file));
        }
        Self::from_text(&file.path, &kinds::scene_text(&file)?, source)
    }

    /// Reads the text of the file at `path`, to which its own paths are relative.
    pub(crate) fn from_text(path: &Path, text: &str, files: FileSource) -> Result<Self> {
        Self::from_tree(&parse_tree(path, text, files)?)
    }

    fn from_tree(tree: &Node) -> Result<Self> {
        let mut settings = Settings::default();
        read_table(&mut settings, tree)?;
        Ok(Self(settings))
    }
}

/// `text` with no byte order mark, and with plain line endings.
fn plain_text(text: &str) -> String {
    text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// The keys in `text`, which is the file at `path`. The files that it carries join `files`.
pub fn parse_tree(path: &Path, text: &str, files: FileSource) -> Result<Node> {
    if let Some(problem) = carried::length_problem(text) {
        return Err(Error::in_file(path, problem));
    }
    let parse = |text| {
        let name = path.display().to_string();
        let folder = path.with_file_name("");
        Node::parse(Provenance { name, folder, text, files: files.clone().into() })
    };
    let text = plain_text(text);
    // Text pasted from a web page has no-break spaces, which TOML takes only inside strings.
    let respaced = text.contains('\u{a0}').then(|| text.replace('\u{a0}', " "));
    let mut tree = parse(text).or_else(|error| respaced.map_or(Err(error), parse))?;

    // First, because a newer file's unknown keys are not mistakes.
    let version = tree.nearest("version");
    if matches!(version.value, Value::Integer(number) if number > FORMAT_VERSION.into()) {
        return Err(version.error(format!(
            "this scene is newer than this goolamp, which reads version {FORMAT_VERSION}; \
             update goolamp"
        )));
    }
    tree.remove_keys(is_retired);
    if let Some(list) = tree.take("files") {
        tree.source.files.borrow_mut().loaded.extend(carried::read(&list)?);
    }
    Ok(tree)
}
