//! The character of `roam`: a pinned blob that the stick steers, with eyes.

use super::{
    blob::{Blob, Exit},
    blobs::{Blobs, Character},
    settings::{GooBlob, GooSettings, Op, SLOTS},
};
use crate::sim::{Bead, clock::TICK};
use glam::{DVec2, Vec3};
use rand::RngExt;

const START_RADIUS: f64 = 0.17;
const MAX_RADIUS: f64 = 0.4;
const TOP_SPEED: f64 = 1.1;
/// It leaves a drop each time that it has gone this far, and is the smaller for it.
const TRAIL_SPACING: f64 = 0.13;
const TRAIL_COST: f64 = 0.9985;
/// Ticks between one eaten blob's replacement and the next.
const SPROUT_TICKS: u32 = 70;
/// Ticks without a push before it wanders off.
const PATIENCE_TICKS: u32 = 240;

fn is_edible(food: &Blob, body: &Blob) -> bool {
    let is_free = !food.pinned && food.exit.is_none() && food.growth.is_none();
    is_free && food.op == Op::Blend && food.radius < body.radius
}

impl Blobs {
    /// Adds or removes the character. A saved one is the last pinned blob.
    pub fn set_character(&mut self, wanted: bool) {
        if !wanted {
            if let Some(blob) = self.character.take().and_then(|gone| self.find(gone.blob)) {
                (blob.pinned, blob.stretch) = (false, 1.0);
            }
        } else if self.character.is_none() {
            if !self.blobs.iter().any(|blob| blob.pinned) {
                self.free_a_slot();
                self.add(&GooBlob { radius: START_RADIUS, pinned: true, ..GooBlob::default() });
            }
            self.character = self.blobs.iter().rfind(|blob| blob.pinned).map(|blob| Character {
                blob: blob.id,
                fed_radius: blob.radius,
                since_drop: 0.0,
                gaze: DVec2::ZERO,
                ticks: 0,
                idle_ticks: 0,
            });
        }
    }

    /// Whether `blob` is the character, which nothing pops.
    pub(super) fn is_character(&self, blob: &Blob) -> bool {
        self.character.is_some_and(|character| character.blob == blob.id)
    }

    /// One tick of motion, with the stick at `value`.
    pub fn steer(&mut self, value: DVec2, settings: &GooSettings) {
        let motion = self.motion();
        let Some(mut character) = self.character else { return };
        character.idle_ticks =
            if value == DVec2::ZERO { character.idle_ticks.saturating_add(1) } else { 0 };
        let wanders = settings.wanders && character.idle_ticks > PATIENCE_TICKS;
        let value = if wanders { self.whim(&character).unwrap_or(value) } else { value };
        let Some(blob) = self.find(character.blob) else { return };
        (blob.position, blob.start) = (blob.position_at(motion), motion);
        blob.velocity += (value * TOP_SPEED - blob.velocity) * 5.0 * TICK;
        blob.radius += (character.fed_radius - blob.radius) * 6.0 * TICK;
        blob.stretch = 1.0 + 0.28 * blob.velocity.length().min(TOP_SPEED) / TOP_SPEED;
        blob.rotation = blob.velocity.to_angle();
        let body = blob.clone();

        character.gaze += (value - character.gaze) * 10.0 * TICK;
        character.since_drop += body.velocity.length() * TICK;
        if character.since_drop > TRAIL_SPACING {
            character.since_drop = 0.0;
            character.fed_radius =
                (character.fed_radius * TRAIL_COST).max(START_RADIUS.min(character.fed_radius));
            self.drip(&body);
        }
        character.fed_radius =
            (character.fed_radius.powi(2) + self.swallow(&body)).sqrt().min(MAX_RADIUS);
        if settings.bursts && body.radius > 0.97 * MAX_RADIUS && character.fed_radius > body.radius
        {
            character.fed_radius = START_RADIUS;
            self.burst(&body);
        }
        character.ticks = character.ticks.wrapping_add(1);
        if character.ticks % SPROUT_TICKS == 0 {
            self.sprout(settings);
        }
        self.character = Some(character);
    }

