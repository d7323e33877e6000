//! What winit does not offer: living inside another program's window or behind the icons, knowing
//! what covers a monitor, and letting clicks through. Each platform has a `Desktop` with the same
//! methods.

#[cfg_attr(windows, path = "win32.rs")]
#[cfg_attr(target_os = "macos", path = "macos.rs")]
#[cfg_attr(all(unix, not(target_os = "macos")), path = "x11.rs")]
mod platform;

pub use platform::Desktop;

use glam::{IVec2, UVec2};

/// A rectangle of the desktop, in physical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub corner: IVec2,
    pub size: UVec2,
}

impl Area {
    /// Whether `window` hides all of it, or all but the room that a desktop's bars take.
    #[cfg(not(target_os = "macos"))]
    fn is_covered_by(self, window: Self) -> bool {
        let [own_end, its_end] = [self, window].map(|area| area.corner + area.size.as_ivec2());
        let shared = (own_end.min(its_end) - self.corner.max(window.corner)).max(IVec2::ZERO);
        shared.as_vec2().element_product() > 0.8 * self.size.as_vec2().element_product()
    }
}
