use super::{View, help, panel};
use crate::{World, app::input::Intent, testing::*};
use egui::accesskit::Role;
use egui_kittest::{
    Harness,
    kittest::{NodeT, Queryable},
};

/// The panel on a world that takes its settings; other intents are kept.
fn harness(name: &str) -> Harness<'static, (World, Vec<Intent>)> {
    let show = |ui: &mut egui::Ui, (world, others): &mut (World, Vec<Intent>)| {
        let mut intents = Vec::new();
        let view = View {
            settings: world.settings(),
            scene_name: "",
            frame_time: std::time::Duration::from_millis(4),
            scale: 1.0,
        };
        panel::show(ui.ctx(), &view, &mut intents);
        for intent in intents {
            match intent {
                Intent::Set(assignment) => world.set([assignment]).unwrap(),
                other => others.push(other),
            }
        }
    };
    Harness::builder()
        .with_size([800.0, 4000.0])
        .build_ui_state(show, (preset(name, &[], WIDE), Vec::new()))
}

fn click(harness: &mut Harness<'_, (World, Vec<Intent>)>, label: &str) {
    harness.get_by_label(label).click();
    harness.run();
}

#[test]
fn presets_layers_and_settings_answer_to_their_labels() {
    let mut harness = harness("goo");
    harness.get_by_label_contains("4.0 ms a frame");
    for label in ["2 lamp", "Save", "water", "goo", "look settings", "water settings"] {
        click(&mut harness, label);
    }
    harness.get_by_role_and_label(Role::CheckBox, "solid").click();
    harness.get_by_role_and_label(Role::Slider, "amplitude").click();
    harness.run();
    harness.get_by_role_and_label(Role::ComboBox, "material").click();
    harness.run();
    click(&mut harness, "gem");

    let (world, intents) = harness.state();
    assert_eq!(intents, &[Intent::Preset("lamp"), Intent::Save]);
    let water = world.settings().water.as_ref().unwrap();
    assert!(world.state().goo.is_none() && water.solid && (water.amplitude - 0.5).abs() < 0.05);
    assert!(world.scene().to_toml().contains("material = \"gem\""));
}

#[test]
fn every_setting_of_every_layer_has_a_row_and_opening_them_changes_nothing() {
    let mut harness = harness("playground");
    let before = harness.state().0.settings().clone();
    for table in ["look", "goo", "wax", "jelly", "shape", "water", "stick"] {
        click(&mut harness, &format!("{table} settings"));
    }
    for label in [
        "a click makes",
        "edge length",
        "grow speed",
        "vessel",
        "particles",
        "timing angle",
        "overlay",
        "steers",
    ] {
        assert!(harness.query_all_by_label(label).next().is_some(), "{label}");
    }
    assert_eq!(harness.state().0.settings(), &before);
}

#[test]
fn every_slider_and_checkbox_of_every_layer_changes_a_setting() {
    for table in ["look", "goo", "wax", "jelly", "shape", "water", "stick"] {
        let mut harness = harness("playground");
        let controls = |harness: &Harness<'_, _>, role| harness.query_all_by_role(role).count();
        let shared = [Role::Slider, Role::CheckBox].map(|role| (role, controls(&harness, role)));
        click(&mut harness, &format!("{table} settings"));
        for (role, first) in shared {
            for index in first..controls(&harness, role) {
                let before = harness.state().0.settings().clone();
                let control = harness.query_all_by_role(role).nth(index).unwrap();
                let name = format!("{table}: {:?}", control.accesskit_node().label());
                if role == Role::Slider {
                    control.focus();
                    harness.run();
                    harness.key_press(egui::Key::ArrowRight);
                } else {
                    control.click();
                }
                harness.run();
                assert!(harness.state().0.settings() != &before, "{name}");
            }
        }
    }
}

#[test]
fn the_controls_page_lists_what_the_help_does() {
    let page =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/controls.md")).unwrap();
    for (keys, effect) in help::CONTROLS {
        assert!(
            page.contains(&format!("| {keys} | {} |", effect.replace("this list", "list of keys"))),
            "{keys}"
        );
    }
}
