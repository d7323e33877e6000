//! Changes to a running stage from outside its gestures: new settings, undoing and saving.

use super::{
    goo::GooLayer,
    jelly::{self, JellyLayer},
    stage::{Stage, layer},
    wax::WaxLayer,
};
use crate::{
    Error, Result,
    scene::{Settings, wax::Wax},
};

/// Steps that Ctrl+Z can take back.
const UNDO_DEPTH: usize = 24;

/// The layers that one gesture was about to change, as they were.
#[derive(Clone, Debug, Default)]
pub struct Memento {
    pub goo: Option<GooLayer>,
    pub wax: Option<WaxLayer>,
    pub jelly: Option<JellyLayer>,
}

/// Whether both are on, and differ in what `part` picks out.
fn differ<'a, T, P: PartialEq>(
    old: &'a Option<T>,
    new: &'a Option<T>,
    part: impl Fn(&'a T) -> P,
) -> bool {
    old.as_ref().zip(new.as_ref()).is_some_and(|(old, new)| part(old) != part(new))
}

/// Whether wax that ran under `old` is of no use under `new`.
fn wax_restarts(old: &Settings, new: &Settings) -> bool {
    let start =
        |settings: &Settings| settings.wax.as_ref().map(|wax| (settings.seed, wax.fill, wax.start));
    start(old) != start(new)
}

impl Stage {
    /// Whether [`Self::retune`] would warm a lamp up or read files, and so take many frames.
    pub fn is_slow_to_retune(&self, mut new: Settings) -> bool {
        (new.wax.is_some() && wax_restarts(&self.settings, &new))
            || self.settings.clone().paths() != new.paths()
    }

    /// Takes new settings. A layer carries on, unless they change what it starts from.
    /// `rehearsed` is a copy that has already taken them, whose files and fresh wax are reused.
    pub fn retune(&mut self, new: Settings, rehearsed: Option<Self>) -> Result<()> {
        let (old, loaded) = (&self.settings, rehearsed.as_ref().unwrap_or(self));
        let assets = loaded.assets.updated(&loaded.settings, &new)?;
        let reseeded = old.seed != new.seed;
        let jelly_restarts = reseeded
            || differ(&old.jelly, &new.jelly, |j| {
                (j.grid, j.square_cells, &j.picture, j.particles, &j.blobs)
            });
        if let Some(settings) = new.jelly.as_ref().filter(|_| jelly_restarts || old.jelly.is_none())
            && let Some(problem) =
                jelly::problem(settings, assets.jelly_picture.as_deref(), self.half_extent)
        {
            return Err(Error::Input(format!("jelly: {problem}")));
        }
        self.jelly.take_if(|_| jelly_restarts);
        self.goo.take_if(|_| {
            reseeded || differ(&old.goo, &new.goo, |g| (g.random, g.random_radius, &g.blobs))
        });
        if wax_restarts(old, &new) {
            self.wax = rehearsed.filter(|copy| !wax_restarts(&copy.settings, &new)).and_then(
                |mut copy| {
                    copy.resize(self.half_extent);
                    copy.wax
                },
            );
        } else if let Some((wax, settings)) = self.wax.as_mut().zip(new.wax.as_ref())
            && differ(&old.wax, &new.wax, |wax| Wax { heat: 0.0, ..wax.clone() })
        {
            wax.refit(settings, self.half_extent);
        }
        if let Some((jelly, settings)) = self.jelly.as_mut().zip(new.jelly.as_ref())
            && differ(&old.jelly, &new.jelly, |jelly| jelly.anchored)
        {
            jelly.switch_arrangement(settings.anchored);
        }
        self.shape.take_if(|_| {
            differ(&old.shape, &new.shape, |s| (&s.files, &s.timing, s.timing_angle, s.first))
        });
        self.frozen &= !differ(&old.goo, &new.goo, |goo| goo.moving);
        (self.settings, self.assets) = (new, assets);
        self.history.clear();
        self.switch_layers();
        self.wake_jelly();
        Ok(())
    }

    /// Keeps `memento` for [`Self::undo`].
    pub fn remember(&mut self, memento: Memento) {
        if self.history.len() == UNDO_DEPTH {
            self.history.pop_front();
        }
        self.history.push_back(memento);
    }

    /// Takes back the last making, popping or clearing.
    pub fn undo(&mut self) {
        while let Some(pointer) = self.pointers.last() {
            self.release(pointer.id);
        }
        let Some(Memento { goo, wax, jelly }) = self.history.pop_back() else {
            self.notice = Some("nothing to undo".to_owned());
            return;
        };
        if let Some((now, before)) = self.goo.as_mut().zip(goo) {
            now.restore(&before);
        }
        self.wax = wax.map(WaxLayer::untouched).or(self.wax.take());
        self.jelly = jelly.map(JellyLayer::untouched).or(self.jelly.take());
    }

    /// Settings that start a stage with the goo, the jelly and the shape as they are now.
    pub fn snapshot(&self) -> Settings {
        let (mut saved, palette) = (self.settings.clone(), self.settings.look.palette.colors());
        if let Some((goo, settings)) = self.goo.as_ref().zip(saved.goo.as_mut()) {
            (settings.blobs, settings.random) = (goo.listed(palette), 0);
        }
        if let Some((jelly, settings)) = self.jelly.as_ref().zip(saved.jelly.as_mut()) {
            jelly.list_in(settings, palette);
        }
        if let Some(((shape, live), settings)) = layer!(self.shape).zip(saved.shape.as_mut()) {
            settings.first = shape.place(live, self.motion()) as u32;
        }
        saved
    }
}
