//! The water's motion. Its surface is the sum of noise waves, ripples and a sloshing tilt.

use super::{
    settings::WaterSettings,
    surface::{Floater, Surface, interpolate},
};
use crate::{
    noise::perlin,
    sim::{
        Bead, GRAVITY, Random,
        clock::{Clock, TICK},
    },
};
use glam::{DVec2, IVec2, Vec2, Vec3};
use rand::RngExt;

/// Ripples live on a grid of their own, so that `water.points` can change while they run.
const NODES: usize = 192;
const RIPPLE_SPEED: f32 = 0.9;
const RIPPLE_DAMPING: f32 = 1.1;
const MAX_RIPPLE: f32 = 0.2;
/// The slosh's angular frequency and damping, and the steepest that the water follows gravity.
const SLOSH: (f32, f32) = (3.2, 1.5);
const MAX_TILT_DEGREES: f32 = 30.0;
/// The noise repeats after this many waves, so its coordinates stay small on any day.
const NOISE_PERIOD: i32 = 512;
/// A floater that plunges faster than this throws up spray.
const SPLASH_SPEED: f32 = 0.9;
const MAX_DROPLETS: usize = 80;
const DT: f32 = TICK as f32;

#[derive(Clone, Copy, Debug)]
struct Droplet {
    position: Vec2,
    velocity: Vec2,
    radius: f32,
}

/// Everything about the water that is stepped. The waves are a closed form of time.
#[derive(Clone, Debug)]
pub struct Pond {
    /// Runs at the waves' own speed, so that changing it makes nothing jump.
    pub wave_clock: Clock,
    pub half_width: f32,
    ripple: Vec<f32>,
    ripple_speed: Vec<f32>,
    slope: f32,
    slope_speed: f32,
    droplets: Vec<Droplet>,
    last_pointer: Option<Vec2>,
    seed: u32,
    random: Random,
}

fn wanted_slope(gravity: Vec2) -> f32 {
    let most = MAX_TILT_DEGREES.to_radians();
    if gravity.x == 0.0 { 0.0 } else { gravity.x.atan2(-gravity.y).clamp(-most, most).tan() }
}

impl Pond {
    /// Level water with no ripples.
    pub fn new(half_extent: DVec2, mut random: Random) -> Self {
        Self {
            wave_clock: Clock::default(),
            half_width: half_extent.x as f32,
            ripple: vec![0.0; NODES],
            ripple_speed: vec![0.0; NODES],
            slope: 0.0,
            slope_speed: 0.0,
            droplets: Vec::new(),
            last_pointer: None,
            seed: random.random(),
            random,
        }
    }

    /// The surface at the world's `time`, `lag` seconds of motion behind the last tick.
    pub fn surface(&self, settings: &WaterSettings, time: f64, lag: f32) -> Surface {
        let phase =
            |rate: f64| (self.wave_clock.at(time) * rate).rem_euclid(NOISE_PERIOD.into()) as f32;
        let octaves = [
            (2.0, 0.75, Vec2::new(phase(0.45), phase(0.35))),
            (4.3, 0.25, Vec2::new(-phase(0.7), phase(0.6))),
        ];
        let height = |index: u32| {
            let share = index as f32 / (settings.points - 1) as f32;
            let x = (2.0 * share - 1.0) * self.half_width;
            let octave = |(frequency, weight, drift): (f32, f32, Vec2)| {
                let place = Vec2::new(x * frequency / settings.wavelength as f32, 0.4) + drift;
                weight * perlin(place, IVec2::splat(NOISE_PERIOD), self.seed)
            };
            let [ripple, rising] = [&self.ripple, &self.ripple_speed]
                .map(|nodes| interpolate(nodes, share * (NODES - 1) as f32).0);
            let stepped = ripple + self.slope * x - lag * (rising + self.slope_speed * x);
            settings.level as f32
                + settings.amplitude as f32 * octaves.map(octave).iter().sum::<f32>()
                + stepped
        };
        let heights = (0..settings.points).map(height).collect();
        Surface { half_width: self.half_width, heights, solid: settings.solid }
    }

    /// Whether a tick would change it.
    pub fn is_stirring(&self, gravity: Vec2) -> bool {
        self.slope != wanted_slope(gravity)
            || !self.droplets.is_empty()
            || self.ripple.iter().chain(&self.ripple_speed).any(|value| *value != 0.0)
    }

    /// One tick of motion.
    pub fn tick(&mut self, surface: &Surface, gravity: Vec2) {
        let lean = wanted_slope(gravity) - self.slope;
        self.slope_speed += (SLOSH.0 * SLOSH.0 * lean - SLOSH.1 * self.slope_speed) * DT;
        self.slope += self.slope_speed * DT;
        if lean.abs() + self.slope_speed.abs() < 1e-4 {
            (self.slope, self.slope_speed) = (wanted_slope(gravity), 0.0);
        }
        self.spread_ripples();

        // Spray falls even in weightlessness, or it would never be gone.
        let fall = Vec2::new(gravity.x, gravity.y.min(-0.5)) * GRAVITY * DT;
        self.droplets.retain_mut(|droplet| {
            droplet.velocity += fall;
            droplet.position += droplet.velocity * DT;
            droplet.velocity.y > 0.0 || droplet.position.y > surface.at(droplet.position.x).0
        });
    }

