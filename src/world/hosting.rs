//! What a player and its host ask of a world, so that neither has to know its layers.

use super::{World, simulation::Simulation};
#[cfg(desktop)]
use crate::sim::HitBounds;
use crate::{
    Result,
    drawing::Source,
    scene::Settings,
    settings::Setting,
    sim::{Grip, Layer, controls::RosterChange, layers::LayerId},
    task,
};
use glam::Vec2;

impl World {
    /// Turns gravity anticlockwise by `angle`, in radians, as tilting a phone does. That is no setting,
    /// so it is neither saved nor undone.
    #[cfg(any(test, all(feature = "app", target_family = "wasm")))]
    pub(crate) fn lean(&mut self, angle: f64) {
        let lean = glam::DVec2::from_angle(angle);
        if std::mem::replace(&mut self.simulation.shared.lean, lean) != lean {
            self.simulation.wake_jelly_after(LayerId::Stick);
        }
    }

    /// Takes into what R goes back to each value that differs between `before` and `after`.
    pub(crate) fn edit_opened(&mut self, before: &Settings, after: &Settings) {
        self.opened.common.merge(&before.common, &after.common);
        self.opened.layers.merge(&before.layers, &after.layers);
    }

    /// How many gestures have been made and not undone.
    pub(crate) fn gesture_count(&self) -> usize {
        self.simulation.gesture_count
    }

    /// Whether Ctrl+Z has a gesture to take back.
    pub(crate) fn can_undo(&self) -> bool {
        !self.simulation.history.is_empty()
    }

    /// Whether Ctrl+Y has a gesture to make again.
    pub(crate) fn can_redo(&self) -> bool {
        !self.simulation.undone.is_empty()
    }

    /// When its countdown began, in seconds since 1970, if it has one and has been told the instant.
    pub(crate) fn countdown_began(&self) -> Option<f64> {
        Some(self.simulation.shared.wall.epoch? + self.layers().clock.as_ref()?.countdown_began()?)
    }

    /// Has its countdown carry on from having begun at that instant.
    pub(crate) fn resume_countdown(&mut self, began: f64) {
        let Simulation { shared, layers, .. } = &mut self.simulation;
        if let Some((clock, epoch)) = layers.clock.as_mut().zip(shared.wall.epoch) {
            clock.resume_countdown(began - epoch);
            shared.wall.jumped_at = shared.time;
        }
    }

    /// Whether it shows nothing but its background, until a click makes goo.
    pub(crate) fn is_blank(&self) -> bool {
        let has_no_goo = self.layers().goo.as_ref().is_some_and(|goo| goo.count() == 0);
        has_no_goo && self.layers().iter().count() == 1
    }

    /// Lets the shape, or else the words, form out of a round blob.
    pub(crate) fn morph_in(&mut self) -> Result<()> {
        let blob = task::finish(self.assets.drawing(&Source::BuiltIn("circle"), false))?;
        let Simulation { shared, layers, .. } = &mut self.simulation;
        let context = shared.context(layers);
        match (&mut layers.words, &mut layers.shape) {
            (Some(words), None) => words.melt_from(blob, &context),
            (_, Some(shape)) => shape.morph_in(blob, &context),
            (None, None) => {}
        }
        Ok(())
    }

    /// The time of the next piece of work: a tick or a script event. Until then time is free.
    pub(crate) fn next_work_time(&self) -> f64 {
        let (motion, press) = self.simulation.next_ticks();
        motion.min(press).min(self.playback.next_time().unwrap_or(f64::INFINITY))
    }

    /// Whether time passes only tick by tick, so that a long jump takes long to compute.
    pub(crate) fn needs_ticks(&self) -> bool {
        self.simulation.needs_ticks()
    }

    /// The speed of the fastest thing in the picture: see [`Simulation::top_speed`].
    pub(crate) fn top_speed(&self) -> f64 {
        self.simulation.top_speed()
    }

    /// Lets slow layers start their next steps on other threads. That changes no result.
    pub(crate) fn work_ahead(&mut self) {
        self.simulation.layers.for_each(|_, layer| layer.work_ahead());
    }

    /// Whether the next tick would have to wait for such a thread.
    pub(crate) fn would_wait(&self) -> bool {
        self.layers().iter().any(|(_, layer)| layer.would_wait())
    }

    /// Whether Space would stop it, and not start it.
    pub(crate) fn is_running(&self) -> bool {
        self.simulation.is_running()
    }

    /// The gestures of its first layers.
    pub(crate) fn hint(&self) -> String {
        let mut layers = self.layers().settings();
        let mut hints = Vec::from_iter(layers.controls().iter().map(|layer| layer.hint()));
        hints.truncate(3);
        hints.push("H for help");
        hints.join(" · ")
    }

    /// Whether it has had any sound.
    #[cfg(desktop)]
    pub(crate) fn has_heard(&self) -> bool {
        self.simulation.shared.hearing.state.is_some()
    }

    /// Whether any pointer is down.
    pub(crate) fn is_held(&self) -> bool {
        !self.simulation.presses.is_empty()
    }

    /// Whether a pointer is down that moves only a camera.
    pub(crate) fn is_looking(&self) -> bool {
        self.simulation.presses.iter().any(|press| matches!(press.holds, Some((_, Grip::Looks))))
    }

