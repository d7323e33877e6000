//! Up to 64 blobs in blend order, on a torus the size of the picture.

use super::{
    blob::{BIRTH_RADIUS, Blob, Exit, ease},
    frame::{GooFrame, INTERSECTS, MIN_BLEND, SUBTRACTS, Slot, pack_color},
    settings::{GooBlob, GooSettings, Op, SLOTS},
    state::{GooBlobState, GooState},
};
use crate::{
    look::Look,
    settings::Choice,
    sim::{
        Pulse, Random,
        clock::Clock,
        paint::{Colors, PaintBox},
    },
};
use glam::DVec2;
use rand::RngExt;

/// The shaders' clock restarts this often. An `f32` of this size counts in microseconds.
const EPOCH_SECONDS: f64 = 16.0;
/// Nothing slows thrown goo, so a wild throw would never calm down.
const MAX_THROW_SPEED: f64 = 2.0;
/// Marbling sets in once a blob is this large. Until then it would hardly show, and costs nothing.
const MARBLED_RADIUS: f64 = 0.28;
/// How far outside a blob a right click still pops it.
const POP_MARGIN: f64 = 0.03;

/// The goo and its own clock, which `goo.moving` can hold while other layers run.
#[derive(Clone, Debug)]
pub struct Blobs {
    pub(super) blobs: Vec<Blob>,
    pub clock: Clock,
    pub(super) half_extent: DVec2,
    pub(super) time: f64,
    pub pulse: Pulse,
    next_id: u64,
    pub(super) character: Option<Character>,
    /// The ids of the blobs that are there to fill a long picture.
    pub(super) fillers: Vec<u64>,
    paints: PaintBox,
    pub(super) random: Random,
}

/// What the character has besides its blob.
#[derive(Clone, Copy, Debug)]
pub struct Character {
    pub blob: u64,
    /// The radius that it is swelling to.
    pub fed_radius: f64,
    pub since_drop: f64,
    pub gaze: DVec2,
    pub ticks: u32,
    /// Ticks since the stick was last pushed.
    pub idle_ticks: u32,
}

impl Blobs {
    /// The listed blobs, then the random ones.
    pub fn new(settings: &GooSettings, half_extent: DVec2, time: f64, random: Random) -> Self {
        let mut goo = Self {
            blobs: Vec::with_capacity(SLOTS),
            clock: Clock::default(),
            half_extent,
            time,
            pulse: Pulse::default(),
            next_id: 0,
            character: None,
            fillers: Vec::new(),
            paints: PaintBox::default(),
            random,
        };
        for listed in &settings.blobs {
            goo.add(listed);
        }
        for index in 0..settings.random {
            // One from each band of sizes, largest first, so that every seed has a good mix.
            let band = f64::from(settings.random - 1 - index) + goo.random.random::<f64>();
            goo.add_random(settings, (band / f64::from(settings.random)).powf(1.1));
            // The middle sizes start against the largest, so that a scene opens mid-merge.
            let hosts = settings.random.div_ceil(4);
            if (hosts..3 * hosts).contains(&index) {
                goo.nestle(settings.blobs.len() + (index % hosts) as usize);
            }
        }
        goo.fill(settings, false);
        goo
    }

    /// Moves the newest blob so that it just touches the blob at `host`.
    fn nestle(&mut self, host: usize) {
        let (host, side) =
            (self.blobs[host].clone(), self.random.random_range(0.0..std::f64::consts::TAU));
        if let Some(blob) = self.blobs.last_mut() {
            blob.position =
                host.position + DVec2::from_angle(side) * (host.radius + blob.radius + 0.03);
        }
    }

    /// A drifting blob, `share` of the way from the smallest size to the largest.
    pub(super) fn add_random(&mut self, settings: &GooSettings, share: f64) -> &mut Blob {
        let DVec2 { x: smallest, y: largest } = settings.random_radius;
        let radius = smallest + (largest - smallest) * share;
        let (position, velocity) = (self.roomy_place(), self.drift() * 0.6);
        self.add(&GooBlob { position, radius, velocity, ..GooBlob::default() })
    }

