//! Random input, and settings at both ends of their range.

use crate::{
    Button, Command, Key, Scene, World,
    scene::Settings,
    settings::{Choice, Control, Setting, Table},
    testing::*,
};
use rand::RngExt;
use rand_pcg::Pcg32;

/// An assignment for each end of each number's range, each choice and each flag.
fn extremes(prefix: &str, table: &mut dyn Table, found: &mut Vec<String>) {
    for field in table.fields() {
        let (key, ends) =
            (format!("{prefix}{}", field.name), [*field.range.start(), *field.range.end()]);
        found
            .extend(extreme_values(field.value, ends).iter().map(|value| format!("{key}={value}")));
        if let Some(mut inner) =
            field.value.blank_table().filter(|_| field.value.control().is_table())
        {
            extremes(&format!("{key}."), inner.as_mut(), found);
        }
    }
}

fn extreme_values(setting: &mut dyn Setting, ends: [f64; 2]) -> Vec<String> {
    let words = |names: Vec<&str>| names.into_iter().map(String::from).collect();
    match setting.control() {
        Control::Number(_) | Control::Count(_) | Control::Id(_) => {
            ends.map(|end| end.to_string()).into()
        }
        Control::Vector(_) | Control::Counts(_) => ends.map(|end| format!("[{end}, {end}]")).into(),
        Control::Menu(menu) => words(menu.names()),
        Control::Colors(menu) => words(menu.names()),
        Control::Flag(_) | Control::Table(_) => words(vec!["true", "false"]),
        Control::Optional(optional) => extreme_values(optional.blank().as_mut(), ends),
        Control::Color(_) | Control::List(_) | Control::Text => Vec::new(),
    }
}

fn all_extremes() -> Vec<String> {
    let mut found = Vec::new();
    extremes("", &mut Settings::default(), &mut found);
    found
}

pub fn random_command(random: &mut Pcg32) -> Command {
    let (id, position) = (
        random.random_range(0..3),
        [random.random_range(-2.0..2.0), random.random_range(-1.2..1.2)],
    );
    match random.random_range(0..100) {
        0..25 => {
            let button = if random.random_ratio(1, 4) { Button::Right } else { Button::Left };
            Command::Press { id, position, button, shift: random.random_ratio(1, 8) }
        }
        25..28 => Command::Sound { level: position[0], bass: position[1], beat: id == 0 },
        28..65 => Command::Move { id, position },
        65..87 => Command::Release { id },
        87 if id == 0 => {
            Command::TimeOfDay { seconds: position[0] * 1e5, is_twelve_hour: position[1] > 0.0 }
        }
        87 => Command::Zoom(position[0]),
        88..92 => Command::Steer(position),
        // Restarting is slow, so most keys are the others.
        _ => loop {
            let (name, key) = Key::ALL[random.random_range(0..Key::ALL.len())];
            if (key != Key::R && name.parse::<u8>().is_err()) || random.random_ratio(1, 20) {
                break Command::Key(key);
            }
        },
    }
}

fn abuse(name: &str, commands: u32) {
    let (mut random, extremes) = (Pcg32::new(9, 0), all_extremes());
    let (mut world, mut size) = (preset(name, &[], WIDE), WIDE);
    for step in 0..commands {
        match random.random_range(0..200) {
            0 => {
                let sizes = [[0, 0], [1, 1], [9000, 1000], [1, 900], [720, 1280], WIDE];
                let next = sizes[random.random_range(0..sizes.len())];
                world.apply(Command::Resize(next));
                size = if next[0] == 0 { size } else { next };
            }
            // Some are refused, such as a grid of a billion blobs; none may panic.
            1..=5 => drop(world.set([&extremes[random.random_range(0..extremes.len())]])),
            _ => world.apply(random_command(&mut random)),
        }
        world.advance_to(world.time() + random.random_range(0.0..0.006));
        if step % 200 == 0 {
            let state = serde_json::to_string(&world.state()).unwrap();
            assert!(!state.contains("null"), "a NaN at step {step}:\n{}", world.scene().to_toml());
            draw(&world, size.map(|side| side.div_ceil(8)));
            Scene::parse(&world.scene().to_toml())
                .unwrap_or_else(|error| panic!("step {step}: {error}"));
        }
    }
}

#[test]
fn four_thousand_random_commands() {
    abuse("playground", 4000);
}

