//! Every bottle at the ends of its settings' ranges: nothing panics, and no wax is lost.

use goolamp::{Button, Command, Scene, World};
use rand::RngExt;

const BOTTLES: [&str; 4] = ["tank", "classic", "rocket", "column"];
/// The seconds between two moves of a pointer that stirs.
const STROKE: f64 = 0.25;

/// One end of each range.
#[derive(Clone, Copy, Debug)]
struct Corner {
    heat: f64,
    fill: f64,
    gravity: [f64; 2],
    size: [u32; 2],
    stirs: bool,
}

impl Corner {
    /// Eight corners in which each two settings meet in all their ways: the orthogonal array L8.
    fn all() -> [Self; 8] {
        std::array::from_fn(|row| {
            let end = |column: usize| (row & column).count_ones() as usize % 2;
            Self {
                heat: [3.0, 0.0][end(1)],
                fill: [0.35, 0.002][end(2)],
                gravity: [[0.0, 10.0][end(3)], [10.0, -10.0][end(4)]],
                size: [[1600, 400], [400, 1600]][end(5)],
                stirs: end(6) == 0,
            }
        })
    }

    fn run(self, bottle: &str, resolution: u32, seconds: f64) {
        let Self { heat, fill, gravity, size, stirs } = self;
        let text = format!(
            "gravity = {gravity:?}\n[lamp3d]\nbottle = '{bottle}'\nheat = {heat}\n\
             fill = {fill}\nresolution = {resolution}"
        );
        let mut world = World::new(&Scene::parse(&text).unwrap(), size).unwrap();
        if stirs {
            world.apply(Command::Press {
                id: 0,
                position: [0.0, 0.2],
                button: Button::Left,
                shift: false,
            });
            world.apply(Command::Move { id: 0, position: [0.1, 0.2] });
        }
        let volume = |world: &World| world.state().lamp3d.unwrap().volume;
        let before = volume(&world);
        let mut random = rand_pcg::Pcg32::new(1, 0);
        let reach = if bottle == "tank" { 1.5 } else { 0.3 };
        for stroke in 1..=(seconds / STROKE) as u32 {
            world.advance_to(f64::from(stroke) * STROKE);
            let position = [random.random_range(-reach..reach), random.random_range(-0.9..0.9)];
            world.apply(Command::Move { id: 0, position });
        }
        drop(world.frame());
        let drift = volume(&world) / before - 1.0;
        println!("{bottle} {resolution} {self:?}: drift {drift:.1e}");
        assert!(!serde_json::to_string(&world.state()).unwrap().contains("null"));
        assert!(drift.abs() < 0.01, "{bottle} {resolution} {self:?}: {drift}");
    }
}

#[test]
fn wax_that_is_pressed_to_the_lid_stays_in_its_grid() {
    for bottle in BOTTLES {
        Corner::all()[0].run(bottle, 32, 20.0);
    }
}

#[test]
#[ignore = "takes long: scripts/test -- --ignored --nocapture every_corner"]
fn every_corner_of_every_coarse_bottle() {
    for bottle in BOTTLES {
        Corner::all().into_iter().for_each(|corner| corner.run(bottle, 32, 600.0));
    }
}

/// The finest grid costs 40 times as much, so it gets two corners that are opposite in each setting.
#[test]
#[ignore = "takes long: scripts/test -- --ignored --nocapture every_corner"]
fn every_corner_of_every_fine_bottle() {
    let hottest = Corner::all()[0];
    let coldest =
        Corner { heat: 0.0, fill: 0.002, gravity: [10.0, -10.0], size: [400, 1600], stirs: false };
    for bottle in BOTTLES {
        [hottest, coldest].into_iter().for_each(|corner| corner.run(bottle, 112, 600.0));
    }
}