    pub(super) fn add(&mut self, listed: &GooBlob) -> &mut Blob {
        self.next_id += 1;
        self.blobs.push_mut(Blob {
            id: self.next_id,
            position: listed.position,
            velocity: listed.velocity,
            start: self.motion(),
            radius: listed.radius,
            paint: self.paints.take(listed.color),
            born: f64::NEG_INFINITY,
            growth: None,
            exit: None,
            shape: listed.shape,
            op: listed.op,
            rotation: listed.rotation.to_radians(),
            stretch: 1.0,
            pinned: listed.pinned,
            sprouts: false,
            shedding: None,
        })
    }

    /// The freest of a few random places, away from the edges.
    fn roomy_place(&mut self) -> DVec2 {
        let places = [(); 4].map(|()| {
            (DVec2::new(self.random.random(), self.random.random()) * 2.0 - 1.0)
                * (self.half_extent - 0.3)
        });
        let room = |place: &DVec2| {
            self.blobs.iter().map(|blob| self.distance(blob, *place)).fold(f64::MAX, f64::min)
        };
        places.into_iter().max_by(|a, b| room(a).total_cmp(&room(b))).unwrap_or_default()
    }

    /// A random velocity, mostly vertical and never zero.
    fn drift(&mut self) -> DVec2 {
        let up = if self.random.random() { DVec2::Y } else { DVec2::NEG_Y };
        let lean = DVec2::from_angle(self.random.random_range(-0.45..0.45));
        lean.rotate(up) * self.random.random_range(0.08..0.22)
    }

    pub(super) fn motion(&self) -> f64 {
        self.clock.at(self.time)
    }

    pub(super) fn wrap(&self, point: DVec2) -> DVec2 {
        let extent = self.half_extent * 2.0;
        point - extent * (point / extent + 0.5).floor()
    }

    /// Its radius as sound swells it.
    fn shown_radius(&self, blob: &Blob) -> f64 {
        let radius = blob.radius_at(self.time);
        radius * self.pulse.swelling(radius)
    }

    fn distance(&self, blob: &Blob, point: DVec2) -> f64 {
        self.wrap(point - blob.position_at(self.motion())).length() - blob.radius_at(self.time)
    }

    pub(super) fn find(&mut self, id: u64) -> Option<&mut Blob> {
        self.blobs.iter_mut().find(|blob| blob.id == id)
    }

    /// Moves on to `time`. `retain` keeps the order, on which the blended shape depends.
    pub fn advance_to(&mut self, time: f64) {
        self.time = time;
        self.blobs.retain(|blob| blob.end() > time);
    }

    /// Makes a held, growing blob and returns its id. A bubble carves the goo before it.
    pub fn press(&mut self, position: DVec2, is_bubble: bool, settings: &GooSettings) -> u64 {
        let (shape, op) = (settings.shape, if is_bubble { Op::SmoothSubtract } else { Op::Blend });
        self.free_a_slot();
        let time = self.time;
        let blob =
            self.add(&GooBlob { position, radius: BIRTH_RADIUS, shape, op, ..GooBlob::default() });
        (blob.born, blob.growth) = (time, Some(settings.grow_speed));
        let id = blob.id;
        if self.blobs.len() == SLOTS {
            let next = self.next_to_go();
            self.blobs[next].leave(Exit::Evicted, time);
        }
        id
    }

    pub(super) fn free_a_slot(&mut self) {
        if self.blobs.len() == SLOTS {
            self.blobs.remove(self.next_to_go());
        }
    }

    /// A blob that is leaving anyway, or else the oldest that is neither held nor pinned.
    fn next_to_go(&self) -> usize {
        let leaving = self.blobs.iter().position(|blob| blob.exit.is_some());
        let oldest = || {
            (0..self.blobs.len())
                .min_by_key(|&index| (self.blobs[index].pinned, self.blobs[index].growth.is_some()))
        };
        leaving.or_else(oldest).unwrap_or(0)
    }

    /// Moves a held blob.
    pub fn drag(&mut self, id: u64, position: DVec2) {
        if let Some(blob) = self.find(id) {
            blob.position = position;
        }
    }

    /// Lets a held blob go, thrown or drifting.
    pub fn release(&mut self, id: u64, throw: Option<DVec2>, settings: &GooSettings) {
        let velocity = throw.unwrap_or_else(|| self.drift()).clamp_length_max(MAX_THROW_SPEED);
        let (time, motion) = (self.time, self.motion());
        if let Some(blob) = self.find(id) {
            blob.stop_growing(time);
            (blob.velocity, blob.start) = (velocity, motion);
            let is_oversized = settings.sheds_past.is_some_and(|most| blob.radius > most);
            blob.shedding = (is_oversized && blob.op == Op::Blend).then_some(0);
        }
    }