    /// The damped wave equation, with the picture's sides as walls.
    fn spread_ripples(&mut self) {
        let reach = RIPPLE_SPEED * DT * (NODES - 1) as f32 / (2.0 * self.half_width);
        let substeps = (reach / 0.7).ceil();
        let (dt, stiffness) = (DT / substeps, (reach / DT).powi(2));
        for _ in 0..substeps as u32 {
            // A little of the speed's curvature too, which damps the shortest ripples most.
            let ahead: [f32; NODES] =
                std::array::from_fn(|node| self.ripple[node] + 0.15 * dt * self.ripple_speed[node]);
            for (node, speed) in self.ripple_speed.iter_mut().enumerate() {
                let bend = ahead[node.saturating_sub(1)] + ahead[(node + 1).min(NODES - 1)]
                    - 2.0 * ahead[node];
                *speed +=
                    (stiffness * bend - RIPPLE_DAMPING * *speed - 3.0 * self.ripple[node]) * dt;
            }
            for (height, speed) in self.ripple.iter_mut().zip(&self.ripple_speed) {
                *height = (*height + speed * dt).clamp(-MAX_RIPPLE, MAX_RIPPLE);
            }
        }
        if self.ripple.iter().chain(&self.ripple_speed).all(|value| value.abs() < 5e-5) {
            self.ripple.fill(0.0);
            self.ripple_speed.fill(0.0);
        }
    }

    /// Lets a floater make ripples and spray, and a large one more of both by `splash`.
    pub fn disturb(
        &mut self,
        surface: &Surface,
        &Floater { centre, velocity, radius }: &Floater,
        splash: f32,
    ) {
        // Only towards its own speed, or a bobbing blob would feed the wave that bobs it.
        self.push(centre.x, radius, 0.05 * (velocity.y - self.rising_at(centre.x)));
        self.push(centre.x + radius * velocity.x.signum(), 0.6 * radius, 0.03 * velocity.x.abs());
        if velocity.y < -SPLASH_SPEED {
            let (point, weight) =
                (Vec2::new(centre.x, surface.at(centre.x).0), splash * radius / 0.2);
            self.push(centre.x, 0.8 * radius, 0.07 * weight * velocity.y);
            for _ in 0..=(2.0 * weight) as u32 {
                self.splash(
                    point,
                    radius,
                    -velocity.y * (1.0 + 0.35 * weight),
                    1.0 + 0.8 * weight.min(2.0),
                );
            }
        }
    }

    /// One tick of being lifted: the water humps up in the middle, and churns.
    pub fn heave(&mut self, lift: f32) {
        if lift != 0.0 {
            self.push(0.0, 0.4 * self.half_width, 0.02 * lift);
            let x = self.random.random_range(-1.0..1.0) * self.half_width;
            self.push(x, 0.12, 0.2 * lift);
        }
    }

    /// How fast the ripples are lifting the surface at `x`.
    fn rising_at(&self, x: f32) -> f32 {
        interpolate(&self.ripple_speed, (0.5 + 0.5 * x / self.half_width) * (NODES - 1) as f32).0
    }

    /// Pushes the surface at `x` up by `speed`, and the water beside it the other way, so that
    /// none is made or lost.
    fn push(&mut self, x: f32, radius: f32, speed: f32) {
        for (node, rising) in self.ripple_speed.iter_mut().enumerate() {
            let place = (2.0 * node as f32 / (NODES - 1) as f32 - 1.0) * self.half_width;
            let squared = ((place - x) / radius.max(0.05)).powi(2);
            if squared < 16.0 {
                *rising =
                    (*rising + speed * (1.0 - squared) * (-squared / 2.0).exp()).clamp(-1.5, 1.5);
            }
        }
    }

    /// Throws up spray on both sides of a body of `radius` that plunges in at `speed`.
    fn splash(&mut self, point: Vec2, radius: f32, speed: f32, drop_scale: f32) {
        for side in [-1.0, 1.0] {
            if self.droplets.len() < MAX_DROPLETS {
                let [out, up, size] = [0.1..0.45, 0.35..0.85, 0.006..0.019]
                    .map(|range| self.random.random_range(range));
                let velocity = Vec2::new(side * out, up) * speed.min(3.5);
                self.droplets.push(Droplet {
                    position: point + Vec2::X * side * radius,
                    velocity,
                    radius: size * drop_scale,
                });
            }
        }
    }

    /// A beat: ripples from two places, as if drops fell there.
    pub fn strike(&mut self, strength: f32) {
        for side in [-1.0, 1.0] {
            let x = side * self.random.random_range(0.05..0.9) * self.half_width;
            self.push(x, 0.11, -0.55 * strength);
        }
    }

    /// A pointer moves or is pressed: in or just above the water, that makes ripples.
    pub fn touch(&mut self, surface: &Surface, point: Vec2, pressed: bool) {
        let travel =
            self.last_pointer.replace(point).map_or(0.0, |last| last.distance(point).min(0.15));
        let depth = surface.at(point.x).0 - point.y;
        if depth > -0.06 {
            self.push(
                point.x,
                0.08,
                -(if pressed { 0.5 } else { 2.5 * travel }) / (1.0 + 4.0 * depth.abs()),
            );
        }
    }

    /// The spray, `lag` seconds of motion behind the last tick.
    pub fn spray(&self, settings: &WaterSettings, lag: f32) -> Vec<Bead> {
        let color = settings.tint.linear().lerp(Vec3::ONE, 0.45).extend(1.0);
        let bead = |drop: &Droplet| Bead {
            centre: drop.position - drop.velocity * lag,
            radius: drop.radius,
            squash: 1.0,
            color,
        };
        self.droplets.iter().map(bead).collect()
    }
}
