use super::{View, advanced, help, panel, sheets::Page};
use crate::{
    Command, Key, World,
    app::events::{Intent, Sheet},
    settings::Table,
    task,
    testing::*,
};
use egui::accesskit::Role;
use egui_kittest::{
    Harness,
    kittest::{NodeT, Queryable},
};

/// The panel on a world that takes its settings; other intents are kept.
fn harness(name: &str) -> Harness<'static, (World, Vec<Intent>)> {
    let mut panel = panel::Panel::default();
    let show = move |ui: &mut egui::Ui, (world, others): &mut (World, Vec<Intent>)| {
        let mut intents = Vec::new();
        let view = View {
            settings: world.settings(),
            frame_time: std::time::Duration::from_millis(4),
            population: world.layers().goo.as_ref().map_or(0, |goo| goo.count()),
            countdown: world.countdown(),
            ..View::default()
        };
        let room = egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(400.0, 4000.0));
        panel::show(Page { context: ui.ctx(), room, intents: &mut intents }, &view, &mut panel);
        for intent in intents {
            match intent {
                Intent::Change(settings) => {
                    let prepared = task::finish(world.prepare(&settings)).unwrap();
                    world.retune(*settings, prepared).unwrap();
                }
                Intent::Assign(assignment) => world.set([assignment]).unwrap(),
                other => others.push(other),
            }
        }
    };
    let builder = Harness::builder().with_size([800.0, 4000.0]);
    builder.build_ui_state(show, (preset(name, &[], WIDE), Vec::new()))
}

/// The panel at its page of every setting.
fn advanced_harness(name: &str) -> Harness<'static, (World, Vec<Intent>)> {
    let mut harness = harness(name);
    click(&mut harness, "Advanced");
    harness
}

fn click(harness: &mut Harness<'_, (World, Vec<Intent>)>, label: &str) {
    harness.get_by_label(label).click();
    harness.run();
}

#[test]
fn presets_layers_and_settings_answer_to_their_labels() {
    let mut harness = advanced_harness("goo");
    harness.get_by_label_contains("4.0 ms a frame");
    for label in ["Restart", "Keep as", "Water", "Goo", "Look settings", "Water settings"] {
        click(&mut harness, label);
    }
    harness.get_by_role_and_label(Role::CheckBox, "Solid").click();
    harness.get_by_role_and_label(Role::Slider, "Amplitude").click();
    harness.run();
    harness.get_by_role_and_label(Role::ComboBox, "Material").click();
    harness.run();
    click(&mut harness, "Gem");

    let (world, intents) = harness.state();
    assert_eq!(intents, &[Intent::Command(Command::Key(Key::R)), Intent::Toggle(Sheet::Naming)]);
    let water = world.settings().layers.water.unwrap();
    assert!(world.state().goo.is_none() && water.solid && (water.amplitude - 0.5).abs() < 0.05);
    assert!(world.scene().to_toml().contains("material = \"gem\""));
}

#[test]
fn a_lamp_is_added_changed_and_removed_with_the_mouse() {
    let mut harness = harness("lamp3d");
    let lamps =
        |harness: &Harness<'_, (World, _)>| harness.state().0.settings().layers.lamp3d.unwrap();
    let first = lamps(&harness).lamp(0);
    for label in ["Add a lamp", "White in blue", "Column"] {
        click(&mut harness, label);
    }
    assert!(harness.query_by_label("Tank").is_none());
    let second = lamps(&harness).lamp(1);
    assert_eq!(lamps(&harness).lamp(0), first);
    assert_eq!(format!("{:?} {}", second.build.bottle, second.wax), "Column #f0e6d2");
    for label in ["1", "Remove lamp 1"] {
        click(&mut harness, label);
    }
    assert_eq!((lamps(&harness).count(), lamps(&harness).lamp(0)), (1, second));
}

