//! Noticing when a window's reference to its scene is out of date: the one that `--continue`, a reload
//! and Back come back by.

use crate::{Scene, player::Player, store::SceneId};
use std::time::Duration;
use web_time::Instant;

/// From the user's doing something to looking at what it did. Safari lets a page set its address 100
/// times in 30 seconds.
const DELAY: Duration = Duration::from_millis(350);

/// What a reference stands for.
#[derive(PartialEq)]
struct Marked {
    scene: SceneId,
    gesture_count: usize,
    countdown_began: Option<f64>,
    /// Where blobs are is worth following only while they stay there.
    stopped: Option<Scene>,
}

/// Says when to note a player's reference again.
#[derive(Default)]
pub struct Bookmark {
    marked: Option<Marked>,
    /// When to look next.
    pub due: Option<Instant>,
}

impl Bookmark {
    /// Notes that the scene may have changed.
    pub fn look_soon(&mut self) {
        self.due.get_or_insert(Instant::now() + DELAY);
    }

    /// Notes that a scene has opened, which needs a reference at once.
    pub fn renew(&mut self) {
        *self = Self { marked: None, due: Some(Instant::now()) };
    }

    /// Whether `player` has come to rest in another state than the last one for which this said so.
    pub fn has_moved(&mut self, player: &Player, now: Instant) -> bool {
        if self.due.take_if(|due| *due <= now).is_none() {
            return false;
        }
        let world = player.world();
        if player.is_loading() || world.is_held() {
            self.look_soon();
            return false;
        }
        let marked = Some(Marked {
            scene: player.origin().id.clone(),
            gesture_count: world.gesture_count(),
            countdown_began: world.countdown_began(),
            stopped: (!world.is_running()).then(|| world.scene()),
        });
        std::mem::replace(&mut self.marked, marked) != self.marked
    }
}
