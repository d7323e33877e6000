//! The `[lamp3d]` table.

use super::{
    bottle::{self, Bottle},
    lamp_table::lamp_table,
    photo::Photo,
    solver::{Grid, MAX_FILL, USUAL_RESOLUTION},
};
use crate::{
    color::Color,
    look::Background,
    settings::{Choice, Problem, Setting, Sides, choices, settings},
    sim::dimmer::{MAX_HEAT, Start},
};

/// At this zoom, one blob fills the picture.
pub const MAX_ZOOM: f64 = 12.0;

/// The most lamps that stand together.
pub const MAX_LAMPS: usize = 12;
const MAX_OTHERS: f64 = MAX_LAMPS as f64 - 1.0;

/// The classic lamps: a name, the wax and the liquid.
pub const PAIRS: [(&str, u32, u32); 8] = [
    ("orange in purple", 0xff5a14, 0x7a1fd0),
    ("green in blue", 0x62f01e, 0x1450e6),
    ("red in yellow", 0xf5200c, 0xffb40a),
    ("white in blue", 0xf0e6d2, 0x0a46e6),
    ("pink in violet", 0xff2d82, 0x4628dc),
    ("yellow in red", 0xffb41e, 0xd2141e),
    ("blue in green", 0x1e78ff, 0x14aa82),
    ("red in clear", 0xff2814, 0x5f6473),
];

choices! {
    /// The finish of the base and the cap.
    enum Metal {
        Silver = "silver",
        Gold = "gold",
        Copper = "copper",
        Black = "black",
        Painted = "painted",
    }
}

choices! {
    /// Where the lamp stands.
    enum Place {
        Curtain = "curtain",
        Desk = "desk",
        Shelf = "shelf",
        Black = "black",
    }
}

lamp_table! {
    fixed {
        /// The kind of lamp. Only the first can be a `tank`, which fills the picture and so hides the room and the others.
        bottle: Bottle = Bottle::Classic;
        /// Whether it has flakes in place of wax. They have the wax's colour.
        glitter: bool = false;
        /// Whether it opens in full flow, or cold so that you can watch it warm up.
        start: Start = Start::Warm;
        /// Cells to a unit, which is a classic bottle's width, rounded up to a multiple of 16. A tank takes at most 64.
        resolution: u32 = USUAL_RESOLUTION, 32.0..=112.0;
    }
    live {
        /// The switch. Off, the wax sinks and sets. On again, it takes about three minutes to flow.
        on: bool = true;
        /// The bulb. Under 0.4 the wax does not flow; near 3 it gathers at the top.
        heat: f64 = 1.0, 0.0..=MAX_HEAT;
        /// The colour of the wax. P steps through the classic pairs.
        wax: Color = Color::hex(PAIRS[0].1);
        /// The colour of the liquid.
        liquid: Color = Color::hex(PAIRS[0].2);
        /// The finish of the base and the cap. M steps through them.
        metal: Metal = Metal::Silver;
        /// The colour of the base and the cap, where `metal` is `painted`.
        paint: Color = Color::hex(0xe8e2d4);
        /// The share of the bottle that is wax. A change flows in or out in a few seconds. Clicks add more, up to 0.35.
        fill: f64 = 0.19, 0.0..=MAX_FILL;
        /// How large the blobs are, as a multiple of the usual.
        blob_size: f64 = 1.0, 0.6..=1.6;
        /// How thick the wax is, as a multiple of the usual. Thick wax is slow, and draws out long.
        thickness: f64 = 1.0, 0.6..=2.0;
    }
    stage {
        /// Whether it stands in a room. It never does before a transparent background, and before a picture only if it has a `photo`.
        room: bool = true;
        /// Which room: a sideboard before a curtain, a desk against a wall, a shelf, or true black.
        place: Place = Place::Curtain;
        /// The room's own light: 0 is night, and at 1 a photograph is as it was taken.
        daylight: f64 = 0.05, 0.0..=1.0;
        /// Whether that light rises to 1 each morning, and falls back to `daylight` each evening.
        follows_day: bool = false;
        /// A photograph of your own, which is then the room.
        photo: Option<Photo> = None;
        /// Degrees that the lamp is seen from. In a room each lamp turns on its foot. With none the camera goes round, and round several at most 20.
        turn: f64 = 0.0, -360.0..=360.0;
        /// 1 shows the whole lamp, and 2 the glass.
        zoom: f64 = 1.0, 0.5..=MAX_ZOOM;
        /// The height that a close-up looks at, from the floor of the glass at 0 to its top at 2.
        height: f64 = 1.0, 0.0..=f64::from(bottle::HEIGHT);
        /// Where the lamp is in the picture, from the left edge at -1 to the right edge at 1. In a `photo` its `foot` says that.
        shift: f64 = 0.0, -1.0..=1.0;
        /// Whether the camera drifts slowly to and fro.
        drift: bool = false;
        /// Whether only as many lamps show as fit the picture, and at least two. If not, the camera stands back to show them all.
        fit: bool = false;
        /// The lamp that the panel, P and M change, and that a close-up is of: 0 for the first. A press picks the lamp under it.
        picked: u32 = 0, 0.0..=MAX_OTHERS;
        /// Written by the panel: what tells this lamp from the others when two windows change the row. Left out, its place in the row, from 0.
        id: Option<u32> = None;
        /// More lamps, in a row to the right of the first. What one leaves out is the first's.
        others: Vec<OtherLamp> = Vec::new(), 0.0..=MAX_OTHERS;
    }
}