#[test]
fn the_flat_lamp_takes_a_palette_from_a_swatch_and_a_wax_colour_as_hex() {
    let mut harness = harness("lamp");
    click(&mut harness, "Citrus");
    harness.get_by_role_and_label(Role::ColorWell, "Wax").click();
    harness.run();
    harness.get_by_role_and_label(Role::TextInput, "Hex").focus();
    harness.run();
    harness.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::A);
    harness.run();
    harness.get_by_role_and_label(Role::TextInput, "Hex").type_text("12ab34");
    harness.run();
    let scene = harness.state().0.scene().to_toml();
    assert!(
        scene.contains("palette = \"citrus\"") && scene.contains("color = \"#12ab34\""),
        "{scene}"
    );
}

#[test]
fn every_setting_of_every_layer_has_a_row_and_opening_them_changes_nothing() {
    let mut harness = advanced_harness("playground");
    harness.state_mut().0.set(["lamp3d.start=cold", "words=true", "clock=true"]).unwrap();
    harness.run();
    let (before, mut settings, mut checked) =
        (harness.state().0.settings(), harness.state().0.settings(), 0);
    let rows = |harness: &Harness<'_, _>, key| {
        harness
            .query_all_by_value(&advanced::label_of(key))
            .filter(|node| node.accesskit_node().role() == Role::Label)
            .count()
    };
    for field in
        settings.fields().into_iter().filter(|field| !advanced::HIDDEN_KEYS.contains(&field.name))
    {
        let Some(mut table) = field.value.blank_table() else {
            assert!(rows(&harness, field.name) > 0, "{}", field.name);
            continue;
        };
        let keys: Vec<_> = table
            .fields()
            .iter()
            .map(|inner| inner.name)
            .filter(|key| !advanced::HIDDEN_KEYS.contains(key))
            .collect();
        let closed: Vec<_> = keys.iter().map(|key| rows(&harness, key)).collect();
        click(&mut harness, &format!("{} settings", advanced::label_of(field.name)));
        for (key, closed) in keys.iter().zip(closed) {
            assert_eq!(rows(&harness, key), closed + 1, "{}.{key}", field.name);
            checked += 1;
        }
    }
    assert!(checked > 60 && harness.state().0.settings() == before);
}

#[test]
fn every_slider_and_checkbox_of_every_layer_changes_a_setting() {
    for table in ["look", "goo", "wax", "jelly", "shape", "water", "stick"] {
        let mut harness = advanced_harness("playground");
        // A slider at its right end has nowhere to go.
        harness.state_mut().0.set(["jelly.stretch=0"]).unwrap();
        let controls = |harness: &Harness<'_, _>, role| harness.query_all_by_role(role).count();
        let shared = [Role::Slider, Role::CheckBox].map(|role| (role, controls(&harness, role)));
        click(&mut harness, &format!("{} settings", advanced::label_of(table)));
        for (role, first) in shared {
            for index in first..controls(&harness, role) {
                let before = harness.state().0.settings();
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
                assert!(harness.state().0.settings() != before, "{name}");
            }
        }
    }
}

#[test]
fn the_controls_page_lists_what_the_help_does() {
    let page =
        std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/docs/reference.md")).unwrap();
    for (keys, effect) in help::CONTROLS {
        assert!(
            page.contains(&format!("| {keys} | {} |", effect.replace("this list", "list of keys"))),
            "{keys}"
        );
    }
}

#[test]
fn the_number_of_blobs_is_that_on_the_screen_even_in_a_saved_scene() {
    let mut harness = harness("goo");
    let saved = harness.state().0.scene();
    harness.state_mut().0 = World::new(&saved, WIDE).unwrap();
    harness.run();
    let on_screen =
        |harness: &Harness<'_, (World, _)>| harness.state().0.state().goo.unwrap().blobs.len();
    let before = on_screen(&harness);
    let slider = harness.get_by_role_and_label(Role::Slider, "Blobs");
    assert_eq!(slider.accesskit_node().numeric_value(), Some(before as f64));
    slider.focus();
    harness.run();
    harness.key_press(egui::Key::ArrowLeft);
    harness.run();
    assert_eq!(on_screen(&harness), before - 1);
}

