//! What is playing: the world, the one that is fading out, and a clip being recorded of it.

use super::{
    jobs::{CLIP_FPS, Jobs, News},
    screen::Screen,
};
use crate::{Frame, Renderer, World, gpu::Needs, scene::look::Look};
use std::time::{Duration, Instant};

const FADE_SECONDS: f64 = 0.7;
/// After a longer gap, simulations carry on from where they were instead of racing to catch up.
const MAX_CATCH_UP: Duration = Duration::from_millis(250);
/// A clip's frames wait in memory until it ends, so it is short.
pub const MAX_CLIP_SECONDS: f64 = 12.0;

/// A world on the wall clock.
pub struct Show {
    pub world: World,
    /// The moment that the world's time stands for.
    synced: Instant,
    /// The world before this one, the renderer that still draws it, and the fade's age.
    leaving: Option<(World, Option<Renderer>, f64)>,
    /// The world's time at the first frame, and the frames so far.
    pub recording: Option<(f64, Vec<Frame>)>,
    /// What is compiled, whether more is being compiled, and the last that was drawn as it is.
    compiled: Vec<Needs>,
    compiling: bool,
    drawn: Option<(Needs, Look)>,
}

impl Show {
    /// Starts `world` now.
    pub fn new(world: World) -> Self {
        Self {
            world,
            synced: Instant::now(),
            leaving: None,
            recording: None,
            compiled: Vec::new(),
            compiling: false,
            drawn: None,
        }
    }

    /// Makes this moment the world's present, without running it.
    pub fn skip_to_now(&mut self) {
        self.synced = Instant::now();
    }

    /// Whether the picture is changing by itself.
    pub fn is_animating(&self) -> bool {
        self.world.is_animating() || self.leaving.is_some() || self.recording.is_some()
    }

    /// When the script next acts.
    pub fn next_event(&self) -> Option<Instant> {
        let wait = self.world.next_script_time()? - self.world.time();
        Some(self.synced + Duration::from_secs_f64(wait.max(0.0)))
    }

    /// Brings the world up to `now`, for frames `interval` apart. Says whether it may have changed.
    pub fn sync(&mut self, now: Instant, interval: Duration) -> bool {
        let changed = self.is_animating() || self.next_event().is_some_and(|event| event <= now);
        let mut passed = now.saturating_duration_since(std::mem::replace(&mut self.synced, now));
        if self.leaving.is_some() || (self.world.needs_ticks() && self.world.is_animating()) {
            passed = passed.min(MAX_CATCH_UP.max(2 * interval));
        }
        let time = self.world.time() + passed.as_secs_f64();
        while let Some((start, frames)) = &mut self.recording
            && let offset = frames.len() as f64 / CLIP_FPS
            && offset < MAX_CLIP_SECONDS
            && *start + offset <= time
        {
            self.world.advance_to(*start + offset);
            frames.push(self.world.frame());
        }
        self.world.advance_to(time);
        if let Some((world, _, age)) = &mut self.leaving {
            *age += passed.as_secs_f64();
            world.advance_to(world.time() + passed.as_secs_f64());
        }
        self.leaving.take_if(|(_, _, age)| *age >= FADE_SECONDS);
        changed
    }

    /// Fades over to `world`, whose pipelines are compiled.
    pub fn replace(&mut self, world: World) {
        if let Some((start, _)) = &mut self.recording {
            *start += world.time() - self.world.time();
        }
        self.leaving = Some((std::mem::replace(&mut self.world, world), None, 0.0));
        self.drawn = None;
    }

    /// Notes that frames with `needs` can now be drawn.
    pub fn note_compiled(&mut self, needs: Needs) {
        self.compiled.push(needs);
        self.compiling = false;
    }

    /// Drops what belonged to a lost device.
    pub fn forget_device(&mut self) {
        (self.leaving, self.drawn) = (None, None);
        self.compiled.clear();
    }

    /// Draws. A frame that needs new pipelines keeps its old look until another thread has them.
    pub fn draw(&mut self, screen: &mut Screen, target: &wgpu::TextureView, jobs: &Jobs) {
        let mut frame = self.world.frame();
        let needs = Needs::of(&frame);
        let is_compiled = self.compiled.contains(&needs);
        let rehearsal = (!is_compiled && !self.compiling).then(|| frame.clone());
        match self.drawn.as_ref().filter(|(drawn, _)| !is_compiled && *drawn != needs) {
            Some((drawn, look)) => drawn.impose(&mut frame, look),
            None => self.drawn = Some((needs.clone(), frame.look.clone())),
        }
        let mut opacity = 1.0;
        if let Some((world, renderer, age)) = &mut self.leaving {
            renderer.get_or_insert_with(|| screen.renderer.twin()).render(&world.frame(), target);
            opacity = (*age / FADE_SECONDS).powi(2) as f32;
        }
        screen.renderer.render_faded(&frame, target, opacity);
        if let Some(frame) = rehearsal {
            let mut renderer = screen.renderer.twin();
            self.compiling = true;
            jobs.start(move || {
                renderer.rehearse(frame);
                Ok(News::Compiled(needs))
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::*;

    #[test]
    fn an_hour_between_frames_causes_no_burst_of_catching_up() {
        for (name, expected) in [("pond", 0.25), ("goo", 3600.0)] {
            let mut show = Show::new(preset(name, &[], WIDE));
            show.sync(show.synced + Duration::from_secs(3600), Duration::from_millis(16));
            assert_eq!(show.world.time(), expected);
        }
    }
}
