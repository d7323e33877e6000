use super::*;
use crate::{Command, World, sim::Random, task, testing::*};

const STEP: f32 = 1.0 / 30.0;

fn empty_fluid() -> Fluid {
    Fluid::new(
        Grid::new(DVec2::ONE, 96, false),
        &WaxSettings::default(),
        bulb::Bulb::new(Random::new(0, 0)),
    )
}

fn run(fluid: &mut Fluid, seconds: f32, gravity: Vec2) {
    for _ in 0..(seconds / STEP) as u32 {
        fluid.step(STEP, Drive { heat: 1.0, gravity, spoons: &[] });
    }
}

fn wax(world: &World) -> WaxState {
    world.state().wax.unwrap()
}

/// The share of the wax whose body is centred above `height`.
fn share_above(world: &World, height: f64) -> f64 {
    let WaxState { area, bodies } = wax(world);
    bodies.iter().filter(|body| body.position[1] > height).map(|body| body.area).sum::<f64>() / area
}

fn small_lamp(settings: &str) -> World {
    world_of(&format!("[wax]\nresolution = 80\n{settings}"), [400, 400])
}

#[test]
fn the_fast_logit_is_the_logit() {
    for share in (1..1000).map(|step| step as f32 / 1000.0).chain([1e-6, 0.9999]) {
        assert_near(phase::logit(share).into(), (share / (1.0 - share)).ln().into(), 1e-4);
    }
}

#[test]
fn a_square_drop_with_no_gravity_becomes_round() {
    let mut fluid = empty_fluid();
    fluid.pour(fluid.grid.cells(), 0.5, |point| 0.15 - (point - 1.0).abs().max_element());
    run(&mut fluid, 30.0, Vec2::ZERO);
    let radius_towards = |angle: f32| {
        let is_wax =
            |r: &f32| fluid.grid.sample(&fluid.share, 1.0 + Vec2::from_angle(angle) * r) > 0.5;
        (0..3000).map(|step| step as f32 * 1e-4).take_while(is_wax).last().unwrap()
    };
    for step in 0..16 {
        assert_near(
            radius_towards(step as f32 * std::f32::consts::FRAC_PI_8).into(),
            0.3 / std::f64::consts::PI.sqrt(),
            0.003,
        );
    }
}

#[test]
fn a_larger_drop_rises_faster() {
    let [small, large] = [0.05, 0.16].map(|radius| {
        let mut fluid = empty_fluid();
        fluid.pour_drop(Vec2::new(1.0, 0.7), radius, 0.7);
        run(&mut fluid, 4.0, Vec2::NEG_Y);
        let moment: f32 =
            fluid.grid.cells().map(|at| fluid.share[at] * fluid.grid.centre(at).y).sum();
        moment / fluid.amount as f32 - 0.7
    });
    assert!(small > 0.02 && large > 1.3 * small, "{small} {large}");
}

#[test]
fn with_the_heat_off_all_wax_ends_at_the_bottom() {
    let mut world = small_lamp("");
    assert!(share_above(&world, -0.5) > 0.2);
    play(&mut world, [(0.0, Command::Key(Key::Down)); 5]);
    world.advance_to(200.0);
    assert_eq!(share_above(&world, -0.6), 0.0);
}

#[test]
fn a_hotter_bulb_shortens_the_cycle_until_wax_parks_at_the_top() {
    // A cycle moves each bit of wax down the lamp once, so its rate is the mean downward traffic.
    let traffic_and_top = |heat: f64| {
        let settings = WaxSettings { heat, resolution: 80, ..WaxSettings::default() };
        let mut fluid = task::finish(Fluid::open(DVec2::ONE, &settings, Random::new(1, 0)));
        let (mut sunk, mut upper) = (0.0, 0.0);
        for second in 0..400 {
            let before = fluid.share.clone();
            for _ in 0..30 {
                fluid.step(STEP, Drive { heat: heat as f32, gravity: Vec2::NEG_Y, spoons: &[] });
            }
            let upper_half = fluid.grid.index(0, 40)..;
            let change = phase::sum(&before[upper_half.clone()])
                - phase::sum(&fluid.share[upper_half.clone()]);
            sunk += if second >= 100 { change.max(0.0) / fluid.amount } else { 0.0 };
            upper = phase::sum(&fluid.share[upper_half]) / fluid.amount;
        }
        (sunk, upper)
    };
    let [cool, usual, hot] = [0.3, 1.0, 3.0].map(traffic_and_top);
    assert!(usual.0 > 1.3 * cool.0, "{cool:?} {usual:?}");
    assert!(hot.0 < 0.3 * usual.0 && hot.1 > 0.7, "{hot:?}");
}

