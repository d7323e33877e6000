//! New settings for a running simulation. The slow half of a change is done apart from it, so that
//! it can play on meanwhile; the quick half then puts the result in place.

use super::simulation::{Simulation, background};
use crate::{
    Result,
    scene::Common,
    sim::{
        Assets, Layer, Setup,
        layers::{LayerSettings, Layers},
    },
    task,
};

/// The layers that a change must start afresh, and the assets that it needs.
pub struct Prepared {
    layers: Layers,
    setup: Setup,
}

impl Simulation {
    /// What a layer that starts now, under `settings`, starts from.
    pub fn setup(&self, settings: &Common, assets: Assets) -> Setup {
        let half_extent = self.shared.half_extent;
        let time = self.shared.time;
        let motion = self.shared.motion();
        Setup {
            seed: settings.seed.unwrap_or(0),
            half_extent,
            time,
            motion,
            wall: self.shared.wall,
            assets,
        }
    }

    fn to_start(&self, common: &Common, layers: &LayerSettings) -> LayerSettings {
        self.layers.to_start(layers, common.seed != self.shared.settings.seed)
    }

    /// The slow half of changing to these settings.
    pub fn prepare(
        &self,
        common: Common,
        layers: &LayerSettings,
        assets: Assets,
    ) -> impl Future<Output = Result<Prepared>> + use<> {
        let to_start = self.to_start(&common, layers);
        let mut setup = self.setup(&common, assets);
        async move {
            background(&common, &mut setup.assets).await?;
            Ok(Prepared { layers: Layers::start(to_start, &mut setup).await?, setup })
        }
    }

    /// The quick half. Returns the assets that are now in use. On an error nothing changes.
    pub fn retune(
        &mut self,
        common: Common,
        layers: LayerSettings,
        prepared: Prepared,
    ) -> Result<Assets> {
        let Prepared { layers: mut fresh, setup: then } = prepared;
        let to_start = self.to_start(&common, &layers);
        let mut now = self.setup(&common, then.assets);
        // Usually nothing, unless the script restarted the run while the slow half was being done.
        let unprepared = fresh.to_start(&to_start, then.seed != now.seed);
        let late = task::finish(Layers::start(unprepared, &mut now))?;
        self.shared.background = task::finish(background(&common, &mut now.assets))?;

        if to_start != LayerSettings::default() {
            self.forget_gestures();
        }
        let context = self.shared.context(&self.layers);
        if then.half_extent != now.half_extent {
            fresh.for_each(|_, layer| layer.resize(now.half_extent));
        }
        fresh.retune(to_start, late, &context);
        let was_moving = self.layers.goo.as_ref().map(|goo| goo.settings().moving);
        let starts_or_stops =
            was_moving.zip(layers.goo.as_ref()).is_some_and(|(was, goo)| was != goo.moving);
        self.layers.retune(layers, fresh, &context);
        self.shared.frozen &= !starts_or_stops;
        self.shared.settings = common;
        self.sync();
        Ok(now.assets)
    }
}