#[test]
#[ignore = "takes minutes: scripts/test -- --ignored hundred_thousand"]
fn a_hundred_thousand_random_commands() {
    abuse("playground", 100_000);
    for name in ["shelf", "tank", "glitter", "clock"] {
        abuse(name, 10_000);
    }
}

#[test]
fn random_commands_give_the_same_state_whether_or_not_lamps_work_ahead() {
    for name in ["shelf", "tank", "glitter", "clock"] {
        let mut random = Pcg32::new(4, 0);
        let mut worlds = [(); 2].map(|()| preset(name, &[], WIDE));
        for frame in 1..=120 {
            // Most steps have no command before them, and so are the ones that were worked out ahead.
            let command = random.random_ratio(1, 6).then(|| random_command(&mut random));
            for world in &mut worlds {
                world.advance_to(f64::from(frame) / 40.0);
                command.into_iter().for_each(|command| world.apply(command));
            }
            worlds[0].work_ahead();
        }
        assert!(worlds[0].state() == worlds[1].state(), "{name}");
        assert!(draw(&worlds[0], [64, 36]) == draw(&worlds[1], [64, 36]), "{name}");
    }
}

#[test]
fn the_same_timed_input_gives_the_same_state_at_any_frame_rate() {
    for name in ["playground", "roam"] {
        let [slow, usual, fast] = [15.0, 60.0, 240.0].map(|fps| {
            let (mut random, mut world, mut frame) =
                (Pcg32::new(3, 0), preset(name, &[], WIDE), 0.0);
            for time in (0..120).map(|step| f64::from(step) * 0.037) {
                while frame / fps < time {
                    world.advance_to(frame / fps);
                    frame += 1.0;
                }
                play(&mut world, [(time, random_command(&mut random))]);
            }
            world.state()
        });
        assert!(slow == usual && usual == fast, "{name}");
    }
}

#[test]
fn all_64_combinations_of_layers_run_with_each_material_on_both_back_ends() {
    let layers = ["goo", "wax", "jelly", "shape", "water", "stick"];
    let mut whole = preset("playground", &[], [96, 54]);
    whole.advance_to(0.5);
    for (material, _) in crate::look::Material::ALL {
        let mut pictures: Vec<image::RgbaImage> = Vec::new();
        for combination in 0..64 {
            let mut world: World = whole.clone();
            let switches =
                (0..6).map(|bit| format!("{}={}", layers[bit], combination >> bit & 1 == 1));
            world.set(switches.chain([format!("look.material={material}")])).unwrap();
            world.advance_to(0.55);
            let [primary, gl] =
                [wgpu::Backends::PRIMARY, crate::gpu::tests::SECOND_BACKEND].map(|backends| {
                    let format = wgpu::TextureFormat::Rgba8UnormSrgb;
                    crate::gpu::tests::draw_on(
                        backends,
                        format,
                        &world.frame(),
                        [96, 54],
                        crate::Shader::Tiled,
                    )
                });
            let apart = primary.iter().zip(gl.iter()).filter(|(a, b)| a.abs_diff(**b) > 3).count();
            assert!(
                apart < 20 && !pictures.contains(&primary),
                "{material} {combination:06b}: {apart}"
            );
            pictures.push(primary);
        }
    }
}

proptest::proptest! {
    #![proptest_config(crate::testing::seeded_cases())]

    #[test]
    fn any_scene_saved_and_loaded_is_equal(
        picks in proptest::collection::vec(proptest::sample::select(all_extremes()), 0..12),
        preset in proptest::sample::select(crate::scene::presets::Preset::all().iter().map(|preset| preset.name).collect::<Vec<_>>()),
        blobs in proptest::collection::vec((-1e3..1e3, 0.001..1.0, 0..1_u32 << 24), 0..4),
    ) {
        let mut scene = Scene::preset(preset).unwrap();
        let table = |(x, radius, color): &(f64, f64, u32)| format!("{{position = [{x:?}, 0], radius = {radius:?}, color = \"#{color:06x}\"}},");
        let list: String = blobs.iter().map(table).collect();
        scene.set([format!("goo.blobs=[{list}]"), format!("jelly.blobs=[{list}]")]).unwrap();
        picks.iter().for_each(|pick| drop(scene.set([pick])));
        let file = tempfile::NamedTempFile::new().unwrap();
        scene.save(&file).unwrap();
        assert_eq!(Scene::load(&file).unwrap(), scene);
    }
}
