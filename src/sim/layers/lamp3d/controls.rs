//! What the panel offers of the 3D lamps.

use super::{
    bottle::Bottle,
    photo::{Photo, PhotoFile},
    settings::{Lamp3dSettings, MAX_LAMPS, Metal, OtherLamp, PAIRS},
    stage::Row,
};
use crate::{
    asset::AssetFile,
    color::Color,
    look::Look,
    settings::{Choice, Menu},
    sim::controls::{BasicControl, Controls, Rooms, Roster, RosterChange, Swatches, Unit, enlarge},
};
use glam::DVec2;

impl Controls for Lamp3dSettings {
    fn title(&self) -> &'static str {
        "Lamp"
    }

    fn second_title(&self) -> Option<&'static str> {
        Some("Wax")
    }

    fn hint(&self) -> &'static str {
        match self.lamp(self.picked()).build {
            build if self.photo.is_some() && !build.bottle.fills_picture() => {
                "drag the lamp's base to place it · wheel to size it"
            }
            build if build.glitter => "drag in the glass to stir · wheel to zoom",
            build if build.bottle.fills_picture() => {
                "click to add wax · drag to stir · wheel to zoom"
            }
            _ => "click the glass to add wax · drag to stir, move or turn · wheel to zoom",
        }
    }

    fn basic_controls(&mut self, _: &Look) -> Vec<BasicControl<'_>> {
        let is_tank = self.bottle.fills_picture();
        // A picked lamp's keys have the help and the ranges of the first one's.
        let mut blank = Self::default();
        let keys = blank.typed_fields();
        let picked = self.picked();
        let lamp = self.picked_mut();
        let wax_label = if *lamp.glitter { "Flakes" } else { "Wax" };
        let has_wax = !*lamp.glitter;
        let is_painted = *lamp.metal == Metal::Painted && !is_tank;
        let left_out = (picked > 0).then_some(Bottle::Tank.word());
        let first = [
            Some(BasicControl {
                left_out,
                ..BasicControl::new("Bottle", keys.bottle.holding(lamp.bottle))
            }),
            (!is_tank).then(|| BasicControl::new("Metal", keys.metal.holding(lamp.metal))),
            is_painted.then(|| BasicControl::new("Paint", keys.paint.holding(lamp.paint))),
        ];
        let second = [
            Some(BasicControl::new(wax_label, keys.wax.holding(lamp.wax))),
            Some(BasicControl::new("Liquid", keys.liquid.holding(lamp.liquid))),
            Some(BasicControl::new("Switch", keys.on.holding(lamp.on))),
            Some(BasicControl::new("Glitter", keys.glitter.holding(lamp.glitter))),
            Some(BasicControl::new("Heat", keys.heat.holding(lamp.heat))),
            has_wax.then(|| BasicControl::new("Amount", keys.fill.holding(lamp.fill))),
            has_wax.then(|| BasicControl::new("Blob size", keys.blob_size.holding(lamp.blob_size))),
            has_wax.then(|| BasicControl::new("Thickness", keys.thickness.holding(lamp.thickness))),
        ];
        let second =
            second.into_iter().flatten().map(|row| BasicControl { is_second: true, ..row });
        first.into_iter().flatten().chain(second).collect()
    }

    fn enlarge(&mut self, factor: f64) {
        match self.photo.as_mut().and_then(|photo| photo.size.as_mut()).filter(|_| self.zoom <= 1.0)
        {
            Some(size) => enlarge(Photo::default().typed_fields().size.holding(size), factor),
            None => enlarge(self.typed_fields().zoom, factor),
        }
    }

    fn show_whole(&mut self) -> bool {
        let is_close = self.zoom > 1.0;
        self.zoom = self.zoom.min(1.0);
        is_close
    }

    fn rooms(&mut self, look: &Look) -> Option<Rooms<'_>> {
        let is_tank = self.bottle.fills_picture();
        let shows = self.shows_room(&look.background);
        let has_photo = shows && self.photo.is_some();
        let names = if is_tank { Vec::new() } else { self.place.names() };
        let chosen =
            if has_photo { Some(names.len()) } else { self.place.chosen().filter(|_| shows) };
        let mut blank = Self::default();
        let keys = blank.typed_fields();
        let mut rows = Vec::new();
        if !is_tank {
            rows.push(BasicControl::new("Daylight", keys.daylight.holding(&mut self.daylight)));
            rows.push(BasicControl::new(
                "Follow the day",
                keys.follows_day.holding(&mut self.follows_day),
            ));
        }
        if let (true, Some(Photo { size: Some(size), wall: Some(wall), pitch, .. })) =
            (has_photo, &mut self.photo)
        {
            let mut blank = Photo::default();
            let keys = blank.typed_fields();
            rows.push(BasicControl::new("Lamp size", keys.size.holding(size)));
            rows.push(
                BasicControl::new("Table's edge", keys.wall.holding(wall))
                    .in_words(&["Top", "High", "Middle", "Low", "Foot"]),
            );
            rows.push(BasicControl {
                unit: Unit::Degrees,
                ..BasicControl::new("Looking down", keys.pitch.holding(pitch))
            });
        }
        // A photograph cannot be seen from further back, so there it is the lamp that has a size.
        if !has_photo {
            rows.push(BasicControl::new("Zoom", keys.zoom.holding(&mut self.zoom)));
        }
        if !is_tank && !has_photo {
            rows.push(
                BasicControl::new("Position", keys.shift.holding(&mut self.shift)).in_words(&[
                    "Far left",
                    "Left",
                    "Middle",
                    "Right",
                    "Far right",
                ]),
            );
        }
        rows.push(BasicControl::new("Drift", keys.drift.holding(&mut self.drift)));
        Some(Rooms { names, chosen, rows })
    }

    fn choose_room(&mut self, index: usize) {
        self.place.choose(index);
        self.room = true;
        self.photo = None;
    }

    fn take_photograph(&mut self, file: &AssetFile) -> bool {
        /// The least in which a new photograph can be made out, to place the lamp.
        const DUSK: f64 = 0.35;
        self.daylight = self.daylight.max(DUSK);
        self.photo = Some(Photo { file: PhotoFile(file.clone()), ..Photo::default() });
        self.room = true;
        self.zoom = 1.0;
        // A tank would hide it.
        if self.bottle.fills_picture() {
            self.bottle = Bottle::Classic;
        }
        true
    }

    fn swatches(&mut self) -> Option<Swatches<'_>> {
        let choices =
            PAIRS.map(|(name, wax, liquid)| (name, vec![Color::hex(liquid), Color::hex(wax)]));
        let lamp = self.picked_mut();
        Some(Swatches { current: vec![lamp.liquid, lamp.wax], choices: choices.into() })
    }

    fn roster(&self, half_extent: DVec2) -> Option<Roster> {
        (!self.bottle.fills_picture()).then(|| Roster {
            noun: "lamp",
            count: Row::new(self, half_extent).count,
            most: MAX_LAMPS,
            picked: self.picked(),
        })
    }

    fn change_roster(&mut self, change: RosterChange, half_extent: DVec2) {
        if let RosterChange::Pick(index) = change {
            return self.pick(index);
        }
        // From now on the number of lamps is the user's, and starts from those that show.
        let count = Row::new(self, half_extent).count;
        self.others.truncate(count - 1);
        self.fit = false;
        if let RosterChange::Add { id } = change
            && count < MAX_LAMPS
        {
            let (_, wax, liquid) = PAIRS[count % PAIRS.len()];
            self.others.push(OtherLamp {
                bottle: Bottle::round().cycle().nth(count),
                wax: Some(Color::hex(wax)),
                liquid: Some(Color::hex(liquid)),
                id: Some(id),
                ..OtherLamp::default()
            });
            self.pick(count);
        } else if change == RosterChange::Remove && count > 1 {
            self.remove(self.picked());
        }
    }

    fn suit_screensaver(&mut self) {
        self.drift = true;
    }

    fn take_selection_of(&mut self, other: &Self) {
        self.pick_like(other);
    }
}
