//! Which adapter to try when a device or a surface fails, and when to give up.

use std::time::Duration;

/// A device that has lasted this long failed by accident: a driver's reset, or a night's sleep.
const PROVEN: Duration = Duration::from_secs(10);
/// How often in a row a device that does show frames may fail sooner than that.
const CHANCES: u32 = 3;

/// The adapter in use, counted from the best.
#[derive(Default)]
pub struct Recovery {
    pub adapter: usize,
    early_failures: u32,
}

impl Recovery {
    /// Notes a failure, `after` the first frame was shown, if one was. On a laptop with two cards
    /// the wrong one may fail only at its first frame (gfx-rs/wgpu#7475), and gets no second try.
    pub fn note_failure(&mut self, after: Option<Duration>) {
        self.early_failures += match after {
            Some(lifetime) if lifetime >= PROVEN => return *self = Self::default(),
            Some(_) => 1,
            None => CHANCES,
        };
        if self.early_failures >= CHANCES {
            *self = Self { adapter: self.adapter + 1, early_failures: 0 };
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The adapters tried, out of two, when each device fails after `lifetime`.
    fn tries(lifetime: Option<Duration>) -> Vec<usize> {
        let mut recovery = Recovery::default();
        let next = || {
            let adapter = recovery.adapter;
            recovery.note_failure(lifetime);
            (adapter < 2).then_some(adapter)
        };
        std::iter::from_fn(next).take(20).collect()
    }

    #[test]
    fn a_failing_surface_moves_on_to_the_next_adapter_and_is_not_rebuilt_for_ever() {
        assert_eq!(tries(None), [0, 1]);
        assert_eq!(tries(Some(Duration::from_millis(30))), [0, 0, 0, 1, 1, 1]);
        assert_eq!(tries(Some(Duration::from_secs(3600))), [0; 20]);
    }
}