    /// Pops the blob under `point`, the newest if there are several. Says whether there was one.
    pub fn pop(&mut self, point: DVec2, settings: &GooSettings, look: &Look) -> bool {
        let reach = POP_MARGIN + look.inflate.max(0.0) + settings.blend / 4.0;
        let nearest = (self.blobs.iter().enumerate().rev())
            .filter(|(_, blob)| blob.exit.is_none() && !self.is_character(blob))
            .map(|(index, blob)| (index, self.distance(blob, point).max(0.0)))
            .min_by(|a, b| a.1.total_cmp(&b.1))
            .filter(|(_, distance)| *distance <= reach);
        nearest.map(|(index, _)| self.blobs[index].leave(Exit::Popped, self.time)).is_some()
    }

    /// Pops every blob but the character.
    pub fn clear(&mut self) {
        for index in 0..self.blobs.len() {
            if !self.is_character(&self.blobs[index]) {
                self.blobs[index].leave(Exit::Popped, self.time);
            }
        }
    }

    /// Changes the torus. Blobs keep their place relative to the picture, so none is lost.
    pub fn resize(&mut self, half_extent: DVec2) {
        let motion = self.motion();
        for index in 0..self.blobs.len() {
            let place = self.wrap(self.blobs[index].position_at(motion)) / self.half_extent;
            (self.blobs[index].position, self.blobs[index].start) = (place * half_extent, motion);
        }
        self.half_extent = half_extent;
    }

    /// Whether the next frame would differ from this one.
    pub fn is_animating(&self) -> bool {
        let drifts = |blob: &Blob| self.clock.is_running() && blob.velocity != DVec2::ZERO;
        self.blobs.iter().any(|blob| drifts(blob) || blob.is_changing(self.time))
    }

    /// The slots, with every path restarted at the latest epoch so that their numbers are small.
    pub fn frame(&self, settings: &GooSettings, look: &Look, colors: Colors<'_>) -> GooFrame {
        let epoch = (self.motion() / EPOCH_SECONDS).floor() * EPOCH_SECONDS;
        // An inflated or soft blob of radius 0 still shows, so coming and going start below 0.
        let halo = look.halo();
        let slot = |blob: &Blob| {
            let (start, presence) = (blob.start.max(epoch), blob.presence_at(self.time));
            let (is_smooth, operator) = match blob.op {
                Op::Blend | Op::Union => (blob.op == Op::Blend, 0),
                Op::Subtract | Op::SmoothSubtract => (blob.op == Op::SmoothSubtract, SUBTRACTS),
                Op::Intersect | Op::SmoothIntersect => (blob.op == Op::SmoothIntersect, INTERSECTS),
            };
            let blend = if is_smooth { settings.blend * presence } else { 0.0 };
            Slot {
                turn: DVec2::from_angle(blob.rotation).as_vec2(),
                stretch: blob.stretch as f32,
                kind: blob.shape.index() as u32 | operator,
                position: self.wrap(blob.position_at(start)).as_vec2(),
                velocity: blob.velocity.as_vec2(),
                start: (start - epoch) as f32,
                radius: (self.shown_radius(blob) - halo * (1.0 - presence)) as f32,
                blend: (blend as f32).max(MIN_BLEND),
                color: pack_color(colors.linear(blob.paint)),
            }
        };
        let largest = self.blobs.iter().map(|blob| blob.radius_at(self.time)).fold(0.0, f64::max);
        GooFrame {
            time: (self.motion() - epoch) as f32,
            slots: self.blobs.iter().map(slot).collect(),
            character: self.blobs.iter().position(|blob| self.is_character(blob)),
            eyes: self.eyes(),
            marbling: settings.marbled.then(|| ease((largest - MARBLED_RADIUS) / 0.1) as f32),
        }
    }

    /// The blobs as `simulate` prints them.
    pub fn state(&self, moving: bool) -> GooState {
        let describe = |blob: &Blob| GooBlobState {
            position: self.wrap(blob.position_at(self.motion())).into(),
            radius: self.shown_radius(blob),
            velocity: blob.velocity.into(),
        };
        let blobs = self.blobs.iter().filter(|blob| blob.is_present()).map(describe).collect();
        GooState { moving, blobs }
    }
}
