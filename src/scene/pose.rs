//! How a scene was left: where its blobs were, its seed, and whether it was stopped. That is no part
//! of the scene, so it gives way wherever the scene has changed since.

use super::{Scene, carried, difference, strings_in};
use crate::asset::FileSource;
use serde::{Deserialize, Serialize};
use std::path::Path;
use toml::{Table, Value};

/// The keys in which a scene that played differed from the scene itself.
#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
#[serde(default)]
pub struct Pose {
    /// When its countdown began, in seconds since 1970.
    pub countdown_began: Option<f64>,
    /// What the scene had for those keys.
    scene: Table,
    /// What played, with any files that only this names.
    played: Table,
}

impl Pose {
    /// The pose that makes `played` of `scene`.
    pub fn between(scene: &Scene, played: &Scene) -> Self {
        // So a picture that both have is called the same in both.
        let mut posed = scene.clone();
        posed.0.merge(&scene.0, &played.0);
        let (own, _) = named(scene);
        let (posed, mut files) = named(&posed);
        let mut played = difference(&own, posed.clone());
        let names = strings_in(&played);
        files.retain(|file| names.iter().any(|name| file.path == Path::new(name)));
        played.extend(carried::list(&files).map(|list| ("files".to_owned(), list)));
        Self { countdown_began: None, scene: difference(&posed, own), played }
    }

    /// `scene` in this pose, but for each layer that has changed in one of the pose's keys.
    pub fn applied_to(&self, scene: &Scene) -> Scene {
        if self.played.is_empty() {
            return scene.clone();
        }
        let (now, _) = named(scene);
        let mut played = self.played.clone();
        played.retain(|key, _| self.scene.get(key).is_none_or(|old| holds(now.get(key), old)));
        let posed = scene.with_changes(Path::new("pose"), &played.to_string(), FileSource::NONE);
        posed.unwrap_or_else(|_| scene.clone())
    }

    /// Its keys, such as `goo.blobs`.
    pub fn keys(&self) -> Vec<String> {
        super::changes::keys_of(&self.played)
    }
}

/// The keys of `scene` with each file called by a plain name, and those files.
fn named(scene: &Scene) -> (Table, Vec<crate::asset::AssetFile>) {
    let mut scene = scene.clone();
    scene.0.visit_files(&mut |file| file.carried = true);
    let files = carried::name_files(&mut scene.0);
    (scene.to_table(), files)
}

/// Whether `value` has all that `part`, which is one of a [`difference`], says.
fn holds(value: Option<&Value>, part: &Value) -> bool {
    match (value, part) {
        (Some(Value::Table(table)), Value::Table(parts)) => {
            parts.iter().all(|(key, part)| holds(table.get(key), part))
        }
        (Some(value), _) => value == part,
        (None, _) => *part == Value::Boolean(false),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn blobs_come_back_among_later_changes_unless_those_are_to_the_blobs() {
        let mut scene = Scene::preset("goo").unwrap();
        let played = preset("goo", &["seed=7"], WIDE).scene();
        let pose = Pose::between(&scene, &played);
        assert_eq!(pose.keys(), ["seed", "goo.random", "goo.blobs"]);
        assert_eq!(pose.applied_to(&scene), played);

        scene.set(["goo.blend=0.7"]).unwrap();
        let goo = pose.applied_to(&scene).0.layers.goo.unwrap();
        assert_eq!((goo.blend, goo.random, goo.blobs.len()), (0.7, 0, 18));
        scene.set(["goo.random=3"]).unwrap();
        assert_eq!(pose.applied_to(&scene).0.layers, scene.0.layers);
    }
}
