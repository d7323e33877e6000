//! The lamp keeps flowing: its statistics over minutes, from the state alone.

use goolamp::{Scene, World, state::WaxBodyState};

const SAMPLE_SECONDS: f64 = 0.5;
/// The area of a disc of radius 0.06.
const LARGE: f64 = 0.011_31;

/// What happened in five minutes.
#[derive(Debug, Default)]
struct Events {
    splits: u32,
    merges: u32,
    reached_top: u32,
    came_back: u32,
}

/// A body, and whether it has been in the top quarter since it was last in the bottom one.
type Tracked = (WaxBodyState, bool);

fn gap(a: &WaxBodyState, b: &WaxBodyState) -> f64 {
    (a.position[0] - b.position[0]).hypot(a.position[1] - b.position[1])
}

fn is_same(a: &WaxBodyState, b: &WaxBodyState) -> bool {
    gap(a, b) < 0.2 && (a.area - b.area).abs() < 0.002 + 0.02 * a.area
}

/// Follows the bodies one sample on; also says whether one large body rises while another sinks.
fn follow(
    before: &[Tracked],
    now: Vec<WaxBodyState>,
    top: f64,
    events: &mut Events,
) -> (Vec<Tracked>, bool) {
    let lost = before
        .iter()
        .filter(|(old, _)| old.area > LARGE && !now.iter().any(|new| is_same(old, new)))
        .count();
    let found = now
        .iter()
        .filter(|new| new.area > LARGE && !before.iter().any(|(old, _)| is_same(old, new)))
        .count();
    events.splits += u32::from(lost > 0 && found > lost);
    events.merges += u32::from(found > 0 && lost > found);
    // A sinking body often reaches the pool, which is listed first, by its tail.
    let pool_gain = now[0].area - before.first().map_or(f64::MAX, |(pool, _)| pool.area);
    let has_joined = |(old, high): &&Tracked| {
        *high && old.area > LARGE && (pool_gain / old.area - 1.0).abs() < 0.2
    };
    events.came_back += before.iter().filter(has_joined).count().min(1) as u32;
    let (mut rises, mut sinks) = (false, false);
    let track = |body: WaxBodyState| {
        let matches = before.iter().filter(|(old, _)| is_same(old, &body));
        let old = matches.min_by(|a, b| gap(&a.0, &body).total_cmp(&gap(&b.0, &body)));
        // The pieces of a split, and the result of a merge, take after the nearest old body.
        let nearest = before.iter().min_by(|a, b| gap(&a.0, &body).total_cmp(&gap(&b.0, &body)));
        let (y, was_high) = (body.position[1], old.or(nearest).is_some_and(|(_, high)| *high));
        if let Some((old, _)) = old.filter(|_| body.area > LARGE) {
            let speed = (y - old.position[1]) / SAMPLE_SECONDS;
            (rises, sinks) = (rises || speed > 0.01, sinks || speed < -0.01);
            events.reached_top += u32::from(y > top / 2.0 && old.position[1] <= top / 2.0);
            events.came_back += u32::from(was_high && y < -top / 2.0);
        }
        (body, y > top / 2.0 || (was_high && y >= -top / 2.0))
    };
    (now.into_iter().map(track).collect(), rises && sinks)
}

/// The mean number of large bodies, the share of moments with opposed motion, and the fewest of
/// each kind of event in any five minutes.
struct Run {
    large: f64,
    opposed: f64,
    fewest: [u32; 4],
}