    /// Where it would push the stick itself: towards the nearest food, in no hurry and no straight line.
    fn whim(&self, character: &Character) -> Option<DVec2> {
        let (body, motion) =
            (self.blobs.iter().find(|blob| self.is_character(blob))?, self.motion());
        let food = self.blobs.iter().filter(|food| is_edible(food, body));
        let ways = food.map(|food| self.wrap(food.position_at(motion) - body.position_at(motion)));
        let way = ways.min_by(|a, b| a.length().total_cmp(&b.length())).unwrap_or(DVec2::X);
        let sway = 0.5 * (f64::from(character.ticks) * 2.0 * TICK).sin();
        Some(DVec2::from_angle(sway).rotate(way.normalize_or_zero()) * 0.36)
    }

    /// Two rings of sparks, in every colour of the palette.
    fn burst(&mut self, body: &Blob) {
        let (count, time) = ((SLOTS - 2).saturating_sub(self.blobs.len()).min(28), self.time);
        for index in 0..count {
            let way = DVec2::from_angle(std::f64::consts::TAU * index as f64 / count as f64);
            let (speed, radius) = if index % 2 == 0 { (1.15, 0.075) } else { (0.6, 0.055) };
            let position = body.position + way * body.radius * 0.7 * speed;
            let spark = self.add(&GooBlob {
                position,
                radius,
                velocity: way * speed,
                ..GooBlob::default()
            });
            // Sparks that blended would be one ring.
            (spark.born, spark.op) = (time, Op::Union);
            spark.leave(Exit::Dripped, time);
        }
    }

    fn drip(&mut self, body: &Blob) {
        // Leaves slots for clicks, which would otherwise evict blobs for the sake of drops.
        if self.blobs.len() < SLOTS - 4 {
            let back = DVec2::from_angle(self.random.random_range(-0.35..0.35))
                .rotate(-body.velocity.normalize_or_zero());
            let (radius, time) = (body.radius * self.random.random_range(0.15..0.3), self.time);
            let drop = self.add(&GooBlob {
                position: body.position + back * body.radius * 0.8,
                radius,
                ..GooBlob::default()
            });
            (drop.paint, drop.born) = (body.paint, time);
            drop.leave(Exit::Dripped, time);
        }
    }

    /// Draws in the smaller blobs that it touches; returns the square of the radius that they add.
    fn swallow(&mut self, body: &Blob) -> f64 {
        let (time, motion, mut gained) = (self.time, self.motion(), 0.0);
        for index in 0..self.blobs.len() {
            let towards = self.wrap(body.position - self.blobs[index].position_at(motion));
            let food = &mut self.blobs[index];
            if is_edible(food, body) && towards.length() < body.radius + 0.6 * food.radius {
                (food.position, food.start) = (food.position_at(motion), motion);
                food.velocity = body.velocity + towards * 2.2;
                food.leave(Exit::Swallowed, time);
                gained += 0.7 * food.radius.powi(2);
            }
        }
        gained
    }

    /// Replaces an eaten blob, so that the world never runs out.
    fn sprout(&mut self, settings: &GooSettings) {
        let living = self.blobs.iter().filter(|blob| blob.exit.is_none()).count();
        if living <= (settings.random as usize).max(settings.blobs.len().saturating_sub(1))
            && self.blobs.len() < SLOTS - 4
        {
            let share = self.random.random::<f64>().powi(3);
            let time = self.time;
            let blob = self.add_random(settings, share);
            (blob.born, blob.sprouts) = (time, true);
        }
    }

    /// Its eyes, and their copies across the seams.
    pub(super) fn eyes(&self) -> Vec<Bead> {
        let Some(character) = self.character else { return Vec::new() };
        let Some(body) = self.blobs.iter().find(|blob| self.is_character(blob)) else {
            return Vec::new();
        };
        let squash = if character.ticks % 230 > 221 { 0.12 } else { 1.15 };
        let mut beads = Vec::new();
        for side in [-1.0, 1.0] {
            let eye = DVec2::new(0.34 * side, 0.14) + character.gaze * 0.3;
            let pupil = eye + character.gaze * 0.09 - DVec2::X * side * 0.025;
            for (place, size, color) in
                [(eye, 0.25, Vec3::splat(1.3)), (pupil, 0.135, Vec3::new(0.01, 0.005, 0.03))]
            {
                let centre = self.wrap(body.position_at(self.motion()) + place * body.radius);
                let across = -2.0 * centre.signum() * self.half_extent;
                let copies = [DVec2::ZERO, across * DVec2::X, across * DVec2::Y, across];
                beads.extend(copies.map(|shift| Bead {
                    centre: (centre + shift).as_vec2(),
                    radius: (size * body.radius) as f32,
                    squash,
                    color: color.extend(1.0),
                }));
            }
        }
        beads
    }
}
