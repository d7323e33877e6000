//! The bulb's hot spots on the floor. They flare, wander and fade at random, which is what keeps
//! plumes from rising in step or in fixed columns.

use crate::sim::Random;
use rand::RngExt;

/// The floor has one spot for about this much of its width.
const SPACING: f32 = 0.55;
const RADIUS: f32 = 0.09;

#[derive(Clone, Copy, Debug)]
struct Spot {
    /// As a share of the floor's width.
    place: f32,
    drift: f32,
    /// Negative while it waits to flare.
    age: f32,
    lifetime: f32,
    power: f32,
}

/// The hot spots of one floor.
#[derive(Clone, Debug)]
pub struct Bulb {
    spots: Vec<Spot>,
    random: Random,
}

impl Bulb {
    /// A bulb with no spots yet.
    pub fn new(random: Random) -> Self {
        Self { spots: Vec::new(), random }
    }

    /// Gives a floor of `width` its number of spots; new ones start part of the way through.
    pub fn fit(&mut self, width: f32) {
        let count = ((width / SPACING).round() as usize).max(2);
        self.spots.truncate(count);
        while self.spots.len() < count {
            let spot = self.new_spot();
            self.spots.push(Spot { age: spot.lifetime * self.random.random::<f32>(), ..spot });
        }
    }

    /// The lonelier of two random places, so that the whole floor gets its turn.
    fn new_spot(&mut self) -> Spot {
        let [a, b] = [(); 2].map(|()| self.random.random_range(0.06..0.94));
        let room = |place: f32| {
            self.spots.iter().map(|spot| (spot.place - place).abs()).fold(1.0, f32::min)
        };
        Spot {
            place: if room(a) > room(b) { a } else { b },
            drift: self.random.random_range(-0.003..0.003),
            age: self.random.random_range(-14.0..0.0),
            lifetime: self.random.random_range(8.0..19.0),
            power: self.random.random_range(0.7..1.3),
        }
    }

    /// Ages the spots, and writes the heating rate of each column of a floor of `width`.
    pub fn shine(&mut self, seconds: f32, width: f32, rates: &mut [f32]) {
        rates.fill(0.0);
        let cell = width / rates.len() as f32;
        for index in 0..self.spots.len() {
            if self.spots[index].age > self.spots[index].lifetime {
                self.spots[index] = self.new_spot();
            }
            let spot = &mut self.spots[index];
            spot.age += seconds;
            spot.place += spot.drift * seconds / width;
            let flare = (spot.age.min(spot.lifetime - spot.age) / 4.0).clamp(0.0, 1.0) * spot.power;
            let (middle, reach) = (spot.place * width / cell, 2.0 * RADIUS / cell);
            let columns = rates.iter_mut().enumerate().take((middle + reach) as usize + 1);
            for (column, rate) in columns.skip((middle - reach) as usize) {
                let bump = (1.0 - ((column as f32 + 0.5 - middle) / reach).powi(2)).max(0.0);
                *rate += flare * bump.powi(4);
            }
        }
    }
}
