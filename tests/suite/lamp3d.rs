//! The 3D lamp keeps flowing: its statistics over minutes, from the state alone.

use glam::DVec3;
use goolamp::{
    Scene, World,
    state::{Lamp3dBodyState, Lamp3dState},
};

const SAMPLE_SECONDS: f64 = 1.0;
/// The volume of a ball of radius 0.05.
const LARGE: f64 = 5.236e-4;

/// A body, and whether it has been in the top quarter.
type Tracked = (Lamp3dBodyState, bool);

/// Shares of the moments, but for the mean number of large bodies.
#[derive(Debug, Default)]
struct Run {
    large: f64,
    opposed: f64,
    giant: f64,
    /// The fewest splits, arrivals in the top quarter and returns in any five minutes.
    fewest: [u32; 3],
}

fn gap(a: &Lamp3dBodyState, b: &Lamp3dBodyState) -> f64 {
    DVec3::from(a.position).distance(b.position.into())
}

/// Follows the bodies one sample on; also says whether one large body rises while another sinks.
fn follow(
    before: &[Tracked],
    now: &[Lamp3dBodyState],
    [splits, tops, returns]: &mut [u32; 3],
) -> (Vec<Tracked>, bool) {
    let is_same = |a: &Lamp3dBodyState, b: &Lamp3dBodyState| {
        gap(a, b) < 0.2 && (a.volume / b.volume - 1.0).abs() < 0.02
    };
    let (mut rises, mut sinks) = (false, false);
    let track = |body: &Lamp3dBodyState| {
        let (y, matches) = (body.position[1], before.iter().filter(|(old, _)| is_same(old, body)));
        let old = matches.min_by(|a, b| gap(&a.0, body).total_cmp(&gap(&b.0, body)));
        let was_high = old.is_some_and(|(_, high)| *high);
        match old {
            _ if body.volume < LARGE => {}
            Some((old, _)) => {
                let speed = (y - old.position[1]) / SAMPLE_SECONDS;
                (rises, sinks) = (rises || speed > 0.01, sinks || speed < -0.01);
                *tops += u32::from(y > 1.5 && !was_high);
                *returns += u32::from(y < 0.6 && was_high);
            }
            None => *splits += u32::from(y > 0.5 && !before.is_empty()),
        }
        (body.clone(), y > 1.5 || (was_high && y >= 0.6))
    };
    (now.iter().map(track).collect(), rises && sinks)
}

fn run(seed: u32, minutes: u32) -> Run {
    let mut scene = Scene::preset("lamp3d").unwrap();
    scene.set([format!("seed={seed}")]).unwrap();
    let mut world = World::new(&scene, [1280, 720]).unwrap();
    let volume = world.state().lamp3d.unwrap().volume;
    let (mut run, mut tracked, mut drift) =
        (Run { fewest: [u32::MAX; 3], ..Run::default() }, Vec::new(), 0.0_f64);
    let share = SAMPLE_SECONDS / f64::from(60 * minutes);
    for _ in 0..minutes / 5 {
        let mut events = [0; 3];
        for _ in 0..(300.0 / SAMPLE_SECONDS) as u32 {
            world.advance_to(world.time() + SAMPLE_SECONDS);
            let wax = world.state().lamp3d.unwrap();
            drift = drift.max((wax.volume / volume - 1.0).abs());
            run.large +=
                share * wax.bodies.iter().filter(|body| body.volume > LARGE).count() as f64;
            // The first is the pool.
            run.giant +=
                share * f64::from(wax.bodies[1..].iter().any(|body| body.volume > 0.6 * volume));
            let both_ways;
            (tracked, both_ways) = follow(&tracked, &wax.bodies, &mut events);
            run.opposed += share * f64::from(both_ways);
        }
        run.fewest = [0, 1, 2].map(|kind| run.fewest[kind].min(events[kind]));
    }
    let correction = goolamp::internal::wax_correction(&world).unwrap();
    println!(
        "seed {seed}: drift {drift:.1e} with a residual of {correction:.1e} a step, {run:.2?}"
    );
    assert!(drift < 0.001 && correction < 1e-4);
    run
}

/// The lamp is chaotic, so the averages are judged over the runs together.
fn check(runs: &[Run]) {
    let mean = |figure: fn(&Run) -> f64| runs.iter().map(figure).sum::<f64>() / runs.len() as f64;
    assert!(
        mean(|run| run.large) >= 5.0
            && mean(|run| run.opposed) >= 0.6
            && mean(|run| run.giant) <= 0.05
    );
    assert!(runs.iter().all(|run| !run.fewest.contains(&0)));
}

#[test]
fn five_minutes() {
    check(&[1, 2].map(|seed| run(seed, 5)));
}

#[test]
#[ignore = "takes minutes: scripts/test -- --ignored --nocapture thirty_minutes"]
fn thirty_minutes() {
    [1, 2, 3].into_iter().for_each(|seed| check(&[run(seed, 30)]));
}

#[test]
#[ignore = "takes a quarter of an hour: scripts/test -- --ignored --nocapture four_hours"]
fn four_hours() {
    check(&[run(4, 240)]);
}