    /// Whether a pointer is down that moves words, a clock or a drawing.
    pub(crate) fn is_arranging(&self) -> bool {
        let mut held = self.simulation.presses.iter().filter_map(|press| press.holds);
        held.any(|(id, _)| matches!(id, LayerId::Words | LayerId::Clock | LayerId::Shape))
    }

    /// The layer of the thing that the user has picked, and that thing's corners as shares of the picture.
    pub(crate) fn picked(&self) -> Option<(LayerId, [Vec2; 2])> {
        let id = self.simulation.picked?;
        let area = self.layers().get(id)?.footprint(&self.context())?;
        Some((id, self.corners_of(area.centre, area.size / 2.0)))
    }

    /// The point to carry that thing by, as a share of the picture, if not just any will do.
    pub(crate) fn picked_handle(&self) -> Option<Vec2> {
        let handle = self.layers().get(self.simulation.picked?)?.handle(&self.context())?;
        Some(self.corners_of(handle, Vec2::ZERO)[0])
    }

    /// Picks what has been put in the picture since it had the settings `before`, as that is what the user will move next.
    pub(crate) fn pick_what_is_new(&mut self, before: &Settings) {
        let old = before.layers.to_arrange();
        let new = self.settings().layers.to_arrange().into_iter().find(|id| !old.contains(id));
        self.simulation.picked = new.or(self.simulation.picked);
    }

    /// `settings` without the thing that shows of the layer `id`. `None` if it is the only lamp.
    pub(crate) fn without(&self, mut settings: Settings, id: LayerId) -> Option<Settings> {
        let context = self.context();
        let layers = &mut settings.layers;
        let shown = self
            .layers()
            .shape
            .as_ref()
            .filter(|_| id == LayerId::Shape)
            .map(|shape| shape.place(context.motion));
        if let Some(roster) = layers.controls_of(id)?.roster(context.half_extent) {
            layers
                .controls_of(id)
                .filter(|_| roster.count > 1)?
                .change_roster(RosterChange::Remove, context.half_extent);
        } else if !layers
            .shape
            .as_mut()
            .zip(shown)
            .is_some_and(|(shape, place)| shape.remove(place))
        {
            layers.switch_off(id);
        }
        Some(settings)
    }

    /// That layer, unless it is one that clicks add to, which answers the wheel itself.
    pub(crate) fn picked_for_wheel(&self) -> Option<LayerId> {
        self.picked()
            .map(|(id, _)| id)
            .filter(|id| self.layers().get(*id).is_some_and(|layer| layer.tool().is_none()))
    }

    fn corners_of(&self, centre: Vec2, half_size: Vec2) -> [Vec2; 2] {
        let extent = 2.0 * self.context().half_extent.as_vec2();
        [-half_size, half_size].map(|reach| (centre * Vec2::new(1.0, -1.0) + reach) / extent + 0.5)
    }

    /// The seconds that its countdown has left, and those that all of it takes from now on or from its start.
    pub(crate) fn countdown(&self) -> Option<[f64; 2]> {
        self.layers().clock.as_ref()?.countdown(&self.context())
    }

    /// Has its countdown run from its start.
    #[cfg(desktop)]
    pub(crate) fn restart_countdown(&mut self) {
        let Simulation { shared, layers, .. } = &mut self.simulation;
        let context = shared.context(layers);
        layers.clock.iter_mut().for_each(|clock| clock.restart(&context));
    }

    /// What the last command has to say: why it was refused, or what it changed.
    pub(crate) fn take_remark(&mut self) -> Option<String> {
        self.simulation.remark.take()
    }

    /// Where a press can reach any of its layers.
    #[cfg(desktop)]
    pub(crate) fn hit_bounds(&self) -> HitBounds {
        let context = self.context();
        let each = self.layers().iter().map(|(_, layer)| layer.hit_bounds(&context));
        each.reduce(HitBounds::union).unwrap_or(HitBounds::Everywhere)
    }

    /// How many bodies show of the kind that the panel counts.
    pub(crate) fn population(&self) -> u32 {
        self.layers().goo.as_ref().map_or(0, |goo| goo.count())
    }

    /// The layers that stay in front of the lamp though they should be in its wax, and why.
    pub(crate) fn cast_refusals(&self) -> Vec<(LayerId, &'static str)> {
        self.layers().iter().filter_map(|(id, layer)| Some((id, layer.cast_refusal()?))).collect()
    }

    /// Keeps the time of day as it is now.
    #[cfg(desktop)]
    pub(crate) fn stop_time_of_day(&mut self) {
        self.simulation.shared.wall.stopped_at = Some(self.time());
    }

    /// Whether it shows the time of day or a countdown, which go on while it rests.
    pub(crate) fn tells_time(&self) -> bool {
        self.layers().clock.is_some()
    }

    /// Whether the arrow keys steer, as W, A, S and D do.
    pub(crate) fn arrows_steer(&self) -> bool {
        self.layers().stick.as_ref().is_some_and(|stick| stick.settings().arrows)
    }

    /// The top left and bottom right of a control in the picture, which the interface must leave
    /// free. They are shares of the picture.
    pub(crate) fn control_corners(&self) -> Option<[Vec2; 2]> {
        let stick = self.layers().stick.as_ref()?.frame(&self.context())?;
        Some(self.corners_of(stick.centre, Vec2::splat(stick.radius)))
    }
}
