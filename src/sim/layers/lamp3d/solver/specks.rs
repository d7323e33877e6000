//! Specks of dust and tiny bubbles, which the liquid carries about and which change nothing.

use super::fluid::Fluid;
use crate::sim::Random;
use glam::{Vec3, Vec4};
use rand::RngExt;

/// How many there are.
pub const SPECKS: usize = 256;
/// The radius of the smallest and of the largest, in the lamp's units. Most are small.
const SMALLEST: f32 = 0.0009;
const LARGEST: f32 = 0.0042;
/// They keep this far from the glass, the floor and the top.
const MARGIN: f32 = 0.025;

/// Where they are in the solver's axes, at both ends of the last stride.
#[derive(Clone, Debug)]
pub struct Specks {
    before: [Vec3; SPECKS],
    now: [Vec3; SPECKS],
}

fn is_clear(fluid: &Fluid, point: Vec3) -> bool {
    point.y > MARGIN && fluid.interior.solver_clearance(point) > MARGIN
}

/// Any point in the liquid of `fluid`, each as likely as the next.
pub fn scatter(fluid: &Fluid, random: &mut Random) -> Vec3 {
    loop {
        let point = fluid.interior.solver_point(random.random::<[f32; 3]>().into());
        if is_clear(fluid, point) {
            return point;
        }
    }
}

/// Where the flow takes `point` in a step, with a `nudge` besides. Along an axis on which it would
/// meet a wall it stays put, and so it slides.
pub fn carry(fluid: &Fluid, point: Vec3, nudge: Vec3) -> Vec3 {
    let units_per_speed = fluid.grid.fineness().ceil() / fluid.grid.scale();
    let travel = fluid.flow.sample(point) * units_per_speed + nudge;
    if is_clear(fluid, point + travel) {
        return point + travel;
    }
    let slide = |point: Vec3, axis: &Vec3| {
        let moved = point + travel * *axis;
        if is_clear(fluid, moved) { moved } else { point }
    };
    Vec3::AXES.iter().fold(point, slide)
}

impl Specks {
    /// Scattered through `fluid`.
    pub fn new(fluid: &Fluid, mut random: Random) -> Self {
        let now = std::array::from_fn(|_| scatter(fluid, &mut random));
        Self { before: now, now }
    }

    /// Lets the flow carry them through so many `steps`.
    pub fn stride(&mut self, fluid: &Fluid, steps: u32) {
        /// Each goes this share of its way to the middle of the bottle, so that none sticks to a wall.
        const GATHERING: f32 = 2e-5;
        let middle = Vec3::Y * fluid.interior.solver_height() / 2.0;
        self.before = self.now;
        for _ in 0..steps {
            self.now = self.now.map(|point| carry(fluid, point, (middle - point) * GATHERING));
        }
    }

    /// Each one's place in the lamp's axes, `between` 0 and 1 of the way through the last stride, and
    /// its radius.
    pub fn frame(&self, fluid: &Fluid, between: f32) -> [Vec4; SPECKS] {
        std::array::from_fn(|index| {
            let point = self.before[index].lerp(self.now[index], between);
            let largeness = (index as f32 / SPECKS as f32).powi(9);
            fluid
                .interior
                .lamp_from_solver(point)
                .extend(SMALLEST + (LARGEST - SMALLEST) * largeness)
        })
    }
}
