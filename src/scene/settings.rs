//! Everything that a scene says, as typed values.

use super::script::Script;
use crate::{
    Error, Result,
    asset::{AssetFile, FileSource},
    look::Look,
    settings::{self, Field, Problem, Setting, Table, settings},
    sim::{
        Tool,
        layers::{LayerSettings, is_retired},
    },
};

/// The newest scene format that this build reads, and the one that it writes.
pub const FORMAT_VERSION: u32 = 1;
/// The highest `speed`.
pub const MAX_SPEED: f64 = 16.0;

settings! {
    /// The settings that belong to no one layer.
    struct Common {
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
        /// How strongly a beat of any sound shows. At 0 only its bass and its loudness do. The presets have 1.
        beat: f64 = 0.0, 0.0..=2.0;
        /// How everything is drawn.
        look: Look = Look::default();
    }
}

/// A scene's settings. In a file, the keys of the three parts stand side by side.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Settings {
    pub common: Common,
    pub layers: LayerSettings,
    pub input: Script,
}

impl Table for Settings {
    fn fields(&mut self) -> Vec<Field<'_>> {
        [self.common.fields(), self.layers.fields(), self.input.fields()]
            .into_iter()
            .flatten()
            .collect()
    }
}

impl Settings {
    /// Applies `KEY=VALUE` assignments. Only a file that the settings do not hold already comes
    /// from `source`. On an error they may be left half changed.
    pub fn assign(
        &mut self,
        assignments: impl IntoIterator<Item = impl AsRef<str>>,
        source: &FileSource,
    ) -> Result<()> {
        let mut done = Vec::new();
        for assignment in assignments {
            self.assign_unchecked(assignment.as_ref(), source)?;
            done.push(assignment.as_ref().to_owned());
        }
        self.check().map_err(|Problem { key, message }| {
            let table = key.split('.').next().unwrap_or_default();
            let culprit = done.iter().rfind(|text| text.starts_with(table)).or(done.last());
            Error::Input(format!("--set {}: {key}: {message}", culprit.map_or("", String::as_str)))
        })
    }

    /// Applies one of several assignments, after which the rules that span keys need not hold yet.
    pub fn assign_unchecked(&mut self, assignment: &str, source: &FileSource) -> Result<()> {
        let mut files = source.clone();
        self.visit_files(&mut |file| files.loaded.push(file.clone()));
        settings::assign(self, assignment, files, is_retired)
    }

    /// Applies the rules that span several keys.
    pub fn check(&self) -> Result<(), Problem> {
        self.common.check().and(self.layers.check()).and(self.input.check())
    }

    /// Calls `visit` with each file that the scene holds.
    pub fn visit_files(&mut self, visit: &mut dyn FnMut(&mut AssetFile)) {
        self.common.visit_files(visit);
        self.layers.visit_files(visit);
    }

    /// Starts the goo, which is the one layer that a scene can hold stopped.
    pub fn unpause(&mut self) {
        self.layers.goo.iter_mut().for_each(|goo| goo.moving = true);
    }

    /// Takes each value that differs between `before` and `after`, and keeps its others.
    pub fn merge(&mut self, before: &Self, after: &Self) {
        self.common.merge(&before.common, &after.common);
        self.layers.merge(&before.layers, &after.layers);
        self.input.merge(&before.input, &after.input);
    }
}
