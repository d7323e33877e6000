//! What the panel offers of the 3D lamps.

use super::{
    bottle::Bottle,
    settings::{Lamp3dSettings, MAX_LAMPS, Metal, OtherLamp, PAIRS},
    stage::Row,
};
use crate::{
    color::Color,
    look::Look,
    sim::controls::{BasicControl, Controls, Roster, RosterChange, Swatches},
};
use glam::DVec2;

impl Controls for Lamp3dSettings {
    fn title(&self) -> &'static str {
        "Lamp"
    }

    fn hint(&self) -> &'static str {
        match self.lamp(self.picked()).build {
            build if build.glitter => "drag in the glass to stir · wheel to zoom",
            build if build.bottle.fills_picture() => {
                "click to add wax · drag to stir · wheel to zoom"
            }
            _ => "click the glass to add wax · drag to stir or turn · wheel to zoom",
        }
    }

    fn basic_controls(&mut self, _: &Look) -> Vec<BasicControl<'_>> {
        let is_tank = self.bottle.fills_picture();
        // A picked lamp's keys have the help and the ranges of the first one's.
        let mut blank = Self::default();
        let keys = blank.typed_fields();
        let (lamp, composition) = self.split();
        let wax_label = if *lamp.glitter { "Flakes" } else { "Wax" };
        let has_wax = !*lamp.glitter;
        let is_painted = *lamp.metal == Metal::Painted && !is_tank;
        let everywhere = true;
        let rows = [
            (wax_label, keys.wax.holding(lamp.wax), everywhere),
            ("Liquid", keys.liquid.holding(lamp.liquid), everywhere),
            ("Metal", keys.metal.holding(lamp.metal), !is_tank),
            ("Paint", keys.paint.holding(lamp.paint), is_painted),
            ("Switch", keys.on.holding(lamp.on), everywhere),
            ("Heat", keys.heat.holding(lamp.heat), everywhere),
            ("Bottle", keys.bottle.holding(lamp.bottle), everywhere),
            ("Glitter", keys.glitter.holding(lamp.glitter), everywhere),
            ("Room", keys.place.holding(composition.place), !is_tank),
            ("Amount", keys.fill.holding(lamp.fill), has_wax),
            ("Blob size", keys.blob_size.holding(lamp.blob_size), has_wax),
            ("Thickness", keys.thickness.holding(lamp.thickness), has_wax),
            ("Zoom", keys.zoom.holding(composition.zoom), everywhere),
            ("Position", keys.shift.holding(composition.shift), !is_tank),
            ("Drift", keys.drift.holding(composition.drift), everywhere),
        ];
        let offered = rows.into_iter().filter(|(_, _, is_offered)| *is_offered);
        offered.map(|(label, field, _)| BasicControl::new(label, field)).collect()
    }

    fn swatches(&mut self) -> Option<Swatches<'_>> {
        let choices =
            PAIRS.map(|(name, wax, liquid)| (name, vec![Color::hex(liquid), Color::hex(wax)]));
        let (lamp, _) = self.split();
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