#[test]
fn words_are_corrected_and_removed_and_a_countdown_is_set_and_held() {
    let mut harness = harness("lamp3d");
    click(&mut harness, "Words section");
    for text in ["Helo", "Hello"] {
        harness.get_by_label("Your words").focus();
        harness.run();
        harness.key_press_modifiers(egui::Modifiers::COMMAND, egui::Key::A);
        harness.get_by_label("Your words").type_text(text);
        // No key enters them: a pause in the typing is enough.
        harness.run_steps(8);
        assert_eq!(harness.state().0.settings().layers.words.unwrap().text, text);
    }
    harness.get_by_role_and_label(Role::Slider, "Size");
    for label in ["Remove", "Clock section", "A countdown", "Hold"] {
        click(&mut harness, label);
    }
    let world = &harness.state().0;
    assert!(world.settings().layers.words.is_none() && world.state().clock.unwrap().text == "5:00");
    assert_eq!(world.settings().layers.clock.unwrap().held, Some(300.0));
    click(&mut harness, "To a time of day");
    assert_eq!(harness.state().0.state().clock.unwrap().text, "1:00:00");
}

#[test]
fn a_clip_loops_unless_that_would_stop_its_clock() {
    for (name, loops) in [("goo", true), ("clock", false)] {
        let tells_time = crate::testing::preset(name, &[], [64; 2]).tells_time();
        let view = View { tells_time, ..View::default() };
        let mut dialog = super::export::ExportDialog::default();
        let show = move |ui: &mut egui::Ui, intents: &mut Vec<Intent>| {
            dialog.show(Page { context: ui.ctx(), room: ui.ctx().content_rect(), intents }, &view);
        };
        let mut harness = Harness::new_ui_state(show, Vec::new());
        for label in ["Video", "Make it"] {
            harness.get_by_label(label).click();
            harness.run();
        }
        assert!(
            matches!(harness.state()[0], Intent::Export(clip) if clip.repeats == loops),
            "{name}"
        );
    }
}

#[test]
fn the_export_dialog_says_how_long_a_countdown_is_and_keeps_its_button_in_place() {
    let view = View { size: [800, 500], countdown: Some([200.0, 300.0]), ..View::default() };
    let mut dialog = super::export::ExportDialog::default();
    let mut harness = Harness::new_ui(|ui| {
        let room = ui.ctx().content_rect();
        dialog.show(Page { context: ui.ctx(), room, intents: &mut Vec::new() }, &view);
    });
    let place = harness.get_by_label("Make it").rect();
    for (choice, summary) in [("Video", "800 × 500, 5:05 long"), ("3 s", "0:03 long")] {
        harness.get_by_label(choice).click();
        harness.run();
        harness.get_by_label_contains(summary);
        assert_eq!(harness.get_by_label("Make it").rect(), place);
    }
}

#[test]
fn the_desktop_page_offers_only_what_works_here() {
    let desktop = crate::app::desktop_state::DesktopState {
        no_screensaver: Some("No screensaver.".to_owned()),
        no_wallpaper: Some("No wallpaper.".to_owned()),
        ..Default::default()
    };
    let view =
        View { desktop: desktop.into(), is_widget: true, is_on_top: None, ..View::default() };
    let harness = Harness::new_ui(|ui| super::places::show(ui, &view, &mut Vec::new()));
    let has_switch = |label| harness.query_by_role_and_label(Role::CheckBox, label).is_some();
    let switches = ["Set as wallpaper", "Use as screensaver", "On top", "Put on the desk"];
    assert_eq!(switches.map(has_switch), [false, false, false, true]);
    harness.get_by_label("No screensaver.");
}