fn check(settings: &Lamp3dSettings) -> Result<(), Problem> {
    if settings.others.iter().any(|other| other.bottle.is_some_and(Bottle::fills_picture)) {
        let round =
            Vec::from_iter(Bottle::round().map(|own| format!("`{}`", own.word()))).join(", ");
        let message = format!(
            "a tank fills the picture, so only the first lamp can be one; choose one of {round} here"
        );
        return Err(Problem::new("others", message));
    }
    Ok(())
}

/// Merges lamp by lamp, each known by its id wherever it now stands in the row.
fn merge_lamps(merged: &mut Lamp3dSettings, sides: Sides<'_, Lamp3dSettings>) {
    let [mut lamps, before, after] =
        [sides.own, sides.before, sides.after].map(Lamp3dSettings::lamps);
    let place = |row: &[OtherLamp], id| row.iter().position(|lamp| lamp.id == id);
    let has_twins = |row: &[OtherLamp]| (0..row.len()).any(|at| place(row, row[at].id) != Some(at));
    if lamps == before || [&lamps, &before, &after].into_iter().any(|row| has_twins(row)) {
        return;
    }
    lamps.retain(|lamp| place(&after, lamp.id).is_some() || place(&before, lamp.id).is_none());
    for (index, new) in after.iter().enumerate() {
        let own = place(&lamps, new.id);
        let Some(old_index) = place(&before, new.id) else {
            lamps.extend(own.is_none().then(|| new.clone()));
            continue;
        };
        let old = &before[old_index];
        // A lamp that only spells out what it had from the first has not changed.
        let old_look = OtherLamp::spelling_out(&sides.before.lamp(old_index));
        let new_look = OtherLamp::spelling_out(&sides.after.lamp(index));
        match own {
            _ if old == new => {}
            Some(own) => {
                let mut lamp = new.clone();
                lamp.merge(old, &lamps[own]);
                lamp.merge(&old_look, &new_look);
                lamps[own] = lamp;
            }
            None => lamps.extend((old_look != new_look).then(|| new.clone())),
        }
    }
    // With none or too many, the change has its way whole.
    merged.set_lamps(if (1..=MAX_LAMPS).contains(&lamps.len()) { lamps } else { after });
    merged.pick_like(if sides.before.picked == sides.after.picked {
        sides.own
    } else {
        sides.after
    });
}

impl LampSettings {
    /// The heat that its bulb gives.
    pub fn bulb(&self) -> f64 {
        if self.on { self.heat } else { 0.0 }
    }
}

impl Lamp3dSettings {
    /// How many lamps could show.
    pub fn count(&self) -> usize {
        if self.bottle.fills_picture() { 1 } else { 1 + self.others.len() }
    }

