//! Several lamps together, and the flat tank.

use super::super::Camera;
use crate::{
    Command, Key, Scene, World,
    sim::{
        Layer,
        controls::{Controls, RosterChange},
        layers::lamp3d::{Lamp3dLayer, Lamp3dState, bottle::Bottle},
    },
    testing::*,
};
use glam::DVec2;

const COLD: &str = "lamp3d.start=cold";

fn layer(world: &World) -> &Lamp3dLayer {
    world.layers().lamp3d.as_ref().unwrap()
}

/// Each lamp that shows, from left to right.
fn lamps(world: &World) -> Vec<Lamp3dState> {
    let mut first = world.state().lamp3d.unwrap();
    let others = std::mem::take(&mut first.others);
    [vec![first], others].concat()
}

fn bodies(world: &World) -> Vec<usize> {
    lamps(world).iter().map(|lamp| lamp.bodies.len()).collect()
}

fn camera_at(world: &World, seconds: f64) -> Camera {
    layer(world).staging(&world.context().look.background, seconds).0
}

#[test]
fn the_shelf_fits_its_number_to_the_picture_and_every_lamp_is_in_it() {
    let mut world = preset("shelf", &[COLD], WIDE);
    for (size, count) in [([390, 844], 2), ([1920, 1080], 5), ([3840, 1080], 9), ([900, 900], 3)] {
        world.apply(Command::Resize(size));
        assert_eq!(lamps(&world).len(), count, "{size:?}");
        let layer = layer(&world);
        let [_, right] = layer.span_of(count - 1, &layer.camera(&world.context()));
        assert!(f64::from(right) < 1.02 * layer.half_extent.x, "{size:?}");
    }
}

#[test]
fn what_a_lamp_leaves_out_is_the_first_ones_and_false_is_not_left_out() {
    let text = "[lamp3d]\nstart = 'cold'\nglitter = true\nfill = 0.1\nbottle = 'rocket'\n\
                [[lamp3d.others]]\n[[lamp3d.others]]\nglitter = false";
    let world = world_of(text, WIDE);
    let builds = [0, 1, 2].map(|index| layer(&world).settings().lamp(index).build);
    assert!(builds.iter().all(|build| build.bottle == Bottle::Rocket));
    assert_eq!(layer(&world).settings().lamp(2).fill, 0.1);
    assert_eq!(builds.map(|build| build.glitter), [true, true, false]);
    assert_eq!(bodies(&world), [0, 0, 1]);
}

#[test]
fn too_many_lamps_and_a_tank_among_them_are_refused_with_the_remedy() {
    let refusal = |text: &str| Scene::parse(text).unwrap_err().to_string();
    assert!(refusal(&"[[lamp3d.others]]\n".repeat(12)).contains("0 to 11"));
    assert!(refusal("[[lamp3d.others]]\nbottle = 'tank'").contains("only the first lamp"));
}

#[test]
fn a_press_goes_to_the_lamp_under_it_and_so_do_undo_and_the_keys() {
    let mut world = preset("shelf", &[COLD], WIDE);
    let colors = |world: &World| [0, 3].map(|index| layer(world).settings().lamp(index).wax);
    let before = colors(&world);
    play(&mut world, [(0.0, press(0.71, 0.3)), (0.3, RELEASE), (0.3, Command::Key(Key::P))]);
    assert_eq!(bodies(&world), [1, 1, 1, 2, 1]);
    assert!(colors(&world)[0] == before[0] && colors(&world)[1] != before[1]);

    world.advance_to(1.0);
    let untouched = lamps(&world).remove(0);
    world.apply(Command::Key(Key::Undo));
    assert_eq!((bodies(&world), lamps(&world).remove(0)), (vec![1; 5], untouched));

    world.apply(Command::Key(Key::Up));
    assert!((0..5).all(|index| layer(&world).settings().lamp(index).heat == 1.2));
}

