//! Rectangles of the desktop: monitors, and windows on them.

use glam::{IVec2, UVec2};
use winit::{
    dpi::{PhysicalPosition, PhysicalSize, Position, Size},
    monitor::MonitorHandle,
};

/// A rectangle of the desktop, in physical pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Area {
    pub corner: IVec2,
    pub size: UVec2,
}

impl Area {
    /// All of `monitor`.
    pub fn of(monitor: &MonitorHandle) -> Self {
        Self {
            corner: IVec2::from_array(monitor.position().into()),
            size: UVec2::from_array(monitor.size().into()).max(UVec2::ONE),
        }
    }

    /// The smallest that holds both it and `other`.
    pub fn joined(self, other: Self) -> Self {
        let corner = self.corner.min(other.corner);
        Self { corner, size: (self.end().max(other.end()) - corner).as_uvec2() }
    }

    /// The corner opposite to `corner`.
    fn end(self) -> IVec2 {
        self.corner.saturating_add(self.size.as_ivec2())
    }

    /// What it has in common with `other`, if anything.
    #[cfg(not(target_os = "macos"))]
    pub fn shared_with(self, other: Self) -> Option<Self> {
        let corner = self.corner.max(other.corner);
        let size = self.end().min(other.end()) - corner;
        (size.min_element() > 0).then(|| Self { corner, size: size.as_uvec2() })
    }

    /// Whether `window` hides all of it, or all but the room that a desktop's bars take.
    #[cfg(not(target_os = "macos"))]
    pub fn is_covered_by(self, window: Self) -> bool {
        const COVERED_SHARE: f32 = 0.8;
        let pixels = |area: Self| area.size.as_vec2().element_product();
        self.shared_with(window).is_some_and(|shared| pixels(shared) > COVERED_SHARE * pixels(self))
    }

    /// This window, moved as little as possible to be on one of `monitors`, and that one's index.
    pub fn onto_nearest(self, monitors: &[Self]) -> Option<(usize, Self)> {
        let onto = |monitor: &Self| Self {
            corner: self.corner.min(monitor.end() - self.size.as_ivec2()).max(monitor.corner),
            ..self
        };
        let distance = |moved: &Self| {
            (moved.corner.as_i64vec2() - self.corner.as_i64vec2()).abs().element_sum()
        };
        monitors.iter().map(onto).enumerate().min_by_key(|(_, moved)| distance(moved))
    }

    /// Its corner and size as winit takes them, on a monitor of `scale_factor`.
    pub fn for_winit(self, scale_factor: f64) -> (Position, Size) {
        let corner = PhysicalPosition::new(self.corner.x, self.corner.y);
        let size = PhysicalSize::new(self.size.x, self.size.y);
        // On macOS winit 0.30 gives a monitor's pixels by that monitor's scale, but takes a new
        // window's by the main screen's: see `new_window` in its `macos/window_delegate.rs`.
        if cfg!(target_os = "macos") {
            (
                corner.to_logical::<f64>(scale_factor).into(),
                size.to_logical::<f64>(scale_factor).into(),
            )
        } else {
            (corner.into(), size.into())
        }
    }
}

/// As a desktop's shell names a monitor, and as a hosted window's title says where it belongs: `left,top,width,height`.
impl std::fmt::Display for Area {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{},{},{},{}", self.corner.x, self.corner.y, self.size.x, self.size.y)
    }
}

impl std::str::FromStr for Area {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers: Result<Vec<i16>, _> = text.split(',').map(str::parse).collect();
        match numbers.as_deref() {
            Ok(&[left, top, width @ 1..=i16::MAX, height @ 1..=i16::MAX]) => Ok(Self {
                corner: IVec2::new(left.into(), top.into()),
                size: UVec2::new(width as u32, height as u32),
            }),
            _ => Err("give a monitor's left, top, width and height, as in 0,0,1920,1080"),
        }
    }
}