#[test]
fn a_cold_lamp_starts_as_a_pool_and_warms_up() {
    let mut world = small_lamp("start = \"cold\"");
    assert_eq!(wax(&world).bodies.len(), 1);
    assert_near(wax(&world).area, 4.0 * WaxSettings::default().fill, 1e-3);
    assert!((1..120).any(|second| {
        world.advance_to(second.into());
        share_above(&world, -0.3) > 0.05
    }));
}

#[test]
fn gestures_add_grow_stir_and_remove() {
    let mut world = small_lamp("fill = 0\nheat = 0");
    play(&mut world, [(0.0, Command::Key(Key::Space)), (0.0, press(-0.3, 0.2)), (0.5, RELEASE)]);
    assert_near(wax(&world).bodies[0].area, std::f64::consts::PI * 0.16 * 0.16, 0.004);
    let area = wax(&world).area;
    play(
        &mut world,
        [
            (1.0, Command::Key(Key::Space)),
            (1.0, press(-0.3, 0.2)),
            (1.1, move_to(0.4, 0.2)),
            (2.5, RELEASE),
        ],
    );
    assert_near(wax(&world).area, area, 1e-4);
    let x = wax(&world).bodies.iter().map(|body| body.position[0] * body.area).sum::<f64>() / area;
    assert!(x > 0.1, "{x}");
    for body in wax(&world).bodies {
        world.apply(right_click(body.position[0], body.position[1]));
    }
    assert!(wax(&world).bodies.is_empty() && wax(&world).area < 0.05 * area, "{:?}", wax(&world));
}

#[test]
fn too_much_wax_is_refused_and_a_resize_keeps_its_share() {
    let mut world = small_lamp("heat = 0");
    world.apply(press(0.0, 0.8));
    play(
        &mut world,
        (0..600).map(|i| {
            (f64::from(i) / 30.0, move_to((f64::from(i) * 0.07).sin(), (f64::from(i) * 0.03).cos()))
        }),
    );
    let area = wax(&world).area;
    assert!((1.7..2.0).contains(&area), "{area}");
    play(&mut world, [(20.0, RELEASE), (20.0, Command::Resize([300, 600]))]);
    world.advance_to(22.0);
    assert_near(wax(&world).area, 2.0 * area, 0.002);
}

#[test]
fn wild_settings_stay_stable_and_inside_the_glass() {
    for settings in
        ["tension = 4\nviscosity = 0.5\nheat = 3", "tension = 0.25\nviscosity = 0.5\nvessel = true"]
    {
        let mut world =
            world_of(&format!("gravity = [10, -10]\n[wax]\nresolution = 64\n{settings}"), WIDE);
        let area = wax(&world).area;
        world.advance_to(20.0);
        let WaxState { area: after, bodies } = wax(&world);
        assert_near(after, area, 0.001 * area);
        let limit = if settings.contains("vessel") { 0.3 } else { 1.8 };
        assert!(!bodies.is_empty() && bodies.iter().all(|body| body.position[0].abs() < limit));
    }
}

#[test]
fn the_picture_is_the_measured_wax_and_moves_between_steps() {
    let size = [640, 360];
    let mut world =
        preset("lamp", &["look.material=flat", "look.glow=0", "look.background=transparent"], size);
    world.advance_to(1.0);
    let picture = draw(&world, size);
    let drawn: f64 =
        picture.pixels().map(|pixel| f64::from(pixel[3]) / 255.0 / (180.0 * 180.0)).sum();
    assert_near(drawn, wax(&world).bodies.iter().map(|body| body.area).sum(), 0.02);
    world.advance_to(1.008);
    let later = draw(&world, size);
    let moved =
        picture.pixels().zip(later.pixels()).map(|(a, b)| a[3].abs_diff(b[3])).max().unwrap();
    assert!((1..200).contains(&moved), "{moved}");
}

#[test]
fn a_scoop_out_of_the_pool_heals() {
    let mut world = preset("lamp", &["wax.start=cold", "wax.heat=0"], WIDE);
    let before = world.state().wax.unwrap().area;
    world.apply(right_click(-0.6, -0.85));
    world.advance_to(5.0);
    let after = world.state().wax.unwrap();
    assert!(after.bodies.len() == 1 && after.area < before - 0.1, "{} bodies", after.bodies.len());
}
