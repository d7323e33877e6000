//! Scenes from every release open whole, and move as they did.
//!
//! `tests/fixtures/` has a folder for each release, with a scene that it saved and with its presets,
//! each with the state and the pictures that it gave for `input.toml`.
//! The pictures of `clock` are instead of today's traced numerals, which differ only in edge pixels from the
//! release's. `scripts/compare-release --record` adds the presets to such a folder.

use goolamp::{Offscreen, Scene, World};
use serde_json::Value;
use std::{
    fs,
    path::{Path, PathBuf},
};

const SIZE: [u32; 2] = [192, 108];
const PICTURE_TIMES: [f64; 2] = [0.6, 1.8];

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)
}

/// The largest difference between the numbers of two values that must be alike in all else.
fn largest_difference(a: &Value, b: &Value) -> f64 {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => (a.as_f64().unwrap() - b.as_f64().unwrap()).abs(),
        (Value::Array(a), Value::Array(b)) => {
            assert_eq!(a.len(), b.len());
            a.iter().zip(b).map(|(a, b)| largest_difference(a, b)).fold(0.0, f64::max)
        }
        (Value::Object(a), Value::Object(b)) => {
            b.iter().map(|(key, b)| largest_difference(&a[key], b)).fold(0.0, f64::max)
        }
        _ => f64::from(a != b),
    }
}

fn forget_bodies(lamp: &mut Value) {
    let keys = lamp.as_object_mut().unwrap();
    keys.remove("bodies");
    keys.get_mut("others")
        .and_then(Value::as_array_mut)
        .into_iter()
        .flatten()
        .for_each(forget_bodies);
}

#[test]
fn the_released_presets_give_their_recorded_state_and_pictures() {
    let mut offscreen = Offscreen::new(SIZE).unwrap();
    let entries =
        |folder: &Path| folder.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path());
    let files = entries(&fixture("")).flat_map(|release| entries(&release));
    let is_preset = |path: &PathBuf| {
        path.extension() == Some("toml".as_ref()) && path.with_extension("json").exists()
    };
    let presets: Vec<_> = files.filter(is_preset).collect();
    assert!(presets.len() >= 20, "{presets:?}");
    for preset in presets {
        let name = preset.with_extension("").display().to_string();
        let read = |name: &str| fs::read_to_string(fixture(name)).unwrap();
        let mut scene =
            Scene::parse(&(read(&format!("{name}.toml")) + &read("input.toml"))).unwrap();
        // A warm lamp is chaotic, so it differs from one CPU to the next.
        for lamp in ["wax", "lamp3d"] {
            if scene.to_toml().contains(&format!("[{lamp}]")) {
                scene.set([format!("{lamp}.start=cold")]).unwrap();
            }
        }
        let mut world = World::new(&scene, SIZE).unwrap();
        for time in PICTURE_TIMES {
            world.advance_to(time);
            // A release promises a scene's motion, and lets its drawing improve. The 3D lamp's still
            // does, and `tests/fixtures/shading/` guards it.
            if world.state().lamp3d.is_some() {
                continue;
            }
            let recorded = image::open(fixture(&format!("{name}-{time}.png"))).unwrap();
            let pixels = offscreen.render(&world.frame()).unwrap();
            let apart = pixels.iter().zip(recorded.as_bytes()).filter(|(a, b)| a.abs_diff(**b) > 2);
            // Another driver rounds a few edge pixels the other way.
            assert!(apart.count() < pixels.len() / 500, "{name} at {time}");
        }
        let mut recorded: Value = serde_json::from_str(&read(&format!("{name}.json"))).unwrap();
        // Cold wax has since become hard, so the 3D lamp keeps only each bottle's amount of wax.
        recorded.get_mut("lamp3d").into_iter().for_each(forget_bodies);
        let apart = largest_difference(&serde_json::to_value(world.state()).unwrap(), &recorded);
        assert!(apart < 1e-3, "{name}: {apart}");
    }
}

#[test]
fn a_scene_saved_in_format_version_1_opens_whole() {
    let scene = Scene::load(fixture("31170ce/saved.toml")).unwrap();
    let state = World::new(&scene, [1280, 720]).unwrap().state();
    let (goo, jelly) = (state.goo.unwrap().blobs, state.jelly.unwrap().blobs);
    assert_eq!((goo.len(), jelly.len(), jelly[0].points.len()), (5, 5, 8));
    assert!((goo[0].radius - 0.077091).abs() < 1e-9);
    assert!(state.wax.is_some() && state.water.is_some() && state.stick.is_some());
}

/// Fails unless `now` has every key of `saved`, with the same value.
fn assert_keeps(now: &toml::Value, saved: &toml::Value) {
    match saved {
        toml::Value::Table(keys) => {
            keys.iter().for_each(|(key, saved)| assert_keeps(&now[key], saved))
        }
        _ => assert_eq!(now, saved),
    }
}

#[test]
fn a_scene_saved_with_carried_files_and_a_3d_lamp_keeps_every_value() {
    let path = fixture("55dfbaf/saved.toml");
    let scene = Scene::load(&path).unwrap();
    let [now, saved] = [scene.to_toml(), fs::read_to_string(path).unwrap()]
        .map(|text| toml::Value::Table(text.parse().unwrap()));
    assert_keeps(&now, &saved);
    assert!(World::new(&scene, SIZE).unwrap().state().lamp3d.unwrap().bodies.len() > 3);
}