    /// The number of the picked lamp, which is one of those.
    pub fn picked(&self) -> usize {
        (self.picked as usize).min(self.count() - 1)
    }

    /// The lamp numbered `index`, with its resolution rounded up as a grid rounds it.
    pub fn lamp(&self, index: usize) -> LampSettings {
        let own = index.checked_sub(1).map(|other| self.others[other].clone()).unwrap_or_default();
        let mut lamp = own.completed(self);
        lamp.build.resolution = Grid::new(lamp.build.resolution).scale() as u32;
        lamp
    }

    /// Picks the lamp numbered `index`.
    pub fn pick(&mut self, index: usize) {
        self.picked = index as u32;
        self.picked_mut();
    }

    /// The picked lamp, to change.
    pub fn picked_mut(&mut self) -> LampMut<'_> {
        self.lamp_mut(self.picked())
    }

    /// Whether a room, or true black, shows before this `background`.
    pub fn shows_room(&self, background: &Background) -> bool {
        let is_free = match background {
            Background::Color(_) | Background::Gradient(..) => true,
            Background::Picture(_) => self.photo.is_some(),
            Background::Transparent => false,
        };
        self.room && is_free && !self.bottle.fills_picture()
    }

    /// Every lamp as it is written, the first too, each with its id.
    fn lamps(&self) -> Vec<OtherLamp> {
        let first = OtherLamp {
            resolution: Some(self.resolution),
            id: self.id,
            ..OtherLamp::spelling_out(&self.lamp(0))
        };
        let row = std::iter::once(first).chain(self.others.iter().cloned());
        row.zip(0..)
            .map(|(lamp, place)| OtherLamp { id: lamp.id.or(Some(place)), ..lamp })
            .collect()
    }

    /// Undoes [`Self::lamps`]. There must be one.
    fn set_lamps(&mut self, mut lamps: Vec<OtherLamp>) {
        for (lamp, place) in lamps.iter_mut().zip(0..) {
            lamp.id.take_if(|id| *id == place);
        }
        let first = lamps.remove(0);
        self.lamp_mut(0).take(&first);
        self.id = first.id;
        self.others = lamps;
    }

    /// Picks the lamp that `other` has picked, if it has that one.
    pub fn pick_like(&mut self, other: &Self) {
        let id = other.lamps()[other.picked()].id;
        let place = self.lamps().iter().position(|lamp| lamp.id == id);
        self.picked = place.unwrap_or(self.picked()) as u32;
    }

    /// [`Self::lamps`], with none leaning on the first, so that another can take that place.
    fn lamps_spelled_out(&self) -> Vec<OtherLamp> {
        let spell_out = |(place, lamp): (usize, OtherLamp)| OtherLamp {
            id: lamp.id,
            ..OtherLamp::spelling_out(&self.lamp(place))
        };
        self.lamps().into_iter().enumerate().map(spell_out).collect()
    }

    /// Has the lamp numbered `index` change places with the `other`, and picks it.
    pub fn swap(&mut self, index: usize, other: usize) {
        let mut lamps = self.lamps_spelled_out();
        lamps.swap(index, other);
        self.set_lamps(lamps);
        self.pick(other);
    }

    /// Removes the lamp numbered `index`, and changes no other. There must be another.
    #[cfg(feature = "app")]
    pub fn remove(&mut self, index: usize) {
        let mut lamps = if index == 0 { self.lamps_spelled_out() } else { self.lamps() };
        lamps.remove(index);
        self.set_lamps(lamps);
        self.pick(index.min(self.count() - 1));
    }
}

impl LampMut<'_> {
    /// Takes the next classic pair of colours, and returns its name.
    pub fn next_pair(&mut self) -> &'static str {
        let colors = PAIRS.map(|(_, wax, liquid)| (Color::hex(wax), Color::hex(liquid)));
        let current = colors.iter().position(|pair| *pair == (*self.wax, *self.liquid));
        let next = current.map_or(0, |current| (current + 1) % PAIRS.len());
        (*self.wax, *self.liquid) = colors[next];
        PAIRS[next].0
    }
}