#[test]
#[ignore = "takes ten minutes: scripts/test -- --ignored --nocapture moods"]
fn an_hour_has_its_moods() {
    const SAMPLES_A_MEAN: usize = (180.0 / SAMPLE_SECONDS) as usize;
    for seed in 1..=3 {
        let mut scene = Scene::preset("lamp3d").unwrap();
        scene.set([format!("seed={seed}")]).unwrap();
        let mut world = World::new(&scene, [1280, 720]).unwrap();
        let sample = |_| {
            world.advance_to(world.time() + SAMPLE_SECONDS);
            world.state().lamp3d.unwrap()
        };
        let states: Vec<_> = (0..20 * SAMPLES_A_MEAN).map(sample).collect();
        let free = |states: &[Lamp3dState]| states.iter().map(|wax| wax.bodies.len() - 1).sum();
        let sums: Vec<usize> = states.chunks(SAMPLES_A_MEAN).map(free).collect();
        let [fewest, most] = [sums.iter().min(), sums.iter().max()]
            .map(|sum| *sum.unwrap() as f64 / SAMPLES_A_MEAN as f64);
        let has_giant =
            |wax: &&Lamp3dState| wax.bodies[1..].iter().any(|body| body.volume > 0.4 * wax.volume);
        let giant = states.iter().filter(has_giant).count() as f64 / states.len() as f64;
        let drifts = states.iter().map(|wax| (wax.volume / states[0].volume - 1.0).abs());
        let drift = drifts.fold(0.0, f64::max);
        println!("seed {seed}: {fewest:.1} to {most:.1} free, giant {giant:.2}, drift {drift:.1e}");
        assert!(most >= 2.5 * fewest && (0.03..0.4).contains(&giant) && drift < 0.001);
    }
}

/// Runs one `bottle` in a 16:9 picture, and checks that it keeps its wax, never stalls, and has so many
/// large bodies on average.
fn check_bottle(bottle: &str, resolution: u32, seed: u32, minutes: u32, least_large: f64) {
    /// It has stalled if no large body rises well clear of the pool for this long.
    const STALL_SECONDS: f64 = 150.0;
    let mut scene = Scene::preset(if bottle == "tank" { "tank" } else { "lamp3d" }).unwrap();
    scene
        .set([
            format!("seed={seed}"),
            format!("lamp3d.bottle={bottle}"),
            format!("lamp3d.resolution={resolution}"),
        ])
        .unwrap();
    let mut world = World::new(&scene, [1920, 1080]).unwrap();
    let mut before = world.state().lamp3d.unwrap();
    let volume = before.volume;
    let mut drift = 0.0_f64;
    let mut last_rise = 0.0;
    let mut longest_lull = 0.0_f64;
    // Free large bodies in each quarter of the tank's width.
    let mut by_quarter = [0.0; 4];
    let samples = 60.0 * f64::from(minutes) / SAMPLE_SECONDS;
    for _ in 0..samples as u32 {
        world.advance_to(world.time() + SAMPLE_SECONDS);
        let wax = world.state().lamp3d.unwrap();
        drift = drift.max((wax.volume / volume - 1.0).abs());
        for body in wax.bodies[1..].iter().filter(|body| body.volume > LARGE) {
            by_quarter[(body.position[0] / 0.635 + 2.0).clamp(0.0, 3.0) as usize] += 1.0 / samples;
            let has_risen = |old: &Lamp3dBodyState| {
                gap(old, body) < 0.2
                    && (old.volume / body.volume - 1.0).abs() < 0.02
                    && body.position[1] > old.position[1] + 0.01
            };
            if body.position[1] > 0.7 && before.bodies.iter().any(has_risen) {
                last_rise = world.time();
            }
        }
        longest_lull = longest_lull.max(world.time() - last_rise);
        before = wax;
    }
    let large: f64 = by_quarter.iter().sum();
    println!(
        "{bottle} at {resolution}, seed {seed}: drift {drift:.1e}, {large:.1} large {by_quarter:.1?}, lull {longest_lull:.0} s"
    );
    assert!(drift < 0.001 && large >= least_large && longest_lull < STALL_SECONDS);
    assert!(bottle != "tank" || by_quarter.iter().all(|count| *count > large / 8.0));
}

#[test]
fn every_bottle_flows() {
    check_bottle("rocket", 32, 1, 3, 4.0);
    check_bottle("column", 32, 1, 3, 4.0);
    check_bottle("tank", 48, 1, 1, 12.0);
}

/// Half an hour of `bottle`, from two seeds.
fn check_for_half_an_hour(bottle: &str, resolutions: &[u32], least_large: f64) {
    for resolution in resolutions {
        for seed in [1, 2] {
            check_bottle(bottle, *resolution, seed, 30, least_large);
        }
    }
}

#[test]
#[ignore = "takes minutes: scripts/test -- --ignored --nocapture long_bottle"]
fn long_bottle_rocket() {
    check_for_half_an_hour("rocket", &[32, 48], 4.0);
}

#[test]
#[ignore = "takes minutes: scripts/test -- --ignored --nocapture long_bottle"]
fn long_bottle_column() {
    check_for_half_an_hour("column", &[32, 48], 4.0);
}

/// `thirty_minutes` has it at the usual resolution.
#[test]
#[ignore = "takes minutes: scripts/test -- --ignored --nocapture long_bottle"]
fn long_bottle_classic() {
    check_for_half_an_hour("classic", &[32], 4.0);
}

#[test]
#[ignore = "takes minutes: scripts/test -- --ignored --nocapture long_bottle"]
fn long_bottle_tank() {
    check_for_half_an_hour("tank", &[48], 12.0);
}
