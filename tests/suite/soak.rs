//! Memory stays flat, the graphics driver's included, whatever is done to a scene.

use crate::output_of;
use goolamp::{Button, Command, Key, Renderer, Scene, World, wgpu};

const SIZES: [[u32; 2]; 2] = [[96, 54], [60, 80]];
const FRAMES_A_ROUND: u32 = 24;
/// The allocator and the driver's caches wander by less than this. One leaked shader is 2 to 8 MiB.
const SLACK_KIB: u64 = 12 * 1024;

fn resident_kib() -> u64 {
    let status = std::fs::read_to_string("/proc/self/status").unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:")).unwrap();
    line.split_whitespace().next().unwrap().parse().unwrap()
}

/// Plays, turns, zooms, resizes, recolours and gives sound to `world`, with a new value each frame.
fn play_a_round(world: &mut World, mut draw: impl FnMut(&World, usize)) {
    let press = Command::Press { id: 0, position: [0.9, 0.9], button: Button::Left, shift: false };
    world.apply(press);
    for frame in 0..FRAMES_A_ROUND {
        world.advance_to(world.time() + 1.0 / 30.0);
        let wave = (7.0 * world.time()).sin();
        let shape = (frame / 8 % 2) as usize;
        world.apply(Command::Resize(SIZES[shape]));
        world.apply(Command::Move { id: 0, position: [0.7 + 0.2 * wave, 0.9] });
        world.apply(Command::Zoom(if frame % 2 == 0 { 1.05 } else { 1.0 / 1.05 }));
        world.apply(Command::Sound { level: wave.abs(), bass: wave * wave, beat: frame % 8 == 0 });
        world.apply(Command::Key(Key::P));
        world.set([format!("look.background=#{:02x}2030", (100.0 + 99.0 * wave) as u8)]).unwrap();
        draw(world, shape);
    }
    world.apply(Command::Release { id: 0 });
    world.apply(Command::Key(Key::Undo));
}

#[test]
#[ignore = "needs a process to itself, which the next test gives it"]
fn alone() {
    let format = wgpu::TextureFormat::Rgba8UnormSrgb;
    let target = crate::embedding::Target::new(SIZES[0], format);
    let views = SIZES.map(|size| crate::embedding::view_of(&target.device, size, format));
    let mut renderer = Renderer::new(&target.device, &target.queue, format);
    for name in Scene::presets() {
        let mut world = World::new(&Scene::preset(name).unwrap(), SIZES[0]).unwrap();
        let after_each_round = [(); 5].map(|()| {
            play_a_round(&mut world, |world, shape| {
                renderer.render(&world.frame(), &views[shape]);
                target.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
            });
            resident_kib()
        });
        println!("{name}: resident KiB by round: {after_each_round:?}");
        let [_, settled, .., last] = after_each_round;
        assert!(last < settled + SLACK_KIB, "{name}: {after_each_round:?}");
    }
}

#[test]
fn every_preset_is_played_turned_resized_recoloured_and_given_sound_in_flat_memory() {
    let mut this_program = std::process::Command::new(std::env::current_exe().unwrap());
    // Left to itself, glibc raises this, and puts large buffers in its heap. A tank that is poured again then
    // touches other pages of the same reserve each time, which looks like growth though no more is held.
    this_program.env("MALLOC_MMAP_THRESHOLD_", "131072");
    let said = output_of(this_program.args(["--exact", "soak::alone", "--ignored", "--nocapture"]));
    let said = String::from_utf8(said).unwrap();
    assert_eq!(said.matches("resident KiB").count(), Scene::presets().count(), "{said}");
}
