//! A lamp's moods. Over tens of minutes a real lamp wanders between a few giants, a standing column and
//! shoals of beads, as its temperature drifts and its wax sorts itself on the coil. That is far too slow
//! and fine to come out of this solver, so it is a cheat: spells of some minutes, in a shuffled order,
//! change what rises from the pool and how readily hot wax merges.

use super::super::bottle::Plume;
use crate::sim::Random;
use rand::{RngExt, seq::SliceRandom};
use std::{f32::consts::TAU, ops::Range};

/// How long a spell lasts, and how long the first one does.
const SPELL_SECONDS: Range<f32> = 270.0..480.0;
const FIRST_SPELL_SECONDS: Range<f32> = 120.0..200.0;
/// Within the spells, the top of the lamp crowds and clears in this time.
const TIDE_SECONDS: f32 = 200.0;

/// What the bottle's `giantism` gains for each unit of blob size above 1.
const GIANTISM_PER_SIZE: f32 = 1.5;
/// Blobs that are asked to be smaller than this come from the narrowest hot spots in every spell.
const BEAD_SIZE: f32 = 0.8;

/// What a spell does to a bottle's own way of flowing.
#[derive(Clone, Copy, Debug)]
pub struct Spell {
    /// It favours the kind of hot spot for which this is greatest. With none, each has its own share.
    pub favours: Option<fn(&Plume) -> f32>,
    /// The share of the spots that are then of that kind.
    pub favoured_share: f32,
    /// These multiply a hot spot's radius, the wax that it lifts, and the pool's tension.
    pub girth: f32,
    pub portion: f32,
    pub tension: f32,
    /// This multiplies how fast free bodies cool.
    pub cooling: f32,
    /// Two hot bodies merge when they have pressed together for this long.
    pub merging_seconds: f32,
}

const MIXED: Spell = Spell {
    favours: None,
    favoured_share: 0.85,
    girth: 1.0,
    portion: 1.0,
    tension: 1.0,
    cooling: 1.0,
    merging_seconds: 30.0,
};
const GIANTS: Spell = Spell {
    favours: Some(|plume| plume.radius),
    girth: 1.2,
    portion: 2.2,
    cooling: 1.15,
    merging_seconds: 3.0,
    ..MIXED
};
const COLUMNS: Spell = Spell {
    favours: Some(|plume| plume.portion / plume.radius.powi(2)),
    portion: 1.7,
    tension: 0.75,
    merging_seconds: 12.0,
    ..MIXED
};
const SHOALS: Spell = Spell {
    favours: Some(|plume| -plume.radius),
    girth: 0.86,
    portion: 0.4,
    cooling: 0.55,
    merging_seconds: f32::INFINITY,
    ..MIXED
};

/// What the user has asked of the wax.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    /// Its share of the bottle, without what clicks have added or taken.
    pub fill: f32,
    /// About how wide a blob is, as a multiple of the usual.
    pub blob_size: f32,
    /// The viscosity, as a multiple of the usual.
    pub thickness: f32,
}

/// The mood of one lamp.
#[derive(Clone, Debug)]
pub struct Mood {
    pub recipe: Recipe,
    /// See `Tuning`.
    giantism: f32,
    /// The spells of this round, in their order.
    round: [Spell; 4],
    current: usize,
    seconds_left: f32,
    /// How far through its cycle the tide is, from 0 to 1.
    tide: f32,
    random: Random,
}

impl Mood {
    /// It starts mixed, which shows a little of everything.
    pub fn new(recipe: Recipe, giantism: f32, mut random: Random) -> Self {
        let tide = random.random();
        let mut round = [MIXED, GIANTS, COLUMNS, SHOALS];
        round[1..].shuffle(&mut random);
        let seconds_left = random.random_range(FIRST_SPELL_SECONDS);
        Self { recipe, giantism, round, current: 0, seconds_left, tide, random }
    }

    /// Lets `seconds` pass.
    pub fn step(&mut self, seconds: f32) {
        self.tide = (self.tide + seconds / TIDE_SECONDS).fract();
        self.seconds_left -= seconds;
        if self.seconds_left > 0.0 {
            return;
        }
        self.seconds_left = self.random.random_range(SPELL_SECONDS);
        self.current = (self.current + 1) % self.round.len();
        if self.current == 0 {
            self.round[1..].shuffle(&mut self.random);
        }
    }

    /// The spell that it is in, for wax of its recipe.
    pub fn spell(&self) -> Spell {
        let spell = self.round[self.current];
        let size = self.recipe.blob_size;
        // Whoever asks for large blobs gets them in any bottle.
        let giantism = (self.giantism + GIANTISM_PER_SIZE * (size - 1.0).max(0.0)).min(1.0);
        let tempered = |factor: f32| factor.min(factor.powf(giantism));
        let kinds = if size < BEAD_SIZE { SHOALS } else { spell };
        Spell {
            favours: kinds.favours,
            favoured_share: kinds.favoured_share * if kinds.portion > 1.0 { giantism } else { 1.0 },
            girth: tempered(spell.girth) * size.powf(0.3),
            portion: tempered(spell.portion) * size.powi(2),
            merging_seconds: spell.merging_seconds / (giantism.powi(2) * size.powi(3)),
            ..spell
        }
    }

    /// The factor on how fast free bodies cool, which the tide raises and lowers by the share `swing`.
    pub fn cooling(&self, swing: f32) -> f32 {
        self.spell().cooling * (1.0 + swing * (TAU * self.tide).sin())
    }
}
