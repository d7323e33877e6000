//! What the renderer keeps and makes from frame to frame.

use super::open_gpu;
use crate::{
    gpu::{Offscreen, kit::Kit},
    scene::presets::PRESETS,
    testing::*,
};
use std::sync::Arc;

const SIZE: [u32; 2] = [160, 90];

fn offscreen() -> Offscreen {
    let gpu = Arc::new(open_gpu(wgpu::Backends::PRIMARY));
    let kit = Kit::new(&gpu.device, &gpu.queue);
    Offscreen::on(gpu, kit, SIZE, wgpu::TextureFormat::Rgba8UnormSrgb).unwrap()
}

#[test]
fn no_gpu_object_is_made_after_the_first_frame() {
    let mut offscreen = offscreen();
    for name in PRESETS.iter().map(|preset| preset.name) {
        let mut world = preset(name, &[], SIZE);
        offscreen.renderer.twin().rehearse(world.frame());
        offscreen.render(&world.frame()).unwrap();
        let made = offscreen.renderer.kit.objects_made();
        for time in (1..10).map(|tenths| f64::from(tenths) / 10.0) {
            play(&mut world, [(time, press(time, 0.8)), (time + 0.05, RELEASE)]);
            offscreen.render(&world.frame()).unwrap();
        }
        assert!(made > 0 && offscreen.renderer.kit.objects_made() == made, "{name}");
    }
}

#[test]
fn a_destroyed_device_is_noticed_and_a_new_one_draws_the_same_picture() {
    for name in PRESETS.iter().map(|preset| preset.name) {
        let (mut first, mut world) = (offscreen(), preset(name, &[], SIZE));
        first.render(&world.frame()).unwrap();
        world.advance_to(0.5);
        let before = first.render(&world.frame()).unwrap();
        first.gpu.device.destroy();
        assert!(first.render(&world.frame()).is_err() && first.gpu.check().is_err());
        assert!(offscreen().render(&world.frame()).unwrap() == before, "{name}");
    }
}