#[test]
fn adding_and_removing_a_lamp_leaves_the_others_as_they_were() {
    let mut world = preset("shelf", &[], WIDE);
    world.advance_to(1.0);
    let before = lamps(&world);
    let change = |world: &mut World, change| {
        let mut settings = world.settings();
        settings.layers.lamp3d.as_mut().unwrap().change_roster(change, DVec2::new(16.0 / 9.0, 1.0));
        let prepared = crate::task::finish(world.prepare(&settings)).unwrap();
        world.retune(settings, prepared).unwrap();
    };
    change(&mut world, RosterChange::Add { id: 9 });
    assert!(lamps(&world).len() == 6 && lamps(&world)[..5] == before);
    change(&mut world, RosterChange::Pick(0));
    change(&mut world, RosterChange::Remove);
    assert!(lamps(&world).len() == 5 && lamps(&world)[..4] == before[1..]);
}

#[test]
fn the_shelf_is_the_same_at_any_thread_count_and_each_lamp_has_its_own_flow() {
    let [one, four] = [1, 4].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            let mut world = preset("shelf", &["lamp3d.others=[{}, {}, {}]"], WIDE);
            world.advance_to(4.0);
            lamps(&world)
        })
    });
    assert_eq!(one, four);
    assert!(one.len() == 4 && one.windows(2).all(|pair| pair[0] != pair[1]));
}

#[test]
fn no_seam_shows_on_the_wall_between_the_lamps_columns() {
    let size = [640, 360];
    // The wall must have no marks of its own.
    let folder = tempfile::tempdir().unwrap();
    let wall = folder.path().join("wall.png");
    image::RgbImage::from_pixel(64, 36, image::Rgb([200; 3])).save(&wall).unwrap();
    let photo =
        format!("lamp3d.photo={{file = '{}', size = 0.75, foot = [0.13, 0.9]}}", wall.display());
    let picture = draw(&preset("shelf", &[COLD, &photo], size), size);
    assert!(picture.get_pixel(320, 8)[1] > 30);
    let band = |x: u32, channel: usize| {
        (0..16).map(|y| i32::from(picture.get_pixel(x, y)[channel])).sum::<i32>()
    };
    for (x, channel) in (1..size[0]).flat_map(|x| [0, 1, 2].map(|channel| (x, channel))) {
        assert!((band(x, channel) - band(x - 1, channel)).abs() < 3 * 16, "at {x}");
    }
}

#[test]
fn the_tank_covers_a_picture_of_any_shape_with_light() {
    let mut world =
        preset("tank", &[COLD, "look.background=transparent", "lamp3d.drift=true"], WIDE);
    for size in [[160, 90], [45, 100], [320, 90]] {
        world.apply(Command::Resize(size));
        let picture = draw(&world, size);
        assert!(
            picture.pixels().all(|pixel| pixel[3] == 255 && pixel[0].max(pixel[2]) > 8),
            "{size:?}"
        );
        let half_extent = layer(&world).half_extent;
        for (seconds, corner) in [(28.0, DVec2::ONE), (85.0, DVec2::ONE), (28.0, DVec2::NEG_ONE)] {
            let layer = layer(&world);
            let interior = layer.lamps[0].fluid.interior;
            let chord = camera_at(&world, seconds).chord(
                0.99 * corner * half_extent,
                layer.stand(0),
                interior,
            );
            assert!(
                chord.is_some_and(|chord| chord.start.z - chord.end.z > 0.45),
                "{size:?}: {chord:?}"
            );
        }
    }
}

#[test]
fn the_black_room_is_exactly_black_beside_the_lamp_wherever_that_is_shifted_to() {
    let size = [320, 180];
    let settings = [COLD, "lamp3d.place=black", "look.background=#404040", "lamp3d.shift=0.6"];
    let picture = draw(&preset("lamp3d", &settings, size), size);
    assert!(picture.enumerate_pixels().all(|(x, _, pixel)| x > 180 || pixel.0 == [0, 0, 0, 255]));
    assert!(pixel_at(&picture, 0.6 * 16.0 / 9.0, -0.2)[0] > 200);
}

#[test]
fn a_drifting_camera_moves_under_a_pixel_a_frame() {
    let world = preset("lamp3d", &[COLD, "lamp3d.drift=true"], WIDE);
    let on_the_wall = |seconds| camera_at(&world, seconds).project(glam::Vec3::new(2.0, 2.0, -1.4));
    let pixels_at_1080p = |from, to| 540.0 * on_the_wall(from).distance(on_the_wall(to));
    assert!((0..120).map(f64::from).all(|time| pixels_at_1080p(time, time + 1.0 / 30.0) < 1.0));
    assert!(pixels_at_1080p(0.0, 28.0) > 20.0);
}
