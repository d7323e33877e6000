//! One picture across all monitors. A layer surface belongs to one monitor, so one background leads: its driver has
//! the world, and draws the whole picture. The others copy their parts of that.

use super::{Host, Status, background::Background};
use crate::{
    Result,
    app::{desktop::area::Area, output::Output},
    gpu::Viewport,
};
use glam::{IVec2, UVec2};
use smithay_client_toolkit::{output::OutputInfo, reexports::client::QueueHandle};
use std::{mem::swap, sync::Arc};

/// A background that repeats the leader's picture.
pub struct Follower {
    /// It must be dropped before the background.
    output: Option<Output>,
    pub background: Arc<Background>,
    pub status: Status,
    /// Whether it has missed the last frame.
    pub is_behind: bool,
}

impl Follower {
    /// With nothing drawn yet.
    pub fn new(background: Arc<Background>, status: Status) -> Self {
        Self { output: None, background, status, is_behind: true }
    }
}

/// Where `monitor` is on the desktop, in logical pixels.
fn area_of(monitor: &OutputInfo) -> Option<Area> {
    let size = IVec2::from(monitor.logical_size?).max(IVec2::ONE).as_uvec2();
    Some(Area { corner: monitor.logical_position?.into(), size })
}

impl Host {
    /// All the monitors together, while the picture spans them.
    pub(super) fn whole(&self) -> Option<Area> {
        let all = self.outputs.outputs().filter_map(|output| area_of(&self.outputs.info(&output)?));
        all.reduce(Area::joined).filter(|_| self.screens.spans())
    }

    /// The pixels of the next frame of `background`, and where a picture that spans the monitors lies in those.
    pub(super) fn frame_for(
        &self,
        background: &Background,
        status: Status,
    ) -> ([u32; 2], Option<Viewport>) {
        let monitor = self.outputs.info(&background.output);
        let pixels = background.fit(status.size, monitor.as_ref());
        let Some((whole, own)) = self.whole().zip(monitor.as_ref().and_then(area_of)) else {
            return (pixels, None);
        };
        let mut density = UVec2::from(pixels).as_vec2() / own.size.as_vec2();
        // The whole picture must fit in one texture, and the compositor enlarges what is then too small.
        let leader = self.screens.all.first().and_then(|screen| screen.driver.output.as_ref());
        if let Some(output) = leader {
            density = density.min(output.gpu.context.max_side() as f32 / whole.size.as_vec2());
        }
        let corner = ((whole.corner - own.corner).as_vec2() * density).round().as_ivec2();
        let [pixels, size] =
            [own.size, whole.size].map(|size| (size.as_vec2() * density).round().as_uvec2());
        (pixels.into(), Some(Viewport { corner, size }))
    }

    /// Turns screens into followers, or followers into screens, when the user has changed their mind.
    pub(super) fn follow_span(&mut self) -> Result<()> {
        let spans = self.screens.spans();
        while spans && self.screens.all.len() > 1 {
            let screen = self.screens.all.remove(1);
            self.followers.push(Follower::new(screen.driver.window.clone(), screen.state));
            self.mark_stale();
        }
        while let Some(Follower { output, background, status, .. }) =
            self.followers.pop_if(|_| !spans)
        {
            drop(output);
            self.add(background, status)?;
            self.mark_stale();
        }
        Ok(())
    }

    /// Has the follower numbered `index` change places with the leader.
    pub(super) fn lead_with(&mut self, index: usize) {
        let leader = &mut self.screens.all[0];
        let follower = &mut self.followers[index];
        swap(&mut leader.driver.window, &mut follower.background);
        swap(&mut leader.state, &mut follower.status);
        match (&mut leader.driver.output, &mut follower.output) {
            (Some(own), Some(other)) if Arc::ptr_eq(&own.gpu, &other.gpu) => {
                swap(&mut own.swapchain, &mut other.swapchain)
            }
            (own, other) => swap(own, other),
        }
    }

    /// A leader that is covered gets no frames, and so would stop the others.
    pub(super) fn lead_with_one_that_is_ready(&mut self) {
        let is_stuck = self
            .screens
            .all
            .first()
            .is_some_and(|own| self.is_covered(&own.driver.window, own.state));
        let ready =
            self.followers.iter().position(|own| !self.is_covered(&own.background, own.status));
        ready.filter(|_| is_stuck).into_iter().for_each(|index| self.lead_with(index));
    }

    /// Shows the frame that the leader has just drawn on each follower that wants one.
    pub(super) fn repeat_on_followers(&mut self, handle: &QueueHandle<Self>) -> Result<()> {
        for index in 0..self.followers.len() {
            let (pixels, viewport) =
                self.frame_for(&self.followers[index].background, self.followers[index].status);
            let Follower { output, background, status, is_behind } = &mut self.followers[index];
            let driver = &self.screens.all[0].driver;
            *is_behind = true;
            let Some((leader, viewport)) =
                driver.output.as_ref().zip(viewport).filter(|_| status.waiting_since.is_none())
            else {
                continue;
            };
            let mut own = output
                .take()
                .map_or_else(|| self.screens.services.graphics.open(background), Ok)?;
            let presenting = || {
                status.ask_for_frame(background, handle);
                *is_behind = false;
            };
            *output =
                own.repeat(leader, &driver.player, (pixels, viewport), presenting).then_some(own);
        }
        Ok(())
    }
}