fn run(seed: u32, size: [u32; 2], minutes: u32) -> Run {
    let mut scene = Scene::preset("lamp").unwrap();
    scene.set([format!("seed={seed}")]).unwrap();
    let mut world = World::new(&scene, size).unwrap();
    let top = f64::from(size[1]) / f64::from(size[0].min(size[1]));
    let area = world.state().wax.unwrap().area;
    let (mut tracked, mut periods) = (Vec::new(), Vec::new());
    let (mut samples, mut large, mut opposed, mut drift) = (0.0, 0.0, 0.0, 0.0_f64);
    for _ in 0..minutes / 5 {
        let mut events = Events::default();
        for _ in 0..(300.0 / SAMPLE_SECONDS) as u32 {
            world.advance_to(world.time() + SAMPLE_SECONDS);
            let wax = world.state().wax.unwrap();
            drift = drift.max((wax.area / area - 1.0).abs());
            large += wax.bodies.iter().filter(|body| body.area > LARGE).count() as f64;
            let both_ways;
            (tracked, both_ways) = follow(&tracked, wax.bodies, top, &mut events);
            (samples, opposed) = (samples + 1.0, opposed + f64::from(both_ways));
        }
        periods.push([events.splits, events.merges, events.reached_top, events.came_back]);
    }
    let (large, opposed) = (large / samples, opposed / samples);
    let fewest = [0, 1, 2, 3].map(|kind| periods.iter().map(|period| period[kind]).min().unwrap());
    let correction = goolamp::internal::wax_correction(&world).unwrap();
    println!(
        "seed {seed} {size:?}: drift {drift:.1e} with {correction:.1e} corrected a step, {large:.1} \
         bodies, {:.0}% opposed, fewest splits, merges, tops and returns in 5 minutes {fewest:?}",
        100.0 * opposed
    );
    assert!(drift < 0.001 && correction < 1e-4);
    Run { large, opposed, fewest }
}

/// The lamp is chaotic, and another CPU gives another run. So the thresholds are on three seeds
/// together: their mean for the averages, and their median for the rarest events.
fn check(size: [u32; 2], minutes: u32) {
    let (runs, is_wide) = ([1, 2, 3].map(|seed| run(seed, size, minutes)), size[0] > size[1]);
    let mean = |figure: fn(&Run) -> f64| runs.iter().map(figure).sum::<f64>() / 3.0;
    assert!(mean(|run| run.large) >= if is_wide { 6.0 } else { 4.0 });
    assert!(!is_wide || mean(|run| run.opposed) >= 0.8);
    assert!((0..4).all(|kind| runs.iter().filter(|run| run.fewest[kind] > 0).count() >= 2));
}

#[test]
fn five_minutes_wide() {
    check([1280, 720], 5);
}

#[test]
fn five_minutes_tall() {
    check([720, 1280], 5);
}

#[test]
#[ignore = "takes minutes: scripts/test -- --ignored --nocapture thirty_minutes"]
fn thirty_minutes() {
    std::thread::scope(|scope| {
        for size in [[1280, 720], [720, 1280]] {
            scope.spawn(move || check(size, 30));
        }
    });
}

/// The furthest from the middle that the wax's centre comes, averaged over any ten minutes, as a
/// share of the half-width.
fn furthest_off_centre(seed: u32, size: [u32; 2], minutes: u32) -> f64 {
    let mut scene = Scene::preset("lamp").unwrap();
    scene.set([format!("seed={seed}")]).unwrap();
    let mut world = World::new(&scene, size).unwrap();
    let centre = |sample: u32| {
        world.advance_to(f64::from(10 * sample));
        let bodies = world.state().wax.unwrap().bodies;
        bodies.iter().map(|body| body.position[0] * body.area).sum::<f64>()
            / bodies.iter().map(|body| body.area).sum::<f64>()
    };
    let centres: Vec<f64> = (0..6 * minutes).map(centre).collect();
    let furthest =
        centres.windows(60).map(|span| span.iter().sum::<f64>().abs() / 60.0).fold(0.0, f64::max);
    let share = furthest * f64::from(size[1]) / f64::from(size[0]);
    println!("seed {seed} {size:?}: at most {:.1}% off centre", 100.0 * share);
    share
}

#[test]
fn a_very_wide_lamp_keeps_its_wax_in_the_middle() {
    assert!(furthest_off_centre(1, [5120, 1440], 25) < 0.15);
}

#[test]
#[ignore = "takes a quarter of an hour: scripts/test -- --ignored --nocapture two_hours"]
fn two_hours() {
    std::thread::scope(|scope| {
        for size in [[1280, 720], [5120, 1440]] {
            scope.spawn(move || {
                assert_eq!(
                    [1, 2, 3].map(|seed| furthest_off_centre(seed, size, 120) < 0.15),
                    [true; 3]
                )
            });
        }
    });
}