#[test]
fn a_room_that_is_chosen_shows_whatever_was_behind_the_lamp_and_my_photo_asks_for_a_file() {
    let icon = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/goolamp.png");
    for key in ["look.background", "lamp3d.photo.file"] {
        let mut harness = harness("lamp3d");
        harness.state_mut().0.set([format!("{key}='{icon}'")]).unwrap();
        click(&mut harness, "Room section");
        assert_eq!(
            harness.query_all_by_label("Looking down").count() > 0,
            key != "look.background"
        );
        click(&mut harness, "Curtain");
        let settings = harness.state().0.settings();
        let lamp = settings.layers.lamp3d.unwrap();
        assert!(lamp.photo.is_none() && lamp.shows_room(&settings.common.look.background));
        click(&mut harness, "My photo");
        assert_eq!(harness.state().1, [Intent::ChoosePicture { as_drawing: false }]);
    }
}

#[test]
fn each_section_of_a_lamp_fits_a_window_of_800_by_500() {
    let view = View {
        settings: preset("shelf", &["words=true", "clock.countdown=60"], [800, 500]).settings(),
        ..View::default()
    };
    let mut panel = panel::Panel::default();
    let mut harness = Harness::builder().with_size([800.0, 500.0]).build_ui(|ui| {
        let room = super::sheets::room(
            egui::Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(800.0, 500.0)),
            Sheet::Panel,
            0.0,
        );
        panel::show(Page { context: ui.ctx(), room, intents: &mut Vec::new() }, &view, &mut panel);
    });
    super::style::apply(&harness.ctx, false);
    for (section, last) in [
        ("Lamp", "Add a lamp"),
        ("Wax", "Thickness"),
        ("Room", "Drift"),
        ("Words", "Size"),
        ("Clock", "Wander"),
    ] {
        harness.run();
        harness.get_by_label(&format!("{section} section")).click();
        harness.run();
        let foot = harness.get_by_label("Keep as").rect().top();
        assert!(
            harness.get_all_by_label(last).all(|node| node.rect().bottom() <= foot),
            "{section}"
        );
    }
}

#[test]
fn the_title_asks_for_a_name_and_the_rows_wait_for_a_scene_that_is_opening() {
    let settings = preset("goo", &[], WIDE).settings();
    let view = View { settings, is_opening: true, ..View::default() };
    let mut panel = panel::Panel::default();
    let show = move |ui: &mut egui::Ui, intents: &mut Vec<Intent>| {
        let page = Page { context: ui.ctx(), room: ui.ctx().content_rect(), intents };
        panel::show(page, &view, &mut panel);
    };
    let mut harness = Harness::new_ui_state(show, Vec::new());
    for label in ["Citrus", "Name "] {
        harness.get_by_label(label).click();
        harness.run();
    }
    assert_eq!(harness.state(), &[Intent::Name]);
}

#[test]
fn a_name_is_whole_however_early_its_typing_starts() {
    const NAME: &str = "Evening desk";
    for idle_frames in 0..4 {
        let context = egui::Context::default();
        let mut dialog = super::naming::Naming::default();
        let mut intents = Vec::new();
        let enter = egui::Event::Key {
            key: egui::Key::Enter,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Default::default(),
        };
        let keys = NAME.chars().map(|letter| egui::Event::Text(letter.into())).chain([enter]);
        for event in std::iter::repeat_n(None, idle_frames).chain(keys.map(Some)) {
            let input = egui::RawInput { events: Vec::from_iter(event), ..Default::default() };
            let mut output = context.run_ui(input, |ui| {
                let room = ui.ctx().content_rect();
                let page = Page { context: ui.ctx(), room, intents: &mut intents };
                dialog.show(page, &View::default());
            });
            output.textures_delta.clear();
        }
        assert_eq!(intents, [Intent::KeepAs(NAME.to_owned()), Intent::Escape], "{idle_frames}");
    }
}

#[test]
fn only_a_lamp_with_wax_offers_to_cast_a_clock() {
    for (name, offers) in [("lamp3d", true), ("glitter", false), ("goo", false)] {
        let mut harness = harness(name);
        click(&mut harness, "Clock section");
        click(&mut harness, "The time");
        assert_eq!(harness.query_by_label("In the wax").is_some(), offers, "{name}");
    }
}
